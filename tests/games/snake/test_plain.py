import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games.snake.board import DIRECTIONS, STEPS
from parlour.games.snake.plain import SnakeGame

SQUARE = [[0, 1], [1, 1], [1, 0]]
"""Food that curls a snake of four round a 2 × 2 square, with its head below its tail."""


def run(game, moves):
    return [game.move(move) for move in moves.split()]


def test_the_known_case():
    game = SnakeGame(3, 2, [[1, 2], [0, 1]])
    answers = run(game, "right down right up left up")
    assert answers == ["ok", "ok", "ate", "ok", "ate", "game over"]
    assert (game.snake(), game.score(), game.is_over()) == ([[0, 1], [0, 2], [1, 2]], 2, True)


@pytest.mark.parametrize(("width", "height"), [(4, 2), (2, 4), (1, 1), (7, 1), (1, 7)])
def test_each_wall_stands_where_the_size_says(width, height):
    for way, room in {"up": 0, "left": 0, "right": width - 1, "down": height - 1}.items():
        game = SnakeGame(width, height, [])
        assert run(game, f"{way} " * (room + 1)) == ["ok"] * room + ["game over"]


def test_the_body_is_fatal_and_the_snake_stays_as_it_was():
    game = SnakeGame(5, 5, [(0, 1), (0, 2), (1, 2), (1, 1)])
    run(game, "right right down left")
    before = game.snake()
    assert game.move("up") == "game over"
    assert (game.snake(), game.score()) == (before, 4)


def test_the_tail_is_free_to_enter():
    game = SnakeGame(3, 3, SQUARE)
    assert run(game, "right down left up right") == ["ate"] * 3 + ["ok"] * 2
    assert game.snake() == [[0, 1], [0, 0], [1, 0], [1, 1]]


def test_the_tail_stays_and_kills_when_food_is_on_it():
    game = SnakeGame(3, 3, [*SQUARE, [0, 0]])
    assert run(game, "right down left up")[-1] == "game over"
    assert game.score() == 3


def test_two_cells_may_reverse_and_three_may_not():
    assert run(SnakeGame(5, 1, [[0, 1]]), "right left") == ["ate", "ok"]
    assert run(SnakeGame(5, 1, [[0, 1], [0, 2]]), "right right left")[-1] == "game over"


def test_food_under_the_body_waits_to_be_entered():
    game = SnakeGame(3, 3, [[0, 0]])
    assert game.score() == 0
    assert run(game, "right left") == ["ok", "ate"]


def test_only_the_next_piece_of_food_is_out():
    assert run(SnakeGame(4, 1, [[0, 2], [0, 1]]), "right right right") == ["ok", "ate", "ok"]


def test_play_goes_on_when_the_food_runs_out_even_on_a_full_board():
    game = SnakeGame(2, 2, SQUARE)
    assert run(game, "right down left up " * 3)[3:] == ["ok"] * 9
    assert not game.is_over()


def test_every_move_after_the_end_answers_game_over():
    game = SnakeGame(3, 3, [[0, 1]])
    assert run(game, "up right down") == ["game over"] * 3
    assert (game.snake(), game.score()) == ([[0, 0]], 0)


@pytest.mark.parametrize("junk", ["U", "UP", "", "up up", None, 1, ["up"]])
def test_another_direction_is_refused_before_and_after_the_end(junk):
    game = SnakeGame(3, 3, [])
    for _ in range(2):
        with pytest.raises(ValueError, match="is not a direction"):
            game.move(junk)
        game.move("up")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 3, []), "width must be"),
        ((3, -1, []), "height must be"),
        ((2.0, 3, []), "width must be"),
        ((None, 3, []), "needs its width"),
        ((3, 3, None), "needs its food"),
        ((3, 3, 5), "food must be"),
        ((3, 3, [1, 2]), "whole numbers"),
        ((3, 3, [[1, 2, 3]]), "whole numbers"),
        ((3, 2, [[2, 0]]), "off the board"),
        ((3, 2, [[0, -1]]), "off the board"),
    ],
)
def test_nonsense_is_refused_at_construction(arguments, message):
    with pytest.raises(ValueError, match=message):
        SnakeGame(*arguments)


def test_it_shares_no_list_with_its_caller():
    food = [[0, 1]]
    game = SnakeGame(3, 3, food)
    food[0][1] = 2
    game.snake()[0][0] = 9
    assert (game.move("right"), game.snake()) == ("ate", [[0, 1], [0, 0]])


def test_a_vast_board_costs_nothing():
    assert run(SnakeGame(10**9, 10**9, [[1, 0]]), "down right") == ["ate", "ok"]


@given(data=st.data(), width=st.integers(1, 4), height=st.integers(1, 4))
def test_it_agrees_with_a_list_that_is_copied_on_every_move(data, width, height):
    cells = [[row, col] for row in range(height) for col in range(width)]
    food = data.draw(st.lists(st.sampled_from(cells), max_size=12))
    game, snake = SnakeGame(width, height, food), [[0, 0]]

    def step(way):
        head = [a + b for a, b in zip(snake[0], STEPS[way], strict=True)]
        rest = snake if [head] == food[len(snake) - 1 : len(snake)] else snake[:-1]
        return [head, *rest] if head in cells and head not in rest else None

    for _ in range(data.draw(st.integers(0, 30))):
        if ways := [way for way in DIRECTIONS if step(way)]:
            way = data.draw(st.sampled_from(ways))
            before, snake = snake, step(way)
            assert game.move(way) == ("ate" if len(snake) > len(before) else "ok")
    last = data.draw(st.sampled_from(DIRECTIONS))
    assert (game.move(last) == "game over") == (step(last) is None)
    assert game.snake() == (step(last) or snake)
