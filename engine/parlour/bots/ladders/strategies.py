"""How each level picks the order of its dice."""

from abc import abstractmethod

from parlour.bots.strategy import Advice, Strategy
from parlour.games.ladders.game import ROLL, Ladders
from parlour.games.ladders.movement import SUM, Route, Way
from parlour.games.ladders.state import Phase, State


class _Picker(Strategy[Ladders, State]):
    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        if state.phase is not Phase.PICK:
            return Advice(ROLL, "nothing to decide until the dice fall")
        return self._pick(state, self.game.picks(state))

    @abstractmethod
    def _pick(self, state: State, routes: dict[str, Route]) -> Advice:
        """Choose among `routes`, which do not all end alike."""

    def _describe(self, route: Route) -> str:
        end = route[-1].end
        if end == self.game.board.goal:
            return "reaches the goal"
        if _takes(route, Way.SNAKE):
            return f"takes a snake and ends on {end}"
        if _takes(route, Way.LADDER):
            return f"takes a ladder and ends on {end}"
        return f"stays on {end}" if end == route[0].start else f"moves to {end}"


class Basic(_Picker):
    """Always moves the sum."""

    instant = True

    def _pick(self, state: State, routes: dict[str, Route]) -> Advice:
        return Advice(SUM, self._describe(routes[SUM]))


class Smart(_Picker):
    """Goes as far as it can without touching a snake, if it can."""

    instant = True

    def _pick(self, state: State, routes: dict[str, Route]) -> Advice:
        safe = [pick for pick, route in routes.items() if not _takes(route, Way.SNAKE)]
        best = max(safe or routes, key=lambda pick: routes[pick][-1].end)
        reason = self._describe(routes[best])
        return Advice(best, f"{reason}, clear of snakes" if 0 < len(safe) < len(routes) else reason)


class Expert(_Picker):
    """Takes the pick with the fewest expected turns left. Its first pick solves the board."""

    def _pick(self, state: State, routes: dict[str, Route]) -> Advice:
        from parlour.bots.ladders.policy import best_pick

        best, turns = best_pick(self.game, state)
        reason = self._describe(routes[best])
        if routes[best][-1].end == self.game.board.goal:
            return Advice(best, reason)
        return Advice(best, f"{reason}, about {turns:,.1f} turns to go")


def _takes(route: Route, way: Way) -> bool:
    return any(leg.way is way for leg in route)
