"""Probes and their findings as lines, as rows and as JSON data."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletop.playtest.probing.probes import Probe
from tabletop.playtest.probing.results import Probing


def verdict(probing: Probing) -> str:
    count, policies = len(probing.findings), len(probing.screened or probing.probes)
    found = f"{count} finding{'s' * (count > 1)}" if count else "Nothing was found"
    tried = "1 policy" if policies == 1 else f"{policies} policies"
    return f"{found}, from {probing.games:,} games of {tried}."


def lines(probing: Probing) -> Iterator[str]:
    yield f"{probing.label}. {verdict(probing)}"
    yield from (f"* {finding.text}" for finding in probing.findings)
    yield from (f"  {note}" for note in probing.notes)


def _ratio(probing: Probing, probe: Probe) -> float | None:
    return probe.share().value / probing.fair.value if probing.fair.value else None


def rows(probing: Probing, probes: Sequence[Probe]) -> list[list[str]]:
    plain = f"Times the plain {probing.fair.value:.0%}"
    return [["Policy", "Win share", plain, "Games", "Changed a move in"]] + [
        [
            str(probe.policy),
            str(probe.share()),
            "" if (ratio := _ratio(probing, probe)) is None else f"{ratio:.2f}",
            f"{probe.games} ({probe.stalled} given up)" if probe.stalled else str(probe.games),
            str(probe.differed),
        ]
        for probe in probes
    ]


def _data(probing: Probing, probe: Probe) -> dict[str, Any]:
    share = probe.share()
    return {
        "variant": probing.label,
        "policy": str(probe.policy),
        "win_share": share.value,
        "win_share_interval": [share.low, share.high],
        "fair_share": probing.fair.value,
        "times_fair_share": _ratio(probing, probe),
        "games": probe.games,
        "games_changed": probe.differed,
        "games_given_up": probe.stalled,
        "open_with": probe.example,
    }


def as_data(probings: Sequence[Probing]) -> dict[str, Any]:
    if not probings:
        return {}
    return {
        "findings": [{"variant": p.label, **f._asdict()} for p in probings for f in p.findings],
        "probes": [_data(each, probe) for each in probings for probe in each.probes],
        "screened": [_data(each, probe) for each in probings for probe in each.screened],
        "probe_notes": [note for each in probings for note in each.notes],
    }


def sheet(probings: Sequence[Probing]) -> Iterator[list[object]]:
    figures = ("win_share", "low", "high", "fair_share", "games", "games_changed", "games_given_up")
    yield ["group", "stage", "policy", *figures, "open_with"]
    for each in probings:
        for stage, probes in (("measured", each.probes), ("screened", each.screened)):
            for probe in probes:
                shares = (round(share, 4) for share in (*probe.share(), each.fair.value))
                counts = (probe.games, probe.differed, probe.stalled)
                yield [each.label, stage, str(probe.policy), *shares, *counts, probe.example]
