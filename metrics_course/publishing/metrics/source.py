"""The glossary's terms and the cheat sheet's metrics, read from those two pages."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement

from metrics_course.checking.addresses import slug

from ..guides import GLOSSARY, Guide


@dataclass(frozen=True)
class Term:
    names: list[str]  # the usual one first
    meaning: str
    taught_in: list[str]  # notebooks, by their paths in the repository

    @property
    def anchor(self) -> str:
        return slug(self.names[0])

    def is_called(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.names)


@dataclass(frozen=True)
class Wording:
    """Words, or a formula in Python."""

    text: str
    is_code: bool

    @classmethod
    def of(cls, part: PageElement) -> "Wording":
        return cls(part.get_text(), isinstance(part, Tag))


@dataclass(frozen=True)
class Metric:
    """A row of the cheat sheet, with its meaning and further names from the glossary."""

    name: str
    family: str
    usual_names: list[str]
    term: Term
    lesson: str
    question: str
    formula: Wording
    call: str
    range: str
    lower_is_better: bool
    doing_nothing: Wording
    blind_spot: str

    @property
    def page(self) -> str:
        name = self.name.replace("+", " positive").replace("−", " negative")
        return f"metrics/{slug(name)}.html"

    @property
    def names(self) -> list[str]:
        distinct: dict[str, str] = {}
        for name in (self.name, *self.usual_names, *self.term.names):
            distinct.setdefault(name.casefold(), name)
        return list(distinct.values())

    @property
    def other_names(self) -> list[str]:
        """Without the glossary's heading, which may be wider, as "Macro average" is."""
        return [
            name
            for name in self.names[1:]
            if name != self.term.names[0] or name in self.usual_names
        ]


def term_paragraphs(glossary: BeautifulSoup) -> list[Tag]:
    """An entry is a paragraph that opens in bold: `**Term** (*other, names*): meaning. links`."""
    return [p for p in glossary.find_all("p") if p.strong and p.contents[0] is p.strong]


def read_terms(glossary: Guide) -> list[Term]:
    terms = []
    for entry in term_paragraphs(BeautifulSoup(glossary.html, "html.parser")):
        name, others = entry.contents[0].extract(), entry.select_one("em")
        names = [name.get_text(), *(others.extract().get_text().split(", ") if others else [])]
        lessons = [_target(link.extract()) for link in entry.select("a")]
        terms.append(Term(names, entry.get_text().partition(":")[2].strip(", "), lessons))
    return terms


def read_metrics(cheat_sheet: Guide, terms: Sequence[Term]) -> list[Metric]:
    return [
        _metric(family, cells, terms)
        for family, cells in _rows(BeautifulSoup(cheat_sheet.html, "html.parser"))
        if len(cells) == 6
    ]


def _rows(page: BeautifulSoup) -> Iterator[tuple[str, list[Tag]]]:
    for row in page.select("tbody tr"):
        heading = row.find_previous("h2")
        yield heading.get_text() if heading else "", row.select("td")


def _metric(family: str, cells: list[Tag], terms: Sequence[Term]) -> Metric:
    title, question, formula, span, doing_nothing, blind_spot = cells
    if not (title.strong and title.a and formula.br):
        raise ValueError(
            f"The cheat sheet's row {title.get_text()!r} needs a name in bold, a link to its "
            "lesson, and a <br> between its formula and its call."
        )
    name = title.strong.get_text()
    term = next((term for term in terms if term.is_called(name)), None)
    if term is None:
        raise ValueError(
            f"{GLOSSARY} has no entry for {name}, which is on the cheat sheet. Add it."
        )
    written, _, call = formula.contents
    return Metric(
        name=name,
        family=family,
        usual_names=title.contents[-1].get_text().split(", ") if title.br else [],
        term=term,
        lesson=_target(title.a),
        question=question.get_text(),
        formula=Wording.of(written),
        call=call.get_text(),
        range=span.get_text().removesuffix(" ↓").replace("–", " to "),
        lower_is_better=span.get_text().endswith("↓"),
        doing_nothing=Wording.of(doing_nothing.contents[0]),
        blind_spot=blind_spot.get_text(),
    )


def _target(link: Tag) -> str:
    return posixpath.normpath(f"docs/{link['href']}").partition("#")[0]
