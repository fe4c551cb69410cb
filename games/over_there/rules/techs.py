"""The techs that take an action (R12, G7)."""

from collections.abc import Iterable
from typing import Self

from tabletop.rules import SILENT, Choose, Steps, Tell, who

from .armies import Unit
from .board import FIELD, NAMES
from .combat import Attack
from .leaders import Scout
from .movement import March, reach, targets
from .questions import Pick, SpaceMove
from .state import Battle
from .strikes import Gas, Strike

TANK_MOVE, TANK_DICE = 3, 2


def question_for(state: Battle, side: int, tech: str) -> Choose[Battle]:
    aces = Scout(side, 3, then_strikes=True)
    return {
        "dig-in": Dig(side),
        "artillery": Strike(side, 1),
        "recon": Scout(side, 2),
        "weapons": Arm(side),
        "nest": Nest(side),
        "wire": Wire(side),
        "gas": Gas(side),
        "barrage": Strike(side, 2),
        "tanks": Tanks(side),
        "aces": aces if tech == "aces" and aces.moves(state) else Strike(side, 1),
    }[tech]


class DrawTrench(SpaceMove["Dig"], frozen=True):
    form = "dig {cell}"
    button = "Draw a trench at {cell}, for good"
    told = SILENT
    rule = "A trench is drawn under a unit of yours that has none of yours (G7, G8)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Dig") -> Iterable[Self]:
        held = (unit.cell for unit in state.troops(ask.seat))
        return [cls(cell) for cell in held if not state.ground.has_trench(ask.seat, cell)]

    def play(self, state: Battle, ask: "Dig") -> Steps:
        state.ground.entrench(ask.seat, self.cell)
        return (Tell(f"{who(ask.seat)} dug a trench at {NAMES[self.cell]}."),)


class Dig(Pick, frozen=True):
    kinds = (DrawTrench,)

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units to draw a trench under it, in permanent ink."


class DrawNest(SpaceMove["Nest"], frozen=True):
    form = "nest {cell}"
    button = "Draw a nest at {cell}, for good"
    told = SILENT
    rule = "A nest is drawn in a trench of yours that you hold, and that has none (G7)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Nest") -> Iterable[Self]:
        ground, held = state.ground, (unit.cell for unit in state.troops(ask.seat))
        return [cls(c) for c in held if ground.has_trench(ask.seat, c) and c not in ground.nests]

    def play(self, state: Battle, ask: "Nest") -> Steps:
        state.ground.nests.append(self.cell)
        return (Tell(f"{who(ask.seat)} built a machine-gun nest at {NAMES[self.cell]}."),)


class Nest(Pick, frozen=True):
    kinds = (DrawNest,)

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units in a trench, to draw a machine-gun nest there."


class DrawWire(SpaceMove["Wire"], frozen=True):
    form = "wire {cell}"
    button = "Draw wire at {cell}, for good"
    told = SILENT
    rule = "Wire is drawn next to one of your units, where there is none (G7)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Wire") -> Iterable[Self]:
        near = {cell for unit in state.troops(ask.seat) for cell in FIELD.neighbours[unit.cell]}
        return map(cls, sorted(near.difference(state.ground.wire)))

    def play(self, state: Battle, ask: "Wire") -> Steps:
        state.ground.wire.append(self.cell)
        return (Tell(f"{who(ask.seat)} laid barbed wire at {NAMES[self.cell]}."),)


class Wire(Pick, frozen=True):
    kinds = (DrawWire,)

    def prompt(self, state: Battle) -> str:
        return "Touch a space next to one of your units, to draw barbed wire on it."


class ArmUnit(SpaceMove["Arm"], frozen=True):
    form = "arm {cell}"
    button = "+1 combat for the unit at {cell}"
    told = SILENT
    rule = "Choose a unit of yours with a free slot, and no combat sticker (G1)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Arm") -> Iterable[Self]:
        return [cls(u.cell) for u in state.troops(ask.seat) if "combat" in state.card(u).upgrades()]

    def play(self, state: Battle, ask: "Arm") -> Steps:
        unit = state.board()[self.cell]
        unit.is_revealed = True
        state.stick(ask.seat, unit.card, "combat")
        return (Tell(f"{state.in_log(unit)} gained +1 combat, for good."),)

    def reveals(self, state: Battle, ask: "Arm") -> bool:
        return True


class Arm(Pick, frozen=True):
    kinds = (ArmUnit,)

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units. It is turned face up, and gains a combat sticker."


class TankMove(March["Tanks"], frozen=True):
    button = "Roll on to {end}"

    @classmethod
    def candidates(cls, state: Battle, ask: "Tanks") -> Iterable[Self]:
        board = state.board()
        for start, unit in ask.crews(state).items():
            for end in reach(state, board, unit, TANK_MOVE, crosses_wire=True):
                yield cls(start, end)

    @classmethod
    def legal(cls, state: Battle, ask: "Tanks") -> Iterable[Self]:
        return cls.candidates(state, ask)

    def objection(self, state: Battle, ask: "Tanks") -> str:
        unit = ask.crews(state).get(self.start)
        return self.against(state, unit, TANK_MOVE) if unit else ask.usage(state, str(self))

    def play(self, state: Battle, ask: "Tanks") -> Steps:
        state.enter(_mount(state, self.start), self.end)
        return ()


class TankAttack(Attack["Tanks"], frozen=True):
    extra_dice = TANK_DICE

    @classmethod
    def candidates(cls, state: Battle, ask: "Tanks") -> Iterable[Self]:
        enemies, crews = state.troops(1 - ask.seat), ask.crews(state).values()
        return [cls(unit.cell, end) for unit in crews for end in targets(state, unit, enemies)]

    def objection(self, state: Battle, ask: "Tanks") -> str:
        unit = ask.crews(state).get(self.start)
        return self.against(state, unit) if unit else ask.usage(state, str(self))

    def play(self, state: Battle, ask: "Tanks") -> Steps:
        _mount(state, self.start)
        return self.open_fire(state)


class Tanks(Choose[Battle], frozen=True):
    kinds = (TankMove, TankAttack)

    def prompt(self, state: Battle) -> str:
        return "Tanks: move a unit up to 3, or put it on an enemy. It attacks with +2 dice."

    def crews(self, state: Battle) -> dict[int, Unit]:
        """The units that may take the tanks, by their spaces."""
        busy = state.orders.moved + state.orders.fired
        return {unit.cell: unit for unit in state.troops(self.seat) if unit.number not in busy}

    def moves(self, state: Battle) -> list[str]:
        """Unit by unit, as a turn's are."""
        board = state.board()
        moves = [*TankMove.legal(state, self), *TankAttack.legal(state, self)]
        return [str(move) for move in sorted(moves, key=lambda move: board[move.start].number)]

    def usage(self, state: Battle, move: str) -> str:
        return "Move or attack with a unit of yours that has done neither this turn (G5, G7)."


def _mount(state: Battle, cell: int) -> Unit:
    unit, orders = state.board()[cell], state.orders
    orders.moved.append(unit.number)
    orders.follower = unit.number
    orders.tank_dice = TANK_DICE
    return unit
