"""A more far-sighted rating: hoard known cubes for the high sites, and keep rivals off those."""

import math
from collections import Counter
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist

from ..rules.board import ABOVE, BELOW, EMPTY, SITES, free_sites
from ..rules.components import BLACK, SEAT_COLOURS
from ..rules.state import SquaresCubed
from ..rules.turn import Place, Return, TakeReturned
from .rating import Outlook

_HOARDED = 3.0  # points, for the first known cube of a colour
_OWN_COLOUR, _EACH_MORE = 1.5, 0.6  # times that
_TOO_LATE = 12  # sites left, from which a hoard loses its worth
_THRIFT = 1.25  # times the usual price of a token, since a hoard brings better chances
_OFFERED = 0.35  # points a level


def plan_moves(state: SquaresCubed, ask: Ask[SquaresCubed], moves: Sequence[str]) -> list[float]:
    """Equal moves are told apart by their order, since a search would find no difference."""
    plan = _Plan(state, ask.seat)
    return shortlist((plan.after(ask.parse(m)) - 1e-9 * n for n, m in enumerate(moves)), 0)


class _Plan(Outlook):
    def __init__(self, state: SquaresCubed, seat: int) -> None:
        super().__init__(state, seat, _THRIFT)
        known = (cube for cube in state.returned if state.has_held(seat, cube))
        self._hoard = Counter(map(state.inside, known))
        self._free = free_sites(state.facings)
        self._offers: dict[int | None, float] = {}

    def after(self, move: object) -> float:
        state = self._state
        match move:
            case Place():
                return super().after(move) - self._offer(move.site)
            case Return():
                colour = state.inside(state.held)
                kept = self._hoarded(colour, self._hoard[colour])
                return self._from_built() + kept - self._offer(None)
            case TakeReturned():
                is_known = state.has_held(self._seat, move.cube)
                if not is_known or state.inside(move.cube) != state.key:
                    return -math.inf
                return self._with_key_cube() - self._hoarded(state.key, self._hoard[state.key] - 1)
        return super().after(move)

    def _hoarded(self, colour: str, already: int) -> float:
        """The worth of knowing one more returned cube of a colour."""
        state = self._state
        if colour == BLACK or not state.tokens_left(self._seat):
            return 0
        own = _OWN_COLOUR if colour == SEAT_COLOURS[self._seat] else 1
        return _HOARDED * own * _EACH_MORE**already * min(1, state.sites_left / _TOO_LATE)

    def _offer(self, built: int | None) -> float:
        """What the highest free site is then worth to the rivals who play next."""
        if built not in self._offers:
            facings = self._state.facings
            opened = (
                site
                for site in (() if built is None else ABOVE[built])
                if all(each == built or facings[each] != EMPTY for each in BELOW[site])
            )
            free = (*opened, *(site for site in self._free[-2:] if site != built))
            self._offers[built] = _OFFERED * max((SITES[site].level for site in free), default=0)
        return self._offers[built]
