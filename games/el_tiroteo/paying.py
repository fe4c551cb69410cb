"""Handing over tokens, one at a time, for a price or for points (R3, G6)."""

from collections.abc import Sequence

from tabletop.rules import Steps, Tell

from .asking import Openly, parts
from .goods import GOODS, KINDS, TENDER, WATER, WORTH, amount, cheapest, one, worded, worth
from .state import Tiroteo

MOST_VP, BANK_BONUS_FROM = 4, 9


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

    def tokens(self, state: Tiroteo) -> list[str]:
        purse = self.purse(state)
        return [f"pay {self.names[kind]}" for kind in KINDS if purse[kind]]

    def offered(self, state: Tiroteo, move: str) -> tuple[int, ...]:
        return self.rest(state) if move == "pay rest" else one(self.names.index(parts(move)[1]))

    def hand_over(self, state: Tiroteo, tokens: Sequence[int]) -> None:
        for kind, count in enumerate(tokens):
            if self.names[kind] == "credit":
                state.now.credit -= count
            else:
                state.figures[self.seat].goods[kind] -= count

    def label(self, state: Tiroteo, move: str) -> str:
        kind = self.names.index(name := parts(move)[1])
        return f"Hand over {amount(1, name)}" + f" (${WORTH[kind]})" * (name != "credit")

    def why_not(self, state: Tiroteo, move: str) -> str:
        verb, what = parts(move)
        if verb == "pay" and what in self.names:
            return f"You have no {what}. Loaded metal is not money (G8)."
        if move == f"pay {GOODS[WATER]}":
            return "Your water is in the well. Pay with the credit for it (G8)."
        return super().why_not(state, move)


class Pay(Tendering, frozen=True):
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

    def moves(self, state: Tiroteo) -> list[str]:
        tokens, rest = self.tokens(state), self.rest(state)
        if len(tokens) == 1 or rest == self.purse(state):
            return ["pay rest"]
        return ["pay rest"] * (sum(rest) > 1) + tokens

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "pay rest":
            return f"Pay {worded(rest := self.rest(state), self.names)} (${worth(rest)})"
        return super().label(state, move)

    def play(self, state: Tiroteo, move: str) -> Steps:
        self.hand_over(state, tokens := self.offered(state, move))
        if self.payee is not None:
            for kind, count in enumerate(tokens):
                state.figures[self.payee].goods[kind] += count
        news = Tell(f"{state.players[self.seat].name} pays {worded(tokens, self.names)}.")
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


class Sell(Tendering, frozen=True):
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

    def moves(self, state: Tiroteo) -> list[str]:
        done = ["done"] * (sale_vp(state, self.paid, self.counter) > 0)
        return ["pay rest", *self.tokens(state), *done] if any(self.rest(state)) else done

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "done":
            return f"Close the sale for {sale_vp(state, self.paid, self.counter)} VP"
        if move == "pay rest":
            vp = sale_vp(state, self.paid + worth(rest := self.rest(state)), self.counter)
            return f"Sell {worded(rest, TENDER)}, for {vp} VP"
        return super().label(state, move)

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move != "done":
            self.hand_over(state, tokens := self.offered(state, move))
            return Sell(self.seat, self.paid + worth(tokens), self.counter).unless_forced(state)
        state.award(self.seat, vp := sale_vp(state, self.paid, self.counter))
        state.now.sold_at.append(self.counter)
        name = state.players[self.seat].name
        return (Tell(f"{name} sells ${self.paid} of goods, for {vp} VP."),)

    def why_not(self, state: Tiroteo, move: str) -> str:
        if move == "done":
            return f"A sale has to reach ${state.rules.dollars_per_vp} (G6)."
        return super().why_not(state, move)
