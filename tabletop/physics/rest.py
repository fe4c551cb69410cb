"""The one test of rest: no point of a piece strays far from one spot for a while."""

import math
from collections.abc import Callable

from tabletop.geometry.solids import Solid
from tabletop.model.motion import FRAME_RATE
from tabletop.model.pose import Pose
from tabletop.physics.world import World
from tabletop.rules.reading import Settling

_LONGEST_OVERTIME = 60  # seconds
_DRAG_GROWS, _MOST_DRAG = 1.0, 10.0  # of the speed that is lost in a second, and each second


class Stillness:
    """Counts the looks through which a piece has stayed near one pose."""

    def __init__(self, solid: Solid, pose: Pose, looks: int = 0) -> None:
        self.looks = looks
        self._anchor = pose
        self._radius = 0 if solid.is_ball else math.dist(solid.corners[0], solid.corners[-1]) / 2

    def look(self, pose: Pose, allowed: float) -> int:
        """If the piece has strayed so many mm, the count starts again from where it is."""
        strayed = math.dist(self._anchor.position, pose.position)
        if self._radius and strayed < allowed:
            strayed += math.radians(self._anchor.angle_to(pose)) * self._radius
        if strayed < allowed:
            self.looks += 1
        else:
            self._anchor = pose
            self.looks = 0
        return self.looks


def run_to_rest(world: World, settling: Settling, after_frame: Callable[[], object]) -> bool:
    """Whether every loose piece came to rest in time. If `after_frame` is true, it ends sooner."""
    window = max(1, round(settling.rest_seconds * FRAME_RATE))
    allowed = settling.rest_speed * window / FRAME_RATE
    watched = {name: Stillness(solid, world.pose(name)) for name, solid in world.loose.items()}
    mover: str | None = None
    due = round(settling.seconds * FRAME_RATE)
    for frame in range(due + settling.until_rest * _LONGEST_OVERTIME * FRAME_RATE):
        if frame >= due:
            drag = min(_MOST_DRAG, _DRAG_GROWS * (frame - due) / FRAME_RATE)
            world.slow_all(math.exp(-drag / FRAME_RATE))
        world.frame()
        if after_frame():
            return False
        # While one piece is known to be moving, there is no need to look at the others.
        if mover and mover in world.loose and not watched[mover].look(world.pose(mover), allowed):
            continue
        looks = {
            name: stillness.looks if name == mover else stillness.look(world.pose(name), allowed)
            for name, stillness in watched.items()
            if name in world.loose
        }
        if min(looks.values(), default=window) >= window:
            return True
        mover = next((name for name, count in looks.items() if not count), None)
        if mover:
            for stillness in watched.values():
                stillness.looks = 0
    return False
