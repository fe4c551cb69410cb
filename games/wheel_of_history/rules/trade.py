"""One offer to one player (G8). Items are "food", "gold", "card 12", and "card" when asked for."""

from typing import ClassVar, Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Accept,
    Action,
    Answer,
    Choose,
    CounterOffer,
    Give,
    Move,
    Offer,
    OpenAsk,
    Propose,
    Refuse,
    Request,
    Steps,
    Submit,
    TakeBack,
    Tell,
    Touch,
    Withdraw,
    listed,
    who,
)

from .keys import CardKey, Rack, Treasury
from .questions import Asked, CardMove, province_touched
from .sheet import goods
from .state import OPEN, Realm, Wheel

BONUS = 2
"""Gold for each side of an accepted trade."""


def offer_of(state: Wheel) -> Offer:
    assert state.offer
    return state.offer


def cards_among(items: list[str]) -> list[int]:
    """The engine keeps an offer's items as words, so this reads the cards' numbers from them."""
    return [int(item.removeprefix("card ")) for item in items if item.startswith("card ")]


def terms(state: Wheel) -> str:
    offer = offer_of(state)
    return f"{_words(state, offer.given)} for {_words(state, offer.asked)}"


class TradeWith(Move[Wheel], frozen=True):
    form = "trade {partner}"
    rule = USAGE
    told = SILENT
    partner: int

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(seat) for seat in state.clockwise(ask.seat)[1:]]

    def play(self, state: Wheel, ask: Asked) -> Steps:
        state.offer = Offer(ask.seat, self.partner)
        return (MakeOffer(ask.seat),)

    def gesture(self, state: Wheel, ask: Asked) -> Touch:
        return Touch(Treasury(self.partner), is_button=True)

    @classmethod
    def attempts(cls, state: Wheel, ask: Asked, piece: object, place: object) -> list[Self]:
        return [cls(piece.seat)] if isinstance(piece, Treasury) else []

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Trade with {state.realms[self.partner].name}"


class ChoosePartner(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (TradeWith,)

    def prompt(self, state: Wheel) -> str:
        return "Touch the treasury of the player with whom you want to trade."

    def usage(self, state: Wheel, move: str) -> str:
        return "Choose another player to trade with."


class GiveItem(Give[Wheel], frozen=True):
    told = SILENT

    @property
    def card(self) -> int | None:
        return next(iter(cards_among([self.item])), None)

    def play(self, state: Wheel, ask: Propose[Wheel]) -> Steps:
        if self.card is not None:
            state.shuffled_in[self.card] = OPEN
        return super().play(state, ask)

    def gesture(self, state: Wheel, ask: Asked) -> Touch:
        if self.card is not None:
            return Touch(CardKey(self.card))
        return Touch(Treasury(ask.seat), self.item, is_button=True)

    @classmethod
    def attempts(cls, state: Wheel, ask: Asked, piece: object, place: object) -> list[Self]:
        return [cls(f"card {card}") for card in province_touched(state, piece)]

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return self.card is not None


class RequestItem(Request[Wheel], frozen=True):
    told = SILENT

    def gesture(self, state: Wheel, ask: Asked) -> Touch:
        partner = offer_of(state).to
        if self.item == "card":
            return Touch(Rack(partner), is_button=True)
        return Touch(Treasury(partner), self.item, is_button=True)


class SubmitOffer(Submit[Wheel], frozen=True):
    button = "Make the offer"
    told = SILENT


class CallOff(Withdraw[Wheel], frozen=True):
    button = "Call it off"
    told = "began an offer and called it off"


class MakeOffer(Propose[Wheel], frozen=True):
    kinds = (GiveItem, RequestItem, TakeBack, SubmitOffer, CallOff)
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
        realm = state.realms[self.seat]
        given = offer_of(state).given
        cards = [item for card in realm.hand if (item := f"card {card}") not in given]
        return _spare(realm, given) + cards

    def can_ask(self, state: Wheel) -> list[str]:
        offer = offer_of(state)
        realm = state.realms[offer.to]
        cards = ["card"] if len(realm.hand) > offer.asked.count("card") else []
        return _spare(realm, offer.asked) + cards

    def item_in_words(self, state: Wheel, item: str) -> str:
        return _words(state, [item])

    def proposed(self, state: Wheel) -> Steps:
        offer = offer_of(state)
        return Tell(f"{who(offer.by)} offered {who(offer.to)} {terms(state)}."), Reply(offer.to)

    def cancelled(self, state: Wheel) -> Steps:
        state.offer = None
        return ()


class AcceptOffer(Accept[Wheel], frozen=True):
    told = SILENT

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return "card" in offer_of(state).asked


class Reply(Answer[Wheel], frozen=True):
    kinds = (AcceptOffer, Refuse, CounterOffer)

    def prompt(self, state: Wheel) -> str:
        by = _parties(state)[0].name
        return f"{by} offers you {terms(state)}. If you accept, you both also gain {BONUS} gold."

    def is_private(self, state: Wheel) -> bool:
        return "card" in offer_of(state).asked

    def haggling(self, state: Wheel) -> MakeOffer:
        return MakeOffer(self.seat)

    def asking_for(self, state: Wheel, item: str) -> str:
        return "card" if cards_among([item]) else item

    def can_accept(self, state: Wheel) -> bool:
        return True  # nobody can ask for more than is there

    def accepted(self, state: Wheel) -> Steps:
        return (Exchange(),)

    def refused(self, state: Wheel) -> Steps:
        state.offer = None
        return (Tell(f"{who(self.seat)} refused."),)


class GiveCard(CardMove, frozen=True):
    form = "give card {card}"
    button = "Give {name}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        picked = cards_among(offer_of(state).asked)
        return [cls(card) for card in state.realms[ask.seat].hand if card not in picked]

    def play(self, state: Wheel, ask: Asked) -> Steps:
        asked = offer_of(state).asked
        asked[asked.index("card")] = f"card {self.card}"
        state.shuffled_in[self.card] = OPEN
        return (Exchange(),)

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return True


class HandOver(Choose[Wheel], frozen=True):
    kinds = (GiveCard,)

    def prompt(self, state: Wheel) -> str:
        return f"Touch a card in your hand to give to {_parties(state)[0].name}."

    def usage(self, state: Wheel, move: str) -> str:
        return "You agreed to give a card from your hand."


class Exchange(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        offer = offer_of(state)
        by, to = _parties(state)
        if "card" in offer.asked:
            return HandOver(offer.to).unless_forced(state)
        news = Tell(f"{who(offer.to)} accepted {terms(state)}. Both gained {BONUS} gold.")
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
