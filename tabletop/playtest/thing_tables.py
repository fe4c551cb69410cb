"""The figures for cards, parts, factions and openings, as rows and as JSON data."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletop.playtest import things
from tabletop.playtest.summary import GameGroup

_TITLES = {
    things.MOVE: "Kinds of move",
    things.THING: "Cards, parts and other things that moves name",
    things.OPENING: "Openings",
    things.DEALT: "Dealt by chance",
    things.HELD: "Held at the end",
}
_MOST_SHOWN = 100
_COLUMNS = ("sort", "name", "offered", "taken", "times_offered", "times_taken", "win_share")


def tables(group: GameGroup) -> Iterator[tuple[str, list[list[str]]]]:
    """A title and rows for each sort, with those most often taken first."""
    for sort, title in _TITLES.items():
        found = [thing for thing in group.things if thing.sort == sort]
        rows = [["", "Seats offered it", "Seats that took it", "Chances taken", "Their win share"]]
        rows += [
            [
                thing.name,
                str(thing.offered),
                str(thing.taken),
                f"{thing.times_taken:,} of {thing.times_offered:,}",
                str(thing.win_share) if thing.taken else "",
            ]
            for thing in found[:_MOST_SHOWN]
        ]
        if sort in (things.DEALT, things.HELD):
            rows = [["", "Seats", rows[0][-1]], *([row[0], row[2], row[-1]] for row in rows[1:])]
        if found:
            part = f"{_MOST_SHOWN} of " if len(found) > _MOST_SHOWN else ""
            yield f"{title} ({part}{len(found)})", rows


def as_data(group: GameGroup) -> list[dict[str, Any]]:
    return [
        {column: getattr(thing, column) for column in _COLUMNS[:-1]}
        | {
            "win_share": thing.win_share.value if thing.taken else None,
            "win_share_interval": list(thing.win_share[1:]),
        }
        for thing in group.things
    ]


def sheet(groups: Sequence[GameGroup]) -> Iterator[list[object]]:
    yield ["group", *_COLUMNS, "low", "high"]
    for group in groups:
        for thing in group.things:
            share = [round(end, 4) if thing.taken else "" for end in thing.win_share]
            yield [group.label, *(getattr(thing, column) for column in _COLUMNS[:-1]), *share]
