"""How bots weigh moves: by the monuments that each is likely to lead to."""

from collections.abc import Sequence
from itertools import accumulate

from tabletop.rules import Ask, shortlist

from ..rules.building import Found, NameProvince, Play, Upgrade, WriteAbility
from ..rules.buying import Drop, Use
from ..rules.components import EFFECTS
from ..rules.echoes import WriteEffect, next_prize
from ..rules.end import DraftBest, KeepBest
from ..rules.estimates import GOLD, codes_of
from ..rules.sheet import COLOURS, SHEET
from ..rules.state import Wheel
from ..rules.trade import (
    BONUS,
    AcceptOffer,
    CallOff,
    GiveCard,
    GiveItem,
    MakeOffer,
    SubmitOffer,
    TradeWith,
    cards_among,
    offer_of,
)
from ..rules.war import (
    PLUNDER,
    AttackProvince,
    CommitCard,
    StrikeLine,
    own_and_other,
    targets,
    war_of,
)
from .prospects import Planner

_NOW = 0.01  # what is gained now is safe from echoes and wars
_SHORTLIST = 0.12  # monuments behind the best, past which search need not look


def rate_moves(state: Wheel, ask: Ask[Wheel], moves: Sequence[str]) -> list[float]:
    planner = Planner(state, ask.seat)
    return shortlist([rate(planner, ask, move) for move in moves], _SHORTLIST)


def rate(planner: Planner, ask: Ask[Wheel], text: str) -> float:
    state = planner.state
    if isinstance(ask, NameProvince) and state.blank:
        return planner.growing(1, state.blank.lines[0])
    match move := ask.parse(text):
        case _ if isinstance(ask, MakeOffer):
            return _offering(planner, move)
        case Found():
            return planner.best_growth(1)
        case Play(card):
            return planner.playing(card)
        case Upgrade(card):
            return planner.best_growth(state.cards[card].level + 1, state.upgrade_cost(card))
        case WriteAbility(code) if state.blank:
            return planner.growing(state.blank.level, code)
        case WriteEffect(effect):
            return next_prize(state, EFFECTS[effect].colour)
        case Use():
            return _buying(planner, move)
        case Drop(card):
            province = state.cards[card]
            lost, upkeep = codes_of([province]), planner.upkeep_of(province)
            return planner.without(lost, upkeep, state.upkeep(card)) - 2 * _SHORTLIST
        case AttackProvince(card):
            return _attacking(planner, war_of(state).provinces[0], card)
        case CommitCard(card):
            own, target = own_and_other(state, ask.seat)
            return _war_worth(planner, own, target, card)
        case StrikeLine(card, line):
            return planner.without([state.cards[card].lines[line]])
        case TradeWith(partner):
            return -state.realms[partner].monuments
        case AcceptOffer():
            return _accepting(planner)
        case GiveCard(card):
            return -planner.holding(card)
        case KeepBest() | DraftBest():
            return 1.0
    return 0


def _buying(planner: Planner, move: Use) -> float:
    state = planner.state
    ability = move.ability(state)
    gained = float(ability.monuments)
    food, gold = state.takings(ability)
    if ability.deed == "trade":
        food, gold = food - 1, gold + BONUS
    elif ability.deed == "war":
        gained = max(_attacking(planner, move.card, card) for card in targets(state, planner.seat))
    elif gold > 0 and not planner.rounds:
        gained = 0.5 * _completes_a_monument(planner, gold)
    elif ability.echo:
        gained = max(next_prize(state, colour) for colour in ability.echo)
    worth = gained + planner.gain(food=food, gold=gold) + _NOW * (gained > 0 or gold > 0)
    is_raced = any(planner.climate.scribes[COLOURS.index(colour)] for colour in ability.echo)
    if worth > 0 > gold and not ability.food and not is_raced:
        worth -= planner.stalling(-gold)
    # Goods are changed into gold before any is spent, and the cheapest monuments come first.
    return worth if worth <= 0 else worth / max(1, state.price(ability)) + (gold > 0)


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


def _war_worth(planner: Planner, own: int, target: int, card: int | None) -> float:
    state, rival = planner.state, planner.state.owner(target)
    assert rival is not None
    lead = state.cards[own].level - state.cards[target].level
    wins, loses = planner.odds(lead + (0 if card is None else state.cards[card].level), rival)
    harm = planner.harm(rival, target)
    is_attacking = not state.war or state.war.seats[0] == planner.seat
    plunder = planner.gain(gold=PLUNDER * state.cards[target].level) * is_attacking
    spent = 0 if card is None else planner.holding(card)
    return wins * harm + (1 - loses) * plunder - loses * planner.defeat(own) - spent


def _attacking(planner: Planner, own: int, target: int) -> float:
    hand = sorted(planner.realm.hand, key=planner.holding, reverse=True)
    cheapest = {planner.state.cards[card].level: card for card in hand}
    cards: list[int | None] = [*cheapest.values()]
    return max(_war_worth(planner, own, target, card) for card in cards or [None])


def _offering(planner: Planner, move: object) -> float:
    """One small gift is enough to make the bonus worth a partner's while."""
    if offer_of(planner.state).given:
        return float(isinstance(move, SubmitOffer))
    match move:
        case GiveItem(card=int(card)):
            return 1 - planner.holding(card)
        case GiveItem("food"):
            return 1 + planner.gain(food=-1)
    return 0 if isinstance(move, CallOff) else -1


def _accepting(planner: Planner) -> float:
    offer = offer_of(planner.state)
    food, gold = (offer.given.count(good) - offer.asked.count(good) for good in ("food", "gold"))
    lost = sorted(map(planner.holding, planner.realm.hand))[: offer.asked.count("card")]
    cards = sum(map(planner.holding, cards_among(offer.given))) - sum(lost)
    return bargain_worth(planner, offer.by, food, gold) + cards


def bargain_worth(planner: Planner, rival: int, food: int, gold: int) -> float:
    """From being handed so much, less this seat's share of the harm in what the rival gains."""
    given = planner.rival(rival).trading(-food, BONUS - gold)
    gained = planner.trading(food, BONUS + gold)
    if food > 0:  # however hungry, it pays no more for food than a gold each
        gained = min(gained, (food + BONUS + gold) * GOLD)
    return gained - given / (len(planner.state.realms) - 1)
