"""A robot, and what its parts let it do."""

from collections.abc import Collection

from msgspec import Struct

from .parts import ARMS, COMPONENTS, ESSENTIAL, PARTS, Kind

NOWHERE = -1
STUCK = "stuck"


class Fitting(Struct, array_like=True):
    damage: int = 0
    spent: int = 0
    """Shots or loads."""
    is_on: bool = False


class Robot(Struct, omit_defaults=True):
    name: str = ""
    stripes: int = 0
    parts: dict[str, Fitting] = {}
    value: int = 0
    """The list price of its parts when the match began (G14)."""
    blueprint: str = ""
    cell: int = NOWHERE
    facing: int = 0
    """An index into the grid's steps: east, north, west, south."""
    has_wall: bool = False
    hampered: list[str] = []
    """For the turn in progress: disabled sensors, and STUCK."""
    next_turn: list[str] = []
    """The same, waiting for its next turn (G7)."""

    def fit(self, part: str, fitting: Fitting) -> None:
        fitted = self.parts | {part: fitting}
        self.parts = {name: fitted[name] for name in PARTS if name in fitted}

    def lose(self, part: str) -> None:
        del self.parts[part]
        self.has_wall &= part != "claws"
        if PARTS[part].kind == "battery":  # G8
            for fitting in self.parts.values():
                fitting.is_on = False

    def power_up(self) -> None:
        """As many components as the battery allows, the most needed first."""
        for fitting in self.parts.values():
            fitting.is_on = False
        components = [part for part in self.parts if part in COMPONENTS]
        for part in components[: self.charge]:
            self.parts[part].is_on = True

    def of(self, *kinds: Kind) -> list[str]:
        return [part for part in self.parts if PARTS[part].kind in kinds]

    def works(self, part: str) -> bool:
        fitting = self.parts.get(part)
        return fitting is not None and fitting.is_on and part not in self.hampered

    def hp(self, part: str) -> int:
        return PARTS[part].hp - self.parts[part].damage

    def shots(self, part: str) -> int | None:
        """None if it needs none."""
        full = PARTS[part].shots * (1 + self.works("ammo-box"))  # R9
        return max(0, full - self.parts[part].spent) if full else None

    def defence(self, weapon: str) -> int:
        armour = sum(PARTS[chassis].defence for chassis in self.of("chassis"))
        return armour + self.works(ARMS[weapon].stopped_by)

    @property
    def health(self) -> int:
        return sum(map(self.hp, self.of("chassis")))

    @property
    def charge(self) -> int:
        return sum(PARTS[battery].gives for battery in self.of("battery"))

    @property
    def spare_charge(self) -> int:
        return self.charge - sum(fitting.is_on for fitting in self.parts.values())

    @property
    def can_see(self) -> bool:
        return self.works("optical") or self.works("thermal")

    @property
    def drive(self) -> int:
        """The MP of its locomotion alone."""
        if STUCK in self.hampered:
            return 0
        return sum(PARTS[part].gives for part in self.of("locomotion") if self.works(part))

    @property
    def mp(self) -> int:
        """R11, G3 and G9."""
        drive = self.drive
        return drive + self.spare_charge if drive and self.can_see else drive


def slots_of(parts: Collection[str]) -> int:
    chassis = sum(PARTS[part].gives for part in parts if PARTS[part].kind == "chassis")
    return chassis + (chassis > 0 and "quadruped" in parts)  # R4, R5


def components_in(parts: Collection[str]) -> int:
    return sum(part in COMPONENTS for part in parts)


def missing_from(parts: Collection[str]) -> list[Kind]:
    kinds = {PARTS[part].kind for part in parts}
    return [kind for kind in ESSENTIAL if kind not in kinds]


def rival_of(part: str, parts: Collection[str]) -> str | None:
    """What has to make way for a part, since a robot may have only one (G3)."""
    kind = PARTS[part].kind
    return next((p for p in parts if p == part or PARTS[p].kind == kind in ESSENTIAL), None)
