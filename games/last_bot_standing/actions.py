"""A turn's other action: traps, walls and raids on debris (R15, G10 to G12)."""

from collections.abc import Iterable

from tabletop.rules import OpenAsk, Pause, Steps, Tell, listed

from .arena import DEBRIS, FLOOR, GRID, SPOTS, WALL, beside, cell_named
from .asking import CELL, Deed, OneDie, Words
from .attacks import unusable
from .parts import COMPONENTS, PARTS, spoken
from .robots import Fitting, Robot, components_in, rival_of, slots_of
from .state import Bout, Trap

LAID_BY = {"betty": "betty", "oil": "sprayer", "goo": "sprayer"}
FINDS = {3: "ammo-box", 4: "turret", 5: "claws", 6: "physical-shield"}  # G11


class OtherAction(Deed):
    """On a square beside the robot, which is the move's last word."""

    verbs: tuple[str, ...]

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        raise NotImplementedError

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        raise NotImplementedError

    def tries(self, state: Bout) -> Iterable[str]:
        robot = state.robot
        if state.turn.has_acted or not (robot.of("accessory") or {"claws", "saw"} & {*robot.parts}):
            return ()
        cells = GRID.neighbours[robot.cell]
        return (f"{verb} {GRID.names[cell]}" for verb in self.verbs for cell in cells)

    def objection(self, state: Bout, words: Words) -> str:
        if state.turn.has_acted:
            return "You have taken this turn's other action (R10)."
        cell = cell_named(words[-1])
        far = "The square has to share a side with yours (G10, G11)."
        is_near = cell in GRID.neighbours[state.robot.cell]
        return self.forbids(state, cell, words) or ("" if is_near else far)

    def do(self, state: Bout, words: Words) -> Steps:
        state.turn.has_acted = True
        return self.act(state, cell_named(words[-1]), words)


class Lay(OtherAction):
    form, example = f"lay (betty|oil|goo) {CELL}", "lay oil e4"
    verbs = tuple(f"lay {kind}" for kind in LAID_BY)

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        taken = "" if state.is_empty(cell) else "A trap goes on an empty square (G10)."
        return unusable(state.robot, LAID_BY[words[0]]) or taken

    def label(self, state: Bout, words: Words) -> str:
        return f"Lay {'a Betty' if words[0] == 'betty' else words[0]} on {words[1]}"

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        state.robot.parts[LAID_BY[words[0]]].spent += 1
        state.traps[cell] = Trap(words[0], state.active)
        return ()


def _not_ahead(state: Bout, cell: int) -> str:
    is_ahead = cell == beside(state.robot.cell, state.robot.facing)
    return "" if is_ahead else "Walls are handled on the square ahead (G12)."


class Lift(OtherAction):
    form, example, verbs = f"lift {CELL}", "lift e5", ("lift",)

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        if state.robot.has_wall:
            return "Claws carry one wall at most (G12)."
        no_wall = "" if state.terrain[cell] == WALL else "There is no wall there."
        return unusable(state.robot, "claws") or no_wall or _not_ahead(state, cell)

    def label(self, state: Bout, words: Words) -> str:
        return "Pick the wall up (other action)"

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        state.put(cell, FLOOR)
        state.robot.has_wall = True
        return [Tell(f"{state.who} picks up the wall on {words[0]}."), Pause()]


class Cut(OtherAction):
    form, example, verbs = f"cut {CELL}", "cut e5", ("cut",)

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        no_wall = "" if state.terrain[cell] == WALL else "There is no wall there."
        return unusable(state.robot, "saw") or no_wall or _not_ahead(state, cell)

    def label(self, state: Bout, words: Words) -> str:
        return "Saw the wall down (other action)"

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        state.put(cell, FLOOR)
        return [Tell(f"{state.who} saws down the wall on {words[0]}."), Pause()]


class Build(OtherAction):
    form, example, verbs = f"build {CELL}", "build e4", ("build",)

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        if not state.robot.has_wall:
            return "You are not carrying a wall (R15)."
        if cell in SPOTS.values():
            return "A wall never goes on a start spot (G12)."
        taken = "" if state.is_empty(cell) else "A wall goes on an empty square (G12)."
        return unusable(state.robot, "claws") or taken or _not_ahead(state, cell)

    def label(self, state: Bout, words: Words) -> str:
        return f"Put the wall down on {words[0]}"

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        state.put(cell, WALL)
        state.robot.has_wall = False
        return ()


class Raid(OtherAction):
    form, example, verbs = f"raid {CELL}", "raid e4", ("raid",)

    def forbids(self, state: Bout, cell: int, words: Words) -> str:
        if not any(map(state.robot.works, ("claws", *state.robot.of("accessory")))):
            return "Raiding needs working claws or a working accessory (G11)."
        return "" if state.terrain[cell] == DEBRIS else "There is no debris there."

    def label(self, state: Bout, words: Words) -> str:
        is_wreck = cell_named(words[0]) in state.wrecks
        return "Raid the wreck for a part" if is_wreck else "Raid the debris (a part on 3 to 6)"

    def act(self, state: Bout, cell: int, words: Words) -> Steps:
        return (
            Salvage(state.active, cell).unless_forced(state)
            if cell in state.wrecks
            else [Dig(cell)]
        )


class Dig(OneDie, frozen=True):
    cell: int

    def shows(self, state: Bout, face: int) -> Steps:
        find = FINDS.get(face)
        news = Tell(f"{state.who} digs up {f'the {spoken(find)}' if find else 'nothing'}.")
        return [news, *Salvage(state.active, self.cell, find or "").unless_forced(state)]


def room_for(robot: Robot, part: str) -> list[str]:
    """What could be jettisoned so that a part fits, or [""] if it fits as things are."""

    def fits(without: str) -> bool:
        rest = [other for other in robot.parts if other != without]
        whole = [*rest, part]
        return not rival_of(part, rest) and components_in(whole) <= slots_of(whole)

    return [""] if fits("") else [old for old in robot.parts if old in COMPONENTS and fits(old)]


class Salvage(OpenAsk[Bout], frozen=True):
    cell: int
    find: str = ""

    def on_offer(self, state: Bout) -> dict[str, Fitting]:
        if self.cell not in state.wrecks:
            return {self.find: Fitting()} if self.find else {}
        parts = state.robots[state.wrecks[self.cell]].parts
        return {part: Fitting(f.damage, f.spent) for part, f in parts.items() if part in COMPONENTS}

    def prompt(self, state: Bout) -> str:
        if self.find:
            return f"Do you fit the {spoken(self.find)}? If there is no room, a component must go."
        return f"Take one component: touch it on {state.names[state.wrecks[self.cell]]}'s sheet."

    def moves(self, state: Bout) -> list[str]:
        fitting = (part for part in self.on_offer(state) if room_for(state.robot, part))
        return [*(f"take {part}" for part in fitting), "leave"]

    def label(self, state: Bout, move: str) -> str:
        if move == "leave":
            return "Take nothing"
        part = move.split()[1]
        return f"Fit the {spoken(part)} ({PARTS[part].hp - self.on_offer(state)[part].damage} HP)"

    def why_not(self, state: Bout, move: str) -> str:
        return f"A raid yields one component that fits: {listed(self.moves(state), 'or')} (G11)."

    def play(self, state: Bout, move: str) -> Steps:
        part = move.removeprefix("take ")
        fitting = self.on_offer(state).get(part)
        state.put(self.cell, FLOOR)
        if fitting is None:
            return [Tell(f"{state.who} clears the debris, and keeps nothing."), Pause()]
        return Jettison(state.active, part, fitting.damage, fitting.spent).unless_forced(state)


class Jettison(OpenAsk[Bout], frozen=True):
    part: str
    damage: int
    spent: int

    def prompt(self, state: Bout) -> str:
        return f"Make room for the {spoken(self.part)}: touch the component to jettison."

    def moves(self, state: Bout) -> list[str]:
        return [f"jettison {old}" for old in room_for(state.robot, self.part)]

    def label(self, state: Bout, move: str) -> str:
        return f"Jettison the {spoken(move.split()[1])}"

    def why_not(self, state: Bout, move: str) -> str:
        return f"To make it fit, {listed(self.moves(state), 'or')} (G3, G11)."

    def play(self, state: Bout, move: str) -> Steps:
        if old := move.removeprefix("jettison "):
            state.robot.lose(old)
        state.robot.fit(self.part, Fitting(self.damage, self.spent))
        instead = f" in place of the {spoken(old)}" if old else ""
        news = f"{state.who} fits the {spoken(self.part)}{instead}, and can power it next turn."
        return [Tell(news), Pause()]
