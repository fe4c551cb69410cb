"""What the window says of the piece under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import listed

from ..rules.components import EFFECTS, Echo
from ..rules.sheet import SHEET, Ability, goods, level_of
from ..rules.state import Wheel
from ..rules.trade import BONUS
from ..rules.war import PLUNDER
from .sheet import cell_at


def of_province(state: Wheel, card: int) -> str:
    province = state.cards[card]
    for realm in state.realms:
        if card in realm.drafted:
            return f"{realm.name} drafted {listed([state.cards[n].name for n in realm.drafted])}"
    origin = f"Written by {province.author}" if province.author else "Unboxed"
    return f"Card {card}, {province.summary()}. {origin} in game {province.game}."


def of_echo(echo: Echo) -> str:
    origin = f" Written by {echo.author} in game {echo.game}." if echo.author else ""
    return f"{echo.summary()}.{origin}"


def of_written(state: Wheel) -> str:
    return f"Echoes for the next game: {listed([echo.name for echo in state.written])}"


def of_stores(state: Wheel, seat: int) -> str:
    realm = state.realms[seat]
    return f"{realm.name} has {goods(realm.food, realm.gold, 0, realm.monuments)}"


def of_sheet(point: Vec3) -> str:
    name = cell_at(point)
    if name in SHEET:
        return f"Level {level_of(name)}: {SHEET[name]}. {_explained(SHEET[name])}"
    if name in EFFECTS:
        return f"{name.title()}, a {EFFECTS[name].colour} echo. {EFFECTS[name].text}."
    return "The sheet of abilities and echoes"


def _explained(ability: Ability) -> str:
    if ability.deed == "war":
        return (
            "Levels plus a hand card are compared, and the loser strikes out a line. "
            f"An attacker who wins gains {PLUNDER} gold for each level of the beaten province."
        )
    if ability.deed == "trade":
        return f"Make one offer. If it is accepted, both sides also gain {BONUS} gold."
    if ability.echo:
        return "It befalls everyone next game. The first three of a colour earn monuments."
    if ability.price:
        return f"It can be bought {ability.how_often()} a round."
    return "It produces every round."
