"""Which patients may be used for what, and where the model goes wrong."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.plots.canvas import describe, new_axes
from helpers.plots.colours import FAINT, INK, OUTCOME_TEXT
from helpers.plots.marks import cells_of, scatter_cases
from helpers.plots.splits import draw_parts

_USES = {
    "train": ("Training set", "The model learns\nfrom these."),
    "validation": ("Validation set", "We compare, choose and\nread mistakes on these."),
    "test": ("Test set", "Sealed until every\nchoice is made."),
}
_LOWEST_TSH, _HIGHEST_FTI = 0.1, 140


def draw_three_sets(sizes: Mapping[str, int]) -> Axes:
    parts = {name: (sizes[split], use) for split, (name, use) in _USES.items()}
    return draw_parts(parts, "patients")


def draw_mistakes(
    is_sick: ArrayLike, flags: ArrayLike, tsh: ArrayLike, fti: ArrayLike, high_tsh: float
) -> Axes:
    """The patients with both measurements and a lowish FTI. TSH that is not high is shaded."""
    ax = new_axes(size=(9.6, 4.6))
    outcome, x, y = cells_of(is_sick, flags), np.maximum(tsh, _LOWEST_TSH), np.asarray(fti)
    ax.axvspan(0.07, high_tsh, color=FAINT, alpha=0.6, linewidth=0)
    for cell, size in (("tn", 4), ("tp", 7), ("fp", 8), ("fn", 9)):
        shown = (outcome == cell) & (y <= _HIGHEST_FTI)
        scatter_cases(ax, cell, x[shown], y[shown], size)
    low = {
        cell: np.count_nonzero((outcome == cell) & (x < high_tsh)) for cell in ("fp", "tp", "fn")
    }
    notes = {
        "tp": "● sick, found",
        "fn": "○ sick, missed",
        "fp": "■ false alarm",
        "tn": "□ healthy, cleared",
    }
    for row, (cell, words) in enumerate(notes.items()):
        ax.text(52, 132 - 12 * row, words, color=OUTCOME_TEXT[cell], weight="bold")
    group = f"{low['fp']} false alarms, TSH not high"
    ax.text(0.14, 17, group, color=OUTCOME_TEXT["fp"], weight="bold")
    ax.set(xscale="log", xlim=(0.07, 500), ylim=(-4, _HIGHEST_FTI + 4), xlabel="TSH", ylabel="FTI")
    ax.set_xticks([_LOWEST_TSH, 1, high_tsh, 100], ["0.1 or less", "1", f"{high_tsh:g}", "100"])
    ax.minorticks_off()
    ax.axvline(high_tsh, color=INK, linewidth=0.8)
    sick = low["tp"] + low["fn"]
    describe(ax, f"With TSH under {high_tsh:g}: {low['fp']} false alarms, and {sick} sick")
    return ax
