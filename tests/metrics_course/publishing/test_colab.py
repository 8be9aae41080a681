"""The notebooks for Colab. tests/colab.py runs them on Colab's library versions."""

import io
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest

from metrics_course.cli import main
from metrics_course.locations import DOCS, find_lesson
from metrics_course.publishing.archive import PACKAGES
from metrics_course.publishing.colab import Colab, course_wheel, read_address, read_opener
from metrics_course.publishing.site import site_files
from tests.metrics_course.publishing.test_pages import course, parsed, text

SITE = "https://example.org/course/"
OPENER = "https://colab.research.google.com/github/me/course/blob/gh-pages/"


@pytest.fixture
def files(tmp_path, request):
    links = "[a](01_demo.ipynb#A-part) [b](../data/README.md) [c](https://example.org/c.md)"
    colab = Colab(SITE, "course-1-py3-none-any.whl", b"wheel", getattr(request, "param", ""))
    return site_files(tmp_path, course(tmp_path, text(links, "skip")), lambda _: None, colab=colab)


def notebook_in(files):
    return nbformat.reads(files["colab/01_demo.ipynb"].decode(), as_version=4)


def test_the_notebook_is_the_lesson_with_its_links_pointed_at_the_site(files):
    notebook = notebook_in(files)
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells[2:]] == [
        "# 1. Demo",
        f"[a]({SITE}notebooks/01_demo.html#a-part) [b]({SITE}data/README.html) "
        "[c](https://example.org/c.md)",
    ]


def test_the_first_cell_asks_only_the_site_and_stops_the_notebook_if_that_fails(files, monkeypatch):
    def pip(command, **_):
        asked.extend(command)
        return subprocess.CompletedProcess(command, 1, stderr="No route.")

    asked = []
    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(RuntimeError, match=r"could not be fetched from https.*No route"):
        exec(notebook_in(files).cells[0].source, {})
    assert {"--no-deps", "--no-index", f"{SITE}colab/index.html"} <= {*asked}
    wheel = parsed(files["colab/index.html"]).select_one("a[href$='.whl']")["href"]
    assert files[f"colab/{wheel}"] == b"wheel"


@pytest.mark.parametrize(("files", "start"), [("", "../"), (OPENER, OPENER)], indirect=["files"])
def test_a_lesson_links_to_it_as_directly_as_colab_allows(files, start):
    links = [a["href"] for a in parsed(files["notebooks/01_demo.html"]).select(".tools a")]
    assert f"{start}colab/01_demo.ipynb" in links


@pytest.mark.slow
def test_with_the_sites_wheel_the_links_in_verdicts_lead_to_the_site(tmp_path):
    _, wheel = course_wheel(DOCS.parent, SITE, [find_lesson("20")])
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(tmp_path)
    program = """
from metrics_course.checking.markup import inline_html
from metrics_course.review3.exercises import JUDGES, SETS
print(inline_html(f"{JUDGES} {SETS} [Elsewhere](https://example.com/a#B)"))
"""
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert [link["href"] for link in parsed(said).select("a")] == [
        f"{SITE}notebooks/20_language_models_as_judges.html#subtract-the-judges-excess",
        SITE,  # a lesson that this site left out
        "https://example.com/a#B",
    ]


def test_addresses_are_read_as_they_are_copied_from_a_browser():
    assert {read_address(typed) for typed in (SITE, SITE[:-1], f"{SITE}index.html")} == {SITE}
    assert read_opener("https://github.com/me/course/tree/gh-pages/") == OPENER


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        *((["--address", bad], "such as https://") for bad in ("", "example.org", f"{SITE}?a")),
        (["--address", "http://example.org/"], "needs https"),
        (["--address", SITE, "--on-github", "me/course"], "the page on GitHub"),
        (["--on-github", "https://github.com/me/course/tree/main"], "needs --address"),
    ],
)
def test_an_address_that_colab_could_not_use_is_refused(flags, said, tmp_path, capsys):
    assert main(["build", str(tmp_path / "site"), *flags]) == 1
    assert said in capsys.readouterr().err


def test_nothing_tells_anyone_to_install_helpers_by_name():
    patterns = ("README.md", "docs/*.md", "notebooks/**/*.ipynb", "helpers/**/*.py")
    paths = [path for pattern in patterns for path in DOCS.parent.glob(pattern)]
    paths += [
        p for p in PACKAGES.glob("metrics_course/**/*.*") if p.suffix in (".py", ".html", ".js")
    ]
    advice = re.compile(r"(install|uv add)(?: -\S+)* [`\"']*helpers\b")
    assert find_lesson("03") in paths
    assert [path.name for path in paths if advice.search(path.read_text(encoding="utf-8"))] == []
