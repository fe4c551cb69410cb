"""The pieces for a state."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Component, Piece, Pose

from . import chart, components, faces, places
from .field import FIELD, NAMES
from .fog import HIDDEN
from .palette import DARK, DRY_PEN, PEN
from .state import Battle, Unit
from .techs import TECHS
from .war import Nation

_HALF = kit.CARD_THICKNESS / 2


def unit_id(unit: Unit) -> str:
    return f"unit {unit.number}"


def card_id(side: int, number: int) -> str:
    """Of a card that is off the board, in a view that may see it."""
    return f"card {side} {number}"


def lying(at: Pose, is_face_up: bool = True) -> Pose:
    return at.moved(z=_HALF) if is_face_up else at.moved(z=_HALF).turned(180, "y")


def unit_pose(unit: Unit, cell: int) -> Pose:
    return lying(FIELD.pose(cell), unit.is_revealed)


def lay_out(state: Battle) -> list[Piece]:
    log = components.log(state.war.name, tuple(state.war.log))
    pieces = [Piece("log", log, places.log(), "fixed"), *_battlefield(state)]
    for side in (0, 1):
        pieces += (*_furniture(state, side), *_headquarters(state, side), *techs(state, side))
        pieces += kit.thrown(
            f"die {side}", state.dice[side], places.tray(side), components.die(side)
        )
    for name, pose in off_board(state).items():
        side, number = map(int, name.split()[1:])
        pieces.append(Piece(name, faces.unit_card(side, state.cards(side)[number]), pose, "held"))
        if state.phase == "enlist" and number in state.armies[side].deck:
            pieces.append(
                Piece(f"tick {number}", components.tick(), pose.moved(19, 6, 1.2), "held")
            )
    return pieces


def _battlefield(state: Battle) -> Iterator[Piece]:
    ground, board = state.ground, state.board()
    for name in chart.SECTIONS:
        yield Piece(f"board {name}", chart.section(name, ground), chart.pose_of(name), "fixed")
    for cell, unit in board.items():
        yield Piece(unit_id(unit), _look(state, unit), unit_pose(unit, cell))
    # Scenery is lifted and put back as cards come and go, so it is never in their way.
    scenery = [("trees", c, components.trees(c in board)) for c in ground.forests()]
    for side in (0, 1):
        scenery += [("city", c, components.town(side, c in board)) for c in ground.cities(side)]
    for name, cell, model in scenery:
        yield Piece(f"{name} {NAMES[cell]}", model, FIELD.pose(cell), "held")
    for cell, unit in board.items():
        at = FIELD.pose(cell, kit.CARD_THICKNESS)
        if cell in ground.trenches:
            bags, front = components.parapet(cell in ground.nests), -32 * places.outward(unit.side)
            yield Piece(f"sandbags {NAMES[cell]}", bags, at.moved(front), "held")
        if cell in ground.stars:
            yield Piece(f"star {NAMES[cell]}", components.flag(), at.moved(22, 10, 1), "held")


def _look(state: Battle, unit: Unit) -> Component:
    if unit.card == HIDDEN:
        return faces.unknown_card(unit.side, unit.corners)
    return faces.unit_card(unit.side, state.card(unit), not unit.is_revealed)


def mourned(nation: Nation) -> tuple[str, ...]:
    leaders = (card.name for card in nation.cards if card.is_destroyed)
    return (*leaders, *(TECHS[name].title for name in nation.scrapped))


def _furniture(state: Battle, side: int) -> Iterator[Piece]:
    memorial = components.memorial(side, mourned(state.war.nations[side]))
    yield Piece(
        f"headquarters {side}", components.headquarters(side), places.headquarters(side), "fixed"
    )
    yield Piece(f"tray {side}", kit.dice_tray(DARK[side]), places.tray(side), "fixed")
    yield Piece(f"memorial {side}", memorial, places.memorial(side), "fixed")
    yield Piece(f"pen {side}", components.pen((PEN, DRY_PEN)[side]), places.pen(side), "fixed")


def _headquarters(state: Battle, side: int) -> Iterator[Piece]:
    army = state.armies[side]
    if army.objective:
        card = faces.objective_card(side, army.objective)
        yield Piece(f"objective {side}", card, lying(places.station(side, "Objective")), "fixed")
    decks = (
        ("Techs", len(state.tech_deck(side)), faces.tech_back(side)),
        ("Reserves", army.reserves, faces.unit_back(side)),
    )
    for name, count, back in decks:
        if count:
            pose = places.station(side, name).moved(z=count * _HALF)
            yield Piece(
                f"{name.lower()} {side}", kit.deck(count, back, size=faces.SIZE), pose, "fixed"
            )
    for n, unit in enumerate(u for u in state.units if u.side == side and u.is_out):
        pose = lying(places.fallen(side)).moved(z=n * kit.CARD_THICKNESS)
        yield Piece(
            unit_id(unit), _look(state, unit), pose.turned(5 * (unit.number % 5 - 2)), "held"
        )
    for value, count, left in ((5, army.glory // 5, 0), (1, army.glory % 5, 1)):
        for n in range(count):
            layer, spot = divmod(n, 8)
            x, y = 19.3 * (spot % 4 - 1.5), 21 * (1 - spot // 4 - 2 * left)
            pose = places.station(side, "Glory").moved(x, y, (layer + 0.5) * components.TOKEN)
            yield Piece(f"glory {side} {value} {n}", components.glory(value), pose, "fixed")


def techs(state: Battle, side: int) -> Iterator[Piece]:
    for index, name in enumerate(state.war.nations[side].researched):
        pose = lying(places.tech(side, index), name not in state.armies[side].spent)
        yield Piece(f"tech {side} {name}", faces.tech_card(side, name), pose)


def off_board(state: Battle) -> dict[str, Pose]:
    """The unit cards that are spread out or in hand, for whoever may see them."""
    side = state.viewer if state.on_parade is None else state.on_parade
    if side is None:
        return {}
    army, cards = state.armies[side], state.cards(side)
    if state.phase == "battle":
        return {card_id(side, card): places.drawn(side, n) for n, card in enumerate(army.hand)}
    if state.on_parade is not None:
        shown = army.deck + army.under
    elif state.phase == "deploy" and state.number == 1:
        shown = army.hand
    elif state.phase in ("deploy", "enlist") and state.number > 1:
        shown = state.in_box(side) + army.deck
    else:
        return {}
    shown = sorted(shown, key=lambda number: (cards[number].is_leader, number))
    return {card_id(side, c): lying(places.parade(n, len(shown))) for n, c in enumerate(shown)}
