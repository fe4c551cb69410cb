"""What the window says of the thing under the pointer."""

from collections.abc import Callable

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from ..rules.board import (
    WALL,
    in_words,
    is_body,
    is_living,
    is_plank,
    lane_of,
    level_to_enter,
    rank_of,
)
from ..rules.day import FINDS
from ..rules.paths import spare_height
from ..rules.state import PilesOfTheDead, Survivor
from .places import cell_under

_KINDS = ((is_plank, "wall tile", ""), (is_body, "body", "bodies"), (is_living, "zombie", ""))


def of_cell_or(
    state: PilesOfTheDead, words: Callable[[PilesOfTheDead], str] | None = None
) -> Callable[[Vec3], str]:
    """Whatever is over a cell speaks of that cell. Elsewhere, it has these words or none."""

    def about(point: Vec3) -> str:
        if (cell := cell_under(state, point)) is not None:
            return _of_cell(state, cell)
        return words(state) if words else ""

    return about


def _of_cell(state: PilesOfTheDead, cell: int) -> str:
    stack = state.stacks[cell]
    place = in_words(cell).capitalize()
    tiles = [counted(n, *nouns) for test, *nouns in _KINDS if (n := sum(map(test, stack)))]
    level = level_to_enter(stack)
    who = f"A zombie needs level {level} to get on." if level > 0 else "Any zombie can get on."
    words = f"{place}: {listed(tiles)}. {who}" if stack else f"{place}: empty."
    if cell in state.piles_of_bodies():
        words += " This pile draws hordes at dusk."
    if rank_of(cell) == WALL and lane_of(cell) in state.climbable():
        return f"{words} One can next turn!"
    if rank_of(cell) == WALL and spare_height(state.stacks, lane_of(cell)) <= 0:
        return f"{words} Row 1 is high enough."
    return words


def of_survivor(survivor: Survivor) -> str:
    if survivor.cell is None:
        return f"{survivor.name} {'has had a job today' if survivor.job else 'needs a job'}."
    doing = [f"guards with{'' if survivor.is_armed else 'out'} a gun"]
    if survivor.plank is not None:
        doing.append("carries a wall tile")
    if survivor.has_acted:
        doing.append("has acted this turn")
    return f"{survivor.name} {listed(doing)}."


def of_supplies(state: PilesOfTheDead) -> str:
    planks = counted(len(state.supplies.planks), "wall tile")
    return f"The shared supplies: {planks} and {state.supplies.ammo} ammo."


def of_scavenge_die(state: PilesOfTheDead) -> str:
    planks, ammo = (sum(find) / len(FINDS) for find in zip(*FINDS, strict=True))
    return f"The scavenge die finds {planks:.1f} wall tiles and {ammo:.1f} ammo on average."


def of_shelter(state: PilesOfTheDead) -> str:
    if state.is_night:
        return ""
    return "Pick up a survivor who is standing in the shelter, and put them on a job."


def of_cards(state: PilesOfTheDead) -> str:
    return state.notes()[0]
