"""An attack, from the reveal to the stickers (R6, R7, G3, G4)."""

import math
from collections.abc import Iterable
from typing import ClassVar, Self

from tabletop.rules import (
    SILENT,
    Choose,
    Dice,
    Move,
    OpenAsk,
    Pause,
    Steps,
    Tell,
    Touch,
    counted,
    whose,
)

from .armies import HIDDEN, Unit
from .board import DISTANCE, NAMES
from .components import Stat
from .end import Onward
from .harm import Retreat, Volley, report, results, wound
from .keys import CardKey, StatSpot, UnitKey
from .options import Cover
from .questions import A, UnitMove
from .state import Battle

MOST_DICE = 6


def attack_dice(state: Battle, unit: Unit, target: Unit) -> int:
    orders = state.orders
    tanks = orders.tank_dice * (unit.number == orders.follower)
    extra = orders.covering_dice + tanks + storm_dice(state, target, unit.cell)
    return min(MOST_DICE, state.card(unit).combat + extra)


def storm_dice(state: Battle, defender: Unit, attacker_at: int) -> int:
    return (
        DISTANCE[defender.cell][attacker_at] == 1
        and state.ground.has_trench(defender.side, defender.cell)
        and state.has(1 - defender.side, "stormtroops")
    )


def defence_dice(state: Battle, unit: Unit, attacker_at: int) -> int:
    card = state.card(unit)
    if DISTANCE[unit.cell][attacker_at] > card.range:
        return 0
    dice = card.combat + (unit.cell in state.ground.nests)
    if (braced := state.armies[unit.side].braced) is not None:
        leader = state.units[braced]
        if not leader.is_out and state.is_in_earshot(leader, unit.cell):
            dice += state.card(leader).rank
    return min(MOST_DICE, dice)


class Attack(UnitMove[A], frozen=True):
    """What a turn's attack shares with that of Tanks."""

    form = "attack {start} {end}"
    told = SILENT
    extra_dice: ClassVar[int] = 0
    """Those that the move itself brings, for its label."""

    @classmethod
    def suits(cls, is_enemy_there: bool) -> bool:
        return is_enemy_there

    def against(self, state: Battle, unit: Unit) -> str:
        """The objection, given that the unit may be ordered to attack."""
        target, end = state.board().get(self.end), NAMES[self.end]
        if target is None or target.side == unit.side:
            return f"There is no enemy at {end} (R6)."
        if (away := DISTANCE[self.start][self.end]) > (limit := state.card(unit).range):
            return f"Its range is {limit}, and {end} is {away} away: diagonals count 2 (R1, R6)."
        return ""

    def open_fire(self, state: Battle) -> Steps:
        board, orders = state.board(), state.orders
        unit, target = board[self.start], board[self.end]
        unit.is_revealed = target.is_revealed = True
        dice, reply = attack_dice(state, unit, target), defence_dice(state, target, unit.cell)
        orders.fired.append(unit.number)
        orders.follower = None
        orders.covering_dice = orders.tank_dice = 0
        state.dice = [Dice(), Dice()]
        odds = f"{counted(dice, 'die', 'dice')} against {reply or 'none'}"
        return (
            Tell(f"{state.in_log(unit)} attacked {state.in_log(target)}, with {odds}."),
            Volley(unit.side, dice),
            *([Volley(target.side, reply)] if reply else []),
            Resolve(unit.number, target.number),
        )

    def label(self, state: Battle, ask: A) -> str:
        board = state.board()
        unit, target = board[self.start], board[self.end]
        count = min(MOST_DICE, attack_dice(state, unit, target) + self.extra_dice)
        dice = counted(count, "die", "dice")
        cover = state.cover(target.side, target.cell)
        hits = f"hitting on {min(state.table.retreats) + cover.less}+"
        if cover.holds:
            hits += f", but its defences stop {counted(cover.holds, 'hit')}"
        is_known = target.card != HIDDEN
        reply = (defence_dice(state, target, unit.cell) or "none") if is_known else "unknown"
        return f"Attack {NAMES[self.end]}: {dice}, {hits}. Dice back: {reply}"

    def reveals(self, state: Battle, ask: A) -> bool:
        return True

    def reason(self, state: Battle, ask: A) -> str:
        board, table = state.board(), state.table
        unit, target = board[self.start], board[self.end]
        dice = min(MOST_DICE, attack_dice(state, unit, target) + self.extra_dice)
        cover = state.cover(target.side, target.cell)
        hit = sum(any(results([face], Cover(cover.less), table)) for face in range(1, 7)) / 6
        if dice <= cover.holds:
            return ""
        is_safe = target.is_revealed and not defence_dice(state, target, unit.cell)
        safety = ", and the enemy is too far off to fire back" if is_safe else ""
        too_few = range(cover.holds + 1)
        fails = sum(math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in too_few)
        chance = min(0.99, 1 - fails)
        return f"It rolls a retreat or a wound {chance:.0%} of the time{safety}."


class Resolve(Onward, frozen=True):
    attacker: int
    defender: int

    def go(self, state: Battle) -> Steps:
        attacker, defender = state.units[self.attacker], state.units[self.defender]
        fire, reply = state.dice[attacker.side].faces, state.dice[defender.side].faces
        shelter = state.cover(defender.side, defender.cell)
        own_shelter = state.cover(attacker.side, attacker.cell)
        wounds, retreats = results(fire, shelter, state.table)
        own_wounds, own_retreats = results(reply, own_shelter, state.table)
        told = [report(state, defender, fire, shelter)]
        if reply:
            told.append(report(state, attacker, reply, own_shelter))
        told += wound(state, defender, attacker.side, wounds)
        told += wound(state, attacker, defender.side, own_wounds)
        is_close = DISTANCE[attacker.cell][defender.cell] == 1
        return (
            *told,
            Pause(),
            Retreat(self.defender, retreats, attacker.side, self.attacker),
            Retreat(self.attacker, own_retreats, defender.side, self.defender),
            *([TakeGround(self.attacker, defender.cell)] if is_close and not own_retreats else []),
            *([TakeGround(self.defender, attacker.cell)] if is_close and not retreats else []),
            *([Promote(self.attacker)] if 6 in fire else []),
            *([Promote(self.defender)] if 6 in reply else []),
        )


class TakeGround(Onward, frozen=True):
    unit: int
    cell: int

    def go(self, state: Battle) -> Steps:
        unit = state.units[self.unit]
        if unit.is_out or self.cell in state.board():
            return ()
        told = Tell(f"{state.in_log(unit)} took the ground at {NAMES[self.cell]}.")
        state.enter(unit, self.cell)
        return (told, Pause())


class Promote(Onward, frozen=True):
    unit: int

    def go(self, state: Battle) -> Steps:
        unit = state.units[self.unit]
        if unit.is_out:
            return ()
        if not state.card(unit).upgrades():
            return (Tell(f"{state.in_log(unit)} rolled a 6, but had no slot free for a sticker."),)
        return (Upgrade(unit.side, (unit.card,)),)


class Stick(Move[Battle, "Upgrade"], frozen=True):
    form = "upgrade {card} {stat}"
    rule = "A sticker needs a free slot, a number is raised only once, and rank is a leader's (G1)."
    told = SILENT
    card: int
    stat: Stat

    @classmethod
    def candidates(cls, state: Battle, ask: "Upgrade") -> Iterable[Self]:
        cards = state.cards(ask.seat)
        return [cls(number, stat) for number in ask.cards for stat in cards[number].upgrades()]

    def objection(self, state: Battle, ask: "Upgrade") -> str:
        return "" if self.card in ask.cards else "That card is not due an upgrade (R6, R14)."

    def play(self, state: Battle, ask: "Upgrade") -> Steps:
        state.stick(ask.seat, self.card, self.stat)
        card = state.cards(ask.seat)[self.card]
        told = Tell(f"{whose(ask.seat)} {card.title} gained +1 {self.stat}, for good.")
        rest = Upgrade(ask.seat, tuple(n for n in ask.cards if n != self.card), ask.left - 1)
        if rest.left and rest.moves(state):
            return (told, rest)
        state.on_parade = None
        return (told,)

    def gesture(self, state: Battle, ask: "Upgrade") -> Touch:
        """After a 6, touch the number to raise. After the game, touch a card for a menu."""
        unit = next((unit for unit in state.troops(ask.seat) if unit.card == self.card), None)
        if unit is None:
            return Touch(CardKey(ask.seat, self.card))
        if len(ask.cards) > 1:
            return Touch(UnitKey(unit.number), unit.cell)
        return Touch(UnitKey(unit.number), StatSpot(unit.cell, self.stat), is_button=True)

    def label(self, state: Battle, ask: "Upgrade") -> str:
        now = state.cards(ask.seat)[self.card].stat(self.stat)
        return f"{self.stat.title()} {now} \u2192 {now + 1}"

    def reason(self, state: Battle, ask: "Upgrade") -> str:
        card = state.cards(ask.seat)[self.card]
        raised = card.stat(self.stat) + 1
        if self.stat == "combat" and raised <= MOST_DICE:
            return f"Your {card.title} will roll {raised} dice, in attack and in defence."
        if self.stat == "range":
            return f"Your {card.title} will attack, and fire back, from {raised} spaces away."
        return ""


class Upgrade(Choose[Battle], OpenAsk[Battle], frozen=True):
    """A sticker for one of these cards, then for another, `left` times in all."""

    kinds = (Stick,)
    cards: tuple[int, ...]
    left: int = 1

    def prompt(self, state: Battle) -> str:
        if state.winner is None:
            title = state.cards(self.seat)[self.cards[0]].title
            return f"A natural 6! Choose a sticker for your {title}. It stays for good."
        return f"Touch a unit, on the board or in reserve, to upgrade it ({self.left} to go)."

    def usage(self, state: Battle, move: str) -> str:
        return f"Choose a sticker, as in {self.moves(state)[0]}."
