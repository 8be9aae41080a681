"""Set the course up and run it, with nothing installed but Python.

    python run.py start     open the course in JupyterLab
    python run.py test      run every test
    python run.py check     run ruff and mypy

Anything else, such as `report FILE`, goes to the metrics-course command.
This installs uv into .uv/, and uv installs the versions in uv.lock into .venv/.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV = "uv>=0.9,<1"


def private_uv() -> Path:
    programs = ROOT / ".uv" / ("Scripts" if os.name == "nt" else "bin")
    uv = programs / ("uv.exe" if os.name == "nt" else "uv")
    if not uv.exists():
        print("Setting up. The first time takes a minute and needs the network.", flush=True)
        venv.create(programs.parent, with_pip=True, symlinks=os.name != "nt")
        pip = [str(programs / "python"), "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "--quiet", UV], check=True)
    return uv


def main(arguments: list[str]) -> None:
    task, *rest = arguments
    uv_run = [str(private_uv()), "run", "--frozen", "--project", str(ROOT)]
    if not (ROOT / ".venv").exists():
        # Or the first lesson would compile its imports. Asking again would cost seconds each time.
        uv_run.append("--compile-bytecode")
    # Ctrl+C is for the program that we start: JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    if task == "test":
        subprocess.run([*uv_run, "--all-extras", "pytest", *rest], cwd=ROOT, check=True)
    elif task == "check":
        for checker in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
            subprocess.run([*uv_run, "--all-extras", *checker], cwd=ROOT, check=True)
    else:
        extras = ["--all-extras"] if task == "build" else []
        subprocess.run([*uv_run, "--no-dev", *extras, "metrics-course", *arguments], check=True)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python is there)
        sys.exit("The course needs Python 3.11 or later.")
    if not sys.argv[1:]:
        sys.exit(__doc__)
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
