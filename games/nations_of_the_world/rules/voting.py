"""The vote on a proposal, and what follows when it passes or fails (R6 to R8)."""

from typing import Self

from tabletop.rules import Action, Choose, OpenAsk, Steps, Tell, Touch, who

from .components import Side, title, worded
from .keys import NationMat, Post
from .proposals import Draft, shares
from .questions import NationsMove, Question, sides_touched
from .reasons import why_vote
from .state import MOST_FAILURES, Assembly
from .talks import UntimelyDealing
from .timers import Window


class Session(Action[Assembly], frozen=True):
    """One proposal, its debate and its vote."""

    def run(self, state: Assembly) -> Steps:
        if not any(state.board):
            state.barren_rounds += 1
            return (Tell("No card was left to divide."),)
        return (Draft(state.floor), Window("debate"), Poll(), Resolve())


class Poll(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        return [Vote(seat) for seat in state.clockwise()]


class CastVote(NationsMove[Question], frozen=True):
    form = "{side}"
    side: Side

    def is_breach(self, state: Assembly, seat: int) -> bool:
        return state.nations[seat].promise not in ("", self.side)

    def play(self, state: Assembly, ask: Question) -> Steps:
        state.ballots[ask.seat] = self.side
        if not self.is_breach(state, ask.seat):
            return ()
        state.nations[ask.seat].broken_promises += 1
        return (Tell.major(f"{who(ask.seat)} broke a promise."),)

    def gesture(self, state: Assembly, ask: Question) -> Touch:
        return Touch(Post(self.side), is_button=True)

    @classmethod
    def attempts(cls, state: Assembly, ask: Question, piece: object, at: object) -> list[Self]:
        return [cls(side) for side in sides_touched(state, piece)]

    def label(self, state: Assembly, ask: Question) -> str:
        breach = ", breaking your promise" if self.is_breach(state, ask.seat) else ""
        return f"{title(self.side)}, with Influence {state.influence(ask.seat)}{breach}"

    def tell(self, state: Assembly, ask: Question) -> str:
        return f"voted {title(self.side)}, with Influence {state.influence(ask.seat)}"

    def reason(self, state: Assembly, ask: Question) -> str:
        return why_vote(state, ask.seat, self.side)


def backs_another(state: Assembly, ask: Question, move: str) -> bool:
    """Whether a move is an Aye for another nation's proposal, for playtests."""
    return move == "aye" and ask.seat != state.floor


class DealingInVote(UntimelyDealing, frozen=True):
    """Touching a mat says why it does nothing. In a Draft, a mat is a place for a card."""

    @classmethod
    def attempts(cls, state: Assembly, ask: Question, piece: object, at: object) -> list[Self]:
        return [cls(piece.word)] if isinstance(piece, NationMat) else []


class Vote(Choose[Assembly], OpenAsk[Assembly], frozen=True):
    kinds = (CastVote, DealingInVote)

    def prompt(self, state: Assembly) -> str:
        share = worded(shares(state).get(self.seat, []))
        count = f"Aye has {state.count('aye')} of the {state.majority} needed"
        return f"The proposal gives you {share}. {count}. Touch a post to vote."

    def usage(self, state: Assembly, move: str) -> str:
        return "Vote aye or nay."


class Resolve(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        ayes, nays = state.count("aye"), state.count("nay")
        has_passed = ayes >= state.majority
        for seat, nation in enumerate(state.nations):
            nation.promise = ""
            nation.passed += has_passed and seat == state.floor
            nation.backed += has_passed and state.ballots[seat] == "aye"
            nation.blocked += not has_passed and state.ballots[seat] == "nay"
        if not state.failures:
            state.first_votes.append(has_passed)
        result = Tell.major(
            f"The proposal {'passed' if has_passed else 'failed'}, {ayes} to {nays}."
        )
        following = _enact(state) if has_passed else _reject(state)
        state.fates = {}
        state.votes_held += 1
        return (result, *following)


def _enact(state: Assembly) -> Steps:
    state.barren_rounds, torn = 0, shares(state).get("tear")
    for space, fate in state.fates.items():
        if isinstance(fate, int):
            state.award(state.lift(space), fate)
        elif fate != "keep":
            (state.world.torn if fate == "tear" else state.discards).append(state.lift(space))
    if not torn:
        return ()
    state.record(f"{state.name(state.floor)} has {worded(torn)} torn up.")
    return (Tell.major(f"{who(state.floor)} had {worded(torn)} torn up for good."),)


def _reject(state: Assembly) -> Steps:
    state.failures += 1
    if state.failures < MOST_FAILURES:
        return (Tell(f"{who(state.floor_after(1))} took The Floor."), Session())
    state.barren_rounds += 1
    state.clear_board()
    return (Tell("After three failures, the cards were discarded."),)
