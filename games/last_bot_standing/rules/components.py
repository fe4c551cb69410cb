"""The 25 parts (R4 to R9, G4), the suggested designs, and what its parts let a robot do."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

Kind = Literal["chassis", "battery", "locomotion", "sensor", "weapon", "defence", "accessory"]


class Model(NamedTuple):
    kind: Kind
    price: int
    hp: int
    icon: str
    gives: int = 0
    """A chassis's slots, a battery's charges or a locomotion's MP."""
    defence: int = 0
    attack: int = 0
    reach: int = 0
    shots: int = 0
    """0 if it never runs out."""
    stopped_by: str = ""
    """The shield that adds 1 DEF against it."""
    note: str = ""


_PLATE, _FIELD = "physical-shield", "energy-shield"

PARTS = {
    "light-chassis": Model("chassis", 200, 10, "robot-antennas", gives=3),
    "medium-chassis": Model("chassis", 400, 12, "vintage-robot", gives=5, defence=1),
    "heavy-chassis": Model("chassis", 600, 14, "robot-golem", gives=7, defence=1),
    "light-battery": Model("battery", 100, 4, "battery-25", gives=4),
    "medium-battery": Model("battery", 300, 4, "battery-50", gives=6),
    "heavy-battery": Model("battery", 500, 4, "battery-100", gives=8),
    "bipedal": Model("locomotion", 200, 5, "robot-leg", gives=1),
    "quadruped": Model("locomotion", 300, 5, "spider-bot", gives=2, note="adds a slot"),
    "tracks": Model("locomotion", 400, 5, "tank-tread", gives=3),
    "wheels": Model("locomotion", 300, 5, "car-wheel", gives=5),
    "hover": Model("locomotion", 500, 5, "ufo", gives=7),
    "optical": Model("sensor", 200, 4, "cyber-eye", note="lets you steer and aim"),
    "thermal": Model("sensor", 400, 4, "thermometer-hot", note="steers, aims and sees cloaks"),
    "projectile": Model("weapon", 200, 4, "minigun", 0, 0, 5, 4, 20, _PLATE),
    "laser": Model("weapon", 300, 4, "laser-blast", 0, 0, 2, 6, 0, _FIELD, "may dazzle optics"),
    "claws": Model("weapon", 200, 4, "robot-grab", 0, 0, 6, 1, 0, _PLATE, "may pin; lift walls"),
    "saw": Model("weapon", 300, 4, "circular-sawblade", 0, 0, 9, 1, 0, _PLATE, "fells walls"),
    "flamethrower": Model("weapon", 400, 4, "flamer", 0, 0, 6, 3, 6, _FIELD, "blinds thermals"),
    _PLATE: Model("defence", 400, 4, "riot-shield", note="+1 DEF against shot, claws and saw"),
    _FIELD: Model("defence", 400, 4, "energy-shield", note="+1 DEF against laser and flame"),
    "cloak": Model("defence", 400, 4, "invisible", note="optical sensors cannot aim at you"),
    "turret": Model("accessory", 100, 4, "turret", note="attack in any direction"),
    "ammo-box": Model("accessory", 100, 4, "ammo-box", note="doubles shots and loads"),
    "betty": Model("accessory", 500, 4, "land-mine", shots=2, note="a mine that deals 1d6"),
    "sprayer": Model("accessory", 300, 4, "spray", shots=4, note="lays oil or goo"),
}
RAM = Model("weapon", 0, 0, "", attack=3, reach=1)  # G5
ARMS = {name: part for name, part in PARTS.items() if part.kind == "weapon"} | {"ram": RAM}

ESSENTIAL: tuple[Kind, ...] = ("chassis", "battery", "locomotion")
"""A robot is bought with exactly one of each (G3)."""
COMPONENTS = frozenset(name for name, part in PARTS.items() if part.kind not in ESSENTIAL[:2])
"""The parts that take a slot and a charge."""
LOCATIONS: dict[int, tuple[Kind, ...]] = {  # R14
    1: ("chassis", "battery"),
    2: ("locomotion",),
    3: ("sensor",),
    4: ("weapon",),
    5: ("defence",),
    6: ("accessory",),
}


def spoken(part: str) -> str:
    if part in PARTS and PARTS[part].kind == "sensor":
        return f"{part} sensor"
    return "Betty" if part == "betty" else part.replace("-", " ")


def titled(part: str) -> str:
    return spoken(part).capitalize()


def specification(name: str) -> str:
    part = PARTS[name]
    gives = {"chassis": "slots", "battery": "charges", "locomotion": "MP"}.get(part.kind)
    facts = (
        gives and f"{part.gives} {gives}",
        part.kind == "chassis" and f"DEF {part.defence}",
        part.attack and f"ATK {part.attack}, range {part.reach}",
        part.shots and f"{part.shots} {'shots' if part.attack else 'loads'}",
        part.note,
    )
    return ", ".join(fact for fact in facts if isinstance(fact, str) and fact)


GRANT = 1000  # R3

_LIGHT = "light-chassis light-battery"
_MEDIUM = "medium-chassis medium-battery"
BLUEPRINTS = {
    name: tuple(parts.split())
    for name, parts in {
        "gunner": f"{_LIGHT} wheels optical projectile",
        "brawler": f"{_LIGHT} wheels optical claws",
        "strider": f"{_LIGHT} quadruped optical projectile",
        "logger": f"{_LIGHT} bipedal optical saw",
        "sniper": f"{_LIGHT} bipedal optical laser",
        "hunter": "medium-chassis light-battery wheels thermal projectile turret",
        "reaper": f"{_MEDIUM} wheels thermal saw physical-shield",
        "trapper": f"{_MEDIUM} tracks thermal flamethrower betty sprayer",
        "phantom": "heavy-chassis heavy-battery hover thermal projectile saw"
        " physical-shield cloak turret",
    }.items()
}


def price_of(parts: Iterable[str]) -> int:
    return sum(PARTS[part].price for part in parts)


def blueprint_of(parts: Iterable[str]) -> str:
    """Or "" for a design of the player's own."""
    fitted = set(parts)
    return next((name for name, wanted in BLUEPRINTS.items() if set(wanted) == fitted), "")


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
