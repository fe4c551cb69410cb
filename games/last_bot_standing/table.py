"""Last 'Bot Standing on the table: what a hand touches for each move, and what physics confirms."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.kit.dice import SIDE
from tabletop.model import Piece, Pose, Vec2, Vec3, rectangle
from tabletop.rules import (
    Ask,
    CheckFailed,
    Gesture,
    Options,
    Reading,
    Settling,
    Setup,
    Supply,
    Table,
)

from . import boards, layout, models, places, scenery, sheets
from .actions import Jettison, Salvage
from .arena import DEBRIS, ENTRY, FACINGS, FLOOR, GRID, beside, cell_named
from .attacks import ready_arms
from .damage import PickPart
from .describing import describe
from .inventory import inventory
from .moving import FACES, Stumble
from .parts import PARTS
from .rebuilding import Rebuild
from .state import Bout
from .turns import Turn
from .workshop import Workshop

_SETTLING = Settling(awake=frozenset(), reach=2)
_ASKEW = 10  # degrees


class BoutTable(Table[Bout]):
    def lay_out(self, state: Bout) -> list[Piece]:
        return layout.lay_out(state)

    def inventory(self, state: Bout, setup: Setup[Options]) -> Iterator[Supply]:
        return inventory(state, setup.legacy)

    def focus(self, state: Bout) -> list[Vec3]:
        return places.WORKSHOP if state.phase == "workshop" else places.RINGSIDE

    def describe(self, state: Bout, piece: str, point: Vec3) -> str:
        return describe(state, piece, point)

    def gesture(self, state: Bout, ask: Ask[Bout], move: str) -> Gesture | None:
        verb, *words = move.split()
        if isinstance(ask, Stumble):
            index = state.turn.orders.index(FACES[move])
            top = places.order(index).moved(z=SIDE)
            return Gesture(f"order {index}", spot=top.position, is_button=True)
        match ask, verb:
            case _, "go" | "attack" | "lay" | "raid" | "lift" | "cut" | "build" | "add":
                return _on_square(state, cell_named(words[-1]))
            case _, "turn":
                return _on_square(state, state.robot.cell, is_button=True)
            case _, "face":
                cell = beside(state.robots[ask.seat].cell, FACINGS.index(words[0]))
                return None if cell is None else _on_square(state, cell, is_button=True)
            case _, "power" | "sell" | "repair" | "jettison":
                return _on_tile(state, ask.seat, words[-1])
            case PickPart(victim=victim), _:
                return _on_tile(state, victim, words[0], is_button=True)
            case Salvage(cell=wreck, find=""), "take":
                return _on_tile(state, state.wrecks[wreck], words[0], is_button=True)
            case _, "buy":
                top = places.SHOP.moved(*boards.bay(words[0]), boards.THICKNESS)
                return _within("shop", top, boards.BAY, (-10, -19))
            case _, "design":
                top = places.blueprint(words[0]).moved(z=kit.CARD_THICKNESS)
                return _within(f"blueprint {words[0]}", top, boards.BLUEPRINT, (24, -26))
        return None

    def attempts(self, state: Bout, ask: Ask[Bout], piece: str, point: Vec3) -> Iterator[str]:
        cell = GRID.under(point)
        match ask, piece.split():
            case Workshop(), ["blueprint", name]:
                yield f"design {name}"
            case Workshop(), ["shop" | "stock", *_]:
                x, y, _ = places.SHOP.inverse().point(point)
                yield "buy " + min(PARTS, key=lambda p: _bays_apart(boards.bay(p), (x, y)))
            case Workshop(), ["tile", seat, part] if int(seat) == ask.seat:
                yield f"{'repair' if state.bench.robot.parts[part].damage else 'sell'} {part}"
            case Turn(), ["tile", seat, part] if int(seat) == ask.seat:
                yield f"power {'off' if state.robot.parts[part].is_on else 'on'} {part}"
            case Jettison(), ["tile", seat, part] if int(seat) == ask.seat:
                yield f"jettison {part}"
            case PickPart(victim=victim), ["tile", seat, part] if int(seat) == victim:
                yield f"hit {part}"
            case Rebuild(), _ if cell is not None:
                yield f"add wall {GRID.names[cell]}"
            case Turn(), _ if cell == state.robot.cell:
                yield "turn left"
            case Turn(), _ if cell is not None:
                is_open = state.terrain[cell] in ENTRY and cell not in state.occupants
                arms = ready_arms(state.robot)
                verb = "go" if is_open else f"attack {arms[0]}"
                yield f"{verb} {GRID.names[cell]}"

    def settling(self, state: Bout) -> Settling:
        return _SETTLING

    def check(self, state: Bout, reading: Reading) -> None:
        for piece in (*layout.robots(state), *layout.obstacles(state)):
            kit.check_lies(reading, piece.id, piece.pose)
        for piece in layout.robots(state):
            x, y, _ = piece.pose.position
            if reading.pose(piece.id).angle_to(piece.pose) > _ASKEW:
                raise CheckFailed(f"{piece.id} faces the wrong way.")
            if (top := reading.from_above(x + 0.3, y + 0.2).piece) != piece.id:
                raise CheckFailed(f"{piece.id} shares its square with {top}.")
        kit.check_dice(reading, "die", state.dice)
        for piece, face in zip(layout.orders(state), filter(None, state.turn.orders), strict=True):
            kit.check_die(reading, piece.id, face)


def _bays_apart(one: Vec2, other: Vec2) -> float:
    return max(abs(a - b) / size for a, b, size in zip(one, other, boards.BAY, strict=True))


def _on_square(state: Bout, cell: int, is_button: bool = False) -> Gesture:
    """Every move on a square touches one spot, so that several give a menu."""
    if (seat := state.occupants.get(cell)) is not None:
        height = models.TILE[2] + models.Frame.of(tuple(state.robots[seat].parts)).top
        return Gesture(f"robot {seat}", None, GRID.pose(cell, height).position, (), is_button)
    if (square := state.terrain[cell]) != FLOOR:
        top = GRID.pose(cell, models.TILE[2] if square == DEBRIS else scenery.BLOCK[2])
        area = GRID.area(cell) if square == DEBRIS else ()
        return Gesture(layout.obstacle_id(state, cell), None, top.position, area, is_button)
    sheet = f"map {scenery.quarter_of(cell)}"
    return Gesture(sheet, None, GRID.pose(cell).position, GRID.area(cell), is_button)


def _on_tile(state: Bout, seat: int, part: str, is_button: bool = False) -> Gesture:
    index = list(layout.shown_robot(state, seat).parts).index(part)
    corner = places.slot(state, seat, index).moved(9.5, 9.5, sheets.DEPTH)
    return Gesture(f"tile {seat} {part}", spot=corner.position, is_button=is_button)


def _within(piece: str, top: Pose, size: Vec2, spot: Vec2) -> Gesture:
    """The spot is to one side, so that the window's mark hides no words."""
    area = top.area(rectangle((0, 0), size))
    return Gesture(piece, spot=top.point((*spot, 0)), area=area)
