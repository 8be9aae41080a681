"""Scores as a staircase: how many cases of each class stand on each step, highest first."""

import numpy as np

from ..arithmetic.inputs import Array
from ..arithmetic.sweep import RunningCounts, Sweep
from ..arithmetic.undefined import divide

MAX_STEPS = 200  # so that a draw costs the same for a million rows as for a thousand


def sweep_of(is_positive: Array, scores: Array, counts: Array | None = None) -> tuple[Sweep, Array]:
    """The Sweep of rows that stand for `counts` cases each, and the step of each row.

    If there are over MAX_STEPS distinct scores, neighbours share a step. Steps stay finest where
    the positives lie and where the classes alternate.
    """
    distinct, rank = np.unique(scores, return_inverse=True)
    size, thresholds = len(distinct), np.append(np.inf, distinct[::-1])
    rank = (size - 1 - rank).astype(np.int32)
    tp, fp = (
        np.bincount(rank[own] + 1, None if counts is None else counts[own], size + 1).cumsum()
        for own in (is_positive, ~is_positive)
    )
    sweep = Sweep(thresholds, RunningCounts(tp=tp, fp=fp))
    if size <= MAX_STEPS:
        return sweep, rank
    has_positives, has_negatives = tp[1:] > tp[:-1], fp[1:] > fp[:-1]
    changes = np.append(
        False, (has_positives[1:] & has_negatives[:-1]) | (has_negatives[1:] & has_positives[:-1])
    ).cumsum(dtype=np.int32)
    steps = sum((MAX_STEPS / 2 * n / (n[-1] + 1)).astype(np.int16) for n in (changes, tp[1:]))
    return sweep, np.asarray(steps)[rank].astype(np.int32)


def auc_of(table: Array) -> Array:
    """The last two axes of `table` are the class, positive first, and the step."""
    positives, negatives = np.moveaxis(table, -2, 0)
    above = positives.cumsum(axis=-1) - positives / 2
    pairs = positives.sum(axis=-1, dtype=float) * negatives.sum(axis=-1)
    return divide(np.vecdot(negatives, above), pairs, "auc")


def average_precision_of(table: Array) -> Array:
    positives = table[..., 0, :]
    precision = divide(positives.cumsum(axis=-1), table.sum(axis=-2).cumsum(axis=-1))
    return divide(np.nansum(positives * precision, axis=-1), positives.sum(axis=-1), "recall")
