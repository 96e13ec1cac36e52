"""What the rules must do throughout any match."""

import pickle
from random import Random
from typing import Any

from parlour.core import log
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.teams import Teams
from parlour.core.turn import ChanceTurn, Over, SealedTurn, SeatTurn, Tick, movers
from parlour.files.saves import dump_match, parse_match
from parlour.testing.play import plies_to_try, states

_NEVER_MOVES: tuple[Any, ...] = ("", "\n", "9" * 5000, "leave 0", "leave 1", None, 4, ["roll"])
_ODD_TEXT = (" ", "0", "-1", "99", "z99", "1+9", "a1-", "x", "?", "²", "٣", "\0", "up up up up up")
_MOVES_TRIED = 12


def turns_are_sound(match: Match[Any]) -> None:
    """Whoever is to act is still playing, and the end gives every seat a place."""
    game = match.game
    for state in states(match):
        turn, live = game.turn(state), game.live_seats(state)
        assert isinstance(turn, SeatTurn | SealedTurn | ChanceTurn | Tick | Over), f"{turn}?"
        if isinstance(turn, Over):
            ranks = turn.ranks
            is_sound = len(ranks) == game.players and min(ranks) == 1 and max(ranks) <= len(ranks)
            assert is_sound, f"The ranks {ranks} must give each seat a place, counting from 1."
            assert all(len({ranks[seat] for seat in team}) == 1 for team in match.teams), (
                f"The ranks {ranks} must give partners the same place."
            )
        elif isinstance(turn, Tick):
            assert game.timed, "Only a `TimedGame` has ticks."
            assert turn.seats == live, f"{turn} must hold all the live seats, {live}."
        elif not isinstance(turn, ChanceTurn):
            seats = movers(turn)
            assert seats, "A `SealedTurn` needs a seat."
            assert set(seats) <= set(live), f"It is {turn}, but only {live} are live."
            forced = game.forced_move(state)
            assert forced in (None, *game.moves(state, seats[0])), f"{forced} is not in `moves`."


def teams_and_scores_are_sound(match: Match[Any]) -> None:
    """Each seat is in one team, and has a whole number for its score throughout."""
    game, seats = match.game, list(range(match.game.players))
    assert isinstance(match.teams, Teams), "`teams_for` must give `Teams`."
    in_teams = sorted(seat for team in match.teams for seat in team)
    assert in_teams == seats, f"The teams {match.teams} must hold each seat once."
    for state in states(match) if game.keeps_scores else ():
        scores = [game.score(state, seat) for seat in seats]
        assert all(isinstance(each, int) for each in scores), f"The scores {scores} must be whole."


def sealed_choices_stay_legal(match: Match[Any]) -> None:
    """Seats choose before the log takes any of their moves, so none may affect another's."""
    game, befores = match.game, states(match)
    for ply, (before, (_, after)) in enumerate(zip(befores, match.history(), strict=False)):
        turn = match.turn_at(ply)
        if isinstance(turn, SealedTurn) and (rest := turn.seats[1:]):
            assert game.turn(after) == SealedTurn(rest), (
                f"After {turn} must come {SealedTurn(rest)}, not {game.turn(after)}."
            )
            for seat in rest:
                assert list(game.moves(before, seat)) == list(game.moves(after, seat)), (
                    f"Seat {turn.seats[0]}'s sealed move changes the legal moves of seat {seat}."
                )


def listed_moves_are_accepted(match: Match[Any]) -> None:
    """`read_move` and `check_move` take whatever `moves` lists, and the log's own spelling."""
    game, rng = match.game, Random(0)
    for ply in plies_to_try(match):
        state = match.state_at(ply)
        for seat in movers(game.turn(state)):
            moves = list(game.moves(state, seat))
            for text in rng.sample(moves, min(len(moves), _MOVES_TRIED)):
                assert not log.is_interruption(text), f"The log keeps {text!r} for itself."
                move = game.read_move(state, seat, text, rng)
                game.check_move(state, seat, move)
                again = game.read_move(state, seat, move, rng)
                assert again == move, f"`read_move` gives {move!r}, but reads that as {again!r}."


def junk_is_refused(match: Match[Any]) -> None:
    """Any text is a move that can be played or an `IllegalMove`, which changes nothing."""
    for ply in plies_to_try(match):
        at = match.branch(ply)
        before = _position(at)
        for junk in _NEVER_MOVES:
            assert not _takes(at.play, junk), f"{junk!r:.20} is taken for a move."
        assert _position(at) == before, "A refused move has changed the match."
        for text in (*_ODD_TEXT, *match.moves[max(ply - 4, 0) : ply]):
            if not log.is_interruption(text):
                _takes(at.branch().play, text)
                _takes(at.branch().apply, text)  # A save's moves skip `read_move`.


def saves_open_the_same(match: Match[Any]) -> None:
    """`rules` and the log hold all that there is to a match."""
    text = dump_match(match)
    loaded = parse_match(text.encode(), "save")
    assert loaded.game == match.game, "`from_rules` builds another game from what `rules` gave."
    assert list(loaded.history()) == list(match.history()), "The log replays differently."
    assert dump_match(loaded) == text, "Saving a loaded match gives another file."


def it_can_go_to_another_process(match: Match[Any]) -> None:
    """Bots are sent a pickled game and state, and are cached by the game."""
    game, state = pickle.loads(pickle.dumps((match.game, match.state)))
    assert (game, hash(game)) == (match.game, hash(match.game)), "Pickling changes the game."
    assert state == match.state, "Pickling changes the state, or states cannot be compared."


def states_never_change(match: Match[Any]) -> None:
    """Undo and replays go back to earlier states, so `play` must leave them alone."""
    state = match.game.start()
    for move in match.moves:
        copy = pickle.loads(pickle.dumps(state))
        after = log.follow(match.game, state, move)
        assert state == copy, f"{move!r} changes the state that it is played in."
        state = after
    assert state == match.state, "The same moves lead to another state."


def _takes(play: Any, text: Any) -> bool:
    try:
        play(text)
    except IllegalMove as refusal:
        reason = str(refusal)
    except Exception as error:
        raise AssertionError(f"{text!r:.20} raises {error!r:.80}, not IllegalMove.") from error
    else:
        return True
    assert 0 < len(reason) < 1000, f"The refusal of {text!r:.20} must give a short reason."
    return False


def _position(match: Match[Any]) -> object:
    return match.moves, match.state, match.turn


CHECKS = (
    turns_are_sound,
    teams_and_scores_are_sound,
    sealed_choices_stay_legal,
    listed_moves_are_accepted,
    junk_is_refused,
    saves_open_the_same,
    it_can_go_to_another_process,
    states_never_change,
)
