"""The Build phase: founding, playing and upgrading (R6, R10, R11)."""

from msgspec import structs

from tabletop.rules import Ask, OpenAsk, Steps, Tell, Write

from .abilities import SHEET, codes_up_to, level_of
from .asking import card_after, card_in
from .cards import EMPIRE, LEVELS, Province
from .state import OPEN, Wheel


class Build(Ask[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        return (
            "Build once: touch a hand card to play it, a province to upgrade it, "
            "or the blanks to found."
        )

    def moves(self, state: Wheel) -> list[str]:
        realm = state.realms[self.seat]
        upgrades = [f"upgrade {card}" for card in realm.row if not self._obstacle(state, card)]
        return ["found", *(f"play {card}" for card in realm.hand), *upgrades, "pass"]

    def label(self, state: Wheel, move: str) -> str:
        if move in ("found", "pass"):
            return "Found a settlement" if move == "found" else "Pass"
        province = state.cards[card := card_in(move)]
        if move.startswith("play"):
            return f"Play {province.name} (upkeep {state.upkeeps[province.level - 1]} food)"
        return (
            f"Upgrade {province.name} to {LEVELS[province.level + 1]} for "
            f"{state.upgrade_cost(card)} gold (upkeep {state.upkeeps[province.level]} food)"
        )

    def play(self, state: Wheel, move: str) -> Steps:
        realm = state.realms[self.seat]
        if move == "pass":
            return ()
        if move == "found":
            state.blank = Province("", 1, (), (), realm.name, state.number)
            return (ChooseAbility(self.seat, None),)
        old = state.cards[card := card_in(move)]
        if move.startswith("play"):
            realm.row.append(state.show(self.seat, card))
            return (Tell(f"{realm.name} plays {old.summary()}."),)
        realm.gold -= state.upgrade_cost(card)
        lines = tuple(old.live().values())
        state.blank = Province(old.name, old.level + 1, lines, (), realm.name, state.number)
        return (ChooseAbility(self.seat, card),)

    def reveals(self, state: Wheel, move: str) -> bool:
        return move.startswith("play") and state.shuffled_in[card_in(move)] != OPEN

    def why_not(self, state: Wheel, move: str) -> str:
        if card_after("play", move, state) is not None:
            return "You can play only a card that is in your hand."
        if (card := card_after("upgrade", move, state)) is not None:
            return self._obstacle(state, card)
        return "Build with found, play CARD or upgrade CARD, or pass."

    def _obstacle(self, state: Wheel, card: int) -> str:
        realm = state.realms[self.seat]
        if card not in realm.row:
            return "You can upgrade only a province of your own that is in play."
        if state.cards[card].level == EMPIRE:
            return "An empire is the highest level, and cannot be upgraded."
        if (cost := state.upgrade_cost(card)) > realm.gold:
            return f"That upgrade costs {cost} gold, and you have {realm.gold}."
        return ""


class ChooseAbility(OpenAsk[Wheel], frozen=True):
    replacing: int | None

    def prompt(self, state: Wheel) -> str:
        blank = _blank(state)
        if self.replacing is None:
            return "Touch a level 1 ability on the sheet, to write it on your settlement."
        return f"Touch an ability of level {blank.level} or lower on the sheet for {blank.name}."

    def moves(self, state: Wheel) -> list[str]:
        return [f"write {code}" for code in codes_up_to(_blank(state).level)]

    def label(self, state: Wheel, move: str) -> str:
        return f"Write {SHEET[move.removeprefix('write ')]}"

    def play(self, state: Wheel, move: str) -> Steps:
        realm, code = state.realms[self.seat], move.removeprefix("write ")
        state.blank = new = structs.replace(_blank(state), lines=(*_blank(state).lines, code))
        if self.replacing is None:
            return (NameProvince(self.seat),)
        realm.row[realm.row.index(self.replacing)] = state.add(new)
        state.razed.append(self.replacing)
        state.blank = None
        state.count("upgrades")
        return (Tell(f"{realm.name} upgrades {new.name} to {new.rank}, adding {SHEET[code]}."),)

    def why_not(self, state: Wheel, move: str) -> str:
        blank, (verb, _, code) = _blank(state), move.partition(" ")
        if verb == "write" and code in SHEET:
            return f"That is of level {level_of(code)}, and a {blank.rank} is only {blank.level}."
        return "Choose an ability from the sheet, as in write 1a."


class NameProvince(Write[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        return "Name your settlement."

    def is_private(self, state: Wheel) -> bool:
        return False

    def suggestion(self, state: Wheel) -> str:
        return state.fresh_name(state.realms[self.seat].name)

    def write(self, state: Wheel, text: str) -> Steps:
        realm, settlement = state.realms[self.seat], structs.replace(_blank(state), name=text)
        realm.row.append(state.add(settlement))
        state.blank = None
        state.count("founded")
        return (Tell(f"{realm.name} founds {settlement.summary()}."),)


def _blank(state: Wheel) -> Province:
    assert state.blank
    return state.blank
