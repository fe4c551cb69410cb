"""What `strong` takes cards to be worth, and how it supposes that its rivals see the table."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from tabletop.rules import UNSEEN

from ..rules.components import DECK, KINDS, MILITARY, RESOURCES
from ..rules.round import cards_a_round
from ..rules.state import Assembly
from .outlook import Outlook

_ARMS = 1.1  # points, for half of a raid
_RESALE = 0.8  # points, for a resource that only others score by
_HELD_IDLE = 0.2  # how likely a nation is to hold a card that it has no use for, against others
_DEEDS_A_ROUND = {"consensus": 0.6, "opposition": 0.4}
_FITTINGS = 3
_MOST_ROUNDS = 30  # more than any box holds, since a damaged save may claim billions of cards


class Foresight(Outlook):
    """It counts on raids, sales and rounds to come, and guesses unseen cards by counting."""

    def __init__(self, state: Assembly, viewer: int) -> None:
        self.rounds_left = min(_MOST_ROUNDS, math.ceil(state.deck_size / cards_a_round(state)))
        self._views: dict[int, Outlook] = {}
        super().__init__(state, viewer)

    def view_of(self, seat: int) -> Outlook:
        """A plain bot's outlook from that seat, by what the viewer knows that it knows."""
        if seat not in self._views:
            hands = [Counter(nation.hand.as_seen_by(None)) for nation in self.state.nations]
            hands[self.viewer] = Counter(self.state.nations[self.viewer].hand.as_seen_by(seat))
            hands[seat] = self.hands[seat]
            self._views[seat] = Outlook(self.state, seat, hands)
        return self._views[seat]

    def lead(self, gains: Sequence[float]) -> float:
        """What these gains, one for each nation, do for the viewer's place in the race."""
        rivals = (gain * self.rivalry(n) for n, gain in enumerate(gains) if n != self.viewer)
        return gains[self.viewer] - sum(rivals)

    @cached_property
    def unseen(self) -> list[dict[str, float]]:
        """For each nation, the odds that one of its unseen cards is of each kind."""
        state, blanks = self.state, [hand[UNSEEN] for hand in self.hands]
        dealt = state.nations[self.viewer].hand.dealt
        astray = {
            kind: max(
                0, state.surfaced[kind] + dealt.count(kind) - sum(h[kind] for h in self.hands)
            )
            for kind in KINDS
        }
        never_seen = max(0.1, sum(blanks) - sum(astray.values())) / sum(DECK.values())
        pool = {kind: astray[kind] + never_seen * DECK[kind] for kind in KINDS}
        odds = [
            {k: 1 if rate or k not in RESOURCES else _HELD_IDLE for k, rate in rates.items()}
            for rates in map(state.rates, state.seats)
        ]
        for _ in range(_FITTINGS):  # to the cards of each kind and of each hand, by turns
            for kind in KINDS:
                held = sum([count * each[kind] for count, each in zip(blanks, odds, strict=True)])
                for each in odds:
                    each[kind] *= pool[kind] / (held or 1)
            odds = list(map(_as_odds, odds))
        return odds

    def odds_of_holding(self, seat: int, kind: str, count: int) -> float:
        missing, blanks = count - self.hands[seat][kind], self.hands[seat][UNSEEN]
        odds = self.unseen[seat][kind]
        fewer = range(min(missing, blanks + 1))
        return 1 - sum(math.comb(blanks, n) * odds**n * (1 - odds) ** (blanks - n) for n in fewer)

    def _rates(self) -> list[dict[str, float]]:
        rates, chances_left = super()._rates(), min(1, self.rounds_left / 2)
        for seat, each in enumerate(rates):
            each[MILITARY] = _ARMS * chances_left * (self.state.agenda(seat) != "peace")
            if seat == self.viewer:
                each |= {kind: _RESALE * chances_left for kind in RESOURCES if not each[kind]}
            each[UNSEEN] = sum([each[kind] * odds for kind, odds in self.unseen[seat].items()])
        return rates

    def _agenda_odds(self, seat: int, deeds: int) -> float:
        """A deed is worth little while there is time to do it anyway."""
        agenda = self.state.agenda(seat)
        rate = 0.9 / len(self.hands) if agenda == "statecraft" else _DEEDS_A_ROUND.get(agenda)
        if not rate:
            return super()._agenda_odds(seat, deeds)
        done, needed = self.state.progress(seat, self.hands)
        mean = rate * (self.rounds_left + 0.3)
        too_few = range(needed - done - deeds)
        return 1 - math.exp(-mean) * sum(mean**n / math.factorial(n) for n in too_few)


def _as_odds(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {kind: weight / total for kind, weight in weights.items()}
