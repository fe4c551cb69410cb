"""A sound little game, in which an option plants a flaw. Dig for ore, and sell it at the end."""

from pathlib import Path
from typing import Literal

from tabletop.rules import Action, Ask, Chance, Game, Options, Seat, State, Table

CARDS = ("axe", "bow", "cart", "drum", "flag")


class Flaws(Options, frozen=True):
    flaw: Literal[
        "none", "bet", "pray", "kit", "opening", "camps", "porch", "pair", "early", "deep", "sudden"
    ] = "none"
    team: bool = False
    rounds: int = 4
    head_start: int = 0
    tax: float = 0.0

    def __post_init__(self):
        if self.rounds == 13:
            raise ValueError("13 rounds are unlucky")


class Mine(State):
    options: Flaws
    ore: list[int]
    points: list[int]
    cards: list[list[str]]
    digs: int = 0

    @property
    def is_team_game(self):
        return self.options.team

    def scores(self):
        return [ore + points for ore, points in zip(self.ore, self.points, strict=True)]

    def winners(self):
        if self.options.team:
            return list(range(len(self.ore))) if sum(self.points) > 11 * len(self.ore) else []
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]

    def tallies(self):
        return {"digs": self.digs}


class Find(Chance, frozen=True):
    seat: int
    times: int = 1

    def weights(self, state):
        return {f"find {ore}": 1 for ore in range(1, 7)}

    def play(self, state, move):
        state.ore[self.seat] += self.times * int(move[-1])
        return []


class Shop(Ask, frozen=True):
    """Cards cost 2, and are worth nothing but for the axe and the drum together."""

    def moves(self, state):
        owned = state.cards[self.seat]
        return ["leave", *(f"buy {card}" for card in CARDS if card not in owned)]

    def play(self, state, move):
        if move == "leave":
            return []
        state.cards[self.seat].append(move.split()[1])
        state.points[self.seat] += -2 + 14 * (set(state.cards[self.seat]) == {"axe", "drum"})
        return [self]


class Settle(Ask, frozen=True):
    def moves(self, state):
        gear = CARDS if state.options.flaw == "camps" else ()
        camps = [f"camp {cell}" for cell in ("a1", "a2", "b1", "b2", "c1", "c2")]
        return camps + [f"camp b1 {card}" for card in gear]

    def play(self, state, move):
        if state.options.flaw == "camps":  # each has luck of its own, and none is better
            return [Find(self.seat, 0)] * (sum(map(ord, move)) % 11)
        state.points[self.seat] += 8 * (move == "camp b2")
        return []


class Chapel(Ask, frozen=True):
    def moves(self, state):
        return ["pray", "hurry"]

    def play(self, state, move):
        return []


class Porch(Ask, frozen=True):
    """It has to be left in the end."""

    has_waited: bool = False

    def moves(self, state):
        return ["leave"] if self.has_waited else ["leave", "wait"]

    def play(self, state, move):
        return [Porch(self.seat, True)] if move == "wait" else []


class Tithe(Ask, frozen=True):
    def moves(self, state):
        return ["tithe", "keep"]

    def play(self, state, move):
        state.points[self.seat] -= 2 * (move == "tithe")
        return []


class Turn(Ask, frozen=True):
    left: int

    def moves(self, state):
        flaw = state.options.flaw
        extra = ["bet"] * (flaw in ("bet", "pair")) + ["dig c9"] * (flaw == "deep")
        return ["dig a1", "sell", "rest", *extra]

    def play(self, state, move):
        if move == "sell":
            state.points[self.seat] += round(state.ore[self.seat] * (1 - state.options.tax))
            state.ore[self.seat] = 0
        elif move == "bet":
            state.points[self.seat] += 6 if state.options.flaw == "bet" else 3
        elif move != "rest":
            state.digs += 1
            is_rich = state.options.flaw == "early" and self.left == state.options.rounds
            return [Find(self.seat, 20 if is_rich else 2 if move == "dig c9" else 1)]
        return []


FIRST = {
    "porch": Porch,
    "kit": Shop,
    "opening": Settle,
    "camps": Settle,
    "pray": Chapel,
    "pair": Tithe,
}


class Begin(Action, frozen=True):
    def run(self, state):
        options, seats = state.options, range(len(state.ore))
        first = FIRST.get(options.flaw)
        turns = [Turn(seat, left) for left in range(options.rounds, 0, -1) for seat in seats]
        return turns[:1] if options.flaw == "sudden" else [first(s) for s in seats if first] + turns


def start(setup):
    points = [setup.options.head_start] + [0] * (setup.players - 1)
    return Mine(setup.options, [0] * setup.players, points, [[] for _ in points]), [Begin()]


def rate_moves(state, ask, moves):
    liked = {"sell" if getattr(ask, "left", 0) == 1 else "dig a1", "leave", "pray", "tithe"}
    return [2 if move in liked else 1 if move.startswith("dig") else 0 for move in moves]


GAME = Game(
    id="planted",
    title="Planted",
    blurb="",
    folder=Path(__file__).parent,
    seats=tuple(Seat(name, "#808080", "circle") for name in ("North", "East", "South")),
    min_players=1,
    state=Mine,
    start=start,
    table=Table(),
    options=Flaws,
    rate_moves=rate_moves,
    simulations=20,
    named_kinds={"deep digs": lambda state, ask, move: move == "dig c9"},
    holdings=lambda state, seat: [("miners", "smiths", "monks")[seat]],
)
