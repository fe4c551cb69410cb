"""The rules of Squares Cubed. R and G numbers are those of rules.md."""

from tabletop.rules import Ask, Chance, Options, Secret, Setup, Steps

from .notation import PLACE_MOVES, PLACEMENTS, TAKE_NEW, TOKEN_MOVES, TOKEN_SITES, cube_taken
from .sites import (
    BELOW,
    CAP,
    DOWN,
    EMPTY,
    FACINGS,
    NAMES,
    SITES,
    UP,
    free_sites,
    is_accessible,
)
from .state import ALL_CARDS, ALL_CUBES, BLACK, COLOURS, SEAT_COLOURS, UNKNOWN, SquaresCubed, worth

MOST_RETURNS = 4

_LETTERS = {name: letter for letter, name in COLOURS.items()}
_SITE_NAMES = "a level, a file and a rank, from 1a1 to 7b2"


class First(Chance[SquaresCubed], frozen=True):
    def weights(self, state: SquaresCubed) -> dict[str, float]:
        return {f"first {COLOURS[colour]}": left for colour, left in state.cards_left().items()}

    def play(self, state: SquaresCubed, move: str) -> Steps:
        state.cards = _colour_in(move)
        state.first = SEAT_COLOURS.index(state.cards)
        return [Key()]

    def why_not(self, state: SquaresCubed, move: str) -> str:
        return "The game starts with a card that names the leader, as in 'first red' (R1)."


class Key(Chance[SquaresCubed], frozen=True):
    def weights(self, state: SquaresCubed) -> dict[str, float]:
        return {f"key {COLOURS[c]}": left for c, left in state.cards_left().items() if left}

    def play(self, state: SquaresCubed, move: str) -> Steps:
        state.cards = (state.cards if len(state.cards) < ALL_CARDS else "") + _colour_in(move)
        state.latest = None
        return [Take(state.seat)]

    def why_not(self, state: SquaresCubed, move: str) -> str:
        if move in (f"key {COLOURS[colour]}" for colour in SEAT_COLOURS):
            return f"Every {move.removeprefix('key ')} card has been used since the shuffle (G2)."
        return "A round starts with a red, yellow, green or blue card, as in 'key red' (R2)."

    def reveals(self, state: SquaresCubed, move: str) -> bool:
        return True


class Take(Ask[SquaresCubed], frozen=True):
    def prompt(self, state: SquaresCubed) -> str:
        task = f"The key is {COLOURS[state.key]}. Take a cube from the field on either side."
        return task + " Numbered ones were returned." * bool(state.returned)

    def moves(self, state: SquaresCubed) -> list[str]:
        new = [TAKE_NEW] if len(state.insides) < ALL_CUBES else []
        return new + [f"take {cube}" for cube in sorted(state.returned)]

    def label(self, state: SquaresCubed, move: str) -> str:
        return "Take an untouched cube" if move == TAKE_NEW else f"Take cube {cube_taken(move)}"

    def play(self, state: SquaresCubed, move: str) -> Steps:
        state.latest = None
        cube = cube_taken(move)
        if cube is None:
            return [Reveal(self.seat)]
        state.returned.remove(cube)
        return _look_into(state, cube, self.seat)

    def why_not(self, state: SquaresCubed, move: str) -> str:
        if move == TAKE_NEW:
            return "No untouched cube is left, so take a returned one by its number (G4)."
        if cube := cube_taken(move):
            if cube <= len(state.insides):
                return f"Cube {cube} has been built, and stays put (R4)."
            return f"Nobody has returned a cube {cube}. An untouched one is 'take new' (G4)."
        if move in TOKEN_SITES and (objection := _against_token(state, TOKEN_SITES[move])):
            return objection
        return "A turn starts with taking a cube: 'take new', or a returned one's number (R3)."

    def reveals(self, state: SquaresCubed, move: str) -> bool:
        cube = cube_taken(move)
        return cube is not None and not state.has_held(self.seat, cube)


class Reveal(Chance[SquaresCubed], frozen=True):
    """An untouched cube has no colour until someone looks, so there is none to leak."""

    seat: int

    def weights(self, state: SquaresCubed) -> dict[str, float]:
        return {f"reveal {COLOURS[c]}": left for c, left in state.unseen().items() if left}

    def play(self, state: SquaresCubed, move: str) -> Steps:
        state.insides += _colour_in(move)
        state.holders += "0"
        return _look_into(state, len(state.insides), self.seat)

    def why_not(self, state: SquaresCubed, move: str) -> str:
        if move in (f"reveal {name}" for name in _LETTERS):
            return f"No untouched cube is {move.removeprefix('reveal ')} inside (R1)."
        return "The taker first sees the cube's inside, as in 'reveal red' (G3)."

    def secret(self, state: SquaresCubed, move: str) -> Secret:
        return Secret((self.seat,), "reveal ?")


class Build(Ask[SquaresCubed], frozen=True):
    def prompt(self, state: SquaresCubed) -> str:
        colour = state.inside(state.held)
        held = "a cube" if colour == UNKNOWN else f"a {COLOURS[colour]} cube"
        how = "opening down" if colour == BLACK else "turned any way"
        otherwise = ", or return it" if state.returns_in_a_row < MOST_RETURNS else ""
        return f"You hold {held}; the key is {COLOURS[state.key]}. Build it {how}{otherwise}."

    def moves(self, state: SquaresCubed) -> list[str]:
        facings = DOWN if state.inside(state.held) == BLACK else FACINGS
        moves = [PLACE_MOVES[site][way] for site in free_sites(state.facings) for way in facings]
        return moves + ["return"] * (state.returns_in_a_row < MOST_RETURNS)

    def label(self, state: SquaresCubed, move: str) -> str:
        if move == "return":
            return "Return the cube"
        _, site, way = move.split()
        return f"Build on level {site[0]} at {site[1:]}, opening {way}"

    def play(self, state: SquaresCubed, move: str) -> Steps:
        cube, state.held = state.held, 0
        if move == "return":
            state.returned.append(cube)
            state.returns_in_a_row += 1
        else:
            _build(state, cube, *PLACEMENTS[move])
        if state.tokens_left(self.seat) and state.token_sites():
            return [Token(self.seat)]
        return _next_turn(state)

    def why_not(self, state: SquaresCubed, move: str) -> str:
        if move == "return":
            return "Four turns in a row have returned a cube, so this one has to be built (G5)."
        if move.startswith("place ") and move not in PLACEMENTS:
            facings = ", ".join(FACINGS.values())
            return f"Write 'place 2b3 up': {_SITE_NAMES} (R4), then one of {facings} (R5)."
        if move not in PLACEMENTS:
            return "First build the cube that you hold, as in 'place 1a1 up', or 'return' it (R3)."
        site, _ = PLACEMENTS[move]
        if state.facings[site] != EMPTY:
            return f"A cube already stands at {NAMES[site]} (R4)."
        if missing := [NAMES[below] for below in BELOW[site] if state.facings[below] == EMPTY]:
            return f"A cube there rests on four others. Missing: {', '.join(missing)} (R4)."
        return "A cube that is black inside can only point down (R5)."

    def reveals(self, state: SquaresCubed, move: str) -> bool:
        is_shown = move in PLACEMENTS and PLACEMENTS[move][1] != DOWN
        return is_shown and len(state.held_by(state.held)) < len(SEAT_COLOURS)


class Token(Ask[SquaresCubed], frozen=True):
    def prompt(self, state: SquaresCubed) -> str:
        left = state.tokens_left(self.seat)
        return f"Choose a marked {COLOURS[state.key]} cube for a token ({left} left), or skip."

    def moves(self, state: SquaresCubed) -> list[str]:
        return [*(TOKEN_MOVES[site] for site in state.token_sites()), "skip"]

    def label(self, state: SquaresCubed, move: str) -> str:
        site = move.removeprefix("token ")
        return "Skip" if move == "skip" else f"Put a token in {site[1:]} on level {site[0]}"

    def play(self, state: SquaresCubed, move: str) -> Steps:
        if move != "skip":
            state.latest = site = TOKEN_SITES[move]
            state.tokens[self.seat].append(site)
            state.points[self.seat] += worth(site, state.facings[site], state.key, self.seat)
        return _next_turn(state)

    def why_not(self, state: SquaresCubed, move: str) -> str:
        if move in TOKEN_SITES:
            return _against_token(state, TOKEN_SITES[move])
        return f"Write 'token 2b3' with {_SITE_NAMES}, or 'skip' (R7)."


class Cap(Ask[SquaresCubed], frozen=True):
    def prompt(self, state: SquaresCubed) -> str:
        return "Cap the pyramid to end the game."

    def moves(self, state: SquaresCubed) -> list[str]:
        return ["cap"]

    def play(self, state: SquaresCubed, move: str) -> Steps:
        cube = state.cap_cube()
        if cube in state.returned:
            state.returned.remove(cube)
        _build(state, cube, CAP, DOWN)
        return []

    def why_not(self, state: SquaresCubed, move: str) -> str:
        return "Level 7 is complete, so the only move is 'cap' (R9)."


def _colour_in(move: str) -> str:
    return _LETTERS[move.split()[1]]


def _with(letters: str, index: int, letter: str) -> str:
    return letters[:index] + letter + letters[index + 1 :]


def _look_into(state: SquaresCubed, cube: int, seat: int) -> Steps:
    state.held = cube
    holders = int(state.holders[cube - 1], 16) | 1 << seat
    state.holders = _with(state.holders, cube - 1, f"{holders:x}")
    return [Build(seat)]


def _build(state: SquaresCubed, cube: int, site: int, facing: str) -> None:
    state.facings = _with(state.facings, site, facing)
    state.numbers[site] = cube
    state.latest = site
    state.returns_in_a_row = 0


def _next_turn(state: SquaresCubed) -> Steps:
    state.turns += 1
    if not state.sites_left:
        return [Cap(state.seat)]
    return [Take(state.seat) if state.turns % 4 else Key()]


def _against_token(state: SquaresCubed, site: int) -> str:
    """Why the site cannot take a token, if it cannot. The colour comes after what may hide it."""
    name, facing = NAMES[site], state.facings[site]
    if facing == EMPTY:
        return f"No cube stands at {name} (R7)."
    if facing == DOWN:
        return f"The cube at {name} points down, so no token can get in (R7)."
    if state.is_filled(site):
        return f"The cube at {name} already holds a token (G8)."
    if not is_accessible(state.facings, site, facing):
        where = "rests on" if facing == UP else "stands in front of"
        return f"Another cube {where} the opening of {name} (G7)."
    if (colour := state.inside(state.numbers[site])) != state.key:
        return f"The cube at {name} is {COLOURS[colour]}, and the key is {COLOURS[state.key]} (R7)."
    return ""


def start(setup: Setup[Options]) -> tuple[SquaresCubed, Steps]:
    tokens: list[list[int]] = [[] for _ in SEAT_COLOURS]
    return SquaresCubed(numbers=[0] * len(SITES), tokens=tokens, points=[0] * 4), [First()]
