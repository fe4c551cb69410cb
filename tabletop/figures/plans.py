"""A plan is everything that a figure's pixels depend on. This draws one."""

import numpy as np
import shapely
from msgspec import Struct, structs
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from tabletop.figures.drawing import Layer
from tabletop.figures.lenses import studio_of
from tabletop.figures.spec import Finish
from tabletop.model import Piece, Vec2, Vec3
from tabletop.render.camera import Camera, Size
from tabletop.render.lines import draw_lines
from tabletop.render.pictures import PASSES, Box, take_picture
from tabletop.render.renderer import renderer
from tabletop.render.sharpening import sharpened
from tabletop.render.studio.exposing import STUDIO_PASSES, photograph

_GHOST_OPACITY = 0.62
_FADE = 0.05  # of a picture's shorter side
_LINE_WIDTH = 0.5  # points


class GhostMark(Struct, frozen=True):
    piece: Piece
    outlines: tuple[tuple[Vec2, ...], ...]
    """In the plan's pixels."""

    @classmethod
    def of(cls, piece: Piece, shape: BaseGeometry) -> "GhostMark":
        parts = (part for part in shapely.get_parts(shape) if part.area)
        return cls(piece, tuple(tuple(part.exterior.coords) for part in parts))


class Shot(Struct, frozen=True):
    pieces: list[Piece]
    camera: Camera
    box: Box
    ghosts: tuple[GhostMark, ...] = ()
    focus: Vec3 | None = None


class Frame(Struct, frozen=True):
    pieces: list[Piece]
    milliseconds: int
    is_marked: bool = False
    """Whether it is the figure's own position, which carries the marks."""


class Plan(Struct, frozen=True):
    size: Size
    dpi: int | None
    point: float
    """In pixels."""
    finish: Finish
    shots: tuple[Shot, ...]
    layers: tuple[Layer, ...]
    key: tuple[str, ...] = ()
    """The call-outs' texts, by number."""
    frames: tuple[Frame, ...] = ()
    """Of an animation."""


def draw_plan(plan: Plan) -> Image.Image:
    """Without its layers."""
    if not plan.frames:
        renderer().show([])  # or the last scene would decide which of two level faces is on top
    is_clear = plan.finish.background == "transparent"
    if [shot.box[2:] for shot in plan.shots] == [plan.size]:
        return _with_ghosts(plan, plan.shots[0])
    picture = Image.new("RGBA", plan.size) if is_clear else Image.new("RGB", plan.size, "white")
    for shot in plan.shots:
        picture.paste(_with_ghosts(plan, shot), shot.box[:2])
    return picture


def _with_ghosts(plan: Plan, shot: Shot) -> Image.Image:
    """Ghosts are the scene with them in it, blended with the scene without."""
    picture = _taken(plan, shot, shot.pieces, None)
    outlines = [np.subtract(o, shot.box[:2]) for ghost in shot.ghosts for o in ghost.outlines]
    if not outlines:
        return picture
    low = np.vstack(outlines).min(axis=0).astype(int)
    left, top = low.tolist()
    width, height = (np.ptp(np.vstack(outlines), axis=0).astype(int) + 2).tolist()
    mask = Image.new("L", (width, height))
    for outline in outlines:
        ImageDraw.Draw(mask).polygon((outline - low).ravel().tolist(), round(255 * _GHOST_OPACITY))
    imagined = [
        # A hair higher, so that it wins over a piece in the very same place.
        structs.replace(
            ghost.piece, id=f"ghost {n} of {ghost.piece.id}", pose=ghost.piece.pose.moved(z=0.15)
        )
        for n, ghost in enumerate(shot.ghosts)
    ]
    with_ghosts = _taken(plan, shot, [*shot.pieces, *imagined], (left, top, width, height))
    picture.paste(with_ghosts, (left, top), mask)
    return picture


def _taken(plan: Plan, shot: Shot, pieces: list[Piece], part: Box | None) -> Image.Image:
    finish, size = plan.finish, shot.box[2:]
    pieces = sharpened(pieces, shot.camera, size)
    # Seen from its own level, the table is only a line.
    has_table = finish.background == "table" and shot.camera.pitch > 0
    if finish.style == "line":
        picture = draw_lines(pieces, shot.camera, size, _LINE_WIDTH * plan.point, part)
    else:
        fewer = 4 if plan.frames and finish.quality == "final" else 1
        if finish.style == "studio":
            studio, passes = studio_of(finish, shot.focus), STUDIO_PASSES[finish.quality] // fewer
            picture = photograph(pieces, shot.camera, size, studio, passes, not has_table, part)
        else:
            passes = PASSES[finish.quality] // fewer
            picture = take_picture(pieces, shot.camera, size, passes, not has_table, part)
        if not (has_table or part):
            _fade_shadows(picture)
    if picture.mode == "RGB" or finish.background == "transparent":
        return picture
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def _fade_shadows(picture: Image.Image) -> None:
    """Towards the edges, where one that was cut off would show the picture's box on the page."""
    (width, height), reach = picture.size, max(2, round(_FADE * min(picture.size)))
    ramp = np.sin(np.linspace(0, np.pi / 2, reach, dtype=np.float32)) ** 2
    for box, share in (
        ((0, 0, reach, height), ramp[None, :]),
        ((width - reach, 0, width, height), ramp[None, ::-1]),
        ((0, 0, width, reach), ramp[:, None]),
        ((0, height - reach, width, height), ramp[::-1, None]),
    ):
        strip = np.array(picture.crop(box))
        is_shadow = ~strip[..., :3].any(axis=2) & (strip[..., 3] < 255)
        strip[..., 3] = np.where(is_shadow, strip[..., 3] * share, strip[..., 3])
        picture.paste(Image.fromarray(strip), box)
