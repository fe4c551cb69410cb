"""Keeps the pins, rails and coils of a scene's joints where their pieces are."""

from collections.abc import Callable, Mapping, Sequence

from panda3d import core

from tabletop.geometry.fittings import fittings_of
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose
from tabletop.render.models import model


class Fittings:
    def __init__(self, parent: core.NodePath, put: Callable[[core.NodePath, Pose], None]) -> None:
        self.root = parent.attach_new_node("fittings")
        self.pieces: list[Piece] = []
        self._put = put
        self._jointed: list[Piece] = []
        self._poses: dict[str, Pose] = {}
        self._nodes: dict[str, tuple[Component, core.NodePath]] = {}

    def gather(self, pieces: Sequence[Piece]) -> None:
        self._jointed = [piece for piece in pieces if piece.joints]
        ends = {end for p in self._jointed for joint in p.joints for end in (p.id, joint.to)}
        self._poses = {piece.id: piece.pose for piece in pieces if piece.id in ends}
        self._arrange()

    def move(self, poses: Mapping[str, Pose]) -> None:
        if moved := {
            name: poses[name] for name, was in self._poses.items() if poses.get(name, was) != was
        }:
            self._poses |= moved
            self._arrange()

    def _arrange(self) -> None:
        self.pieces = fittings_of(self._jointed, self._poses)
        wanted = {piece.id: piece.component for piece in self.pieces}
        for name in [n for n, (component, _) in self._nodes.items() if wanted.get(n) != component]:
            self._nodes.pop(name)[1].remove_node()
        for piece in self.pieces:
            if piece.id not in self._nodes:
                (node := model(piece.component, piece.id)).reparent_to(self.root)
                node.set_bin("fixed", 0)
                self._nodes[piece.id] = (piece.component, node)
            self._put(self._nodes[piece.id][1], piece.pose)
