"""Everything that a game in progress has to keep."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from tabletop.rules import Dice, Options, State, listed, who

from .characters import FACTIONS, Character, Faction, Figure, plural
from .components import ITEMS, WATER, kind_of, title, worth
from .legacy import LOTS, Frontier, Grave, Poster, Sticker

GOAL = 15
LAST_ROUND = 30
STRANGERS = 3
DICE = 8
UNSEEN = -1

_IN_FORCE = {
    "dust-storm": "Dust Storm: Speed is 1 less",
    "fiesta": "Fiesta: no shootouts",
    "boom": "Boom: 1 more VP for a first sale",
}


class HouseRules(Options, frozen=True):
    dollars_per_vp: Annotated[int, Meta(ge=1, le=9, description="Dollars sold for each VP")] = 4
    vp_per_building: Annotated[int, Meta(ge=1, le=9, description="VP for building")] = 4
    lowest_hit: Annotated[int, Meta(ge=2, le=6, description="The lowest die that hits")] = 5
    strangers: Annotated[int, Meta(ge=0, le=3, description="The most strangers in town")] = 3
    fame: Annotated[
        int, Meta(ge=0, le=GOAL, description="The VP from which strangers challenge an enemy")
    ] = 10
    finish_the_round: Annotated[
        bool, Meta(description=f"House rule: finish the round in which somebody reaches {GOAL}")
    ] = False
    shoot_on_sight: Annotated[
        bool, Meta(description="Variant: enemies in range always have a shootout")
    ] = False


class Player(Struct, array_like=True):
    name: str
    is_bot: bool
    vp: int = 0
    plan: str = ""
    """The building card in hand."""
    is_rested: bool = False
    is_new: bool = True
    """Whether their character has yet to take a turn."""
    first_faction: Faction | None = None


class Turn(Struct, array_like=True):
    seat: int
    speed_bonus: int = 0
    is_forfeit: bool = False
    work: Literal["", "harvest", "town"] = ""
    """What is under way, once the riding and shooting are over."""
    credit: int = 0
    sold_at: list[str] = []


class Tiroteo(State):
    rules: HouseRules
    number: int
    players: list[Player]
    figures: list[Figure]
    """The players' by seat, and then three places for strangers. `who` is an index of this."""
    cast: dict[str, Character]
    deck: list[str]
    """The cards that nobody has seen, in no order."""
    regions: list[list[int]]
    stickers: list[Sticker]
    posters: list[Poster]
    graves: list[Grave]
    under: list[str] = []
    """The cards put under the deck, in the order in which they will come up again."""
    drawn: list[str] = []
    train: list[str] = field(default_factory=lambda: ["", "", ""])
    store: list[str] = field(default_factory=lambda: ["", "", ""])
    torn: list[str] = []
    well: int = 10
    round: int = 0
    is_last_round: bool = False
    events: list[str] = []
    """The kinds that have come this round."""
    turn: Turn | None = None
    trays: list[Dice] = field(default_factory=lambda: [Dice(), Dice()])
    duel: list[int] = []
    """The challenger and the challenged, during a shootout."""
    dealt: list[int] = []
    """The hits that each of them has rolled."""
    met: list[list[str]] = []
    """The pairs of characters that have had this round's shootout."""
    dry: list[int] = []
    ballots: list[int] = []
    shootouts: int = 0
    droughts: int = 0
    is_last_turn: bool = False

    @property
    def now(self) -> Turn:
        assert self.turn is not None
        return self.turn

    def is_player(self, who: int) -> bool:
        return who < len(self.players)

    def seats_from(self, first: int) -> list[int]:
        return [(first + n) % len(self.players) for n in range(len(self.players))]

    def turn_order(self) -> list[int]:
        return self.seats_from(max(0, self.round - 1))

    def strangers(self) -> list[int]:
        return [who for who, f in enumerate(self.figures) if f.card and not self.is_player(who)]

    def playing(self, card: str) -> int | None:
        return next((who for who, f in enumerate(self.figures) if card and f.card == card), None)

    def cell_of(self, who: int) -> int:
        cell = self.figures[who].cell
        assert cell is not None
        return cell

    def called(self, who: int) -> str:
        name = self.figures[who].character.name
        return f"{name} ({self.players[who].name})" if self.is_player(who) else name

    def title(self, card: str) -> str:
        return self.cast[card].name if card in self.cast else title(card)

    def built(self, kind: str) -> Sticker | None:
        return next((sticker for sticker in self.stickers if sticker.kind == kind), None)

    def free_lots(self) -> list[int]:
        return sorted(set(range(LOTS)) - {sticker.lot for sticker in self.stickers})

    def is_wanted(self, card: str) -> bool:
        return any(poster.card == card for poster in self.posters)

    def pull_down(self, card: str) -> None:
        self.posters = [poster for poster in self.posters if poster.card != card]

    def speed(self, seat: int) -> int:
        figure = self.figures[seat]
        bonus = self.turn.speed_bonus if self.turn and self.turn.seat == seat else 0
        bonus += ("spurs" in figure.items) - ("dust-storm" in self.events)
        return figure.character.stats.speed + bonus

    def purse(self, seat: int) -> tuple[int, ...]:
        """What the mover can spend in town."""
        return (self.now.credit, *self.figures[seat].goods[WATER + 1 :])

    def award(self, seat: int, vp: int) -> None:
        self.players[seat].vp += vp
        if self.players[seat].vp >= GOAL and not self.is_last_round:
            self.is_last_round = True
            self.is_last_turn = not self.rules.finish_the_round

    def tear_up(self, who: int, item: str) -> None:
        self.figures[who].items.remove(item)
        self.torn.append(item)

    def throw(self, tray: int, faces: list[int]) -> None:
        """The first tray starts afresh. The second borrows its dice if the box has too few."""
        if tray == 0 or len(self.trays[0].faces) + len(faces) > DICE:
            self.trays[1 - tray].throw([])
        self.trays[tray].throw(faces)

    def reseat(self, seat: int, is_bot: bool) -> None:
        self.players[seat].is_bot = is_bot

    def scores(self) -> list[int]:
        return [player.vp for player in self.players]

    def winners(self) -> list[int]:
        ranks = [(p.vp, worth(f.goods)) for p, f in zip(self.players, self.figures, strict=False)]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]

    def ending(self) -> str:
        return f"{GOAL} VP reached" if self.is_last_round else f"round {LAST_ROUND} played"

    def about(self, seat: int) -> str:
        figure = self.figures[seat]
        if not figure.card:
            return ""
        health = "in jail" if figure.jail else f"life {figure.life}"
        load = f"${worth(figure.goods)}, load {figure.load}/{figure.strength}"
        return f"{figure.faction}, {health}, {load}"

    def notes(self) -> list[str]:
        aim = "the last" if self.is_last_round else f"to {GOAL} VP"
        aim += " turn" * self.is_last_turn
        lines = [f"Round {self.round}, {aim}. Well: {self.well} water"]
        if self.turn is None:
            return lines
        if not any(self.train) and not self.is_last_turn:
            lines.append("The train is empty: everyone will drink")
        return lines + [words for kind, words in _IN_FORCE.items() if kind in self.events]

    def tallies(self) -> dict[str, float]:
        firsts = [self.players[seat].first_faction for seat in self.winners()]
        return {
            "rounds": self.round,
            "shootouts": self.shootouts,
            "games with a drought": bool(self.droughts),
            "deaths": sum(grave.game == self.number for grave in self.graves),
            "buildings standing": len(self.stickers),
            "posters left up": len(self.posters),
            **{f"won by {plural(each)}": firsts.count(each) / len(firsts) for each in FACTIONS},
        }

    def hide_from(self, seat: int | None) -> None:
        self.ballots = [who if by == seat else UNSEEN for by, who in enumerate(self.ballots)]

    def imagine(self, rng: Random) -> None:
        self.ballots = [rng.choice(self.dry) if who == UNSEEN else who for who in self.ballots]

    def bequeath(self, legacy: Frontier) -> None:
        legacy.cast = list(self.cast.values())
        legacy.torn_items += self._torn_items()
        legacy.items = [card for card in legacy.items if card not in self.torn]
        legacy.stickers = self.stickers
        legacy.posters = self.posters
        legacy.graves = self.graves
        legacy.restock()

    def chronicle(self) -> list[str]:
        game = self.number
        used = self._torn_items()
        return [
            *(f"{s.builder} built {s.name}." for s in self.stickers if s.game == game),
            *(f"{g.character.name} {g.fate}." for g in self.graves if g.game == game),
            *(f"{self.title(poster.card)} is still wanted." for poster in self.posters),
            *([f"Used up and torn: {listed(map(title, used))}."] if used else []),
        ]

    def _torn_items(self) -> list[str]:
        return [card for card in self.torn if kind_of(card) in ITEMS]

    def in_log(self, figure: int) -> str:
        return who(figure) if self.is_player(figure) else self.figures[figure].character.name
