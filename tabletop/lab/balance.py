"""Whether a structure stands and how far it tilts: simulated, and held against static balance."""

from functools import partial
from typing import NamedTuple

from tabletop.lab.figures import written
from tabletop.lab.keys import Bearing, heading
from tabletop.lab.limits import Limit, Mishap, Structure, find_limit
from tabletop.lab.scene import MOST_REFINEMENTS, Scene
from tabletop.physics.statics import Statics

AGREED = 0.7
"""The degrees by which two findings of a tilt may differ."""
MOST_PIECES = 300
"""Loose ones. Beyond that, the linear programme is too slow."""

_STILL = 0.25  # degrees
_CONFIRMED = 3.0  # degrees; a simulated disc rocks on its rim, and may go that much too soon
_FOUR_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Balance(NamedTuple):
    """What simulation and static balance together say of a structure."""

    structure: Structure
    """At rest if it stands, and with the settings that it turned out to need."""
    fall: Mishap | None
    """On a level table."""
    tilt: Limit | None = None
    statics: float | None = None
    """The steepest tilt that static balance allows."""
    is_exact: bool = False
    """Whether that leaves friction no choice. It is then the tilt, if the simulation comes near."""
    simulated: float | None = None
    """The tilt by simulation alone."""
    doubt: str = ""
    """Why the lab cannot tell the tilt, or with no tilt, whether it stands."""


def find_balance(
    scene: Scene, shift: float, downhill: Bearing | None, most: float, within: float
) -> Balance:
    """With no way downhill, only whether it stands. It refines for as long as the two disagree."""
    before = None
    for times in range(max(0, MOST_REFINEMENTS - scene.fineness) + 1):
        found = _compare(Structure(scene.finer(times), shift), downhill, most, within)
        if not found.doubt:
            break
        # That a balance exists does not mean that friction finds it, so a lower tilt may be true.
        borne = found.tilt.borne if found.tilt and not found.is_exact else 0
        if before and abs(borne - before) < _STILL and AGREED < borne < (found.statics or 0):
            return found._replace(doubt="")
        before = borne
    return found


def _compare(structure: Structure, downhill: Bearing | None, most: float, within: float) -> Balance:
    fall = structure.settle()
    statics = _statics(structure.scene)
    if fall:
        if statics and all((statics.steepest(way) or 0) > AGREED for way in _FOUR_WAYS):
            return Balance(structure, fall, doubt=f"{fall}, though static balance could hold it")
        return Balance(structure, fall)
    if statics and not statics.stands():
        return Balance(structure, None, doubt="it stays up, though static balance cannot hold it")
    if downhill is None:
        return Balance(structure, None)
    allowed = statics.steepest(heading(downhill)) if statics else None
    tilt = find_limit(partial(structure.tilt, downhill), most, within, guess=allowed)
    if not statics or allowed is None:
        return Balance(structure, None, tilt)
    if tilt.borne > allowed + AGREED and (shifted := _statics(structure.last_borne)):
        further = shifted.steepest(heading(downhill)) or 0
        if further > allowed + AGREED:  # it has moved a little, and found new support
            statics, allowed = shifted, further
    tips = tilt.mishap is not None and tilt.mishap.verb == "tips"
    is_exact = statics.is_determinate or (statics.is_level and tips)
    found = Balance(structure, None, tilt, allowed, is_exact, tilt.borne)
    gap = abs(tilt.borne - min(most, allowed))
    if is_exact and tilt.mishap and gap <= _CONFIRMED and allowed < most:
        if gap <= within:
            return found
        return found._replace(tilt=Limit(allowed, allowed + within, tilt.mishap))
    if gap <= AGREED:
        return found
    simulated, due = (written(angle, "\u00b0") for angle in (tilt.borne, allowed))
    return found._replace(doubt=f"it bears {simulated} when simulated and {due} by static balance")


def has_statics(scene: Scene) -> bool:
    """Static balance knows only pieces that rest on one another."""
    return len(scene.loose) <= MOST_PIECES and not any(piece.joints for piece in scene.pieces)


def _statics(scene: Scene) -> Statics | None:
    return Statics(scene.pieces, scene.surface) if has_statics(scene) else None
