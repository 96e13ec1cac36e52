"""A club night and a club term, by keys alone."""

import csv
import re
import time

import pytest

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import built_in, lessons
from parlour.core.player import Level
from parlour.core.time_control import DAY, TimeControl
from parlour.hall import Host, Role, Score, TournamentFormat, TournamentRequest
from parlour.hall.compute.pools import ProcessPool
from parlour.store import users
from parlour.store.users import User
from parlour_tui.launch import Join
from tests.hall.room import take_turns, until
from tests.hall.test_club import solve
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, command


@pytest.fixture
async def teacher(arrive, hall):
    teacher = await arrive("Ms.Rao")
    await Host(hall).set_role("Ms.Rao", Role.MODERATOR)
    await teacher.until(lambda: teacher.app.session.account.role is Role.MODERATOR)
    return teacher


async def test_a_teacher_runs_a_tournament_and_pupils_are_called_to_their_game(
    arrive, teacher, tmp_path
):
    alice, bob = await arrive("alice"), await arrive("bob", size=(40, 24))
    teacher.type(command("tournament_open tic-tac-toe round robin 5+3 called Friday cup"))
    await teacher.see("Friday cup", "0 entered")
    code = (await teacher.until(lambda: re.search(r"by the code (\w+)\.", teacher.text)))[1]
    teacher.type(ESCAPE, "t", f"Come to {code}", ENTER)
    alice.type("t")
    await alice.see(f"Come to {code}")
    alice.type(UP, ENTER)
    await alice.see("About Ms.Rao")
    alice.type(ENTER)
    await alice.see("It begins when Ms.Rao starts it.")
    alice.type(ENTER)
    await alice.see("You are in.")
    await bob.see("Friday cup")
    bob.click("Friday cup")
    await bob.see("1 entered", "Enter join")
    bob.type(ESCAPE, command(f"join {code}"))
    await bob.see("2 entered")
    bob.type("t", "Good luck", ENTER, ESCAPE, ESCAPE)
    await alice.see("bob: Good luck")

    teacher.type(command(f"watch {code}"))
    await teacher.see("2 entered", "/start")
    teacher.click("/start")
    for terminal, move in zip([alice, bob] * 3, ("a1", "a2", "b1", "b2", "c1"), strict=False):
        await terminal.see("Your turn")
        terminal.type(move, ENTER)
        await terminal.lose("Your turn")
    await bob.see("alice wins")
    await bob.see("Enter standings")
    await alice.see("You win!")
    assert "/rematch" not in alice.text
    bob.click("standings")
    await bob.see("Over", "1st")

    teacher.type(RIGHT, command("correct"))
    await teacher.see("alice and bob draw")
    teacher.type(DOWN, ENTER)
    await teacher.see("alice and bob share first place.", "(corrected)")
    teacher.type(command("export"), ENTER)
    await teacher.see("It is in this file:")
    rows = csv.DictReader((tmp_path / "saves" / f"tournament-{code}.csv").read_text().splitlines())
    assert [(each["name"], each["points"]) for each in rows] == [("alice", "0.5"), ("bob", "0.5")]
    alice.type(command("profile bob"))
    await alice.see("Won a Tic-Tac-Toe round robin of 2 players, a moment ago.")


async def test_somebody_alone_plays_bots_for_a_cup_in_a_few_keys(arrive):
    alice = await arrive("alice")
    alice.type(command("tournaments"), ENTER)
    await alice.see("New tournament")
    alice.type(DOWN, RIGHT, *[DOWN] * 4, RIGHT, *[DOWN] * 3)
    await alice.see("A title such as Friday cup. You can leave it empty.")
    alice.type(DOWN, ENTER)
    await alice.see("round robin", "2 entered", "Basic bot")
    alice.type(command("start"))
    await alice.see("Your turn")


async def test_a_wall_shows_every_board_of_a_round_as_it_is_played(
    arrive, hall, monkeypatch, looks_right
):
    async def in_process(_, function, *arguments, **__):
        return function(*arguments)

    monkeypatch.setattr(ProcessPool, "run", in_process)
    monkeypatch.setattr("parlour.hall.tournaments.request.new_code", lambda _: "K7MPX2QRW")
    players = {}
    for name in [
        "Amara",
        "Ben",
        "Chloe",
        "Dev",
        "Elif",
        "Finn",
        "Grace",
        "Hugo",
        "Isla",
        "Jonas",
        "Kai",
        "Lena",
    ]:
        await hall.database.write(users.add, user := User(name, name), "no hash")
        players[name] = await hall.enter(user)
    organiser = players["Amara"].tournaments
    request = TournamentRequest(
        preset="connect-four",
        format=TournamentFormat.SWISS,
        clock=TimeControl(days=3),
        name="Spring cup",
    )
    code = (await organiser.open(request)).code
    for each in players.values():
        await each.tournaments.join(code)
    await organiser.start(code)
    watcher = await arrive("alice")
    watcher.type(command(f"watch {code}"), LEFT)
    await watcher.see("Amara v Grace", "Lena v Finn")
    for number, game in enumerate((await organiser.view(code)).games):
        tabs = [await players[name].tables.join(game.code) for name in game.names]
        await take_turns(tabs, ["4343434", "4453", "3456", "44", "17263", "4"][number])
    await watcher.see("Amara 1-0 Grace", "Lena v Finn")
    await looks_right(watcher, "wall")
    watcher.click("Lena v Finn")
    watcher.type(ENTER)
    await watcher.see("Connect Four", "Waiting for Finn")


async def test_a_teacher_sets_homework_and_sees_who_has_done_it(arrive, teacher):
    alice = await arrive("alice")
    teacher.type(command("members"))
    await teacher.see("[ Homework ]")
    teacher.click("[ Homework ]")
    await teacher.see("No homework has been set yet.", "[ Set homework ]")
    teacher.click("[ Set homework ]")
    await teacher.see("How many")
    teacher.type(DOWN, DOWN, "1", DOWN, DOWN, "alicia", ENTER)
    await teacher.see("Nobody here is called alicia.")
    teacher.type("alice", ENTER)
    await teacher.see("is set.", "0 of 1 done")
    teacher.type(ENTER)
    await teacher.see("not begun")

    await alice.see("Homework: 1 ")
    alice.type(command("homework"))
    await alice.see("Your homework", "not begun")
    alice.type(ENTER)
    await alice.lose("Your homework")
    ((homework, _),) = alice.app.session.agenda.homework
    attempt = Attempt(await alice.app.session.practice.begin_homework(homework.id))
    screen = await alice.until(lambda: hasattr(alice.app.screen, "match") and alice.app.screen)
    while attempt.go_on() or not attempt.is_done:
        if attempt.is_asking:
            await alice.until(lambda: screen.is_asking and screen.match.ply == attempt.match.ply)
            alice.type(move := attempt.answer, ENTER if len(move) > 1 else "")
            attempt.play(move)
    await alice.see("Solved")
    alice.type(ESCAPE)
    await alice.see("Your homework", " done")
    await teacher.until(lambda: re.search(r"alice +done +1 try", teacher.text))
    await teacher.see("1 of 1 done")
    teacher.type(ESCAPE)
    await teacher.see("1 of 1 done", "[ Set homework ]")


async def test_escape_leads_back_from_a_member_to_the_list_and_arrows_lead_between_buttons(
    arrive, teacher
):
    await arrive("alice")
    teacher.type(command("members"), ENTER)
    await teacher.see("Seat them with another player")
    teacher.type(ESCAPE)
    await teacher.lose("Seat them with another player")
    await teacher.see("Your club")
    teacher.type(TAB, RIGHT, LEFT, ENTER)
    await teacher.see("No homework has been set yet.")
    teacher.type(RIGHT, ENTER)
    await teacher.see("It is in this file:")


async def test_a_teacher_seats_two_pupils_and_gives_one_a_password(arrive, teacher):
    alice, bob = await arrive("alice"), await arrive("bob")
    await teacher.see("3 online")
    teacher.type(command("members"), ENTER, ENTER)
    await teacher.see("Seat alice and another", "bob (here)")
    teacher.type("bob", ENTER, ENTER)
    await teacher.see("alice and bob are seated at the table")
    await alice.see("Your turn")
    await bob.see("Waiting for alice")
    teacher.type(command("members"), DOWN, ENTER, DOWN, ENTER, "y")
    await teacher.see("The one-time password of bob is")
    await bob.see("Password")


async def test_friends_write_to_each_other(arrive):
    alice, bob = await arrive("alice"), await arrive("bob")
    alice.type(command("follow bob"))
    session = alice.app.session  # The list is read once, so the hall has to know of bob first.
    await alice.until(
        lambda: any(each.is_online for each in session.friends.in_view_of(session.lobby.latest))
    )
    alice.type(command("friends"))
    await alice.until(lambda: re.search(r"bob +here", alice.text))
    alice.type(ENTER, "Chess at four?", ENTER)
    await bob.see("A message from alice.")
    assert "Chess at four?" not in bob.text
    bob.type(command("friends"), ENTER)
    await bob.see("alice: Chess at four?")
    bob.type("Yes", ENTER)
    await alice.see("bob: Yes")
    alice.type(TAB, TAB, ENTER)
    await alice.see("The moderators have that line")


async def test_todays_snake_is_played_once_and_joins_the_days_table(arrive):
    alice = await arrive("alice")
    alice.type(command("contest"))
    await alice.see("Everyone gets the same food today")
    alice.type(ENTER, command("resign"), "y", command("contest"))
    await alice.see("You scored 0.")
    await alice.until(lambda: re.search(r"1st +alice +0", alice.text))


async def test_a_ruling_on_a_live_game_tells_its_players_and_frees_them_for_the_next(
    arrive, teacher
):
    alice, organiser = await arrive("alice"), teacher.app.session.tournaments
    request = TournamentRequest(
        preset="tic-tac-toe",
        format=TournamentFormat.ROUND_ROBIN,
        clock=TimeControl.parse("5+3"),
        pause=600,
        bots=list(Level)[:3],
    )
    code = (await organiser.open(request)).code
    await alice.app.session.tournaments.join(code)
    await organiser.start(code)
    await alice.see("Your turn")
    for game in (await organiser.view(code)).games:
        if game.round == 1:
            await organiser.correct(code, game.number, Score.DRAW)
    await alice.see("Draw by the organiser's ruling")

    async def is_between_rounds():
        return (await organiser.view(code)).next_round_at

    await until(is_between_rounds)
    await organiser.start(code)
    await alice.see("Your turn")


@pytest.mark.parametrize(
    ("line", "sign"), [("tournament_open chess 5+3", "0 entered"), ("learn chess", "Lesson 1 of")]
)
async def test_a_screen_above_the_room_says_how_to_reach_the_rooms_commands(teacher, line, sign):
    teacher.type(command(line))
    await teacher.see(sign)
    for name in ("homework", "members", "settings"):
        teacher.type(command(name))
        await teacher.see(f"/{name} works after you leave this screen with Esc.")
    teacher.type(ESCAPE, command("homework"))
    await teacher.see("No homework has been set yet.")


async def test_a_piece_of_homework_is_read_afresh_as_the_teacher_opens_it(arrive, teacher):
    alice, puzzle = await arrive("alice"), built_in("connect-four")[0]
    await teacher.app.session.club.set_puzzles([puzzle], time.time() + DAY)
    teacher.type(command("homework"))
    await teacher.see("0 of 1 done")
    await solve(alice.app.session, puzzle)
    teacher.type(ENTER)
    await teacher.until(lambda: re.search(r"alice +done +1 try", teacher.text))


async def test_homework_leads_from_puzzle_to_puzzle_and_repeats_one_that_was_shown(arrive, teacher):
    alice, (first, _, second, *_) = await arrive("alice"), lessons("chess")
    await teacher.app.session.club.set_puzzles([first, second], time.time() + DAY)
    alice.type(command("homework"), ENTER)
    await alice.see("Homework 1 of 2")
    alice.type("!", first.solution[0], ENTER)
    await alice.see("That is it. It does not count, since the answer was shown. Enter tries again.")
    for number, lesson in enumerate((first, second), 1):
        alice.type(command("another"))  # An Enter so soon after a move is taken for a slip.
        await alice.see(f"Homework {number} of 2", lesson.task[:30])
        alice.type(lesson.solution[0], ENTER)
        await alice.see("Solved!")
    alice.type(command("another"))
    await alice.until(lambda: re.search(r"2 Chess lessons .* done", alice.text))


async def test_a_teacher_chooses_a_lesson_for_homework_without_knowing_its_name(arrive, teacher):
    await arrive("alice")
    teacher.type(command("homework"))
    await teacher.see("[ Set homework ]")
    teacher.click("[ Set homework ]")
    await teacher.see("How many")
    teacher.type(RIGHT, DOWN, RIGHT)
    title = (await teacher.until(lambda: re.search(r"(\w[\w &-]*), number 1", teacher.text)))[1]
    teacher.type(ENTER)
    await teacher.see(f"The homework, 1 {title} lesson, due ", "0 of 1 done")


async def test_joint_winners_have_the_podiums_whole_line_and_the_lobby_leads_there(arrive, teacher):
    pupils, organiser = (
        [await arrive("Alexandrina"), await arrive("Bartholomew")],
        teacher.app.session.tournaments,
    )
    request = TournamentRequest(
        preset="tic-tac-toe",
        format=TournamentFormat.ROUND_ROBIN,
        clock=TimeControl.parse("5+3"),
        name="Friday cup",
    )
    code = (await organiser.open(request)).code
    for pupil in pupils:
        await pupil.see("Friday cup")
        pupil.type(RIGHT, ENTER)
        await pupil.see("Enter join")
        pupil.type(ENTER)
        await pupil.see("You are in.")
    await organiser.start(code)
    await pupils[0].see("Your turn")
    await organiser.correct(code, 0, Score.DRAW)
    teacher.type(command(f"watch {code}"))
    await teacher.until(
        lambda: re.search(r"\n +Alexandrina and Bartholomew +\n +1st", teacher.text)
    )


async def test_whoever_comes_by_a_tournaments_link_is_called_to_their_game(arrive, teacher):
    request = TournamentRequest(
        preset="tic-tac-toe", format=TournamentFormat.ROUND_ROBIN, clock=TimeControl(5, 3)
    )
    code = (await teacher.app.session.tournaments.open(request)).code
    pupils = [await arrive(name, launch=Join(code), sign="You are in") for name in ("ann", "bob")]
    teacher.type(command(f"watch {code}"))
    await teacher.see("2 entered")
    teacher.type(command("start"))
    for pupil in pupils:
        await pupil.see("/resign")

    await pupils[0].app.session.reports.send("bob", "rude")
    await teacher.see("Moderators have 1 report.")
    teacher.type(ESCAPE)
    await teacher.see("Q reports")
