"""A small game that physics referees: pull a gate, lay it as a log, and keep the marbles."""

from pathlib import Path

from msgspec import Struct

from tabletop.model import Box, Component, Cylinder, Part, Pose, Sphere, rectangle
from tabletop.rules import (
    Action,
    Arranging,
    Carry,
    Choose,
    Count,
    Game,
    Glide,
    Ground,
    Laid,
    Move,
    Options,
    Pause,
    Put,
    Seat,
    Settle,
    Settling,
    Spot,
    State,
    Table,
    Touch,
)

WALLS = [((10, 300, 40), (x, 150, 10)) for x in (-105, 105)] + [((220, 10, 40), (0, -5, 10))]
BOXES = [((200, 300, 10), (0, 150, -5)), *WALLS]
BOARD = Component("board", tuple(Part(Box(*size), "plywood", Pose(at)) for size, at in BOXES))
GATE = Component("gate", (Part(Box(90, 12, 12), "beech", paint="#aa5522"),))
MARBLE = Component("marble", (Part(Sphere(14), "glass"),))
PEG = Component("peg", (Part(Cylinder(8, 60), "beech"),))
GATES = (-50, 50, 0)


class SlopeOptions(Options, frozen=True):
    has_secret: bool = False


class Slope(State):
    pegs: tuple[int, ...]
    secret: bool
    """Whether there is a marble that nobody may see."""
    tilt: float = 0
    pulled: list[int] = []
    logs: dict[int, Pose] = {}
    down: int = 0

    @property
    def frame(self):
        return Pose.at(0, 0, 20).turned(self.tilt, "x")

    def scores(self):
        return [self.down]

    def hide_from(self, seat):
        self.secret = False


class Tilt(Action, frozen=True):
    def run(self, state):
        state.tilt = 8
        return [Glide(0.5), Run()]


class Run(Settle, frozen=True):
    def settling(self, state):
        return Settling(seconds=0.2, until_rest=True, steps_per_second=480, rest_speed=2)

    def read(self, state, reading):
        state.down = sum(reading.pose(f"marble {n}").position[1] < 190 for n in range(4))
        return []


class Pull(Move, frozen=True):
    form = "pull {gate}"
    told = "pulled gate {gate}"
    gate: int

    @classmethod
    def candidates(cls, state, ask):
        return [cls(gate) for gate in range(3) if gate not in state.pulled]

    def play(self, state, ask):
        state.pulled.append(self.gate)
        return [Run(), Build(0)]

    def gesture(self, state, ask):
        return Touch(f"gate {self.gate}")


class Lay(Put, frozen=True):
    form = "log {x} {y} {degrees}"

    @classmethod
    def ground(cls, state, ask):
        return Ground(f"gate {state.pulled[-1]}", state.frame, rectangle((0, 90), (100, 140)), 30)

    def pose(self, state, ask):
        return Pose.at(self.x, self.y, 6).turned(self.degrees)

    def objection_once_down(self, state, ask, lies):
        return "Logs go only two high." if lies.position[2] > 25 else ""

    def play(self, state, ask):
        state.logs[state.pulled[-1]] = self.pose(state, ask)
        return [Run(), *([Turn(0)] if len(state.pulled) < 3 else [])]


class Park(Move, frozen=True):
    form = "park"
    told = "parked it"

    def play(self, state, ask):
        state.logs[state.pulled[-1]] = self.gesture(state, ask).to
        return [Run(), *([Turn(0)] if len(state.pulled) < 3 else [])]

    def gesture(self, state, ask):
        return Carry(f"gate {state.pulled[-1]}", Pose.at(0, 230 + 20 * len(state.logs), 6))


class Turn(Choose, frozen=True):
    kinds = (Pull,)

    def prompt(self, state):
        return "Pull a gate."


class Build(Choose, frozen=True):
    kinds = (Park, Lay)

    def prompt(self, state):
        return "Lay it."


class SlopeTable(Table):
    bearing = -60

    def laid_pieces(self, state):
        frame = state.frame
        yield Laid("board", BOARD, frame, "fixed")
        for x in state.pegs:
            yield Laid(f"peg {x}", PEG, frame @ Pose.at(x, 40, 30), "fixed")
        for gate, x in enumerate(GATES):
            home = Pose.at(x, 200 if x else 290, 6)
            if gate in state.logs:
                yield Laid(f"gate {gate}", GATE, frame @ state.logs[gate])
            elif gate in state.pulled:
                yield Laid(f"gate {gate}", GATE, frame @ home.moved(z=60), "held")
            else:
                yield Laid(f"gate {gate}", GATE, frame @ home, "fixed")
        for n, x in enumerate((-80, -60, 60, 80)):
            yield Laid(f"marble {n}", MARBLE, frame @ Pose.at(x, 214, 7))
        if state.secret:
            yield Laid("secret", MARBLE, frame @ Pose.at(-30, 214, 7))

    def locate(self, state, piece, place):
        return Spot(state.frame @ place) if place else Spot()

    def counts(self, state, poses):
        down = sum(pose.position[1] < 190 for name, pose in poses.items() if "marble" in name)
        return [Count("Down", down, state.frame.point((0, 0, 40)), seat=0, goal=4)]


def start(setup):
    pegs = setup.arrangement.pegs if setup.arrangement else (-30, 30)
    return Slope(pegs, setup.options.has_secret), [Pause(), Tilt(), Turn(0)]


class Pegs(Struct, frozen=True, forbid_unknown_fields=True):
    pegs: tuple[int, ...]

    def __post_init__(self):
        if any(abs(x) > 90 for x in self.pegs):
            raise ValueError("a peg stands within 90 mm of the middle")


class Peg(Move, frozen=True):
    form = "peg {x}"
    told = "set a peg"
    x: int

    @classmethod
    def candidates(cls, state, ask):
        return [cls(x) for x in (-60, 0, 60) if x not in state.pegs]

    def play(self, state, ask):
        state.pegs += (self.x,)
        return []


class Arrange(Choose, frozen=True):
    kinds = (Peg,)

    def prompt(self, state):
        return "Set a peg."


def arrange(setup):
    return start(setup)[0], [Arrange(0)]


GAME = Game(
    id="slope",
    title="Slope",
    blurb="Let the marbles down.",
    folder=Path(__file__).parent,
    seats=(Seat("Red", "#c2412f", "triangle"),),
    min_players=1,
    options=SlopeOptions,
    state=Slope,
    start=start,
    table=SlopeTable(),
    needs_physics=True,
    arranging=Arranging(kind=Pegs, start=arrange, read=lambda s: Pegs(s.pegs), name="fence"),
)
