"""A turn's other action: traps, walls and raids on debris (R15, G10 to G12)."""

from collections.abc import Iterable
from typing import Annotated, Self

from tabletop.rules import (
    SILENT,
    USAGE,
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
)

from .attacking import unusable
from .board import DEBRIS, FLOOR, GRID, SPOTS, WALL, beside
from .components import COMPONENTS, PARTS, Fitting, Robot, components_in, rival_of, slots_of, spoken
from .keys import Cell, PartName, Tile, parts_touched, touch_square
from .questions import OneDie, TurnMove
from .state import Bout, Trap

LAID_BY = {"betty": "betty", "oil": "sprayer", "goo": "sprayer"}
FINDS = {3: "ammo-box", 4: "turret", 5: "claws", 6: "physical-shield"}  # G11


class OtherAction(TurnMove, frozen=True):
    """On a square beside the robot."""

    cell: Cell

    def forbids(self, state: Bout) -> str:
        raise NotImplementedError

    def act(self, state: Bout) -> Steps:
        raise NotImplementedError

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> Iterable[Self]:
        return map(cls, _within_reach(state))

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        if state.turn.has_acted:
            return "You have taken this turn's other action (R10)."
        far = "The square has to share a side with yours (G10, G11)."
        is_near = self.cell in GRID.neighbours[state.robot.cell]
        return self.forbids(state) or ("" if is_near else far)

    def do(self, state: Bout) -> Steps:
        state.turn.has_acted = True
        return self.act(state)

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return touch_square(state, self.cell)


def _within_reach(state: Bout) -> tuple[int, ...]:
    robot = state.robot
    if state.turn.has_acted or not (robot.of("accessory") or {"claws", "saw"} & {*robot.parts}):
        return ()
    return GRID.neighbours[robot.cell]


class Lay(OtherAction, frozen=True):
    form = "lay {trap} {cell}"
    trap: Annotated[str, one_of(*LAID_BY)]

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> list[Self]:
        cells = _within_reach(state)
        return [cls(cell, trap) for trap in LAID_BY for cell in cells]

    def forbids(self, state: Bout) -> str:
        if state.is_truce and self.cell in state.occupants:
            return "Under the truce, nobody attacks in round 1 (G16)."
        is_bare = state.terrain[self.cell] == FLOOR and self.cell not in state.traps
        taken = "" if is_bare else "A trap goes on empty floor, or under a rival there (G10)."
        return unusable(state.robot, LAID_BY[self.trap]) or taken

    def act(self, state: Bout) -> Steps:
        state.robot.parts[LAID_BY[self.trap]].spent += 1
        state.traps[self.cell] = Trap(self.trap, state.active)
        return ()

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"Lay {self._what(state)}"

    def tell(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"laid {self._what(state)}"

    def _what(self, state: Bout) -> str:
        seat = state.occupants.get(self.cell)
        where = f"on {GRID.names[self.cell]}" if seat is None else f"under {state.names[seat]}"
        return f"{'a Betty' if self.trap == 'betty' else self.trap} {where}"


def _not_ahead(state: Bout, cell: int) -> str:
    is_ahead = cell == beside(state.robot.cell, state.robot.facing)
    return "" if is_ahead else "Walls are handled on the square ahead (G12)."


def _cannot_remove(state: Bout, cell: int, tool: str) -> str:
    no_wall = "" if state.terrain[cell] == WALL else "There is no wall there."
    return unusable(state.robot, tool) or no_wall or _not_ahead(state, cell)


class Lift(OtherAction, frozen=True):
    form = "lift {cell}"
    button = "Pick the wall up (other action)"
    told = SILENT

    def forbids(self, state: Bout) -> str:
        if state.robot.has_wall:
            return "Claws carry one wall at most (G12)."
        return _cannot_remove(state, self.cell, "claws")

    def act(self, state: Bout) -> Steps:
        state.put(self.cell, FLOOR)
        state.robot.has_wall = True
        return [
            Tell(f"{who(state.active)} picked up the wall on {GRID.names[self.cell]}."),
            Pause(),
        ]


class Cut(OtherAction, frozen=True):
    form = "cut {cell}"
    button = "Saw the wall down (other action)"
    told = SILENT

    def forbids(self, state: Bout) -> str:
        return _cannot_remove(state, self.cell, "saw")

    def act(self, state: Bout) -> Steps:
        state.put(self.cell, FLOOR)
        return [
            Tell(f"{who(state.active)} sawed down the wall on {GRID.names[self.cell]}."),
            Pause(),
        ]


class Build(OtherAction, frozen=True):
    form = "build {cell}"
    button = "Put the wall down on {cell}"
    told = "put a wall down on {cell}"

    def forbids(self, state: Bout) -> str:
        if not state.robot.has_wall:
            return "You are not carrying a wall (R15)."
        if self.cell in SPOTS.values():
            return "A wall never goes on a start spot (G12)."
        taken = "" if state.is_empty(self.cell) else "A wall goes on an empty square (G12)."
        return unusable(state.robot, "claws") or taken or _not_ahead(state, self.cell)

    def act(self, state: Bout) -> Steps:
        state.put(self.cell, WALL)
        state.robot.has_wall = False
        return ()


class Raid(OtherAction, frozen=True):
    form = "raid {cell}"
    told = "raided the debris on {cell}"

    def forbids(self, state: Bout) -> str:
        if not any(map(state.robot.works, ("claws", *state.robot.of("accessory")))):
            return "Raiding needs working claws or a working accessory (G11)."
        return "" if state.terrain[self.cell] == DEBRIS else "There is no debris there."

    def act(self, state: Bout) -> Steps:
        if self.cell in state.wrecks:
            return Salvage(state.active, self.cell).unless_forced(state)
        return [Dig(self.cell)]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        is_wreck = self.cell in state.wrecks
        return "Raid the wreck for a part" if is_wreck else "Raid the debris (a part on 3 to 6)"


class Dig(OneDie, frozen=True):
    cell: int

    def shows(self, state: Bout, face: int) -> Steps:
        find = FINDS.get(face)
        news = Tell(f"{who(state.active)} dug up {f'the {spoken(find)}' if find else 'nothing'}.")
        return [news, *Salvage(state.active, self.cell, find or "").unless_forced(state)]


def room_for(robot: Robot, part: str) -> list[str]:
    """What could be jettisoned so that a part fits, or [""] if it fits as things are."""

    def fits(without: str) -> bool:
        rest = [other for other in robot.parts if other != without]
        whole = [*rest, part]
        return not rival_of(part, rest) and components_in(whole) <= slots_of(whole)

    return [""] if fits("") else [old for old in robot.parts if old in COMPONENTS and fits(old)]


class Take(Move[Bout, "Salvage"], frozen=True):
    form = "take {part}"
    rule = USAGE
    told = SILENT
    part: PartName

    @classmethod
    def candidates(cls, state: Bout, ask: "Salvage") -> list[Self]:
        return [cls(part) for part in ask.on_offer(state) if room_for(state.robot, part)]

    def play(self, state: Bout, ask: "Salvage") -> Steps:
        fitting = ask.on_offer(state)[self.part]
        state.put(ask.cell, FLOOR)
        if room_for(state.robot, self.part) == [""]:
            return _fit(state, self.part, fitting, "")
        return Jettison(ask.seat, self.part, fitting.damage, fitting.spent).unless_forced(state)

    def gesture(self, state: Bout, ask: "Salvage") -> Touch | None:
        return None if ask.find else Touch(Tile(state.wrecks[ask.cell], self.part), is_button=True)

    def label(self, state: Bout, ask: "Salvage") -> str:
        hp = PARTS[self.part].hp - ask.on_offer(state)[self.part].damage
        return f"Fit the {spoken(self.part)} ({hp} HP)"


class Leave(Move[Bout, "Salvage"], frozen=True):
    form = "leave"
    button = "Take nothing"
    told = SILENT

    def play(self, state: Bout, ask: "Salvage") -> Steps:
        state.put(ask.cell, FLOOR)
        return [Tell(f"{who(state.active)} cleared the debris, and kept nothing."), Pause()]


class Salvage(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (Take, Leave)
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

    def usage(self, state: Bout, move: str) -> str:
        return f"A raid yields one component that fits: {listed(self.moves(state), 'or')} (G11)."


class MakeRoom(Move[Bout, "Jettison"], frozen=True):
    form = "jettison {part}"
    rule = USAGE
    told = SILENT
    part: PartName

    @classmethod
    def candidates(cls, state: Bout, ask: "Jettison") -> Iterable[Self]:
        return map(cls, room_for(state.robot, ask.part))

    def play(self, state: Bout, ask: "Jettison") -> Steps:
        state.robot.lose(self.part)
        instead = f" in place of the {spoken(self.part)}"
        return _fit(state, ask.part, Fitting(ask.damage, ask.spent), instead)

    def gesture(self, state: Bout, ask: "Jettison") -> Touch:
        return Touch(Tile(ask.seat, self.part))

    @classmethod
    def attempts(cls, state: Bout, ask: "Jettison", piece: object, place: object) -> Iterable[Self]:
        return map(cls, parts_touched(piece, ask.seat))

    def label(self, state: Bout, ask: "Jettison") -> str:
        return f"Jettison the {spoken(self.part)}"


class Jettison(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (MakeRoom,)
    part: str
    damage: int
    spent: int

    def prompt(self, state: Bout) -> str:
        return f"Make room for the {spoken(self.part)}: touch the component to jettison."

    def usage(self, state: Bout, move: str) -> str:
        return f"To make it fit, {listed(self.moves(state), 'or')} (G3, G11)."


def _fit(state: Bout, part: str, fitting: Fitting, instead: str) -> Steps:
    state.robot.fit(part, fitting)
    news = f"{who(state.active)} fitted the {spoken(part)}{instead}."
    return [Tell(news), Pause()]
