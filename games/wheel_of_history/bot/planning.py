"""How `strong` builds: it plays its own realm on to the last round after each likely build.

The quick rating supposes that nothing more will be built. This sees a line that pays only with
later ones, and the gold and food that later builds will need.
"""

import math
from collections.abc import Sequence
from copy import copy
from functools import cache, partial

from tabletop.rules import Ask

from ..rules.building import Build, ChooseAbility, Found, Play, Upgrade, WriteAbility
from ..rules.components import EMPIRE, UPGRADE_COSTS
from ..rules.estimates import GOLD, GRANARY, codes_of, outlets, pot, sidelines
from ..rules.sheet import SHEET
from ..rules.state import Wheel
from .prospects import Planner, worth, worth_writing
from .rating import rate_moves

_ABILITIES = 4  # the best rated of a level, which are played on
_RIVAL_LINE, _RIVAL = 0.8, 0.08  # prizes a round that go to each line of a colour, and to new ones
_LEFT_OVER = 0.7 * GOLD  # a forecast is too rough to tell what will fall short of a monument
_DOUBT = 0.4  # of the guessed worth of wars and draws, which a search would otherwise chase
_SAVING = 3  # rounds to go, above which gold is kept for the next upgrade


class Sketch:
    """A realm on its own, with rivals who only take the echoes' prizes."""

    def __init__(self, planner: Planner) -> None:
        state, realm = planner.state, planner.realm
        self._planner = planner
        self.economy, self.rounds, climate = planner.economy, planner.rounds, planner.climate
        self.climate = climate._replace(harm=climate.harm * _DOUBT, draw=climate.draw * _DOUBT)
        self.food: float = realm.food
        self.gold: float = realm.gold
        self.monuments = 0.0
        self._prize = 1 + 1 / self.climate.rivals  # since a rival would have had it
        self.levels = [state.cards[card].level for card in realm.row]
        self.hand = {card: codes_of([state.cards[card]]) for card in realm.hand}

    def grown(self, level: int, code: str, cost: int) -> "Sketch":
        after = copy(self)
        after.economy = self.economy.plus((code,), self._planner.appetite(level))
        after.gold -= cost
        after.levels = [*self.levels, level]
        if level > 1:
            after.levels.remove(level - 1)
        return after

    def played(self, card: int) -> "Sketch":
        after, province = copy(self), self._planner.state.cards[card]
        after.economy = self.economy.plus(self.hand[card], self._planner.upkeep_of(province))
        after.levels = [*self.levels, province.level]
        after.hand = {other: codes for other, codes in self.hand.items() if other != card}
        return after

    def final_score(self) -> float:
        """From just after this round's build."""
        sketch = copy(self)
        sketch._finish_round()
        while sketch.rounds:
            sketch = sketch._built()
            sketch._finish_round()
        return sketch.monuments + min(sketch.gold, SHEET["3d"].price) * _LEFT_OVER

    def _built(self) -> "Sketch":
        """After the build that rates best."""
        planner, rounds, climate = self._planner, self.rounds, self.climate
        best = worth(self.economy, self.food, self.gold, rounds, climate)
        build = partial(copy, self)
        for level in {0, *self.levels} - {EMPIRE}:
            if (cost := UPGRADE_COSTS.get(level, 0)) > self.gold:
                continue
            appetite = planner.appetite(level + 1)
            for code in worth_writing(level + 1):
                economy = self.economy.plus((code,), appetite)
                if (rating := worth(economy, self.food, self.gold - cost, rounds, climate)) > best:
                    best, build = rating, partial(self.grown, level + 1, code, cost)
        for card, codes in self.hand.items():
            economy = self.economy.plus(codes, planner.upkeep_of(planner.state.cards[card]))
            if (rating := worth(economy, self.food, self.gold, rounds, climate)) > best:
                best, build = rating, partial(self.played, card)
        return build()

    def _finish_round(self) -> None:
        economy, climate = self.economy, self.climate
        buys = outlets(economy.arrows, climate.rivals)
        self.rounds -= 1
        self.food += economy.food
        self.gold += economy.gold
        self.monuments += sidelines(economy.cards, buys.wars, self.rounds + 1, climate)
        self.monuments -= sidelines(economy.cards, buys.wars, self.rounds, climate)
        for _ in range(buys.granaries):
            if self.food < 0 and self.gold >= GRANARY.price:
                self.food, self.gold = self.food + GRANARY.food, self.gold - GRANARY.price
        if self.food < 0:  # a province is lost
            self.monuments -= self.rounds * (0.25 - 0.03 * self.food)
            self.food = 0
        needed = max(0, -economy.food * self.rounds)
        for price, coins, monuments, most in buys.for_food:
            times = min(most, max(0, self.food - needed) // price)
            self.food -= times * price
            self.gold += times * coins
            self.monuments += times * monuments
        self._write_echoes(buys.scribes, buys.echoes)
        costs = (UPGRADE_COSTS.get(level, 0) for level in self.levels)
        kept = max(costs, default=0) if self.rounds > _SAVING else 0
        for price, monuments, most in buys.for_gold:
            times = min(most, max(0, self.gold - kept) // price)
            self.gold -= times * price
            self.monuments += times * monuments

    def _write_echoes(self, scribes: list[tuple[int, int]], echoes: float) -> None:
        climate, price = self.climate, SHEET["2e"].price
        taken = [_RIVAL_LINE * lines + _RIVAL * climate.rivals for lines in climate.scribes]
        # The rivals buy before this seat about as often as after it.
        prizes = [max(0, left - n / 2) for left, n in zip(climate.prizes, taken, strict=True)]
        for colour, lines in scribes:
            won = min(prizes[colour], lines, echoes, self.gold // price)
            self.monuments += (pot(prizes[colour]) - pot(prizes[colour] - won)) * self._prize
            prizes[colour] -= won
            echoes -= won
            self.gold -= won * price
        rest = (max(0, left - n / 2) for left, n in zip(prizes, taken, strict=True))
        self.climate = climate._replace(prizes=tuple(rest))


def plan_moves(state: Wheel, ask: Ask[Wheel], moves: Sequence[str]) -> list[float]:
    """Leaves one move, since a tree search is too shallow to better it."""
    worths = rate_moves(state, ask, moves)
    if isinstance(ask, Build | ChooseAbility):
        worths = _forecasts(Planner(state, ask.seat), ask, moves)
    best = worths.index(max(worths))
    return [0 if n == best else -math.inf for n in range(len(moves))]


def _forecasts(planner: Planner, ask: Ask[Wheel], moves: Sequence[str]) -> list[float]:
    state, sketch = planner.state, Sketch(planner)

    @cache
    def growths(level: int, cost: int) -> dict[str, float]:
        codes = sorted(worth_writing(level), key=lambda code: -planner.growing(level, code, cost))
        return {code: sketch.grown(level, code, cost).final_score() for code in codes[:_ABILITIES]}

    def forecast(text: str) -> float:
        match ask.parse(text):
            case Found():
                return max(growths(1, 0).values())
            case Upgrade(card):
                return max(growths(state.cards[card].level + 1, state.upgrade_cost(card)).values())
            case Play(card):
                return sketch.played(card).final_score() - planner.holding(card) / 4
            case WriteAbility(code) if state.blank:
                return growths(state.blank.level, 0).get(code, -math.inf)
        return sketch.final_score()

    return list(map(forecast, moves))
