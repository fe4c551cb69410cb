"""The rules. R numbers are those of rules.md."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tabletop.rules import Ask, Chance, Options, Setup, State, Steps, read_rows

STALLS = 4


class Good(Struct, frozen=True):
    """A row of cards.csv."""

    name: str
    points: int
    copies: int
    icon: str
    colour: str


GOODS = {good.name: good for good in read_rows(Path(__file__).with_name("cards.csv"), Good)}


class MarketOptions(Options, frozen=True):
    pair_bonus: Annotated[int, Meta(ge=0, le=20, description="Points for each pair")] = 3


class Market(State):
    """All that a save has to keep. Cards are numbered, so that the table can follow each one."""

    cards: list[str]
    deck: list[int]
    stalls: list[int | None]
    baskets: list[list[int]]
    pair_bonus: int

    def scores(self) -> list[int]:
        held = [Counter(self.cards[card] for card in basket) for basket in self.baskets]
        return [
            sum(GOODS[name].points * n + self.pair_bonus * (n // 2) for name, n in each.items())
            for each in held
        ]


class Restock(Chance[Market], frozen=True):
    """The deck has no order: each card is drawn when it is needed."""

    stall: int

    def weights(self, state: Market) -> dict[str, int]:
        return Counter(f"draw {state.cards[card]}" for card in state.deck)

    def play(self, state: Market, move: str) -> Steps:
        card = next(card for card in state.deck if move == f"draw {state.cards[card]}")
        state.deck.remove(card)
        state.stalls[self.stall] = card
        return []


class Take(Ask[Market], frozen=True):
    def prompt(self, state: Market) -> str:
        return "Take the card from one stall."

    def moves(self, state: Market) -> list[str]:
        return [f"take {n + 1}" for n, card in enumerate(state.stalls) if card is not None]

    def label(self, state: Market, move: str) -> str:
        return f"Take the {state.cards[card_for(state, move)]}"

    def why_not(self, state: Market, move: str) -> str:
        return f"Take from a stall that has a card, as in {self.moves(state)[0]} (R2)."

    def play(self, state: Market, move: str) -> Steps:
        stall, card = stall_for(move), card_for(state, move)
        state.baskets[self.seat].append(card)
        state.stalls[stall] = None
        following = Take((self.seat + 1) % len(state.baskets))
        if state.deck:
            return [Restock(stall), following]
        return [following] if following.moves(state) else []  # no steps left: the game is over


def stall_for(move: str) -> int:
    return int(move.split()[1]) - 1


def card_for(state: Market, move: str) -> int:
    card = state.stalls[stall_for(move)]
    assert card is not None
    return card


def start(setup: Setup[MarketOptions]) -> tuple[Market, Steps]:
    cards = [good.name for good in GOODS.values() for _ in range(good.copies)]
    baskets: list[list[int]] = [[] for _ in range(setup.players)]
    deck = list(range(len(cards)))
    state = Market(cards, deck, [None] * STALLS, baskets, setup.options.pair_bonus)
    return state, [*map(Restock, range(STALLS)), Take(0)]
