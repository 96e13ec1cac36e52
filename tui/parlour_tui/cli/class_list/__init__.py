"""Reading a class list, as a spreadsheet or a school's system saves it, into names for accounts."""

from parlour_tui.cli.class_list.reading import ClassList, read_class_list

__all__ = ["ClassList", "read_class_list"]
