"""A character in play, with all that it carries (R10)."""

from msgspec import Struct, field

from .cards import WEAPONS, Weapon, kind_of
from .people import NOBODY, Character, Faction

MULE_LOAD = 3


class Figure(Struct, array_like=True):
    character: Character = NOBODY
    cell: int | None = None
    """None while it is off the map."""
    shots: int = 0
    hits: int = 0
    jail: int = 0
    """Turns still to miss."""
    goods: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    items: list[str] = []

    @classmethod
    def armed(cls, character: Character, cell: int | None) -> "Figure":
        return cls(character, cell, WEAPONS[character.stats.weapon].capacity)

    @property
    def card(self) -> str:
        return self.character.card

    @property
    def faction(self) -> Faction:
        return self.character.faction

    @property
    def is_at_large(self) -> bool:
        return self.cell is not None and not self.jail

    @property
    def bought_weapon(self) -> str | None:
        return next((card for card in self.items if card in WEAPONS), None)

    @property
    def weapon_name(self) -> str:
        return self.bought_weapon or self.character.stats.weapon

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.weapon_name]

    @property
    def strength(self) -> int:
        return self.character.stats.strength + MULE_LOAD * len(self.holding("mule"))

    @property
    def skill(self) -> int:
        return self.character.stats.skill + len(self.holding("tools"))

    @property
    def life(self) -> int:
        """The hits that would now kill it."""
        return self.character.stats.wounds - self.hits

    @property
    def load(self) -> int:
        return sum(self.goods) + len(self.items) - bool(self.bought_weapon)

    @property
    def room(self) -> int:
        return self.strength - self.load

    def holding(self, kind: str) -> list[str]:
        return [card for card in self.items if kind_of(card) == kind]
