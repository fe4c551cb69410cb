"""What a side cannot see of the other: its objective, face-down cards and reinforcements.

Each army's list of cards is open, since a card is only ever torn or stickered face up. The secret
is which of them is where.
"""

from random import Random
from typing import TYPE_CHECKING

from .objectives import OBJECTIVES

if TYPE_CHECKING:
    from .state import Battle

HIDDEN = -1
UNKNOWN = "?"
STARTERS = 8
LEADERS, SOLDIERS = 3, 21
"""In the reinforcements."""


def hide(state: "Battle", seat: int | None) -> None:
    state.viewer = seat
    if state.phase == "aftermath":
        return
    for side, army in enumerate(state.armies):
        if side != seat:
            army.objective = army.objective and UNKNOWN
            for pile in (army.hand, army.deck, army.under):
                pile[:] = [HIDDEN] * len(pile)
    for unit in state.units:
        if unit.side != seat and not unit.is_revealed:
            unit.card = HIDDEN


def imagine(state: "Battle", rng: Random) -> None:
    state.viewer = None
    for side, army in enumerate(state.armies):
        if army.objective == UNKNOWN:
            army.objective = rng.choice([o for o in OBJECTIVES if not state.has_met(side, o)])
            _imagine_cards(state, side, rng)


def _imagine_cards(state: "Battle", side: int, rng: Random) -> None:
    army, cards, free = state.armies[side], state.cards(side), state.in_box(side)
    rng.shuffle(free)
    units = [unit for unit in state.units if unit.side == side]
    seen = [cards[unit.card].is_leader for unit in units[STARTERS:] if unit.card != HIDDEN]
    leads = [True] * (LEADERS - sum(seen)) + [False] * (SOLDIERS - len(seen) + sum(seen))
    rng.shuffle(leads)

    def take(fitting: list[int], is_starter: bool) -> int:
        if is_starter:
            allowed = (n for n in fitting if not (cards[n].is_leader and cards[n].is_fresh))
        else:
            allowed = (n for n in fitting if [cards[n].is_leader] == leads[-1:])
        number = next(allowed, fitting[0])
        if not is_starter and cards[number].is_leader in leads:
            del leads[-1 - leads[::-1].index(cards[number].is_leader)]
        free.remove(number)
        return number

    # The fastest first, since whatever could be one of them could also be a slower one.
    for unit in sorted(units, key=lambda unit: -unit.stride):
        if unit.card == HIDDEN:
            alike = [n for n in free if cards[n].corners == unit.corners]
            fast = [n for n in alike if state.speed(side, cards[n]) >= unit.stride]
            unit.card = take(fast or alike, unit in units[:STARTERS])
    army.hand = [take(free, state.phase == "deploy") for _ in army.hand]
    army.under = [take(free, False) for _ in army.under]
    army.deck = sorted(take(free, False) for _ in army.deck)
