"""Chooses among packings as a person would, lets the blocks down, and sorts them into layers."""

import itertools
from collections.abc import Sequence

from tabletop.model import Vec3
from tabletop.packing.arranging import EXACT, Block, Item, packings

_GIVE = 2.5  # mm that a block may sag before something else bears it
_LOWERINGS = 4


def neatest(items: Sequence[Item], box: Vec3, known: list[Block]) -> list[Block]:
    """The steadiest and then the lowest, with the large flat things on top if they lie steady."""

    def fault(blocks: list[Block]) -> tuple[float, ...]:
        on_edge = sum(b.axis != 2 and items[b.item].way == "piled" for b in blocks)
        return (on_edge, len(blocks), _unsteady(blocks), round(height_of(blocks), 1))

    found = [let_down(known), *map(let_down, packings(items, box))]
    low, high = 0.0, min(map(height_of, found))
    for _ in range(_LOWERINGS):
        middle = (low + high) / 2
        lower = [
            let_down(each) for each in itertools.islice(packings(items, (*box[:2], middle)), 2)
        ]
        found += lower
        if lower and min(map(fault, lower)) <= min(map(fault, found)):
            high = middle
        else:
            low = middle
    best = min(found, key=fault)
    upturned = let_down([b._replace(at=(*b.at[:2], -b.top)) for b in best])
    return min(best, upturned, key=lambda blocks: (fault(blocks), -_height_of_faces(blocks)))


def height_of(blocks: Sequence[Block]) -> float:
    return max((block.top for block in blocks), default=0.0)


def let_down(blocks: Sequence[Block]) -> list[Block]:
    """Each rests on the floor or on another. The lowest comes first."""
    down: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.at[::-1]):
        rest = height_of([other for other in down if _shared(block, other)])
        down.append(block._replace(at=(*block.at[:2], rest)))
    return sorted(down, key=lambda block: block.at[::-1])


def layers_of(blocks: Sequence[Block]) -> list[int]:
    """From 1, for blocks that have been let down. No block hides another of its own layer."""
    layers: list[int] = []
    for block in blocks:
        under = (n for other, n in zip(blocks, layers, strict=False) if _shared(block, other))
        layers.append(1 + max(under, default=0))
    return layers


def _shared(a: Block, b: Block) -> list[tuple[float, float]]:
    """The spans in x and y that both cover, or nothing."""
    spans = [
        (max(a.at[n], b.at[n]), min(a.at[n] + a.size[n], b.at[n] + b.size[n])) for n in range(2)
    ]
    return spans if all(end - start > EXACT / 10 for start, end in spans) else []


def _unsteady(blocks: Sequence[Block]) -> int:
    """How many have their middle beyond all that bears them."""
    count = 0
    for block in (each for each in blocks if each.at[2] > _GIVE):
        near = (other for other in blocks if -EXACT < block.at[2] - other.top < _GIVE)
        borne = [spans for other in near if (spans := _shared(block, other))]
        count += not all(
            min(s[n][0] for s in borne)
            < block.at[n] + block.size[n] / 2
            < max(s[n][1] for s in borne)
            for n in range(2)
        )
    return count


def _height_of_faces(blocks: Sequence[Block]) -> float:
    return sum(b.size[0] * b.size[1] * (b.at[2] + b.size[2] / 2) for b in blocks)
