"""Everything that the report computes, from the lessons' own arithmetic."""

from dataclasses import dataclass, field
from decimal import ROUND_FLOOR, Context
from itertools import combinations

import numpy as np

from .. import uncertainty
from ..arithmetic.counts import Counts
from ..arithmetic.inputs import Array
from ..arithmetic.matrix import ConfusionMatrix
from ..arithmetic.sweep import Sweep
from . import estimates
from .cases import Cases
from .estimates import Estimate, Metrics
from .models import Model
from .options import Options

CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Part:
    """One class or one group. `positives` is None where no class is the positive one."""

    name: str
    cases: int
    positives: int | None
    metrics: Metrics


@dataclass(frozen=True)
class Bin:
    cases: int
    promised: float
    happened: Estimate


@dataclass(frozen=True)
class Costs:
    """Totals over the rows used. An infinite threshold flags nothing."""

    per_fp: float
    per_fn: float
    flag_nothing: float
    flag_everything: float
    current: float | None
    cheapest: float | None
    cheapest_threshold: float | None
    threshold_if_calibrated: float | None


@dataclass
class Result:
    model: Model
    matrix: ConfusionMatrix | None = None
    counts: Counts | None = None
    metrics: Metrics = field(default_factory=dict)
    p_against_majority: float | None = None
    sweeps: dict[int, Sweep] = field(default_factory=dict)
    calibration: list[Bin] = field(default_factory=list)
    costs: Costs | None = None
    classes: list[Part] = field(default_factory=list)
    groups: list[Part] = field(default_factory=list)


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    metric: str
    test: str
    difference: float
    p_value: float


def measure(cases: Cases, model: Model, options: Options) -> Result:
    options.progress(f"Measuring {model.name!r}")
    result, truth, binary = Result(model), cases.truth, cases.positive is not None
    sizes = cases.sizes
    if model.predicted is not None:
        table = ConfusionMatrix.from_labels(truth, model.predicted, range(len(sizes))).table
        result.matrix = ConfusionMatrix(table, cases.labels)
        result.counts = result.matrix.per_class[0] if binary else None
        result.metrics = estimates.label_metrics(result.matrix, binary)
        majority = np.full_like(truth, sizes.argmax())
        result.p_against_majority = uncertainty.mcnemar(truth, model.predicted, majority).p_value
    aucs = {}
    for code, scores in model.scores.items():
        result.sweeps[code] = Sweep.from_scores(truth == code, scores)
        aucs[code] = estimates.auc(truth == code, scores)
    if aucs and binary:
        result.metrics["auc"] = aucs[0]
        result.metrics["average_precision"] = estimates.average_precision(result.sweeps[0])
    elif aucs:
        result.metrics["auc"] = estimates.macro_auc(list(aucs.values()))
    if model.probabilities:
        losses = sum((scores - (truth == code)) ** 2 for code, scores in model.scores.items())
        shares = sizes[list(model.scores)] / len(truth)
        baseline, worst = float(shares @ (1 - shares)), 1 if binary else 2
        result.metrics["brier"] = estimates.brier(np.asarray(losses), baseline, worst)
        result.calibration = _bins(*_promises(cases, model))
    if result.matrix is not None and not binary:
        per_class = result.matrix.per_class
        for code, label in enumerate(cases.labels):
            metrics = estimates.of_counts(per_class[code], "precision", "recall", "f1")
            metrics |= {"auc": aucs[code]} if code in aucs else {}
            result.classes.append(Part(label, int(sizes[code]), None, metrics))
    if options.cost_fp is not None and options.cost_fn is not None:
        result.costs = _costs(result, sizes, options.cost_fp, options.cost_fn)
    result.groups = [_group(name, rows, cases, model) for name, rows in cases.groups.items()]
    return result


def _promises(cases: Cases, model: Model) -> tuple[Array, Array]:
    """What happened and its probability: the positive class, or else each case's likeliest."""
    if cases.positive is not None:
        return cases.truth == 0, model.scores[0]
    table = np.array(list(model.scores.values()))
    return np.array(list(model.scores))[table.argmax(axis=0)] == cases.truth, table.max(axis=0)


def _bins(happened: Array, promised: Array) -> list[Bin]:
    """The bins of scikit-learn's calibration_curve, with the sizes that it does not return."""
    place = np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1].searchsorted(promised)
    sizes, hits, sums = (np.bincount(place, weights) for weights in (None, happened, promised))
    return [
        Bin(int(size), float(total / size), estimates.proportion(int(hit), int(size)))
        for size, hit, total in zip(sizes, hits, sums, strict=True)
        if size
    ]


def _costs(result: Result, sizes: Array, fp: float, fn: float) -> Costs:
    current = None if result.counts is None else result.counts.fp * fp + result.counts.fn * fn
    cheapest = threshold = None
    if sweep := result.sweeps.get(0):
        totals = sweep.counts.fp * fp + sweep.counts.fn * fn
        cheapest, threshold = float(totals.min()), _shortened(sweep, int(totals.argmin()))
    theory = fp / (fp + fn) if result.model.probabilities else None
    return Costs(
        fp, fn, int(sizes[0]) * fn, int(sizes[1]) * fp, current, cheapest, threshold, theory
    )


def _group(name: str, rows: Array, cases: Cases, model: Model) -> Part:
    truth, binary, metrics = cases.truth[rows], cases.positive is not None, {}
    if model.predicted is not None:
        predicted = model.predicted[rows]
        metrics["accuracy"] = estimates.proportion(int((predicted == truth).sum()), len(rows))
        if binary:
            counts = Counts.from_labels(truth == 0, predicted == 0)
            metrics |= estimates.of_counts(counts, "recall", "fpr", "precision")
    if binary and model.scores:
        metrics["auc"] = estimates.auc(truth == 0, model.scores[0][rows])
    return Part(name, len(rows), int((truth == 0).sum()) if binary else None, metrics)


def compare(cases: Cases, results: list[Result], options: Options) -> list[Comparison]:
    """Every pair of models, case by case: on accuracy, and with two classes on AUC."""
    found = []
    for first, second in combinations(results, 2):
        a, b = first.model, second.model
        options.progress(f"Comparing {a.name!r} with {b.name!r}")
        tests = []
        if a.predicted is not None and b.predicted is not None:
            test = uncertainty.mcnemar(cases.truth, a.predicted, b.predicted)
            tests.append(("accuracy", "McNemar", test.p_value))
        if a.scores and b.scores and cases.positive is not None:
            p_value = uncertainty.compare_auc(cases.truth == 0, a.scores[0], b.scores[0]).p_value
            tests.append(("auc", "DeLong", p_value))
        for metric, name, p_value in tests:
            difference = first.metrics[metric].value - second.metrics[metric].value
            found.append(Comparison(a.name, b.name, metric, name, difference, p_value))
    return found


def _shortened(sweep: Sweep, position: int) -> float:
    """That threshold, in as few digits (from three) as will flag exactly the same cases."""
    exact = float(sweep.thresholds[position])
    for digits in range(3, 17):
        short = float(Context(digits, ROUND_FLOOR).create_decimal(repr(exact)))
        if sweep.at(short) == sweep.counts[position]:
            return short
    return exact
