"""Draws one manufactured set of a layout's pieces, from their tolerances."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.geometry.resting import bounds, lowered
from tabletop.geometry.solids import solid_of
from tabletop.layouts.building import build
from tabletop.layouts.copies import piece_of
from tabletop.layouts.descriptions import Description, Tolerance
from tabletop.layouts.groups import grouped, members_of
from tabletop.layouts.tolerances import sizes_that_vary
from tabletop.model import TABLE, Joint, Piece, Pose

_DEVIATIONS = 3  # standard ones, to a tolerance
_LEVELS = 100  # each way; so few sizes that their solids are built only once
_RESTING = 0.05  # mm


class _Footing(NamedTuple):
    """What a piece rests on, by the pieces' numbers."""

    piece: int
    flat: tuple[int, ...]
    """Those whose very top it meets with its very bottom, which need no search."""
    shaped: tuple[int, ...]


class Variation(Struct, frozen=True, cache_hash=True):
    singles: tuple[Description, ...]
    footings: tuple[_Footing, ...]
    """From the lowest piece up."""

    def drawn(self, rng: Random) -> list[Piece]:
        """Those on the table. Each that rested on something still does."""
        return [piece for piece in self._draw(rng)[1] if piece]

    def descriptions(self, rng: Random) -> list[Description]:
        """The same set, with what is put away too, and with no tolerance left."""
        return [
            structs.replace(one, pose=piece.pose, joints=piece.joints) if piece else one
            for one, piece in zip(*self._draw(rng), strict=True)
        ]

    def _draw(self, rng: Random) -> tuple[list[Description], list[Piece | None]]:
        singles = [_varied(one, rng) for one in self.singles]
        pieces = {n: piece_of(one) for n, one in enumerate(singles) if one.is_on_table}
        tops = {n: float(bounds(p.component, p.pose)[1, 2]) for n, p in pieces.items()}
        for n, flat, shaped in self.footings:
            piece, floor = pieces[n], max((tops[under] for under in flat), default=0)
            pose = lowered(piece.component, piece.pose, [pieces[under] for under in shaped], floor)
            pose = pose.moved(z=abs(singles[n].pose.position[2] - self.singles[n].pose.position[2]))
            tops[n] += pose.position[2] - piece.pose.position[2]
            pieces[n] = structs.replace(piece, pose=pose)
        shifts = {p.id: p.pose.inverse() @ self.singles[n].pose for n, p in pieces.items()}
        for n, piece in pieces.items():
            if piece.joints:
                joints = tuple(_kept_in_place(j, piece.id, shifts) for j in piece.joints)
                pieces[n] = structs.replace(piece, joints=joints)
        return singles, [pieces.get(n) for n in range(len(singles))]


def variation_of(singles: Sequence[Description]) -> Variation | None:
    if not any(each.tolerance for one in singles for each in (one, *one.members)):
        return None
    solid = {n: piece_of(one) for n, one in enumerate(singles) if one.is_on_table and not one.held}
    numbers = np.array(list(solid))
    boxes = np.reshape([bounds(p.component, p.pose) for p in solid.values()], (-1, 2, 3))
    slack = _RESTING + 2 * max(_most_growth(one) for one in singles)
    footings = []
    for row in np.argsort(boxes[:, 0, 2], kind="stable"):
        piece, (low, high) = solid[numbers[row]], boxes[row]
        near = ((boxes[:, 0, :2] < high[:2]) & (boxes[:, 1, :2] > low[:2])).all(axis=1)
        near &= (boxes[:, 0, 2] < low[2] - 1e-6) & (boxes[:, 1, 2] > low[2] - slack)
        flat, shaped, least = list[int](), list[int](), abs(low[2])
        for under in np.flatnonzero(near):
            met = lowered(piece.component, piece.pose, [solid[numbers[under]]], -math.inf)
            if -_RESTING < (gap := piece.pose.position[2] - met.position[2]) < slack:
                is_flat = abs(low[2] - gap - boxes[under, 1, 2]) < 1e-6
                (flat if is_flat else shaped).append(int(numbers[under]))
                least = min(least, gap)
        if least < _RESTING:
            footings.append(_Footing(int(numbers[row]), tuple(flat), tuple(shaped)))
    return Variation(tuple(singles), tuple(footings))


def check_extremes(one: Description) -> None:
    """So that no trial can draw a piece that cannot be made, as a tube with no wall is."""
    sizes = [each for each in one.tolerance if each.key in sizes_that_vary(one.shape)]
    for odd in sizes:
        for sign in (-1, 1):
            try:
                build(_sized(one, {t: sign if t is odd else -sign for t in sizes}))
            except BadInput as error:
                raise BadInput(f"at the ends of its tolerance, {error}") from None
    mass = next((t for t in one.tolerance if t.key == "mass" and not t.is_share), None)
    if mass and mass.amount > 0.9 * (grams := solid_of(build(one)).mass.grams):
        raise BadInput(f"it weighs {grams:.3g} g, so its mass cannot vary by {mass.amount:g} g")


def _varied(one: Description, rng: Random) -> Description:
    if any(each.tolerance for each in one.members) and (members := members_of(one)):
        group = grouped(one.name, [_varied(each, rng) for each in members])
        return structs.replace(one, shape=group.shape, members=group.members, pose=group.pose)
    if not one.tolerance:
        return one
    shares = {each: _share(rng) for each in one.tolerance}
    one, off = _sized(one, shares), {t.key: t.amount * share for t, share in shares.items()}
    if mass := next((each for each in shares if each.key == "mass"), None):
        grams = one.grams or solid_of(build(one)).mass.grams
        grams = max(grams / 10, grams + off["mass"] * (grams if mass.is_share else 1))
        one = structs.replace(one, grams=grams)
    pose = one.pose.moved(*(off.get(key, 0) for key in "xyz")).turned(off.get("turn", 0))
    return structs.replace(one, pose=pose, tolerance=(), row="")


def _share(rng: Random) -> float:
    """Of a tolerance. A copy that is outside it would have been thrown away."""
    while abs(share := rng.gauss() / _DEVIATIONS) > 1:
        pass
    return round(share * _LEVELS) / _LEVELS


def _sized(one: Description, shares: dict[Tolerance, float]) -> Description:
    sizes = sizes_that_vary(one.shape)
    changes = {
        t.key: round(sizes[t.key] + share * t.amount * (sizes[t.key] if t.is_share else 1), 6)
        for t, share in shares.items()
        if t.key in sizes
    }
    return structs.replace(one, shape=structs.replace(one.shape, **changes))


def _most_growth(one: Description) -> float:
    """About how many mm a side of it may move."""
    most = max(map(_most_growth, one.members), default=0.0)
    for each in one.tolerance:
        if each.key in sizes_that_vary(one.shape):
            height = float(np.ptp(bounds(build(one), one.pose)[:, 2]))
            most = max(most, each.amount * (height if each.is_share else 1))
    return most


def _kept_in_place(joint: Joint, name: str, shifts: dict[str, Pose]) -> Joint:
    """Its pin stays where the layout puts it, so a piece that is out of place is off centre."""
    other = Pose() if joint.to == TABLE else shifts.get(joint.to, Pose())
    return structs.replace(joint, frame=shifts[name] @ joint.frame, anchor=other @ joint.anchor)
