"""The process's one OpenGL context, and offscreen buffers on it."""

import atexit
import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from tabletop.common.errors import MissingSystemPart
from tabletop.geometry.meshes import Floats
from tabletop.system import libraries

Pixels = NDArray[np.uint8]

_SETTINGS = """
gl-version 3 2
notify-level fatal
default-directnotify-level fatal
textures-power-2 none
sync-video false
auto-flip false
"""


class Device:
    def __init__(self) -> None:
        libraries.require(libraries.OPENGL)
        core.load_prc_file_data("", _SETTINGS)
        self.engine = core.GraphicsEngine.get_global_ptr()
        atexit.register(self.engine.remove_all_windows)  # or GLX aborts as Python exits
        # EGL needs no display, and reaches a GPU as well as GLX does.
        for module in ["p3headlessgl", "pandagl"] if sys.platform == "linux" else ["pandagl"]:
            pipe = core.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
            self.host = pipe and pipe.is_valid() and self.open(pipe, (16, 16), None, bits=8)
            if self.host:
                self.host.set_active(False)
                return
        line = libraries.install_line(libraries.DRIVERS)
        advice = f" To install one:\n  {line}" if sys.platform == "linux" else ""
        raise MissingSystemPart(f"no driver for OpenGL 3.2 was found.{advice}")

    def open(self, pipe: Any, size: tuple[int, int], host: Any, bits: int) -> Any:
        """With so many bits to each channel of colour, or with none."""
        wanted = core.FrameBufferProperties()
        wanted.set_depth_bits(24)
        if bits:
            wanted.set_rgb_color(True)
            wanted.set_float_color(bits > 8)
            wanted.set_rgba_bits(bits, bits, bits, bits)
        window, flags = core.WindowProperties.size(*size), core.GraphicsPipe.BF_refuse_window
        shared = (host.get_gsg(), host) if host else ()
        return self.engine.make_output(pipe, "buffer", 0, wanted, window, flags, *shared)


device = cache(Device)


class Target:
    """An offscreen buffer into which any scene graph can be drawn."""

    def __init__(self, size: tuple[int, int], plane: int, mode: int, bits: int = 8) -> None:
        self.size = size
        self.texture = core.Texture()
        host = device().host
        is_colour = plane == core.GraphicsOutput.RTP_color
        self._buffer = device().open(host.get_pipe(), size, host, bits * is_colour)
        if not self._buffer:
            raise MissingSystemPart(f"OpenGL would not make a picture of {size[0]} x {size[1]}")
        self._buffer.add_render_texture(self.texture, mode, plane)
        self._buffer.set_clear_color((0, 0, 0, 0))
        self._buffer.set_clear_color_active(is_colour)
        self._buffer.set_clear_depth_active(True)
        self._buffer.set_active(False)
        # Shaders are handed their own matrices, so this camera only says what to draw.
        self._camera = core.Camera("camera")
        self._camera.set_cull_bounds(core.OmniBoundingVolume())
        self._buffer.make_display_region().set_camera(core.NodePath(self._camera))

    @classmethod
    def for_colour(cls, size: tuple[int, int]) -> "Target":
        return cls(size, core.GraphicsOutput.RTP_color, core.GraphicsOutput.RTM_copy_ram)

    @classmethod
    def for_light(cls, size: tuple[int, int], read_back: bool) -> "Target":
        """Four floats to a pixel, which may go past 0 and 1."""
        output = core.GraphicsOutput
        mode = output.RTM_copy_ram if read_back else output.RTM_bind_or_copy
        return cls(size, output.RTP_color, mode, bits=32)

    @classmethod
    def for_depth(cls, side: int, read_back: bool) -> "Target":
        output = core.GraphicsOutput
        mode = output.RTM_copy_ram if read_back else output.RTM_bind_or_copy
        return cls((side, side), output.RTP_depth, mode)

    def draw(self, root: core.NodePath) -> None:
        self._camera.set_scene(root)
        self._buffer.set_active(True)
        device().engine.render_frame()
        self._buffer.set_active(False)
        # With no ShowBase, nothing else frees the states that Panda3D interns.
        core.TransformState.garbage_collect()
        core.RenderState.garbage_collect()

    def pixels(self) -> Pixels:
        """Rows of blue, green, red and alpha, from the top down."""
        data = np.frombuffer(self.texture.get_ram_image(), np.uint8)
        return data.reshape(self.size[1], self.size[0], 4)[::-1].copy()

    def light(self) -> NDArray[np.float32]:
        """Rows of blue, green, red and alpha, from the bottom up, until it is drawn again."""
        data = np.frombuffer(self.texture.get_ram_image(), np.float32)
        return data.reshape(self.size[1], self.size[0], 4)

    def depths(self) -> Floats:
        """From 0 to 1, in rows from the bottom up."""
        kinds: dict[int, Any] = {
            core.Texture.T_float: np.float32,
            core.Texture.T_unsigned_short: np.uint16,
        }
        kind = kinds.get(self.texture.get_component_type(), np.uint32)
        data = np.frombuffer(self.texture.get_ram_image(), kind).reshape(self.size[1], -1)
        return np.asarray(data / (1 if kind is np.float32 else np.iinfo(kind).max), dtype=float)

    def close(self) -> None:
        device().engine.remove_window(self._buffer)
        self.texture.release_all()


class Uniform:
    """A shader input that changes in place, so that the scene graph's states need not."""

    def __init__(self, node: core.NodePath, name: str, is_matrix: bool = False) -> None:
        self._is_matrix = is_matrix
        self._array = (core.PTA_LMatrix4f if is_matrix else core.PTA_LVecBase4f).empty_array(1)
        node.set_shader_input(name, self._array)

    def set(self, value: Floats | tuple[float, ...]) -> None:
        self._array[0] = to_panda(np.asarray(value)) if self._is_matrix else core.LVecBase4f(*value)


def to_panda(matrix: Floats) -> core.LMatrix4f:
    return core.LMatrix4f(*matrix.T.ravel().tolist())
