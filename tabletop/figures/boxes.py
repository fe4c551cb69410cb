"""A game's box, with its title and cover, standing behind the components."""

import colorsys
import io
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image

from tabletop.faces.images import pixels
from tabletop.figures.extents import extent_of
from tabletop.figures.play import is_mat
from tabletop.geometry.srgb import colour_of
from tabletop.inputs.userfiles import HeldFile, UserFile
from tabletop.model import Box, Component, Face, Part, Patch, Piece, Pose, Slab, Stroke, Text, Vec2
from tabletop.model.artwork import Mark, Picture, rectangle
from tabletop.render.camera import Camera
from tabletop.render.sharpening import sharpened
from tabletop.render.studio.exposing import STUDIO_PASSES, photograph
from tabletop.render.studio.settings import Studio

BOX = "game box"
"""Its id, by which marks and `frame` can name it."""

_WIDTHS = (150.0, 400.0)  # mm
_HEIGHT, _THICKNESS = 0.8, 0.2  # of its width
# How far right it goes for each step back, and the degrees by which it turns to show a side.
_BESIDE, _BEHIND = (1.25, 32.0), (0.25, 20.0)
_COAT, _CLEARANCE = 0.05, 10.0  # mm
_CREAM = "#fbf3df"
_ART_SIZE = (1000, 540)


@dataclass(frozen=True)
class Cover:
    title: str
    blurb: str
    facts: str
    art: UserFile
    is_whole: bool = False
    """The art is the whole front, so no words go over it."""


def art_from(pieces: list[Piece], play: list[Piece]) -> UserFile:
    """For a box that has none: a close photograph of its own pieces."""
    camera = Camera(bearing=24, pitch=38).framing(extent_of(play), _ART_SIZE, 0).zoomed(1.45)
    studio = Studio("softbox", "slate", blur=1.2)
    shown = sharpened(pieces, camera, _ART_SIZE)
    photograph(shown, camera, _ART_SIZE, studio, STUDIO_PASSES["draft"]).save(
        data := io.BytesIO(), "JPEG", quality=92
    )
    return HeldFile.of("cover.jpg", data.getvalue())


def box_behind(
    pieces: list[Piece], play: list[Piece], cover: Cover, bearing: float, is_wide: bool
) -> Piece:
    """As large as suits the play, and as close behind it as it can stand clear of every piece.

    In a wide picture it is also to the right, where it faces the key lamp and shades nothing.
    """
    axes = Camera(bearing=bearing, pitch=90).axes
    seen = extent_of(play) @ axes.T
    width = float(np.clip(0.66 * np.ptp(seen[:, 0]), *_WIDTHS))
    aside, askew = _BESIDE if is_wide and np.ptp(seen[:, 0]) < 2 * width else _BEHIND
    # In the box's own axes, where it is a rectangle that slides away from the play's middle.
    own = Camera(bearing=bearing - askew, pitch=90).axes[:2]
    at = own @ ((seen.min(axis=0) + seen.max(axis=0)) / 2 @ axes)
    away = own @ (aside * axes[0] + axes[1])
    outlines = [shapely.MultiPoint(extent_of([piece]) @ own.T).convex_hull for piece in pieces]
    solid = shapely.STRtree([o for o, p in zip(outlines, pieces, strict=True) if not is_mat(p)])
    half = np.array([width, _THICKNESS * width]) / 2 + _CLEARANCE
    everything = shapely.MultiPoint(extent_of(play) @ own.T).convex_hull
    footprint = shapely.box(*(at - half), *(at + half))
    while footprint.intersects(everything) or len(solid.query(footprint, "intersects")):
        at = at + 3 * away
        footprint = shapely.box(*(at - half), *(at + half))
    under = (p for p, o in zip(pieces, outlines, strict=True) if o.contains(footprint.centroid))
    floor = max((float(extent_of([mat])[:, 2].max()) for mat in under), default=0)
    x, y, _ = (at @ own).tolist()
    pose = Pose.at(x, y, floor + _HEIGHT * width / 2).turned(90, "x").turned(bearing - askew)
    return Piece(BOX, _box(cover, width), pose, "fixed")


def _box(cover: Cover, width: float) -> Component:
    """Lying face up. Its lid is printed on the front and round the sides."""
    height, thickness, colour = _HEIGHT * width, _THICKNESS * width, _colour_of(cover.art)
    deep = 0.86 * thickness
    lid = Pose.at(0, 0, (thickness - deep) / 2)
    front = _front(cover, (width, height), colour)
    parts = [
        Part(Slab(width, height, deep, 1.2), "card", lid, colour, front),
        Part(Box(width - 4, height - 4, thickness - 2), "card", Pose.at(0, 0, -1), colour),
    ]
    for turn, length, out in ((90, height, width), (180, width, height), (270, height, width)):
        pose = lid @ Pose().turned(turn) @ Pose.at(0, -out / 2, 0).turned(90, "x")
        if turn == 180:  # the top, which is read from the front
            pose = pose @ Pose().turned(180)
        words = Text(cover.title, (0, 0), (0.8 * length, 0.6 * deep), 0.42 * deep, _CREAM, "title")
        label = Box(length - 4, deep - 3, _COAT)
        parts.append(Part(label, "card", pose, colour, (words,), is_coat=True))
    return Component(BOX, tuple(parts))


def _front(cover: Cover, size: Vec2, colour: str) -> Face:
    width, height = size
    if cover.is_whole:
        return (Picture(cover.art, (0, 0), size),)
    head, foot = 0.25 * height, 0.085 * height if cover.facts else 0
    top, bottom = height / 2 - head, foot - height / 2
    title = 0.62 * head if cover.blurb else 0.8 * head
    marks: list[Mark] = [
        Picture(cover.art, (0, (top + bottom) / 2), (width, top - bottom)),
        Patch(rectangle((0, top + head / 2), (width, head)), "#00000040", "#00000000"),
        Stroke(((-width, top), (width, top)), 0.006 * height, _CREAM),
        Text(
            cover.title,
            (0, height / 2 - 0.1 * head - title / 2),
            (0.88 * width, title),
            0.5 * head,
            _CREAM,
            "title",
        ),
    ]
    for words, y, room in (
        (cover.blurb, top + 0.18 * head, 0.22 * head),
        (cover.facts, bottom - foot / 2, 0.7 * foot),
    ):
        if words:
            marks.append(Text(words, (0, y), (0.88 * width, room), 0.036 * height, _CREAM, "bold"))
    return tuple(marks)


def _colour_of(art: UserFile) -> str:
    """A deep shade of the art's strongest hue, on which pale lettering reads."""
    small = pixels(art, (48, 48)).convert("RGB").resize((48, 48), Image.Resampling.BOX)
    hues, saturations, values = np.asarray(small.convert("HSV"), float).reshape(-1, 3).T
    weights = np.bincount((hues // 16).astype(int), saturations**2 * values, 16).astype(float)
    weights[1:3] *= 0.12  # wood and yellow, whose deep shades are mud
    hue = (int(weights.argmax()) + 0.5) / 16 if weights.max() > 0 else 0.6
    return colour_of(colorsys.hsv_to_rgb(hue, 0.76, 0.46))
