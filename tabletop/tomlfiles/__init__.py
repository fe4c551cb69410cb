"""TOML files that people type: read into typed structs, with units, and errors that name lines."""

from tabletop.tomlfiles.nodes import Node, check_format, concerning, parse_toml, read_toml
from tabletop.tomlfiles.typed import Between, read, read_shared
from tabletop.tomlfiles.units import (
    Angle,
    Density,
    Force,
    Grams,
    Length,
    Seconds,
    Share,
    Speed,
    Torque,
)

__all__ = [
    "Angle",
    "Between",
    "Density",
    "Force",
    "Grams",
    "Length",
    "Node",
    "Seconds",
    "Share",
    "Speed",
    "Torque",
    "check_format",
    "concerning",
    "parse_toml",
    "read",
    "read_shared",
    "read_toml",
]
