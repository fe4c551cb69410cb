"""The Buy and Upkeep phases (R8, R9, G3, G9)."""

from tabletop.rules import Action, OpenAsk, Steps, Tell

from .abilities import SHEET, Ability
from .asking import card_after, card_in, numbers_in
from .cards import Echo
from .echoes import ChooseEffect
from .state import ROUNDS, War, Wheel
from .trade import ChoosePartner
from .war import Attack, targets


def use_move(card: int, line: int) -> str:
    return f"use {card} line {line + 1}"


def ability_in(state: Wheel, move: str) -> Ability:
    card, line = numbers_in(move)
    return SHEET[state.cards[card].lines[line - 1]]


class OpenMarket(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        state.buyer = self.seat
        return Buy(self.seat).unless_forced(state)


class Buy(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        return (
            "Buy: touch any line with an arrow on your provinces, once each. "
            f"Upkeep will then take {state.due(self.seat)} food."
        )

    def moves(self, state: Wheel) -> list[str]:
        return [
            use_move(card, line)
            for card in state.realms[self.seat].row
            for line, code in enumerate(state.cards[card].lines)
            if SHEET[code].price and not self._obstacle(state, card, line)
        ] + ["done"]

    def label(self, state: Wheel, move: str) -> str:
        if move == "done":
            return "Done buying"
        ability = ability_in(state, move)
        return f"Pay {ability.bought_for(state.price(ability))}"

    def play(self, state: Wheel, move: str) -> Steps:
        if move == "done":
            state.buyer, state.used = None, []
            return ()
        realm, ability = state.realms[self.seat], ability_in(state, move)
        (card, line), price = numbers_in(move), state.price(ability)
        state.used.append((card, line - 1))
        realm.food += ability.food - price * (ability.currency == "food")
        realm.gold += ability.gold - price * (ability.currency == "gold")
        realm.monuments += ability.monuments
        news = Tell(f"{realm.name} pays {ability.bought_for(price)}.")
        return news, *self._sequel(state, ability, card), OpenMarket(self.seat)

    def reveals(self, state: Wheel, move: str) -> bool:
        is_war = move != "done" and ability_in(state, move).deed == "war"
        return is_war and Attack(self.seat).reveals(state, move)

    def why_not(self, state: Wheel, move: str) -> str:
        card = card_after("use", move.partition(" line ")[0], state)
        if card is not None:
            for line in range(len(state.cards[card].lines)):
                if move == use_move(card, line):
                    return self._obstacle(state, card, line)
        return "Activate an ability with use CARD line NUMBER, or say done."

    def _sequel(self, state: Wheel, ability: Ability, card: int) -> Steps:
        if ability.deed == "war":
            state.war = War([self.seat], [card])
            return Attack(self.seat).unless_forced(state)
        if ability.deed == "trade":
            return ChoosePartner(self.seat).unless_forced(state)
        if ability.echo:
            state.blank_echo = Echo("", "", state.realms[self.seat].name, state.number)
            return (ChooseEffect(self.seat, ability.echo),)
        return ()

    def _obstacle(self, state: Wheel, card: int, line: int) -> str:
        realm, province = state.realms[self.seat], state.cards[card]
        ability = SHEET[province.lines[line]]
        if card not in realm.row:
            return "You can use only your own provinces that are in play."
        if line in province.struck:
            return "That line was struck out in a war."
        if not ability.price:
            return "That line produces by itself, every round."
        if (card, line) in state.used:
            return "A line can be used only once a round."
        if ability.deed == "war" and state.under("peace"):
            return "Peace forbids war this round."
        if ability.deed == "war" and not targets(state, self.seat):
            return "No rival has a province with an ability to lose."
        stock = realm.food if ability.currency == "food" else realm.gold
        if (price := state.price(ability)) > stock:
            return f"That costs {price} {ability.currency}, and you have {stock}."
        return ""


class Levy(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        state.phase = "upkeep"
        return Upkeep(self.seat).unless_forced(state)


class Upkeep(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        due, food = state.due(self.seat), state.realms[self.seat].food
        if due > food:
            return f"Upkeep is {due} food and you have {food}. Touch a province to discard it."
        return f"Upkeep is {due} of your {food} food. Pay, or first touch a province to discard it."

    def moves(self, state: Wheel) -> list[str]:
        realm = state.realms[self.seat]
        return ["pay"] * (state.due(self.seat) <= realm.food) + [f"drop {n}" for n in realm.row]

    def label(self, state: Wheel, move: str) -> str:
        if move == "pay":
            return f"Pay all ({state.due(self.seat)} food)"
        card = card_in(move)
        return f"Discard {state.cards[card].name}, saving {state.upkeep(card)} food"

    def play(self, state: Wheel, move: str) -> Steps:
        realm = state.realms[self.seat]
        if move == "pay":
            realm.food -= state.due(self.seat)
            realm.owes_upkeep = False
            return ()
        realm.row.remove(card := card_in(move))
        state.discards.append(card)
        return Tell(f"{realm.name} leaves {state.cards[card].name} unfed."), Levy(self.seat)

    def reveals(self, state: Wheel, move: str) -> bool:
        return state.round == ROUNDS and move == "pay"  # the hands are about to be laid open

    def why_not(self, state: Wheel, move: str) -> str:
        if move == "pay":
            return self.prompt(state)
        return "Pay the upkeep, or drop a province of your own that is in play."
