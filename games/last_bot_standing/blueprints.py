"""The suggested designs, and the names that new robots are offered."""

from collections.abc import Iterable

from .parts import PARTS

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

NAMES = (
    *("Rustbucket", "Tin Lizzie", "Gnasher", "Short Circuit", "Old Smoky", "Sprocket"),
    *("Widowmaker", "Dustpan", "Torque", "Loose Screw", "Iron Aunt", "Scrapjack", "Clank"),
    *("Overtime", "Bad Penny", "Can Opener", "Ohm Wrecker", "Rivet", "Last Warning"),
)


def price_of(parts: Iterable[str]) -> int:
    return sum(PARTS[part].price for part in parts)


def blueprint_of(parts: Iterable[str]) -> str:
    """Or "" for a design of the player's own."""
    fitted = set(parts)
    return next((name for name, wanted in BLUEPRINTS.items() if set(wanted) == fitted), "")
