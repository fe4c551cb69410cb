"""What is printed in a new box: the cards, the mats and the stickers."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta

from tabletop.rules import UNSEEN, Options, one_of

RESOURCES = ("food", "water", "oil", "ore", "timber", "tech")
MONEY, MILITARY = "money", "military"
KINDS = (*RESOURCES, MONEY, MILITARY)
SIDES = ("aye", "nay")
DECK = dict.fromkeys(RESOURCES, 12) | {MONEY: 20, MILITARY: 12}
SMALLEST_DECK = 70
SPACES = 13
SHIFT_SPACES = 3
SPACE_RACE_POINTS = 5

Kind = Annotated[str, one_of(*KINDS)]
Side = Annotated[str, one_of(*SIDES)]


class Variant(Options, frozen=True):
    clocks: Annotated[
        bool, Meta(description="Deal freely while the sand runs. Off is a house rule: take turns")
    ] = True
    seconds: Annotated[int, Meta(ge=5, le=900, description="How long a sand timer runs")] = 120
    laps: Annotated[int, Meta(ge=1, le=3, description="Laps to a timer, with clocks off")] = 1
    extra_cards: Annotated[
        int, Meta(ge=0, le=9, description="Cards a round beyond one per nation (9 count as 8)")
    ] = 4
    agenda_points: Annotated[int, Meta(ge=0, le=30, description="For a fulfilled Agenda")] = 8


class Print(NamedTuple):
    """A nation's mat before any sticker. Its word stands for it in moves."""

    word: str
    influence: int
    icons: dict[str, int]
    agenda: str


PRINTS = (
    Print("aldoria", 1, {"food": 4, "tech": 4, "ore": 3, "water": 3}, "conquest"),
    Print("brevia", 1, {"water": 4, "timber": 4, "oil": 4, "food": 4}, "peace"),
    Print("corvane", 3, {"oil": 3, "ore": 3}, "statecraft"),
    Print("dunmark", 2, {"ore": 3, "timber": 3, "food": 2}, "opposition"),
    Print("estrel", 2, {"timber": 3, "water": 3, "tech": 1}, "arsenal"),
    Print("faloria", 1, {"tech": 4, "oil": 4, "timber": 3, "ore": 3}, "consensus"),
    Print("gavrin", 3, {"tech": 3, "food": 2}, "industry"),
    Print("halcya", 2, {"food": 3, "oil": 3, "water": 1}, "commerce"),
    Print("istrana", 3, {"water": 3, "ore": 2}, "diversity"),
)
MAT_NUMBERS = {mat.word: number for number, mat in enumerate(PRINTS)}

AGENDAS = {
    "diversity": "Hold all six resources",
    "peace": "Never raid, and end with no Military",
    "arsenal": "Hold more Military than any other nation",
    "treasury": "Hold more Money than any other nation",
    "statecraft": "Have 2 of your proposals passed",
    "consensus": "Vote Aye on 5 proposals that pass",
    "monopoly": "Hold 6 of one resource",
    "commerce": "Trade both ways with 3 nations",
    "conquest": "Make 2 raids",
    "green": "Hold 3 Timber and no Oil",
    "granary": "Hold 3 Food and 3 Water",
    "industry": "Hold 2 Oil, 2 Ore and 2 Tech",
    "opposition": "Vote Nay on 4 proposals that fail",
    "envy": "Hold more cards than either neighbour",
}

SHIFTS = {
    "drought": "Each round, one Food is discarded",
    "militarization": "Each round, The Floor swaps a card for a Military",
    "wildfire": "Each round, one Timber is discarded",
    "boom": "Each round, 2 more cards turn up",
    "recession": "Each round, 2 fewer cards turn up",
    "foreign-aid": "Each round, the smallest hand is given a card",
    "corruption": "Each round, The Floor takes one Money",
    "arms-treaty": "No raids before a round's first proposal",
    "open-borders": "Any nation can be raided",
    "open-books": "Every hand lies face up",
    "oil-shock": "Each Oil scores 1 more, for everyone",
    "space-race": f"More Tech than any other nation scores {SPACE_RACE_POINTS}",
}


def title(word: str) -> str:
    return word.replace("-", " ").title()


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=(*KINDS, UNSEEN).index)


def worded(cards: Iterable[str]) -> str:
    """Such as "2 Food, 1 Oil"."""
    counts = Counter(in_order(cards)).items()
    words = (f"{n} {'unseen' if kind == UNSEEN else title(kind)}" for kind, n in counts)
    return ", ".join(words) or "nothing"
