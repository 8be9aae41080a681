"""What a careful reviewer would say first, with the lesson that explains it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import uncertainty
from ..arithmetic.inputs import list_labels
from .cases import Cases, why_left_out
from .measure import Comparison, Result
from .options import option
from .wording import amount, counted, in_prose, number, p_text, with_limits

FEW = 30  # cases of one class, below which a rate near a half is known to no better than 0.17
NEARLY_PERFECT = 0.999
LEVEL = 0.05
CALIBRATION_GAP = 0.05
SMALLEST_BIN = 10

# Each kind of finding and its lesson, in the order shown: doubts about the input come first.
LESSONS = {
    "rows_left_out": "14_evaluation_traps",
    "one_against_rest": "08_multi_class",
    "one_class": "04_sensitivity_specificity",
    "other_class_column": "07_roc_auc",
    "auc_below_half": "07_roc_auc",
    "hard_labels": "07_roc_auc",
    "constant_score": "07_roc_auc",
    "suspiciously_perfect": "14_evaluation_traps",
    "never_true": "08_multi_class",
    "labels_disagree_with_scores": "03_precision_recall",
    "no_threshold": "10_thresholds_and_costs",
    "too_few_cases": "12_uncertainty",
    "no_better_than_majority": "02_accuracy_pitfalls",
    "never_predicted": "03_precision_recall",
    "ranking_within_noise": "07_roc_auc",
    "better_than_majority": "02_accuracy_pitfalls",
    "difference_within_noise": "12_uncertainty",
    "difference_beyond_noise": "12_uncertainty",
    "difference_untested": "12_uncertainty",
    "cheapest_threshold": "10_thresholds_and_costs",
    "miscalibrated": "11_calibration",
    "groups_differ": "13_subgroups",
    "small_groups": "13_subgroups",
    "ranks_better_than_chance": "07_roc_auc",
}

Said = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Finding:
    kind: str
    model: str | None
    text: str
    lesson: str


def findings(cases: Cases, results: list[Result], comparisons: list[Comparison]) -> list[Finding]:
    lessons = LESSONS | ({"never_predicted": "08_multi_class"} if cases.positive is None else {})
    overall = (*_sample(cases), *_too_few(cases), *_differences(comparisons))
    found = [Finding(kind, None, text, lessons[kind]) for kind, text in overall]
    found += [
        Finding(kind, result.model.name, text, lessons[kind])
        for result in results
        for check in (_decisions, _ranking, _agreement, _perfection, _costs, _calibration, _groups)
        for kind, text in check(cases, result)
    ]
    return sorted(found, key=lambda finding: list(LESSONS).index(finding.kind))


def _sample(cases: Cases) -> Said:
    if left_out := cases.left_out:
        reasons = why_left_out(cases.dropped)
        text = (
            f"Left out {left_out:,} of {len(cases.truth) + left_out:,} rows, for every model: "
            f"{reasons}. If those cases differ from the rest, the results may be biased."
        )
        yield "rows_left_out", text
    if len(cases.negatives) > 1:
        text = (
            f"{cases.positive!r} is judged against {list_labels(cases.negatives)} together. "
            "Mix-ups among those count as right, so check that none is a misspelling."
        )
        yield "one_against_rest", text
    if not np.ptp(cases.truth):
        text = (
            f"Every case is really {cases.labels[cases.truth[0]]!r}, so these rows cannot show how "
            "well a model tells classes apart."
        )
        yield "one_class", text


def _too_few(cases: Cases) -> Said:
    sizes = cases.sizes.tolist()
    if cases.positive is not None:
        for size, side, rate in zip(
            sizes, ("positive", "negative"), ("recall", "specificity"), strict=True
        ):
            if size < FEW:
                step = f" One case moves {rate} by {1 / size:.2f}." if size else ""
                total = counted(len(cases.truth), "case")
                text = f"Too few {side}s to measure {rate} well: {size} of {total}."
                caution = " With so few, intervals other than Wilson's are often too narrow."
                yield "too_few_cases", text + step + caution * bool(size)
    elif rare := [label for label, n in zip(cases.labels, sizes, strict=True) if 0 < n < FEW]:
        text = (
            f"Too few cases to measure recall well for {list_labels(rare)}: under {FEW} per "
            "class. Macro averages share that doubt. A very rare label may also be a misspelling."
        )
        yield "too_few_cases", text
    lacking = [
        name
        for name, rows in cases.groups.items()
        if (len(rows) if cases.positive is None else _smaller_class(cases, rows)) < FEW
    ]
    if lacking:
        what = "cases" if cases.positive is None else "positives or negatives"
        text = (
            f"Groups with fewer than {FEW} {what}: {list_labels(lacking)}. Some of their rates are "
            "rough or undefined, so a real gap could go unseen."
        )
        yield "small_groups", text


def _smaller_class(cases: Cases, rows: np.ndarray) -> int:
    return int(np.bincount(cases.truth[rows], minlength=2).min())


def _decisions(cases: Cases, result: Result) -> Said:
    if result.matrix is None or result.p_against_majority is None:
        text = (
            "The scores go outside 0 to 1, so they are not probabilities and 0.5 is no natural "
            f"cut. Only their ranking is judged. For a matrix, give {option('threshold')}."
        )
        yield "no_threshold", text
        return
    actual, called = result.matrix.table.sum(axis=1), result.matrix.table.sum(axis=0)
    accuracy = result.metrics["accuracy"]
    numbers = (
        f"always answering the majority, {cases.labels[actual.argmax()]!r}: accuracy "
        f"{with_limits(accuracy)} against {number(accuracy.baseline)}"
    )
    balanced = result.metrics["balanced_accuracy"]
    but = (
        f" Its balanced accuracy, {number(balanced.value)}, does beat that answer's "
        f"{number(balanced.baseline)}, so accuracy may be the wrong measure here."
    ) * (balanced.low > balanced.baseline)
    if np.trace(result.matrix.table) <= actual.max():
        yield "no_better_than_majority", f"No better than {numbers}.{but}"
    elif result.p_against_majority >= LEVEL:
        noise = f"a lead within noise (McNemar, {p_text(result.p_against_majority)})"
        yield "no_better_than_majority", f"Not clearly better than {numbers}, {noise}.{but}"
    else:
        yield "better_than_majority", f"Beats {numbers}."
    labels = np.array(cases.labels, dtype=object)
    if len(missed := labels[(actual > 0) & (called == 0)]):
        text = (
            f"Never predicted, though present in the truth: {list_labels(missed)}. For such a "
            "class recall is 0 and precision is undefined."
        )
        yield "never_predicted", text
    if cases.positive is None and len(invented := labels[(actual == 0) & (called > 0)]):
        text = (
            f"Predicted, but never true: {list_labels(invented)}. Each such prediction counts as "
            "wrong, so check that both columns spell and number the classes alike."
        )
        yield "never_true", text


def _ranking(cases: Cases, result: Result) -> Said:
    model = result.model
    if not model.scores:
        return
    auc = result.metrics["auc"]
    if model.named_for is not None:
        text = (
            f"The score column's name points to {model.named_for!r}, but it is read as the score "
            f"of the positive class, {cases.positive!r}. Check that this is what you meant."
        )
        yield "other_class_column", text
    distinct = max(len(sweep.thresholds) - 1 for sweep in result.sweeps.values())
    if distinct == 1:
        yield "constant_score", "Every case has the same score, so nothing is ranked."
    elif distinct == 2 < len(cases.truth):
        text = (
            "The scores take only two values, so in effect they are hard labels. AUC then "
            "describes one threshold, not a ranking. Save predict_proba or decision_function."
        )
        yield "hard_labels", text
    if auc.value < 0.5:
        cause = "So this is probably the other class's column, or the wrong positive class."
        if auc.high >= 0.5:
            cause = "That could be chance, or this may be the other class's column."
        elif math.isnan(auc.high):  # with no interval, chance is neither shown nor ruled out
            cause = "Unless the sample is tiny, this is probably the other class's column."
        text = f"AUC is {with_limits(auc)}, below 0.5. {cause} Scores are never flipped for you."
        yield "auc_below_half", text
    elif auc.low <= 0.5:
        yield "ranking_within_noise", f"AUC {with_limits(auc)} is not clearly above chance, 0.5."
    elif result.matrix is None and auc.low > 0.5:
        yield "ranks_better_than_chance", f"Ranks better than chance: AUC {with_limits(auc)}."


def _agreement(cases: Cases, result: Result) -> Said:
    model = result.model
    if model.predicted is None or not model.scores:
        return
    if cases.positive is not None:
        flagged, cleared = (model.scores[0][model.predicted == code] for code in (0, 1))
        if len(flagged) and len(cleared) and flagged.min() < cleared.max():
            text = (
                "No threshold on the scores gives the predicted labels. They may come from "
                "different models, or the score may be the confidence in whichever class was "
                "predicted. If so, AUC and calibration here do not describe this model."
            )
            yield "labels_disagree_with_scores", text
    else:
        best = np.max(list(model.scores.values()), axis=0)
        agree = sum(((model.predicted == c) & (s == best)).sum() for c, s in model.scores.items())
        if others := len(best) - int(agree):
            text = (
                f"In {counted(others, 'case')} the predicted label is not the class with the "
                "highest score. Check that labels and scores come from one model."
            )
            yield "labels_disagree_with_scores", text


def _perfection(cases: Cases, result: Result) -> Said:
    # Accuracy would be no guide: with rare positives, doing nothing is nearly perfect.
    high = [
        f"{in_prose(name)} {number(result.metrics[name].value)}"
        for name in ("balanced_accuracy", "auc")
        if name in result.metrics and result.metrics[name].value >= NEARLY_PERFECT
    ]
    if high and np.ptp(cases.truth):
        text = (
            f"Suspiciously perfect: {' and '.join(high)}. Unless the task is easy or the sample "
            "tiny, look for a feature that leaks the answer, or test rows that were trained on."
        )
        yield "suspiciously_perfect", text


def _costs(cases: Cases, result: Result) -> Said:
    costs = result.costs
    if costs is None or costs.cheapest is None or costs.cheapest_threshold is None:
        return
    choice = f"The cheapest threshold is {costs.cheapest_threshold!r}"
    if math.isinf(costs.cheapest_threshold):
        choice = "No threshold is cheaper than flagging nothing"
    now = "" if costs.current is None else f", against {amount(costs.current)} as predicted now"
    text = (
        f"{choice}: a total cost of {amount(costs.cheapest)}{now}. It was chosen on these same "
        "rows, so that cost is probably too low. Confirm it on rows that played no part in the "
        "choice."
    )
    yield "cheapest_threshold", text


def _calibration(cases: Cases, result: Result) -> Said:
    """The worst bin whose gap is large, and beyond noise even allowing for the number of bins."""
    off = []
    for part in result.calibration:
        hits = round(part.happened.value * part.cases)
        wide = uncertainty.wilson(hits, part.cases, 1 - LEVEL / len(result.calibration))
        gap = abs(part.promised - part.happened.value)
        if (
            part.cases >= SMALLEST_BIN
            and gap > CALIBRATION_GAP
            and not wide.low <= part.promised <= wide.high
        ):
            off.append((gap, part))
    if off:
        _, part = max(off, key=lambda pair: pair[0])
        event = (
            "the likeliest class was right" if cases.positive is None else "the class was positive"
        )
        text = (
            f"Read as probabilities, the scores are miscalibrated: in a band of {part.cases:,} "
            f"cases with a mean score of {number(part.promised)}, {event} in a share of "
            f"{with_limits(part.happened)}."
        )
        yield "miscalibrated", text


def _groups(cases: Cases, result: Result) -> Said:
    for name in ("accuracy",) if cases.positive is None else ("recall", "fpr"):
        rates = {part.name: part.metrics[name] for part in result.groups if name in part.metrics}
        rates = {group: rate for group, rate in rates.items() if not math.isnan(rate.low)}
        if not rates:
            continue
        top = max(rates, key=lambda group: rates[group].low)
        bottom = min(rates, key=lambda group: rates[group].high)
        if rates[top].low > rates[bottom].high:
            picked = f" They were picked out of {len(rates)} groups, so chance may play a part."
            text = (
                f"The {in_prose(name)} differs by {cases.group_column!r}: "
                f"{with_limits(rates[top])} for {top!r}, but {with_limits(rates[bottom])} for "
                f"{bottom!r}.{picked * (len(rates) > 2)}"
            )
            yield "groups_differ", text


def _differences(comparisons: list[Comparison]) -> Said:
    pairs = {(c.first, c.second) for c in comparisons}
    level = LEVEL / max(len(pairs), 1)
    allowance = f", where {len(pairs)} pairs call for p < {level:.2g}" * (len(pairs) > 1)
    for c in comparisons:
        if len(pairs) > 3 and c.first != comparisons[0].first:
            continue  # the table has every pair
        metric, test = in_prose(c.metric), f"{c.test}, {p_text(c.p_value)}{allowance}"
        gap = number(abs(c.difference))
        if math.isnan(c.p_value):
            why = getattr(c.p_value, "reason", "the test is undefined")
            text = f"The {metric} of {c.first!r} and {c.second!r} cannot be compared: {why}."
            yield "difference_untested", text
        elif c.p_value < level:
            ahead, behind = (c.first, c.second) if c.difference > 0 else (c.second, c.first)
            text = f"{ahead!r} beats {behind!r} on {metric} by {gap}, more than noise ({test})."
            yield "difference_beyond_noise", text
        else:
            text = (
                f"The difference in {metric} between {c.first!r} and {c.second!r}, {gap}, is "
                f"within noise ({test}). That does not show that they are equally good."
            )
            yield "difference_within_noise", text
