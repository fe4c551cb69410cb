"""Which policies are worth trying."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tabletop.bots.policies import ALWAYS, NEVER, OPEN, Policy, Rule
from tabletop.playtest import things
from tabletop.playtest.summary import GameGroup

_RAREST = 0.05  # of seats. A rule that changes fewer seats' play cannot be measured.


def single_rules(plain: GameGroup) -> list[Policy]:
    """Whole kinds come first. Things and openings then take turns, the commonest first."""
    seats = sum(len(record.census) for record in plain.records)
    reach: dict[Rule, tuple[bool, int, int]] = {}
    for thing in plain.things:
        affected = {
            things.MOVE: {NEVER: thing.taken, ALWAYS: thing.declined},
            things.THING: {NEVER: thing.taken, ALWAYS: thing.declined},
            things.OPENING: {OPEN: thing.declined},
        }
        for how, count in affected.get(thing.sort, {}).items():
            if count >= _RAREST * seats:
                reach[Rule(how, thing.name)] = (thing.sort != things.MOVE, -count, -thing.taken)
    turns: Counter[tuple[str, str]] = Counter()
    order = {}
    for rule in sorted(reach, key=lambda rule: (reach[rule], rule)):
        family = (rule.how, "" if rule.how == OPEN else rule.kind.partition(" ")[0])
        is_narrow = reach[rule][0]
        turns[family] += is_narrow
        order[rule] = (is_narrow, turns[family] / -reach[rule][1])
    return [Policy([rule]) for rule in sorted(order, key=order.__getitem__)]


def extensions(leaders: Sequence[Policy], partners: Sequence[Policy]) -> Iterator[Policy]:
    """Each leader with a partner's rules as well. Both are best first, and so is the result."""
    pairs = ((a, b) for a in range(len(leaders)) for b in range(len(partners)))
    for a, b in sorted(pairs, key=lambda pair: (pair[0] + 1) * (pair[1] + 1)):
        joined = Policy.of((*leaders[a], *partners[b]))
        openings = sum(rule.how == OPEN for rule in joined)
        if len(leaders[a]) < len(joined) == len({rule.kind for rule in joined}) and openings < 2:
            yield joined
