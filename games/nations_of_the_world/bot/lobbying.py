"""What bots do while a timer runs. Worths are in points, and passing is worth 0."""

from collections.abc import Sequence
from itertools import product

from tabletop.rules import UNSEEN, Offer

from ..rules.components import KINDS, MILITARY
from ..rules.dealings import RAID_COST
from ..rules.talks import Dealing, Promise, Raid, Trade, Want
from .coalitions import appetite
from .outlook import Outlook

_WORTH_ASKING = 1.0  # points that an offer has to promise, so that people are not pestered
_WORTH_MOVING = 0.5  # points by which a raid from another seat has to be better
_NEVER = -1.0


def worth_of_talk(outlook: Outlook, move: object) -> float:
    if isinstance(move, Want | Promise):
        return _worth_of_stance(outlook, move)
    if not isinstance(move, Dealing):
        return 0
    state, seat = outlook.state, outlook.viewer
    other = move.seat(state)
    if isinstance(move, Raid):
        return _worth_of_raid(outlook, other)
    if state.window != "talks" or state.nations[seat].rebuffs:
        return _NEVER
    if isinstance(move, Trade):
        return best_offer(outlook, other)[0] - _WORTH_ASKING
    if state.agenda(seat) == "envy":
        return worth_of_swap(outlook, other) - _WORTH_ASKING
    if outlook.hands[seat][MILITARY] < RAID_COST:
        return _NEVER
    here, there = _best_raid_from(outlook, seat), _best_raid_from(outlook, other) - _WORTH_MOVING
    return there if there > here else _NEVER


def _best_raid_from(outlook: Outlook, place: int) -> float:
    """Were the viewer to sit where that nation does."""
    victims = set(outlook.state.neighbours(place)) - {outlook.viewer}
    return max([0, *(_worth_of_raid(outlook, n) for n in victims if outlook.hands[n].total())])


def _worth_of_stance(outlook: Outlook, move: Want | Promise) -> float:
    state, seat = outlook.state, outlook.viewer
    nation = state.nations[seat]
    if seat == state.floor:
        return _NEVER
    if isinstance(move, Want):  # worth saying only if the mat does not say it already
        if state.window != "talks" or nation.want or move.kind not in state.board:
            return _NEVER
        return (outlook.gain(seat, [move.kind]) - outlook.rates[seat][move.kind] - 1.5) / 10
    if state.window == "talks":  # the nation that trails bids for a place in the majority
        is_bidding = outlook.values[seat] == min(outlook.values) and not nation.broken_promises
        return 0.1 if is_bidding and move.side == "aye" and state.round > 1 else _NEVER
    if seat not in state.fates.values():
        return _NEVER
    return 0.1 if move.side == "nay" and appetite(outlook) < 0 else _NEVER


def _worth_of_raid(outlook: Outlook, victim: int) -> float:
    state, seat, cards = outlook.state, outlook.viewer, outlook.hands[victim]
    if state.agenda(seat) == "peace" and not state.nations[seat].raids:
        return _NEVER
    deeds, total = int(state.agenda(seat) == "conquest"), 0.0
    for kind, count in cards.items():
        gain = outlook.gain(seat, [kind], [MILITARY] * RAID_COST, deeds)
        total += count * (gain - outlook.rivalry(victim) * outlook.gain(victim, [MILITARY], [kind]))
    return total / cards.total()


def worth_of_swap(outlook: Outlook, other: int) -> float:
    """New neighbours matter for Envy, and when they are armed."""
    state, seat = outlook.state, outlook.viewer

    def comfort() -> float:
        armed = sum(outlook.hands[n][MILITARY] >= RAID_COST for n in state.neighbours(seat))
        return outlook.value(seat) - armed

    before, seating = comfort(), state.seating
    state.seating = [{seat: other, other: seat}.get(n, n) for n in seating]
    after, state.seating = comfort(), seating
    return after - before


def gains_from_trade(
    outlook: Outlook, seat: int, partner: int, got: Sequence[str], lost: Sequence[str]
) -> float:
    state = outlook.state
    is_new = bool(got and lost) and partner not in state.nations[seat].partners
    return outlook.gain(seat, got, lost, int(is_new and state.agenda(seat) == "commerce"))


def worth_of_accepting(outlook: Outlook, offer: Offer) -> float:
    own = gains_from_trade(outlook, offer.to, offer.by, offer.given, offer.asked)
    theirs = gains_from_trade(outlook, offer.by, offer.to, offer.asked, offer.given)
    return own - outlook.rivalry(offer.by) * max(0, theirs) - 0.05


def best_offer(outlook: Outlook, partner: int) -> tuple[float, Offer]:
    """One or two cards for one, or a gift of an unwanted card, with its expected gain."""
    seat, own, theirs = outlook.viewer, outlook.hands[outlook.viewer], outlook.hands[partner]
    best = (0.0, Offer(seat, partner))
    rates, their_rates = outlook.rates[seat], outlook.rates[partner]
    spare = [kind for kind in own if their_rates[kind] >= rates[kind]]
    lots = [[kind] * count for kind in spare for count in (1, 2) if count <= own[kind]]
    prices = [[], *([kind] for kind in KINDS if theirs[kind] or theirs[UNSEEN])]
    for given, asked in product(lots, prices):
        if asked and their_rates[given[0]] * len(given) < their_rates[asked[0]]:
            continue
        odds = odds_of_holding(outlook, partner, asked[0]) if asked else 1
        gain = odds * gains_from_trade(outlook, seat, partner, asked, given)
        if gain > max(best[0], _WORTH_ASKING):
            offer = Offer(seat, partner, given, asked)
            if worth_of_accepting(outlook, offer) > 0:
                best = (gain, offer)
    return best


def odds_of_holding(outlook: Outlook, seat: int, kind: str) -> float:
    """A nation is seldom awarded what it does not value, so such a card was most likely dealt."""
    hand = outlook.hands[seat]
    chances = hand[UNSEEN] if outlook.rates[seat][kind] else min(1, hand[UNSEEN])
    return 1 if hand[kind] else 1 - (1 - 1 / len(KINDS)) ** chances
