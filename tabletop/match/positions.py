"""Frozen positions, and their way to and from a save."""

import functools
import operator
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tabletop.common.errors import BadInput
from tabletop.model.motion import Body
from tabletop.rules.game import Game, steps_of
from tabletop.rules.state import State
from tabletop.rules.steps import Glide, Pause, Secret, Step, Tell
from tabletop.store.saves import Author, Snapshot

Stack = tuple[Step[Any], ...]

freeze = msgspec.json.Encoder().encode
_fields_of = msgspec.json.Decoder(dict[str, Raw]).decode


class Position(Struct, frozen=True, gc=False):
    """A moment of a match, and the move that led to it. Clones share these."""

    state: bytes
    steps: Stack
    bodies: dict[str, Body]
    move: str = ""
    by: Author | None = None
    secret: Secret | None = None
    seconds: float = 0.0
    """How long the move took in the window."""
    note: str = ""
    news: tuple[str, ...] = ()
    """What was told to everyone after the move."""
    is_edited: bool = False
    """Whether a designer has changed this position or one before it."""
    stacked: tuple[str, ...] = ()
    """Draws that a designer has fixed. Each is made at the first chance that allows it."""

    def sharing_with(self, earlier: "Position") -> "Position":
        """With one copy of each body that has not moved, which spares a long game 65 MB."""
        known = earlier.bodies
        bodies = {n: known[n] if known.get(n) == body else body for n, body in self.bodies.items()}
        return msgspec.structs.replace(self, bodies=known if self.bodies == known else bodies)

    def told_to(self, seat: int | None, is_over: bool = False) -> str:
        """The move, or its cover. A designer's edits come out once the game is over."""
        if self.secret is None or seat in self.secret.seats or (is_over and self.by == "designer"):
            return self.move
        return self.secret.cover


_STORED_AS_THEY_ARE = set(Position.__struct_fields__) - {"state", "steps", "bodies"}


@functools.cache
def _decoders(game: Game[Any]) -> tuple[msgspec.json.Decoder[State], msgspec.json.Decoder[Stack]]:
    any_step: Any = functools.reduce(operator.or_, steps_of(game), Tell | Pause | Glide)
    return msgspec.json.Decoder(game.state), msgspec.json.Decoder(tuple[any_step, ...])


def thaw(game: Game[Any], state: bytes) -> State:
    try:
        return _decoders(game)[0].decode(state)
    except msgspec.ValidationError as error:
        raise BadInput(f"{game.state.__name__} holds a value of the wrong type: {error}") from None


def to_snapshots(
    positions: Sequence[Position], after: Position | None = None
) -> Iterator[Snapshot]:
    """`after` is the position that they follow, unless they start at the set-up."""
    before = after.bodies if after else {}
    known = _fields_of(after.state) if after else {}
    for position in positions:
        changes = {} if position.bodies == before else _changes(before, position.bodies)
        fields = _fields_of(position.state)
        state = {name: value for name, value in fields.items() if value != known.get(name)}
        steps, known = Raw(freeze(position.steps)), fields
        yield Snapshot(state, steps, changes, **_common(position))
        before = position.bodies


def _common(either: Position | Snapshot) -> dict[str, Any]:
    return {name: getattr(either, name) for name in _STORED_AS_THEY_ARE}


def _changes(before: dict[str, Body], after: dict[str, Body]) -> dict[str, Body | None]:
    # Testing for the very same object first spares a long game half a million comparisons.
    new = {
        n: body for n, body in after.items() if (old := before.get(n)) is not body and old != body
    }
    return dict.fromkeys(sorted(before.keys() - after.keys())) | new


def from_snapshots(game: Game[Any], snapshots: Sequence[Snapshot]) -> Iterator[Position]:
    states, stacks = _decoders(game)
    bodies: dict[str, Body] = {}
    fields: dict[str, Raw] = {}
    for each in snapshots:
        fields |= each.state
        bodies = bodies.copy() if each.bodies else bodies
        for name, body in each.bodies.items():
            if body is None:
                bodies.pop(name, None)
            else:
                bodies[name] = body
        state = freeze(states.decode(freeze(fields)))
        yield Position(state, stacks.decode(each.steps), bodies, **_common(each))
