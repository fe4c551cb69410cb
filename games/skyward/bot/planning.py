"""What each unit could gain by an activation: a shot, plus progress, less danger."""

from ..rules.attacking import attack_dice, can_climb, odds
from ..rules.carrying import berths, drop_points, quays, ships_to_board
from ..rules.components import BOOST, KIND_OF
from ..rules.levels import ON_LEVEL, PLANE, RED, YELLOW, Places, beside, level_of, posts
from ..rules.moving import free_reach
from .situation import Regions, Situation, distance, ripples

FERRYING, _LANDING = 1.6, 2.0
_FETCHING, _BOARDING = 1.1, 2.6
_HUNTING, _MARCHING = 0.5, 0.9
_HEIGHT = 0.12  # for each extra move that a ship will have next time


def prospects(situation: Situation, unit: int) -> Regions:
    """Every place where the unit could end, its own included, with the gain over doing nothing.

    A place from which a ship might strafe may be listed twice.
    """
    state = situation.state
    place = state.units[unit].place
    reach = free_reach(state, unit, situation.barred, situation.filled) | 1 << place
    resting = _resting(situation, unit)
    aims, errand = shots(situation, unit, reach), _errand(situation, unit)
    now = _worth_at(resting, place)
    regions = _split([(reach, -now)], aims, errand, *resting)
    if situation.plans_strafes:
        low = reach & (ON_LEVEL[RED] | ON_LEVEL[YELLOW])
        firing = [region for region in _split([(low, -now)], aims) if region[1] > -now]
        climbed = ([(zone >> PLANE, worth) for zone, worth in layer] for layer in resting)
        regions += _split(firing, errand, *climbed)
    return regions


def climbing(situation: Situation, unit: int) -> float | None:
    """The gain from climbing after a shot, or None where that is not allowed."""
    facts = situation.state.units[unit]
    if not can_climb(facts.place):
        return None
    resting = _resting(situation, unit)
    strands_troops = level_of(facts.place) == YELLOW and bool(facts.passengers)
    gain = _worth_at(resting, facts.place + PLANE) - _worth_at(resting, facts.place)
    return gain - 2 * _HEIGHT * strands_troops


def _resting(situation: Situation, unit: int) -> list[Regions]:
    """The layers of what a place is worth once the activation is over: its height and risks."""
    heights = [
        (plane, _HEIGHT * boost) for plane, boost in zip(ON_LEVEL, BOOST, strict=True) if boost
    ]
    return [heights, *situation.risks(unit)]


def _worth_at(layers: list[Regions], place: int) -> float:
    return sum(next((w for zone, w in layer if zone >> place & 1), 0) for layer in layers)


def shots(situation: Situation, unit: int, reach: Places) -> Regions:
    kind, found = KIND_OF[unit], []
    for enemy, place, evade, prize in situation.prizes:
        if kind.can_hit(KIND_OF[enemy]) and (
            spots := posts(place, kind.range, kind.is_heavy) & reach
        ):
            found.append((spots, prize * odds(attack_dice(unit, enemy), evade)))
    return sorted(found, key=lambda region: -region[1])


def boardings(situation: Situation, unit: int) -> dict[int, float]:
    """By ship. A sturdy one is better, and one under the enemy's guns is worse."""
    if unit not in situation.spare_troops or not situation.shortfalls:
        return {}
    return {
        ship: _BOARDING - 0.5 * situation.guns_on(ship) / situation.state.hull_left(ship)
        for ship in ships_to_board(situation.state, unit)
    }


def _split(regions: Regions, *layers: Regions) -> Regions:
    for layer in layers:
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
        regions = parts
    return regions


def _errand(situation: Situation, unit: int) -> Regions:
    state, kind = situation.state, KIND_OF[unit]
    if not kind.is_ship:
        return _march(situation, unit)
    if (planet := situation.missions.get(unit)) is not None:
        shore = drop_points(situation.chart.surfaces[planet])
        approach = _towards(situation, unit, shore, FERRYING)
        if all(passenger in state.spent for passenger in state.units[unit].passengers):
            return approach
        return [(situation.beaches(planet), FERRYING + _LANDING), *approach]
    if state.room(unit) and situation.spare_troops and situation.shortfalls:
        waiting = sum(1 << state.units[troop].place for troop in situation.spare_troops)
        return _towards(situation, unit, berths(waiting), _FETCHING)
    spots = 0
    for enemy, place, _, _ in situation.prizes:
        if kind.can_hit(KIND_OF[enemy]):
            spots |= posts(place, kind.range, kind.is_heavy)
    return _towards(situation, unit, spots, _HUNTING)


def _march(situation: Situation, unit: int) -> Regions:
    """Towards the enemy on its planet, or else towards a ship that has come for it."""
    state = situation.state
    planet = situation.chart.planet_at[state.cell(unit)]
    if enemies := situation.enemy_troops[planet]:
        goal = beside(sum(1 << state.units[enemy].place for enemy in enemies))
    elif unit in situation.spare_troops and situation.shortfalls:
        goal = quays(sum(1 << state.units[s].place for s in situation.friends if state.room(s)))
    else:
        return []
    goal &= situation.chart.surfaces[planet] & (~situation.filled | 1 << state.units[unit].place)
    return _towards(situation, unit, goal, _MARCHING) if goal else []


def _towards(situation: Situation, unit: int, goal: Places, urge: float) -> Regions:
    """A whole move nearer is worth `urge`, as is arriving; going further off costs as much."""
    kind = KIND_OF[unit]
    rings = ripples(goal, situation.chart.open_to(kind))
    place = situation.state.units[unit].place
    now, moves = distance(rings, place), kind.moves_from(place)
    near = range(max(0, now - moves), min(len(rings), now + moves + 1))
    return [(rings[n], urge * ((now - n) / kind.move if n else bool(now))) for n in near]
