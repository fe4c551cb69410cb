"""The words under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from ..rules.armies import HIDDEN, Army, Unit
from ..rules.board import CITIES, COLUMNS, FIELD, NAMES, SIDES, row_of
from ..rules.components import TECHS, Card
from ..rules.objectives import OBJECTIVES
from ..rules.state import Battle


def of_fallen(state: Battle, unit: Unit) -> str:
    card = state.card(unit)
    back = "fresh" if state.has_replacements else "with one corner"
    fate = "destroyed" if card.is_leader else f"out of play, and back {back} next game"
    return f"{card.title}: {fate}"


def of_tech(name: str, is_spent: bool) -> str:
    words = f"{TECHS[name].title}: {TECHS[name].text}."
    return f"{words} Used in this game." if is_spent else words


def of_tech_deck(names: list[str]) -> str:
    return f"To research: {listed(TECHS[name].title for name in names)}"


def of_reserves(army: Army) -> str:
    return f"{counted(army.reserves, 'reinforcement')}. When they run out, more glory wins."


def of_objective(army: Army) -> str:
    objective = OBJECTIVES.get(army.objective)
    return f"{objective.text} to win at once" if objective else "A secret way to win"


def of_point(state: Battle, point: Vec3) -> str:
    """The space there, and any unit on it."""
    if (cell := FIELD.under(point)) is None:
        return ""
    unit = state.board().get(cell)
    return f"{_unit(state, unit)}\n{_space(state, cell)}" if unit else _space(state, cell)


def of_card(state: Battle, side: int, card: Card) -> str:
    numbers = f"move {state.speed(side, card)}, range {card.range}, combat {card.combat}"
    power = f"\n{card.design.title}: {card.power}" if card.is_leader else ""
    return f"{card.title}: {numbers}, {counted(card.corners, 'corner')}{power}"


def _unit(state: Battle, unit: Unit) -> str:
    if unit.card == HIDDEN:
        return f"A face-down {SIDES[unit.side]} unit, with {counted(unit.corners, 'corner')}"
    hidden = "" if unit.is_revealed else "\nFace down: the enemy sees only its back"
    return of_card(state, unit.side, state.card(unit)) + hidden


def _space(state: Battle, cell: int) -> str:
    ground = state.ground
    city = (CITIES[0] | CITIES[1]).get(cell)
    features = {
        f"{city} (cover for its owner, 2 glory a turn for the enemy)": ground.is_city(cell),
        "a star (1 glory a turn)": cell in ground.stars,
        "forest (cover)": ground.is_forest(cell),
        "an Entente trench (its best cover)": ground.has_trench(0, cell),
        "a Central trench (its best cover)": ground.has_trench(1, cell),
        "a nest (+1 die in defence)": cell in ground.nests,
        "wire (ends a move)": cell in ground.wire,
        "a crater": cell in ground.craters,
        "ruins": cell in ground.ruins,
        "the Armistice Line": ground.line[cell % COLUMNS] == row_of(cell),
    }
    present = [name for name, is_so in features.items() if is_so]
    return f"{NAMES[cell]}: {listed(present or ['fields'])}"
