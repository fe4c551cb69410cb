"""The rules of Beaverdam. R and G numbers are those of rules.md."""

from collections.abc import Callable, Iterable
from random import Random

from tabletop.model import Pose, Vec3
from tabletop.rules import Ask, Reading, Settle, Settling, Setup, Steps

from .board import BUILDING_AREA, FOREST
from .fitting import Ground, NoRoom
from .state import TREES_FOR_A_TEAM, Beaverdam, BeaverdamOptions, Tree, Wedge
from .trees import plant
from .water import HOUSE, REST_SPEED, survey

SLANTS = ("-30", "0", "30")
SECONDS_A_TURN = 6.0
SECONDS_TO_REST = 20.0
TAPS: tuple[Vec3, ...] = ((60, -30, 180), (-60, -30, 180), (0, -60, 180))  # mm/s


class Forbidden(Exception):
    """Says which rule a move breaks."""


Judge = Callable[[str], object]


def _objection(judge: Judge, move: str) -> str:
    try:
        judge(move)
    except NoRoom as obstacle:
        return f"There is no room: {obstacle} (G3)."
    except Forbidden as rule:
        return str(rule)
    return ""


def _allowed(judge: Judge, moves: Iterable[str]) -> list[str]:
    return [move for move in moves if not _objection(judge, move)]


class Pull(Ask[Beaverdam], frozen=True):
    def prompt(self, state: Beaverdam) -> str:
        row = self._row(state)
        pull = (
            f"Pull a tree from row {row}, the highest" if row else "Pull any tree from the forest"
        )
        return pull + (", or set your wedge." if self._has_wedge(state) else ".")

    def moves(self, state: Beaverdam) -> list[str]:
        moves = [f"pull {hole}" for hole in state.growing()]
        moves += [f"wedge {site}" for site in state.lane_of(self.seat).sites]
        return _allowed(lambda move: self._judge(state, move), moves)

    def label(self, state: Beaverdam, move: str) -> str:
        match move.split():
            case ["pull", hole] if hole in state.growing():
                return f"Pull the {state.trees[state.growing()[hole]].size} tree at {hole}"
            case ["wedge", site]:
                return f"Set the wedge at site {site}"
        return super().label(state, move)

    def play(self, state: Beaverdam, move: str) -> Steps:
        verb, where = move.split()
        if verb == "wedge":
            state.wedges.append(Wedge(self.seat, self.set_wedge(state, where)))
            return [Run()]
        tree = state.growing()[where]
        state.trees[tree].use = "pulled"
        state.pulls[self.seat] += 1
        return [Build(self.seat, tree)]

    def why_not(self, state: Beaverdam, move: str) -> str:
        return _objection(lambda move: self._judge(state, move), move)

    def set_wedge(self, state: Beaverdam, site: str) -> Pose:
        lane = state.lane_of(self.seat)
        if not self._has_wedge(state):
            raise Forbidden("Only Ramp has wedges, and each player sets one once (G9).")
        if site not in lane.sites:
            raise Forbidden(f"Your lane's sites are {', '.join(lane.sites)} (G9).")
        return Ground(state).wedge(lane, lane.sites[site])

    def _judge(self, state: Beaverdam, move: str) -> None:
        match move.split():
            case ["wedge", site]:
                self.set_wedge(state, site)
            case ["pull", hole] if hole not in FOREST:
                raise Forbidden("The forest's holes run from a1 to e6 (R4).")
            case ["pull", hole] if hole not in state.growing():
                raise Forbidden(f"There is no tree to pull in {hole}; each is moved once (G4).")
            case ["pull", hole]:
                if (row := self._row(state)) and hole[0] != row:
                    raise Forbidden(f"This pull has to come from the highest row, now {row} (G2).")
            case _:
                raise Forbidden("A turn starts by pulling a tree, as in 'pull e3' (R4).")

    def _row(self, state: Beaverdam) -> str:
        """The row that this pull has to come from, if it is bound to one."""
        return min(state.growing())[0] if state.must_pull_high(self.seat) else ""

    def _has_wedge(self, state: Beaverdam) -> bool:
        used = any(wedge.lane == self.seat for wedge in state.wedges)
        return state.options.scenario == "ramp" and not used


class Build(Ask[Beaverdam], frozen=True):
    tree: int

    def prompt(self, state: Beaverdam) -> str:
        size = state.trees[self.tree].size
        return f"Stake the {size} tree in your lane or the forest, or flip it to lay it as a log."

    def candidates(self, state: Beaverdam) -> list[str]:
        lane = state.lane_of(self.seat)
        logs = [f"lay {site} {slant}" for site in lane.sites for slant in SLANTS]
        return [f"stake {hole}" for hole in (*lane.holes, *FOREST)] + logs

    def moves(self, state: Beaverdam) -> list[str]:
        ground = Ground(state)
        return _allowed(lambda move: self.fit(state, ground, move), self.candidates(state))

    def label(self, state: Beaverdam, move: str) -> str:
        match move.split():
            case ["stake", hole]:
                return f"Stake it in hole {hole}"
            case ["lay", site, slant]:
                return f"Lay it at site {site}, " + (
                    "straight" if slant == "0" else f"turned {slant}\u00b0"
                )
        return super().label(state, move)

    def play(self, state: Beaverdam, move: str) -> Steps:
        tree = state.trees[self.tree]
        if move == "discard":
            tree.use = "discarded"
        else:
            tree.pose = self.fit(state, Ground(state), move)
            tree.use = "log" if move.startswith("lay") else "stake"
            state.built_in_area += tree.pose.position[1] < BUILDING_AREA
        return [Run()]

    def why_not(self, state: Beaverdam, move: str) -> str:
        return _objection(lambda move: self.fit(state, Ground(state), move), move)

    def fit(self, state: Beaverdam, ground: Ground, move: str) -> Pose:
        """Where on the board the move puts the tree."""
        lane = state.lane_of(self.seat)
        dam_is_finished = state.is_team_game and state.built_in_area >= TREES_FOR_A_TEAM
        match move.split():
            case ["stake", hole] if hole == state.trees[self.tree].home:
                raise Forbidden("A tree cannot go back in the hole that it came from (G3).")
            case ["stake", hole] if hole in FOREST:
                if hole[0] == "a":
                    raise Forbidden("In the forest, a tree is staked only in rows b to e (G3).")
                return ground.stake(self.tree, FOREST[hole])
            case ["stake" | "lay", *_] if dam_is_finished:
                raise Forbidden(f"Only {TREES_FOR_A_TEAM} trees may go into the dam (G8).")
            case ["stake", hole] if hole in lane.holes:
                return ground.stake(self.tree, lane.holes[hole])
            case ["stake", _]:
                raise Forbidden(f"Your lane's holes are s1 to s{len(lane.holes)} (G3).")
            case ["lay", site, slant] if site in lane.sites and slant in SLANTS:
                return ground.log(self.tree, lane, lane.sites[site], int(slant))
            case ["lay", *_]:
                sites = ", ".join(lane.sites)
                raise Forbidden(f"A log takes a site ({sites}) and -30, 0 or 30 degrees (G3).")
            case ["discard"]:
                raise Forbidden("A tree is discarded only when it fits nowhere (G4).")
        raise Forbidden("Build with the pulled tree first, as in 'stake s4' or 'lay 1 0' (R4).")


def flowing(state: Beaverdam, seconds: float, jolt: Vec3 = (0, 0, 0)) -> Settling:
    return Settling(
        seconds=seconds,
        steps_per_second=480,
        iterations=10,
        rest_speed=REST_SPEED,
        rest_seconds=0.25,
        watch=(HOUSE,) if state.options.scenario == "house" else (),
        jolt=jolt,
    )


class Run(Settle[Beaverdam], frozen=True):
    """The water runs, and then it is the next seat's turn unless the game is over."""

    def settling(self, state: Beaverdam) -> Settling:
        return flowing(state, SECONDS_A_TURN)

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        survey(state, reading)
        if reading.at_rest and all(y < BUILDING_AREA for _, y in state.water.values()):
            return []
        if not state.growing():
            return [Tap(number) for number in range(len(TAPS))]
        return [Pull(state.seat_at(state.turns_taken))]


class Tap(Settle[Beaverdam], frozen=True):
    number: int

    def settling(self, state: Beaverdam) -> Settling:
        is_last = self.number == len(TAPS) - 1
        return flowing(state, SECONDS_TO_REST if is_last else 1, TAPS[self.number])

    def read(self, state: Beaverdam, reading: Reading) -> Steps:
        survey(state, reading)
        return []


def start(setup: Setup[BeaverdamOptions]) -> tuple[Beaverdam, Steps]:
    rng, options = Random(setup.seed), setup.options
    trees = [Tree(size, hole) for hole, size in plant(options.layout, rng).items()]
    order = rng.sample(range(options.marbles), options.marbles)
    return Beaverdam(options, trees, order, pulls=[0] * setup.players), [Run()]
