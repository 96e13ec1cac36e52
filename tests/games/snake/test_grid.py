from parlour import new_match


def test_the_grid_shows_head_body_and_food():
    match = new_match("snake", ["ann"], width=3, height=2, food=[[0, 1], [1, 2]])
    match.play("right")
    assert match.game.diagram(match.state, match.names) == ["0 a A .", "1 . . *"]
    (grid,) = match.game.grids(match.state, match.names)
    assert grid.squares[0][1] == ("0,1", "A", "ann's head, facing right")


def test_a_vast_board_is_drawn_only_around_the_head():
    match = new_match("snake", width=10**9, height=10**9)
    (grid,) = match.game.grids(match.state, match.names)
    assert (len(grid.squares), len(grid.squares[0]), grid.squares[0][0].sign) == (60, 60, "A")
