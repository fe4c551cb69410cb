"""The physical side of one move."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from tabletop.match.placing import landing_of
from tabletop.match.secrecy import Audience
from tabletop.match.spectators import Spectator
from tabletop.model.gliding import glide
from tabletop.model.motion import Body, Motion, rounded, standing, with_piece
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose
from tabletop.rules.placing import Put
from tabletop.rules.reading import Settling
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Settle, Steps, steps_from
from tabletop.rules.table import Laid, Table, plain_pieces


@dataclass
class Allowance:
    """The simulated seconds left to a match that a bot only imagines."""

    seconds: float

    def grant(self, settling: Settling) -> Settling:
        granted = min(settling.seconds, self.seconds)
        self.seconds -= granted
        return structs.replace(settling, seconds=granted, until_rest=False)


class Stage:
    """Takes the pieces from where they stood before a move to where they stand after it."""

    def __init__(
        self,
        table: Table[Any],
        laid: list[Piece],
        bodies: dict[str, Body],
        audience: Audience | None,
        allowance: Allowance | None = None,
        overlooked: tuple[type[Exception], ...] = (),
        spectator: Spectator | None = None,
    ) -> None:
        """`overlooked` are the objections of the table's check that do not stop the move."""
        self._overlooked = overlooked
        self._audience = audience
        self._spectator = spectator
        self._table = table
        self._laid = laid
        self._allowance = allowance
        self.bodies = bodies
        self.motions: list[Motion] = []
        self.told: list[str] = []
        """What has been told since the last motion."""

    def settle(self, state: State, step: Settle[Any] | None = None) -> Steps:
        """Answer a Settle step. With none, settle whatever has moved since the last."""
        keyed = list(self._table.laid_pieces(state))
        laid = plain_pieces(keyed) if keyed else self._table.lay_out(state)
        if step is None and laid == self._laid:
            if self.told:
                self._show(self._seen(Motion(standing(laid, self.bodies), {}, {}), state))
            return ()
        from tabletop.physics.settle import settle  # a rules-only match never loads pybullet

        settling = (step or self._table).settling(state)
        if self._allowance:
            settling = self._allowance.grant(settling)

        def watch(opening: Motion) -> Callable[[], None] | None:
            motion = self._record(self._seen(opening, state))
            return self._spectator.follow(motion) if self._spectator else None

        with settle(self._laid, laid, self.bodies, settling, watch) as reading:
            seen, stirred = self.motions[-1], reading.motion().tracks
            tracks = {name: track for name, track in seen.tracks.items() if name in stirred}
            self.motions[-1] = structs.replace(seen, tracks=tracks)
            if self._allowance:
                self._allowance.seconds += max(0, settling.seconds - reading.seconds)
            following = step.read(state, reading) if step else ()
            with suppress(*self._overlooked):
                self._table.check(state, reading)
                for each, piece in zip(keyed, laid, strict=False):
                    if isinstance(each, Laid) and each.check:
                        each.check(reading, piece)
        self._laid, self.bodies = laid, reading.bodies
        return following

    def put_down(self, state: State, ask: Ask[Any], put: Put[Any, Any], move: str) -> Steps:
        """Land the move's piece, and then play the move."""
        if (ground := put.ground(state, ask)) is None:  # a designer has overruled the objection
            return steps_from(ask.play(state, move), ask.play)
        landing = landing_of(put, state, ask, ground, standing(self._laid, self.bodies))
        following = steps_from(ask.play(state, move), ask.play)
        name = str(ground.piece)
        piece = next((p for p in self._table.lay_out(state) if p.id == name), None)
        if piece and piece.mobility == "loose":
            before, self._laid = self._laid, with_piece(self._laid, piece)
            seen = self._audience.sees_put(piece, state) if self._audience else (before, piece)
            if seen:
                self._show(_put_down(*seen, self.bodies, landing.track))
            self.bodies = self.bodies | {name: landing.body}
        return following

    def glide(self, state: State, seconds: float) -> None:
        before, self._laid = self._laid, self._table.lay_out(state)
        motion = glide(before, self._laid, self.bodies, seconds)
        audience = self._audience
        self._show(glide(*audience.follow(state), self.bodies, seconds) if audience else motion)
        bodies = self.bodies.copy()
        for name, track in motion.tracks.items():
            broken = bodies[name].broken if name in bodies else ()
            bodies[name] = rounded(Body(track[-1], broken=broken))
        loose = (piece for piece in self._laid if piece.mobility == "loose")
        self.bodies = {piece.id: bodies.get(piece.id, Body(piece.pose)) for piece in loose}

    def _seen(self, motion: Motion, state: State) -> Motion:
        return self._audience.sees(motion, state, self.bodies) if self._audience else motion

    def _show(self, motion: Motion) -> None:
        motion = self._record(motion)
        if self._spectator:
            self._spectator.show(motion)

    def _record(self, motion: Motion) -> Motion:
        self.motions.append(structs.replace(motion, news=tuple(self.told)))
        self.told.clear()
        return self.motions[-1]


def _put_down(
    before: list[Piece], piece: Piece, bodies: dict[str, Body], track: list[Pose]
) -> Motion:
    from tabletop.geometry.paths import hand_paths  # a rules-only match never loads trimesh

    stood = standing(before, bodies)
    pieces = with_piece(stood, structs.replace(piece, pose=track[0], via=()))
    return Motion(pieces, hand_paths(stood, pieces, {piece.id}), {piece.id: track})
