"""The bots. `prospects` values a realm, `rating` weighs each move by that, `evaluation` judges a
position, and `planning` plays a realm on to the last round for `strong`.
"""

from .evaluation import evaluate
from .planning import plan_moves
from .rating import rate_moves

__all__ = ["evaluate", "plan_moves", "rate_moves"]
