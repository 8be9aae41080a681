"""The four counts at every threshold: the source of ROC and precision-recall curves."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .counts import Counts
from .inputs import Array, Label, scored_cases
from .undefined import divide


@dataclass(frozen=True, repr=False, eq=False)
class Sweep:
    """A case is predicted positive when `score >= threshold`.

    `thresholds` falls from infinity, which flags nothing, through every distinct score.
    `counts` holds arrays with one entry for each threshold.
    """

    thresholds: Array
    counts: Counts

    @classmethod
    def from_scores(cls, y_true: ArrayLike, scores: ArrayLike, positive: Label = None) -> "Sweep":
        """Lower the threshold past each score in turn. Higher must mean more likely positive."""
        is_positive, values = scored_cases(y_true, positive, scores=scores)
        positives = np.sort(values.compress(is_positive))
        thresholds, flagged = _flagged_at_each_score(values)
        # Looking the positives up in order is several times faster than one argsort of all cases.
        places = thresholds[::-1].searchsorted(positives)
        tp = np.bincount(places, minlength=len(thresholds))[::-1].cumsum(dtype=np.int64)
        return cls(_read_only(thresholds), RunningCounts(tp=tp, fp=flagged - tp))

    def at(self, threshold: ArrayLike) -> Counts:
        """The counts at one threshold, or at each of an array of them."""
        wanted = np.asarray(threshold)
        numbers = wanted.dtype.kind in "iuf" or all(isinstance(t, Real) for t in wanted.flat)
        if not numbers or np.isnan(wanted.astype(float)).any():
            raise ValueError(f"The threshold must be a number, not {threshold!r}.")
        rising = self.thresholds[::-1]
        return self.counts[len(rising) - 1 - rising.searchsorted(wanted)]

    @property
    def auc(self) -> float:
        """The share of (positive, negative) pairs ranked correctly; a tie counts a half."""
        found, _, fp, fp_before = self._steps_up
        pairs = self.counts.tp[-1] * self.counts.fp[-1]
        ranked_wrongly = min((found @ fp_before + found @ fp) / 2, pairs)  # weighted sums can drift
        return divide(pairs - ranked_wrongly, pairs, "auc")

    @property
    def average_precision(self) -> float:
        """The precision at each positive's own score, averaged over the positives."""
        found, tp, fp, _ = self._steps_up
        return divide((tp / (tp + fp) * found).sum(), self.counts.tp[-1], "average_precision")

    @cached_property
    def _steps_up(self) -> tuple[Array, Array, Array, Array]:
        """At each threshold that finds positives: how many, TP, FP, and FP one threshold before."""
        tp, fp = self.counts.tp, self.counts.fp
        steps = np.flatnonzero(tp[1:] != tp[:-1])
        tp_after = tp[1:][steps]
        return tp_after - tp[steps], tp_after, fp[1:][steps], fp[steps]

    def __repr__(self) -> str:
        cases = self.counts[0]
        return (
            f"Sweep of {len(self.thresholds):,} thresholds over "
            f"{cases.positives:,} positives and {cases.negatives:,} negatives"
        )


class RunningCounts(Counts):
    """Counts whose last entry flags every case. FN and TN follow, and are found when first read."""

    def __init__(self, *, tp: Array, fp: Array) -> None:
        vars(self).update(tp=_read_only(tp), fp=_read_only(fp))

    @cached_property
    def fn(self) -> Array:
        return _read_only(self.tp[-1] - self.tp)

    @cached_property
    def tn(self) -> Array:
        return _read_only(self.fp[-1] - self.fp)


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _flagged_at_each_score(scores: Array) -> tuple[Array, Array]:
    """The thresholds, from infinity down, and the number of cases that each one flags."""
    if scores.dtype.kind != "f" and max(-int(scores.min()), int(scores.max())) > 2**53:
        scores = scores.astype(object)  # as floats, such integers would merge
    rising = np.append(scores, np.inf)
    rising.sort()
    falling = rising[::-1]
    is_last = np.append(falling[1:] != falling[:-1], True)  # tied scores share a threshold
    return falling if is_last.all() else falling[is_last], np.flatnonzero(is_last)
