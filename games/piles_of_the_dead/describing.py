"""What the window says of the thing under the pointer."""

from tabletop.rules import counted, listed

from .day import FINDS
from .state import PilesOfTheDead, Survivor
from .street import WALL, in_words, is_body, is_living, is_plank, lane_of, level_to_enter, rank_of
from .walking import spare_height

_KINDS = ((is_plank, "wall tile", ""), (is_body, "body", "bodies"), (is_living, "zombie", ""))


def describe_cell(state: PilesOfTheDead, cell: int) -> str:
    stack, place, lane = state.stacks[cell], in_words(cell).capitalize(), lane_of(cell)
    tiles = [counted(n, *nouns) for test, *nouns in _KINDS if (n := sum(map(test, stack)))]
    level = level_to_enter(stack)
    who = f"A zombie needs level {level} to get on." if level > 0 else "Any zombie can get on."
    words = f"{place}: {listed(tiles)}. {who}" if stack else f"{place}: empty."
    if rank_of(cell) == WALL and lane in state.climbable():
        return f"{words} One can next turn!"
    if rank_of(cell) == WALL and spare_height(state.stacks, lane) <= 0:
        return f"{words} Row 1 is high enough."
    return words


def describe_survivor(survivor: Survivor) -> str:
    if survivor.cell is None:
        return f"{survivor.name} {'has had a job today' if survivor.job else 'needs a job'}."
    doing = [f"guards with{'' if survivor.is_armed else 'out'} a gun"]
    doing += ["carries a wall tile"] * (survivor.plank is not None)
    doing += ["has acted this turn"] * survivor.has_acted
    return f"{survivor.name} {listed(doing)}."


def describe_supplies(state: PilesOfTheDead) -> str:
    planks = counted(len(state.supplies.planks), "wall tile")
    return f"The shared supplies: {planks} and {state.supplies.ammo} ammo."


def describe_scavenge_die() -> str:
    planks, ammo = (sum(find) / len(FINDS) for find in zip(*FINDS, strict=True))
    return f"The scavenge die finds {planks:.1f} wall tiles and {ammo:.1f} ammo on average."
