"""The techs that take an action (R12, G7)."""

from typing import ClassVar

from tabletop.rules import Ask, Steps, Tell

from .asking import Pick, cells_in
from .combat import attack, attack_label
from .field import FIELD, NAMES, SIDES
from .movement import attacks, marches, why_not_attack, why_not_march
from .powers import Scout
from .state import Battle, Unit
from .strikes import Gas, Strike
from .techs import TECHS

TANK_MOVE, TANK_DICE = 3, 2


def question_for(state: Battle, side: int, tech: str) -> Ask[Battle]:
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
        "aces": aces if tech == "aces" and aces.cells(state) else Strike(side, 1),
    }[tech]


def why_not_activate(state: Battle, side: int, tech: str) -> str:
    """Nothing, if it can be."""
    if not state.has(side, tech):
        return "You have no such tech in play (R11)."
    if TECHS[tech].use == "persistent":
        return f"{TECHS[tech].title} is always in force, and takes no action (R12)."
    if tech in state.armies[side].spent:
        return f"{TECHS[tech].title} works once a game (R12)."
    if not question_for(state, side, tech).moves(state):
        return f"{TECHS[tech].title} has nothing to be used on (G7)."
    return ""


def activate(state: Battle, side: int, tech: str) -> Steps:
    if TECHS[tech].use == "once":
        state.armies[side].spent.append(tech)
    told = Tell(f"{SIDES[side]} uses {TECHS[tech].title}.")
    return (told, *question_for(state, side, tech).unless_forced(state))


class Dig(Pick, frozen=True):
    verb: ClassVar[str] = "dig"
    caption: ClassVar[str] = "Draw a trench at {}, for good"
    rule: ClassVar[str] = "A trench is drawn under a unit of yours that has none (G7)."

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units to draw a trench under it, in permanent ink."

    def cells(self, state: Battle) -> list[int]:
        return [u.cell for u in state.troops(self.seat) if u.cell not in state.ground.trenches]

    def picked(self, state: Battle, cell: int) -> Steps:
        state.ground.trenches.append(cell)
        return (Tell(f"A trench is drawn at {NAMES[cell]}."),)


class Nest(Pick, frozen=True):
    verb: ClassVar[str] = "nest"
    caption: ClassVar[str] = "Draw a nest at {}, for good"
    rule: ClassVar[str] = "A nest is drawn in a trench that you hold, and that has none (G7)."

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units in a trench, to draw a machine-gun nest there."

    def cells(self, state: Battle) -> list[int]:
        held = (unit.cell for unit in state.troops(self.seat))
        return [c for c in held if c in state.ground.trenches and c not in state.ground.nests]

    def picked(self, state: Battle, cell: int) -> Steps:
        state.ground.nests.append(cell)
        return (Tell(f"A machine-gun nest is drawn at {NAMES[cell]}."),)


class Wire(Pick, frozen=True):
    verb: ClassVar[str] = "wire"
    caption: ClassVar[str] = "Draw wire at {}, for good"
    rule: ClassVar[str] = "Wire is drawn next to one of your units, where there is none (G7)."

    def prompt(self, state: Battle) -> str:
        return "Touch a space next to one of your units, to draw barbed wire on it."

    def cells(self, state: Battle) -> list[int]:
        near = {cell for unit in state.troops(self.seat) for cell in FIELD.neighbours[unit.cell]}
        return sorted(near.difference(state.ground.wire))

    def picked(self, state: Battle, cell: int) -> Steps:
        state.ground.wire.append(cell)
        return (Tell(f"Barbed wire is drawn at {NAMES[cell]}."),)


class Arm(Pick, frozen=True):
    verb: ClassVar[str] = "arm"
    caption: ClassVar[str] = "+1 combat for the unit at {}"
    rule: ClassVar[str] = "Choose a unit of yours with a free slot, and under +2 combat (G1)."

    def prompt(self, state: Battle) -> str:
        return "Touch one of your units. It is turned face up, and gains a combat sticker."

    def cells(self, state: Battle) -> list[int]:
        return [u.cell for u in state.troops(self.seat) if "combat" in state.card(u).upgrades()]

    def reveals(self, state: Battle, move: str) -> bool:
        return True

    def picked(self, state: Battle, cell: int) -> Steps:
        unit = state.board()[cell]
        unit.is_revealed = True
        state.stick(self.seat, unit.card, "combat")
        return (Tell(f"{state.called(unit)}: +1 combat, for good."),)


class Tanks(Ask[Battle], frozen=True):
    def prompt(self, state: Battle) -> str:
        return "Tanks: move a unit up to 3, or put it on an enemy. It attacks with +2 dice."

    def crews(self, state: Battle) -> list[Unit]:
        busy = state.orders.moved + state.orders.fired
        return [unit for unit in state.troops(self.seat) if unit.number not in busy]

    def moves(self, state: Battle) -> list[str]:
        board, enemies = state.board(), state.troops(1 - self.seat)
        return [
            move
            for unit in self.crews(state)
            for move in (
                *marches(state, board, unit, TANK_MOVE, True),
                *attacks(state, unit, enemies),
            )
        ]

    def label(self, state: Battle, move: str) -> str:
        (start, end), board = cells_in(move), state.board()
        if end in board:
            return attack_label(state, board[start], board[end], TANK_DICE)
        return f"Roll on to {NAMES[end]}"

    def reveals(self, state: Battle, move: str) -> bool:
        return move.startswith("attack")

    def play(self, state: Battle, move: str) -> Steps:
        (start, end), board, orders = cells_in(move), state.board(), state.orders
        unit = board[start]
        orders.moved.append(unit.number)
        orders.follower, orders.tank_dice = unit.number, TANK_DICE
        if end in board:
            return attack(state, unit, board[end])
        state.enter(unit, end)
        return ()

    def why_not(self, state: Battle, move: str) -> str:
        match move.split(), cells_in(move):
            case [("move" | "attack") as verb, _, _], [start, end]:
                if (unit := state.board().get(start)) and unit in self.crews(state):
                    if verb == "move":
                        return why_not_march(state, unit, end, TANK_MOVE)
                    return why_not_attack(state, unit, end)
        return "Move or attack with a unit of yours that has done neither this turn (G5, G7)."
