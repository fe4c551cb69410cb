"""A rough chance of winning for a turn that stops now, looking one army phase ahead."""

import math
from functools import lru_cache

from .items import CUBES_OF, ITEMS
from .orders import streets_of, unit_of
from .state import GOAL, Rising, hits_to_spare
from .streets import AWAY, CANNON, FUSILIER, MARKSMAN, SAPPER, SERGEANT, STREETS, UNITS, Street
from .walls import WIDTH, Wall, layers, tallest, with_cubes

Odds = tuple[float, ...]
"""Of each unit in one street getting an order in the coming phase."""

# Terms of the logarithm of the odds of winning.
_BASE, _POINT, _ABILITY, _CUBE_IN_HAND, _PLATFORM = -1.1, 0.42, 0.4, 0.07, 0.38
_STRAIN, _EASING, _NO_CANNON, _SOLDIER = 1.8, 0.55, 0.45, 0.06
_SHOOTER, _BATTERING, _STOCK = 0.15, 0.25, 0.08
_LONG_GAME = 6  # points to go, beyond which a weak street is no more of a worry


@lru_cache(maxsize=256)
def order_odds(deck: tuple[int, ...], extras: int) -> tuple[Odds, ...]:
    rounds = len(deck) / 3
    odds = [[0.0] * len(UNITS) for _ in STREETS]
    for card in deck:
        for street in streets_of(card, extras):
            odds[street][unit_of(card)] += 1 / rounds
    return tuple(tuple(min(1.0, share) for share in street) for street in odds)


def chance_to_win(state: Rising, odds: tuple[Odds, ...], flag: int | None) -> float:
    """With the flag raised on that wall, if any."""
    holds, strain, platform = 1.0, 0.0, 0.0
    for street, its_odds in zip(state.streets, odds, strict=True):
        its_hold, its_strain, its_platform = _prospects(street, its_odds)
        holds, strain, platform = holds * its_hold, strain + its_strain, max(platform, its_platform)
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
def _prospects(street: Street, odds: Odds) -> tuple[float, float, float]:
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
        if not street.blockers(depth)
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
    outcomes, wall = [(1 - safe, 0, False)], street.walls[depth]
    for chance in _attacks(street, odds, depth) if has_flag else [1.0]:
        outcomes.append((safe * chance, layers(wall) * has_flag, True))
        wall = with_cubes(wall, (tallest(wall)[0],), -1)
    return [outcome for outcome in outcomes if outcome[0]]


@lru_cache(maxsize=4096)
def neatness(wall: Wall) -> float:
    """Higher for walls that are nearer their next layer, and leave one wide gap to fill."""
    steps = sum(abs(wall[column] - wall[column + 1]) for column in range(WIDTH - 1))
    return _platform(wall) - 0.01 * steps
