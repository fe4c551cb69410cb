"""Sorts a game's components into lots: decks, stacks, sheets, loose pieces and the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.kit.cards import CARD_THICKNESS
from tabletop.model import Component, Part, Pouch, Vec3
from tabletop.packing.grains import Grain, grain_of
from tabletop.rules import Supply

Kind = Literal["deck", "stack", "board", "cloth", "loose", "solid"]
Heap = tuple[tuple[Grain, int], ...]
"""So many of each piece."""

MOST_PIECES, MOST_SHAPES = 20_000, 300

_SLEEVE_MARGIN, _SLEEVE_AIR = 3.0, 0.1  # mm
_FILM_DENSITY = 0.9e-3  # g/mm3, of polypropylene
_EMPTY_BAG = 3.0  # mm
_BAG_CLOTH = 300e-6  # g/mm2
_LONGEST_CARD, _NARROWEST_CARD, _THICKEST_CARD = 130.0, 40.0, 0.6
_THICKEST_FOLDED = 4.0
_WIDEST_CHIT, _LARGEST_LOOSE = 35.0, 33.0**3
_LONGEST_LOOSE, _LONGEST_LOOSE_BLOCK = 75.0, 42.0  # blocks are soon laid in rows
_FEW = 5  # loose pieces, which share a well with other odd ones
_LONGEST_NAME = 44


class Lot(NamedTuple):
    name: str
    kind: Kind
    heap: Heap
    """Only a loose lot has more than one shape."""
    grams: float
    size: Vec3
    """Of one piece as it is packed: a card in its sleeve, or a bag once it is empty."""
    members: tuple[tuple[str, int], ...]
    """The names and counts of what it is made up of."""
    looks: tuple[Component, ...] = ()
    """Each loose piece, in the order of the heap."""

    @property
    def pieces(self) -> int:
        return pieces_in(self.heap)


class _Entry(NamedTuple):
    supply: Supply
    kind: Kind
    grain: Grain
    size: Vec3
    copies: int
    grams: float


def pieces_in(heap: Heap) -> int:
    return sum(copies for _, copies in heap)


def lots_of(supplies: Iterable[Supply], film: float = 0) -> list[Lot]:
    """Cards are in sleeves, if their film has a thickness."""
    supplies = [each for each in supplies if each.count > 0 and _solid_parts(each)]
    if not supplies:
        raise BadInput("there is no piece to pack")
    if (total := sum(each.count for each in supplies)) > MOST_PIECES:
        raise BadInput(f"a box is packed with up to {MOST_PIECES:,} pieces, not {total:,}")
    shapes = {tuple((p.shape, p.pose) for p in _solid_parts(each)) for each in supplies}
    if len(shapes) > MOST_SHAPES:
        raise BadInput(f"a box is packed with up to {MOST_SHAPES} shapes, not {len(shapes):,}")
    alike: dict[object, list[_Entry]] = {}
    for entry in (_entry(each, film) for each in supplies):
        shape = entry.grain.stand_in.parts[0].shape if entry.kind == "loose" else entry.size
        alike.setdefault((entry.kind, shape), []).append(entry)
    sets: dict[object, list[_Entry]] = {}
    for key, entries in alike.items():
        groups = {each.supply.group for each in entries}
        is_a_set = entries[0].kind == "loose" and len(groups) == 1 and groups != {""}
        sets.setdefault(groups.pop() if is_a_set else key, []).extend(entries)
    odd = [e for e in sets.values() if e[0].kind == "loose" and sum(x.copies for x in e) <= _FEW]
    lots = [entries for entries in sets.values() if entries not in odd]
    lots += [[each for entries in odd for each in entries]] if odd else []
    names = {each.name for each in supplies}  # what is in a bag does not go by the bag's name
    in_groups = Counter(each.group for each in supplies if each.group not in names)
    return [_lot(entries, in_groups) for entries in lots]


def _solid_parts(supply: Supply) -> tuple[Part, ...]:
    """Without their printing, so that what differs only in that is worked out once."""
    parts = supply.component.parts + supply.unseen
    return tuple(Part(p.shape, p.material, p.pose) for p in parts if not p.is_coat)


@lru_cache(maxsize=4096)
def _grams(parts: tuple[Part, ...]) -> float:
    return solid_of(Component("piece", parts)).mass.grams


def _entry(supply: Supply, film: float) -> _Entry:
    parts = _solid_parts(supply)
    grain, copies = grain_of(parts), supply.count
    (a, b, c), kind = grain.size, _kind(supply, parts, grain)
    grams = _grams(parts) * copies
    if isinstance(bag := parts[0].shape, Pouch):  # the table shows it full
        a, b, c = max(bag.width, bag.depth), min(bag.width, bag.depth), _EMPTY_BAG
        if isinstance(parts[0].material, str):  # or else its user has weighed it
            grams = 2 * a * b * _BAG_CLOTH * copies
    if kind == "deck" and supply.component.name == "deck":  # one block stands for many cards
        cards = max(1, round(c / CARD_THICKNESS))
        c, copies = c / cards, copies * cards
    if kind == "deck" and film:
        a, b, c = a + _SLEEVE_MARGIN, b + _SLEEVE_MARGIN, c + 2 * film + _SLEEVE_AIR
        grams += 2 * a * b * film * _FILM_DENSITY * copies
    return _Entry(supply, kind, grain, (a, b, round(c, 6)), copies, grams)


def _kind(supply: Supply, parts: tuple[Part, ...], grain: Grain) -> Kind:
    a, b, c = grain.size
    is_sheet = len(parts) == 1 and c <= _THICKEST_FOLDED and a > _LONGEST_CARD
    name = supply.component.name
    has_a_cards_size = c <= _THICKEST_CARD and b >= _NARROWEST_CARD and a <= _LONGEST_CARD
    if isinstance(parts[0].shape, Pouch) or (is_sheet and _named(parts[0]) in ("cloth", "felt")):
        return "cloth"
    if name == "deck" or (name == "card" and c < 1) or (has_a_cards_size and name != "sticker"):
        return "deck"
    if is_sheet and _named(parts[0]) in ("card", "cardboard"):
        return "board"
    if c < b / 3 and (a > _WIDEST_CHIT or c < 1):
        return "stack"
    longest = _LONGEST_LOOSE if grain.volume < 0.6 * a * b * c else _LONGEST_LOOSE_BLOCK
    return "loose" if a <= longest and a * b * c <= _LARGEST_LOOSE else "solid"


def _named(part: Part) -> str:
    return part.material if isinstance(part.material, str) else part.material.name


def _lot(entries: Sequence[_Entry], in_groups: Counter[str]) -> Lot:
    shapes: dict[object, list[_Entry]] = {}
    members: Counter[str] = Counter()
    for each in entries:
        shapes.setdefault(each.grain.stand_in, []).append(each)
        members[each.supply.name] += each.copies
    heap = tuple((same[0].grain, sum(each.copies for each in same)) for same in shapes.values())
    first = entries[0]
    looks = tuple(
        each.supply.component
        for same in (shapes.values() if first.kind == "loose" else ())
        for each in same
        for _ in range(each.copies)
    )
    size = max(each.size for each in entries)
    grams = sum(each.grams for each in entries)
    return Lot(
        _name(entries, in_groups), first.kind, heap, grams, size, tuple(members.items()), looks
    )


def _name(entries: Sequence[_Entry], in_groups: Counter[str]) -> str:
    """By the groups that it has all of, by the words that all its names have, or as a list."""
    supplies = [each.supply for each in entries]
    names = list(dict.fromkeys(each.name for each in supplies))
    whole = {g for g, n in Counter(each.group for each in supplies).items() if n == in_groups[g]}
    called = list(dict.fromkeys((e.group in whole and e.group) or e.name for e in supplies))
    split = [name.replace(",", " ").split() for name in names]
    words = _shared_start(split) or _shared_start([each[::-1] for each in split])[::-1]
    if len(names) == 1:
        is_a_bag = isinstance(supplies[0].component.parts[0].shape, Pouch)
        is_plain = not is_a_bag or re.search("(?i)bag|pouch|sack", names[0])
        name = names[0] if is_plain else f"{names[0]} bag"
    elif len(called) > 1 and re.search(r"[^\W\d]{3}", " ".join(words)):
        name = " ".join(words)
    elif entries[0].kind == "deck" and len(called) > 1 and len(", ".join(called)) > _LONGEST_NAME:
        name = "cards"
    else:
        name = listed(called, _LONGEST_NAME)
    return name[:1].upper() + name[1:]


def _shared_start(names: list[list[str]]) -> list[str]:
    columns = zip(*names, strict=False)
    return [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]


def listed(names: Sequence[str], longest: int = 120) -> str:
    """Such as "a, b and 3 more"."""
    kept = len(names)
    while kept > 1 and len(", ".join(names[:kept])) > longest:
        kept -= 1
    *first, last = names if len(names) - kept < 2 else [*names[:kept], f"{len(names) - kept} more"]
    return f"{', '.join(first)} and {last}" if first else last
