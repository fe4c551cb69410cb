"""A turn: two different actions, then glory (R4, R10, R13, G5, G11)."""

from tabletop.rules import Action, Ask, IllegalMove, Steps, Tell, listed

from .activating import activate, why_not_activate
from .aftermath import Ceasefire
from .asking import cells_in, is_decided
from .combat import attack, attack_label
from .field import NAMES, SIDES
from .movement import attacks, marches, might_attack, reach, why_not_attack, why_not_march
from .powers import can_use_power, use_power
from .recruiting import depots, recruit, threatened
from .research import Discover
from .state import ACTIONS, LAST_TURN, Battle, Orders, Unit
from .techs import TECHS

PASS = "pass"
VERBS = ("move", "attack", "power", "recruit", "research", "use")
_WORDS = {"power": "use a power", "use": "use a tech", PASS: "end the turn"}
_NOTATION = "Say move c3 c4, attack c4 c5, power c4, recruit, research, use dig-in or pass."


def count_glory(state: Battle, cause: str) -> None:
    first, second = state.first, 1 - state.first
    is_ahead = state.armies[first].glory > state.armies[second].glory
    state.winner, state.cause = first if is_ahead else second, cause


def must_recruit(state: Battle, side: int) -> bool:
    done = state.orders.done
    return len(done) < ACTIONS and "recruit" not in done and bool(threatened(state, side))


class Proceed(Action[Battle], frozen=True):
    """To whatever comes after an action."""

    def run(self, state: Battle) -> Steps:
        state.phase, orders = "battle", state.orders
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
        told = [Tell(f"{SIDES[side]} scores {income}, for {army.glory} glory.")] * bool(income)
        if not is_decided(state) and state.turns + 1 == 2 * LAST_TURN:
            count_glory(state, f"more glory, after {LAST_TURN} turns")
        if state.winner is None:
            state.turns, state.orders = state.turns + 1, Orders()
            waiting = state.armies[state.active]
            waiting.braced, waiting.deeds.cities = None, state.cities_taken(state.active)
        return (*told, Proceed())


class Turn(Ask[Battle], frozen=True):
    def prompt(self, state: Battle) -> str:
        done, free = state.orders.done, self._free_attacks(state)
        offer = f"The unit at {free[0].split()[1]} may attack for free. " if free else ""
        if len(done) == ACTIONS:
            return offer + "Put it on an enemy, or end the turn." if free else "End your turn."
        if must_recruit(state, self.seat):
            city = NAMES[threatened(state, self.seat)[0]]
            return f"{offer}The enemy is at the gates of {city}: one action has to be Recruit."
        if done:
            return f"{offer}Second action: {listed(self._choices(state), 'or')}."
        return "First action of two: put a unit on a space to move it, or on an enemy to attack."

    def _choices(self, state: Battle) -> list[str]:
        verbs = {move.split()[0] for move in {*self.moves(state)} - {*self._free_attacks(state)}}
        return [_WORDS.get(verb, verb) for verb in (*VERBS, PASS) if verb in verbs]

    def _free_attacks(self, state: Battle) -> list[str]:
        if (follower := state.orders.follower) is None:
            return []
        return list(attacks(state, state.units[follower], state.troops(1 - self.seat)))

    def _open_verbs(self, state: Battle) -> list[str]:
        done = state.orders.done
        if len(done) == ACTIONS:
            return []
        if done and must_recruit(state, self.seat):
            return ["recruit"]
        return [verb for verb in VERBS if verb not in done]

    def moves(self, state: Battle) -> list[str]:
        side, verbs, orders = self.seat, self._open_verbs(state), state.orders
        board, troops, enemies = state.board(), state.troops(side), state.troops(1 - side)
        moves = self._free_attacks(state)
        for unit in troops:
            card = state.card(unit)
            if "move" in verbs and unit.number not in orders.fired:
                moves += marches(state, board, unit, state.speed(side, card))
            if "attack" in verbs and unit.number not in orders.moved:
                moves += attacks(state, unit, enemies)
            if "power" in verbs and card.is_leader and can_use_power(state, unit):
                moves.append(f"power {NAMES[unit.cell]}")
        if "recruit" in verbs and depots(state, side):
            moves.append("recruit")
        if "research" in verbs and not self._why_not_research(state):
            moves.append("research")
        for tech in state.war.nations[side].researched if "use" in verbs else ():
            if not why_not_activate(state, side, tech):
                moves.append(f"use {tech}")
        return moves if must_recruit(state, side) else [*moves, PASS]

    def label(self, state: Battle, move: str) -> str:
        board = state.board()
        match move.split(), cells_in(move):
            case ["move", origin, space], [_, end]:
                worth = state.worth(self.seat, end)
                return f"Move {origin} to {space}" + f": +{worth} glory a turn" * bool(worth)
            case ["attack", *_], [start, end]:
                return attack_label(state, board[start], board[end])
            case ["power", space], [cell]:
                return f"{state.card(board[cell]).design.title} ({space})"
            case ["use", tech], _:
                return TECHS[tech].title
        return "End turn" if move == PASS else move.title()

    def reveals(self, state: Battle, move: str) -> bool:
        return move.startswith(("attack", "power", "use"))

    def play(self, state: Battle, move: str) -> Steps:
        return (EndTurn(),) if move == PASS else (*self._act(state, move), Proceed())

    def _act(self, state: Battle, move: str) -> Steps:
        (verb, *words), cells = move.split(), cells_in(move)
        board, orders = state.board(), state.orders
        if verb != "attack" or board[cells[0]].number != orders.follower:
            orders.done.append(verb)
            orders.follower, orders.tank_dice = None, 0
        match verb:
            case "move":
                told = Tell(f"{state.called(board[cells[0]])} moved to {NAMES[cells[1]]}.")
                self._march(state, board[cells[0]], cells[1])
                return (told,)
            case "attack":
                return attack(state, board[cells[0]], board[cells[1]])
            case "power":
                return use_power(state, board[cells[0]])
            case "recruit":
                return recruit(state, self.seat)
            case "research":
                state.armies[self.seat].researches += 1
                return (Discover(self.seat),)
            case "use":
                return activate(state, self.seat, words[0])
        raise IllegalMove(_NOTATION)

    def _march(self, state: Battle, unit: Unit, to: int) -> None:
        orders, speed = state.orders, state.speed(self.seat, state.card(unit))
        unit.stride = max(unit.stride, reach(state, state.board(), unit, speed).get(to, 0))
        state.enter(unit, to)
        if unit.number not in orders.moved:
            orders.moved.append(unit.number)
            orders.follower = unit.number

    def _why_not_research(self, state: Battle) -> str:
        if state.armies[self.seat].researches >= state.options.researches:
            return "You have done all your research for this game (G7)."
        return "" if state.tech_deck(self.seat) else "Your tech deck is empty (R11)."

    def why_not(self, state: Battle, move: str) -> str:
        words, cells, done = move.split(), cells_in(move), state.orders.done
        verb, unit = "".join(words[:1]), state.board().get(cells[0]) if cells else None
        if verb == "attack" and unit and unit.number == state.orders.follower and cells[1:]:
            return why_not_attack(state, unit, cells[1])
        if move == PASS or (verb in VERBS and verb not in self._open_verbs(state)):
            if len(done) == ACTIONS:
                return "You have had both of your actions (R4)."
            if verb in done:
                return f"Your two actions have to differ, and the first was {verb} (R4)."
            return "An enemy is beside an empty city of yours, so you have to recruit (R10)."
        if verb in VERBS[:3] and cells and (unit is None or unit.side != self.seat):
            return f"You have no unit at {NAMES[cells[0]]}."
        match words, cells:
            case ["move", _, _], [_, end] if unit:
                return why_not_march(state, unit, end, state.speed(self.seat, state.card(unit)))
            case ["attack", _, _], [_, end] if unit:
                return why_not_attack(state, unit, end)
            case ["power", _], [_] if unit:
                is_leader = state.card(unit).is_leader
                return (
                    "It would do nothing (G2)." if is_leader else "Only leaders have powers (R9)."
                )
            case ["recruit"], _:
                return "Your cities and back row are full (R10)."
            case ["research"], _:
                return self._why_not_research(state)
            case ["use", tech], _:
                return why_not_activate(state, self.seat, tech)
        return _NOTATION
