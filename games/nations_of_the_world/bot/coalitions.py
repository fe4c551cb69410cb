"""How bots price their votes, and how one with The Floor buys the cheapest majority."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, takewhile
from math import prod
from typing import NamedTuple
from zlib import crc32

from ..rules.components import RESOURCES, in_order
from ..rules.proposals import shares
from ..rules.state import Assembly, Fate
from .outlook import Outlook

_PATIENCE = (1.05, 0.8, 0.3)  # the part of a fair share that is held out for, by failures so far
_NEXT_FLOOR = 1.5  # a nation that would propose next asks this much more
_TEMPER = 0.5  # the most by which a private mood moves a price
_MARGINS = (1.0, 1.15, 1.3)  # over the expected prices, that a proposer considers paying
SPITE = 0.5  # how much a voter minds a proposal that favours the leaders
_FALLBACK = 0.3  # of its share, that a proposer expects to get anyway if it fails
_FEWEST_LEFT_BY_TEARING = 11


class Voter(NamedTuple):
    influence: int
    price: float
    rivalry: float
    worths: tuple[tuple[float, ...], ...]
    """For each kind on the board, what each further card of it is worth."""


def worths(outlook: Outlook, seat: int, wanted: str = "") -> tuple[tuple[float, ...], ...]:
    """Of the face-up cards. The first of a kind that a nation has asked for counts a point more."""
    kinds = []
    for kind, count in outlook.on_board.items():
        each = outlook.gains_one_by_one(seat, kind, count)
        each[0] += kind == wanted
        kinds.append(tuple(each))
    return tuple(kinds)


def voter(outlook: Outlook, seat: int) -> Voter:
    state = outlook.state
    nation, players = state.nations[seat], len(state.nations)
    cards = worths(outlook, seat, "" if seat == outlook.viewer else nation.want)
    best = sorted((worth for kind in cards for worth in kind), reverse=True)
    fair = max(0.5, sum(best[:3]) / 3 * len(best) / players)
    weight = (state.influence(seat) * players / state.total_influence) ** 0.5
    price = fair * weight * _PATIENCE[state.failures]
    if state.floor_after(1) == seat and state.failures < len(_PATIENCE) - 1:
        price *= _NEXT_FLOOR
    if seat != outlook.viewer:
        price *= 1 + 0.15 * nation.broken_promises
    if seat == outlook.viewer or not nation.broken_promises:
        price *= {"aye": 0.75, "nay": 1.5, "": 1}[nation.promise]
    return Voter(state.influence(seat), price, outlook.rivalry(seat), cards)


def appetite(outlook: Outlook) -> float:
    """The points by which the proposal beats the viewer's price."""
    state, seat, cards = outlook.state, outlook.viewer, shares(outlook.state)
    if seat == state.floor:
        return 10
    # Drawn from the hidden hand, so that a proposer cannot pay the price to the point.
    mood = crc32(f"{state.votes_held} {state.nations[seat].hand.dealt} {seat}".encode()) / 2**31 - 1
    price = voter(outlook, seat).price * (1 + _TEMPER * mood)
    gains = {other: outlook.gain(other, cards.get(other, [])) for other in state.seats}
    surplus = gains.pop(seat) - price
    surplus -= SPITE * sum(g * (outlook.rivalry(n) - 1 / len(gains)) for n, g in gains.items())
    if state.agenda(seat) in ("consensus", "opposition"):
        deed, odds = outlook.gain(seat, (), deeds=1), passing_odds(outlook, {seat: "nay"})
        surplus += 3 * deed * (odds if state.agenda(seat) == "consensus" else odds - 1)
    return surplus


def passing_odds(outlook: Outlook, supposed: Mapping[int, str] = {}) -> float:
    """By the votes cast, then by promises from those who keep them, then by shares."""
    state, cards, votes = outlook.state, shares(outlook.state), []
    ballots = {state.floor: "aye", **supposed, **state.ballots}
    for seat, nation in enumerate(state.nations):
        said = ballots.get(seat) or ("" if nation.broken_promises else nation.promise)
        if seat in ballots or (said and seat in cards):
            odds = float(said == "aye")
        else:
            worth = outlook.gain(seat, cards.get(seat, []))
            odds = odds_of_aye(worth, voter(outlook, seat).price) if worth > 0 else 0
        votes.append((state.influence(seat), odds))
    return odds_of_majority(votes, state.majority)


def odds_of_majority(votes: Iterable[tuple[int, float]], majority: int) -> float:
    """From each nation's Influence, and its odds of voting Aye."""
    short = [1.0] + [0.0] * (majority - 1)  # the odds of each total that is too few
    for influence, odds in votes:
        raised = [0.0] * influence + short
        short = [stay + odds * (rise - stay) for stay, rise in zip(short, raised, strict=False)]
    return 1 - sum(short)


def odds_of_aye(worth: float, price: float) -> float:
    return min(1, max(0.02, 0.5 + (worth / price - 1) / (2 * _TEMPER)))


def takers_of_plan(outlook: Outlook) -> list[list[int]]:
    """For each kind on the board, the seats to which the viewer would award one."""
    state, seat = outlook.state, outlook.viewer
    voters = tuple(voter(outlook, other) for other in state.seats)
    bonus = outlook.gain(seat, (), deeds=int(state.agenda(seat) in ("statecraft", "consensus")))
    return _best_division(voters, seat, state.majority, bonus)


def plan(outlook: Outlook) -> dict[int, Fate]:
    """A fate for every face-up card."""
    state, board, takers = outlook.state, outlook.state.face_up(), takers_of_plan(outlook)
    fates: dict[int, Fate] = {}
    for kind, seats in zip(dict.fromkeys(in_order(board.values())), takers, strict=True):
        spaces = [space for space in board if board[space] == kind]
        fates |= dict(zip(spaces, seats, strict=False))
        for space in spaces[len(seats) :]:
            is_torn = _would_tear(state, outlook, kind, fates)
            fates[space] = (
                "tear" if is_torn else "keep" if _would_keep(outlook, kind) else "discard"
            )
    return fates


def _would_keep(outlook: Outlook, kind: str) -> bool:
    """To buy votes with, if The Floor is soon back and the nation between has no use for it."""
    state = outlook.state
    is_soon_back = state.floor_after(2) == outlook.viewer and state.deck_size > 0
    return is_soon_back and not outlook.rates[state.floor_after(1)][kind]


def _would_tear(state: Assembly, outlook: Outlook, kind: str, fates: dict[int, Fate]) -> bool:
    """A spare resource that the leader scores by, while the box has plenty."""
    leader = outlook.values.index(max(outlook.values))
    is_plentiful = state.world.stock()[kind] > _FEWEST_LEFT_BY_TEARING
    is_leaders = kind in RESOURCES and outlook.rates[leader][kind] > 0
    return is_plentiful and is_leaders and "tear" not in fates.values()


@lru_cache(maxsize=64)
def _best_division(
    voters: tuple[Voter, ...], proposer: int, majority: int, bonus: float
) -> list[list[int]]:
    return max(rough_divisions(voters, proposer, majority, bonus))[1]


def rough_divisions(
    voters: tuple[Voter, ...], proposer: int, majority: int, bonus: float
) -> Iterator[tuple[float, list[list[int]]]]:
    """A few for each bare majority, with their worths to the proposer."""
    for allies in _bare_majorities(voters, proposer, majority):
        for margin in _MARGINS:
            yield _divide(voters, proposer, allies, margin, bonus)


def _bare_majorities(
    voters: tuple[Voter, ...], proposer: int, majority: int
) -> Iterator[tuple[int, ...]]:
    others = [seat for seat in range(len(voters)) if seat != proposer]
    needed = majority - voters[proposer].influence
    for size in range(len(voters)):
        for allies in combinations(others, size):
            votes = [voters[seat].influence for seat in allies]
            if sum(votes) >= needed > sum(votes) - min(votes, default=majority):
                yield allies


def _divide(
    voters: tuple[Voter, ...], proposer: int, allies: tuple[int, ...], margin: float, bonus: float
) -> tuple[float, list[list[int]]]:
    """Pay each ally in the cards that cost the proposer least, and keep the rest."""
    own = voters[proposer].worths
    takers: list[list[int]] = [[] for _ in own]
    paid = dict.fromkeys((*allies, proposer), 0.0)

    for ally in sorted(allies, key=lambda seat: -voters[seat].price):
        liked = [(kind, each) for kind, each in enumerate(voters[ally].worths) if each[0] > 0]
        while (owed := margin * voters[ally].price - paid[ally]) > 0:
            best = (0.0, 0, 0.0)
            for kind, each in liked:
                if (gone := len(takers[kind])) < len(each):
                    worth = each[takers[kind].count(ally)]
                    bargain = min(owed, worth) / (1 + max(0, own[kind][-1 - gone]))
                    best = max(best, (bargain, kind, worth))
            if best[0] <= 0:
                break
            takers[best[1]].append(ally)
            paid[ally] += best[2]
    for seats, each in zip(takers, own, strict=True):
        for worth in takewhile(lambda worth: worth > 0, each[: len(each) - len(seats)]):
            seats.append(proposer)
            paid[proposer] += worth
    odds = prod(odds_of_aye(paid[ally], voters[ally].price) for ally in allies)
    profit = bonus + paid[proposer] - sum(paid[ally] * voters[ally].rivalry for ally in allies)
    return odds * (profit - _FALLBACK * paid[proposer] + 1), takers
