"""The person at a free table: what they point at, have selected and are carrying."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.layouts.snapping import GridKind, SnapPoint
from tabletop.model import Pose, Vec2
from tabletop.rules import counted
from tabletop.sandbox import columns, dealing, gathering, handling, tries
from tabletop.sandbox.carrying import Handful, facing_of
from tabletop.sandbox.table import Sandbox, Tableau, middle_of
from tabletop.sandbox.things import FLIP, Thing
from tabletop.sandbox.zones import Drawn

LOCKED = "That is locked. Press L to unlock it."
JOINED = "That is part of a mechanism. Remove its joints first."

_SAME_POINT = 10.0  # mm


class Player:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.pointed: str | None = None
        self.carry: Handful | None = None
        self.seat = 0
        self.bearing = 0.0
        self.rolled: list[str] = []
        """Dice whose values are yet to be announced."""
        self.stirred: list[str] = []
        """Decks that have been shuffled since anyone looked."""
        self.strength = 10.0
        """The most newtons that the hand pushes with."""
        self.drop_height = 100.0
        self.tried: tries.Try | None = None
        """The last flick, throw, drop, spin or push."""
        self.zones: list[Drawn] = []
        self._selected: list[str] = []

    @property
    def selected(self) -> list[Thing]:
        return self.sandbox.among(self._selected)

    @property
    def targets(self) -> list[Thing]:
        """What a tool acts on: what is carried, or else pointed at, or else selected."""
        if self.carry:
            return self.carry.things
        pointed, selected = self.sandbox.things.get(self.pointed or ""), self.selected
        is_scenery = pointed and selected and pointed.is_locked and not dealing.is_pile(pointed)
        return selected if pointed is None or is_scenery or pointed in selected else [pointed]

    def tableau(self) -> Tableau:
        """The whole table, with whatever is carried back where it came from."""
        return self.sandbox.last_remembered() if self.carry else self.sandbox.tableau()

    def tick(self) -> set[str]:
        """As the sandbox's, while watching what comes of the last try."""
        awake = self.sandbox.tick()
        if self.tried:
            self.tried.watch(self.sandbox)
        return awake

    def select(self, names: Sequence[str]) -> None:
        self._selected = list(dict.fromkeys(names))

    def select_all(self) -> None:
        self.select([name for name, thing in self.sandbox.things.items() if not thing.is_locked])

    def select_next(self, step: int) -> None:
        """In reading order."""

        def place(thing: Thing) -> Vec2:
            return -round(thing.pose.position[1] / 60), thing.pose.position[0]

        if names := [thing.id for thing in sorted(self.sandbox.things.values(), key=place)]:
            now = names.index(self.selected[0].id) if self.selected else min(0, -step)
            self.select([names[(now + step) % len(names)]])
            self.pointed = None

    def toggle(self, name: str) -> None:
        others = [other for other in self._selected if other != name]
        self.select(others if name in self._selected else [*others, name])

    @contextmanager
    def doing(self, deed: str) -> Iterator[None]:
        """One step of undo. If it is refused, nothing has changed."""
        self.put_back()
        self.sandbox.remember(deed)
        try:
            yield
        except BadInput:
            self.sandbox.abandon()
            raise
        self.sandbox.tidy()

    def undo(self) -> None:
        self.put_back() if self.carry else self.sandbox.undo()

    def redo(self) -> None:
        self.put_back()
        self.sandbox.redo()

    def tilt(self, to: Vec2) -> None:
        """A run of adjustments is undone as one."""
        self.put_back()
        if self.sandbox.undoable != "tilt" or self.sandbox.redoable:
            self.sandbox.remember("tilt")
        self.sandbox.tilt_to(to)

    def set_grid(self, grid: GridKind, spacing: float) -> None:
        snapping = structs.replace(self.sandbox.snapping, grid=grid, spacing=spacing)
        if self.carry:  # it is changed under the hand, which keeps what it holds
            self.sandbox.snapping = snapping
        elif snapping != self.sandbox.snapping:
            with self.doing("grid"):
                self.sandbox.snapping = snapping

    def snap_point_for(self, at: Vec2) -> SnapPoint:
        """The one that is there, or else a new one: under the piece that is pointed at, if any."""
        point, thing = SnapPoint(at), self.sandbox.things.get(self.pointed or "")
        if thing and not handling.is_floor(thing):
            point = SnapPoint(middle_of([thing])[:2], round(facing_of(thing), 1))
        elif self.sandbox.snapping.grid != "none":
            point = SnapPoint(self.sandbox.snapping.cell_at(at))
        x, y = (round(along, 2) for along in point.at)
        known = self.sandbox.snapping.point_near(point.at, _SAME_POINT)
        return known or structs.replace(point, at=(x, y))

    def toggle_snap_point(self, point: SnapPoint) -> None:
        points = self.sandbox.snapping.points
        others = tuple(other for other in points if other != point)
        self.set_snap_points(others if point in points else (*points, point))

    def set_snap_points(self, points: tuple[SnapPoint, ...]) -> None:
        with self.doing("snap points"):
            self.sandbox.snapping = structs.replace(self.sandbox.snapping, points=points)

    def gather_all(self) -> str:
        """Every deck is made whole."""
        with self.doing("gather all"):
            if not (made := gathering.gather(self.sandbox)):
                raise BadInput("There is no deck to gather cards into.")
        cards = counted(sum(len(deck.items) for deck in made), "card")
        return f"Gathered {cards} into {counted(len(made), 'deck')}."

    def return_from_hand(self, index: int, under: bool) -> None:
        """A card goes back on top of its deck, or under it."""
        with self.doing("return"):
            gathering.put_back(
                self.sandbox, [self.sandbox.hands[self.seat].pop(index)], under, None
            )

    def bump(self, speed: float) -> None:
        """A knock on the player's edge of the table, which leaves the pieces behind."""
        x, y, _ = Pose().turned(self.bearing).direction((0, -speed, 0))
        with self.doing("bump"):
            self.sandbox.live.bump((x, y))

    def lift(self, name: str, whole: bool = True) -> None:
        """The thing with any others selected, or else one piece out of a deck or a bag.

        Of overlapped cards it is the whole group, or else this card and those below it in a column.
        """
        thing, selected = self.sandbox.things[name], self.selected
        group = [thing, *(t for t in selected if t is not thing)] if thing in selected else [thing]
        draws = not whole and len(group) == 1 and dealing.is_pile(thing)
        if thing.is_locked and not draws:
            raise BadInput(LOCKED)
        if thing.is_overlapped and len(group) == 1 and not draws:
            group = (columns.group_of if whole else columns.run_from)(self.sandbox, thing)
        elif thing.is_overlapped:
            group.sort(key=lambda each: (not each.is_overlapped, each.pose.position[2]))
        with self.doing("draw" if draws else "move"):
            if draws:
                things = [dealing.draw(self.sandbox, name)]
            else:
                free = handling.with_partners(self.sandbox, [t for t in group if not t.is_locked])
                things = handling.with_riders(self.sandbox, free)
            self.carry = Handful(self.sandbox, things)
        # A run is not left selected, or the next drag from its middle would bring all of it.
        is_one = draws or (thing.is_overlapped and not (len(selected) > 1 and thing in selected))
        self.select([thing.id for thing in (things[:1] if is_one else group)])

    def lift_copy(self, thing: Thing, at: Vec2) -> None:
        with self.doing("add"):
            self.sandbox.check_room(1)
            [thing] = gathering.as_new_decks(self.sandbox, [thing])
            pose = thing.pose.turned(round(self.bearing / 90) * 90).moved(*at)
            self._hold(structs.replace(thing, id=self.sandbox.new_id(), pose=pose))

    def lift_from_hand(self, index: int, at: Vec2, face_down: bool = False) -> None:
        with self.doing("play"):
            self.sandbox.check_room(1)
            pose = Pose.at(*at, 0).turned(round(self.bearing / 90) * 90)
            item = self.sandbox.hands[self.seat].pop(index)
            self._hold(self.sandbox.new(item, pose @ FLIP if face_down else pose))

    def give(self, index: int, seat: int) -> None:
        with self.doing("give"):
            self.sandbox.hands[seat].append(self.sandbox.hands[self.seat].pop(index))

    def put_back(self) -> None:
        if self.carry:
            self.carry = None
            self.sandbox.abandon()

    def set_down(self) -> None:
        if carry := self.carry:
            self.carry = None
            landed = carry.set_down()
            self.select([name for name in landed if name in self._selected] or landed[:1])

    def throw(self, velocity: Vec2) -> None:
        if carry := self.carry:
            self.carry = None
            self.rolled = [thing.id for thing in carry.things if thing.component.faces]
            self._note(carry.throw(velocity), "throw")

    def let_fall(self) -> None:
        if carry := self.carry:
            self.carry = None
            self.rolled = [thing.id for thing in carry.things if thing.component.faces]
            self._note(carry.let_fall(self.drop_height), "drop")

    def _note(self, names: list[str], how: tries.Launch) -> None:
        """Unless they were only set down after all."""
        things = self.sandbox.among(names)
        is_moving = how == "drop" or any(any(self.sandbox.live.body(t.id).velocity) for t in things)
        if things and is_moving and not any(t.is_pinned or t.is_overlapped for t in things):
            self.tried = tries.launched(self.sandbox, names, how)

    def pocket(self, index: int) -> None:
        """What is carried goes into the hand, before this card."""
        if carry := self.carry:
            if any(thing.joints for thing in carry.things):
                self.put_back()
                raise BadInput(JOINED)
            self.carry = None
            self.sandbox.hands[self.seat][index:index] = dealing.pocketed(carry.things)

    def _hold(self, thing: Thing) -> None:
        self.carry = Handful(self.sandbox, [thing])
        self.select([thing.id])
