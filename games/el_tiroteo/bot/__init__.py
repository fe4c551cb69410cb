"""A bot that fills its pack, cashes it in town, and shoots when the odds pay."""

from .evaluation import evaluate
from .planning import plan_moves
from .rating import rate_moves

__all__ = ["evaluate", "plan_moves", "rate_moves"]
