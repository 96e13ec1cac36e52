"""Searches along the one-way streets, which never close a ring.

Cells are numbered by when the snake entered them: its tail is 0, and a route carries on from
its head. After n steps without food, everything numbered below n has been left behind.
"""

from random import Random
from typing import TypeAlias

from parlour.bots.budget import Budget
from parlour.bots.snake.streets import Exit, Streets
from parlour.games.snake.board import Cell
from parlour.games.snake.body import Body

_NEVER = (-1, 0)
_TRIES_PER_CELL = 3

_Node: TypeAlias = tuple[Cell, int, "tuple[Exit, _Node] | None"]
"""The end of a route: its cell, a mask of the posts that it has left, and how it came there."""


class Router:
    """Finds routes for one body, which need not have kept to the streets."""

    def __init__(self, streets: Streets, body: Body, food: Cell | None) -> None:
        self._streets, self._food, self._length = streets, food, body.length
        self._start: _Node = (body.head, 0, None)
        cells = list(body)
        self._entered = {cell: number for number, cell in enumerate(cells)}
        self._left: dict[int, tuple[int, int]] = {}
        """For each post, the last cell to touch it and the gate that the snake left by."""
        self.strays = 0
        """How many cells of the tail must go before the rest keeps to the streets."""
        for number, cell in enumerate(cells[:-1]):
            for exit in streets[cell]:
                if exit.cell == cells[number + 1]:
                    when, gate = self._left.get(exit.new_post, _NEVER)
                    if gate != exit.gate and when >= self.strays:
                        self.strays = when + 1
                    self._left[exit.old_post] = number, exit.gate
                    break
            else:
                self.strays = number + 1

    def stroll(self, steps: int, rng: Random) -> list[str]:
        """Return a random route of `steps` steps, or fewer if it comes upon the food."""
        node = self._start
        for step in range(1, steps + 1):
            if not (choices := self._onward([node], step, set())):
                break
            node = rng.choice(choices)
            if node[0] == self._food:
                break
        return _unwind(node)

    def to_food(self, budget: Budget) -> list[str]:
        """Return a short route to the food, or nothing if none is found in time."""
        front, steps = [self._start], 0
        seen: set[int] = set()
        while front and not budget.is_spent:
            steps += 1
            front = self._onward(front, steps, seen)
            for node in front:
                if node[0] == self._food:
                    return _unwind(node)
        return []

    def past_strays(self, budget: Budget) -> list[str]:
        """Return a route that lasts until the strays have gone, or nothing if none is found.

        It enters every block that it can, which winds it through all the room that there is.
        """
        stack = [(self._start, 0, False)]
        for _ in range(_TRIES_PER_CELL * len(self._streets)):
            if not stack or budget.is_spent:
                break
            node, steps, fed = stack.pop()
            if steps - fed >= self.strays:
                return _unwind(node)
            for following in reversed(self._onward([node], steps + 1, set(), fed=fed)):
                stack.append((following, steps + 1, fed or following[0] == self._food))
        return []

    def _onward(
        self, front: list[_Node], steps: int, seen: set[int], *, fed: bool = False
    ) -> list[_Node]:
        """Extend routes by their step number `steps`, to places that are not yet `seen`."""
        streets, food, entered, left = self._streets, self._food, self._entered, self._left
        strays, reached = self.strays, list[_Node]()
        for node in front:
            cell, posts, _ = node
            for exit in streets[cell]:
                _, target, gate, old_post, new_post = exit
                after = posts | 1 << old_post
                # Having left the wall limits a route so much that it counts as another place.
                place = target * 2 + (after & 1)
                shed = steps - (fed or target == food)
                if place in seen or entered.get(target, -1) >= shed:
                    continue
                if posts >> new_post & 1:
                    when, by = self._last_left(node, new_post, steps)
                else:
                    when, by = left.get(new_post, _NEVER)
                if by == gate or when < shed or when < strays:
                    seen.add(place)
                    reached.append((target, after, (exit, node)))
        return reached

    def _last_left(self, node: _Node, post: int, steps: int) -> tuple[int, int]:
        number = self._length + steps - 3
        while node[2]:
            exit, node = node[2]
            if exit.old_post == post:
                return number, exit.gate
            number -= 1
        return _NEVER


def _unwind(node: _Node) -> list[str]:
    route = []
    while node[2]:
        exit, node = node[2]
        route.append(exit.direction)
    return route[::-1]
