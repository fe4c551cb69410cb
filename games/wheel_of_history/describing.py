"""What the window says of the piece under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from . import places, sheet
from .abilities import SHEET, Ability, goods, level_of
from .asking import numbers_in
from .cards import EFFECTS, Echo
from .state import ROUNDS, Wheel
from .trade import BONUS

_FIXTURES = {
    "blanks": "Blank cards, for new settlements, upgrades and echoes",
    "leader": "The first player of this round",
    "used": "This line has been used in this round",
    "offered": "Part of the offer",
    "war": "At war",
    "keeper": "A keeper: it starts the next game in its owner's hand",
    "attacker's": "The attacker's card, face down",
    "defender's": "The defender's card, face down",
    "unheard": "The echoes that were never turned up are razed",
}


def describe(state: Wheel, piece: str, point: Vec3) -> str:
    kind, numbers = piece.split()[0], numbers_in(piece)
    razed = "Razed. " * ("torn" in piece)
    match kind, numbers:
        case "card", [card] if card == len(state.cards):
            return "The card that is being written"
        case "card", [card]:
            return razed + _province(state, card)
        case "echo", [turned]:
            return razed + _echo(state.echoes[turned - 1])
        case "echo", []:
            return f"The echo deck: {counted(len(state.echo_deck), 'card')} left"
        case "written", _:
            return f"Echoes for the next game: {listed([echo.name for echo in state.written])}"
        case "draw", _:
            return f"The draw deck: {counted(len(state.deck), 'card')} left"
        case "wheel", _:
            return f"Round {state.round} of {ROUNDS}"
        case "sheet", _:
            x, y, _ = places.SHEET.inverse().point(point)
            return _cell(sheet.cell_at(x, y))
        case (("treasury" | "food" | "gold" | "monument"), [seat, *_]):
            realm = state.realms[seat]
            return f"{realm.name} has {goods(realm.food, realm.gold, 0, realm.monuments)}"
        case (("hand" | "rack"), [seat, *_]):
            realm = state.realms[seat]
            return f"{realm.name}'s hand: {counted(len(realm.hand), 'card')}"
    return _FIXTURES.get(kind, "")


def _province(state: Wheel, card: int) -> str:
    province = state.cards[card]
    for realm in state.realms:
        if card in realm.drafted:
            return f"{realm.name} drafted {listed([state.cards[n].name for n in realm.drafted])}"
    origin = f"Written by {province.author}" if province.author else "Unboxed"
    return f"Card {card}, {province.summary()}. {origin} in game {province.game}."


def _echo(echo: Echo) -> str:
    origin = f" Written by {echo.author} in game {echo.game}." if echo.author else ""
    return f"{echo.summary()}.{origin}"


def _cell(name: str | None) -> str:
    if name in SHEET:
        return f"Level {level_of(name)}: {SHEET[name]}. {_explained(SHEET[name])}"
    if name in EFFECTS:
        return f"{name.title()}, a {EFFECTS[name].colour} echo. {EFFECTS[name].text}."
    return "The sheet of abilities and echoes"


def _explained(ability: Ability) -> str:
    if ability.deed == "war":
        return "Levels plus a hand card are compared, and the loser strikes out a line."
    if ability.deed == "trade":
        return f"Make one offer. If it is accepted, both sides also gain {BONUS} gold."
    if ability.echo:
        return "It befalls everyone next game. Your third of a game earns you a monument."
    return "It can be bought once a round." if ability.price else "It produces every round."
