"""Puts into words what the games have shown beyond doubt."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from tabletop.bots.policies import NEVER, Policy
from tabletop.playtest.probing.probes import Arena, Probe
from tabletop.playtest.probing.results import Finding
from tabletop.playtest.records import STAGES
from tabletop.playtest.shares import Share, strictness
from tabletop.playtest.summary import GameGroup
from tabletop.rules.words import counted, listed

TOO_STRONG = 1.3  # times a fair share
_AS_GOOD = 0.9  # times a fair share
_WORTH_HAVING = 2 / 3  # a kind pays if giving it up leaves less than this of a fair share
_DECISIVE = 0.8  # of the way from a fair share to winning every game
_SURELY_DECISIVE = 0.55
_MOST_NAMED = 8


def may_come_of(probe: Probe, fair: float) -> bool:
    """Whether more games might make a finding of it."""
    needed = _AS_GOOD * fair if _gives_up_one_kind(probe) else _too_strong(fair)
    return not probe.is_stuck and probe.share(1).high >= needed


def _too_strong(fair: float) -> float:
    """A team that wins most games can only halve its losses."""
    return min(TOO_STRONG * fair, (1 + fair) / 2)


def _gives_up_one_kind(probe: Probe) -> bool:
    return len(probe.policy) == 1 and probe.policy[0].how == NEVER


def findings(arena: Arena, probes: Sequence[Probe], tests: int) -> list[Finding]:
    """All the tests of a run share one 5% risk of a false finding."""
    plain = arena.plain
    z = strictness(tests + (plain.players + 1 if plain.has_rivals else 0))
    found = list(_of_probes(arena, probes, z))
    if plain.has_rivals:
        found += [*_of_seats(arena, z), *_decided_early(plain, z)]
    return [*found, *_ended_too_soon(plain)]


def _of_probes(arena: Arena, probes: Sequence[Probe], z: float) -> Iterator[Finding]:
    fair, has_rivals = arena.fair(z), arena.plain.has_rivals
    usual = f"a fair share is {fair.value:.0%}" if has_rivals else f"plain play wins {arena.fair()}"
    who = "a seat" if has_rivals or arena.plain.players == 1 else "a team"
    unit = "campaigns" if arena.length > 1 else "games"
    strong = [
        probe
        for probe in probes
        if probe.share(z).exceeds(fair) and probe.share().value >= _too_strong(fair.value)
    ]
    whole_kinds = arena.plain.whole_kinds()
    for probe in probes:
        share, policy = probe.share(), str(probe.policy)
        wins = f"wins {share} of {probe.games} {unit}, where {usual}."
        if probe in strong:
            parts = (other for other in strong if set(other.policy) < set(probe.policy))
            twins = (p for p in strong[: strong.index(probe)] if p.results == probe.results)
            if not any(other.share().value >= share.low for other in (*parts, *twins)):
                text = f"“{policy}” dominates: {who} that plays so {wins}"
                yield Finding("dominates", text, policy, probe.example)
        if (
            _gives_up_one_kind(probe)
            and (kind := probe.policy[0].kind) in whole_kinds
            and arena.has_given_up(probe, kind)
            and share.value >= _AS_GOOD * fair.value
            and probe.share(z).exceeds(fair, _WORTH_HAVING)
        ):
            text = f"“{kind}” never pays: {who} that gives it up {wins}"
            yield Finding("never pays", text, policy, probe.example)


def _of_seats(arena: Arena, z: float) -> Iterator[Finding]:
    plain, fair = arena.plain, arena.fair(z)
    games = [record for record in plain.finished if record.number == 1]  # later ones depend on them
    for seat in range(plain.players):
        results = [record.share(seat) for record in games]
        share = Share.of(results, z)
        if share.exceeds(fair) and share.value >= _too_strong(fair.value):
            yield Finding(
                "seat",
                f"Seat {seat} ({plain.game.seats[seat].name}) is favoured: it wins "
                f"{Share.of(results)} of {len(games)} games, "
                f"where a fair share is {fair.value:.0%}.",
            )


def _decided_early(plain: GameGroup, z: float) -> Iterator[Finding]:
    """Only half-way is tested. The earliest stage that is as decisive is then named."""
    games, fair = [record for record in plain.finished if record.number == 1], 1 / plain.players

    def kept(stage: int, z: float) -> Share:
        leaders = ((record, record.leaders[stage]) for record in games)
        return Share.of([fair if seat is None else r.share(seat) for r, seat in leaders], z)

    stage, decisive = STAGES // 2, fair + _DECISIVE * (1 - fair)
    half = kept(stage, z)
    if half.value < decisive or half.low < fair + _SURELY_DECISIVE * (1 - fair):
        return
    while stage > 0 and kept(stage - 1, z).value >= decisive:
        stage -= 1
    turn, turns = (round(median(r.turns[at] for r in games)) for at in (stage, STAGES))
    yield Finding(
        "decided",
        f"The game is decided by turn {turn} of about {turns}: the seat that leads then wins "
        f"{kept(stage, strictness(1))} of {len(games)} games.",
    )


def _ended_too_soon(plain: GameGroup) -> Iterator[Finding]:
    if early := [r for r in plain.finished if r.seats_moved < plain.players]:
        text = (
            "The game can end before every seat has moved: "
            f"it did in {len(early)} of {len(plain.finished)} games."
        )
        yield Finding("ends early", text, example=early[0].opens_with)


def notes(
    arena: Arena,
    probes: Sequence[Probe],
    screened: Sequence[Probe],
    found: Sequence[Finding],
    left_out: Mapping[str, int],
) -> list[str]:
    plain, said = arena.plain, []
    if screened and (untried := plain.untried_kinds()):
        said.append(f"The plain bot never tries {_quoted(untried)}, though it could.")
    if screened and (absent := [k for k in plain.unused_kinds() if k not in plain.untried_kinds()]):
        said.append(f"The plain bot was never offered {_quoted(absent)}.")
    fair, shown = arena.fair().value, {finding.sort for finding in found}
    unsure = [str(p.policy) for p in probes if p.share().value >= _too_strong(fair) > 0]
    if unsure and "dominates" not in shown:
        said.append(f"More games are needed to judge {_quoted(unsure)}, which may be too strong.")
    typed = [p for p in probes if not screened or p.policy in map(Policy.read, plain.game.probes)]
    if unmet := [str(rule) for p in typed for rule in p.policy if rule not in p.met]:
        said.append(f"No move on offer was of the kind in {_quoted(unmet)}.")
    if stuck := [str(probe.policy) for probe in (*probes, *screened) if probe.is_stuck]:
        said.append(f"Games were given up as endless under {_quoted(stuck)}.")
    if parts := [counted(count, what) for what, count in left_out.items() if count]:
        said.append(f"The budget left out {listed(parts)}.")
    return said


def _quoted(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*(f"“{name}”" for name in names[:_MOST_NAMED]), *more])
