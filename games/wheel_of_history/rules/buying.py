"""The Buy and Upkeep phases (R8, R9, G3, G9)."""

from typing import Self

from tabletop.rules import SILENT, Action, Choose, Move, OpenAsk, Steps, Tell, counted, listed, who

from .components import Echo
from .echoes import ChooseEffect, next_prize
from .questions import Asked, CardMove, LineMove
from .sheet import SHEET
from .state import ROUNDS, War, Wheel
from .trade import ChoosePartner
from .war import Attack, may_show_at_once, targets

_HOW_TO_BUY = "Activate an ability with use CARD line NUMBER, or say done."


class OpenMarket(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        state.buyer = self.seat
        return Buy(self.seat).unless_forced(state)


class Use(LineMove, frozen=True):
    form = "use {card} line {line}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [
            cls(card, line)
            for card in state.realms[ask.seat].row
            for line, code in enumerate(state.cards[card].lines)
            if SHEET[code].price
        ]

    def objection(self, state: Wheel, ask: Asked) -> str:
        if not state.is_card(self.card) or self.line >= len(state.cards[self.card].lines):
            return _HOW_TO_BUY
        realm = state.realms[ask.seat]
        ability = self.ability(state)
        if self.card not in realm.row:
            return "You can use only your own provinces that are in play."
        if self.line in state.cards[self.card].struck:
            return "That line was struck out in a war."
        if not ability.price:
            return "That line produces by itself, every round."
        if state.used.count((self.card, self.line)) >= ability.uses:
            return f"That line can be used only {ability.how_often()} a round."
        if ability.deed == "war" and state.under("peace"):
            return "Peace forbids war this round."
        if ability.deed == "war" and not targets(state, ask.seat):
            return "No rival has a province with an ability to lose."
        stock = realm.food if ability.currency == "food" else realm.gold
        if (price := state.price(ability)) > stock:
            return f"That costs {price} {ability.currency}, and you have {stock}."
        return ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        realm = state.realms[ask.seat]
        ability = self.ability(state)
        state.used.append((self.card, self.line))
        food, gold = state.takings(ability)
        realm.food += food
        realm.gold += gold
        realm.monuments += ability.monuments
        news = Tell(
            f"{who(ask.seat)} used {state.cards[self.card].name} to pay {self._bargain(state)}."
        )
        return news, *self._sequel(state, ask.seat), OpenMarket(ask.seat)

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Pay {self._bargain(state)}"

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return self.ability(state).deed == "war" and may_show_at_once(state, ask.seat)

    def _bargain(self, state: Wheel) -> str:
        ability = self.ability(state)
        return ability.bought_for(state.price(ability))

    def _sequel(self, state: Wheel, seat: int) -> Steps:
        ability = self.ability(state)
        if ability.deed == "war":
            state.war = War([seat], [self.card])
            return Attack(seat).unless_forced(state)
        if ability.deed == "trade":
            return ChoosePartner(seat).unless_forced(state)
        if ability.echo:
            state.blank_echo = Echo("", "", state.realms[seat].name, state.number)
            return (ChooseEffect(seat, ability.echo),)
        return ()

    def reason(self, state: Wheel, ask: Asked) -> str:
        ability, realm = self.ability(state), state.realms[ask.seat]
        if ability.monuments:
            best = max(state.realms[seat].monuments for seat in state.clockwise(ask.seat)[1:])
            own = counted(realm.monuments + ability.monuments, "monument")
            return f"It gives you {own} against the best rival's {best}."
        if ability.deed == "war":
            return "If you win, you plunder gold, and a rival's province loses an ability for ever."
        if prize := max((next_prize(state, colour) for colour in ability.echo), default=0):
            return f"As an early one of its colour, the echo earns {counted(prize, 'monument')}."
        if ability.echo:
            return "It lets you write an echo, which is an event of a later game."
        due = state.due(ask.seat)
        if ability.food and realm.food < due:
            return f"Your upkeep is {due} food, and you have only {realm.food}."
        if ability.gold and realm.food + state.takings(ability)[0] >= due:
            return f"It turns food that this round's upkeep does not need into {ability.gold} gold."
        return ""


class Done(Move[Wheel], frozen=True):
    form = "done"
    button = "Done buying"
    told = SILENT

    def play(self, state: Wheel, ask: Asked) -> Steps:
        state.buyer = None
        state.used = []
        return ()

    def reason(self, state: Wheel, ask: Asked) -> str:
        realm = state.realms[ask.seat]
        kept = (
            [f"{realm.gold} gold for later rounds"] if realm.gold and state.round < ROUNDS else []
        )
        if 0 < (due := state.due(ask.seat)) <= realm.food:
            kept.append(f"enough food for an upkeep of {due}")
        return f"It keeps {listed(kept)}." if kept else ""


class Buy(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (Use, Done)

    def prompt(self, state: Wheel) -> str:
        return (
            "Buy: touch any line with an arrow on your provinces. "
            f"Upkeep will then take {state.due(self.seat)} food."
        )

    def usage(self, state: Wheel, move: str) -> str:
        return _HOW_TO_BUY


class Levy(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        state.phase = "upkeep"
        return Upkeep(self.seat).unless_forced(state)


class Pay(Move[Wheel], frozen=True):
    form = "pay"

    def objection(self, state: Wheel, ask: Asked) -> str:
        return ask.prompt(state) if state.due(ask.seat) > state.realms[ask.seat].food else ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        realm = state.realms[ask.seat]
        realm.food -= state.due(ask.seat)
        realm.owes_upkeep = False
        return ()

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Pay all ({state.due(ask.seat)} food)"

    def tell(self, state: Wheel, ask: Asked) -> str:
        return f"paid {state.due(ask.seat)} food in upkeep"

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return state.round == ROUNDS  # the hands are about to be laid open

    def reason(self, state: Wheel, ask: Asked) -> str:
        realm = state.realms[ask.seat]
        left = realm.food - state.due(ask.seat)
        return (
            f"It keeps your {counted(len(realm.row), 'province')} in play, "
            f"with {left} food to spare."
        )


class Drop(CardMove, frozen=True):
    form = "drop {card}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(card) for card in state.realms[ask.seat].row]

    def play(self, state: Wheel, ask: Asked) -> Steps:
        realm = state.realms[ask.seat]
        realm.row.remove(self.card)
        state.discards.append(self.card)
        return Tell(
            f"{who(ask.seat)} left {state.cards[self.card].name} unfed, and lost it."
        ), Levy(ask.seat)

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Discard {state.cards[self.card].name}, saving {state.upkeep(self.card)} food"


class Upkeep(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (Pay, Drop)

    def automatic(self, state: Wheel) -> str:
        """With any food due, discarding a province to save it is a real choice."""
        return "" if state.due(self.seat) else Pay.form

    def prompt(self, state: Wheel) -> str:
        due, food = state.due(self.seat), state.realms[self.seat].food
        if due > food:
            return f"Upkeep is {due} food and you have {food}. Touch a province to discard it."
        return f"Upkeep is {due} of your {food} food. Pay, or first touch a province to discard it."

    def usage(self, state: Wheel, move: str) -> str:
        return "Pay the upkeep, or drop a province of your own that is in play."
