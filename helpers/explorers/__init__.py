"""Pictures with controls.

`explorer` and `_lookahead` are the machinery. Each other module is one explorer, with a `build()`.
"""

from importlib import import_module
from pkgutil import iter_modules

from ..plots.canvas import course_style
from .explorer import Explorer


def names() -> list[str]:
    return [m.name for m in iter_modules(__path__) if m.name not in ("explorer", "_lookahead")]


def explore(name: str) -> Explorer:
    """The explorer of that name. As the last line of a cell, it displays itself."""
    if name not in names():
        raise ValueError(f"There is no explorer {name!r}. Choose from {', '.join(names())}.")
    with course_style():
        return import_module(f"{__name__}.{name}").build()
