"""The joints of a game's table through one settling: which still hold, and which have broken."""

from collections.abc import Mapping

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.model.motion import Body
from tabletop.model.pieces import TABLE, Piece
from tabletop.model.pose import Pose
from tabletop.physics.world import World

_IN_PLACE = 0.5  # mm from where a joint would hold it


class Holding:
    def __init__(
        self,
        pieces: Mapping[str, Piece],
        before: Mapping[str, Body],
        start: Mapping[str, Body],
        moved: set[str],
    ) -> None:
        """A broken joint is mended when a hand puts one of its pieces back in place."""
        self._all = pieces
        self._joints = {(p.id, n): j for p in pieces.values() for n, j in enumerate(p.joints)}
        self.pieces = {end for (name, _), j in self._joints.items() for end in (name, j.to)}
        for (name, _), joint in self._joints.items():
            if joint.to == name:
                raise BadInput(f"{name!r} has a {joint.kind} that joins it to itself")
        earlier = {key for name in self.pieces & before.keys() for key in before[name].broken}
        self.broken = {
            key
            for key in earlier & self._joints.keys()
            if moved.isdisjoint(self._ends(key)) or not self._is_in_place(key, start)
        }

    def joined_to(self, names: set[str]) -> set[str]:
        """The loose pieces that these draw with them."""
        found = self.pieces & names
        links = [set(self._ends(key)) for key in self._joints.keys() - self.broken]
        while (
            more := {n for ends in links if ends & found for n in ends if self._is_loose(n)} - found
        ):
            found |= more
        return found

    def join_in(self, world: World) -> None:
        for name in dict.fromkeys(name for name, _ in self._joints):
            own = enumerate(self._all[name].joints)
            world.join(name, [joint for n, joint in own if (name, n) not in self.broken])

    def note_breaks(self, world: World) -> None:
        now = world.joints.broken
        self.broken |= {key for key, joint in self._joints.items() if (key[0], joint) in now}

    def mark(self, bodies: dict[str, Body]) -> None:
        """Each break is kept with the loose pieces that it freed, and so is saved with them."""
        for name in self.pieces & bodies.keys():
            own = tuple(sorted(key for key in self.broken if name in self._ends(key)))
            bodies[name] = structs.replace(bodies[name], broken=own)

    def _ends(self, key: tuple[str, int]) -> tuple[str, str]:
        return key[0], self._joints[key].to

    def _is_loose(self, name: str) -> bool:
        return name in self._all and self._all[name].mobility == "loose"

    def _is_in_place(self, key: tuple[str, int], start: Mapping[str, Body]) -> bool:
        joint, pose = self._joints[key], start[key[0]].pose
        if joint.to != TABLE and joint.to not in start:
            return False
        to_pose = Pose() if joint.to == TABLE else start[joint.to].pose
        travel = joint.travel(pose, to_pose)
        if joint.kind == "spring":
            return abs(travel - joint.rest) * joint.stiffness < (joint.breaks_at or 0)
        solid = solid_of(self._all[key[0]].component)
        return solid.distance(pose, joint.pose_at(travel, to_pose)) < _IN_PLACE
