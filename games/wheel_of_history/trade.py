"""One offer to one player (G8). Items are "food", "gold", "card 12", and "card" when asked for."""

from typing import ClassVar

from tabletop.rules import Action, Answer, Ask, Offer, OpenAsk, Propose, Steps, Tell, listed

from .abilities import goods
from .asking import card_in
from .state import OPEN, Realm, Wheel

BONUS = 1
"""Gold for each side of an accepted trade."""


def offer_of(state: Wheel) -> Offer:
    assert state.offer
    return state.offer


def cards_among(items: list[str]) -> list[int]:
    return [card_in(item) for item in items if item.startswith("card ")]


def terms(state: Wheel) -> str:
    offer = offer_of(state)
    return f"{_words(state, offer.given)} for {_words(state, offer.asked)}"


class ChoosePartner(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        return "Touch the treasury of the player with whom you want to trade."

    def moves(self, state: Wheel) -> list[str]:
        return [f"trade {seat}" for seat in state.clockwise(self.seat)[1:]]

    def label(self, state: Wheel, move: str) -> str:
        return f"Trade with {state.realms[card_in(move)].name}"

    def play(self, state: Wheel, move: str) -> Steps:
        state.offer = Offer(self.seat, card_in(move))
        return (MakeOffer(self.seat),)

    def why_not(self, state: Wheel, move: str) -> str:
        return "Choose another player to trade with."


class MakeOffer(Propose[Wheel], frozen=True):
    most: ClassVar[int] = 5

    def prompt(self, state: Wheel) -> str:
        partner = _parties(state)[1].name
        if self.is_complete(state):
            return f"You offer {partner} {terms(state)}. Add to that, or make the offer."
        return (
            f"Touch your food, gold or cards to give them, and {partner}'s to ask for them. "
            f"If {partner} accepts, you both also gain {BONUS} gold."
        )

    def offer(self, state: Wheel) -> Offer:
        return offer_of(state)

    def can_give(self, state: Wheel) -> list[str]:
        realm, given = state.realms[self.seat], offer_of(state).given
        cards = [item for card in realm.hand if (item := f"card {card}") not in given]
        return _spare(realm, given) + cards

    def can_ask(self, state: Wheel) -> list[str]:
        offer = offer_of(state)
        realm = state.realms[offer.to]
        return _spare(realm, offer.asked) + ["card"] * (len(realm.hand) > offer.asked.count("card"))

    def label(self, state: Wheel, move: str) -> str:
        verb, _, item = move.partition(" ")
        if not item:
            return "Make the offer" if verb == "propose" else "Call it off"
        return f"{'Give' if verb == 'give' else 'Ask for'} {_words(state, [item])}"

    def play(self, state: Wheel, move: str) -> Steps:
        if self.reveals(state, move):
            state.shuffled_in[card_in(move)] = OPEN
        return super().play(state, move)

    def reveals(self, state: Wheel, move: str) -> bool:
        return move.startswith("give card")

    def proposed(self, state: Wheel) -> Steps:
        by, to = _parties(state)
        return Tell(f"{by.name} offers {to.name} {terms(state)}."), Reply(offer_of(state).to)

    def cancelled(self, state: Wheel) -> Steps:
        state.offer = None
        return ()


class Reply(Answer[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        by = _parties(state)[0].name
        return f"{by} offers you {terms(state)}. If you accept, you both also gain {BONUS} gold."

    def is_private(self, state: Wheel) -> bool:
        return "card" in offer_of(state).asked

    def can_accept(self, state: Wheel) -> bool:
        return True  # nobody can ask for more than is there

    def accepted(self, state: Wheel) -> Steps:
        return (Exchange(),)

    def reveals(self, state: Wheel, move: str) -> bool:
        return move == "accept" and "card" in offer_of(state).asked

    def refused(self, state: Wheel) -> Steps:
        state.offer = None
        return (Tell(f"{state.realms[self.seat].name} refuses."),)


class HandOver(Ask[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        return f"Touch a card in your hand to give to {_parties(state)[0].name}."

    def moves(self, state: Wheel) -> list[str]:
        picked = cards_among(offer_of(state).asked)
        return [f"give card {n}" for n in state.realms[self.seat].hand if n not in picked]

    def label(self, state: Wheel, move: str) -> str:
        return f"Give {state.cards[card_in(move)].name}"

    def play(self, state: Wheel, move: str) -> Steps:
        asked = offer_of(state).asked
        asked[asked.index("card")] = move.removeprefix("give ")
        state.shuffled_in[card_in(move)] = OPEN
        return (Exchange(),)

    def reveals(self, state: Wheel, move: str) -> bool:
        return True

    def why_not(self, state: Wheel, move: str) -> str:
        return "You agreed to give a card from your hand."


class Exchange(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        offer, (by, to) = offer_of(state), _parties(state)
        if "card" in offer.asked:
            return HandOver(offer.to).unless_forced(state)
        news = Tell(f"{to.name} accepts: {terms(state)}. Both gain {BONUS} gold.")
        for giver, taker, items in ((by, to, offer.given), (to, by, offer.asked)):
            giver.food -= items.count("food")
            taker.food += items.count("food")
            giver.gold -= items.count("gold")
            taker.gold += items.count("gold") + BONUS
            for card in cards_among(items):
                giver.hand.remove(card)
                taker.hand.append(card)
        state.offer = None
        state.count("trades")
        return (news,)


def _parties(state: Wheel) -> tuple[Realm, Realm]:
    offer = offer_of(state)
    return state.realms[offer.by], state.realms[offer.to]


def _spare(realm: Realm, items: list[str]) -> list[str]:
    stocks = {"food": realm.food, "gold": realm.gold}
    return [good for good, stock in stocks.items() if stock > items.count(good)]


def _words(state: Wheel, items: list[str]) -> str:
    words = [state.cards[card].name for card in cards_among(items)]
    words += [goods(**{_AMOUNTS[kind]: n}) for kind in _AMOUNTS if (n := items.count(kind))]
    return listed(words)


_AMOUNTS = {"food": "food", "gold": "gold", "card": "cards"}
