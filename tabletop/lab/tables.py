"""Results as rows, for the terminal, the report and spreadsheets."""

from collections.abc import Iterable, Iterator

from tabletop.inputs.values import measure
from tabletop.lab.figures import PERCENT, Figure, Findings
from tabletop.lab.results import Outcome, Results
from tabletop.lab.searching import FRESH

Rows = list[list[str]]


def figure_rows(results: Results) -> Rows:
    """A row for each case, or with only one case, for each figure."""
    if results.calibration:
        return [["Check", "Result"], *([o.label, o.findings.answer] for o in results.outcomes)]
    labels = {key: f.label for each in results.outcomes for key, f in each.findings.figures.items()}
    if not results.headings:
        found = (f for each in results.outcomes for f in each.findings.figures.values())
        return [["Figure", "Value"], *([figure.label, str(figure)] for figure in found)]
    return [
        ["Case", *results.headings, *labels.values()],
        *(
            [str(o.number), *map(str, o.case.settings), *_cells(o.findings.figures, labels)]
            for o in in_order(results)
        ),
    ]


def in_order(results: Results) -> list[Outcome]:
    """A search's cases by their values, with those on fresh seeds last."""
    if not results.sought:
        return results.outcomes
    return sorted(results.outcomes, key=lambda o: (o.label.endswith(FRESH), amount_of(o)))


def amount_of(outcome: Outcome) -> float:
    """Its value in a search."""
    return measure(outcome.label.removesuffix(f", {FRESH}"))[0]


def share_tables(results: Results) -> list[Rows]:
    return [_share_rows(results, tables) for tables in sharings(results)]


def sharings(results: Results) -> list[list[tuple[Outcome, Findings]]]:
    """Each table of shares, in every case that has it. Of a search, only the telling case's."""
    alike: dict[str, list[tuple[Outcome, Findings]]] = {}
    for outcome in [results.telling] if results.sought else results.outcomes:
        for table in outcome.findings.tables:
            alike.setdefault(table.about, []).append((outcome, table))
    return list(alike.values())


def _share_rows(results: Results, tables: list[tuple[Outcome, Findings]]) -> Rows:
    names = dict.fromkeys(name for _, table in tables for name in table.shares)
    first = tables[0][1]
    if first.is_by_piece:
        heads = [f"{first.about} ({o.label})" if o.label else first.about for o, _ in tables]
        cells = ([name, *(str(t.shares.get(name, "")) for _, t in tables)] for name in names)
        return [["Piece", *heads], *cells]
    if results.calibration:
        rows = ([n, str(f), f"{first.expected[n]:.1%}"] for n, f in first.shares.items())
        return [[first.about, "Simulated", "Counted"], *rows]
    if len(tables) == 1:
        share = f"Share ({label})" if (label := tables[0][0].label) else "Share"
        return [[first.about, share], *([name, str(f)] for name, f in first.shares.items())]
    if len(names) > 2 * len(first.shares) + 8:  # as where a sweep moves the bins
        rows = (
            [o.label, ", ".join(f"{n}: {f.brief}" for n, f in table.shares.items())]
            for o, table in tables
        )
        return [["Case", first.about], *rows]
    return [
        [first.about, *names],
        *([o.label, *_cells(table.shares, names)] for o, table in tables),
    ]


def _cells(found: dict[str, Figure], keys: Iterable[str]) -> list[str]:
    return [str(found.get(key, "")) for key in keys]


def summary_csv(results: Results) -> Iterator[list[object]]:
    yield ["case", *results.headings, "figure", "value", "low", "high", "unit", "note"]
    for figure in results.calibration.fitted.values() if results.calibration else ():
        yield ["", "", *_numbers(figure.label, figure)]
    if results.sought and (value := results.sought.found):
        yield ["", "", *_numbers(value.label, value)]
    for each in results.outcomes:
        found = each.findings
        named = [(figure.label, figure) for figure in found.figures.values()]
        named += [(f"{t.about}: {name}", f) for t in found.tables for name, f in t.shares.items()]
        yield from ([each.number, *each.case.settings, *_numbers(*pair)] for pair in named)


def _numbers(label: str, figure: Figure) -> list[object]:
    scale = 100 if figure.unit == PERCENT else 1
    values = (figure.value, figure.low, figure.high)
    return [
        label,
        *(v if v is None else _short(v * scale) for v in values),
        figure.unit,
        figure.note,
    ]


def trials_csv(results: Results) -> Iterator[list[object]]:
    """Case and trial are apart, since a spreadsheet would read the name 1.10 as 1.1."""
    trials = [trial for each in results.outcomes for trial in each.trials]
    keys = dict.fromkeys(key for trial in trials for key in (*trial.values, *trial.tally))
    yield ["case", "trial", *results.headings, *keys, "fault"]
    for each in results.outcomes:
        for number, trial in enumerate(each.trials, start=1):
            values = (_short(trial.values.get(key, trial.tally.get(key))) for key in keys)
            yield [each.number, number, *each.case.settings, *values, trial.fault]


def _short(value: float | str | None) -> float | str | None:
    return float(f"{value:.6g}") if isinstance(value, float) else value
