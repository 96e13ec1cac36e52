"""`parlour review --engine`."""

import pytest
from click.testing import CliRunner

from parlour_tui.cli.main import main
from parlour_tui.wording.verdicts import CAUTIOUS
from tests.ssh.rig import require_program


@pytest.fixture
def review(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour.bots.review.SECONDS_A_MOVE", 0.01)
    monkeypatch.chdir(tmp_path)

    def review(record, *options):
        (tmp_path / "game").write_text(record)
        return CliRunner().invoke(main, ["--data", ".", "review", "game", *options])

    return review


def test_the_engine_that_is_named_does_the_review(review, tmp_path):
    settings = f'[engines.toga]\nprotocol = "uci"\ncommand = ["{require_program("toga2")}"]\n'
    broken = '[engines.broken]\nprotocol = "uci"\ncommand = ["/no/such"]\nreviews = true\n'
    (tmp_path / "parlour.toml").write_text(settings + broken)
    game = '[FEN "6k1/5ppp/8/7r/8/8/8/R3K3 w - - 0 1"]\n1. Ra7 *'
    assert "The engine /no/such failed" in review(game).stderr
    for name in ("toga", "parlour"):
        assert "Ra8#" in review(game, "--engine", name).stdout


def test_an_engine_that_cannot_review_the_game_is_refused(review):
    refused = review("4453", "--preset", "connect-four", "--engine", "stockfish")
    assert refused.stderr == 'Error: No engine "stockfish" can review this. Choose parlour.\n'


def test_a_stockfish_that_is_found_reviews_and_a_plain_search_says_that_it_is_cautious(review):
    require_program("stockfish")
    game = '[FEN "6k1/5ppp/8/7r/8/8/8/R3K3 w - - 0 1"]\n1. Ra7 *'
    last_lines = [
        review(game, *flags).stdout.splitlines()[-1] for flags in ((), ("--engine", "parlour"))
    ]
    assert last_lines == ["Accuracy of Black: 100%", CAUTIOUS]
