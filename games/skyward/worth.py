"""What units are worth in play, as against the Value that breaks a tie."""

from .forces import ARMOR, INFANTRY, KIND_OF, KINDS
from .state import Skyward

WORTH = {kind: kind.value + 1.0 for kind in KINDS} | {INFANTRY: 4.0, ARMOR: 7.0}
"""Troops are worth more than their Value, since nothing else takes a planet."""

DAMAGE = 0.8
"""The share of a unit's worth that goes hit by hit. The rest goes with the last."""


def stake(state: Skyward, unit: int) -> float:
    """What one hit on a unit costs its side."""
    kind, facts = KIND_OF[unit], state.units[unit]
    whole = WORTH[kind]
    for passenger in facts.passengers:
        whole += WORTH[KIND_OF[passenger]]
    left = kind.hull - facts.damage
    return whole * (1 - DAMAGE * facts.damage / kind.hull if left == 1 else DAMAGE / kind.hull)
