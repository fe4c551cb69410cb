"""What each unit could gain by an activation: a shot, plus progress, less danger."""

from .combat import attack_dice, odds
from .forces import KIND_OF
from .movement import berths, free_reach, quays, ships_to_board
from .outlook import Outlook, distance, ripples
from .places import Places, beside, sights
from .worth import stake

Regions = list[tuple[Places, float]]
"""Sets of places, each with a worth. Where they overlap, the first counts."""

RISK = 0.06  # of a unit's stake, for each gun that can reach it
FERRYING, _LANDING = 1.6, 2.0
_FETCHING, _BOARDING = 1.1, 2.6
_HUNTING, _MARCHING = 0.5, 0.9


def prospects(outlook: Outlook, unit: int) -> Regions:
    """Every place where the unit could end, its own included, with the gain over doing nothing."""
    state = outlook.state
    here = 1 << state.units[unit].place
    reach = free_reach(state, unit, outlook.barred, outlook.filled) | here
    at_stake = stake(state, unit)
    risks = [(zone, -RISK * n * at_stake) for n, zone in enumerate(outlook.dangers, 1)][::-1]
    regions = [(reach, RISK * outlook.guns_on(unit) * at_stake)]
    for layer in (shots(outlook, unit, reach), _errand(outlook, unit), risks):
        regions = _split(regions, layer)
    return regions


def shots(outlook: Outlook, unit: int, reach: Places) -> Regions:
    kind, found = KIND_OF[unit], []
    for enemy, place, evade, prize in outlook.prizes:
        if posts := sights(place, kind.range, kind.is_heavy) & reach:
            found.append((posts, prize * odds(attack_dice(unit, enemy), evade)))
    return sorted(found, key=lambda region: -region[1])


def boardings(outlook: Outlook, unit: int) -> dict[int, float]:
    """By ship. A sturdy one is better, and one under the enemy's guns is worse."""
    if unit not in outlook.spare_troops or not outlook.shortfalls:
        return {}
    return {
        ship: _BOARDING - 0.5 * outlook.guns_on(ship) / outlook.state.hull_left(ship)
        for ship in ships_to_board(outlook.state, unit)
    }


def _split(regions: Regions, layer: Regions) -> Regions:
    parts = []
    for places, worth in regions:
        for zone, more in layer:
            if shared := places & zone:
                parts.append((shared, worth + more))
                places ^= shared
                if not places:
                    break
        else:
            parts.append((places, worth))
    return parts


def _errand(outlook: Outlook, unit: int) -> Regions:
    state, kind = outlook.state, KIND_OF[unit]
    if not kind.is_ship:
        return _march(outlook, unit)
    if (planet := outlook.missions.get(unit)) is not None:
        shore = berths(outlook.chart.surfaces[planet])
        approach = _towards(outlook, unit, shore, FERRYING)
        if all(passenger in state.spent for passenger in state.units[unit].passengers):
            return approach
        return [(outlook.beaches(planet), FERRYING + _LANDING), *approach]
    if state.room(unit) and outlook.spare_troops and outlook.shortfalls:
        waiting = sum(1 << state.units[troop].place for troop in outlook.spare_troops)
        return _towards(outlook, unit, berths(waiting), _FETCHING)
    posts = 0
    for _, place, _, _ in outlook.prizes:
        posts |= sights(place, kind.range, kind.is_heavy)
    return _towards(outlook, unit, posts, _HUNTING)


def _march(outlook: Outlook, unit: int) -> Regions:
    """Towards the enemy on its planet, or else towards a ship that has come for it."""
    state = outlook.state
    planet = outlook.chart.planet_at[state.cell(unit)]
    if enemies := outlook.enemy_troops[planet]:
        goal = beside(sum(1 << state.units[enemy].place for enemy in enemies))
    elif unit in outlook.spare_troops and outlook.shortfalls:
        goal = quays(sum(1 << state.units[s].place for s in outlook.friends if state.room(s)))
    else:
        return []
    goal &= outlook.chart.surfaces[planet] & (~outlook.filled | 1 << state.units[unit].place)
    return _towards(outlook, unit, goal, _MARCHING) if goal else []


def _towards(outlook: Outlook, unit: int, goal: Places, urge: float) -> Regions:
    """A whole move nearer is worth `urge`, as is arriving; going further off costs as much."""
    kind = KIND_OF[unit]
    rings = ripples(goal, outlook.chart.open_to(kind))
    now = distance(rings, outlook.state.units[unit].place)
    near = range(max(0, now - kind.move), min(len(rings), now + kind.move + 1))
    return [(rings[n], urge * ((now - n) / kind.move if n else bool(now))) for n in near]
