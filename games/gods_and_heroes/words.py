"""Names for lands and cities, and small turns of phrase."""

from collections.abc import Collection, Iterable, Mapping
from random import Random

from tabletop.rules import listed

_STEMS = (
    *("Ar", "Bel", "Cor", "Del", "El", "Gal", "Hal", "Il", "Kyr", "Lyd", "Mar", "Nem"),
    *("Or", "Pel", "Rhod", "Sar", "Thal", "Ur", "Vel", "Zan"),
)
LAND_ENDINGS = ("adia", "onia", "essia", "antis", "ythia", "oria")
CITY_ENDINGS = ("os", "a", "on", "is", "ene", "ium", "eth", "ara")


def invent(endings: Iterable[str], taken: Collection[str], seed: int) -> str:
    names = [stem + ending for ending in endings for stem in _STEMS]
    return Random(seed).choice([name for name in names if name not in taken])


def amounts(goods: Mapping[str, int]) -> str:
    return listed([f"{count} {kind}" for kind, count in goods.items() if count] or ["nothing"])
