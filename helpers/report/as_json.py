"""The report as plain data, with None for whatever is undefined or does not apply."""

import math
from dataclasses import asdict, is_dataclass
from typing import Any

from ..arithmetic.counts import CELLS
from .cases import Cases
from .estimates import NAN, Estimate
from .findings import Finding
from .measure import Comparison, Result

_ALWAYS_PRESENT = ("accuracy", "f1", "mcc", "auc", "macro_f1")


def as_data(
    cases: Cases, results: list[Result], comparisons: list[Comparison], found: list[Finding]
) -> dict[str, Any]:
    return _strict(
        {
            "rows_used": len(cases.truth),
            "rows_dropped": cases.left_out,
            "dropped": [{"reason": reason, "rows": count} for reason, count in cases.dropped],
            "labels": cases.labels,
            "positive": cases.positive,
            "findings": found,
            "notes": cases.notes,
            "models": [_model(result) for result in results],
            "comparisons": comparisons,
        }
    )


def _model(result: Result) -> dict[str, Any]:
    absent = Estimate(NAN, reason="it does not apply to these columns or this number of classes")
    return {
        "name": result.model.name,
        "threshold": result.model.threshold,
        "counts": result.counts and {cell: getattr(result.counts, cell) for cell in CELLS},
        "matrix": result.matrix and result.matrix.table.tolist(),
        "metrics": dict.fromkeys(_ALWAYS_PRESENT, absent) | result.metrics,
        "classes": result.classes,
        "calibration": result.calibration,
        "costs": result.costs,
        "groups": result.groups,
    }


def _strict(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
