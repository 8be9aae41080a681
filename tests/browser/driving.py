"""Start Chromium and a private JupyterLab, and work a notebook as a learner would."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 90_000


def find_chromium():
    candidates = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, candidates)), None)


@contextmanager
def chromium():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    quiet.append("--disable-gpu")  # emulating one is slower than doing without
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=quiet)
        yield browser
        browser.close()


class Lab:
    def __init__(self, url, token, home, folder):
        self.url, self.token, self.home, self.folder = url, token, home, folder

    def open(self, page, name):
        """Open a notebook in a workspace of its own, and wait for its kernel."""
        # jupyterlab-deck remembers that it was presenting.
        shutil.rmtree(self.home / "config/lab/user-settings/@deathbeds", ignore_errors=True)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        wait_until_idle(page)

    def open_with_no_kernel(self, page, name):
        """In a JupyterLab that the page already shows, which is much quicker than loading it."""
        if not page.url.startswith(self.url):
            page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
            page.locator(".jp-Launcher").wait_for(timeout=PATIENCE_MS)
        page.evaluate(
            """async path => {
                const kernelPreference = {shouldStart: false, canStart: false};
                await jupyterapp.commands.execute("application:close-all");
                const panel = await jupyterapp.commands.execute(
                    "docmanager:open", {path, kernelPreference});
                await panel.context.ready;
            }""",
            name,
        )
        page.locator(".jp-Cell h1").wait_for(timeout=PATIENCE_MS)

    def stop_kernels(self, page):
        headers = {"Authorization": f"token {self.token}"}
        for session in page.request.get(f"{self.url}api/sessions", headers=headers).json():
            page.request.delete(f"{self.url}api/sessions/{session['id']}", headers=headers)


def write_notebook(path, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def wait_until_idle(page):
    status_bar = page.locator("#jp-main-statusbar")
    expect(status_bar).to_contain_text("(ipykernel) | Idle", timeout=PATIENCE_MS)


def command(page, name):
    page.evaluate("name => { window.jupyterapp.commands.execute(name) }", name)


def run_all(page):
    command(page, "notebook:clear-all-cell-outputs")
    last_prompt = page.locator(".jp-CodeCell .jp-InputPrompt").last
    expect(last_prompt).to_have_text("[ ]:")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(last_prompt).to_have_text(re.compile(r"\[\d+\]:"), timeout=PATIENCE_MS)
    wait_until_idle(page)


@contextmanager
def presenting(page):
    """Click the deck icon, and afterwards Exit Deck."""
    page.locator('[title="Toggle Deck"]').click()
    try:
        expect(page.locator(".jp-Deck")).to_be_visible()
        yield
    finally:
        page.get_by_title("Exit Deck").click()


@contextmanager
def jupyter_lab(folder, theme="JupyterLab Light", draw_every_cell=True):
    """JupyterLab on loopback, with settings that touch nothing of the user's own."""
    settings = {
        # So that cells off screen can be inspected too.
        "notebook-extension/tracker": {"windowingMode": "none"} if draw_every_cell else {},
        "apputils-extension/themes": {"theme": theme},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        for plugin, values in settings.items():
            file = home / "config/lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        places = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"),
            *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
            f"--port={20_000 + secrets.randbelow(10_000)}",
        ]
        with (home / "log").open("w", encoding="utf-8") as log:
            server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                cwd=folder,
                env=os.environ | places,
                stdout=log,
                stderr=log,
            )
        try:
            yield _once_listening(server, home)
        finally:
            server.terminate()
            server.wait()


def _once_listening(server, home):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text(encoding="utf-8"):
            for file in (home / "runtime").glob("jpserver-*.json"):
                with suppress(json.JSONDecodeError):  # it is still being written
                    about = json.loads(file.read_text(encoding="utf-8"))
                    return Lab(about["url"], about["token"], home, Path(about["root_dir"]))
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "log").read_text(encoding="utf-8"))
