"""Every piece on the table, with its description and what physics has to confirm of it."""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from tabletop import kit
from tabletop.model import Component, Piece, Pose, Vec2
from tabletop.rules import UNSEEN, Key, Laid

from ..rules.components import PRINTS, RESOURCES, title, worded
from ..rules.hands import offered_places
from ..rules.keys import (
    AgendaSticker,
    Disc,
    FaceUpCard,
    HandCard,
    IconSticker,
    NationMat,
    Post,
    ShiftSticker,
)
from ..rules.state import Assembly
from . import board, components, faces, places
from .components import STICKER_THICKNESS
from .descriptions import of_card, of_gavel, of_hand, of_nation, of_post, of_sticker
from .locations import card_poses, mat_stations, post_top, station
from .places import Station, on

SLACK = 5.0  # mm that a card may slip or sag, when it overlaps others
_PULLED_OUT = 20.0  # mm that an offered card stands proud of its hand
_SAND = {"talks": "#e0b040", "debate": "#d8583c"}


def timers(state: Assembly, left: float) -> list[Piece]:
    """The one that is running has this share of its sand left."""
    return [
        Piece(
            f"timer {window}",
            kit.sand_timer(left if window == state.window else 0, sand=_SAND[window]),
            on(spot),
            "fixed",
        )
        for window, spot in places.TIMERS.items()
    ]


def pieces(state: Assembly) -> Iterator[Laid | Piece]:
    stations = mat_stations(state)
    yield from _furniture(len(stations))
    yield from _mats(state, stations)
    yield from _history(state)
    yield from timers(state, state.sand)
    if state.deck_size:
        about = f"{state.deck_size} cards. The game ends after the round that empties it"
        yield _pile("deck", places.DECK, state.deck_size, None, about)
    if state.discards:
        about = f"Discarded: {worded(state.discards)}"
        yield _pile("discards", places.DISCARDS, len(state.discards), state.discards[-1], about)
    if state.stage == "mats":
        return
    yield from _cards(state)
    for seat in state.seats:
        yield from _belongings(state, seat)
    yield from _votes(state)
    yield from _spare_stickers(state)


def _cards(state: Assembly) -> Iterator[Laid]:
    for space, pose in card_poses(state).items():
        card = components.card(state.board[space])
        about = partial(of_card, state, space)
        yield Laid(FaceUpCard(space), card, pose, about=about, check=kit.lies(SLACK))
    if state.fetched:
        above = on(places.DECK, state.deck_size * kit.CARD_THICKNESS + 1).turned(12)
        yield Laid("fetched card", components.card(state.fetched), above, "held")


@cache
def _furniture(mats: int) -> tuple[Piece, ...]:
    radius = max(math.hypot(abs(s.mat[0]) + 90, abs(s.mat[1]) + 80) for s in places.stations(mats))
    return (
        Piece("cloth", board.cloth(radius + 15), Pose.at(0, 0, places.CLOTH / 2), "fixed"),
        Piece("board", board.board(), on((0, 0), -places.CARD_STOCK / 2), "fixed"),
    )


def _pile(name: str, spot: Vec2, count: int, top: str | None, about: str) -> Laid:
    pose = on(spot, count * kit.CARD_THICKNESS / 2)
    return Laid(name, components.pile(count, top), pose, "fixed", about=about)


def mat_design(state: Assembly, number: int, seat: int | None) -> faces.MatDesign:
    mat = state.world.mats[number]
    stickers = (tuple(map(tuple, mat.slots)), tuple(mat.agendas), state.variant.agenda_points)
    return faces.MatDesign(number, mat.name, mat.owner, seat, *stickers, state.world.points(number))


def _mats(state: Assembly, stations: dict[int, Station]) -> Iterator[Laid]:
    seats = {nation.mat: seat for seat, nation in enumerate(state.nations)}
    for number, at in stations.items():
        mat = components.mat(mat_design(state, number, seats.get(number)))
        about: str | Callable[[], str] = (
            "" if state.stage == "mats" else partial(of_nation, state, seats[number])
        )
        pose = on(at.mat, -places.CARD_STOCK / 2)
        yield Laid(NationMat(PRINTS[number].word), mat, pose, about=about, check=kit.lies())


def _history(state: Assembly) -> Iterator[Laid]:
    world = state.world
    lift = STICKER_THICKNESS / 2
    yield Laid("annals", components.annals(tuple(world.annals)), on(places.ANNALS, lift), "held")
    torn = components.torn_list(tuple(world.torn), tuple(world.discoveries))
    about = f"Torn up: {worded(world.torn)}. Discovered: {worded(world.discoveries)}"
    yield Laid("torn list", torn, on(places.TORN_LIST, lift), "held", about=about)
    for space, layers in enumerate(world.shifts):
        for layer, shift in list(enumerate(layers))[-faces.MOST_LAYERS :]:
            sticker = components.shift_sticker(shift)
            pose = shift_pose(space, layer)
            if layer == len(layers) - 1:
                yield Laid(ShiftSticker(shift), sticker, pose, "held", about=of_sticker(shift))
            else:
                yield Laid(f"covered {space} {layer}", sticker, pose, "held")


def shift_pose(space: int, layer: int) -> Pose:
    """Later stickers go on askew, so that older ones show at the edges."""
    slip = (-1) ** layer * min(layer, 1 + layer % 3)
    pose = on(places.SHIFT_SPACES[space], (layer + 0.5) * STICKER_THICKNESS)
    return pose.moved(x=0.8 * slip, y=-1.1 * slip).turned(1.6 * slip)


def _belongings(state: Assembly, seat: int) -> Iterator[Laid]:
    nation, mat = state.nations[seat], station(state, seat).mat
    offered = state.offer.given if state.offer and state.offer.by == seat else []
    hand = nation.hand
    about = of_hand(state, seat)
    yield from _hand(seat, mat, tuple(hand.cards), tuple(offered), hand.is_concealed, about)
    for name, word in (("want", nation.want), ("promise", nation.promise)):
        if word:
            pose = on(places.STANCES[name], components.TOKEN_HEIGHT / 2 - places.CARD_STOCK, mat)
            about = f"{state.name(seat)} {name}s {title(word)}"
            yield Laid(f"{name} {seat}", components.stance(word), pose, "fixed", about=about)
    if state.stage == "rounds" and seat == state.floor:
        pose = on(places.GAVEL, components.GAVEL_HEIGHT / 2, mat)
        yield Laid("gavel", components.gavel(), pose, "fixed", about=partial(of_gavel, state))


@lru_cache(maxsize=256)
def _hand(
    seat: int,
    mat: Vec2,
    cards: tuple[str, ...],
    offered: tuple[str, ...],
    is_concealed: bool,
    about: str,
) -> list[Laid]:
    pulled = offered_places(cards, offered)
    laid = []
    for n, kind in enumerate(cards):
        shown = pulled.get(n, UNSEEN if is_concealed else kind)
        pose = places.in_hand(mat, n, len(cards)).moved(y=_PULLED_OUT * (n in pulled))
        face = components.card(None if shown == UNSEEN else shown)
        laid.append(Laid(HandCard(seat, n), face, pose, "held", about=about))
    return laid


def _votes(state: Assembly) -> Iterator[Laid]:
    decisive = {"aye": state.majority, "nay": state.total_influence - state.majority + 1}
    for side, spot in places.POSTS.items():
        post = components.post(side, decisive[side])
        yield Laid(Post(side), post, on(spot), "fixed", about=partial(of_post, state, side))
    stacked = dict.fromkeys(places.POSTS, 0)
    for seat in dict.fromkeys([*state.ballots, *state.seats]):
        disc, mat = components.disc(seat, state.nations[seat].mat), station(state, seat).mat
        for n, spot in enumerate(places.DISCS[: state.influence(seat)]):
            pose = on(spot, places.DISC_HEIGHT / 2, mat)
            if cast := state.ballots.get(seat):
                pose = post_top(cast).moved(z=(stacked[cast] + 0.5) * places.DISC_HEIGHT)
                stacked[cast] += 1
            yield Laid(Disc(seat, n), disc, pose)


def _spare_stickers(state: Assembly) -> Iterator[Laid]:
    def spare(key: Key, sticker: Component, spot: Vec2, about: str) -> Laid:
        return Laid(key, sticker, on(spot, 0.5), "held", about=about)

    if state.stage == "icons":
        for kind, spot in zip(RESOURCES, places.CARD_SPACES[7:], strict=True):
            yield spare(IconSticker(kind), components.icon_sticker(kind), spot, title(kind))
    elif state.stage == "agenda":
        for n, agenda in enumerate(state.world.spare_agendas()):
            sticker = components.agenda_sticker(agenda, state.variant.agenda_points)
            spot = places.on_sheet(n, 3, 2, places.AGENDA_STICKER)
            yield spare(AgendaSticker(agenda), sticker, spot, of_sticker(agenda))
    elif state.stage == "shift":
        for n, shift in enumerate(state.world.spare_shifts()):
            spot = places.on_sheet(n, 4, 3, places.SHIFT_STICKER)
            if shift in state.picked:
                spot = (77 * state.picked.index(shift) - 38.5, -174)
            yield spare(
                ShiftSticker(shift), components.shift_sticker(shift), spot, of_sticker(shift)
            )
