"""Lets time pass on a free table and shows it. At rest, no timer runs."""

import math
import time
from functools import lru_cache

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QPaintEvent

from tabletop.app.orbit_view import OrbitView
from tabletop.app.sandbox.glides import Glides
from tabletop.app.sandbox.load_colours import LoadColours
from tabletop.app.sandbox.noises import Noises
from tabletop.app.sandbox.patches import patch
from tabletop.model import Component, Part, Piece, Pose, Slab
from tabletop.physics.live import TICKS_A_SECOND
from tabletop.render.camera import Camera
from tabletop.render.renderer import renderer
from tabletop.sandbox import rim
from tabletop.sandbox.player import Player
from tabletop.sandbox.things import Thing

_FRAME = 1 / 60
_PHYSICS_A_FRAME = 0.03  # seconds, after which time slows down rather than the window
_LONGEST_FRAME = 0.1
_BETWEEN_SURVEYS = 0.4  # seconds
_HEADROOM = Pose.at(0, 0, 160)  # below which a moving piece casts a shadow
_MOST_GLIDING = 60
_EDGE = 0.5  # mm


class LiveView(OrbitView):
    moved = Signal(list)
    """The pieces that changed, both as they were and as they are."""
    came_to_rest = Signal()

    def __init__(self, player: Player) -> None:
        noises = Noises(player.sandbox)
        super().__init__(noises.speaker)
        self.noises = noises
        self.player = player
        self.load_colours = LoadColours(player.sandbox)
        self.speed = 1.0
        self.is_paused = False
        self.pace = 1.0
        """The share of the speed asked for that physics is keeping up."""
        self._true: dict[str, Piece] = {}
        self._shown: dict[str, Piece] = {}
        self._shadeless: set[str] = set()
        self._glides = Glides()
        self._draft: QImage | None = None
        self._stale: list[Piece] = []
        self._owed = self._framed_at = self._surveyed_at = 0.0
        self._handled_at = self._tick_takes = 0.0
        self._frames = self._timer(self._frame)

    @property
    def is_running(self) -> bool:
        return not self.is_paused and not self.player.sandbox.is_at_rest

    @property
    def is_still(self) -> bool:
        return not self._frames.isActive()

    def shown(self, name: str) -> Piece | None:
        return self._shown.get(name)

    def follow_table(self, glide: bool = True) -> None:
        """Something other than physics has changed the table."""
        scene = self._scene()
        shifted = [n for n, p in scene.items() if n in self._true and p.pose != self._true[n].pose]
        for name in shifted if glide and len(shifted) < _MOST_GLIDING else ():
            if self._true[name].component == scene[name].component:
                self._glides.start(name, self._shown[name].pose)
        while self.player.stirred:
            if deck := scene.get(self.player.stirred.pop()):
                self._glides.start(deck.id, deck.pose.moved(z=10).turned(175))
                self.noises.hear_shuffle(self.player.sandbox.things[deck.id])
        if self.player.sandbox.landed:
            self.noises.hear_hands()
        if not self._shown:
            self._show(scene)
        if self.is_still:
            self._framed_at = time.monotonic() - _FRAME
            self._frames.start(0)

    def step(self) -> None:
        """A sixtieth of a second."""
        for _ in range(TICKS_A_SECOND // 60):
            self.player.tick()
        self.follow_table(glide=False)

    def look_through(self, camera: Camera) -> None:
        self._handled_at = time.monotonic()
        super().look_through(camera)

    def give_way(self) -> None:
        """To the pointer. On a crowded table, a tick or a refining pass is long enough to feel."""
        if self.player.carry:
            self._handled_at = time.monotonic()
        if self._refining.isActive():
            self._refining.start(self._pause())

    def halt(self) -> None:
        self.noises.speaker.hush()
        self._frames.stop()
        self._refining.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stale and self.picture is not None and self._draft is not None:
            # A coil or a rail reaches beyond its piece's own part of the picture.
            joined = self.player.sandbox.joined
            is_apart = not any(piece.joints or piece.id in joined for piece in self._stale)
            is_patched = is_apart and patch(self._draft, self._stale, self.pieces, self.camera)
            self.picture = self._draft if is_patched else None
        self._stale, is_fresh = [], self.picture is None
        super().paintEvent(event)
        if is_fresh and self.picture is not None:
            self._draft = self.picture.copy()
            self.give_way()

    def _refine(self) -> None:
        if self.player.carry or not self.is_still:
            return
        if self._shadeless:
            self._shadeless = set()
            self._set_scene()
        super()._refine()

    def _pause(self) -> int:
        return 150 + len(self.pieces)  # ms

    def _scene(self) -> dict[str, Piece]:
        sandbox, carry = self.player.sandbox, self.player.carry
        things = [*sandbox.things.values(), *(carry.things if carry else ())]
        self.load_colours.refresh()
        pieces = map(self.load_colours.painted, map(_as_seen, things))
        return {piece.id: piece for piece in (*rim.rails(sandbox.size), *pieces)}

    def _frame(self) -> None:
        now = time.monotonic()
        seconds, self._framed_at = now - self._framed_at, now
        is_handled = now < self._handled_at + _LONGEST_FRAME
        if self.is_running and not (is_handled and self._tick_takes > _PHYSICS_A_FRAME):
            self._run(seconds)
        self.noises.play(is_last=not self.is_running)
        self._show(self._scene())
        if self.player.sandbox.live.grip:  # its force changes, though nothing may move
            self.update()
        if self.is_running or self._glides:
            self._frames.start(max(1, round(1000 * (now + _FRAME - time.monotonic()))))
            return
        self.pace = 1
        if not self.is_refined or self._stale or self._shadeless:
            self._refining.start(self._pause())
        self.came_to_rest.emit()

    def _run(self, seconds: float) -> None:
        self._owed += min(seconds, _LONGEST_FRAME) * self.speed * TICKS_A_SECOND
        began, done = time.monotonic(), 0
        while self._owed >= 1 and time.monotonic() < began + _PHYSICS_A_FRAME:
            self.noises.hear_tick(self.player.tick())
            self._owed, done = self._owed - 1, done + 1
            self._tick_takes = (time.monotonic() - began) / done
        self._owed %= 1
        self.pace += 0.1 * (done / (seconds * self.speed * TICKS_A_SECOND) - self.pace)

    def _show(self, scene: dict[str, Piece]) -> None:
        self._true = dict(scene)
        self._glides.advance(scene)
        for name in self.player.sandbox.live.awake & self._shown.keys():
            if _looks_the_same(scene[name], self._shown[name]):
                scene[name] = self._shown[name]
        before, self._shown, self.pieces = self._shown, scene, list(scene.values())
        changed = [n for n in before.keys() | scene.keys() if before.get(n) != scene.get(n)]
        if not changed:
            return
        moving = {name for name in changed if name in scene and name in before}
        is_new = len(moving) < len(changed)
        is_new |= any(before[name].component != scene[name].component for name in moving)
        is_new |= any(before[name].joints != scene[name].joints for name in moving)
        is_due = time.monotonic() > self._surveyed_at + _BETWEEN_SURVEYS
        if is_new or (is_due and moving - self._shadeless):
            self._survey(moving)
        else:
            renderer().move({name: scene[name].pose for name in moving})
            self._shadeless |= {rim.RIM}  # so that the survey is made before refining
        stale = [known[name] for known in (before, scene) for name in changed if name in known]
        self._stale += stale
        self._exposure = None
        self._refining.stop()
        self.moved.emit(stale)
        self.update()

    def _survey(self, moving: set[str]) -> None:
        """A moving piece would leave its contact shadow behind, so until it rests it has none."""
        carried = {thing.id for thing in self.player.carry.things} if self.player.carry else set()
        self._shadeless = (moving | carried) & self._shown.keys()
        self._set_scene()
        self._surveyed_at = time.monotonic()

    def _set_scene(self) -> None:
        """Contact shadows would darken the colours of loads, at the foot of a stack most of all."""
        painted = self.load_colours.loads.bands if self.load_colours.loads else ()
        unshaded: dict[str, list[Pose]] = {name: [] for name in painted if name in self._shown}
        renderer().show(self.pieces, unshaded | {name: [_HEADROOM] for name in self._shadeless})


def _as_seen(thing: Thing) -> Piece:
    """Overlapped cards are edged, or those of one colour would merge into a strip."""
    if not thing.is_overlapped:
        return thing.piece
    return structs.replace(thing.piece, component=_edged(thing.component))


@lru_cache(maxsize=1024)
def _edged(card: Component) -> Component:
    if not isinstance(shape := card.parts[0].shape, Slab):
        return card
    width, depth = (side + 2 * _EDGE for side in (shape.width, shape.depth))
    edge = structs.replace(shape, width=width, depth=depth, height=0.1)
    return structs.replace(
        card, parts=(*card.parts, Part(edge, "card", paint="#57504a", is_coat=True))
    )


def _looks_the_same(a: Piece, b: Piece) -> bool:
    if a.joints != b.joints:
        return False
    is_near = math.dist(a.pose.position, b.pose.position) < 0.1
    return is_near and a.pose.angle_to(b.pose) < 0.1 and a.component == b.component
