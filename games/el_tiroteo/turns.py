"""A turn: ride, face any enemy, then harvest or act in town (R7, G7, G8)."""

from msgspec import structs

from tabletop.rules import Action, Pause, Steps, Tell, Write, counted, listed

from .asking import OnTurn
from .carrying import Weigh
from .challenges import Challenge, Threaten, enemies_near, targets
from .goods import HORSE, WATER, worded
from .harvest import Harvest, cell_of
from .land import CELLS, DISTANCE, LAND, NAMES, TOWN, place
from .people import ENEMIES, plural
from .state import Tiroteo, Turn
from .town import ACTIONS, NextAction


class BeginTurn(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        player, figure = state.players[self.seat], state.figures[self.seat]
        state.turn = Turn(self.seat, speed_bonus=int(player.is_rested))
        may_name = player.is_new and not figure.character.is_renamed
        player.is_rested = player.is_new = False
        if figure.jail:
            figure.jail -= 1
            then = "" if figure.jail else ", and is let out"
            return Tell(f"{player.name} misses a turn in jail{then}."), Pause()
        if figure.cell is None:
            figure.cell = TOWN
        return *[NameCharacter(self.seat)] * may_name, Ride(self.seat), Work(self.seat), EndTurn()


class NameCharacter(Write[Tiroteo], frozen=True):
    may_skip = True

    def is_private(self, state: Tiroteo) -> bool:
        return False

    def prompt(self, state: Tiroteo) -> str:
        character = state.figures[self.seat].character
        enemies = listed(map(plural, ENEMIES[character.faction]))
        return f"Name your {character.calling}, if you like. Your enemies are {enemies}."

    def suggestion(self, state: Tiroteo) -> str:
        return state.figures[self.seat].character.name

    def write(self, state: Tiroteo, text: str) -> Steps:
        figure = state.figures[self.seat]
        if text != figure.character.name:
            figure.character = structs.replace(figure.character, name=text, is_renamed=True)
            state.cast[figure.card] = figure.character
        return ()


def stride(state: Tiroteo, seat: int) -> int:
    """The hexes that one horse adds."""
    return 2 if state.figures[seat].faction == "Caballero" else 1


def horses_for(state: Tiroteo, seat: int, cell: int) -> int:
    beyond = DISTANCE[cell_of(state, seat)][cell] - state.speed(seat)
    return max(0, -(-beyond // stride(state, seat)))


class Ride(OnTurn, frozen=True):
    def reach(self, state: Tiroteo) -> int:
        horses = state.figures[self.seat].goods[HORSE]
        return state.speed(self.seat) + horses * stride(state, self.seat)

    def prompt(self, state: Tiroteo) -> str:
        speed, reach = state.speed(self.seat), self.reach(state)
        farther = f", or {reach} by spending horses" * (reach > speed)
        return (
            f"Move up to {counted(speed, 'hex', 'hexes')}{farther}. "
            "Harvest in a region, or sell and build in town."
        )

    def candidates(self, state: Tiroteo) -> list[str]:
        away, reach = DISTANCE[cell_of(state, self.seat)], self.reach(state)
        return [f"go {NAMES[cell]}" for cell in LAND.cells if away[cell] <= reach]

    def objection(self, state: Tiroteo, verb: str, what: str) -> str:
        if verb != "go" or what not in CELLS:
            return "Move first, as in go town or go d5. To stay, go where you are (G7)."
        away, reach = DISTANCE[cell_of(state, self.seat)][CELLS[what]], self.reach(state)
        return f"That is {away} hexes away, and you can move {reach} (R10)." * (away > reach)

    def wording(self, state: Tiroteo, verb: str, what: str) -> str:
        cell = CELLS[what]
        near = [] if "fiesta" in state.events else enemies_near(state, self.seat, cell)
        if cell == cell_of(state, self.seat):
            stay = "Stay in town" if cell == TOWN else f"Stay at {what}"
            return stay + f", near {counted(len(near), 'enemy', 'enemies')}" * bool(near)
        horses = horses_for(state, self.seat, cell)
        cost = f", spending {counted(horses, 'horse')}" * bool(horses)
        stock = f": {worded(state.regions[cell])}" * (cell != TOWN)
        warning = f". Gunfire is possible with {listed(map(state.called, near))}" * bool(near)
        return f"Go to {place(cell)}{cost}{stock}{warning}"

    def do(self, state: Tiroteo, verb: str, what: str) -> Steps:
        figure, start, cell = state.figures[self.seat], cell_of(state, self.seat), CELLS[what]
        figure.goods[HORSE] -= (horses := horses_for(state, self.seat, cell))
        figure.cell = cell
        went = f"{'stays in' if cell == start else 'rides to'} {place(cell)}"
        cost = f", spending {counted(horses, 'horse')}" * bool(horses)
        news = Tell(f"{state.players[self.seat].name} {went}{cost}."), *_pour(state, self.seat)
        return *news, Challenge(self.seat) if targets(state, self.seat) else Threaten(self.seat)


def _pour(state: Tiroteo, seat: int) -> Steps:
    figure = state.figures[seat]
    if figure.cell != TOWN or not (water := figure.goods[WATER]):
        return ()
    figure.goods[WATER] = 0
    state.well += water
    state.now.credit += water
    return (Tell(f"{water} water goes into the well, for ${water} of credit."),)


class Work(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        figure = state.figures[self.seat]
        if figure.cell is None or figure.jail:
            return ()
        if state.now.is_forfeit:
            return Tell(f"{state.players[self.seat].name} loses the rest of the turn."), Pause()
        if figure.cell == TOWN:
            stolen_water = _pour(state, self.seat)
            return *stolen_water, NextAction(self.seat, ACTIONS), Weigh(self.seat)
        return (Harvest(self.seat), Weigh(self.seat)) if any(state.regions[figure.cell]) else ()


class EndTurn(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        state.turn = None
        return (Pause(),)
