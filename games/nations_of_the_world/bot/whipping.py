"""How `strong` drafts a proposal: it moves one card at a time, and counts the likely votes."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..rules.components import RESOURCES
from ..rules.state import Fate
from .coalitions import SPITE, Voter, odds_of_aye, odds_of_majority, rough_divisions, voter
from .outlook import Outlook

_STARTS = 5
_RESALE = 0.7  # points, for a resource that only others score by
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
    proposer: int
    majority: int


def division(outlook: Outlook) -> dict[int, Fate]:
    """A fate for every face-up card."""
    board, counts = outlook.state.face_up(), _best_counts(_house(outlook))
    fates: dict[int, Fate] = {}
    for index, kind in enumerate(outlook.on_board):
        seats = [seat for seat, row in enumerate(counts[:-1]) for _ in range(row[index])]
        for space in (space for space in board if board[space] == kind):
            fates[space] = seats.pop() if seats else "discard"
    return fates


def _house(outlook: Outlook) -> House:
    state, proposer = outlook.state, outlook.viewer
    voters, grudges, leanings = [], [], []
    for seat in state.seats:
        theirs, agenda = Outlook(state, seat, outlook.hands), state.agenda(seat)
        each = voter(theirs, seat)._replace(rivalry=outlook.rivalry(seat))
        rivalries = [theirs.rivalry(other) * (other != seat) for other in state.seats]
        if seat == proposer:
            each = each._replace(worths=_with_resale(outlook, each.worths))
            sway = float(agenda in ("statecraft", "consensus"))
        else:
            even = 1 / (len(rivalries) - 1)
            rivalries = [SPITE * (r - even) * (n != seat) for n, r in enumerate(rivalries)]
            sway = _SWAY.get(agenda, 0)
        voters.append(each)
        grudges.append(tuple(rivalries))
        leanings.append(sway * outlook.gain(seat, (), deeds=1))
    return House(tuple(voters), tuple(grudges), tuple(leanings), proposer, state.majority)


def _with_resale(
    outlook: Outlook, worths: tuple[tuple[float, ...], ...]
) -> tuple[tuple[float, ...], ...]:
    resale = _RESALE * min(1, 3 * outlook.time_left)
    return tuple(
        tuple(worth or resale * (kind in RESOURCES) for worth in each)
        for kind, each in zip(outlook.on_board, worths, strict=True)
    )


@lru_cache(maxsize=16)
def _best_counts(house: House) -> Counts:
    seats = range(len(house.voters))
    rough = rough_divisions(house.voters, house.proposer, house.majority, 0)
    starts = []
    for _, takers in sorted(rough, reverse=True):
        counts = [[each.count(seat) for each in takers] for seat in seats]
        stock = house.voters[0].worths
        counts.append([len(cards) - len(each) for cards, each in zip(stock, takers, strict=True)])
        if counts not in starts:
            starts.append(counts)
    return max(_climb(house, counts) for counts in starts[:_STARTS])[1]


def _climb(house: House, counts: Counts) -> tuple[float, Counts]:
    """Moves cards for as long as that helps."""
    totals = [[[0, *accumulate(each)] for each in member.worths] for member in house.voters]

    def worth() -> float:
        shares = zip(totals, counts, strict=False)
        return _prospect(house, [sum(map(list.__getitem__, *share)) for share in shares])

    best, places, is_rising = worth(), range(len(counts)), True
    while is_rising:
        is_rising = False
        for kind in range(len(counts[0])):
            for giver, taker in ((a, b) for a in places for b in places if a != b):
                if counts[giver][kind]:
                    counts[giver][kind] -= 1
                    counts[taker][kind] += 1
                    if (tried := worth()) > best + 1e-9:
                        best, is_rising = tried, True
                    else:
                        counts[giver][kind] += 1
                        counts[taker][kind] -= 1
    return best, counts


def _prospect(house: House, gains: list[float]) -> float:
    """What the proposer can expect to gain on its rivals."""
    nets = [
        gain + leaning - sum(map(float.__mul__, grudges, gains))
        for gain, leaning, grudges in zip(gains, house.leanings, house.grudges, strict=True)
    ]
    votes = [
        (member.influence, 1 if seat == house.proposer else odds_of_aye(nets[seat], member.price))
        for seat, member in enumerate(house.voters)
    ]
    return odds_of_majority(votes, house.majority) * nets[house.proposer]
