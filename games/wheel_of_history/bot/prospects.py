"""One seat's prospects, in monuments, as they are and as they would be after a change."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, cached_property

from ..rules.components import EFFECTS, EMPIRE, UPGRADE_COSTS, Province
from ..rules.echoes import PRIZES
from ..rules.estimates import GRANARY, Climate, Economy, codes_of, live_codes, outlook, promise
from ..rules.sheet import COLOURS, SHEET, codes_up_to, level_of
from ..rules.state import ROUNDS, Wheel

_STARVING = 0.5  # monuments for each food that the coming upkeep will lack
_IN_HAND = 0.2  # of a card's promise, since it still has to be played
_UPGRADE = 1.2  # the promise of an ordinary upgrade, which a card has to beat
_SCAR = 0.4  # in gold a round, for what a defeat costs beyond its line


@cache
def worth_writing(level: int) -> list[str]:
    """Without the lines that produce less than another that could be written."""
    codes = codes_up_to(level)
    producing = [code for code in codes if not SHEET[code].price]
    best = {
        max(producing, key=lambda code: getattr(SHEET[code], good))
        for good in ("food", "gold", "cards")
    }
    return [code for code in codes if code in best or SHEET[code].price]


def worth(realm: Economy, food: float, gold: float, rounds: int, climate: Climate) -> float:
    """Just before production."""
    soon = food + realm.food
    if soon < 0:
        soon += GRANARY.food * min(realm.arrows.count("1d"), (gold + realm.gold) // GRANARY.price)
    return outlook(realm, food, gold, rounds, climate) + min(0, soon) * _STARVING


def climate_of(state: Wheel, seat: int) -> Climate:
    rivals = [state.realms[other] for other in state.clockwise(seat)[1:]]
    rows = [live_codes(state.cards[card]) for rival in rivals for card in rival.row]
    colours = [colour for codes in rows for code in codes for colour in SHEET[code].echo]
    written = [EFFECTS[echo.effect].colour for echo in state.written]
    # The loser of a war picks the line, and a line gives about as much gold as its level.
    harm = max((min(map(level_of, codes)) for codes in rows if codes), default=0) + _SCAR
    return Climate(
        tuple(max(0, len(PRIZES) - written.count(colour)) for colour in COLOURS),
        tuple(map(colours.count, COLOURS)),
        harm / len(rivals),
        _draw(state, seat),
        len(rivals),
    )


def _draw(state: Wheel, seat: int) -> float:
    """A card helps as far as it beats both an upgrade and those that are waiting in the hand."""
    hand, pack = (
        [promise(state.cards[card], state.upkeeps) for card in pile]
        for pile in (state.realms[seat].hand, state.deck + state.discards)
    )
    bar = max([_UPGRADE, *sorted(hand, reverse=True)[2:3]])
    return sum(max(0.1, each - bar) for each in pack) / max(len(pack), ROUNDS - state.round, 1)


class Planner:
    def __init__(self, state: Wheel, seat: int) -> None:
        self.state, self.seat, self.realm = state, seat, state.realms[seat]
        self.is_building = state.phase in ("echo", "build")
        self.rounds = ROUNDS - state.round + self.is_building
        self.due = state.due(seat) * self.realm.owes_upkeep
        self._growths: dict[tuple[int, int], float] = {}
        self._losses: dict[str, float] = {}
        self._rivals: dict[int, Planner] = {}

    @cached_property
    def codes(self) -> tuple[str, ...]:
        return codes_of(self.state.cards[card] for card in self.realm.row)

    @cached_property
    def upkeep(self) -> int:
        return sum(self.upkeep_of(self.state.cards[card]) for card in self.realm.row)

    @cached_property
    def economy(self) -> Economy:
        return Economy().plus(self.codes, self.upkeep)

    @cached_property
    def climate(self) -> Climate:
        return climate_of(self.state, self.seat)

    @cached_property
    def now(self) -> float:
        return self.worth(self.economy)

    def upkeep_of(self, province: Province) -> int:
        return self.state.upkeeps[province.level - 1]

    def appetite(self, level: int) -> int:
        """The upkeep that a province adds by reaching this level."""
        upkeeps = (0, *self.state.upkeeps)
        return upkeeps[level] - upkeeps[level - 1]

    def worth(self, realm: Economy, food: int = 0, gold: int = 0) -> float:
        """With this row, and so much more in store."""
        food, gold = self.realm.food + food - self.due, self.realm.gold + gold
        if self.is_building:
            return worth(realm, food, gold, self.rounds, self.climate)
        hunger = min(0, food) * (_STARVING if self.rounds else 0.01)
        return outlook(realm, food, gold, self.rounds, self.climate) + hunger

    def gain(
        self, added: tuple[str, ...] = (), upkeep: int = 0, food: int = 0, gold: int = 0
    ) -> float:
        return self.worth(self.economy.plus(added, upkeep), food, gold) - self.now

    @cached_property
    def may_still_buy(self) -> bool:
        order, buyer = self.state.clockwise(self.state.first), self.state.buyer
        return buyer is not None and order.index(self.seat) >= order.index(buyer)

    def trading(self, food: int, gold: int) -> float:
        """From so much more in store, of which this round's arrow lines may yet make use."""
        if not self.may_still_buy:
            return self.gain(food=food, gold=gold)
        realm, economy = self.realm, self.economy
        later = ROUNDS - self.state.round
        # As if this round's production were still to come. The last upkeep need not be paid.
        had = realm.food - self.due * bool(later) - economy.food, realm.gold - economy.gold
        after = worth(economy, had[0] + food, had[1] + gold, later + 1, self.climate)
        return after - worth(economy, *had, later + 1, self.climate)

    def without(self, lost: Sequence[str], upkeep: int = 0, food: int = 0) -> float:
        codes = list(self.codes)
        for code in lost:
            codes.remove(code)
        return self.worth(Economy().plus(codes, self.upkeep - upkeep), food) - self.now

    def growing(self, level: int, code: str, cost: int = 0) -> float:
        """From writing an ability on a card that has just reached this level."""
        return self.gain((code,), self.appetite(level), gold=-cost)

    def best_growth(self, level: int, cost: int = 0) -> float:
        if (level, cost) not in self._growths:
            growths = (self.growing(level, code, cost) for code in worth_writing(level))
            self._growths[level, cost] = max(growths)
        return self._growths[level, cost]

    def playing(self, card: int) -> float:
        province = self.state.cards[card]
        return self.gain(codes_of([province]), self.upkeep_of(province))

    def stalling(self, price: int) -> float:
        """What the next build loses if so much gold is spent now."""
        levels = {self.state.cards[card].level for card in self.realm.row} - {EMPIRE}
        costs = {n: UPGRADE_COSTS[n] for n in levels if UPGRADE_COSTS[n] <= self.realm.gold}
        left = self.realm.gold - price
        if not self.rounds or max(costs.values(), default=0) <= left:
            return 0
        upgrades = {cost: self.best_growth(level + 1, cost) for level, cost in costs.items()}
        free = max([0, self.best_growth(1), *map(self.playing, self.realm.hand)])
        still = max([free, *(gain for cost, gain in upgrades.items() if cost <= left)])
        return max(0, max(upgrades.values()) - still)

    def holding(self, card: int) -> float:
        kept = max(0.3, promise(self.state.cards[card], self.state.upkeeps))
        return _IN_HAND * kept * (self.rounds + 1) / ROUNDS

    def defeat(self, card: int) -> float:
        """What the least of its lines is worth."""
        codes = self.state.cards[card].live().values()
        for code in codes:
            if code not in self._losses:
                self._losses[code] = self.without([code])
        return -max(map(self._losses.__getitem__, codes))

    def rival(self, seat: int) -> "Planner":
        if seat not in self._rivals:
            self._rivals[seat] = Planner(self.state, seat)
        return self._rivals[seat]

    @cached_property
    def unseen(self) -> list[int]:
        """The levels of the cards that a rival might hold, in order."""
        state = self.state
        others = [realm.hand for realm in state.realms if realm is not self.realm]
        return sorted(state.cards[card].level for pile in (state.deck, *others) for card in pile)

    def odds(self, lead: int, rival: int) -> tuple[float, float]:
        """Of the rival striking a line, and of this seat doing so, given any unseen card."""
        levels = self.unseen if self.state.realms[rival].hand else [0]
        beaten, beating = bisect_right(levels, lead), len(levels) - bisect_left(levels, lead)
        return beaten / len(levels), beating / len(levels)

    def harm(self, rival: int, card: int) -> float:
        """What it is worth to this seat if that province loses a line."""
        is_ahead = self.state.realms[rival].monuments >= sorted(self.state.scores())[-2]
        rivals = len(self.state.realms) - 1
        return float(self.rival(rival).defeat(card) / (rivals**0.8 if is_ahead else rivals))
