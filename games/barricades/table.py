"""The table of Barricades, and what physics has to confirm about it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tabletop import kit
from tabletop.model import Piece, Vec3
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
    tally,
)

from . import board, describing, faces, gestures, houses, layout, miniatures, plan
from .items import ABILITIES, COPIES, title
from .orders import ARMY_CARDS, card_name
from .palette import SEATS
from .state import CUBES, Rising
from .streets import PLACES, STREETS, UNITS, WALLS, wall_name

_CORNER = plan.CUBE / 2 - 1.5
"""A ray this far from a column's middle, both ways, misses a pawn that stands on it."""
_TOLERANCE = 1.0
_ROUND_A_WALL = ((-130, -90, 0), (130, -90, 0), (-130, 40, 100), (130, 40, 100))


class BarricadesTable(Table[Rising]):
    def lay_out(self, state: Rising) -> list[Piece]:
        return list(layout.pieces(state))

    def inventory(self, state: Rising, setup: Setup[Options]) -> Iterator[Supply]:
        yield Supply("board", board.board())
        yield Supply("terrace", houses.terrace(), len(houses.terraces()))
        yield from tally(miniatures.CUBE_KINDS * (CUBES // len(miniatures.CUBE_KINDS)), "Cubes")
        yield from tally([miniatures.MARKER])
        yield from tally(map(miniatures.pawn, range(len(SEATS))), "Pawns")
        yield from tally(
            [*map(miniatures.army_piece, range(len(UNITS)))] * len(STREETS), "Army pieces"
        )
        for kind, copies in COPIES.items():
            yield Supply(title(kind), faces.item_card(kind), copies, "Item cards")
        names = [card_name(card, state.extras).title() for card in ARMY_CARDS]
        for name, copies in Counter(names).items():
            card = faces.army_card(names.index(name), state.extras)
            yield Supply(f"Order: {name}", card, copies, "Army cards")
        for ability in ABILITIES:
            yield Supply(ability, faces.ability_card(ability), 1, "Ability cards")
        for seat, known in enumerate(SEATS):
            yield Supply(f"{known.name} mat", board.mat(seat, known.name), 1, "Mats")

    def focus(self, state: Rising) -> list[Vec3]:
        """A person who is building gets a close view of the wall."""
        if state.building_site is None or state.rebel.is_bot:
            return []
        foot = plan.on_wall(state.building_site, 2, 0)
        return [foot.moved(x, y, z).position for x, y, z in _ROUND_A_WALL]

    def gesture(self, state: Rising, ask: Ask[Rising], move: str) -> Gesture | None:
        return gestures.gesture(state, ask, move)

    def attempts(self, state: Rising, ask: Ask[Rising], piece: str, point: Vec3) -> Iterable[str]:
        return gestures.attempts(state, ask, piece, point)

    def describe(self, state: Rising, piece: str, point: Vec3) -> str:
        return describing.describe(state, piece, point)

    def settling(self, state: Rising) -> Settling:
        """Tall columns sway for ever in the solver, so only the pawn and what has moved run."""
        pawn = frozenset({layout.pawn_id(state.seat)})
        return Settling(awake=pawn, reach=5, steps_per_second=1920, rest_speed=2)

    def check(self, state: Rising, reading: Reading) -> None:
        if not reading.at_rest:
            raise CheckFailed("The pieces did not come to rest.")
        for wall in WALLS:
            for column, height in enumerate(state.wall(wall)):
                foot = plan.on_wall(wall, column, 0)
                corner = foot.moved(*foot.direction((_CORNER, _CORNER, 0)))
                what = f"Column {column + 1} of {PLACES[wall].upper()}"
                kit.check_stack(reading, what, corner, plan.CUBE, height)
        for cube in map(layout.cube_id, range(CUBES)):
            if (offset := reading.offset(cube)) > _TOLERANCE:
                raise CheckFailed(f"{cube} is {offset:.0f} mm out of its column.")
        if state.is_flag_up:
            wall, pawn = state.rebel.place, layout.pawn_id(state.seat)
            top = layout.cube_id(state.top_cube(wall, layout.flag_column(state)))
            if reading.supports(pawn) != {top}:
                raise CheckFailed(f"{pawn} does not rest on top of {wall_name(wall)}.")
        plan.TRACK.check(reading, layout.MARKER, state.track, plan.SURFACE)
