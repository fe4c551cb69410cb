"""The facts of a game, and which of them a seat may know."""

from collections import Counter
from random import Random
from typing import Literal

from tabletop.rules import UNSEEN, Offer, State, counted

from . import agendas
from .agendas import Hands
from .components import KINDS, MONEY, PRINTS, SPACE_RACE_POINTS, SPACES, Variant, in_order
from .legacy import Mat, World
from .nations import NO_MAT, Nation

MOST_FAILURES = 3
MOST_BARREN_ROUNDS = 2

Stage = Literal["mats", "rounds", "icons", "agenda", "shift", "over"]
Fate = int | Literal["discard", "keep", "tear"]
"""A seat that gets the card, or what else becomes of it."""


class Assembly(State):
    variant: Variant
    world: World
    nations: list[Nation]
    seating: list[int]
    """The seats, clockwise round the table."""
    deck: dict[str, int]
    """In a seat's view, this includes cards that might be in the deck and are in hands."""
    deck_size: int
    surfaced: dict[str, int]
    """The cards that have openly gone into hands, less those that have come out."""
    stage: Stage = "mats"
    board: list[str] = []
    """The card in each space, or ""."""
    fetched: str = ""
    """A card that has been searched out of the deck and has no space yet."""
    discards: list[str] = []
    round: int = 0
    window: Literal["", "talks", "debate"] = ""
    sand: float = 0
    offer: Offer | None = None
    is_offer_made: bool = False
    fates: dict[int, Fate] = {}
    ballots: dict[int, str] = {}
    """By seat, in the order cast. The discs stay on their posts until the next proposal."""
    votes_held: int = 0
    failures: int = 0
    barren_rounds: int = 0
    first_votes: list[bool] = []
    """Whether each round's first proposal passed."""
    final: list[int] = []
    fulfilled: list[int] = []
    picked: list[str] = []
    changes: list[str] = []

    @property
    def seats(self) -> range:
        return range(len(self.nations))

    def mat(self, seat: int) -> Mat:
        return self.world.mats[self.nations[seat].mat]

    def name(self, seat: int) -> str:
        return self.mat(seat).name

    def called(self, seat: int) -> str:
        """By its player, as the log has it, and by the name on its mat."""
        return f"{self.nations[seat].player} ({self.name(seat)})"

    def word(self, seat: int) -> str:
        return PRINTS[self.nations[seat].mat].word

    def words(self) -> list[str]:
        return [PRINTS[nation.mat].word for nation in self.nations]

    def seat_of(self, word: str) -> int:
        return self.words().index(word)

    def agenda(self, seat: int) -> str:
        return self.mat(seat).agendas[-1]

    def influence(self, seat: int) -> int:
        return PRINTS[self.nations[seat].mat].influence

    def is_under(self, shift: str) -> bool:
        return shift in self.world.active_shifts()

    @property
    def total_influence(self) -> int:
        return sum(map(self.influence, self.seats))

    @property
    def majority(self) -> int:
        return self.total_influence // 2 + 1

    def count(self, side: str) -> int:
        return sum(self.influence(seat) for seat, cast in self.ballots.items() if cast == side)

    def floor_order(self) -> list[int]:
        """Down the order of Influence and back up, after which it repeats."""
        order = sorted(self.seats, key=lambda seat: (-self.influence(seat), self.nations[seat].mat))
        return order + order[-2:0:-1]

    def floor_after(self, votes: int) -> int:
        order = self.floor_order()
        return order[(self.votes_held + votes) % len(order)]

    @property
    def floor(self) -> int:
        return self.floor_after(0)

    def clockwise(self) -> list[int]:
        """Every seat, starting with The Floor."""
        first = self.seating.index(self.floor)
        return self.seating[first:] + self.seating[:first]

    def neighbours(self, seat: int) -> tuple[int, int]:
        place = self.seating.index(seat)
        return self.seating[place - 1], self.seating[(place + 1) % len(self.seating)]

    def face_up(self) -> dict[int, str]:
        return {space: kind for space, kind in enumerate(self.board) if kind}

    def hands(self) -> list[Counter[str]]:
        return [Counter(nation.hand.cards) for nation in self.nations]

    def draw(self, kind: str) -> str:
        self.deck[kind] -= 1
        self.deck_size -= 1
        return kind

    def lift(self, space: int) -> str:
        kind, self.board[space] = self.board[space], ""
        return kind

    def award(self, kind: str, seat: int) -> None:
        self.nations[seat].hand.gain([kind])
        self.surfaced[kind] += 1

    def clear_board(self) -> None:
        self.discards += self.face_up().values()
        self.board = [""] * SPACES

    def witness(self, seat: int) -> int | None:
        """Who sees a card that passes between a nation and this seat. None is everyone."""
        return None if self.is_under("open-books") else seat

    def progress(self, seat: int, hands: Hands) -> tuple[int, int]:
        """How far a nation has come with its Agenda, and how far it has to."""
        nation = self.nations[seat]
        return agendas.progress(self.agenda(seat), nation, seat, self.neighbours(seat), hands)

    def rates(self, seat: int) -> dict[str, int]:
        """Points per card. Money is counted apart."""
        points = dict.fromkeys(KINDS, 0)
        for kind, worth in self.world.icons(self.nations[seat].mat):
            points[kind] += worth
        points["oil"] += self.is_under("oil-shock")
        return points

    def breakdown(self, seat: int, hands: Hands) -> dict[str, int]:
        """A nation's points, by what earns them."""
        hand = hands[seat]
        done, needed = self.progress(seat, hands)
        tech, most_tech = agendas.race(seat, hands, "tech")
        wins_space_race = self.is_under("space-race") and tech >= most_tech
        return {
            "resources": sum(hand[kind] * points for kind, points in self.rates(seat).items()),
            "Money": hand[MONEY] // 2,
            "the Agenda": self.variant.agenda_points if done >= needed else 0,
            "the Space Race": SPACE_RACE_POINTS if wins_space_race else 0,
        }

    def reseat(self, seat: int, is_bot: bool) -> None:
        self.nations[seat].is_bot = is_bot

    def scores(self) -> list[int]:
        if self.final or self.stage == "mats":
            return self.final or [0] * len(self.nations)
        hands = self.hands()
        return [sum(self.breakdown(seat, hands).values()) for seat in self.seats]

    def ending(self) -> str:
        is_deadlocked = self.barren_rounds >= MOST_BARREN_ROUNDS
        return "two rounds passed nothing" if is_deadlocked else "the deck ran out"

    def about(self, seat: int) -> str:
        if self.nations[seat].mat == NO_MAT:
            return ""
        cards = counted(len(self.nations[seat].hand.cards), "card")
        return f"{self.name(seat)} · Influence {self.influence(seat)} · {cards}"

    def notes(self) -> list[str]:
        if self.stage != "rounds":
            return []
        floor, following = (self.nations[s].player for s in (self.floor, self.floor_after(1)))
        notes = [
            f"Round {self.round}, with {self.deck_size} cards in the deck",
            f"The Floor: {floor}, then {following}",
            f"{self.majority} of {self.total_influence} votes pass a proposal",
        ]
        if self.failures:
            notes.append(f"Failed this round: {self.failures} of {MOST_FAILURES}")
        if self.barren_rounds:
            notes.append("The game ends if this round passes nothing")
        if any(UNSEEN in nation.hand.cards for nation in self.nations):
            notes.append("Scores count only the cards that you know")
        return notes

    def bequeath(self, legacy: World) -> None:
        for field in World.__struct_fields__:
            setattr(legacy, field, getattr(self.world, field))

    def chronicle(self) -> list[str]:
        return self.changes

    def tallies(self) -> dict[str, float]:
        winners, players = self.winners(), len(self.nations)
        figures = {
            "rounds": self.round,
            "first proposals passed, %": 100 * sum(self.first_votes) / len(self.first_votes or [0]),
            "Agendas fulfilled, %": 100 * len(self.fulfilled) / players,
            "raids": sum(nation.raids for nation in self.nations),
            "trading pairs": sum(len(nation.partners) for nation in self.nations) / 2,
            "broken promises": sum(nation.broken_promises for nation in self.nations),
            "cards in the box": sum(self.world.stock().values()),
        }
        for influence in (1, 2, 3):
            peers = {seat for seat in self.seats if self.influence(seat) == influence}
            excess = len(peers.intersection(winners)) / len(winners) - len(peers) / players
            figures[f"Influence {influence} wins over fair share, %"] = 100 * excess
        return figures

    def record(self, change: str) -> str:
        self.changes.append(change)
        return change

    def describe_fate(self, fate: Fate) -> str:
        if isinstance(fate, int):
            return f"to {self.called(fate)}"
        return {"discard": "discarded", "keep": "kept for next round", "tear": "torn up"}[fate]

    def hide_from(self, seat: int | None) -> None:
        held = Counter(kind for nation in self.nations for kind in nation.hand.cards)
        is_open = self.stage != "rounds" or self.is_under("open-books")
        for other, nation in enumerate(self.nations):
            nation.hand.is_concealed = other != seat and not is_open
            if other != seat:
                nation.hand.hide_from(seat)
        for kind, (placed, astray) in self._surely_held().items():
            self.deck[kind] += held[kind] - placed - astray
        offer = self.offer
        if offer and seat != offer.by and not (seat == offer.to and self.is_offer_made):
            offer.given, offer.asked = [UNSEEN] * len(offer.given), [UNSEEN] * len(offer.asked)

    def imagine(self, rng: Random) -> None:
        if blanks := sum(nation.hand.cards.count(UNSEEN) for nation in self.nations):
            astray = Counter({kind: count for kind, (_, count) in self._surely_held().items()})
            deck = +Counter(self.deck)
            missing = blanks - astray.total()
            # By counts, and before any list is made, as a damaged save may claim billions of cards.
            drawn = rng.sample(list(deck), missing, counts=deck.values()) if missing else []
            cards = list(astray.elements())
            for kind in drawn:
                self.deck[kind] -= 1
                cards.append(kind)
            rng.shuffle(cards)
            for hand in (nation.hand for nation in self.nations):
                hand.cards = in_order(cards.pop() if k == UNSEEN else k for k in hand.cards)
        if (offer := self.offer) and UNSEEN in offer.given + offer.asked:
            offer.given = rng.sample(self.nations[offer.by].hand.cards, len(offer.given))
            offer.asked = rng.choices(KINDS, k=len(offer.asked))

    def _surely_held(self) -> dict[str, tuple[int, int]]:
        """For each kind in a view: the cards known to be in a given hand, and in some other."""
        placed = Counter(kind for nation in self.nations for kind in nation.hand.cards)
        dealt = Counter(kind for nation in self.nations for kind in nation.hand.dealt)
        return {k: (placed[k], max(0, self.surfaced[k] + dealt[k] - placed[k])) for k in KINDS}
