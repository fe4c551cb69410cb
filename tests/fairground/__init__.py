"""A small game with joints: a spinner on a board, and a shelf that a weight tears off its hinge."""

from pathlib import Path

from tabletop.model import TABLE, Box, Component, Joint, Material, Part, Piece, Pose
from tabletop.rules import Choose, Game, Move, Seat, Settle, Settling, State, Table

FIVE_GRAMS = Material(5e6 / 2700, 0.5, 0.2, "#b5402c", "smooth", 0.3)
ARROW = Component("arrow", (Part(Box(90, 10, 3), FIVE_GRAMS),))
BOARD = Component("board", (Part(Box(120, 120, 4), "plywood"),))
SHELF = Component("shelf", (Part(Box(60, 60, 4), "beech"),))
WEIGHT = Component("weight", (Part(Box(25, 25, 25), "steel"),))


class Fair(State):
    angle: float = 0
    is_loaded: bool = False
    mends: int = 0
    broken: list[str] = []

    def scores(self):
        return [0]


class Run(Settle, frozen=True):
    spin: int = 0

    def settling(self, state):
        return Settling(seconds=2, spins={"arrow": (0, 0, self.spin)}, reach=60)

    def read(self, state, reading):
        state.angle = reading.travel("arrow")
        state.broken = [name for name, _ in reading.broken]
        return [Turn(0)]


class Spin(Move, frozen=True):
    form = "spin {rate}"
    rate: int

    @classmethod
    def candidates(cls, state, ask):
        return [cls(5), cls(10)]

    def play(self, state, ask):
        return [Run(self.rate)]


class Load(Move, frozen=True):
    form = "load"

    def play(self, state, ask):
        state.is_loaded = True
        return [Run()]


class Mend(Move, frozen=True):
    form = "mend"

    def play(self, state, ask):
        state.is_loaded, state.mends = False, state.mends + 1
        return [Run()]


class Turn(Choose, frozen=True):
    kinds = (Spin, Load, Mend)


class FairTable(Table):
    def laid_pieces(self, state):
        board, arrow = Pose.at(0, 0, 2), Pose.at(0, 0, 5.5)
        pin = Joint.between("hinge", arrow, "board", board, arrow.position, friction=0.1)
        yield Piece("board", BOARD, board, "fixed")
        yield Piece("arrow", ARROW, arrow, joints=(pin,))
        shelf = Pose.at(200, 0, 40 + state.mends / 100)
        hinge = Joint.between("hinge", shelf, TABLE, Pose(), shelf.position, breaks_at=0.8)
        yield Piece("shelf", SHELF, shelf, joints=(hinge,))
        if state.is_loaded:
            yield Piece("weight", WEIGHT, Pose.at(200, 0, 54.6))


GAME = Game(
    id="fairground",
    title="Fairground",
    blurb="Spin the arrow.",
    folder=Path(__file__).parent,
    seats=(Seat("Red", "#c2412f", "triangle"),),
    min_players=1,
    state=Fair,
    start=lambda setup: (Fair(), [Turn(0)]),
    table=FairTable(),
    needs_physics=True,
)
