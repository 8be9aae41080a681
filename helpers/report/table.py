"""Find the table among a file's rows, and fetch the columns that are needed."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from ..arithmetic.inputs import Array, columns, list_labels
from . import files
from .names import USUAL, plain
from .options import Options, option

HEADER_WITHIN = 50  # rows that are not empty
PROGRESS_EVERY = 50_000


@dataclass
class Table:
    """`read(positions, limit)` gives the line number of each row, and the columns asked for."""

    header: list[str]
    read: Callable[[list[int], int | None], tuple[Array, list[Array]]]
    notes: list[str] = field(default_factory=list)
    separator: str | None = None

    @property
    def unit(self) -> str:
        return "line" if self.separator else "row"


def open_table(source: Any, options: Options) -> Table:
    if isinstance(source, pd.DataFrame | Mapping):
        return _from_memory(source)
    content = files.read_bytes(source)
    known = USUAL | {plain(name) for name in options.columns}
    if files.is_workbook(content):
        return _from_workbook(files.sheet_readings(content, options.sheet), known, options)
    if options.sheet is not None:
        raise ValueError(f"This is a text file, which has no sheets. Leave out {option('sheet')}.")
    encoding, readings = files.text_readings(content)
    separator = max(readings, key=lambda separator: _fit(readings[separator], known))
    how = f"Read as {encoding} text separated by {files.SEPARATORS[separator]}"
    return _from_rows(readings[separator], separator, how, known, options)


def _from_workbook(sheets: dict[str, files.Rows], known: set[str], options: Options) -> Table:
    filled = [name for name, rows in sheets.items() if list(_top(rows))]
    if not filled:
        raise ValueError("The workbook is empty.")
    fitting = [name for name in filled if _fit(sheets[name], known)[0] > 1] or filled
    if len(fitting) > 1:
        raise ValueError(
            f"Several sheets could hold the predictions: {list_labels(fitting)}. "
            f"Choose with {option('sheet')}."
        )
    others = [name for name in filled if name not in fitting]
    how = f"Read sheet {fitting[0]!r}" + f" (not {list_labels(others)})" * bool(others)
    return _from_rows(sheets[fitting[0]], None, how, known, options)


def _from_memory(source: Any) -> Table:
    if isinstance(source, pd.DataFrame):
        names, values = list(source.columns), [column for _, column in source.items()]
    else:
        names, values = list(source), columns(**{repr(key): source[key] for key in source})
    if not names or not len(values[0]):
        raise ValueError("The table is empty. There must be at least one case to judge.")

    def read(positions: list[int], limit: int | None) -> tuple[Array, list[Array]]:
        arrays = [np.asarray(values[position])[:limit] for position in positions]
        return np.arange(1, len(arrays[0]) + 1), arrays

    return Table([str(name).strip() for name in names], read)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _recognised(row: list[str], known: set[str]) -> int:
    return len(known & {plain(cell) for cell in row})


def _top(rows: files.Rows) -> Iterator[tuple[int, list[str]]]:
    return islice(((line, row) for line, row in rows() if _filled(row)), HEADER_WITHIN)


def _fit(rows: files.Rows, known: set[str]) -> tuple[int, int]:
    """How much a reading looks like a table: column names we know, then rows of one width."""
    top = []
    with suppress(ValueError):  # if this is the right reading, the fault is reported later
        for _, row in _top(rows):
            if len(row) > 1:
                top.append(row)
    names = max((_recognised(row, known) for row in top), default=0)
    return names, max(Counter(map(len, top)).values(), default=0)


def _header_position(top: list[list[str]], known: set[str]) -> int:
    """The first row with the most names we know; failing that, the first as full as the data."""
    names = [_recognised(row, known) for row in top]
    if max(names) > 1:
        return names.index(max(names))
    usual = Counter(map(_filled, top)).most_common(1)[0][0]
    enough = max(usual - 1, min(usual, 2))  # an index column has no name
    return next(position for position, row in enumerate(top) if _filled(row) >= enough)


def _from_rows(
    rows: files.Rows, separator: str | None, how: str, known: set[str], options: Options
) -> Table:
    top = list(_top(rows))
    if not top:
        raise ValueError("The file is empty.")
    position = _header_position([row for _, row in top], known)
    header_line, header = top[position]
    body = [row for _, row in top[position + 1 :]]
    if not body:
        raise ValueError("The file needs a header row and, below it, at least one case.")
    if separator not in (None, ",") and _has_row_names(header, body):
        header = ["", *header]
    width = len(header)

    def read(positions: list[int], limit: int | None) -> tuple[Array, list[Array]]:
        lines, short = array("q"), []
        cells: list[str] = []
        first, pick = positions[0], itemgetter(*positions, 0)  # the 0 makes it always a tuple
        for line, row in islice(rows(), limit):
            if line <= header_line:
                continue
            if len(row) != width or not row[first].strip():
                if not _filled(row):
                    continue
                if separator and _filled(row[width:]):
                    raise ValueError(
                        f"Line {line:,} has {len(row)} cells, but the header on line "
                        f"{header_line:,} has {width}. Put quotes round any value that contains "
                        f"{files.SEPARATORS[separator]}."
                    )
                if separator and len(row) < width and _filled(header[len(row) :]):
                    short.append(line)
                row += [""] * (width - len(row))
            lines.append(line)
            cells += pick(row)[:-1]
            if len(lines) % PROGRESS_EVERY == 0:
                options.progress(f"Read {len(lines):,} rows")
        if short:  # an earlier, shorter read may have left a note of its own
            table.notes[1:] = [
                f"Rows with fewer cells than the header: {len(short):,}, first on line "
                f"{short[0]:,}. Their last cells were taken to be empty."
            ]
        grid = np.array(cells, dtype=object).reshape(-1, len(positions))
        return np.array(lines), list(grid.T)

    table = Table([name.strip() for name in header], read, separator=separator)
    table.notes.append(f"{how}, with the header on {table.unit} {header_line:,}.")
    return table


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R's write.table starts each row with a name of its own, and gives that column no header.

    Between commas the same shape could come from a decimal comma, so there it is refused.
    """
    one_longer = all(len(row) == len(header) + 1 for row in body)
    distinct = len({row[0] for row in body}) == len(body)
    return one_longer and distinct and any(row[-1].strip() for row in body)
