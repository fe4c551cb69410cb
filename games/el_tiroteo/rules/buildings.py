"""Putting up buildings, and what a visit to each one does (R6, G4, G6)."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import structs

from tabletop.rules import FROM_ONE, SILENT, Action, OpenAsk, Steps, Tell, Touch, Write, one_of, who

from .characters import Figure
from .components import BUILDINGS, HORSE, WOOD, title
from .keys import TOWN_PLAN, AnyCard, House, Lot
from .legacy import LOTS, Sticker
from .paying import Pay, against_price
from .questions import Openly, TownAction, against_healing, against_loading
from .state import Tiroteo
from .station import ReadTheWire
from .train import Draw

REPAIR_WOOD = 4
TOWER_WATER = 2
TELEGRAMS = 3
_PLAIN_VISITS = tuple(kind for kind in BUILDINGS if kind not in ("bank", "saloon"))


def _against_wood(state: Tiroteo, seat: int, needed: int, work: str) -> str:
    have = state.figures[seat].goods[WOOD]
    return f"{work} takes {needed} wood, and you have {have} (R6)." if have < needed else ""


class Build(TownAction, frozen=True):
    form = "build {lot}"
    told = SILENT
    lot: Annotated[int, FROM_ONE]

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Openly) -> Iterable[Self]:
        return map(cls, state.free_lots())

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        if self.lot >= LOTS:
            return f"The lots are numbered 1 to {LOTS}."
        if self.lot not in state.free_lots():
            return "That lot is built on, for good (R6)."
        if not (plan := state.players[ask.seat].plan):
            return "To build, first claim a building card from the train (R6)."
        return _against_wood(state, ask.seat, BUILDINGS[plan].wood, f"The {title(plan)}")

    def act(self, state: Tiroteo, seat: int) -> Steps:
        player = state.players[seat]
        name = f"the {title(player.plan)}"
        state.figures[seat].goods[WOOD] -= BUILDINGS[player.plan].wood
        state.stickers.append(Sticker(self.lot, player.plan, name, player.name, state.number))
        player.plan = ""
        state.award(seat, vp := state.rules.vp_per_building)
        return Tell.major(f"{who(seat)} built {name}, for {vp} VP."), NameBuilding(seat)

    def gesture(self, state: Tiroteo, ask: Openly) -> Touch:
        return Touch(TOWN_PLAN, Lot(self.lot))

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Openly, piece: object, at: object) -> list[Self]:
        return [cls(at.number)] if piece == TOWN_PLAN and isinstance(at, Lot) else []

    def label(self, state: Tiroteo, ask: Openly) -> str:
        plan = state.players[ask.seat].plan
        vp = state.rules.vp_per_building
        return f"Build the {title(plan)} with {BUILDINGS[plan].wood} wood, for {vp} VP"


class NameBuilding(Write[Tiroteo], OpenAsk[Tiroteo], frozen=True):
    may_skip = True
    told = "named the building {text}"

    def prompt(self, state: Tiroteo) -> str:
        return f"Name {state.stickers[-1].name}, if you like. It stands in every later game."

    def suggestion(self, state: Tiroteo) -> str:
        owner = state.figures[self.seat].card.split("-")[0].title()
        return f"{owner}'s {title(state.stickers[-1].kind)}"

    def write(self, state: Tiroteo, text: str) -> Steps:
        state.stickers[-1] = structs.replace(state.stickers[-1], name=text)
        return ()


class Repair(TownAction, frozen=True):
    form = "repair"
    told = SILENT

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        if state.free_lots():
            return "The town is repaired only once every lot is built on (G6)."
        return _against_wood(state, ask.seat, REPAIR_WOOD, "A repair")

    def act(self, state: Tiroteo, seat: int) -> Steps:
        state.figures[seat].goods[WOOD] -= REPAIR_WOOD
        state.award(seat, vp := state.rules.vp_per_building)
        return (Tell(f"{who(seat)} repaired the town, for {vp} VP."),)

    def label(self, state: Tiroteo, ask: Openly) -> str:
        return f"Repair the town with {REPAIR_WOOD} wood, for {state.rules.vp_per_building} VP"


def _against_visit(state: Tiroteo, seat: int, kind: str) -> str:
    figure = state.figures[seat]
    if not state.built(kind):
        return f"The town has no {title(kind)} yet."
    if kind == "gunsmith" and (reason := against_loading(figure)):
        return reason
    if kind == "doctor" and (reason := against_healing(figure)):
        return reason
    if kind == "hotel" and state.players[seat].is_rested:
        return "You have a room already."
    return against_price(state, seat, BUILDINGS[kind].price)


def _visit(state: Tiroteo, seat: int, kind: str, card: str = "") -> Steps:
    """`card` is the character that a visit to the Saloon is about."""
    price = BUILDINGS[kind].price
    paying = Pay(seat, 0, price, f"the {title(kind)}").unless_forced(state) if price else ()
    return *paying, Serve(seat, kind, card)


class Visit(TownAction, frozen=True):
    form = "visit {kind}"
    none_legal = "The town has no building that you can use now."
    told = SILENT
    kind: Annotated[str, one_of(*_PLAIN_VISITS)]

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        return _against_visit(state, ask.seat, self.kind)

    def act(self, state: Tiroteo, seat: int) -> Steps:
        return _visit(state, seat, self.kind)

    def gesture(self, state: Tiroteo, ask: Openly) -> Touch:
        return Touch(House(self.kind))

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Openly, piece: object, at: object) -> list[Self]:
        return [cls(piece.kind)] if isinstance(piece, House) and piece.kind in _PLAIN_VISITS else []

    def label(self, state: Tiroteo, ask: Openly) -> str:
        return f"{title(self.kind)}: {BUILDINGS[self.kind].text}"


class Expel(TownAction, frozen=True):
    form = "expel{card}"
    told = SILENT
    rule = "There is no such stranger for the Saloon to send away (G4)."
    card: AnyCard = ""

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Openly) -> list[Self]:
        return [cls(state.figures[who].card) for who in state.strangers()]

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        is_stranger = state.playing(self.card) in state.strangers()
        return _against_visit(state, ask.seat, "saloon") if is_stranger else self.rule

    def act(self, state: Tiroteo, seat: int) -> Steps:
        return _visit(state, seat, "saloon", self.card)

    def gesture(self, state: Tiroteo, ask: Openly) -> Touch:
        return Touch(House("saloon"))

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Openly, piece: object, at: object) -> list[Self]:
        is_meant = isinstance(piece, House) and piece.kind == "saloon"
        return (cls.candidates(state, ask)[:1] or [cls()]) if is_meant else []

    def label(self, state: Tiroteo, ask: Openly) -> str:
        return f"Saloon: send {state.title(self.card)} away for ${BUILDINGS['saloon'].price}"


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
                figure.shots = figure.weapon.capacity
                deed = "reloaded"
            case "doctor":
                figure.hits = 0
                deed = "was healed"
            case "stable":
                figure.goods[HORSE] += 1
                deed = "bought a horse"
            case "sawmill":
                figure.goods[WOOD] += 1
                deed = "bought 1 wood"
            case "water-tower":
                state.well += TOWER_WATER
                deed = f"drew {TOWER_WATER} water for the well"
            case "hotel":
                player.is_rested = True
                deed = "took a room"
            case "church":
                state.award(self.seat, 1)
                deed = "gave alms, for 1 VP"
            case _:
                state.figures = [Figure() if f.card == self.card else f for f in state.figures]
                state.under.append(self.card)
                deed = f"talked {state.title(self.card)} into leaving town"
        return (Tell(f"At the {title(self.kind)}, {who(self.seat)} {deed}."),)
