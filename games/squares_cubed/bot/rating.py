"""How good a move or a position looks at a glance.

Tokens are few and the high sites come late, so a token is spent only for more than it is likely
to fetch later. Cubes are returned to build up a private stock, one of each colour.
"""

import math
from collections.abc import Sequence
from functools import cache

from tabletop.rules import Ask, shortlist, win_chances

from ..rules.board import DOWN, EDGES, IN_THE_WAY, SITES, UP, free_sites, is_accessible
from ..rules.components import ALL_CUBES, BLACK, CUBES, SEAT_COLOURS
from ..rules.scoring import worth
from ..rules.state import SquaresCubed
from ..rules.turn import Build, Place, PutToken, Return, Take, TakeNew, TakeReturned

_BEST_PRICE = 8.5
_SITES_PER_TOKEN = 5.0
"""With so many sites left for each token in hand, a token fetches half of the best price."""
_STOCK = 1.5  # points, for knowing a returned cube of one more colour
_LEFT_OPEN = 0.05  # points a level, for a cube that waits for a later key
_CLOSE = 1.0  # points within which a move is worth a closer look
_LUCK = 1.5  # points of doubt about the result, by the square root of the sites left


def rate_moves(state: SquaresCubed, ask: Ask[SquaresCubed], moves: Sequence[str]) -> list[float]:
    """Plainly worse moves are ruled out, since trying them only blurs a short search."""
    return shortlist(list(map(Outlook(state, ask.seat).after, map(ask.parse, moves))), _CLOSE)


def evaluate(state: SquaresCubed, ask: Ask[SquaresCubed]) -> list[float]:
    """From each seat's points, and what its tokens, its stock and this turn should yet fetch."""
    sites = state.sites_left
    totals = [
        points + _reserve(state.tokens_left(seat), sites) + _STOCK * len(_stock(state, seat))
        for seat, points in enumerate(state.points)
    ]
    totals[ask.seat] += Outlook(state, ask.seat).rest_of_turn(ask)
    doubt = 0.5 + _LUCK * math.sqrt(sites)
    return win_chances(totals, doubt)


def points_at_an_edge(state: SquaresCubed, ask: Ask[SquaresCubed], move: str) -> bool:
    return move.endswith(("north", "east", "south", "west"))


class Outlook:
    """What a seat can make of this turn: in points, less what its token is worth if kept."""

    def __init__(self, state: SquaresCubed, seat: int, thrift: float = 1) -> None:
        self._state, self._seat = state, seat
        self._price = thrift * _price(state.tokens_left(seat), state.sites_left)
        self._stock = _stock(state, seat)
        self._gains = {site: self._gain(site, state.facings[site]) for site in state.token_sites()}
        self._worth_filling = sorted(
            (site for site, gain in self._gains.items() if gain > 0), key=self._gains.__getitem__
        )[::-1]

    def after(self, move: object) -> float:
        if isinstance(move, Place):  # nearly all are, and this is quicker than a match
            return self._after_placing(move.site, move.facing)
        match move:
            case PutToken():
                return self._gains[move.site]
            case Return():
                return self._after_returning()
            case TakeNew():
                return self._after_taking(None)
            case TakeReturned():
                return self._after_taking(move.cube)
        return 0

    def rest_of_turn(self, ask: Ask[SquaresCubed]) -> float:
        state = self._state
        if isinstance(ask, Take):
            return max(self._after_taking(None), self._after_taking(self._stock.get(state.key)))
        if not isinstance(ask, Build):
            return self._from_built()
        built = self._with_key_cube() if state.inside(state.held) == state.key else 0
        may_return = not Return().objection(state, ask)
        return max(built, self._from_built(), self._after_returning() if may_return else 0)

    def _after_taking(self, cube: int | None) -> float:
        key, anyway = self._state.key, self._from_built()
        if cube is None:
            return anyway + (self._with_key_cube() - anyway) * CUBES[key] / ALL_CUBES
        return (self._with_key_cube() if cube == self._stock.get(key) else anyway) - _STOCK

    def _after_returning(self) -> float:
        colour = self._state.inside(self._state.held)
        is_wanted = self._price < math.inf and colour != BLACK and colour not in self._stock
        return self._from_built() + (_STOCK if is_wanted else -_STOCK)

    def _after_placing(self, site: int, facing: str) -> float:
        state, anyway = self._state, self._from_built(blocking=site)
        if facing == DOWN or not is_accessible(state.facings, site, facing):
            return anyway - 0.01 * (facing != DOWN)  # it would show its colour for nothing
        colour, left_open = state.inside(state.held), _LEFT_OPEN * SITES[site].level
        if colour == state.key:
            return gain if (gain := self._gain(site, facing)) > anyway else anyway - left_open
        # An open cube is worth most to the seat of its colour, and is a gift to anyone else.
        is_ours = colour == SEAT_COLOURS[self._seat] and self._price < math.inf
        return anyway + (left_open if is_ours else -left_open)

    def _gain(self, site: int, facing: str) -> float:
        return worth(site, facing, self._state.key, self._seat) - self._price

    def _from_built(self, blocking: int | None = None) -> float:
        """The best gain from a cube that already stands, once another is at `blocking`."""
        for site in self._worth_filling:
            if blocking not in IN_THE_WAY[site][self._state.facings[site]]:
                return self._gains[site]
        return 0

    def _with_key_cube(self) -> float:
        facings = self._state.facings
        free, edge = free_sites(facings), EDGES[SEAT_COLOURS.index(self._state.key)]
        sideways = next((s for s in reversed(free) if is_accessible(facings, s, edge)), None)
        doubled = 0 if sideways is None else self._gain(sideways, edge)
        return max(self._from_built(), self._gain(free[-1], UP), doubled)


def _price(tokens: int, sites_left: int) -> float:
    """What the last of so many tokens should fetch."""
    if not tokens:
        return math.inf
    plenty = (sites_left / tokens / _SITES_PER_TOKEN) ** 2
    return _BEST_PRICE * plenty / (1 + plenty)


@cache
def _reserve(tokens: int, sites_left: int) -> float:
    return sum(_price(n + 1, sites_left) for n in range(tokens))


def _stock(state: SquaresCubed, seat: int) -> dict[str, int]:
    """A returned cube of each colour that the seat knows and has a use for."""
    known = (cube for cube in state.returned if state.has_held(seat, cube))
    stock = {state.inside(cube): cube for cube in known if state.inside(cube) != BLACK}
    return stock if state.tokens_left(seat) else {}
