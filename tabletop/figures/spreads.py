"""Everything in the box, laid out on the table for one photograph."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.figures.play import is_mat
from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import corners_of, solid_of
from tabletop.model import Box, Component, Cylinder, Piece, Pose, Prism, Slab
from tabletop.rules import Supply

MOST_PIECES = 3000

_THICKEST_CARD = 0.8  # mm
_FANNED = 5
_FAN_STEP = 9.0  # degrees
_MOST_IN_A_LAYER = 12  # like tiles, past which they are stacked
_CLOSE, _APART = 3.0, 13.0  # mm between like pieces, and between kinds
_WIDER = 1.45  # than deep: seen aslant, that fills a landscape picture

Placed = tuple[str, Component, Pose]


@dataclass(frozen=True)
class _Cluster:
    members: list[Placed]
    """About the middle of what they cover."""
    size: Floats

    @classmethod
    def of(cls, members: list[Placed]) -> "_Cluster":
        corners = corners_of(Piece(*member) for member in members)
        low, high = corners.min(axis=0), corners.max(axis=0)
        x, y, _ = (-(low + high) / 2).tolist()
        moved = [(name, c, pose.moved(x, y, -float(low[2]))) for name, c, pose in members]
        return cls(moved, (high - low)[:2])


def spread_of(supplies: Sequence[Supply]) -> list[Piece]:
    """A deck is a pile and a fan. What a campaign has yet to open is left out."""
    sets: dict[object, list[Supply]] = {}
    for supply in (each for each in supplies if not each.is_sealed):
        size = tuple(_size(supply.component).round(1))
        kind = (supply.group, size) if _is_card(supply.component) else supply.group or size
        sets.setdefault(kind, []).append(supply)
    loose = sum(s.count for members in sets.values() for s in members if not _is_card(s.component))
    if not sets or loose > MOST_PIECES:
        raise BadInput(f"a spread holds 1 to {MOST_PIECES:,} pieces besides cards, not {loose:,}")
    clusters = [
        _deck(members) if _is_card(members[0].component) else _block(members)
        for members in sets.values()
    ]
    pieces, counts = [], dict[str, int]()
    for name, component, pose in _packed(_on_mats(clusters), _APART, _WIDER):
        counts[name] = counts.get(name, 0) + 1
        label = name if counts[name] == 1 else f"{name} #{counts[name]}"
        pieces.append(Piece(label, component, pose))
    return pieces


def _on_mats(clusters: list[_Cluster]) -> list[_Cluster]:
    """A bare mat would be a hole in the picture, so it takes the largest set that fits on it."""
    mats = [c for c in clusters if len(c.members) == 1 and is_mat(Piece(*c.members[0]))]
    left = [each for each in clusters if all(each is not mat for mat in mats)]
    left.sort(key=lambda each: -each.size.prod())
    covered = []
    for mat in mats:
        fitting = next((n for n, each in enumerate(left) if (each.size < mat.size).all()), None)
        laid = [] if fitting is None else left.pop(fitting).members
        top = float(_size(mat.members[0][1])[2])
        lifted = [(name, component, pose.moved(z=top)) for name, component, pose in laid]
        covered.append(_Cluster([*mat.members, *lifted], mat.size))
    return covered + left


def _size(component: Component) -> Floats:
    return np.asarray(np.ptp(solid_of(component).corners, axis=0))


def _is_card(component: Component) -> bool:
    width, depth, height = _size(component)
    return bool(height <= _THICKEST_CARD and 25 < max(width, depth) < 160)


def _deck(cards: list[Supply]) -> _Cluster:
    """Some from all through the deck, and the rest face down to their left."""
    every = [supply for supply in cards for _ in range(min(supply.count, _FANNED))]
    count = min(_FANNED, len(every))
    shown = [every[n * len(every) // count] for n in range(count)]
    width, depth, height = _size(cards[0].component).tolist()
    members: list[Placed] = []
    for n, supply in enumerate(shown):
        turn = Pose.at(0, -2.4 * depth, 0).turned(_FAN_STEP * ((count - 1) / 2 - n))
        pose = turn @ Pose.at(0, 2.4 * depth, n * (height + 0.05))
        members.append((supply.name, supply.component, pose @ _centred(supply.component)))
    if rest := sum(supply.count for supply in cards) - count:
        last = cards[-1]
        has_back = len(last.component.parts) > 1 or last.component.parts[0].bottom
        pile = _thickened(last.component, min(rest * height, 60))
        west = corners_of(Piece(*member) for member in members)[:, 0].min()
        pose = Pose.at(float(west) - width / 2 - 2 * _CLOSE, 0, _size(pile)[2].item() / 2)
        middle = Pose(tuple((-np.mean(solid_of(pile).corners, axis=0)).tolist()))
        members.append(
            (last.group or last.name, pile, pose.turned(180 * bool(has_back), "y") @ middle)
        )
    return _Cluster.of(members)


def _thickened(card: Component, height: float) -> Component:
    """As one block, with its coats still on its faces."""
    body, *coats = card.parts
    if not isinstance(body.shape, Slab | Box | Prism | Cylinder):
        return card
    grown = (height - body.shape.height) / 2
    middle = body.pose.position[2]
    moved = (
        structs.replace(c, pose=c.pose.moved(z=math.copysign(grown, c.pose.position[2] - middle)))
        for c in coats
    )
    block = structs.replace(body, shape=structs.replace(body.shape, height=height))
    return Component("deck", (block, *moved))


def _centred(component: Component) -> Pose:
    """Standing on the origin."""
    low, high = np.array(solid_of(component).corners)[::7].tolist()
    return Pose.at(-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2])


def _block(supplies: list[Supply]) -> _Cluster:
    """In rows, each kind beside the next."""
    stacks = [stack for supply in supplies for stack in _stacks(supply)]
    area = sum(float((stack.size + _CLOSE).prod()) for stack in stacks)
    widest = max(1.25 * math.sqrt(area), *(stack.size[0] for stack in stacks))
    members: list[Placed] = []
    x = y = deepest = 0.0
    for stack in stacks:
        width, depth = stack.size.tolist()
        if x and x + width > widest:
            x, y, deepest = 0, y - deepest - _CLOSE, 0
        members += [(n, c, p.moved(x + width / 2, y - depth / 2)) for n, c, p in stack.members]
        x, deepest = x + width + _CLOSE, max(deepest, depth)
    return _Cluster.of(members)


def _stacks(supply: Supply) -> Iterator[_Cluster]:
    component, size = supply.component, _size(supply.component)
    is_flat = size[2] < 0.3 * size[:2].min() and len(solid_of(component).parts) == 1
    stacks = (
        min(supply.count, _MOST_IN_A_LAYER if size.max() < 40 else 3) if is_flat else supply.count
    )
    pose = _centred(component)
    for n in range(stacks):
        levels = range(len(range(n, supply.count, stacks)))
        members = [(supply.name, component, pose.moved(z=k * float(size[2]))) for k in levels]
        yield _Cluster(members, size[:2])


def _packed(clusters: list[_Cluster], gap: float, wider: float) -> Iterator[Placed]:
    """Largest first, each as near as it can get to a point in front of the first."""
    lows, highs = np.zeros((0, 2)), np.zeros((0, 2))
    centre = np.zeros(2)
    for cluster in sorted(clusters, key=lambda each: -each.size.prod()):
        half = (cluster.size + gap) / 2
        # Beside each of the others: level with its one end, its middle or its other end.
        beside = np.stack([lows - half, highs + half])
        level = np.stack([lows + half, (lows + highs) / 2, highs - half])
        spots = np.vstack(
            [
                centre,
                *(np.column_stack([b[:, 0], s[:, 1]]) for b in beside for s in level),
                *(np.column_stack([s[:, 0], b[:, 1]]) for b in beside for s in level),
            ]
        )
        reach = (np.abs(spots - centre) + half) / (wider, 1)
        spot = next(
            each
            for each in spots[np.argsort((reach**4).sum(axis=1), kind="stable")]
            if not ((each + half > lows + 1e-6) & (each - half < highs - 1e-6)).all(axis=1).any()
        )
        if not len(lows):
            centre = np.array([0, -0.45 * half[1]])
        lows, highs = np.vstack([lows, spot - half]), np.vstack([highs, spot + half])
        yield from ((n, c, pose.moved(*spot.tolist())) for n, c, pose in cluster.members)
