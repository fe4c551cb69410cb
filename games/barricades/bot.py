"""Plans the rest of a turn by trying sensible runs of actions, and judges where each ends."""

import math
from collections.abc import Sequence

from msgspec import structs

from tabletop.rules import Ask, shortlist

from .actions import act, actions_on_offer, flag_walls
from .army import Breach, Shot
from .building import Building, FitShape, PileCobbles, columns_of
from .items import ITEMS
from .outlook import chance_to_win, neatness, order_odds
from .state import Rising
from .streets import PLACES
from .turn import Uprising
from .walls import fits, with_cubes

_PLAINLY_WORSE = 0.004
_HASTE = 1e-6  # so that a plan with no idle action is the better


def rate_moves(state: Rising, ask: Ask[Rising], moves: Sequence[str]) -> list[float]:
    return shortlist([_worth(state, ask, move) for move in moves], _PLAINLY_WORSE)


def evaluate(state: Rising, ask: Ask[Rising]) -> list[float]:
    if isinstance(ask, Building):
        state = _fork(state)
        _build(state, ask)
    elif isinstance(ask, Breach | Shot):
        state = _fork(state)
        ask.play(state, ask.moves(state)[0])
        Uprising().run(state)  # as if the rest of the phase did no harm
        if state.result:
            return [float(state.result == "won")] * len(state.rebels)
    return [_best_plan(state, has_just_moved=False)] * len(state.rebels)


def _worth(state: Rising, ask: Ask[Rising], move: str) -> float:
    verb, _, rest = move.partition(" ")
    if isinstance(ask, Building):
        after = with_cubes(state.wall(ask.wall), columns_of(move))
        return neatness(after) - (move == "done")
    if isinstance(ask, Breach):
        return 10 * neatness(with_cubes(state.wall(ask.wall), (int(rest) - 1,), -1))
    if isinstance(ask, Shot):
        return float(not state.rebels[int(rest) - 1].ability)
    if verb == "drop":
        return -math.inf
    if verb in ("flag", "end"):
        return _stopping(state, PLACES.index(rest) if rest else None)
    return _best_plan(_after(state, move), verb == "move") - _HASTE


def _stopping(state: Rising, flag: int | None) -> float:
    return chance_to_win(state, order_odds(tuple(state.coming_cards()), state.extras), flag)


def _best_plan(state: Rising, has_just_moved: bool) -> float:
    best = max(_stopping(state, flag) for flag in (None, *flag_walls(state)))
    for move in _worth_trying(state, has_just_moved):
        best = max(best, _best_plan(_after(state, move), move.startswith("move")) - _HASTE)
    return best


def _worth_trying(state: Rising, has_just_moved: bool) -> list[str]:
    if not state.actions and not state.free_action:
        return []
    moves = actions_on_offer(state)
    if has_just_moved:
        return [move for move in moves if not move.startswith("move")]
    if state.actions + bool(state.free_action) == 1:  # a last move is only to reach a flag
        return [m for m in moves if not m.startswith("move") or _has_platform(state, m[5:])]
    return moves


def _has_platform(state: Rising, place: str) -> bool:
    return place == "x" or (place[1] != "1" and all(state.wall(PLACES.index(place))))


def _after(state: Rising, move: str) -> Rising:
    """A looted shop is left bare, since what lies under its top card is unknown."""
    state = _fork(state)
    for step in act(state, move):
        if isinstance(step, Building):
            _build(state, step)
    return state


def _build(state: Rising, step: Building) -> None:
    wall = state.wall(step.wall)
    if isinstance(step, FitShape):
        ways = fits(wall, ITEMS[state.used[-1]])
        state.add_cubes(step.wall, max(ways, key=lambda way: neatness(with_cubes(wall, way))))
    elif isinstance(step, PileCobbles):
        columns = []
        for _ in range(min(step.left, state.supply)):
            columns.append(wall.index(min(wall)))
            wall = with_cubes(wall, (columns[-1],))
        state.add_cubes(step.wall, tuple(columns))


def _fork(state: Rising) -> Rising:
    """A copy of as much as an action changes."""
    return structs.replace(
        state,
        rebels=state.rebels.copy(),
        streets=state.streets.copy(),
        ground=state.ground.copy(),
        shops=state.shops.copy(),
        cubes=state.cubes.copy(),
    )
