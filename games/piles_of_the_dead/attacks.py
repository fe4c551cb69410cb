"""How zombies attack survivors and the wall (R9, G12)."""

from tabletop.rules import Action, Pause, Roll, Steps, Tell, counted, listed

from .asking import Question
from .state import NUMBERS, PilesOfTheDead, Survivor
from .street import FOOT, GRID, in_words, is_plank, lane_of, rank_of

HIGHEST_HIT = 2
_HANDFUL = 6


def within_bite(state: PilesOfTheDead, cell: int) -> list[Survivor]:
    guards = state.guards()
    return [guards[beside] for beside in GRID.neighbours[cell] if beside in guards]


def _planks(state: PilesOfTheDead, lane: int) -> int:
    return sum(map(is_plank, state.wall(lane)))


class Attack(Action[PilesOfTheDead], frozen=True):
    """Works through the queue. Those that claw at one lane's wall roll together."""

    def run(self, state: PilesOfTheDead) -> Steps:
        queue = state.queue
        while queue and rank_of(cell := queue[0][0]) <= FOOT and state.guards():
            if rank_of(cell) == FOOT and _planks(state, lane_of(cell)):
                count = sum(there == cell for there, _ in queue[:_HANDFUL])
                del queue[:count]
                return (Claw(lane_of(cell), count), self)
            del queue[0]
            if within_bite(state, cell):
                return (*Victim(state.lead, cell).unless_forced(state), self)
        queue.clear()
        return ()


class Victim(Question, frozen=True):
    cell: int

    def prompt(self, state: PilesOfTheDead) -> str:
        names = listed((each.name for each in within_bite(state, self.cell)), "or")
        return f"The zombie at {in_words(self.cell)} attacks {names}. Touch which."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        return [f"victim {each.word}" for each in within_bite(state, self.cell)]

    def label(self, state: PilesOfTheDead, move: str) -> str:
        return f"The zombie attacks {move.split()[1].title()}, who dies on a 1 or 2"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        return f"It attacks a survivor beside it: {listed(self.moves(state), 'or')} (R9)."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        return (Bite(NUMBERS[move.split()[1]]),)


class Bite(Roll[PilesOfTheDead], frozen=True):
    victim: int

    def rolled(self, state: PilesOfTheDead, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        name = state.survivor(self.victim).name
        attack = f"A zombie attacks {name} and rolls {faces[0]}"
        if faces[0] > HIGHEST_HIT:
            return (Tell(f"{attack}: a miss."), Pause())
        return (Pause(), Perish(self.victim), Tell(f"{attack}: {name} is dead."), Pause())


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
        who = counted(self.zombies, "zombie claws", "zombies claw")
        attack = f"{who} at the wall of lane {self.lane + 1}, rolling {listed(map(str, faces))}"
        if not lost:
            return (Tell(f"{attack}: it holds."), Pause())
        news = Tell(f"{attack}: {counted(lost, 'tile falls', 'tiles fall')}.")
        return (Pause(), Crumble(self.lane, lost), news, Pause())


class Crumble(Action[PilesOfTheDead], frozen=True):
    lane: int
    tiles: int

    def run(self, state: PilesOfTheDead) -> Steps:
        top, wall = _planks(state, self.lane), state.wall(self.lane)
        state.box.planks += wall[top - self.tiles : top]
        del wall[top - self.tiles : top]
        state.trails = {}
        return ()
