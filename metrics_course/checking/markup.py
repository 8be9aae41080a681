"""The little Markdown that a message may hold: `code`, and [links](to/a/lesson.ipynb)."""

import re
from html import escape, unescape

from .addresses import address_of

# Code comes first, so nothing inside it is a link. A target is relative, or starts with https.
_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|\[(?P<words>[^][]+)\]\("
    r"(?P<target>(?:https://)?[^\s():#`]*(?:#(?:[^\s()`]|\([^\s()`]*\))*)?)\)"
)


def quoted(text: object) -> str:
    """A learner's own text, for a message. It shows as code, whatever it holds."""
    harmless = str(text).replace("`", "'") or " "
    return f"`{harmless}`"


def plain_text(text: str) -> str:
    """For a terminal, where a link is only its words."""
    return _MARKUP.sub(lambda found: found["words"] or found[0], text)


def inline_html(text: str) -> str:
    def element(found: re.Match[str]) -> str:
        if found["code"]:
            return f"<code>{found['code']}</code>"
        address = escape(address_of(unescape(found["target"])))
        return f'<a href="{address}">{_MARKUP.sub(element, found["words"])}</a>'

    return _MARKUP.sub(element, escape(text))
