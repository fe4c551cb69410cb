"""What a hand can do in a trial, by the words that `do` takes in a file."""

from tabletop.lab.actions.base import Action, Handling, performing
from tabletop.lab.actions.flicks import Flick, Spin
from tabletop.lab.actions.pushing import Push
from tabletop.lab.actions.table import Bump, Remove, Tilt, Wait
from tabletop.lab.actions.throws import Drop, Throw

__all__ = [
    "ACTIONS",
    "Action",
    "Bump",
    "Drop",
    "Flick",
    "Handling",
    "Push",
    "Remove",
    "Spin",
    "Throw",
    "Tilt",
    "Wait",
    "performing",
]

ACTIONS: dict[str, type[Action]] = {
    kind.__name__.lower(): kind
    for kind in (Drop, Throw, Flick, Spin, Push, Remove, Tilt, Bump, Wait)
}
