"""Lessons in real JupyterLab: unrun, after Run All, and presented as docs/presenting.md says."""

import os
import re
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from helpers import explore
from metrics_course.exploring.explorer import INVITATION, WIDGET_VIEW
from metrics_course.locations import find_lesson
from tests.browser.driving import PATIENCE_MS, presenting, run_all, write_notebook
from tests.course import cells, tagged

expect.set_options(timeout=PATIENCE_MS / 3)

LESSON = find_lesson("03")


@pytest.fixture
def lab(course_lab, page):
    yield course_lab
    course_lab.stop_kernels(page)


def cell_with(page, code):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=code))


def assert_each_picture_shows_once_with_its_words(page):
    for index, cell in enumerate(cells(LESSON)):
        stored = [output.get("data", {}) for output in cell.get("outputs", [])]
        alts = [data["text/plain"] for data in stored if "image/png" in data]
        if alts:
            shown = page.locator(".jp-Cell").nth(index)
            shown.scroll_into_view_if_needed()
            expect(shown.locator("img:visible")).to_have_count(len(alts))
            for picture, alt in zip(shown.locator("img:visible").all(), alts, strict=True):
                expect(picture).to_have_attribute("alt", alt)
                assert picture.evaluate("image => image.decode().then(() => image.width)") > 300
    assert page.locator(".jp-OutputArea img:visible").count() >= 4
    text = page.locator(".jp-Notebook").text_content()
    assert not re.search("model not found|Error displaying widget|Loading widget", text)


@pytest.mark.parametrize("trusted", [False, True])
def test_an_unrun_lesson_shows_each_picture_once(course_lab, lab_page, trusted):
    if trusted:
        places = {"JUPYTER_DATA_DIR": str(course_lab.home / "data")}
        trust = [sys.executable, "-m", "jupyter", "trust", course_lab.folder / LESSON.name]
        subprocess.run(trust, env=os.environ | places, check=True)
    course_lab.open_with_no_kernel(lab_page, LESSON.name)
    outputs = "jupyterapp.shell.currentWidget.content.widgets.filter(c => c.outputArea)"
    assert lab_page.evaluate(f"{outputs}.every(cell => cell.model.trusted)") == trusted
    assert_each_picture_shows_once_with_its_words(lab_page)


def test_an_explorer_that_outlives_its_kernel_shows_its_picture_and_how_to_move_it(lab, page):
    saved = lab.folder / "explored.ipynb"
    code = new_code_cell('from helpers import explore\nexplore("threshold")')
    write_notebook(saved, [new_markdown_cell("# A"), code])
    output = page.locator(".jp-OutputArea")
    caption = explore("threshold").frame()[1]

    def expect_explorer(is_live):
        expect(output.get_by_role("slider")).to_have_count(int(is_live))
        expect(output.get_by_text(INVITATION)).to_be_visible(visible=not is_live)
        expect(output.get_by_text(caption)).to_be_visible()
        expect(output.locator("img:visible")).to_have_count(1)
        expect(output).not_to_contain_text("widget")

    lab.open(page, saved.name)
    run_all(page)
    expect_explorer(is_live=True)
    page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    assert WIDGET_VIEW in saved.read_text(encoding="utf-8")

    lab.stop_kernels(page)
    lab.open(page, saved.name)
    expect(output.locator(".jupyter-widgets")).to_be_visible()  # ipywidgets has given up on it
    expect_explorer(is_live=False)
    run_all(page)
    expect_explorer(is_live=True)
    page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    lab.stop_kernels(page)
    lab.open_with_no_kernel(page, saved.name)
    expect_explorer(is_live=False)


def test_after_a_restart_an_explorer_never_passes_off_an_old_picture_as_new(lab, page):
    # The kernel is kept busy, so that it has sent no other frame when it is restarted.
    code = new_code_cell(
        'import time, helpers\ndisplay(helpers.explore("threshold"))\ntime.sleep(99)'
    )
    write_notebook(lab.folder / "restarted.ipynb", [new_markdown_cell("# A"), code])
    lab.open(page, "restarted.ipynb")
    page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
    slider = page.locator(".explorer").get_by_role("slider")
    expect(slider).to_be_enabled()
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    slider.press("End")
    expect(page.locator(".explorer.stale")).to_contain_text("run the cells above")


def test_no_pop_up_asks_about_news(course_lab, lab_page):
    plugin = "@jupyterlab/apputils-extension:notification"
    address = f"{course_lab.url}lab/api/settings/{plugin}?token={course_lab.token}"
    schema = lab_page.request.get(address).json()["schema"]
    assert schema["properties"]["fetchNews"]["default"] == "false"


def test_the_evening_before(lab, page):
    lab.open(page, LESSON.name)
    run_all(page)
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    kinds = [cell.metadata.slideshow.slide_type for cell in cells(LESSON)]
    steps = [index for index, kind in enumerate(kinds) if kind in ("slide", "fragment")]
    (explorer,) = [cells(LESSON).index(cell) for cell in tagged(LESSON, "explorer")]

    def expect_to_be_at(index):
        shown = page.locator(".jp-Cell").nth(index)
        expect(shown).to_contain_class("jp-mod-active jp-deck-mod-visible")
        expect(shown).to_be_in_viewport(ratio=0.99)

    with presenting(page):
        expect_to_be_at(0)
        for index in steps[1:]:
            page.keyboard.press("PageDown")
            expect_to_be_at(index)
            if index == explorer:
                work_the_explorer_for_the_back_row(page)
                expect_to_be_at(index)
        for key, index in [("PageUp", -2), ("ArrowLeft", -3), ("ArrowRight", -2)]:
            page.keyboard.press(key)
            expect_to_be_at(steps[index])

        # Shift+Enter passes over notes, and at the end stays on the last slide.
        for _ in steps:
            page.keyboard.press("PageUp")
        for index in steps[1:5]:
            page.keyboard.press("Shift+Enter")
            expect_to_be_at(index)
        assert "notes" in kinds[: steps[4]]
        for key in ["PageDown"] * len(steps) + ["Shift+Enter"]:
            page.keyboard.press(key)
        expect_to_be_at(steps[-1])
    assert_each_picture_shows_once_with_its_words(page)


def work_the_explorer_for_the_back_row(page):
    explorer = page.locator(".explorer")
    words = explorer.locator("b, [type=text], [role=status]")
    sizes = words.evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")
    assert min(sizes) >= 24
    assert explorer.locator("img").bounding_box()["height"] >= 450
    typed = explorer.get_by_role("textbox")
    start = typed.input_value()
    explorer.get_by_role("slider").click()
    before = typed.input_value()
    page.keyboard.press("ArrowRight")
    expect(typed).not_to_have_value(before)
    expect(explorer.get_by_role("status")).to_contain_text(typed.input_value())
    typed.fill(start)
    typed.press("Enter")


def test_the_deck_opens_on_the_slide_that_a_selected_note_belongs_to(course_lab, lab_page):
    kinds = [cell.metadata.slideshow.slide_type for cell in cells(LESSON)]
    note = next(i for i in range(5, len(kinds)) if kinds[i - 1 : i + 1] == ["slide", "notes"])
    course_lab.open_with_no_kernel(lab_page, LESSON.name)
    lab_page.locator(".jp-Cell").nth(note).locator(".jp-InputPrompt").click()
    with presenting(lab_page):
        expect(lab_page.locator(".jp-Cell").nth(note - 1)).to_contain_class("jp-deck-mod-visible")
        expect(lab_page.locator(".jp-Cell").nth(note - 1)).to_be_in_viewport(ratio=0.99)


def test_a_wrong_answer_gets_its_diagnosis_and_a_right_one_passes(lab, page):
    lab.open(page, "01_confusion_matrix.ipynb")
    run_all(page)
    cell = cell_with(page, "01-read-scikit-learn")
    cell.scroll_into_view_if_needed()
    for answer, verdict in [("850 / 900", "reads the top left as TP"), ("0.72", "Correct.")]:
        cell.locator(".cm-content").fill(f'check("01-read-scikit-learn", {answer})')
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text(verdict)


def test_quizzes_and_hints_unfold_in_an_unrun_untrusted_lesson(course_lab, lab_page):
    course_lab.open_with_no_kernel(lab_page, "01_confusion_matrix.ipynb")
    for summary in (r"^B\. ", "^Hint 1$"):
        fold = lab_page.locator(
            "details", has=lab_page.locator("summary", has_text=re.compile(summary))
        )
        explanation = fold.first.locator("p").first
        expect(explanation).to_be_hidden()
        fold.first.locator("summary").click()
        expect(explanation).to_be_visible()
