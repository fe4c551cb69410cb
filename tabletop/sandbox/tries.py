"""A try: one thing done by hand, kept in the words of the lab's actions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from msgspec import structs

from tabletop.model import Pose, Vec3
from tabletop.physics.grip import Grip
from tabletop.physics.live import TICKS_A_SECOND
from tabletop.sandbox import guides, wording
from tabletop.sandbox.table import Sandbox, Tableau

Launch = Literal["flick", "spin", "throw", "roll", "drop"]

_FASTEST_SPIN = 30.0  # turns a second, that the lab takes
_DIGITS = 6  # since a die magnifies whatever is rounded off
_STEEP = math.sin(math.radians(45))


@dataclass
class Try:
    start: Tableau
    """The table as the hand began, or let go."""
    actions: list[dict[str, Any]]
    """Each names its piece by the thing's id."""
    step: int
    """The sandbox's count of deeds, when it was done."""
    ended: dict[str, Pose] = field(default_factory=dict)
    """Where all came to rest, if nothing else was done before they had."""
    reached: set[str] = field(default_factory=set)
    """The sides of the rim that anything came near meanwhile."""
    turned: float = 0.0
    """Radians, by the first of its things."""

    @property
    def names(self) -> list[str]:
        return [action["piece"] for action in self.actions]

    @property
    def deed(self) -> str:
        return str(self.actions[0]["do"])

    def said(self) -> str:
        first, things = self.actions[0], {thing.id: thing for thing in self.start.things}
        whom = wording.summary([things[name] for name in self.names]).partition(":")[0]
        how = {
            "drop": "from where it was let go",
            "spin": "at {spin:.1f} turns a second",
            "push": "by {distance:g} mm, with at most {force:g} N",
        }.get(self.deed, "at {speed:,.0f} mm/s")
        return f"{self.deed.capitalize()} {whom} {how.format(**first)}."

    def watch(self, sandbox: Sandbox) -> None:
        """After each tick."""
        if not self.ended and sandbox.deeds == self.step and self.names[0] in sandbox.things:
            self.reached |= sandbox.live.standing
            self.turned += math.hypot(*sandbox.live.body(self.names[0]).spin) / TICKS_A_SECOND
            if sandbox.is_at_rest:
                self.ended = {thing.id: thing.pose for thing in sandbox.things.values()}


def launched(sandbox: Sandbox, names: Sequence[str], how: Launch) -> Try:
    """These have just been let go, with the motion that they now have."""
    start = sandbox.tableau()
    is_dice = all(thing.component.faces for thing in sandbox.among(names))
    if how in ("throw", "roll") or (how == "drop" and is_dice):
        sandbox.live.tumble(names)
    actions = [{"do": how, "piece": name} | _launch(sandbox, name, how) for name in names]
    return Try(start, actions, sandbox.deeds)


def _launch(sandbox: Sandbox, name: str, how: Launch) -> dict[str, Any]:
    thing, body = sandbox.things[name], sandbox.live.body(name)
    (x, y, z), spin = body.velocity, np.array(body.spin) / math.tau
    match how:
        case "drop":
            return {"height": 0}
        case "spin":
            joint = guides.leading_joint(thing)
            axis = guides.axis_of(thing, joint)[1] if joint else (0, 0, 1)
            return {"spin": _turns(spin @ axis)}
        case "flick":
            speed = round(math.hypot(x, y), 1)
            return {"speed": speed, "towards": bearing(x, y), "spin": _turns(spin[2])}
    thrown = {
        "do": "throw",
        "height": 0,
        "start": "as laid",
        "speed": round(math.hypot(x, y, z), _DIGITS),
        "towards": bearing(x, y),
        "rise": round(math.degrees(math.atan2(z, math.hypot(x, y))), _DIGITS),
        "spin": _turns(math.hypot(*spin)),
    }
    if spin.any():
        thrown["axis"] = (spin / math.hypot(*spin)).round(_DIGITS + 2).tolist()
    return thrown | {"start": "random"} if how == "roll" else thrown


def pushed(sandbox: Sandbox, before: Tableau, grip: Grip, began_at: Vec3, speed: float) -> Try:
    """As a straight push, to where the piece got, or to where the hand did if it was stopped."""
    reached = sandbox.things[grip.name].pose.point(grip.point)
    end = grip.target if grip.peak > 0.95 * grip.strength else reached
    x, y, z = np.subtract(end, began_at).tolist()
    is_upright = abs(z) > _STEEP * math.hypot(x, y, z)
    push = {
        "do": "push",
        "piece": grip.name,
        "point": [round(along, 2) + 0 for along in grip.point],
        "towards": ("up" if z > 0 else "down") if is_upright else bearing(x, y),
        "distance": max(0.1, min(3000, round(abs(z) if is_upright else math.hypot(x, y), 1))),
        "speed": max(5, min(100, round(speed))),
        "force": grip.strength,
    }
    start = structs.replace(before, moving=None)
    return Try(start, [push], sandbox.deeds)


def bearing(x: float, y: float) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(x, y)) % 360, _DIGITS)


def _turns(rate: float) -> float:
    return max(-_FASTEST_SPIN, min(_FASTEST_SPIN, round(float(rate), _DIGITS))) + 0
