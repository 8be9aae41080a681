"""Decide which column is the truth, and which belong to each model."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from ..arithmetic.inputs import list_labels
from .names import PER_CLASS, PREDICTED, SCORE, TRUTH, USUAL, ending, plain
from .options import Options, option

MAX_MODELS = 20

# Reads the true labels, so it is called only when column names may refer to them.
Classes = Callable[[], list[str]]
Pairs = list[tuple[int | None, int | dict[str, int] | None]]


@dataclass(frozen=True)
class ModelColumns:
    """Positions in the header. `score` may be one column, or a column for each class."""

    name: str
    predicted: int | None
    score: int | dict[str, int] | None

    @property
    def scores(self) -> list[int]:
        if isinstance(self.score, dict):
            return list(self.score.values())
        return [] if self.score is None else [self.score]


def listing(header: list[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in header[:40] if name) or "unnamed"
    return f"The columns are {shown}{' and more' * (len(header) > 40)}."


def find(header: list[str], name: str) -> int:
    found = [i for i, column in enumerate(header) if column == name.strip()]
    found = found or [i for i, column in enumerate(header) if plain(column) == plain(name)]
    if not found:
        raise ValueError(f"There is no column {name!r}. {listing(header)}")
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but one.")
    return found[0]


def _only(header: list[str], found: list[int], role: str) -> int | None:
    names = [header[position] for position in found]
    if len(set(names)) > 1:
        several = "" if role == "truth" else " Give several to compare them as models."
        raise ValueError(
            f"More than one column could be the {role} column: {list_labels(names)}. "
            f"Choose with {option(role)}.{several}"
        )
    return find(header, names[0]) if names else None


def truth_column(header: list[str], options: Options) -> int:
    if options.truth is not None:
        return find(header, options.truth)
    taken = {plain(name) for name in options.columns}
    usual = [i for i, name in enumerate(header) if plain(name) in set(TRUTH) - taken]
    position = _only(header, usual, "truth")
    if position is None:
        raise ValueError(
            "No column has a usual name for the true labels, such as y_true, actual or label. "
            f"Name it with {option('truth')}. {listing(header)}"
        )
    return position


def model_columns(
    header: list[str], truth: int, classes: Classes, options: Options
) -> list[ModelColumns]:
    if options.predicted or options.score:
        pairs = _as_named(header, classes, options)
    else:
        group = None if options.group is None else find(header, options.group)
        unclaimed = ["" if i in (truth, group) else name for i, name in enumerate(header)]
        pairs = _by_usual_names(unclaimed, classes)
    if not pairs:
        raise ValueError(
            "No column has a usual name for predictions, such as y_pred, predicted, score or "
            f"probability. Name one with {option('predicted')} or {option('score')}. "
            + listing(header)
        )
    if len(pairs) > MAX_MODELS:
        raise ValueError(f"That makes {len(pairs):,} models, and the limit is {MAX_MODELS}.")
    models: list[ModelColumns] = []
    for predicted, score in pairs:
        scores = ModelColumns("", predicted, score).scores
        if truth in (predicted, *scores):
            raise ValueError(f"{header[truth]!r} cannot be both the truth and a prediction.")
        name = _joint_name(header, scores) if predicted is None else header[predicted]
        if any(model.name == name for model in models):
            name = f"{name} ({len(models) + 1})"
        models.append(ModelColumns(name, predicted, score))
    return models


def _beginning(names: list[str]) -> str:
    """What the names share, in whole words: "p_" for p_cat and p_cow."""
    shared = names[0]
    while shared[-1:].isalnum() or not all(name.startswith(shared) for name in names):
        shared = shared[:-1]
    return shared


def _joint_name(header: list[str], positions: list[int]) -> str:
    names = [header[position] for position in positions]
    return names[0] if len(names) == 1 else _beginning(names) + "*"


def _as_named(header: list[str], classes: Classes, options: Options) -> Pairs:
    scores: list[int | dict[str, int]] = []
    for name in options.score:
        if name in header or not name.endswith("*"):
            scores.append(find(header, name))
        elif found := _class_set(header, name[:-1], classes()):
            scores.append(found)
        else:
            raise ValueError(
                f"{name!r} must match a column for each class, with the class in place of the *. "
                f"The classes are {list_labels(classes())}. {listing(header)}"
            )
    chosen = [name if i in scores else "" for i, name in enumerate(header)]
    singles = [name for name in chosen if name]
    if len(singles) > 2 and len(classes()) > 2:  # perhaps one model's classes, named one by one
        found = _class_set(chosen, _beginning(singles), classes())
        if len(found) == len(scores):
            scores = [found]
    return list(zip_longest([find(header, name) for name in options.predicted], scores))


def _class_set(header: list[str], beginning: str, classes: list[str]) -> dict[str, int]:
    """The columns called `beginning` and then a class, or none unless every class has one.

    After a beginning, other endings count too: a model may know a class that this sample lacks.
    """
    start = plain(beginning + "x")[:-1]
    labels = {plain(label): label for label in classes}
    found = {}
    for name in header:
        end = plain(name).removeprefix(start)
        fits = end in labels or (start and plain(name) not in USUAL)
        if name and fits and plain(name).startswith(start):
            found[labels.get(end, end)] = find(header, plain(name))
    return found if len(found) > 1 and set(labels.values()) <= set(found) else {}


def _by_usual_names(header: list[str], classes: Classes) -> Pairs:
    """Columns called just "predicted" and "score", or else pairs such as pred_a and score_a."""
    predicted: dict[str, list[int]] = {}
    scores: dict[str, list[int]] = {}
    for position, name in enumerate(header):
        if (end := ending(name, SCORE)) is not None:
            scores.setdefault(end, []).append(position)
        elif (end := ending(name, PREDICTED)) is not None:
            predicted.setdefault(end, []).append(position)
    if "" not in scores and sum(bool(ending(name, PER_CLASS)) for name in header) > 1:
        sets = {f"{start}_*": _class_set(header, f"{start}_", classes()) for start in PER_CLASS}
        patterns = [pattern for pattern in sets if sets[pattern]]
        if len(patterns) > 1:
            raise ValueError(
                f"More than one set of columns scores each class: {list_labels(patterns)}. "
                f"Choose with {option('score')}."
            )
        if patterns:
            return [(_only(header, predicted.get("", []), "predicted"), sets[patterns[0]])]
    # prob_spam beside "predicted" is that model's score, not a second model called spam.
    lone = "" in predicted and "" not in scores and len(scores) == 1
    if lone and set(scores) <= set(map(plain, classes())):
        scores = {"": scores.popitem()[1]}
    endings = list({**predicted, **scores})
    return [
        (
            _only(header, predicted.get(end, []), "predicted"),
            _only(header, scores.get(end, []), "score"),
        )
        for end in ([""] if "" in endings else endings)
    ]
