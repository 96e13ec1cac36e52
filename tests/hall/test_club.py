"""A moderator's tools for a club, homework, and the day's contest."""

import csv
import re
import time
from random import Random

import pytest

from parlour import make_bot, new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import built_in
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.time_control import DAY
from parlour.core.turn import ChanceTurn
from parlour.games.catalog import find_preset
from parlour.hall import Action, Cause, Host, Rating, Refused, Role, TableRequest
from parlour.hall.session import practice
from parlour.hall.tables.policies import pick_outcome
from parlour.store import results
from parlour.store.records import Policy, Purpose
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.command import find
from parlour_tui.commands.context import Context
from tests.hall.room import FIRST_SEAT_WINS, RATED, play, take_turns, until

on_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


def refusal(message):
    return pytest.raises(Refused, match=f"^{re.escape(message)}$")


async def moderator(room):
    maud = await room.enter("maud")
    await Host(room.halls[0]).set_role("maud", Role.MODERATOR)
    return maud


async def say(session, line):
    """Give a command in a person's words, and return its lines."""
    name, _, words = line.partition(" ")
    command = find(name, COMMANDS)
    return (await command.run(Context(session), command.arguments.read(words))).lines


async def solve(session, puzzle, *, slips=0):
    attempt = Attempt(puzzle)
    for _ in range(slips):
        await session.puzzles.show(Attempt(puzzle))
    while attempt.go_on() or not attempt.is_done:
        if attempt.is_asking:
            await session.puzzles.play(attempt, attempt.answer)


async def test_a_moderator_seats_two_players_and_sees_their_ratings_move(room):
    maud, alice, odd = await moderator(room), await room.enter("alice"), await room.enter("-1")
    table = await maud.club.seat(
        ["alice", "-1"], TableRequest(preset="tic-tac-toe", seats=(), **RATED)
    )
    await take_turns([await each.tables.join(table.code) for each in (alice, odd)], FIRST_SEAT_WINS)
    points = (await alice.records.ratings())["tic-tac-toe"].points

    rows = list(csv.DictReader(await say(maud, "club_export members")))
    assert [(each["name"], each["games"]) for each in rows] == [
        ("'-1", "1"),
        ("alice", "1"),
        ("maud", "0"),
    ]
    assert (rows[1]["tic-tac-toe rating"], rows[1]["tic-tac-toe change"]) == (
        str(points),
        str(points - 1000),
    )


@on_sqlite
async def test_a_moderator_seats_with_any_rules_but_not_against_a_mute_or_a_ban(room):
    maud, alice, _ = await moderator(room), await room.enter("alice"), await room.enter("bob")
    await say(maud, "seat alice bob gomoku size=9 5+3 second")
    (table,) = await until(lambda: alice.tables.calling)
    assert (table.names, table.summary, str(table.clock)) == (
        ("bob", "alice"),
        new_match("gomoku", size=9).game.summary(),
        "5+3",
    )
    await alice.account.set_muted("bob", True)
    with refusal("One of them has muted the other."):
        await say(maud, "seat bob alice chess")
    await maud.moderation.ban("bob")
    with refusal("bob is banned."):
        await say(maud, "seat maud bob chess")


async def test_homework_of_puzzles_shows_who_has_done_it_and_in_how_many_tries(room):
    maud, *pupils = (
        await moderator(room),
        *[await room.enter(name) for name in ("alice", "bob", "carol")],
    )
    (alice, bob, _), puzzles = pupils, built_in("reversi")[:2]
    set_for_all = await maud.club.set_puzzles(puzzles, time.time() + DAY)
    await until(lambda: all(each.agenda.homework for each in pupils))
    for slips in (2, 0):
        await solve(alice, await alice.practice.begin_homework(set_for_all.id), slips=slips)
    await solve(alice, puzzles[0], slips=1)
    await solve(bob, puzzles[1])
    with refusal("You have done all of that homework."):
        await alice.practice.begin_homework(set_for_all.id)
    heading, *lines = await say(maud, "homework_report")
    assert re.fullmatch(r"Homework \w+, 2 Reversi puzzles, due \d\d \w+: 1 of 3 done\.", heading)
    assert lines == ["alice: done, 4 tries.", "bob: 1 of 2, 1 try.", "carol: not begun, 0 tries."]

    await room.halls[0].database.write(lambda tx: tx.run("UPDATE homework SET due_at = set_at"))
    rows = csv.DictReader(await say(maud, "club_export homework"))
    assert [(r["name"], r["done"], r["tries"], r["late"]) for r in rows][:2] == [
        ("alice", "2", "4", "yes"),
        ("bob", "1", "1", "yes"),
    ]
    await maud.club.take_back(set_for_all.id)
    await until(lambda: not bob.agenda.homework)


@on_sqlite
async def test_lessons_are_set_by_name_and_done_in_order(room):
    maud, alice = await moderator(room), await room.enter("alice")
    (said,) = await say(maud, "homework_lesson checkers-lesson-1,checkers-lesson-2 7d alice")
    assert re.fullmatch(r"Homework \w+, 2 Checkers lessons, due \d\d \w+, is set\.", said)
    for name in ("checkers-lesson-1", "checkers-lesson-2"):
        lesson = await alice.practice.begin_homework(said.split()[1].rstrip(","))
        assert lesson.name == name
        await solve(alice, lesson)
    assert (await say(maud, "homework_report"))[1:] == ["alice: done, 2 tries."]


async def test_a_position_is_won_against_a_bot_with_no_help_and_only_by_its_pupils(room):
    maud, alice, bob = await moderator(room), await room.enter("alice"), await room.enter("bob")
    match = new_match("tic-tac-toe")
    for move in ("c3", "a1", "b3", "b1", "c2"):
        match.play(move)
    homework = await maud.club.set_position(match, Level.BASIC, time.time() + DAY, ["alice"])
    with refusal(f'You have no homework "{homework.id}".'):
        await bob.practice.begin_homework(homework.id)
    tab = await alice.practice.begin_homework(homework.id)
    assert await alice.practice.begin_homework(homework.id) is tab
    assert (tab.view.to_play, tab.view.actions & {Action.HINT, Action.UNDO}) == ((1,), set())
    await tab.resign()
    assert (await say(maud, "homework_report"))[1:] == ["alice: not done, 1 try."]
    await play(await alice.practice.begin_homework(homework.id), "c1")
    assert (await say(maud, "homework_report"))[1:] == ["alice: done, 2 tries."]
    assert (await alice.records.progress())["tic-tac-toe"].beaten is None


@on_sqlite
async def test_a_moderators_one_time_password_is_good_only_for_choosing_another(room):
    maud, alice = await moderator(room), await room.enter("alice")
    _, password = await maud.moderation.reset_password("alice")
    await until(lambda: not alice.is_open)
    with pytest.raises(Refused) as caught:
        await room.halls[0].log_in("alice", password)
    assert caught.value.code is Cause.NEEDS_PASSWORD
    assert [(e.moderator, e.deed, e.subject) for e in await maud.moderation.log(1)] == [
        ("maud", "password", "alice")
    ]
    with refusal("Only the host can act on a moderator."):
        await maud.moderation.reset_password("maud")


async def test_todays_snake_has_one_food_for_all_and_one_try_each_a_day(room, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 600)
    monkeypatch.setattr(practice, "today", lambda: 100)
    alice, bob = await room.enter("alice"), await room.enter("bob", await room.hall())
    tabs = [await each.practice.enter_contest() for each in (alice, bob)]
    assert tabs[0].moves == tabs[1].moves != ()
    assert (tabs[0].view.is_public, Action.AUTOPILOT in tabs[0].view.actions) == (False, False)
    assert await alice.practice.enter_contest() is tabs[0]
    await tabs[0].resign()
    assert (await bob.practice.contest()).scores == [("alice", 0)]
    with refusal("You have had today's try. There is a new one tomorrow."):
        await alice.practice.enter_contest()
    monkeypatch.setattr(practice, "today", lambda: 101)
    assert (await alice.practice.enter_contest()).code != tabs[0].code
    assert (await bob.practice.contest()).scores == []


def test_a_contests_food_follows_its_seed_and_the_score_and_not_the_way_there():
    def food(seed, level):
        match = Match(find_preset("snake").build(1, {}, Random(0)))
        policy, eaten = Policy(Purpose.CONTEST, seed=seed * 16), []
        bot = make_bot(level, seed=1)
        while len(eaten) < 4:
            if isinstance(match.turn, ChanceTurn):
                match.apply(outcome := pick_outcome(match, policy))
                eaten.append(outcome)
            else:
                match.apply(bot.choose(match))
        return eaten, match.moves

    (one, way), (same, other_way), (different, _) = (
        food("ab", Level.SMART),
        food("ab", Level.EXPERT),
        food("cd", Level.SMART),
    )
    assert (one, len(set(one))) == (same, 4)
    assert (way != other_way, one != different) == (True, True)


@on_sqlite
async def test_the_leaderboard_has_more_pages_past_twenty(room):
    sessions = [await room.enter(f"player{number:02}") for number in range(22)]
    for number, each in enumerate(sessions):
        await room.halls[0].database.write(
            results.set_rating, "reversi", each.user.id, Rating(25, 1, 2000 - number, 9)
        )
    assert len(await say(sessions[0], "leaders reversi")) == 21
    assert await say(sessions[0], "leaders reversi page 2") == [
        "player20, 1980.",
        "player21, 1979.",
        "Your rating is 2000.",
    ]
