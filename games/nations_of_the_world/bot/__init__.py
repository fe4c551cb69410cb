"""A bot that prices its vote, and buys the cheapest majority when it has The Floor."""

from .brokering import plan_moves
from .evaluation import evaluate
from .rating import rate_moves

__all__ = ["evaluate", "plan_moves", "rate_moves"]
