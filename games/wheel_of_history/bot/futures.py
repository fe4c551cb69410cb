"""Many futures of one realm, played side by side in an array: a column each, and a row a fact.

Rivals only take the echoes' prizes, and each war and trade brings a fixed gain.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.components import EMPIRE, UPGRADE_COSTS
from ..rules.echoes import PRIZES, prizes_left
from ..rules.estimates import GOLD, GRANARY, codes_of, live_codes
from ..rules.sheet import COLOURS, SHEET
from ..rules.state import ROUNDS, Wheel
from ..rules.trade import BONUS
from .prospects import worth_writing
from .warfare import by_age

Futures = NDArray[np.float32]

FOOD, PURSE, SCORE, CARDS, GROWN, MINED, DRAWN, UPKEEP, FIELDS, ROOT, KEY, ONE = range(12)
"""The stores, and the food, gold and cards that a round adds. Then the upkeep, the + food lines,
the choice with which the future began, a checksum of its builds, and a row that is always 1."""
LINES = {code: ONE + 1 + n for n, code in enumerate(c for c in SHEET if SHEET[c].price)}
SHOPS = {code: max(LINES.values()) + 1 + n for n, code in enumerate(("5c", "3d", "2g"))}
"""How often each line could have bought monuments so far, best rate first. The gold is spent
only at the end, so that no future has to guess how much its later builds will need."""
PRIZES_LEFT = max(SHOPS.values()) + 1
LEVELS = PRIZES_LEFT + len(COLOURS)
HELD = LEVELS + EMPIRE
"""The first of a row for each colour, for each level of province, and for each card in hand."""

_SCRIBES = [code for code in SHEET if SHEET[code].echo]
_MARKETS = [(LINES[code], SHEET[code]) for code in ("3c", "1c")]
_RIVAL_LINE, _RIVAL = 0.6, 0.08  # prizes a round that go to each line of a colour, and to new ones
# These three are tuned, for a campaign's first game and for its later ones.
_PLUNDER = 6, 2.5  # gold from a cheap war
_HARM = 2, 0.5  # the gold a round that it costs the rival
_DRAW = 0.004, 0.012  # monuments for a card, for each round that is left to play it
_SPARE_GOLD = 0.075  # monuments for a gold that no line can spend yet
_SPARE_FOOD, _HUNGER = 0.3, 0.6  # in gold, for a food too many and a food too few
_PATIENCE = 4  # rounds to go, below which spare goods lose their worth
_LARDER = 3  # rounds for which food is kept, in a realm that eats more than it grows


class Build(NamedTuple):
    verb: str
    card: int | None
    """The one to play."""
    level: int
    """That of the card to write."""
    code: str


class Builds(NamedTuple):
    names: list[Build]
    changes: Futures
    needs: NDArray[np.intp]
    """For each, the row that has to hold at least 1."""


class Forecast:
    """The rules, as far as they bear on one seat's realm."""

    def __init__(self, state: Wheel, seat: int) -> None:
        self.state, self.seat, self.realm = state, seat, state.realms[seat]
        self.rivals = len(state.realms) - 1
        self.prize = 1 + 1 / self.rivals  # since a rival would have had it
        self._share = BONUS + min(1, (self.rivals - 1) / 2)  # of a trade's gold
        self._plunder, self._harm, self._draw = (
            by_age(state, *n) for n in (_PLUNDER, _HARM, _DRAW)
        )
        self._rows = HELD + len(self.realm.hand)
        self._takers = {other: self._taken_by(other) for other in state.clockwise(seat)[1:]}

    def now(self) -> Futures:
        state, realm = self.state, self.realm
        future = sum((self.province(card) for card in realm.row), self._lines((), 0))
        future[[FOOD, PURSE, CARDS, ONE], 0] = realm.food, realm.gold, len(realm.hand), 1
        future[PRIZES_LEFT:LEVELS, 0] = [len(prizes_left(state, colour)) for colour in COLOURS]
        future[HELD:] = 1
        return future

    def builds(self) -> Builds:
        state, upkeeps = self.state, (0, *self.state.upkeeps)
        found = [(Build("pass", None, 0, ""), self._lines((), 0), ONE)]
        for level in range(1, EMPIRE + 1):
            for code in worth_writing(level):
                change = self._lines((code,), upkeeps[level] - upkeeps[level - 1])
                change[LEVELS + level - 1] = 1
                if level == 1:
                    found.append((Build("found", None, level, code), change, ONE))
                else:
                    change[[PURSE, below := LEVELS + level - 2], 0] = -UPGRADE_COSTS[level - 1], -1
                    found.append((Build("upgrade", None, level, code), change, below))
        for row, card in enumerate(self.realm.hand, HELD):
            change = self.province(card)
            change[[row, CARDS]] = -1
            found.append((Build("play", card, state.cards[card].level, ""), change, row))
        names, changes, needs = zip(*found, strict=True)
        builds = Builds(list(names), np.hstack(changes), np.array(needs))
        # Futures with the same lines and levels get the same key, in whatever order they built.
        weights = np.arange(1, self._rows + 1)[:, None] ** 5 % 9973
        builds.changes[KEY] = (builds.changes * weights)[GROWN:HELD].sum(axis=0)
        return builds

    def play_round(self, futures: Futures, round_: int) -> None:
        """From just after its build."""
        food, gold, score, cards = futures[:GROWN]
        later = ROUNDS - round_
        trades = futures[LINES["1e"]]
        food += futures[GROWN] - trades
        gold += futures[MINED] + self._share * trades
        score += self._draw * later * futures[DRAWN] - self._gift * trades
        cards += futures[DRAWN]
        wars = np.clip(cards, 0, futures[LINES["4c"]])
        cards -= wars
        gold += self._plunder * wars
        score += self._harm * GOLD * later / self.rivals * wars
        if not later:
            food += futures[UPKEEP]  # nothing is lost by starving now
        self._feed(futures, later)
        if futures[PRIZES_LEFT:LEVELS].any():
            self.let_rivals_write(futures, round_, before=True)
            self._write_echoes(futures)
            self.let_rivals_write(futures, round_, before=False)
        for code, row in SHOPS.items():
            affordable = np.floor(gold / SHEET[code].price)
            np.minimum(futures[row] + futures[LINES[code]], affordable, out=futures[row])

    def starve(self, futures: Futures, later: int) -> None:
        """Those that are short of food lose a province."""
        lack = np.minimum(futures[FOOD], 0)
        futures[SCORE] += (later + 0.05) * (0.04 * lack - 0.2 * (lack < 0))
        futures[FOOD] -= lack

    def let_rivals_write(self, futures: Futures, round_: int, *, before: bool) -> None:
        """Those who buy before this seat in that round, or else those after it."""
        state = self.state
        order = state.clockwise(state.first + round_ - state.round)
        place = order.index(self.seat)
        left = futures[PRIZES_LEFT:LEVELS]
        for other in order[:place] if before else order[place + 1 :]:
            left -= self._takers[other]
        np.maximum(left, 0, out=left)

    def outlook(self, futures: Futures, rounds: int) -> Futures:
        """Roughly the score at the end, with so many rounds to go and no more builds."""
        trades = futures[LINES["1e"]]
        wars = np.minimum(rounds * futures[LINES["4c"]], futures[CARDS] + rounds * futures[DRAWN])
        food = futures[FOOD] + rounds * (futures[GROWN] - trades) + futures[UPKEEP] * (rounds < 3)
        gold = (
            futures[PURSE] + rounds * (futures[MINED] + self._share * trades) + self._plunder * wars
        )
        score = futures[SCORE] + self._harm * GOLD * rounds / 2 / self.rivals * wars
        score += self._draw * rounds * rounds / 2 * futures[DRAWN] - self._gift * rounds * trades
        patience = min(1, (rounds - 1) / _PATIENCE)
        bought = rounds * futures[LINES["1d"]]
        food += GRANARY.food * bought
        gold -= GRANARY.price * bought
        for row, line in _MARKETS:
            times = np.clip(food / line.price, 0, rounds * line.uses * futures[row])
            food -= times * line.price
            gold += times * line.gold
        times = np.clip(food / SHEET["4d"].price, 0, rounds * futures[LINES["4d"]])
        food -= times * SHEET["4d"].price
        score += times + GOLD * food * np.where(food < 0, _HUNGER, _SPARE_FOOD * patience)
        if (left := futures[PRIZES_LEFT:LEVELS]).any():
            lines = futures[[LINES[code] for code in _SCRIBES[:-1]]] + futures[LINES["5d"]] / 2
            won = left * lines / (lines + sum(self._takers.values()))
            score += self.prize * won.sum(axis=0)
            gold -= SHEET["2e"].price * won.sum(axis=0)
        spare = _SPARE_GOLD * patience
        for code, row in SHOPS.items():
            line = SHEET[code]
            if line.monuments / line.price > spare:
                times = np.clip(gold / line.price, 0, futures[row] + rounds * futures[LINES[code]])
                gold -= times * line.price
                score += times * line.monuments
        outlook: Futures = score + gold * max(spare, 0.01)
        return outlook

    def final_scores(self, futures: Futures) -> Futures:
        """What is left over counts for more, the further off and the rougher the forecast is."""
        gold, score = futures[PURSE].copy(), futures[SCORE].copy()
        for code, row in SHOPS.items():
            line = SHEET[code]
            times = np.clip(np.floor(gold / line.price), 0, futures[row])
            gold -= times * line.price
            score += times * line.monuments
        doubt = min(0.8, 0.25 * (ROUNDS - self.state.round))
        scores: Futures = score + doubt * GOLD * np.minimum(gold, SHEET["3d"].price) + gold / 1000
        return scores

    @property
    def _gift(self) -> float:
        """What a trade costs, by making a rival richer."""
        return (2 * BONUS - self._share) * GOLD / self.rivals * (1 + (self.rivals == 1) / 2)

    def _feed(self, futures: Futures, later: int) -> None:
        food, gold, score = futures[:CARDS]
        granaries = futures[LINES["1d"]]
        deficit = futures[LINES["1e"]] - futures[GROWN] - GRANARY.food * granaries
        kept = np.maximum(deficit, 0) * min(later, _LARDER)
        wanted = kept + sum(line.price * line.uses * futures[row] for row, line in _MARKETS)
        times = np.minimum(granaries, np.floor(gold / GRANARY.price))
        times = np.clip(np.ceil((wanted - food) / GRANARY.food), 0, times)
        food += times * GRANARY.food
        gold -= times * GRANARY.price
        self.starve(futures, later)
        for row, line in (*_MARKETS, (LINES["4d"], SHEET["4d"])):
            times = np.clip(np.floor((food - kept) / line.price), 0, line.uses * futures[row])
            food -= times * line.price
            gold += times * line.gold
            score += times * line.monuments

    def _write_echoes(self, futures: Futures) -> None:
        gold, score = futures[PURSE], futures[SCORE]
        for code in _SCRIBES:
            lines, price = futures[LINES[code]].copy(), SHEET[code].price
            for colour in SHEET[code].echo if lines.any() else ():
                left = futures[PRIZES_LEFT + COLOURS.index(colour)]
                won = np.minimum(np.minimum(left, lines), np.floor(gold / price))
                first = np.clip(left - len(PRIZES) + 1, 0, won)
                score += self.prize * (won + (PRIZES[0] - 1) * first)
                gold -= won * price
                lines -= won
                left -= won

    def _taken_by(self, rival: int) -> Futures:
        """By colour, the prizes that a rival is likely to take in a round."""
        codes = codes_of(self.state.cards[card] for card in self.state.realms[rival].row)
        lines = Counter(colour for code in codes for colour in SHEET[code].echo)
        rate = _RIVAL_LINE / max(1, lines.total()) ** 0.3
        return np.array([[rate * lines[colour] + _RIVAL] for colour in COLOURS], np.float32)

    def province(self, card: int) -> Futures:
        province = self.state.cards[card]
        change = self._lines(live_codes(province), self.state.upkeeps[province.level - 1])
        change[LEVELS + province.level - 1] = 1
        return change

    def _lines(self, codes: Iterable[str], upkeep: int) -> Futures:
        change = np.zeros(self._rows, np.float32)
        change[GROWN], change[UPKEEP] = -upkeep, upkeep
        for code in codes:
            if (line := SHEET[code]).price:
                change[LINES[code]] += 1
            else:
                change[GROWN:UPKEEP] += line.food, line.gold, line.cards
                change[FIELDS] += bool(line.food)
        return change[:, None]
