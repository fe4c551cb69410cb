"""Who may start a shootout with whom (R8, R14, G9)."""

from typing import Self

from tabletop.rules import SILENT, Action, Ask, Move, Steps, Tell

from .board import DISTANCE, TOWN
from .characters import ENEMIES, plural
from .keys import figure_key
from .odds import Odds, odds
from .questions import FREE_MOVES, FigureMove, OnTurn, Openly
from .shootouts import gun, open_fire
from .state import Tiroteo


def against_challenge(state: Tiroteo, who: int, target: int) -> str:
    own, other = state.figures[who], state.figures[target]
    if other.faction not in ENEMIES[own.faction]:
        one, another = map(plural, ENEMIES[own.faction])
        return f"Only enemies have shootouts, and yours are {one} and {another} (R8)."
    if own.cell is None or other.cell is None:
        return "That character has not come to town yet (G11)."
    if own.jail or other.jail:
        return "Nobody in jail can be shot (G12)."
    if "fiesta" in state.events:
        return "There are no shootouts during a Fiesta."
    if not own.shots:
        return "A challenger needs a loaded weapon (G9)."
    if (own.cell == TOWN) != (other.cell == TOWN):
        return "Shots never cross the edge of town (G9)."
    if DISTANCE[own.cell][other.cell] > own.weapon.range:
        return f"Your {own.weapon_name} has a range of {own.weapon.range} (R14)."
    if sorted((own.card, other.card)) in state.met:
        return "You two have had your shootout for this round (G9)."
    return ""


def targets(state: Tiroteo, who: int) -> list[int]:
    return [n for n in _enemies(state, who) if not against_challenge(state, who, n)]


def threats(state: Tiroteo, mover: int) -> list[int]:
    """Those who may challenge the mover, in the order in which they are asked."""
    order = [*state.seats_from(mover), *state.strangers()]
    able = [n for n in _enemies(state, mover) if not against_challenge(state, n, mover)]
    if not draws_strangers(state, mover):
        able = list(filter(state.is_player, able))
    return sorted(able, key=order.index)


def draws_strangers(state: Tiroteo, seat: int) -> bool:
    """A gunslinger picks a fight only with somebody who is famous or wanted (G9)."""
    is_famous = state.players[seat].vp >= state.rules.fame
    return is_famous or state.is_wanted(state.figures[seat].card) or state.rules.shoot_on_sight


def enemies_near(state: Tiroteo, who: int, cell: int) -> list[int]:
    """Those that would have a figure in range, or be in its range, if it stopped there."""
    own = state.figures[who]
    return [
        n
        for n in _enemies(state, who)
        if (other := state.figures[n]).cell is not None
        and not other.jail
        and (cell == TOWN) == (other.cell == TOWN)
        and any(f.shots and DISTANCE[cell][other.cell] <= f.weapon.range for f in (own, other))
    ]


def _enemies(state: Tiroteo, who: int) -> list[int]:
    factions = ENEMIES[state.figures[who].faction]
    return [n for n, figure in enumerate(state.figures) if figure.faction in factions]


def prospects(state: Tiroteo, who: int, other: int) -> Odds:
    return odds(gun(state, who, other), gun(state, other, who), state.rules.lowest_hit)


def _chances(state: Tiroteo, who: int, other: int) -> str:
    chances = zip(("win", "lose", "kill", "die"), prospects(state, who, other), strict=False)
    return ", ".join(f"{fate} {max(chance, 0.01):.0%}" for fate, chance in chances if chance)


class Shoot(FigureMove["Challenge"], frozen=True):
    form = "challenge {card}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Challenge") -> list[Self]:
        return [
            cls(state.figures[who].card)
            for who in _enemies(state, ask.seat)
            if state.figures[who].card
        ]

    def objection(self, state: Tiroteo, ask: "Challenge") -> str:
        target = state.playing(self.card)
        return "" if target is None else against_challenge(state, ask.seat, target)

    def play(self, state: Tiroteo, ask: "Challenge") -> Steps:
        return _call_out(state, ask.seat, self.who(state))

    @classmethod
    def attempts(cls, state: Tiroteo, ask: "Challenge", piece: object, at: object) -> list[Self]:
        others = (who for who in range(len(state.figures)) if who != ask.seat)
        return [cls(state.figures[who].card) for who in others if piece == figure_key(state, who)]

    def label(self, state: Tiroteo, ask: "Challenge") -> str:
        target = self.who(state)
        return f"Shoot at {state.called(target)}: {_chances(state, ask.seat, target)}"

    def reason(self, state: Tiroteo, ask: "Challenge") -> str:
        return _why_shoot(state, ask.seat, self.who(state))


class HoldFire(Move[Tiroteo], frozen=True):
    form = "hold"
    told = SILENT

    def objection(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        return "Enemies shoot on sight in this game (R14)." if state.rules.shoot_on_sight else ""

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        return (Threaten(ask.seat),)

    def label(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        return (
            "Hold your fire, though they may not" if threats(state, ask.seat) else "Hold your fire"
        )

    def reason(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        return _why_not_shoot(state, ask.seat, targets(state, ask.seat))


class Challenge(OnTurn, frozen=True):
    kinds = (Shoot, HoldFire, *FREE_MOVES)

    def prompt(self, state: Tiroteo) -> str:
        cost = "losing" if state.rules.shoot_on_sight else "a challenge"
        return f"An enemy is in range. More hits win 1 VP, a kill 1 more; {cost} ends your turn."

    def usage(self, state: Tiroteo, move: str) -> str:
        return "Challenge an enemy in range, or hold your fire (G9)."


class Threaten(Action[Tiroteo], frozen=True):
    mover: int
    declined: int = 0

    def run(self, state: Tiroteo) -> Steps:
        for who in threats(state, self.mover)[self.declined :]:
            if state.is_player(who) and not state.rules.shoot_on_sight:
                return (Ambush(who, self.mover, self.declined),)
            return _call_out(state, who, self.mover)
        return ()


class ShootMover(FigureMove["Ambush"], frozen=True):
    form = Shoot.form
    told = SILENT

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Ambush") -> list[Self]:
        return [cls(state.figures[ask.mover].card)]

    def play(self, state: Tiroteo, ask: "Ambush") -> Steps:
        return _call_out(state, ask.seat, ask.mover)

    def label(self, state: Tiroteo, ask: "Ambush") -> str:
        return f"Shoot: {_chances(state, ask.seat, ask.mover)}"

    def reason(self, state: Tiroteo, ask: "Ambush") -> str:
        return _why_shoot(state, ask.seat, ask.mover)


class SpareMover(Move[Tiroteo, "Ambush"], frozen=True):
    form = "hold"
    button = "Hold your fire"
    told = SILENT

    def play(self, state: Tiroteo, ask: "Ambush") -> Steps:
        return (Threaten(ask.mover, ask.declined + 1),)

    def reason(self, state: Tiroteo, ask: "Ambush") -> str:
        return _why_not_shoot(state, ask.seat, [ask.mover])


class Ambush(Openly, frozen=True):
    kinds = (ShootMover, SpareMover)
    mover: int
    declined: int

    def prompt(self, state: Tiroteo) -> str:
        return f"Your enemy {state.called(self.mover)} has stopped within your range."


def can_slip_away(state: Tiroteo, who: int) -> bool:
    return state.figures[who].faction == "Apache" and state.figures[who].cell != TOWN


def _call_out(state: Tiroteo, who: int, target: int) -> Steps:
    state.met.append(sorted((state.figures[who].card, state.figures[target].card)))
    news = Tell(f"{state.in_log(who)} challenged {state.in_log(target)}.")
    if can_slip_away(state, target):
        return news, SlipAway(target, who)
    return news, *open_fire(state, who, target)


class Slip(Move[Tiroteo, "SlipAway"], frozen=True):
    form = "slip"
    button = "Slip away, with no shot fired"
    told = SILENT

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        return (Tell(f"{state.in_log(ask.seat)} slipped away."),)

    def reason(self, state: Tiroteo, ask: "SlipAway") -> str:
        return _why_not_shoot(state, ask.seat, [ask.challenger])


class Stand(Move[Tiroteo, "SlipAway"], frozen=True):
    form = "stand"
    told = "accepted the challenge"

    def play(self, state: Tiroteo, ask: "SlipAway") -> Steps:
        return open_fire(state, ask.challenger, ask.seat)

    def label(self, state: Tiroteo, ask: "SlipAway") -> str:
        return f"Stand: {_chances(state, ask.seat, ask.challenger)}"


class SlipAway(Openly, frozen=True):
    kinds = (Slip, Stand)
    challenger: int

    def prompt(self, state: Tiroteo) -> str:
        return f"{state.called(self.challenger)} challenges you. As an Apache, you may slip away."


def _why_shoot(state: Tiroteo, who: int, other: int) -> str:
    chances = prospects(state, who, other)
    if chances.win < 0.01:
        return ""
    risk = f", and lose it {chances.lose:.0%}" if chances.lose >= 0.01 else ""
    return f"You would win the shootout {chances.win:.0%} of the time{risk}."


def _why_not_shoot(state: Tiroteo, who: int, others: list[int]) -> str:
    risk = min((prospects(state, who, other).lose for other in others), default=0)
    return (
        f"You would lose a shootout at least {int(100 * risk)}% of the time." if risk >= 0.1 else ""
    )
