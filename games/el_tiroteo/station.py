"""Getting items and building cards, from the train, the store or the telegraph (G4, G6)."""

from tabletop.rules import Action, Steps, Tell, listed

from .asking import Openly, parts
from .cards import BUILDINGS, ITEMS, WEAPONS, kind_of, title
from .drawing import restock
from .goods import worth
from .paying import Pay
from .state import Tiroteo


def move_for(card: str) -> str:
    return f"{'claim' if card in BUILDINGS else 'buy'} {card}"


def against_price(state: Tiroteo, seat: int, price: int) -> str:
    have = worth(state.purse(seat))
    return f"That costs ${price}, and you have ${have} (R3)." if have < price else ""


def against_getting(state: Tiroteo, seat: int, verb: str, card: str) -> str:
    """Of a card that is on offer."""
    if card in state.cast:
        return "A passenger waits aboard, and cannot be taken (G5)."
    if verb == "claim" and card in BUILDINGS:
        plan = state.players[seat].plan
        return plan and f"You may hold one building card, and have the {title(plan)} (G6)."
    if verb == "buy" and kind_of(card) in ITEMS:
        return against_price(state, seat, ITEMS[kind_of(card)].price)
    return "Items are bought, and building cards are claimed (G6)."


def wording(card: str) -> str:
    if card in BUILDINGS:
        return f"Claim the {title(card)}, free, to build with {BUILDINGS[card].wood} wood"
    item = ITEMS[kind_of(card)]
    return f"Buy {title(card)} for ${item.price}: {item.text}"


def get(state: Tiroteo, seat: int, card: str) -> Steps:
    if card in BUILDINGS:
        return (Receive(seat, card),)
    pay = Pay(seat, 0, ITEMS[kind_of(card)].price, title(card))
    return *pay.unless_forced(state), Receive(seat, card)


class Receive(Action[Tiroteo], frozen=True):
    seat: int
    card: str

    def run(self, state: Tiroteo) -> Steps:
        card, player, figure = self.card, state.players[self.seat], state.figures[self.seat]
        for row in (state.train, state.store):
            row[:] = ["" if each == card else each for each in row]
        state.under += [each for each in state.drawn if each != card]
        state.drawn = []
        if card in BUILDINGS:
            player.plan = card
            return (Tell(f"{player.name} claims the plans for the {title(card)}."),)
        if card in WEAPONS:
            if old := figure.bought_weapon:
                figure.items.remove(old)
                state.under.append(old)
            figure.shots = WEAPONS[card].capacity
        figure.items.append(card)
        return Tell(f"{player.name} buys {title(card)}."), *restock(state)


class ReadTheWire(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        news = Tell(f"The Telegraph tells of {listed(map(state.title, state.drawn))}.")
        return news, *Order(self.seat).unless_forced(state)


class Order(Openly, frozen=True):
    def prompt(self, state: Tiroteo) -> str:
        return "Buy an item or claim a building from these three. The rest go under the deck."

    def moves(self, state: Tiroteo) -> list[str]:
        wishes = map(move_for, state.drawn)
        return [*(m for m in wishes if not against_getting(state, self.seat, *parts(m))), "pass"]

    def label(self, state: Tiroteo, move: str) -> str:
        return "Take none" if move == "pass" else wording(parts(move)[1])

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move != "pass":
            return get(state, self.seat, parts(move)[1])
        state.under += state.drawn
        state.drawn = []
        return ()

    def why_not(self, state: Tiroteo, move: str) -> str:
        verb, card = parts(move)
        if card in state.drawn:
            return against_getting(state, self.seat, verb, card)
        return super().why_not(state, move)
