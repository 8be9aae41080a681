"""What `check` shows: the verdict, then hints and the solution, folded away."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from .markup import inline_html, plain_text

GREY = "#8a949e"
_HEADING_AND_COLOUR = {
    "correct": ("Correct.", "#009e73"),
    "mistake": ("Not yet.", "#e69f00"),
    "wrong": ("Not yet.", "#e69f00"),
    "error": ("Not yet.", "#e69f00"),
    "waiting": ("Not yet.", "#e69f00"),
    "handed over": ("Handed over.", "#56b4e9"),
    "rounded": ("Nearly.", "#56b4e9"),
    "unreadable": ("Not marked.", GREY),
    "not tried": ("Not tried yet.", GREY),
}


def box(colour: str, body: str, folds: Mapping[str, str], **facts: str) -> str:
    """`facts` become data attributes, which every editor saves, and which `progress` reads."""
    data = "".join(f' data-{name}="{escape(fact)}"' for name, fact in facts.items())
    return (
        f'<div class="verdict tex2jax_ignore mathjax_ignore"{data} '
        f'style="border-left: 5px solid {colour}; padding: 4px 12px">{body}'
        + "".join(f"<details><summary>{k}</summary>{v}</details>" for k, v in folds.items())
        + "</div>"
    )


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "correct", "mistake" (a known one), "wrong", "error" or "not tried".

    Or it is "rounded" (too far or too early), or "unreadable" if the check cannot tell. A lab's
    task may be "waiting" for an earlier one, or "handed over". Only "correct" counts as true.
    """

    exercise: Any  # a lesson's Exercise, or a lab's Task
    status: str
    message: str
    with_solution: bool = True
    results: str = ""  # a lab shows the learner their own numbers
    error: Exception | None = None  # what the learner's function raised
    doubt: str = ""  # what a marker's check could not tell, and let pass

    def __bool__(self) -> bool:
        return self.status == "correct"

    @property
    def heading(self) -> str:
        return _HEADING_AND_COLOUR[self.status][0]

    def __repr__(self) -> str:
        return f"{self.heading} {plain_text(self.message)}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADING_AND_COLOUR[self.status]
        hints = [] if self else self.exercise.hints
        folds = {f"Hint {n}": f"<p>{inline_html(hint)}</p>" for n, hint in enumerate(hints, 1)}
        moral = "" if self else f"<p>{inline_html(self.exercise.moral)}</p>"
        if self.with_solution:
            folds["Solution"] = f"<pre>{escape(self.exercise.worked())}</pre>{moral}"
        body = f"<p><strong>{heading}</strong> {inline_html(self.message)}</p>"
        if self.results:
            body += f"<pre>{escape(self.results)}</pre>"
        return box(colour, body, folds, exercise=self.exercise.id, status=self.status)
