"""Write the course as a static website, with a slide deck for each lesson."""

import re
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from metrics_course.locations import NOTEBOOKS, course_order, crash_course, find_lesson

_SITE_EXTRA = ("latex2mathml", "pip", "platformdirs", "ziamath")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = "where to write it; an earlier build there is replaced, and other files are kept"
    add("folder", type=Path, metavar="FOLDER", help=about)
    about = "only these, such as: 1-4 7 crash review1 lab1 (default: all)"
    add("--lessons", nargs="+", action="extend", metavar="LESSON", help=about)
    about = "where the site will be; this adds notebooks for Colab, which install from there"
    add("--address", metavar="URL", help=about)
    about = "the page on GitHub where you will commit FOLDER; Colab then opens with one click"
    add("--on-github", metavar="URL", help=about)


def run(arguments: Namespace) -> None:
    if not all(map(find_spec, _SITE_EXTRA)):
        raise ValueError(
            'The website needs the "site" extra. In the course\'s repository, run '
            'pip install ".[site]" or uv sync --extra site. Without the repository, run '
            f"pip install {' '.join(_SITE_EXTRA)}"
        )
    from metrics_course.publishing.browser_python import python_files
    from metrics_course.publishing.colab import Colab, course_wheel, read_address, read_opener
    from metrics_course.publishing.fetching import NotFetchedError, script_files
    from metrics_course.publishing.folder import check_site_folder, replace_site
    from metrics_course.publishing.site import TOP_LEVEL, site_files

    folder, notebooks, colab = arguments.folder.expanduser(), selected(arguments.lessons), None
    check_site_folder(folder, TOP_LEVEL)
    if arguments.address is not None:
        address = read_address(arguments.address)
        opener = read_opener(arguments.on_github) if arguments.on_github else ""
        _say("The wheel for Colab")
        colab = Colab(address, *course_wheel(NOTEBOOKS.parent, address, notebooks), opener)
    elif arguments.on_github:
        raise ValueError("--on-github needs --address too, since Colab installs from the site.")
    _say("Python for the browser, and reveal.js (14 MB to fetch, the first time)")
    try:
        fetched = script_files() | python_files()
    except NotFetchedError as reason:
        fetched = {}
        _say(f"Warning: this site will not check answers, and its slides only scroll. {reason}")
    replace_site(folder, site_files(NOTEBOOKS.parent, notebooks, _say, fetched, colab))
    print(f"Open {folder / 'index.html'}")
    if fetched:
        print("Answers are checked only on a web server. To try that, run one of these:")
        print(f'  python run.py preview "{folder}"\n  metrics-course preview "{folder}"')


def selected(names: list[str] | None) -> list[Path]:
    """In the course's order, however they were typed."""
    everything = crash_course() + course_order()
    if names is None:
        return everything
    words = " ".join(names).replace(",", " ").split()
    chosen = {path for word in words for path in _named_by(word)}
    if not (notebooks := [path for path in everything if path in chosen]):
        raise ValueError("--lessons needs a lesson, such as 3. The placement test is always built.")
    return notebooks


def _named_by(word: str) -> list[Path]:
    if word.casefold() in ("crash", "crash_course", "crash-course"):
        return crash_course()
    if span := re.fullmatch(r"(\d+)[-–](\d+)", word):
        first, last = sorted(map(int, span.groups()))
        return [find_lesson(str(number)) for number in range(first, last + 1)]
    return [find_lesson(word)]


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
