"""Setting up (R2, R3, G1, G4, G5)."""

from random import Random
from typing import Annotated

from msgspec import Meta

from tabletop.rules import Options, Setup, Steps

from .components import STARTER_ECHOES
from .drawing import Draw, Lot
from .legacy import History
from .state import DRAFTED, Realm, Wheel
from .turn import Round

HAND = 8
FOOD, GOLD = 3, 2
LOWER_UPKEEPS = (1, 2, 4)


class WheelOptions(Options, frozen=True):
    nation_upkeep: Annotated[int, Meta(ge=1, le=99, description="Food a round for a nation")] = 8
    empire_upkeep: Annotated[int, Meta(ge=1, le=99, description="Food a round for an empire")] = 15


def start(setup: Setup[WheelOptions]) -> tuple[Wheel, Steps]:
    history: History = setup.legacy
    holdings = [history.holdings.get(name) for name in setup.names]
    state = Wheel(
        realms=[Realm(name, FOOD, GOLD, setup.is_bot[n]) for n, name in enumerate(setup.names)],
        number=setup.number,
        upkeeps=(*LOWER_UPKEEPS, setup.options.nation_upkeep, setup.options.empire_upkeep),
        is_all_new=not any(holdings),
        echo_deck=list(history.echoes if any(holdings) else STARTER_ECHOES),
    )
    for realm, holding in zip(state.realms, holdings, strict=True):
        if holding:
            realm.hand = [state.add(province) for province in holding.keepers]
            state.deck += map(state.add, holding.drafted)
    rng = Random(f"{setup.seed} {setup.number}")
    for _ in range(DRAFTED * holdings.count(None)):
        left = state.starters()
        state.deck += map(state.unbox, rng.choices(list(left), list(left.values())))
    for card in state.deck:
        state.shuffled_in[card] = state.shuffles
    short = [HAND - len(realm.hand) for realm in state.realms]
    deal = [Draw(seat) for lap in range(HAND) for seat, cards in enumerate(short) if lap < cards]
    return state, (*deal, First(), Round())


class First(Lot[int], frozen=True):
    verb = "first"

    def source(self, state: Wheel) -> list[int]:
        return state.clockwise(0)

    def drawn(self, state: Wheel, seat: int) -> Steps:
        state.first = seat
        return ()

    def why_not(self, state: Wheel, move: str) -> str:
        return "Chance picks the first player by seat, as in first 0."
