"""Which policies are worth trying."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from tabletop.bots.policies import ALWAYS, CHASE, FLEE, NEVER, OPEN, Policy, Rule
from tabletop.playtest import things
from tabletop.playtest.summary import GameGroup

_RAREST = 0.05  # of seats. A rule that changes fewer seats' play cannot be measured.
_ROAMING = 2  # moves to a cell, for each seat in a game
_MOST_WAYS_TO_ROAM = 2
_MOST_IN_A_SHOP = 40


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
    for rule in sorted(
        reach, key=lambda rule: (reach[rule][:2], rule.how != NEVER, reach[rule], rule)
    ):
        family = (rule.how, "" if rule.how == OPEN else rule.kind.partition(" ")[0])
        is_narrow = reach[rule][0]
        turns[family] += is_narrow
        order[rule] = (is_narrow, turns[family] / -reach[rule][1])
    roaming = [Rule(how, verb) for verb in _ways_to_roam(plain) for how in (FLEE, CHASE)]
    rules = sorted(order, key=order.__getitem__)
    whole = sum(not is_narrow for is_narrow, _ in order.values())
    return [Policy([rule]) for rule in (*rules[:whole], *roaming, *rules[whole:])]


def _ways_to_roam(plain: GameGroup) -> list[str]:
    """The commonest first words of moves that name a cell."""
    seats = [choices for record in plain.records for choices in record.census]
    counts = sum((choices.located for choices in seats), Counter[str]())
    common = counts.most_common(_MOST_WAYS_TO_ROAM * plain.has_rivals)
    return [verb for verb, count in common if count >= _ROAMING * len(seats)]


def kits(plain: GameGroup) -> list[Policy]:
    """Pairs of things from a shop that opens the game and that the plain bot walks past.

    A kit is no use in parts, so no search from single rules would reach it. Each is played in the
    usual way and also in flight, without the plain bot's own opening, which might undo it.
    """
    openings = [thing for thing in plain.things if thing.sort == things.OPENING]
    usual = {thing.name.partition(" ")[0] for thing in openings if thing.taken}
    instead = [Rule(NEVER, verb) for verb in sorted(usual)]
    styles = [[], *([Rule(FLEE, verb)] for verb in _ways_to_roam(plain)[:1])]
    named = {thing.name for thing in plain.things if thing.sort == things.THING}
    found = []
    for verb in plain.untried_kinds():
        shop = [t.name for t in openings if t.name in named and t.name.startswith(f"{verb} ")]
        for pair in combinations(shop[:_MOST_IN_A_SHOP], 2):
            wanted = [Rule(ALWAYS, name) for name in pair]
            found += [Policy.of([*wanted, *instead, *style]) for style in styles]
    Random(0).shuffle(found)
    return found


def extensions(leaders: Sequence[Policy], partners: Sequence[Policy]) -> Iterator[Policy]:
    """Each leader with a partner's rules as well. Both are best first, and so is the result."""
    pairs = ((a, b) for a in range(len(leaders)) for b in range(len(partners)))
    for a, b in sorted(pairs, key=lambda pair: (pair[0] + 1) * (pair[1] + 1)):
        joined = Policy.of((*leaders[a], *partners[b]))
        openings = sum(rule.how == OPEN for rule in joined)
        if len(leaders[a]) < len(joined) == len({rule.kind for rule in joined}) and openings < 2:
            yield joined


def reductions(policies: Sequence[Policy]) -> Iterator[Policy]:
    """Each without one of its rules, which may have been only a passenger."""
    for policy in policies:
        if len(policy) > 1:
            yield from map(Policy.of, combinations(policy, len(policy) - 1))
