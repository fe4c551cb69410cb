"""What lasts from game to game. Stickers are kept in layers, the oldest first."""

from msgspec import Struct, field

from tabletop.rules import Legacy

from .components import AGENDAS, DECK, PRINTS, SHIFT_SPACES, SHIFTS, title

# For mats that were stored without their points, so that their games keep their scores.
_EARLIER_POINTS = (
    (4, 3, 2, 2),
    (4, 3, 3, 3),
    (3, 2),
    (3, 3, 2),
    (3, 2, 1),
    (4, 3, 3, 2),
    (3, 1),
    (3, 3, 1),
    (3, 2),
)


class Mat(Struct, forbid_unknown_fields=True):
    name: str
    slots: list[list[str]]
    agendas: list[str]
    owner: str = ""
    points: tuple[int, ...] = ()
    """Of each slot."""


def _new_mats() -> list[Mat]:
    return [
        Mat(title(p.word), [[kind] for kind in p.icons], [p.agenda], points=(*p.icons.values(),))
        for p in PRINTS
    ]


class World(Legacy):
    mats: list[Mat] = field(default_factory=_new_mats)
    shifts: list[list[str]] = field(default_factory=lambda: [[] for _ in range(SHIFT_SPACES)])
    torn: list[str] = []
    discoveries: list[str] = []
    annals: list[str] = []
    """Who won each game."""

    def stock(self) -> dict[str, int]:
        """The cards of each kind that are left in the box."""
        return {k: n + self.discoveries.count(k) - self.torn.count(k) for k, n in DECK.items()}

    def active_shifts(self) -> list[str]:
        return [layers[-1] for layers in self.shifts if layers]

    def spare_shifts(self) -> list[str]:
        active = self.active_shifts()
        return [shift for shift in SHIFTS if shift not in active]

    def spare_agendas(self) -> list[str]:
        showing = {mat.agendas[-1] for mat in self.mats}
        return [agenda for agenda in AGENDAS if agenda not in showing]

    def points(self, mat: int) -> tuple[int, ...]:
        return self.mats[mat].points or _EARLIER_POINTS[mat]

    def icons(self, mat: int) -> list[tuple[str, int]]:
        """The resource that each slot shows, and its points."""
        slots = zip(self.mats[mat].slots, self.points(mat), strict=True)
        return [(layers[-1], points) for layers, points in slots]
