"""The free table: its things and hands, the passing of time, and undo."""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.layouts.snapping import Snapping
from tabletop.model import TABLE, Joint, Pose, Vec2, Vec3
from tabletop.model.motion import STILL, Body
from tabletop.physics.live import TICKS_A_SECOND, LiveTable
from tabletop.sandbox import decks, mechanisms, overlaps, rim
from tabletop.sandbox.things import Item, Thing

MOST_THINGS, MOST_SEATS = 3000, 8
STEEPEST = 45.0  # degrees

_UNDO_STEPS, _MOST_HEARD = 200, 12
_CLEARANCE = 0.5  # mm

Hands = tuple[tuple[Item, ...], ...]


class Tableau(Struct, frozen=True):
    """The whole table at one moment."""

    things: tuple[Thing, ...] = ()
    hands: Hands = ((), ())
    size: Vec2 = rim.SIZES[0]
    tilt: Vec2 = (0.0, 0.0)
    moving: dict[str, Body] | None = None
    """None where it is not known what is at rest."""
    autosave: str = ""
    """The file that keeps it. Undoing the opening of another table brings this back too."""
    is_handled: bool = False
    """Whether anyone has touched it since it was opened."""
    snapping: Snapping = Snapping()


class Sandbox:
    def __init__(self, tableau: Tableau | None = None, seed: int | None = None) -> None:
        self.things: dict[str, Thing] = {}
        self.hands: list[list[Item]] = []
        self.size: Vec2 = (0.0, 0.0)
        self.tilt: Vec2 = (0.0, 0.0)
        self.live = LiveTable()
        self.rng = Random(seed)
        self.landed: deque[Thing] = deque(maxlen=_MOST_HEARD)
        """What has been put down since anyone listened."""
        self.deeds = 0
        """Goes up whenever anything is done or undone."""
        self.broken: list[tuple[Thing, Joint]] = []
        """The joints that have broken since anyone looked."""
        self._unsettled: set[str] = set()  # overlapped cards whose neighbours have changed
        self._numbers = itertools.count(1)
        self._thrown: set[str] = set()
        self._past: deque[tuple[str, Tableau]] = deque(maxlen=_UNDO_STEPS)
        self._future: list[tuple[str, Tableau]] = []
        self.restore(tableau or Tableau())

    @property
    def is_at_rest(self) -> bool:
        return not self.live.awake

    @property
    def slope(self) -> float:
        """In degrees, the steepest way."""
        x, y, z = self.live.gravity
        return math.degrees(math.atan2(math.hypot(x, y), -z))

    @property
    def undoable(self) -> str | None:
        return self._past[-1][0] if self._past else None

    @property
    def redoable(self) -> str | None:
        return self._future[-1][0] if self._future else None

    @property
    def joined(self) -> dict[str, frozenset[str]]:
        """The mechanism of each thing that is part of one."""
        return mechanisms.among(self.things.values())

    def tableau(self) -> Tableau:
        moving = {name: self.live.body(name) for name in self.live.awake}
        hands = tuple(map(tuple, self.hands))
        things, size, tilt = tuple(self.things.values()), self.size, self.tilt
        return Tableau(
            things, hands, size, tilt, moving, self.autosave, self._is_handled, self.snapping
        )

    def last_remembered(self) -> Tableau:
        return self._past[-1][1]

    def restore(self, tableau: Tableau) -> None:
        self.live.grip = None
        self.deeds += 1
        if tableau.size != self.size:
            self.size = tableau.size
            for fence in rim.fences(self.size):
                self.live.put(fence)
        if tableau.tilt != self.tilt:
            self.tilt_to(tableau.tilt)
        wanted, moving = {thing.id: thing for thing in tableau.things}, tableau.moving or {}
        for name in self.things.keys() - wanted.keys():
            self.take(name)
        for name, thing in wanted.items():
            if body := moving.get(name):
                self.put(thing, body.velocity, body.spin)
            elif self.things.get(name) is not thing:
                self.put(thing)
        if tableau.moving is not None and not self.live.scales:
            self.live.lull(wanted.keys() - moving.keys())
        self.hands = [list(hand) for hand in tableau.hands]
        self._unsettled.clear()
        self.snapping: Snapping = tableau.snapping
        self.autosave: str = tableau.autosave
        self._is_handled: bool = tableau.is_handled

    def remember(self, deed: str) -> None:
        """Call before each change that can be undone."""
        self._past.append((deed, self.tableau()))
        self._future.clear()
        self.deeds += 1
        self._is_handled = True

    def abandon(self) -> None:
        """Go back to the last `remember`, as if it had never been."""
        self.restore(self._past.pop()[1])

    def undo(self) -> None:
        if self._past:
            self._future.append((self._past[-1][0], self.tableau()))
            self.abandon()

    def redo(self) -> None:
        if self._future:
            deed, tableau = self._future.pop()
            self._past.append((deed, self.tableau()))
            self.restore(tableau)

    def new_id(self) -> str:
        return f"#{next(self._numbers)}"

    def new(self, item: Item, pose: Pose) -> Thing:
        """Not yet on the table."""
        return Thing(self.new_id(), (item.facing(False),), pose)

    def check_room(self, count: int) -> None:
        if len(self.things) + count > MOST_THINGS:
            raise BadInput(f"the table holds at most {MOST_THINGS:,} separate pieces")

    def put(self, thing: Thing, velocity: Vec3 = STILL, spin: Vec3 = STILL) -> None:
        """Exactly there, in place of any thing with its id."""
        if thing.lifted:
            thing = structs.replace(thing, lifted=0.0)
        if thing.is_overlapped and velocity != STILL:
            thing = overlaps.marked(thing, False)
        if old := self.things.get(thing.id):
            self._unsettle_around(old)
        if thing.is_overlapped:
            self._unsettled.add(thing.id)
        self.things[thing.id] = thing
        if thing.mobility == "held":
            self.live.take(thing.id)
        else:
            self.live.put(thing.piece, velocity, spin)
        if velocity != STILL:
            self._thrown.add(thing.id)

    def take(self, name: str) -> Thing:
        self._unsettle_around(self.things[name])
        self.live.take(name)
        self._thrown.discard(name)
        return self.things.pop(name)

    def above_all(self, things: Sequence[Thing], by: float = _CLEARANCE) -> list[Thing]:
        """These, which are off the table, moved as one to be inside the rim and over all else."""
        low, high = extent_of(things)
        room = [side / 2 - _CLEARANCE for side in self.size]
        x, y = (max(0, -room[n] - low[n]) + min(0, room[n] - high[n]) for n in (0, 1))
        inside = [thing.at(thing.pose.moved(x, y)) for thing in things]
        top = self.live.top_under([thing.extent for thing in inside])
        rise = max([top + by - low[2], *(-thing.lifted for thing in inside if thing.is_pinned)])
        return [thing.at(thing.pose.moved(z=rise)) for thing in inside]

    def lowered_as_one(self, things: Sequence[Thing]) -> list[Thing]:
        """Until one of them touches, or a pin in the table is at its own height again."""
        if len(things) == 1 and not things[0].joints:
            return [self.lowered(things[0])]
        drops = [self.live.drop_to_touch(structs.replace(t.piece, joints=())) for t in things]
        drop = min(drops + [thing.lifted for thing in things if thing.is_pinned])
        return [thing.at(thing.pose.moved(z=-drop)) for thing in things]

    def lowered(self, thing: Thing) -> Thing:
        """Straight down until it touches."""
        if overlaps.can_overlap(thing):  # on other cards, it is placed exactly
            (west, south, low), (east, north, _) = thing.extent
            below = self.among(self.live.within((west, south, 0), (east, north, low)))
            below = [t for t in below if t.id != thing.id and t.extent[0][2] < low - 0.01]
            highest = max(below, key=lambda other: other.extent[1][2], default=None)
            if highest and overlaps.overlapping(thing, [highest]):
                return thing.at(thing.pose.moved(z=highest.extent[1][2] - low))
        return thing.at(thing.pose.moved(z=-self.live.drop_to_touch(thing.piece)))

    def overlapping(self, card: Thing) -> list[Thing]:
        """The cards of its size that it touches, above and below."""
        return overlaps.overlapping(card, self.among(self.live.within(*card.extent)))

    def overlapped_on(self, thing: Thing) -> list[Thing]:
        """The overlapped cards that lie on it, and on those, which would not give way to it."""
        found: dict[str, Thing] = {}
        waiting = [thing]
        while waiting:
            low, high = waiting.pop().extent
            for other in self.among(self.live.within(low, high)):
                is_on_it = other.is_overlapped and other.extent[0][2] > high[2] - overlaps.TOUCHING
                if is_on_it and other.id not in found and other.id != thing.id:
                    found[other.id] = other
                    waiting.append(other)
        return list(found.values())

    def tidy(self) -> None:
        """Overlapped cards sink into any gap beneath them, and one left alone is loose again.

        A joint goes when its other end has.
        """
        for thing in [thing for thing in self.things.values() if thing.joints]:
            kept = tuple(j for j in thing.joints if j.to == TABLE or j.to in self.things)
            if kept != thing.joints:
                self.put(structs.replace(thing, joints=kept))
        moved: set[str] = set()
        while cards := [card for card in self.among(self._unsettled) if card.is_overlapped]:
            card = min(cards, key=lambda card: card.extent[0][2])
            low = card.extent[0][2]
            is_borne = any(other.extent[0][2] < low for other in self.overlapping(card))
            if low > overlaps.TOUCHING and not is_borne:
                waiting = set(self._unsettled)
                sunk = self.lowered(self.take(card.id))
                if card.pose.position[2] - sunk.pose.position[2] < overlaps.TOUCHING / 2:
                    sunk, self._unsettled = card, waiting
                self.put(sunk)
            self._unsettled.discard(card.id)
            moved.add(card.id)
        for card in self.among(moved):
            if not (overlaps.can_overlap(card) and self.overlapping(card)):
                self.put(overlaps.marked(card, False))
        self._unsettled.clear()

    def set_down(self, things: Sequence[Thing]) -> list[str]:
        """Lower each from above without a bump. Gives their ids, or those of decks they join."""
        for thing in things:
            if thing.id in self.things:
                self.take(thing.id)
        self.make_room_for(things)
        landed = []
        units = mechanisms.units(self.above_all(things))
        for unit in sorted(units, key=lambda unit: extent_of(unit)[0][2]):
            for thing in self.lowered_as_one(unit):
                self.put(thing)
            for thing in unit:
                self.landed.append(thing)
                landed.append(self._join_deck(thing.id))
                self._overlap(self.things[landed[-1]])
        self.tidy()
        return list(dict.fromkeys(landed))

    def make_room_for(self, things: Sequence[Thing]) -> None:
        low, high = extent_of(things)
        while any(high[n] - low[n] > self.size[n] - 2 * _CLEARANCE for n in (0, 1)):
            self.resize(next((s for s in rim.SIZES if s > self.size), (2 * self.size[0],) * 2))

    def resize(self, size: Vec2) -> None:
        """No smaller than what it holds."""
        needed = rim.size_for(list(self.things.values()))
        size = (max(size[0], needed[0]), max(size[1], needed[1]))
        self.restore(structs.replace(self.tableau(), size=size))

    def deck_under(self, thing: Thing) -> Thing | None:
        if not decks.is_card(thing.items[0]) or thing.joints or thing.id in (joined := self.joined):
            return None
        (west, south, low), high = thing.extent
        near = self.among(self.live.within((west, south, low - 1), high))
        near = [other for other in near if other.is_deck or not other.is_locked]
        near = [other for other in near if other.id not in joined]
        under = [other for other in near if other.id != thing.id and decks.lies_on(thing, other)]
        under = [deck for deck in under if not self.overlapped_on(deck)]  # it would grow into them
        return max(under, key=lambda other: other.extent[1][2], default=None)

    def among(self, names: Iterable[str]) -> list[Thing]:
        return [self.things[name] for name in names if name in self.things]

    def tilt_to(self, tilt: Vec2) -> None:
        """Degrees downhill to the east and to the north."""
        east, north = (max(-STEEPEST, min(STEEPEST, degrees)) for degrees in tilt)
        self.tilt = (east, north)
        self.live.tilt(east, north)

    def seat(self, players: int) -> None:
        """Never so few that a hand would be lost."""
        holding = max((seat + 1 for seat, hand in enumerate(self.hands) if hand), default=1)
        players = max(holding, min(MOST_SEATS, players))
        self.hands = (self.hands + [[] for _ in range(players)])[:players]

    def tick(self) -> set[str]:
        """Let a moment pass. Gives the things that were awake in it."""
        awake = self.live.tick()
        has_overlaps = any(thing.is_overlapped for thing in self.things.values())
        for name in awake:
            was, pose = self.things[name], self.live.pieces[name].pose
            joints = self.live.pieces[name].joints
            self.broken += [(was, joint) for joint in was.joints if joint not in joints]
            if has_overlaps and math.dist(was.pose.position, pose.position) > overlaps.TOUCHING:
                self._unsettle_around(was)  # cards may have been lying on it
            self.things[name] = structs.replace(was, pose=pose, joints=joints)
        for thing in sorted(self.among(self._thrown - awake), key=lambda t: t.pose.position[2]):
            self._thrown.discard(thing.id)
            self._join_deck(thing.id)
        if not awake:
            self.tidy()
        return awake

    def settle(self, seconds: float = 20) -> bool:
        """Whether everything came to rest in that time."""
        for _ in range(round(seconds * TICKS_A_SECOND)):
            if self.is_at_rest:
                break
            self.tick()
        return self.is_at_rest

    def _overlap(self, card: Thing) -> None:
        """A card that has come down partly on others stays so, and so do they."""
        if overlaps.can_overlap(card) and (touched := self.overlapping(card)):
            joined = self.joined
            for each in (*touched, card):
                if not each.is_overlapped and each.id not in joined:
                    self.put(overlaps.marked(each))

    def _unsettle_around(self, thing: Thing) -> None:
        near = self.among(self.live.within(*thing.extent))
        self._unsettled.update(other.id for other in near if other.is_overlapped)

    def _join_deck(self, name: str) -> str:
        if (deck := self.deck_under(self.things[name])) is None:
            return name
        cards = decks.cards_of(deck) + decks.cards_of(self.take(name))
        self.put(decks.restacked(deck, cards))
        return deck.id


def extent_of(things: Sequence[Thing]) -> tuple[Vec3, Vec3]:
    lows, highs = zip(*(thing.extent for thing in things), strict=True)
    (west, south, low), (east, north, high) = (
        map(min, zip(*lows, strict=True)),
        map(max, zip(*highs, strict=True)),
    )
    return (west, south, low), (east, north, high)


def middle_of(things: Sequence[Thing]) -> Vec3:
    low, high = extent_of(things)
    return Pose(low).towards(Pose(high), 0.5).position
