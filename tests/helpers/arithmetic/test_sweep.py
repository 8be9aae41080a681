import dataclasses
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from helpers import Counts, Sweep
from helpers.arithmetic.counts import CELLS

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)
numbers = st.sampled_from([-1.0, -0.0, 0.0, 0.3, 0.5, 1.0]) | st.floats(-1e6, 1e6)
cases = st.lists(st.tuples(st.booleans(), numbers), min_size=1, max_size=25)

SMALL = Sweep.from_scores([1, 0, 1, 0, 0], [0.9, 0.7, 0.7, 0.2, 0.2])


def test_a_small_sweep_by_hand():
    assert SMALL.thresholds.tolist() == [math.inf, 0.9, 0.7, 0.2]
    assert SMALL.counts == Counts(
        tp=[0, 1, 2, 2], fn=[2, 1, 0, 0], fp=[0, 0, 1, 3], tn=[3, 3, 2, 0]
    )
    assert SMALL.auc == 5.5 / 6
    assert SMALL.average_precision == pytest.approx((1 + 2 / 3) / 2)


@seeded
@given(cases, numbers)
def test_agrees_with_scikit_learn(pairs, score):
    truth, scores = zip(*pairs, (not pairs[0][0], score), strict=True)
    sweep = Sweep.from_scores(truth, scores)
    fpr, tpr, thresholds = metrics.roc_curve(truth, scores, drop_intermediate=False)
    assert sweep.thresholds.tolist() == thresholds.tolist()
    assert sweep.counts.fpr.tolist() == fpr.tolist()
    assert sweep.counts.recall.tolist() == tpr.tolist()
    assert sweep.auc == pytest.approx(metrics.roc_auc_score(truth, scores))
    assert sweep.average_precision == pytest.approx(metrics.average_precision_score(truth, scores))


@seeded
@given(cases, numbers)
def test_a_case_is_flagged_when_its_score_reaches_the_threshold(pairs, threshold):
    truth, scores = map(np.array, zip(*pairs, strict=True))
    sweep = Sweep.from_scores(truth, scores)
    for cut in (threshold, scores[0], np.nextafter(scores[0], np.inf), np.inf, -np.inf):
        assert sweep.at(cut) == Counts.from_labels(truth, scores >= cut)
    assert sweep.at(sweep.thresholds) == sweep.counts


def test_at_takes_integers_and_lists():
    assert SMALL.at(1) == Counts(tp=0, fn=2, fp=0, tn=3)
    assert SMALL.at([0.7, 0, 0.8]).flagged.tolist() == [3, 5, 1]


def test_all_scores_tied():
    sweep = Sweep.from_scores([1, 0, 0, 0, 0], [0.3] * 5)
    assert (sweep.auc, sweep.average_precision) == (0.5, 0.2)


def test_a_backwards_score_is_not_flipped():
    assert Sweep.from_scores([0, 0, 1, 1], [0.9, 0.6, 0.7, 0.1]).auc == 0.25
    assert Sweep.from_scores([0, 0, 1, 1], [0.9, 0.6, 0.7, 0.1], positive=0).auc == 0.75


def test_weights_do_not_take_the_worst_auc_below_zero():
    for size in range(3, 50):
        sweep = Sweep.from_scores(np.arange(2 * size) < size, np.arange(2 * size))
        (tp, fn), (fp, tn) = sweep.counts.table * [[[0.013]], [[1.7]]]
        assert 0 <= Sweep(sweep.thresholds, Counts(tp=tp, fn=fn, fp=fp, tn=tn)).auc < 1e-12


def test_one_class_has_no_auc():
    negatives, positives = (Sweep.from_scores([label] * 2, [0.1, 0.9]) for label in (0, 1))
    assert negatives.auc.reason == positives.auc.reason == "only one class occurs in the truth"
    assert negatives.average_precision.reason == "there are no actual positives"
    assert positives.average_precision == 1


def test_hard_labels_give_balanced_accuracy():
    truth, flagged = [1, 1, 1, 0, 0], [True, True, False, True, False]
    sweep = Sweep.from_scores(truth, flagged)
    assert sweep.auc == pytest.approx(Counts.from_labels(truth, flagged).balanced_accuracy)


@pytest.mark.parametrize(
    "scores",
    [
        [0.3, 0.1 + 0.2],
        [0.0, 5e-324],
        [2**53, 2**53 + 1],
        [-(2**53) - 1, -(2**53)],
        np.array([2**63, 2**63 + 1], dtype=np.uint64),
        pd.Series([2**53, 2**53 + 1], dtype=object),
        pd.Series([2**63 - 2, 2**63 - 1], dtype=object),
        pd.Series([0, 2**63], dtype=object),
        np.array([-128, 127], dtype=np.int8),
    ],
)
def test_scores_are_compared_exactly(scores):
    sweep = Sweep.from_scores([0, 1], scores)
    assert sweep.auc == 1
    assert sweep.at(scores[1]) == Counts(tp=1, fn=0, fp=0, tn=1)
    assert sweep.at(sweep.thresholds) == sweep.counts


def test_huge_scores_stay_apart_beside_small_ones():
    sweep = Sweep.from_scores([0, 0, 0, 1], [0, 1, 2**53, 2**53 + 1])
    assert sweep.thresholds.tolist() == [math.inf, 2**53 + 1, 2**53, 1, 0]


@pytest.mark.parametrize("scores", [[300, 850], [-(2**53), 2**53], [0.0, 1e300]])
def test_thresholds_are_floats_whenever_floats_are_exact(scores):
    assert Sweep.from_scores([0, 1], scores).thresholds.dtype == float


def test_sweeps_can_be_kept_in_a_list_or_a_set():
    other = Sweep.from_scores([0, 1], [0.1, 0.9])
    assert [other, SMALL].index(SMALL) == 1
    assert len({other, SMALL, SMALL}) == 2


def test_a_sweep_survives_being_saved():
    sweep = Sweep.from_scores([1, 0, 1, 0, 0], [0.9, 0.7, 0.7, 0.2, 0.2])
    loaded = pickle.loads(pickle.dumps(sweep))
    assert (loaded.counts, loaded.auc) == (SMALL.counts, SMALL.auc)


def test_many_pairs_do_not_overflow():
    truth = np.repeat([1, 1, 0, 0], [90_000, 10_000, 10_000, 90_000])
    scores = np.repeat(np.int8([1, 0, 1, 0]), [90_000, 10_000, 10_000, 90_000])
    assert Sweep.from_scores(truth, scores).auc == 0.9


@pytest.mark.parametrize("threshold", [math.nan, [0.5, math.nan], "0.5", None, True])
def test_a_threshold_must_be_a_number(threshold):
    with pytest.raises(ValueError, match="The threshold must be a number, not "):
        SMALL.at(threshold)


def test_a_sweep_is_immutable_and_leaves_its_input_alone():
    scores = np.array([0.9, 0.1, 0.5])
    sweep = Sweep.from_scores([1, 0, 1], scores)
    assert scores.tolist() == [0.9, 0.1, 0.5]
    assert scores.flags.writeable
    with pytest.raises(dataclasses.FrozenInstanceError):
        sweep.thresholds = scores
    for array in (sweep.thresholds, *(getattr(sweep.counts, cell) for cell in CELLS)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_display():
    sweep = Sweep.from_scores(np.arange(3500) < 1000, np.arange(3500))
    assert repr(sweep) == "Sweep of 3,501 thresholds over 1,000 positives and 2,500 negatives"
