"""An attack, from the reveal to the stickers (R6, R7, G3, G4)."""

from tabletop.rules import Dice, OpenAsk, Pause, Steps, Tell, counted

from .asking import Onward
from .cards import STATS, Card, Stat
from .field import DISTANCE, NAMES
from .fog import HIDDEN
from .harm import Retreat, Volley, report, results, table_of, wound
from .state import Battle, Unit

MOST_DICE = 6


def attack_dice(state: Battle, unit: Unit) -> int:
    orders = state.orders
    tanks = orders.tank_dice * (unit.number == orders.follower)
    return min(MOST_DICE, state.card(unit).combat + orders.covering_dice + tanks)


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


def cover_of(state: Battle, defender: Unit, attacker_at: int) -> int:
    is_close = DISTANCE[defender.cell][attacker_at] == 1
    is_stormed = is_close and state.has(1 - defender.side, "stormtroops")
    return state.ground.cover(defender.side, defender.cell, is_stormed)


def attack_label(state: Battle, unit: Unit, target: Unit, extra: int = 0) -> str:
    dice = counted(min(MOST_DICE, attack_dice(state, unit) + extra), "die", "dice")
    least = min(table_of(state).retreats) + cover_of(state, target, unit.cell)
    reply = "unknown" if target.card == HIDDEN else defence_dice(state, target, unit.cell) or "none"
    return f"Attack {NAMES[target.cell]}: {dice}, hitting on {least}+. Dice back: {reply}"


def attack(state: Battle, unit: Unit, target: Unit) -> Steps:
    unit.is_revealed = target.is_revealed = True
    dice, reply = attack_dice(state, unit), defence_dice(state, target, unit.cell)
    orders = state.orders
    orders.fired.append(unit.number)
    orders.follower, orders.covering_dice, orders.tank_dice = None, 0, 0
    state.dice = [Dice(), Dice()]
    odds = f"{counted(dice, 'die', 'dice')} against {reply or 'none'}"
    return (
        Tell(f"Attack: {state.called(unit)} on {state.called(target)}, {odds}."),
        Volley(unit.side, dice),
        *[Volley(target.side, reply)] * bool(reply),
        Resolve(unit.number, target.number),
    )


class Resolve(Onward, frozen=True):
    attacker: int
    defender: int

    def go(self, state: Battle) -> Steps:
        attacker, defender = state.units[self.attacker], state.units[self.defender]
        fire, reply = state.dice[attacker.side].faces, state.dice[defender.side].faces
        shelter = cover_of(state, defender, attacker.cell)
        own_shelter = state.ground.cover(attacker.side, attacker.cell)
        wounds, retreats = results(fire, shelter, table_of(state))
        own_wounds, own_retreats = results(reply, own_shelter, table_of(state))
        told = [report(state, defender, fire, shelter)]
        told += [report(state, attacker, reply, own_shelter)] * bool(reply)
        if retreats and state.has(defender.side, "elastic"):
            retreats -= 1
            told.append(Tell("Elastic Defence ignores one retreat."))
        told += wound(state, defender, attacker.side, wounds)
        told += wound(state, attacker, defender.side, own_wounds)
        is_close = DISTANCE[attacker.cell][defender.cell] == 1
        return (
            *told,
            Pause(),
            Retreat(self.defender, retreats, attacker.side, self.attacker),
            Retreat(self.attacker, own_retreats, defender.side, self.defender),
            *[TakeGround(self.attacker, defender.cell)] * (is_close and not own_retreats),
            *[TakeGround(self.defender, attacker.cell)] * (is_close and not retreats),
            *[Promote(self.attacker)] * (6 in fire),
            *[Promote(self.defender)] * (6 in reply),
        )


class TakeGround(Onward, frozen=True):
    unit: int
    cell: int

    def go(self, state: Battle) -> Steps:
        unit = state.units[self.unit]
        if unit.is_out or self.cell in state.board():
            return ()
        told = Tell(f"{state.called(unit)} took the ground at {NAMES[self.cell]}.")
        state.enter(unit, self.cell)
        return (told, Pause())


class Promote(Onward, frozen=True):
    unit: int

    def go(self, state: Battle) -> Steps:
        unit = state.units[self.unit]
        if unit.is_out:
            return ()
        if not state.card(unit).upgrades():
            return (Tell(f"{state.called(unit)} rolled a 6, but no slot is free."),)
        return (Upgrade(unit.side, (unit.card,)),)


def stat_in(move: str) -> Stat:
    return STATS[STATS.index(move.split()[2])]


def stat_of(card: Card, stat: Stat) -> int:
    value: int = getattr(card, stat)
    return value


class Upgrade(OpenAsk[Battle], frozen=True):
    """A sticker for one of these cards, then for another, `left` times in all."""

    cards: tuple[int, ...]
    left: int = 1

    def prompt(self, state: Battle) -> str:
        if state.winner is None:
            title = state.cards(self.seat)[self.cards[0]].title
            return f"A natural 6! Choose a sticker for your {title}. It stays for good."
        return f"Touch a unit, on the board or in reserve, to upgrade it ({self.left} to go)."

    def moves(self, state: Battle) -> list[str]:
        cards = state.cards(self.seat)
        return [f"upgrade {n} {stat}" for n in self.cards for stat in cards[n].upgrades()]

    def label(self, state: Battle, move: str) -> str:
        stat = stat_in(move)
        now = stat_of(state.cards(self.seat)[int(move.split()[1])], stat)
        return f"{stat.title()} {now} \u2192 {now + 1}"

    def play(self, state: Battle, move: str) -> Steps:
        number, stat = int(move.split()[1]), stat_in(move)
        state.stick(self.seat, number, stat)
        told = Tell(f"{state.cards(self.seat)[number].title}: +1 {stat}, for good.")
        rest = Upgrade(self.seat, tuple(n for n in self.cards if n != number), self.left - 1)
        if rest.left and rest.moves(state):
            return (told, rest)
        state.on_parade = None
        return (told,)

    def why_not(self, state: Battle, move: str) -> str:
        match move.split():
            case ["upgrade", number, stat] if stat in STATS:
                if number not in map(str, self.cards):
                    return "That card is not due an upgrade (R6, R14)."
                return "A sticker needs a free slot, +2 is the most, and rank is a leader's (G1)."
        return f"Choose a sticker, as in {self.moves(state)[0]}."
