"""The facts of a siege."""

from typing import Literal

from msgspec import Struct, field

from tabletop.rules import Dice, State, counted, listed

from .board import FIRST_PLANK, WALL, Stack, bodies_in, cell_at, is_plank, lane_of, living, rank_of
from .components import PILE, TIERS, Difficulty, deck_for, lanes_for, nights_for, zombies_in
from .paths import climbable_lanes

PLANKS = 60
AMMO = 30
ZOMBIES = {"easy": 150, "normal": 150, "hard": 177}
TALLEST_WALL = 6
LONGEST_OVERTIME = 15
TEAM = 3
SURVIVORS = ("Abe", "Ada", "Amy", "Bea", "Ben", "Bo", "Cal", "Cleo", "Cy", "Dan", "Dee", "Dot")
"""By seat, a TEAM to each."""
NUMBERS = {name.lower(): number for number, name in enumerate(SURVIVORS)}

Ending = Literal["", "survived", "defenders killed", "overrun"]


class Survivor(Struct, array_like=True):
    number: int
    job: str = ""
    """Today's, once given."""
    cell: int | None = None
    """Only a guard has one."""
    plank: int | None = None
    has_acted: bool = False

    @property
    def name(self) -> str:
        return SURVIVORS[self.number]

    @property
    def seat(self) -> int:
        return self.number // TEAM

    @property
    def is_armed(self) -> bool:
        return self.job == "arm"


class Store(Struct):
    planks: list[int]
    ammo: int
    zombies: int = 0


class PilesOfTheDead(State):
    players: int
    difficulty: Difficulty
    stacks: list[Stack]
    survivors: list[Survivor]
    """The living."""
    supplies: Store
    box: Store
    kills: list[int]
    night: int = 1
    """By day, the one that is coming."""
    is_night: bool = False
    overtime: int = 0
    """Turns begun since the night's last card."""
    deck: list[int] = []
    """The cards left of each tier."""
    drawn: list[int] = []
    spawned: int = 0
    next_seat: int = 0
    working: int | None = None
    """The survivor who is in the middle of a job."""
    queue: list[tuple[int, int]] = []
    """The cell and tile of each zombie that has yet to walk, or to attack."""
    trails: dict[int, tuple[int, ...]] = {}
    """By tile, the cells that the latest zombies to move went through, from first to last."""
    dice: Dice = field(default_factory=Dice)
    breaches: int = 0
    unsteered: int = 0
    """The night whose ties the lead has chosen not to be asked about."""
    outcome: Ending = ""

    @property
    def lanes(self) -> int:
        return lanes_for(self.players)

    @property
    def lead(self) -> int:
        return (self.night - 1) % self.players

    def survivor(self, number: int) -> Survivor:
        return next(each for each in self.survivors if each.number == number)

    def guards(self) -> dict[int, Survivor]:
        """By cell."""
        return {each.cell: each for each in self.survivors if each.cell is not None}

    def guard_at(self, cell: int) -> Survivor | None:
        for survivor in self.survivors:
            if survivor.cell == cell:
                return survivor
        return None

    def zombies(self) -> list[tuple[int, int]]:
        """The cell and tile of each living one, in the order in which they move (G9)."""
        return [
            (cell, tile)
            for cell, stack in enumerate(self.stacks)
            if stack
            for tile in reversed(stack)
            if 0 < tile < FIRST_PLANK
        ]

    def piles_of_bodies(self) -> list[int]:
        """Their cells."""
        tall = ((cell, stack) for cell, stack in enumerate(self.stacks) if len(stack) >= PILE)
        return [cell for cell, stack in tall if bodies_in(stack) >= PILE]

    def tonight(self) -> list[int]:
        """The cards still to come, by tier. By day, as the piles now lie."""
        if self.is_night:
            return self.deck
        return deck_for(self.night, self.difficulty, len(self.piles_of_bodies()) // self.players)

    def lure(self) -> str:
        """By day, what the piles add to the deck, in words."""
        piles = counted(len(self.piles_of_bodies()), "pile")
        hordes = sum(self.tonight()) - sum(deck_for(self.night, self.difficulty))
        return f"{piles} of {PILE} or more bodies, for {counted(hordes, 'extra horde card')}"

    def wall(self, lane: int) -> Stack:
        return self.stacks[cell_at(lane, WALL)]

    def against_plank(self, lane: int) -> str:
        wall = self.wall(lane)
        if not wall or (is_plank(wall[-1]) and len(wall) < TALLEST_WALL):
            return ""
        if is_plank(wall[-1]):
            return f"A lane holds at most {TALLEST_WALL} wall tiles (G4)."
        if living(wall):
            return "No wall tile goes onto a living zombie (G13)."
        return "No wall tile goes onto a body. Clear it by day first (R10)."

    def is_beaten_off(self) -> bool:
        return not any(self.deck) and not self.zombies()

    def climbable(self) -> list[int]:
        return climbable_lanes(self.stacks, self.lanes, self.guards(), self.zombies())

    def take_turn(self, waiting: list[Survivor]) -> int:
        """The next seat, going round, that owns one of these."""
        owners = (each.seat for each in waiting)
        seat = min(owners, key=lambda seat: (seat - self.next_seat) % self.players)
        self.next_seat = (seat + 1) % self.players
        return seat

    @property
    def is_team_game(self) -> bool:
        return True

    def scores(self) -> list[int]:
        """Nights lived through."""
        return [self.night - (self.outcome != "survived")] * self.players

    def winners(self) -> list[int]:
        return list(range(self.players)) if self.outcome == "survived" else []

    def ending(self) -> str:
        return (
            self.outcome if self.outcome == "survived" else f"{self.outcome} in night {self.night}"
        )

    def tallies(self) -> dict[str, float]:
        return {
            "games with a zombie over the wall": self.breaches > 0,
            "zombies over the wall": self.breaches,
            "zombies killed": sum(self.kills),
            "survivors lost": TEAM * self.players - len(self.survivors),
        }

    def about(self, seat: int) -> str:
        names = [each.name for each in self.survivors if each.seat == seat]
        lead = " · lead" if seat == self.lead and self.players > 1 else ""
        return f"{', '.join(names) or 'Nobody left'} · {counted(self.kills[seat], 'kill')}{lead}"

    def notes(self) -> list[str]:
        deck = self.tonight()
        cards = ", ".join(
            counted(n, tier.removesuffix("s") + " card")
            for tier, n in zip(TIERS, deck, strict=True)
            if n
        )
        coming = f"{counted(zombies_in(deck, self.players), 'zombie')} to come ({cards})"
        if not cards:
            coming = f"{counted(LONGEST_OVERTIME - self.overtime, 'more turn')} to kill the rest"
        time = (
            f"{'Night' if self.is_night else 'Day'} {self.night} of {nights_for(self.difficulty)}"
        )
        lines = [
            time if self.outcome else f"{time}: {coming}",
            f"Supplies: {counted(len(self.supplies.planks), 'wall tile')}, "
            f"{self.supplies.ammo} ammo",
        ]
        if not self.is_night and self.piles_of_bodies():
            lines.append(f"The board has {self.lure()}")
        if not self.outcome and (lanes := self.climbable()):
            lines.append(f"Next turn zombies can climb the wall in {lanes_in_words(lanes)}!")
        return lines

    def need_of_wall(self, lane: int) -> str:
        """Why to raise it, for a hint."""
        height = len(self.wall(lane))
        if lane in self.climbable():
            return f"At its height of {height}, zombies can climb this wall next turn."
        if zombies := sum(lane_of(c) == lane and rank_of(c) > WALL for c, _ in self.zombies()):
            return f"This wall is {height} high, with {counted(zombies, 'zombie')} in its street."
        is_lowest = all(height <= len(self.wall(other)) for other in range(self.lanes))
        return f"No wall is lower than this one, at {height}." if is_lowest else ""


def lanes_in_words(lanes: list[int]) -> str:
    numbers = [str(lane + 1) for lane in sorted(set(lanes))]
    return f"lane{'s' if len(numbers) > 1 else ''} {listed(numbers)}"
