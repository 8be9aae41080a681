"""Each notebook as Google Colab needs it, with a first cell that installs the site's own wheel."""

import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from metrics_course.checking.addresses import SITE_PAGES

from .archive import ARCHIVE, PACKAGES, course_archive
from .lesson import Lesson

INDEX = "colab/index.html"  # for readers, and for pip, which finds the wheel among its links

# --no-index keeps pip away from PyPI, and --no-deps leaves Colab's own libraries as they are.
_INSTALL = """\
# Run this cell first, each time you connect. It installs the course, and nothing else.
import subprocess
import sys

site = {index!r}
pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--find-links", site]
done = subprocess.run([*pip, "classification-metrics-course"], capture_output=True, text=True)
if done.returncode:
    raise RuntimeError(f"The course could not be fetched from {{site}}. {{done.stderr}}")
print("The course is installed.")"""
_ADVICE = """\
**In Colab,** choose *File > Save a copy in Drive* to keep your work. When you come back, click \
the cell where you were and choose *Runtime > Run before*.

If Python finds no module named `helpers`, run the cell above. That module comes with this course. \
Do not take Colab's advice to install it by name: PyPI's package of that name is someone else's."""
_RELATIVE_LINK = re.compile(r"""(?:(?<=\]\()|(?<=href="))[\w./-]+\.(?:ipynb|md|csv)\b[^\s)"]*""")


@dataclass(frozen=True)
class Colab:
    """`address` is the site's, and ends in a slash. `opener` opens a file of the site in Colab."""

    address: str
    wheel_name: str
    wheel: bytes
    opener: str = ""

    def notebook(self, lesson: Lesson, on_site: Callable[[str], str]) -> bytes:
        """Colab has no folder of lessons, so links go to the pages that `on_site` gives."""
        notebook = nbformat.read(lesson.path, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _RELATIVE_LINK.sub(
                    lambda link: self.address + on_site(link[0]), cell.source
                )
        notebook.cells[:0] = [
            new_code_cell(_INSTALL.format(index=self.address + INDEX), id="colab-install"),
            new_markdown_cell(_ADVICE, id="colab-advice"),
        ]
        for cell in notebook.cells[:2]:
            cell.metadata.tags = ["colab-only"]
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first with cell ids
        return nbformat.writes(notebook).encode()


def read_address(text: str) -> str:
    url = urlsplit(text.strip())
    is_local = url.scheme == "http" and url.hostname in ("localhost", "127.0.0.1")
    if not url.hostname or not (url.scheme == "https" or is_local) or re.search(r"[?#@\s]", text):
        raise ValueError(
            "--address is where the site will be, such as https://example.org/course/, not "
            f"{text!r}. It needs https, since pip installs nothing over plain http."
        )
    return url.geturl().removesuffix("index.html").rstrip("/") + "/"


def read_opener(text: str) -> str:
    """Colab opens a notebook by a link if it is in a GitHub repository, but not from any site."""
    found = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+)/tree/([\w./-]+?)/?", text.strip())
    if not found:
        raise ValueError(
            "--on-github is the page on GitHub of the folder that you build, such as "
            f"https://github.com/YOU/REPOSITORY/tree/gh-pages, not {text!r}."
        )
    return f"https://colab.research.google.com/github/{found[1]}/blob/{found[2]}/"


def course_wheel(root: Path, address: str, notebooks: list[Path]) -> tuple[str, bytes]:
    """Its name and content. It is made from the archive, which holds no file of a teacher's own."""
    pages = {"": address} | {path.name: address + Lesson.read(path).page for path in notebooks}
    with tempfile.TemporaryDirectory() as scratch:
        zipfile.ZipFile(io.BytesIO(course_archive(root))).extractall(scratch)
        source = Path(scratch, ARCHIVE).with_suffix("")
        listing = source / SITE_PAGES.resolve().relative_to(PACKAGES)
        listing.write_text(json.dumps(pages), encoding="utf-8")
        command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", str(source)]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise ValueError(f"pip could not make the wheel for Colab:\n{done.stderr.strip()}")
        (wheel,) = Path(scratch).glob("*.whl")
        return wheel.name, wheel.read_bytes()
