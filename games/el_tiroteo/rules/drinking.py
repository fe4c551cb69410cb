"""Drinking when the train is empty, and the vote on who dies (R4, G13)."""

from collections import Counter
from typing import Self

from tabletop.rules import Action, Choose, Pause, Roll, Secret, Steps, Tell, counted, listed

from .board import DISTANCE, TOWN
from .components import WATER
from .death import Bury
from .questions import FigureMove
from .state import Tiroteo


def queue_at_the_well(state: Tiroteo) -> list[int]:
    """Those on the map who carry no water, in the order in which they are served."""
    away = {
        who: DISTANCE[TOWN][figure.cell]
        for who in (*state.turn_order(), *state.strangers())
        if (figure := state.figures[who]).cell is not None and not figure.goods[WATER]
    }
    return sorted(away, key=away.__getitem__)


class Drink(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        if any(state.train) or state.is_last_turn:
            return ()
        queue = queue_at_the_well(state)
        served = min(state.well, len(queue))
        state.dry = queue[served:]
        state.well -= served
        for figure in state.figures:
            figure.goods[WATER] = max(0, figure.goods[WATER] - 1)
        news = Tell(f"The train was empty, so everyone drank. The well served {served}.")
        if not state.dry:
            return news, Pause()
        dry = Tell.major(f"Drought! There was no water for {listed(map(state.in_log, state.dry))}.")
        if len(state.dry) == 1:
            return news, dry, Pause(), Perish(state.dry[0])
        return news, dry, *map(Vote, range(len(state.players))), Count()


class CastVote(FigureMove["Vote"], frozen=True):
    form = "vote {card}"
    told = "voted"

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Vote") -> list[Self]:
        return [cls(state.figures[who].card) for who in state.dry]

    def play(self, state: Tiroteo, ask: "Vote") -> Steps:
        state.ballots.append(self.who(state))
        return ()

    def label(self, state: Tiroteo, ask: "Vote") -> str:
        return f"{state.called(self.who(state))} should die"

    def secret(self, state: Tiroteo, ask: "Vote") -> Secret:
        return Secret((ask.seat,), "vote")


class Vote(Choose[Tiroteo], frozen=True):
    kinds = (CastVote,)

    def prompt(self, state: Tiroteo) -> str:
        return "Vote in secret for the one who dies of thirst. Only the totals are shown."

    def usage(self, state: Tiroteo, move: str) -> str:
        return f"Vote for one who had no water: {listed(self.moves(state), 'or')} (G13)."


class Count(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        votes = Counter(state.ballots)
        state.ballots = []
        totals = (f"{counted(votes[who], 'vote')} against {state.in_log(who)}" for who in state.dry)
        tied = tuple(who for who in state.dry if votes[who] == max(votes.values()))
        news = Tell(f"The count was {listed(totals)}.")
        return news, Perish(tied[0]) if len(tied) == 1 else BreakTie(tied)


class BreakTie(Roll[Tiroteo], frozen=True):
    """The faces are shared out evenly, from 1 up. Any left over are rolled again."""

    tied: tuple[int, ...]

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.throw(0, faces)
        place = (faces[0] - 1) // (6 // len(self.tied))
        if place >= len(self.tied):
            return Tell(f"The die for the tie showed {faces[0]}, which was nobody's."), self
        who = self.tied[place]
        return Tell(f"The die for the tie picked {state.in_log(who)}."), Pause(), Perish(who)


class Perish(Action[Tiroteo], frozen=True):
    who: int

    def run(self, state: Tiroteo) -> Steps:
        state.dry = []
        state.droughts += 1
        for player in state.players:
            player.vp = max(0, player.vp - 1)
        return Tell("The drought cost every player 1 VP."), Bury(self.who, "")
