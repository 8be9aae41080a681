"""What nbval cannot see: that each stored lesson is whole, clean and of the course's shape."""

import json
import re
from urllib.parse import unquote

import pytest

from metrics_course import exploring
from metrics_course.checking import of_lesson
from metrics_course.copies import editions
from metrics_course.locations import (
    NOTEBOOKS,
    crash_course,
    lessons,
    notebooks,
    readings,
    short_name,
)
from metrics_course.quizzes import read_quiz
from tests.course import called_with, cells, each_lesson, each_notebook, each_reading, tagged

# Not "-": jupyterlab-deck never shows such a cell.
SLIDE_TYPES = {"slide", "fragment", "notes", "skip"}


def code_cells(lesson):
    return [cell for cell in cells(lesson) if cell.cell_type == "code"]


def outputs(lesson):
    return [output for cell in code_cells(lesson) for output in cell.outputs]


@each_notebook
def test_every_cell_was_run_in_order(lesson):
    counts = [cell.execution_count for cell in code_cells(lesson)]
    assert counts == list(range(1, len(counts) + 1))


@each_notebook
def test_the_edition_is_stamped(lesson):
    notebook = json.loads(lesson.read_bytes())
    assert notebook["metadata"].get(editions.KEY) == editions.stamp(notebook, short_name(lesson)), (
        "Refresh it."
    )


@each_notebook
def test_outputs_hold_no_warning_error_or_dead_widget(lesson):
    for output in outputs(lesson):
        assert output.output_type != "error"
        assert output.get("name") != "stderr", output.text
        assert not any("widget" in kind for kind in output.get("data", {}))


@each_notebook
def test_no_cell_opts_out_of_nbval(lesson):
    for cell in code_cells(lesson):
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        assert set(cell.metadata.get("tags", [])) <= {
            "exercise",
            "explorer",
            "widget",
            "notebook-only",
            *("name", "start", "self-study"),  # what a lab's hand-out treats apart
        }


@each_notebook
def test_a_fold_ends_its_cell(lesson):
    """JupyterLab leaves no gap under it, so it would seem to belong to the next paragraph."""
    texts = [re.sub("<!--.*?-->", "", cell.source, flags=re.S) for cell in cells(lesson)]
    assert [text for text in texts if re.search(r"</details>\s*(?!\s|<details|$)", text)] == []


@pytest.mark.parametrize("lesson", crash_course(), ids=short_name)
def test_the_crash_course_takes_answers_in_quotes_so_that_they_need_not_be_python(lesson):
    assert "Shift+Enter" in "".join(cell.source for cell in cells(lesson)[:3])
    for cell in tagged(lesson, "exercise"):
        assert re.search(r'^\w+ = "\.\.\.', cell.source, re.MULTILINE)


@each_lesson
def test_the_lesson_has_its_figures_explorer_exercises_and_quizzes(lesson):
    figures = [o for o in outputs(lesson) if "<img" in o.get("data", {}).get("text/html", "")]
    is_start_page = lesson.name.startswith("00")
    assert len(figures) >= (1 if is_start_page else 3)
    assert len(tagged(lesson, "explorer")) >= 1
    assert len(tagged(lesson, "exercise")) >= (1 if is_start_page else 4)
    assert len(tagged(lesson, "quiz")) >= (0 if is_start_page else 3)


@each_reading
def test_each_exercise_has_one_tagged_cell_and_is_stored_untried(lesson):
    asked = [called_with("check", cell.source) for cell in tagged(lesson, "exercise")]
    assert asked == [[exercise.id] for exercise in of_lesson(short_name(lesson))]
    assert sum(len(called_with("check", c.source)) for c in code_cells(lesson)) == len(asked)
    for cell in tagged(lesson, "exercise"):
        assert cell.outputs[-1].data["text/plain"].startswith("Not tried yet.")


@pytest.mark.parametrize("lesson", lessons() + crash_course(), ids=short_name)
def test_each_explorer_is_stored_as_a_summary_and_a_picture(lesson):
    using = [cell for cell in code_cells(lesson) if called_with("explore", cell.source)]
    assert using == tagged(lesson, "explorer") != []
    for cell in using:
        (picture,) = cell.outputs
        assert re.search(r"\d", picture.data["text/plain"])
        assert picture.data["image/png"]


def test_every_explorer_is_shown():
    sources = [cell.source for lesson in readings() for cell in tagged(lesson, "explorer")]
    assert set(called_with("explore", "\n".join(sources))) == set(exploring.names())


@pytest.mark.parametrize("lesson", readings()[1:], ids=short_name)
def test_quizzes_explain_every_option(lesson):
    assert tagged(lesson, "quiz")
    for cell in tagged(lesson, "quiz"):
        options = read_quiz(cell.source).options
        assert "".join(option.letter for option in options) == "ABCDE"[: len(options)]
        assert all(len(option.explanation.split()) >= 5 for option in options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["**Right.** Yes", "**Right.** Also"], "exactly one"),
        (["**No.** Nope", "**No.** Nor this"], "exactly one"),
        (["**Right.** Yes", "Forgot the verdict"], "each option must read"),
    ],
)
def test_a_malformed_quiz_is_refused(options, cause):
    folds = [f"<details><summary>A. x</summary>\n\n{text}\n\n</details>" for text in options]
    with pytest.raises(ValueError, match=cause):
        read_quiz("Why?\n" + "\n".join(folds))


def links(text):
    """The file and the heading of each link that stays within the course."""
    return re.findall(r"\]\((?!https?:|#)([^)#]+)#?([^)]*)", text)


def anchors(notebook):
    """As JupyterLab names headings."""
    text = "\n".join(cell.source for cell in cells(notebook) if cell.cell_type == "markdown")
    return {"", *(name.replace(" ", "-") for name in re.findall(r"^#+ (.*)", text, re.MULTILINE))}


@each_notebook
def test_links_lead_to_what_a_learners_folder_holds(lesson):
    texts = [cell.source for cell in cells(lesson) if cell.cell_type == "markdown"]
    for exercise in of_lesson(short_name(lesson)):
        texts += [exercise.moral, *getattr(exercise, "mistakes", {}).values()]
    found = links("\n".join(texts))
    assert found
    for file, heading in found:
        target = (lesson.parent / file).resolve()
        if target not in (NOTEBOOKS / "glossary.md", NOTEBOOKS / "cheat-sheet.md"):
            assert target in notebooks()
            assert unquote(heading) in anchors(target), file


@pytest.mark.parametrize("lesson", lessons() + crash_course(), ids=short_name)
def test_the_last_cell_links_both_neighbours(lesson):
    series = lessons() if lesson in lessons() else crash_course()
    place = series.index(lesson)
    neighbours = {path.name for path in series[max(place - 1, 0) : place + 2]} - {lesson.name}
    assert neighbours <= {file for file, _ in links(cells(lesson)[-1].source)}


@each_reading
def test_every_cell_has_its_place_in_the_lecture(lesson):
    types = [cell.metadata.slideshow.slide_type for cell in cells(lesson)]
    assert types[0] == "slide"
    assert set(types) <= SLIDE_TYPES
    for cell in tagged(lesson, "quiz") + tagged(lesson, "explorer"):
        assert cell.metadata.slideshow.slide_type == "slide"
