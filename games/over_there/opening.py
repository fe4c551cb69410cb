"""Setting up (R2, R3, G1, G2, G6, G11)."""

import itertools
import math
from collections import defaultdict
from typing import ClassVar, Literal

from tabletop.rules import Action, Ask, Chance, Roll, Secret, Setup, Steps, Tell, counted

from . import staff
from .asking import AUTO, Pick, card_in, cells_in
from .cards import leader
from .field import DISTANCE, FIELD, NAMES, SIDES, depth
from .fog import LEADERS, SOLDIERS, STARTERS
from .objectives import OBJECTIVES
from .recruiting import Place
from .state import HEAD_START, Battle, WarOptions
from .turn import Proceed

STAR_DISTANCE = 2
DECLINE = "decline"


def start(setup: Setup[WarOptions]) -> tuple[Battle, Steps]:
    state = Battle(setup.legacy, setup.options, setup.number)
    deals = [Deal(side, "starters") for side in (0, 1)] * (state.number == 1)
    return state, (RollOff(0), RollOff(1), Initiative(), Brief(0), Brief(1), *deals, NextUnit())


class RollOff(Roll[Battle], frozen=True):
    side: int

    def rolled(self, state: Battle, faces: list[int]) -> Steps:
        state.dice[self.side].throw(faces)
        return ()


class Initiative(Action[Battle], frozen=True):
    def run(self, state: Battle) -> Steps:
        west, east = (dice.faces[0] for dice in state.dice)
        if west == east:
            return (RollOff(0), RollOff(1), self)
        state.first = int(east > west)
        state.armies[1 - state.first].glory = HEAD_START
        amends = f"{SIDES[1 - state.first]} starts with {HEAD_START} glory."
        return (Tell(f"{SIDES[state.first]} rolls higher, and goes first. {amends}"),)


class Brief(Chance[Battle], frozen=True):
    side: int

    def weights(self, state: Battle) -> dict[str, float]:
        return {f"objective {name}": 1 for name in OBJECTIVES}

    def secret(self, state: Battle, move: str) -> Secret:
        return Secret((self.side,), "objective ?")

    def why_not(self, state: Battle, move: str) -> str:
        return "Draw an objective, as in objective city."

    def play(self, state: Battle, move: str) -> Steps:
        state.armies[self.side].objective = move.split()[1]
        return ()


class Deal(Chance[Battle], frozen=True):
    """Random cards for the first game. Fresh cards of a kind are alike, so the lowest are dealt."""

    side: int
    what: Literal["starters", "leaders", "soldiers"]

    def weights(self, state: Battle) -> dict[str, float]:
        count = {"starters": STARTERS, "leaders": LEADERS, "soldiers": SOLDIERS}[self.what]
        kinds = defaultdict(list)
        for number in state.in_box(self.side):
            card = state.cards(self.side)[number]
            if card.is_leader == (self.what == "leaders"):
                kinds[card].append(str(number))
        piles, weights = list(kinds.values()), {}
        for counts in itertools.product(*(range(len(pile) + 1) for pile in piles)):
            if sum(counts) == count:
                taken = list(zip(piles, counts, strict=True))
                move = " ".join(["deal", *(card for pile, n in taken for card in pile[:n])])
                weights[move] = float(math.prod(math.comb(len(pile), n) for pile, n in taken))
        return weights

    def secret(self, state: Battle, move: str) -> Secret:
        return Secret((self.side,), "deal ?")

    def why_not(self, state: Battle, move: str) -> str:
        return f"Deal the lowest cards of each kind, as in {next(iter(self.weights(state)))}."

    def play(self, state: Battle, move: str) -> Steps:
        army = state.armies[self.side]
        (army.hand if self.what == "starters" else army.deck).extend(map(int, move.split()[1:]))
        army.deck.sort()
        return ()


class NextUnit(Action[Battle], frozen=True):
    def run(self, state: Battle) -> Steps:
        while len(state.units) < 2 * STARTERS:
            deploy = Deploy((state.first + len(state.units)) % 2)
            if not state.armies[deploy.seat].is_on_auto:
                return (deploy, self)
            choice = staff.deployment(state, deploy.seat, deploy.cards(state), deploy.spaces(state))
            deploy.put(state, *choice)
        state.phase, order = "enlist", (state.first, 1 - state.first)
        return (*map(Muster, order), *map(OfferStars, order), Proceed())


class Deploy(Place, frozen=True):
    def prompt(self, state: Battle) -> str:
        number = len(state.troops(self.seat)) + 1
        return f"Deploy unit {number} of {STARTERS}: put a card on your side of the Armistice Line."

    def cards(self, state: Battle) -> list[int]:
        if state.number == 1:
            return state.armies[self.seat].hand
        cards = state.cards(self.seat)
        return [
            n for n in state.in_box(self.seat) if not (cards[n].is_leader and cards[n].is_fresh)
        ]

    def spaces(self, state: Battle) -> list[int]:
        ground, barred = state.ground, {*state.board(), *state.ground.stars}
        return [c for c in FIELD.cells if c not in barred and ground.is_behind_line(self.seat, c)]

    def moves(self, state: Battle) -> list[str]:
        return [*super().moves(state), AUTO]

    def label(self, state: Battle, move: str) -> str:
        return "Deploy the rest for me" if move == AUTO else super().label(state, move)

    def objection(self, state: Battle, card: int, cell: int) -> str:
        if card in self.cards(state) and cell in state.ground.stars:
            return "No unit starts on a control point: it has to be taken in each game (G6)."
        if card in self.cards(state):
            return "Units start on your own side of the Armistice Line, and not on it (R2)."
        if state.number > 1 and card in state.in_box(self.seat):
            return "A fresh leader cannot start on the board (R3)."
        return "That card is not yours to deploy (R2)."

    def put(self, state: Battle, card: int, cell: int) -> None:
        army = state.armies[self.seat]
        army.hand = [other for other in army.hand if other != card]
        state.field_unit(self.seat, card, cell)

    def play(self, state: Battle, move: str) -> Steps:
        if move == AUTO:
            state.armies[self.seat].is_on_auto = True
        else:
            self.put(state, int(move.split()[1]), cells_in(move)[0])
        return ()


class Muster(Action[Battle], frozen=True):
    side: int

    def run(self, state: Battle) -> Steps:
        if state.number == 1:
            return (Deal(self.side, "leaders"), Deal(self.side, "soldiers"))
        cards, told = state.cards(self.side), []
        for _ in range(LEADERS - sum(cards[n].is_leader for n in state.in_box(self.side))):
            cards.append(leader(self.side, sum(card.is_leader for card in cards)))
            told.append(Tell(f"{SIDES[self.side]} is issued a fresh leader, {cards[-1].name}."))
        return (*told, Enlist(self.side))


class Enlist(Ask[Battle], frozen=True):
    def wanted(self, state: Battle) -> dict[bool, int]:
        """How many more are needed, by whether they are leaders."""
        deck = state.armies[self.seat].deck
        leaders = sum(state.cards(self.seat)[n].is_leader for n in deck)
        return {True: LEADERS - leaders, False: SOLDIERS - len(deck) + leaders}

    def prompt(self, state: Battle) -> str:
        wanted = self.wanted(state)
        leaders, soldiers = counted(wanted[True], "more leader"), counted(wanted[False], "soldier")
        return f"Tick the cards for your reinforcements: {leaders} and {soldiers}."

    def candidates(self, state: Battle) -> list[int]:
        wanted, cards = self.wanted(state), state.cards(self.seat)
        return [n for n in state.in_box(self.seat) if wanted[cards[n].is_leader]]

    def moves(self, state: Battle) -> list[str]:
        releases = (f"release {n}" for n in state.armies[self.seat].deck)
        return [*(f"enlist {n}" for n in self.candidates(state)), *releases, AUTO]

    def label(self, state: Battle, move: str) -> str:
        if (number := card_in(move)) is None:
            return "Choose the rest for me"
        return f"{move.split()[0].title()} {state.cards(self.seat)[number].title}"

    def secret(self, state: Battle, move: str) -> Secret | None:
        return None if move == AUTO else Secret((self.seat,), f"{move.split()[0]} ?")

    def why_not(self, state: Battle, move: str) -> str:
        if move.startswith("enlist") and card_in(move) in state.in_box(self.seat):
            return f"Reinforcements are {LEADERS} leaders and {SOLDIERS} soldiers (R3)."
        return "Enlist a card that is free, release one that is ticked, or say auto (R3)."

    def play(self, state: Battle, move: str) -> Steps:
        deck = state.armies[self.seat].deck
        if (number := card_in(move)) is None:
            while candidates := self.candidates(state):
                deck.append(staff.best_of(state, self.seat, candidates))
        elif number in deck:
            deck.remove(number)
        else:
            deck.append(number)
        deck.sort()
        return (self,) if len(deck) < LEADERS + SOLDIERS else ()


class OfferStars(Action[Battle], frozen=True):
    side: int

    def run(self, state: Battle) -> Steps:
        state.phase = "stars"
        kind = Star if state.number == 1 else OptionalStar
        stars = (kind(self.side, army) for army in (self.side, 1 - self.side))
        return [star for star in stars if star.cells(state)][:1]


class Star(Pick, frozen=True):
    army: int
    """In front of which it goes."""

    verb: ClassVar[str] = "star"
    caption: ClassVar[str] = "Stick a control point on {}, for good"
    rule: ClassVar[str] = (
        "A star goes exactly 2 from that army's nearest unit and further forward than it, "
        "and not on a city or a star (G6)."
    )

    def prompt(self, state: Battle) -> str:
        whose = "your own" if self.army == self.seat else "the enemy's"
        return f"Stick a control point ahead of {whose} troops. It scores 1 a turn, in every game."

    def cells(self, state: Battle) -> list[int]:
        ground, troops = state.ground, [unit.cell for unit in state.troops(self.army)]
        if len(ground.stars) >= state.options.most_stars:
            return []
        return [
            cell
            for cell in FIELD.cells
            if min(DISTANCE[cell][at] for at in troops) == STAR_DISTANCE
            and not (ground.is_city(cell) or cell in ground.stars)
            and any(
                DISTANCE[cell][at] == STAR_DISTANCE
                and depth(self.army, cell) > depth(self.army, at)
                for at in troops
            )
        ]

    def picked(self, state: Battle, cell: int) -> Steps:
        state.ground.stars.append(cell)
        state.history.append(f"{SIDES[self.seat]} put a control point on {NAMES[cell]}.")
        second = Star(self.seat, 1 - self.seat)
        is_due = self.army == self.seat and bool(second.cells(state))
        return (Tell(state.history[-1]), *[second] * is_due)


class OptionalStar(Star, frozen=True):
    way_out: ClassVar[dict[str, str]] = {DECLINE: "Add no stars"}
