"""The kinds of experiment, by the names of their tables in a file."""

from tabletop.lab.methods.base import Method
from tabletop.lab.methods.dice import Dice
from tabletop.lab.methods.drop import Drop
from tabletop.lab.methods.fit import Fit
from tabletop.lab.methods.flow import Flow
from tabletop.lab.methods.pack import Pack
from tabletop.lab.methods.question import Question
from tabletop.lab.methods.slide import Slide
from tabletop.lab.methods.stability import Stability

__all__ = [
    "METHODS",
    "Dice",
    "Drop",
    "Fit",
    "Flow",
    "Method",
    "Pack",
    "Question",
    "Slide",
    "Stability",
]

METHODS: dict[str, type[Method]] = {
    kind.__name__.lower(): kind for kind in (Stability, Dice, Flow, Drop, Slide, Fit, Pack)
}
