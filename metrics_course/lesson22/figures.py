"""From a model's mistakes to their causes, and from a fix to the evidence that it worked."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from sklearn.pipeline import Pipeline

from helpers.arithmetic.inputs import Array
from helpers.plots.canvas import describe, new_axes
from helpers.plots.colours import FAINT, INK, MUTED, OUTCOME, OUTCOME_TEXT, SERIES, tint
from helpers.plots.marks import BACKING, hide_frame, name_rows
from helpers.uncertainty import Interval

WRONG, WRONG_TEXT, RIGHT = OUTCOME["fn"], OUTCOME_TEXT["fn"], SERIES[0]


def votes(model: Pipeline, description: str, true: str, said: str) -> dict[str, float]:
    """What each word adds to the log odds of the group that was said, against the true one."""
    words, regression = model[0], model[-1]
    rivals = np.searchsorted(regression.classes_, [said, true])
    pull = np.subtract(*regression.coef_[rivals]) * words.transform([description]).toarray()[0]
    known = words.vocabulary_
    return {
        word: pull[known[word]] if word in known else np.nan
        for word in words.build_analyzer()(description)
    }


def draw_votes(model: Pipeline, mistakes: pd.DataFrame) -> Sequence[Axes]:
    """For each mistake, how hard each word pulls towards the true group or the wrong one."""
    axes = new_axes(len(mistakes), size=(9.6, 3.9))
    for ax, (_, food) in zip(axes, mistakes.iterrows(), strict=True):
        pulls = pd.Series(votes(model, food["description"], food["group"], food["said"]))
        colours = np.where(pulls > 0, WRONG, RIGHT)
        ax.barh(range(len(pulls)), pulls.fillna(0), 0.6, color=colours)
        for row in np.flatnonzero(pulls.isna()):
            ax.text(0, row, "never seen: no vote", ha="center", va="center", bbox=BACKING)
        ax.axvline(0, color=MUTED, linewidth=1, zorder=0)
        name_rows(ax, list(pulls.index))
        hide_frame(ax)
        ends = [f"← {food['group'].split()[0]}\n(true)", f"{food['said'].split()[0]} →\n(wrong)"]
        ax.set_xticks([-1.8, 1.8], ends)
        for label, colour in zip(ax.get_xticklabels(), (RIGHT, WRONG_TEXT), strict=True):
            label.set(color=colour, weight="bold")
        ax.set(title=f"“{food['description']}”", xlim=(-3.5, 3.5), ylim=(3.5, -0.6))
        told = (
            f"{word} {'has no vote' if np.isnan(pull) else f'{pull:+.1f}'}"
            for word, pull in pulls.items()
        )
        describe(ax, "Votes for the wrong group: " + ", ".join(told))
    return axes


def draw_ceilings(shares: Mapping[str, Interval], accuracy: float, ax: Axes | None = None) -> Axes:
    """The gap from `accuracy` to 1, and how much of it each cause's share of the mistakes fills."""
    ax = ax or new_axes(size=(9.0, 3.9))
    gap, told = 1 - accuracy, []
    for row, (cause, share) in enumerate(shares.items()):
        low, best, high = accuracy + gap * np.array([share.low, share.value, share.high])
        ax.barh(row, gap, 0.6, accuracy, color=FAINT)
        ax.barh(row, best - accuracy, 0.6, accuracy, color=tint(RIGHT, 0.55))
        ax.errorbar(best, row, xerr=[[best - low], [high - best]], fmt="o", color=INK, capsize=5)
        ax.text(high + gap / 50, row, f"{best:.3f}", va="center", weight="bold")
        told.append(f"{cause} {best:.3f} ({low:.3f} to {high:.3f})")
    for end, name in ((accuracy, "now"), (1, "no mistakes")):
        ax.axvline(end, color=INK, linewidth=1.5)
        ax.text(end, -0.6, name, ha="center")
    name_rows(ax, shares)
    ax.set(xlabel="Accuracy if that cause vanished, with its 95% interval")
    ax.set(xlim=(accuracy - gap / 50, 1 + gap / 12), ylim=(len(shares) - 0.5, -0.5))
    ax.set_xticks(np.linspace(accuracy, 1, 5))
    describe(ax, "; ".join(told))
    return ax


def draw_suspects(suspects: Mapping[str, Array], is_wrong: Array, ax: Axes | None = None) -> Axes:
    """How common each suspect is among the mistakes, and among the right answers."""
    ax = ax or new_axes(size=(9.0, 4.0))
    is_wrong, told = np.asarray(is_wrong), []
    kinds = (("mistakes", is_wrong, WRONG, -0.19), ("right answers", ~is_wrong, RIGHT, 0.19))
    for row, (name, has_it) in enumerate(suspects.items()):
        for kind, among, colour, offset in kinds:
            share = np.asarray(has_it)[among].mean()
            bar = ax.barh(row + offset, share, 0.34, color=colour)
            ax.bar_label(bar, [f"{share:.0%} of {kind}"], padding=5)
            told.append(f"{name}: {share:.0%} of {kind}")
    name_rows(ax, suspects)
    hide_frame(ax)
    ax.set(xticks=[], xmargin=0.4, ylim=(len(suspects) - 0.5, -0.5))
    describe(ax, "; ".join(told))
    return ax


def draw_fixes(before: int, left: Mapping[str, int], ax: Axes | None = None) -> Axes:
    """The mistakes that each fix leaves, beside those of the unchanged model."""
    ax = ax or new_axes(size=(9.0, 4.0))
    rows = {"change nothing": before, **left}
    colours = [(RIGHT, MUTED, WRONG)[1 + np.sign(count - before)] for count in rows.values()]
    bars = ax.barh(range(len(rows)), list(rows.values()), 0.62, color=colours)
    ax.bar_label(bars, padding=-30, color="white", weight="bold")
    ax.axvline(before, color=INK, linestyle="--", linewidth=1.5, zorder=0)
    name_rows(ax, rows)
    ax.set(xlabel="Mistakes on the validation foods", ylim=(len(rows) - 0.4, -0.6))
    describe(ax, "; ".join(f"{name} {count}" for name, count in rows.items()))
    return ax


def draw_changes(was_wrong: Array, is_wrong: Array, ax: Axes | None = None) -> Axes:
    """A mark for each case that either model gets wrong, ten to a row."""
    ax = ax or new_axes(size=(9.0, 3.9))
    old, new = np.asarray(was_wrong), np.asarray(is_wrong)
    piles = (
        ("repaired", "only the old\nmodel is wrong", (old & ~new).sum(), RIGHT, "o"),
        ("still wrong", "both are wrong", (old & new).sum(), tint(MUTED, 0.6), "s"),
        ("broken", "only the new\nmodel is wrong", (~old & new).sum(), WRONG, "X"),
    )
    for place, (name, meaning, count, colour, marker) in enumerate(piles):
        height, across = np.divmod(np.arange(count), 10)
        ax.plot(13 * place + across, height, marker, color=colour, markersize=13)
        ax.text(13 * place + 4.5, -1.6, f"{count} {name}", ha="center", weight="bold", size=15)
        ax.text(13 * place + 4.5, -2.1, meaning, ha="center", va="top")
    ax.set(xlim=(-1, 36), ylim=(-4, max(pile[2] for pile in piles) // 10 + 1))
    ax.set_axis_off()
    describe(ax, "; ".join(f"{count} {name}" for name, _, count, *_ in piles))
    return ax


def draw_second_look(
    slices: Mapping[str, tuple[Array, Array]], usual: float, ax: Axes | None = None
) -> Axes:
    """For each slice, which cases were wrong where it was found, and which on fresh cases."""
    ax = ax or new_axes(size=(9.0, 4.4))
    told = []
    for (name, looks), colour in zip(slices.items(), SERIES, strict=False):
        rates = [float(np.mean(wrong)) for wrong in looks]
        found, fresh = (f"{np.sum(wrong)} of {len(wrong)}" for wrong in looks)
        ax.plot([0, 1], rates, "o-", color=colour, markersize=10, clip_on=False)
        ax.text(-0.05, rates[0], found, color=colour, ha="right", va="center")
        ax.text(1.05, rates[1], f"{fresh}: {name}", color=colour, va="center", weight="bold")
        told.append(f"{name}: {found} wrong, then {fresh}")
    ax.axhline(usual, color=MUTED, linestyle="--", linewidth=1.2)
    ax.text(-0.38, usual + 0.01, "all foods", color=MUTED)
    ax.set_xticks([0, 1], ["validation foods,\nwhere we found it", "test foods,\nwhich are fresh"])
    ax.set(xlim=(-0.4, 2.2), ylim=(-0.03, None), ylabel="Error rate in the slice")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    describe(ax, "; ".join(told))
    return ax
