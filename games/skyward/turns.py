"""A turn: activations (G5), each of them a move, a drop and an attack; then the captures."""

from tabletop.rules import Action, Ask, Steps, Tell, counted, listed

from . import refusals, words
from .chart import PLANET_NAMES
from .combat import attack, targets
from .conquest import Captures, verdict
from .forces import DEVASTATORS, KIND_OF, called
from .movement import destinations, drop_zone, droppable, ships_to_board
from .places import NAME_OF, NAMED, level_of, members
from .state import CONQUEST, LAST_ROUND, Skyward


def ready(state: Skyward) -> list[int]:
    """The units that can still be activated."""
    return [
        unit
        for unit in state.on_map(state.turn)
        if unit not in state.spent and (unit not in state.dropped or targets(state, unit))
    ]


def named_unit(state: Skyward, move: str) -> int:
    """The unit on the hex that a legal move names."""
    unit = state.unit_on(move.split()[1])
    assert unit is not None
    return unit


def begin_turn(state: Skyward, seat: int) -> Steps:
    state.round += seat == DEVASTATORS
    is_opening = state.round == 1 and seat == DEVASTATORS
    state.activations = state.settings.opening if is_opening else state.settings.activations
    state.turn, state.spent, state.dropped = seat, [], []
    return (NextActivation(),)


class NextActivation(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
        state.active, state.target, state.is_choosing_place = None, None, False
        if state.end:
            return (Tell(verdict(state)),)
        if state.activations and ready(state):
            return (Pick(state.turn),)
        return (Captures(), NextTurn())


class NextTurn(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
        if state.has_conquered(state.turn):
            state.end = CONQUEST
        elif state.turn != DEVASTATORS and state.round == state.settings.rounds:
            state.end = LAST_ROUND
        return (Tell(verdict(state)),) if state.end else begin_turn(state, 1 - state.turn)


class Pick(Ask[Skyward], frozen=True):
    def prompt(self, state: Skyward) -> str:
        return f"Pick a unit to activate. {counted(state.activations, 'activation')} left."

    def moves(self, state: Skyward) -> list[str]:
        picks = (f"pick {state.hex_name(unit)}" for unit in ready(state) if unit != state.active)
        return [*picks, "end"]

    def label(self, state: Skyward, move: str) -> str:
        if move == "end":
            return "End the turn"
        instead = " instead" * (state.active is not None)
        return f"Activate the {KIND_OF[named_unit(state, move)].title}{instead}"

    def play(self, state: Skyward, move: str) -> Steps:
        if move == "end":
            state.activations = 0
            return (NextActivation(),)
        state.active, state.is_choosing_place = named_unit(state, move), True
        return (Orders(self.seat, state.active),)

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb == "pick":
            return refusals.to_pick(state, rest)
        return "Pick a unit by its hex, as in pick b8, or end the turn."


class Orders(Pick, frozen=True):
    """Nothing is spent until the unit acts, so another may still be picked."""

    unit: int

    def prompt(self, state: Skyward) -> str:
        kind = KIND_OF[self.unit]
        if self.unit in state.dropped:
            return f"The {kind.title} has just been dropped, so it can only fire. Pick its target."
        aim = "a hex and a level" if kind.is_ship else "a hex"
        choices = [f"{aim} to move to"] if destinations(state, self.unit) else []
        choices += ["a ship to board"] * bool(ships_to_board(state, self.unit))
        choices += ["an enemy to fire on"] * bool(targets(state, self.unit))
        if not choices:
            return f"The {kind.title} is hemmed in. Pick another unit."
        return f"{kind.title.capitalize()}: pick {listed(choices, 'or')}. Or pick another unit."

    def moves(self, state: Skyward) -> list[str]:
        unit = self.unit
        can_drop = droppable(state, unit) and drop_zone(state, unit)
        return [
            *(f"move {NAME_OF[place]}" for place in members(destinations(state, unit))),
            *(f"board {state.hex_name(ship)}" for ship in ships_to_board(state, unit)),
            *(f"fire {state.hex_name(enemy)}" for enemy in targets(state, unit)),
            *["stay"] * bool(can_drop),
            *super().moves(state),
        ]

    def label(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        match verb:
            case "move":
                return words.move_label(state, self.unit, NAMED[rest])
            case "board":
                return words.board_label(state, named_unit(state, move))
            case "fire":
                return words.fire_label(state, self.unit, named_unit(state, move))
            case "stay":
                return "Drop passengers from here"
        return super().label(state, move)

    def play(self, state: Skyward, move: str) -> Steps:
        verb, _, rest = move.partition(" ")
        if verb in ("pick", "end"):
            return super().play(state, move)
        unit, state.is_choosing_place = self.unit, False
        state.activations -= 1
        state.spent.append(unit)
        if verb == "fire":
            return (*attack(state, unit, named_unit(state, move)), NextActivation())
        if verb == "board":
            ship = named_unit(state, move)
            state.embark(unit, ship)
            return (Tell(f"The {called(unit)} boards a {KIND_OF[ship].title}."), NextActivation())
        if verb == "move":
            state.units[unit].place = NAMED[rest]
            state.flights[level_of(NAMED[rest])] += KIND_OF[unit].is_ship
        return (*_after_moving(state, unit, droppable(state, unit)), NextActivation())

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        match verb:
            case "move":
                return refusals.to_move(state, self.unit, rest)
            case "board":
                return refusals.to_board(state, self.unit, rest)
            case "fire":
                return refusals.to_fire(state, self.unit, rest)
            case "pick":
                return refusals.to_pick(state, rest)
            case "stay" | "drop":
                return refusals.to_stay(state, self.unit)
        return "Move this unit, board a ship with it, fire, pick another unit or end the turn."


def _after_moving(state: Skyward, unit: int, undecided: list[int]) -> Steps:
    if undecided and drop_zone(state, unit):
        return (Drop(state.turn, unit, tuple(undecided)),)
    return (Fire(state.turn, unit),) if targets(state, unit) else ()


class Drop(Ask[Skyward], frozen=True):
    ship: int
    undecided: tuple[int, ...]
    """The passenger that is asked about, and then the others."""

    def prompt(self, state: Skyward) -> str:
        name = KIND_OF[self.undecided[0]].title
        return f"Drop the {name} on a neighbouring ground hex, for free, or keep it aboard."

    def moves(self, state: Skyward) -> list[str]:
        zone = drop_zone(state, self.ship)
        return [*(f"drop {NAME_OF[place]}" for place in members(zone)), "keep"]

    def label(self, state: Skyward, move: str) -> str:
        name = KIND_OF[self.undecided[0]].title
        if move == "keep":
            return f"Keep the {name} aboard"
        return f"Drop the {name} at {words.where(state, NAMED[move.split()[1]])}"

    def play(self, state: Skyward, move: str) -> Steps:
        passenger, *others = self.undecided
        if move == "keep":
            return _after_moving(state, self.ship, others)
        state.units[self.ship].passengers.remove(passenger)
        state.units[passenger].place = NAMED[move.split()[1]]
        state.dropped.append(passenger)
        planet = PLANET_NAMES[state.chart.planet_at[state.cell(passenger)]]
        news = f"The {called(self.ship)} drops {KIND_OF[passenger].title} on {planet}."
        return (Tell(news), *_after_moving(state, self.ship, others))

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb == "drop":
            return refusals.to_drop(state, self.undecided[0], rest)
        return "Drop the passenger on a hex, as in drop f8, or keep it."


class Fire(Ask[Skyward], frozen=True):
    unit: int

    def prompt(self, state: Skyward) -> str:
        return f"Pick an enemy for the {KIND_OF[self.unit].title} to fire on, or hold fire."

    def moves(self, state: Skyward) -> list[str]:
        return [*(f"fire {state.hex_name(enemy)}" for enemy in targets(state, self.unit)), "hold"]

    def label(self, state: Skyward, move: str) -> str:
        if move == "hold":
            return "Hold fire"
        return words.fire_label(state, self.unit, named_unit(state, move))

    def play(self, state: Skyward, move: str) -> Steps:
        return () if move == "hold" else attack(state, self.unit, named_unit(state, move))

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb == "fire":
            return refusals.to_fire(state, self.unit, rest)
        return "This unit has made its move. Fire on an enemy, as in fire h8, or hold."
