"""Read the numbers back out of a learner's Matplotlib or seaborn drawing."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import compress, cycle, permutations, product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.container import BarContainer
from matplotlib.lines import AxLine
from matplotlib.patches import Rectangle
from scipy.spatial import KDTree

from metrics_course.checking import checker
from metrics_course.checking.checker import outcome

from .labels import DECISION, TRUTH, Axis, judge_label, judge_labels
from .tasks import Fault, Held, Mistake

_BASELINE = re.compile(
    r"chance|random(?!.?forest)|guess|no.skill|baseline|diagonal|prevalence|perfect|ideal", re.I
)
_ON_THE_CURVE = 0.001  # how far a point may be from the nearest of the curve's
_NEGATION = re.compile(r"\b(?:not|non|no|isn't)\b[ -]*")


def axes_of(drawing: Any) -> Axes:
    found = outcome(checker.axes_of, drawing)
    if not isinstance(found, Axes):
        raise Fault(
            "I cannot find the drawing. Keep the axes that you drew on, as in "
            "`figure, my_axes = plt.subplots()`, under the name that the task asks for."
        )
    return found


def _with_twins(ax: Axes) -> list[Axes]:
    others = [other for other in ax.get_shared_x_axes().get_siblings(ax) if other is not ax]
    return [ax, *(other for other in others if other.bbox.bounds == ax.bbox.bounds)]


def labels_of(ax: Axes) -> tuple[str, str]:
    figure: Any = ax.figure
    return ax.get_xlabel() or figure.get_supxlabel(), ax.get_ylabel() or figure.get_supylabel()


def meaning(text: str, names: Sequence[Collection[str]]) -> int | None:
    """Which of the named things the text stands for. It may shorten a name, or add to it."""
    words = re.findall(r"[a-z]+|^\d$", _NEGATION.sub("", text.casefold().strip()))

    def is_like(word: str, own: str) -> bool:
        shorter, longer = sorted([word, own], key=len)
        return word == own or (len(shorter) > 2 and longer.startswith(shorter))

    def likeness(name: str) -> float:
        own = re.findall(r"[a-z]+|\d", name.casefold())
        initials = [own[0][0], "".join(part[0] for part in own)] if len(own) > 1 else []
        has_initials = any(word in initials for word in words[:1])
        return has_initials + sum(any(is_like(word, part) for word in words) for part in own)

    best = [max(map(likeness, known)) for known in names]
    if max(best) == 0 or best.count(max(best)) > 1:
        return None
    found = best.index(max(best))
    if not _NEGATION.search(text.casefold()):
        return found
    return 1 - found if len(names) == 2 else None


def _names_along(axis: Any, cells: int, first: float) -> list[str]:
    """The tick at the middle of each cell. The first cell's middle is at `first`."""
    ticks = dict(zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False))
    return [ticks[at].get_text() if at in ticks else "" for at in np.arange(cells) + first]


def _order_of(ticks: list[str], names: Sequence[Collection[str]]) -> list[int] | None:
    """The class that each tick stands for. One tick that we do not know is the class left over."""
    order = [meaning(tick, names) for tick in ticks]
    left = [k for k in range(len(names)) if k not in order]
    if len(left) > 1 or order.count(None) != len(left) or not all(ticks):
        return None
    return [left[0] if k is None else k for k in order]


def judge_heatmap(
    held: Held,
    drawing: Any,
    wanted: np.ndarray,
    others: Mapping[str, np.ndarray],
    names: Sequence[Sequence[str]],
) -> list[str]:
    """The classes may come in any order that their ticks bear out. Gives the ticks of the rows.

    `names` has the words for each class, with the plainest first.
    """
    ax = axes_of(drawing)
    grids = [*ax.images, *(mesh for mesh in ax.collections if isinstance(mesh, QuadMesh))]
    if not grids:
        raise Fault("These axes hold no heatmap. Draw one with `sns.heatmap`.")
    size, first = len(wanted), 0 if ax.images else 0.5
    coloured: np.ndarray = np.ma.filled(
        np.ma.asarray(grids[-1].get_array(), dtype=float), 0
    ).ravel()
    printed = _printed(ax, size, first)

    def shows_in(matrix: np.ndarray, rows: Any, columns: Any, drawn: np.ndarray) -> bool:
        return drawn.size == matrix.size and any(
            np.allclose(drawn / scale, matrix[np.ix_(rows, columns)].ravel(), rtol=0, atol=0.0051)
            for scale in ((1, 100) if matrix.max() <= 1 else (1,))  # shares may be percentages
        )

    def shows(matrix: np.ndarray, drawn: np.ndarray) -> bool:
        return any(shows_in(matrix, order, order, drawn) for order in permutations(range(size)))

    # A reader goes by the printed numbers, if they are these numbers in any order.
    is_printed = shows_in(np.sort(wanted, None)[None], [0], range(size**2), np.sort(printed))
    drawn = printed if is_printed else coloured
    ticks = [_names_along(axis, size, first) for axis in (ax.yaxis, ax.xaxis)]
    rows, columns = (_order_of(some, names) for some in ticks)
    orders = [[known] if known else list(permutations(range(size))) for known in (rows, columns)]
    pairs = product(*orders) if rows or columns else zip(*orders, strict=True)
    if not any(shows_in(wanted, down, across, drawn) for down, across in pairs):
        if shows(wanted, drawn):
            raise Mistake(
                "The numbers are right, but they stand beside the wrong names. The rows and "
                "columns must come in the same order as the tick labels."
            )
        transposed = "The rows are the predictions here. In this course the rows are the truth."
        for says, matrix in {transposed: wanted.T, **others}.items():
            if shows(matrix, drawn):
                raise Mistake(says)
        raise Fault("The heatmap does not show the matrix that the task asks for. Try a hint.")
    if any(re.match("pred", tick, re.I) for tick in ticks[0]):
        raise Mistake("The ticks call the rows predictions, but the rows hold the truth.")
    judge_labels(held, labels_of(ax), across=DECISION, up=TRUTH)
    if not (rows and columns):
        held.doubts.append(
            f"I cannot tell from the ticks which {'column' if rows else 'row'} is which class. "
            f"Name them with words such as {', '.join(f'`{known[0]}`' for known in names)}."
        )
    return ticks[0]


def _printed(ax: Axes, size: int, first: float) -> np.ndarray:
    """The first number that is written in each cell, row by row."""
    cells = np.full((size, size), np.nan)
    for text in ax.texts:
        column, row = np.round(np.array(text.get_position(), dtype=float) - first).astype(int)
        number = re.search(r"\d[\d,]*\.?\d*", text.get_text())
        if number and 0 <= row < size and 0 <= column < size:
            cells[row, column] = float(number[0].replace(",", ""))
    return cells.ravel()


def _drawn_on(ax: Axes) -> Iterator[tuple[Any, Any]]:
    """The points and colour of each line, stroke such as an error bar, scatter and set of bars."""
    for line in ax.lines:
        points = line.get_xydata()
        if isinstance(line, AxLine):  # whose own points say nothing of where it lies
            points = (line.get_transform() - ax.transData).transform(points)
        yield points, line.get_color()
    for many in ax.collections:
        if isinstance(many, LineCollection):
            yield from zip(many.get_segments(), cycle(many.get_edgecolor()))
        elif isinstance(many, PathCollection):
            yield many.get_offsets(), next(iter(many.get_facecolor()), "none")
    for bars in ax.containers:
        if isinstance(bars, BarContainer) and len(bars):
            points = np.array([bar.get_center() for bar in bars])
            points[:, int(bars.orientation == "vertical")] = bars.datavalues
            yield points, bars[0].get_facecolor()


def coloured_series(ax: Axes) -> list[tuple[np.ndarray, Any]]:
    drawn = [series for each in _with_twins(ax) for series in _drawn_on(each)]
    return [(np.asarray(p, dtype=float), to_rgb(colour)) for p, colour in drawn if np.size(p)]


def series_on(ax: Axes) -> list[np.ndarray]:
    return [points for points, _ in coloured_series(ax)]


def as_shares(points: np.ndarray) -> np.ndarray:
    """Either axis may be in percent."""
    return points / np.where((points > 1.001).any(axis=0), 100, 1)


def named_series(ax: Axes) -> Iterator[tuple[str, list[np.ndarray]]]:
    """Each name in a legend or on the drawing, with the series that a reader would take it for."""
    series = coloured_series(ax)
    legends = [each.get_legend() for each in _with_twins(ax)] + list(ax.figure.legends)
    for legend in filter(None, legends):
        for text, handle in zip(legend.texts, legend.legend_handles, strict=True):
            colour = handle.get_color() if hasattr(handle, "get_color") else handle.get_facecolor()  # type: ignore[union-attr]
            is_alike = [(to_rgba_array(colour)[:1, :3] == own).all() for _, own in series]
            alike = [points for points, _ in compress(series, is_alike)]
            # Lines of one colour differ in their dashes, and are in the legend under their labels.
            own = [line.get_xydata() for line in ax.lines if line.get_label() == text.get_text()]
            yield text.get_text(), [np.asarray(p) for p in own if len(alike) > 1] or alike
    scale = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    for text in ax.texts:
        place = np.array(getattr(text, "xy", text.get_position()))
        if place.dtype.kind in "fi":
            away = [np.nanmin(np.hypot(*((points - place) / scale).T)) for points, _ in series]
            nearest = [
                p for (p, _), far in zip(series, away, strict=True) if far <= min(away) + 0.01
            ]
            yield text.get_text(), nearest


def has_level(ax: Axes, height: float) -> bool:
    """Is there a horizontal line at this height, or the edge of a band?"""
    heights = [stroke[:, 1] for stroke in series_on(ax)]
    for band in ax.patches:
        if isinstance(band, Rectangle):
            heights += [np.array(band.get_y()), np.array(band.get_y() + band.get_height())]
    for fill in ax.collections:
        if isinstance(fill, PolyCollection):
            heights += [y for path in fill.get_paths() for y in path.get_extents().intervaly]
    return any(np.allclose(y, height, atol=0.001) for y in heights)


def judge_diagonal(drawing: Any) -> None:
    series = series_on(axes_of(drawing))
    series += [as_shares(points) for points in series]
    if not any(np.ptp(p[:, 0]) > 0.1 and np.allclose(p[:, 0], p[:, 1]) for p in series):
        raise Mistake("The curve is right. Add the diagonal, with `.plot([0, 1], [0, 1])`.")


def _traces(points: np.ndarray, curve: np.ndarray) -> bool:
    """Are the points on the curve, and enough of them to give it its shape?"""
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) < min(3, len(curve)):
        return False
    distance, place = KDTree(curve).query(points)
    kept = curve[np.unique(place)]
    areas = [abs(np.trapezoid(some[:, 1], some[:, 0])) for some in (kept, curve)]
    return distance.max() < _ON_THE_CURVE and abs(areas[0] - areas[1]) < 0.02 + 1 / len(curve)


def _lies_on(points: np.ndarray, curve: np.ndarray) -> bool:
    return KDTree(curve).query(points)[0].max() < _ON_THE_CURVE


def _judge_baseline_name(ax: Axes, curve: np.ndarray) -> None:
    """The curve must not be called the baseline while another line has the model's name."""
    names = {
        (bool(_BASELINE.search(text)), np.array_equal(as_shares(some[0]), curve))
        for text, some in named_series(ax)
        if len(some) == 1
    }
    if {(True, True), (False, False)} <= names and (True, False) not in names:
        raise Mistake("The curve and its baseline have each other's names.")


def judge_curve(
    held: Held,
    drawing: Any,
    curves: list[Any],
    others: Mapping[str, list[Any]],
    across: Axis,
    up: Axis,
) -> None:
    """Each curve is a pair, its x and its y. Any of `curves` passes, and `others` are mistakes."""
    ax = axes_of(drawing)
    drawn = list(map(as_shares, series_on(ax)))
    swapped = {"The two axes are swapped.": [curve[::-1] for curve in curves]}
    # A curve of hard labels lies on the true curve, so whole matches must be looked for first.
    for only_whole in (True, False):
        for says, candidates in {"": curves, **swapped, **others}.items():
            for curve, points in product(map(np.column_stack, candidates), drawn):
                if (len(points) == len(curve) or not only_whole) and _traces(points, curve):
                    if says:
                        raise Mistake(says)
                    _judge_baseline_name(ax, points)
                    return judge_labels(held, labels_of(ax), across, up)
    for x in (points[:, 0] for points in drawn):
        if len(x) > 3 and (np.diff(x) > 0).all() and any(np.isin(x, c[0]).all() for c in curves):
            raise Mistake(
                "This line has one height for each x. If you drew it with `sns.lineplot`, that "
                "averages points which share an x. Use Matplotlib's `plot`."
            )
    for curve, points in product(map(np.column_stack, curves), drawn):
        if len(points) > 3 and np.isfinite(points).all() and _lies_on(points, curve):
            raise Mistake(
                "Your points lie on the curve, but they skip part of it. Use every distinct "
                "score as a threshold, as scikit-learn's curves do."
            )
    raise Fault("No line on these axes is the curve that the task asks for. Try a hint.")


def judge_error_bars(held: Held, drawing: Any, table: pd.DataFrame, measure: Axis) -> None:
    """Dots or bars, across or up. Each row of `table` is a group's value, low and high."""
    ax = axes_of(drawing)
    series = series_on(ax)
    marks = np.concatenate(series or [np.empty((0, 2))])

    def strokes_from(low: float, high: float, side: int) -> list[np.ndarray]:
        straight = [s for s in series if len(s) == 2 and np.ptp(s[:, 1 - side]) < 1e-9]
        return [s for s in straight if np.allclose(np.sort(s[:, side]), [low, high], atol=0.001)]

    def has_strokes(rows: np.ndarray, side: int) -> bool:
        return all(strokes_from(low, high, side) for _, low, high in rows)

    # `side` is 0 if the values run across, and 1 if they run up.
    ways = [(side, table.to_numpy() * scale) for side in (0, 1) for scale in (1, 100)]
    ways = [
        w for w in ways if all(np.isclose(marks[:, w[0]], v, atol=0.001).any() for v in w[1][:, 0])
    ]
    if not ways:
        raise Fault("The drawing does not have a dot or a bar at each value. Try a hint.")
    if any(has_strokes(rows[:, :1] + rows * [0, -1, 1], side) for side, rows in ways):
        raise Mistake(
            "`errorbar` wants the distances from the value to the two ends, and you gave it the "
            "ends themselves. Use `[value - low, high - value]`."
        )
    if not (ways := [(side, rows) for side, rows in ways if has_strokes(rows, side)]):
        raise Mistake("The values are there, but not each with a line from its low to its high.")
    side, rows = ways[0]
    ticks = (ax.yaxis, ax.xaxis)[side]
    named = [
        (t.get_text(), [at])
        for t, at in zip(ticks.get_ticklabels(), ticks.get_ticklocs(), strict=False)
    ]
    named += [(text, [p[0, 1 - side] for p in some]) for text, some in named_series(ax)]
    groups = [[name] for name in table.index]
    unnamed = []
    for number, (name, (value, low, high)) in enumerate(zip(table.index, rows, strict=True)):
        places = np.array([stroke[0, 1 - side] for stroke in strokes_from(low, high, side)])
        dots = marks[np.isclose(marks[:, side], value, atol=0.001), 1 - side]
        if not np.isclose(places[:, None], dots, atol=0.3).any():
            raise Mistake(
                f"The dot for {name} is not on that group's line. Use one order for both."
            )
        called = [at for text, some in named if meaning(text, groups) == number for at in some]
        if not called:
            unnamed.append(name)
        elif not np.isclose(places[:, None], called, atol=0.45).any():
            raise Mistake(f"The name {name} stands beside another group's interval.")
    if len(unnamed) == len(table):
        raise Mistake("A reader cannot tell which group is which. Put their names on the ticks.")
    if len(unnamed) > 1:
        held.doubts.append(f"I cannot tell which line is {unnamed[0]}. Put that name on its tick.")
    if not (label := labels_of(ax)[side]):
        raise Mistake(
            f'The numbers are right. Now label the axis that shows them, with "{measure.word}".'
        )
    judge_label(held, label, measure)
