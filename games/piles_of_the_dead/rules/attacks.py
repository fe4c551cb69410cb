"""How zombies attack survivors and the wall (R9, G12)."""

from typing import Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Choose,
    Move,
    Pause,
    Roll,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
)

from .board import FOOT, GRID, POST, in_words, is_plank, lane_of, rank_of
from .keys import Figure
from .questions import Who
from .state import SURVIVORS, PilesOfTheDead, Survivor

HIGHEST_HIT = 2
_HANDFUL = 6


def within_bite(state: PilesOfTheDead, cell: int) -> list[Survivor]:
    guards = state.guards()
    return [guards[beside] for beside in GRID.neighbours[cell] if beside in guards]


def _planks(state: PilesOfTheDead, lane: int) -> int:
    return sum(map(is_plank, state.wall(lane)))


def _claws(state: PilesOfTheDead, cell: int) -> bool:
    """Whether a zombie is next to the wall, on either side of it, and to no survivor."""
    is_beside = rank_of(cell) == FOOT or (rank_of(cell) == POST and not within_bite(state, cell))
    return is_beside and bool(_planks(state, lane_of(cell)))


class Attack(Action[PilesOfTheDead], frozen=True):
    """Works through the queue. Those that claw at one lane's wall roll together."""

    def run(self, state: PilesOfTheDead) -> Steps:
        queue = state.queue
        while queue and rank_of(cell := queue[0][0]) <= FOOT and state.guards():
            if _claws(state, cell):
                count = sum(there == cell for there, _ in queue[:_HANDFUL])
                del queue[:count]
                return (Claw(lane_of(cell), count), self)
            del queue[0]
            if within_bite(state, cell):
                return (*Victim(state.lead, cell).unless_forced(state), self)
        queue.clear()
        return ()


class PickVictim(Move[PilesOfTheDead, "Victim"], frozen=True):
    form = "victim {who}"
    rule = USAGE
    told = SILENT
    who: Who

    @classmethod
    def candidates(cls, state: PilesOfTheDead, ask: "Victim") -> list[Self]:
        return [cls(each.number) for each in within_bite(state, ask.cell)]

    def play(self, state: PilesOfTheDead, ask: "Victim") -> Steps:
        return (Bite(self.who),)

    def gesture(self, state: PilesOfTheDead, ask: "Victim") -> Touch:
        return Touch(Figure(self.who))

    @classmethod
    def attempts(
        cls, state: PilesOfTheDead, ask: "Victim", piece: object, cell: object
    ) -> list[Self]:
        return [cls(piece.number)] if isinstance(piece, Figure) else []

    def label(self, state: PilesOfTheDead, ask: "Victim") -> str:
        return f"The zombie attacks {SURVIVORS[self.who]}, who dies on a 1 or 2"


class Victim(Choose[PilesOfTheDead], frozen=True):
    kinds = (PickVictim,)
    cell: int

    def prompt(self, state: PilesOfTheDead) -> str:
        names = listed((each.name for each in within_bite(state, self.cell)), "or")
        return f"The zombie at {in_words(self.cell)} attacks {names}. Touch which."

    def usage(self, state: PilesOfTheDead, move: str) -> str:
        return f"It attacks a survivor beside it: {listed(self.moves(state), 'or')} (R9)."


class Bite(Roll[PilesOfTheDead], frozen=True):
    victim: int

    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        name = state.survivor(self.victim).name
        attack = f"A zombie attacked {name} and rolled {faces[0]}"
        if faces[0] > HIGHEST_HIT:
            return (Tell(f"{attack}: a miss."), Pause())
        return (Pause(), Perish(self.victim), Tell.major(f"{attack}: {name} was killed."), Pause())


class Perish(Action[PilesOfTheDead], frozen=True):
    victim: int

    def run(self, state: PilesOfTheDead) -> Steps:
        victim = state.survivor(self.victim)
        state.survivors.remove(victim)
        state.box.ammo += victim.is_armed
        if victim.plank is not None:
            state.box.planks.append(victim.plank)
        return ()


class Claw(Roll[PilesOfTheDead], frozen=True):
    lane: int
    zombies: int

    def count(self, state: PilesOfTheDead) -> int:
        return self.zombies

    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        lost = min(_planks(state, self.lane), sum(face <= HIGHEST_HIT for face in faces))
        zombies = counted(self.zombies, "zombie")
        rolled = listed(map(str, faces))
        attack = f"{zombies} clawed at the wall of lane {self.lane + 1}, rolling {rolled}"
        if not lost:
            return (Tell(f"{attack}: it held."), Pause())
        news = Tell.major(f"{attack}: {counted(lost, 'tile')} fell.")
        return (Pause(), Crumble(self.lane, lost), news, Pause())


class Crumble(Action[PilesOfTheDead], frozen=True):
    lane: int
    tiles: int

    def run(self, state: PilesOfTheDead) -> Steps:
        wall = state.wall(self.lane)
        top = _planks(state, self.lane)
        state.box.planks += wall[top - self.tiles : top]
        del wall[top - self.tiles : top]
        state.trails = {}
        return ()
