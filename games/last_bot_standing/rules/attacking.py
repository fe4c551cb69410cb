"""Aiming, firing, and what a hit does to a robot or to terrain (R7, R8, R13, R14, G5, G7, G8)."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Ask,
    Choose,
    Move,
    OpenAsk,
    Pause,
    Steps,
    Tell,
    Touch,
    listed,
    one_of,
    who,
    whose,
)

from .board import DEBRIS, FLOOR, GRID, OBSTACLES, RAYS
from .components import ARMS, LOCATIONS, NOWHERE, PARTS, STUCK, Robot, spoken, titled
from .keys import Cell, PartName, Tile, parts_touched, touch_square
from .questions import OneDie, TurnMove
from .sight import between, in_view, span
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
    """Everything that the weapon can be aimed at, or at least all that is in its range."""
    robot = state.robot
    occupants = state.occupants
    if not swivels(robot, weapon):
        ahead = RAYS[robot.cell][robot.facing]
        return [c for c in ahead if c in occupants or state.terrain[c] != FLOOR][:1]
    return [
        cell
        for cell in in_view(state.terrain, robot.cell, ARMS[weapon].reach)
        if (cell in occupants or state.terrain[cell] != FLOOR)
        and between(robot.cell, cell).isdisjoint(occupants)
    ]


class Attack(TurnMove, frozen=True):
    form = "attack {weapon} {cell}"
    none_legal = "No weapon that is ready can reach a target (R13)."
    told = SILENT
    weapon: Annotated[str, one_of(*ARMS)]
    cell: Cell

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> list[Self]:
        arms = () if state.turn.has_attacked else ready_arms(state.robot)
        return [cls(weapon, cell) for weapon in arms for cell in _in_sight(state, weapon)]

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        if state.is_truce:
            return "Under the truce, nobody attacks in round 1 (G16)."
        if state.turn.has_attacked:
            return "You have made this turn's attack (R10)."
        if self.weapon != "ram" and (why := unusable(state.robot, self.weapon)):
            return why
        if self.weapon != "ram" and not state.robot.can_see:
            return "Weapons need a working sensor, but you can ram (G7)."
        return _off_target(state, self.weapon, self.cell)

    def do(self, state: Bout) -> Steps:
        state.turn.has_attacked = True
        state.turn.shot = (self.weapon, self.cell)
        if ARMS[self.weapon].shots:
            state.robot.parts[self.weapon].spent += 1
        target, damage = self._aim(state)
        if self.cell in state.occupants:
            target = who(state.occupants[self.cell])
        how = (
            f"rammed {target}"
            if self.weapon == "ram"
            else f"attacked {target} with the {self.weapon}"
        )
        news = Tell(f"{who(state.active)} {how}, for {damage} damage.")
        if (victim := state.occupants.get(self.cell)) is None:
            return [news, batter(state, self.cell, damage), Pause()]
        hits = [Hit(state.active, victim, damage)] if damage else []
        return [news, *hits, Linger(victim, self.weapon)]

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return touch_square(state, self.cell)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, cell: int | None) -> list[Self]:
        if cell is None or cell == state.robot.cell or state.can_enter(cell):
            return []
        return [cls(ready_arms(state.robot)[0], cell)]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        target, damage = self._aim(state)
        return f"{titled(self.weapon)}: {damage} damage to {target}"

    def _aim(self, state: Bout) -> tuple[str, int]:
        """The target's name, and the damage."""
        if (victim := state.occupants.get(self.cell)) is not None:
            return state.names[victim], harm_to_robot(state.robots[victim], self.weapon)
        square = state.terrain[self.cell]
        return f"the {OBSTACLES[square].name}", harm_to_terrain(square, self.weapon)

    def reason(self, state: Bout, ask: Ask[Bout]) -> str:
        target, damage = self._aim(state)
        if not damage:
            return ""
        if (victim := state.occupants.get(self.cell)) is None:
            left = OBSTACLES[state.terrain[self.cell]].hp - state.dents.get(self.cell, 0)
            return f"It destroys {target}." if damage >= left else ""
        robot = state.robots[victim]
        chassis = robot.hp(robot.of("chassis")[0])
        return (
            f"It is sure to deal {damage} damage to {target}, whose chassis has {chassis} HP left."
        )


def _off_target(state: Bout, weapon: str, cell: int) -> str:
    robot = state.robot
    victim = state.occupants.get(cell)
    if victim == state.active or (victim is None and state.terrain[cell] == FLOOR):
        return "There is nothing to attack there (R13)."
    if cell not in RAYS[robot.cell][robot.facing] and not swivels(robot, weapon):
        return "The target has to be straight ahead of you (R13)."
    if (away := span(robot.cell, cell)) > ARMS[weapon].reach:
        return f"That is {away} squares away, and the range is {ARMS[weapon].reach} (R13)."
    crossed = between(robot.cell, cell)
    if any(state.terrain[c] != FLOOR for c in crossed) or not crossed.isdisjoint(state.occupants):
        return "Something is in the line of sight (R13)."
    if victim is not None and is_hidden(state.robots[victim], robot, weapon):
        return "An optical sensor cannot aim at a cloaked robot, but you can ram it (R8)."
    return ""


def batter(state: Bout, cell: int, damage: int) -> Tell:
    obstacle = OBSTACLES[state.terrain[cell]]
    what = f"The {obstacle.name} on {GRID.names[cell]}"
    left = obstacle.hp - state.dents.get(cell, 0) - damage
    if left <= 0:
        state.put(cell, FLOOR)
        return Tell(f"{what} was destroyed.")
    if not damage:
        return Tell(f"{what} was unharmed.")
    state.dents[cell] = obstacle.hp - left
    return Tell(f"{what} had {left} HP left.")


def wound(state: Bout, seat: int, part: str, damage: int, by: int | None = None) -> Steps:
    """What the part cannot take goes on to the chassis. `by` is the seat to blame, if any."""
    robot = state.robots[seat]
    taken = min(damage, robot.hp(part))
    robot.parts[part].damage += taken
    if by is not None and by != seat:
        state.dealt[by] = state.dealt.get(by, 0) + taken
    if left := robot.hp(part):
        what = f"{whose(seat)} {spoken(part)}"
        if by is None:
            return [Tell(f"{what} took {taken} damage, leaving {left} HP.")]
        return [Tell(f"{who(by)} knocked {taken} HP off {what}, leaving {left}.")]
    if PARTS[part].kind == "chassis":
        return _defeat(state, seat, part)
    robot.lose(part)
    rest = damage - taken
    onward = wound(state, seat, robot.of("chassis")[0], rest, by) if rest else ()
    if by is None:
        return [Tell.major(f"{who(seat)} lost the {spoken(part)}."), *onward]
    return [Tell.major(f"{who(by)} destroyed {whose(seat)} {spoken(part)}."), *onward]


def _defeat(state: Bout, seat: int, chassis: str) -> Steps:
    robot = state.robots[seat]
    robot.lose(chassis)
    state.put(robot.cell, DEBRIS)
    state.traps.pop(robot.cell, None)
    state.wrecks[robot.cell] = seat
    state.beaten.append(seat)
    robot.cell = NOWHERE
    robot.has_wall = False
    return [Tell.major(f"{whose(seat)} robot, {robot.name}, was beaten!")]


class Hit(Action[Bout], frozen=True):
    attacker: int
    victim: int
    damage: int

    def run(self, state: Bout) -> Steps:
        """Of several at once, none lands after the match is decided (G13)."""
        return () if state.is_decided else [Locate(self.attacker, self.victim, self.damage)]


class Locate(OneDie, frozen=True):
    attacker: int
    victim: int
    damage: int

    def shows(self, state: Bout, face: int) -> Steps:
        where = listed(LOCATIONS[face], "or")
        robot = state.robots[self.victim]
        if not robot.of(*LOCATIONS[face]):
            news = Tell(f"A roll of {face} found no {where}, so the chassis was hit.")
            chassis = robot.of("chassis")[0]
            return [news, *wound(state, self.victim, chassis, self.damage, self.attacker)]
        pick = PickPart(self.attacker, self.victim, self.damage, face)
        return [Tell(f"A roll of {face} hit the {where}."), *pick.unless_forced(state)]


class HitPart(Move[Bout, "PickPart"], frozen=True):
    form = "hit {part}"
    rule = USAGE
    told = SILENT
    part: PartName

    @classmethod
    def candidates(cls, state: Bout, ask: "PickPart") -> Iterable[Self]:
        return map(cls, state.robots[ask.victim].of(*LOCATIONS[ask.location]))

    def play(self, state: Bout, ask: "PickPart") -> Steps:
        return [*wound(state, ask.victim, self.part, ask.damage, ask.seat), Pause()]

    def gesture(self, state: Bout, ask: "PickPart") -> Touch:
        return Touch(Tile(ask.victim, self.part), is_button=True)

    @classmethod
    def attempts(cls, state: Bout, ask: "PickPart", piece: object, place: object) -> Iterable[Self]:
        return map(cls, parts_touched(piece, ask.victim))

    def label(self, state: Bout, ask: "PickPart") -> str:
        if (hp := state.robots[ask.victim].hp(self.part)) > ask.damage:
            return f"Hit the {spoken(self.part)} (from {hp} HP to {hp - ask.damage})"
        return f"Destroy the {spoken(self.part)}"

    def reason(self, state: Bout, ask: "PickPart") -> str:
        if state.robots[ask.victim].hp(self.part) > ask.damage:
            return ""
        return f"{state.names[ask.victim]} will have to do without the {spoken(self.part)}."


class PickPart(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (HitPart,)
    victim: int
    damage: int
    location: int

    def prompt(self, state: Bout) -> str:
        sheet = f"{state.names[self.victim]}'s sheet"
        return f"Which part takes the {self.damage} damage? Touch it on {sheet}."

    def usage(self, state: Bout, move: str) -> str:
        return f"The die shows {self.location}, so {listed(self.moves(state), 'or')} (R14)."


class Linger(Action[Bout], frozen=True):
    """A side effect is rolled for only if it has something to affect."""

    victim: int
    weapon: str

    def run(self, state: Bout) -> Steps:
        robot = state.robots[self.victim]
        affects = _SIDE_EFFECTS.get(self.weapon)
        is_exposed = robot.of("locomotion") if affects == "locomotion" else affects in robot.parts
        if self.victim in state.beaten or not is_exposed:
            return ()
        return [SideEffect(self.victim, self.weapon)]


class SideEffect(OneDie, frozen=True):
    victim: int
    weapon: str

    def shows(self, state: Bout, face: int) -> Steps:
        robot = state.robots[self.victim]
        name, owner = who(self.victim), whose(self.victim)
        match self.weapon, face:
            case "claws", 1:
                robot.next_turn.append(STUCK)
                return [Tell(f"On a 1, the claws pinned {name}: no moving next turn.")]
            case "claws", _:
                return [Tell(f"The claws rolled {face}, and needed a 1 to pin {name}.")]
            case "flamethrower", 1:
                robot.lose("thermal")
                return [Tell(f"On a 1, the flames destroyed {owner} thermal sensor.")]
            case ("flamethrower", _) | ("laser", 3):
                robot.next_turn.append(sensor := _SIDE_EFFECTS[self.weapon])
                return [Tell(f"On a {face}, {owner} {spoken(sensor)} went out for a turn.")]
        return [Tell(f"The laser rolled {face}, and needed a 3 to dazzle {name}.")]


def lined_up(state: Bout, cell: int, facing: int) -> str:
    """The hardest hit that the robot would have on a rival from there, in words, or ""."""
    there = deepcopy(state)
    there.robot.cell, there.robot.facing = cell, facing
    shots = [
        (harm_to_robot(there.robots[seat], weapon), weapon, seat)
        for weapon in ready_arms(there.robot)
        for target, seat in there.occupants.items()
        if not _off_target(there, weapon, target)
    ]
    damage, weapon, seat = max(shots, default=(0, "", 0))
    if not damage:
        return ""
    return f"your {spoken(weapon)} lined up on {state.names[seat]}, for {damage} damage a hit"
