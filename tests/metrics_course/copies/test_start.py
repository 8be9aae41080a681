import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from metrics_course import locations
from metrics_course.cli import main
from metrics_course.copies import guides, launching
from tests.metrics_course.copies.learner import answer, contents, opened, save, start, verdict


def announced(capsys):
    return [line.strip() for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]


def test_it_copies_every_notebook_and_guides_whose_links_work(tmp_path):
    folder = tmp_path / "my course" / "métriques"
    assert start(folder) == 0
    originals = {
        path.relative_to(locations.NOTEBOOKS).as_posix(): path.read_bytes()
        for path in locations.notebooks()
    }
    copied = contents(folder)
    assert copied.keys() == {*originals, "glossary.md", "cheat-sheet.md"}
    assert copied.items() >= originals.items()
    for name in guides.NAMES:
        links = set(re.findall(r"\]\((?!https?:|#)([^)#]+)", copied[name].decode()))
        assert links and links <= copied.keys()


def test_it_opens_on_the_start_page_or_on_the_copy_that_was_asked_for(toy, monkeypatch):
    pages = []
    monkeypatch.setattr(
        "metrics_course.copies.launching.launch", lambda _, page: pages.append(page)
    )
    for name in ("crash_course/1_a.ipynb", "01_a.ipynb", "00_start.ipynb"):
        toy.publish(name, name)
    main(["start", str(toy.folder)])
    main(["start", str(toy.folder), "--fresh", "crash1"])
    assert pages == ["00_start.ipynb", "crash_course/1_a_fresh.ipynb"]


def test_an_existing_folder_gains_what_it_lacks(toy, capsys):
    toy.publish("01_one.ipynb", "One")
    start(toy.folder)
    added = ["crash_course/1_a.ipynb", "reviews/review1_b.ipynb", "labs/lab1_c.ipynb"]
    for name in added:
        toy.publish(name, name)
    start(toy.folder)
    assert contents(toy.folder).keys() == {"01_one.ipynb", *added, *guides.NAMES}
    assert "Added: 1_a, review1_b, lab1_c" in capsys.readouterr().out


def test_guides_are_renewed_unless_the_learner_wrote_in_them(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(guides, "DOCS", tmp_path)
    toy.publish("01_one.ipynb", "One")
    glossary, sheet = (toy.folder / name for name in guides.NAMES)
    for text in ("Old", "[a](../notebooks/01_one.ipynb#B) [c](labs.md#d) [e](glossary.md)"):
        for name in guides.NAMES:
            (tmp_path / name).write_text(text, encoding="utf-8")
        start(toy.folder)
        glossary.write_bytes(b"Mine. " + glossary.read_bytes())
    assert glossary.read_bytes().startswith(b"Mine. Mine. Old")
    assert sheet.read_bytes().startswith(b"[a](01_one.ipynb#B) c [e](glossary.md)\n")


def test_updates_puts_new_editions_beside_the_old_and_links_them(toy, capsys):
    names = ["01_a.ipynb", "02_b.ipynb", "labs/lab1_c.ipynb"]
    for name in names:
        toy.publish(name, "First")
    start(toy.folder)
    toy.publish(names[0], "First <!-- given: 1 -->")
    toy.publish(names[1], "Second. [Next](labs/lab1_c.ipynb) [Back](01_a.ipynb)")
    toy.publish(names[2], "Second")
    before = contents(toy.folder)

    start(toy.folder, "--updates")
    assert announced(capsys) == ["02_b_new.ipynb", "labs/lab1_c_new.ipynb"]
    assert contents(toy.folder).items() >= before.items()
    assert b"(labs/lab1_c_new.ipynb) [Back](01_a.ipynb)" in contents(toy.folder)["02_b_new.ipynb"]

    start(toy.folder, "--updates")
    assert "latest edition of everything" in capsys.readouterr().out
    toy.publish(names[1], "Third")
    start(toy.folder, "--updates")
    assert announced(capsys) == ["02_b_new2.ipynb"]
    start(toy.folder)
    assert len(opened(toy.folder / "02_b_new.ipynb")["cells"]) == 1  # our links are not their work


def test_a_fresh_copy_goes_beside_the_learners_own_and_earlier_fresh_ones(toy, capsys):
    path = toy.publish("01_a.ipynb", "First")
    start(toy.folder)
    clean = path.read_bytes()
    mine = {path.name: b"not even JSON", "01_a_fresh.ipynb": b"second attempt"}
    for name, content in mine.items():
        (toy.folder / name).write_bytes(content)
    assert start(toy.folder) == 0
    assert "For a clean copy, add --fresh 01" in capsys.readouterr().out
    assert start(toy.folder, "--fresh", "01") == 0
    assert contents(toy.folder).items() >= (mine | {"01_a_fresh2.ipynb": clean}).items()


@pytest.mark.parametrize(
    ("folder", "options", "cause"),
    [
        ("notes.txt", [], "is a file"),
        ("mine", ["--fresh", "99"], "no lesson '99'"),
        ("notebooks/mine", [], "originals"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(
    toy, tmp_path, capsys, folder, options, cause
):
    toy.publish("01_a.ipynb", "First")
    (tmp_path / "notes.txt").write_bytes(b"keep me")
    before = contents(tmp_path)
    assert start(tmp_path / folder, *options) == 1
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_windows_code_page_stops_neither_command(tmp_path):
    def run(*arguments):
        script = "import sys; from metrics_course.cli import main; sys.exit(main())"
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})

    folder = tmp_path / "курс"
    assert rb"\u043a" in run("start", folder, "--no-launch")
    path = folder / locations.find_lesson("03").name
    notebook = opened(path)
    exercise = re.search(r'check\(\\"(03-[\w-]+)', path.read_text(encoding="utf-8"))[1]
    answer(notebook, exercise, outputs=[verdict(exercise, "wrong", "It is 1 − recall.")])
    save(notebook, path)
    assert rb"It is 1 \u2212 recall." in run("progress", folder)


@pytest.mark.slow
def test_jupyterlab_loads_without_the_slow_grammar_that_none_of_its_schemas_uses(tmp_path):
    program = f"""
import sys
from metrics_course.cli import main
main(["start", {str(tmp_path)!r}, "--no-launch"])
import jupyterlab.labapp
assert "jsonschema" in sys.modules and "lark" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    installed = Path(sysconfig.get_path("purelib"))
    schemas = [
        p for p in installed.glob("[jn][ub]*/**/*") if p.suffix in (".json", ".yaml", ".yml")
    ]
    formats = {
        found
        for path in schemas
        for found in re.findall(rb'format"?: "?([\w-]+)', path.read_bytes())
    }
    assert b"uri" in formats and not formats & {b"iri", b"iri-reference"}


@pytest.mark.slow
def test_libraries_are_compiled_in_the_background_only_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path))
    monkeypatch.setattr(launching, "_GIVE_WAY", "")
    monkeypatch.delitem(sys.modules, "seaborn", raising=False)
    assert launching.compile_libraries().wait() == 0
    assert launching.compile_libraries() is None
