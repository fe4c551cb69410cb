"""A sheet of everything in the box, with names and counts."""

import math
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.figures import cameras
from tabletop.figures.drawing import LEADING, Layer, TextLine, width_of, wrapped
from tabletop.figures.pages import PageSize
from tabletop.figures.plans import Plan, Shot
from tabletop.figures.scenes import FigureScene
from tabletop.figures.spec import Figure
from tabletop.figures.symbols import INK, TEXT
from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import corners_of, solid_of, transformed
from tabletop.layouts import Layout
from tabletop.match.inventory import inventory_of
from tabletop.model import Component, Piece, Pose, Slab
from tabletop.render.camera import Camera
from tabletop.render.lighting import shadows_of
from tabletop.render.pictures import SMALLEST_SIDE, Box
from tabletop.rules import Supply

_MOST_SINGLY = 24  # entries, past which the largest sets are each shown as one
_MOST_ENTRIES = 400
_MOST_SHAPES = 9  # of one set, side by side
_ONE_SCALE = 1.8  # things within this factor in size are drawn to the same scale
_ONE_SERIES = 2.6  # or this, if they go down in small steps
_PADDING, _NARROWEST = 6.0, 50.0  # points
_FACING = Camera(pitch=62, is_flat=True)


@dataclass(frozen=True)
class _Entry:
    name: str
    count: int
    pieces: list[Piece]
    low: Floats
    """The corner of what it covers, in mm to the right and up, as the camera sees it."""
    size: Floats
    middle: float
    """Of the thing itself, from the middle of it and its shadow together."""
    unit: float
    """How large one of its pieces looks."""
    scale: float = 1.0


def sheet_of(figure: Figure, scene: FigureScene) -> Plan:
    paper, framing = PageSize(figure), figure.framing
    is_aimed = framing.view != "perspective" or framing.pitch is not None
    camera = replace(cameras.facing(framing, scene.players), is_flat=True) if is_aimed else _FACING
    if camera.pitch < 10:
        raise BadInput("a sheet needs a pitch of 10 degrees or more")
    subject, width, point = scene.subject, paper.width or 0, paper.symbols.point
    if isinstance(subject, Layout):
        supplies = [_singled_out(supply) for supply in subject.supplies]
    else:
        supplies = inventory_of(subject)
    sets = _sets(supplies, _MOST_ENTRIES if figure.role.sheet == "all" else _MOST_SINGLY)
    if not 0 < len(sets) <= _MOST_ENTRIES:
        raise BadInput(f"a sheet holds 1 to {_MOST_ENTRIES} kinds of piece, not {len(sets)}")
    entries = [_entry(members, camera, 0 if is_aimed else -24) for members in sets]
    for shrink in 0.92 ** np.arange(1 if paper.scale else 24):
        scaled = _scaled(entries, width * float(shrink), paper.scale)
        shots, layers, height = _arranged(scaled, camera, width, point)
        if height <= (paper.height or height):
            break
    else:
        raise BadInput("the components do not fit this size; give only a width")
    size = (width, paper.height or height)
    paper.check(*size)
    finish = figure.finish
    if finish.background == "table":
        finish = structs.replace(finish, background="white")
    return Plan(size, paper.dpi, point, finish, tuple(shots), tuple(layers))


def _singled_out(supply: Supply) -> Supply:
    """Cards and tiles may be shown as their deck, but the cubes in a bag keep their own names."""
    is_card = isinstance(supply.component.parts[0].shape, Slab)
    return supply if is_card else structs.replace(supply, group="")


def _sets(supplies: list[Supply], most: int) -> list[list[Supply]]:
    groups: dict[str, list[Supply]] = {}
    for supply in (supply for supply in supplies if supply.group):
        groups.setdefault(supply.group, []).append(supply)
    entries, gathered = len(supplies), set[str]()
    for name, members in sorted(groups.items(), key=lambda item: -len(item[1])):
        # Once one deck is gathered, a smaller one spread out beside it would look odd.
        if entries > most or (gathered and len(members) > 2):
            entries -= len(members) - 1
            gathered.add(name)
    shown = [
        each for each in supplies if each.group not in gathered or each is groups[each.group][0]
    ]
    return [groups[each.group] if each.group in gathered else [each] for each in shown]


def _entry(members: list[Supply], camera: Camera, turn: float) -> _Entry:
    name = members[0].group if len(members) > 1 else members[0].name
    samples = _samples([member.component for member in members])
    pieces = [
        Piece(f"{name} {n}", component, pose)
        for n, (component, pose) in enumerate(zip(samples, _poses(samples, turn), strict=True))
    ]
    points = np.vstack([transformed(solid_of(p.component).vertices, p.pose) for p in pieces])
    seen = np.vstack([points, shadows_of(points)]) @ camera.axes[:2].T
    count = sum(each.count for each in members)
    low, size, own = seen.min(axis=0), np.ptp(seen, axis=0), seen[: len(points), 0]
    middle = float(own.min() + own.max() - size[0]) / 2 - low[0]
    sides = np.max([np.ptp(solid_of(sample).corners, axis=0) for sample in samples], axis=0)
    unit = float(sides[:2].max() + sides[2])
    return _Entry(name[:1].upper() + name[1:], count, pieces, low, size, middle, unit)


def _samples(components: list[Component]) -> list[Component]:
    """Evenly spaced: several if their shapes differ, or else the first, the middle and the last."""
    shapes = {each.parts[0].shape for each in components if not _is_thin(each)}
    chosen = np.linspace(0, len(components) - 1, min(_MOST_SHAPES, max(3, len(shapes))))
    return [components[n] for n in sorted({round(each) for each in chosen.tolist()})]


def _is_thin(component: Component) -> bool:
    width, depth, height = np.ptp(solid_of(component).corners, axis=0).tolist()
    return bool(height < 0.03 * min(width, depth))


def _poses(samples: list[Component], turn: float) -> list[Pose]:
    """Cards fan out, and other things stand in one row or two."""
    poses, along, row = [], 0.0, 0.0
    for n, component in enumerate(samples):
        low, high = np.array(solid_of(component).corners)[::7]
        width, depth, height = (high - low).tolist()
        middle = n - (len(samples) - 1) / 2
        if _is_thin(component) or (len(samples) == 1 and width > 200):
            pose = Pose.at(0.3 * width * middle, -0.03 * depth * abs(middle), n * height)
            # Raised, since a white card on white paper shows only by its shadow.
            raised = max(0, 0.04 * min(width, depth, 100) - height)
            poses.append(pose.turned(-9 * middle).moved(z=raised - low[2]))
            continue
        pose = Pose().turned(turn)
        corners = corners_of([Piece("", component, pose)])
        if len(samples) > 4 and n == (len(samples) + 1) // 2:
            along, row = 0.0, -1.25 * max(width, depth)
        poses.append(pose.moved(along - corners[:, 0].min(), row, -low[2]))
        along += float(np.ptp(corners[:, 0])) + 2
    return poses


def _scaled(entries: list[_Entry], width: float, scale: float | None) -> list[_Entry]:
    """Largest first. Small things are enlarged, but never so far as to outgrow larger ones."""
    head = last = max(entry.unit for entry in entries)
    crowding = min(1.0, math.sqrt(12 / len(entries)))
    scales = {}
    for entry in sorted(entries, key=lambda entry: -entry.unit):
        reach = _ONE_SERIES if entry.unit * 1.3 > last else _ONE_SCALE
        head = head if entry.unit * reach > head else entry.unit
        last = entry.unit
        printed = crowding * width * min(0.3, 0.2 * (head / 100) ** 0.36)
        scales[id(entry)] = scale or min(printed / head, 0.95 * width / entry.size[0])
    return sorted((replace(e, scale=scales[id(e)]) for e in entries), key=lambda e: e.scale)


def _arranged(
    entries: list[_Entry], camera: Camera, width: int, point: float
) -> tuple[list[Shot], list[Layer], int]:
    padding, size = _PADDING * point, TEXT * point
    shots: list[Shot] = []
    layers, top = [], 0
    for row in _rows(entries, width, point):
        spare = (width - sum(cell for _, cell in row)) / len(row)
        cells = [cell + min(spare, 0.5 * cell) for _, cell in row]
        edges = np.cumsum([(width - sum(cells)) / 2, *cells])
        tallest = max(entry.size[1] * entry.scale for entry, _ in row)
        height = max(SMALLEST_SIDE, math.ceil(tallest + 2 * padding))
        texts = [
            wrapped(e.name, size, cell - padding, "sans")
            for (e, _), cell in zip(row, cells, strict=True)
        ]
        for _, alike in groupby(enumerate(row), lambda cell: cell[1][0].scale):
            numbers = [n for n, _ in alike]
            left, right = round(edges[numbers[0]]), round(edges[numbers[-1] + 1])
            middles = [(row[n][0], (edges[n] + edges[n + 1]) / 2) for n in numbers]
            box = (left, top, max(SMALLEST_SIDE, right - left), height)
            shots.append(_shot(middles, camera, box, padding))
        for n, ((entry, _), lines) in enumerate(zip(row, texts, strict=True)):
            x, y = float(edges[n] + edges[n + 1]) / 2, top + height + 0.3 * size
            slack = (cells[n] - padding - max(width_of(line, size, "sans") for line in lines)) / 2
            x += float(np.clip(entry.middle * entry.scale, -max(slack, 0), max(slack, 0)))
            count = TextLine(f"{entry.count} \u00d7", (x, y), 1.1 * size, INK)
            name = (
                TextLine(line, (x, y + (m + 1) * LEADING * size), size, INK, "sans")
                for m, line in enumerate(lines)
            )
            layers.append(Layer("component", (count, *name)))
        top += height + math.ceil((1 + max(map(len, texts))) * LEADING * size + padding / 2)
    return shots, layers, top


def _rows(entries: list[_Entry], width: int, point: float) -> list[list[tuple[_Entry, float]]]:
    """Each entry with the width of its cell, in the fewest rows and those as even as can be."""
    cells = [
        (
            entry,
            max(entry.size[0] * entry.scale + 2 * _PADDING * point, min(width, _NARROWEST * point)),
        )
        for entry in entries
    ]
    if max(cell for _, cell in cells) > width:
        raise BadInput("a component is wider than the sheet; use a larger size or a smaller scale")

    def filled(limit: float) -> list[list[tuple[_Entry, float]]]:
        rows: list[list[tuple[_Entry, float]]] = [[]]
        for entry, cell in cells:
            if rows[-1] and sum(taken for _, taken in rows[-1]) + cell > limit:
                rows.append([])
            rows[-1].append((entry, cell))
        return rows

    return min((filled(width * share) for share in np.linspace(0.5, 1, 21)), key=len)


def _shot(middles: list[tuple[_Entry, float]], camera: Camera, box: Box, padding: float) -> Shot:
    """Stands each entry on the table where it will show above its caption."""
    left, _, width, height = box
    scale, pieces = middles[0][0].scale, []
    for entry, middle in middles:
        wanted = np.array([middle - left - width / 2, padding - height / 2]) / scale
        shift = wanted - entry.low - (entry.size[0] / 2, 0)
        x, y = np.linalg.solve(camera.axes[:2, :2], shift).tolist()
        pieces += [structs.replace(piece, pose=piece.pose.moved(x, y)) for piece in entry.pieces]
    return Shot(pieces, replace(camera, span=height / scale), box)
