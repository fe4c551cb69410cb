"""The 25 parts (R4 to R9), with the numbers that the designer left open (G4)."""

from typing import Literal, NamedTuple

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
    "hover": Model("locomotion", 500, 5, "ufo", gives=7, note="ignores oil and goo"),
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
    "turret": Model("accessory", 100, 4, "turret", note="attack in all 8 directions"),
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
    is_sensor = part in PARTS and PARTS[part].kind == "sensor"
    return "Betty" if part == "betty" else part.replace("-", " ") + " sensor" * is_sensor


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
