"""The options, and the start of a game (R1, G1)."""

from typing import Annotated

from msgspec import Meta

from tabletop.rules import Options, Setup, Steps

from .board import FIRST_PLANK, GRID, WALL, Stack, cell_at
from .components import Difficulty, lanes_for
from .night import Day
from .state import AMMO, PLANKS, TEAM, ZOMBIES, PilesOfTheDead, Store, Survivor

FIRST_WALL = 3
FIRST_STORE = 3
AMMO_ALONE = 3


class PilesOptions(Options, frozen=True):
    difficulty: Annotated[
        Difficulty, Meta(description="Easy ends after night 4. Hard adds a horde to nights 2 to 4")
    ] = "normal"


def start(setup: Setup[PilesOptions]) -> tuple[PilesOfTheDead, Steps]:
    players = setup.players
    difficulty = setup.options.difficulty
    ammo = AMMO_ALONE if players == 1 else players
    box = Store(list(range(FIRST_PLANK, FIRST_PLANK + PLANKS)), AMMO - ammo, ZOMBIES[difficulty])
    stacks: list[Stack] = [[] for _ in GRID.cells]
    for lane in range(lanes_for(players)):
        stacks[cell_at(lane, WALL)] = [box.planks.pop() for _ in range(FIRST_WALL)]
    supplies = Store([box.planks.pop() for _ in range(FIRST_STORE)], ammo)
    survivors = [Survivor(number) for number in range(TEAM * players)]
    state = PilesOfTheDead(players, difficulty, stacks, survivors, supplies, box, [0] * players)
    return state, (Day(),)
