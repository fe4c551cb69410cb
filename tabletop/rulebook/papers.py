"""A rulebook's paper, and the columns that it has room for. Lengths are millimetres."""

from dataclasses import dataclass
from typing import Annotated

from tabletop.common.errors import BadInput
from tabletop.common.spelling import shown
from tabletop.figures.values import Size
from tabletop.tomlfiles import Node, read

SMALLEST_SIDE, LARGEST_SIDE = 90, 600
GUTTER = 8.0

_NAMED = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
    "b5": (176, 250),
    "letter": (215.9, 279.4),
    "halfletter": (139.7, 215.9),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
_NARROWEST_COLUMN = 70.0


@dataclass(frozen=True)
class BookPaper:
    width: float
    height: float

    @property
    def margin(self) -> float:
        """At the sides and the top. The foot has more, for the page's number."""
        return min(17.0, max(8.0, 0.085 * min(self.width, self.height)))

    @property
    def foot(self) -> float:
        return self.margin + 4

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def text_height(self) -> float:
        return self.height - self.margin - self.foot

    @property
    def columns(self) -> int:
        return max(1, min(3, int((self.text_width + GUTTER) / (_NARROWEST_COLUMN + GUTTER))))

    @property
    def column_width(self) -> float:
        return (self.text_width + GUTTER) / self.columns - GUTTER


def paper_of(typed: str) -> BookPaper:
    """From a name such as "A5" or "a5 landscape", or a size such as "210x210 mm"."""
    name = "".join(filter(str.isalnum, typed.lower())).removeprefix("us").removesuffix("portrait")
    if sides := _NAMED.get(name.removesuffix("landscape")):
        return BookPaper(*sides[:: -1 if name.endswith("landscape") else 1])
    try:
        size = read(Node.of(f"{typed} mm" if typed.strip()[-1:].isdigit() else typed, ""), Size)
    except BadInput:
        size = None
    if not (size and size.is_printed and size.height):
        names = ", ".join(_NAMED).replace("half", "half-")
        raise BadInput(f'paper is a size such as "210x210 mm", or {names}; not {shown(typed)}')
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (size.width, size.height)):
        limits = f"{SMALLEST_SIDE} to {LARGEST_SIDE} mm"
        raise BadInput(f"each side of the paper has to be {limits}, not {shown(typed)}")
    return BookPaper(size.width, size.height)


Paper = Annotated[BookPaper, lambda node: paper_of(read(node, str))]
