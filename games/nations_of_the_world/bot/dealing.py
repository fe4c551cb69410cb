"""How `strong` trades, raids and changes seats. Worths are in points of its lead."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

from tabletop.rules import UNSEEN, Offer

from ..rules.components import KINDS, MILITARY
from ..rules.dealings import RAID_COST, Bargain
from .foresight import Foresight
from .lobbying import gains_from_trade, worth_of_accepting

_KINDS_TRIED = 4  # on each side of an offer
_OFFERS_CHECKED = 12
_LONG_SHOT = 0.25  # odds of holding a card, below which it is not asked for
_SWEETENER = 0.02  # points to spare, since the partner knows its own hand better
_RAID_BONUS = 1.0  # points: Military is worth something only if it is used

Terms = tuple[float, float, float]
"""What passing a card does for the viewer's lead, and for each side as the partner sees it."""


def worth_of_deal(sight: Foresight, offer: Offer) -> float:
    gains = [0.0] * len(sight.hands)
    gains[offer.by] = gains_from_trade(sight, offer.by, offer.to, offer.asked, offer.given)
    gains[offer.to] = gains_from_trade(sight, offer.to, offer.by, offer.given, offer.asked)
    return sight.lead(gains)


def best_bundle(sight: Foresight, partner: int) -> tuple[float, Offer]:
    """The offer that gains most on the partner, of those that it should just accept."""
    seat, theirs = sight.viewer, sight.view_of(partner)
    own, rivalry, envy = sight.hands[seat], sight.rivalry(partner), theirs.rivalry(seat)

    def terms(got: list[str], lost: list[str]) -> Terms:
        lead = sight.gain(seat, got, lost) - rivalry * sight.gain(partner, lost, got)
        return lead, theirs.gain(partner, lost, got), theirs.gain(seat, got, lost)

    def likeliest(cards: Mapping[str, Terms]) -> list[str]:
        """Those that leave most, once the partner has been squared."""
        worths = {kind: lead + gift - envy * gain for kind, (lead, gift, gain) in cards.items()}
        return sorted(worths, key=worths.__getitem__, reverse=True)[:_KINDS_TRIED]

    odds = {(k, n): sight.odds_of_holding(partner, k, n) for k in KINDS for n in (1, 2, 3)}
    held = Counter(kind for (kind, _), chance in odds.items() if chance > _LONG_SHOT)
    gives = {kind: terms([], [kind]) for kind in KINDS if own[kind]}
    asks = {kind: terms([kind], []) for kind in held}
    lots = list(_bundles({kind: own[kind] for kind in likeliest(gives)}, gives))
    new_lead, new_gift = _worths_of_new_partner(sight, partner)
    promising = []
    for asked, lead, gift, gain in _bundles({k: held[k] for k in likeliest(asks)}, asks):
        chance = math.prod(odds[kind, asked.count(kind)] for kind in dict.fromkeys(asked))
        lead, gift = lead + new_lead, gift + new_gift
        promising += [
            (chance * (lead + cost), chance, given, asked)
            for given, cost, more, loss in lots
            if lead + cost > 0
            and gift + more > max(0, envy * (gain + loss))
            and not {*given} & {*asked}
        ]
    best = (0.0, Offer(seat, partner))
    for _, chance, given, asked in sorted(promising, reverse=True)[:_OFFERS_CHECKED]:
        offer = Offer(seat, partner, given, asked)
        worth = chance * worth_of_deal(sight, offer)
        if worth > best[0] and worth_of_accepting(theirs, offer) > _SWEETENER:
            best = (worth, offer)
    return best


def _worths_of_new_partner(sight: Foresight, partner: int) -> tuple[float, float]:
    """To the viewer's lead and to the partner, where either has the Commerce Agenda."""
    state, seat, gains = sight.state, sight.viewer, [0.0] * len(sight.hands)
    if partner not in state.nations[seat].partners:
        for side in (seat, partner):
            gains[side] = sight.gain(side, (), deeds=int(state.agenda(side) == "commerce"))
    return sight.lead(gains), gains[partner]


def _bundles(
    cards: Mapping[str, int], terms: Mapping[str, Terms]
) -> Iterator[tuple[list[str], float, float, float]]:
    for size in range(1, Bargain.most + 1):
        for bundle in combinations_with_replacement(cards, size):
            if all(bundle.count(kind) <= cards[kind] for kind in bundle):
                lead, gift, gain = map(sum, zip(*(terms[kind] for kind in bundle), strict=True))
                yield list(bundle), lead, gift, gain


def worth_of_raid(sight: Foresight, victim: int) -> float:
    return _lead_from_raid(sight, sight.viewer, victim) + _RAID_BONUS


def _lead_from_raid(sight: Foresight, raider: int, victim: int) -> float:
    state, cards = sight.state, sight.hands[victim]
    deeds, gains = int(state.agenda(raider) == "conquest"), [0.0] * len(sight.hands)
    for kind in KINDS:
        if odds := (cards[kind] + cards[UNSEEN] * sight.unseen[victim][kind]) / cards.total():
            gains[raider] += odds * sight.gain(raider, [kind], [MILITARY] * RAID_COST, deeds)
            gains[victim] += odds * sight.gain(victim, [MILITARY], [kind])
    if state.agenda(raider) == "peace" and not state.nations[raider].raids:
        gains[raider] -= state.variant.agenda_points
    return sight.lead(gains)


def worth_of_seat(sight: Foresight, other: int) -> float:
    """Of changing places with that nation: for Envy, for a victim, and to be out of reach."""
    state, seat = sight.state, sight.viewer

    def comfort() -> float:
        worth = sight.value(seat)
        for raider in state.seats:
            victims = [n for n in state.neighbours(raider) if sight.hands[n].total()]
            if sight.hands[raider][MILITARY] >= RAID_COST and victims:
                leads = [_lead_from_raid(sight, raider, victim) for victim in victims]
                if raider == seat:
                    worth += max(-_RAID_BONUS, *leads)
                elif state.agenda(raider) != "peace":
                    worth += sum(leads) / len(leads)
        return worth

    if state.is_under("open-borders") and state.agenda(seat) != "envy":
        return 0
    before, seating = comfort(), state.seating
    state.seating = [{seat: other, other: seat}.get(n, n) for n in seating]
    after, state.seating = comfort(), seating
    return after - before
