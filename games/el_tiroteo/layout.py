"""Every piece on the table, for a state."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tabletop import kit
from tabletop.model import Piece, Pose

from . import boards, components, faces, places, scenery
from .goods import GOODS, KINDS, METAL, WATER
from .land import LAND, NAMES, STOCKS, TERRAIN
from .palette import SEATS
from .places import BOARD, TOKEN, on_plan
from .state import Tiroteo

_CARD = kit.CARD_THICKNESS


class Stack(NamedTuple):
    name: str
    kind: int
    at: Pose
    height: int
    """In tokens."""


def lay_out(state: Tiroteo) -> list[Piece]:
    return [
        *_furniture(state),
        *_history(state),
        *_cards(state),
        *_figures(state),
        *tokens(state),
        *(die for n in (0, 1) for die in kit.thrown(f"die {n}", state.trays[n], places.TRAYS[n])),
    ]


def _furniture(state: Tiroteo) -> Iterator[Piece]:
    yield Piece("map", boards.map_board(), places.MAP.moved(z=-BOARD), "fixed")
    yield Piece("town plan", boards.town_board(state.rules), places.PLAN.moved(z=-BOARD), "fixed")
    yield from _SCENERY
    for seat, player in enumerate(state.players):
        at = places.mat(state, seat).moved(z=-places.MAT_THICKNESS)
        yield Piece(f"mat {seat}", boards.mat(seat, player.name), at, "fixed")


def _scenery() -> Iterator[Piece]:
    for number, at in enumerate(places.TRAYS):
        yield Piece(f"tray {number}", kit.dice_tray("#3b2a20"), at, "fixed")
    yield Piece("locomotive", scenery.locomotive(), on_plan(places.ENGINE), "fixed")
    yield Piece("wall", scenery.poster_wall(), on_plan(places.WALL), "fixed")
    for name, spot in places.PRINTED.items():
        model, north = (scenery.well(), 7) if name == "well" else (scenery.house(name), 15)
        yield Piece(name, model, on_plan(spot).moved(y=north), "fixed")


_SCENERY = tuple(_scenery())


def poster_pose(place: int) -> Pose:
    pinned = Pose.at(50 * (place - 1), 33, 0.3).turned((2, -1.5, 1)[place])
    return on_plan(places.WALL) @ scenery.WALL_FACE @ pinned


def _history(state: Tiroteo) -> Iterator[Piece]:
    for stuck in state.stickers:
        lot = on_plan(places.LOTS[stuck.lot])
        paper = lot.moved(0, -19, components.PAPER_THICKNESS / 2).turned(stuck.lot % 3 * 2 - 2)
        yield Piece(f"sticker {stuck.kind}", components.sticker(stuck.kind, stuck), paper, "held")
        yield Piece(f"house {stuck.kind}", scenery.house(stuck.kind), lot.moved(y=15), "fixed")
    for place, poster in enumerate(state.posters):
        sheet = components.poster(poster, state.cast[poster.card])
        yield Piece(f"poster {poster.card}", sheet, poster_pose(place), "held")
    for number in range(len(state.graves))[-places.GRAVES_SHOWN :]:
        marker = components.grave(not state.graves[number].killer)
        yield Piece(f"grave {number}", marker, places.grave(number % places.GRAVES_SHOWN), "fixed")
    for card in state.torn[-1:]:
        dead = next((g.character for g in state.graves[::-1] if g.character.card == card), None)
        for side, half in zip((1, -1), components.torn(card, dead), strict=True):
            at = on_plan(places.TORN).moved(0, 2.5 * side, _CARD / 2).turned(3 * side)
            yield Piece(f"torn {card} {side}", half, at, "held")


def open_cards(state: Tiroteo) -> dict[str, Pose]:
    """What each card in sight lies on."""
    spots = (*places.WAGONS, *places.SHELVES)
    laid = {c: on_plan(at) for c, at in zip(state.train + state.store, spots, strict=True) if c}
    laid |= zip(state.drawn, places.WIRE, strict=False)
    for who, figure in enumerate(state.figures):
        if figure.card:
            laid[figure.card] = places.character(state, who)
    for seat, player in enumerate(state.players):
        pack = state.figures[seat].items + [player.plan] * bool(player.plan)
        at, step = places.mat(state, seat).moved(*places.PACK), min(13, 40 / max(1, len(pack)))
        laid |= {card: at.moved(0, -step * n, 1.2 * _CARD * n) for n, card in enumerate(pack)}
    return laid


def _cards(state: Tiroteo) -> Iterator[Piece]:
    count = len(state.deck) + len(state.under)
    deck = on_plan(places.DECK).moved(z=count * _CARD / 2)
    yield Piece("deck", kit.deck(count, faces.BACK), deck, "held")
    for card, at in open_cards(state).items():
        look = components.card(card, state.cast.get(card))
        is_loaded = state.playing(card) is not None
        pose = at @ Pose.at(0, 0, _CARD / 2)
        yield Piece(f"card {card}", look, pose, "fixed" if is_loaded else "held")


def figure_id(state: Tiroteo, who: int) -> str:
    stranger = who - len(state.players)
    return f"figure {SEATS[who].name if stranger < 0 else stranger + 1}"


def _figures(state: Tiroteo) -> Iterator[Piece]:
    for who, figure in enumerate(state.figures):
        if not figure.card:
            continue
        stranger = who - len(state.players)
        look = (
            components.player_figure(who) if stranger < 0 else components.stranger_figure(stranger)
        )
        yield Piece(figure_id(state, who), look, places.figure(state, who))
        if who in state.duel:
            at = places.figure(state, who).moved(z=0.2 * state.duel.index(who))
            yield Piece(f"ring {who}", components.ring(), at, "held")
        for hit in range(figure.hits):
            at = places.wound(state, who, hit).moved(z=components.WOUND / 2)
            yield Piece(f"hit {who} {hit}", components.wound(), at)


def tokens(state: Tiroteo) -> list[Piece]:
    """All that is stacked."""
    return [*_chips(state), *(piece for stack in _stacks(state) for piece in _stacked(stack))]


def _chips(state: Tiroteo) -> Iterator[Piece]:
    spaces = [places.track_space(player.vp) for player in state.players]
    for seat, space in enumerate(spaces):
        pose = places.MAP.moved(*space, (spaces[:seat].count(space) + 0.5) * TOKEN)
        yield Piece(f"chip {SEATS[seat].name}", components.chip(seat), pose)


def _heaps(cell: int) -> dict[int, tuple[str, Pose]]:
    kinds = [kind for kind in KINDS if STOCKS[TERRAIN[cell]][kind]]
    return {
        kind: (f"{GOODS[kind]} {NAMES[cell]}", LAND.pose(cell).moved(*spot))
        for kind, spot in zip(kinds, places.heaps(len(kinds)), strict=True)
    }


HEAPS = tuple(map(_heaps, LAND.cells))
"""By cell and kind, the name and place of each stack."""


def _stacks(state: Tiroteo) -> Iterator[Stack]:
    for stock, heaps in zip(state.regions, HEAPS, strict=True):
        for kind, (name, at) in heaps.items():
            yield Stack(name, kind, at, stock[kind])
    for number, (at, count) in enumerate(places.well_stacks(state.well)):
        yield Stack(f"water well {number}", WATER, at, count)
    for who, figure in enumerate(state.figures):
        if figure.card:
            card = places.character(state, who).moved(z=_CARD)
            for half, spot in enumerate(places.MAGAZINE):
                count = (figure.shots + half) // 2
                yield Stack(f"shot {who} {half}", METAL, card.moved(*spot), count)
    for seat in range(len(state.players)):
        for kind, count in enumerate(state.figures[seat].goods):
            yield Stack(f"{GOODS[kind]} of {seat}", kind, places.store(state, seat, kind), count)


@lru_cache(maxsize=1024)
def _stacked(stack: Stack) -> list[Piece]:
    return kit.stack(stack.name, components.token(stack.kind), TOKEN, stack.height, stack.at)
