from parlour.games.ladders.board import Board
from parlour_tui.boards.ladders.camera import Camera
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas, Pen


def test_a_number_that_the_edge_cuts_is_left_out():
    whole = Canvas(12, 2, pen := Pen("#ffffff", "#000000"))
    whole.text(0, 0, "884 883↓491 ", pen)
    whole.text(0, 1, "  12 3456   ", pen)
    camera = Camera(Grid.fitting(Board(900), 60, 20), width=7, height=2, x=2)
    assert str(camera.take(whole)) == "  883↓ \n12 3456"
