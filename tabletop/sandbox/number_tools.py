"""The tools that a typed number stands for: it sets a die's face, or draws so many cards."""

from functools import partial

from tabletop.common.errors import BadInput
from tabletop.model import DieFace
from tabletop.sandbox import handling
from tabletop.sandbox.player import Player
from tabletop.sandbox.things import Thing
from tabletop.sandbox.tools import Things, Tool, draw_tool


def _face_for(die: Thing, number: int) -> DieFace | None:
    return next((face for face in die.component.faces if face.value == number), None)


def _set_face(face: DieFace, player: Player, things: Things) -> None:
    turned = [
        handling.showing(
            die, face if face in die.component.faces else _face_for(die, face.value) or face
        )
        for die in handling.loosened(things)
    ]
    for die in turned:
        player.sandbox.set_down([die])


def face_tool(face: DieFace) -> Tool:
    """Turns dice to this face, or to their own of the same value."""

    def suits(thing: Thing) -> bool:
        return not thing.is_locked and _face_for(thing, face.value) is not None

    return Tool("Set face", "", suits, partial(_set_face, face))


def faces_of(things: Things) -> list[DieFace]:
    """The different faces that the dice among these can be set to."""
    faces = (face for die in things if not die.is_locked for face in die.component.faces)
    return sorted({(f.value, f.label): f for f in faces}.values(), key=lambda face: face.value)


def number_tool(number: int, player: Player) -> Tool:
    """What a typed number does: it sets a die, or else draws so many cards."""
    if not (faces := faces_of(player.targets)):
        return draw_tool(number or 10)
    for value in (number, number or 10):
        if face := next((face for face in faces if face.value == value), None):
            return face_tool(face)
    return Tool(
        "Set face",
        "",
        lambda thing: not thing.is_locked,
        partial(_refuse, f"That die has no {number or 10}."),
    )


def _refuse(why: str, player: Player, things: Things) -> None:
    raise BadInput(why)
