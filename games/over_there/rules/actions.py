"""The six actions, of which a turn has two (R4, R10, G5)."""

from collections.abc import Iterable
from typing import Self

from tabletop.rules import (
    SILENT,
    Ask,
    Choose,
    Move,
    Shortcut,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
    who,
)

from .board import DISTANCE, FIELD, NAMES, Space
from .combat import Attack
from .components import TECHS
from .keys import Reserves, TechDeck, TechKey, UnitKey
from .leaders import can_use_power, use_power
from .movement import March, reach
from .recruiting import Summon, depots, threatened
from .research import Discover
from .state import ACTIONS, Battle
from .techs import question_for

MUST_RECRUIT = "An enemy is beside an empty city of yours, so you have to recruit (R10)."


def must_recruit(state: Battle, side: int) -> bool:
    done = state.orders.done
    return len(done) < ACTIONS and "recruit" not in done and bool(threatened(state, side))


def against_action(state: Battle, verb: str) -> str:
    done = state.orders.done
    if len(done) == ACTIONS:
        return "You have had both of your actions (R4)."
    if verb in done:
        return f"Your two actions have to differ, and the first was {verb} (R4)."
    if done and verb != "recruit" and must_recruit(state, state.active):
        return MUST_RECRUIT
    return ""


def _against_order(state: Battle, verb: str, cell: int) -> str:
    """The objection to an action by whatever stands in the cell."""
    unit = state.board().get(cell)
    is_own = unit is not None and unit.side == state.active
    return against_action(state, verb) or ("" if is_own else f"You have no unit at {NAMES[cell]}.")


def _spend_action(state: Battle, verb: str) -> None:
    """Any free attack lapses with it."""
    state.orders.done.append(verb)
    state.orders.follower = None
    state.orders.tank_dice = 0


class MoveUnit(March[Choose[Battle]], frozen=True):
    @classmethod
    def candidates(cls, state: Battle, ask: Choose[Battle]) -> Iterable[Self]:
        board = state.board()
        for unit in state.troops(ask.seat):
            for end in reach(state, board, unit, state.speed_of(unit)):
                yield cls(unit.cell, end)

    def objection(self, state: Battle, ask: Choose[Battle]) -> str:
        if objection := _against_order(state, "move", self.start):
            return objection
        unit = state.board()[self.start]
        return self.against(state, unit, state.speed_of(unit))

    def play(self, state: Battle, ask: Choose[Battle]) -> Steps:
        _spend_action(state, "move")
        board, orders = state.board(), state.orders
        unit = board[self.start]
        told = Tell(f"{state.in_log(unit)} moved to {NAMES[self.end]}.")
        steps = reach(state, board, unit, state.speed_of(unit)).get(self.end, 0)
        unit.stride = max(unit.stride, steps)
        state.enter(unit, self.end)
        orders.moved.append(unit.number)
        orders.follower = unit.number
        return (told,)

    def label(self, state: Battle, ask: Choose[Battle]) -> str:
        words = f"Move {NAMES[self.start]} to {NAMES[self.end]}"
        worth = state.worth(ask.seat, self.end)
        return f"{words}: +{worth} glory a turn" if worth else words

    def reason(self, state: Battle, ask: Choose[Battle]) -> str:
        side, unit = ask.seat, state.board()[self.start]
        if (gain := state.worth(side, self.end) - state.worth(side, self.start)) > 0:
            return f"Holding {NAMES[self.end]} adds {gain} to the glory that you score each turn."
        away, before = DISTANCE[self.end], DISTANCE[self.start]
        enemies = [e.cell for e in state.troops(1 - side) if away[e.cell] <= state.card(unit).range]
        if enemies:
            return (
                "From there it can attack "
                f"{listed((NAMES[cell] for cell in enemies), 'or')} for free."
            )
        held = {each.cell for each in state.troops(side)}
        goals = [
            c for c in FIELD.cells if state.worth(side, c) and c not in held and away[c] < before[c]
        ]
        if not goals:
            return ""
        goal = min(goals, key=lambda cell: away[cell])
        return f"It closes on {NAMES[goal]}, which is worth {state.worth(side, goal)} glory a turn."


class AttackUnit(Attack[Choose[Battle]], frozen=True):
    none_legal = "No unit that may still attack has an enemy in range (R6)."

    @classmethod
    def candidates(cls, state: Battle, ask: Choose[Battle]) -> Iterable[Self]:
        troops, enemies = state.troops(ask.seat), state.troops(1 - ask.seat)
        return [cls(unit.cell, enemy.cell) for unit in troops for enemy in enemies]

    def is_follow_up(self, state: Battle) -> bool:
        """Whether it is the free attack of a unit that has just moved."""
        follower = state.orders.follower
        return follower is not None and state.units[follower].cell == self.start

    def objection(self, state: Battle, ask: Choose[Battle]) -> str:
        if self.is_follow_up(state):
            return self.against(state, state.board()[self.start])
        if objection := _against_order(state, "attack", self.start):
            return objection
        unit = state.board()[self.start]
        if not (objection := self.against(state, unit)) and unit.number in state.orders.moved:
            return "No unit both moves and attacks by separate actions (G5)."
        return objection

    def play(self, state: Battle, ask: Choose[Battle]) -> Steps:
        if not self.is_follow_up(state):
            _spend_action(state, "attack")
        return self.open_fire(state)

    def shortcuts(self, state: Battle, ask: Choose[Battle]) -> list[Shortcut]:
        return [Shortcut(UnitKey(state.board()[self.end].number), self.end)]


class UsePower(Move[Battle], frozen=True):
    form = "power {cell}"
    greyed = "Leader's power"
    none_legal = "No leader of yours is on the field with a power that would do anything (R9)."
    told = SILENT
    cell: Space

    def objection(self, state: Battle, ask: Ask[Battle]) -> str:
        if objection := _against_order(state, "power", self.cell):
            return objection
        if not state.card(unit := state.board()[self.cell]).is_leader:
            return "Only leaders have powers (R9)."
        return "" if can_use_power(state, unit) else "It would do nothing (G2)."

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        _spend_action(state, "power")
        return use_power(state, state.board()[self.cell])

    def shortcuts(self, state: Battle, ask: Ask[Battle]) -> list[Shortcut]:
        return [Shortcut(UnitKey(state.board()[self.cell].number), self.cell)]

    def label(self, state: Battle, ask: Ask[Battle]) -> str:
        return f"{state.card(state.board()[self.cell]).design.title} ({NAMES[self.cell]})"

    def reveals(self, state: Battle, ask: Ask[Battle]) -> bool:
        return True


class Recruit(Move[Battle], frozen=True):
    form = "recruit"
    told = "called up reinforcements"

    def objection(self, state: Battle, ask: Ask[Battle]) -> str:
        if objection := against_action(state, "recruit"):
            return objection
        return "" if depots(state, ask.seat) else "Your cities and back row are full (R10)."

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        _spend_action(state, "recruit")
        first = Summon(ask.seat, tuple(threatened(state, ask.seat)))
        conscripts = [Summon(ask.seat)] if state.has(ask.seat, "conscription") else []
        return (first, *conscripts)

    def gesture(self, state: Battle, ask: Ask[Battle]) -> Touch:
        return Touch(Reserves(ask.seat), is_button=True)

    @classmethod
    def attempts(cls, state: Battle, ask: Ask[Battle], piece: object, place: object) -> list[Self]:
        return [cls()] if piece == Reserves(ask.seat) else []

    def reason(self, state: Battle, ask: Ask[Battle]) -> str:
        if cities := threatened(state, ask.seat):
            return f"An enemy is beside your empty city at {NAMES[cities[0]]}."
        own, other = (len(state.troops(side)) for side in (ask.seat, 1 - ask.seat))
        return f"It adds to your {counted(own, 'unit')} on the field, against the enemy's {other}."


class Research(Move[Battle], frozen=True):
    form = "research"
    told = SILENT

    def objection(self, state: Battle, ask: Ask[Battle]) -> str:
        if objection := against_action(state, "research"):
            return objection
        limit = state.options.researches
        if limit is not None and state.armies[ask.seat].researches >= limit:
            return "You have done all your research for this game (G13)."
        return "" if state.tech_deck(ask.seat) else "Your tech deck is empty (R11)."

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        _spend_action(state, "research")
        state.armies[ask.seat].researches += 1
        return (Discover(ask.seat),)

    def gesture(self, state: Battle, ask: Ask[Battle]) -> Touch:
        return Touch(TechDeck(ask.seat), is_button=True)

    @classmethod
    def attempts(cls, state: Battle, ask: Ask[Battle], piece: object, place: object) -> list[Self]:
        return [cls()] if piece == TechDeck(ask.seat) else []

    def reason(self, state: Battle, ask: Ask[Battle]) -> str:
        left = len(state.tech_deck(ask.seat))
        return f"It draws one of your deck's {counted(left, 'tech')}, which lasts into later games."


class UseTech(Move[Battle], frozen=True):
    form = "use {tech}"
    greyed = "Use a tech"
    none_legal = "None of your techs can be used now. Point at one to see why (R12)."
    told = SILENT
    tech: str

    @classmethod
    def candidates(cls, state: Battle, ask: Ask[Battle]) -> Iterable[Self]:
        return map(cls, state.war.nations[ask.seat].researched)

    def objection(self, state: Battle, ask: Ask[Battle]) -> str:
        if objection := against_action(state, "use"):
            return objection
        if not state.has(ask.seat, self.tech):
            return "You have no such tech in play (R11)."
        title = TECHS[self.tech].title
        if TECHS[self.tech].use == "persistent":
            return f"{title} is always in force, and takes no action (R12)."
        if self.tech in state.armies[ask.seat].spent:
            return f"{title} works once a game (R12)."
        if not question_for(state, ask.seat, self.tech).moves(state):
            return f"{title} has nothing to be used on (G7)."
        return ""

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        _spend_action(state, "use")
        if TECHS[self.tech].use == "once":
            state.armies[ask.seat].spent.append(self.tech)
        told = Tell(f"{who(ask.seat)} used {TECHS[self.tech].title}.")
        return (told, *question_for(state, ask.seat, self.tech).unless_forced(state))

    def gesture(self, state: Battle, ask: Ask[Battle]) -> Touch:
        return Touch(TechKey(ask.seat, self.tech), is_button=True)

    @classmethod
    def attempts(cls, state: Battle, ask: Ask[Battle], piece: object, place: object) -> list[Self]:
        return [cls(piece.name)] if isinstance(piece, TechKey) and piece.side == ask.seat else []

    def label(self, state: Battle, ask: Ask[Battle]) -> str:
        return TECHS[self.tech].title

    def reveals(self, state: Battle, ask: Ask[Battle]) -> bool:
        return True
