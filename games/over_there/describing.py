"""The words under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from .cards import Card
from .field import CITIES, COLUMNS, FIELD, NAMES, SIDES, row_of
from .fog import HIDDEN
from .harm import table_of
from .layout import mourned
from .objectives import OBJECTIVES
from .state import GLORY_TO_WIN, Battle, Unit
from .techs import TECHS


def describe(state: Battle, piece: str, point: Vec3) -> str:
    match piece.split():
        case ["unit", number] if state.units[int(number)].is_out:
            card = state.card(state.units[int(number)])
            fate = "destroyed" if card.is_leader else "out of play, and back fresh next game"
            return f"{card.title}: {fate}"
        case ["card", side, number]:
            return _card(state, int(side), state.cards(int(side))[int(number)])
        case ["tech", side, name]:
            spent = " Used in this game." * (name in state.armies[int(side)].spent)
            return f"{TECHS[name].title}: {TECHS[name].text}.{spent}"
        case ["techs", side]:
            return (
                f"To research: {listed(TECHS[name].title for name in state.tech_deck(int(side)))}"
            )
        case ["reserves", side]:
            left = counted(state.armies[int(side)].reserves, "reinforcement")
            return f"{left}. When they run out, more glory wins."
        case ["objective", side]:
            objective = OBJECTIVES.get(state.armies[int(side)].objective)
            return f"{objective.text} to win at once" if objective else "A secret way to win"
        case ["glory", side, *_]:
            return f"{state.armies[int(side)].glory} glory, of the {GLORY_TO_WIN} that win"
        case ["memorial", side]:
            return f"Gone for ever: {listed(mourned(state.war.nations[int(side)]))}"
        case ["tray" | "die", *_]:
            return f"Each die, less cover: {table_of(state).summary}"
    if (cell := FIELD.under(point)) is None:
        return ""
    unit = state.board().get(cell)
    return f"{_unit(state, unit)}\n{_space(state, cell)}" if unit else _space(state, cell)


def _card(state: Battle, side: int, card: Card) -> str:
    numbers = f"move {state.speed(side, card)}, range {card.range}, combat {card.combat}"
    power = f"\n{card.design.title}: {card.power}" * card.is_leader
    return f"{card.title}: {numbers}, {counted(card.corners, 'corner')}{power}"


def _unit(state: Battle, unit: Unit) -> str:
    if unit.card == HIDDEN:
        return f"A face-down {SIDES[unit.side]} unit, with {counted(unit.corners, 'corner')}"
    hidden = "\nFace down: the enemy sees only its back" * (not unit.is_revealed)
    return _card(state, unit.side, state.card(unit)) + hidden


def _space(state: Battle, cell: int) -> str:
    ground = state.ground
    city = (CITIES[0] | CITIES[1]).get(cell)
    features = {
        f"{city} (cover for its owner, 2 glory a turn for the enemy)": ground.is_city(cell),
        "a control point (1 glory a turn)": cell in ground.stars,
        "forest (cover)": ground.is_forest(cell),
        "a trench (cover)": cell in ground.trenches,
        "a nest (+1 die in defence)": cell in ground.nests,
        "wire (ends a move)": cell in ground.wire,
        "a crater": cell in ground.craters,
        "ruins": cell in ground.ruins,
        "the Armistice Line": ground.line[cell % COLUMNS] == row_of(cell),
    }
    present = [name for name, is_so in features.items() if is_so]
    return f"{NAMES[cell]}: {listed(present or ['fields'])}"
