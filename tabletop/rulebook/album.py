"""A rulebook's pictures and icons, as files that Typst and a browser can both show."""

import io
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from PIL import Image, ImageOps

from tabletop.common import resources
from tabletop.common.errors import BadInput
from tabletop.faces.svg import read_svg
from tabletop.figures import Built
from tabletop.inputs.userfiles import UserFile
from tabletop.rulebook.markdown import LARGEST_SYMBOL

COLUMN = 84.0  # mm

_LARGEST_PICTURE = 50_000_000  # pixels
_DRAWN = 2000  # pixels along the longer side of an SVG
_SYMBOL = 256  # pixels

Data = dict[str, Any]


class Album:
    """Pictures are JPEG, which keeps a book of photographs to a few megabytes."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def figure(self, built: Built) -> Data:
        width = built.millimetres[0] if built.millimetres else COLUMN
        steps = 0 if built.has_key else len(built.key)
        return self.picture(built.path, width) | {"name": built.name, "steps": steps}

    def picture(self, path: Path, width: float = COLUMN, may_be_symbol: bool = False) -> Data:
        picture = _opened(path)
        is_small = picture.width <= LARGEST_SYMBOL or path.suffix.lower() == ".svg"
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
        return {
            "file": self._add(flat.convert("RGB"), "jpeg", quality=92, subsampling=0),
            "symbol": self._symbol(picture) if may_be_symbol and is_small else None,
            "width": width,
            "shape": picture.width / picture.height,
            "steps": 0,  # call-outs that a numbered list has to explain
        }

    def symbol(self, source: str | Path, colour: str) -> str:
        """The file for an icon's character, or for a user's small picture."""
        if isinstance(source, Path):
            return self._symbol(_opened(source))
        name = f"icon-{ord(source):x}-{colour[1:]}.svg"
        self.files[name] = icon_as_svg(source, colour)
        return name

    def _symbol(self, picture: Image.Image) -> str:
        """It has to stay clear, for a table's tinted rows."""
        return self._add(ImageOps.contain(picture, (_SYMBOL, _SYMBOL)), "png")

    def _add(self, picture: Image.Image, kind: str, **settings: int) -> str:
        picture.save(stream := io.BytesIO(), kind, **settings)
        self.files[name := f"picture-{len(self.files)}.{kind}"] = stream.getvalue()
        return name


@cache
def _icons() -> TTFont:
    return TTFont(resources.asset("fonts/Icons.otf"))


def icon_as_svg(character: str, colour: str) -> bytes:
    font = _icons()
    glyphs = font.getGlyphSet()
    glyph = glyphs[font.getBestCmap()[ord(character)]]
    glyph.draw(pen := SVGPathPen(glyphs))
    top, bottom = font["hhea"].ascent, font["hhea"].descent
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {-top} {glyph.width} {top - bottom}">'
        f'<path transform="scale(1 -1)" fill="{colour}" d="{pen.getCommands()}"/></svg>'
    ).encode()


def _opened(path: Path) -> Image.Image:
    if path.suffix.lower() == ".svg":
        drawing = read_svg(UserFile.at(path))
        width, height = (max(1, round(side * _DRAWN / max(drawing.page))) for side in drawing.page)
        return drawing.image((width, height))
    try:
        with Image.open(path, formats=["PNG", "JPEG", "GIF", "WEBP"]) as opened:
            if opened.width * opened.height > _LARGEST_PICTURE:
                raise Image.DecompressionBombError("it has over 50 million pixels")
            return ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, Image.DecompressionBombError) as error:
        raise BadInput(f"{path}: cannot use it as a picture ({error})") from None
