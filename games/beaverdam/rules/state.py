"""A game of Beaverdam as it stands, with what physics last reported."""

from functools import lru_cache
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tabletop.model import Pose, Rod, Vec2
from tabletop.rules import Options, State

from .board import Board, Lane
from .components import BARE_TRUNK, HEIGHTS, Habit, Size, limbs

LONE_PLAYERS_SHARE = 0.8
LONE_RAMP_SHARE = 0.4
"""Where the ramp is built of logs. A wedge has to send the usual share."""
CATCH_ALL_SHARE = 0.9
LAST_OF_THE_WATER = 0.2
"""The share of it that the ponds may still hold, for the last flood to come."""
A_JAM = 0.1
TREES_FOR_A_TEAM = 14
RAMP_HILLSIDE_TREES = 2
"""For each player. With more, the water comes down too slowly to leap."""
LONGEST_TREE = 0.88
"""As a share of a lane's width. A log that filled the lane would lose next to no water."""


class BeaverdamOptions(Options, frozen=True):
    scenario: Annotated[
        Literal["basic", "towns", "house", "catch-all", "ramp"],
        Meta(description="What the dams are for"),
    ] = "basic"
    tilt: Annotated[
        Annotated[float, Meta(ge=5, le=30)] | None,
        Meta(description="The slope in degrees: 10 unless set, and 20 in Ramp"),
    ] = None
    marbles: Annotated[int, Meta(ge=10, le=300, description="How much water there is")] = 100
    layout: Annotated[
        Literal["ponds", "random-ponds", "ordered", "random"],
        Meta(description="The forest: with ponds, or ordered or random below a single lake"),
    ] = "ponds"
    material: Annotated[
        Literal["acrylic", "glass"], Meta(description="What the marbles are made of")
    ] = "acrylic"


class Tree(Struct, forbid_unknown_fields=True, omit_defaults=True):
    size: Size
    home: str
    use: Literal["growing", "pulled", "stake", "log", "discarded", "cleared"] = "growing"
    pose: Pose | None = None
    """Where on the board it was built."""
    lies: Pose | None = None
    """Where the water has left a log."""
    steers_for: int | None = None
    """The seat that built with it, if that was on the hillside."""


class Wedge(Struct, forbid_unknown_fields=True):
    lane: int
    lies: Pose


_board = lru_cache(maxsize=16)(Board)


class Beaverdam(State):
    options: BeaverdamOptions
    trees: list[Tree]
    marble_order: list[int]
    """The marble in each of the places that the water starts in."""
    pulls: list[int]
    wedges: list[Wedge] = []
    built_in_area: int = 0
    water: dict[int, Vec2] = {}
    """Where each marble that is still on the board lies."""
    held: list[int] = []
    """By lane."""
    lost: dict[int, int | None] = {}
    """The lane by which each lost marble left, or None if it leapt a wall."""
    house_is_safe: bool = True
    ponds: list[Vec2] | None = None
    """Those places. With None, it is the lake board, and they are its slots."""
    short: list[int] = []
    """In Ramp, the marbles that fell short of the wall, and have been lifted out."""
    par: int | None = None
    """The score that wins a challenge."""
    is_level: bool = False
    """Whether the prop has yet to raise the board."""

    @property
    def marbles(self) -> int:
        """Fewer than the options ask for, if a forest that was arranged by hand holds no more."""
        return len(self.marble_order)

    def in_play(self) -> list[int]:
        return sorted(set(self.marble_order).difference(self.short))

    @property
    def players(self) -> int:
        return len(self.pulls)

    @property
    def is_team_game(self) -> bool:
        return self.options.scenario in ("house", "catch-all")

    @property
    def board(self) -> Board:
        tilt = self.options.tilt or (20 if self.options.scenario == "ramp" else 10)
        lanes, has_ponds = 1 if self.is_team_game else self.players, self.ponds is not None
        return _board(lanes, 0 if self.is_level else tilt, self.options.marbles, has_ponds)

    @property
    def has_wedges(self) -> bool:
        return self.options.scenario == "ramp" and self.ponds is None

    @property
    def has_log_ramps(self) -> bool:
        return self.options.scenario == "ramp" and self.ponds is not None

    @property
    def target(self) -> int | None:
        """The marbles that a lone player, or a team in Catch all, has to master."""
        if self.par is not None:
            return self.par + self.marbles * (self.options.scenario == "towns")
        if self.options.scenario == "catch-all":
            return ceil(CATCH_ALL_SHARE * self.marbles)
        if self.players > 1 or self.is_team_game:
            return None
        return ceil((LONE_RAMP_SHARE if self.has_log_ramps else LONE_PLAYERS_SHARE) * self.marbles)

    @property
    def turns_taken(self) -> int:
        return sum(self.pulls) + len(self.wedges)

    @property
    def is_failed(self) -> bool:
        """Whether a team has already lost."""
        return bool(self.lost) if self.options.scenario == "catch-all" else not self.house_is_safe

    @property
    def upstream(self) -> int:
        return len(self.water) - sum(self.held)

    @property
    def is_jammed(self) -> bool:
        """Whether much of the water is still upstream."""
        return self.upstream > A_JAM * self.marbles

    @property
    def _heap(self) -> float:
        """Extra trunk for a deep lake, which heaps up and would slip between the thin crowns."""
        return 16.0 if self.options.marbles > 150 else 0.0

    def seat_at(self, turn: int) -> int:
        """With three or four lanes, the last of a round leads the next from the third round."""
        round_number, place = divmod(turn, self.players)
        handovers = max(0, round_number - 1) if self.board.lane_count > 2 else 0
        return (place - handovers) % self.players

    def lane_of(self, seat: int) -> Lane:
        return self.board.lanes[0 if self.is_team_game else seat]

    def height(self, tree: int) -> float:
        height = max(HEIGHTS[self.trees[tree].size], HEIGHTS["small"] + self._heap)
        return min(height, self.board.lanes[0].width * LONGEST_TREE)

    def limbs(self, tree: int) -> tuple[Rod, ...]:
        size, bare = self.trees[tree].size, BARE_TRUNK + self._heap
        habit: Habit = "bushy" if self.has_log_ramps else "stout"
        return limbs(
            tree, size, self.height(tree), bare, "tapering" if self.ponds is None else habit
        )

    def growing(self) -> dict[str, int]:
        """The trees that can still be pulled, by their holes."""
        return {tree.home: n for n, tree in enumerate(self.trees) if tree.use == "growing"}

    def standing(self) -> dict[int, Vec2]:
        """Where each tree stands, whether it grew there or was staked."""
        holes = self.board.holes
        return {
            number: tree.pose.position[:2] if tree.pose else holes[tree.home]
            for number, tree in enumerate(self.trees)
            if tree.use in ("growing", "stake")
        }

    def scores(self) -> list[int]:
        if self.is_team_game:
            return [sum(self.held)] * self.players
        if self.options.scenario == "basic":
            return list(self.held)
        sign = 1 if self.options.scenario == "ramp" else -1
        return [sign * list(self.lost.values()).count(lane) for lane in range(self.players)]

    def winners(self) -> list[int]:
        scenario = self.options.scenario
        if scenario == "house":
            won = self.house_is_safe
        elif (target := self.target) is not None:
            mastered = self.scores()[0] + (self.marbles if scenario == "towns" else 0)
            won = mastered >= target and not self.is_failed
        else:
            return super().winners()
        return list(range(self.players)) if won else []

    def ending(self) -> str:
        scenario = self.options.scenario
        if scenario == "house":
            return "the house stayed dry" if self.house_is_safe else "the house was flooded"
        if scenario == "catch-all" and self.lost:
            return "the dam leaked"
        return "the water jammed" if self.is_jammed else "the water ran out"

    def tallies(self) -> dict[str, float]:
        return {"marbles held": sum(self.held), "marbles off the board": len(self.lost)}

    def notes(self) -> list[str]:
        low, gone = sum(self.held) + len(self.short), len(self.lost)
        rest = (
            "{} short, {} over the wall" if self.options.scenario == "ramp" else "{} held, {} lost"
        )
        notes = [f"Water: {self.upstream} upstream, {rest.format(low, gone)}"]
        if self.is_team_game:
            notes.append(f"Trees left for the dam: {TREES_FOR_A_TEAM - self.built_in_area}")
        if self.options.scenario == "house":
            notes.append("The house is dry." if self.house_is_safe else "The house is flooded.")
        return notes
