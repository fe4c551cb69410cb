"""A turn: two different actions, then glory (R4, R10, R13, G5, G11)."""

from typing import Any

from tabletop.rules import Action, Choose, Move, Steps, Tell, counted, listed, who

from .actions import (
    MUST_RECRUIT,
    AttackUnit,
    MoveUnit,
    Recruit,
    Research,
    UsePower,
    UseTech,
    against_action,
    must_recruit,
)
from .aftermath import Ceasefire
from .board import NAMES
from .end import count_glory, is_decided
from .movement import might_attack, reach, targets
from .recruiting import threatened
from .state import ACTIONS, LAST_TURN, Battle, Orders


class Proceed(Action[Battle], frozen=True):
    """To whatever comes after an action."""

    def run(self, state: Battle) -> Steps:
        if state.phase != "battle":
            state.open_battle()
        orders = state.orders
        if not is_decided(state) and not all(army.reserves for army in state.armies):
            count_glory(state, "more glory, with the reinforcements gone")
        if state.winner is not None:
            return (Ceasefire(),)
        may_follow = orders.follower is not None and might_attack(
            state, state.units[orders.follower]
        )
        return (Turn(state.active),) if len(orders.done) < ACTIONS or may_follow else (EndTurn(),)


class EndTurn(Action[Battle], frozen=True):
    def run(self, state: Battle) -> Steps:
        side = state.active
        army, income = state.armies[side], state.income(side)
        army.glory += income
        told = [Tell(f"{who(side)} scored {income} glory, making {army.glory}.")] if income else []
        if not is_decided(state, is_scoring=True) and state.turns + 1 == 2 * LAST_TURN:
            count_glory(state, f"more glory, after {LAST_TURN} turns")
        if state.winner is None:
            state.turns, state.orders = state.turns + 1, Orders()
            state.armies[state.active].braced = None
        return (*told, Proceed())


class Pass(Move[Battle, "Turn"], frozen=True):
    form = "pass"
    button = "End turn"
    told = "ended the turn"
    ends_turn = True

    def warning(self, state: Battle, ask: "Turn") -> str:
        if ask.moves(state) == [self.form]:
            return ""
        if left := ACTIONS - len(state.orders.done):
            return f"You have {counted(left, 'action')} left."
        return "A unit can still attack for free." if ask.free_attacks(state) else ""

    def objection(self, state: Battle, ask: "Turn") -> str:
        return MUST_RECRUIT if must_recruit(state, ask.seat) else ""

    def play(self, state: Battle, ask: "Turn") -> Steps:
        return (EndTurn(),)

    def reason(self, state: Battle, ask: "Turn") -> str:
        income = state.income(ask.seat)
        return f"It scores {income} glory for the ground that you hold." if income else ""


_IN_WORDS: dict[type[Move[Battle, Any]], str] = {
    MoveUnit: "move",
    AttackUnit: "attack",
    UsePower: "use a power",
    Recruit: "recruit",
    Research: "research",
    UseTech: "use a tech",
    Pass: "end the turn",
}


class Turn(Choose[Battle], frozen=True):
    kinds = tuple(_IN_WORDS)

    def prompt(self, state: Battle) -> str:
        done, free = state.orders.done, self.free_attacks(state)
        offer = f"The unit at {NAMES[free[0].start]} may attack for free. " if free else ""
        if len(done) == ACTIONS:
            return offer + "Put it on an enemy, or end the turn." if free else "End your turn."
        if must_recruit(state, self.seat):
            city = NAMES[threatened(state, self.seat)[0]]
            return f"{offer}The enemy is at the gates of {city}: one action has to be Recruit."
        if done:
            open_ = {type(move) for move in map(self.parse, self.moves(state)) if move not in free}
            choices = [words for kind, words in _IN_WORDS.items() if kind in open_]
            return f"{offer}Second action: {listed(choices, 'or')}."
        return "First action of two: put a unit on a space to move it, or on an enemy to attack."

    def moves(self, state: Battle) -> list[str]:
        """Written out for speed, unit by unit."""
        board, orders, enemies = state.board(), state.orders, state.troops(1 - self.seat)
        may_move, may_attack = (not against_action(state, verb) for verb in ("move", "attack"))
        moves: list[Move[Battle, Any]] = [*self.free_attacks(state)]
        for unit in state.troops(self.seat):
            at = unit.cell
            if may_move and unit.number not in orders.fired + orders.moved:
                ends = reach(state, board, unit, state.speed_of(unit))
                moves += [MoveUnit(at, end) for end in ends]
            if may_attack and unit.number not in orders.moved:
                moves += [AttackUnit(at, end) for end in targets(state, unit, enemies)]
            if state.card(unit).is_leader and not UsePower(at).objection(state, self):
                moves.append(UsePower(at))
        for kind in (Recruit, Research, UseTech, Pass):
            moves += kind.legal(state, self)
        return list(map(str, moves))

    def play(self, state: Battle, move: str) -> Steps:
        steps = super().play(state, move)
        return steps if move == Pass.form else (*steps, Proceed())

    def usage(self, state: Battle, move: str) -> str:
        return "Say move c3 c4, attack c4 c5, power c4, recruit, research, use dig-in or pass."

    def free_attacks(self, state: Battle) -> list[AttackUnit]:
        if (follower := state.orders.follower) is None:
            return []
        unit, enemies = state.units[follower], state.troops(1 - self.seat)
        return [AttackUnit(unit.cell, end) for end in targets(state, unit, enemies)]
