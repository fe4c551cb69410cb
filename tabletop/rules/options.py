"""A game's options: declared as a typed struct, read from what people type."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct, inspect

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.inputs import values

Value = bool | int | float | str | None


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's settings, which give its new-game dialog and its `--option` flags.

    Fields are bool, int, float or a Literal of words, each with a default.

    `Annotated[int, Meta(ge=..., le=..., description=...)]` adds limits and help. A default of None
    leaves the value to the game.
    """


Chosen = TypeVar("Chosen", bound=Options)


class Option(Struct, frozen=True, omit_defaults=True):
    """One option, described for forms, listings and error messages."""

    type: str
    default: Value
    help: str = ""
    choices: tuple[str, ...] = ()
    min: float | None = None
    max: float | None = None

    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if self.type == "bool":
            return "yes or no"
        low = "" if self.min is None else f" from {self.min:g}"
        high = "" if self.max is None else f" to {self.max:g}"
        return ("a whole number" if self.type == "int" else "a number") + low + high

    def read(self, given: object) -> Value:
        """The value meant, or ValueError."""
        if given is None and self.default is None:
            return None
        if self.type == "bool":
            return values.truth(given)
        if self.choices:
            return values.choice(str(given), {word: word for word in self.choices})
        number = values.whole(str(given)) if self.type == "int" else values.number(str(given))
        if (self.min is None or number >= self.min) and (self.max is None or number <= self.max):
            return number
        raise ValueError(given)


def describe(options: type[Options]) -> dict[str, Option]:
    struct = inspect.type_info(options)
    assert isinstance(struct, inspect.StructType)
    return {field.name: _describe(field) for field in struct.fields}


def _describe(field: inspect.Field) -> Option:
    kind, about = field.type, ""
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.UnionType):
            kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
        else:
            about = (kind.extra_json_schema or {}).get("description", about)
            kind = kind.type
    match kind:
        case inspect.LiteralType():
            choices = sorted(map(str, kind.values), key=lambda word: word != field.default)
            return Option("choice", field.default, about, choices=tuple(choices))
        case inspect.IntType() | inspect.FloatType():
            name = "int" if isinstance(kind, inspect.IntType) else "float"
            return Option(name, field.default, about, min=kind.ge, max=kind.le)
        case inspect.BoolType():
            return Option("bool", field.default, about)
    raise BadInput(f"option {field.name} has to be a bool, an int, a float or a Literal of words")


def read_options(options: type[Chosen], given: Mapping[str, object], title: str) -> Chosen:
    if not given:
        return options()
    known = describe(options)
    chosen = {}
    for typed, value in given.items():
        name = meant(str(typed), known, f"{title} option")
        try:
            chosen[name] = known[name].read(value)
        except ValueError:
            allowed = known[name].allowed()
            raise BadInput(f"option {name} has to be {allowed}, not {value!r}") from None
    try:
        return msgspec.convert(chosen, options)
    except msgspec.ValidationError as error:  # from the options' own __post_init__
        raise BadInput(f"{title} cannot be played with those options: {error}") from None
