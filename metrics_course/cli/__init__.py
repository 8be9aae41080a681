"""The metrics-course command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, a pipe or a file gets a code page that lacks most of Unicode.
        sys.stdout.reconfigure(errors="backslashreplace")
    # jsonschema would spend over a second on loading this, for a format that Jupyter never uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    parser = argparse.ArgumentParser(
        prog="metrics-course", description="A course on judging a classifier."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        command = commands.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
    except (ValueError, OSError) as error:
        print(f"metrics-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
