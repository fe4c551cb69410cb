"""How `strong` proposes, votes and takes a stance: by playing out the round's other proposals."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from ..rules.components import SIDES
from ..rules.proposals import shares
from ..rules.state import MOST_FAILURES, Fate
from ..rules.talks import Promise, Want
from .coalitions import takers_of_plan
from .foresight import Foresight
from .whipping import Counts, House, best_proposal, counts_of, house_of

_STARTS = 6  # rough proposals that are improved, for a real one
_USUAL_LEADS = (4.0, 4.5, 7.5)  # points that a proposer gains on the rest, by failures so far
_USUAL_ODDS = 0.65  # that a proposal passes
_GOOD_NAME = 4.0  # points, for never having broken a promise, early in a game


class Forecast:
    """Worths are in points of the viewer's lead. Rivals are taken to play like `greedy`."""

    def __init__(self, sight: Foresight) -> None:
        self._sight, self._state, self._seat = sight, sight.state, sight.viewer

    def division(self) -> dict[int, Fate]:
        """A fate for every face-up card."""
        counts = self._own_proposal(self._after_failure, _STARTS)[1]
        board = self._state.face_up()
        fates: dict[int, Fate] = {}
        for index, kind in enumerate(self._sight.on_board):
            seats = [seat for seat, row in enumerate(counts[:-1]) for _ in range(row[index])]
            for space in (space for space in board if board[space] == kind):
                fates[space] = seats.pop() if seats else "discard"
        return fates

    def best_vote(self) -> str:
        state, cards = self._state, shares(self._state)
        counts = [[cards.get(n, []).count(k) for k in self._sight.on_board] for n in state.seats]
        refusals = {seat: "nay" for seat in state.seats if self._has_refused(seat)}
        ballots = refusals | state.ballots
        worths = self._votes(house_of(self._sight), counts, ballots, self._after_failure)
        return max(worths, key=worths.__getitem__)

    def worth_of_stance(self, stance: Promise | Want) -> float:
        """By what The Floor would propose on hearing it."""
        nation, silent = self._state.nations[self._seat], self._as_things_stand
        before = nation.want, nation.promise
        if isinstance(stance, Want):
            nation.want = stance.kind
        else:
            nation.promise = stance.side
        worth = self._proposal(self._after_failure)
        nation.want, nation.promise = before
        return worth - silent

    def _has_refused(self, seat: int) -> bool:
        nation = self._state.nations[seat]
        return nation.promise == "nay" and not nation.broken_promises

    @cached_property
    def _as_things_stand(self) -> float:
        return self._proposal(self._after_failure)

    @cached_property
    def _after_failure(self) -> float:
        chances = MOST_FAILURES - self._state.failures
        worth = self._later_rounds(chances)
        for failures in reversed(range(1, chances)):
            with self._supposing(failures):
                worth = self._proposal(worth)
        return worth

    @contextmanager
    def _supposing(self, failures: int) -> Iterator[None]:
        state = self._state
        promises = [nation.promise for nation in state.nations]
        state.failures += failures
        state.votes_held += failures
        for nation in state.nations:
            nation.promise = ""
        yield
        state.failures -= failures
        state.votes_held -= failures
        for nation, promise in zip(state.nations, promises, strict=True):
            nation.promise = promise

    def _proposal(self, if_failed: float) -> float:
        """The worth of the one that The Floor is about to make."""
        if self._state.floor == self._seat:
            return if_failed + max(0, self._own_proposal(if_failed, 1)[0])
        house = house_of(self._sight)
        counts = counts_of(house, takers_of_plan(self._sight.view_of(self._state.floor)))
        return max(self._votes(house, counts, {}, if_failed).values())

    def _own_proposal(self, if_failed: float, starts: int) -> tuple[float, Counts]:
        urgency = self._later_rounds(1) + self._deed("statecraft", "consensus") - if_failed
        return best_proposal(house_of(self._sight), urgency, starts)

    def _votes(
        self, house: House, counts: Counts, ballots: dict[int, str], if_failed: float
    ) -> dict[str, float]:
        """The worth of each side."""
        nation, gains = self._state.nations[self._seat], house.gains(counts)
        if_passed, worths = house.lead(counts) + self._later_rounds(1), {}
        for side in SIDES:
            odds = house.odds(gains, ballots | {self._seat: side})
            worths[side] = odds * if_passed + (1 - odds) * if_failed
            if side == "aye":
                worths[side] += odds * self._deed("consensus")
            else:
                worths[side] += (1 - odds) * self._deed("opposition")
            if nation.promise not in ("", side):
                worths[side] -= _GOOD_NAME * self._sight.time_left / (1 + nation.broken_promises)
        return worths

    def _deed(self, *agendas: str) -> float:
        is_counted = self._state.agenda(self._seat) in agendas
        return self._sight.gain(self._seat, (), deeds=1) if is_counted else 0

    def _later_rounds(self, votes: int) -> float:
        """If this round ends after so many more votes, which decides who proposes in them."""
        others = len(self._state.nations) - 1
        signs = tuple(1 if floor == self._seat else -1 / others for floor in self._floors)
        place = (self._state.votes_held + votes) % len(signs)
        return _worth_of_floors(signs, self._sight.rounds_left)[place]

    @cached_property
    def _floors(self) -> list[int]:
        return self._state.floor_order()


@lru_cache(maxsize=256)
def _worth_of_floors(signs: tuple[float, ...], rounds: int) -> list[float]:
    """Of so many usual rounds, starting from each place in the order of The Floor."""
    places = len(signs)
    worths = [0.0] * places
    for _ in range(rounds):
        later, worths = worths, []
        for start in range(places):
            worth = later[(start + MOST_FAILURES) % places]
            for failures, lead in reversed(list(enumerate(_USUAL_LEADS))):
                place = start + failures
                passed = signs[place % places] * lead + later[(place + 1) % places]
                worth += _USUAL_ODDS * (passed - worth)
            worths.append(worth)
    return worths
