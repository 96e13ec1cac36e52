"""`/game/CODE`, as somebody with no account and no script gets it."""

import asyncio
import html
import re
from random import Random
from xml.etree import ElementTree

import pytest

from parlour.files.records import read_match
from parlour.games.catalog import presets, sample
from parlour.hall import SignUp, TableRequest
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in
from parlour_tui.web import game_page, pages
from parlour_tui.web.picture import svg_of
from parlour_tui.web.site import MEMBERS_ONLY
from tests.games.spades.deals import BY_SUITS, DEAL, dealt, finish_deal, swapped

MATE = ("f3", "e5", "g4", "Qh4")
HOSTILE = "</title><script>alert(1)</script>\"'&"


@pytest.fixture(autouse=True)
def _no_gap(monkeypatch):
    monkeypatch.setattr(pages, "GAP_SECONDS", 0)


def words(response):
    """Return what a page says, without its pictures."""
    text = re.sub(r"(?s)<svg.*?</svg>|<[^>]*>", " ", response.content_text)
    return " ".join(html.unescape(text).split())


def link(response, name):
    found = re.search(rf'id="{name}" data-step href="([^"]*)"', response.content_text)
    return found and found[1]


async def test_a_finished_game_shows_its_moves_and_result_but_no_chat(site):
    alice, _ = await site.game("chess", MATE)
    await alice.say("a private word")
    page = await site.fetch(f"/game/{alice.code.lower()}")
    assert "1. f3 e5 2. g4 Qh4#" in words(page)
    assert alice.view.verdict in words(page)
    assert "private word" not in page.content_text
    assert "data-live" not in page.content_text
    for form in ("pgn", "toml"):
        file = await site.fetch(f"/game/{alice.code}.{form}")
        assert file.headers["Content-Disposition"] == f'attachment; filename="{alice.code}.{form}"'
        assert read_match(file.content_text.encode(), form).moves == tuple(alice.moves)
    unknown = await site.fetch(f"/game/{alice.code}.sgf")
    assert (unknown.status, "This game comes as pgn, toml or svg." in words(unknown)) == (404, True)


async def test_links_step_through_each_players_move_and_pass_over_chance(site):
    alice, _ = await site.game("ladders", ["roll"] * 3)
    path, visited, pictures = f"/game/{alice.code}", [], []
    while path:
        page = await site.fetch(path)
        visited.append(path.partition("=")[2])
        pictures.append(re.search(r"<svg.*?</svg>", page.content_text)[0])
        path = link(page, "earlier")
    assert visited == ["", "4", "2", "0"]
    assert link(page, "later") == f"/game/{alice.code}?move=2"
    assert pictures[0] != pictures[-1]
    assert (await site.fetch(f"/game/{alice.code}.svg?move=0")).content_text == pictures[-1]
    assert (await site.fetch(f"/game/{alice.code}?move=-1")).status == 400


async def test_a_page_that_many_fetch_is_painted_once_for_each_move(site, monkeypatch):
    alice, _ = await site.game("tic-tac-toe", [])
    paint, painted = game_page.board_picture, []
    monkeypatch.setattr(game_page, "board_picture", lambda v: painted.append(v.ply) or paint(v))
    path = f"/game/{alice.code}"
    first, *_ = await asyncio.gather(*(site.fetch(path) for _ in range(8)))
    assert (await site.fetch(path, If_None_Match=first.headers["ETag"])).status == 304
    await alice.play(0, "b2", alice.view.revision)
    later = await asyncio.gather(*(site.fetch(path) for _ in range(30)))
    assert painted == [0, 1]
    assert all("bob to move" in words(page) for page in later)


async def test_battleship_games_that_differ_in_an_unhit_fleet_look_the_same(site):
    game = sample(next(each for each in presets() if each.name == "battleship")).game
    fleets = [game.read_move(game.start(), 0, "random", Random(seed)) for seed in range(3)]
    cells = [f"{column}{row}" for column in "abcdefghij" for row in range(1, 11)]

    def misses(fleet, cell):
        state = game.play(game.play(game.start(), fleets[0]), fleet)
        told = game.narrate(game.play(state, cell), ["a", "b"])
        return "miss" in " ".join(remark.text for remark in told)

    water = next(cell for cell in cells if misses(fleets[1], cell) and misses(fleets[2], cell))
    seen = []
    for fleet in fleets[1:]:
        alice, _ = await site.game("battleship", [fleets[0], fleet, water, "e5"])
        paths = [f"{form}{step}" for form in ("", ".svg", ".toml") for step in ("", "?move=2")]
        answers = [await site.fetch(f"/game/{alice.code}{path}") for path in paths]
        seen.append([(a.status, a.content_text.replace(alice.code, "CODE")) for a in answers])
    assert seen[0] == seen[1]
    assert [status for status, _ in seen[0]] == [200, 200, 200, 200, 403, 403]
    await alice.resign()
    assert fleets[2] in (await site.fetch(f"/game/{alice.code}.toml")).content_text


async def test_spades_deals_that_differ_in_unplayed_cards_look_the_same(site):
    alice, seen = await site.member("alice"), []
    for deal in (DEAL, swapped(DEAL, "AS", "2S")):
        match = finish_deal(dealt("4 4 0 3", BY_SUITS))
        for move in (deal, "3", "3", "3", "3", "7H"):
            match.apply(move)
        code = (await alice.start.from_save(match)).code
        paths = [f"{form}{step}" for form in ("", ".svg", ".toml") for step in ("", "?move=58")]
        texts = [(await site.fetch(f"/game/{code}{path}")).content_text for path in paths]
        seen.append([text.replace(code, "CODE").replace(match.id, "ID") for text in texts])
    assert seen[0] == seen[1]
    assert BY_SUITS in seen[0][-1]


async def test_names_stay_text(open_site):
    site = await open_site(config={"name": HOSTILE})
    alice = await site.member("alice")
    rules = {"board": {"name": "<img src=x>", "size": 30, "ladders": {3: 20}}}
    table = await alice.start.table(
        TableRequest(preset="ladders", seats=[alice.user, None], rules=rules)
    )
    for path in ("/", f"/game/{table.code}", "/nothing", f"/game/{table.code}?move=<img>"):
        page = await site.fetch(path)
        assert HOSTILE in words(page)
        assert not re.search("<img|<script>", page.content_text)
    assert "Take a seat" in words(await site.fetch(f"/game/{table.code}"))
    assert (await (await site.fetch("/manifest.json")).json())["name"] == HOSTILE

    canvas = Canvas(40, 1, pen := Pen('"><script>', "#000000"))
    canvas.text(0, 0, HOSTILE, pen)
    picture = ElementTree.fromstring(svg_of(canvas, HOSTILE))
    assert (picture.get("aria-label"), "".join(picture.itertext())) == (HOSTILE, HOSTILE)


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_every_board_makes_a_picture_with_its_blocks_drawn_as_shapes(preset):
    match = sample(preset)
    board = view_for(match.game, Look(built_in()), match.names)
    picture = ElementTree.fromstring(svg_of(board.paint(Scene(match.state), *game_page.ROOM), ""))
    assert len(picture) > 2
    assert not re.search("[▀-▟]", "".join(picture.itertext()))


@pytest.mark.parametrize("sign_up", [SignUp.CLOSED, SignUp.INVITE])
async def test_a_hall_that_is_not_open_to_all_shows_nothing(open_site, sign_up):
    site = await open_site(config={"sign_up": sign_up})
    alice, _ = await site.game("tic-tac-toe", ["b2"])
    for name in (alice.code, f"{alice.code}.svg", f"{alice.code}.toml", "ABCDEFGH"):
        page = await site.fetch(f"/game/{name}")
        assert (page.status, words(page)) == (403, f"Parlour Parlour {MEMBERS_ONLY} Log in")


async def test_the_host_of_a_closed_hall_can_show_its_games(open_site):
    site = await open_site(config={"sign_up": SignUp.CLOSED, "public_pages": True})
    alice, _ = await site.game("tic-tac-toe", ["b2"])
    assert (await site.fetch(f"/game/{alice.code}")).status == 200


async def test_codes_cannot_be_guessed_at_speed(site):
    alice, _ = await site.game("tic-tac-toe", [])
    site.hall.limits = type(site.hall.limits)(wrong_codes=type(site.hall.limits.chat)(3, 3600))
    statuses = [(await site.fetch(f"/game/ABCDEFG{last}")).status for last in "2345"]
    assert statuses == [404, 404, 404, 429]
    right = await site.fetch(f"/game/{alice.code}")
    assert (right.status, int(right.headers["Retry-After"]) > 3000) == (429, True)
