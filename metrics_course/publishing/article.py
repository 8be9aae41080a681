"""The last touches to a page's text: anchors, room to scroll, and a description."""

import textwrap
from collections import Counter

from bs4 import BeautifulSoup, Tag

from metrics_course.checking.addresses import slug

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def name_headings(soup: BeautifulSoup) -> None:
    seen: Counter[str] = Counter()
    for heading in soup.find_all(HEADINGS):
        name = slug(heading.get_text())
        heading["id"] = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def description_of(soup: BeautifulSoup, title: str) -> str:
    """For search engines: its title, and then its opening words."""
    opening = " ".join(p.get_text() for p in soup.find_all("p", recursive=False, limit=3))
    lead = title if title.endswith("?") else f"{title}."
    return textwrap.shorten(f"{lead} {opening}", 200, placeholder=" …")


def fit_small_screens(soup: BeautifulSoup) -> None:
    """What is wide scrolls by itself, by keyboard too, and a figure opens at its full size."""
    for table in soup.find_all("table"):
        if not table.find_parent(class_="scrolls"):
            table.wrap(soup.new_tag("div", attrs={"class": "scrolls"}))
        if not table.find_parent(class_="output"):
            _label_cells(table)
    for image in soup.select("figure > img"):
        is_still = not image.find_parent(class_="explorer")
        image.wrap(soup.new_tag("div", attrs={"class": "picture"}))
        if is_still:
            image["loading"] = "lazy"
            image.wrap(soup.new_tag("a", href=str(image["src"]), title="Open at full size"))
    for box in soup.select("pre, .scrolls, .formula, .explorer .picture"):
        box["tabindex"] = "0"


def _label_cells(table: Tag) -> None:
    """On a phone, each row of a wide table of sentences becomes a card, with these labels."""
    labels = [heading.get_text() for heading in table.select("thead th")]
    rows = [row.select("td") for row in table.select("tbody tr")]
    if len(labels) >= 3 and any(sum(len(cell.get_text()) for cell in row) > 90 for row in rows):
        table["class"] = "stacks"
        for row in rows:
            for label, cell in zip(labels[1:], row[1:], strict=False):
                cell["data-label"] = label
