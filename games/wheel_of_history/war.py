"""War between two provinces (R13, G7)."""

from tabletop.rules import Action, Ask, OpenAsk, Pause, Secret, Steps, Tell

from .abilities import SHEET
from .asking import card_after, card_in, numbers_in
from .state import War, Wheel


def targets(state: Wheel, seat: int) -> list[int]:
    rivals = state.clockwise(seat)[1:]
    return [card for n in rivals for card in state.realms[n].row if state.cards[card].live()]


def war_of(state: Wheel) -> War:
    assert state.war
    return state.war


class Attack(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        own = state.cards[war_of(state).provinces[0]]
        return f"{own.name} (level {own.level}) goes to war. Touch a rival's province to attack."

    def moves(self, state: Wheel) -> list[str]:
        return [f"attack {card}" for card in targets(state, self.seat)]

    def label(self, state: Wheel, move: str) -> str:
        target = state.cards[card_in(move)]
        return f"Attack {target.name} (level {target.level})"

    def play(self, state: Wheel, move: str) -> Steps:
        war, defender = war_of(state), state.owner(target := card_in(move))
        assert defender is not None
        war.seats.append(defender)
        war.provinces.append(target)
        state.count("wars")
        own, other = (_side(state, side) for side in (0, 1))
        return Tell(f"{own} attacks {other}."), Muster(), Muster(), Pause(), Reveal()

    def reveals(self, state: Wheel, move: str) -> bool:
        return len(state.realms[self.seat].hand) < 2  # the cards may then be shown at once

    def why_not(self, state: Wheel, move: str) -> str:
        card = card_after("attack", move, state)
        if card is not None and state.owner(card) not in (None, self.seat):
            return f"{state.cards[card].name} has no ability left to lose."
        return "Attack a province that a rival has in play."


class Muster(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        if state.realms[seat := war.seats[len(war.cards)]].hand:
            return Commit(seat).unless_forced(state)
        war.cards.append(None)
        return ()


class Commit(Ask[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        own, other = self._provinces(state)
        return (
            f"War: your {state.cards[own].name} (level {state.cards[own].level}) against "
            f"{state.cards[other].name} (level {state.cards[other].level}). "
            "Touch a card in your hand to discard face down and add its level."
        )

    def moves(self, state: Wheel) -> list[str]:
        return [f"commit {card}" for card in state.realms[self.seat].hand]

    def label(self, state: Wheel, move: str) -> str:
        card, own = state.cards[card_in(move)], state.cards[self._provinces(state)[0]]
        return f"Discard {card.name} for a total of {own.level + card.level}"

    def play(self, state: Wheel, move: str) -> Steps:
        war_of(state).cards.append(card_in(move))
        return ()

    def secret(self, state: Wheel, move: str) -> Secret:
        return Secret((self.seat,), "commit")

    def why_not(self, state: Wheel, move: str) -> str:
        return "You have to commit a card from your hand to this war."

    def _provinces(self, state: Wheel) -> list[int]:
        war = war_of(state)
        return war.provinces if war.seats[0] == self.seat else war.provinces[::-1]


class Reveal(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        war, totals, sums = war_of(state), [], []
        war.is_shown = True
        for side, card in enumerate(war.cards):
            level = state.cards[war.provinces[side]].level
            added = 0 if card is None else state.cards[state.show(war.seats[side], card)].level
            totals.append(level + added)
            sums.append(f"{_side(state, side)} {level} + {added} = {level + added}")
        losers = [Defeat(side) for side in (0, 1) if totals[side] == min(totals)]
        tie = " In a tie, both lose." * (len(losers) == 2)
        return Tell(f"{', against '.join(sums)}.{tie}"), Pause(), *losers, EndWar()


class Defeat(Action[Wheel], frozen=True):
    side: int

    def run(self, state: Wheel) -> Steps:
        war = war_of(state)
        return Strike(war.seats[self.side], war.provinces[self.side]).unless_forced(state)


class Strike(OpenAsk[Wheel], frozen=True):
    card: int

    def prompt(self, state: Wheel) -> str:
        name = state.cards[self.card].name
        return f"{name} has lost the war. Touch one of its lines to strike it out for ever."

    def moves(self, state: Wheel) -> list[str]:
        return [f"strike {self.card} line {line + 1}" for line in state.cards[self.card].live()]

    def label(self, state: Wheel, move: str) -> str:
        return f"Strike out {SHEET[state.cards[self.card].lines[numbers_in(move)[1] - 1]]}"

    def play(self, state: Wheel, move: str) -> Steps:
        province, line = state.cards[self.card], numbers_in(move)[1] - 1
        state.cards[self.card] = province.with_struck(line)
        return (Tell(f"{province.name} loses {SHEET[province.lines[line]]} for ever."),)

    def why_not(self, state: Wheel, move: str) -> str:
        return f"Strike a line of {state.cards[self.card].name} that is not yet struck out."


class EndWar(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        state.discards += [card for card in war_of(state).cards if card is not None]
        state.war = None
        return ()


def _side(state: Wheel, side: int) -> str:
    war = war_of(state)
    return f"{state.realms[war.seats[side]].name}'s {state.cards[war.provinces[side]].name}"
