"""Our arithmetic beside scikit-learn's: the same answers, and the ratio of the times.

Run: python -m tests.benchmarks.metrics
"""

import time
import tracemalloc

import numpy as np
from sklearn import metrics

from helpers import Counts, Sweep
from helpers.uncertainty import bootstrap

DRAWS = 2_000


def our_counts(truth, predicted, _scores):
    counts = Counts.from_labels(truth, predicted)
    return [counts.accuracy, counts.precision, counts.recall, counts.f1, counts.mcc]


def their_counts(truth, predicted, _scores):
    names = ("accuracy_score", "precision_score", "recall_score", "f1_score", "matthews_corrcoef")
    return [getattr(metrics, name)(truth, predicted) for name in names]


def our_curves(truth, _predicted, scores):
    sweep = Sweep.from_scores(truth, scores)
    return [sweep.auc, sweep.average_precision]


def their_curves(truth, _predicted, scores):
    return [metrics.roc_auc_score(truth, scores), metrics.average_precision_score(truth, scores)]


def our_interval(truth, predicted, _scores):
    interval = bootstrap(Counts.from_labels(truth, predicted), "f1", draws=DRAWS)
    return [interval.low, interval.high]


def their_interval(truth, predicted, _scores, draws=DRAWS):
    rng = np.random.default_rng(0)
    picks = (rng.integers(len(truth), size=len(truth)) for _ in range(draws))
    values = [metrics.f1_score(truth[rows], predicted[rows]) for rows in picks]
    return np.quantile(values, [0.025, 0.975])


# Name, ours, the peer, rows, prevalence, and how far the answers may differ.
# Two bootstraps use different random draws, so they agree only roughly.
JOBS = [
    ("Accuracy, precision, recall, F1, MCC", our_counts, their_counts, 1_000_000, 0.3, 1e-12),
    ("AUC and average precision, 30% positive", our_curves, their_curves, 1_000_000, 0.3, 1e-12),
    ("AUC and average precision, 10% positive", our_curves, their_curves, 1_000_000, 0.1, 1e-12),
    ("F1 interval, 2,000 draws", our_interval, their_interval, 10_000, 0.3, 0.002),
]


def made_up_cases(rows, prevalence):
    rng = np.random.default_rng(0)
    truth = (rng.random(rows) < prevalence).astype(np.int64)
    scores = rng.normal(1.5 * truth)
    return truth, (scores >= 0.75).astype(np.int64), scores


def race(ours, peer, cases, tolerance):
    """Seconds for each, in up to 25 turns or about 20 s. Taking turns cancels a machine's drift."""
    turns = []
    while np.sum(turns) < 20 and len(turns) < 25:
        answers, clock = [], [time.perf_counter()]
        for job in (ours, peer):
            answers.append(job(*cases))
            clock.append(time.perf_counter())
        np.testing.assert_allclose(*answers, rtol=0, atol=tolerance)
        turns.append(np.diff(clock))
    return np.transpose(turns)


def peak_megabytes(job, cases):
    tracemalloc.start()
    # Every draw of the peer's loop needs the same memory, and tracing them all takes minutes.
    job(*cases, **({"draws": 20} if job is their_interval else {}))
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return peak


def main():
    print("| Work | Rows | Ours | scikit-learn | Ratio | Our memory | Its memory |")
    for name, ours, peer, base_rows, prevalence, tolerance in JOBS:
        for rows in (base_rows, 10 * base_rows):
            cases = made_up_cases(rows, prevalence)
            our_times, their_times = race(ours, peer, cases, tolerance)
            print(
                f"| {name} | {rows:,} | {np.median(our_times) * 1000:,.1f} ms "
                f"| {np.median(their_times) * 1000:,.0f} ms "
                f"| {np.median(their_times / our_times):,.1f}× "
                f"| {peak_megabytes(ours, cases):,.1f} MB "
                f"| {peak_megabytes(peer, cases):,.1f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
