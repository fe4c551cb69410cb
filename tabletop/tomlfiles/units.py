"""Numbers with units, such as "0.75 in" or "3/4 in". A bare number is in the first unit listed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from tabletop.common.errors import BadInput
from tabletop.common.spelling import shown, suggestion
from tabletop.inputs import values

_MANY_SPELLINGS = 50


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    units: dict[str, float]
    """Each key lists the spellings of one unit."""

    @property
    def unit(self) -> str:
        return next(iter(self.units), "").partition(" ")[0]

    def factor(self, unit: str) -> float:
        factors = {name: size for names, size in self.units.items() for name in names.split()}
        typed = "".join(unit.lower().split()).rstrip(".").replace("^", "").replace("meter", "metre")
        for spelling in (typed, typed.removesuffix("s") if len(typed) > 2 else typed):
            if spelling in factors:
                return factors[spelling]
        if not self.unit:
            raise BadInput(f"it is a plain number, with no unit such as {shown(unit)}")
        if len(factors) > _MANY_SPELLINGS:
            raise BadInput(f"{shown(unit)} is no unit of {self.name}, as {self.unit} is")
        raise BadInput(f"{shown(unit)} is no unit of {self.name}; {suggestion(typed, factors)}")

    def read(self, value: object) -> float:
        if isinstance(value, str):
            amount, unit = values.measure(value)
            amount *= self.factor(unit) if unit else 1
        elif isinstance(value, bool) or not isinstance(value, int | float):
            raise BadInput(f"it has to be a number, not {shown(value)}")
        else:
            amount = math.inf if isinstance(value, int) and value.bit_length() > 1000 else value
        if not math.isfinite(amount):
            raise BadInput("it has to be a finite number")
        return float(amount)


NUMBER = Quantity("number", {"": 1, "% percent": 0.01})
LENGTH = Quantity(
    "length",
    {
        "mm millimetre": 1,
        "cm centimetre": 10,
        "m metre": 1000,
        'in inch inches " \u201d \u2032\u2032': 25.4,
        "ft foot feet": 304.8,
        "um \u03bcm micron": 0.001,
        "thou": 0.0254,
    },
)
MASS = Quantity("mass", {"g gram": 1, "kg": 1000, "mg": 0.001, "oz": 28.349523, "lb": 453.59237})
ANGLE = Quantity("angle", {"degrees degree deg \u00b0": 1, "rad radian": 180 / math.pi})
_TIME = Quantity("time", {"s sec second": 1, "ms": 0.001, "min minute": 60})
_SPEED = Quantity("speed", {"mm/s": 1, "cm/s": 10, "m/s": 1000, "in/s": 25.4, "ft/s": 304.8})
_DENSITY = Quantity("density", {"kg/m3": 1, "g/cm3 g/cc g/ml": 1000, "lb/ft3": 16.018463})
_NEWTONS = {
    "N n newton": 1,
    "gf g gram": 0.00980665,
    "kgf kg": 9.80665,
    "ozf oz": 0.27801385,
    "lbf lb": 4.4482216,
}
_LENGTHS = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}


def _paired(first: Mapping[str, float], second: Mapping[str, float], per: bool) -> dict[str, float]:
    """Each of the first times each of the second, in either order, or else divided by it."""
    forms = ("{0}/{1}",) if per else ("{0}\u00b7{1}", "{0}{1}", "{0}-{1}", "{0}*{1}", "{1}-{0}")
    return {
        " ".join(f.format(x, y) for x in a.split() for y in b.split() for f in forms): (
            size / other if per else size * other
        )
        for a, size in first.items()
        for b, other in second.items()
    }


FORCE = Quantity("force", _NEWTONS)
TORQUE = Quantity("torque", _paired(_NEWTONS, _LENGTHS, per=False))
STIFFNESS = Quantity("stiffness", _paired(_NEWTONS, _LENGTHS, per=True))
TWIST = Quantity(
    "a hinge's stiffness",
    _paired(TORQUE.units, {"deg degree \u00b0": 1, "rad": 180 / math.pi, "turn": 360}, per=True),
)
_SHARE = Quantity("share", NUMBER.units)

Length = Annotated[float, LENGTH]
Grams = Annotated[float, MASS]
Angle = Annotated[float, ANGLE]
Seconds = Annotated[float, _TIME]
Speed = Annotated[float, _SPEED]
Density = Annotated[float, _DENSITY]
Force = Annotated[float, FORCE]
Torque = Annotated[float, TORQUE]
Share = Annotated[float, _SHARE]
"""1 is the whole, and so is "100%"."""
