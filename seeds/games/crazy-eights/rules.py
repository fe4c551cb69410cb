"""The rules. R numbers are those of rules.md."""

from random import Random
from typing import Annotated

from msgspec import Meta

from tabletop.rules import Ask, Chance, Options, Secret, Setup, State, Steps, Tell, counted

from .cards import PACK, SUITS, UNSEEN, is_wild, name_of, points_of, rank_of, suit_of


class EightsOptions(Options, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=10, description="Cards dealt to each")] | None = None


class Eights(State):
    hands: list[list[str]]
    stock: list[str]  # in no order: a card is chosen as it is drawn
    pile: list[str] = []
    suit: str = ""  # to follow, which after an eight need not be the top card's
    passes: int = 0
    is_over: bool = False

    def fits(self, card: str) -> bool:
        return is_wild(card) or suit_of(card) == self.suit or rank_of(card) == self.rank

    @property
    def rank(self) -> str:
        return rank_of(self.pile[-1])

    def scores(self) -> list[int]:
        if not self.is_over:  # everyone sees the scores, so they must not tell of the hands
            return [0] * len(self.hands)
        held = [sum(map(points_of, hand)) for hand in self.hands]
        return [sum(held) - len(held) * own if own == min(held) else 0 for own in held]

    def ending(self) -> str:
        return "blocked" if all(self.hands) else "went out"

    def about(self, seat: int) -> str:
        return counted(len(self.hands[seat]), "card")

    def notes(self) -> list[str]:
        return [f"{counted(len(self.stock), 'card')} in the stock"]

    def hide_from(self, seat: int | None) -> None:
        self.stock = [UNSEEN] * len(self.stock)
        for other, hand in enumerate(self.hands):
            if other != seat and not self.is_over:
                self.hands[other] = [UNSEEN] * len(hand)

    def imagine(self, rng: Random) -> None:
        seen = set(self.pile).union(*self.hands)
        unseen = [card for card in PACK if card not in seen]
        rng.shuffle(unseen)
        for cards in (*self.hands, self.stock):
            cards[:] = [unseen.pop() if card == UNSEEN else card for card in cards]
            cards.sort(key=PACK.index)


class Deal(Chance[Eights], frozen=True):
    seat: int

    def weights(self, state: Eights) -> dict[str, int]:
        return {f"deal {card}": 1 for card in state.stock}

    def secret(self, state: Eights, move: str) -> Secret:
        return Secret((self.seat,), "deal a card")

    def play(self, state: Eights, move: str) -> Steps:
        card = move.split()[1]
        state.stock.remove(card)
        state.hands[self.seat] = sorted([*state.hands[self.seat], card], key=PACK.index)
        return []


class TurnUp(Chance[Eights], frozen=True):
    def weights(self, state: Eights) -> dict[str, int]:
        return {f"turn {card}": 1 for card in state.stock if not is_wild(card)}

    def play(self, state: Eights, move: str) -> Steps:
        card = move.split()[1]
        state.stock.remove(card)
        state.pile, state.suit = [card], suit_of(card)
        return []


class Turn(Ask[Eights], frozen=True):
    def prompt(self, state: Eights) -> str:
        if self.moves(state) == ["pass"]:
            return "Nothing fits, and the stock is empty."
        return f"Play {wanted(state)}" + (", or draw." if state.stock else ".")

    def moves(self, state: Eights) -> list[str]:
        plays = [f"play {card}" for card in state.hands[self.seat] if state.fits(card)]
        return [*plays, "draw"] if state.stock else plays or ["pass"]

    def label(self, state: Eights, move: str) -> str:
        verb, _, card = move.partition(" ")
        return f"Play the {name_of(card)}" if card else verb.capitalize()

    def why_not(self, state: Eights, move: str) -> str:
        verb, _, card = move.partition(" ")
        if move == "draw":
            return "The stock is empty (R4)."
        if move == "pass":
            return "You may pass only if nothing fits and the stock is empty (R4)."
        if verb == "play" and card in state.hands[self.seat]:
            return f"Play {wanted(state)} (R2)."
        return f"Play a card from your hand, or draw, as in {self.moves(state)[0]} (R2)."

    def reveals(self, state: Eights, move: str) -> bool:
        return move.startswith("play")

    def play(self, state: Eights, move: str) -> Steps:
        if move == "draw":
            return [Deal(self.seat), self]
        following = Turn((self.seat + 1) % len(state.hands))
        if move == "pass":
            state.passes += 1
            state.is_over = state.passes == len(state.hands)
            return [Tell("Nobody can play.")] if state.is_over else [following]
        card = move.split()[1]
        state.hands[self.seat].remove(card)
        state.pile.append(card)
        state.suit, state.passes = suit_of(card), 0
        if not state.hands[self.seat]:
            state.is_over = True
            return []
        return [Call(self.seat), following] if is_wild(card) else [following]


class Call(Ask[Eights], frozen=True):
    def prompt(self, state: Eights) -> str:
        return "Call the suit to follow."

    def moves(self, state: Eights) -> list[str]:
        return [f"call {suit}" for suit in SUITS.values()]

    def why_not(self, state: Eights, move: str) -> str:
        return "After an eight, call a suit, as in call hearts (R3)."

    def play(self, state: Eights, move: str) -> Steps:
        state.suit = move.split()[1]
        return []


def wanted(state: Eights) -> str:
    suit = f"a {state.suit[:-1]}"
    if is_wild(state.pile[-1]):
        return f"{suit} or an 8"
    rank = name_of(state.pile[-1]).split()[0]
    return f"{suit}, {'an' if rank == 'ace' else 'a'} {rank} or an 8"


def start(setup: Setup[EightsOptions]) -> tuple[Eights, Steps]:
    seats = range(setup.players)
    cards = setup.options.cards or (7 if setup.players == 2 else 5)
    deal = [Deal(seat) for _ in range(cards) for seat in seats]
    return Eights([[] for _ in seats], list(PACK)), [*deal, TurnUp(), Turn(0)]
