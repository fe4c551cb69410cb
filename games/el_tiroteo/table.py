"""El Tiroteo on the table: what a hand touches for each move, and what physics confirms."""

import math
from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Piece, Pose, Vec2, Vec3
from tabletop.rules import Ask, CheckFailed, Gesture, Reading, Settling, Setup, Supply, Table

from . import places
from .asking import parts
from .buildings import LOT_NAMES
from .challenges import Challenge
from .describing import describe
from .goods import GOODS
from .harvest import Take, cell_of
from .inventory import inventory
from .land import CELLS, LAND, NAMES
from .layout import HEAPS, figure_id, lay_out, open_cards, tokens
from .places import on_plan
from .scenery import WALL_FACE
from .shootout import Reroll, Rob, named
from .state import HouseRules, Tiroteo
from .station import Order, move_for
from .town import ERRANDS, Act
from .turns import Ride

# Only what a hand has just moved can stir: everything else lies flat or is stacked square.
_SETTLING = Settling(awake=frozenset(), reach=1)
_ASTRAY = 2  # mm
_AT_FIXTURES = {"trading-post": "sell", "station": "deal"}


class TiroteoTable(Table[Tiroteo]):
    def lay_out(self, state: Tiroteo) -> list[Piece]:
        return lay_out(state)

    def inventory(self, state: Tiroteo, setup: Setup[HouseRules]) -> Iterator[Supply]:
        return inventory(state, setup.legacy)

    def describe(self, state: Tiroteo, piece: str, point: Vec3) -> str:
        return describe(state, piece, point)

    def focus(self, state: Tiroteo) -> tuple[Vec3, ...]:
        """The board on which a person is at work, and otherwise everything."""
        turn = state.turn
        if turn is None or not turn.work or state.players[turn.seat].is_bot:
            return ()
        if turn.work == "town":
            return places.area(places.PLAN, places.TOWN_SIZE)
        return places.area(places.MAP, places.MAP_SIZE)

    def gesture(self, state: Tiroteo, ask: Ask[Tiroteo], move: str) -> Gesture | None:
        verb, what = parts(move)
        match verb:
            case "go":
                cell = CELLS[what]
                return Gesture(
                    figure_id(state, ask.seat),
                    places.stand(state, ask.seat, cell),
                    area=LAND.area(cell),
                    is_button=cell == cell_of(state, ask.seat),
                )
            case "take" if what in GOODS and isinstance(ask, Take):
                cell, kind = cell_of(state, ask.seat), GOODS.index(what)
                if kind in HEAPS[cell]:
                    has_no_haul = sum(ask.best(state)) < 2
                    return _on_stack(*HEAPS[cell][kind], state.regions[cell][kind], has_no_haul)
            case "pay" | "drop" | "rob" if what in GOODS:
                seat = ask.victim if isinstance(ask, Rob) else ask.seat
                kind = GOODS.index(what)
                at, count = places.store(state, seat, kind), state.figures[seat].goods[kind]
                return _on_stack(f"{what} of {seat}", at, count, is_button=True)
            case "challenge" | "vote" if (who := state.playing(what)) is not None:
                return Gesture(figure_id(state, who), is_button=True)
            case "reroll" if len(faces := named(move)) == 1:
                tray = ask.side if isinstance(ask, Reroll) else 0
                die = state.trays[tray].faces.index(faces[0])
                return Gesture(f"die {tray} {die}", is_button=True)
            case "buy" | "claim":
                at = open_cards(state)[what] @ Pose.at(0, 0, kit.CARD_THICKNESS)
                return _touching(f"card {what}", at, kit.POKER, isinstance(ask, Order))
        return _in_town(state, verb, what) if isinstance(ask, Act) else None

    def attempts(self, state: Tiroteo, ask: Ask[Tiroteo], piece: str, point: Vec3) -> Iterator[str]:
        kind, what = parts(piece)
        cell = LAND.under(point)
        if isinstance(ask, Ride) and cell is not None:
            yield f"go {NAMES[cell]}"
        elif isinstance(ask, Take) and kind in GOODS and cell == cell_of(state, ask.seat):
            yield f"take {kind}"
        elif isinstance(ask, Challenge):
            for who, figure in enumerate(state.figures):
                if figure.card and who != ask.seat and figure_id(state, who) == piece:
                    yield f"challenge {figure.card}"
        elif isinstance(ask, Act | Order) and kind == "card":
            yield from [move_for(what)] * (what in (*state.train, *state.store, *state.drawn))
        elif isinstance(ask, Act):
            yield from _meant_in_town(state, piece, point)

    def settling(self, state: Tiroteo) -> Settling:
        return _SETTLING

    def check(self, state: Tiroteo, reading: Reading) -> None:
        for tray, dice in enumerate(state.trays):
            kit.check_dice(reading, f"die {tray}", dice)
        for who, figure in enumerate(state.figures):
            if figure.is_at_large:
                found = LAND.under(reading.pose(figure_id(state, who)).position)
                if found != figure.cell:
                    where = "off the map" if found is None else f"at {NAMES[found]}"
                    raise CheckFailed(f"{state.called(who)} stands {where}, out of place.")
        # A ray brings a whole stack into the world, so only the well is measured that way.
        for at, count in places.well_stacks(state.well):
            kit.check_stack(reading, "A stack in the well", at, places.TOKEN, count)
        for token in tokens(state):
            if math.dist(reading.pose(token.id).position, token.pose.position) > _ASTRAY:
                raise CheckFailed(f"{token.id} has left its stack.")


def _touching(piece: str, at: Pose, size: Vec2, is_button: bool = False) -> Gesture:
    # In a corner, so that the window's mark hides no words.
    spot = at.point((size[0] / 2 - 5, 5 - size[1] / 2, 0))
    return Gesture(piece, spot=spot, area=places.area(at, size), is_button=is_button)


def _on_stack(name: str, at: Pose, count: int, is_button: bool) -> Gesture | None:
    top = at.moved(z=count * places.TOKEN)
    area = places.area(top, (17, 17))
    return Gesture(f"{name} {count - 1}", None, top.position, area, is_button) if count else None


def _in_town(state: Tiroteo, verb: str, what: str) -> Gesture | None:
    match verb:
        case "sell" | "visit" | "expel" | "pardon" if stuck := state.built(ERRANDS.get(verb, what)):
            return _touching(f"house {stuck.kind}", on_plan(places.LOTS[stuck.lot]), places.PLOT)
        case "sell" | "deal":
            name = "station" if verb == "deal" else "trading-post"
            return _touching(name, on_plan(places.PRINTED[name]), places.PLOT, verb == "sell")
        case "build":
            return _touching("town plan", on_plan(places.LOTS[LOT_NAMES.index(what)]), places.PLOT)
        case "post":
            return Gesture("wall", spot=(on_plan(places.WALL) @ WALL_FACE).point((50, 33, 0)))
    return None


def _meant_in_town(state: Tiroteo, piece: str, point: Vec3) -> Iterator[str]:
    kind, what = parts(piece)
    if piece in _AT_FIXTURES:
        yield _AT_FIXTURES[piece]
    elif piece == "wall":
        yield "post"
    elif kind in ("house", "sticker"):
        stranger = next((state.figures[who].card for who in state.strangers()), "")
        wanted = next((poster.card for poster in state.posters), "")
        special = {"bank": "sell bank", "saloon": f"expel {stranger}", "church": f"pardon {wanted}"}
        yield special.get(what, f"visit {what}")
    elif piece == "town plan" and (lot := places.lot_at(point)) is not None:
        yield f"build {LOT_NAMES[lot]}"
