"""Things in the hand: they ride above the table, and are set down, thrown or put back."""

import math
from collections.abc import Sequence

from tabletop.model import Pose, Vec2
from tabletop.sandbox import columns, dealing, decks, handling, mechanisms, overlaps
from tabletop.sandbox.table import Sandbox, extent_of, middle_of
from tabletop.sandbox.things import FLIP, Thing

FASTEST_THROW = 1500.0  # mm/s

_HOVER = 14.0  # mm
_SNAP_TURN = 15  # degrees
_LEAST_REACH, _REACH = 12.0, 0.36  # of a snap point: mm, and the share of a piece's diagonal
_TUMBLE = 18.0  # rad/s


class Handful:
    """The things are off the table until it ends. Call `Sandbox.remember` before lifting them."""

    def __init__(self, sandbox: Sandbox, things: Sequence[Thing]) -> None:
        self._sandbox = sandbox
        for thing in things:
            if thing.id in sandbox.things:
                sandbox.take(thing.id)
        sandbox.make_room_for(things)
        sandbox.tidy()
        if sum(thing.is_overlapped for thing in things) == 1:
            things = [overlaps.marked(thing, False) for thing in things]
        self.things = sandbox.above_all(handling.loosened([_off_rack(t) for t in things]), _HOVER)

    @property
    def middle(self) -> Vec2:
        return middle_of(self.things)[:2]

    @property
    def bag(self) -> Thing | None:
        """The bag that they would drop into."""
        if any(thing.is_bag or thing.joints for thing in self.things):
            return None
        under = self._under(self.middle)
        return under if under and under.is_bag else None

    @property
    def deck(self) -> Thing | None:
        """The deck, or the lone card, that they are held over, if they are cards of its size."""
        under = columns.card_under(self._sandbox, self.things[0])
        return None if under and under.id in self._sandbox.joined else under

    def landing(self) -> Thing:
        """Where the first of them would come down."""
        first = mechanisms.units(self._aimed())[0]
        return self._sandbox.lowered_as_one(self._sandbox.above_all(first))[0]

    def move_to(self, to: Vec2) -> None:
        """On a grid, they snap to the middle of a like-sized piece beneath, or else of a cell."""
        if self._sandbox.snapping.grid != "none":
            self._square_up()
            to = self._snapped(to)
        x, y = self.middle
        self.shift((to[0] - x, to[1] - y))

    def shift(self, by: Vec2) -> None:
        self._hover([thing.at(thing.pose.moved(*by)) for thing in self.things])

    def turn(self, by: Pose) -> None:
        self._hover(handling.turned(self.things, by))

    def flip(self, bearing: float) -> None:
        self._hover(handling.flipped(self.things, bearing))

    def set_down(self) -> list[str]:
        if bag := self.bag:
            dealing.put_in(self._sandbox, bag, self.things)
            return []
        return self._sandbox.set_down(self._aimed())

    def throw(self, velocity: Vec2) -> list[str]:
        """Cards that are in a run, or over a place that draws them, are set down instead."""
        first = self._aimed()[0]
        if any(thing.is_pinned for thing in self.things):
            return self.set_down()
        if overlaps.is_thin(first) and (first.is_overlapped or first is not self.things[0]):
            return self.set_down()
        speed, rng = math.hypot(*velocity), self._sandbox.rng
        x, y = (v * min(1, FASTEST_THROW / speed) for v in velocity)
        for thing in self.things:
            spin = (0.0, 0.0, rng.uniform(-2, 2))
            if thing.component.faces:
                forward = (-velocity[1] / speed, velocity[0] / speed, 0)
                i, j, k = (_TUMBLE * (f + rng.uniform(-1, 1)) for f in forward)
                spin = (i, j, k)
            self._sandbox.put(thing, (x, y, 0 if decks.is_card(thing.items[0]) else 200), spin)
        return [thing.id for thing in self.things]

    def let_fall(self, height: float) -> list[str]:
        """From so far above where they would land."""
        if any(thing.is_pinned or thing.is_overlapped for thing in self.things):
            return self.set_down()
        rise = self.landing().pose.position[2] + height - self.things[0].pose.position[2]
        rise = max(rise, -_HOVER) if len(self.things) > 1 else rise
        for thing in self.things:
            self._sandbox.put(thing.at(thing.pose.moved(z=rise)))
        return [thing.id for thing in self.things]

    def _aimed(self) -> list[Thing]:
        """Drawn to the end of a column, to a deck or to a snap point, if they are over one."""
        first = self.things[0]
        is_joined = any(thing.joints for thing in self.things)
        if not is_joined and (place := columns.next_place(self._sandbox, self.things)):
            shift = place @ overlaps.frame_of(first).inverse()
            if abs(shift.angles()[2]) > 135:  # it stays the way round that it is held
                shift = place.turned(180) @ overlaps.frame_of(first).inverse()
            lowest, *others = (thing.at(shift @ thing.pose) for thing in self.things)
            return [overlaps.marked(lowest), *others]
        things, deck = self.things, self.deck
        reach = max(_LEAST_REACH, _REACH * _width([first]))
        is_on_a_grid = self._sandbox.snapping.grid != "none"
        if deck and (deck.is_deck or is_on_a_grid) and not first.is_overlapped:
            to = middle_of([deck])[:2]
        elif point := self._sandbox.snapping.point_near(middle_of([first])[:2], reach):
            to = point.at
            if point.turn is not None:
                things = handling.turned(things, Pose().turned(point.turn - facing_of(first)))
        else:
            return things
        x, y, _ = middle_of(things[:1])
        return [thing.at(thing.pose.moved(to[0] - x, to[1] - y)) for thing in things]

    def _hover(self, things: Sequence[Thing]) -> None:
        self._sandbox.make_room_for(things)
        self.things = self._sandbox.above_all(things, _HOVER)

    def _under(self, point: Vec2) -> Thing | None:
        column = self._sandbox.among(self._sandbox.live.within((*point, 0), (*point, math.inf)))
        return max(column, key=lambda thing: thing.extent[1][2], default=None)

    def _snapped(self, to: Vec2) -> Vec2:
        under = self._under(to)
        if (
            under
            and decks.alike(under.items[0], self.things[0].items[0])
            and overlaps.is_thin(under)
        ):
            return to  # whether it joins a deck or a column is settled as it lands
        if under and _width([under]) < 2.2 * _width(self.things):
            return middle_of([under])[:2]
        return self._sandbox.snapping.cell_at(to)

    def _square_up(self) -> None:
        if abs(off := math.remainder(handling.heading_of(self.things[0]), _SNAP_TURN)) > 1e-3:
            self.things = handling.turned(self.things, Pose().turned(-off))


def facing_of(thing: Thing) -> float:
    """In degrees. A card's is the same whichever way up it lies."""
    is_card = decks.is_card(thing.items[0])
    return overlaps.frame_of(thing).angles()[2] if is_card else handling.heading_of(thing)


def _off_rack(thing: Thing) -> Thing:
    """A card that leant there is carried flat."""
    if thing.mobility != "held" or not decks.is_card(thing.items[0]):
        return thing
    flat = Pose(thing.pose.position).turned(handling.heading_of(thing))
    return thing.at(flat if thing.pose.direction((0, 0, 1))[2] >= 0 else flat @ FLIP.turned(180))


def _width(things: Sequence[Thing]) -> float:
    low, high = extent_of(things)
    return math.dist(low[:2], high[:2])
