"""How `strong` trades: it asks for as much as still leaves the partner better off."""

from typing import NamedTuple

from ..rules.estimates import GOLD
from ..rules.sheet import SHEET
from ..rules.state import ROUNDS
from ..rules.trade import BONUS, MakeOffer, offer_of
from .rating import bargain_worth
from .warfare import Strategist

_FOOD, _SPARE_FOOD = 0.45, 0.15  # in gold, while the realm can use more of it and once it cannot
_BOUGHT, _STARVING = 0.3, 3  # more for a food that the upkeep lacks, with a line to buy it or none
_LARDER = 4  # the spare food that is always worth having
_MARGIN = 0.003  # in monuments, by which the partner has to gain


class Bargain(NamedTuple):
    worth: float
    partner: int
    food: int
    """Asked for, or given if it is below 0."""
    gold: int


def best_bargain(own: Strategist, partners: list[int], price: int = 0) -> Bargain | None:
    """`price` is the food that the line has yet to take."""
    bargains = (bargain for partner in partners for bargain in _bargains(own, partner, price))
    return max(bargains, default=None)


def next_in_offer(own: Strategist) -> str:
    offer = offer_of(own.state)
    if not (bargain := best_bargain(own, [offer.to])):
        return "cancel"
    for good, amount in (("food", bargain.food), ("gold", bargain.gold)):
        verb, items = ("ask", offer.asked) if amount > 0 else ("give", offer.given)
        if items.count(good) < abs(amount):
            return f"{verb} {good}"
    return "propose"


def _bargains(own: Strategist, partner: int, price: int) -> list[Bargain]:
    """For each sum of gold, the most food that the partner would agree to."""
    other, most = own.rival(partner), MakeOffer.most
    food, least = min(most, other.realm.food), -min(most, own.realm.food - price)
    bargains = []
    for gold in range(-min(1, own.realm.gold), min(most, other.realm.gold) + 1):
        while food >= least and (
            not (food or gold) or bargain_worth(other, own.seat, -food, -gold) < _MARGIN
        ):
            food -= 1
        if food < least:
            break
        worth = (BONUS + gold + _food_worth(own, food - price)) * GOLD
        given = other.trading(-food, BONUS - gold) * own.threats[partner]
        bargains.append(Bargain(round(worth - given, 4), partner, food, gold))
    return bargains


def _food_worth(own: Strategist, change: int) -> float:
    """In gold."""
    arrows, later = own.economy.arrows, own.state.round < ROUNDS
    left = own.realm.food - own.due * later
    sold = sum(SHEET[code].price * SHEET[code].uses for code in arrows if code in ("1c", "3c"))
    useful = sold + later * (_LARDER + own.rounds // 2)
    hunger = later * (_BOUGHT if "1d" in arrows else _STARVING)

    def worth(food: int) -> float:
        spare = max(0, food - useful) * _SPARE_FOOD * later
        return min(0, food) * hunger + min(food, useful) * _FOOD + spare

    return worth(left + change) - worth(left)
