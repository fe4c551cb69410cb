"""Who may start a shootout with whom (R8, R14, G9)."""

from tabletop.rules import Action, Steps, Tell

from .asking import OnTurn, Openly
from .land import DISTANCE, TOWN
from .odds import Odds, odds
from .people import ENEMIES, plural
from .shootout import gun, open_fire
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
    return sorted(able, key=order.index)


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


class Challenge(OnTurn, frozen=True):
    def prompt(self, state: Tiroteo) -> str:
        return "An enemy is in range. More hits win 1 VP, and a kill 1 more; losing ends your turn."

    def candidates(self, state: Tiroteo) -> list[str]:
        return [*(f"challenge {state.figures[n].card}" for n in targets(state, self.seat)), "hold"]

    def objection(self, state: Tiroteo, verb: str, what: str) -> str:
        if verb == "challenge" and (target := state.playing(what)) is not None:
            return against_challenge(state, self.seat, target)
        is_holding = (verb, what) == ("hold", "")
        return "" if is_holding else "Challenge an enemy in range, or hold your fire (G9)."

    def wording(self, state: Tiroteo, verb: str, what: str) -> str:
        if (target := state.playing(what)) is not None:
            return f"Shoot at {state.called(target)}: {_chances(state, self.seat, target)}"
        return "Hold your fire" + ", though they may not" * bool(threats(state, self.seat))

    def do(self, state: Tiroteo, verb: str, what: str) -> Steps:
        if (target := state.playing(what)) is not None:
            return _call_out(state, self.seat, target)
        return (Threaten(self.seat),)


class Threaten(Action[Tiroteo], frozen=True):
    mover: int
    declined: int = 0

    def run(self, state: Tiroteo) -> Steps:
        for who in threats(state, self.mover)[self.declined :]:
            if state.is_player(who):
                return (Ambush(who, self.mover, self.declined),)
            return _call_out(state, who, self.mover)
        return ()


class Ambush(Openly, frozen=True):
    mover: int
    declined: int

    def prompt(self, state: Tiroteo) -> str:
        return f"Your enemy {state.called(self.mover)} has stopped within your range."

    def moves(self, state: Tiroteo) -> list[str]:
        return [f"challenge {state.figures[self.mover].card}", "hold"]

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "hold":
            return "Hold your fire"
        return f"Shoot: {_chances(state, self.seat, self.mover)}"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "hold":
            return (Threaten(self.mover, self.declined + 1),)
        return _call_out(state, self.seat, self.mover)


def can_slip_away(state: Tiroteo, who: int) -> bool:
    return state.figures[who].faction == "Apache" and state.figures[who].cell != TOWN


def _call_out(state: Tiroteo, who: int, target: int) -> Steps:
    state.met.append(sorted((state.figures[who].card, state.figures[target].card)))
    news = Tell(f"{state.called(who)} challenges {state.called(target)}.")
    if can_slip_away(state, target):
        return news, SlipAway(target, who)
    return news, *open_fire(state, who, target)


class SlipAway(Openly, frozen=True):
    challenger: int

    def prompt(self, state: Tiroteo) -> str:
        return f"{state.called(self.challenger)} challenges you. As an Apache, you may slip away."

    def moves(self, state: Tiroteo) -> list[str]:
        return ["slip", "stand"]

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "slip":
            return "Slip away, with no shot fired"
        return f"Stand: {_chances(state, self.seat, self.challenger)}"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "slip":
            return (Tell(f"{state.called(self.seat)} slips away."),)
        return open_fire(state, self.challenger, self.seat)
