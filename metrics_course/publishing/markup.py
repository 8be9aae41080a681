"""Markdown, code and maths as HTML that needs no script, and the templates that hold it."""

import re
from html import escape
from typing import Any

import jinja2
import mistune
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from metrics_course.checking.verdict import inline_html

# A lesson's comments hold the sums that check its prose, so they can give an answer away.
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# Names, punctuation and operators keep the text's colour, and would be most of a page's elements.
_UNCOLOURED = re.compile(r'<span class="[npo]">([^<]*)</span>')


def code_block(source: str, language: str | None = "python") -> Markup:
    if language == "python":
        inner = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
        inner = _UNCOLOURED.sub(r"\1", inner)
    else:
        inner = escape(source)
    return Markup(f'<pre class="code"><code>{inner.rstrip()}</code></pre>\n')


def _mathml(latex: str, display: str) -> str:
    from latex2mathml.converter import convert  # in the site extra, which worksheets do without

    problem = f"The formula ${latex}$ cannot be typeset"
    try:
        mathml = convert(latex, display=display)
    except Exception as error:  # its errors share no narrower base
        raise ValueError(f"{problem} ({type(error).__name__}).") from error
    # The converter passes a command that it does not know through as a variable's name.
    if unknown := re.search(r"\\[A-Za-z]+", mathml):
        raise ValueError(f"{problem}: {unknown[0]} is not known.")
    # A browser puts no space after "ln", nor round a sign that has only text on each side.
    mathml = re.sub(r"(<mi>[a-z]{2,}</mi>)(?=<m[in]>)", r'\1<mspace width="0.167em"/>', mathml)
    return mathml.replace("<mtext>", '<mi mathvariant="normal">').replace("</mtext>", "</mi>")


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return str(code_block(code, info))

    def inline_math(self, text: str) -> str:
        return _mathml(text, "inline")

    def block_math(self, text: str) -> str:
        return f'<span class="formula">{_mathml(text, "block")}</span>'


_convert = mistune.create_markdown(
    # Or it would take the colon in a link to "Recall: did you find them all?" for a protocol.
    renderer=_Renderer(escape=False, allow_harmful_protocols=True),
    plugins=["table", "strikethrough", "math", "mistune.plugins.math.math_in_list"],
)


def markdown(text: str) -> Markup:
    return Markup(_COMMENT.sub("", str(_convert(text))).strip())


def phrase(text: str) -> Markup:
    """Markdown within a line: a leading "1." or ">" starts no list or quotation."""
    return Markup(_convert.renderer(_convert.inline(text, {}), mistune.BlockState()))  # type: ignore[misc]


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "markdown": markdown,
    "phrase": phrase,
    "code_block": code_block,
    "message": lambda text: Markup(inline_html(text)),
}


def fill(template: str, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(values))
