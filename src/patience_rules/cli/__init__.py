"""The ``patience-rules`` command: a thin layer on the public API, and the only one that prints."""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from patience_rules import PatienceError, PluginWarning
from patience_rules.cli import deal, listing, options, play, rules, solve, survey, verify
from patience_rules.cli.terminal import (
    PROGRAM,
    complain,
    drop_unwritten,
    is_closed_pipe,
    prepare_streams,
)
from patience_rules.native import build_name

# Each has NAME, a docstring for the help, add_arguments(parser), and run(arguments) -> status.
COMMANDS = (listing, rules, options, deal, play, verify, solve, survey)

_FAILED, _BAD_USAGE, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see '{self.prog} --help')")
        raise SystemExit(_BAD_USAGE)


class _ShowVersion(argparse.Action):
    def __call__(self, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # slow to import

        print(f"{PROGRAM} {version(PROGRAM)} ({build_name()})")
        raise SystemExit(0)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="Deal, play, check and solve patience games.")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        summary = command.__doc__
        subparser = commands.add_parser(command.NAME, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", PluginWarning)
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            try:
                arguments = _parser().parse_args(argv)
            finally:
                sys.stdout.flush()  # --help and --version print, and then exit
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return _INTERRUPTED
    except OSError as error:
        drop_unwritten(sys.stdout)
        if is_closed_pipe(error):
            complain("the output was closed")
            return _PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _FAILED
    except PatienceError as error:
        complain(str(error))
        return _FAILED
    return status
