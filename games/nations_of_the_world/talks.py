"""While a sand timer runs: a lap of turns, or a clock against which anyone may act."""

from typing import Literal

from msgspec import structs

from tabletop.rules import TIME_UP, Action, Ask, Clock, Offer, OpenAsk, Steps, Tell

from .box import KINDS, MILITARY, title
from .dealings import RAID_COST, Bargain, Consent, begin_raid
from .state import Assembly

ACTIONS = 2
PASS = "pass"
SIDES = ("aye", "nay")


def people_on_the_clock(state: Assembly) -> list[int]:
    people = [seat for seat in state.clockwise() if not state.nations[seat].is_bot]
    return people if state.variant.clocks else []


class Window(Action[Assembly], frozen=True):
    kind: Literal["talks", "debate"]

    def run(self, state: Assembly) -> Steps:
        state.window, people = self.kind, people_on_the_clock(state)
        lap = [seat for seat in state.clockwise() if seat not in people] * state.variant.laps
        if people:
            return (Sand(1), *(Talk(seat, ACTIONS) for seat in lap), Clocked(people[0]), Sand(0))
        turns = [(Sand(1 - (n + 0.5) / len(lap)), Talk(s, ACTIONS)) for n, s in enumerate(lap)]
        return (*(step for turn in turns for step in turn), Sand(0))


class Sand(Action[Assembly], frozen=True):
    """The timer runs down to this share. At 0 the window closes."""

    left: float

    def run(self, state: Assembly) -> Steps:
        state.sand = round(self.left, 2)
        if not self.left:
            state.window = ""
        return ()


def _occasion(state: Assembly) -> str:
    floor = state.name(state.floor)
    return f"Talks, before {floor} proposes" if state.window == "talks" else "Debate, then the vote"


class Talk(Ask[Assembly], frozen=True):
    actions: int
    may_withdraw: bool = True
    """Whether an offer can be cancelled without costing the action. Once, so that turns end."""

    def prompt(self, state: Assembly) -> str:
        actions = "one action" if self.actions == 1 else f"up to {self.actions} actions"
        return (
            f"{_occasion(state)}. Take {actions}: touch a mat to trade, raid or change seats, "
            "a card to say that you want it, or a post to promise your vote."
        )

    def moves(self, state: Assembly) -> list[str]:
        nation, moves = state.nations[self.seat], [PASS]
        for other in state.seats:
            if other != self.seat:
                verbs = ["trade", *["raid"] * (not self._bar_to_raid(state, other)), "swap"]
                moves += [f"{verb} {state.word(other)}" for verb in verbs]
        moves += [f"want {kind}" for kind in KINDS if kind != nation.want]
        return moves + [f"promise {side}" for side in SIDES if not nation.promise]

    def label(self, state: Assembly, move: str) -> str:
        verb, _, word = move.partition(" ")
        other = state.seat_of(word)
        name = title(word) if other is None else state.name(other)
        return {
            PASS: "Pass",
            "trade": f"Offer {name} a trade or a gift",
            "raid": f"Raid {name}: 2 Military for one card, taken blind",
            "swap": f"Ask {name} to change seats",
            "want": f"Say that you want {name}",
            "promise": f"Promise to vote {name}",
        }[verb]

    def play(self, state: Assembly, move: str) -> Steps:
        if move == PASS:
            return ()
        verb, word = move.split()
        nation, other = state.nations[self.seat], state.seat_of(word)
        then = (structs.replace(self, actions=self.actions - 1),) if self.actions > 1 else ()
        if verb == "want":
            nation.want = word
            return (Tell(f"{state.name(self.seat)} wants {title(word)}."), *then)
        if other is None:
            nation.promise = word
            return (Tell(f"{state.name(self.seat)} promises to vote {title(word)}."), *then)
        if verb == "trade":
            state.offer = Offer(self.seat, other)
            return (Bargain(self.seat), AfterBargain(self.seat, self.actions, self.may_withdraw))
        if verb == "raid":
            return (*begin_raid(state, self.seat, other), *then)
        return (Consent(other, self.seat), *then)

    def why_not(self, state: Assembly, move: str) -> str:
        verb, _, word = move.partition(" ")
        nation, other = state.nations[self.seat], state.seat_of(word)
        if verb in ("trade", "raid", "swap"):
            if other is None or other == self.seat:
                return "Name another nation at the table."
            return self._bar_to_raid(state, other)
        if verb == "want" and word and word == nation.want:
            return f"You have already said that you want {title(word)}."
        if verb == "promise" and nation.promise:
            return f"You have promised {title(nation.promise)}, though you need not keep to it."
        return "While the timer runs you may trade, raid, swap, want, promise or pass."

    def _bar_to_raid(self, state: Assembly, target: int) -> str:
        if state.nations[self.seat].hand.cards.count(MILITARY) < RAID_COST:
            return f"A raid takes {RAID_COST} Military."
        if state.window == "talks" and state.is_under("arms-treaty"):
            return "The Arms Treaty forbids raids until a proposal has been made."
        if target not in state.neighbours(self.seat) and not state.is_under("open-borders"):
            return "You can raid only the nations that sit next to you."
        return "" if state.nations[target].hand.cards else f"{state.name(target)} has no cards."


class AfterBargain(Action[Assembly], frozen=True):
    seat: int
    actions: int
    may_withdraw: bool

    def run(self, state: Assembly) -> Steps:
        is_free = self.may_withdraw and not state.is_offer_made
        state.offer, state.is_offer_made = None, False
        if is_free:
            return (Talk(self.seat, self.actions, may_withdraw=False),)
        return (Talk(self.seat, self.actions - 1, self.may_withdraw),) if self.actions > 1 else ()


class Clocked(OpenAsk[Assembly], frozen=True):
    """People talk aloud, and any of them steps in to act. It is seated at one only for form."""

    def prompt(self, state: Assembly) -> str:
        return f"{_occasion(state)}. Talk aloud. Anyone may touch their own mat to act."

    def clock(self, state: Assembly) -> Clock:
        name = f"{state.window} {state.round}.{state.failures + 1}"
        return Clock(name, state.variant.seconds)

    def moves(self, state: Assembly) -> list[str]:
        return [TIME_UP, *(f"act {state.word(seat)}" for seat in people_on_the_clock(state))]

    def label(self, state: Assembly, move: str) -> str:
        if (seat := state.seat_of(move.removeprefix("act "))) is not None:
            return f"Act for {state.name(seat)}"
        return "We all agree to stop the timer" if move == TIME_UP else title(move)

    def out_of_turn(self, state: Assembly, seat: int) -> Talk | None:
        return Talk(seat, 1) if seat in people_on_the_clock(state) else None

    def accepts(self, state: Assembly, move: str) -> bool:
        """Its own seat can act directly, as the others can out of turn."""
        return move in Talk(self.seat, 1).moves(state)

    def play(self, state: Assembly, move: str) -> Steps:
        if move == TIME_UP:
            return ()
        if (seat := state.seat_of(move.removeprefix("act "))) is not None:
            return (Talk(seat, 1), self)
        return (*Talk(self.seat, 1).play(state, move), self)

    def why_not(self, state: Assembly, move: str) -> str:
        if move.startswith("act "):
            return "Touch your own mat to act. The bots acted as the timer was turned."
        return Talk(self.seat, 1).why_not(state, move)
