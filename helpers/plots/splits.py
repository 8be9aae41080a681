"""Which rows are for training and which for testing: in one split, or in each round of many."""

from collections.abc import Iterable, Mapping

from matplotlib.axes import Axes

from ..arithmetic.inputs import Array
from .canvas import describe, new_axes
from .colours import FAINT, SERIES, tint
from .marks import hide_frame, name_rows


def draw_parts(parts: Mapping[str, tuple[int, str]], noun: str, ax: Axes | None = None) -> Axes:
    """One table, cut into named parts. Each has a number of rows, and what it is for."""
    ax = ax or new_axes(size=(9.6, 2.4))
    start = 0
    for (name, (rows, use)), colour in zip(parts.items(), SERIES, strict=False):
        ax.barh(0, rows, 1, start, color=tint(colour), edgecolor="white", linewidth=4)
        middle = start + rows / 2
        ax.text(middle, 0.08, name, ha="center", weight="bold", size=15, color=colour)
        ax.text(middle, -0.25, f"{rows:,} {noun}", ha="center")
        ax.text(middle, -0.6, use, ha="center", va="top")
        start += rows
    ax.set(xlim=(0, start), ylim=(-1.2, 0.5))
    ax.set_axis_off()
    describe(ax, "; ".join(f"{name} {rows:,}" for name, (rows, _) in parts.items()))
    return ax


def draw_splits(splits: Iterable[tuple[Array, Array]], xlabel: str, ax: Axes | None = None) -> Axes:
    """One line for each pair of training and test positions, as a splitter's `split` gives."""
    ax = ax or new_axes(size=(9.0, 3.4))
    rounds = list(splits)
    for line, (train, test) in enumerate(rounds):
        ax.barh(line, 0.9, 0.8, train - 0.45, color=FAINT)
        ax.barh(line, 0.9, 0.8, test - 0.45, color=SERIES[1])
    name_rows(ax, [f"round {line + 1}" for line in range(len(rounds))])
    hide_frame(ax)
    ax.set(xlabel=xlabel, xticks=[], ylim=(len(rounds) - 0.5, -0.5))
    sizes = (f"trains on {len(train)} rows and tests on {len(test)}" for train, test in rounds)
    describe(ax, "; ".join(f"round {n} {size}" for n, size in enumerate(sizes, 1)))
    return ax
