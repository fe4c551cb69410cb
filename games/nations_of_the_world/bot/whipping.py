"""How `strong` counts the likely votes, and drafts a proposal by moving one card at a time."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from .coalitions import SPITE, Voter, odds_of_aye, odds_of_majority, rough_divisions, voter, worths
from .foresight import Foresight

_SWAY = {"consensus": 1.0, "opposition": -2.0}  # times the worth of one deed towards the Agenda

Counts = list[list[int]]
"""For each seat, its cards of each kind on the board. A last row is for the discards."""


class House(NamedTuple):
    """The nations, each as it probably sees the board."""

    voters: tuple[Voter, ...]
    grudges: tuple[tuple[float, ...], ...]
    """What a point for each nation costs each voter."""
    leanings: tuple[float, ...]
    """What an Aye is worth to each, apart from the cards."""
    stakes: tuple[tuple[tuple[float, ...], ...], ...]
    """What so many cards of a kind, for a seat, do for the viewer's lead."""
    proposer: int
    majority: int

    def gains(self, counts: Counts) -> list[float]:
        return [
            sum([sum(each[:count]) for each, count in zip(member.worths, row, strict=True)])
            for member, row in zip(self.voters, counts, strict=False)
        ]

    def lead(self, counts: Counts) -> float:
        shares = zip(self.stakes, counts, strict=False)
        return sum([sum(map(tuple.__getitem__, *share)) for share in shares])

    def odds(self, gains: list[float], ballots: Mapping[int, str]) -> float:
        """That the proposal passes, given these votes."""
        votes = []
        for seat, member in enumerate(self.voters):
            if seat in ballots or seat == self.proposer:
                odds = float(ballots.get(seat, "aye") == "aye")
            else:
                net = gains[seat] + self.leanings[seat] - sum(map(mul, self.grudges[seat], gains))
                odds = odds_of_aye(net, member.price)
            votes.append((member.influence, odds))
        return odds_of_majority(votes, self.majority)


def house_of(sight: Foresight) -> House:
    state, even = sight.state, 1 / (len(sight.hands) - 1)
    voters, grudges, leanings, stakes = [], [], [], []
    for seat in state.seats:
        theirs = sight.view_of(seat)
        voters.append(voter(theirs, seat)._replace(rivalry=sight.rivalry(seat)))
        grudges.append(tuple(SPITE * (theirs.rivalry(n) - even) * (n != seat) for n in state.seats))
        sway = _SWAY.get(state.agenda(seat))
        leanings.append(sway * theirs.gain(seat, (), deeds=1) if sway else 0)
        weight = 1 if seat == sight.viewer else -sight.rivalry(seat)
        totals = ((0, *accumulate(each)) for each in worths(sight, seat))
        stakes.append(tuple(tuple(weight * total for total in each) for each in totals))
    return House(
        tuple(voters), tuple(grudges), tuple(leanings), tuple(stakes), state.floor, state.majority
    )


def counts_of(house: House, takers: list[list[int]]) -> Counts:
    counts = [[each.count(seat) for each in takers] for seat in range(len(house.voters))]
    stock = house.voters[0].worths
    return [*counts, [len(cards) - len(each) for cards, each in zip(stock, takers, strict=True)]]


@lru_cache(maxsize=64)
def best_proposal(house: House, urgency: float, starts: int) -> tuple[float, Counts]:
    """With its worth over failing. `urgency` is what passing is worth, apart from the cards."""
    tried: list[Counts] = []
    rough = rough_divisions(house.voters, house.proposer, house.majority, 0)
    for _, takers in sorted(rough, reverse=True):
        if len(tried) < starts and (counts := counts_of(house, takers)) not in tried:
            tried.append(counts)
    return max(_climb(house, counts, urgency) for counts in tried)


def _climb(house: House, counts: Counts, urgency: float) -> tuple[float, Counts]:
    """Moves cards for as long as that helps."""
    lead, gains = house.lead(counts) + urgency, [*house.gains(counts), 0]
    nothing = [(0.0,) * (len(each) + 1) for each in house.voters[0].worths]
    values = [*(member.worths for member in house.voters), nothing]
    stakes = [*house.stakes, nothing]
    best, places, is_rising = house.odds(gains, {}) * lead, range(len(counts)), True
    while is_rising:
        is_rising = False
        for kind in range(len(counts[0])):
            for giver, taker in ((a, b) for a in places for b in places if a != b):
                if not (had := counts[giver][kind]):
                    continue
                has, lost, won = counts[taker][kind], stakes[giver][kind], stakes[taker][kind]
                new_lead = lead + lost[had - 1] - lost[had] + won[has + 1] - won[has]
                if new_lead <= best > 0:
                    continue
                new_gains = gains.copy()
                new_gains[giver] -= values[giver][kind][had - 1]
                new_gains[taker] += values[taker][kind][has]
                if (worth := house.odds(new_gains, {}) * new_lead) > best + 1e-9:
                    best, lead, gains, is_rising = worth, new_lead, new_gains, True
                    counts[giver][kind] -= 1
                    counts[taker][kind] += 1
    return best, counts
