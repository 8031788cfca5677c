"""The `lettersgda` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from lettersgda.base.wording import explain
from lettersgda.cli import options

# Each is a file here with `add_arguments(parser)` and `run(arguments)`, which imports heavy things in `run`.
COMMANDS = (
    *("open", "evaluate", "classify", "show", "sheet", "export"),
    *("collect", "merge", "report", "hand-in", "mark", "serve", "book"),
)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit with 0 when all went well, 1 when the input is bad, 2 when the command line is, and 130 at Ctrl+C."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "open")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe has no Ж and no φ
    parser = argparse.ArgumentParser(
        prog="lettersgda", description="A lab in statistical pattern recognition. With no command, it opens."
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    commands = {name: import_module(f"{__name__}.{name.replace('-', '_')}") for name in COMMANDS}
    for name, command in commands.items():
        command.add_arguments(subparsers.add_parser(name, help=command.__doc__, description=command.__doc__))
    arguments, unknown = parser.parse_known_args(words)
    if unknown and arguments.command not in ("open", "serve"):
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.server_options = unknown
    try:
        options.expand_wildcards(arguments)
        return commands[arguments.command].run(arguments) or 0
    except (ValueError, OSError) as error:
        options.warn(explain(error))
        return 1
    except KeyboardInterrupt:
        options.warn("stopped.")
        return 130
