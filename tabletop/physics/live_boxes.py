"""The upright box around every piece on a live table, and who disturbs whom."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import rotations, solid_of
from tabletop.model.pieces import Component
from tabletop.model.pose import Pose

Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]

_NEAR = 0.15  # mm between boxes whose pieces may be touching
THICKEST_SHEET, _THICKEST_PAPER = 4.0, 1.0  # mm
_SHEET_SPREAD = 8  # times as wide as thick

_ROW = np.dtype(
    [
        *((name, float, 3) for name in ("middle", "half", "low", "high")),
        *((name, bool) for name in ("used", "loose", "ball", "joined")),
    ]
)


class Boxes:
    def __init__(self) -> None:
        self.data = np.zeros(64, _ROW)
        self._rows: dict[str, int] = {}
        self._names: dict[int, str] = {}

    def add(self, name: str, component: Component, pose: Pose, is_loose: bool) -> None:
        if self.data["used"].all():
            self.data = np.concatenate([self.data, np.zeros_like(self.data)])
        row, solid = int(self.data["used"].argmin()), solid_of(component)
        low, high = np.array(solid.corners[::7])
        flags = (True, is_loose, solid.is_ball, False)
        self.data[row] = ((low + high) / 2, (high - low) / 2, 0, 0, *flags)
        self._rows[name], self._names[row] = row, name
        self.move(self.rows([name]), np.array([pose.position]), np.array([pose.rotation]))

    def remove(self, name: str) -> None:
        self.data["used"][self._rows.pop(name)] = False

    def rows(self, names: Iterable[str]) -> Rows:
        return np.array([self._rows[name] for name in names], dtype=np.intp)

    def names(self, flags: Flags) -> list[str]:
        return [self._names[row] for row in np.flatnonzero(flags).tolist()]

    def move(self, rows: Rows, positions: Floats, quaternions: Floats) -> None:
        data, turns = self.data[rows], rotations(quaternions)
        middles = positions + np.einsum("nij,nj->ni", turns, data["middle"])
        halves = np.einsum("nij,nj->ni", np.abs(turns), data["half"])
        halves[data["ball"]] = data["half"][data["ball"]]
        self.data["low"][rows], self.data["high"][rows] = middles - halves, middles + halves

    def meeting(self, lows: Floats, highs: Floats) -> Flags:
        """For each of these boxes, a flag for every row that it meets."""
        meets = np.tile(self.data["used"], (len(lows), 1))
        for axis in range(3):
            meets &= self.data["low"][:, axis] <= highs[:, axis, None] + _NEAR
            meets &= self.data["high"][:, axis] >= lows[:, axis, None] - _NEAR
        return meets

    def within(self, low: ArrayLike, high: ArrayLike) -> list[str]:
        return self.names(self.meeting(np.array([low]), np.array([high]))[0])

    def disturbed_by(self, rows: Rows, reach: Floats) -> tuple[Flags, Flags]:
        """The loose pieces that these can move, through any others; and all that those may touch.

        `reach` is how far each row may go before the question is asked again.
        """
        stirred, near = np.zeros((2, len(self.data)), dtype=bool)
        stirred[rows] = True
        while len(rows):
            lows, highs = self.data["low"][rows], self.data["high"][rows]
            meets = self.meeting(lows - reach[rows, None], highs + reach[rows, None])
            near |= meets.any(axis=0)
            meets &= self.data["loose"] & ~stirred
            for sheet in self._bedded(np.flatnonzero(meets.any(axis=0))):
                meets[:, sheet] &= ~self._on_top_of(sheet, lows, highs)
            rows = np.flatnonzero(meets.any(axis=0))
            stirred[rows] = True
        return stirred, near

    def _bedded(self, rows: Rows) -> list[int]:
        """The sheets among these that lie flat on something firm, where no load can shift them.

        They sleep on under whatever lands on them. The solver could not otherwise keep a card of
        a gram from being pressed into the table by a block of a kilogram.
        """
        if not len(rows):
            return []
        lows, highs = self.data["low"], self.data["high"]
        sizes = highs - lows
        is_sheet = sizes[:, 2] < np.minimum(THICKEST_SHEET, sizes[:, :2].min(1) / _SHEET_SPREAD)
        is_sheet &= ~self.data["joined"]  # a thin see-saw rests on nothing, and is not firm
        is_firm = ~self.data["loose"] | is_sheet & (lows[:, 2] < _NEAR)
        is_firm |= is_sheet & (self.data["half"].min(axis=1) < _THICKEST_PAPER / 2)
        sheets = rows[is_sheet[rows]]
        beneath = self.meeting(lows[sheets], highs[sheets])
        beneath &= highs[:, 2] < lows[sheets, 2, None] + _NEAR
        return list(sheets[~(beneath & ~is_firm).any(axis=1)])

    def _on_top_of(self, sheet: int, lows: Floats, highs: Floats) -> Flags:
        low, high, middles = self.data["low"][sheet], self.data["high"][sheet], (lows + highs) / 2
        is_over = ((middles[:, :2] > low[:2]) & (middles[:, :2] < high[:2])).all(axis=1)
        level = (low[2] + high[2]) / 2
        return np.asarray((lows[:, 2] > level) | is_over & (middles[:, 2] > level))
