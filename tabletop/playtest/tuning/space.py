"""The values that tuning may give each option."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from optuna import distributions

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.playtest.tuning.targets import ends_of
from tabletop.rules.game import Game
from tabletop.rules.options import Option, Value, describe

Space = dict[str, distributions.BaseDistribution]

_STEPS = 16  # across a range


def space_of(game: Game[Any], typed: Mapping[str, Sequence[str]]) -> tuple[Space, dict[str, Value]]:
    """What is searched, and what is fixed.

    Ranges and lists are searched. With none, so is every option that has limits and is not fixed.
    """
    known = describe(game.options)
    space: Space = {}
    fixed: dict[str, Value] = {}
    for key, given in typed.items():
        name = meant(key, known, f"{game.title} option")
        is_number = known[name].type in ("int", "float")
        ends = ends_of(given[0]) if is_number and len(given) == 1 else None
        read = [_value(known[name], name, text) for text in ends or given]
        if ends:
            if read[0] >= read[1]:
                raise BadInput(f"option {name} needs a rising range, not {given[0]!r}")
            space[name] = _between(known[name], *read)
        elif len(choices := list(dict.fromkeys(read))) > 1:
            space[name] = distributions.CategoricalDistribution(choices)
        else:
            fixed[name] = read[0]
    if not space:
        whole = ((name, _whole(option)) for name, option in known.items() if name not in fixed)
        space = {name: values for name, values in whole if values}
    if not space:
        advice = "give one a range, as in --option KEY=1..9" if known else "it has none"
        raise BadInput(f"--tune has no option of {game.title} to search: {advice}")
    return space, fixed


def _value(option: Option, name: str, text: str) -> Any:
    try:
        return option.read(text)
    except ValueError:
        raise BadInput(f"option {name} has to be {option.allowed()}, not {text!r}") from None


def _whole(option: Option) -> distributions.BaseDistribution | None:
    if option.choices or option.type == "bool":
        return distributions.CategoricalDistribution(option.choices or (False, True))
    if option.min is None or option.max is None:
        return None
    return _between(option, option.min, option.max)


def _between(option: Option, low: float, high: float) -> distributions.BaseDistribution:
    if option.type == "int":
        return distributions.IntDistribution(int(low), int(high))
    return distributions.FloatDistribution(low, high)


def nearest(usual: Mapping[str, Any], space: Space) -> dict[str, Value]:
    """The values in the space that are most like the usual ones, where the search begins."""
    found = {}
    for name, each in space.items():
        if isinstance(each, distributions.CategoricalDistribution):
            found[name] = usual[name] if usual[name] in each.choices else each.choices[0]
        elif usual[name] is not None:
            assert isinstance(each, distributions.IntDistribution | distributions.FloatDistribution)
            found[name] = min(each.high, max(each.low, usual[name]))
    return found


def neighbours(
    options: Mapping[str, Any], usual: Mapping[str, Value], space: Space
) -> Iterator[dict[str, Value]]:
    """With one option back at its usual value, and then with one number a step up or down."""
    yield from ({**options, name: value} for name, value in usual.items() if value != options[name])
    for name, each in space.items():
        if isinstance(each, distributions.IntDistribution | distributions.FloatDistribution):
            step = (each.high - each.low) / _STEPS
            step = max(1, round(step)) if isinstance(each, distributions.IntDistribution) else step
            for value in (options[name] - step, options[name] + step):
                if each.low <= value <= each.high:
                    yield rounded({**options, name: value}, space)


def rounded(chosen: Mapping[str, Any], space: Space) -> dict[str, Value]:
    """Numbers as a designer would write them: to about a hundredth of their range."""
    plain = dict(chosen)
    for name, each in space.items():
        if isinstance(each, distributions.FloatDistribution) and each.high > each.low:
            places = 2 - math.floor(math.log10(each.high - each.low))
            plain[name] = min(each.high, max(each.low, round(chosen[name], places)))
    return plain
