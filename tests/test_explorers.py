"""nbval moves no slider, so these tests do."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

from helpers import explore
from helpers.explorers import names
from helpers.explorers._lookahead import PAUSE_SECONDS, Lookahead

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=names())
def explorer(request):
    return explore(request.param)


def corners(explorer):
    """Every combination of the ends of the sliders and the choices of the buttons."""
    ends = [
        control.values
        if isinstance(control.start, str)
        else (control.values[0], control.values[-1])
        for control in explorer.controls
    ]
    keys = [control.name for control in explorer.controls]
    return [dict(zip(keys, values, strict=True)) for values in product(*ends)]


def run_on_a_loop(coroutine):
    """In a thread, as Playwright keeps a loop of its own running in the main one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


def pixels_of(picture):
    return np.asarray(Image.open(io.BytesIO(picture.value)).convert("RGB"), dtype=int)


def test_it_draws_at_both_ends_of_every_control(explorer):
    for settings in corners(explorer):
        image, summary = explorer.frame(**settings)
        assert "nan" not in summary.split(), settings
        pixels = np.asarray(image)
        border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        assert border.min() == 255, f"something runs off the picture at {settings}"


def test_every_step_of_the_main_control_says_something_new(explorer):
    main = explorer.controls[0]
    summaries = {explorer.frame(**{main.name: value})[1] for value in main.values}
    assert len(summaries) == len(main.values)


def test_a_frame_leaves_nothing_behind(explorer):
    before = explorer.frame()
    for settings in corners(explorer):
        explorer.frame(**settings)
    assert explorer.frame() == before


def test_every_live_control_changes_the_picture_and_the_caption(explorer):
    *inputs, picture, caption, _ = explorer.widget().children
    for control in inputs:
        start, seen = control.index, []
        for index in (0, len(control.options) - 1):
            control.index = index
            seen.append((bytes(picture.value), caption.value))
        control.index = start
        assert seen[0][0] != seen[1][0]
        assert seen[0][1] != seen[1][1]


def test_the_live_picture_keeps_every_large_patch_of_colour(explorer):
    exact = np.asarray(explorer.frame()[0])
    error = np.abs(pixels_of(explorer.widget().children[-3]) - exact).max(axis=2)
    flat = (maximum_filter(exact, (7, 7, 1)) == minimum_filter(exact, (7, 7, 1))).all(axis=2)
    assert error[0, 0] == 0
    assert error[flat].max() <= 4


def test_a_frame_that_was_drawn_ahead_is_the_right_one_and_needs_no_drawing(monkeypatch):
    explorer = explore("base_rates")
    slider, buttons, picture, caption, _ = explorer.widget().children

    async def step_pause_and_step():
        buttons.index, slider.index = 1, 5
        for _ in range(5):  # each frame waits for a turn of the loop
            await asyncio.sleep(PAUSE_SECONDS)
        monkeypatch.setattr(explorer, "frame", None)
        slider.index = 6

    run_on_a_loop(step_pause_and_step())
    monkeypatch.undo()
    image, summary = explorer.frame(percent=40, equal="false positive rate")
    assert summary in caption.value
    assert np.abs(pixels_of(picture) - np.asarray(image)).max() < 20


def test_a_drag_draws_nothing_ahead_until_it_pauses_and_keeps_no_old_frames():
    drawn = []
    frames = Lookahead(lambda place: drawn.append(place) or -place)

    async def drag():
        for place in (10, 20, 30):
            assert frames.frame(place, [place - 1, place + 1]) == -place
        for _ in range(5):
            await asyncio.sleep(PAUSE_SECONDS)
        assert (frames.frame(31, [30]), frames.frame(30, []), frames.frame(10, [])) == (
            -31,
            -30,
            -10,
        )

    run_on_a_loop(drag())
    assert drawn == [10, 20, 30, 29, 31, 10]
