"""The names of Beaverdam's pieces and places."""

from typing import NamedTuple

from tabletop.model import Pose, Vec2
from tabletop.rules import Key

BOARD, HOUSE = "board", "house"


class MarbleKey(Key, frozen=True):
    form = "marble {number}"
    number: int


class TreeKey(Key, frozen=True):
    form = "tree {number}"
    number: int


class WedgeKey(Key, frozen=True):
    form = "wedge {lane}"
    lane: int


class Site(NamedTuple):
    """In the board's frame: how a piece is put down, and the spot that one points at."""

    pose: Pose | None
    spot: Vec2
