"""What a hand does to things where they lie."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.layouts.accessories import counting
from tabletop.model import DieFace, Pose, Vec2
from tabletop.sandbox import decks, mechanisms, overlaps
from tabletop.sandbox.table import Sandbox, extent_of, middle_of
from tabletop.sandbox.things import Item, Thing, item_of

_GAP = 6.0  # mm between a thing and one set beside it
_TOSS_UP, _TOSS_ASIDE, _TOSS_SPIN = 650.0, 70.0, 24.0  # mm/s, mm/s and rad/s
_OVERHANG = 0.3  # of its own width, by which a rider may stick out


def turn_about(axis: str, degrees: float, bearing: float = 0) -> Pose:
    """About "up", or an axis that runs "across" or "away" for someone at that bearing."""
    if axis == "up":
        return Pose().turned(degrees)
    return Pose().turned(-bearing).turned(degrees, "x" if axis == "across" else "y").turned(bearing)


def turned(things: Sequence[Thing], turn: Pose) -> list[Thing]:
    """As one, about their middle."""
    middle = Pose(middle_of(things))
    return [thing.at(middle @ turn @ middle.inverse() @ thing.pose) for thing in things]


def with_riders(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """These, and whatever stands on or in them and would come along."""
    found, waiting = {thing.id: thing for thing in things}, list(things)
    joined = sandbox.joined
    while waiting:
        low, high = (bearer := waiting.pop()).extent
        for other in sandbox.among(sandbox.live.within(low, high)):
            if other.id in found or other.is_locked:
                continue
            if other.is_overlapped and decks.alike(bearer.items[0], other.items[0]):
                continue
            start, end = other.extent
            slack = [_OVERHANG * (end[n] - start[n]) for n in (0, 1)]
            fits = all(low[n] - slack[n] < start[n] and end[n] < high[n] + slack[n] for n in (0, 1))
            if fits and start[2] > low[2] + min(0.5, (high[2] - low[2]) / 2):
                whole = sandbox.among(sorted(joined.get(other.id, [other.id])))
                if not mechanisms.is_anchored(whole) and not found.keys() & {t.id for t in whole}:
                    found |= {each.id: each for each in whole}
                    waiting += whole
    return list(found.values())


def with_partners(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """These, and the rest of their mechanisms."""
    joined, found = sandbox.joined, {thing.id: thing for thing in things}
    for other in sandbox.among(sorted({n for t in things for n in joined.get(t.id, ())})):
        if other.is_locked:
            raise BadInput(f"It is joined to {other.items[0].name}, which is locked.")
        found.setdefault(other.id, other)
    return list(found.values())


def loosened(things: Sequence[Thing]) -> list[Thing]:
    return [structs.replace(thing, mobility="loose") for thing in things]


def turn(sandbox: Sandbox, things: Sequence[Thing], degrees: float) -> None:
    whole = with_riders(sandbox, with_partners(sandbox, things))
    sandbox.set_down(turned(loosened(whole), turn_about("up", degrees)))


def tip(sandbox: Sandbox, things: Sequence[Thing], bearing: float = 0) -> None:
    units = mechanisms.units(loosened(with_partners(sandbox, things)))
    sandbox.set_down([t for unit in units for t in turned(unit, tipping(unit[0], bearing))])


def tipping(thing: Thing, bearing: float) -> Pose:
    """A quarter turn towards the player, about the nearest of its own level axes."""
    return turn_about("across", 90, bearing + math.remainder(heading_of(thing) - bearing, 90))


def heading_of(thing: Thing) -> float:
    axes = (thing.pose.direction(axis) for axis in ((1, 0, 0), (0, 1, 0)))
    x, y, _ = min(axes, key=lambda axis: round(abs(axis[2]), 1))
    return math.degrees(math.atan2(y, x))


def flip(sandbox: Sandbox, things: Sequence[Thing], bearing: float = 0) -> None:
    """A card in a column keeps its place there."""
    for card in (thing for thing in things if thing.is_overlapped):
        sandbox.put(decks.turned_over(card))
        sandbox.landed.append(card)
    if free := [thing for thing in loosened(things) if not thing.is_overlapped]:
        units = mechanisms.units(with_partners(sandbox, free))
        sandbox.set_down([thing for unit in units for thing in flipped(unit, bearing)])


def flipped(things: Sequence[Thing], bearing: float) -> list[Thing]:
    if len(things) == 1 and decks.is_card(things[0].items[0]) and not things[0].joints:
        return [decks.turned_over(things[0])]
    return turned(things, turn_about("away", 180, bearing))


def roll(sandbox: Sandbox, things: Sequence[Thing]) -> None:
    """Tossed from a facing that is wholly random, so that the last roll has no say in the next."""
    rng = sandbox.rng
    for thing in things:
        sandbox.take(thing.id)
    for thing in loosened(things):
        x, y, z, w = (rng.gauss(0, 1) for _ in range(4))
        norm = math.hypot(x, y, z, w)
        facing = turned([thing], Pose(rotation=(x / norm, y / norm, z / norm, w / norm)))
        velocity = (rng.gauss(0, _TOSS_ASIDE), rng.gauss(0, _TOSS_ASIDE), _TOSS_UP)
        x, y, z = (rng.uniform(-_TOSS_SPIN, _TOSS_SPIN) for _ in range(3))
        sandbox.put(sandbox.above_all(facing, by=12)[0], velocity, (x, y, z))


def showing(die: Thing, face: DieFace) -> Thing:
    """Turned on the spot so that it lies level with this face up."""
    x, y, z = face.normal
    lean, towards = math.atan2(math.hypot(x, y), z), math.degrees(math.atan2(y, x))
    facing = Pose().turned(-towards).turned(-math.degrees(lean), "y").turned(towards)
    before, after = (middle_of([each]) for each in (die, die.at(facing)))
    return die.at(facing.moved(*(a - b for a, b in zip(before, after, strict=True))))


def swap(sandbox: Sandbox, old: Thing, new: Thing) -> None:
    """In its place. Whatever stood on the old one is set on the new."""
    borne = with_riders(sandbox, [old, *sandbox.overlapped_on(old)])[1:]
    riders = [sandbox.take(rider.id) for rider in borne]
    sandbox.put(new)
    sandbox.landed.append(new)
    if riders:
        sandbox.set_down(riders)


def lock(sandbox: Sandbox, things: Sequence[Thing], locked: bool) -> None:
    for thing in things:
        sandbox.put(structs.replace(thing, mobility="fixed" if locked else "loose"))


def beside(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """Moved as one to the nearest clear part of the table, or left where they are if it is full."""
    low, high = extent_of(things)
    width, depth = (high[n] - low[n] + _GAP for n in (0, 1))
    return _cleared(sandbox, things, _spiral((max(width, 20), max(depth, 20)), max(sandbox.size)))


def nearby(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """As `beside`, but by the least move that will do."""
    pitch = max(sandbox.size) / 45
    shifts = sorted(_spiral((pitch, pitch), max(sandbox.size) / 1.5), key=lambda s: math.hypot(*s))
    return _cleared(sandbox, things, shifts)


def _cleared(sandbox: Sandbox, things: Sequence[Thing], shifts: Iterable[Vec2]) -> list[Thing]:
    low, high = extent_of(things)
    for x, y in shifts:
        start, end = (low[0] + x, low[1] + y, 0), (high[0] + x, high[1] + y, math.inf)
        is_inside = all(max(-start[n], end[n]) < sandbox.size[n] / 2 - 1 for n in (0, 1))
        if is_inside and all(is_floor(t) for t in sandbox.among(sandbox.live.within(start, end))):
            return [thing.at(thing.pose.moved(x, y)) for thing in things]
    return list(things)


def add(sandbox: Sandbox, things: Sequence[Thing]) -> list[str]:
    """Copies of these, as they stand to one another, where there is room."""
    sandbox.check_room(len(things))
    names = {thing.id: sandbox.new_id() for thing in things}
    copies = [structs.replace(mechanisms.renamed(t, names), id=names[t.id]) for t in things]
    sandbox.make_room_for(copies)
    placed = sandbox.above_all(beside(sandbox, copies), by=0)
    for thing in placed:
        sandbox.put(thing)
    return [thing.id for thing in placed]


def stack(sandbox: Sandbox, things: Sequence[Thing]) -> list[str]:
    """One on another over the first. Cards of a size make a deck."""
    x, y, _ = middle_of(things[:1])
    ordered = _from_the_bottom(sandbox, things)
    for thing in things:
        sandbox.take(thing.id)
    layers: list[Thing] = []
    for thing in loosened([overlaps.marked(thing, False) for thing in ordered]):
        if layers and decks.alike(layers[-1].items[0], thing.items[0]):
            cards = decks.cards_of(layers[-1]) + decks.cards_of(thing)
            layers[-1] = decks.restacked(layers[-1], cards)
        else:
            layers.append(thing)
    landed = []
    for thing in layers:
        at = middle_of([thing])
        landed += sandbox.set_down([thing.at(thing.pose.moved(x - at[0], y - at[1]))])
    return list(dict.fromkeys(landed))


def _from_the_bottom(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """What lies on a thing comes after it. Apart from that, the widest come first."""
    sizes: list[Thing] = []
    widths: dict[str, float] = {}
    for thing in things:
        like = next((other for other in sizes if decks.alike(other.items[0], thing.items[0])), None)
        if like is None and decks.is_card(thing.items[0]):
            sizes.append(thing)
        widths[thing.id] = round(_footprint(like or thing))
    ranks = {name: n for n, name in enumerate(sorted(widths, key=lambda name: -widths[name]))}
    # Things that touch are kept together, under the rank of the first of them.
    heaps: dict[str, set[str]] = {thing.id: {thing.id} for thing in things}
    for thing in things:
        for other in sandbox.among(heaps.keys() & sandbox.live.within(*thing.extent)):
            is_on_it = other.extent[0][2] > (thing.extent[0][2] + thing.extent[1][2]) / 2
            if is_on_it and heaps[other.id] is not heaps[thing.id]:
                heap = heaps[thing.id] | heaps[other.id]
                heaps.update(dict.fromkeys(heap, heap))
    return sorted(things, key=lambda t: (min(map(ranks.__getitem__, heaps[t.id])), t.extent[0][2]))


def edit(sandbox: Sandbox, things: Sequence[Thing], remake: Callable[[Item], Item]) -> None:
    """If any cannot be so changed, none is."""
    changed = []
    for thing in things:
        items = tuple(remake(item).facing(item.is_down) for item in thing.items)
        changed.append(structs.replace(thing, items=items))
    for old, new in zip(things, changed, strict=True):
        if math.dist(sum(old.extent, ()), sum(new.extent, ())) < 1e-3:
            sandbox.put(new)
            continue
        riders = [sandbox.take(rider.id) for rider in with_riders(sandbox, [old])[1:]]
        if whole := sandbox.among(sorted(sandbox.joined.get(old.id, ()))):
            new = structs.replace(sandbox.things[old.id], items=new.items)
            for part in mechanisms.regrown(whole, new):
                sandbox.put(part)
        elif old.is_locked:  # it may be hanging in the air on purpose
            sandbox.put(new.at(new.pose.moved(z=old.extent[0][2] - new.extent[0][2])))
        else:
            sandbox.set_down([new])
        if riders:
            sandbox.set_down(riders)


def count_to(sandbox: Sandbox, counter: Thing, value: int) -> None:
    edit(sandbox, [counter], lambda item: item_of(counting(item.description, value)))


def _footprint(thing: Thing) -> float:
    low, high = structs.replace(thing, pose=Pose()).extent
    return (high[0] - low[0]) * (high[1] - low[1])


def is_floor(thing: Thing) -> bool:
    """Whether it is a board or a mat, on which other things are put."""
    return thing.is_locked and thing.extent[1][2] < 5 and not thing.is_deck


def _spiral(pitch: Vec2, reach: float) -> Iterator[Vec2]:
    """Ring after ring of a grid, east first."""
    for ring in count():
        if ring * min(pitch) > reach:
            return
        side = range(-ring, ring + 1)
        cells = [(x, y) for x in side for y in side if ring in (abs(x), abs(y))]
        for x, y in sorted(cells, key=lambda cell: (abs(cell[1]), -cell[0], cell[1])):
            yield x * pitch[0], y * pitch[1]
