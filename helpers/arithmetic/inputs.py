"""Turn lists, arrays and Series into checked arrays, or say what is wrong with them."""

from collections.abc import Hashable, Iterable
from numbers import Integral, Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Label = Hashable  # a class: text, a whole number, True or False, or a category
Array = NDArray[Any]

_LABELS_LISTED = 8


def list_labels(labels: Iterable[Label]) -> str:
    shown = [repr(label) for label in labels]
    extra = len(shown) - _LABELS_LISTED
    return ", ".join(shown[:_LABELS_LISTED]) + (f" and {extra:,} more" if extra > 0 else "")


def columns(**named: ArrayLike) -> list[Array]:
    """One-dimensional arrays that describe the same cases in the same order."""
    arrays = [_column(values, name) for name, values in named.items()]
    if len({len(array) for array in arrays}) > 1:
        sizes = ", ".join(f"{n} has {len(a):,}" for n, a in zip(named, arrays, strict=True))
        raise ValueError(f"The lengths differ: {sizes}. Give one value per case in each.")
    # A list has an `index` too, but it is a method.
    indexes: dict[str, Any] = {name: getattr(v, "index", None) for name, v in named.items()}
    series = [(name, index) for name, index in indexes.items() if hasattr(index, "equals")]
    for name, index in series[1:]:
        if not index.equals(series[0][1]):
            raise ValueError(
                f"The indexes of {series[0][0]} and {name} disagree, so their rows may be "
                "different cases. Align them with .reindex(), or pass .to_numpy() to pair "
                "them by position."
            )
    return arrays


def _column(values: ArrayLike, name: str) -> Array:
    array = np.asarray(values)
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # NumPy would turn [1, "1"] into two strings
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} must hold one value per case, but its shape is {array.shape}. Pass a list, "
            "an array or a single column; from predict_proba, the positive class's column."
        )
    if len(array) == 0:
        raise ValueError(f"{name} is empty. There must be at least one case to judge.")
    if np.ma.is_masked(values):
        raise _missing(name)
    return array


def _missing(name: str) -> ValueError:
    return ValueError(f"{name} has missing values (NaN or None). Drop or fill those rows first.")


def _is_missing(value: Any) -> bool:
    # NaN does not equal itself, and pandas' NA answers NA rather than True or False.
    equals_itself = value == value
    return value is None or not (isinstance(equals_itself, bool | np.bool_) and equals_itself)


def _distinct(array: Array) -> list[Label]:
    if array.dtype.kind in "biu":
        low, high = array.min().item(), array.max().item()
        if high - low <= 1:  # the usual 0/1 labels need no sort
            return [low] if low == high else [low, high]
    if array.dtype.kind == "O":
        return [v.item() if isinstance(v, np.generic) else v for v in set(array.tolist())]
    return np.unique(array).tolist()


def labels_found(**named: Array) -> list[Label]:
    """The sorted labels that occur in any of the arrays."""
    found: list[Label] = []
    for name, array in named.items():
        distinct = _distinct(array)
        if any(_is_missing(label) for label in distinct):
            raise _missing(name)
        for label in distinct:
            if isinstance(label, float) and not label.is_integer():
                raise ValueError(
                    f"{name} holds values such as {label:g}, which look like probabilities or "
                    "scores, not labels. Apply a threshold first (scores >= 0.5), or give them "
                    "to Sweep.from_scores as the scores."
                )
        found += distinct
    text = sorted({label for label in found if isinstance(label, str)})
    others = [label for label in dict.fromkeys(found) if not isinstance(label, str)]
    if text and others:
        raise ValueError(
            f"The labels mix text ({list_labels(text)}) with numbers ({list_labels(others)}), "
            'and 1 never equals "1". Convert them to one type, for example with .astype(int).'
        )
    return sorted(cast(list[Any], text or others))


def choose_positive(found: list[Label], positive: Label) -> Label:
    """The positive label of a two-class problem."""
    if len(found) > 2:
        raise ValueError(
            f"Found {len(found):,} labels ({list_labels(found)}), but this needs two classes. "
            "Mend any misspelt label, use ConfusionMatrix for several classes, or compare one "
            "class with the rest (y_true == label)."
        )
    if positive is None:
        if all(label in (0, 1) for label in found):
            return 1
        raise ValueError(
            f"Say which class is positive with positive=. The labels are {list_labels(found)}."
        )
    other_type = isinstance(positive, str) != isinstance(found[0], str)
    if positive not in found and (len(found) == 2 or other_type):
        raise ValueError(
            f"positive={positive!r} is not among the labels, which are {list_labels(found)}. "
            "Check its spelling and its type."
        )
    return positive


def as_scores(array: Array, name: str) -> Array:
    """Finite numbers. Integers stay integers, so that large ones are still compared exactly."""
    if array.dtype.kind == "O":
        values = array.tolist()
        if any(_is_missing(value) for value in values):
            raise _missing(name)
        if all(isinstance(value, Integral) and abs(int(value)) < 2**63 for value in values):
            array = array.astype(np.int64)
        elif all(isinstance(value, Real) for value in values):
            array = array.astype(float)
    if array.dtype.kind not in "biuf":
        raise ValueError(
            f"{name} must be numbers, such as probabilities, but it holds text or other objects. "
            "For predicted labels use Counts.from_labels."
        )
    if array.dtype.kind != "f":
        return array.astype(int) if array.dtype.kind == "b" else array
    if not np.isfinite(array).all():
        if np.isnan(array).any():
            raise _missing(name)
        raise ValueError(f"{name} has infinite values. Clip them to finite numbers first.")
    return array.astype(float, copy=False)


def scored_cases(y_true: ArrayLike, positive: Label, **scores: ArrayLike) -> list[Array]:
    """Which cases are positive, followed by each column of scores."""
    truth, *arrays = columns(y_true=y_true, **scores)
    is_positive = truth == choose_positive(labels_found(y_true=truth), positive)
    return [is_positive, *(as_scores(a, name) for name, a in zip(scores, arrays, strict=True))]


def as_counts(values: ArrayLike, name: str) -> Array:
    """A read-only array. Fractions are allowed: expected or weighted counts need not be whole."""
    array = np.array(values)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{name} must be a count or an array of counts, not {values!r}.")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} is NaN or infinite. A count must be a finite number.")
    if array.size and array.min() < 0:
        raise ValueError(f"{name} is negative ({array.min():g}). A count is 0 or more.")
    # Narrow integers would wrap around when added.
    array = array.astype(float if array.dtype.kind == "f" else np.int64, copy=False)
    array.flags.writeable = False
    return array
