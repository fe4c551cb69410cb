"""Everything that is known of a rising. Face-down cards are unordered pools."""

from typing import Literal

from msgspec import Struct, structs

from tabletop.rules import State, counted, listed

from .board import CANNON, CROSSING, HEIGHT, STREETS, WIDTH, Columns, Street, Wall, with_cubes
from .components import ABILITIES, ARMY_CARDS, kinds_of

GOAL = 10
ACTIONS = 3
LAST_ROUND = 30
CUBES = 60
IN_SUPPLY = -1


class Rebel(Struct, frozen=True):
    name: str
    ability: str
    """Empty once wounded."""
    is_bot: bool
    place: int = CROSSING
    hand: tuple[int, ...] = ()


class Rising(State):
    rebels: list[Rebel]
    streets: list[Street]
    ground: list[tuple[int, ...]]
    """The cards lying in each place."""
    shops: dict[int, int]
    """The top card of each pile that has one, by place."""
    buried: dict[int, int]
    """How many cards lie under it."""
    unseen: list[int]
    """The item cards that are buried or still in the box."""
    cubes: list[int]
    """The slot of each cube, so that the table can follow it to a wall and back."""
    extras: int
    """How many second and third streets the army cards show between them."""
    deck: list[int]
    drawn: tuple[int, ...] = ()
    """The army cards of the latest phase."""
    used: tuple[int, ...] = ()
    track: int = 1
    round: int = 1
    actions: int = ACTIONS
    has_used_ability: bool = False
    is_flag_up: bool = False
    """If so, the active pawn is on the wall beyond its place."""
    building_site: int | None = None
    """The wall on which the last card used is being built."""
    acting: tuple[int, int] | None = None
    """The street and unit that is following an order."""
    is_under_attack: bool = False
    """Whether that order takes a cube."""
    breach_site: int | None = None
    """The wall that has yet to give that cube up."""
    wounds: int = 0
    fights: int = 0
    result: Literal["", "won", "overrun", "too late"] = ""
    has_roadblocks: bool = True
    """Whether soldiers bar the way, as they did in every game under the first rules."""

    @property
    def seat(self) -> int:
        return (self.round - 1) % len(self.rebels)

    @property
    def rebel(self) -> Rebel:
        return self.rebels[self.seat]

    @property
    def is_truce(self) -> bool:
        """The army takes no cube until every player has had a turn (G16)."""
        return self.round < len(self.rebels)

    @property
    def supply(self) -> int:
        return self.cubes.count(IN_SUPPLY)

    @property
    def usable_kinds(self) -> list[str]:
        """Of the cards in the active player's place and hand."""
        return kinds_of(self.ground[self.rebel.place] + self.rebel.hand)

    @property
    def free_action(self) -> str:
        """What the active player's ability still gives this turn, if anything."""
        return "" if self.has_used_ability else ABILITIES.get(self.rebel.ability, "")

    def can_afford(self, action: str) -> bool:
        return self.actions > 0 or action == self.free_action

    def pay_for(self, action: str) -> None:
        if action == self.free_action:
            self.has_used_ability = True
        else:
            self.actions -= 1

    def change_rebel(self, seat: int, **changes: object) -> None:
        self.rebels[seat] = structs.replace(self.rebels[seat], **changes)

    def wall(self, wall: int) -> Wall:
        return self.streets[wall // 3].walls[wall % 3]

    def add_cubes(self, wall: int, columns: Columns) -> None:
        heights = list(self.wall(wall))
        for column in columns:
            self.cubes[self.cubes.index(IN_SUPPLY)] = slot(wall, column, heights[column])
            heights[column] += 1
        self._set_wall(wall, tuple(heights))

    def remove_cube(self, wall: int, column: int) -> None:
        self.cubes[self.top_cube(wall, column)] = IN_SUPPLY
        self._set_wall(wall, with_cubes(self.wall(wall), (column,), -1))

    def top_cube(self, wall: int, column: int) -> int:
        return self.cubes.index(slot(wall, column, self.wall(wall)[column] - 1))

    def _set_wall(self, wall: int, heights: Wall) -> None:
        self.streets[wall // 3] = self.streets[wall // 3].with_wall(wall % 3, heights)

    def fallen_streets(self) -> list[str]:
        return [name for name, each in zip(STREETS, self.streets, strict=True) if not each.holds]

    def coming_cards(self) -> list[int]:
        """The deck, rebuilt if it has run out (G10)."""
        return self.deck or list(ARMY_CARDS)

    @property
    def is_team_game(self) -> bool:
        return True

    def reseat(self, seat: int, is_bot: bool) -> None:
        self.rebels[seat] = structs.replace(self.rebels[seat], is_bot=is_bot)

    def scores(self) -> list[int]:
        return [self.track] * len(self.rebels)

    def winners(self) -> list[int]:
        return list(range(len(self.rebels))) if self.result == "won" else []

    def ending(self) -> str:
        endings = {"won": "the city rose", "overrun": "a street fell"}
        return endings.get(self.result, f"round {LAST_ROUND} passed")

    def tallies(self) -> dict[str, float]:
        return {
            "rounds": self.round,
            "uprising points": self.track,
            "cards used": len(self.used),
            "wounds": self.wounds,
            "fights": self.fights,
        }

    def about(self, seat: int) -> str:
        rebel = self.rebels[seat]
        return f"{rebel.ability or 'Wounded'}, {counted(len(rebel.hand), 'card')}"

    def notes(self) -> list[str]:
        notes = [f"Round {self.round} of {LAST_ROUND}."]
        if self.result:
            return notes
        spare = (
            f"{n} {hits_to_spare(street)}" for n, street in zip(STREETS, self.streets, strict=True)
        )
        if fallen := self.fallen_streets():
            return [*notes, f"No complete barricade is left in {listed(fallen)}."]
        notes.append(f"Shots each street can take: {', '.join(spare)}.")
        if self.is_truce:
            return [*notes, "The army takes no cube until everyone has had a turn."]
        streets = zip(STREETS, self.streets, strict=True)
        if weak := [n for n, each in streets if each.army[CANNON] and not hits_to_spare(each)]:
            notes.append(f"One cannon shot would break {listed(weak, 'or')}!")
        return notes


def slot(wall: int, column: int, level: int) -> int:
    return (wall * WIDTH + column) * HEIGHT + level


def unslot(slot: int) -> tuple[int, int, int]:
    """The wall, column and level."""
    stack, level = divmod(slot, HEIGHT)
    return *divmod(stack, WIDTH), level


def hits_to_spare(street: Street) -> int:
    """How many cannon shots a street can take and still hold. Below 0 if it has fallen."""
    for depth, wall in enumerate(street.walls):
        if all(wall):
            return sum(map(sum, street.walls[depth:])) - WIDTH
    return -1
