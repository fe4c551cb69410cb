"""Squares Cubed on the table: what is in view, and how a hand makes each move."""

import math
from collections.abc import Iterator
from itertools import product

from tabletop.model import Piece, Vec3
from tabletop.rules import Ask, Gesture, Options, Reading, Settling, Setup, Supply, Table, tally

from .checks import check_pyramid
from .components import BOARD, CUBE, card, cube, token
from .layout import FIELD, FIELD_RINGS, cube_id, lay_out, site_pose
from .notation import PLACE_MOVES, PLACEMENTS, TAKE_NEW, TOKEN_MOVES, TOKEN_SITES, cube_taken
from .rules import Build, Take, Token
from .sites import BELOW, CAP, DOWN, EMPTY, UP
from .state import ALL_CUBES, CARDS_PER_COLOUR, CUBES, SEAT_COLOURS, TOKENS, SquaresCubed

_REACH = 3.0  # mm: three times as far as a cube may shift


class SquaresCubedTable(Table[SquaresCubed]):
    def lay_out(self, state: SquaresCubed) -> list[Piece]:
        return lay_out(state)

    def inventory(self, state: SquaresCubed, setup: Setup[Options]) -> list[Supply]:
        cubes = (cube(inside) for inside, count in CUBES.items() for _ in range(count))
        return [
            Supply("board", BOARD),
            *tally(cubes, "Cubes"),
            *tally(token(seat) for seat in range(len(SEAT_COLOURS)) for _ in range(TOKENS)),
            *tally(map(card, SEAT_COLOURS * CARDS_PER_COLOUR), "Key cards"),
        ]

    def focus(self, state: SquaresCubed) -> list[Vec3]:
        """The board, the cards and as much of the field as has come into play."""
        ring = FIELD_RINGS[min(len(state.insides), ALL_CUBES - 1)]
        x, y, _ = map(max, *(FIELD[n].position for n, r in enumerate(FIELD_RINGS) if r <= ring))
        width, depth = x + CUBE / 2, y + CUBE / 2
        return list(product((-width, width), (-depth, depth), (0, CUBE)))

    def gesture(self, state: SquaresCubed, ask: Ask[SquaresCubed], move: str) -> Gesture | None:
        if move in PLACEMENTS:
            return Gesture(cube_id(state.held), site_pose(*PLACEMENTS[move]))
        if move in TOKEN_SITES:
            site = TOKEN_SITES[move]
            opening = site_pose(site, state.facings[site]).point((0, 0, CUBE / 2))
            return Gesture(cube_id(state.numbers[site]), spot=opening)
        if move == "cap":
            return Gesture(cube_id(state.cap_cube()), site_pose(CAP, DOWN))
        if cube := len(state.insides) + 1 if move == TAKE_NEW else cube_taken(move):
            x, y, _ = FIELD[cube - 1].position
            # The spot is on the far edge of a returned cube, clear of its number.
            return Gesture(cube_id(cube), spot=(x, y + CUBE / 2 * (move != TAKE_NEW), CUBE))
        return None

    def attempts(
        self, state: SquaresCubed, ask: Ask[SquaresCubed], piece: str, point: Vec3
    ) -> Iterator[str]:
        untouched = range(len(state.insides) + 1, ALL_CUBES + 1)
        if isinstance(ask, Build):
            yield from PLACE_MOVES[_site_near(state, point)].values()
        elif isinstance(ask, Token):
            built = enumerate(state.numbers[:CAP])
            yield from (TOKEN_MOVES[site] for site, cube in built if cube_id(cube) == piece)
        elif isinstance(ask, Take) and piece in map(cube_id, untouched):
            yield TAKE_NEW  # they are all alike, so pointing at any means the next

    def settling(self, state: SquaresCubed) -> Settling:
        # A cube's weight falls within its four supports, so it can disturb nothing below it.
        latest = [] if state.latest is None else [cube_id(state.numbers[state.latest])]
        return Settling(awake=frozenset(latest), reach=_REACH)

    def check(self, state: SquaresCubed, reading: Reading) -> None:
        check_pyramid(state, reading)


def _site_near(state: SquaresCubed, point: Vec3) -> int:
    """The nearest empty site that has anything under it."""
    facings = state.facings
    sites = [
        site
        for site in range(CAP)
        if facings[site] == EMPTY
        and (not BELOW[site] or any(facings[below] != EMPTY for below in BELOW[site]))
    ]
    above = (point[0], point[1], point[2] + CUBE / 2)
    return min(sites, key=lambda site: math.dist(site_pose(site, UP).position, above))
