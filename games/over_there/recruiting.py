"""Reinforcements (R10, R12, G5, G7)."""

from tabletop.rules import Ask, Chance, Secret, Steps, Tell

from .asking import Onward, card_in, cells_in
from .field import COLUMNS, FIELD, NAMES, ROWS, SIDES, cell_at
from .state import Battle


def threatened(state: Battle, side: int) -> list[int]:
    """The side's empty cities that have an enemy beside them."""
    board = state.board()
    return [
        city
        for city in state.ground.cities(side)
        if city not in board
        and any(cell in board and board[cell].side != side for cell in FIELD.neighbours[city])
    ]


def depots(state: Battle, side: int) -> list[int]:
    back_row = (cell_at(column, ROWS if side else 1) for column in range(COLUMNS))
    return sorted({*back_row, *state.ground.cities(side)} - state.board().keys())


def recruit(state: Battle, side: int) -> Steps:
    first = Summon(side, tuple(threatened(state, side)))
    return (first, Summon(side)) if state.has(side, "conscription") else (first,)


class Summon(Onward, frozen=True):
    """One recruit, to one of these cells or else to any depot."""

    side: int
    cells: tuple[int, ...] = ()

    def go(self, state: Battle) -> Steps:
        cells, reserves = self.cells or depots(state, self.side), state.armies[self.side].reserves
        if not (cells and reserves):
            return ()
        draws = min(reserves, 1 + state.has(self.side, "propaganda"))
        return (*[Draw(self.side)] * draws, Arrive(self.side, tuple(cells)))


class Draw(Chance[Battle], frozen=True):
    side: int

    def weights(self, state: Battle) -> dict[str, float]:
        army = state.armies[self.side]
        return {f"draw {card}": 1 for card in army.deck or army.under[:1]}

    def secret(self, state: Battle, move: str) -> Secret:
        return Secret((self.side,), "draw ?")

    def why_not(self, state: Battle, move: str) -> str:
        return "Draw one of the reinforcements by its number (R10)."

    def play(self, state: Battle, move: str) -> Steps:
        army, card = state.armies[self.side], int(move.split()[1])
        (army.deck or army.under).remove(card)
        army.hand.append(card)
        return ()


class Arrive(Onward, frozen=True):
    side: int
    cells: tuple[int, ...]

    def go(self, state: Battle) -> Steps:
        return Post(self.side, self.cells).unless_forced(state)


class Place(Ask[Battle], frozen=True):
    """Asks for a card and a space to lay it on, face down, as in `place 12 d1`."""

    def cards(self, state: Battle) -> list[int]:
        return state.armies[self.seat].hand

    def spaces(self, state: Battle) -> list[int]:
        raise NotImplementedError

    def objection(self, state: Battle, card: int, cell: int) -> str:
        raise NotImplementedError

    def moves(self, state: Battle) -> list[str]:
        spaces = [NAMES[cell] for cell in self.spaces(state)]
        return [f"place {card} {space}" for card in self.cards(state) for space in spaces]

    def label(self, state: Battle, move: str) -> str:
        _, card, space = move.split()
        return f"{state.cards(self.seat)[int(card)].title} to {space}, face down"

    def secret(self, state: Battle, move: str) -> Secret | None:
        cells = cells_in(move)
        return Secret((self.seat,), f"place ? {NAMES[cells[0]]}") if cells else None

    def why_not(self, state: Battle, move: str) -> str:
        match move.split(), card_in(move), cells_in(move):
            case ["place", _, _], int(card), [cell] if card < len(state.cards(self.seat)):
                if cell in state.board():
                    return "Units never share a space (R5)."
                return self.objection(state, card, cell)
        return f"Give a card and a space, as in {self.moves(state)[0]}."


class Post(Place, frozen=True):
    cells: tuple[int, ...]

    def prompt(self, state: Battle) -> str:
        if len(self.cards(state)) > 1:
            return "Propaganda: put one of your two recruits on the board. The other goes back."
        return "Put your recruit on an empty city of yours, or on your back row."

    def spaces(self, state: Battle) -> list[int]:
        return list(self.cells)

    def objection(self, state: Battle, card: int, cell: int) -> str:
        if card not in self.cards(state):
            return "That is not a card that you drew (R10)."
        if cell in depots(state, self.seat):
            return f"This recruit is needed at {NAMES[self.cells[0]]} (R10)."
        return "A recruit goes on an empty city of yours, or on your back row (R10)."

    def play(self, state: Battle, move: str) -> Steps:
        army, card, [cell] = state.armies[self.seat], int(move.split()[1]), cells_in(move)
        state.field_unit(self.seat, card, cell)
        army.under += [other for other in army.hand if other != card]
        army.hand = []
        return (Tell(f"{SIDES[self.seat]} recruits at {NAMES[cell]}."),)
