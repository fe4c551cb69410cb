"""How bots weigh moves: by the monuments that each is likely to lead to."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from tabletop.rules import Ask, shortlist, win_chances

from .abilities import SHEET, codes_up_to
from .asking import card_in, numbers_in
from .building import Build, ChooseAbility, NameProvince
from .buying import Buy, Upkeep, ability_in
from .cards import Province
from .draft import AUTO, Draft, Keep
from .echoes import REWARDED_ECHO, written_by
from .outlook import codes_of, economy, outlook, promise, spare_gold
from .state import ROUNDS, Wheel
from .trade import BONUS, ChoosePartner, HandOver, MakeOffer, Reply, cards_among, offer_of
from .war import Attack, Commit, Strike, targets, war_of

_STARVING = 0.5  # monuments for each food that the coming upkeep will lack
_IN_HAND = 0.2  # of a card's promise, since it still has to be played
_NOW = 0.01  # what is gained now is safe from echoes and wars
_SHORTLIST = 0.12  # monuments behind the best, past which search need not look


class Planner:
    """One seat's prospects, as they are and as they would be after a change."""

    def __init__(self, state: Wheel, seat: int) -> None:
        self.state, self.seat, self.realm = state, seat, state.realms[seat]
        self.is_building = state.phase in ("echo", "build")
        self.rounds = ROUNDS - state.round + self.is_building
        self.codes = codes_of(state.cards[card] for card in self.realm.row)
        self.upkeep = sum(self.upkeep_of(state.cards[card]) for card in self.realm.row)
        self.due = state.due(seat) * self.realm.owes_upkeep
        self.echoes = max(0, REWARDED_ECHO - written_by(state, seat))

    def upkeep_of(self, province: Province) -> int:
        return self.state.upkeeps[province.level - 1]

    def worth(self, codes: tuple[str, ...], upkeep: int, food: int = 0, gold: int = 0) -> float:
        """With these lines and this upkeep, and so much more in store."""
        realm = economy(codes, upkeep)
        food, gold = self.realm.food + food - self.due, self.realm.gold + gold
        soon = food
        if self.is_building:
            soon += realm.food + SHEET["1d"].food * min(realm.buys_food, gold + realm.gold)
        hunger = min(0, soon) * (_STARVING if self.rounds else 0.01)
        return outlook(realm, food, gold, self.rounds, self.echoes) + hunger

    @cached_property
    def now(self) -> float:
        return self.worth(self.codes, self.upkeep)

    def gain(
        self, added: tuple[str, ...] = (), upkeep: int = 0, food: int = 0, gold: int = 0
    ) -> float:
        return self.worth(self.codes + added, self.upkeep + upkeep, food, gold) - self.now

    def without(self, lost: Sequence[str], upkeep: int = 0, food: int = 0) -> float:
        codes = list(self.codes)
        for code in lost:
            codes.remove(code)
        return self.worth(tuple(codes), self.upkeep - upkeep, food) - self.now

    def growing(self, level: int, code: str, cost: int = 0) -> float:
        """From writing an ability on a card that has just reached this level."""
        upkeeps = (0, *self.state.upkeeps)
        return self.gain((code,), upkeeps[level] - upkeeps[level - 1], gold=-cost)

    def best_growth(self, level: int, cost: int = 0) -> float:
        return max(self.growing(level, code, cost) for code in codes_up_to(level))

    def holding(self, card: int) -> float:
        kept = max(0.3, promise(self.state.cards[card], self.state.upkeeps))
        return _IN_HAND * kept * (self.rounds + 1) / ROUNDS

    def defeat(self, card: int) -> float:
        """What the least of its lines is worth."""
        return -max(self.without([code]) for code in self.state.cards[card].live().values())


def rate_moves(state: Wheel, ask: Ask[Wheel], moves: Sequence[str]) -> list[float]:
    planner = Planner(state, ask.seat)
    return shortlist([_rate(planner, ask, move) for move in moves], _SHORTLIST)


def evaluate(state: Wheel, ask: Ask[Wheel]) -> list[float]:
    """Builds still to come in this round count as made, so that all seats are judged alike."""
    order = state.clockwise(state.first)
    waiting = order[order.index(ask.seat) :] if state.phase == "build" else []
    worths = []
    for seat, realm in enumerate(state.realms):
        planner = Planner(state, seat)
        worth = realm.monuments + planner.now + sum(map(planner.holding, realm.hand)) / 4
        if seat in waiting:
            build = ask if seat == ask.seat else Build(seat)
            worth += max(_rate(planner, build, move) for move in build.moves(state))
        worths.append(worth + written_by(state, seat) / REWARDED_ECHO * bool(planner.echoes))
    spread = 0.5 + 0.4 * (ROUNDS - state.round)
    return win_chances(worths, spread)


def _rate(planner: Planner, ask: Ask[Wheel], move: str) -> float:
    state = planner.state
    match ask:
        case Build():
            return _building(planner, move)
        case ChooseAbility() if state.blank:
            return planner.growing(state.blank.level, move.removeprefix("write "))
        case NameProvince() if state.blank:
            return planner.growing(1, state.blank.lines[0])
        case Buy() if move != "done":
            return _buying(planner, move)
        case Upkeep() if move != "pay":
            province = state.cards[card := card_in(move)]
            lost, upkeep = codes_of([province]), planner.upkeep_of(province)
            return planner.without(lost, upkeep, state.upkeep(card)) - 2 * _SHORTLIST
        case Attack():
            return _attacking(planner, war_of(state).provinces[0], card_in(move))
        case Commit():
            return _committing(planner, card_in(move))
        case Strike():
            return planner.without([state.cards[ask.card].lines[numbers_in(move)[1] - 1]])
        case ChoosePartner():
            return -state.realms[card_in(move)].monuments
        case MakeOffer():
            return _offering(planner, move)
        case Reply() if move == "accept":
            return _accepting(planner)
        case HandOver():
            return -planner.holding(card_in(move))
        case Keep() | Draft():
            return float(move == AUTO)
    return 0


def _building(planner: Planner, move: str) -> float:
    if move in ("found", "pass"):
        return planner.best_growth(1) if move == "found" else 0
    province = planner.state.cards[card := card_in(move)]
    if move.startswith("play"):
        return planner.gain(codes_of([province]), planner.upkeep_of(province))
    return planner.best_growth(province.level + 1, planner.state.upgrade_cost(card))


def _buying(planner: Planner, move: str) -> float:
    state, ability = planner.state, ability_in(planner.state, move)
    price, gained = state.price(ability), float(ability.monuments)
    food = ability.food - price * (ability.currency == "food")
    gold = ability.gold - price * (ability.currency == "gold")
    if ability.deed == "trade":
        food, gold = food - 1, gold + BONUS
    elif ability.deed == "war":
        own = card_in(move)
        gained = max(_attacking(planner, own, card) for card in targets(state, planner.seat))
    elif gold > 0 and not planner.rounds:
        gained = 0.5 * _completes_a_monument(planner, gold)
    elif ability.echo:
        gained = (0 < planner.echoes <= planner.rounds + 1) / REWARDED_ECHO
    worth = gained + planner.gain(food=food, gold=gold) + _NOW * (gained > 0 or gold > 0)
    # Goods are changed into gold before any is spent, and the cheapest monuments come first.
    return worth if worth <= 0 else worth / max(1, price) + (gold > 0)


def _completes_a_monument(planner: Planner, gold: int) -> bool:
    """Whether so much more gold would pay for one more of the monument lines not yet used."""
    state, realm = planner.state, planner.realm
    prices = sorted(
        state.price(SHEET[code])
        for card in realm.row
        for line, code in state.cards[card].live().items()
        if SHEET[code].monuments and SHEET[code].currency == "gold"
        if (card, line) not in state.used
    )
    return any(realm.gold < total <= realm.gold + gold for total in accumulate(prices))


def _odds(planner: Planner, lead: int, rival: int) -> tuple[float, float]:
    """Of the rival striking a line, and of this seat doing so, given any unseen card."""
    state = planner.state
    others = [realm.hand for realm in state.realms if realm is not planner.realm]
    unseen = [state.cards[card].level for pile in (state.deck, *others) for card in pile]
    levels = unseen if state.realms[rival].hand else [0]
    beaten, beating = (sum(sign * (lead - n) >= 0 for n in levels) for sign in (1, -1))
    return beaten / len(levels), beating / len(levels)


def _war_worth(planner: Planner, own: int, target: int, card: int | None) -> float:
    state, rival = planner.state, planner.state.owner(target)
    assert rival is not None
    lead = state.cards[own].level - state.cards[target].level
    wins, loses = _odds(planner, lead + (0 if card is None else state.cards[card].level), rival)
    is_ahead = state.realms[rival].monuments >= sorted(state.scores())[-2]
    rivals = len(state.realms) - 1
    harm = Planner(state, rival).defeat(target) / (math.sqrt(rivals) if is_ahead else rivals)
    return (
        wins * harm - loses * planner.defeat(own) - (0 if card is None else planner.holding(card))
    )


def _attacking(planner: Planner, own: int, target: int) -> float:
    hand = sorted(planner.realm.hand, key=planner.holding, reverse=True)
    cheapest = {planner.state.cards[card].level: card for card in hand}
    cards: list[int | None] = [*cheapest.values()]
    return max(_war_worth(planner, own, target, card) for card in cards or [None])


def _committing(planner: Planner, card: int) -> float:
    war = war_of(planner.state)
    own, target = war.provinces if war.seats[0] == planner.seat else war.provinces[::-1]
    return _war_worth(planner, own, target, card)


def _offering(planner: Planner, move: str) -> float:
    """One small gift is enough to make the bonus worth a partner's while."""
    if offer_of(planner.state).given:
        return float(move == "propose")
    if move.startswith("give card"):
        return 1 - planner.holding(card_in(move))
    return 1 + planner.gain(food=-1) if move == "give food" else -float(move != "cancel")


def _accepting(planner: Planner) -> float:
    state, offer = planner.state, offer_of(planner.state)
    food, gold = (offer.given.count(good) - offer.asked.count(good) for good in ("food", "gold"))
    lost = sorted(map(planner.holding, planner.realm.hand))[: offer.asked.count("card")]
    cards = sum(map(planner.holding, cards_among(offer.given))) - sum(lost)
    helps_rival = BONUS * spare_gold(planner.rounds) / (len(state.realms) - 1)
    return planner.gain(food=food, gold=gold + BONUS) + cards - helps_rival
