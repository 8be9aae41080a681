"""From a table to the cases that every model is judged on, noting each choice made on the way."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arithmetic.inputs import Array, list_labels
from . import roles
from .cells import LabelColumn, read_labels, read_scores
from .labels import check_agreement, check_classes, choose_positive, encode
from .models import Model, add_decisions, add_scores
from .names import PREDICTED, SCORE, ending
from .options import Options, option
from .table import Table

MAX_GROUPS = 200
NO_GROUP = "(missing)"
_FIRST_LOOK = 5_000  # rows: enough to refuse a column of ids without reading a large file


@dataclass(frozen=True)
class Cases:
    """`truth` holds positions in `labels`. With a positive class, that is position 0."""

    labels: list[str]
    positive: str | None
    negatives: list[str]  # several, when one class is set against the rest
    truth: Array
    models: list[Model]
    groups: dict[str, Array]
    group_column: str | None
    dropped: list[tuple[str, int]]
    notes: list[str]

    @property
    def sizes(self) -> Array:
        return np.bincount(self.truth, minlength=len(self.labels))

    @property
    def left_out(self) -> int:
        return sum(count for _, count in self.dropped)


def why_left_out(dropped: list[tuple[str, int]]) -> str:
    return "; ".join(f"{count:,} where {reason}" for reason, count in dropped)


def gather(table: Table, options: Options) -> Cases:
    header = table.header
    truth = roles.truth_column(header, options)
    group = None if options.group is None else roles.find(header, options.group)
    check_classes(read_labels(table.read([truth], _FIRST_LOOK)[1][0], options), header[truth])

    @cache
    def classes() -> list[str]:
        column = read_labels(table.read([truth], None)[1][0], options)
        check_classes(column, header[truth])
        return sorted(set(column.spellings) - {*column.gaps, "", header[truth]})

    chosen = roles.model_columns(header, truth, classes, options)
    labelled = [truth, *(model.predicted for model in chosen if model.predicted is not None)]
    scored = [position for model in chosen for position in model.scores]
    used = list(dict.fromkeys([*labelled, *scored, *([] if group is None else [group])]))
    lines, arrays = table.read(used, None)
    raw = dict(zip(used, arrays, strict=True))
    notes = [*table.notes, f"Truth: column {header[truth]!r}."]

    labels, numbers, kept, dropped = _complete_rows(
        table, lines, raw, labelled, scored, notes, options
    )

    predictions = {m.name: labels[m.predicted] for m in chosen if m.predicted is not None}
    for columns in chosen:
        if isinstance(columns.score, dict) and columns.predicted is None:
            best = np.argmax([numbers[i] for i in columns.scores], axis=0)
            predictions[columns.name] = LabelColumn(best, list(columns.score), {})
    coding = encode([labels[truth], *predictions.values()], kept, options)
    check_agreement(coding, [header[i] for i in labelled])
    code, shown = choose_positive(coding, options)
    notes += coding.notes
    if code is not None:
        why = " (the default for 1/0, True/False and Yes/No)" * (options.positive is None)
        notes.append(f"Positive class: {shown[0]!r}{why}.")
    actual, *called = (c if code is None else (c != code).astype(int) for c in coding.codes)
    predicted = dict(zip(predictions, called, strict=True))

    models = []
    for columns in chosen:
        model = Model(columns.name, predicted.get(columns.name))
        values = {i: numbers[i][kept] for i in columns.scores}
        notes += add_scores(model, columns, header, values, coding, code, options)
        notes += add_decisions(model, columns, header, code is not None, options)
        models.append(model)
    if options.threshold is not None and all(model.threshold is None for model in models):
        raise ValueError(
            f"{option('threshold')} needs a column of scores for one positive class. Name them "
            f"with {option('score')} and {option('positive')}."
        )
    if options.cost_fp is not None and code is None:
        raise ValueError(
            f"Costs need two classes, but the labels are {list_labels(shown)}. Set one against "
            f"the rest with {option('positive')}."
        )
    unused = [name for i, name in enumerate(header) if i not in used]
    if likely := [name for name in unused if ending(name, (*PREDICTED, *SCORE)) is not None]:
        notes.append(f"Columns that look like predictions but are not used: {list_labels(likely)}.")
    groups = {} if group is None else _groups(raw[group], header[group], kept, notes, options)
    positive = None if code is None else shown[0]
    group_column = None if group is None else header[group]
    negatives = [] if code is None else [label for label in coding.labels if label != positive]
    return Cases(shown, positive, negatives, actual, models, groups, group_column, dropped, notes)


def _complete_rows(
    table: Table,
    lines: Array,
    raw: dict[int, Array],
    labelled: list[int],
    scored: list[int],
    notes: list[str],
    options: Options,
) -> tuple[dict[int, LabelColumn], dict[int, Array], Array, list[tuple[str, int]]]:
    """The labels and scores, the rows that lack none of them, and why the rest are left out."""
    header = table.header
    dropped: list[tuple[str, int]] = []
    kept = np.ones(len(lines), dtype=bool)

    def drop(rows: Array, reason: str) -> None:
        if count := int(np.count_nonzero(rows & kept)):
            first = lines[(rows & kept).argmax()]
            dropped.append((f"{reason} (first on {table.unit} {first:,})", count))
            kept[rows] = False

    if table.separator:  # files joined end to end repeat their header
        drop(np.all([raw[i] == header[i] for i in raw], axis=0), "the header is repeated")
        raw = {i: np.where(kept, raw[i], "") for i in raw}

    labels = {i: read_labels(raw[i], options) for i in labelled}
    for i, column in labels.items():
        check_classes(column, header[i])
        for marker, gap in column.gaps.items():
            drop(gap, f"{header[i]!r} is {marker}")
    if any(marker != "empty" for column in labels.values() for marker in column.gaps):
        notes.append(f"If a marker such as NA is really a class, say so with {option('keep_na')}.")
    numbers = {}
    for i in scored:
        numbers[i], percent = read_scores(
            raw[i], header[i], lambda row: f"{table.unit} {lines[row]:,}", table.separator, options
        )
        drop(np.isnan(numbers[i]), f"{header[i]!r} is empty or NA")
        if percent:
            notes.append(f"{header[i]!r} holds percentages, read as fractions: 50% is 0.5.")
            if (options.threshold or 0) > 1 >= np.nanmax(numbers[i]):
                raise ValueError(f"{notes[-1]} Give the threshold as a fraction too.")
    if not kept.any():
        raise ValueError(f"No complete row is left to judge. Left out: {why_left_out(dropped)}.")
    return labels, numbers, kept, dropped


def _groups(
    values: Array, name: str, kept: Array, notes: list[str], options: Options
) -> dict[str, Array]:
    """The positions of each group's cases."""
    column = read_labels(values, options)
    spellings = [NO_GROUP if not s or s in column.gaps else s for s in column.spellings]
    if len({text.casefold() for text in spellings} - {NO_GROUP}) > MAX_GROUPS:
        raise ValueError(
            f"{name!r} has over {MAX_GROUPS} different values, which is the limit on groups. "
            "Put measurements such as age into bands first."
        )
    coding = encode([LabelColumn(column.codes, spellings, {})], kept, options)
    notes += coding.notes
    if NO_GROUP in coding.labels:
        notes.append(f"Rows with {name!r} empty or NA are kept, as the group {NO_GROUP}.")
    return {label: np.flatnonzero(coding.codes[0] == i) for i, label in enumerate(coding.labels)}
