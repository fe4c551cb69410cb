"""What provinces and stores are likely to be worth, in monuments, over the rounds to come."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .components import Province
from .echoes import PRIZES
from .sheet import COLOURS, SHEET
from .trade import BONUS

GOLD = 0.078  # monuments for a gold that no line can spend yet, while there is time to build one
GRANARY = SHEET["1d"]
_FOOD = 0.3  # of that, for a spare food
_HUNGER = 0.55 * GOLD  # monuments for each food that later building will have to find
_PATIENCE = 6  # rounds to go, below which spare goods lose their worth
_ECHO_PRICE = SHEET["2e"].price
_WARS = {"2d": (0.6, 2.6), "4c": (0.65, 3.1)}
"""By line, the wars won less those lost, and the gold plundered, for each that is fought."""


class Climate(NamedTuple):
    """What the rest of the table makes a line worth. The defaults are those of a middling game."""

    prizes: tuple[float, ...] = (2,) * len(COLOURS)
    """By colour, the echoes that can still earn monuments."""
    scribes: tuple[int, ...] = (1,) * len(COLOURS)
    """By colour, the rivals' lines that write echoes."""
    harm: float = 1.0
    """The gold a round by which a war that is won sets the rivals back."""
    draw: float = 0.1
    """What a card from the deck adds to the hand, with ten rounds to go."""
    rivals: int = 3


class Economy(NamedTuple):
    """What a row of provinces does in each round."""

    food: int = 0
    """After upkeep."""
    gold: int = 0
    cards: int = 0
    arrows: tuple[str, ...] = ()
    """The codes of the lines that buy, in order."""

    def plus(self, codes: Iterable[str], upkeep: int = 0) -> "Economy":
        food, gold, cards, arrows = self
        for code in codes:
            if (ability := SHEET[code]).price:
                arrows = tuple(sorted((*arrows, code)))
            else:
                food, gold, cards = food + ability.food, gold + ability.gold, cards + ability.cards
        return Economy(food - upkeep, gold, cards, arrows)


class Outlets(NamedTuple):
    """What some arrow lines can buy in a round. The best of each sort comes first."""

    granaries: int
    for_food: list[tuple[float, float, float, int]]
    """The food paid, the gold and the monuments gained, and how many times."""
    for_gold: list[tuple[int, int, int]]
    """The gold paid, the monuments gained, and how many times."""
    scribes: list[tuple[int, int]]
    """A colour's place, and the lines that can write it."""
    echoes: int
    wars: list[str]


def live_codes(province: Province) -> tuple[str, ...]:
    return tuple(province.live().values()) if province.struck else province.lines


def codes_of(provinces: Iterable[Province]) -> tuple[str, ...]:
    return sum(map(live_codes, provinces), ())


@lru_cache(maxsize=8192)
def outlets(arrows: tuple[str, ...], rivals: int) -> Outlets:
    counts = Counter(arrows)
    for_food: list[tuple[float, float, float, int]] = []
    for_gold = []
    for code, n in counts.items():
        ability = SHEET[code]
        if ability.deed == "trade":  # a partner wants something for it, and gains too
            for_food.append((ability.price + 0.5, BONUS * (1 - 0.6 / rivals), 0, n))
        elif ability.currency == "food":
            for_food.append((ability.price, ability.gold, ability.monuments, n * ability.uses))
        elif ability.monuments:
            for_gold.append((ability.price, ability.monuments, n))
    for_food.sort(key=lambda outlet: -(outlet[1] * GOLD + outlet[2]) / outlet[0])
    for_gold.sort(key=lambda outlet: outlet[0] / outlet[1])
    colours = Counter(COLOURS.index(colour) for code in arrows for colour in SHEET[code].echo)
    echoes = sum(bool(SHEET[code].echo) for code in arrows)
    wars = [code for code in counts if code in _WARS]
    return Outlets(counts["1d"], for_food, for_gold, list(colours.items()), echoes, wars)


def spare_gold(rounds: int) -> float:
    return 0.001 + GOLD * min(1, max(0, rounds - 1) / _PATIENCE)


def pot(echoes: float) -> float:
    """The monuments for a colour's last so many echoes, of which only the first earns over 1."""
    return echoes + (PRIZES[0] - 1) * max(0, echoes - len(PRIZES) + 1)


def sidelines(cards: int, wars: list[str], rounds: int, climate: Climate) -> float:
    """From drawing and from war, each of which is worth less with every round that passes."""
    worth = climate.draw * cards**0.7 * rounds * rounds / 20 if cards else 0.0
    if wars:
        edge, plunder = _WARS[wars[-1]]
        harm, price = climate.harm * edge, SHEET[wars[-1]].price - plunder
        paying = max(0, rounds - max(0, price) / harm)
        worth += GOLD * (harm * paying * paying / 2 - min(0, price) * rounds)
    return float(worth)


def outlook(realm: Economy, food: float, gold: float, rounds: int, climate: Climate) -> float:
    """From these stores, with so many productions to come."""
    spare, buys = spare_gold(rounds), outlets(realm.arrows, climate.rivals)
    food, gold = food + rounds * realm.food, gold + rounds * realm.gold
    worth = sidelines(realm.cards, buys.wars, rounds, climate)
    if food < 0 and buys.granaries:
        bought = min(rounds * buys.granaries, -food / GRANARY.food, max(0, gold) / GRANARY.price)
        food, gold = food + bought * GRANARY.food, gold - bought * GRANARY.price
    for price, coins, monuments, most in buys.for_food:
        times = min(rounds * most, max(0, food) / price)
        food, gold, worth = food - times * price, gold + times * coins, worth + times * monuments
    if buys.echoes:
        echoes = prizes = 0.0
        for colour, lines in buys.scribes:
            share = lines / (lines + climate.scribes[colour] + 0.1)
            echoes += share * climate.prizes[colour]
            prizes += share * pot(climate.prizes[colour])
        if written := min(echoes, rounds * buys.echoes, max(0, gold) / _ECHO_PRICE):
            gold, worth = gold - written * _ECHO_PRICE, worth + prizes * written / echoes
    for price, monuments, most in buys.for_gold:
        if monuments / price > spare:
            times = min(rounds * most, max(0, gold) / price)
            gold, worth = gold - times * price, worth + times * monuments
    return worth + gold * spare + food * (_HUNGER if food < 0 and rounds else spare * _FOOD)


_MIDDLING = Economy().plus(("1a", "2a", "2b", "3b", "2g"), 6)


@lru_cache(maxsize=1024)
def promise(province: Province, upkeeps: Sequence[int]) -> float:
    """What it adds to a middling realm in the middle of a game."""
    with_it = _MIDDLING.plus(codes_of([province]), upkeeps[province.level - 1])
    return outlook(with_it, 3, 2, 10, Climate()) - outlook(_MIDDLING, 3, 2, 10, Climate())
