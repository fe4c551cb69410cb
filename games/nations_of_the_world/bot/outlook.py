"""What cards are worth to each nation, as far as one seat can tell."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise

from tabletop.rules import UNSEEN, win_chances

from ..rules.agendas import COUNTED_CARDS, MAJORITIES, race
from ..rules.components import MILITARY, MONEY, SPACE_RACE_POINTS, in_order
from ..rules.dealings import RAID_COST
from ..rules.state import Assembly

_UNSEEN_CARD = 1.6  # points
_SPARE_MILITARY = 0.4
_CONTESTS = (*MAJORITIES, "envy")


@cache
def _counted(agenda: str, has_space_race: bool) -> frozenset[str]:
    """The kinds of card that may be worth more or less than their rate."""
    kinds = [MILITARY] * (agenda == "conquest") + ["tech"] * has_space_race
    return COUNTED_CARDS.get(agenda, frozenset()).union(kinds)


class Outlook:
    """Unless given hands, it uses nothing imagined, so a plan holds from one step to the next."""

    def __init__(
        self, state: Assembly, viewer: int, hands: list[Counter[str]] | None = None
    ) -> None:
        self.state, self.viewer = state, viewer
        self.hands = hands or [
            Counter(nation.hand.cards if seat == viewer else nation.hand.as_seen_by(viewer))
            for seat, nation in enumerate(state.nations)
        ]
        self.time_left = min(1, state.deck_size / 60)
        self.rates = self._rates()
        self._has_space_race = state.is_under("space-race")
        self._counted = [_counted(state.agenda(seat), self._has_space_race) for seat in state.seats]
        self._bonuses = [self._bonus(seat, 0) for seat in state.seats]
        self._bonuses_after: dict[tuple[int, tuple[str, ...], tuple[str, ...], int], float] = {}
        self.values = [self._cards(seat) + self._bonuses[seat] for seat in state.seats]
        self._chances = self.chances(self.values)
        self._rivals_chance = sum(self._chances[:viewer] + self._chances[viewer + 1 :])

    def _rates(self) -> list[dict[str, float]]:
        others = {MONEY: 0.5, MILITARY: _SPARE_MILITARY, UNSEEN: _UNSEEN_CARD}
        return [{**self.state.rates(seat), **others} for seat in self.state.seats]

    @cached_property
    def on_board(self) -> Counter[str]:
        return Counter(in_order(self.state.face_up().values()))

    def value(self, seat: int) -> float:
        """A nation's points, with its Agenda at its odds."""
        return self._cards(seat) + self._bonus(seat, 0)

    def _cards(self, seat: int) -> float:
        rates = self.rates[seat]
        return sum([rates[kind] * count for kind, count in self.hands[seat].items()])

    def gain(
        self, seat: int, got: Sequence[str], lost: Sequence[str] = (), deeds: int = 0
    ) -> float:
        """From these cards, and from so many more deeds towards its Agenda."""
        rates, counted = self.rates[seat], self._counted[seat]
        points = 0.0
        for kind in got:
            points += rates[kind]
        for kind in lost:
            points -= rates[kind]
        if not deeds and counted.isdisjoint(got) and counted.isdisjoint(lost):
            return points
        key = (seat, tuple(got), tuple(lost), deeds)
        if key not in self._bonuses_after:
            self._bonuses_after[key] = self._bonus_after(*key)
        return points + self._bonuses_after[key] - self._bonuses[seat]

    def _bonus_after(self, seat: int, got: Sequence[str], lost: Sequence[str], deeds: int) -> float:
        hand = self.hands[seat]
        self.hands[seat] = changed = hand.copy()
        for kind in got:
            changed[kind] += 1
        for kind in lost:
            changed[kind if changed[kind] else UNSEEN] -= 1
        after, self.hands[seat] = self._bonus(seat, deeds), hand
        return after

    def gains_one_by_one(self, seat: int, kind: str, count: int) -> list[float]:
        if kind not in self._counted[seat]:
            return [self.rates[seat][kind]] * count
        totals = [0, *(self.gain(seat, [kind] * (n + 1)) for n in range(count))]
        return [after - before for before, after in pairwise(totals)]

    def _bonus(self, seat: int, deeds: int) -> float:
        points = self.state.variant.agenda_points * self._agenda_odds(seat, deeds)
        if self._has_space_race:
            points += SPACE_RACE_POINTS * self._lead_odds(*race(seat, self.hands, "tech"))
        return points

    def chances(self, values: Sequence[float]) -> list[float]:
        """Each nation's chance of winning, were these their values."""
        spread = 3 + 7 * self.time_left
        return win_chances(values, spread)

    def rivalry(self, seat: int) -> float:
        """What a point for that nation costs the viewer: more, the likelier it is to win."""
        return self._chances[seat] / self._rivals_chance

    def _agenda_odds(self, seat: int, deeds: int) -> float:
        nation, agenda = self.state.nations[seat], self.state.agenda(seat)
        done, needed = self.state.progress(seat, self.hands)
        if agenda in _CONTESTS:
            return self._lead_odds(done, needed)
        if agenda == "peace" and nation.raids:
            return 0
        missing: float = needed - done - deeds
        if agenda == "conquest":
            missing -= 0.9 * min(missing, self.hands[seat][MILITARY] / RAID_COST)
        return math.pow(0.3 + 0.35 * self.time_left, max(0, missing))

    def _lead_odds(self, held: int, needed: int) -> float:
        return 1 / (1 + math.exp((needed - held - 0.3) / (0.6 + 1.2 * self.time_left)))
