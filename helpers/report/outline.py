"""The report as headings, paragraphs, tables and pictures, ready for a terminal or a page."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arithmetic.inputs import Array
from .cases import Cases
from .estimates import Estimate
from .findings import Finding
from .measure import Comparison, Part, Result
from .wording import NAMES, amount, counted, in_prose, limits, number, p_text

MOST_CLASSES_SHOWN = 20


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: list[str] | list[Finding]


@dataclass(frozen=True)
class Grid:
    """The first cell of each row is its heading. `drawn` marks a table that a picture repeats."""

    caption: str
    head: list[str]
    rows: Sequence[Sequence[str | Estimate]]
    drawn: bool = False


@dataclass(frozen=True)
class Pictures:
    """`name` is a function of figures.py, which a terminal never needs to import."""

    name: str


Block = str | Heading | Bullets | Grid | Pictures


def outline(
    cases: Cases, results: list[Result], comparisons: list[Comparison], found: list[Finding]
) -> Iterator[Block]:
    classes = f"{len(cases.labels):,} classes"
    if cases.positive is not None:
        positives, negatives = cases.sizes
        classes = f"{positives:,} positive ({cases.positive!r}) and {negatives:,} negative"
    yield f"{counted(len(cases.truth), 'row')} used, {cases.left_out:,} left out: {classes}."
    yield from (Heading("Findings"), Bullets(found))
    yield from (Heading("How the data was read"), Bullets(cases.notes))
    yield from _matrices(cases, results)
    yield from _metrics(cases, results)
    if any(result.sweeps for result in results) and np.ptp(cases.truth):
        yield from (Heading("ROC and precision-recall curves"), Pictures("curves"))
        if len(cases.labels) > MOST_CLASSES_SHOWN:
            yield f"Curves are drawn for the first {MOST_CLASSES_SHOWN} classes."
    yield from _calibration(cases, results)
    yield from _costs(results)
    if len(results) > 1:
        yield from _comparisons(comparisons)
    if cases.groups:
        yield Heading("Subgroups")
        for result in results:
            caption = f"{result.model.name}, by {cases.group_column}"
            yield from _parts(caption, "Group", result.groups)


def _matrices(cases: Cases, results: list[Result]) -> Iterator[Block]:
    tables = [(r.model.name, r.matrix.table) for r in results if r.matrix is not None]
    if not tables:
        return
    yield Heading("Confusion matrix")
    if len(cases.labels) > MOST_CLASSES_SHOWN:
        yield from (_commonest_mistakes(name, table, cases.labels) for name, table in tables)
        return
    yield Pictures("matrices")
    for name, table in tables:
        rows = [
            [label, *(f"{count:,}" for count in row)]
            for label, row in zip(cases.labels, table.tolist(), strict=True)
        ]
        caption = f"{name} (rows actual, columns predicted)"
        yield Grid(caption, ["", *cases.labels], rows, drawn=True)


def _commonest_mistakes(name: str, table: Array, labels: list[str]) -> Grid:
    wrong = table - np.diag(np.diag(table))
    worst = np.argsort(-wrong, axis=None, kind="stable")[:MOST_CLASSES_SHOWN]
    pairs = [divmod(int(cell), len(labels)) for cell in worst if wrong.flat[cell]]
    rows = [[labels[a], labels[b], f"{wrong[a, b]:,}"] for a, b in pairs]
    caption = f"{name}: the commonest mistakes (the JSON holds the whole matrix)"
    return Grid(caption, ["Actual", "Predicted", "Cases"], rows)


def _metrics(cases: Cases, results: list[Result]) -> Iterator[Block]:
    yield Heading("Metrics")
    rows: list[list[str | Estimate]] = []
    for metric, title in NAMES.items():
        if known := [r.metrics[metric] for r in results if metric in r.metrics]:
            cells = [result.metrics.get(metric, "-") for result in results]
            macro = "Macro " * (metric == "auc" and cases.positive is None)
            rows.append([macro + title, *cells, number(known[0].baseline)])
    head = ["Metric", *(result.model.name for result in results), "Doing nothing"]
    yield Grid("Each value with its 95% interval", head, rows)
    majority = cases.labels[cases.sizes.argmax()]
    brier = " For the Brier score, lower is better." * any(r.calibration for r in results)
    yield (
        f"Doing nothing means always answering {majority!r}, or scoring every case with the "
        "classes' shares. The intervals assume independent cases that played no part in "
        f"training or tuning.{brier}"
    )
    yield from _gaps([(name, e) for result in results for name, e in result.metrics.items()])
    for result in results:
        if result.classes:
            caption = f"{result.model.name}, each class against the rest"
            yield from _parts(caption, "Class", result.classes)


def _parts(caption: str, kind: str, parts: list[Part]) -> Iterator[Block]:
    metrics = list(dict.fromkeys(name for part in parts for name in part.metrics))
    positives = ["Positives"] * (parts[0].positives is not None)
    rows: list[list[str | Estimate]] = [
        [
            part.name,
            *(f"{count:,}" for count in (part.cases, part.positives) if count is not None),
            *(part.metrics.get(name, "-") for name in metrics),
        ]
        for part in parts
    ]
    yield Grid(caption, [kind, "Cases", *positives, *(NAMES[name] for name in metrics)], rows)
    yield from _gaps([pair for part in parts for pair in part.metrics.items()])


def _gaps(estimates: list[tuple[str, Estimate]]) -> Iterator[Block]:
    """Why a table says "undefined" or "no interval", once for each reason."""
    reasons: dict[tuple[str, str], dict[str, None]] = {}
    for name, estimate in estimates:
        if estimate.reason:
            gap = "Undefined" if math.isnan(estimate.value) else limits(estimate).capitalize()
            reasons.setdefault((gap, estimate.reason), {})[NAMES[name]] = None
    if reasons:
        yield Bullets([f"{gap} ({', '.join(of)}): {why}." for (gap, why), of in reasons.items()])


def _calibration(cases: Cases, results: list[Result]) -> Iterator[Block]:
    if not any(result.calibration for result in results):
        return
    yield Heading("Calibration")
    if cases.positive is None:
        yield "Cases are put into bins by the probability of their likeliest class."
    else:
        yield "Scores between 0 and 1 are taken to be probabilities, and cases are put into bins."
    yield Pictures("reliability")
    share = "Share right" if cases.positive is None else "Share positive"
    for result in results:
        if rows := [(number(b.promised), f"{b.cases:,}", b.happened) for b in result.calibration]:
            yield Grid(result.model.name, ["Mean score", "Cases", share], rows, drawn=True)


def _costs(results: list[Result]) -> Iterator[Block]:
    costs = [result.costs for result in results if result.costs is not None]
    if not costs:
        return

    def row(title: str, name: str, worded: Callable[[float], str] = amount) -> list[str]:
        values = (getattr(cost, name) for cost in costs)
        return [title, *("-" if value is None else worded(value) for value in values)]

    def threshold(value: float) -> str:
        return "flag nothing" if math.isinf(value) else repr(value)

    rows = [
        row("Cost of flagging nothing", "flag_nothing"),
        row("Cost of flagging everything", "flag_everything"),
        row("Cost as predicted now", "current"),
        row("Cost at the cheapest threshold", "cheapest"),
        row("Cheapest threshold", "cheapest_threshold", threshold),
        row("Threshold for calibrated probabilities", "threshold_if_calibrated", number),
    ]
    yield Heading("Costs")
    yield Grid("Totals over the rows used", ["", *(r.model.name for r in results)], rows)
    yield (
        f"A false positive costs {amount(costs[0].per_fp)} and a false negative "
        f"{amount(costs[0].per_fn)}. A cheapest threshold needs scores, and is chosen on these "
        "same rows, which flatters its cost."
    )


def _comparisons(comparisons: list[Comparison]) -> Iterator[Block]:
    yield Heading("Paired comparison")
    if not comparisons:
        yield "These models share no metric, so they cannot be compared. Give a threshold."
        return
    rows = [
        [
            f"{c.first} minus {c.second}",
            in_prose(c.metric),
            "+" * (c.difference > 0) + number(c.difference),
            f"{c.test}, {p_text(c.p_value)}",
        ]
        for c in comparisons
    ]
    caption = "On the same rows. The more tests, the likelier a small p-value by luck"
    yield Grid(caption, ["Models", "Metric", "Difference", "Test"], rows)
