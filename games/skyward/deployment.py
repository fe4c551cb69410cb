"""Setting up (G4): the sides take turns to place a unit, ships first."""

from random import Random

from tabletop.rules import Action, Ask, Setup, Steps

from . import refusals, words
from .chart import FIRST_OWNERS, shuffled_centres, standard_centres
from .forces import DEVASTATORS, INFANTRY, KIND_OF, KINDS, SEATS
from .formation import best_start
from .movement import destinations, ships_to_board
from .places import LEVELS, NAME_OF, NAMED, SURFACE, members, place_at
from .state import Settings, Skyward, Unit
from .turns import begin_turn, named_unit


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


def on_offer(state: Skyward, seat: int) -> dict[str, int]:
    """The next unit of each kind that may be placed now, by the kind's name."""
    units = state.waiting(seat)
    ships = [unit for unit in units if KIND_OF[unit].is_ship]
    return {KIND_OF[unit].name: unit for unit in reversed(ships or units)}


class NextToPlace(Action[Skyward], frozen=True):
    seat: int

    def run(self, state: Skyward) -> Steps:
        units = state.waiting(self.seat)
        if not units:
            return begin_turn(state, DEVASTATORS)
        state.turn, state.active, state.is_choosing_place = self.seat, units[0], True
        ask = Deploy(self.seat, units[0])
        return ask.play(state, "quick") if self.seat in state.quick else (ask,)


class Deploy(Ask[Skyward], frozen=True):
    unit: int

    def prompt(self, state: Skyward) -> str:
        kind = KIND_OF[self.unit]
        site = "a lit hex, at any level" if kind.is_ship else "one of your planets, or on a ship"
        return f"Set up your {kind.title} on {site}. Quick set-up places all the rest."

    def moves(self, state: Skyward) -> list[str]:
        own = KIND_OF[self.unit].name
        return [
            *(f"place {NAME_OF[place]}" for place in members(destinations(state, self.unit))),
            *(f"board {state.hex_name(ship)}" for ship in ships_to_board(state, self.unit)),
            *(f"pick {name}" for name in on_offer(state, self.seat) if name != own),
            "quick",
        ]

    def label(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        match verb:
            case "place":
                return f"Place the {KIND_OF[self.unit].title} at {words.where(state, NAMED[rest])}"
            case "board":
                return words.board_label(state, named_unit(state, move))
            case "pick":
                return f"Set up the {KIND_OF[on_offer(state, self.seat)[rest]].title} first"
        return "Quick set-up"

    def play(self, state: Skyward, move: str) -> Steps:
        if move == "quick":
            state.quick = sorted({*state.quick, self.seat})
            move = best_start(state, self.unit)
        verb, _, rest = move.partition(" ")
        if verb == "pick":
            state.active = on_offer(state, self.seat)[rest]
            return (Deploy(self.seat, state.active),)
        if verb == "board":
            state.embark(self.unit, named_unit(state, move))
        else:
            state.units[self.unit].place = NAMED[rest]
        return (NextToPlace(1 - self.seat),)

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb == "place":
            return refusals.to_place(state, self.unit, rest)
        if verb == "board":
            return refusals.to_board(state, self.unit, rest)
        if verb != "pick" or rest not in (kind.name for kind in KINDS):
            return "Place the unit, as in place h9 red, pick another kind, or choose quick."
        if rest == KIND_OF[self.unit].name:
            return "That is the unit in hand. Choose a hex for it."
        if any(KIND_OF[unit].name == rest for unit in state.waiting(self.seat)):
            return "Ground units are set up after all of your ships (G4)."
        return "You have no more of those to set up."
