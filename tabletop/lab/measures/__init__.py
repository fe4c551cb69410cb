"""What can be measured in a trial, by the words that `what` takes in a file."""

from tabletop.lab.measures.base import Measure, Subject, measuring
from tabletop.lab.measures.faces import FaceUp
from tabletop.lab.measures.motion import Bounce, Fell, Force, Moved, Time
from tabletop.lab.measures.places import EndsIn, Heading

__all__ = [
    "MEASURES",
    "Bounce",
    "EndsIn",
    "FaceUp",
    "Fell",
    "Force",
    "Heading",
    "Measure",
    "Moved",
    "Subject",
    "Time",
    "measuring",
]

MEASURES: dict[str, type[Measure]] = {
    "ends in": EndsIn,
    "heading": Heading,
    "face up": FaceUp,
    "moved": Moved,
    "fell": Fell,
    "time": Time,
    "force": Force,
    "bounce": Bounce,
}
