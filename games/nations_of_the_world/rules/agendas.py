"""How near each Agenda is to being met, by the real hands or any that a bot supposes (G3)."""

from collections import Counter
from collections.abc import Sequence

from .components import KINDS, MILITARY, MONEY, RESOURCES
from .nations import Nation

Hands = Sequence[Counter[str]]

MAJORITIES = {"arsenal": MILITARY, "treasury": MONEY}
_COLLECTIONS = {
    "diversity": dict.fromkeys(RESOURCES, 1),
    "granary": {"food": 3, "water": 3},
    "industry": {"oil": 2, "ore": 2, "tech": 2},
}
COUNTED_CARDS = {
    **{agenda: frozenset(wanted) for agenda, wanted in _COLLECTIONS.items()},
    **{agenda: frozenset([kind]) for agenda, kind in MAJORITIES.items()},
    "peace": frozenset([MILITARY]),
    "green": frozenset(["timber", "oil"]),
    "monopoly": frozenset(RESOURCES),
    "envy": frozenset(KINDS),
}
"""The kinds of card that bear on each Agenda, if any do."""


def progress(
    agenda: str, nation: Nation, seat: int, neighbours: Sequence[int], hands: Hands
) -> tuple[int, int]:
    """How far the nation in this seat has come, and how far it has to."""
    hand = hands[seat]
    if wanted := _COLLECTIONS.get(agenda):
        return sum(min(hand[kind], n) for kind, n in wanted.items()), sum(wanted.values())
    if agenda in MAJORITIES:
        return race(seat, hands, MAJORITIES[agenda])
    match agenda:
        case "peace":
            return (not nation.raids) + (not hand[MILITARY]), 2
        case "green":
            return min(hand["timber"], 3) + (not hand["oil"]), 4
        case "monopoly":
            return max(hand[kind] for kind in RESOURCES), 6
        case "envy":
            return hand.total(), 1 + max(hands[other].total() for other in neighbours)
    return {
        "statecraft": (nation.passed, 2),
        "consensus": (nation.backed, 5),
        "commerce": (len(nation.partners), 3),
        "conquest": (nation.raids, 2),
        "opposition": (nation.blocked, 4),
    }[agenda]


def race(seat: int, hands: Hands, kind: str) -> tuple[int, int]:
    """A nation's cards of a kind, and how many would be strictly the most."""
    return hands[seat][kind], 1 + max(h[kind] for other, h in enumerate(hands) if other != seat)
