"""How `strong` fights. It expects a rival to lay a high card, and aims at the likeliest winner."""

import math
from bisect import bisect_left, bisect_right
from functools import cached_property

from ..rules.components import EMPIRE
from ..rules.estimates import GOLD
from ..rules.state import ROUNDS, Wheel
from ..rules.war import PLUNDER, AttackProvince, CommitCard, own_and_other, targets, war_of
from .prospects import Planner

_CHOICE = 3  # cards, of which a rival is taken to lay the highest
_RESERVE = 0.04, 0.15  # monuments for each level of a card that is kept for later
_YOUNG, _OLD = 0.1, 0.45  # the share of nations and empires among the cards that began the game


def by_age(state: Wheel, young: float, old: float) -> float:
    """A value between that for a campaign's first game and that for its later ones.

    Once nations and empires fill the hands, wars are less sure and cards are worth more.
    """
    dealt = (card for card in state.cards if card.design or card.game < state.number)
    great = [card.level >= EMPIRE - 1 for card in dealt]
    age = (sum(great) / max(1, len(great)) - _YOUNG) / (_OLD - _YOUNG)
    return young + (old - young) * min(1, max(0, age))


class Strategist(Planner):
    def __init__(self, state: Wheel, seat: int) -> None:
        super().__init__(state, seat)
        self._reserve = by_age(state, *_RESERVE)
        if self.may_still_buy:
            self.rounds = max(1, self.rounds)  # its last turn to buy is not over

    @cached_property
    def threats(self) -> dict[int, float]:
        """Each rival's share of the risk of losing."""
        state, spread = self.state, 1 + 0.15 * self.rounds
        ends = {n: state.realms[n].monuments + self.rival(n).now for n in self._others}
        odds = {n: math.exp((end - max(ends.values())) / spread) for n, end in ends.items()}
        return {n: each / sum(odds.values()) for n, each in odds.items()}

    @property
    def _others(self) -> list[int]:
        return self.state.clockwise(self.seat)[1:]

    def odds(self, lead: int, rival: int) -> tuple[float, float]:
        held = len(self.state.realms[rival].hand)
        levels, choice = self.unseen if held else [0], min(max(1, held), _CHOICE)
        at_most, below = (
            count(levels, lead) / len(levels) for count in (bisect_right, bisect_left)
        )
        return at_most**choice, 1 - below**choice

    def harm(self, rival: int, card: int) -> float:
        return self.rival(rival).defeat(card) * self.threats[rival]

    def war_worth(self, own: int, target: int, card: int | None, *, attacks: bool) -> float:
        cards, rival = self.state.cards, self.state.owner(target)
        assert rival is not None
        laid = 0 if card is None else cards[card].level
        wins, loses = self.odds(cards[own].level + laid - cards[target].level, rival)
        plunder = PLUNDER * cards[target].level * GOLD * attacks
        kept = self._reserve * laid * (ROUNDS - self.state.round) / ROUNDS
        spent = 0 if card is None else self.holding(card) / 2 + kept
        gained = wins * self.harm(rival, target) + (1 - loses) * plunder
        return gained - loses * self.defeat(own) - spent

    def attack_worth(self, own: int, target: int) -> float:
        cards: list[int | None] = [*self.realm.hand]
        return max(self.war_worth(own, target, card, attacks=True) for card in cards or [None])

    def move_worth(self, move: object) -> float:
        """Of a target or a card, in the war that has begun."""
        war = war_of(self.state)
        if isinstance(move, AttackProvince):
            return self.attack_worth(war.provinces[0], move.card)
        assert isinstance(move, CommitCard)
        own, other = own_and_other(self.state, self.seat)
        return self.war_worth(own, other, move.card, attacks=war.seats[0] == self.seat)

    def declaration_worth(self, own: int, price: int) -> float:
        best = max(self.attack_worth(own, card) for card in targets(self.state, self.seat))
        return best - price * GOLD - self.stalling(price)
