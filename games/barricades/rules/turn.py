"""The actions of a player's turn, and dropping a card (R6 to R10)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from tabletop.rules import (
    SILENT,
    Ask,
    Draw,
    Key,
    Move,
    Shortcut,
    Steps,
    Tell,
    Touch,
    counted,
    named,
    one_of,
    who,
)

from .board import (
    AWAY,
    CROSSING,
    PLACES,
    SHOPS,
    STREETS,
    UNITS,
    layers,
    nearest_walls,
    place_name,
    unit_name,
    wall_name,
)
from .building import FitShape, PileCobbles, against_building
from .components import COBBLES, CUBES_OF, ITEMS, SHAPES, kinds_of, title, without
from .keys import BOARD, ArmyPiece, ItemCard, WallTop, cube_spot
from .state import ACTIONS, Rising

Kind = Annotated[str, one_of(*CUBES_OF)]
Site = Annotated[int, named(PLACES[:CROSSING])]
_FAR_ENDS = ("a4", "b4", "c4", "end")


class PaidMove(Move[Rising], frozen=True):
    """Costs one of the turn's actions, unless the player's ability gives it (R6, G8)."""

    action: ClassVar[str]
    """As the abilities name it."""
    hint: ClassVar[str]
    """What the prompt says to click."""

    @classmethod
    def legal(cls, state: Rising, ask: Ask[Rising]) -> Iterable[Self]:
        return super().legal(state, ask) if state.can_afford(cls.action) else ()

    def against_paying(self, state: Rising) -> str:
        return (
            "" if state.can_afford(self.action) else f"You have used your {ACTIONS} actions (R6)."
        )

    def with_cost(self, state: Rising, words: str) -> str:
        return f"{words} ({'free' if self.action == state.free_action else '1 action'})"


class Walk(PaidMove, frozen=True):
    form = "move {place}"
    action = "move"
    hint = "a place to move"
    folds = True
    place: Annotated[int, named((*PLACES, *_FAR_ENDS))]

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> Iterable[Self]:
        return map(cls, range(len(PLACES)))

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        place = self.place
        if place >= len(PLACES):
            return "Pawns never enter the far end of a street (G3)."
        if place == state.rebel.place:
            return (
                f"You are at {place_name(place)} already. Click the place that you want to go to."
            )
        if reason := self.against_paying(state):
            return reason
        may_be_barred = state.has_roadblocks and place != CROSSING
        if may_be_barred and (units := state.streets[place // 3].blockers(place % 3)):
            return f"{unit_name(place // 3, units[0])} bars the way to {place_name(place)} (G3)."
        return ""

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        state.pay_for(self.action)
        state.change_rebel(ask.seat, place=self.place)
        return (ask,)

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return Touch(BOARD, self.place)

    @classmethod
    def attempts(
        cls, state: Rising, ask: Ask[Rising], piece: Key | str, place: int | None
    ) -> list[Self]:
        """A piece that means nothing else stands for the place in which it is."""
        is_meant = any(kind.attempts(state, ask, piece, place) for kind in (Loot, Build, Fight))
        return [] if place is None or is_meant or cube_spot(state, piece) else [cls(place)]

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        return self.with_cost(state, f"Move to {place_name(self.place)}")

    def tell(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"moved to {place_name(self.place)}"

    def reason(self, state: Rising, ask: Ask[Rising]) -> str:
        if self.place == CROSSING:
            return "From the intersection you can build on any inner barricade."
        height = layers(state.wall(self.place))
        if height and state.actions <= (state.free_action != self.action):
            return f"The flag would fly over {counted(height, 'complete layer')} there."
        if cards := state.ground[self.place]:
            return f"The {title(ITEMS[cards[-1]])} card lies there, for you to build with."
        if self.place in state.shops:
            return f"The shop there has the {title(ITEMS[state.shops[self.place]])} card to loot."
        return "" if height else "The barricade there has no complete layer, and needs building."


class Loot(PaidMove, frozen=True):
    form = "loot {place}"
    none_legal = (
        "You can loot only where you stand, at a shop with cards, and with an action to spare."
    )
    action = "take"
    hint = "a shop to loot"
    folds = True
    place: Annotated[int, named(PLACES)]

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> list[Self]:
        return [cls(state.rebel.place)]

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        if self.place not in SHOPS:
            return "There are shops only behind the middle and outer chokepoints (R2)."
        if self.place not in state.shops:
            return f"The shops at {place_name(self.place)} are empty (G2)."
        if self.place != state.rebel.place:
            return (
                f"You have to stand beside a shop to loot it: go to {place_name(self.place)} (R8)."
            )
        return self.against_paying(state)

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        state.pay_for(self.action)
        state.change_rebel(ask.seat, hand=(*state.rebel.hand, state.shops.pop(self.place)))
        return (Restock(self.place), ask) if state.buried[self.place] else (ask,)

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return Touch(ItemCard(state.shops[self.place]))

    @classmethod
    def attempts(cls, state: Rising, ask: Ask[Rising], piece: object, place: object) -> list[Self]:
        return [cls(shop) for shop, card in state.shops.items() if piece == ItemCard(card)]

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        return self.with_cost(state, f"Loot the {title(ITEMS[state.shops[self.place]])}")

    def tell(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"looted a {title(ITEMS[state.shops[self.place]])} at {place_name(self.place)}"

    def reason(self, state: Rising, ask: Ask[Rising]) -> str:
        return _uses_of(ITEMS[state.shops[self.place]])


class Restock(Draw[Rising, int], frozen=True):
    """The card that a looting uncovers (G2)."""

    verb = "reveal"
    place: int

    def source(self, state: Rising) -> list[int]:
        return state.unseen

    def choices(self, state: Rising) -> list[int]:
        """Each loot card stands for the last of its kind, which is the one that saves expect."""
        last = {ITEMS[card]: card for card in state.unseen}
        return [last[ITEMS[card]] for card in state.unseen if ITEMS[card] in SHAPES]

    def name(self, state: Rising, card: int) -> str:
        return ITEMS[card]

    def drawn(self, state: Rising, card: int) -> Steps:
        state.shops[self.place] = card
        state.buried[self.place] -= 1
        return [
            Tell(
                f"The shops at {place_name(self.place)} were restocked with a {title(ITEMS[card])}."
            )
        ]

    def why_not(self, state: Rising, move: str) -> str:
        return f"A loot card is uncovered: one of {', '.join(self.weights(state))}."


class Take(PaidMove, frozen=True):
    form = "take {kind}"
    action = "take"
    hint = "a card to use"
    folds = True
    kind: Kind

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> Iterable[Self]:
        return map(cls, kinds_of(state.ground[state.rebel.place]))

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        if self.kind not in kinds_of(state.ground[state.rebel.place]):
            return f"No {title(self.kind)} card lies where you stand (R8)."
        return self.against_paying(state)

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        state.pay_for(self.action)
        here = state.rebel.place
        card, state.ground[here] = without(state.ground[here], self.kind)
        state.change_rebel(ask.seat, hand=(*state.rebel.hand, card))
        return (ask,)

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return _touch_card(state, self.kind)

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        return self.with_cost(state, f"Pick up the {title(self.kind)}")

    def tell(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"picked up the {title(self.kind)}"

    def reason(self, state: Rising, ask: Ask[Rising]) -> str:
        return _uses_of(self.kind)


class Build(PaidMove, frozen=True):
    form = "build {kind} {wall}"
    action = "build"
    hint = "a card to use"
    kind: Kind
    wall: Site

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> list[Self]:
        walls = nearest_walls(state.rebel.place)
        return [cls(kind, wall) for kind in state.usable_kinds for wall in walls]

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        kind, wall = self.kind, self.wall
        if reason := self.against_paying(state):
            return reason
        if kind not in state.usable_kinds:
            return f"To build, you need the {title(kind)} card in your hand or under you (R9)."
        if wall not in nearest_walls(state.rebel.place):
            return f"You build on your nearest barricade: go to {place_name(wall)} (G4)."
        return against_building(state, kind, wall)

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        state.pay_for(self.action)
        _use(state, self.kind)
        state.building_site = self.wall
        if self.kind in COBBLES:
            return (PileCobbles(ask.seat, self.wall, COBBLES[self.kind]), ask)
        return (FitShape(ask.seat, self.wall), ask)

    def shortcuts(self, state: Rising, ask: Ask[Rising]) -> list[Shortcut]:
        return [Shortcut(BOARD, WallTop(self.wall))]

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return _touch_card(state, self.kind)

    @classmethod
    def attempts(cls, state: Rising, ask: Ask[Rising], piece: object, place: object) -> list[Self]:
        here = state.rebel.place
        if not isinstance(piece, ItemCard) or piece.card not in state.ground[here]:
            return []
        return [cls(ITEMS[state.ground[here][-1]], nearest_walls(here)[0])]

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        cubes = f"{CUBES_OF[self.kind]} cubes on {wall_name(self.wall)}"
        return self.with_cost(state, f"{title(self.kind)}: build {cubes}")

    def tell(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"used the {title(self.kind)} to build on {wall_name(self.wall)}"

    def reason(self, state: Rising, ask: Ask[Rising]) -> str:
        wall = state.wall(self.wall)
        gaps = counted(wall.count(layers(wall)), "cube")
        return f"That barricade is {gaps} short of completing layer {layers(wall) + 1}."


class Fight(PaidMove, frozen=True):
    form = "fight {unit} {street} {kind}"
    action = "fight"
    hint = "an enemy to fight"
    told = SILENT
    unit: Annotated[int, named(UNITS)]
    street: Annotated[int, named(STREETS.lower())]
    kind: Kind

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> list[Self]:
        here = state.rebel.place
        units = () if here == CROSSING else state.streets[here // 3].adjacent(here % 3)
        return [cls(unit, here // 3, kind) for unit in units for kind in state.usable_kinds]

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        street, depth = divmod(state.rebel.place, 3)
        if street != self.street or self.unit not in state.streets[street].adjacent(depth):
            return "You can fight only a piece in your own place or the next one outwards (G4)."
        if self.kind not in COBBLES:
            return "Only cobblestones pay for a fight (R10)."
        if reason := self.against_paying(state):
            return reason
        if self.kind not in state.usable_kinds:
            return "To fight, you need the cobblestone card in your hand or under you (R10)."
        return ""

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        state.pay_for(self.action)
        _use(state, self.kind)
        state.streets[self.street] = state.streets[self.street].with_unit(self.unit, AWAY)
        state.fights += 1
        unit = unit_name(self.street, self.unit)
        return (Tell(f"{who(ask.seat)} drove off {unit} with the {title(self.kind)}."), ask)

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return Touch(ArmyPiece(self.street, self.unit))

    @classmethod
    def attempts(cls, state: Rising, ask: Ask[Rising], piece: object, place: object) -> list[Self]:
        if not isinstance(piece, ArmyPiece) or state.streets[piece.street].army[piece.unit] == AWAY:
            return []
        kind = next(kind for kind in (*state.usable_kinds, *COBBLES) if kind in COBBLES)
        return [cls(piece.unit, piece.street, kind)]

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        foe = unit_name(self.street, self.unit)
        return self.with_cost(state, f"Drive off {foe} with the {title(self.kind)}")

    def reason(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"{unit_name(self.street, self.unit)} will lose its next order in coming back."


class Drop(Move[Rising], frozen=True):
    form = "drop {kind}"
    folds = True
    kind: Kind

    @classmethod
    def candidates(cls, state: Rising, ask: Ask[Rising]) -> Iterable[Self]:
        return map(cls, kinds_of(state.rebel.hand))

    def objection(self, state: Rising, ask: Ask[Rising]) -> str:
        is_held = self.kind in kinds_of(state.rebel.hand)
        return "" if is_held else f"You hold no {title(self.kind)} card to drop (R8)."

    def play(self, state: Rising, ask: Ask[Rising]) -> Steps:
        _drop(state, self.kind)
        return (ask,)

    def gesture(self, state: Rising, ask: Ask[Rising]) -> Touch:
        return Touch(ItemCard(without(state.rebel.hand, self.kind)[0]))

    def label(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"Drop the {title(self.kind)} here (free)"

    def tell(self, state: Rising, ask: Ask[Rising]) -> str:
        return f"dropped the {title(self.kind)}"


PAID_MOVES = (Walk, Loot, Take, Build, Fight)


def _touch_card(state: Rising, kind: str) -> Touch:
    """The cards on the ground share one menu, which is the top one's."""
    pile = state.ground[state.rebel.place]
    card = pile[-1] if kind in kinds_of(pile) else without(state.rebel.hand, kind)[0]
    return Touch(ItemCard(card))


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


def _uses_of(kind: str) -> str:
    fight = ", or to drive off an enemy" if kind in COBBLES else ""
    return f"It gives you {counted(CUBES_OF[kind], 'cube')} to build with{fight}."
