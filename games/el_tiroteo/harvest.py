"""Rolling for a region's resources (R3, R12, G2)."""

from collections.abc import Sequence

from tabletop.rules import Action, Pause, Roll, Steps, Tell, listed

from .asking import OnTurn, Openly, parts
from .figures import Figure
from .goods import GOODS, KINDS, METAL, NEEDS, WORTH, worded, worth
from .land import TERRAIN
from .state import Tiroteo


def needs(figure: Figure) -> tuple[int, ...]:
    return (*NEEDS[:METAL], 5) if figure.faction == "Prospector" else NEEDS


def richest_haul(faces: Sequence[int], stock: Sequence[int], needed: Sequence[int]) -> list[int]:
    """The kinds that the dice can take, dearest first."""
    left, haul = list(stock), []
    for face in sorted(faces, reverse=True):
        kinds = [kind for kind in KINDS if left[kind] and face >= needed[kind]]
        if kinds:
            left[kinds[-1]] -= 1
            haul.append(kinds[-1])
    return haul


def cell_of(state: Tiroteo, seat: int) -> int:
    cell = state.figures[seat].cell
    assert cell is not None
    return cell


class Harvest(Roll[Tiroteo], frozen=True):
    seat: int

    def count(self, state: Tiroteo) -> int:
        return state.figures[self.seat].skill

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.throw(0, faces)
        state.now.work = "harvest"
        news = Tell(f"{state.players[self.seat].name} harvests with {listed(map(str, faces))}.")
        is_apache = state.figures[self.seat].faction == "Apache"
        return news, (Scout if is_apache else Gather)(self.seat)


class Scout(Openly, frozen=True):
    def prompt(self, state: Tiroteo) -> str:
        haul = Take(self.seat, tuple(state.trays[0].faces)).best(state)
        return f"These dice can take {worded(haul)}. As an Apache, you may re-roll one."

    def moves(self, state: Tiroteo) -> list[str]:
        return [*(f"reroll {face}" for face in sorted(set(state.trays[0].faces))), "keep"]

    def label(self, state: Tiroteo, move: str) -> str:
        return "Keep the dice" if move == "keep" else f"Re-roll the {parts(move)[1]}"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "keep":
            return (Gather(self.seat),)
        return ScoutAgain(state.trays[0].faces.index(int(parts(move)[1]))), Gather(self.seat)


class ScoutAgain(Roll[Tiroteo], frozen=True):
    die: int

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.trays[0].throw_again({self.die: faces[0]})
        return (Tell(f"The die comes up {faces[0]}."),)


class Gather(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        take = Take(self.seat, tuple(sorted(state.trays[0].faces)))
        return take.again(state) or (Tell("No die is high enough for anything here."), Pause())


class Take(OnTurn, frozen=True):
    faces: tuple[int, ...]
    """Of the dice that have taken nothing yet, lowest first."""

    def best(self, state: Tiroteo) -> list[int]:
        """The richest haul that there is room for."""
        figure, stock = state.figures[self.seat], state.regions[cell_of(state, self.seat)]
        haul = richest_haul(self.faces, stock, needs(figure))[: max(0, figure.room)]
        return [haul.count(kind) for kind in KINDS]

    def prompt(self, state: Tiroteo) -> str:
        figure = state.figures[self.seat]
        dice = listed(map(str, reversed(self.faces)))
        return (
            f"Touch tokens in your hex, one for each die. Still to use: {dice}. "
            f"You carry {figure.load} of {figure.strength}."
        )

    def candidates(self, state: Tiroteo) -> list[str]:
        return ["take all", *(f"take {name}" for name in reversed(GOODS)), "done"]

    def objection(self, state: Tiroteo, verb: str, what: str) -> str:
        if (verb, what) == ("done", ""):
            return ""
        if (verb, what) == ("take", "all"):
            return "" if sum(self.best(state)) > 1 else "There is no haul of several to take."
        if verb != "take" or what not in GOODS:
            return "Take a token from your own hex, as in take wood, or say done (R12)."
        kind, cell = GOODS.index(what), cell_of(state, self.seat)
        if not state.regions[cell][kind]:
            return f"This {TERRAIN[cell]} has no {what} to take (R12)."
        if max(self.faces, default=0) < (needed := needs(state.figures[self.seat])[kind]):
            return f"You have no die of {needed} or more left for {what} (R3)."
        return ""

    def wording(self, state: Tiroteo, verb: str, what: str) -> str:
        if verb == "done":
            return "Take no more"
        if what == "all":
            return f"Take {worded(haul := self.best(state))} (${worth(haul)})"
        then = ", and drop something" * (state.figures[self.seat].room <= 0)
        return f"Take 1 {what} (${WORTH[GOODS.index(what)]}){then}"

    def do(self, state: Tiroteo, verb: str, what: str) -> Steps:
        if verb == "done":
            return ()
        figure, faces = state.figures[self.seat], list(self.faces)
        haul = self.best(state) if what == "all" else [name == what for name in GOODS]
        for kind in reversed(KINDS):
            for _ in range(haul[kind]):
                faces.remove(min(face for face in faces if face >= needs(figure)[kind]))
                state.regions[cell_of(state, self.seat)][kind] -= 1
                figure.goods[kind] += 1
        news = Tell(f"{state.players[self.seat].name} takes {worded(list(map(int, haul)))}.")
        return news, *Take(self.seat, tuple(faces)).again(state)

    def again(self, state: Tiroteo) -> Steps:
        return (self,) if any(m.startswith(("take", "load")) for m in self.moves(state)) else ()
