"""The rules of Stapel. R and G numbers are those of rules.md."""

import re

from tabletop.rules import Ask, Options, Setup, State, Steps

CELLS = tuple(file + rank for rank in "123" for file in "abc")
SIZES = (1, 2, 3, 4, 5)
MOST_MOVES_IN_A_ROW = 30

Disc = tuple[int, int]  # owner, size


def _share_a_side(a: str, b: str) -> bool:
    return abs(ord(a[0]) - ord(b[0])) + abs(ord(a[1]) - ord(b[1])) == 1


# Spelt out once, since listing moves is most of the time that a search takes.
_PLACES = {cell: {size: f"place {size} {cell}" for size in SIZES} for cell in CELLS}
_MOVES = {a: [(b, f"move {a} {b}") for b in CELLS if _share_a_side(a, b)] for a in CELLS}


class Stapel(State):
    stacks: dict[str, list[Disc]]  # bottom disc first
    hands: list[list[int]]
    moves_in_a_row: int = 0

    def scores(self) -> list[int]:
        owners = [stack[-1][0] for stack in self.stacks.values() if stack]
        return [owners.count(0), owners.count(1)]

    def ending(self) -> str:
        stalled = f"{MOST_MOVES_IN_A_ROW} moves with no placement"
        return stalled if any(self.hands) else "last disc placed"

    def notes(self) -> list[str]:
        left = MOST_MOVES_IN_A_ROW - self.moves_in_a_row
        return [f"The game ends in {left} moves unless a disc is placed."] if 0 < left <= 10 else []


class Turn(Ask[Stapel], frozen=True):
    def prompt(self, state: Stapel) -> str:
        if not state.hands[self.seat]:
            return "Move one of your top discs to the next cell."
        return "Place a disc from your hand, or move one of your top discs to the next cell."

    def moves(self, state: Stapel) -> list[str]:
        seat, stacks = self.seat, state.stacks
        hand = state.hands[seat]
        moves = []
        for cell, stack in stacks.items():
            places = _PLACES[cell]
            if not stack:
                for size in hand:
                    moves.append(places[size])
                continue
            owner, top = stack[-1]
            if owner != seat:
                continue
            for size in hand:
                if size < top:
                    moves.append(places[size])
            for neighbour, move in _MOVES[cell]:
                below = stacks[neighbour]
                if not below or below[-1][1] > top:
                    moves.append(move)
        return moves

    def label(self, state: Stapel, move: str) -> str:
        verb, what, cell = move.split()
        return f"Place the {what} on {cell}" if verb == "place" else f"Move from {what} to {cell}"

    def play(self, state: Stapel, move: str) -> Steps:
        verb, what, cell = move.split()
        if verb == "place":
            state.hands[self.seat].remove(int(what))
            state.stacks[cell].append((self.seat, int(what)))
            state.moves_in_a_row = 0
        else:
            state.stacks[cell].append(state.stacks[what].pop())
            state.moves_in_a_row += 1
        over = not any(state.hands) or state.moves_in_a_row == MOST_MOVES_IN_A_ROW
        return () if over else (Turn(1 - self.seat),)

    def why_not(self, state: Stapel, move: str) -> str:
        if placing := re.fullmatch("place ([1-5]) ([a-c][1-3])", move):
            size, stack = int(placing[1]), state.stacks[placing[2]]
            if size not in state.hands[self.seat]:
                return f"Your size {size} disc is already on the board (R3)."
            if stack[-1][0] != self.seat:
                return "A new disc goes on an empty cell or on your own disc, not a rival's (R3)."
            return _too_large(size, stack[-1][1], "R4")
        if moving := re.fullmatch("move ([a-c][1-3]) ([a-c][1-3])", move):
            source, target = moving.groups()
            stack = state.stacks[source]
            if not stack:
                return f"There is no disc on {source} to move (R5)."
            if stack[-1][0] != self.seat:
                if any(owner == self.seat for owner, _ in stack):
                    return "Your disc there is covered (R7), and you move only your own (G2)."
                return "You may move only your own discs (G2)."
            if not _share_a_side(source, target):
                return "A disc moves only to a cell that shares a side with its own (R5)."
            return _too_large(stack[-1][1], state.stacks[target][-1][1], "R6")
        return "Write 'place 3 b2' or 'move b2 b3', with sizes 1 to 5 and cells a1 to c3."


def _too_large(size: int, below: int, rule: str) -> str:
    if size == below:
        return f"A disc has to land on a larger one ({rule}); equal sizes never stack (G3)."
    return f"A disc has to land on a larger one, and a {size} is larger than a {below} ({rule})."


def start(setup: Setup[Options]) -> tuple[Stapel, Steps]:
    return Stapel({cell: [] for cell in CELLS}, [list(SIZES), list(SIZES)]), [Turn(0)]
