"""The options, and the start of a game (R3)."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from tabletop.rules import Options, Setup, Steps, Tell

from .board import EMPTY, INNER_WALLS, SHOPS, STREETS, WALLS, WIDTH, Street
from .components import ABILITIES, ARMY_CARDS, COBBLES, ITEMS, SHAPES, THIRD_STREET_FROM
from .round import Turn
from .state import CUBES, GOAL, IN_SUPPLY, Rebel, Rising

PILE = 5

_AIM = (
    f"Raise the flag on barricades to reach {GOAL} points. "
    "You all lose if any street is left without a complete row of five cubes."
)
_ABOUT_LEVEL = (
    "Gentle is the designer's game. Standard is a harder house rule: "
    "an army card gives its order in two streets, and soldiers bar the way."
)
_ABOUT_EXTRAS = "For tuning: the second and third streets on army cards, in all."


class Difficulty(Options, frozen=True):
    level: Annotated[Literal["standard", "gentle"], Meta(description=_ABOUT_LEVEL)] = "gentle"
    extra_streets: Annotated[int, Meta(ge=0, le=36, description=_ABOUT_EXTRAS)] | None = None

    def extras(self, players: int) -> int:
        """On Standard a second street on every card, and a third on a few (G9)."""
        if self.extra_streets is not None:
            return self.extra_streets
        thirds = sum(players >= least for least in THIRD_STREET_FROM)
        return len(ARMY_CARDS) + thirds if self.level == "standard" else 0


def start(setup: Setup[Difficulty]) -> tuple[Rising, Steps]:
    """Only the cards that everyone sees are dealt. The rest are drawn as they are uncovered."""
    rng = Random(setup.seed)
    cobbles = rng.sample([card for card, kind in enumerate(ITEMS) if kind in COBBLES], len(WALLS))
    loot = rng.sample([card for card, kind in enumerate(ITEMS) if kind in SHAPES], len(SHOPS))
    abilities = rng.sample(list(ABILITIES), setup.players)
    state = Rising(
        rebels=[Rebel(*each) for each in zip(setup.names, abilities, setup.is_bot, strict=True)],
        streets=[Street((EMPTY,) * 3) for _ in STREETS],
        ground=[*((card,) for card in cobbles), ()],
        shops=dict(zip(SHOPS, loot, strict=True)),
        buried=dict.fromkeys(SHOPS, PILE - 1),
        unseen=[card for card in range(len(ITEMS)) if card not in cobbles + loot],
        cubes=[IN_SUPPLY] * CUBES,
        extras=setup.options.extras(setup.players),
        deck=list(ARMY_CARDS),
        has_roadblocks=setup.options.level == "standard",
    )
    for wall in INNER_WALLS:
        state.add_cubes(wall, tuple(range(WIDTH)))
    return state, [Tell(_AIM), Turn(0)]
