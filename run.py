"""Set the course up and run it, with nothing installed but Python.

    python run.py start           open the course in JupyterLab
    python run.py test            run every lesson and lab, and the quick tests
    python run.py test --all      the slow tests too: the browser, installing, old notebooks
    python run.py test --lowest   use the oldest libraries that pyproject.toml allows
    python run.py check           run ruff and mypy
    python run.py nbgrader ...    mark homework, in the folder that `assign` made
    python run.py jupyter lab     JupyterLab with nbgrader's pages, for marking by hand

Anything else, such as `report FILE`, goes to the metrics-course command.
uv.lock gives every version. This installs uv into .uv/, and uv installs the rest into .venv/.
"""

import os
import signal
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TEACHERS_PROGRAMS = ("nbgrader", "jupyter")
# What a task needs beyond a learner's install.
EXTRAS = {"build": "site"} | dict.fromkeys(("assign", "exam", "mark", *TEACHERS_PROGRAMS), "teach")


def has_recent_pip() -> bool:
    """One that can install into another environment, which saves seconds on setting up its own."""
    found = metadata.distributions(name="pip")
    return any(int(pip.version.partition(".")[0]) >= 23 for pip in found)


def locked_uv(folder: Path) -> list[str]:
    """What to ask pip for: the uv in uv.lock, from a page that links only to its wheels.

    pip picks this machine's wheel and checks its hash, and is spared PyPI's list of every uv.
    """
    import tomllib  # not at the top, where an old Python would fail before hearing why

    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    uv = next(package for package in packages if package["name"] == "uv")
    links = [f"{wheel['url']}#{wheel['hash'].replace(':', '=')}" for wheel in uv["wheels"]]
    page = folder / "wheels.html"
    page.write_text("".join(f'<a href="{link}"></a>\n' for link in links), encoding="utf-8")
    return ["--no-deps", "--no-index", "--find-links", page.as_uri(), f"uv=={uv['version']}"]


def private_uv() -> Path:
    programs = ROOT / ".uv" / ("Scripts" if os.name == "nt" else "bin")
    uv = programs / ("uv.exe" if os.name == "nt" else "uv")
    if not uv.exists():
        print("Setting up. The first time takes a minute and needs the network.", flush=True)
        python, borrowed = str(programs / "python"), has_recent_pip()
        venv.create(programs.parent, with_pip=not borrowed, symlinks=os.name != "nt")
        pip = (
            [sys.executable, "-m", "pip", "--python", python] if borrowed else [python, "-m", "pip"]
        )
        subprocess.run([*pip, "install", "--quiet", *locked_uv(programs.parent)], check=True)
    return uv


def test(uv_run: list[str], arguments: list[str]) -> None:
    lowest = ["--isolated", "--resolution", "lowest-direct"]
    versions = lowest if "--lowest" in arguments else ["--locked"]
    which = [] if "--all" in arguments else ["-m", "not slow"]
    workers = ["--numprocesses", "logical", "--maxprocesses", "8"]
    for_pytest = [argument for argument in arguments if argument not in ("--all", "--lowest")]
    command = [*uv_run, *versions, "--all-extras", "pytest", *workers, *which, *for_pytest]
    # Each core has a worker already, so NumPy's own threads would only get in the way.
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run(command, cwd=ROOT, env=os.environ | threads, check=True)


def main(arguments: list[str]) -> None:
    task, *rest = arguments
    uv_run = [str(private_uv()), "run", "--project", str(ROOT), "--python", sys.executable]
    if task != "start" and not (ROOT / ".venv").exists() and "--lowest" not in rest:
        # Once now, and not by every kernel at the same time. `start` does it in the background.
        uv_run.append("--compile-bytecode")
    if sys.platform == "win32":
        os.environ.setdefault("UV_LINK_MODE", "copy")  # OneDrive refuses uv's hard links
    # Ctrl+C is for the program that we start: JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    if task == "test":
        test(uv_run, rest)
    elif task == "check":
        for checker in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
            subprocess.run([*uv_run, "--locked", "--all-extras", *checker], cwd=ROOT, check=True)
    else:
        # Not --locked, which would refuse a learner whose uv is set to use a mirror.
        options = ["--frozen", "--no-dev", *(["--extra", EXTRAS[task]] if task in EXTRAS else [])]
        program = [] if task in TEACHERS_PROGRAMS else ["metrics-course"]
        subprocess.run([*uv_run, *options, *program, *arguments], check=True)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python is there)
        sys.exit("The course needs Python 3.11 or later.")
    if sysconfig.get_platform() == "win-arm64" and sys.version_info < (3, 12):
        sys.exit("On Windows on Arm, the course needs Python 3.12 or later.")
    if not sys.argv[1:]:
        sys.exit(__doc__)
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
