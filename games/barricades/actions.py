"""What the active player can do, and what it changes (R7 to R11)."""

from collections import Counter

from tabletop.rules import Chance, Steps, Tell

from .building import FitShape, PileCobbles, can_build
from .items import COBBLES, ITEMS, SHAPES, kinds_of, title, without
from .state import Rising
from .streets import AWAY, CROSSING, PLACES, UNITS, WALLS, nearest_walls, place_name, unit_name
from .walls import layers


def actions_on_offer(state: Rising) -> list[str]:
    rebel, moves = state.rebel, []
    here = rebel.place
    usable = kinds_of(state.ground[here] + rebel.hand)
    if state.can_afford("move"):
        ways = (p for p in WALLS if not state.streets[p // 3].blockers(p % 3))
        moves += [f"move {PLACES[place]}" for place in (*ways, CROSSING) if place != here]
    if state.can_afford("take"):
        moves += [f"loot {PLACES[here]}"] * (here in state.shops)
        moves += [f"take {kind}" for kind in kinds_of(state.ground[here])]
    if state.can_afford("build"):
        sites = ((kind, wall) for kind in usable for wall in nearest_walls(here))
        moves += [f"build {k} {PLACES[wall]}" for k, wall in sites if can_build(state, k, wall)]
    if state.can_afford("fight") and here != CROSSING:
        for unit in state.streets[here // 3].adjacent(here % 3):
            foe = unit_name(here // 3, unit).lower()
            moves += [f"fight {foe} {kind}" for kind in usable if kind in COBBLES]
    return moves


def flag_walls(state: Rising) -> list[int]:
    return [wall for wall in nearest_walls(state.rebel.place) if layers(state.wall(wall))]


def act(state: Rising, move: str) -> Steps:
    """Carry out an action or a drop."""
    seat, here, hand = state.seat, state.rebel.place, state.rebel.hand
    match move.split():
        case ["move", place]:
            state.pay_for("move")
            state.change_rebel(seat, place=PLACES.index(place))
        case ["loot", _]:
            state.pay_for("take")
            state.change_rebel(seat, hand=(*hand, state.shops.pop(here)))
            return [Restock(here)] if state.buried[here] else ()
        case ["take", kind]:
            state.pay_for("take")
            card, state.ground[here] = without(state.ground[here], kind)
            state.change_rebel(seat, hand=(*hand, card))
        case ["drop", kind]:
            _drop(state, kind)
        case ["build", kind, site]:
            state.pay_for("build")
            _use(state, kind)
            state.building_site = wall = PLACES.index(site)
            if kind in COBBLES:
                return [PileCobbles(seat, wall, COBBLES[kind])]
            return [FitShape(seat, wall)]
        case ["fight", foe, _, kind]:
            state.pay_for("fight")
            _use(state, kind)
            street, unit = here // 3, UNITS.index(foe)
            state.streets[street] = state.streets[street].with_unit(unit, AWAY)
            state.fights += 1
            return [Tell(f"{state.rebel.name} drives off {unit_name(street, unit)}.")]
    return ()


def _drop(state: Rising, kind: str) -> None:
    card, hand = without(state.rebel.hand, kind)
    state.change_rebel(state.seat, hand=hand)
    state.ground[state.rebel.place] += (card,)


def _use(state: Rising, kind: str) -> None:
    """From the ground, after a free drop if no such card lies there."""
    here = state.rebel.place
    if kind not in kinds_of(state.ground[here]):
        _drop(state, kind)
    card, state.ground[here] = without(state.ground[here], kind)
    state.used += (card,)


class Restock(Chance[Rising], frozen=True):
    """The card that a looting uncovers (G2)."""

    place: int

    def weights(self, state: Rising) -> dict[str, float]:
        return dict(Counter(f"reveal {ITEMS[c]}" for c in state.unseen if ITEMS[c] in SHAPES))

    def play(self, state: Rising, move: str) -> Steps:
        kind = move.removeprefix("reveal ")
        card, others = without(tuple(state.unseen), kind)
        state.shops[self.place], state.unseen = card, list(others)
        state.buried[self.place] -= 1
        return [Tell(f"The shops at {place_name(self.place)} now show a {title(kind)}.")]

    def why_not(self, state: Rising, move: str) -> str:
        return f"A loot card is uncovered: one of {', '.join(self.weights(state))}."
