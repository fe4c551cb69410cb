"""Where Beaverdam's pieces stand."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec import structs

from tabletop.model import Component, Cylinder, Part, Piece, Pose, Vec2, Vec3
from tabletop.rules import Count, Hole, Laid, Options, Reading, Settling, Setup, Spot, Supply, Table

from ..rules.board import WALL_HEIGHT, WIDTH, Board, marble_diameter
from ..rules.keys import HOUSE, MarbleKey, Site, TreeKey, WedgeKey
from ..rules.room import lying, upright, wedge_pose
from ..rules.state import Beaverdam
from ..rules.water import flowing
from . import components
from .board import furniture
from .checks import check_water
from .components import HOUSE_SPOT, SEATS, SHELF_HEIGHT, TRAY_FLOOR
from .counts import counts

_HOLE = 8.2
_FOOT = Part(Cylinder(_HOLE - 0.2, 14), "plastic", Pose.at(0, 0, -2))
_LIFT = 70.0


def _trees(state: Beaverdam) -> Iterator[Laid]:
    board, cleared = state.board, 0
    for number, tree in enumerate(state.trees):
        pose = tree.pose or upright(state, number, board.holes[tree.home])
        name = TreeKey(number)
        component = components.tree(tree.size, state.limbs(number), board.has_ponds)
        if tree.use == "pulled":
            yield Laid(name, component, board.pose @ pose.moved(z=_LIFT), "held")
        elif tree.use == "log":
            yield Laid(name, component, board.pose @ pose)
        elif tree.use == "cleared":
            yield Laid(name, component, _put_aside(state, number, cleared), "held")
            cleared += 1
        elif tree.use != "discarded":
            yield Laid(name, component, board.pose @ pose, "fixed")


def _put_aside(state: Beaverdam, tree: int, place: int) -> Pose:
    """On the table, beyond the board's right wall."""
    column, row = divmod(place, 16)
    left = WIDTH / 2 + 70 + 160 * column
    return lying(state, tree, (left + state.height(tree) / 2, 600 - 38 * row), 0)


@lru_cache(maxsize=8)
def _marbles(
    board: Board, order: tuple[int, ...], ponds: tuple[Vec2, ...], material: str
) -> list[Laid]:
    laid = []
    for slot, marble in enumerate(order):
        diameter = marble_diameter(marble)
        pose = board.pose @ Pose.at(*(ponds[slot] if ponds else board.slot(slot)), diameter / 2)
        laid.append(Laid(MarbleKey(marble), components.marble(diameter, material), pose))
    return laid


def _with_short_lifted_out(state: Beaverdam, water: list[Laid]) -> Iterator[Laid]:
    """In rows on the table, beside the left wall."""
    places = {marble: divmod(n, 12) for n, marble in enumerate(state.short)}
    for marble, laid in zip(state.marble_order, water, strict=True):
        if marble in places:
            row, along = places[marble]
            pose = Pose.at(
                -WIDTH / 2 - 62 - 17 * row, 17 * along - 150, marble_diameter(marble) / 2
            )
            laid = structs.replace(laid, pose=pose, mobility="held")
        yield laid


def _scenery(state: Beaverdam) -> Iterator[Laid]:
    scenario = state.options.scenario
    if scenario == "house":
        yield Laid("valley", components.valley(), Pose(), "fixed")
        yield Laid(HOUSE, components.house("#b5402c"), Pose.at(0, HOUSE_SPOT, SHELF_HEIGHT))
    for number, (lane, seat) in enumerate(zip(state.board.lanes, SEATS, strict=False)):
        if scenario == "towns":
            spread = min(lane.width / 2 - 24, 45)
            plots = ((-spread, -50, 6), (spread, -98, -8), (-spread / 2, -146, 3))
            for plot, (x, y, degrees) in enumerate(plots):
                pose = Pose.at(lane.middle + x, y, TRAY_FLOOR).turned(degrees)
                yield Laid(f"village {number} {plot}", components.house(seat.colour), pose)
        if state.has_wedges:
            waiting = Pose.at(WIDTH / 2 + 50 + lane.width / 2, 72 * number - 215, 0)
            is_set = any(wedge.lane == number for wedge in state.wedges)
            pose = state.board.pose @ wedge_pose(lane) if is_set else waiting
            yield Laid(WedgeKey(number), components.wedge(lane.width, seat.colour), pose)


class BeaverdamTable(Table[Beaverdam]):
    bearing = -80  # from the side, so that the long board lies across the view and its tilt shows
    pitch = 60

    def inventory(self, state: Beaverdam, setup: Setup[Options]) -> Iterator[Supply]:
        lanes = (centre for lane in state.board.lanes for centre in lane.holes.values())
        holes = tuple(Hole(centre, _HOLE) for centre in (*state.board.holes.values(), *lanes))
        for supply in super().inventory(state, setup):
            if supply.name == "board":
                yield structs.replace(supply, holes=holes)
            elif supply.name.endswith(" tree"):
                yield structs.replace(supply, group=f"{supply.name}s".capitalize(), unseen=(_FOOT,))
            else:
                yield structs.replace(supply, group="Marbles" if supply.name == "marble" else "")

    def spares(self) -> list[Component]:
        colour = SEATS[0].colour
        return [components.house(colour), components.wedge(WIDTH / 2, colour), components.valley()]

    def laid_pieces(self, state: Beaverdam) -> list[Laid | Piece]:
        order, ponds = tuple(state.marble_order), tuple(state.ponds or ())
        water = _marbles(state.board, order, ponds, state.options.material)
        if state.short:
            water = list(_with_short_lifted_out(state, water))
        board = furniture(state.board, state.options.scenario)
        return [*board, *_trees(state), *water, *_scenery(state)]

    def focus(self, state: Beaverdam) -> list[Vec3]:
        """From the top of the board to as much of the tray as the scenario uses."""
        board, half = state.board, WIDTH / 2 + 10
        near = -70 if state.options.scenario in ("basic", "catch-all") else -170
        top = [board.pose.point((x, board.length, WALL_HEIGHT)) for x in (-half, half)]
        wedges = [(half + 60 + board.lanes[0].width, -215.0, 0.0)] * state.has_wedges
        return [*top, (-half, board.length, 0), (-half, near, 0), (half, near, 0), *wedges]

    def locate(self, state: Beaverdam, piece: object, site: Site | None) -> Spot:
        if site is None:
            return Spot()
        board = state.board.pose
        return Spot(site.pose and board @ site.pose, board.point((*site.spot, 0)))

    def counts(self, state: Beaverdam, poses: Mapping[str, Pose]) -> Iterable[Count]:
        return counts(state, poses)

    def settling(self, state: Beaverdam) -> Settling:
        # Only a pull or a log disturbs the water, and each has a step of its own.
        return flowing(seconds=0)

    def check(self, state: Beaverdam, reading: Reading) -> None:
        check_water(state, reading)
