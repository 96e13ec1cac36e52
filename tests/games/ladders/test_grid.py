from parlour import new_match


def test_the_grid_shows_jumps_and_tokens_where_the_board_has_them():
    match = new_match("ladders", ["ann", "bob"], board="classic")
    for move in ("roll", "4"):
        match.apply(move)
    (grid,) = match.game.grids(match.state, match.names)
    assert grid.title == "A ann on 14, B bob on the start"
    assert [square.sign for square in grid.squares[-2][3:7]] == ["17", "16v6", "15", "A14"]
    assert grid.squares[-1][3] == ("4", "4^14", "a ladder to 14")
    assert grid.squares[-2][6].words == "ann"
    assert max(map(len, grid.lines())) <= 80
