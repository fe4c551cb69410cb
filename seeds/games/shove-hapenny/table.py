"""The pieces for a state. Millimetres: x is east, y north and z up from the table top."""

import math
from collections.abc import Iterator

from tabletop.model import Piece, Pose, Vec2, Vec3
from tabletop.rules import Ask, Gesture, Table

from . import board
from .parts import CHALK, COIN, MARGINS, shove_board
from .rules import COINS, Shoving
from .shots import Shot

ROOM_TO_PULL = 110


def at_the_start(shot: Shot) -> Pose:
    return Pose.at(shot.x, board.START, board.THICKNESS + board.COIN_HEIGHT / 2)


def coin_pose(state: Shoving, number: int) -> Pose:
    """A coin in play keeps the pose that it was shoved from, so it stays where physics left it."""
    if number < len(state.coins) and not state.coins[number].is_dead:
        return at_the_start(state.coins[number].shot)
    side, is_dead = 1 if state.turn % 2 else -1, number < len(state.coins)
    y = 300 * is_dead + 20 + 30 * number
    return Pose.at(side * (board.WIDTH / 2 + 30), y, board.COIN_HEIGHT / 2)


def chalks(state: Shoving) -> Iterator[Piece]:
    for seat, beds in enumerate(state.chalks):
        for bed, count in enumerate(beds):
            for mark in range(count):
                x, y = MARGINS[seat] + 10 * (mark - 1), board.line(bed) + board.BED / 2
                pose = Pose.at(x, y, board.THICKNESS + 0.1).turned((bed + 2 * mark) % 5 * 3 - 10)
                yield Piece(f"chalk {seat} {bed} {mark}", CHALK, pose, "held")


class ShovingTable(Table[Shoving]):
    def lay_out(self, state: Shoving) -> list[Piece]:
        coins = [Piece(f"coin {n}", COIN, coin_pose(state, n)) for n in range(COINS)]
        plank = Piece("board", shove_board(state.options.beds), Pose(), "fixed")
        return [plank, *coins, *chalks(state)]

    def focus(self, state: Shoving) -> list[Vec3]:
        half = board.WIDTH / 2 + 45
        return [(x, y, 0) for x in (-half, half) for y in (-ROOM_TO_PULL, board.LENGTH + 20)]

    def gesture(self, state: Shoving, ask: Ask[Shoving], move: str) -> Gesture:
        shot = Shot.of(move)
        way = shot.way(shot.strength / 100)
        return Gesture(f"coin {len(state.coins)}", at_the_start(shot), flick=way)

    def flick(self, state: Shoving, ask: Ask[Shoving], start: Vec3, way: Vec2) -> str:
        return Shot.nearest(start[0], math.degrees(math.atan2(*way)), 100 * math.hypot(*way)).move

    def describe(self, state: Shoving, piece: str, point: Vec3) -> str:
        kind, _, number = piece.partition(" ")
        if kind != "coin" or int(number) >= len(state.coins):
            return ""
        coin = state.coins[int(number)]
        if coin.is_dead or coin.lies is None:
            return "Out of play"
        bed = board.bed_of(coin.lies, state.options.beds)
        return "Touching a line" if bed is None else f"Clear in bed {bed + 1}"
