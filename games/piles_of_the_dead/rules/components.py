"""The zombie cards, and each night's deck (R3, G6)."""

from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]

TIERS = ("stragglers", "pack", "horde")
ANCHORS = 8
"""Cards in a tier. A card is its tier times this, plus its anchor."""

_SIZES = ((1, 2, 3, 4), (2, 3, 5, 6), (2, 7, 8, 13))
"""Zombies on a card, by tier and number of players."""
_NIGHTS = ((3, 0, 0), (3, 1, 0), (2, 2, 0), (1, 3, 0), (1, 3, 1))
_HARDER_NIGHTS = (2, 3, 4)
PILE = 3
"""The fewest bodies in one stack that draw more zombies."""


def lanes_for(players: int) -> int:
    return 3 + players


def nights_for(difficulty: Difficulty) -> int:
    return len(_NIGHTS) - (difficulty == "easy")


def deck_for(night: int, difficulty: Difficulty, lured: int = 0) -> list[int]:
    """The number of cards of each tier, with so many hordes drawn by the piles (G17)."""
    stragglers, packs, hordes = _NIGHTS[night - 1]
    hordes += lured + (difficulty == "hard" and night in _HARDER_NIGHTS)
    return [stragglers, packs, min(ANCHORS, hordes)]


def size_of(tier: int, players: int) -> int:
    return _SIZES[tier][players - 1]


def zombies_in(deck: list[int], players: int) -> int:
    return sum(count * size_of(tier, players) for tier, count in enumerate(deck))


def arrivals(card: int, players: int) -> list[int]:
    """The lane of each zombie that a card brings."""
    tier, anchor = divmod(card, ANCHORS)
    lanes = lanes_for(players)
    first = anchor * lanes // ANCHORS
    return [(first + n // (tier + 1)) % lanes for n in range(size_of(tier, players))]


def card_name(card: int) -> str:
    return f"{TIERS[card // ANCHORS]} {card % ANCHORS}"
