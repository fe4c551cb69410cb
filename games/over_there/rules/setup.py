"""Setting up (R2, R3, G1, G2, G6, G11)."""

import itertools
import math
from collections import defaultdict
from typing import Literal

from tabletop.rules import (
    SILENT,
    Action,
    Ask,
    Chance,
    Draw,
    Move,
    Roll,
    Secret,
    Setup,
    Steps,
    Tell,
    who,
)

from .armies import LEADERS, SOLDIERS, STARTERS
from .automatic import deployment
from .board import FIELD
from .components import leader
from .enlisting import Enlist
from .objectives import OBJECTIVES
from .options import WarOptions
from .recruiting import Place, PlaceCard
from .stars import OfferStars
from .state import Battle
from .turn import Proceed


def start(setup: Setup[WarOptions]) -> tuple[Battle, Steps]:
    options = setup.options
    state = Battle(
        setup.legacy,
        options,
        setup.number,
        head_start=options.head_start,
        has_replacements=options.replacements,
        has_bare_stars=options.bare_stars,
    )
    deals = [Deal(side, "starters") for side in (0, 1)] if state.number == 1 else []
    return state, (RollOff(0), RollOff(1), Initiative(), Brief(0), Brief(1), *deals, NextUnit())


class RollOff(Roll[Battle], frozen=True):
    told = SILENT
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
        second, news = 1 - state.first, f"{who(state.first)} rolled higher, and went first."
        if state.head_start:
            state.armies[second].glory = state.head_start
            news += f" {who(second)} started with {state.head_start} glory, for going second."
        return (Tell(news),)


class Brief(Draw[Battle, str], frozen=True):
    verb = "objective"
    noun = "secret objective"
    side: int

    def source(self, state: Battle) -> list[str]:
        return list(OBJECTIVES)

    def drawn(self, state: Battle, card: str) -> Steps:
        state.armies[self.side].objective = card
        return ()

    def secret(self, state: Battle, move: str) -> Secret:
        return Secret((self.side,), "objective ?")

    def why_not(self, state: Battle, move: str) -> str:
        return "Draw an objective, as in objective city."

    def taker(self, state: Battle) -> int:
        return self.side

    def title(self, state: Battle, card: str) -> str:
        return f"the objective {OBJECTIVES[card].title}"


class Deal(Chance[Battle], frozen=True):
    """Random cards for the first game. Fresh cards of a kind are alike, so the lowest are dealt."""

    told = SILENT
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
            choice = deployment(state, deploy.seat, deploy.cards(state), deploy.spaces(state))
            DeployCard(*choice).play(state, deploy)
        state.phase, order = "enlist", (state.first, 1 - state.first)
        return (*map(Muster, order), *map(OfferStars, order), Proceed())


class DeployCard(PlaceCard, frozen=True):
    told = "deployed a unit on {cell}"
    folds = True

    def against(self, state: Battle, ask: Place) -> str:
        if self.card not in ask.cards(state):
            if state.number > 1 and self.card in state.in_box(ask.seat):
                return "A fresh leader cannot start on the board (R3)."
            return "That card is not yours to deploy (R2)."
        if not state.ground.is_behind_line(ask.seat, self.cell):
            return "Units start on your own side of the Armistice Line, and not on it (R2)."
        if self.cell not in ask.spaces(state):
            return "No unit starts on a star: it has to be taken in each game (G13)."
        return ""

    def play(self, state: Battle, ask: Place) -> Steps:
        army = state.armies[ask.seat]
        army.hand = [other for other in army.hand if other != self.card]
        state.field_unit(ask.seat, self.card, self.cell)
        return ()


class DeployTheRest(Move[Battle], frozen=True):
    form = "auto"
    button = "Deploy the rest for me"
    told = "had the rest of the army deployed automatically"
    folds = True

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        state.armies[ask.seat].is_on_auto = True
        return ()


class Deploy(Place, frozen=True):
    kinds = (DeployCard, DeployTheRest)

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
        ground, board = state.ground, state.board()
        free = [c for c in FIELD.cells if c not in board and ground.is_behind_line(self.seat, c)]
        barred = ground.stars if state.has_bare_stars else ()
        return [cell for cell in free if cell not in barred] or free


class Muster(Action[Battle], frozen=True):
    side: int

    def run(self, state: Battle) -> Steps:
        if state.number == 1:
            return (Deal(self.side, "leaders"), Deal(self.side, "soldiers"))
        cards, told = state.cards(self.side), []
        for _ in range(LEADERS - sum(cards[n].is_leader for n in state.in_box(self.side))):
            cards.append(leader(self.side, sum(card.is_leader for card in cards)))
            told.append(Tell(f"{who(self.side)} was issued a fresh leader, {cards[-1].name}."))
        return (*told, Enlist(self.side))
