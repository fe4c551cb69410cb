"""The facts of a game. A province is known by its number in `cards`."""

from random import Random
from typing import Literal

from msgspec import Struct

from tabletop.rules import CardState, Offer, Pile, counted, listed

from .components import COPIES, DESIGNS, EMPIRE, UPGRADE_COSTS, Echo, Province, starter
from .legacy import History, Holding
from .names import place_name
from .sheet import Ability

ROUNDS = 15
KEEPERS = 4
DRAFTED = 12
OPEN = 0
"""In place of a shuffle, for a card that everyone can place."""
FACE_DOWN = -1

Phase = Literal["echo", "build", "buy", "upkeep", "keepers", "draft", "over"]


class Realm(Struct, forbid_unknown_fields=True):
    name: str
    food: int
    gold: int
    is_bot: bool = False
    monuments: int = 0
    row: list[int] = []
    hand: list[int] = []
    owes_upkeep: bool = False
    keepers: list[int] = []
    drafted: list[int] = []
    drafts_itself: bool = False


class War(Struct, forbid_unknown_fields=True):
    """Each list is the attacker's and then the defender's, as far as they are known yet."""

    seats: list[int]
    provinces: list[int]
    cards: list[int | None] = []
    """They stay in their hands until they are shown. None is an empty hand."""
    is_shown: bool = False


class Wheel(CardState, kw_only=True):
    realms: list[Realm]
    number: int
    upkeeps: tuple[int, ...]
    is_all_new: bool
    echo_deck: list[Echo]
    round: int = 0
    phase: Phase = "echo"
    first: int = 0

    cards: list[Province] = []
    shuffled_in: list[int] = []
    """For each card, the shuffle since which it has not been shown, or OPEN."""
    shuffles: int = 1
    deck: list[int] = []
    discards: list[int] = []
    razed: list[int] = []
    spread: list[int | None] = []
    """The draft, with a gap for each card taken."""
    box: dict[str, int] = {}
    """What is left of the open starter deck."""

    echoes: list[Echo] = []
    """Those turned up, one a round."""
    in_force: list[int] = []
    """The rounds whose echoes are not yet razed."""
    written: list[Echo] = []

    blank: Province | None = None
    blank_echo: Echo | None = None
    buyer: int | None = None
    used: list[tuple[int, int]] = []
    """The cards and lines activated in this turn."""
    war: War | None = None
    offer: Offer | None = None
    deeds: dict[str, int] = {}
    veiled: list[int] = []
    """The seats whose hands are blanked in this copy."""

    def clockwise(self, start: int) -> list[int]:
        return [(start + step) % len(self.realms) for step in range(len(self.realms))]

    def is_card(self, number: int) -> bool:
        return number in range(len(self.cards))

    def owner(self, card: int) -> int | None:
        return next((seat for seat, realm in enumerate(self.realms) if card in realm.row), None)

    def under(self, effect: str) -> int:
        """How many echoes with this effect are in force."""
        return sum(self.echoes[turned - 1].effect == effect for turned in self.in_force)

    def price(self, ability: Ability) -> int:
        if ability.deed == "war" and self.under("crusade"):
            return 0
        return ability.price - (self.under("golden age") if ability.monuments else 0)

    def takings(self, ability: Ability) -> tuple[int, int]:
        """The food and the gold that buying a line brings, less its price."""
        if ability.currency == "food":
            return ability.food - self.price(ability), ability.gold
        return ability.food, ability.gold - self.price(ability)

    def upgrade_cost(self, card: int) -> int:
        return UPGRADE_COSTS[self.cards[card].level] - 2 * self.under("renaissance")

    def upkeep(self, card: int) -> int:
        return self.upkeeps[self.cards[card].level - 1] - self.under("mild winter")

    def due(self, seat: int) -> int:
        return sum(map(self.upkeep, self.realms[seat].row))

    def add(self, province: Province) -> int:
        self.cards.append(province)
        self.shuffled_in.append(OPEN)
        return len(self.cards) - 1

    def starters(self) -> dict[str, int]:
        return self.box or dict.fromkeys(DESIGNS, COPIES)

    def unbox(self, design: str) -> int:
        left = self.starters()
        left[design] -= 1
        self.box = {kind: copies for kind, copies in left.items() if copies}
        return self.add(starter(design, self.fresh_name(design), self.number))

    def fresh_name(self, salt: str) -> str:
        taken = {card.name for card in self.cards}
        return place_name(f"{salt} {self.number} {len(self.cards)}", taken)

    def show(self, seat: int, card: int) -> int:
        """Take a card from a hand, face up."""
        self.realms[seat].hand.remove(card)
        self.shuffled_in[card] = OPEN
        return card

    def count(self, deed: str) -> None:
        self.deeds[deed] = self.deeds.get(deed, 0) + 1

    def standing(self, seat: int) -> tuple[int, int, int]:
        realm = self.realms[seat]
        return realm.monuments, realm.gold, realm.food

    def reseat(self, seat: int, is_bot: bool) -> None:
        self.realms[seat].is_bot = is_bot

    def scores(self) -> list[int]:
        return [realm.monuments for realm in self.realms]

    def winners(self) -> list[int]:
        seats = self.clockwise(0)
        return [seat for seat in seats if self.standing(seat) == max(map(self.standing, seats))]

    def ending(self) -> str:
        is_tied = self.scores().count(max(self.scores())) > 1
        return "tie on monuments" if is_tied else "most monuments"

    def about(self, seat: int) -> str:
        realm = self.realms[seat]
        return f"{realm.food} food, {realm.gold} gold, {counted(len(realm.hand), 'card')}"

    def notes(self) -> list[str]:
        if self.phase == "over":
            return [f"Game {self.number} is over. Echoes for the next: {len(self.written)}"]
        now = f"Game {self.number}, round {self.round} of {ROUNDS}: {self.phase}"
        return [now, *(self.echoes[turned - 1].summary() for turned in self.in_force)]

    def tallies(self) -> dict[str, float]:
        kept = [self.cards[card] for realm in self.realms for card in realm.keepers + realm.drafted]
        return {
            "winning score": max(self.scores()),
            "echoes written": len(self.written),
            "rounds with an echo": len(self.echoes),
            "empires kept": sum(card.level == EMPIRE for card in kept),
            **{deed: self.deeds.get(deed, 0) for deed in ("wars", "trades", "founded", "upgrades")},
            "level kept": sum(card.level for card in kept) / len(kept),
        }

    def bequeath(self, legacy: History) -> None:
        for realm in self.realms:
            keepers, drafted = ([self.cards[n] for n in p] for p in (realm.keepers, realm.drafted))
            legacy.holdings[realm.name] = Holding(keepers, drafted)
        waiting = legacy.echoes if self.is_all_new else []
        legacy.echoes = waiting + self.written

    def chronicle(self) -> list[str]:
        razed = [f"the {self.cards[card].rank} of {self.cards[card].name}" for card in self.razed]
        lists = {
            "Razed": razed,
            "Echoes heard and razed": [echo.name for echo in self.echoes],
            "Echoes razed unheard": [echo.name for echo in self.echo_deck],
            "Echoes written": [f"{echo.name} ({echo.author})" for echo in self.written],
        }
        for realm in self.realms:
            lists[f"{realm.name} keeps"] = [self.cards[card].name for card in realm.keepers]
        return [f"{heading}: {listed(names)}." for heading, names in lists.items() if names]

    def hand(self, seat: int) -> Pile:
        return Pile(self.realms[seat].hand, (seat,))

    def piles(self) -> list[Pile]:
        return [Pile(self.deck, (), order=int), *map(self.hand, self.clockwise(0))]

    def pack(self) -> list[int]:
        """Only the cards that have not been shown since they were shuffled."""
        return [card for card, shuffle in enumerate(self.shuffled_in) if shuffle != OPEN]

    def back_of(self, card: int) -> int:
        """An unknown card becomes minus its shuffle, since everyone knows what went into each."""
        return -self.shuffled_in[card] or card

    def hide_from(self, seat: int | None) -> None:
        if self.phase in ("keepers", "draft", "over"):
            return
        self.veiled = [other for other in self.clockwise(0) if other != seat]
        super().hide_from(seat)
        if (war := self.war) and not war.is_shown:
            for side, card in enumerate(war.cards):
                if card is not None and war.seats[side] != seat:
                    war.cards[side] = FACE_DOWN

    def imagine(self, rng: Random) -> None:
        if not self.veiled:
            return
        super().imagine(rng)
        self.veiled = []
        if war := self.war:
            for side, laid in enumerate(war.cards):
                if laid == FACE_DOWN:
                    war.cards[side] = rng.choice(self.realms[war.seats[side]].hand)
