"""The strong bot's view: what the enemy's best reply would be, and how a move would change it."""

from ..rules.attacking import attack_dice, evade_dice, menace, odds
from ..rules.components import KIND_OF
from ..rules.state import Skyward
from .situation import Regions, Situation

_IDLE = 0.4  # the worth of an activation with no good shot
_FEAR = 0.6  # of the worth that a unit's exposure adds to the enemy's turn
_FRAIL = 0.7  # of that, for a unit that only the first hit can hurt
_WARINESS = 0.1  # of any shot at all
_SILENCING = 1.9  # the shots that an enemy will not take once it is destroyed


class Foresight(Situation):
    plans_strafes = True
    last_defender = 0.7  # the planets follow once the enemy's fleet is beaten

    def __init__(self, state: Skyward, seat: int) -> None:
        friends = state.on_map(seat)
        exposed = [(u, state.units[u].place, evade_dice(state, u), state.stake(u)) for u in friends]
        self._menaces = {enemy: menace(state, enemy) for enemy in state.on_map(1 - seat)}
        self._replies = {
            enemy: {
                unit: stake * odds(attack_dice(enemy, unit), evade)
                for unit, place, evade, stake in exposed
                if zone >> place & 1 and KIND_OF[enemy].can_hit(KIND_OF[unit])
            }
            for enemy, zone in self._menaces.items()
        }
        """By enemy, the worth of each shot that it could take next turn."""
        self._best = self._best_replies()
        super().__init__(state, seat)

    def risks(self, unit: int) -> list[Regions]:
        """Activations are few, so a shot counts by how far it beats their next best use."""
        state, kind = self.state, KIND_OF[unit]
        others = self._best_replies(but_on=unit)
        usual = self._least_used(others)
        stake, evade = state.stake(unit), evade_dice(state, unit)
        fear = _FEAR * (_FRAIL if state.hull_left(unit) == 1 else 1)
        layers = []
        for enemy, zone in self._menaces.items():
            if KIND_OF[enemy].can_hit(kind):
                shot = stake * odds(attack_dice(enemy, unit), evade)
                more = max(0, shot - max(usual, others[enemy]))
                layers.append([(zone, -fear * more - _WARINESS * shot)])
        return layers

    def _best_replies(self, but_on: int | None = None) -> dict[int, float]:
        return {
            enemy: max((worth for unit, worth in shots.items() if unit != but_on), default=0)
            for enemy, shots in self._replies.items()
        }

    def _least_used(self, replies: dict[int, float]) -> float:
        """The worth of the enemy's last activation."""
        turn = self.state.settings.activations
        return sorted([*replies.values(), *[_IDLE] * turn], reverse=True)[turn - 1]

    def _prize(self, enemy: int) -> float:
        """A hit also brings nearer the end of the shots that the enemy would have taken."""
        threat = max(0, self._best[enemy] - _IDLE)
        return super()._prize(enemy) + _SILENCING * threat / self.state.hull_left(enemy)
