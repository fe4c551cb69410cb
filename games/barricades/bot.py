"""Plans the rest of a turn by trying sensible runs of actions, and judges where each ends."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import structs

from tabletop.rules import Ask, shortlist

from .rules.army import Breach, LoseCube, Shot, Wound
from .rules.board import (
    AWAY,
    CANNON,
    CROSSING,
    FUSILIER,
    INNER_WALLS,
    MARKSMAN,
    SAPPER,
    SERGEANT,
    STREETS,
    UNITS,
    WIDTH,
    Street,
    Wall,
    layers,
    tallest,
    with_cubes,
)
from .rules.building import Building, FitShape, PileCobbles, PutCobble, PutShape, StopPiling
from .rules.components import CUBES_OF, ITEMS, streets_of, unit_of
from .rules.round import EndTurn, RaiseFlag, Turn, Uprising
from .rules.state import GOAL, Rising, hits_to_spare
from .rules.turn import Build, Drop, Fight, Loot, PaidMove, Take, Walk

_PLAINLY_WORSE = 0.004
_HASTE = 1e-6  # so that a plan with no idle action is the better

Odds = tuple[float, ...]
"""Of each unit in one street getting an order in the coming phase."""

# Terms of the logarithm of the odds of winning.
_BASE, _POINT, _ABILITY, _CUBE_IN_HAND, _PLATFORM = -1.1, 0.42, 0.4, 0.07, 0.38
_STRAIN, _EASING, _NO_CANNON, _SOLDIER = 1.8, 0.55, 0.45, 0.06
_SHOOTER, _BATTERING, _STOCK = 0.15, 0.25, 0.08
_LONG_GAME = 6  # points to go, beyond which a weak street is no more of a worry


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
    return [_best_plan(state, Turn(state.seat), has_just_moved=False)] * len(state.rebels)


def _worth(state: Rising, ask: Ask[Rising], move: str) -> float:
    match ask, ask.parse(move):
        case FitShape(wall=wall), PutShape(columns):
            return neatness(with_cubes(state.wall(wall), columns))
        case PileCobbles(wall=wall), PutCobble(column):
            return neatness(with_cubes(state.wall(wall), (column,)))
        case PileCobbles(wall=wall), StopPiling():
            return neatness(state.wall(wall)) - 1
        case Breach(wall=wall), LoseCube(column):
            return 10 * neatness(with_cubes(state.wall(wall), (column,), -1))
        case _, Wound(victim):
            return float(not state.rebels[victim].ability)
        case _, RaiseFlag(wall):
            return _stopping(state, wall)
        case _, EndTurn():
            return _stopping(state, None)
        case Turn() as turn, Drop() if _is_awaited(state, turn):
            return _best_plan(state, turn, has_just_moved=False) + _HASTE
        case Turn() as turn, PaidMove() as action:
            return _plan_from(state, turn, action)
    return -math.inf


def _is_awaited(state: Rising, turn: Turn) -> bool:
    """Whether cards that cannot be used now would serve the next player, who stands here."""
    heir = state.rebels[(state.seat + 1) % len(state.rebels)]
    return heir is not state.rebel and heir.place == state.rebel.place and not turn.actions(state)


def _stopping(state: Rising, flag: int | None) -> float:
    return chance_to_win(state, order_odds(tuple(state.coming_cards()), state.extras), flag)


def _best_plan(state: Rising, turn: Turn, has_just_moved: bool) -> float:
    best = _stopping(state, None)
    for flag in RaiseFlag.legal(state, turn):
        best = max(best, _stopping(state, flag.wall))
    for action in _worth_trying(state, turn, has_just_moved):
        best = max(best, _plan_from(state, turn, action))
    return best


def _plan_from(state: Rising, turn: Turn, action: PaidMove) -> float:
    """A looted shop is left bare, since what lies under its top card is unknown."""
    state = _fork(state)
    for step in action.play(state, turn):
        if isinstance(step, Building):
            _build(state, step)
    return _best_plan(state, turn, isinstance(action, Walk)) - _HASTE


def _worth_trying(state: Rising, turn: Turn, has_just_moved: bool) -> Iterator[PaidMove]:
    left = state.actions + bool(state.free_action)
    if not left:
        return
    if not has_just_moved:
        for walk in Walk.legal(state, turn):
            if left > 1 or _has_platform(state, walk.place):  # a last move is only to reach a flag
                yield walk
    for kind in (Loot, Take, Build, Fight):
        yield from kind.legal(state, turn)


def _has_platform(state: Rising, place: int) -> bool:
    return place == CROSSING or (place not in INNER_WALLS and all(state.wall(place)))


def _build(state: Rising, step: Building) -> None:
    wall = state.wall(step.wall)
    if isinstance(step, FitShape):
        ways = step.ways(state)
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


@lru_cache(maxsize=256)
def order_odds(deck: tuple[int, ...], extras: int) -> tuple[Odds, ...]:
    rounds = len(deck) / 3
    odds = [[0.0] * len(UNITS) for _ in STREETS]
    for card in deck:
        for street in streets_of(card, extras):
            odds[street][unit_of(card)] += 1 / rounds
    return tuple(tuple(min(1.0, share) for share in street) for street in odds)


def chance_to_win(state: Rising, odds: tuple[Odds, ...], flag: int | None) -> float:
    """Roughly, one army phase ahead, if the turn stops now with the flag on that wall or none."""
    holds, strain, platform = 1.0, 0.0, 0.0
    for street, its_odds in zip(state.streets, odds, strict=True):
        its_hold, its_strain, its_platform = _prospects(street, its_odds, state.has_roadblocks)
        holds *= 1 if state.is_truce else its_hold
        strain += its_strain
        platform = max(platform, its_platform)
    share = 1 / len(state.rebels)
    ability = _ABILITY * share * bool(state.rebel.ability)
    held = sum(CUBES_OF[ITEMS[card]] for card in state.rebel.hand)
    place = state.rebel.place if flag is None else flag
    stock = (place in state.shops) + 2 * bool(state.ground[place])
    assets = _BASE + (_CUBE_IN_HAND * min(held, 8) + _STOCK * stock) * share**0.5

    def with_points(points: int, kept: float) -> float:
        to_go = GOAL - state.track - points
        if to_go <= 0:
            return 1.0
        worry = (2 + min(to_go, _LONG_GAME)) / (2 + _LONG_GAME)
        lead = _POINT * (GOAL - to_go) + _PLATFORM * min(platform, to_go + 0.5) - _PLATFORM
        lead += _PLATFORM * max(0, 3 - to_go)
        return 1 / (1 + math.exp(worry * strain - lead - assets - kept))

    if place // 3 == len(STREETS):
        return holds * with_points(0, ability)
    outcomes = _outcomes(state.streets[place // 3], odds[place // 3], place % 3, flag is not None)
    return holds * sum(p * with_points(points, ability * safe) for p, points, safe in outcomes)


def _attacks(street: Street, odds: Odds, wall: int | None = None) -> list[float]:
    """The chances of losing 0, 1, 2... cubes, from one wall or from any."""
    chances = [1.0]
    for unit in (SAPPER, SERGEANT, CANNON):
        target = street.wall_attacked_by(unit)
        if target is not None and wall in (None, target):
            hit = odds[unit]
            pairs = zip([*chances, 0], [0, *chances], strict=True)
            chances = [same * (1 - hit) + fewer * hit for same, fewer in pairs]
    return chances


@lru_cache(maxsize=4096)
def _prospects(street: Street, odds: Odds, has_roadblocks: bool) -> tuple[float, float, float]:
    """The chance that a street holds, how weak it is then, and its best place for the flag."""
    spare = hits_to_spare(street)
    attacks = _attacks(street, odds)[: spare + 1]
    holds = sum(attacks)
    weakness = sum(p * _EASING ** (spare - lost) for lost, p in enumerate(attacks))
    gun = 1 if street.army[CANNON] != AWAY else _NO_CANNON + (1 - _NO_CANNON) * odds[CANNON]
    soldiers = sum(street.army[unit] != AWAY for unit in (SAPPER, SERGEANT))
    strain = _STRAIN * weakness / max(holds, 1e-9) * (gun + 3 * _SOLDIER * soldiers)
    strain += _SOLDIER * (soldiers - 0.5 * min(spare, 8))
    platforms = (
        _platform(wall) * (1 - _SHOOTER * len(_shooters(street, depth, has_flag=True)))
        - _BATTERING * sum(p * n for n, p in enumerate(_attacks(street, odds, depth)))
        for depth, wall in enumerate(street.walls)
        if not (has_roadblocks and street.blockers(depth))
    )
    return holds, strain, max(platforms)


@lru_cache(maxsize=4096)
def _platform(wall: Wall) -> float:
    """Its complete layers, with part of the credit for the next."""
    full = layers(wall)
    return full + 0.6 * sum(height > full for height in wall) / WIDTH


def _shooters(street: Street, depth: int, has_flag: bool) -> list[int]:
    sees = street.sees_flag if has_flag else street.sees_pawn
    return [unit for unit in (MARKSMAN, FUSILIER) if street.army[unit] and sees(unit, depth)]


@lru_cache(maxsize=4096)
def _outcomes(
    street: Street, odds: Odds, depth: int, has_flag: bool
) -> list[tuple[float, int, bool]]:
    """For the active pawn: chances, with the points scored and whether it is unhurt."""
    safe = math.prod(1 - odds[unit] for unit in _shooters(street, depth, has_flag))
    outcomes = [(1 - safe, 0, False)]
    wall = street.walls[depth]
    for chance in _attacks(street, odds, depth) if has_flag else [1.0]:
        outcomes.append((safe * chance, layers(wall) * has_flag, True))
        wall = with_cubes(wall, (tallest(wall)[0],), -1)
    return [outcome for outcome in outcomes if outcome[0]]


@lru_cache(maxsize=4096)
def neatness(wall: Wall) -> float:
    """Higher for walls that are nearer their next layer, and leave one wide gap to fill."""
    steps = sum(abs(wall[column] - wall[column + 1]) for column in range(WIDTH - 1))
    return _platform(wall) - 0.01 * steps
