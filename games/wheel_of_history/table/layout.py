"""The pieces for a state."""

from collections.abc import Iterator
from functools import lru_cache, partial

from tabletop import kit
from tabletop.model import Component, Face, Piece, Pose
from tabletop.rules import Laid, counted

from ..rules.components import Echo, Province
from ..rules.keys import ABILITY_SHEET, BLANKS, CardKey, Rack, Treasury
from ..rules.sheet import SHEET
from ..rules.state import FACE_DOWN, ROUNDS, Wheel
from ..rules.trade import cards_among
from . import components, places, sheet
from .descriptions import of_echo, of_province, of_sheet, of_stores, of_written
from .faces import BLANK, ECHO_BACK, PROVINCE_BACK, echo_face, line_centre, province_face
from .places import lying, pile

_FIVES_IN_A_STACK, _STACKS_OF_FIVES = 4, 3
_BLANKS_IN_SIGHT = 30
_LIES = kit.lies()


def pieces(state: Wheel) -> Iterator[Laid | Piece]:
    now = f"Round {state.round} of {ROUNDS}"
    yield Laid("wheel stand", components.wheel_stand(), places.WHEEL, "fixed", about=now)
    yield Laid("wheel", components.wheel(), places.wheel_pose(state.round), "fixed", about=now)
    yield Piece("piles", components.piles_mat(), places.PILES, "fixed")
    yield Laid(
        ABILITY_SHEET, sheet.sheet(state.upkeeps), places.SHEET, "fixed", about_point=of_sheet
    )
    yield from _decks(state)
    yield from _loose_provinces(state)
    yield from _war_cards(state)
    yield from _echoes(state)
    yield from _ruins(state)
    yield from _markers(state)
    yield from _under_top_cards(state)
    for seat in state.clockwise(0):
        yield from _realm(state, seat)
        yield from _stores(state, seat)


def _decks(state: Wheel) -> Iterator[Laid]:
    about = "Blank cards, for new settlements, upgrades and echoes"
    yield from _block(BLANKS, _BLANKS_IN_SIGHT, BLANK, pile("Blanks"), about)
    about = f"The draw deck: {counted(len(state.deck), 'card')} left"
    yield from _block("draw deck", len(state.deck), PROVINCE_BACK, pile("Draw"), about)
    if _in_play(state):
        about = f"The echo deck: {counted(len(state.echo_deck), 'card')} left"
        yield from _block("echo deck", len(state.echo_deck), ECHO_BACK, pile("Echoes"), about)


def _loose_provinces(state: Wheel) -> Iterator[Laid]:
    for seat, realm in enumerate(state.realms):
        for index, card in enumerate(realm.keepers + realm.row):
            yield _card(state, card, places.slot(state, seat, index))
        if realm.drafted:
            yield _card(state, realm.drafted[-1], _drafted(state, seat), len(realm.drafted) - 1)
    if state.discards:
        yield _card(state, state.discards[-1], pile("Discard"), len(state.discards) - 1)
    if state.phase == "draft":
        for index, offered in enumerate(state.spread):
            if offered is not None:
                yield _card(state, offered, places.spread(state, index))
    if state.blank:
        key = CardKey(len(state.cards))
        about = "The card that is being written"
        yield Laid(
            key, province_card(state, state.blank), lying(places.DESK), about=about, check=_LIES
        )
    for index, card in enumerate(_on_offer(state)):
        row, column = divmod(index, 4)
        at = places.SHEET.moved(70 * column - 105, 50 - 94 * row, sheet.THICKNESS)
        yield _card(state, card, at)


def towers(state: Wheel, seat: int) -> Iterator[tuple[Pose, int]]:
    """Each tower's place and height, ending with the one that the next monument would join."""
    full, rest = divmod(state.realms[seat].monuments, places.TOWER)
    for index in range(full + 1):
        yield places.tower(state, seat, index), places.TOWER if index < full else rest


def racked(state: Wheel, seat: int) -> list[int]:
    """A hand, less the cards that have been laid on the table for a war or a trade."""
    away = _on_offer(state)
    hand = [card for card in state.realms[seat].hand if card not in away]
    if (war := state.war) and not war.is_shown:
        for fighter, card in zip(war.seats, war.cards, strict=False):
            if fighter == seat and card is not None:
                hand.remove(hand[-1] if card == FACE_DOWN else card)
    return hand


def _in_play(state: Wheel) -> bool:
    return state.phase != "over"


def _on_offer(state: Wheel) -> list[int]:
    return cards_among(state.offer.given + state.offer.asked) if state.offer else []


def _drafted(state: Wheel, seat: int) -> Pose:
    return places.slot(state, seat, 5)


def _under_top_cards(state: Wheel) -> Iterator[Laid]:
    yield from _block("discards", len(state.discards) - 1, BLANK, pile("Discard"))
    about = of_written(state)
    yield from _block("written echoes", len(state.written) - 1, BLANK, pile("Next game"), about)
    for seat, realm in enumerate(state.realms):
        yield from _block(f"drafted {seat}", len(realm.drafted) - 1, BLANK, _drafted(state, seat))


def _block(name: str, count: int, top: Face, on: Pose, about: str = "") -> Iterator[Laid]:
    if count > 0:
        at = on.moved(z=count * kit.CARD_THICKNESS / 2)
        yield Laid(name, kit.deck(count, top), at, "fixed", about=about)


def _face(state: Wheel, province: Province) -> Face:
    return province_face(province, state.upkeeps[province.level - 1], state.number - province.game)


def province_card(state: Wheel, province: Province) -> Component:
    return _printed(province, state.upkeeps[province.level - 1], state.number - province.game)


@lru_cache(maxsize=512)  # a province is far quicker to hash than its face
def _printed(card: Province | Echo | None, upkeep: int = 0, age: int = 0) -> Component:
    if isinstance(card, Echo):
        return kit.card(echo_face(card), ECHO_BACK)
    return kit.card(province_face(card, upkeep, age) if card else PROVINCE_BACK, PROVINCE_BACK)


def _card(state: Wheel, card: int, on: Pose, cards_below: int = 0) -> Laid:
    look = province_card(state, state.cards[card])
    about = partial(of_province, state, card)
    return Laid(CardKey(card), look, lying(on, cards_below), about=about, check=_LIES)


def _war_cards(state: Wheel) -> Iterator[Laid]:
    if not (war := state.war):
        return
    for side, card in zip(components.SIDES, war.cards, strict=False):
        if card is not None and war.is_shown:
            yield _card(state, card, pile(side))
        elif card is not None:
            name = f"{side.lower()}'s card"
            at = lying(pile(side)).turned(180, "y")
            yield Laid(name, _printed(None), at, about=f"The {name}, face down", check=_LIES)


def _echoes(state: Wheel) -> Iterator[Laid]:
    for turned in state.in_force:
        echo = state.echoes[turned - 1]
        at = lying(pile("This round" if turned == state.round else "Last round"))
        yield Laid(f"echo {turned}", _printed(echo), at, about=of_echo(echo), check=_LIES)
    about = of_written(state)
    if count := len(state.written):
        at = lying(pile("Next game"), count - 1)
        yield Laid(f"written {count}", _printed(state.written[-1]), at, about=about, check=_LIES)
    if state.blank_echo:
        at = lying(places.DESK)
        yield Laid(f"written {count + 1}", _printed(state.blank_echo), at, about=about, check=_LIES)


def _ruins(state: Wheel) -> Iterator[Laid]:
    """The cards that were razed last, torn in two."""

    def province(card: int, on: Pose) -> Iterator[Laid]:
        about = f"Razed. {of_province(state, card)}"
        return _torn(str(CardKey(card)), _face(state, state.cards[card]), on, about)

    for turned, place in ((state.round, "This round"), (state.round - 1, "Last round")):
        if 0 < turned <= len(state.echoes) and turned not in state.in_force:
            echo = state.echoes[turned - 1]
            about = f"Razed. {of_echo(echo)}"
            yield from _torn(f"echo {turned}", echo_face(echo), pile(place), about)
    unchosen = [] if _in_play(state) else [card for card in state.spread if card is not None]
    for index, card in enumerate(unchosen):
        yield from province(card, places.spread(state, index))
    for card in [card for card in state.razed if card not in unchosen][-1:]:
        yield from province(card, pile("Razed"))
    if state.echo_deck and not _in_play(state):
        about = "The echoes that were never turned up are razed"
        yield from _torn("unheard echo", echo_face(state.echo_deck[0]), pile("Echoes"), about)


def _torn(name: str, face: Face, on: Pose, about: str) -> Iterator[Laid]:
    for half, side in zip(kit.torn(face, seed=sum(name.encode())), (1, -1), strict=True):
        at = lying(on).moved(side * 0.5, side * 3).turned(side * 3)
        yield Laid(
            f"{name} torn {'north' if side > 0 else 'south'}", half, at, "fixed", about=about
        )


def _markers(state: Wheel) -> Iterator[Laid]:
    def on(card: int, x: float, y: float) -> Pose:
        slot = places.in_row(state, card)
        assert slot
        return slot.moved(x, y, kit.CARD_THICKNESS + 1)

    for card, line in dict.fromkeys(state.used):
        if state.used.count((card, line)) < SHEET[state.cards[card].lines[line]].uses:
            continue
        at = on(card, 27, line_centre(state.cards[card].level, line)[1])
        about = "This line has been used in this round"
        yield Laid(f"used {card} {line}", components.tick(), at, "fixed", about=about)
    for side, card in zip(components.SIDES, state.war.provinces if state.war else (), strict=False):
        marker = components.war_marker(side)
        yield Laid(f"war {side.lower()}", marker, on(card, 17, 23), "fixed", about="At war")
    for seat, realm in enumerate(state.realms):
        for index in range(len(realm.keepers)):
            at = places.slot(state, seat, index).moved(21, 23, kit.CARD_THICKNESS + 1)
            about = "A keeper: it starts the next game in its owner's hand"
            yield Laid(f"keeper {seat} {index}", components.laurel(seat), at, "fixed", about=about)
    if state.round:
        at = places.treasury(state, state.first).moved(-components.TREASURY[0] / 2 - 13, -14)
        about = "The first player of this round"
        yield Laid("leader", components.leader(), at, "fixed", about=about)


def _realm(state: Wheel, seat: int) -> Iterator[Laid | Piece]:
    realm = state.realms[seat]
    stores = of_stores(state, seat)
    board = components.treasury(seat, realm.name)
    yield Laid(Treasury(seat), board, places.treasury(state, seat), "fixed", about=stores)
    length = places.PITCH * max(places.SLOTS, len(realm.keepers + realm.row)) + 4
    yield Piece(f"cloth {seat}", components.cloth(seat, length), places.cloth(state, seat), "fixed")
    yield from _hand(state, seat)
    for index, (at, count) in enumerate(towers(state, seat)):
        name = f"monument {seat} {index}"
        for piece in kit.stack(name, components.monument(), components.MONUMENT, count, at):
            yield Laid.of(piece, about=stores)


def _hand(state: Wheel, seat: int) -> Iterator[Laid]:
    realm = state.realms[seat]
    rack = places.rack(state, seat)
    size = f"{realm.name}'s hand: {counted(len(realm.hand), 'card')}"
    yield Laid(Rack(seat), kit.rack(places.RACK_WIDTH), rack, "fixed", about=size)
    hand = racked(state, seat)
    for index, (card, at) in enumerate(zip(hand, on_rack(rack, len(hand)), strict=True)):
        if seat in state.veiled:
            yield Laid(f"hand {seat} {index}", _printed(None), at, "held", about=size)
        else:
            about = partial(of_province, state, card)
            yield Laid(
                CardKey(card), province_card(state, state.cards[card]), at, "held", about=about
            )


def _stores(state: Wheel, seat: int) -> Iterator[Laid]:
    def tokens(name: str, good: str, value: int, count: int, at: Pose, about: str) -> list[Laid]:
        stack = kit.stack(name, components.token(good, value), components.TOKEN, count, at)
        return [Laid.of(piece, about=about) for piece in stack]

    realm = state.realms[seat]
    stores = of_stores(state, seat)
    for good, amount in (("food", realm.food), ("gold", realm.gold)):
        offered = 0
        if (offer := state.offer) and seat in (offer.by, offer.to):
            offered = (offer.given if seat == offer.by else offer.asked).count(good)
            at = places.offered(seat == offer.by, good)
            yield from tokens(f"offered {good} {seat}", good, 1, offered, at, "Part of the offer")
        fives, ones = divmod(amount - offered, 5)
        stacks = [(1, ones), *((5, count) for count in _stacked(fives))]
        for stack, (value, count) in enumerate(stacks):
            at = places.store(state, seat, good, stack)
            yield from tokens(f"{good} {seat} {stack}", good, value, count, at, stores)


def _stacked(fives: int) -> list[int]:
    """Each stack in turn gets a few, and then they all grow again."""
    laps, rest = divmod(fives, _FIVES_IN_A_STACK * _STACKS_OF_FIVES)
    extras = (rest - stack * _FIVES_IN_A_STACK for stack in range(_STACKS_OF_FIVES))
    return [laps * _FIVES_IN_A_STACK + min(_FIVES_IN_A_STACK, max(0, more)) for more in extras]


@lru_cache(maxsize=256)
def on_rack(rack: Pose, count: int) -> list[Pose]:
    return [rack @ pose for pose in kit.on_rack(places.RACK_WIDTH, count)]
