"""The numbers that rules.md takes from the game, as in {{option: most_stars}}."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain, shown, suggestion
from tabletop.inputs.spreadsheets import read_grids
from tabletop.match.inventory import inventory_of
from tabletop.match.public import Match, referee_of
from tabletop.prototypes import Prototype
from tabletop.prototypes.headings import headed
from tabletop.rules import Supply
from tabletop.rules.game import Game, modules_of
from tabletop.rules.options import describe

SOURCES = ("option", "sheet", "count", "code")

_SHEETS = (".csv", ".xlsx", ".ods")


class GameValues:
    def __init__(self, game: Game[Any] | Prototype) -> None:
        self._game = game

    def text_of(self, source: str, wanted: str) -> str:
        readers = (self._option, self._cell, self._count, self._constant)
        value = readers[SOURCES.index(source)](wanted)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return f"{value:.10g}"
        if not isinstance(value, int | str):
            raise BadInput(f"{shown(wanted)} is not one number or word")
        return str(value)

    def _option(self, wanted: str) -> object:
        options = describe(self._code("options").options)
        name = meant(wanted, options, "option")
        if options[name].default is None:
            raise BadInput(f"the option {name} has no fixed default")
        return options[name].default

    def _constant(self, wanted: str) -> object:
        """Such as LIMIT, turn.LIMIT or UNITS.scout.speed."""
        names = wanted.split(".")
        spaces = {each.__name__: vars(each) for each in modules_of(self._code("code"))}
        if own := {k: v for k, v in spaces.items() if names[1:] and k.endswith(f".{names[0]}")}:
            spaces, names = own, names[1:]
        found = [space[names[0]] for space in spaces.values() if names[0] in space]
        if not found:
            known = (name for space in spaces.values() for name in space if name.isupper())
            offer = suggestion(names[0], known, "name a constant of its code")
            raise BadInput(f"the game has no {shown(names[0])}; {offer}")
        if any(each is not found[0] and each != found[0] for each in found):
            raise BadInput(f"{names[0]} differs from file to file; write FILE.{names[0]}")
        value = found[0]
        for name in names[1:]:
            value = _part(value, name)
        return value

    def _cell(self, wanted: str) -> str:
        name, comma, heading = (each.strip() for each in wanted.rpartition(","))
        if not comma:
            raise BadInput("write a row's name and a heading, as in {{sheet: Comet, Cost}}")
        name = meant(name, dict.fromkeys(each for each, _ in self._rows), "row")
        rows = [cells for each, cells in self._rows if plain(each) == plain(name)]
        heading = meant(heading, dict.fromkeys(each for row in rows for each in row), "column")
        cells = list(dict.fromkeys(row[heading] for row in rows if row.get(heading)))
        if len(cells) != 1:
            fault = f"is {' in one row and '.join(cells[:2])} in another" if cells else "is blank"
            raise BadInput(f"the {heading} of {shown(name)} {fault}")
        return cells[0]

    def _count(self, wanted: str) -> int:
        """Of a component, or of a whole deck or set."""
        names = [name for each in self._supplies for name in (each.group, each.name) if name]
        name = meant(wanted, dict.fromkeys(names), "component")
        return sum(each.count for each in self._supplies if name in (each.group, each.name))

    @cached_property
    def _supplies(self) -> list[Supply]:
        if isinstance(self._game, Prototype):
            return self._game.supplies
        return inventory_of(referee_of(Match(self._game, seed=0, physics=self._game.needs_physics)))

    @cached_property
    def _rows(self) -> list[tuple[str, dict[str, str]]]:
        if isinstance(self._game, Prototype):
            return [(each.name, each.cells) for each in self._game.stock]
        files = sorted(path for path in self._game.folder.iterdir() if _is_sheet(path))
        return [row for path in files for row in _named_rows(path)]

    def _code(self, wanted: str) -> Game[Any]:
        if isinstance(self._game, Prototype):
            raise BadInput(f"a prototype has no {wanted}; take the number from its sheet")
        return self._game


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() in _SHEETS and not path.name.startswith(("~$", "."))


def _named_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """By the column Name, or else by the first."""
    for grid in read_grids(path):
        for row in headed(grid, None).rows.values():
            heading = next((each for each in row if plain(each) == "name"), next(iter(row)))
            yield row[heading], row


def _part(value: object, name: str) -> object:
    """An item by its key or index, or a field."""
    if isinstance(value, Mapping):
        items = {str(key): item for key, item in value.items()}
        return items[meant(name, items, "key")]
    if isinstance(value, list | tuple) and name.isdecimal() and int(name[:9]) < len(value):
        return value[int(name[:9])]
    return getattr(value, meant(name, (n for n in dir(value) if n[0] != "_"), "field"))
