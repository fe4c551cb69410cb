"""What the text in a spreadsheet's cell means, given the type of its column."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from msgspec import inspect

from tabletop.errors import BadInput
from tabletop.spelling import shown, suggestion

Numeric = inspect.IntType | inspect.FloatType
Readable = Numeric | inspect.StrType | inspect.BoolType | inspect.LiteralType | inspect.EnumType

# Spreadsheets save a truth in their user's language.
_YES = "true yes y x on 1 wahr vrai verdadero verdadeiro vero waar"
_NO = "false no n off 0 falsch faux falso onwaar"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

_LONGEST_NUMBER = 40
_LOOKALIKES = str.maketrans("\u2212\u2013\uff0d\uff0e\uff0c\u202f\u2009\u2019", "---.,  '")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} '])\d{{3}}(\2\d{{3}})*)"
        rf"([{mark}]\d*)?([eE][+-]?\d{{1,2}})?( ?%)?"
    )
    for mark, other in (".,", ",.")
}
"""By its decimal mark."""


def readings(cell: str) -> dict[str, Decimal]:
    """The number that it is with each decimal mark, where it is one."""
    text = cell[: _LONGEST_NUMBER + 1].translate(_LOOKALIKES)
    return {
        mark: Decimal(re.sub(rf"[^\deE{mark}+-]", "", text).replace(",", "."))
        / (100 if text.endswith("%") else 1)
        for mark, form in _NUMBER.items()
        if len(text) <= _LONGEST_NUMBER and form.fullmatch(text)
    }


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """Those that a file's numbers prove it to use, as 0,5 does and 1,250 does not."""
    return {mark for found in map(readings, numbers) if len(found) == 1 for mark in found}


def read(cell: str, kind: inspect.Type, marks: set[str]) -> object:
    match kind:
        case inspect.IntType():
            return _whole(marks, cell)
        case inspect.FloatType():
            return float(_number(marks, cell))
        case inspect.BoolType():
            return _truth(cell)
        case inspect.LiteralType():
            return _choice({str(value): value for value in kind.values}, cell)
        case inspect.EnumType():
            named = {name.lower(): member.value for name, member in kind.cls.__members__.items()}
            return _choice(named | {str(value): value for value in named.values()}, cell)
    return cell


def _number(marks: set[str], cell: str) -> Decimal:
    found = readings(cell)
    if not found:
        raise BadInput(f"it has to be a number, not {shown(cell)}")
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if len(marks) == 1:
        return found[min(marks)]
    raise _two_ways(cell)


def _whole(marks: set[str], cell: str) -> int:
    number, found = _number(marks, cell), readings(cell).values()
    if abs(number) < max(map(abs, found)):  # 2.000 is hardly ever a way to write 2
        raise _two_ways(cell)
    if number != int(number):
        raise BadInput(f"it has to be a whole number, not {shown(cell)}")
    return int(number)


def _two_ways(cell: str) -> BadInput:
    small, large = (f"{each.normalize():f}" for each in sorted(readings(cell).values(), key=abs))
    advice = "save it with no thousands separator, or with other than three decimals"
    return BadInput(f"{shown(cell)} could be {large} or {small}; {advice}")


def _truth(cell: str) -> bool:
    if (truth := _TRUTHS.get(_loosely(cell))) is None:
        raise BadInput(f"it has to be yes or no, not {shown(cell)}")
    return truth


def _choice(choices: dict[str, object], cell: str) -> object:
    if cell in choices:
        return choices[cell]
    alike = {value for name, value in choices.items() if _loosely(name) == _loosely(cell)}
    if len(alike) != 1:
        raise BadInput(f"it cannot be {shown(cell)}; {suggestion(cell, choices)}")
    return alike.pop()


def _loosely(word: str) -> str:
    """Unlike in a name, the dash in -1 or A- counts."""
    folded = unicodedata.normalize("NFKC", word).translate(_LOOKALIKES).casefold()
    return re.sub(r"(?<=[^\W_])[\s_-]+(?=[^\W_])", " ", folded)
