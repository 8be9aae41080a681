"""Key press to new picture in real JupyterLab: every explorer, beside `interact` with seaborn.

Run: python -m tests.benchmarks.explorers [NAME ...]
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from helpers.explorers import names
from tests.browser.driving import chromium, jupyter_lab, run_all

PRESSES = 20

# The usual way to build lesson 3's three panels.
PEER = """
import matplotlib.pyplot as plt, seaborn as sns
from ipywidgets import interact
from helpers import Sweep, load
emails = load("spam")
sweep = Sweep.from_scores(emails.spam, emails.logistic)

@interact(threshold=(0.0, 1.0, 0.025))
def draw(threshold=0.5):
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(9.6, 4.2))
    sns.histplot(emails, x="logistic", hue="spam", ax=left)
    left.axvline(threshold)
    counts = sweep.at(threshold)
    sns.heatmap(counts.table, annot=True, fmt="d", cbar=False, ax=middle)
    right.plot(sweep.counts.recall, sweep.counts.precision)
    right.plot(counts.recall, counts.precision, "o")
    plt.show()
"""

# Times are taken inside the page, from the key going down to the frame after the picture loads.
WATCH = """() => {
    window.loads = [];
    const mark = () => { window.acted = performance.now() };
    for (const kind of ["keydown", "pointerdown", "pointerup"]) addEventListener(kind, mark, true);
    document.addEventListener("load", event => {
        if (event.target.tagName === "IMG")
            requestAnimationFrame(() => loads.push(performance.now() - acted));
    }, true);
}"""


def time_of(page, key):
    """Press the key, and wait as someone would who looks at each picture."""
    page.evaluate("loads.length = 0")
    page.keyboard.press(key)
    taken = page.wait_for_function("loads[0]", polling=200).json_value()
    page.wait_for_timeout(150)
    return taken


def step_times(page):
    """Walk along the main control, turning round at its ends."""
    main = page.locator(".widget-slider [role=slider], .widget-toggle-buttons").first
    buttons, key = main.locator("button"), "ArrowRight"
    for press in range(PRESSES):
        if buttons.count():
            main.locator("button:not(.mod-active)").nth(press % (buttons.count() - 1)).focus()
            yield time_of(page, "Enter")
            continue
        main.focus()
        now, low, high = (main.get_attribute(f"aria-value{end}") for end in ("now", "min", "max"))
        key = {low: "ArrowRight", high: "ArrowLeft"}.get(now, key)
        yield time_of(page, key)


def jump_times(page):
    """Leap from end to end of the slider, where no frame has been drawn ahead."""
    if not page.get_by_role("slider").count():
        return []
    main = page.get_by_role("slider").first
    at_start = main.get_attribute("aria-valuenow") == main.get_attribute("aria-valuemin")
    return [time_of(page, ("Home", "End")[(press + at_start) % 2]) for press in range(PRESSES // 2)]


def drag_lag(page):
    """Drag to and fro. A queue of stale frames would go on playing afterwards."""
    slider = page.locator(".widget-slider .noUi-base")
    if not slider.count():
        return None
    box = slider.first.bounding_box()
    page.get_by_role("slider").first.hover()
    page.mouse.down()
    for step in range(50):
        share = abs(step % 50 - 25) / 25
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    page.evaluate("loads.length = 0")
    page.mouse.up()
    page.wait_for_timeout(1500)
    return page.evaluate("loads")


def measure(page, source):
    cell = "jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel"
    page.evaluate(f"source => {cell}.setSource(source)", source)
    run_all(page)
    expect(page.locator(".jupyter-widgets img").first).to_be_visible(timeout=30_000)
    page.wait_for_timeout(1500)
    return list(step_times(page)), jump_times(page), drag_lag(page)


def main():
    sources = {name: f'from helpers import explore\nexplore("{name}")' for name in names()}
    sources = {"interact": PEER} | {name: sources[name] for name in sys.argv[1:] or sources}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    print("| Explorer | Step | Slowest step | Times faster | Jump | Frames after a drag ends |")
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(folder) as lab, chromium() as browser:
        nbformat.write(notebook, Path(folder, "scratch.ipynb"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        lab.open(page, "scratch.ipynb")
        page.evaluate(WATCH)
        peer = None
        for name, source in sources.items():
            steps, jumps, late = measure(page, source)
            median = statistics.median(steps)
            peer = peer or median
            row = f"{median:.0f} ms | {max(steps):.0f} ms | {peer / median:.1f}"
            slider = f"{statistics.median(jumps):.0f} ms | {len(late)}" if jumps else "no slider |"
            print(f"| {name} | {row} | {slider} |", flush=True)


if __name__ == "__main__":
    main()
