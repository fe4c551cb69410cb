"""The low house fronts that line the streets."""

from collections.abc import Iterator
from functools import cache

from tabletop.model import Box, Component, Face, Part, Patch, Piece, Pose, Prism, rectangle

from ..rules.board import STREETS
from . import places
from .palette import PAPER, RED, SLATE
from .places import HOUSE_DEPTH, PITCH

_EAVES, _RIDGE = 10.0, 5.0
_FRONTAGE = PITCH / 3
_COUNT = 10
_FIRST = places.distance_to(0) - _FRONTAGE + 5  # any nearer, and two streets' corner houses meet
_SHOP_NUMBERS = (4, 7)  # the houses that stand beside the second and third places
_PLASTER = ("#ead9b8", "#dcc09a", "#f0e4cc", "#d6b495")
_TILES = (SLATE, "#6b7686", "#9c5a41", "#4a5565", "#667080")


@cache
def _front(is_shop: bool) -> Face:
    if is_shop:
        return (Patch(rectangle((0, -1.5), (_FRONTAGE - 4, 6)), "#f3c964"),)
    panes = [(x, y) for x in (-9, -3, 3, 9) for y in (-2.3, 2.4)]
    return tuple(Patch(rectangle(at, (2.6, 3.2)), "#39404d") for at in panes)


def _house(number: int) -> Iterator[Part]:
    """Its street runs along y, and it has a front on both sides."""
    here = Pose.at(0, (number - (_COUNT - 1) / 2) * _FRONTAGE, 0)
    half, is_shop = HOUSE_DEPTH / 2, number in _SHOP_NUMBERS
    plaster, ridge = _PLASTER[number % 4], _RIDGE + number * 7 % 3 - 1

    def coat(shape: Box | Prism, at: Pose, paint: str, top: Face = ()) -> Part:
        return Part(shape, "card", here @ at, paint, top, is_coat=True)

    for side in (-1, 1):
        facing = Pose.at(side * half, 0, _EAVES / 2).turned(90, "x").turned(90 * side)
        yield coat(Box(_FRONTAGE, _EAVES, 0.4), facing, plaster, _front(is_shop))
    roof = ((-half, 0), (half, 0), (half - 3, ridge - 1.2), (0, ridge), (3 - half, ridge - 1.2))
    upright = Pose.at(0, 0, _EAVES - 0.1).turned(90, "x")
    if is_shop:
        stripe = _FRONTAGE / 7
        awning = ((-half - 1, -1), (half + 1, -1), (half + 1, 0.5), (0, 5), (-half - 1, 0.5))
        for n in range(7):
            at = upright.moved(y=(n - 3) * stripe)
            yield coat(Prism(awning, stripe + 0.02), at, (RED, PAPER)[n % 2])
    else:
        yield coat(Prism(roof, _FRONTAGE - 0.6), upright, _TILES[number % 5])
        yield coat(Box(7, 2.6, 6), Pose.at(0, 9 - number % 2 * 18, _EAVES + ridge - 1), "#b06a48")


@cache
def terrace() -> Component:
    block = Box(HOUSE_DEPTH, _COUNT * _FRONTAGE, _EAVES)
    body = Part(block, "card", Pose.at(0, 0, _EAVES / 2), _PLASTER[0])
    return Component("terrace", (body, *(part for n in range(_COUNT) for part in _house(n))))


@cache
def terraces() -> list[Piece]:
    across = (places.STREET_WIDTH + HOUSE_DEPTH) / 2 + 1
    middle = _FIRST + (_COUNT - 1) / 2 * _FRONTAGE
    return [
        Piece(
            f"houses {name} {side}",
            terrace(),
            places.in_street(street, sign * across, middle).turned(
                180 * (places.OUTWARDS[street] < 0)
            ),
            "fixed",
        )
        for street, name in enumerate(STREETS)
        for side, sign in (("west", -1), ("east", 1))
    ]
