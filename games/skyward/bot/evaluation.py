"""Each side's chance of winning, for search."""

from tabletop.rules import Ask, win_chances

from ..rules.attacking import Fire, chance_to_hit, targets
from ..rules.board import FIRST_OWNERS, PLANETS
from ..rules.carrying import Drop
from ..rules.components import DAMAGE, KIND_OF, UNITED, WORTH
from ..rules.state import Skyward
from .planning import FERRYING
from .situation import RISK, Situation

_PLANET, _CONQUEST = 6.0, 1.0
_AFLOAT, _ASHORE = 2.0, 3.5  # for a ground unit on its way to a fight, and in one
_ACTIVATION = 2.0
_DOUBT = 30.0


def evaluate(state: Skyward, ask: Ask[Skyward]) -> list[float]:
    """Luck is taken out. It averages nothing, and would drown the differences between moves."""
    seat = ask.seat
    lead = _standing(state, seat) - _standing(state, 1 - seat)
    lead -= state.luck if seat == UNITED else -state.luck
    if state.round:
        lead += _ACTIVATION * (state.activations - state.settings.activations / 2)
    if isinstance(ask, Drop | Fire) and (unit := state.active) is not None:
        hits = (chance_to_hit(state, unit, e) * state.stake(e) for e in targets(state, unit))
        lead += max(hits, default=0)
    return win_chances((lead, 0) if seat == UNITED else (0, lead), _DOUBT)


def _standing(state: Skyward, seat: int) -> float:
    situation, total, conquests = Situation(state, seat), 0.0, 0
    for unit in situation.friends:
        kind, facts = KIND_OF[unit], state.units[unit]
        whole = WORTH[kind] + sum(WORTH[KIND_OF[each]] for each in facts.passengers)
        total += whole * (1 - DAMAGE * facts.damage / kind.hull)
        total -= RISK * situation.guns_on(unit) * state.stake(unit)
    for ship, planet in situation.missions.items():
        riders = len(state.units[ship].passengers)
        total += _AFLOAT * riders + FERRYING * (1 - situation.turns_to(planet, ship))
    for planet in PLANETS:
        own, enemy = situation.own_troops[planet], situation.enemy_troops[planet]
        total += _ASHORE * len(own) * bool(enemy or FIRST_OWNERS[planet] != seat)
        is_held = state.owners[planet] == seat if bool(own) == bool(enemy) else bool(own)
        total += _PLANET * is_held
        conquests += is_held and FIRST_OWNERS[planet] != seat
    return total + _CONQUEST * conquests**2
