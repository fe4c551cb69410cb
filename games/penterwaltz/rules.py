"""The rules of Penterwaltz. R and G numbers are those of rules.md."""

import re
from string import ascii_lowercase as FILES

from tabletop.rules import Ask, Chance, Options, Setup, State, Steps

from .pieces import PICTURES, POSES
from .structure import Placement, bit, cells, footprint, structure

FIRST_CORNER = (11, 11)  # l12

_PLACE = re.compile(r"place ([1-9][0-9]?) ([a-z])([1-9]|1[0-9]|2[0-6]) ([wb][0-3])")


class Penterwaltz(State):
    bag: list[str]
    placed: tuple[Placement, ...] = ()
    drawn: str = ""

    def scores(self) -> list[int]:
        built = structure(self.placed)
        return [built.white.bit_count(), built.black.bit_count()]

    def notes(self) -> list[str]:
        return [f"In the bag ({len(self.bag)}): {' '.join(self.bag)}"] if self.bag else []


def spell(level: int, x: int, y: int, pose: str) -> str:
    return f"place {level} {FILES[x]}{y + 1} {pose}"


def parse(piece: str, move: str) -> Placement | None:
    if words := _PLACE.fullmatch(move):
        return Placement(piece, int(words[1]), FILES.index(words[2]), int(words[3]) - 1, words[4])
    return None


class Draw(Chance[Penterwaltz], frozen=True):
    seat: int

    def weights(self, state: Penterwaltz) -> dict[str, float]:
        return {f"draw {piece}": 1 for piece in state.bag}

    def play(self, state: Penterwaltz, move: str) -> Steps:
        state.drawn = move.removeprefix("draw ")
        state.bag.remove(state.drawn)
        return [Place(self.seat)]

    def why_not(self, state: Penterwaltz, move: str) -> str:
        if move.startswith("draw ") and (piece := move[5:].upper()) in PICTURES:
            return f"{piece} has already left the bag (G2)."
        return "A turn starts by drawing one of the pieces F1 to Z4, as in 'draw F2' (R2)."


class Place(Ask[Penterwaltz], frozen=True):
    def prompt(self, state: Penterwaltz) -> str:
        if not state.placed:
            return f"Place {state.drawn} in the middle of the mat, either face up."
        return f"Place {state.drawn} beside a piece, or with its stars on two or more pieces."

    def moves(self, state: Penterwaltz) -> list[str]:
        if not state.placed:
            return [spell(1, *FIRST_CORNER, pose) for pose in POSES]
        built = structure(state.placed)
        return [
            spell(level, x, y, pose)
            for level in range(1, built.height + 2)
            for pose in POSES
            for x, y in cells(built.corners(footprint(state.drawn, pose), level))
        ]

    def label(self, state: Penterwaltz, move: str) -> str:
        match move.split():
            case ["place", level, corner, _]:
                return f"Place {state.drawn} on level {level} at {corner}"
        return f"Set {state.drawn} aside"

    def play(self, state: Penterwaltz, move: str) -> Steps:
        if placement := parse(state.drawn, move):
            state.placed += (placement,)
        state.drawn = ""
        return [Draw(1 - self.seat)] if state.bag else []

    def why_not(self, state: Penterwaltz, move: str) -> str:
        if move == "discard":
            return "A piece is set aside only when it has no legal place (G8)."
        if move.startswith("draw "):
            return f"{state.drawn} has been drawn, and cannot be refused (G2)."
        placement = parse(state.drawn, move)
        if placement is None:
            return "Write 'place 2 l13 w1': a level, a square from a1 to z26, and w0-w3 or b0-b3."
        if not state.placed:
            return "The first piece goes in the middle, with its corner at l12 on level 1 (G3)."
        built, shape = structure(state.placed), footprint(state.drawn, placement.pose)
        level, corner = placement.level, bit(placement.x, placement.y)
        if not corner & shape.on_mat:
            return "Every square has to stay over the mat (G3)."
        if not corner & built.free(shape, level):
            return "Another piece already fills some of that space (R3)."
        if level == 1 and not corner & built.touching(shape):
            return "On the mat, a piece has to share a side with another that lies on it (R4)."
        if level > 1 and not corner & built.supported(shape, level):
            return "Every star has to rest on a piece of the level just below (R5)."
        if level > 1 and corner & built.on_one_piece(shape, level):
            return "The stars have to rest on at least two different pieces (R6)."
        return "The space is roofed, and no straight slide gets the piece in there (G5)."


def start(setup: Setup[Options]) -> tuple[Penterwaltz, Steps]:
    return Penterwaltz(list(PICTURES)), [Draw(0)]
