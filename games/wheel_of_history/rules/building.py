"""The Build phase: founding, playing and upgrading (R6, R10, R11)."""

from typing import Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    Choose,
    Move,
    OpenAsk,
    Steps,
    Tell,
    Touch,
    Write,
    counted,
    listed,
    who,
)

from .components import EMPIRE, LEVELS, Province
from .keys import BLANKS
from .questions import Asked, CardMove, SheetMove
from .sheet import SHEET, level_of
from .state import OPEN, ROUNDS, Wheel

_HOW_TO_BUILD = "Build with found, play CARD or upgrade CARD, or pass."


class Found(Move[Wheel], frozen=True):
    form = "found"
    button = "Found a settlement"
    told = SILENT

    def play(self, state: Wheel, ask: Asked) -> Steps:
        state.blank = Province("", 1, (), (), state.realms[ask.seat].name, state.number)
        return (ChooseAbility(ask.seat, None),)

    def gesture(self, state: Wheel, ask: Asked) -> Touch:
        return Touch(BLANKS, is_button=True)

    def reason(self, state: Wheel, ask: Asked) -> str:
        return f"It adds a level 1 ability for no gold, at an upkeep of {state.upkeeps[0]} food."


class Play(CardMove, frozen=True):
    form = "play {card}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(card) for card in state.realms[ask.seat].hand]

    def objection(self, state: Wheel, ask: Asked) -> str:
        if self.card in state.realms[ask.seat].hand:
            return ""
        if not state.is_card(self.card):
            return _HOW_TO_BUILD
        return "You can play only a card that is in your hand."

    def play(self, state: Wheel, ask: Asked) -> Steps:
        realm = state.realms[ask.seat]
        realm.row.append(state.show(ask.seat, self.card))
        return (Tell(f"{who(ask.seat)} played {state.cards[self.card].summary()}."),)

    @classmethod
    def attempts(cls, state: Wheel, ask: Asked, piece: object, place: object) -> list[Self]:
        return []  # touching a province in play means to upgrade it

    def label(self, state: Wheel, ask: Asked) -> str:
        province = state.cards[self.card]
        return f"Play {province.name} (upkeep {state.upkeeps[province.level - 1]} food)"

    def reveals(self, state: Wheel, ask: Asked) -> bool:
        return state.shuffled_in[self.card] != OPEN

    def reason(self, state: Wheel, ask: Asked) -> str:
        abilities = [str(SHEET[code]) for code in state.cards[self.card].live().values()]
        return f"For no gold, it gives you {listed(abilities)}." if abilities else ""


class Upgrade(CardMove, frozen=True):
    form = "upgrade {card}"
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(card) for card in state.realms[ask.seat].row]

    def objection(self, state: Wheel, ask: Asked) -> str:
        realm = state.realms[ask.seat]
        if not state.is_card(self.card):
            return _HOW_TO_BUILD
        if self.card not in realm.row:
            return "You can upgrade only a province of your own that is in play."
        if state.cards[self.card].level == EMPIRE:
            return "An empire is the highest level, and cannot be upgraded."
        if (cost := state.upgrade_cost(self.card)) > realm.gold:
            return f"That upgrade costs {cost} gold, and you have {realm.gold}."
        return ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        realm = state.realms[ask.seat]
        realm.gold -= state.upgrade_cost(self.card)
        old = state.cards[self.card]
        lines = tuple(old.live().values())
        state.blank = Province(old.name, old.level + 1, lines, (), realm.name, state.number)
        return (ChooseAbility(ask.seat, self.card),)

    def label(self, state: Wheel, ask: Asked) -> str:
        province = state.cards[self.card]
        return (
            f"Upgrade {province.name} to {LEVELS[province.level + 1]} for "
            f"{state.upgrade_cost(self.card)} gold (upkeep {state.upkeeps[province.level]} food)"
        )

    def reason(self, state: Wheel, ask: Asked) -> str:
        province = state.cards[self.card]
        left = counted(ROUNDS - state.round + 1, "round")
        return (
            f"It adds an ability of up to level {province.level + 1}, with {left} left to use it."
        )


class Pass(Move[Wheel], frozen=True):
    form = "pass"
    told = "built nothing"

    def warning(self, state: Wheel, ask: Asked) -> str:
        return "You can still build in this round." if len(ask.moves(state)) > 1 else ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        return ()


class Build(Choose[Wheel], frozen=True):
    kinds = (Found, Play, Upgrade, Pass)

    def prompt(self, state: Wheel) -> str:
        return (
            "Build once: touch a hand card to play it, a province to upgrade it, "
            "or the blanks to found."
        )

    def usage(self, state: Wheel, move: str) -> str:
        return _HOW_TO_BUILD


class WriteAbility(SheetMove, frozen=True):
    told = SILENT

    @classmethod
    def candidates(cls, state: Wheel, ask: Asked) -> list[Self]:
        return [cls(code) for code in SHEET]

    def objection(self, state: Wheel, ask: Asked) -> str:
        blank = _blank(state)
        if self.cell in SHEET and (level := level_of(self.cell)) > blank.level:
            return f"That is of level {level}, and a {blank.rank} is only {blank.level}."
        return ""

    def play(self, state: Wheel, ask: Asked) -> Steps:
        assert isinstance(ask, ChooseAbility)
        state.blank = new = structs.replace(_blank(state), lines=(*_blank(state).lines, self.cell))
        if ask.replacing is None:
            return (NameProvince(ask.seat),)
        realm = state.realms[ask.seat]
        realm.row[realm.row.index(ask.replacing)] = state.add(new)
        state.razed.append(ask.replacing)
        state.blank = None
        state.count("upgrades")
        added = SHEET[self.cell]
        return (Tell(f"{who(ask.seat)} upgraded {new.name} to a {new.rank}, adding {added}."),)

    def label(self, state: Wheel, ask: Asked) -> str:
        return f"Write {SHEET[self.cell]}"

    def reason(self, state: Wheel, ask: Asked) -> str:
        ability = SHEET[self.cell]
        if ability.price:
            often = ability.how_often().capitalize()
            return f"{often} a round, it will let you pay {ability.bought_for(ability.price)}."
        left = counted(ROUNDS - state.round + 1, "round")
        return f"It produces {ability.effect()} a round, with {left} left."


class ChooseAbility(Choose[Wheel], OpenAsk[Wheel], frozen=True):
    kinds = (WriteAbility,)
    replacing: int | None

    def prompt(self, state: Wheel) -> str:
        blank = _blank(state)
        if self.replacing is None:
            return "Touch a level 1 ability on the sheet, to write it on your settlement."
        return f"Touch an ability of level {blank.level} or lower on the sheet for {blank.name}."

    def usage(self, state: Wheel, move: str) -> str:
        return "Choose an ability from the sheet, as in write 1a."


class NameProvince(Write[Wheel], frozen=True):
    told = SILENT

    def prompt(self, state: Wheel) -> str:
        return "Name your settlement."

    def is_private(self, state: Wheel) -> bool:
        return False

    def suggestion(self, state: Wheel) -> str:
        return state.fresh_name(state.realms[self.seat].name)

    def write(self, state: Wheel, text: str) -> Steps:
        realm = state.realms[self.seat]
        settlement = structs.replace(_blank(state), name=text)
        realm.row.append(state.add(settlement))
        state.blank = None
        state.count("founded")
        return (Tell(f"{who(self.seat)} founded {settlement.summary()}."),)


def _blank(state: Wheel) -> Province:
    assert state.blank
    return state.blank
