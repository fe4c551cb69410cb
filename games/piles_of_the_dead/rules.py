"""The set-up, and the round of days and nights (R1, R3, R13)."""

from typing import Annotated

from msgspec import Meta

from tabletop.rules import Action, Dice, Options, Pause, Setup, Steps, Tell, counted

from .attacks import Attack
from .cards import Difficulty, deck_for, lanes_for, nights_for, zombies_in
from .day import Job, idle
from .defence import Order, ready
from .horde import March, Spawn
from .state import AMMO, LONGEST_OVERTIME, PLANKS, TEAM, ZOMBIES, PilesOfTheDead, Store, Survivor
from .street import FIRST_PLANK, FOOT, GRID, WALL, Stack, cell_at, is_body, rank_of
from .walking import walks

FIRST_WALL = 3
FIRST_STORE = 3


class PilesOptions(Options, frozen=True):
    difficulty: Annotated[
        Difficulty, Meta(description="Easy ends after night 4. Hard adds a horde to nights 2 to 4")
    ] = "normal"


def start(setup: Setup[PilesOptions]) -> tuple[PilesOfTheDead, Steps]:
    players, difficulty = setup.players, setup.options.difficulty
    box = Store(list(range(FIRST_PLANK, FIRST_PLANK + PLANKS)), AMMO - players, ZOMBIES[difficulty])
    stacks: list[Stack] = [[] for _ in GRID.cells]
    for lane in range(lanes_for(players)):
        stacks[cell_at(lane, WALL)] = [box.planks.pop() for _ in range(FIRST_WALL)]
    supplies = Store([box.planks.pop() for _ in range(FIRST_STORE)], players)
    survivors = [Survivor(number) for number in range(TEAM * players)]
    state = PilesOfTheDead(players, difficulty, stacks, survivors, supplies, box, [0] * players)
    return state, (Day(),)


class Day(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        if waiting := idle(state):
            return (*Job(state.take_turn(waiting)).unless_forced(state), self)
        return (Pause(), Dusk())


class Dusk(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.is_night, state.overtime, state.dice = True, 0, Dice()
        state.deck = deck_for(state.night, state.difficulty)
        zombies = counted(zombies_in(state.deck, state.players), "zombie")
        cards = counted(sum(state.deck), "card")
        return (Tell(f"Night {state.night} falls: {zombies} on {cards}."), Pause(), NightTurn())


class NightTurn(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.next_seat = state.lead
        for survivor in state.survivors:
            survivor.has_acted = False
        rest = (LineUp(), March(), LineUp(), Attack(), Defence())
        if any(state.deck):
            return (Spawn(), *rest)
        state.overtime += 1
        return rest


class LineUp(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.queue = state.zombies()
        return ()


class Defence(Action[PilesOfTheDead], frozen=True):
    """Asks each defender in turn, and then ends the turn, the night or the game."""

    def run(self, state: PilesOfTheDead) -> Steps:
        if not state.guards():
            state.outcome = "defenders killed"
            return (Tell("The last defender has fallen, and the camp is lost."),)
        if state.is_beaten_off():
            return (Dawn(),)
        if is_stranded_for_good(state):
            state.outcome = "overrun"
            return (Tell("No gun is left to reach a zombie stuck in the street: you are overrun."),)
        if waiting := ready(state):
            return (*Order(state.take_turn(waiting)).unless_forced(state), self)
        if state.overtime >= LONGEST_OVERTIME:
            state.outcome = "overrun"
            return (Tell(f"Zombies outlast the deck by {state.overtime} turns: you are overrun."),)
        return (Pause(), NightTurn())


def is_stranded_for_good(state: PilesOfTheDead) -> bool:
    """Whether G15's turns are bound to run out, so that playing them would change nothing."""
    if any(state.deck) or any(each.is_armed for each in state.survivors):
        return False
    zombies, stacks = state.zombies(), state.stacks
    far = [(cell, tile) for cell, tile in zombies if rank_of(cell) > FOOT]
    if any(is_body(above) for c, tile in far for above in stacks[c][stacks[c].index(tile) :]):
        return True
    return far == zombies and all(walks(stacks, state.lanes, (), c, t) == [(c,)] for c, t in far)


class Dawn(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        if state.night == nights_for(state.difficulty):
            state.outcome = "survived"
            return (Tell("The sun rises on the last of the dead. You have survived!"),)
        for survivor in state.survivors:
            state.box.ammo += survivor.is_armed
            if survivor.plank is not None:
                state.supplies.planks.append(survivor.plank)
        state.survivors = [Survivor(survivor.number) for survivor in state.survivors]
        state.night += 1
        state.is_night, state.drawn, state.dice = False, [], Dice()
        state.next_seat = state.lead
        return (Tell(f"Every zombie is dead. Day {state.night} dawns."), Pause(), Day())
