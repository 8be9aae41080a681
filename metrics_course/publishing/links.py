"""Point a page's links and pictures, written for the repository, at their places on the site."""

import base64
import hashlib
import io
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from PIL import Image

from metrics_course.checking.addresses import slug

_EMBEDDED_PNG = "data:image/png;base64,"
_PUBLISHED_FOLDERS = ("notebooks/", "docs/", "data/")


@dataclass
class Links:
    """`pages` maps a source in `root` to its page. Whatever else is linked joins `files`."""

    root: Path
    pages: dict[str, str]
    files: dict[str, bytes]
    dead: set[tuple[str, str]] = field(default_factory=set)

    def mend(self, soup: BeautifulSoup, source: str, page: str) -> None:
        def from_page(target: str) -> str:
            return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}")))

        for link in soup.select("a[href]"):
            url = urlsplit(str(link["href"]))
            if url.scheme or url.netloc:
                continue
            if place := self.place_of(url.geturl(), source):
                path, sign, anchor = place.partition("#")
                link["href"] = ("" if path == page and sign else from_page(path)) + sign + anchor
            else:
                _unlink(link)
        for image in soup.select("img[src]"):
            if str(image["src"]).startswith(_EMBEDDED_PNG):
                image["src"] = from_page(self._extract(image))
                continue
            url = urlsplit(str(image["src"]))
            if not url.netloc and (target := self._find(url.path, source)):
                image["src"] = from_page(target)
            elif url.scheme != "data":  # a picture on another host would be a request to it
                image.replace_with(str(image.get("alt", "")))

    def place_of(self, link: str, source: str) -> str | None:
        """From the top of the site, with its anchor."""
        url = urlsplit(link)
        target = self._find(url.path or f"/{source}", source)
        # The front page stands in for the README, and has none of its sections.
        if not target or not url.fragment or target == "index.html":
            return target
        return f"{target}#{slug(unquote(url.fragment))}"

    def _find(self, path: str, source: str) -> str | None:
        """Where it is on the site. Parts of the repository, such as tests, are not there."""
        name = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), unquote(path)))[1:]
        if name in self.pages:
            return self.pages[name]
        if name in self.files:
            return name
        if name.startswith(_PUBLISHED_FOLDERS):
            if not (self.root / name).is_file():
                self.dead.add((source, path))
            elif not name.endswith(".ipynb"):  # or else it was left out of this site
                self.files[name] = (self.root / name).read_bytes()
                return name
        return None

    def _extract(self, image: Tag) -> str:
        """As a file of its own, a figure loads when it is needed, once for page and deck."""
        png = base64.b64decode(str(image["src"]).removeprefix(_EMBEDDED_PNG))
        name = f"figures/{hashlib.sha256(png).hexdigest()[:16]}.png"
        self.files[name] = png
        pixels = Image.open(io.BytesIO(png))
        width = int(str(image.get("width") or pixels.width))
        height = round(width * pixels.height / pixels.width)
        image.attrs |= {
            "width": str(width),
            "height": str(height),
            "style": f"--height: {height}px",
        }
        return name


def _unlink(link: Tag) -> None:
    """Its words stay in a sentence, but not in a line of links, such as "back" and "next"."""
    line = link.parent
    assert line
    words = "".join(part.get_text() for part in line.contents if part.name != "a")  # type: ignore[attr-defined]
    if line.name != "p" or re.search(r"\w", words):
        link.unwrap()
        return
    separator = link.next_sibling or link.previous_sibling
    if separator and not isinstance(separator, Tag):
        separator.extract()
    link.decompose()
