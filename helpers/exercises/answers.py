"""When two answers are the same, however each is written."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from ..arithmetic.counts import CELLS, Counts
from ..arithmetic.matrix import ConfusionMatrix

# Loose enough for float32 arithmetic, far too tight for a different formula.
_TOLERANCE = 1e-6
_SYNONYMS = {
    "tp": "truepositive",
    "fn": "falsenegative",
    "fp": "falsepositive",
    "tn": "truenegative",
    "miss": "falsenegative",
    "falsealarm": "falsepositive",
    "ppv": "precision",
    "sensitivity": "recall",
    "falsepositiverate": "fpr",
    "canttell": "cannottell",
    "low": "toolow",
    "high": "toohigh",
    "lower": "worse",
    "true": "yes",
    "false": "no",
}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def plain(value: Any) -> Any:
    """Built-in numbers, strings and lists, whatever NumPy, pandas or the learner wrapped."""
    if isinstance(value, dict) and value.keys() == set(CELLS):
        value = [[value["tp"], value["fn"]], [value["fp"], value["tn"]]]
    if isinstance(value, Counts | ConfusionMatrix):
        value = value.table
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, Real | Decimal) and not isinstance(value, int):
        return float(value)
    return value


def _number_in(text: str) -> float | None:
    """Reads "0.77", "10/13", "77%", "1,700" and "undefined"."""
    text = text.strip().casefold()
    if text in ("undefined", "nan"):
        return math.nan
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    try:
        return float(Fraction(text.removesuffix("%").replace(" ", ""))) / 100 ** text.endswith("%")
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


def as_number(value: Any) -> float | None:
    if isinstance(value, list) and len(value) == 1:
        return as_number(value[0])
    if isinstance(value, str):
        return _number_in(value)
    if isinstance(value, int) and value.bit_length() > 1000:
        return math.inf  # too large for a float
    return float(value) if isinstance(value, int | float) else None


def _word(text: str) -> str:
    word = re.sub(r"^\s*(an?|the) +(?=\w)|[\s_'’-]+", "", text.casefold()).rstrip(".")
    word = re.sub(r"(?<=\w)(set|f1|average)$", "", word)  # "test set" is "test", and so on
    return _SYNONYMS.get(word, word)


def _rounds_to(exact: float, typed: float, digits: range) -> bool:
    if not (math.isfinite(exact) and math.isfinite(typed)):
        return exact == typed or (math.isnan(exact) and math.isnan(typed))
    if math.isclose(exact, typed, rel_tol=_TOLERANCE, abs_tol=1e-12):
        return True
    # A nudge each way accepts both roundings of a tie: 0.625 is 0.62 or 0.63.
    roundings = {
        float(f"{exact * nudge:.{count}g}") for count in digits for nudge in (1 - 1e-12, 1 + 1e-12)
    }
    return any(math.isclose(rounded, typed, rel_tol=_TOLERANCE) for rounded in roundings)


def same(answer: Any, expected: Any, digits: range = range(2, 8)) -> bool:
    """Is the answer what was expected, exactly or rounded to any of these significant digits?"""
    answer, expected = plain(answer), plain(expected)
    if isinstance(expected, list):
        if len(expected) == len(CELLS) and _is_two_by_two(answer):
            answer = [*answer[0], *answer[1]]  # a matrix, read as TP, FN, FP, TN
        return (
            isinstance(answer, list)
            and len(answer) == len(expected)
            and all(same(a, e, digits) for a, e in zip(answer, expected, strict=True))
        )
    if isinstance(expected, str):
        return isinstance(answer, str | int) and _word(str(answer)) == _word(expected)
    number = as_number(answer)
    return number is not None and _rounds_to(expected, number, digits)


def from_rounded_steps(answer: float, expected: float) -> bool:
    """Is this a sum such as `1 / 2.222`, whose steps kept four digits as the working does?"""
    was_typed = answer == float(f"{answer:.5g}")
    return not was_typed and math.isclose(answer, expected, rel_tol=1e-3)


def _is_two_by_two(value: Any) -> bool:
    rows = value if isinstance(value, list) else []
    return [isinstance(row, list) and len(row) for row in rows] == [2, 2]


def written(value: Any) -> str:
    """A value as it appears in a message or on an answer key."""
    value = plain(value)
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, float):
        if math.isnan(value):
            return "undefined"
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return f'"{value}"' if isinstance(value, str) else repr(value)
