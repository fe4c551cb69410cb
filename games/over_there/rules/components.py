"""The cards: soldiers and leaders (R1, G1, G2), and three eras of techs (R12, G7)."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

CORNERS = 4
Corners = Annotated[int, Meta(ge=1, le=CORNERS)]
Stat = Literal["move", "range", "combat", "rank"]
STATS: tuple[Stat, ...] = ("move", "range", "combat", "rank")
Kind = Literal[
    "riflemen", "cavalry", "gunners", "guns", "charge", "brace", "cover", "scouts", "rally"
]


class Design(NamedTuple):
    title: str
    copies: int
    move: int
    range: int
    combat: int
    slots: int
    power: str = ""
    """A leader's, with {k} for its rank and {more} for one more."""


DESIGNS: dict[Kind, Design] = {
    "riflemen": Design("Riflemen", 18, 2, 1, 2, 2),
    "cavalry": Design("Cavalry", 6, 3, 1, 1, 2),
    "gunners": Design("Machine gunners", 6, 1, 2, 2, 2),
    "guns": Design("Field guns", 6, 1, 4, 1, 2),
    "charge": Design("Over the Top", 2, 2, 1, 2, 3, "up to {more} adjacent friends move 1"),
    "brace": Design("Stiff Upper Lip", 2, 2, 1, 2, 3, "it and adjacent friends defend with +{k}"),
    "cover": Design("Covering Fire", 2, 2, 1, 2, 3, "your next attack this turn has +{k}"),
    "scouts": Design("Scouts", 2, 2, 1, 2, 3, "reveal {more} within 4, then a 1-die strike"),
    "rally": Design("Rally", 2, 2, 1, 2, 3, "recruit up to {k} next to it"),
}
POWERS = tuple(kind for kind, design in DESIGNS.items() if design.power)

_RANKS = (("Capt.", "Maj.", "Col."), ("Hptm.", "Maj.", "Obst."))
_SURNAMES = (
    ("Ashby", "Moreau", "Tennant", "Girard", "Pryce", "Lenoir", "Dunn", "Faure", "Hale", "Roux"),
    ("Adler", "Brandt", "Novak", "Keller", "Vogt", "Halasz", "Reuter", "Lenz", "Sauer", "Roth"),
)


class Card(Struct, frozen=True, array_like=True):
    kind: Kind
    name: str = ""
    """A leader's."""
    corners: Corners = CORNERS
    stickers: tuple[Stat, ...] = ()
    is_renamed: bool = False
    is_destroyed: bool = False

    @property
    def design(self) -> Design:
        return DESIGNS[self.kind]

    @property
    def title(self) -> str:
        return self.name or self.design.title

    @property
    def is_leader(self) -> bool:
        return self.kind in POWERS

    @property
    def is_fresh(self) -> bool:
        return self.corners == CORNERS and not self.stickers

    @property
    def move(self) -> int:
        return DESIGNS[self.kind].move + self.stickers.count("move")

    @property
    def range(self) -> int:
        return DESIGNS[self.kind].range + self.stickers.count("range")

    @property
    def combat(self) -> int:
        return DESIGNS[self.kind].combat + self.stickers.count("combat")

    @property
    def rank(self) -> int:
        return 1 + self.stickers.count("rank")

    @property
    def power(self) -> str:
        return self.design.power.format(k=self.rank, more=self.rank + 1)

    def stat(self, name: Stat) -> int:
        value: int = getattr(self, name)
        return value

    def upgrades(self) -> list[Stat]:
        """The stickers that it could still take."""
        if len(self.stickers) == self.design.slots:
            return []
        open_ = [stat for stat in STATS[:3] if stat not in self.stickers]
        return [*open_, "rank"] if self.is_leader else open_


def leader(side: int, number: int) -> Card:
    """The side's leaders take the powers in turn, the box's ten and any issued later."""
    round_, index = divmod(number, len(_SURNAMES[side]))
    rank = _RANKS[side][(round_ + index) % len(_RANKS[side])]
    return Card(POWERS[number % len(POWERS)], f"{rank} {_SURNAMES[side][index]}")


def fresh_army(side: int) -> list[Card]:
    soldiers = [Card(k) for k, d in DESIGNS.items() if not d.power for _ in range(d.copies)]
    return soldiers + [leader(side, n) for n in range(sum(DESIGNS[k].copies for k in POWERS))]


ERAS = ("early", "middle", "late")


class Tech(NamedTuple):
    title: str
    era: int
    use: Literal["action", "persistent", "once"]
    text: str
    destroys: str = ""


TECHS = {
    "dig-in": Tech("Dig In", 0, "action", "Draw a trench under one of your units"),
    "artillery": Tech("Artillery", 0, "action", "Strike with 1 die"),
    "recon": Tech("Air Recon", 0, "action", "Reveal any 2 enemies"),
    "propaganda": Tech("Propaganda", 0, "persistent", "To recruit, draw 2 and choose 1"),
    "horses": Tech("Horse Doctrine", 0, "persistent", "Cavalry move +1, until a middle tech"),
    "weapons": Tech("Better Weapons", 0, "once", "Give one unit a combat sticker"),
    "nest": Tech("Machine-gun Nest", 1, "action", "Draw one in a trench you hold: defend +1"),
    "wire": Tech("Barbed Wire", 1, "action", "Draw it beside a unit. It ends any move"),
    "gas": Tech("Poison Gas", 1, "once", "2 dice on a space and all beside it. No cover"),
    "barrage": Tech("Barrage", 1, "action", "Strike with 2 dice", "artillery"),
    "conscription": Tech("Conscription", 1, "persistent", "Recruit 2 at a time", "propaganda"),
    "hospital": Tech("Field Hospital", 1, "persistent", "Ignore your first wound of each game"),
    "tanks": Tech("Tanks", 2, "once", "A unit moves 3, through wire, and attacks with +2"),
    "stormtroops": Tech("Stormtroops", 2, "persistent", "Attack an adjacent trench with +1"),
    "masks": Tech("Gas Masks", 2, "persistent", "Your units are immune to gas"),
    "aces": Tech("Aces", 2, "action", "Reveal any 3, then strike with 1 die", "recon"),
    "elastic": Tech("Elastic Defence", 2, "persistent", "Trenches stop 1 more retreat", "wire"),
    "wireless": Tech("Wireless", 2, "persistent", "Leaders\u2019 \u201cadjacent\u201d reaches 2"),
}
TechName = Annotated[str, Meta(pattern=f"^({'|'.join(TECHS)})$")]
