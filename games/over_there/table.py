"""Over There on the table: what a hand touches for each move, and what physics confirms."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Piece, Pose, Vec3, rectangle
from tabletop.rules import Ask, CheckFailed, Gesture, Reading, Settling, Setup, Supply, Table

from . import chart, faces, places
from .activating import Tanks
from .asking import Pick, card_in, cells_in
from .combat import Upgrade, stat_in
from .describing import describe
from .field import FIELD, NAMES
from .harm import FallBack
from .inventory import inventory
from .layout import card_id, lay_out, lying, off_board, techs, unit_id, unit_pose
from .opening import Enlist
from .powers import Charge
from .recruiting import Place
from .state import Battle, WarOptions
from .turn import Turn

_ON_A_CARD = kit.CARD_THICKNESS + 0.1


class WarTable(Table[Battle]):
    def lay_out(self, state: Battle) -> list[Piece]:
        return lay_out(state)

    def inventory(self, state: Battle, setup: Setup[WarOptions]) -> Iterator[Supply]:
        return inventory(setup.legacy)

    def focus(self, state: Battle) -> list[Vec3]:
        """The log gives way to cards that are spread out."""
        spread = [*off_board(state).values()] if state.phase != "battle" else []
        most = max(len(nation.researched) for nation in state.war.nations)
        cards = [*spread, *(places.tech(side, n) for side in (0, 1) for n in range(most))]
        areas = [(Pose(), places.BOARD) if spread else (places.log(), places.LOG)]
        areas += [(places.headquarters(side), places.HEADQUARTERS) for side in (0, 1)]
        areas += [(card, faces.SIZE) for card in cards]
        return [at.point((x, y, 0)) for at, size in areas for x, y in rectangle((0, 0), size)]

    def describe(self, state: Battle, piece: str, point: Vec3) -> str:
        return describe(state, piece, point)

    def gesture(self, state: Battle, ask: Ask[Battle], move: str) -> Gesture | None:
        side = ask.seat
        match move.split(), cells_in(move), ask:
            case ["name", *_], _, _:
                return None
            case ["place", card, _], [cell], _:
                return _put(card_id(side, int(card)), cell, is_face_up=True)
            case _, [start, end], _:
                unit = state.board()[start]
                return _put(unit_id(unit), end, unit.is_revealed)
            case _, [cell], FallBack(unit=number):
                return _put(unit_id(state.units[number]), cell, is_face_up=True)
            case _, [cell], Pick():
                there = state.board().get(cell)
                piece = unit_id(there) if there else f"board {chart.section_of(cell)}"
                return Gesture(piece, None, _spot(cell), FIELD.area(cell, _ON_A_CARD))
            case ["recruit"], _, _:
                return Gesture(f"reserves {side}", is_button=True)
            case ["research"], _, _:
                return Gesture(f"techs {side}", is_button=True)
            case ["use", tech], _, _:
                return Gesture(f"tech {side} {tech}", is_button=True)
            case ["enlist" | "release", card], _, _:
                return Gesture(card_id(side, int(card)))
            case _, _, Upgrade():
                return _sticking(state, ask, move)
        return None

    def attempts(self, state: Battle, ask: Ask[Battle], piece: str, point: Vec3) -> Iterator[str]:
        cell, side = FIELD.under(point), str(ask.seat)
        match piece.split(), ask:
            case _, Pick() if cell is not None:
                yield f"{ask.verb} {NAMES[cell]}"
            case ["card", _, card], Place() if cell is not None:
                yield f"place {card} {NAMES[cell]}"
            case ["card", _, card], Enlist():
                yield f"enlist {card}"
            case ["unit", number], Turn() | Charge() | Tanks() if cell is not None:
                unit, there = state.units[int(number)], state.board().get(cell)
                if there is not unit and not unit.is_out:
                    verb = "attack" if there and there.side != ask.seat else "move"
                    yield f"{verb} {NAMES[unit.cell]} {NAMES[cell]}"
            case ["reserves" | "techs" as deck, owner], Turn() if owner == side:
                yield "recruit" if deck == "reserves" else "research"
            case ["tech", owner, tech], Turn() if owner == side:
                yield f"use {tech}"

    def settling(self, state: Battle) -> Settling:
        return Settling(awake=frozenset(), reach=2)

    def check(self, state: Battle, reading: Reading) -> None:
        for cell, unit in state.board().items():
            kit.check_lies(reading, unit_id(unit), unit_pose(unit, cell))
        for cell, unit in state.board().items():
            x, y, floor = FIELD.pose(cell).position
            hit = reading.from_above(x, y)
            if hit.piece != unit_id(unit) or hit.point[2] > floor + 1.5 * kit.CARD_THICKNESS:
                raise CheckFailed(f"{NAMES[cell]} should hold one card, and only {unit_id(unit)}.")
        for side in (0, 1):
            kit.check_dice(reading, f"die {side}", state.dice[side])
            for card in techs(state, side):
                kit.check_lies(reading, card.id, card.pose)


def _spot(cell: int) -> Vec3:
    return FIELD.pose(cell, _ON_A_CARD).position


def _put(piece: str, cell: int, is_face_up: bool) -> Gesture:
    to = lying(FIELD.pose(cell, _ON_A_CARD), is_face_up)
    return Gesture(piece, to, _spot(cell), FIELD.area(cell, _ON_A_CARD))


def _sticking(state: Battle, ask: Upgrade, move: str) -> Gesture:
    """After a 6, touch the number to raise. After the game, touch a card for a menu."""
    number = card_in(move)
    assert number is not None
    unit = next((unit for unit in state.troops(ask.seat) if unit.card == number), None)
    if unit is None:
        return Gesture(card_id(ask.seat, number))
    if len(ask.cards) > 1:
        return Gesture(unit_id(unit), None, _spot(unit.cell), FIELD.area(unit.cell, _ON_A_CARD))
    top, centre = FIELD.pose(unit.cell, _ON_A_CARD), faces.STAT_SPOTS[stat_in(move)]
    area = top.area(rectangle(centre, (14, 20)))
    return Gesture(unit_id(unit), None, top.point((*centre, 0)), area, is_button=True)
