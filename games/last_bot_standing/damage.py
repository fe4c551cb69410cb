"""What a hit does, to a robot or to terrain (R14, G8)."""

from tabletop.rules import Action, OpenAsk, Pause, Steps, Tell, listed

from .arena import DEBRIS, FLOOR, GRID, OBSTACLES
from .asking import OneDie
from .parts import LOCATIONS, PARTS, spoken
from .robots import NOWHERE
from .state import Bout


def batter(state: Bout, cell: int, damage: int) -> Tell:
    obstacle = OBSTACLES[state.terrain[cell]]
    what = f"The {obstacle.name} on {GRID.names[cell]}"
    left = obstacle.hp - state.dents.get(cell, 0) - damage
    if left <= 0:
        state.put(cell, FLOOR)
        return Tell(f"{what} is destroyed.")
    if not damage:
        return Tell(f"{what} is unharmed.")
    state.dents[cell] = obstacle.hp - left
    return Tell(f"{what} has {left} HP left.")


def wound(state: Bout, seat: int, part: str, damage: int) -> Steps:
    """What the part cannot take goes on to the chassis."""
    robot, name = state.robots[seat], state.names[seat]
    taken = min(damage, robot.hp(part))
    robot.parts[part].damage += taken
    if left := robot.hp(part):
        return [Tell(f"{name} has {left} HP left on the {spoken(part)}.")]
    if PARTS[part].kind == "chassis":
        return _defeat(state, seat, part)
    robot.lose(part)
    onward = wound(state, seat, robot.of("chassis")[0], damage - taken) if damage > taken else ()
    return [Tell(f"{name} loses the {spoken(part)}."), *onward]


def _defeat(state: Bout, seat: int, chassis: str) -> Steps:
    robot = state.robots[seat]
    robot.lose(chassis)
    state.put(robot.cell, DEBRIS)
    state.traps.pop(robot.cell, None)
    state.wrecks[robot.cell] = seat
    state.beaten.append(seat)
    robot.cell, robot.has_wall = NOWHERE, False
    return [Tell(f"{state.names[seat]}'s {robot.name} is beaten!")]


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
        where, robot = listed(LOCATIONS[face], "or"), state.robots[self.victim]
        if not robot.of(*LOCATIONS[face]):
            news = Tell(f"A {face} finds no {where}, so the chassis is hit.")
            return [news, *wound(state, self.victim, robot.of("chassis")[0], self.damage)]
        pick = PickPart(self.attacker, self.victim, self.damage, face)
        return [Tell(f"A {face} hits the {where}."), *pick.unless_forced(state)]


class PickPart(OpenAsk[Bout], frozen=True):
    victim: int
    damage: int
    location: int

    def prompt(self, state: Bout) -> str:
        sheet = f"{state.names[self.victim]}'s sheet"
        return f"Which part takes the {self.damage} damage? Touch it on {sheet}."

    def moves(self, state: Bout) -> list[str]:
        return [f"hit {part}" for part in state.robots[self.victim].of(*LOCATIONS[self.location])]

    def label(self, state: Bout, move: str) -> str:
        part = move.split()[1]
        left = state.robots[self.victim].hp(part) - self.damage
        return (
            f"Hit the {spoken(part)} ({left} HP left)"
            if left > 0
            else f"Destroy the {spoken(part)}"
        )

    def why_not(self, state: Bout, move: str) -> str:
        return f"The die shows {self.location}, so {listed(self.moves(state), 'or')} (R14)."

    def play(self, state: Bout, move: str) -> Steps:
        return [*wound(state, self.victim, move.split()[1], self.damage), Pause()]
