"""The dice of a shootout, and what comes of them (G10, G12)."""

import itertools
import re
from collections import Counter

from tabletop.rules import Action, Pause, Roll, Step, Steps, Tell, counted, listed

from .asking import Openly, parts
from .carrying import Weigh
from .deaths import Bury, CallTheLaw
from .goods import GOODS, KINDS, WORTH
from .land import DISTANCE
from .odds import Gun
from .state import Tiroteo

DYNAMITE_DICE, BOUNTY, LOOT = 2, 2, 2


def gun(state: Tiroteo, who: int, target: int) -> Gun:
    own, other = state.figures[who], state.figures[target]
    assert own.cell is not None and other.cell is not None  # noqa: PT018
    can_fire = own.shots and DISTANCE[own.cell][other.cell] <= own.weapon.range
    return Gun(own.weapon.dice if can_fire else 0, own.character.stats.marksmanship, own.life)


def open_fire(state: Tiroteo, challenger: int, target: int) -> Steps:
    state.duel, state.dealt = [challenger, target], [0, 0]
    state.shootouts += 1
    return Aim(0), Aim(1), Land()


class Aim(Action[Tiroteo], frozen=True):
    side: int

    def run(self, state: Tiroteo) -> Steps:
        who, target = state.duel[self.side], state.duel[1 - self.side]
        figure = state.figures[who]
        if not (dice := gun(state, who, target).dice):
            cause = "is out of range" if figure.shots else "has no shot left"
            return (Tell(f"{state.called(who)} {cause}, and cannot reply."),)
        figure.shots -= 1
        return _fire(state, self.side, dice)


def _fire(state: Tiroteo, side: int, dice: int) -> Steps:
    who = state.duel[side]
    return (Light(who, side, dice) if state.figures[who].holding("dynamite") else Fire(side, dice),)


class Light(Openly, frozen=True):
    side: int
    dice: int

    def prompt(self, state: Tiroteo) -> str:
        return f"You are about to roll {self.dice} dice. Will you light your Dynamite?"

    def moves(self, state: Tiroteo) -> list[str]:
        return ["use dynamite", "fire"]

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "fire":
            return f"Roll {self.dice} dice"
        return f"Use up Dynamite, and roll {self.dice + DYNAMITE_DICE}"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "fire":
            return (Fire(self.side, self.dice),)
        state.tear_up(self.seat, state.figures[self.seat].holding("dynamite")[0])
        news = Tell(f"{state.called(self.seat)} lights Dynamite, which is torn for good.")
        return news, *_fire(state, self.side, self.dice + DYNAMITE_DICE)


def _count_hits(state: Tiroteo, side: int, verb: str, faces: list[int]) -> Steps:
    hits = state.dealt[side] = sum(f >= state.rules.lowest_hit for f in state.trays[side].faces)
    rolled = f"{state.called(state.duel[side])} {verb} {listed(map(str, faces))}"
    return Tell(f"{rolled}: {counted(hits, 'hit')}."), Pause()


class Fire(Roll[Tiroteo], frozen=True):
    side: int
    dice: int

    def count(self, state: Tiroteo) -> int:
        return self.dice

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.throw(self.side, faces)
        who, news = state.duel[self.side], _count_hits(state, self.side, "rolls", faces)
        allowed = state.figures[who].character.stats.marksmanship
        if state.is_player(who):
            return *news, *[Reroll(who, self.side)] * bool(allowed)
        misses = [die for die, face in enumerate(faces) if face < state.rules.lowest_hit]
        again = tuple(misses[::-1][:allowed])
        return *news, *[FireAgain(self.side, again)] * bool(again)


class Reroll(Openly, frozen=True):
    """One miss is as good as another, so only the lowest are listed."""

    side: int

    def prompt(self, state: Tiroteo) -> str:
        against = f", against {state.dealt[0]}" * self.side
        return (
            f"Dice hit on {state.rules.lowest_hit} or more. "
            f"You have {counted(state.dealt[self.side], 'hit')}{against}, "
            f"and may re-roll {counted(self._allowed(state), 'die', 'dice')}."
        )

    def moves(self, state: Tiroteo) -> list[str]:
        faces, allowed = sorted(state.trays[self.side].faces), self._allowed(state)
        first_hit = len(faces) - state.dealt[self.side]
        misses, hits = faces[:first_hit], faces[first_hit:]
        choices = (
            misses[:missed] + hits[:hit]
            for hit, missed in itertools.product(range(len(hits) + 1), range(first_hit, -1, -1))
            if 0 < missed + hit <= allowed
        )
        return [*(" ".join(("reroll", *map(str, chosen))) for chosen in choices), "keep"]

    def accepts(self, state: Tiroteo, move: str) -> bool:
        is_worded = re.fullmatch(f"reroll( [1-6]){{1,{self._allowed(state)}}}", move)
        return bool(is_worded) and Counter(named(move)) <= Counter(state.trays[self.side].faces)

    def why_not(self, state: Tiroteo, move: str) -> str:
        return f"Keep, or re-roll up to {self._allowed(state)} of your dice by their faces (G10)."

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "keep":
            return f"Keep {counted(state.dealt[self.side], 'hit')}"
        hits = sum(face >= state.rules.lowest_hit for face in named(move))
        counts = ((len(named(move)) - hits, "miss", "misses"), (hits, "hit", "hits"))
        return f"Re-roll {listed(counted(*count) for count in counts if count[0])}"

    def play(self, state: Tiroteo, move: str) -> Steps:
        faces, dice = state.trays[self.side].faces, list[int]()
        for face in named(move):
            dice.append(next(n for n, f in enumerate(faces) if f == face and n not in dice))
        return (FireAgain(self.side, tuple(dice)),) if dice else ()

    def _allowed(self, state: Tiroteo) -> int:
        return state.figures[self.seat].character.stats.marksmanship


def named(move: str) -> list[int]:
    """The faces in a move such as `reroll 1 3`."""
    return [int(face) for face in move.split()[1:]]


class FireAgain(Roll[Tiroteo], frozen=True):
    side: int
    dice: tuple[int, ...]

    def count(self, state: Tiroteo) -> int:
        return len(self.dice)

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.trays[self.side].throw_again(dict(zip(self.dice, faces, strict=True)))
        return _count_hits(state, self.side, "re-rolls to", faces)


class Land(Action[Tiroteo], frozen=True):
    """Both sides' hits land together."""

    def run(self, state: Tiroteo) -> Steps:
        sides = list(zip(state.duel, state.duel[::-1], state.dealt, state.dealt[::-1], strict=True))
        state.duel, state.dealt = [], []
        for who, _, _, taken in sides:
            state.figures[who].hits += min(taken, state.figures[who].life)
        news: list[Step[Tiroteo]] = []
        aftermath: list[Step[Tiroteo]] = []
        for who, other, dealt, taken in sides:
            news += self._score(state, who, other, dealt, taken)
            aftermath += self._follow_up(state, who, other, dealt > taken)
        return *(news or [Tell("Neither side wins the shootout.")]), Pause(), *aftermath

    def _score(self, state: Tiroteo, who: int, other: int, dealt: int, taken: int) -> Steps:
        victim, deeds, vp = state.figures[other], [], 0
        if dealt > taken:
            deeds.append(f"wins by {counted(dealt, 'hit')} to {taken}")
            vp += 1
            state.now.is_forfeit |= other == state.now.seat
        if not victim.life:
            is_wanted = state.is_wanted(victim.card)
            deeds += [f"kills {victim.character.name}", *["claims the poster"] * is_wanted]
            vp += 1 + BOUNTY * is_wanted
        if state.is_player(who):
            state.award(who, vp)
        reward = f", for {vp} VP" * state.is_player(who)
        return [Tell(f"{state.called(who)} {listed(deeds)}{reward}.")] * bool(deeds)

    def _follow_up(self, state: Tiroteo, who: int, other: int, has_won: bool) -> Steps:
        own, victim = state.figures[who], state.figures[other]
        steps: list[Step[Tiroteo]] = []
        if has_won and own.life and own.faction == "Outlaw" and state.is_player(other):
            steps += [HoldUp(who, other)] * LOOT + [Weigh(who)] * state.is_player(who)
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


class Rob(Openly, frozen=True):
    victim: int

    def prompt(self, state: Tiroteo) -> str:
        return f"As an Outlaw, you rob {state.called(self.victim)}. Choose a token."

    def moves(self, state: Tiroteo) -> list[str]:
        goods = state.figures[self.victim].goods
        return [f"rob {GOODS[kind]}" for kind in reversed(KINDS) if goods[kind]]

    def label(self, state: Tiroteo, move: str) -> str:
        return f"Take 1 {(name := parts(move)[1])} (${WORTH[GOODS.index(name)]})"

    def play(self, state: Tiroteo, move: str) -> Steps:
        kind = GOODS.index(name := parts(move)[1])
        state.figures[self.victim].goods[kind] -= 1
        state.figures[self.seat].goods[kind] += state.is_player(self.seat)
        return (Tell(f"{state.called(self.seat)} steals 1 {name}."),)
