"""Whether a game's components fit a box, how they pack, and a tray for them."""

from tabletop.packing.fitting import pack
from tabletop.packing.report import write_report
from tabletop.packing.results import Packing

__all__ = ["Packing", "pack", "write_report"]
