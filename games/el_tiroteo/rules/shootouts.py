"""The dice of a shootout, and what comes of them (G10, G12)."""

import itertools
from typing import Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Move,
    Pause,
    Roll,
    Shortcut,
    Step,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
)

from .board import DISTANCE
from .carrying import Weigh
from .components import GOODS, KINDS, priced
from .death import Bury, CallTheLaw
from .keys import Card, Die, Good, touch_carried
from .odds import Gun
from .questions import Decline, Openly
from .state import Tiroteo

DYNAMITE_DICE = 2
BOUNTY = 2
LOOT = 2


def gun(state: Tiroteo, who: int, target: int) -> Gun:
    own = state.figures[who]
    can_fire = own.shots and DISTANCE[state.cell_of(who)][state.cell_of(target)] <= own.weapon.range
    return Gun(own.weapon.dice if can_fire else 0, own.character.stats.marksmanship, own.life)


def open_fire(state: Tiroteo, challenger: int, target: int) -> Steps:
    state.duel = [challenger, target]
    state.dealt = [0, 0]
    state.shootouts += 1
    state.now.is_forfeit |= challenger == state.now.seat and not state.rules.shoot_on_sight
    return Aim(0), Aim(1), Land()


class Aim(Action[Tiroteo], frozen=True):
    side: int

    def run(self, state: Tiroteo) -> Steps:
        who, target = state.duel[self.side], state.duel[1 - self.side]
        figure = state.figures[who]
        if not (dice := gun(state, who, target).dice):
            cause = "was out of range" if figure.shots else "had no shot left"
            return (Tell(f"{state.in_log(who)} {cause}, and could not reply."),)
        figure.shots -= 1
        return _fire(state, self.side, dice)


def _fire(state: Tiroteo, side: int, dice: int) -> Steps:
    who = state.duel[side]
    return (Light(who, side, dice) if state.figures[who].holding("dynamite") else Fire(side, dice),)


class UseDynamite(Move[Tiroteo, "Light"], frozen=True):
    form = "use dynamite"
    told = SILENT

    def play(self, state: Tiroteo, ask: "Light") -> Steps:
        state.tear_up(ask.seat, state.figures[ask.seat].holding("dynamite")[0])
        news = Tell(f"{state.in_log(ask.seat)} lit Dynamite, which was torn for good.")
        return news, *_fire(state, ask.side, ask.dice + DYNAMITE_DICE)

    def shortcuts(self, state: Tiroteo, ask: "Light") -> list[Shortcut]:
        return [Shortcut(Card(card)) for card in state.figures[ask.seat].holding("dynamite")]

    def label(self, state: Tiroteo, ask: "Light") -> str:
        return f"Use up Dynamite, and roll {ask.dice + DYNAMITE_DICE}"


class KeepDynamite(Move[Tiroteo, "Light"], frozen=True):
    form = "fire"
    told = SILENT

    def play(self, state: Tiroteo, ask: "Light") -> Steps:
        return (Fire(ask.side, ask.dice),)

    def label(self, state: Tiroteo, ask: "Light") -> str:
        return f"Roll {ask.dice} dice"


class Light(Openly, frozen=True):
    kinds = (UseDynamite, KeepDynamite)
    side: int
    dice: int

    def prompt(self, state: Tiroteo) -> str:
        return f"You are about to roll {self.dice} dice. Will you light your Dynamite?"


def _count_hits(state: Tiroteo, side: int, verb: str, faces: list[int]) -> Steps:
    hits = state.dealt[side] = sum(f >= state.rules.lowest_hit for f in state.trays[side].faces)
    rolled = f"{state.in_log(state.duel[side])} {verb} {listed(map(str, faces))}"
    return Tell(f"{rolled}: {counted(hits, 'hit')}."), Pause()


class Fire(Roll[Tiroteo], frozen=True):
    side: int
    dice: int

    def count(self, state: Tiroteo) -> int:
        return self.dice

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.throw(self.side, faces)
        who = state.duel[self.side]
        news = _count_hits(state, self.side, "rolled", faces)
        allowed = state.figures[who].character.stats.marksmanship
        if state.is_player(who):
            return (*news, Reroll(who, self.side)) if allowed else news
        misses = [die for die, face in enumerate(faces) if face < state.rules.lowest_hit]
        again = tuple(misses[::-1][:allowed])
        return (*news, FireAgain(self.side, again)) if again else news


class RerollDice(Move[Tiroteo, "Reroll"], frozen=True):
    form = "reroll {faces}"
    is_free = True
    told = SILENT
    faces: tuple[int, ...]

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Reroll") -> list[Self]:
        """One miss is as good as another, so only the lowest are listed."""
        faces = sorted(state.trays[ask.side].faces)
        first_hit = len(faces) - state.dealt[ask.side]
        misses, hits = faces[:first_hit], faces[first_hit:]
        allowed = ask.allowed(state)
        return [
            cls((*misses[:missed], *hits[:hit]))
            for hit, missed in itertools.product(range(len(hits) + 1), range(first_hit, -1, -1))
            if 0 < missed + hit <= allowed
        ]

    def objection(self, state: Tiroteo, ask: "Reroll") -> str:
        rolled = state.trays[ask.side].faces
        are_rolled = all(self.faces.count(face) <= rolled.count(face) for face in self.faces)
        return "" if are_rolled and len(self.faces) <= ask.allowed(state) else ask.usage(state, "")

    def dice(self, state: Tiroteo, side: int) -> tuple[int, ...]:
        """Their places in the tray."""
        rolled = state.trays[side].faces
        dice: list[int] = []
        for face in self.faces:
            dice.append(next(n for n, each in enumerate(rolled) if each == face and n not in dice))
        return tuple(dice)

    def play(self, state: Tiroteo, ask: "Reroll") -> Steps:
        return (FireAgain(ask.side, self.dice(state, ask.side)),)

    def gesture(self, state: Tiroteo, ask: "Reroll") -> Touch | None:
        first, *others = self.dice(state, ask.side)
        return None if others else Touch(Die(ask.side, first), is_button=True)

    def label(self, state: Tiroteo, ask: "Reroll") -> str:
        hits = sum(face >= state.rules.lowest_hit for face in self.faces)
        counts = ((len(self.faces) - hits, "miss", "misses"), (hits, "hit", "hits"))
        return f"Re-roll {listed(counted(*count) for count in counts if count[0])}"


class KeepHits(Decline["Reroll"], frozen=True):
    form = "keep"
    told = SILENT

    def label(self, state: Tiroteo, ask: "Reroll") -> str:
        return f"Keep {counted(state.dealt[ask.side], 'hit')}"


class Reroll(Openly, frozen=True):
    kinds = (RerollDice, KeepHits)
    side: int

    def prompt(self, state: Tiroteo) -> str:
        against = f", against {state.dealt[0]}" if self.side else ""
        return (
            f"Dice hit on {state.rules.lowest_hit} or more. "
            f"You have {counted(state.dealt[self.side], 'hit')}{against}, "
            f"and may re-roll {counted(self.allowed(state), 'die', 'dice')}."
        )

    def usage(self, state: Tiroteo, move: str) -> str:
        return f"Keep, or re-roll up to {self.allowed(state)} of your dice by their faces (G10)."

    def allowed(self, state: Tiroteo) -> int:
        return state.figures[self.seat].character.stats.marksmanship


class FireAgain(Roll[Tiroteo], frozen=True):
    side: int
    dice: tuple[int, ...]

    def count(self, state: Tiroteo) -> int:
        return len(self.dice)

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.trays[self.side].throw_again(dict(zip(self.dice, faces, strict=True)))
        return _count_hits(state, self.side, "re-rolled to", faces)


class Land(Action[Tiroteo], frozen=True):
    """Both sides' hits land together."""

    def run(self, state: Tiroteo) -> Steps:
        sides = list(zip(state.duel, state.duel[::-1], state.dealt, state.dealt[::-1], strict=True))
        state.duel = []
        state.dealt = []
        for who, _, _, taken in sides:
            state.figures[who].hits += min(taken, state.figures[who].life)
        news: list[Step[Tiroteo]] = []
        aftermath: list[Step[Tiroteo]] = []
        for who, other, dealt, taken in sides:
            news += self._score(state, who, other, dealt, taken)
            aftermath += self._follow_up(state, who, other, dealt > taken)
        return *(news or [Tell("Neither side won the shootout.")]), Pause(), *aftermath

    def _score(self, state: Tiroteo, who: int, other: int, dealt: int, taken: int) -> Steps:
        victim = state.figures[other]
        deeds = []
        vp = 0
        if dealt > taken:
            deeds.append(f"won the shootout by {counted(dealt, 'hit')} to {taken}")
            vp += 1
            state.now.is_forfeit |= other == state.now.seat
        if not victim.life:
            deeds.append(f"killed {victim.character.name}")
            vp += 1
            if state.is_wanted(victim.card):
                deeds.append("claimed the poster")
                vp += BOUNTY
        if state.is_player(who):
            state.award(who, vp)
        reward = f", for {vp} VP" if state.is_player(who) else ""
        return [Tell.major(f"{state.in_log(who)} {listed(deeds)}{reward}.")] if deeds else []

    def _follow_up(self, state: Tiroteo, who: int, other: int, has_won: bool) -> Steps:
        own, victim = state.figures[who], state.figures[other]
        steps: list[Step[Tiroteo]] = []
        if has_won and own.life and own.faction == "Outlaw" and state.is_player(other):
            steps += [HoldUp(who, other)] * LOOT
            if state.is_player(who):
                steps.append(Weigh(who))
        if not victim.life:
            steps.append(Bury(other, state.called(who)))
            if own.life and state.is_player(who) and not state.is_wanted(victim.card):
                steps.append(CallTheLaw(who))
        return steps


class HoldUp(Action[Tiroteo], frozen=True):
    """A stranger takes the dearest thing, for the bank."""

    who: int
    victim: int

    def run(self, state: Tiroteo) -> Steps:
        rob = Rob(self.who, self.victim)
        if state.is_player(self.who):
            return rob.unless_forced(state)
        return [step for move in rob.moves(state)[:1] for step in rob.play(state, move)]


class Steal(Move[Tiroteo, "Rob"], frozen=True):
    form = "rob {kind}"
    told = SILENT
    rule = USAGE
    kind: Good

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Rob") -> list[Self]:
        return [cls(kind) for kind in reversed(KINDS) if state.figures[ask.victim].goods[kind]]

    def play(self, state: Tiroteo, ask: "Rob") -> Steps:
        state.figures[ask.victim].goods[self.kind] -= 1
        state.figures[ask.seat].goods[self.kind] += state.is_player(ask.seat)
        thief, victim = state.in_log(ask.seat), state.in_log(ask.victim)
        return (Tell(f"{thief} stole 1 {GOODS[self.kind]} from {victim}."),)

    def gesture(self, state: Tiroteo, ask: "Rob") -> Touch | None:
        return touch_carried(state, ask.victim, self.kind)

    def label(self, state: Tiroteo, ask: "Rob") -> str:
        return f"Take {priced(self.kind)}"


class Rob(Openly, frozen=True):
    kinds = (Steal,)
    victim: int

    def prompt(self, state: Tiroteo) -> str:
        return f"As an Outlaw, you rob {state.called(self.victim)}. Choose a token."
