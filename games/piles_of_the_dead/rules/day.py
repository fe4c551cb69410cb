"""The day's jobs (R2, G2 to G5)."""

from collections.abc import Iterable
from typing import ClassVar, Self

from tabletop.rules import (
    SILENT,
    Action,
    Ask,
    Carry,
    Choose,
    Move,
    Pause,
    Roll,
    Steps,
    Tell,
    counted,
    listed,
)

from .board import POST, WALL, YARD, cell_at, in_words, is_body, is_topped_by_body, lane_of, rank_of
from .components import zombies_in
from .keys import Figure, JobSpace, OnStack, Station, tile_key
from .questions import CellMove, Command, Lane, SurvivorMove, against_lane, by_survivor
from .state import SURVIVORS, PilesOfTheDead, Survivor

LOAD = 3
"""The tiles that one job moves."""
FINDS = ((3, 0), (4, 1), (0, 3), (0, 4), (1, 3), (2, 2))
"""Wall tiles and ammo, by face of the scavenge die."""


def idle(state: PilesOfTheDead) -> list[Survivor]:
    return [each for each in state.survivors if not each.job]


def open_lanes(state: PilesOfTheDead) -> list[int]:
    return [lane for lane in range(state.lanes) if not state.against_plank(lane)]


def top_bodies(state: PilesOfTheDead) -> list[int]:
    return [cell for cell, stack in enumerate(state.stacks) if is_topped_by_body(stack)]


def worker(state: PilesOfTheDead) -> int:
    assert state.working is not None
    return state.working


def _has_to_guard(state: PilesOfTheDead) -> bool:
    return len(idle(state)) == 1 and not state.guards()


class GiveJob(SurvivorMove, frozen=True):
    job: ClassVar[str]
    is_guarding: ClassVar[bool] = False

    @classmethod
    def candidates(cls, state: PilesOfTheDead, ask: Command) -> list[Self]:
        return [cls(each.number) for each in idle(state) if each.seat == ask.seat]

    @classmethod
    def legal(cls, state: PilesOfTheDead, ask: Command) -> list[Self]:
        """A job that is open to one idle survivor is open to all."""
        moves = cls.candidates(state, ask)
        return [] if moves[0].objection(state, ask) else moves

    def against(self, state: PilesOfTheDead, ask: Command, survivor: Survivor) -> str:
        if survivor.job:
            return f"{self.name} has had a job today (G2)."
        if not self.is_guarding and _has_to_guard(state):
            return "Nobody guards yet, so the last survivor has to (G2)."
        return self.lack(state)

    def lack(self, state: PilesOfTheDead) -> str:
        """Why nobody can do the job now."""
        return ""

    def play(self, state: PilesOfTheDead, ask: Command) -> Steps:
        state.survivor(self.who).job = self.job
        state.working = self.who
        return (*self.work(state, ask.seat), KnockOff())

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        raise NotImplementedError

    def gesture(self, state: PilesOfTheDead, ask: Command) -> Carry:
        return Carry(Figure(self.who), JobSpace(self.job))

    @classmethod
    def attempts(
        cls, state: PilesOfTheDead, ask: Command, piece: object, cell: object
    ) -> list[Self]:
        return [cls(piece.number)] if isinstance(piece, Figure) else []


class ScavengeJob(GiveJob, frozen=True):
    form = "scavenge {who}"
    button = "{who} scavenges: roll for wall tiles or ammo"
    told = "sent {who} to scavenge"
    job = "scavenge"
    folds = True

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        return (Scavenge(),)

    def reason(self, state: PilesOfTheDead, ask: Command) -> str:
        tiles = counted(len(state.supplies.planks), "wall tile")
        return (
            f"The supplies have {tiles} and {state.supplies.ammo} ammo, "
            "and only scavenging finds more."
        )


class ReinforceJob(GiveJob, frozen=True):
    form = "reinforce {who}"
    button = f"{{who}} reinforces: add {LOAD} stored tiles to the wall"
    told = "sent {who} to reinforce the wall"
    job = "reinforce"
    folds = True

    def lack(self, state: PilesOfTheDead) -> str:
        if not state.supplies.planks:
            return "The supplies have no wall tiles. Scavenge for some first (G4)."
        return "" if open_lanes(state) else "Every lane's wall is full, or has a body on top (G4)."

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        return Reinforce(seat, LOAD).unless_forced(state)

    def reason(self, state: PilesOfTheDead, ask: Command) -> str:
        tiles = counted(min(LOAD, len(state.supplies.planks)), "tile")
        return f"By day one job puts up {tiles}, while by night each takes two turns."


class ClearJob(GiveJob, frozen=True):
    form = "clear {who}"
    button = f"{{who}} clears: take away up to {LOAD} bodies"
    told = "sent {who} to clear bodies"
    job = "clear"
    folds = True

    def lack(self, state: PilesOfTheDead) -> str:
        return (
            ""
            if any(map(is_topped_by_body, state.stacks))
            else "There are no bodies to clear (G4)."
        )

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        return (Clear(seat, LOAD),)

    def reason(self, state: PilesOfTheDead, ask: Command) -> str:
        if state.piles_of_bodies():
            return f"The board has {state.lure()} tonight."
        bodies = sum(is_body(tile) for stack in state.stacks for tile in stack)
        return f"Zombies climb on bodies, and the board has {bodies}."


class ArmJob(GiveJob, frozen=True):
    form = "arm {who}"
    button = "{who} guards with a gun tonight, for 1 ammo"
    told = "put {who} on guard with a gun"
    job = "arm"
    is_guarding = True
    folds = True

    def lack(self, state: PilesOfTheDead) -> str:
        return "" if state.supplies.ammo else "A gun costs 1 ammo, and the supplies have none (R2)."

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        state.supplies.ammo -= 1
        return (Stand(seat),)

    def reason(self, state: PilesOfTheDead, ask: Command) -> str:
        zombies = zombies_in(state.tonight(), state.players)
        return f"Tonight brings {zombies} zombies, and only a gun reaches past row 1."


class GuardJob(GiveJob, frozen=True):
    form = "guard {who}"
    button = "{who} guards tonight without a gun"
    told = "put {who} on guard without a gun"
    job = "guard"
    is_guarding = True
    folds = True

    def work(self, state: PilesOfTheDead, seat: int) -> Steps:
        return (Stand(seat),)

    def reason(self, state: PilesOfTheDead, ask: Command) -> str:
        zombies = zombies_in(state.tonight(), state.players)
        return (
            f"Only guards fight tonight's {zombies} zombies, "
            f"and you have {len(state.guards())} so far."
        )


_JOB_KINDS = (ScavengeJob, ReinforceJob, ClearJob, ArmJob, GuardJob)
JOBS = tuple(kind.job for kind in _JOB_KINDS)


class Job(Command, frozen=True):
    kinds = _JOB_KINDS

    def prompt(self, state: PilesOfTheDead) -> str:
        if _has_to_guard(state):
            return "Somebody has to guard tonight. Put the last survivor on a guard's job."
        return (
            f"Put one of your survivors on a job. Only guards fight tonight: "
            f"{len(state.guards())} so far, with {len(idle(state))} still to assign."
        )

    def moves(self, state: PilesOfTheDead) -> list[str]:
        return by_survivor(state, self)

    def usage(self, state: PilesOfTheDead, move: str) -> str:
        return f"Name a job ({listed(JOBS, 'or')}) and a survivor, as in {self.moves(state)[0]}."


class KnockOff(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.working = None
        return ()


class Scavenge(Roll[PilesOfTheDead], frozen=True):
    told = SILENT

    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        return (Pause(), Stow(faces[0]))


class Stow(Action[PilesOfTheDead], frozen=True):
    face: int

    def run(self, state: PilesOfTheDead) -> Steps:
        box = state.box
        planks, ammo = FINDS[self.face - 1]
        planks, ammo = min(planks, len(box.planks)), min(ammo, box.ammo)
        state.supplies.planks += [box.planks.pop() for _ in range(planks)]
        state.supplies.ammo += ammo
        box.ammo -= ammo
        finds = [
            words
            for n, words in ((planks, counted(planks, "wall tile")), (ammo, f"{ammo} ammo"))
            if n
        ]
        return (Tell(f"{SURVIVORS[worker(state)]} rolled {self.face} and found {listed(finds)}."),)


class RaiseWall(Move[PilesOfTheDead, "Reinforce"], frozen=True):
    form = "wall {lane}"
    told = "raised the wall of lane {lane}"
    lane: Lane

    @classmethod
    def candidates(cls, state: PilesOfTheDead, ask: "Reinforce") -> Iterable[Self]:
        return map(cls, range(state.lanes)) if ask.left and state.supplies.planks else ()

    def objection(self, state: PilesOfTheDead, ask: "Reinforce") -> str:
        return against_lane(state, self.lane) or state.against_plank(self.lane)

    def play(self, state: PilesOfTheDead, ask: "Reinforce") -> Steps:
        state.wall(self.lane).append(state.supplies.planks.pop())
        return Reinforce(ask.seat, ask.left - 1).unless_forced(state)

    def gesture(self, state: PilesOfTheDead, ask: "Reinforce") -> Carry:
        return Carry(tile_key(state.supplies.planks[-1]), OnStack(cell_at(self.lane, WALL)))

    @classmethod
    def attempts(
        cls, state: PilesOfTheDead, ask: "Reinforce", piece: object, cell: int | None
    ) -> list[Self]:
        return [] if cell is None else [cls(lane_of(cell))]

    def label(self, state: PilesOfTheDead, ask: "Reinforce") -> str:
        return f"Raise the wall of lane {self.lane + 1} to {len(state.wall(self.lane)) + 1}"

    def reason(self, state: PilesOfTheDead, ask: "Reinforce") -> str:
        return state.need_of_wall(self.lane)


class Reinforce(Choose[PilesOfTheDead], frozen=True):
    kinds = (RaiseWall,)
    left: int

    def prompt(self, state: PilesOfTheDead) -> str:
        left = min(self.left, len(state.supplies.planks))
        return f"Put a tile on the wall of any lane ({left} to place)."


class TakeBody(CellMove["Clear"], frozen=True):
    form = "body {cell}"
    button = "Take the top body from {cell}"
    told = "took a body from {cell}"
    folds = True

    @classmethod
    def candidates(cls, state: PilesOfTheDead, ask: "Clear") -> Iterable[Self]:
        return map(cls, top_bodies(state))

    def against(self, state: PilesOfTheDead, ask: "Clear") -> str:
        return "" if is_topped_by_body(state.stacks[self.cell]) else "There is no body there (G4)."

    def play(self, state: PilesOfTheDead, ask: "Clear") -> Steps:
        state.stacks[self.cell].pop()
        state.box.zombies += 1
        return Clear(ask.seat, ask.left - 1).unless_forced(state) if ask.left > 1 else ()


class StopClearing(Move[PilesOfTheDead], frozen=True):
    form = "done"
    button = "Clear no more"
    told = SILENT

    def play(self, state: PilesOfTheDead, ask: Ask[PilesOfTheDead]) -> Steps:
        return ()


class Clear(Choose[PilesOfTheDead], frozen=True):
    kinds = (TakeBody, StopClearing)
    left: int

    def prompt(self, state: PilesOfTheDead) -> str:
        return f"Touch a body to take it away (up to {self.left} more)."


class TakeStation(CellMove["Stand"], frozen=True):
    form = "stand {cell}"
    told = "stood the guard at {cell}"

    @classmethod
    def candidates(cls, state: PilesOfTheDead, ask: "Stand") -> list[Self]:
        return [cls(cell_at(lane, rank)) for rank in (POST, YARD) for lane in range(state.lanes)]

    def against(self, state: PilesOfTheDead, ask: "Stand") -> str:
        if rank_of(self.cell) > POST:
            return "A guard starts behind the wall, on a post or in the yard (G5)."
        other = state.guard_at(self.cell)
        return f"{other.name} is already there (G5)." if other else ""

    def play(self, state: PilesOfTheDead, ask: "Stand") -> Steps:
        state.survivor(worker(state)).cell = self.cell
        return ()

    def gesture(self, state: PilesOfTheDead, ask: "Stand") -> Carry:
        return Carry(Figure(worker(state)), Station(self.cell, self.cell))

    def label(self, state: PilesOfTheDead, ask: "Stand") -> str:
        return f"{SURVIVORS[worker(state)]} starts the night at {in_words(self.cell)}"


class Stand(Choose[PilesOfTheDead], frozen=True):
    kinds = (TakeStation,)

    def prompt(self, state: PilesOfTheDead) -> str:
        return f"Put {SURVIVORS[worker(state)]} on a post or in the yard, to start the night there."
