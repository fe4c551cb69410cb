"""Piles of the Dead on the table: the box, and how a hand makes each move."""

from collections.abc import Iterator

from msgspec import structs

from tabletop import kit
from tabletop.model import Piece, Vec3, rectangle
from tabletop.rules import Ask, Gesture, Reading, Settling, Setup, Supply, Table

from . import artwork, components, describing, places
from .asking import LANES
from .attacks import Victim
from .cards import ANCHORS, TIERS
from .checks import check_table
from .day import JOBS, Clear, Job, Reinforce, Stand, worker
from .defence import STATIONS, Aim, Order
from .horde import Steer
from .layout import MOON, lay_out, tile_id
from .places import TILE_HEIGHT, top_of
from .rules import PilesOptions
from .state import AMMO, NUMBERS, PLANKS, SURVIVORS, ZOMBIES, PilesOfTheDead
from .street import CELLS, GRID, NAMES, POST, WALL, YARD, cell_at, lane_of

_ORDERS = {YARD: "fetch", POST: "defend", WALL: "place"}
"""By the rank that a defender is taken to."""


class PilesTable(Table[PilesOfTheDead]):
    def lay_out(self, state: PilesOfTheDead) -> list[Piece]:
        return lay_out(state)

    def inventory(self, state: PilesOfTheDead, setup: Setup[PilesOptions]) -> Iterator[Supply]:
        zombies, blank = ZOMBIES[state.difficulty], (components.TILE_BLANK,)
        yield Supply("board", artwork.board())
        yield Supply("shelter mat", artwork.shelter())
        yield Supply("depot mat", artwork.depot())
        yield Supply("zombie tile", components.zombie_tile(), zombies, unseen=blank)
        yield Supply("wall tile", components.wall_tile(), PLANKS, unseen=blank)
        for number, name in enumerate(SURVIVORS):
            figure = components.figure(number)
            body = tuple(structs.replace(part, is_coat=False) for part in figure.parts[1:])
            yield Supply(name, figure, group="Survivors", unseen=body)
        yield Supply("ammo token", components.AMMO_TOKEN, AMMO)
        for card in range(len(TIERS) * ANCHORS):
            look = kit.card(artwork.card_face(card), artwork.CARD_BACK)
            yield Supply(f"{TIERS[card // ANCHORS]} {card % ANCHORS}", look, group="Zombie cards")
        yield Supply("night marker", MOON)
        yield Supply("die", kit.die())
        yield Supply("scavenge die", components.SCAVENGE_DIE)
        yield Supply("supplies tray", components.CRATE)

    def focus(self, state: PilesOfTheDead) -> list[Vec3]:
        width, north = places.MAT_SIZE[0], places.MAT_SIZE[1] / 2
        east = places.depot(state.lanes).position[0] + width / 2
        west = places.SHELTER.position[0] - width / 2
        return [(x, y, 0) for x in (west, east) for y in (-north, north)]

    def gesture(self, state: PilesOfTheDead, ask: Ask[PilesOfTheDead], move: str) -> Gesture | None:
        match move.split():
            case [job, word] if job in JOBS:
                x, y, z = places.on_mat(places.SHELTER, places.job_centre(job)).position
                area = tuple((*corner, z) for corner in rectangle((x, y), places.JOB_SIZE))
                return Gesture(word.title(), places.at_work(job), (x, y, z), area)
            case ["wall", lane]:
                cell = cell_at(LANES[lane], WALL)
                return _put_tile(state, state.supplies.planks[-1], cell)
            case ["steer", name] if name in CELLS:
                return _put_tile(state, state.queue[0][1], CELLS[name])
            case ["stand", name]:
                return _put_figure(state, SURVIVORS[worker(state)], CELLS[name], CELLS[name])
            case [verb, word, lane]:
                station = cell_at(LANES[lane], STATIONS[verb])
                pointed = cell_at(LANES[lane], WALL) if verb == "place" else station
                return _put_figure(state, word.title(), station, pointed)
            case ["body" | "target", name]:
                cell = CELLS[name]
                piece = tile_id(state.stacks[cell][-1]) if state.stacks[cell] else "board"
                return Gesture(piece, None, top_of(state, cell).position, _area(state, cell))
            case ["victim", word]:
                return Gesture(word.title())
        return None

    def attempts(
        self, state: PilesOfTheDead, ask: Ask[PilesOfTheDead], piece: str, point: Vec3
    ) -> Iterator[str]:
        word, cell = piece.lower(), _cell_under(state, point)
        if isinstance(ask, Job) and word in NUMBERS:
            yield from (f"{job} {word}" for job in JOBS)
        elif isinstance(ask, Victim) and word in NUMBERS:
            yield f"victim {word}"
        elif cell is not None:
            lane, rank = GRID.coordinates[cell]
            if isinstance(ask, Order) and word in NUMBERS:
                yield f"{_ORDERS.get(rank, 'defend')} {word} {lane + 1}"
            elif isinstance(ask, Reinforce):
                yield f"wall {lane + 1}"
            elif verb := {Clear: "body", Stand: "stand", Steer: "steer", Aim: "target"}.get(
                type(ask)
            ):
                yield f"{verb} {NAMES[cell]}"

    def describe(self, state: PilesOfTheDead, piece: str, point: Vec3) -> str:
        if piece in SURVIVORS:
            return describing.describe_survivor(state.survivor(NUMBERS[piece.lower()]))
        if (cell := _cell_under(state, point)) is not None:
            return describing.describe_cell(state, cell)
        if piece.startswith(("supplies", "wall tile", "ammo")):
            return describing.describe_supplies(state)
        if piece == "shelter" and not state.is_night:
            return "Pick up a survivor who is standing in the shelter, and put them on a job."
        if piece.startswith("card"):
            return state.notes()[0]
        return describing.describe_scavenge_die() if piece.startswith("scavenge") else ""

    def settling(self, state: PilesOfTheDead) -> Settling:
        # Tiles lie square on one another, so a move can disturb only what it shifts.
        return Settling(awake=frozenset(), reach=2)

    def check(self, state: PilesOfTheDead, reading: Reading) -> None:
        check_table(state, reading)


def _cell_under(state: PilesOfTheDead, point: Vec3) -> int | None:
    cell = GRID.under(point)
    return cell if cell is not None and lane_of(cell) < state.lanes else None


def _area(state: PilesOfTheDead, cell: int) -> tuple[Vec3, ...]:
    return GRID.area(cell, TILE_HEIGHT * len(state.stacks[cell]), inset=2)


def _put_tile(state: PilesOfTheDead, tile: int, cell: int) -> Gesture:
    pose = top_of(state, cell).moved(z=TILE_HEIGHT / 2)
    return Gesture(tile_id(tile), pose, area=_area(state, cell))


def _put_figure(state: PilesOfTheDead, name: str, station: int, pointed: int) -> Gesture:
    spot = top_of(state, pointed).position
    return Gesture(name, top_of(state, station), spot, _area(state, pointed))
