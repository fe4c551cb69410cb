"""Over There on the table: what is in view, and where a hand goes."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Pose, Vec3, rectangle
from tabletop.rules import Contents, Laid, Settling, Setup, Spot, Supply, Table

from ..rules.board import FIELD
from ..rules.keys import StatSpot, UnitKey
from ..rules.options import WarOptions
from ..rules.state import Battle
from . import faces, places
from .inventory import inventory
from .layout import lying, off_board, pieces
from .piles import contents

_ON_A_CARD = kit.CARD_THICKNESS + 0.1


class WarTable(Table[Battle]):
    def laid_pieces(self, state: Battle) -> Iterator[Laid]:
        return pieces(state)

    def locate(self, state: Battle, piece: object, place: int | StatSpot | None) -> Spot:
        if place is None:
            return Spot()
        if isinstance(place, StatSpot):
            top, centre = FIELD.pose(place.cell, _ON_A_CARD), faces.STAT_SPOTS[place.stat]
            return Spot(None, top.point((*centre, 0)), top.area(rectangle(centre, (14, 20))))
        top = FIELD.pose(place, _ON_A_CARD)
        is_face_up = not isinstance(piece, UnitKey) or state.units[piece.number].is_revealed
        return Spot(lying(top, is_face_up), top.position, FIELD.area(place, _ON_A_CARD))

    def place_at(self, state: Battle, piece: object, point: Vec3) -> int | None:
        return FIELD.under(point)

    def contents(self, state: Battle, seat: int | None) -> Iterator[Contents]:
        return contents(state)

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

    def settling(self, state: Battle) -> Settling:
        return Settling(awake=frozenset(), reach=2)
