"""The table as a glTF 2.0 scene: a node for each piece, and a mesh for each component."""

import base64
import io
import json
import struct
from typing import Any

import numpy as np

from tabletop.common.errors import BadInput
from tabletop.export.gltf_studio import LIGHTS, METRES, TO_Y_UP, Json, Staging
from tabletop.export.subject import Exportable
from tabletop.export.textured import Look, Surface, textured_surfaces
from tabletop.geometry.model_files.gltf import WRAPS
from tabletop.geometry.srgb import levels_of, to_linear
from tabletop.model import Component, Piece, Texture
from tabletop.model.materials import MATERIALS
from tabletop.render.studio.settings import roughness

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_NEAREST, _LINEAR, _TRILINEAR = 9728, 9729, 9987
_WRAP_CODES = {wrap: code for code, wrap in WRAPS.items()}
_TRANSMISSION = "KHR_materials_transmission"


def scene(subject: Exportable, is_binary: bool, staging: Staging | None = None) -> bytes:
    if not subject.pieces:
        raise BadInput(f"{subject.title} has no piece on the table")
    builder = _Builder()
    nodes = [builder.node(piece) for piece in subject.pieces]
    if staging:
        nodes += builder.stage(staging)
    tree: Json = builder.tree | {
        "asset": {"version": "2.0", "generator": "Tabletop"},
        "scene": 0,
        "scenes": [{"name": subject.title, "nodes": nodes}],
        "buffers": [buffer := dict[str, Any](byteLength=len(builder.data))],
    }
    if staging:
        tree["scenes"][0]["extras"] = {"room_light": staging.studio.rig.room}
    used = {name for each in (tree, *tree["materials"]) for name in each.get("extensions", ())}
    if used:
        tree["extensionsUsed"] = sorted(used)
    if not is_binary:
        buffer["uri"] = (
            f"data:application/gltf-buffer;base64,{base64.b64encode(builder.data).decode()}"
        )
        return json.dumps(tree).encode()
    text = json.dumps(tree, separators=(",", ":")).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(builder.data)))
    body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


class _Builder:
    def __init__(self) -> None:
        self.tree: Json = {}
        self.data = bytearray()
        self._meshes: dict[Component, int] = {}
        self._materials: dict[Look, int] = {}
        self._images: dict[bytes, int] = {}

    def node(self, piece: Piece) -> int:
        component, rotation = piece.component, np.array(piece.pose.rotation)
        if component not in self._meshes:
            primitives = [self._primitive(*each) for each in textured_surfaces(component).items()]
            self._meshes[component] = self._add(
                "meshes", name=component.name, primitives=primitives
            )
        *axis, cosine = (rotation / np.linalg.norm(rotation)).tolist()
        return self._add(
            "nodes",
            name=piece.id,
            mesh=self._meshes[component],
            translation=(TO_Y_UP @ piece.pose.position * METRES).tolist(),
            rotation=[*(TO_Y_UP @ axis).tolist(), cosine],
        )

    def stage(self, staging: Staging) -> list[int]:
        self.tree["cameras"] = [staging.lens()]
        self.tree["extensions"] = {LIGHTS: {"lights": staging.lights()}}
        added = (self._add("nodes", **n) for n in (staging.camera_node(), *staging.light_nodes()))
        return [*added, *([self.node(staging.backdrop())] if staging.has_backdrop else [])]

    def _primitive(self, look: Look, surface: Surface) -> Json:
        columns = {
            "POSITION": surface.vertices @ TO_Y_UP.T * METRES,
            "NORMAL": surface.normals @ TO_Y_UP.T,
        }
        if look.is_textured:
            columns["TEXCOORD_0"] = surface.uv
        if (surface.tints != 1).any():
            columns["COLOR_0"] = surface.tints.clip(0, 1)
        if look not in self._materials:
            self._materials[look] = self._material(look)
        indices = self._view(surface.triangles.astype("<u4").tobytes(), target=_INDICES)
        count = surface.triangles.size
        return {
            "attributes": {name: self._vectors(rows) for name, rows in columns.items()},
            "indices": self._add(
                "accessors",
                bufferView=indices,
                componentType=_UNSIGNED_INT,
                count=count,
                type="SCALAR",
            ),
            "material": self._materials[look],
        }

    def _material(self, look: Look) -> int:
        made_of = look.material
        physical: Json = {
            "metallicFactor": float(made_of.finish == "metal"),
            "roughnessFactor": round(roughness(made_of), 3),
        }
        texture = look.texture
        if texture or not look.is_textured:
            physical["baseColorFactor"] = [*to_linear(levels_of(look.colour)).round(5).tolist(), 1]
        else:
            look.image().save(picture := io.BytesIO(), "JPEG", quality=92, subsampling=0)
            texture = Texture(picture.getvalue(), ("clamp", "clamp"))
        if texture:
            physical["baseColorTexture"] = {"index": self._texture(texture)}
        name = made_of.name or next((n for n, m in MATERIALS.items() if m == made_of), "own")
        name = " ".join(filter(None, (name, look.paint, "printed" if look.face else "")))
        clear = {"extensions": {_TRANSMISSION: {"transmissionFactor": 0.85}}}
        extra: Json = clear if made_of.finish == "clear" else {}
        if look.is_two_sided:
            extra["doubleSided"] = True
        if texture and texture.cutoff:
            extra |= {"alphaMode": "MASK", "alphaCutoff": texture.cutoff}
        return self._add("materials", name=name, pbrMetallicRoughness=physical, **extra)

    def _texture(self, texture: Texture) -> int:
        if texture.image not in self._images:
            kind = "image/png" if texture.image.startswith(b"\x89PNG") else "image/jpeg"
            view = self._view(texture.image)
            self._images[texture.image] = self._add("images", bufferView=view, mimeType=kind)
        sampler = {
            "magFilter": _NEAREST if texture.is_pixelated else _LINEAR,
            "minFilter": _TRILINEAR,
            "wrapS": _WRAP_CODES[texture.wraps[0]],
            "wrapT": _WRAP_CODES[texture.wraps[1]],
        }
        if sampler not in (samplers := self.tree.setdefault("samplers", [])):
            samplers.append(sampler)
        source = self._images[texture.image]
        return self._add("textures", source=source, sampler=samplers.index(sampler))

    def _vectors(self, rows: np.ndarray) -> int:
        rows = rows.astype("<f4")
        return self._add(
            "accessors",
            bufferView=self._view(rows.tobytes(), target=_VERTICES),
            componentType=_FLOAT,
            count=len(rows),
            type=f"VEC{rows.shape[1]}",
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )

    def _view(self, data: bytes, **fields: int) -> int:
        start = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self._add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **fields)

    def _add(self, kind: str, /, **fields: object) -> int:
        self.tree.setdefault(kind, []).append(fields)
        return len(self.tree[kind]) - 1
