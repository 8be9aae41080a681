"""The first `python run.py start`, beside a bare `uv sync` and `jupyter lab` of the same packages.

Each starts from a new clone, with uv's download cache already filled. It is timed until Chromium
shows the start page. Three seconds later, the first cell of lesson 1 is timed too. One start can
differ from the next by a fifth, so the routes take turns, and each figure is a median.

Run: python -m tests.benchmarks.first_start
"""

import os
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from uv import find_uv_bin

from metrics_course.locations import find_lesson, notebooks
from tests.browser.driving import chromium
from tests.course import cells
from tests.test_install import PROJECT_FILES, PROJECT_FOLDERS, ROOT

PYTHON = shlex.quote(str(Path(sys.executable).resolve()))
SYNC = f"{shlex.quote(find_uv_bin())} sync --frozen --no-dev --python {PYTHON}"
LAB = ".venv/bin/jupyter lab --allow-root notebooks"
ROUTES = {
    "uv sync, jupyter lab": f"{SYNC} && {LAB}",
    "run.py start": f"{PYTHON} run.py start",
    "The same, compiling first": f"{SYNC} --compile-bytecode && {LAB}",
}
READING_SECONDS = 3
ROUNDS = 7


def clone(home):
    for folder in PROJECT_FOLDERS:
        shutil.copytree(ROOT / folder, home / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in PROJECT_FILES:
        shutil.copy(ROOT / file, home)


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def measure(command, home, page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "MPLCONFIGDIR")
    settings = os.environ | {name: str(home / name) for name in folders}
    settings |= {"JUPYTER_PORT": str(port), "JUPYTER_TOKEN": token, "BROWSER": "true"}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(command, shell=True, cwd=home, env=settings, process_group=0, **quiet)
    try:
        while not is_listening(port):
            assert server.poll() is None, f"{command} failed"
            time.sleep(0.05)
        page.goto(f"http://127.0.0.1:{port}/lab/tree/{notebooks()[0].name}?token={token}")
        page.locator(".jp-Cell h1").wait_for(timeout=120_000)
        to_the_page = time.perf_counter() - began
        time.sleep(READING_SECONDS)
        first = next(cell for cell in cells(find_lesson("01")) if cell.cell_type == "code")
        began = time.perf_counter()
        kernel = [home / ".venv/bin/python", "-c", f"import ipykernel.kernelapp\n{first.source}"]
        subprocess.run(kernel, cwd=home, env=settings, check=True)
        return to_the_page, time.perf_counter() - began
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def main():
    times = {name: [] for name in ROUTES}
    with chromium() as browser:
        for name, command in [*ROUTES.items()] * ROUNDS:
            scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            with scratch as home, browser.new_context() as context:
                clone(Path(home))
                times[name].append(measure(command, Path(home), context.new_page()))
    print("| Route | To the start page | Ratio | Range of the ratio | First cell |")
    bare, _ = np.transpose(next(iter(times.values())))
    for name, measured in times.items():
        page, cell = np.transpose(measured)
        ratio = page / bare
        print(
            f"| {name} | {np.median(page):.1f} s | {np.median(ratio):.2f} "
            f"| {ratio.min():.2f} to {ratio.max():.2f} | {np.median(cell):.1f} s |"
        )


if __name__ == "__main__":
    main()
