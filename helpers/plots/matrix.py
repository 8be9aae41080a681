"""Confusion matrices: rows actual, columns predicted, positive class first."""

import textwrap
from collections.abc import Collection, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.patches import Rectangle

from ..arithmetic.counts import CELLS, Counts
from ..arithmetic.matrix import ConfusionMatrix
from ..arithmetic.tables import count_text
from ..arithmetic.undefined import as_text, divide
from .canvas import describe, new_axes
from .colours import FADED, INK, MUTED, OUTCOME, OUTCOME_NAME, OUTCOME_TEXT, SERIES, tint
from .lettering import Lettering
from .marks import hide_frame

Names = Sequence[str]

# The (column, row) of each cell's centre.
CENTRE = {"tp": (0, 0), "fn": (1, 0), "fp": (0, 1), "tn": (1, 1)}
_MOST_CLASSES_WITH_NUMBERS = 14


def label_grid(ax: Axes, classes: Names, calls: Names | None = None) -> None:
    """The headings of an empty matrix. `calls` words the predictions, if not as the classes."""
    size = len(classes)
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5), xlabel="Predicted", ylabel="Actual")
    ax.set_xticks(range(size), calls or classes)
    ax.set_yticks(range(size), classes)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.xaxis.label.set_color(MUTED)
    ax.yaxis.label.set_color(MUTED)
    hide_frame(ax)


def paint_cell(
    ax: Axes,
    cell: str,
    strength: float = 0.18,
    edge: float = 2,
    at: tuple[int, int] | None = None,
    size: tuple[float, float] = (0.95, 0.93),
) -> None:
    (x, y), (width, height) = at or CENTRE[cell], size
    colour = OUTCOME[cell]
    box = Rectangle((x - width / 2, y - height / 2), width, height, zorder=0)
    box.set(facecolor=tint(colour, strength), edgecolor=colour, linewidth=edge)
    ax.add_artist(box)


def paint_grid(ax: Axes) -> None:
    """The four cells and their short names, for an explorer to write counts above."""
    for cell, (x, y) in CENTRE.items():
        paint_cell(ax, cell)
        ax.text(x, y + 0.12, cell.upper(), color=OUTCOME_TEXT[cell], ha="center", va="top")


def write_counts(ax: Axes, counts: Counts) -> None:
    """The moving part of `paint_grid`."""
    for cell, (x, y) in CENTRE.items():
        Lettering(ax, x, y - 0.12, count_text(getattr(counts, cell)), OUTCOME_TEXT[cell], 19)


def fill_grid(
    ax: Axes, counts: Counts, lit: Collection[str] = CELLS, spelled_out: bool = False
) -> None:
    """The four cells and their counts. Cells that are not `lit` fade."""
    for cell, (x, y) in CENTRE.items():
        on = cell in lit
        paint_cell(ax, cell, strength=0.2 if on else 0.04, edge=2 if on else 0)
        colour = OUTCOME_TEXT[cell] if on else FADED
        name = OUTCOME_NAME[cell] if spelled_out else cell.upper()
        count = count_text(getattr(counts, cell))
        size = 22 if len(count) <= 5 else 17
        ax.text(x, y, count, size=size, weight="bold", color=colour, ha="center", va="baseline")
        ax.text(x, y + 0.12, name, color=colour, ha="center", va="top")


def describe_counts(counts: Counts) -> str:
    return ", ".join(f"{cell.upper()} {count_text(getattr(counts, cell))}" for cell in CELLS)


def draw_matrix(
    counts: Counts,
    classes: Names = ("positive", "negative"),
    calls: Names | None = None,
    *,
    name: str = "",
    lit: Collection[str] = CELLS,
    ax: Axes | None = None,
) -> Axes:
    """A two-class matrix. `name` heads the panel when there are several."""
    ax = ax or new_axes(size=(6.4, 3.8))
    label_grid(ax, classes, calls)
    fill_grid(ax, counts, lit, spelled_out=len(ax.figure.axes) < 3)
    ax.set_title(name, pad=10)
    describe(ax, f"Confusion matrix with {classes[0]} as positive: {describe_counts(counts)}")
    return ax


def draw_ratio(
    counts: Counts,
    top: Sequence[str],
    bottom: Sequence[str],
    classes: Names = ("positive", "negative"),
    calls: Names | None = None,
    *,
    name: str,
    ax: Axes | None = None,
) -> Axes:
    """A formula as the cells it uses: `bottom` is lit, and `top` has a heavy border too."""
    ax = draw_matrix(counts, classes, calls, name=name, lit=bottom, ax=ax or new_axes())
    for cell in top:
        paint_cell(ax, cell, strength=0.32, edge=5)
    above, below = (sum(getattr(counts, cell) for cell in cells) for cells in (top, bottom))
    symbols = " / ".join(
        f"({' + '.join(cells)})".upper() if len(cells) > 1 else cells[0].upper()
        for cells in (top, bottom)
    )
    numbers = f"{count_text(above)} / {count_text(below)} = {as_text(divide(above, below))}"
    ax.text(0.5, 1.58, f"{symbols}\n= {numbers}", ha="center", va="top", size=14, linespacing=1.4)
    describe(ax, f"{symbols} = {numbers}")
    return ax


def draw_class_matrix(matrix: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """Any number of classes, each cell shaded by its share of its row, the diagonal boxed."""
    size = len(matrix.labels)
    side = float(np.clip(1.6 + 0.42 * size, 4.2, 10))
    ax = ax or new_axes(size=(side + 2.2, side))
    shares = np.nan_to_num(divide(matrix.table, matrix.table.sum(axis=1, keepdims=True)))
    shades = LinearSegmentedColormap.from_list("shades", [(1, 1, 1), tint(SERIES[2], 0.55)])
    # A low power keeps rare confusions visible beside a heavy diagonal.
    ax.imshow(shares, cmap=shades, norm=PowerNorm(0.4, 0, 1), aspect="auto")
    for at in range(size):
        box = Rectangle((at - 0.5, at - 0.5), 1, 1, fill=False, clip_on=False)
        ax.add_artist(box).set(edgecolor=INK, linewidth=min(2.5, 20 / size))
    names = [_shortened(str(label)) for label in matrix.labels]
    longest = max(map(len, names))
    wrapped = [textwrap.fill(name, 11, break_long_words=False) for name in names]
    crowded = size * max(len(line) for name in wrapped for line in name.split("\n")) > 52
    label_grid(ax, names, names if crowded else wrapped)
    if crowded and longest > 2:
        ax.tick_params(axis="x", labelrotation=90)
    ax.tick_params(labelsize=min(13, 420 / size), pad=6)
    ax.xaxis.labelpad = 8
    if size <= _MOST_CLASSES_WITH_NUMBERS:
        for (row, column), count in np.ndenumerate(matrix.table):
            text = count_text(count)
            points = min(20 if size <= 4 else 13, 100 * side / size / len(text))
            number = ax.text(column, row, text, size=points, ha="center", va="center")
            number.set(color=INK if count else FADED, weight="bold" if count else "normal")
    right, total = count_text(np.trace(matrix.table)), count_text(matrix.table.sum())
    describe(ax, f"Confusion matrix of {size} classes: {right} of {total} cases on the diagonal")
    return ax


def _shortened(label: str, most: int = 20) -> str:
    return label if len(label) <= most else f"{label[: most - 7]}…{label[-6:]}"
