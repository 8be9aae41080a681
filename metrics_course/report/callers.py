"""Who asked for the report, which decides how an option is spelt and where progress goes."""

import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

Given = Mapping[str, Any]  # options by their names in Python

QUIET_SECONDS = 1.0


class Python:
    """`arguments` stand for what came before the options: "model, X, y"."""

    def __init__(self, arguments: str = "table", say: Callable[[str], None] | None = None) -> None:
        self.arguments, self.say = arguments, say

    def option(self, name: str) -> str:
        return f"{name}="

    def spell(self, given: Given) -> str:
        shown = {name: "..." if _is_data(value) else repr(value) for name, value in given.items()}
        return ", ".join(f"{name}={value}" for name, value in shown.items())

    def command(self, given: Given) -> str:
        return f"evaluate({', '.join(filter(None, [self.arguments, self.spell(given)]))})"

    def step(self, text: str) -> None:
        if self.say:
            self.say(text)

    def rows_read(self, count: int) -> None:
        """Only a large file gets here. Going by the clock would make a notebook's output vary."""
        self.say = self.say or _print_step
        self.step(f"Read {count:,} rows")


class Terminal(Python):
    """`output` holds the options that say where the report goes, which a command must keep."""

    def __init__(self, file: str, output: Given) -> None:
        super().__init__(f"./{file}" if file.startswith("-") else file, self._now_and_then)
        self.output, self.last = output, time.monotonic()

    def option(self, name: str) -> str:
        return "--slice" if name == "slices" else f"--{name.replace('_', '-')}"

    def spell(self, given: Given) -> str:
        return _quoted([word for name, value in given.items() for word in self._words(name, value)])

    def command(self, given: Given) -> str:
        options = self.spell({**given, **self.output})
        return f"metrics-course report {_quoted([self.arguments])} {options}".strip()

    def _words(self, name: str, value: Any) -> Iterator[str]:
        flag = self.option(name)
        if isinstance(value, Mapping):
            yield from (word for pair in value.items() for word in (flag, *pair))
        elif value is True:
            yield flag
        elif value is not None and value is not False:
            for text in map(str, value if isinstance(value, list) else [value]):
                yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]

    def _now_and_then(self, text: str) -> None:
        if time.monotonic() - self.last >= QUIET_SECONDS:
            _print_step(text)
            self.last = time.monotonic()


def _is_data(value: Any) -> bool:
    return bool(getattr(value, "ndim", 0)) or len(repr(value)) > 1_000


def _quoted(words: list[str]) -> str:
    return " ".join(map(for_windows if os.name == "nt" else shlex.quote, words))


def for_windows(word: str) -> str:
    """For PowerShell, but in double quotes, so that cmd.exe too reads any usual name."""
    if re.fullmatch(r"[\w.:/\\=+-]+", word):
        return word
    escaped = re.sub(r"[`“”„]|\$(?=[\w{(?$^:])", r"`\g<0>", word)
    return '"' + escaped.replace('"', '""').replace("\n", "`n").replace("\r", "`r") + '"'


def _print_step(text: str) -> None:
    print(f"{text}...", file=sys.stderr, flush=True)
