"""A turn: pull a tree, watch the water run, and build. And the flood that ends the game."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from tabletop.model import Vec3
from tabletop.rules import (
    Action,
    Ask,
    Choose,
    Move,
    Reading,
    Settle,
    Settling,
    Steps,
    Tell,
    Touch,
    counted,
    whose,
)

from .building import Discard, Holding, Lay, LayLog, SetWedge, Stake, has_wedge
from .keys import TreeKey
from .state import LAST_OF_THE_WATER, Beaverdam
from .water import lies_clear, lift_out, lodged, running, stirring, survey, waiting

STIRS = 2
_A_RUN = 25.0  # mm downhill
TAPS: tuple[Vec3, ...] = ((60, -30, 180), (-60, -30, 180), (0, -60, 180))  # mm/s


class PullTree(Move[Beaverdam], frozen=True):
    form = "pull {hole}"
    hole: str

    @classmethod
    def candidates(cls, state: Beaverdam, ask: Ask[Beaverdam]) -> Iterable[Self]:
        return map(cls, state.growing())

    def objection(self, state: Beaverdam, ask: Ask[Beaverdam]) -> str:
        if self.hole not in state.board.holes:
            first, *_, last = state.board.holes
            return f"The forest's holes run from {first} to {last} (R4)."
        if self.hole not in state.growing():
            return f"There is no tree to pull in {self.hole}; each is moved once (G4)."
        return ""

    def play(self, state: Beaverdam, ask: Ask[Beaverdam]) -> Steps:
        tree = state.growing()[self.hole]
        state.trees[tree].use = "pulled"
        state.pulls[ask.seat] += 1
        return [Run(tree, builder=ask.seat)]

    def gesture(self, state: Beaverdam, ask: Ask[Beaverdam]) -> Touch:
        return Touch(TreeKey(state.growing()[self.hole]))

    @classmethod
    def attempts(
        cls, state: Beaverdam, ask: Ask[Beaverdam], piece: object, place: None
    ) -> list[Self]:
        return [cls(hole) for hole, tree in state.growing().items() if piece == TreeKey(tree)]

    def label(self, state: Beaverdam, ask: Ask[Beaverdam]) -> str:
        return f"Pull {self._in_words(state)}"

    def tell(self, state: Beaverdam, ask: Ask[Beaverdam]) -> str:
        return f"pulled {self._in_words(state)}"

    def _in_words(self, state: Beaverdam) -> str:
        return f"the {state.trees[state.growing()[self.hole]].size} tree at {self.hole}"

    def reason(self, state: Beaverdam, ask: Ask[Beaverdam]) -> str:
        tree = state.growing()[self.hole]
        span = f"This tree would span {state.height(tree) / state.lane_of(ask.seat).width:.0%}"
        if not (pond := len(lodged(state, [tree]))):
            return f"{span} of your lane, and it holds back no water."
        is_own = state.board.lane_at(state.board.holes[self.hole][0]) == ask.seat
        lane = "your own" if is_own else "a rival's"
        above = f", above {lane}" * (state.board.lane_count > 1)
        return f"{span} of your lane. It holds back a pond of {counted(pond, 'marble')}{above}."


class Pull(Choose[Beaverdam], frozen=True):
    kinds = (PullTree, SetWedge)

    def prompt(self, state: Beaverdam) -> str:
        wedge = ", or set your wedge" * has_wedge(state, self.seat)
        return f"Pull any tree from the forest{wedge}."

    def usage(self, state: Beaverdam, move: str) -> str:
        return f"A turn starts by pulling a tree, as in 'pull {min(state.growing())}' (R4)."

    def play(self, state: Beaverdam, move: str) -> Steps:
        return super().play(state, move) or [Run()]


class Build(Holding, frozen=True):
    kinds = (Stake, LayLog, Lay, Discard)
    has_run: bool = False
    """Whether the water has answered the pull. Under version 1 of the rules, it waited."""

    def prompt(self, state: Beaverdam) -> str:
        size = state.trees[self.tree].size
        return f"Stake the {size} tree in a hole, or flip it to lay it anywhere as a log."

    def usage(self, state: Beaverdam, move: str) -> str:
        return "Build with the pulled tree first, as in 'stake s4' or 'log -80 46 0' (R4)."

    def play(self, state: Beaverdam, move: str) -> Steps:
        super().play(state, move)
        if not self.has_run:
            return [Run()]
        if isinstance(self.parse(move), Lay):
            return [Run(self.tree)]
        return [Land(self.tree)] if state.trees[self.tree].use == "log" else _after_a_turn(state)


class Land(Settle[Beaverdam], frozen=True):
    """A log has been let down with all else held still. What it lies on may yet give way."""

    tree: int

    def settling(self, state: Beaverdam) -> Settling:
        return waiting(state)

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        survey(state, reading)
        return _after_a_turn(state) if lies_clear(state, self.tree) else [Run(self.tree)]


class Run(Settle[Beaverdam], frozen=True):
    """The water runs until it rests."""

    tree: int | None = None
    """The one that has just been pulled or laid, if nothing else has changed."""
    builder: int | None = None
    """The seat that has yet to build with it."""
    stirs: int = 0
    """How often it has stirred the marbles that arch over its gap, counting this time."""

    def settling(self, state: Beaverdam) -> Settling:
        settling = running(state, self.tree)
        if self.stirs and self.tree is not None:
            return structs.replace(
                settling, velocities=stirring(state, self.tree, (-1) ** self.stirs)
            )
        return settling

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        before = state.water
        news = _survey_and_tell(state, reading)
        if self.tree is None or self.builder is None:
            return [*news, *_after_a_turn(state)]
        if state.is_failed or not state.upstream:
            state.trees[self.tree].use = "cleared"
            return news
        has_run = any(y - state.water.get(n, (0, 0))[1] > _A_RUN for n, (_, y) in before.items())
        is_arched = reading.at_rest and not has_run and len(lodged(state, [self.tree])) > 1
        if is_arched and self.stirs < STIRS:
            return [*news, structs.replace(self, stirs=self.stirs + 1)]
        is_choked = state.has_log_ramps and any(state.held)
        return [*news, *[LiftOut()] * is_choked, Build(self.builder, self.tree, has_run=True)]


class LiftOut(Action[Beaverdam], frozen=True):
    def run(self, state: Beaverdam) -> Steps:
        lift_out(state)
        return []


def pent_up(state: Beaverdam) -> int:
    """The marbles that pulls can still let go."""
    return len(lodged(state, list(state.growing().values())))


def _after_a_turn(state: Beaverdam) -> Steps:
    if state.is_failed or not state.upstream:
        return []
    if not state.growing():
        return _taps(state)
    left, (best, *rivals) = pent_up(state), sorted(state.scores(), reverse=True)
    if left <= LAST_OF_THE_WATER * state.marbles:
        why = "The ponds were nearly empty"
    elif rivals and not state.is_team_game and best - rivals[0] > state.upstream:
        why = "The lead was more than all the water left"
    else:
        return [Pull(state.seat_at(state.turns_taken))]
    return [Tell.major(f"{why}, so the last trees came out."), ClearForest(), LastFlood()]


class ClearForest(Action[Beaverdam], frozen=True):
    def run(self, state: Beaverdam) -> Steps:
        for tree in state.growing().values():
            state.trees[tree].use = "cleared"
        return []


class LastFlood(Settle[Beaverdam], frozen=True):
    def settling(self, state: Beaverdam) -> Settling:
        return running(state)

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        return [*_survey_and_tell(state, reading), *_taps(state)]


class Tap(Settle[Beaverdam], frozen=True):
    number: int

    def settling(self, state: Beaverdam) -> Settling:
        return running(state, jolt=TAPS[self.number])

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        return [*_survey_and_tell(state, reading), *_taps(state, self.number + 1)]


def _taps(state: Beaverdam, number: int = 0) -> Steps:
    return [Tap(number)] if state.is_jammed and not state.is_failed and number < len(TAPS) else []


def _survey_and_tell(state: Beaverdam, reading: Reading) -> list[Tell]:
    """What the water did: the change in what each dam holds, and the marbles that left."""
    held = list(state.held) or [0] * state.board.lane_count
    scores, lost, was_failed = state.scores(), len(state.lost), state.is_failed
    survey(state, reading)
    news = []
    if state.options.scenario in ("towns", "ramp"):
        for seat, (before, now) in enumerate(zip(scores, state.scores(), strict=False)):
            if (more := abs(now) - abs(before)) > 0:
                place = (
                    "leapt {} wall" if state.options.scenario == "ramp" else "reached {} village"
                )
                where = place.format(whose(seat))
                news.append(Tell(f"{counted(more, 'marble')} {where}, making {abs(now)}."))
        return news
    for lane, (before, now) in enumerate(zip(held, state.held, strict=True)):
        if now != before:
            dam = "The dam" if state.is_team_game else f"{whose(lane)} lane"
            verb = "caught" if now > before else "lost"
            news.append(Tell(f"{dam} {verb} {counted(abs(now - before), 'marble')}, making {now}."))
    if (gone := len(state.lost) - lost) > 0:
        news.append(Tell(f"{counted(gone, 'marble')} left the board."))
    if state.options.scenario == "house" and state.is_failed and not was_failed:
        news.append(Tell.major("The water reached the house."))
    return news
