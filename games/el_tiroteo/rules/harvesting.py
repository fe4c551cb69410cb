"""Rolling for a region's resources (R3, R12, G2)."""

from collections.abc import Iterable, Sequence
from typing import Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Ask,
    Move,
    Pause,
    Roll,
    Steps,
    Tell,
    Touch,
    listed,
    who,
)

from .board import TERRAIN
from .characters import Figure
from .components import (
    BUILDINGS,
    GOODS,
    KINDS,
    METAL,
    NEEDS,
    WOOD,
    one,
    priced,
    title,
    worded,
    worth,
)
from .keys import Die, Good, RegionToken, Token
from .questions import FREE_MOVES, Decline, LoadMetal, OnTurn, Openly
from .state import Tiroteo


def needs(figure: Figure) -> tuple[int, ...]:
    return (*NEEDS[:METAL], 5) if figure.faction == "Prospector" else NEEDS


def richest_haul(faces: Sequence[int], stock: Sequence[int], needed: Sequence[int]) -> list[int]:
    """The kinds that the dice can take, dearest first."""
    left = list(stock)
    haul = []
    for face in sorted(faces, reverse=True):
        kinds = [kind for kind in KINDS if left[kind] and face >= needed[kind]]
        if kinds:
            left[kinds[-1]] -= 1
            haul.append(kinds[-1])
    return haul


class Harvest(Roll[Tiroteo], frozen=True):
    seat: int

    def count(self, state: Tiroteo) -> int:
        return state.figures[self.seat].skill

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.throw(0, faces)
        state.now.work = "harvest"
        news = Tell(f"{who(self.seat)} rolled {listed(map(str, faces))} to harvest.")
        may_scout = state.figures[self.seat].faction == "Apache" and 1 in faces
        return news, (Scout if may_scout else Gather)(self.seat)


class ScoutDie(Move[Tiroteo], frozen=True):
    form = "reroll {face}"
    button = "Re-roll the {face}"
    told = "re-rolled the {face}"
    rule = USAGE
    face: int

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Ask[Tiroteo]) -> Iterable[Self]:
        return [cls(1)] if 1 in state.trays[0].faces else []

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        return ScoutAgain(state.trays[0].faces.index(self.face)), Gather(ask.seat)

    def gesture(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Touch:
        return Touch(Die(0, state.trays[0].faces.index(self.face)), is_button=True)


class KeepHarvest(Move[Tiroteo], frozen=True):
    form = "keep"
    button = "Keep the dice"
    told = SILENT

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        return (Gather(ask.seat),)


class Scout(Openly, frozen=True):
    kinds = (ScoutDie, KeepHarvest)

    def prompt(self, state: Tiroteo) -> str:
        haul = Take(self.seat, tuple(state.trays[0].faces)).best(state)
        return f"These dice can take {worded(haul)}. As an Apache, you may re-roll a 1."


class ScoutAgain(Roll[Tiroteo], frozen=True):
    die: int

    def rolled(self, state: Tiroteo, faces: list[int]) -> Steps:
        state.trays[0].throw_again({self.die: faces[0]})
        return (Tell(f"The die came up {faces[0]}."),)


class Gather(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        take = Take(self.seat, tuple(sorted(state.trays[0].faces)))
        return take.again(state) or (Tell("No die was high enough for anything there."), Pause())


class TakeAll(Move[Tiroteo, "Take"], frozen=True):
    form = "take all"
    greyed = None
    told = SILENT

    def objection(self, state: Tiroteo, ask: "Take") -> str:
        return "" if sum(ask.best(state)) > 1 else "There is no haul of several to take."

    def play(self, state: Tiroteo, ask: "Take") -> Steps:
        return ask.take(state, ask.best(state))

    def label(self, state: Tiroteo, ask: "Take") -> str:
        return f"Take {worded(haul := ask.best(state))} (worth ${worth(haul)})"

    def reason(self, state: Tiroteo, ask: "Take") -> str:
        return ask.gain(state, ask.best(state))


class TakeOne(Move[Tiroteo, "Take"], frozen=True):
    form = "take {kind}"
    told = SILENT
    kind: Good

    @classmethod
    def candidates(cls, state: Tiroteo, ask: "Take") -> Iterable[Self]:
        return map(cls, reversed(KINDS))

    def objection(self, state: Tiroteo, ask: "Take") -> str:
        cell = state.cell_of(ask.seat)
        if not state.regions[cell][self.kind]:
            return f"This {TERRAIN[cell]} has no {GOODS[self.kind]} to take (R12)."
        if max(ask.faces, default=0) < (needed := needs(state.figures[ask.seat])[self.kind]):
            return f"You have no die of {needed} or more left for {GOODS[self.kind]} (R3)."
        return ""

    def play(self, state: Tiroteo, ask: "Take") -> Steps:
        return ask.take(state, one(self.kind))

    def gesture(self, state: Tiroteo, ask: "Take") -> Touch | None:
        cell = state.cell_of(ask.seat)
        if not (count := state.regions[cell][self.kind]):
            return None
        return Touch(RegionToken(self.kind, count - 1, cell), is_button=sum(ask.best(state)) < 2)

    @classmethod
    def attempts(cls, state: Tiroteo, ask: "Take", piece: object, at: object) -> list[Self]:
        return (
            [cls(piece.kind)] if isinstance(piece, Token) and at == state.cell_of(ask.seat) else []
        )

    def label(self, state: Tiroteo, ask: "Take") -> str:
        then = "" if state.figures[ask.seat].room > 0 else ", and drop something"
        return f"Take {priced(self.kind)}{then}"

    def reason(self, state: Tiroteo, ask: "Take") -> str:
        return ask.gain(state, one(self.kind))


class TakeNoMore(Decline["Take"], frozen=True):
    form = "done"
    button = "Take no more"
    told = SILENT


class Take(OnTurn, frozen=True):
    kinds = (TakeAll, TakeOne, TakeNoMore, *FREE_MOVES)
    faces: tuple[int, ...]
    """Of the dice that have taken nothing yet, lowest first."""

    def best(self, state: Tiroteo) -> list[int]:
        """The richest haul that there is room for."""
        figure = state.figures[self.seat]
        stock = state.regions[state.cell_of(self.seat)]
        haul = richest_haul(self.faces, stock, needs(figure))[: max(0, figure.room)]
        return [haul.count(kind) for kind in KINDS]

    def prompt(self, state: Tiroteo) -> str:
        figure = state.figures[self.seat]
        dice = listed(map(str, reversed(self.faces)))
        return (
            f"Touch tokens in your hex, one for each die. Still to use: {dice}. "
            f"You carry {figure.load} of {figure.strength}."
        )

    def usage(self, state: Tiroteo, move: str) -> str:
        return "Take a token from your own hex, as in take wood, or say done (R12)."

    def take(self, state: Tiroteo, haul: Sequence[int]) -> Steps:
        """Each token uses the lowest die that can take it."""
        figure = state.figures[self.seat]
        faces = list(self.faces)
        for kind in reversed(KINDS):
            for _ in range(haul[kind]):
                faces.remove(min(face for face in faces if face >= needs(figure)[kind]))
                state.regions[state.cell_of(self.seat)][kind] -= 1
                figure.goods[kind] += 1
        news = Tell(f"{who(self.seat)} took {worded(haul)}.")
        return news, *Take(self.seat, tuple(faces)).again(state)

    def again(self, state: Tiroteo) -> Steps:
        return (self,) if TakeOne.legal(state, self) or LoadMetal.legal(state, self) else ()

    def gain(self, state: Tiroteo, haul: Sequence[int]) -> str:
        """What a haul does for the seat, for a hint."""
        figure, plan = state.figures[self.seat], state.players[self.seat].plan
        if sum(haul) > figure.room:
            return ""
        if plan and 0 < BUILDINGS[plan].wood - figure.goods[WOOD] <= haul[WOOD]:
            return f"It brings the last wood that the {title(plan)} needs."
        total = worth(figure.goods) + worth(haul)
        return (
            f"It brings your goods to ${total}, and ${state.rules.dollars_per_vp} sells for 1 VP."
        )
