"""Putting a card's cubes on a barricade (R9, G5). A move names the column of each cube."""

import re

from tabletop.rules import Ask, Steps, counted

from .items import COBBLES, CUBES_OF, ITEMS, title
from .state import Rising
from .streets import wall_name
from .walls import HEIGHT, WIDTH, Columns, fits, layers, positions, spelt, with_cubes

_TOO_HIGH = f"A barricade may be at most {HEIGHT} cubes high (G5)."


def put(columns: Columns) -> str:
    return "put " + " ".join(str(column + 1) for column in columns)


def columns_of(move: str) -> Columns:
    """Empty if the text is not a move of that kind."""
    is_put = re.fullmatch(f"put( [1-{WIDTH}])+", move)
    return tuple(int(word) - 1 for word in move.split()[1:]) if is_put else ()


def can_build(state: Rising, kind: str, wall: int) -> bool:
    if kind in COBBLES:
        return state.supply > 0 and layers(state.wall(wall)) < HEIGHT
    return state.supply >= CUBES_OF[kind] and bool(fits(state.wall(wall), kind))


class Building(Ask[Rising], frozen=True):
    wall: int

    def label(self, state: Rising, move: str) -> str:
        after = with_cubes(state.wall(self.wall), columns_of(move))
        return f"Make it {spelt(after)}: {counted(layers(after), 'complete layer')}"


class FitShape(Building, frozen=True):
    """The shape is that of the last card used."""

    def prompt(self, state: Rising) -> str:
        kind = ITEMS[state.used[-1]]
        can_turn = len(set(fits(state.wall(self.wall), kind).values())) > 1
        turning = " Q, E and F turn it." * can_turn
        return f"Fit the {title(kind)} on {wall_name(self.wall)}.{turning}"

    def moves(self, state: Rising) -> list[str]:
        return [put(columns) for columns in fits(state.wall(self.wall), ITEMS[state.used[-1]])]

    def play(self, state: Rising, move: str) -> Steps:
        state.add_cubes(self.wall, columns_of(move))
        state.building_site = None
        return ()

    def why_not(self, state: Rising, move: str) -> str:
        kind, columns = ITEMS[state.used[-1]], columns_of(move)
        if all(stance.columns(left) != columns for stance, left in positions(kind)):
            return (
                f"Give the column of each cube of the {title(kind)}, from left to right and "
                f"as pictured (R9), such as '{self.moves(state)[0]}'."
            )
        if max(with_cubes(state.wall(self.wall), columns)) > HEIGHT:
            return _TOO_HIGH
        return "That would leave a gap: every cube has to rest on the street or on a cube (G5)."


class PileCobbles(Building, frozen=True):
    left: int
    may_stop: bool = False

    def prompt(self, state: Rising) -> str:
        return f"Put a cube on any column of {wall_name(self.wall)} ({self.left} left)."

    def moves(self, state: Rising) -> list[str]:
        heights = enumerate(state.wall(self.wall))
        moves = [put((column,)) for column, height in heights if height < HEIGHT and state.supply]
        return [*moves, "done"] if self.may_stop else moves

    def label(self, state: Rising, move: str) -> str:
        return "Place no more" if move == "done" else super().label(state, move)

    def play(self, state: Rising, move: str) -> Steps:
        state.add_cubes(self.wall, columns_of(move))
        if move != "done" and self.left > 1:
            return PileCobbles(self.seat, self.wall, self.left - 1, True).unless_forced(state)
        state.building_site = None
        return ()

    def why_not(self, state: Rising, move: str) -> str:
        if move == "done":
            return "Place at least one cube first (R4)."
        if len(columns_of(move)) == 1:
            return _TOO_HIGH
        return f"Place cobblestones one at a time, from 'put 1' to 'put {WIDTH}'."
