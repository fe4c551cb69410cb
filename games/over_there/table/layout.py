"""The pieces for a state, with what is said of each and what physics has to confirm."""

from collections.abc import Callable, Iterator
from functools import partial

from tabletop import kit
from tabletop.model import Component, Piece, Pose
from tabletop.rules import CheckFailed, Laid, Reading, listed

from ..rules.armies import HIDDEN, Unit
from ..rules.board import FIELD, NAMES, SECTIONS
from ..rules.keys import CardKey, Reserves, Section, TechDeck, TechKey, UnitKey
from ..rules.state import GLORY_TO_WIN, Battle
from . import board, descriptions, faces, mats, models, places
from .palette import DARK, DRY_PEN, PEN

_HALF = kit.CARD_THICKNESS / 2


def lying(at: Pose, is_face_up: bool = True) -> Pose:
    return at.moved(z=_HALF) if is_face_up else at.moved(z=_HALF).turned(180, "y")


def pieces(state: Battle) -> Iterator[Laid]:
    plain = partial(Laid, about_point=partial(descriptions.of_point, state))
    yield plain("log", mats.log(state.war.name, tuple(state.war.log)), places.log(), "fixed")
    yield from _battlefield(state, plain)
    for side in (0, 1):
        about_dice = f"Each die, less cover: {state.table.summary}"
        yield plain(
            f"headquarters {side}", mats.headquarters(side), places.headquarters(side), "fixed"
        )
        tray = kit.dice_tray(DARK[side])
        yield Laid(f"tray {side}", tray, places.tray(side), "fixed", about=about_dice)
        yield _memorial(state, side)
        yield plain(f"pen {side}", models.pen((PEN, DRY_PEN)[side]), places.pen(side), "fixed")
        yield from _headquarters(state, side)
        yield from _techs(state, side)
        dice = kit.thrown(f"die {side}", state.dice[side], places.tray(side), models.die(side))
        for die, face in zip(dice, state.dice[side].faces, strict=True):
            yield Laid.of(die, about=about_dice, check=kit.shows(face))
    for key, pose in off_board(state).items():
        card = state.cards(key.side)[key.number]
        about = partial(descriptions.of_card, state, key.side, card)
        yield Laid(key, faces.unit_card(key.side, card), pose, "held", about=about)
        if state.phase == "enlist" and key.number in state.armies[key.side].deck:
            yield plain(f"tick {key.number}", models.tick(), pose.moved(19, 6, 1.2), "held")


def _battlefield(state: Battle, plain: Callable[..., Laid]) -> Iterator[Laid]:
    ground, units = state.ground, state.board()
    for name in SECTIONS:
        yield plain(Section(name), board.section(name, ground), board.pose_of(name), "fixed")
    for cell, unit in units.items():
        pose = lying(FIELD.pose(cell), unit.is_revealed)
        check = partial(_check_unit, cell)
        yield plain(UnitKey(unit.number), _look(state, unit), pose, check=check)
    # Scenery is lifted and put back as cards come and go, so it is never in their way.
    scenery = [("trees", c, models.trees(c in units)) for c in ground.forests()]
    for side in (0, 1):
        scenery += [("city", c, models.town(side, c in units)) for c in ground.cities(side)]
    for name, cell, model in scenery:
        yield plain(f"{name} {NAMES[cell]}", model, FIELD.pose(cell), "held")
    for cell, unit in units.items():
        at = FIELD.pose(cell, kit.CARD_THICKNESS)
        if ground.has_trench(unit.side, cell):
            front = at.moved(-32 * places.outward(unit.side))
            yield plain(
                f"sandbags {NAMES[cell]}", models.parapet(cell in ground.nests), front, "held"
            )
        if cell in ground.stars:
            yield plain(f"star {NAMES[cell]}", models.flag(), at.moved(22, 10, 1), "held")


def _check_unit(cell: int, reading: Reading, unit: Piece) -> None:
    kit.check_lies(reading, unit.id, unit.pose)
    x, y, floor = FIELD.pose(cell).position
    hit = reading.from_above(x, y)
    if hit.piece != unit.id or hit.point[2] > floor + 1.5 * kit.CARD_THICKNESS:
        raise CheckFailed(f"{NAMES[cell]} should hold one card, and only {unit.id}.")


def _look(state: Battle, unit: Unit) -> Component:
    if unit.card == HIDDEN:
        return faces.unknown_card(unit.side, unit.corners)
    return faces.unit_card(unit.side, state.card(unit), not unit.is_revealed)


def _memorial(state: Battle, side: int) -> Laid:
    names = state.war.nations[side].mourned()
    look, about = mats.memorial(side, names), f"Gone for ever: {listed(names)}"
    return Laid(f"memorial {side}", look, places.memorial(side), "fixed", about=about)


def _headquarters(state: Battle, side: int) -> Iterator[Laid]:
    army, techs = state.armies[side], state.tech_deck(side)
    if army.objective:
        card = faces.objective_card(side, army.objective)
        pose = lying(places.station(side, "Objective"))
        yield Laid(f"objective {side}", card, pose, "fixed", about=descriptions.of_objective(army))
    decks = (
        (TechDeck(side), "Techs", len(techs), faces.tech_back, descriptions.of_tech_deck(techs)),
        (
            Reserves(side),
            "Reserves",
            army.reserves,
            faces.unit_back,
            descriptions.of_reserves(army),
        ),
    )
    for key, station, count, back, about in decks:
        if count:
            pose = places.station(side, station).moved(z=count * _HALF)
            yield Laid(
                key, kit.deck(count, back(side), size=faces.SIZE), pose, "fixed", about=about
            )
    for n, unit in enumerate(unit for unit in state.fielded(side) if unit.is_out):
        pose = lying(places.fallen(side)).moved(z=n * kit.CARD_THICKNESS)
        pose = pose.turned(5 * (unit.number % 5 - 2))
        fate = partial(descriptions.of_fallen, state, unit)
        yield Laid(UnitKey(unit.number), _look(state, unit), pose, "held", about=fate)
    about = f"{army.glory} glory, of the {GLORY_TO_WIN} that win"
    for value, count, left in ((5, army.glory // 5, 0), (1, army.glory % 5, 1)):
        for n in range(count):
            layer, spot = divmod(n, 8)
            x, y = 19.3 * (spot % 4 - 1.5), 21 * (1 - spot // 4 - 2 * left)
            pose = places.station(side, "Glory").moved(x, y, (layer + 0.5) * models.TOKEN)
            yield Laid(f"glory {side} {value} {n}", models.glory(value), pose, "fixed", about=about)


def _techs(state: Battle, side: int) -> Iterator[Laid]:
    for index, name in enumerate(state.war.nations[side].researched):
        is_spent = name in state.armies[side].spent
        pose = lying(places.tech(side, index), not is_spent)
        look, about = faces.tech_card(side, name), descriptions.of_tech(name, is_spent)
        yield Laid(TechKey(side, name), look, pose, about=about, check=kit.lies())


def off_board(state: Battle) -> dict[CardKey, Pose]:
    """The unit cards that are spread out or in hand, for whoever may see them."""
    side = state.viewer if state.on_parade is None else state.on_parade
    if side is None:
        return {}
    army, cards = state.armies[side], state.cards(side)
    if state.phase == "battle":
        return {CardKey(side, card): places.drawn(side, n) for n, card in enumerate(army.hand)}
    if state.on_parade is not None:
        shown = army.deck + army.under
    elif state.phase == "deploy" and state.number == 1:
        shown = army.hand
    elif state.phase in ("deploy", "enlist") and state.number > 1:
        shown = state.in_box(side) + army.deck
    else:
        return {}
    shown = sorted(shown, key=lambda number: (cards[number].is_leader, number))
    return {CardKey(side, c): lying(places.parade(n, len(shown))) for n, c in enumerate(shown)}
