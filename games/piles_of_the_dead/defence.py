"""What the defenders do in a night turn (R10 to R12, G13, G14)."""

from tabletop.rules import Action, Pause, Roll, Steps, Tell, listed

from .asking import LANES, Question, cell_in, lane_named
from .state import NUMBERS, PilesOfTheDead, Survivor
from .street import (
    CELLS,
    FOOT,
    GRID,
    NAMES,
    POST,
    WALL,
    YARD,
    cell_at,
    in_words,
    lane_of,
    living,
    rank_of,
)

BLOW = 3
"""The least roll that kills without a gun."""
STATIONS = {"defend": POST, "place": POST, "fetch": YARD}
"""The rank that each order takes a defender to."""
_WHERE = {
    "defend": "on a post to defend",
    "place": "at the wall to build",
    "fetch": "in the yard to fetch",
}


def ready(state: PilesOfTheDead) -> list[Survivor]:
    return [each for each in state.survivors if each.cell is not None and not each.has_acted]


def infested(state: PilesOfTheDead) -> list[int]:
    return [cell for cell, stack in enumerate(state.stacks) if stack and living(stack)]


def targets(zombies: list[int], lane: int, is_armed: bool) -> tuple[list[int], int]:
    """Which of these cells a defender of a lane may strike at, and the least roll that kills."""
    post = cell_at(lane, POST)
    if not is_armed:
        reach = (*GRID.neighbours[post], cell_at(lane, FOOT))
        return [cell for cell in zombies if cell in reach], BLOW
    ranges = {
        cell: rank_of(cell) - WALL if rank_of(cell) > WALL else GRID.distance(cell, post)
        for cell in zombies
        if rank_of(cell) <= WALL or lane_of(cell) == lane
    }
    nearest = min(ranges.values(), default=0)
    return [cell for cell, distance in ranges.items() if distance == nearest], nearest


def odds(need: int) -> float:
    return max(0, 7 - need) / 6


def _kills_on(need: int) -> str:
    return "a sure kill" if need == 1 else f"kills on {need}+ ({odds(need):.0%})"


def _free_lanes(state: PilesOfTheDead, defender: Survivor, rank: int) -> list[int]:
    taken = state.guards()
    return [
        lane
        for lane in range(state.lanes)
        if taken.get(cell := cell_at(lane, rank), defender) is defender
        and not living(state.stacks[cell])
    ]


class Order(Question, frozen=True):
    def prompt(self, state: PilesOfTheDead) -> str:
        names = listed((each.name for each in ready(state) if each.seat == self.seat), "or")
        verbs = {move.partition(" ")[0] for move in self.moves(state)}
        choices = [words for verb, words in _WHERE.items() if verb in verbs]
        return f"Put {names} {listed(choices, 'or')}." if choices else f"{names} can only wait."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        moves = []
        for each in (each for each in ready(state) if each.seat == self.seat):
            word, posts = each.word, _free_lanes(state, each, POST)
            moves += [f"defend {word} {lane + 1}" for lane in posts]
            if each.plank is not None:
                moves += [f"place {word} {lane + 1}" for lane in posts if state.takes_plank(lane)]
            elif state.supplies.planks:
                yards = _free_lanes(state, each, YARD)
                moves += [f"fetch {word} {lane + 1}" for lane in yards] or [f"fetch {word}"]
            moves.append(f"wait {word}")
        return moves

    def label(self, state: PilesOfTheDead, move: str) -> str:
        verb, word, *where = move.split()
        defender = state.survivor(NUMBERS[word])
        if verb in ("wait", "fetch"):
            return f"{defender.name} {'waits' if verb == 'wait' else 'fetches a wall tile'}"
        lane = LANES[where[0]]
        if verb == "place":
            height = len(state.wall(lane)) + 1
            return f"{defender.name} raises the wall of lane {lane + 1} to {height}"
        cells, need = targets(infested(state), lane, defender.is_armed)
        weapon = f"range {need}" if defender.is_armed else "no gun"
        effect = f"{weapon}, {_kills_on(need)}" if cells else "nothing in reach"
        return f"{defender.name} defends lane {lane + 1}: {effect}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        verb, _, rest = move.partition(" ")
        word, _, where = rest.partition(" ")
        usage = f"Name an order, a defender and a lane, as in {self.moves(state)[0]}."
        if verb not in (*STATIONS, "wait") or word not in NUMBERS:
            return usage
        if reason := self.why_not_theirs(state, word):
            return reason
        defender, lane = state.survivor(NUMBERS[word]), lane_named(state, where)
        if defender.cell is None:
            return f"{defender.name} sleeps in the shelter until morning (G2)."
        if defender.has_acted:
            return f"{defender.name} has already acted this turn (R10)."
        if verb == "wait" or lane is None:
            return usage
        return _why_not_there(state, defender, verb, lane)

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        verb, word, *where = move.split()
        defender = state.survivor(NUMBERS[word])
        defender.has_acted = True
        if where:
            lane = LANES[where[0]]
            defender.cell = cell_at(lane, STATIONS[verb])
            if verb == "defend":
                return Aim(self.seat, defender.number, lane).unless_forced(state)
            if verb == "place" and defender.plank is not None:
                state.wall(lane).append(defender.plank)
                defender.plank = None
        if verb == "fetch":
            defender.plank = state.supplies.planks.pop()
        return ()


def _why_not_there(state: PilesOfTheDead, defender: Survivor, verb: str, lane: int) -> str:
    cell = cell_at(lane, STATIONS[verb])
    if verb == "fetch" and defender.plank is not None:
        return f"{defender.name} can carry only one wall tile (G13)."
    if verb == "fetch" and not state.supplies.planks:
        return "The supplies have no wall tiles to fetch (R10)."
    if verb == "place" and defender.plank is None:
        return f"{defender.name} has to fetch a wall tile from the yard first (R10)."
    if (other := state.guards().get(cell, defender)) is not defender:
        return f"{other.name} is at {in_words(cell)}, and a cell holds one survivor (G13)."
    if living(state.stacks[cell]):
        return f"A living zombie is at {in_words(cell)} (G13)."
    return state.why_no_plank(lane)


class Aim(Question, frozen=True):
    defender: int
    lane: int

    def _targets(self, state: PilesOfTheDead) -> tuple[list[int], int]:
        return targets(infested(state), self.lane, state.survivor(self.defender).is_armed)

    def prompt(self, state: PilesOfTheDead) -> str:
        return f"{state.survivor(self.defender).name} has a choice of targets. Touch one."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        return [f"target {NAMES[cell]}" for cell in self._targets(state)[0]]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        cell = CELLS[move.split()[1]]
        return f"Aim at {in_words(cell)}: {_kills_on(self._targets(state)[1])}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        if (cell := cell_in(state, move, "target")) is None:
            return f"Name a cell, as in {self.moves(state)[0]}."
        if not living(state.stacks[cell]):
            return "There is no living zombie there (R11)."
        if state.survivor(self.defender).is_armed:
            return "A gun fires at the nearest zombie in its lane, on the wall or in camp (G14)."
        return "Without a gun, a defender reaches only the next cells and row 1 of the lane (R11)."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        return (Strike(self.defender, CELLS[move.split()[1]], self._targets(state)[1]),)


class Strike(Roll[PilesOfTheDead], frozen=True):
    defender: int
    cell: int
    need: int

    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        defender = state.survivor(self.defender)
        attempt = (
            f"{defender.name} {'fires' if defender.is_armed else 'swings'} at "
            f"{in_words(self.cell)}, needs {self.need} and rolls {faces[0]}"
        )
        if faces[0] < self.need:
            return (Tell(f"{attempt}: a miss."), Pause())
        return (Pause(), Kill(defender.seat, self.cell), Tell(f"{attempt}: a kill."), Pause())


class Kill(Action[PilesOfTheDead], frozen=True):
    seat: int
    cell: int

    def run(self, state: PilesOfTheDead) -> Steps:
        stack = state.stacks[self.cell]
        stack[stack.index(living(stack)[-1])] *= -1
        state.kills[self.seat] += 1
        state.trails = {}
        return ()
