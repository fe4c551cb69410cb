"""Handing over tokens, one at a time, for a price or for points (R3, G6)."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from tabletop.rules import SILENT, USAGE, Move, Steps, Tell, Touch, one_of, who

from .components import GOODS, TENDER, amount, cheapest, one, priced, worded, worth
from .keys import touch_carried
from .questions import Openly
from .state import Tiroteo

MOST_VP = 3
BANK_BONUS_FROM = 9


def against_price(state: Tiroteo, seat: int, price: int) -> str:
    have = worth(state.purse(seat))
    return f"That costs ${price}, and you have ${have} (R3)." if have < price else ""


class Tendering(Openly, frozen=True):
    paid: int

    @property
    def names(self) -> Sequence[str]:
        return TENDER

    def purse(self, state: Tiroteo) -> tuple[int, ...]:
        return state.purse(self.seat)

    def rest(self, state: Tiroteo) -> tuple[int, ...]:
        """The tokens that would finish the business with least waste."""
        raise NotImplementedError

    def offers_rest(self, state: Tiroteo) -> bool:
        raise NotImplementedError

    def offers_tokens(self, state: Tiroteo) -> bool:
        raise NotImplementedError

    def rest_in_words(self, state: Tiroteo) -> str:
        raise NotImplementedError

    def handed_over(self, state: Tiroteo, tokens: Sequence[int]) -> Steps:
        raise NotImplementedError

    def hand_over(self, state: Tiroteo, tokens: Sequence[int]) -> Steps:
        for kind, count in enumerate(tokens):
            if self.names[kind] == "credit":
                state.now.credit -= count
            else:
                state.figures[self.seat].goods[kind] -= count
        return self.handed_over(state, tokens)


class PayRest(Move[Tiroteo, Tendering], frozen=True):
    form = "pay rest"
    rule = USAGE
    told = SILENT

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Tendering) -> list[Self]:
        return [cls()] if ask.offers_rest(state) else []

    def play(self, state: Tiroteo, ask: Tendering) -> Steps:
        return ask.hand_over(state, ask.rest(state))

    def label(self, state: Tiroteo, ask: Tendering) -> str:
        return ask.rest_in_words(state)

    def reason(self, state: Tiroteo, ask: Tendering) -> str:
        if isinstance(ask, Sell):
            return "It is the least that you can sell for the most VP that your goods allow."
        return "No other way to pay hands over less."


class PayToken(Move[Tiroteo, Tendering], frozen=True):
    form = "pay {name}"
    told = SILENT
    rule = USAGE
    name: Annotated[str, one_of("credit", *GOODS)]

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Tendering) -> Iterable[Self]:
        return map(cls, ask.names) if ask.offers_tokens(state) else ()

    def objection(self, state: Tiroteo, ask: Tendering) -> str:
        if self.name == "water" and self.name not in ask.names:
            return "Your water is in the well. Pay with the credit for it (G8)."
        if self.name in ask.names and not ask.purse(state)[ask.names.index(self.name)]:
            return f"You have no {self.name}. Loaded metal is not money (G8)."
        return ""

    def play(self, state: Tiroteo, ask: Tendering) -> Steps:
        return ask.hand_over(state, one(ask.names.index(self.name)))

    def gesture(self, state: Tiroteo, ask: Tendering) -> Touch | None:
        return (
            touch_carried(state, ask.seat, GOODS.index(self.name)) if self.name in GOODS else None
        )

    def label(self, state: Tiroteo, ask: Tendering) -> str:
        token = priced(GOODS.index(self.name)) if self.name in GOODS else amount(1, self.name)
        return f"Hand over {token}"


class Pay(Tendering, frozen=True):
    kinds = (PayRest, PayToken)
    price: int
    purpose: str
    payee: int | None = None
    """The Lawman, if it is a bribe."""

    @property
    def names(self) -> Sequence[str]:
        return TENDER if self.payee is None else GOODS

    def purse(self, state: Tiroteo) -> tuple[int, ...]:
        is_bribe = self.payee is not None
        return tuple(state.figures[self.seat].goods) if is_bribe else state.purse(self.seat)

    def rest(self, state: Tiroteo) -> tuple[int, ...]:
        return cheapest(self.purse(state), self.price - self.paid)

    def prompt(self, state: Tiroteo) -> str:
        return f"Pay ${self.price - self.paid} for {self.purpose}. No change is given."

    def offers_tokens(self, state: Tiroteo) -> bool:
        """Only where there is a choice."""
        purse = self.purse(state)
        return sum(map(bool, purse)) > 1 and self.rest(state) != purse

    def offers_rest(self, state: Tiroteo) -> bool:
        return sum(self.rest(state)) > 1 or not self.offers_tokens(state)

    def automatic(self, state: Tiroteo) -> str:
        """When every token of the cheapest way is needed, any other way only adds to it."""
        purse, rest = self.purse(state), self.rest(state)
        for kind in (kind for kind, count in enumerate(rest) if count):
            with_one_fewer = (*purse[:kind], rest[kind] - 1, *purse[kind + 1 :])
            if worth(with_one_fewer) >= self.price - self.paid:
                return ""
        return str(PayRest() if self.offers_rest(state) else PayToken(self.names[rest.index(1)]))

    def rest_in_words(self, state: Tiroteo) -> str:
        return f"Pay {worded(rest := self.rest(state), self.names)} (${worth(rest)})"

    def handed_over(self, state: Tiroteo, tokens: Sequence[int]) -> Steps:
        if self.payee is not None:
            for kind, count in enumerate(tokens):
                state.figures[self.payee].goods[kind] += count
        news = Tell(f"{who(self.seat)} paid {worded(tokens, self.names)}.")
        if (paid := self.paid + worth(tokens)) >= self.price:
            return (news,)
        more = Pay(self.seat, paid, self.price, self.purpose, self.payee)
        return news, *more.unless_forced(state)


def sale_vp(state: Tiroteo, dollars: int, counter: str) -> int:
    vp = min(MOST_VP, dollars // state.rules.dollars_per_vp)
    is_boom = "boom" in state.events and not state.now.sold_at
    return vp and vp + is_boom + (counter == "bank" and dollars >= BANK_BONUS_FROM)


def best_sale(state: Tiroteo, dollars: int, counter: str) -> int:
    """The least sum that earns as much as so many dollars would."""
    most = sale_vp(state, dollars, counter)
    return next(less for less in range(dollars + 1) if sale_vp(state, less, counter) == most)


class CloseSale(Move[Tiroteo, "Sell"], frozen=True):
    form = "done"
    told = SILENT

    def objection(self, state: Tiroteo, ask: "Sell") -> str:
        vp = sale_vp(state, ask.paid, ask.counter)
        return "" if vp else f"A sale has to reach ${state.rules.dollars_per_vp} (G6)."

    def play(self, state: Tiroteo, ask: "Sell") -> Steps:
        state.award(ask.seat, vp := sale_vp(state, ask.paid, ask.counter))
        state.now.sold_at.append(ask.counter)
        return (Tell(f"{who(ask.seat)} sold ${ask.paid} of goods, for {vp} VP."),)

    def label(self, state: Tiroteo, ask: "Sell") -> str:
        return f"Close the sale for {sale_vp(state, ask.paid, ask.counter)} VP"


class Sell(Tendering, frozen=True):
    kinds = (PayRest, PayToken, CloseSale)
    counter: str

    def rest(self, state: Tiroteo) -> tuple[int, ...]:
        purse = self.purse(state)
        aim = best_sale(state, self.paid + worth(purse), self.counter)
        return cheapest(purse, max(0, aim - self.paid))

    def prompt(self, state: Tiroteo) -> str:
        return (
            f"Hand over tokens: each full ${state.rules.dollars_per_vp} is 1 VP, up to {MOST_VP}. "
            f"So far, ${self.paid}."
        )

    def offers_rest(self, state: Tiroteo) -> bool:
        """Only while more would score more."""
        return any(self.rest(state))

    offers_tokens = offers_rest

    def rest_in_words(self, state: Tiroteo) -> str:
        vp = sale_vp(state, self.paid + worth(rest := self.rest(state)), self.counter)
        return f"Sell {worded(rest, TENDER)}, for {vp} VP"

    def handed_over(self, state: Tiroteo, tokens: Sequence[int]) -> Steps:
        return Sell(self.seat, self.paid + worth(tokens), self.counter).unless_forced(state)
