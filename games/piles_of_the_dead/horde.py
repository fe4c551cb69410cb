"""How zombies arrive and advance (R4 to R8)."""

from itertools import pairwise

from tabletop.rules import Action, Chance, Pause, Steps, Tell, counted

from .asking import Question, cell_in
from .cards import ANCHORS, TIERS, arrivals
from .state import PilesOfTheDead, lanes_in_words
from .street import CELLS, FAR_END, FOOT, NAMES, WALL, cell_at, in_words, lane_of, rank_of
from .walking import Walk, lane_climbed, walks

STEER_ALL = "steer all"
CARDS = {
    f"card {name} {anchor}": tier * ANCHORS + anchor
    for tier, name in enumerate(TIERS)
    for anchor in range(ANCHORS)
}


class Spawn(Chance[PilesOfTheDead], frozen=True):
    def weights(self, state: PilesOfTheDead) -> dict[str, float]:
        """As if the night's cards had been dealt from the full tiers and shuffled (G7)."""
        unseen = [ANCHORS] * len(TIERS)
        for card in state.drawn:
            unseen[card // ANCHORS] -= 1
        return {
            move: state.deck[tier] / unseen[tier]
            for move, card in CARDS.items()
            if state.deck[tier := card // ANCHORS] and card not in state.drawn
        }

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        return f"Name a card that may still come tonight, as in {next(iter(self.weights(state)))}."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        card = CARDS[move]
        state.deck[card // ANCHORS] -= 1
        state.drawn.append(card)
        lanes = arrivals(card, state.players)
        for lane in lanes:
            state.spawned += 1
            state.box.zombies -= 1
            state.stacks[cell_at(lane, FAR_END)].append(state.spawned)
        news = f"{counted(len(lanes), 'zombie')} in {lanes_in_words(lanes)}"
        return (Tell(f"{TIERS[card // ANCHORS].title()}: {news}."), Pause())


def ways_of_next(state: PilesOfTheDead) -> list[Walk]:
    """Of the zombie at the head of the queue."""
    return walks(state.stacks, state.lanes, state.guards(), *state.queue[0])


def _follow(state: PilesOfTheDead, walk: Walk) -> None:
    _, tile = state.queue.pop(0)
    if len(walk) > 1:
        state.stacks[walk[-1]].append(state.stacks[walk[0]].pop())
        state.trails[tile] = walk
        state.breaches += lane_climbed(walk) is not None


class March(Action[PilesOfTheDead], frozen=True):
    """Moves the queue on by one row, or as far as a tie."""

    def run(self, state: PilesOfTheDead) -> Steps:
        if not state.queue:
            return ()
        shown, state.trails = state.trails, {}
        rank, tie = rank_of(state.queue[0][0]), False
        while state.queue and rank_of(state.queue[0][0]) == rank and not tie:
            ways = ways_of_next(state)
            if not (tie := len(ways) > 1 and state.unsteered != state.night):
                _follow(state, max(ways, key=lambda walk: _safety(state, walk[-1])))
        beat = _narrate(list(state.trails.values()))
        state.trails = state.trails or shown
        return (*beat, Steer(state.lead), self) if tie else (*beat, self)


def _safety(state: PilesOfTheDead, cell: int) -> tuple[int, int]:
    """Further from the camp, and then behind a higher wall."""
    return rank_of(cell), len(state.stacks[cell_at(lane_of(cell), WALL)])


def _narrate(moved: list[Walk]) -> Steps:
    """Of zombies that set out from one rank."""
    if not moved:
        return ()
    rank, who = rank_of(moved[0][0]), counted(len(moved), "zombie walks", "zombies walk")
    news = [f"{who} on from row {rank - WALL}." if rank > WALL else f"{who} at the defenders."]
    sidesteps = {rank_of(a) for w in moved for a, b in pairwise(w) if rank_of(a) == rank_of(b)}
    if max(sidesteps, default=0) > FOOT:
        news.append("A stack too tall to climb forces a change of lane.")
    if FOOT in sidesteps:
        news.append("At the wall, bodies draw zombies from the next lane.")
    if climbed := [lane for walk in moved if (lane := lane_climbed(walk)) is not None]:
        news.append(f"The wall is climbed in {lanes_in_words(climbed)}!")
    return (Tell(" ".join(news)), Pause())


class Steer(Question, frozen=True):
    def prompt(self, state: PilesOfTheDead) -> str:
        cell, _ = state.queue[0]
        why = "could go more than one way"
        if rank_of(cell) > WALL:
            why = f"is blocked on its way, and {why}"
        return f"The zombie at {in_words(cell)} {why}. Choose where it stops."

    def moves(self, state: PilesOfTheDead) -> list[str]:
        return [*(f"steer {NAMES[walk[-1]]}" for walk in ways_of_next(state)), STEER_ALL]

    def walk(self, state: PilesOfTheDead, move: str) -> Walk:
        end = CELLS[move.split()[1]]
        return next(walk for walk in ways_of_next(state) if walk[-1] == end)

    def label(self, state: PilesOfTheDead, move: str) -> str:
        if move == STEER_ALL:
            return "Steer for us tonight"
        walk = self.walk(state, move)
        over = "" if lane_climbed(walk) is None else ", over the wall"
        return f"The zombie goes to {in_words(walk[-1])}{over}"

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        if cell_in(state, move, "steer") is None:
            return f"Name a cell, as in {self.moves(state)[0]}."
        if rank_of(state.queue[0][0]) <= WALL:
            return "It heads for a nearest survivor, and stops beside one (R8, G11)."
        return "It walks 3 cells if it can, and turns aside only when blocked (R5, R7)."

    def play(self, state: PilesOfTheDead, move: str) -> Steps:
        if move == STEER_ALL:
            state.unsteered = state.night
            return ()
        walk, state.trails = self.walk(state, move), {}
        _follow(state, walk)
        return (Pause(),) if lane_climbed(walk) is None else _narrate([walk])
