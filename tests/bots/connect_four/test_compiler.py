import sys
from threading import Event

import pytest

from parlour.bots import compiler
from parlour.bots.budget import Budget
from parlour.bots.connect_four import search
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.solver import Solver
from tests.bots.connect_four.grid import quiet_game


@pytest.fixture
def switched_on(monkeypatch):
    monkeypatch.delenv(compiler.OFF_SWITCH, raising=False)
    compiler._start.cache_clear()
    yield
    compiler._start.cache_clear()


@pytest.fixture
def compile_with(switched_on, monkeypatch):
    """Stand in for numba, whose cache is empty until a process has compiled something."""
    monkeypatch.setattr(compiler, "find_spec", lambda name: True)
    cache = []
    monkeypatch.setattr(compiler, "_load", lambda _: cache[0])
    return lambda made: monkeypatch.setattr(
        compiler, "_compile_apart", lambda _: cache.extend(made())
    )


def test_the_compiled_search_visits_the_same_nodes_and_obeys_a_deadline(switched_on):
    pytest.importorskip("numba")
    plain, compiled = (
        Solver(search.reaches, 1009),
        Solver(compiler.fastest(search.reaches, wait=True), 1009),
    )
    assert compiled.search is not plain.search
    for seed in range(15):
        position = Position.after(quiet_game(seed, 22 + seed))
        assert compiled.score(position) == plain.score(position)
        assert compiled.nodes == plain.nodes

    score = None
    with compiled.during(Budget(0.01)):
        score = compiled.score(Position())
    assert score is None


def test_the_plain_search_stands_in_until_compiling_ends(compile_with):
    finish, compiled = Event(), object()
    compile_with(lambda: finish.wait(60) and [compiled])
    meanwhile = compiler.fastest(search.reaches, wait=False), compiler.loaded(search.reaches)
    finish.set()
    assert meanwhile == (search.reaches, search.reaches)
    assert compiler.fastest(search.reaches, wait=True) is compiled
    assert compiler.fastest(search.reaches, wait=False) is compiled


def test_a_broken_numba_leaves_the_plain_search(compile_with):
    compile_with(list)
    assert compiler.fastest(search.reaches, wait=True) is search.reaches


def test_the_switch_turns_numba_off(compile_with, monkeypatch):
    compile_with(lambda: [object()])
    monkeypatch.setenv("PARLOUR_NO_NUMBA", "1")
    assert compiler.fastest(search.reaches, wait=True) is search.reaches


def test_numba_need_not_be_installed(switched_on, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert compiler.fastest(search.reaches, wait=True) is search.reaches
