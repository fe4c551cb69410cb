"""Setting up (G4): the sides take turns to place a unit, ships first."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Self

from tabletop.rules import SILENT, Action, Choose, Move, Setup, Steps, Touch, counted, named

from .attacking import menace
from .board import FIRST_OWNERS, PLANET_NAMES, PLANETS, shuffled_centres, standard_centres
from .carrying import Board, ships_to_board
from .components import BOOST, DEVASTATORS, INFANTRY, KIND_OF, KINDS, SEATS, SIDE_OF, Kind
from .keys import Place, Tile, Token, place_meant, stack_of, touch_hex
from .levels import BLUE, CELL_OF, GRID, LEVELS, RED, SURFACE, YELLOW, level_of, members, place_at
from .moving import destinations
from .questions import UnitQuestion, cannot_stand
from .state import Settings, Skyward, Unit
from .turn import begin_turn

_WHIM = 2.0  # hexes of chance in each choice, so that no two games open alike
_EXPOSED = 1.0  # hexes that it is worth hanging back to be out of one enemy's reach


def start(setup: Setup[Settings]) -> tuple[Skyward, Steps]:
    is_shuffled = setup.options.map == "shuffled"
    state = Skyward(
        settings=setup.options,
        seed=setup.seed,
        centres=shuffled_centres(Random(setup.seed)) if is_shuffled else standard_centres(),
        units=[Unit() for _ in KIND_OF],
        owners=list(FIRST_OWNERS),
        captured=[[] for _ in SEATS],
        flights=[0 for _ in LEVELS],
    )
    for centre, seat in zip(state.centres, FIRST_OWNERS, strict=True):
        guard = next(unit for unit in state.waiting(seat) if KIND_OF[unit] is INFANTRY)
        state.units[guard].place = place_at(centre, SURFACE)
    return state, (NextToPlace(DEVASTATORS),)


def on_offer(state: Skyward, seat: int) -> dict[Kind, int]:
    """The next unit of each kind that may be placed now."""
    units = state.waiting(seat)
    ships = [unit for unit in units if KIND_OF[unit].is_ship]
    return {KIND_OF[unit]: unit for unit in reversed(ships or units)}


class NextToPlace(Action[Skyward], frozen=True):
    seat: int

    def run(self, state: Skyward) -> Steps:
        units = state.waiting(self.seat)
        if not units:
            return begin_turn(state, DEVASTATORS)
        state.turn = self.seat
        state.active = units[0]
        state.is_choosing_place = True
        ask = Deploy(self.seat, units[0])
        return Quick().play(state, ask) if self.seat in state.quick else (ask,)


class PlaceUnit(Move[Skyward, "Deploy"], frozen=True):
    form = "place {place}"
    folds = True
    place: Place

    @classmethod
    def legal(cls, state: Skyward, ask: "Deploy") -> Iterable[Self]:
        return map(cls, members(destinations(state, ask.unit)))

    def objection(self, state: Skyward, ask: "Deploy") -> str:
        if KIND_OF[ask.unit].is_ship:
            rule = (
                "A ship starts in space, touching a planet of yours and none of the enemy's (G4)."
            )
            if CELL_OF.get(self.place) in state.chart.planet_at:
                return rule
        else:
            rule = "A ground unit starts on one of your own planets, or aboard a ship (G4)."
        if never := cannot_stand(state, ask.unit, self.place):
            return never
        return "" if destinations(state, ask.unit) >> self.place & 1 else rule

    def play(self, state: Skyward, ask: "Deploy") -> Steps:
        state.units[ask.unit].place = self.place
        return (NextToPlace(1 - ask.seat),)

    def gesture(self, state: Skyward, ask: "Deploy") -> Touch:
        return touch_hex(state, CELL_OF[self.place])

    @classmethod
    def attempts(cls, state: Skyward, ask: "Deploy", piece: object, cell: object) -> list[Self]:
        if isinstance(piece, Tile):
            return [cls(place_meant(state, ask.unit, piece))]
        unit = stack_of(state, piece)
        if unit is None or Board.attempts(state, ask, piece, cell):
            return []
        return [cls(place_at(state.cell(unit), SURFACE))]

    def label(self, state: Skyward, ask: "Deploy") -> str:
        return f"Place the {KIND_OF[ask.unit].title} at {state.where(self.place)}"

    def reason(self, state: Skyward, ask: "Deploy") -> str:
        if not KIND_OF[ask.unit].is_ship:
            name = PLANET_NAMES[state.chart.planet_at[CELL_OF[self.place]]]
            return f"The enemy has to destroy all your troops on {name} to capture it."
        if boost := BOOST[level_of(self.place)]:
            return f"From that height it has {counted(boost, 'extra move')}."
        if any(menace(state, enemy) >> self.place & 1 for enemy in state.on_map(1 - ask.seat)):
            return ""
        return "No enemy that is on the map can reach it there in one activation."

    def tell(self, state: Skyward, ask: "Deploy") -> str:
        return f"placed the {KIND_OF[ask.unit].title} at {state.where(self.place)}"


class PlaceAboard(Board, frozen=True):
    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        state.embark(ask.unit, state.occupant(self.cell))
        return (NextToPlace(1 - ask.seat),)


class PickKind(Move[Skyward, "Deploy"], frozen=True):
    form = "pick {kind}"
    told = SILENT
    kind: Annotated[Kind, named({kind.name: kind for kind in KINDS})]

    @classmethod
    def candidates(cls, state: Skyward, ask: "Deploy") -> Iterable[Self]:
        return map(cls, on_offer(state, ask.seat))

    def objection(self, state: Skyward, ask: "Deploy") -> str:
        if self.kind is KIND_OF[ask.unit]:
            return "That is the unit in hand. Choose a hex for it."
        if self.kind in on_offer(state, ask.seat):
            return ""
        if any(KIND_OF[unit] is self.kind for unit in state.waiting(ask.seat)):
            return "Ground units are set up after all of your ships (G4)."
        return "You have no more of those to set up."

    def play(self, state: Skyward, ask: "Deploy") -> Steps:
        state.active = on_offer(state, ask.seat)[self.kind]
        return (Deploy(ask.seat, state.active),)

    def gesture(self, state: Skyward, ask: "Deploy") -> Touch:
        return Touch(Token(on_offer(state, ask.seat).get(self.kind, ask.unit)))

    def label(self, state: Skyward, ask: "Deploy") -> str:
        return f"Set up the {self.kind.title} first"


class Quick(Move[Skyward, "Deploy"], frozen=True):
    form = "quick"
    button = "Quick set-up"
    told = "chose the quick set-up"

    def play(self, state: Skyward, ask: "Deploy") -> Steps:
        state.quick = sorted({*state.quick, ask.seat})
        return best_start(state, ask.unit).play(state, ask)


class Deploy(Choose[Skyward], frozen=True):
    kinds = (PlaceUnit, PlaceAboard, PickKind, Quick)
    unit: int

    def prompt(self, state: Skyward) -> str:
        kind = KIND_OF[self.unit]
        site = "a lit hex, at any level" if kind.is_ship else "one of your planets, or on a ship"
        return f"Set up your {kind.title} on {site}. Quick set-up places all the rest."

    def usage(self, state: Skyward, move: str) -> str:
        return "Place the unit, as in place h9 red, pick another kind, or choose quick."


def best_start(state: Skyward, unit: int, level: int | None = None) -> PlaceUnit | PlaceAboard:
    """Ships spread over the levels, near the enemy but out of reach. Troops board the sturdy."""
    seat = SIDE_OF[unit]
    sturdy = [ship for ship in ships_to_board(state, unit) if KIND_OF[ship].hull > 1]
    if sturdy:
        ship = min(sturdy, key=lambda ship: len(state.units[ship].passengers))
        return PlaceAboard(state.cell(ship))
    rng = Random(f"{state.seed} {unit}")
    usual = rng.choice((RED, YELLOW) if KIND_OF[unit].carries > 1 else (RED, YELLOW, BLUE, BLUE))
    level = usual if level is None else level
    goals = [state.centres[planet] for planet in PLANETS if FIRST_OWNERS[planet] != seat]
    menaces = [menace(state, enemy) for enemy in state.on_map(1 - seat)]

    def drawback(place: int) -> float:
        way = min(GRID.distance(CELL_OF[place], goal) for goal in goals)
        exposure = sum(reach >> place & 1 for reach in menaces)
        return way + 2 * (level_of(place) != level) + _EXPOSED * exposure + _WHIM * rng.random()

    return PlaceUnit(min(members(destinations(state, unit)), key=drawback))
