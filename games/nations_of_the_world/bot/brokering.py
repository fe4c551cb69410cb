"""How `strong` plays: it bids for a place in every majority, and sells the cards left over."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from tabletop.rules import UNSEEN, Ask, Offer, shortlist

from ..rules.components import KINDS, SIDES
from ..rules.dealings import Bargain, offer_of
from ..rules.proposals import Draft, shares, undecided
from ..rules.state import Assembly
from ..rules.talks import Promise, Talk, Trade
from ..rules.timers import Clocked
from ..rules.voting import Vote
from .coalitions import passing_odds
from .lobbying import gains_from_trade, odds_of_holding, worth_of_accepting, worth_of_talk
from .outlook import Outlook
from .rating import on_the_clock, rate_moves, step_of_draft, step_of_offer
from .whipping import division

_WORTH_ASKING = 0.4  # points
_SWEETENER = 0.3  # points to spare, since the partner knows its own hand better
_GOOD_NAME = 5.0  # points, for never having broken a promise, early in a game
_KINDS_ASKED = 4
_OFFERS_CHECKED = 12
_MOST_REBUFFS = 2  # in a round, so that people are not pestered


def plan_moves(state: Assembly, ask: Ask[Assembly], moves: Sequence[str]) -> list[float]:
    if state.stage != "rounds" or not isinstance(ask, Clocked | Talk | Bargain | Draft | Vote):
        return shortlist(rate_moves(state, ask, moves), 0)
    if isinstance(ask, Clocked):
        return shortlist(on_the_clock(state, ask, moves, plan_moves), 0)
    outlook = Outlook(state, ask.seat)
    if isinstance(ask, Talk):
        return shortlist((_worth_of_talk(outlook, ask.parse(move)) for move in moves), 0)
    if isinstance(ask, Vote):
        intended = "aye" if _worth_of_aye(outlook) > 0 else "nay"
    elif isinstance(ask, Bargain):
        intended = step_of_offer(state, _best_bundle(outlook, offer_of(state).to)[1])
    else:
        intended = step_of_draft(state, division(outlook)) if undecided(state) else "propose"
    return shortlist((float(move == intended) for move in moves), 0)


def _worth_of_aye(outlook: Outlook) -> float:
    """By what the proposal does to the race, since the next one will on average do nothing."""
    state, seat, cards = outlook.state, outlook.viewer, shares(outlook.state)
    if seat == state.floor:
        return 1
    gains = {other: outlook.gain(other, cards.get(other, [])) for other in state.seats}
    lead = gains.pop(seat) - sum(gain * outlook.rivalry(other) for other, gain in gains.items())
    with_aye, with_nay = (passing_odds(outlook, {seat: side}) for side in SIDES)
    worth = (with_aye - with_nay) * lead
    if state.agenda(seat) in ("consensus", "opposition"):
        odds = with_aye if state.agenda(seat) == "consensus" else with_nay - 1
        worth += odds * outlook.gain(seat, (), deeds=1)
    nation = state.nations[seat]
    if nation.promise == "aye" and not nation.broken_promises:
        worth += _GOOD_NAME * outlook.time_left
    return worth


def _worth_of_talk(outlook: Outlook, move: object) -> float:
    state, seat = outlook.state, outlook.viewer
    if isinstance(move, Promise):  # a cheap vote is bought more often, which beats being left out
        is_heard = state.window == "talks" and not state.nations[seat].broken_promises
        return 1 if move.side == "aye" and is_heard and seat != state.floor else -math.inf
    if not isinstance(move, Trade):
        return worth_of_talk(outlook, move)
    partner, rebuffs = move.seat(outlook.state), outlook.state.nations[outlook.viewer].rebuffs
    if partner in rebuffs or len(rebuffs) >= _MOST_REBUFFS:
        return -math.inf
    return _best_bundle(outlook, partner)[0] - _WORTH_ASKING


def _bundles(cards: Counter[str]) -> Iterator[list[str]]:
    for size in range(1, Bargain.most + 1):
        for bundle in combinations_with_replacement(cards, size):
            if all(bundle.count(kind) <= cards[kind] for kind in bundle):
                yield list(bundle)


def _totals(gains: dict[str, tuple[float, float]], cards: list[str]) -> tuple[float, float]:
    return sum(gains[kind][0] for kind in cards), sum(gains[kind][1] for kind in cards)


def _best_bundle(outlook: Outlook, partner: int) -> tuple[float, Offer]:
    """The offer that gains most on the partner, of those that it should just accept."""
    seat, rivalry = outlook.viewer, outlook.rivalry(partner)
    own, theirs = outlook.hands[seat], outlook.hands[partner]
    # For each kind: what passing one gains the viewer, and what it gains the partner.
    gives = {k: (outlook.gain(seat, (), [k]), outlook.gain(partner, [k])) for k in KINDS if own[k]}
    spare = Counter({kind: own[kind] for kind, gains in gives.items() if sum(gains) > 0})
    held = [kind for kind in KINDS if theirs[kind] or theirs[UNSEEN]]
    asks = {k: (outlook.gain(seat, [k]), outlook.gain(partner, (), [k])) for k in held}
    odds = {kind: odds_of_holding(outlook, partner, kind) for kind in held}
    liked = sorted(held, key=lambda k: -odds[k] * asks[k][0] / (1 - min(0, asks[k][1])))
    wanted = Counter({k: max(1, theirs[k]) for k in liked[:_KINDS_ASKED] if asks[k][0] > 0})

    lots = [(lot, *_totals(gives, lot)) for lot in _bundles(spare)]
    promising = []
    for asked in _bundles(wanted) if lots else ():
        gain, loss = _totals(asks, asked)
        chance = math.prod(odds[kind] for kind in asked)
        promising += [
            (chance * (gain + cost - rivalry * (loss + gift)), chance, given, asked)
            for given, cost, gift in lots
            if loss + gift > (gain + cost) / (len(outlook.hands) - 1) and not {*given} & {*asked}
        ]
    best = (0.0, Offer(seat, partner))
    for _, chance, given, asked in sorted(promising, reverse=True)[:_OFFERS_CHECKED]:
        offer = Offer(seat, partner, given, asked)
        gain = gains_from_trade(outlook, seat, partner, asked, given)
        gift = gains_from_trade(outlook, partner, seat, given, asked)
        worth = chance * (gain - rivalry * gift)
        if worth > best[0] and worth_of_accepting(outlook, offer) > _SWEETENER:
            best = (worth, offer)
    return best
