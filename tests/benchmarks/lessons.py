"""Each lesson from a cold kernel, beside a kernel that only imports the same libraries.

Run: python -m tests.benchmarks.lessons [RUNS]
"""

import statistics
import sys
import time

import nbformat
from nbclient import NotebookClient

from helpers.locations import lessons

IMPORTS = "import ipywidgets, matplotlib.figure, pandas, sklearn.metrics"


def seconds(notebook, runs):
    """From launching the kernel to the end of the last cell; the median of the runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        client = NotebookClient(notebook, kernel_name="python3", shutdown_kernel="immediate")
        client.execute()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main(runs="3"):
    floor = seconds(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS)]), int(runs))
    print(f"| Lesson | Seconds | Ratio |\n| kernel and imports alone | {floor:.1f} | 1.0 |")
    for lesson in lessons():
        taken = seconds(nbformat.read(lesson, as_version=4), int(runs))
        print(f"| {lesson.stem} | {taken:.1f} | {taken / floor:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
