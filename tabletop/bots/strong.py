"""The bot that searches, in any game."""

import math

from tabletop.bots import forced_wins
from tabletop.bots.base import Bot
from tabletop.bots.rollouts import choose_by_rollouts
from tabletop.bots.simulating import choose_by_simulating
from tabletop.bots.tree_search import TreeSearch
from tabletop.match.public import View, trial_of
from tabletop.match.secrecy import keeps_secrets

_PROOF_MOVES_PER_SIMULATION = 40
_SHORTLIST = 3  # the most moves that are tried under physics


class StrongBot(Bot):
    def __init__(self, seed: int, simulations: int | None = None, effort: float = 1) -> None:
        """Without a number of simulations, it makes `effort` times the game's usual number."""
        super().__init__(seed)
        self._simulations = simulations
        self._effort = effort

    def _decide(self, view: View, deadline: float) -> str:
        trial = trial_of(view)
        if trial.game.needs_physics:
            shortlist = min(
                _SHORTLIST, self._simulations or math.ceil(_SHORTLIST * self._effort**0.5)
            )
            plans = shortlist > 1 or self._effort == 1
            return choose_by_simulating(view, self._rng, shortlist, deadline, plans)
        simulations = self._simulations or max(2, round(trial.game.simulations * self._effort))
        if trial.game.lookahead:
            return choose_by_rollouts(view, self._rng, simulations, deadline)
        search = TreeSearch(view, self._rng)
        move = search.best_move(simulations, deadline)
        if keeps_secrets(trial.game) or search.soonest_end > 2 * forced_wins.PLIES:
            return move
        prover = forced_wins.Prover(view.seat, simulations * _PROOF_MOVES_PER_SIMULATION, deadline)
        return prover.quickest_win(trial, sorted(view.legal_moves(), key=move.__ne__)) or move
