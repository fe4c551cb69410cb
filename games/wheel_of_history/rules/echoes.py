"""Hearing the echoes of the last game, and writing those of the next (R5, R12, G5, G6)."""

from typing import Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    Action,
    Choose,
    OpenAsk,
    Pause,
    Steps,
    Tell,
    Write,
    counted,
    listed,
    who,
)

from .components import EFFECTS, Echo
from .drawing import Draw, Lose, Lot
from .names import echo_name
from .questions import Asked, SheetMove
from .sheet import Colour
from .state import Realm, Wheel

PRIZES = (2, 1, 1)
"""Monuments for a game's first echoes of each colour. That makes an echo for each round."""


class TurnEcho(Lot[int], frozen=True):
    """Picks a place in the deck, since two echoes may be alike."""

    verb = "echo"

    def source(self, state: Wheel) -> list[int]:
        return list(range(len(state.echo_deck)))

    def name(self, state: Wheel, place: int) -> str:
        return f"{place} {state.echo_deck[place].effect}"

    def drawn(self, state: Wheel, place: int) -> Steps:
        state.echoes.append(echo := state.echo_deck.pop(place))
        state.in_force.append(state.round)
        by = f", written by {echo.author}" if echo.author else ""
        return Tell.major(f"An echo came up{by}: \u201c{echo.summary()}.\u201d"), Pause(), Obey()

    def reveals(self, state: Wheel, move: str) -> bool:
        return True

    def why_not(self, state: Wheel, move: str) -> str:
        return "Chance turns up an echo by its place and effect, as in echo 0 famine."


class Obey(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        effect = state.echoes[-1].effect
        seats = state.clockwise(state.first)
        if EFFECTS[effect].rounds:
            return ()  # prices and production ask what is in force
        state.in_force.remove(state.round)
        if effect == "migration":
            return [Draw(seat) for seat in seats for _ in range(2)]
        if effect == "dark age":
            return [Lose(seat) for seat in seats if state.realms[seat].hand]
        touched = _touched_by(effect, state)
        for realm in touched:
            _befall(effect, realm)
        if len(touched) == len(seats):
            return ()
        names = [who(seat) for seat in seats if any(state.realms[seat] is r for r in touched)]
        return (Tell.major(f"It fell on {listed(names or ['nobody'])}."),)


def _touched_by(effect: str, state: Wheel) -> list[Realm]:
    if effect in ("alms", "earthquake"):
        extreme = (min if effect == "alms" else max)(state.scores())
        return [realm for realm in state.realms if realm.monuments == extreme]
    if effect == "dynasty":
        levels = [{state.cards[card].level for card in realm.row} for realm in state.realms]
        highest = max(set().union(*levels), default=0)
        return [realm for realm, held in zip(state.realms, levels, strict=True) if highest in held]
    return state.realms


def _befall(effect: str, realm: Realm) -> None:
    match effect:
        case "famine":
            realm.food = max(0, realm.food - 3)
        case "harvest":
            realm.food += 4
        case "gold rush":
            realm.gold += 3
        case "tithe":
            realm.gold -= realm.gold // 2
        case "alms":
            realm.gold += 4
        case "earthquake":
            realm.monuments = max(0, realm.monuments - 1)
        case "dynasty":
            realm.monuments += 1


def prizes_left(state: Wheel, colour: Colour) -> tuple[int, ...]:
    return PRIZES[sum(EFFECTS[echo.effect].colour == colour for echo in state.written) :]


def next_prize(state: Wheel, colour: Colour) -> int:
    return sum(prizes_left(state, colour)[:1])


class WriteEffect(SheetMove, frozen=True):
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(effect) for effect in EFFECTS]

    def objection(self, state: Wheel, ask: Asked) -> str:
        assert isinstance(ask, ChooseEffect)
        if (effect := EFFECTS.get(self.cell)) and effect.colour not in ask.colours:
            return f"That echo is {effect.colour}, and you paid for a {ask.colours[0]} one."
        return ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        state.blank_echo = Echo("", self.cell, state.realms[ask.seat].name, state.number)
        return (NameEcho(ask.seat),)

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Write {self.cell.title()}: {EFFECTS[self.cell].text.lower()}"


class ChooseEffect(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (WriteEffect,)
    colours: tuple[Colour, ...]

    def prompt(self, state: Wheel) -> str:
        colour = f"a {self.colours[0]}" if len(self.colours) == 1 else "any"
        return f"Touch {colour} echo at the foot of the sheet. It will befall everyone next game."

    def usage(self, state: Wheel, move: str) -> str:
        return f"Choose an echo from the sheet, as in {self.moves(state)[0]}."


class NameEcho(Write[Wheel], frozen=True):
    told = SILENT

    def prompt(self, state: Wheel) -> str:
        return "Name your echo."

    def is_private(self, state: Wheel) -> bool:
        return False

    def suggestion(self, state: Wheel) -> str:
        assert state.blank_echo
        return echo_name(f"{state.number} {len(state.written)}", state.blank_echo.effect)

    def write(self, state: Wheel, text: str) -> Steps:
        assert state.blank_echo
        realm = state.realms[self.seat]
        echo = structs.replace(state.blank_echo, name=text)
        colour = EFFECTS[echo.effect].colour
        left = prizes_left(state, colour)
        state.written.append(echo)
        state.blank_echo = None
        news = [
            Tell(f"{who(self.seat)} wrote an echo for next game: \u201c{echo.summary()}.\u201d")
        ]
        if left:
            realm.monuments += left[0]
            won = counted(left[0], "monument")
            more = f"{sum(left[1:]) or 'none'} for {colour} echoes"
            news.append(Tell(f"It earned {who(self.seat)} {won}, leaving {more}."))
        return news
