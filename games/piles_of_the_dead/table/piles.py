"""What is known of the night's cards."""

from collections.abc import Iterable, Iterator

from tabletop import kit
from tabletop.rules import Contents, Supply, listed

from ..rules.components import ANCHORS, TIERS, card_name
from ..rules.state import PilesOfTheDead
from . import faces


def contents(state: PilesOfTheDead) -> Iterator[Contents]:
    tiers = state.tonight()
    left, drawn = sum(tiers), state.drawn
    keys = [f"card {n + 1}" for n in range(left + len(drawn))]
    unseen = [card for card in range(len(TIERS) * ANCHORS) if tiers[card // ANCHORS]]
    possible = _cards(card for card in unseen if not (state.is_night and card in drawn))
    mix = listed(f"{count} {TIERS[tier].title()}" for tier, count in enumerate(tiers) if count)
    yield Contents("Night deck", left, keys[:left], (), possible, f"It holds {mix}.")
    yield Contents("Cards drawn", len(drawn), keys[left:], _cards(reversed(drawn)))


def _cards(cards: Iterable[int]) -> list[Supply]:
    return [Supply(card_name(c), kit.card(faces.card_face(c), faces.CARD_BACK)) for c in cards]
