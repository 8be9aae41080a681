"""The outline as HTML that needs no script, font or other file."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files

from .estimates import Estimate
from .findings import Finding
from .outline import Block, Bullets, Grid, Heading
from .wording import limits, number, printable

TITLE = "Classifier evaluation"


def fragment(blocks: Iterable[Block], draw: Callable[[str], list[str]], level: int = 3) -> str:
    """The report for a notebook, under a heading of the given level."""
    parts = [f"<h{level}>{TITLE}</h{level}>"]
    for block in blocks:
        if isinstance(block, str):
            parts.append(f"<p>{_text(block)}</p>")
        elif isinstance(block, Heading):
            parts.append(f"<h{level + 1}>{_text(block.text)}</h{level + 1}>")
        elif isinstance(block, Bullets):
            parts.append(f"<ul>{''.join(map(_item, block.items))}</ul>")
        elif isinstance(block, Grid):
            parts.append(_grid(block))
        else:
            parts.append(f'<div class="pictures">{"".join(draw(block.name))}</div>')
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    # The last two classes stop Jupyter and Sphinx from typesetting a label such as $x$.
    opening = '<div class="metrics-report tex2jax_ignore mathjax_ignore">'
    return "\n".join([opening, f"<style>\n{style}</style>", *parts, "</div>"])


def page(blocks: Iterable[Block], draw: Callable[[str], list[str]]) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{TITLE}</title>\n<link rel="icon" href="data:,">\n'
        "<style>:root { color-scheme: light dark; } "
        "body { margin: 1rem auto; padding: 0 1rem; max-width: 62rem; "
        "font-family: system-ui, sans-serif; }</style>\n"
        f"</head>\n<body>\n<main>\n{fragment(blocks, draw, level=1)}\n</main>\n</body>\n</html>\n"
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _item(item: str | Finding) -> str:
    if isinstance(item, str):
        return f"<li>{_text(item)}</li>"
    model = "" if item.model is None else f"<strong>{_text(item.model)}:</strong> "
    lesson = f"<small>See {item.lesson}.</small>"
    return f'<li class="finding">{model}{_text(item.text)} {lesson}</li>'


def _cell(cell: str | Estimate) -> str:
    if isinstance(cell, str):
        return _text(cell)
    return f"{number(cell.value)} <small>{limits(cell)}</small>"


def _grid(grid: Grid) -> str:
    head = "".join(f'<th scope="col">{_text(h)}</th>' if h else "<td></td>" for h in grid.head)
    body = "".join(
        f'<tr><th scope="row">{_cell(heading)}</th>'
        f"{''.join(f'<td>{_cell(cell)}</td>' for cell in cells)}</tr>"
        for heading, *cells in grid.rows
    )
    # A wide table scrolls by itself on a phone, so the keyboard must be able to reach it.
    table = (
        f'<div class="scrolls" tabindex="0" role="group" aria-label="{_text(grid.caption)}">'
        f"<table><caption>{_text(grid.caption)}</caption>"
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
    if grid.drawn:
        return f"<details><summary>As a table: {_text(grid.caption)}</summary>{table}</details>"
    return table
