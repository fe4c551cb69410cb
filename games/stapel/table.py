"""Stapel's board and discs, and what physics has to confirm about them."""

import math
from collections.abc import Iterator
from itertools import pairwise

from tabletop.model import (
    Box,
    Component,
    Cylinder,
    Face,
    Label,
    Part,
    Piece,
    Pose,
    Stroke,
    Vec2,
    Vec3,
    border,
    circle,
)
from tabletop.rules import Ask, CheckFailed, Gesture, Reading, Seat, Table

from .rules import CELLS, SIZES, Disc, Stapel

SEATS = (Seat("Black", "#25221f", "square"), Seat("White", "#f3eee2", "circle"))

CELL = 70.0
BOARD_HEIGHT = 12.0
DISC_HEIGHT = 10.0
TOLERANCE = 1.0
INK = "#4a3320"


def _diameter(size: int) -> float:
    return 16.0 + 8 * size


def _centre(cell: str) -> Vec2:
    return ("abc".index(cell[0]) - 1) * CELL, ("123".index(cell[1]) - 1) * CELL


def _board() -> Component:
    edge = 1.5 * CELL
    lines = [(n - 1.5) * CELL for n in range(4)]
    printing: Face = (
        *(Stroke(((at, -edge), (at, edge)), 1.1, INK) for at in lines),
        *(Stroke(((-edge, at), (edge, at)), 1.1, INK) for at in lines),
        *(
            label
            for n in range(3)
            for side in (-edge - 7.5, edge + 7.5)
            for label in (
                Label("abc"[n], ((n - 1) * CELL, side), 10, INK),
                Label("123"[n], (side, (n - 1) * CELL), 10, INK),
            )
        ),
    )
    return Component("board", (Part(Box(240, 240, BOARD_HEIGHT), "plywood", top=printing),))


def _disc(seat: int, size: int) -> Component:
    """Numbered with its size. White's also carry a ring, so that colour is not the only sign."""
    ink = ("#cdb78f", "#6b5236")[seat]
    printing: Face = (Label(str(size), (0, 0), 12, ink),)
    if seat == 1:
        radius = _diameter(size) / 2 - 2.6
        printing += (border(circle((0, 0), radius), 0.7, ink),)
    shape = Cylinder(_diameter(size), DISC_HEIGHT)
    part = Part(shape, "beech", paint=SEATS[seat].colour, top=printing)
    return Component(f"{SEATS[seat].name} {size}", (part,))


BOARD = Piece("board", _board(), Pose.at(0, 0, BOARD_HEIGHT / 2), "fixed")
DISCS = {(seat, size): _disc(seat, size) for seat in (0, 1) for size in SIZES}


def _id(disc: Disc) -> str:
    return DISCS[disc].name


def _in_hand(seat: int, size: int) -> Pose:
    along = sum(_diameter(smaller) + 9 for smaller in range(1, size)) + _diameter(size) / 2 - 118
    return Pose.at((-162, 162)[seat], along, DISC_HEIGHT / 2)


def _on_stack(cell: str, below: int) -> Pose:
    return Pose.at(*_centre(cell), BOARD_HEIGHT + (below + 0.5) * DISC_HEIGHT)


class StapelTable(Table[Stapel]):
    def lay_out(self, state: Stapel) -> list[Piece]:
        poses = {disc: _in_hand(*disc) for disc in DISCS}
        for cell, stack in state.stacks.items():
            poses |= {disc: _on_stack(cell, below) for below, disc in enumerate(stack)}
        return [BOARD, *(Piece(_id(disc), DISCS[disc], pose) for disc, pose in poses.items())]

    def gesture(self, state: Stapel, ask: Ask[Stapel], move: str) -> Gesture:
        verb, what, cell = move.split()
        disc = (ask.seat, int(what)) if verb == "place" else state.stacks[what][-1]
        return Gesture(_id(disc), _on_stack(cell, len(state.stacks[cell])))

    def attempts(self, state: Stapel, ask: Ask[Stapel], piece: str, point: Vec3) -> Iterator[str]:
        target = min(CELLS, key=lambda cell: math.dist(_centre(cell), point[:2]))
        if max(abs(point[0]), abs(point[1])) > 1.5 * CELL:
            return
        for size in state.hands[ask.seat]:
            if _id((ask.seat, size)) == piece:
                yield f"place {size} {target}"
        for cell, stack in state.stacks.items():
            if stack and _id(stack[-1]) == piece and cell != target:
                yield f"move {cell} {target}"

    def check(self, state: Stapel, reading: Reading) -> None:
        if not reading.at_rest:
            raise CheckFailed("The discs did not come to rest.")
        for disc, others in reading.struck.items():
            raise CheckFailed(f"{disc} ran into {', '.join(sorted(others))} on its way.")
        for cell, stack in state.stacks.items():
            pile = [BOARD.id, *map(_id, stack)]
            for below, disc in pairwise(pile):
                if (offset := reading.offset(disc)) > TOLERANCE:
                    raise CheckFailed(f"{disc} is {offset:.1f} mm from its place on {cell}.")
                if reading.supports(disc) != {below}:
                    raise CheckFailed(f"{disc} does not rest on {below} in {cell}.")
            if (seen := reading.from_above(*_centre(cell)).piece) != pile[-1]:
                raise CheckFailed(f"From above, {cell} shows {seen} and not {pile[-1]}.")
