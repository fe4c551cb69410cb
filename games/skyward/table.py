"""How a hand plays Skyward, and what is in its box."""

from collections.abc import Iterator
from typing import Any

from tabletop.model import Piece, Vec3
from tabletop.rules import Ask, Gesture, Reading, Settling, Setup, Supply, Table, counted, tally

from . import checks, layout, rosters, words
from .chart import FIRST_OWNERS, PLANET_NAMES, PLANETS
from .components import (
    ATTACK_DIE,
    EVADE_DIE,
    FLAG,
    FLAG_STAND,
    MARKER_HEIGHTS,
    PIP,
    TRAY,
    marker,
    token,
)
from .conquest import Reinforce
from .deployment import Deploy, on_offer
from .forces import A_SIDE, KIND_OF, SEATS, SIDE_OF
from .layout import MARKER_IDS, TILE_IDS, UNIT_IDS
from .places import CELL_OF, GRID, NAME_OF, NAMED, RED, SURFACE, level_of, place_at
from .state import ABOARD, LOST, Skyward
from .turns import Drop, Fire, Orders

_UNIT_OF = {name: unit for names in (UNIT_IDS, MARKER_IDS) for unit, name in enumerate(names)}
_ATTACK_DICE, _EVADE_DICE = 6, 4
_IN_VIEW = (
    *((x, y, 0.0) for x in (-345.0, 345.0) for y in (-266.0, 0.0)),
    *((x, 280.0, 20.0) for x in (-400.0, 400.0)),
    (0.0, 245.0, 60.0),
)


class SkywardTable(Table[Skyward]):
    def lay_out(self, state: Skyward) -> list[Piece]:
        return layout.pieces(state)

    def focus(self, state: Skyward) -> tuple[Vec3, ...]:
        return _IN_VIEW

    def inventory(self, state: Skyward, setup: Setup[Any]) -> list[Supply]:
        """Lamps, halos and the beam are the window's aids, and not in the box."""
        tiles = [piece.component for piece in layout.plain_tiles(state.chart)]
        ground = [tiles[cell] for cells in state.chart.hexes for cell in cells]
        tokens = list(map(token, KIND_OF, SIDE_OF))
        ships = sum(kind.is_ship for kind in KIND_OF)
        return [
            *tally((tile for tile in tiles if tile not in ground), "Space tiles"),
            *tally(ground, "Ground tiles"),
            *tally(tokens[:A_SIDE], "United Planets units"),
            *tally(tokens[A_SIDE:], "Devastator units"),
            *tally(marker(level) for level in MARKER_HEIGHTS for _ in range(ships)),
            Supply("flag", FLAG, len(PLANETS)),
            Supply("flag stand", FLAG_STAND, len(PLANETS)),
            Supply("damage pip", PIP, sum(kind.hull - 1 for kind in KIND_OF)),
            Supply("attack die", ATTACK_DIE, _ATTACK_DICE),
            Supply("evade die", EVADE_DIE, _EVADE_DICE),
            Supply("dice tray", TRAY, 2),
            *tally(map(rosters.roster, range(len(SEATS)))),
        ]

    def gesture(self, state: Skyward, ask: Ask[Skyward], move: str) -> Gesture | None:
        """A hex is touched to go there, and a stack to pick it, board it or fire on it."""
        verb, _, rest = move.partition(" ")
        if verb == "pick" and isinstance(ask, Deploy):
            return Gesture(UNIT_IDS[on_offer(state, ask.seat).get(rest, ask.unit)])
        if verb == "stay" and isinstance(ask, Orders):
            top = layout.top_of_stack(state, ask.unit)
            return Gesture(UNIT_IDS[ask.unit], spot=top, is_button=True)
        if not rest:
            return None
        cell = CELL_OF[NAMED[rest]]
        height = layout.floor(state.chart, cell)
        spot, area = GRID.pose(cell, height).position, GRID.area(cell, height, 2)
        if isinstance(ask, Drop | Reinforce):
            troop = ask.undecided[0] if isinstance(ask, Drop) else ask.unit
            return Gesture(UNIT_IDS[troop], layout.token_pose(NAMED[rest]), spot, area)
        if (unit := state.unit_on(GRID.names[cell])) is not None:
            return Gesture(UNIT_IDS[unit], spot=layout.top_of_stack(state, unit))
        return Gesture(TILE_IDS[cell], spot=spot, area=area)

    def attempts(self, state: Skyward, ask: Ask[Skyward], piece: str, point: Vec3) -> Iterator[str]:
        if isinstance(ask, Drop | Reinforce):
            if (cell := GRID.under(point)) is not None:
                yield f"{'drop' if isinstance(ask, Drop) else 'place'} {GRID.names[cell]}"
        elif (unit := _stack_of(state, piece)) is not None:
            yield f"{_meant_by_touching(state, ask, unit)} {state.hex_name(unit)}"
        elif piece in TILE_IDS and isinstance(ask, Deploy | Orders):
            cell, place = TILE_IDS.index(piece), state.units[ask.unit].place
            level = SURFACE if cell in state.chart.planet_at else max(RED, level_of(place))
            verb = "place" if isinstance(ask, Deploy) else "move"
            yield f"{verb} {NAME_OF[place_at(cell, level)]}"

    def describe(self, state: Skyward, piece: str, point: Vec3) -> str:
        if (unit := _stack_of(state, piece)) is not None:
            return words.description(state, unit)
        if (unit := _UNIT_OF.get(piece)) is not None:
            lost = "Lost: " * (state.units[unit].place == LOST)
            return lost + words.description(state, unit)
        kind, _, number = piece.partition(" ")
        if kind in ("flag", "stand"):
            return _about_planet(state, int(number))
        if piece in TILE_IDS:
            planet = state.chart.planet_at.get(TILE_IDS.index(piece))
            return f"{number}: {'space' if planet is None else _about_planet(state, planet)}"
        if kind in ("attack", "evade"):
            return f"The {kind} dice. Only the highest counts, and a tie is an evasion."
        return ""

    def settling(self, state: Skyward) -> Settling:
        """With the usual iterations, a ship on a tall marker can go on trembling."""
        return Settling(awake=frozenset(), reach=1, iterations=60)

    def check(self, state: Skyward, reading: Reading) -> None:
        checks.check(state, reading)


def _stack_of(state: Skyward, piece: str) -> int | None:
    """The unit on the map that a piece is, carries or rides on."""
    unit = _UNIT_OF.get(piece)
    if unit is not None and state.units[unit].place == ABOARD:
        return next(n for n, ship in enumerate(state.units) if unit in ship.passengers)
    return unit if unit is not None and state.units[unit].place >= 0 else None


def _meant_by_touching(state: Skyward, ask: Ask[Skyward], unit: int) -> str:
    is_enemy = not state.is_friend(unit)
    if isinstance(ask, Fire) or (isinstance(ask, Orders) and is_enemy):
        return "fire"
    if isinstance(ask, Deploy | Orders) and KIND_OF[unit].is_ship and not KIND_OF[ask.unit].is_ship:
        return "board"
    return "place" if isinstance(ask, Deploy) else "pick"


def _about_planet(state: Skyward, planet: int) -> str:
    owner = state.owners[planet]
    how = "owned" if owner == FIRST_OWNERS[planet] else "captured"
    troops = counted(len(state.troops_on(planet, owner)), "ground unit")
    return f"{PLANET_NAMES[planet]}, {how} by the {SEATS[owner].name}, who have {troops} there"
