"""Line drawings for black-and-white print: ink along edges, and hatching for colour."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray
from panda3d import core
from PIL import Image

from tabletop.faces import draw_face
from tabletop.geometry.fittings import with_fittings
from tabletop.geometry.meshes import mesh_of
from tabletop.geometry.srgb import lightness_of
from tabletop.model.materials import material
from tabletop.model.pieces import Part, Piece
from tabletop.model.shapes import Shape
from tabletop.render.camera import Camera, Size
from tabletop.render.device import Pixels, Target, Uniform, device
from tabletop.render.models import model, part_groups, shader
from tabletop.render.pictures import Box, check_size, tiles
from tabletop.render.renderer import put

Mask = NDArray[np.bool_]

_TILE = 700
_MOST_SIDES = 20
_DEPTH_STEPS = 2.0  # to the width of a sample
_JUMP = 14  # steps by which the depth has to break for there to be an edge
_HEAVIER = 1.6  # a part's outline than the edges within it
_DARK = 60
_HATCHING = 3.6  # line widths
_MUCH_PRINTED, _MANY_TONES = 0.25, 16  # of a face, and the spread of its greys out of 255


def draw_lines(
    pieces: Sequence[Piece], camera: Camera, size: Size, width: float, part: Box | None = None
) -> Image.Image:
    """Black on white where there are pieces, and transparent elsewhere. `width` is in pixels."""
    check_size(size)
    device()
    samples, part = 3 if width < 2 else 2, part or (0, 0, *size)
    width = min(max(width, 0.7), 40)
    rim = math.ceil(width * _HEAVIER) + 1  # an edge just outside a tile still inks it
    root = _scene(with_fittings(pieces))
    away = camera.axes[2] * _DEPTH_STEPS * samples * size[1] / camera.span
    root.set_shader_input("away", (*away.tolist(), 0))
    to_clip, hatching = Uniform(root, "to_clip", is_matrix=True), Uniform(root, "hatching")
    picture, boxes = Image.new("RGBA", part[2:]), list(tiles(part, _TILE))
    across, down = (side + 2 * rim for side in boxes[0][2:])
    target = Target.for_colour((across * samples, down * samples))
    try:
        for left, top, *_ in boxes:
            to_clip.set(camera.to_clip(size, (left - rim, top - rim, across, down)))
            corner = (left * samples, -(top + down) * samples)
            hatching.set((*corner, round(_HATCHING * width * samples), 0))
            target.draw(root)
            inked = _inked(target.pixels(), width * samples).reduce(samples)
            inked = inked.crop((rim, rim, across - rim, down - rim)).convert("RGBA")
            picture.paste(inked, (left - part[0], top - part[1]))
    finally:
        target.close()
    return picture


def _scene(pieces: Sequence[Piece]) -> core.NodePath:
    root, numbers = core.NodePath("lines"), count()
    root.set_shader(shader("lines"), 10)
    root.set_shader_inputs(print_map=(0, 0, 0, 0), print=core.Texture())
    for piece in pieces:
        node = model(piece.component, piece.id)
        node.reparent_to(root)
        put(node, piece.pose)
        for child, (part, *_) in zip(
            node.get_children(), part_groups(piece.component), strict=True
        ):
            sides = _flat_sides(part.shape)
            finish = material(part.material).finish
            is_bare = finish == "cloth" or (finish in ("wood", "metal") and not part.paint)
            tone = lightness_of(part.paint or material(part.material).colour)
            if tone < 0.5 and _is_illustrated(part):
                # Pale print on a whitened ground is turned black, which would blot out a picture.
                child.set_shader_input("ink", (tone, tone, tone, 0))
                is_bare = False
            normals = [core.LVecBase4f(*normal, 0) for normal in sides]
            child.set_shader_inputs(
                part=(next(numbers) % 3000, len(sides), is_bare, 0),
                sides=normals + [core.LVecBase4f()] * (_MOST_SIDES - len(sides)),
            )
    return root


@lru_cache(maxsize=64)
def _is_illustrated(part: Part) -> bool:
    """Whether a face has pictures or panels, rather than only lettering and symbols."""
    for face in filter(None, (part.top, part.bottom)):
        (left, low, _), (right, high, _) = mesh_of(part.shape).bounds
        small = np.asarray(draw_face(face, (left, low), (right, high), (96, 96)).convert("LA"))
        greys = small[small[..., 1] > 230, 0]
        if len(greys) > _MUCH_PRINTED * small[..., 0].size and greys.std() > _MANY_TONES:
            return True
    return False


@lru_cache(maxsize=1024)
def _flat_sides(shape: Shape) -> list[list[float]]:
    """The normals of a shape's flat sides. Bevels, and the facets of a curve, are none."""
    mesh = mesh_of(shape)
    normals, of_face = np.unique(mesh.face_normals.round(2) + 0.0, axis=0, return_inverse=True)
    areas = np.bincount(of_face.ravel(), mesh.area_faces)
    largest = np.argsort(-areas, kind="stable")[:200]
    near = normals[largest] @ normals.T > math.cos(math.radians(32))
    stands_out = areas[largest] > 0.6 * (near @ areas)
    sides = normals[largest[stands_out]][:_MOST_SIDES]
    return [(side / np.linalg.norm(side)).tolist() for side in sides if side.any()]


def _inked(pixels: Pixels, width: float) -> Image.Image:
    depths, tones = pixels[..., 0], pixels[..., 3]
    faces = pixels[..., 2].astype(np.int32) * 256 + pixels[..., 1]
    parts = (faces - 1) // (_MOST_SIDES + 1)
    outlines, edges = _changes(parts), _changes(faces)
    for axis in (0, 1):
        bends = np.diff(depths, 2, axis).view(np.int8)  # which undoes the wrapping round
        breaks = (bends > _JUMP) | (bends < -_JUMP)
        edges |= np.pad(breaks, [(1, 1) if axis == each else (0, 0) for each in (0, 1)])
    ink = _thickened(edges, 0.8 * width) | _thickened(outlines, 0.8 * width * _HEAVIER)
    grey = np.where(ink, np.uint8(0), tones)
    # Ink would not show on black, so there an edge is left white.
    on_black = ~_thickened((tones > _DARK) | (faces == 0), width * _HEAVIER)
    grey[on_black & _thickened(edges, 0.7 * width)] = 255
    alpha = (ink | (faces > 0)) * np.uint8(255)
    return Image.merge("LA", [Image.fromarray(grey), Image.fromarray(alpha)])


def _changes(numbers: NDArray[np.int32]) -> Mask:
    changes = np.zeros(numbers.shape, dtype=bool)
    changes[1:] |= numbers[1:] != numbers[:-1]
    changes[:, 1:] |= numbers[:, 1:] != numbers[:, :-1]
    return changes


def _thickened(mask: Mask, width: float) -> Mask:
    """Grown by an octagon, which is near enough to a round pen."""
    for step in range(round((width - 1) / 2)):
        grown = mask.copy()
        grown[1:] |= mask[:-1]
        grown[:-1] |= mask[1:]
        mask = grown.copy() if step % 2 else mask
        grown[:, 1:] |= mask[:, :-1]
        grown[:, :-1] |= mask[:, 1:]
        mask = grown
    return mask
