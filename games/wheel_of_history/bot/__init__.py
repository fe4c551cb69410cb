"""The bots. `prospects` values a realm, `rating` weighs each move by that, `evaluation` judges a
position, and `planning` chooses for `strong`. That searches a realm's `futures` with a `beam`, and
leaves the Buy phase to `spending`, `bargaining` and `warfare`.
"""

from .evaluation import evaluate
from .planning import plan_moves
from .rating import rate_moves

__all__ = ["evaluate", "plan_moves", "rate_moves"]
