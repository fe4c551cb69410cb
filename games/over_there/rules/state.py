"""One game of the war."""

from functools import partial
from random import Random
from typing import Literal

from msgspec import Struct, field, structs

from tabletop.rules import Dice, State, counted, whose

from . import fog
from .armies import HIDDEN, Army, Unit
from .board import DISTANCE, HOME_ROWS, NAMES, ROWS, SIDES, Ground, Side, depth
from .components import ERAS, Card, Stat
from .legacy import GAMES, Nation, War
from .objectives import OBJECTIVES, note
from .options import DEADLY, MOST_COVER, USUAL, CombatTable, Cover, WarOptions

GLORY_TO_WIN = 30
LAST_TURN = 40
ACTIONS = 2
CITY_GLORY = 2
OWN_LOSS = f"reaching {GLORY_TO_WIN} glory with the loss of a unit"


class Orders(Struct, forbid_unknown_fields=True):
    """What has happened in this turn. Units are given by their numbers."""

    done: list[str] = []
    moved: list[int] = []
    fired: list[int] = []
    follower: int | None = None
    """The unit that has just moved, and may attack for free."""
    tank_dice: int = 0
    covering_dice: int = 0


class Battle(State):
    war: War
    options: WarOptions
    number: int
    phase: Literal["deploy", "enlist", "stars", "battle", "aftermath"] = "deploy"
    armies: list[Army] = field(default_factory=lambda: [Army(), Army()])
    units: list[Unit] = []
    first: Side = 0
    turns: int = 0
    """Finished, by both sides together."""
    orders: Orders = field(default_factory=Orders)
    dice: list[Dice] = field(default_factory=lambda: [Dice(), Dice()])
    winner: Side | None = None
    cause: str = ""
    benefits: list[str] = []
    on_parade: Side | None = None
    """The side whose reinforcements are spread out for their upgrades."""
    history: list[str] = []
    viewer: Side | None = None
    """Whose view this is, if it is one."""
    # Copies of options. Saves from before those were options lack them, and were played so.
    head_start: int = 3
    has_replacements: bool = True
    has_bare_stars: bool = True

    @property
    def table(self) -> CombatTable:
        return DEADLY if self.options.deadly else USUAL

    @property
    def ground(self) -> Ground:
        return self.war.ground

    @property
    def active(self) -> int:
        return (self.first + self.turns) % 2

    def cards(self, side: int) -> list[Card]:
        return self.war.nations[side].cards

    def card(self, unit: Unit) -> Card:
        assert unit.card != HIDDEN
        return self.war.nations[unit.side].cards[unit.card]

    def has(self, side: int, tech: str) -> bool:
        return tech in self.war.nations[side].researched

    def tech_deck(self, side: int) -> list[str]:
        return self.war.nations[side].tech_deck(self.war.era)

    def fielded(self, side: int) -> list[Unit]:
        """Its troops, and its fallen."""
        return [unit for unit in self.units if unit.side == side]

    def troops(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and not unit.is_out]

    def board(self) -> dict[int, Unit]:
        return {unit.cell: unit for unit in self.units if not unit.is_out}

    def in_box(self, side: int) -> list[int]:
        """The cards that have no part in this game so far."""
        army = self.armies[side]
        used = {*army.hand, *army.deck, *army.under}
        used.update(unit.card for unit in self.units if unit.side == side)
        return [n for n, c in enumerate(self.cards(side)) if n not in used and not c.is_destroyed]

    def speed(self, side: int, card: Card) -> int:
        return card.move + (card.kind == "cavalry" and self.has(side, "horses"))

    def speed_of(self, unit: Unit) -> int:
        return self.speed(unit.side, self.card(unit))

    def cover(self, side: int, cell: int) -> Cover:
        ground, table = self.ground, self.table
        is_dug_in = ground.has_trench(side, cell)
        works = is_dug_in + ground.is_city(cell, side)
        kinds = works + ground.is_forest(cell)
        holds = table.holds * works + (is_dug_in and self.has(side, "elastic"))
        return Cover(min(MOST_COVER, table.cover * kinds), holds)

    def paid_for_loss(self, side: int) -> int:
        """Who gains the glory when that side loses a unit (R8, G13)."""
        return 1 - side if self.options.spoils else side

    def is_in_earshot(self, leader: Unit, cell: int) -> bool:
        """Whether a cell is "adjacent" for the leader's power."""
        return DISTANCE[leader.cell][cell] <= 1 + self.has(leader.side, "wireless")

    def called(self, unit: Unit) -> str:
        """In words that everyone may hear."""
        what = self.card(unit).title if unit.is_revealed else "unit"
        return f"{SIDES[unit.side]} {what} at {NAMES[unit.cell]}"

    def field_unit(self, side: int, card: int, cell: int) -> None:
        self.units.append(Unit(len(self.units), side, cell, card, self.cards(side)[card].corners))
        if self.phase == "battle":
            self.enter(self.units[-1], cell)

    def enter(self, unit: Unit, cell: int) -> None:
        unit.cell, deeds = cell, self.armies[unit.side].deeds
        if cell in self.ground.stars and cell not in deeds.held:
            note(deeds.stars, cell)
        deeds.cities += self.ground.is_city(cell, 1 - unit.side)

    def open_battle(self) -> None:
        self.phase = "battle"
        for side, army in enumerate(self.armies):
            army.deeds.held = [u.cell for u in self.troops(side) if u.cell in self.ground.stars]

    def stick(self, side: int, number: int, stat: Stat) -> None:
        card = self.cards(side)[number]
        self.cards(side)[number] = structs.replace(card, stickers=(*card.stickers, stat))
        if self.winner is None:
            note(self.armies[side].deeds.upgraded, number)

    def worth(self, side: int, cell: int) -> int:
        """The glory that a side scores there each turn (R4, G6)."""
        if self.ground.is_city(cell):
            return self.options.home_glory if self.ground.is_city(cell, side) else CITY_GLORY
        return int(cell in self.ground.stars)

    def income(self, side: int) -> int:
        return sum(self.worth(side, unit.cell) for unit in self.troops(side))

    def cities_taken(self, side: int) -> int:
        return sum(self.ground.is_city(unit.cell, 1 - side) for unit in self.troops(side))

    def progress(self, side: int, objective: str) -> int:
        deeds = self.armies[side].deeds
        if objective == "invasion":
            return sum(depth(side, unit.cell) > ROWS - HOME_ROWS for unit in self.troops(side))
        return {
            "stars": len(deeds.stars),
            "city": deeds.cities,
            "upgrades": len(deeds.upgraded),
            "leaders": len(deeds.leaders),
            "wounds": deeds.wounds,
            "removals": deeds.removals,
            "retreats": deeds.retreats,
        }[objective]

    def has_met(self, side: int, objective: str) -> bool:
        return self.progress(side, objective) >= OBJECTIVES[objective].goal

    def scores(self) -> list[int]:
        return [army.glory for army in self.armies]

    def winners(self) -> list[int]:
        return [] if self.winner is None else [self.winner]

    def ending(self) -> str:
        return self.cause

    def about(self, seat: int) -> str:
        army = self.armies[seat]
        words = f"+{self.income(seat)} glory a turn, {army.reserves} in reserve"
        if objective := OBJECTIVES.get(army.objective):
            return f"{words}\n{objective.text} ({self.progress(seat, army.objective)} so far)"
        return words

    def notes(self) -> list[str]:
        war = self.war
        lines = [f"Game {self.number} of {GAMES}, {ERAS[war.era]} era. Wins: "]
        lines[0] += f"{war.wins(0)} to {war.wins(1)}."
        if self.phase == "battle":
            left = counted(ACTIONS - len(self.orders.done), "action")
            lines.append(f"Turn {self.turns // 2 + 1}, {left} left.")
        return lines

    def tallies(self) -> dict[str, float]:
        return {
            "turns each": self.turns // 2 + 1,
            "first player wins": self.winner == self.first,
            "won by objective": self.cause.startswith("objective"),
            "won by own loss": self.cause == OWN_LOSS,
            "era": self.war.era + 1,
            "stars": len(self.ground.stars),
            "trenches": len(self.ground.trenches),
            "wounds": sum(army.deeds.wounds for army in self.armies),
            "units lost": sum(unit.is_out for unit in self.units),
        }

    def bequeath(self, legacy: War) -> None:
        for name in War.__struct_fields__:
            setattr(legacy, name, getattr(self.war, name))
        if self.has_replacements:
            legacy.nations = [self._rebuilt(side) for side in (0, 1)]
        if not (self.tech_deck(0) and self.tech_deck(1)):
            legacy.era = min(legacy.era + 1, len(ERAS) - 1)

    def _rebuilt(self, side: int) -> Nation:
        """With fresh cards for lost soldiers (G13)."""
        cards = list(self.cards(side))
        for unit in self.fielded(side):
            if unit.is_out and not self.card(unit).is_leader:
                cards[unit.card] = Card(self.card(unit).kind)
        return structs.replace(self.war.nations[side], cards=cards)

    def chronicle(self) -> list[str]:
        return self.history

    def hide_from(self, seat: int | None) -> None:
        self.viewer = seat
        for side, army in enumerate(self.armies):
            if side != seat and self.phase != "aftermath":
                fog.hide(army, self.fielded(side))

    def imagine(self, rng: Random) -> None:
        self.viewer = None
        for side, army in enumerate(self.armies):
            if army.objective == fog.UNKNOWN:
                army.objective = rng.choice([o for o in OBJECTIVES if not self.has_met(side, o)])
                fog.imagine_cards(
                    army,
                    self.fielded(side),
                    self.cards(side),
                    free=self.in_box(side),
                    speed=partial(self.speed, side),
                    is_deploying=self.phase == "deploy",
                    rng=rng,
                )

    def in_log(self, unit: Unit) -> str:
        what = self.card(unit).title if unit.is_revealed else "face-down unit"
        return f"{whose(unit.side)} {what} at {NAMES[unit.cell]}"
