"""Every kind of control, in each of the three places where an explorer is shown."""

import inspect

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from metrics_course.publishing import frames
from tests.browser.decks import export, open_deck
from tests.browser.driving import PATIENCE_MS, jupyter_lab, run_all, write_notebook
from tests.metrics_course.exploring import toy_explorer


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    def on(slide_type, **more):
        return {"metadata": {"slideshow": {"slide_type": slide_type}, **more}}

    cells = [
        new_markdown_cell("# 99. Toy", **on("skip")),
        new_code_cell(inspect.getsource(toy_explorer), execution_count=1, **on("skip")),
        new_code_cell('explore("toy")', **on("slide", tags=["explorer"])),
    ]
    path = tmp_path_factory.mktemp("toy") / "99_toy.ipynb"
    write_notebook(path, cells)
    return path


@pytest.fixture(scope="module", params=["page", "deck", "JupyterLab"])
def shown(request, browser, lesson, tmp_path_factory):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        if request.param == "JupyterLab":
            with jupyter_lab(lesson.parent) as lab:
                lab.open(page, lesson.name)
                run_all(page)
                all_frames = page.locator('.explorer[data-frames="20"]')
                all_frames.wait_for(timeout=PATIENCE_MS)
                lab.stop_kernels(page)  # from here on, no move may need Python
                yield all_frames
            return
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(frames, "explore", toy_explorer.explore)
            deck = export(lesson, tmp_path_factory.mktemp("site"))
        if request.param == "deck":
            open_deck(page, deck)
        else:
            page.goto(deck.replace("/slides/", "/notebooks/"))
        yield page.locator(".explorer")


@pytest.fixture
def explorer(shown):
    shown.get_by_role("radio", name="box").check()
    shown.get_by_role("slider", name="Along").fill("1")
    shown.get_by_role("slider", name="Height").fill("0")
    return shown


def expect_frame(explorer, summary):
    expect(explorer.get_by_role("status")).to_have_text(summary)
    expect(explorer.locator("img")).to_have_attribute("alt", f'A "toy". {summary}')
    explorer.locator("img").evaluate("image => image.decode()")


def test_every_control_changes_the_picture(explorer):
    pictures = {explorer.locator("img").screenshot()}
    for role, name, key, summary in [
        ("slider", "Height", "End", "A box at 1, 1000 along."),
        ("slider", "Along", "ArrowRight", "A box at 1, 2500 along."),
        ("radio", "box", "ArrowLeft", "A <b>dot at 1, 1000 along."),
    ]:
        explorer.get_by_role(role, name=name).press(key)
        expect_frame(explorer, summary)
        pictures.add(explorer.locator("img").screenshot())
    assert len(pictures) == 4


def test_a_control_is_greyed_out_while_it_does_not_matter_and_keeps_its_place(explorer):
    along = explorer.get_by_role("slider", name="Along")
    along.press("Home")
    explorer.get_by_text("<b>dot", exact=True).click()
    expect(along).to_be_disabled()
    expect_frame(explorer, "A <b>dot at 0, 1000 along.")
    explorer.get_by_text("box", exact=True).click()
    expect_frame(explorer, "A box at 0, 1 along.")


def test_arrow_keys_work_after_a_click_on_the_track(explorer):
    explorer.get_by_role("slider", name="Height").click()
    expect_frame(explorer, "A box at 0.5, 1000 along.")
    explorer.page.keyboard.press("ArrowRight")
    expect_frame(explorer, "A box at 0.75, 1000 along.")


def test_a_typed_value_moves_the_slider_to_the_nearest_step(explorer):
    for name, typed, reading, summary in [
        ("Height", "0.7", "0.75", "A box at 0.75, 1000 along."),
        ("Height", "0,25", "0.25", "A box at 0.25, 1000 along."),
        ("Height", "50 %", "0.50", "A box at 0.5, 1000 along."),
        ("Height", "9", "1.00", "A box at 1, 1000 along."),
        ("Along", "2,400", "2,500", "A box at 1, 2500 along."),
        ("Along", "-3", "1", "A box at 1, 1 along."),
    ]:
        box = explorer.get_by_role("textbox", name=name)
        box.click()
        box.press("ControlOrMeta+a")
        box.press_sequentially(typed)
        box.press("Enter")
        expect(box).to_have_value(reading)
        expect_frame(explorer, summary)
        slider = explorer.get_by_role("slider", name=name)
        expect(slider).to_have_attribute("aria-valuetext", reading)


@pytest.mark.parametrize(("typed", "is_told"), [("9", True), ("-1", True), ("1", False)])
def test_a_value_beyond_the_slider_is_told_so(explorer, typed, is_told):
    box = explorer.get_by_role("textbox", name="Height")
    box.fill(typed)
    box.press("Enter")
    said = "Type a number from 0.00 to 1.00." if is_told else ""
    expect(box).to_have_js_property("validationMessage", said)


@pytest.mark.parametrize("typed", ["half", ""])
def test_what_is_not_a_number_moves_nothing_and_is_told_so(explorer, typed):
    box = explorer.get_by_role("textbox", name="Height")
    box.fill(typed)
    box.press("Enter")
    expect(box).to_have_value("0.00")
    expect(box).to_have_js_property("validationMessage", "Type a number from 0.00 to 1.00.")
    expect_frame(explorer, "A box at 0, 1000 along.")
