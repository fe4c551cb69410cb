"""Peaceful dealings: trade and negotiation with cities, and swaps between players."""

from collections import Counter
from collections.abc import Iterable

from tabletop.rules import Answer, Ask, Offer, Propose, Steps, Tell

from .asking import OneDie
from .heroes import Hero
from .state import MOST_LETTERS, NOBODY, RESOURCES, Age, City
from .words import amounts

WARES = RESOURCES[:4]
GIFTS = {"silver": 1, "gold": 2}


def trade_yield(state: Age, hero: Hero, city: City) -> int:
    return 1 + hero.diplomacy + state.loyalty(city.letters, hero.seat)


class Pay(Ask[Age], frozen=True):
    cell: int
    wares: int

    def prompt(self, state: Age) -> str:
        return f"Pay any one resource to {state.city(self.cell).name}, to take {self.wares}."

    def moves(self, state: Age) -> list[str]:
        return [f"pay {kind}" for kind, count in state.players[self.seat].stock.items() if count]

    def label(self, state: Age, move: str) -> str:
        return f"Pay 1 {move.split()[1]}"

    def play(self, state: Age, move: str) -> Steps:
        player, city, kind = state.players[self.seat], state.city(self.cell), move.split()[1]
        player.stock[kind] -= 1
        state.traded.append(self.cell)
        told = f"{player.name} trades 1 {kind} at {city.name}."
        if city.seat != NOBODY:
            state.players[city.seat].stock["silver"] += 1
            told += f" {state.players[city.seat].name} gains 1 silver."
        return (Tell(told), *(Take(self.seat, left) for left in range(self.wares, 0, -1)))

    def why_not(self, state: Age, move: str) -> str:
        return f"Pay a resource that you have: {' or '.join(self.moves(state))}."


class Take(Ask[Age], frozen=True):
    left: int

    def prompt(self, state: Age) -> str:
        return f"Take a resource from the bank ({self.left} to go)."

    def moves(self, state: Age) -> list[str]:
        return [f"take {kind}" for kind in WARES]

    def play(self, state: Age, move: str) -> Steps:
        state.players[self.seat].stock[move.split()[1]] += 1
        return ()

    def why_not(self, state: Age, move: str) -> str:
        return "A trade yields food, lumber, stone or iron, as in take food."


def face_needed(state: Age, hero: Hero, city: City) -> int:
    """The lowest roll that wins a neutral city with no gifts. It may lie outside 1 to 6."""
    rivals = Counter(city.letters.replace(state.letter(hero.seat), ""))
    resistance = 6 + min(MOST_LETTERS, max(rivals.values(), default=0))
    return resistance - hero.diplomacy - state.loyalty(city.letters, hero.seat)


def chance_of(face: int) -> float:
    return max(0, min(6, 7 - face)) / 6


def needs(face: int) -> str:
    if face > 6:
        return f"even a 6 is {face - 6} short"
    return "certain" if face <= 1 else f"needs a {face}, {chance_of(face):.0%}"


class Court(Ask[Age], frozen=True):
    cell: int
    face: int

    def prompt(self, state: Age) -> str:
        return f"Offer gifts to {state.city(self.cell).name}, or roll. Gifts are spent either way."

    def moves(self, state: Age) -> list[str]:
        stock = state.players[self.seat].stock
        return [*(f"gift {kind}" for kind in GIFTS if stock[kind] and self.face > 1), "plead"]

    def label(self, state: Age, move: str) -> str:
        if move == "plead":
            return f"Roll now: {needs(self.face)}"
        kind = move.split()[1]
        return f"Give 1 {kind}: {needs(self.face - GIFTS[kind])}"

    def play(self, state: Age, move: str) -> Steps:
        if move == "plead":
            return (Verdict(self.seat, self.cell, self.face),)
        kind = move.split()[1]
        state.players[self.seat].stock[kind] -= 1
        return Court(self.seat, self.cell, self.face - GIFTS[kind]).unless_forced(state)

    def why_not(self, state: Age, move: str) -> str:
        return f"A gift is silver or gold that you have. Write {' or '.join(self.moves(state))}."


class Verdict(OneDie, frozen=True):
    suitor: int
    cell: int
    face: int

    def shows(self, state: Age, face: int) -> Steps:
        city, name = state.city(self.cell), state.players[self.suitor].name
        if face >= self.face:
            city.seat = self.suitor
            state.treaties += 1
        answer = "joins" if face >= self.face else "refuses"
        return (
            Tell(f"{city.name} {answer} {name}, who needs {max(1, self.face)} and rolls {face}."),
        )


class Partner(Ask[Age], frozen=True):
    def prompt(self, state: Age) -> str:
        return "To whom will you offer a swap?"

    def moves(self, state: Age) -> list[str]:
        return [f"with {state.letter(seat).lower()}" for seat in state.order if seat != self.seat]

    def partner(self, state: Age, move: str) -> int:
        return next(seat for seat in state.order if state.letter(seat) == move[-1].upper())

    def label(self, state: Age, move: str) -> str:
        return f"Swap with {state.players[self.partner(state, move)].name}"

    def play(self, state: Age, move: str) -> Steps:
        state.offer = Offer(self.seat, self.partner(state, move))
        return (Swap(self.seat),)

    def why_not(self, state: Age, move: str) -> str:
        return f"Choose a rival by letter: {' or '.join(self.moves(state))}."


def _offer(state: Age) -> Offer:
    assert state.offer is not None
    return state.offer


def _terms(offer: Offer) -> str:
    return f"{amounts(Counter(offer.given))} for {amounts(Counter(offer.asked))}"


class Swap(Propose[Age], frozen=True):
    def offer(self, state: Age) -> Offer:
        return _offer(state)

    def prompt(self, state: Age) -> str:
        offer = _offer(state)
        return f"You offer {state.players[offer.to].name} {_terms(offer)}. Add up to 3 each way."

    def can_give(self, state: Age) -> Iterable[str]:
        return Counter(state.players[self.seat].stock) - Counter(_offer(state).given)

    def can_ask(self, state: Age) -> Iterable[str]:
        offer = _offer(state)
        return Counter(state.players[offer.to].stock) - Counter(offer.asked)

    def proposed(self, state: Age) -> Steps:
        return (Reply(_offer(state).to),)

    def cancelled(self, state: Age) -> Steps:
        state.offer = None
        return ()


class Reply(Answer[Age], frozen=True):
    def prompt(self, state: Age) -> str:
        offer = _offer(state)
        return f"{state.players[offer.by].name} offers you {_terms(offer)}."

    def can_accept(self, state: Age) -> bool:
        return True  # stocks are open, so only what is there can be asked for

    def accepted(self, state: Age) -> Steps:
        offer = _offer(state)
        giver, taker = state.players[offer.by].stock, state.players[offer.to].stock
        for kind in RESOURCES:
            net = offer.given.count(kind) - offer.asked.count(kind)
            giver[kind] -= net
            taker[kind] += net
        return self._close(state, "accepts")

    def refused(self, state: Age) -> Steps:
        return self._close(state, "refuses")

    def _close(self, state: Age, answer: str) -> Steps:
        offer, state.offer = _offer(state), None
        by, to = state.players[offer.by].name, state.players[offer.to].name
        return (Tell(f"{to} {answer} {by}'s offer of {_terms(offer)}."),)
