"""What can be checked from here about the systems that we cannot run."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

import run
from metrics_course.report.callers import for_windows

ROOT = Path(__file__).parents[1]


def linux(machine):
    glibc = ["1", "2014", *(f"_2_{minor}" for minor in range(5, 29))]
    return [f"manylinux{version}_{machine}" for version in glibc]


# By sys_platform, platform_system and platform_machine
PLATFORMS = {
    ("linux", "Linux", "x86_64"): linux("x86_64"),
    ("linux", "Linux", "aarch64"): linux("aarch64"),
    ("darwin", "Darwin", "x86_64"): list(tags.mac_platforms((13, 0), "x86_64")),
    ("darwin", "Darwin", "arm64"): list(tags.mac_platforms((13, 0), "arm64")),
    ("win32", "Windows", "AMD64"): ["win_amd64"],
    ("win32", "Windows", "ARM64"): ["win_arm64"],
}


@pytest.mark.slow
def test_no_platform_that_we_name_has_to_compile_a_package():
    export = ["export", "--frozen", "--all-extras", "--no-emit-project", "--no-hashes"]
    lines = subprocess.check_output([sys.executable, "-m", "uv", *export], cwd=ROOT, text=True)
    needed = [Requirement(line) for line in lines.splitlines() if line[0].isalnum()]
    wheels = {}
    for package in tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]:
        files = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
        offered = {tag for file in files for tag in parse_wheel_filename(file)[3]}
        wheels[package["name"], f"=={package['version']}"] = offered

    lacking = []
    for (system, platforms), minor in product(PLATFORMS.items(), (11, 12, 13, 14)):
        if (system[2], minor) == ("ARM64", 11):  # which run.py refuses
            continue
        usable = {*tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms)}
        usable |= {*tags.compatible_tags((3, minor), f"cp3{minor}", platforms)}
        markers = dict(
            zip(("sys_platform", "platform_system", "platform_machine"), system, strict=True)
        )
        markers |= {"python_full_version": f"3.{minor}.7"}
        markers |= {"os_name": "nt" if system[0] == "win32" else "posix"}
        lacking += [
            (need.name, *system[1:], minor)
            for need in needed
            if (not need.marker or need.marker.evaluate(markers))
            and usable.isdisjoint(wheels[need.name, str(need.specifier)])
        ]
    assert len(needed) > 100 and lacking == []


def program(name, package, folder):
    """The installed one, or else conda-forge's."""
    if found := shutil.which(name):
        return found
    if not shutil.which("micromamba"):
        pytest.skip(f"This needs {name} or micromamba.")
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder / "env"]
    subprocess.run([*create, "--channel", "conda-forge", package], check=True)
    return shutil.which(name, path=folder / "env" / "bin")


@pytest.mark.slow
def test_the_workflows_pass_actionlint(tmp_path):
    actionlint = program("actionlint", "actionlint", tmp_path)
    subprocess.run([actionlint, *ROOT.glob(".github/workflows/*.yml")], check=True)


@pytest.mark.slow
def test_powershell_reads_the_names_in_a_suggested_command_as_text(tmp_path):
    words = [
        *("--truth", "--positive=-1.50", "0.50", "1e3", r"C:\My data\a.csv", "risk (%)", "cost $"),
        *("$score", "$(echo ran)", "${a}", "a`nb", 'say "no"', "“yes”", "it's", "#id", "@all"),
        *("a&b", "a;b", "a,b", "a|b", "<50K", ">50K", "{a}", "two\r\nlines", "é", "–a", ""),
    ]
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))", "utf-8")
    command = " ".join(["&", *map(for_windows, [sys.executable, "echo.py", *words])])
    (tmp_path / "typed.ps1").write_text(command, encoding="utf-8")
    pwsh = [program("pwsh", "powershell", tmp_path), "-NoProfile", "-File", "typed.ps1"]
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    assert json.loads(subprocess.check_output(pwsh, cwd=tmp_path, env=os.environ | quiet)) == words


@pytest.mark.slow
def test_run_py_installs_the_locked_uv_and_no_other_bytes(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(run, "ROOT", tmp_path)
    lock = (ROOT / "uv.lock").read_text(encoding="utf-8")
    (tmp_path / "uv.lock").write_text(re.sub(r"sha256:\w{8}", "sha256:00000000", lock), "utf-8")
    with pytest.raises(subprocess.CalledProcessError):
        run.private_uv()
    assert "DO NOT MATCH THE HASHES" in capfd.readouterr().err

    (tmp_path / "uv.lock").write_text(lock, encoding="utf-8")
    version = subprocess.check_output([run.private_uv(), "--version"], text=True).split()[1]
    assert f'name = "uv"\nversion = "{version}"' in lock


@pytest.fixture
def launched(monkeypatch):
    """The command that run.py gives uv, and its link mode."""

    def launched(*arguments, platform="linux"):
        calls = []
        with monkeypatch.context() as patched:
            patched.setattr(run, "private_uv", lambda: "uv")
            patched.setattr(run.signal, "signal", lambda *_: None)
            patched.setattr(run.subprocess, "run", lambda command, **_: calls.append(command))
            patched.setattr(run.os, "environ", {})
            patched.setattr(run.sys, "platform", platform)
            run.main(list(arguments))
            return " ".join(calls[0]), run.os.environ.get("UV_LINK_MODE")

    return launched


def test_run_py_uses_its_own_python_and_makes_no_hard_links_on_windows(launched):
    command, link_mode = launched("start", platform="win32")
    assert f"--python {sys.executable} " in command
    assert (link_mode, launched("start")[1]) == ("copy", None)


@pytest.mark.parametrize("task", ["assign", "exam", "mark"])
def test_run_py_gives_a_teacher_their_libraries(launched, task):
    assert launched(task)[0].endswith(f"--extra teach metrics-course {task}")
