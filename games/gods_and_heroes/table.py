"""The table: what it shows and says, and what physics has to confirm about it."""

import math
from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Piece, Pose, Vec2, Vec3, rectangle
from tabletop.rules import (
    Ask,
    CheckFailed,
    Gesture,
    Reading,
    Settling,
    Setup,
    Supply,
    Table,
    counted,
)

from . import gestures, layout, plan
from .battle import defence
from .draft import HEROES_EACH
from .figures import BLOCK_HEIGHT, HERO_HEIGHT, TROOP_HEIGHT, tally
from .forms import DESERT, FIELD, FOREST, MOUNTAIN, WATER
from .heroes import Hero
from .inventory import inventory
from .settlement import site_yield
from .sheets import MAT
from .state import NOBODY, Age, City, Tuning
from .world import CELL_NAMES, land_of, open_slots

TOLERANCE = 2.0
"""In mm. A figure this near its spot is on its triangle, whose edge is 5 mm away or more."""

_GROUNDS = {
    FIELD: "Field: gives food",
    FOREST: "Forest: gives lumber",
    MOUNTAIN: "Mountain: gives stone or metal, and takes 2 points to leave",
    DESERT: "Desert: no hero can stop here",
    WATER: "Water: takes a boat",
}


class WorldTable(Table[Age]):
    def lay_out(self, state: Age) -> list[Piece]:
        return list(layout.pieces(state))

    def inventory(self, state: Age, setup: Setup[Tuning]) -> Iterator[Supply]:
        return inventory(state)

    def focus(self, state: Age) -> list[Vec3]:
        """What the people at the table have to choose among. In play, that is everything."""
        people = [seat for seat in state.painters if not state.players[seat].is_bot]
        if state.phase == "painting" and people:
            hex_pose = plan.land_pose(state, state.players[people[0]].land)
            return _around(hex_pose.moved(y=-25), (470, 280))
        if state.phase == "joining":
            hexes = [plan.land_pose(state, index) for index in range(len(state.lands))]
            hexes += [plan.joined_pose(slot, 0) for slot in open_slots(state.lands).values()]
            size = (2 * plan.HEX_EAST, 2 * plan.HEX_NORTH)
            return [point for pose in hexes for point in _around(pose, size)]
        if state.phase == "draft":
            cards = (plan.draft_pose(state, n) for n in range(HEROES_EACH * len(state.players)))
            mats = _around(layout.mat_pose(state, 0), MAT)
            return mats + [point for pose in cards for point in _around(pose, kit.POKER)]
        return []

    def gesture(self, state: Age, ask: Ask[Age], move: str) -> Gesture | None:
        return gestures.gesture(state, ask, move)

    def attempts(self, state: Age, ask: Ask[Age], piece: str, point: Vec3) -> Iterator[str]:
        return gestures.attempts(state, ask, piece, point)

    def describe(self, state: Age, piece: str, point: Vec3) -> str:
        kind, *words = piece.split()
        if kind == "hero":
            return _about_hero(state, state.hero(words[0]))
        if (cell := plan.cell_at(state, point)) is None:
            return ""
        if city := state.city_at(cell):
            return _about_city(state, city)
        land = state.lands[land_of(cell)]
        return f"{_GROUNDS[state.world.terrain[cell]]}. {land.name}, {CELL_NAMES[cell]}."

    def settling(self, state: Age) -> Settling:
        """No two stacks touch, and one that changes is laid again from the change upwards.

        Discs this light tremble in the solver, so steps are short and rest is loosely judged.
        """
        return Settling(steps_per_second=1920, rest_speed=3, awake=frozenset(), reach=3)

    def check(self, state: Age, reading: Reading) -> None:
        if not state.round:
            return
        for stack in layout.stacks(state):
            _check_stack(reading, stack)
        blocks = len(state.wonder)
        kit.check_stack(reading, "The wonder", layout.wonder_foot(state), BLOCK_HEIGHT, blocks)
        kit.check_dice(reading, "die", state.dice)


def _around(centre: Pose, size: Vec2) -> list[Vec3]:
    return [(x, y, 0) for x, y in rectangle(centre.position[:2], size)]


def _check_stack(reading: Reading, stack: layout.Stack) -> None:
    x, y, floor = stack.foot.position
    if stack.hero:
        figure = reading.pose(f"hero {stack.name}")
        if math.dist(figure.point((0, 0, HERO_HEIGHT))[:2], (x, y)) > TOLERANCE:
            raise CheckFailed(f"{stack.hero.name} does not stand on {CELL_NAMES[stack.cell]}.")
        height = figure.position[2] - floor
    elif stack.troops:
        top = reading.pose(f"troop {stack.name} {stack.troops - 1}").position
        if math.dist(top[:2], (x, y)) > TOLERANCE:
            raise CheckFailed(f"The troops of {stack.name} have toppled.")
        height = top[2] + TROOP_HEIGHT / 2 - floor
    else:
        return
    if (found := round(height / TROOP_HEIGHT)) != stack.troops:
        raise CheckFailed(f"The troops of {stack.name} stand {found} high, not {stack.troops}.")


def _about_hero(state: Age, hero: Hero) -> str:
    stats = f"speed {hero.speed}, tactics {hero.tactics}, diplomacy {hero.diplomacy}"
    train = counted(hero.troops, "troop") + " and a boat" * hero.has_boat
    return f"{hero.name} the {hero.ability} ({state.players[hero.seat].name}): {stats}, {train}."


def _about_city(state: Age, city: City) -> str:
    holder = "neutral" if city.seat == NOBODY else f"held by {state.players[city.seat].name}"
    guard = f"{counted(state.troops_at(city.cell), 'troop')}"
    return (
        f"{city.name}, a {'capital' if city.is_capital else 'city'}, {holder}. "
        f"Letters: {tally(city.letters) or 'none'}. It {site_yield(state, city.cell)}, and defends "
        f"with {sum(defence(state, city.cell).values())} ({guard})."
    )
