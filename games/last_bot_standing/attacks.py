"""Aiming and firing (R7, R8, R13, G5, G7)."""

from collections.abc import Iterable

from tabletop.rules import Action, Pause, Steps, Tell

from .arena import DEBRIS, FLOOR, GRID, OBSTACLES, RAYS, cell_named
from .asking import CELL, Deed, OneDie, Words
from .damage import Hit, batter
from .parts import ARMS, spoken, titled
from .robots import STUCK, Robot
from .state import Bout

_SIDE_EFFECTS = {"laser": "optical", "flamethrower": "thermal", "claws": "locomotion"}
"""What each weapon's own die can affect."""


def unusable(robot: Robot, part: str) -> str:
    if part not in robot.parts:
        return f"Your robot has no {spoken(part)}."
    if not robot.works(part):
        return f"You have not powered the {spoken(part)} (G3)."
    return f"The {spoken(part)} is empty." if robot.shots(part) == 0 else ""


def ready_arms(robot: Robot) -> list[str]:
    weapons = robot.of("weapon") if robot.can_see else []
    return [*(weapon for weapon in weapons if not unusable(robot, weapon)), "ram"]


def swivels(robot: Robot, weapon: str) -> bool:
    return weapon != "ram" and robot.works("turret")


def is_hidden(target: Robot, robot: Robot, weapon: str) -> bool:
    return weapon != "ram" and target.works("cloak") and not robot.works("thermal")


def harm_to_robot(target: Robot, weapon: str) -> int:
    return max(0, ARMS[weapon].attack - target.defence(weapon))


def harm_to_terrain(square: str, weapon: str) -> int:
    if weapon == "saw" and square != DEBRIS:
        return OBSTACLES[square].hp
    return max(0, ARMS[weapon].attack - OBSTACLES[square].defence)


def _in_sight(state: Bout, weapon: str) -> list[int]:
    """The first thing on each line that the weapon can fire along, at any range."""
    robot, occupants = state.robot, state.occupants
    rays = RAYS[robot.cell] if swivels(robot, weapon) else [RAYS[robot.cell][robot.facing]]
    met = ([c for c in ray if c in occupants or state.terrain[c] != FLOOR] for ray in rays)
    return [cells[0] for cells in met if cells]


class Attack(Deed):
    form, example = f"attack ({'|'.join(ARMS)}) {CELL}", "attack ram e5"

    def tries(self, state: Bout) -> Iterable[str]:
        for weapon in () if state.turn.has_attacked else ready_arms(state.robot):
            yield from (f"attack {weapon} {GRID.names[cell]}" for cell in _in_sight(state, weapon))

    def objection(self, state: Bout, words: Words) -> str:
        weapon, cell, robot = words[0], cell_named(words[1]), state.robot
        if state.round == 1:
            return "Nobody attacks in round 1 (G1)."
        if state.turn.has_attacked:
            return "You have made this turn's attack (R10)."
        if weapon != "ram" and (why := unusable(robot, weapon)):
            return why
        if weapon != "ram" and not robot.can_see:
            return "Weapons need a working sensor, but you can ram (G7)."
        victim = state.occupants.get(cell)
        if victim == state.active or (victim is None and state.terrain[cell] == FLOOR):
            return "There is nothing to attack there (R13)."
        line = next((n for n, ray in enumerate(RAYS[robot.cell]) if cell in ray), None)
        if line != robot.facing and not swivels(robot, weapon):
            return "The target has to be straight ahead of you (R13)."
        if line is None:
            return "A turret fires along rows, columns and diagonals (G7)."
        if (away := RAYS[robot.cell][line].index(cell) + 1) > ARMS[weapon].reach:
            return f"That is {away} squares away, and the range is {ARMS[weapon].reach} (R13)."
        if cell not in _in_sight(state, weapon):
            return "Something is in the line of sight (R13)."
        if victim is not None and is_hidden(state.robots[victim], robot, weapon):
            return "An optical sensor cannot aim at a cloaked robot, but you can ram it (R8)."
        return ""

    def label(self, state: Bout, words: Words) -> str:
        target, damage = _aim(state, words[0], cell_named(words[1]))
        return f"{titled(words[0])}: {damage} damage to {target}"

    def do(self, state: Bout, words: Words) -> Steps:
        weapon, cell = words[0], cell_named(words[1])
        state.turn.has_attacked, state.turn.shot = True, (weapon, cell)
        if ARMS[weapon].shots:
            state.robot.parts[weapon].spent += 1
        target, damage = _aim(state, weapon, cell)
        how = f"rams {target}" if weapon == "ram" else f"attacks {target} with the {weapon}"
        news = Tell(f"{state.who} {how}, for {damage} damage.")
        if (victim := state.occupants.get(cell)) is None:
            return [news, batter(state, cell, damage), Pause()]
        return [news, *[Hit(state.active, victim, damage)] * (damage > 0), Linger(victim, weapon)]


def _aim(state: Bout, weapon: str, cell: int) -> tuple[str, int]:
    if (victim := state.occupants.get(cell)) is not None:
        return state.names[victim], harm_to_robot(state.robots[victim], weapon)
    square = state.terrain[cell]
    return f"the {OBSTACLES[square].name}", harm_to_terrain(square, weapon)


class Linger(Action[Bout], frozen=True):
    """A side effect is rolled for only if it has something to affect."""

    victim: int
    weapon: str

    def run(self, state: Bout) -> Steps:
        robot, affects = state.robots[self.victim], _SIDE_EFFECTS.get(self.weapon)
        is_exposed = robot.of("locomotion") if affects == "locomotion" else affects in robot.parts
        if self.victim in state.beaten or not is_exposed:
            return ()
        return [SideEffect(self.victim, self.weapon)]


class SideEffect(OneDie, frozen=True):
    victim: int
    weapon: str

    def shows(self, state: Bout, face: int) -> Steps:
        robot, name = state.robots[self.victim], state.names[self.victim]
        match self.weapon, face:
            case "claws", 1:
                robot.next_turn.append(STUCK)
                return [Tell(f"A 1: the claws pin {name}, who has 0 MP next turn.")]
            case "claws", _:
                return [Tell(f"The claws needed a 1 to pin {name}.")]
            case "flamethrower", 1:
                robot.lose("thermal")
                return [Tell(f"A 1: the flames destroy {name}'s thermal sensor.")]
            case ("flamethrower", _) | ("laser", 3):
                robot.next_turn.append(sensor := _SIDE_EFFECTS[self.weapon])
                return [Tell(f"A {face}: {name}'s {spoken(sensor)} is out next turn.")]
        return [Tell(f"The laser needed a 3 to dazzle {name}.")]
