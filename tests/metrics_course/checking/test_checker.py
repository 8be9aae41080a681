"""The checker itself, on small exercises made for the purpose."""

import dataclasses
import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import seaborn as sns

from helpers import ConfusionMatrix, Counts, check
from helpers.plots import new_axes
from metrics_course.checking.answers import written
from metrics_course.checking.checker import PERCENTAGE, judge
from metrics_course.checking.kinds import (
    Choice,
    Function,
    Number,
    Paper,
    counts_cases,
    random_counts,
)

WORDS = {"id": "99-test", "hints": ["Look at `tp`.", "a < b"], "moral": "Well <done>."}
MISTAKES = {"tp / (tp + fn)": "That is recall.", "tp / fp": "That is a ratio."}
SOLUTION = 'tp / (tp + fp) if tp + fp else float("nan")'
PRECISION = Number(
    given={"tp": 100, "fn": 170, "fp": 30}, solution="tp / (tp + fp)", mistakes=MISTAKES, **WORDS
)
FUNCTION = Function(
    cases=counts_cases((1, 2, 3, 4), (10, 5, 3, 7), (0, 3, 0, 9)),
    solution=SOLUTION,
    mistakes=MISTAKES,
    **WORDS,
)


def number(solution, **given):
    return Number(given=given, solution=solution, mistakes={}, **WORDS)


def said(exercise, answer):
    verdict = judge(exercise, answer)
    return verdict.status, verdict.message


@pytest.mark.parametrize(
    "answer",
    [
        *(100 / 130, 0.77, 0.769, 0.7692, 0.76923, 0.769231, Fraction(10, 13), Decimal("0.77")),
        *(np.float32(10 / 13), np.float32(0.77), np.array(0.77), [0.77], pd.Series([0.769])),
        1 / 1.3,
        *("0.77", " 10 / 13 ", "76.9%"),
    ],
    ids=repr,
)
def test_a_right_number_passes_however_it_is_written(answer):
    assert said(PRECISION, answer) == ("correct", "Well <done>.")


@pytest.mark.parametrize(
    ("solution", "right", "wrong"),
    [
        ("0.625", [0.62, 0.63], [0.6, 0.61, 0.64, 0.626]),
        ("-0.0456", [-0.046], [0.046, -0.05, -0.045]),
        ("0.0004", [0.0004], [0, 0.001]),
        ("0.0043", [0.004], [0, 0.005, 0.01]),
        ("0.9996", [1, 1.0, 0.9996], [0.999, 0.99]),
        ("1697", [1697, 1697.0, np.int16(1697), "1,697"], [1700, 1696, "1,69", 10**400]),
        ("10**9", [1e9], [10**9 + 1]),
        ("1697.2", [1697, 1700], [2000, 1698]),
        ("0.0", [0, -0.0, 1e-17], [0.001, math.nan, "1/0"]),
        ("np.nan", [math.nan, "Undefined", "NaN", np.float32("nan")], [0, math.inf, "none"]),
        ("np.inf", [math.inf], [1e300, -math.inf, math.nan]),
        ("7", [7], [8, 7.1, 700]),
    ],
)
def test_rounding_must_be_correct_to_two_or_more_significant_digits(solution, right, wrong):
    assert [answer for answer in right if not judge(number(solution), answer)] == []
    assert [answer for answer in wrong if judge(number(solution), answer)] == []


def test_an_exercise_says_how_far_its_answer_may_be_rounded():
    fine, exact = replace(PRECISION, digits=3), replace(number("540.0 + 1"), digits=None)
    assert [judge(fine, x).status for x in (0.769, 0.77)] == ["correct", "rounded"]
    assert "at least 3 significant" in judge(fine, 0.77).message
    assert "significant" not in judge(fine, ...).message
    assert [judge(exact, x).status for x in (541, 540)] == ["correct", "wrong"]
    assert "do not round" in judge(exact, 540).message


@pytest.mark.parametrize(
    ("exercise", "answer", "status"),
    [
        ("01-fill-the-matrix", [24, 6, 21, 150], "wrong"),
        ("04-ppv-from-rates", 160 / (160 + 480), "rounded"),
        ("03-false-alarms", 540.4, "wrong"),
        ("02-null-accuracy", 390 / 440, "mistake"),
        ("11-brier-by-hand", ".15", "correct"),
        ("02-accuracy", 153 / 201, "wrong"),
        ("10-cost-per-case", 76, "wrong"),
        ("12-how-many-cases", 385 / 0.02, "correct"),
        ("12-how-many-cases", 19_209, "correct"),
        ("12-how-many-cases", 19_100, "wrong"),
        ("05-f1-by-hand", 1 / 2.222, "correct"),
        ("05-f1-by-hand", 1 / 2.2, "rounded"),
        ("05-fbeta-from-counts", 5 * 0.38 * 0.75 / (4 * 0.38 + 0.75), "rounded"),
        ("06-mcc-by-hand", 2875 / 5500, "rounded"),
        ("09-average-precision", (0.5 + 0.67 + 0.38) / 3, "rounded"),
        ("09-average-precision", "(0.5 + 0.667 + 0.375) / 3", "correct"),
        (
            "11-one-bin",
            lambda a, s, low, high: np.mean(
                [x for x, y in zip(a, s, strict=True) if low <= y < high]
            ),
            "mistake",
        ),
        ("04-false-positive-rate", lambda TP, FP, FN, TN: FP / (FP + TN), "correct"),
        ("04-false-positive-rate", lambda TP, FP, FN, TN: FN / (FN + TN), "wrong"),
    ],
)
def test_verdicts_on_the_edge_between_right_and_wrong(exercise, answer, status):
    verdict = check(exercise, answer)
    assert verdict.status == status
    assert ("round" in verdict.message) or status != "rounded"


@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        (..., "not tried", "Give one number"),
        (" ", "not tried", "Give one number"),
        (0.37, "mistake", "That is recall."),
        (100 / 30, "mistake", "That is a ratio."),
        (76.9, "mistake", PERCENTAGE),
        (77, "mistake", PERCENTAGE),
        (37, "mistake", "That is recall. Also, give a share of 1"),
        (37.037, "mistake", "That is recall. Also, give a share of 1"),
        (0.8, "rounded", "rounded too far"),
        (0.76, "rounded", "cut off"),
        (0.76955, "wrong", "not a mistake that I know"),
        (100 / 131, "wrong", "not a mistake that I know"),
        ([0.7], "wrong", "`0.7` is not the answer"),
        (None, "unreadable", "`None`"),
        (len, "unreadable", "This is a function"),
        ((0, 77), "unreadable", "A comma splits"),
        ("high", "unreadable", 'cannot read `"high"`'),
        ({"p": 1}, "unreadable", "Give one number"),
    ],
)
def test_a_wrong_number_is_told_what_went_wrong(answer, status, message):
    verdict = judge(PRECISION, answer)
    assert (verdict.status, bool(verdict)) == (status, False)
    assert message in verdict.message


def test_only_a_fraction_can_be_mistaken_for_a_percentage():
    assert said(number("[0.5, 1.0]"), [50, 100]) == ("mistake", PERCENTAGE)
    assert judge(number("1"), 100).status == judge(number("1.5"), 150).status == "wrong"
    assert judge(replace(PRECISION, share=False), 76.9).status == "wrong"


@pytest.mark.parametrize(
    "wrap",
    [list, tuple, np.array, pd.DataFrame, lambda table: ConfusionMatrix(table, "ab")],
)
def test_a_table_passes_in_any_container(wrap):
    assert judge(number("[[1, 2], [3, 4]]"), wrap([[1, 2], [3, 4]]))


def test_a_wrong_table_is_told_where():
    table = number("[[1, 2], [3, 4]]")
    assert judge(table, Counts(tp=1, fn=2, fp=3, tn=4))
    assert judge(table, [[1, 2], [3, ...]]).status == "not tried"
    assert "in row 2, where you have `[3, 5]`" in judge(table, [[1, 2], [3, 5]]).message
    assert "in TN, where" in check("01-fill-the-matrix", [24, 6, 21, 150]).message
    for misshapen in (7, [[1, 2, 0], [3, 4]]):
        assert "Give 2 rows of 2 numbers" in judge(table, misshapen).message


def test_a_heatmap_must_show_the_shares_and_print_them():
    def verdict(table, **options):
        return check("01-heatmap", sns.heatmap(table, ax=new_axes(), cbar=False, **options))

    shares = [[10 / 17, 7 / 17], [3 / 83, 80 / 83]]
    assert check("01-heatmap", new_axes()).status == "unreadable"
    assert "row totals themselves" in verdict([[1700], [8300]]).message
    assert "shows the counts" in verdict([[1000, 700], [300, 8000]]).message
    assert "annot=True" in verdict(shares).message
    assert "percentages" in verdict(shares, annot=True).message
    assert verdict(shares, annot=True, fmt=".1%")


def test_a_roc_curve_must_join_its_points_with_straight_lines():
    x, y = [0, 1 / 8, 3 / 8, 6 / 8, 1], [0, 0.6, 0.8, 1, 1]
    line, dots, markers, steps = new_axes(4)
    line.plot(x, y)
    dots.scatter(x, y)
    markers.plot(x, y, "o")
    steps.step(x, y)
    assert check("07-plot-the-curve", line)
    for ax in (dots, markers, steps):
        assert "straight lines" in check("07-plot-the-curve", ax).message


def test_a_choice_ignores_case_and_punctuation_and_lists_its_options():
    choice = Choice(
        solution="false negative", mistakes={"yes": "Y.", "no": "N.", "2": "T."}, **WORDS
    )
    assert judge(choice, " False-Negative.")
    assert judge(choice, "FN")
    for answer, message in [(True, "Y."), (np.False_, "N."), ("No", "N."), (2, "T.")]:
        assert said(choice, answer) == ("mistake", message)
    for answer in ("maybe", 0.5, "yes, no", "not a false negative", "low"):
        assert judge(choice, answer).status == "unreadable"
    assert '`"2"`, `"false negative"`, `"no"`, `"yes"`.' in judge(choice, "maybe").message


def test_a_synonym_belongs_to_its_own_exercise():
    assert check("13-small-group", "lower")
    assert check("12-read-a-difference", "lower").status == "unreadable"


@pytest.mark.parametrize(
    "answer",
    [
        lambda tp, fn, fp, tn: tp / (tp + fp) if tp + fp else math.nan,
        lambda tp, fp, tn, fn: Fraction(tp, tp + fp) if tp + fp else "undefined",
        lambda a, b, c, d: np.divide(a, a + c),
        lambda tp, fn, fp, tn: round(np.divide(tp, tp + fp), 3),
        lambda tp, fp: np.divide(tp, tp + fp),
        lambda **cells: Counts(**cells).precision,
        lambda TP, FP, FN, TN: np.divide(TP, TP + FP),
        lambda false_positives, true_positives: np.divide(
            true_positives, true_positives + false_positives
        ),
        lambda hits, fp, fn, tn: np.divide(hits, hits + fp),
        lambda n_fp, n_tp: np.divide(n_tp, n_tp + n_fp),
        lambda tp, /, *, fp, extra=0: np.divide(tp, tp + fp + extra),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_right_function_passes_however_it_is_written(answer):
    assert said(FUNCTION, answer) == ("correct", "Well <done>.")


@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        (..., "not tried", "Write a function of `tp, fn, fp, tn`"),
        (lambda tp, fn, fp, tn: ..., "not tried", "Write a function of `tp, fn, fp, tn`"),
        (lambda tp, fn, fp, tn: tp / (fn + tp), "mistake", "That is recall."),
        (lambda tp, fn, fp, tn: tp / fp, "mistake", "That is a ratio."),
        (lambda tp, fn, fp, tn: np.divide(tp, fp), "mistake", "That is a ratio."),
        (lambda tp, fn, fp, tn: np.divide(100 * tp, tp + fp), "mistake", PERCENTAGE),
        (0.25, "unreadable", "asks for a function"),
        (lambda tp, fn, fp, tn: None, "wrong", "returned `None`"),
        (
            lambda tp, fn, fp, tn: 0.25,
            "wrong",
            "`0.25`, not `0.7692`. It gives that for every input",
        ),
        (lambda tp, fn, fp, tn: tp / (tp + fp), "error", 'return `float("nan")`'),
        (lambda tp, fn, fp, tn: tp / 0, "error", "division by zero`. The answer there is `0.25`"),
        (lambda tp, fn, fp, tn: eval("tq"), "error", "Check the spelling"),
        (lambda tp, fn, fp, tn: tp / ..., "error", "still a `...`"),
        (lambda tp, fn, fp, tn: [tp, fp] / tp, "error", "plain lists"),
        (lambda tp, fn, fp, tn: 0.5 ^ 2, "error", "Write `**`"),
        (lambda tp, fn, fp, tn: {"tp": tp}.tp, "error", "That is a dictionary"),
        (lambda tp, fn, fp, tn: Counts(tp, fn, fp, tn), "error", "name each"),
        (lambda tp, fn, fp, tn: 1 - said, "error", "a function, not a number"),
        (lambda tp, fn, fp, tn: [tp][fn], "error", "position that does not exist"),
        (lambda tp, fn, fp, tn: np.ones(1)[fn], "error", "position that does not exist"),
        (lambda tp, fn, fp, tn: 0 < np.ones(2) < 2, "error", "An array cannot"),
        (lambda tp, fn, fp, tn: Counts(tp=-1, fn=0, fp=0, tn=0), "error", "0 or more`. The"),
        (lambda counts: counts, "unreadable", "which argument is which"),
    ],
)
def test_a_wrong_function_is_told_what_went_wrong(answer, status, message):
    verdict = judge(FUNCTION, answer)
    assert verdict.status == status
    assert message in verdict.message


def test_an_unknown_mistake_is_shown_the_smallest_input_where_it_differs():
    message = "With `tp=1, fn=2, fp=3, tn=4` your function gives `5`, not `0.25`."
    assert said(FUNCTION, lambda tp, fn, fp, tn: tp + tn) == ("wrong", message)


def test_a_function_is_not_blamed_for_what_it_does_not_do():
    assert "every input" not in judge(FUNCTION, lambda tp, fn, fp, tn: tp + fn).message
    other_type_error = check("03-precision-at", lambda actual, scores, threshold: len(threshold))
    assert (other_type_error.status, type(other_type_error.error)) == ("error", TypeError)
    assert check("03-precision-at", lambda a, scores, t: scores >= t).status == "mistake"


def test_a_function_may_answer_with_a_word_or_with_counts():
    cases = counts_cases((1, 2, 3, 4), (1, 3, 2, 4))
    commoner = Function(cases=cases, solution='"fp" if fp > fn else "fn"', mistakes={}, **WORDS)
    assert judge(commoner, lambda fn, fp: "False negative" if fn > fp else "False positive")
    assert judge(commoner, lambda fn, fp: "fp").status == "wrong"
    tally = dataclasses.replace(commoner, solution="Counts(tp=tp, fn=fn, fp=fp, tn=tn)")
    assert judge(tally, lambda tp, fn, fp, tn: [[tp, fn], [fp, tn]])
    assert judge(tally, lambda tp, fn, fp, tn: [[tp, fp], [fn, tn]]).status == "wrong"


def test_a_function_that_changes_its_inputs_cannot_spoil_the_exercise():
    total = Function(cases=[{"xs": [1, 2]}], solution="sum(xs)", mistakes={}, **WORDS)
    assert judge(total, lambda xs: xs.pop() + xs.pop())
    assert total.cases == [{"xs": [1, 2]}]


def test_the_verdict_folds_away_hints_and_solution_and_keeps_text_as_text():
    wrong, right = judge(PRECISION, "<b>"), judge(PRECISION, 0.77)
    page = wrong._repr_html_()
    assert "<b>" not in page
    assert "<strong>Not marked.</strong>" in page
    assert "<summary>Hint 1</summary><p>Look at <code>tp</code>.</p></details>" in page
    assert "<summary>Hint 2</summary><p>a &lt; b</p>" in page
    assert "= 0.7692</pre><p>Well &lt;done&gt;.</p></details>" in page
    assert "Hint" not in right._repr_html_()
    assert right._repr_html_().count("done") == 1
    assert repr(right) == "Correct. Well <done>."


def test_the_working_fills_in_each_step():
    steps = number("gap = a - b\nround(gap / n, ndigits=n)", a=1, b=-0.5, n=4)
    assert steps.worked().splitlines() == [
        "gap = a - b",
        "    = 1 - (-0.5)",
        "    = 1.5",
        "answer = round(gap / n, ndigits=n)",
        "       = round(1.5 / 4, ndigits=4)",
        "       = 0.375",
    ]
    assert number("a", a=1).worked({"a": 12345.6}) == "answer = a\n       = 12346"
    assert FUNCTION.worked() == f"def test(tp, fn, fp, tn):\n    return {SOLUTION}"


def test_the_working_brackets_only_negative_numbers():
    assert "= 0 + 0.5 + (-1)\n" in number("a + b + c", a=0, b=0.5, c=-1).worked()


def test_the_working_splits_a_step_at_its_first_equals_sign():
    assert number("b = round(a, ndigits = 1)\nb", a=0.26).worked().endswith("b\n       = 0.3")


@pytest.mark.parametrize(
    ("value", "text"),
    [(999.94, "999.9"), (1234.4, "1234"), (9999.6, "10000"), (1e4, "10000"), (-9999.6, "-10000")],
)
def test_a_large_number_is_written_without_an_exponent(value, text):
    assert written(value) == text


def test_a_case_needs_all_four_counts():
    with pytest.raises(ValueError, match="shorter"):
        counts_cases((1, 2, 3))


def test_exercises_are_built_by_keyword_and_cannot_be_changed():
    paper = Paper(question="?", draw=random_counts)
    for part in (PRECISION, FUNCTION, Choice(solution="yes", mistakes={}, **WORDS), paper):
        with pytest.raises(TypeError, match="positional"):
            type(part)(*vars(part).values())
        with pytest.raises(dataclasses.FrozenInstanceError):
            part.solution = "0"
    with pytest.raises(dataclasses.FrozenInstanceError):
        judge(PRECISION, 0).status = "correct"


def test_random_counts_all_differ_and_beat_chance():
    for seed in range(100):
        counts = random_counts(np.random.default_rng(seed))
        assert len(set(counts.values())) == 4
        assert Counts(**counts).mcc > 0


def test_an_unknown_id_lists_the_lessons_exercises():
    with pytest.raises(ValueError, match=r"no exercise '01-nam'.*That lesson has 01-name-it, "):
        check("01-nam", 1)
    with pytest.raises(ValueError, match=r"no exercise 0\.5\. Write check\(.*answer\)\.$"):
        check(0.5, "01-name-it")


@pytest.mark.parametrize("answer", ["A false negative.", "the miss", "fn"])
def test_a_choice_may_be_given_in_other_words(answer):
    assert check("01-name-it", answer)
    assert check("01-name-it", "a false alarm").status == "mistake"


@pytest.mark.parametrize(
    ("exercise", "right", "mistaken"),
    [
        ("08-choose-the-average", "Macro F1", "weighted average"),
        ("10-which-to-report", "the test set", "average"),
        ("11-read-the-dot", "low", "high"),
        ("13-small-group", "lower", "can't tell"),
        ("06-cost-decides", "Filter 2", 1),
        ("04-hospital-to-pharmacy", "positive predictive value (PPV)", "recall"),
        ("15-choose-the-metric", "precision@k", "ROC-AUC"),
        ("05-choose-beta", 0.5, "F_2 score"),
        ("07-crossing-curves", "B, because it is higher there", "a"),
    ],
)
def test_a_choice_may_be_given_as_people_say_it(exercise, right, mistaken):
    assert check(exercise, right)
    assert check(exercise, mistaken).status == "mistake"


def test_four_counts_may_be_given_as_a_matrix():
    cells = {"tn": 149, "fp": 21, "fn": 6, "tp": 24}
    for answer in (cells, Counts(**cells), [[24, 6], [21, 149]]):
        assert check("01-fill-the-matrix", answer)
    assert "changed places" in check("01-fill-the-matrix", [[24, 21], [6, 149]]).message


def test_a_drawing_may_be_handed_in_as_its_axes_figure_or_lines():
    line = replace(number("[1, 2]"), read=lambda ax: ax.lines[-1].get_ydata())
    ax = new_axes()
    lines = ax.plot([1, 2])
    ax.figure.add_axes((0.9, 0, 0.1, 1))  # as a heatmap adds its colour bar
    assert all(judge(line, drawing) for drawing in (ax, ax.figure, lines))
    assert "does not show the right numbers" in judge(line, ax.plot([1, 2, 3])).message


@pytest.mark.parametrize(
    ("exercise", "text", "status"),
    [
        ("07-crossing-curves", "Filter B is the better filter.", "correct"),
        ("07-crossing-curves", "filter A catches more spam", "mistake"),
        ("07-crossing-curves", "B catches less", "unreadable"),
        ("07-crossing-curves", "B is not better", "unreadable"),
        ("07-crossing-curves", "A is better than B", "unreadable"),
        ("07-crossing-curves", "the better filter", "unreadable"),
        ("13-small-group", "The small group's recall is lower", "correct"),
        ("13-small-group", "The large group's recall is lower", "unreadable"),
        ("20-spend-the-budget", "labels for some flagged answers", "mistake"),
    ],
)
def test_a_choice_may_echo_its_question_but_no_other_word_is_ignored(exercise, text, status):
    assert check(exercise, text).status == status


def test_counts_that_are_spelled_out_are_matched_in_any_order():
    def right(n_true_neg, falsePos, misses, true_positives):
        return falsePos / (falsePos + n_true_neg)

    def right_only_by_position(true_pos, false_pos, false_neg, true_neg):
        return false_neg / (false_neg + true_neg)

    assert check("04-false-positive-rate", right)
    assert not check("04-false-positive-rate", right_only_by_position)


def test_right_numbers_in_another_order_are_told_so():
    assert "another order" in check("01-fill-the-matrix", [24, 149, 6, 21]).message


def test_as_plain_text_a_verdicts_link_is_only_its_words():
    assert repr(check("review1-well", 1520 / 1600)).endswith("wants the truth. See lesson 4.")
