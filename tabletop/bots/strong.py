"""The bot that searches, in any game."""

import math

from tabletop.bots import forced_wins
from tabletop.bots.base import Bot
from tabletop.bots.rollouts import choose_by_rollouts
from tabletop.bots.simulating import choose_by_simulating
from tabletop.bots.tree_search import TreeSearch
from tabletop.match.public import View, trial_of
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.view_history import narrowed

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
        planned = self._planned(view) if self._effort == 1 else None
        if planned and len(planned) == 1:
            return planned[0]
        if trial.game.lookahead:
            return choose_by_rollouts(view, self._rng, simulations, deadline, planned)
        view = narrowed(view, planned) if planned else view
        search = TreeSearch(view, self._rng)
        move = search.best_move(simulations, deadline)
        if keeps_secrets(trial.game) or search.soonest_end > 2 * forced_wins.PLIES:
            return move
        prover = forced_wins.Prover(view.seat, simulations * _PROOF_MOVES_PER_SIMULATION, deadline)
        return prover.quickest_win(trial, sorted(view.legal_moves(), key=move.__ne__)) or move

    def _planned(self, view: View) -> list[str] | None:
        """The moves that the game's `plan_moves` leaves in, best first, if it has one."""
        trial, moves = trial_of(view), view.legal_moves()
        if not trial.game.plan_moves:
            return None
        self._rng.shuffle(moves)
        return trial.imagined(self._rng).ranked(moves, plans=True)
