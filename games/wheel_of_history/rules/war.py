"""War between two provinces (R13, G7, G12)."""

from typing import Self

from tabletop.rules import SILENT, Action, Choose, OpenAsk, Pause, Secret, Steps, Tell, who, whose

from .components import EMPIRE
from .questions import Asked, CardMove, LineMove
from .state import War, Wheel

PLUNDER = 2
"""Gold for an attacker who wins, for each level of the beaten province."""


def targets(state: Wheel, seat: int) -> list[int]:
    rivals = state.clockwise(seat)[1:]
    return [card for n in rivals for card in state.realms[n].row if state.cards[card].live()]


def war_of(state: Wheel) -> War:
    assert state.war
    return state.war


def may_show_at_once(state: Wheel, seat: int) -> bool:
    """Whether an attacker has no choice of card, so that a war may go straight to showing them."""
    return len(state.realms[seat].hand) < 2


def own_and_other(state: Wheel, seat: int) -> list[int]:
    """The provinces at war, with this seat's first."""
    war = war_of(state)
    return war.provinces if war.seats[0] == seat else war.provinces[::-1]


class AttackProvince(CardMove, frozen=True):
    form = "attack {card}"
    button = "Attack {name} (level {level})"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(card) for card in targets(state, ask.seat)]

    def objection(self, state: Wheel, ask: Asked) -> str:
        if state.owner(self.card) not in (None, ask.seat) and not state.cards[self.card].live():
            return f"{state.cards[self.card].name} has no ability left to lose."
        return ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        defender = state.owner(self.card)
        assert defender is not None
        war = war_of(state)
        war.seats.append(defender)
        war.provinces.append(self.card)
        state.count("wars")
        own, other = (_side(state, side) for side in (0, 1))
        return Tell.major(f"{own} attacked {other}."), Muster(), Muster(), Pause(), Reveal()

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return may_show_at_once(state, ask.seat)


class Attack(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (AttackProvince,)

    def prompt(self, state: Wheel) -> str:
        own = state.cards[war_of(state).provinces[0]]
        return f"{own.name} (level {own.level}) goes to war. Touch a rival's province to attack."

    def usage(self, state: Wheel, move: str) -> str:
        return "Attack a province that a rival has in play."


class Muster(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        if state.realms[seat := war.seats[len(war.cards)]].hand:
            return Commit(seat).unless_forced(state)
        war.cards.append(None)
        return ()


class CommitCard(CardMove, frozen=True):
    form = "commit {card}"
    told = "laid a card face down for the war"

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(card) for card in state.realms[ask.seat].hand]

    def play(self, state: Wheel, ask: Asked) -> Steps:
        war_of(state).cards.append(self.card)
        return ()

    def label(self, state: Wheel, ask: Asked) -> str:
        card = state.cards[self.card]
        own = state.cards[own_and_other(state, ask.seat)[0]]
        return f"Discard {card.name} for a total of {own.level + card.level}"

    def secret(self, state: Wheel, ask: Asked) -> Secret:
        return Secret((ask.seat,), "commit")

    def reason(self, state: Wheel, ask: Asked) -> str:
        own, other = (state.cards[card].level for card in own_and_other(state, ask.seat))
        needed = own + state.cards[self.card].level - other
        if needed > EMPIRE:
            return "No card that your rival could lay would match it."
        return (
            f"It wins unless your rival lays a card of level {needed} or more."
            if needed > 1
            else ""
        )


class Commit(Choose[Wheel], frozen=True):
    kinds = (CommitCard,)

    def prompt(self, state: Wheel) -> str:
        own, other = own_and_other(state, self.seat)
        return (
            f"War: your {state.cards[own].name} (level {state.cards[own].level}) against "
            f"{state.cards[other].name} (level {state.cards[other].level}). "
            "Touch a card in your hand to discard face down and add its level."
        )

    def usage(self, state: Wheel, move: str) -> str:
        return "You have to commit a card from your hand to this war."


class Reveal(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        war.is_shown = True
        totals, sums = [], []
        for side, card in enumerate(war.cards):
            level = state.cards[war.provinces[side]].level
            added = 0 if card is None else state.cards[state.show(war.seats[side], card)].level
            totals.append(level + added)
            sums.append(f"{_side(state, side)} had {level + added} (level {level}, card {added})")
        losers = [Defeat(side) for side in (0, 1) if totals[side] == min(totals)]
        spoils = [Plunder()] if totals[0] > totals[1] else []
        tie = " It was a tie, so both lost." if len(losers) == 2 else ""
        return Tell.major(f"{', and '.join(sums)}.{tie}"), Pause(), *losers, *spoils, EndWar()


class Plunder(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        state.realms[war.seats[0]].gold += (gold := PLUNDER * state.cards[war.provinces[1]].level)
        return (Tell(f"{who(war.seats[0])} plundered {gold} gold."),)


class Defeat(Action[Wheel], frozen=True):
    side: int

    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        return Strike(war.seats[self.side], war.provinces[self.side]).unless_forced(state)


class StrikeLine(LineMove, frozen=True):
    form = "strike {card} line {line}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        assert isinstance(ask, Strike)
        return [cls(ask.card, line) for line in state.cards[ask.card].live()]

    def play(self, state: Wheel, ask: Asked) -> Steps:
        province = state.cards[self.card]
        state.cards[self.card] = province.with_struck(self.line)
        return (Tell.major(f"{province.name} lost the line {self.ability(state)} for ever."),)

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Strike out {self.ability(state)}"


class Strike(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (StrikeLine,)
    card: int

    def prompt(self, state: Wheel) -> str:
        name = state.cards[self.card].name
        return f"{name} has lost the war. Touch one of its lines to strike it out for ever."

    def usage(self, state: Wheel, move: str) -> str:
        return f"Strike a line of {state.cards[self.card].name} that is not yet struck out."


class EndWar(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        state.discards += [card for card in war_of(state).cards if card is not None]
        state.war = None
        return ()


def _side(state: Wheel, side: int) -> str:
    war = war_of(state)
    return f"{whose(war.seats[side])} {state.cards[war.provinces[side]].name}"
