"""Putting up buildings, and what a visit to each one does (R6, G4, G6)."""

from msgspec import structs

from tabletop.rules import Action, Steps, Tell, Write

from .cards import BUILDINGS, title
from .drawing import Draw
from .figures import Figure
from .goods import HORSE, WOOD
from .legacy import LOTS, Sticker
from .paying import Pay
from .state import Tiroteo
from .station import ReadTheWire, against_price

REPAIR_WOOD, TOWER_WATER, TELEGRAMS = 4, 2, 3
LOT_NAMES = tuple(str(lot + 1) for lot in range(LOTS))


def against_building(state: Tiroteo, seat: int, lot: str) -> str:
    plan = state.players[seat].plan
    if lot not in LOT_NAMES:
        return f"The lots are numbered 1 to {LOTS}."
    if LOT_NAMES.index(lot) not in state.free_lots():
        return "That lot is built on, for good (R6)."
    if not plan:
        return "To build, first claim a building card from the train (R6)."
    return _against_wood(state, seat, BUILDINGS[plan].wood, f"The {title(plan)}")


def against_repair(state: Tiroteo, seat: int) -> str:
    if state.free_lots():
        return "The town is repaired only once every lot is built on (G6)."
    return _against_wood(state, seat, REPAIR_WOOD, "A repair")


def _against_wood(state: Tiroteo, seat: int, needed: int, work: str) -> str:
    have = state.figures[seat].goods[WOOD]
    return f"{work} takes {needed} wood, and you have {have} (R6)." if have < needed else ""


def build(state: Tiroteo, seat: int, lot: str) -> Steps:
    player, vp = state.players[seat], state.rules.vp_per_building
    kind, player.plan = player.plan, ""
    state.figures[seat].goods[WOOD] -= BUILDINGS[kind].wood
    name = f"the {title(kind)}"
    state.stickers.append(Sticker(LOT_NAMES.index(lot), kind, name, player.name, state.number))
    state.award(seat, vp)
    return Tell(f"{player.name} builds {name}, for {vp} VP."), NameBuilding(seat)


def repair(state: Tiroteo, seat: int) -> Steps:
    state.figures[seat].goods[WOOD] -= REPAIR_WOOD
    state.award(seat, vp := state.rules.vp_per_building)
    return (Tell(f"{state.players[seat].name} repairs the town, for {vp} VP."),)


class NameBuilding(Write[Tiroteo], frozen=True):
    may_skip = True

    def is_private(self, state: Tiroteo) -> bool:
        return False

    def prompt(self, state: Tiroteo) -> str:
        return f"Name {state.stickers[-1].name}, if you like. It stands in every later game."

    def suggestion(self, state: Tiroteo) -> str:
        owner = state.figures[self.seat].card.split("-")[0].title()
        return f"{owner}'s {title(state.stickers[-1].kind)}"

    def write(self, state: Tiroteo, text: str) -> Steps:
        state.stickers[-1] = structs.replace(state.stickers[-1], name=text)
        return ()


def against_visit(state: Tiroteo, seat: int, kind: str) -> str:
    figure = state.figures[seat]
    if not state.built(kind):
        return f"The town has no {title(kind)} yet."
    if kind == "gunsmith" and figure.shots == figure.weapon.capacity:
        return "Your weapon is full."
    if kind == "doctor" and not figure.hits:
        return "You have no hit to heal."
    if kind == "hotel" and state.players[seat].is_rested:
        return "You have a room already."
    return against_price(state, seat, BUILDINGS[kind].price)


def visit(state: Tiroteo, seat: int, kind: str, card: str = "") -> Steps:
    """`card` is the character that a visit to the Saloon or the Church is about."""
    price = BUILDINGS[kind].price
    paying = Pay(seat, 0, price, f"the {title(kind)}").unless_forced(state) if price else ()
    return *paying, Serve(seat, kind, card)


class Serve(Action[Tiroteo], frozen=True):
    seat: int
    kind: str
    card: str

    def run(self, state: Tiroteo) -> Steps:
        player, figure = state.players[self.seat], state.figures[self.seat]
        match self.kind:
            case "telegraph":
                return *[Draw()] * TELEGRAMS, ReadTheWire(self.seat)
            case "gunsmith":
                figure.shots, deed = figure.weapon.capacity, "reloads"
            case "doctor":
                figure.hits, deed = 0, "is healed"
            case "stable":
                figure.goods[HORSE] += 1
                deed = "buys a horse"
            case "sawmill":
                figure.goods[WOOD] += 1
                deed = "buys a wood"
            case "water-tower":
                state.well += TOWER_WATER
                deed = f"draws {TOWER_WATER} water for the well"
            case "hotel":
                player.is_rested, deed = True, "takes a room"
            case "church":
                state.pull_down(self.card)
                deed = f"has the poster of {state.title(self.card)} pulled down"
            case _:
                state.figures = [Figure() if f.card == self.card else f for f in state.figures]
                state.under.append(self.card)
                deed = f"talks {state.title(self.card)} into leaving town"
        return (Tell(f"At the {title(self.kind)}, {player.name} {deed}."),)
