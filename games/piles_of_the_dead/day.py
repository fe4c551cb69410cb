"""The day's jobs (R2, G2 to G5)."""

from tabletop.rules import Action, Pause, Roll, Steps, Tell, counted, listed

from .asking import LANES, Question, cell_in, lane_named
from .state import NUMBERS, SURVIVORS, PilesOfTheDead, Survivor
from .street import CELLS, NAMES, POST, YARD, cell_at, in_words, is_topped_by_body, rank_of

JOBS = ("scavenge", "reinforce", "clear", "arm", "guard")
GUARD_JOBS = ("arm", "guard")
LOAD = 3
"""The tiles that one job moves."""
FINDS = ((3, 0), (4, 0), (0, 2), (0, 3), (2, 1), (2, 2))
"""Wall tiles and ammo, by face of the scavenge die."""

_LABELS = {
    "scavenge": "{} scavenges: roll for wall tiles or ammo",
    "reinforce": f"{{}} reinforces: add {LOAD} stored tiles to the wall",
    "clear": f"{{}} clears: take away up to {LOAD} bodies",
    "arm": "{} guards with a gun tonight, for 1 ammo",
    "guard": "{} guards tonight without a gun",
}


def idle(state: PilesOfTheDead) -> list[Survivor]:
    return [each for each in state.survivors if not each.job]


def open_lanes(state: PilesOfTheDead) -> list[int]:
    return [lane for lane in range(state.lanes) if state.takes_plank(lane)]


def top_bodies(state: PilesOfTheDead) -> list[int]:
    return [cell for cell, stack in enumerate(state.stacks) if is_topped_by_body(stack)]


def why_not_job(state: PilesOfTheDead, job: str) -> str:
    if job not in GUARD_JOBS and len(idle(state)) == 1 and not state.guards():
        return "Nobody guards yet, so the last survivor has to (G2)."
    if job == "arm" and not state.supplies.ammo:
        return "A gun costs 1 ammo, and the supplies have none (R2)."
    if job == "reinforce" and not state.supplies.planks:
        return "The supplies have no wall tiles. Scavenge for some first (G4)."
    if job == "reinforce" and not open_lanes(state):
        return "Every lane's wall is full, or has a body on top (G4)."
    if job == "clear" and not top_bodies(state):
        return "There are no bodies to clear (G4)."
    return ""


class Job(Question, frozen=True):
    def prompt(self, state: PilesOfTheDead) -> str:
        left = len(idle(state))
        if left == 1 and not state.guards():
            return "Somebody has to guard tonight. Put the last survivor on a guard's job."
        return (
            f"Put one of your survivors on a job. Only guards fight tonight: "
            f"{len(state.guards())} so far, with {left} still to assign."
        )

    def moves(self, state: PilesOfTheDead) -> list[str]:
        jobs = [job for job in JOBS if not why_not_job(state, job)]
        own = (each for each in idle(state) if each.seat == self.seat)
        return [f"{job} {each.word}" for each in own for job in jobs]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        job, word = move.split()
        return _LABELS[job].format(word.title())

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        job, _, word = move.partition(" ")
        if job not in JOBS or word not in NUMBERS:
            example = self.moves(state)[0]
            return f"Name a job ({listed(JOBS, 'or')}) and a survivor, as in {example}."
        if reason := self.why_not_theirs(state, word):
            return reason
        if state.survivor(NUMBERS[word]).job:
            return f"{word.title()} has had a job today (G2)."
        return why_not_job(state, job)

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        job, word = move.split()
        survivor = state.survivor(NUMBERS[word])
        survivor.job, state.working = job, survivor.number
        state.supplies.ammo -= survivor.is_armed
        if job == "scavenge":
            return (Scavenge(), KnockOff())
        if job == "reinforce":
            return (*Reinforce(self.seat, LOAD).unless_forced(state), KnockOff())
        return (Clear(self.seat, LOAD) if job == "clear" else Stand(self.seat), KnockOff())


class KnockOff(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.working = None
        return ()


def worker(state: PilesOfTheDead) -> int:
    assert state.working is not None
    return state.working


class Scavenge(Roll[PilesOfTheDead], frozen=True):
    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        return (Pause(), Stow(faces[0]))


class Stow(Action[PilesOfTheDead], frozen=True):
    face: int

    def run(self, state: PilesOfTheDead) -> Steps:
        box, (planks, ammo) = state.box, FINDS[self.face - 1]
        planks, ammo = min(planks, len(box.planks)), min(ammo, box.ammo)
        state.supplies.planks += [box.planks.pop() for _ in range(planks)]
        state.supplies.ammo += ammo
        box.ammo -= ammo
        finds = [counted(planks, "wall tile")] * (planks > 0) + [f"{ammo} ammo"] * (ammo > 0)
        return (Tell(f"{SURVIVORS[worker(state)]} finds {listed(finds)}."),)


class Reinforce(Question, frozen=True):
    left: int

    def prompt(self, state: PilesOfTheDead) -> str:
        left = min(self.left, len(state.supplies.planks))
        return f"Put a tile on the wall of any lane ({left} to place)."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        if not self.left or not state.supplies.planks:
            return []
        return [f"wall {lane + 1}" for lane in open_lanes(state)]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        lane = LANES[move.split()[1]]
        return f"Raise the wall of lane {lane + 1} to {len(state.wall(lane)) + 1}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        verb, _, word = move.partition(" ")
        if verb != "wall" or (lane := lane_named(state, word)) is None:
            return f"Name a lane from 1 to {state.lanes}, as in {self.moves(state)[0]}."
        return state.why_no_plank(lane)

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        state.wall(LANES[move.split()[1]]).append(state.supplies.planks.pop())
        return Reinforce(self.seat, self.left - 1).unless_forced(state)


class Clear(Question, frozen=True):
    left: int

    def prompt(self, state: PilesOfTheDead) -> str:
        return f"Touch a body to take it away (up to {self.left} more)."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        return [*(f"body {NAMES[cell]}" for cell in top_bodies(state)), "done"]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        if move == "done":
            return "Clear no more"
        return f"Take the top body from {in_words(CELLS[move.split()[1]])}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        if cell_in(state, move, "body") is None:
            return f"Name a cell, as in {self.moves(state)[0]}, or say done."
        return "There is no body there (G4)."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        if move == "done":
            return ()
        state.stacks[CELLS[move.split()[1]]].pop()
        state.box.zombies += 1
        return Clear(self.seat, self.left - 1).unless_forced(state) if self.left > 1 else ()


class Stand(Question, frozen=True):
    def prompt(self, state: PilesOfTheDead) -> str:
        return f"Put {SURVIVORS[worker(state)]} on a post or in the yard, to start the night there."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        cells = (cell_at(lane, rank) for rank in (POST, YARD) for lane in range(state.lanes))
        taken = state.guards()
        return [f"stand {NAMES[cell]}" for cell in cells if cell not in taken]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        return f"{SURVIVORS[worker(state)]} starts the night at {in_words(CELLS[move.split()[1]])}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        if (cell := cell_in(state, move, "stand")) is None:
            return f"Name a cell, as in {self.moves(state)[0]}."
        if rank_of(cell) > POST:
            return "A guard starts behind the wall, on a post or in the yard (G5)."
        return f"{state.guards()[cell].name} is already there (G5)."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        state.survivor(worker(state)).cell = CELLS[move.split()[1]]
        return ()
