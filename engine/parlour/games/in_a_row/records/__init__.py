"""Other programs' records of Gomoku and Connect Four."""

from parlour.games.in_a_row.records import lists, psq, sgf

FORMATS = (psq.FORMAT, sgf.FORMAT, sgf.UNMARKED, lists.CELLS, lists.COLUMNS)
