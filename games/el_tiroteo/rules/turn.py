"""A turn: ride, face any enemy, then harvest or act in town (R7, G7, G8)."""

from typing import Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    Action,
    Ask,
    Carry,
    Move,
    OpenAsk,
    Pause,
    Steps,
    Tell,
    Write,
    counted,
    listed,
    who,
)

from .board import DISTANCE, NAMES, TOWN, place
from .carrying import Weigh
from .challenges import Challenge, Threaten, enemies_near, targets
from .characters import ENEMIES, plural
from .components import BUILDINGS, HORSE, WATER, WOOD, title, worded, worth
from .harvesting import Harvest
from .keys import Cell, PlayerFigure
from .paying import sale_vp
from .questions import FREE_MOVES, OnTurn
from .state import Tiroteo, Turn
from .town import ACTIONS, NextAction


class BeginTurn(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        if state.is_last_turn:
            return ()
        player, figure = state.players[self.seat], state.figures[self.seat]
        state.turn = Turn(self.seat, speed_bonus=int(player.is_rested))
        may_name = player.is_new and not figure.character.is_renamed
        player.is_rested = player.is_new = False
        if figure.jail:
            figure.jail -= 1
            then = "" if figure.jail else ", and was let out"
            return Tell(f"{who(self.seat)} missed a turn in jail{then}."), Pause()
        if figure.cell is None:
            figure.cell = TOWN
        naming = [NameCharacter(self.seat)] if may_name else []
        return *naming, Ride(self.seat), Work(self.seat), EndTurn()


class NameCharacter(Write[Tiroteo], OpenAsk[Tiroteo], frozen=True):
    may_skip = True
    told = "took the name {text}"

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


def reach(state: Tiroteo, seat: int) -> int:
    return state.speed(seat) + state.figures[seat].goods[HORSE] * stride(state, seat)


class Go(Move[Tiroteo], frozen=True):
    form = "go {cell}"
    told = SILENT
    cell: Cell

    @classmethod
    def legal(cls, state: Tiroteo, ask: Ask[Tiroteo]) -> list[Self]:
        most = reach(state, ask.seat)
        return [cls(n) for n, away in enumerate(DISTANCE[state.cell_of(ask.seat)]) if away <= most]

    def objection(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        away = DISTANCE[state.cell_of(ask.seat)][self.cell]
        most = reach(state, ask.seat)
        return f"That is {away} hexes away, and you can move {most} (R10)." if away > most else ""

    def horses(self, state: Tiroteo, seat: int) -> int:
        beyond = DISTANCE[state.cell_of(seat)][self.cell] - state.speed(seat)
        return max(0, -(-beyond // stride(state, seat)))

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        seat = ask.seat
        went = "stayed in" if self.cell == state.cell_of(seat) else "rode to"
        news = Tell(f"{who(seat)} {went} {self._journey(state, seat)}.")
        state.figures[seat].goods[HORSE] -= self.horses(state, seat)
        state.figures[seat].cell = self.cell
        return (
            news,
            *_pour(state, seat),
            Challenge(seat) if targets(state, seat) else Threaten(seat),
        )

    def gesture(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Carry:
        return Carry(PlayerFigure(ask.seat), self.cell, self.cell == state.cell_of(ask.seat))

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Ask[Tiroteo], piece: object, at: object) -> list[Self]:
        return [cls(at)] if isinstance(at, int) else []

    def label(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        near = [] if "fiesta" in state.events else enemies_near(state, ask.seat, self.cell)
        if self.cell == state.cell_of(ask.seat):
            stay = "Stay in town" if self.cell == TOWN else f"Stay at {NAMES[self.cell]}"
            return f"{stay}, near {counted(len(near), 'enemy', 'enemies')}" if near else stay
        stock = "" if self.cell == TOWN else f": {worded(state.regions[self.cell])}"
        warning = f". Gunfire is possible with {listed(map(state.called, near))}" if near else ""
        return f"Go to {self._journey(state, ask.seat)}{stock}{warning}"

    def _journey(self, state: Tiroteo, seat: int) -> str:
        horses = self.horses(state, seat)
        return place(self.cell) + (f", spending {counted(horses, 'horse')}" if horses else "")

    def reason(self, state: Tiroteo, ask: Ask[Tiroteo]) -> str:
        figure, plan = state.figures[ask.seat], state.players[ask.seat].plan
        if self.cell != TOWN:
            if not any(stock := state.regions[self.cell]):
                return ""
            return (
                f"You harvest there with {counted(figure.skill, 'die', 'dice')}, "
                f"and it has {worded(stock)}."
            )
        if plan and state.free_lots() and figure.goods[WOOD] >= BUILDINGS[plan].wood:
            return (
                f"You have the wood to build the {title(plan)} there, "
                f"for {state.rules.vp_per_building} VP."
            )
        goods = list(figure.goods)
        goods[HORSE] -= self.horses(state, ask.seat)
        vp = sale_vp(state, worth(goods), "post")
        return f"Your ${worth(goods)} of goods would sell for {vp} VP there." if vp else ""


class Ride(OnTurn, frozen=True):
    kinds = (Go, *FREE_MOVES)

    def prompt(self, state: Tiroteo) -> str:
        speed = state.speed(self.seat)
        most = reach(state, self.seat)
        farther = f", or {most} by spending horses" if most > speed else ""
        return (
            f"Move up to {counted(speed, 'hex', 'hexes')}{farther}. "
            "Harvest in a region, or sell and build in town."
        )

    def usage(self, state: Tiroteo, move: str) -> str:
        return "Move first, as in go town or go d5. To stay, go where you are (G7)."


def _pour(state: Tiroteo, seat: int) -> Steps:
    figure = state.figures[seat]
    if figure.cell != TOWN or not (water := figure.goods[WATER]):
        return ()
    figure.goods[WATER] = 0
    state.well += water
    state.now.credit += water
    return (Tell(f"{who(seat)} poured {water} water into the well, for ${water} of credit."),)


class Work(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        figure = state.figures[self.seat]
        if figure.cell is None or figure.jail:
            return ()
        if state.now.is_forfeit:
            return Tell(f"{who(self.seat)} had no time left after the shootout."), Pause()
        if figure.cell == TOWN:
            stolen_water = _pour(state, self.seat)
            return *stolen_water, NextAction(self.seat, ACTIONS), Weigh(self.seat)
        return (Harvest(self.seat), Weigh(self.seat)) if any(state.regions[figure.cell]) else ()


class EndTurn(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        state.turn = None
        return (Pause(),)
