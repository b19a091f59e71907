"""Runs a command: a user's mistake is one line, and a closed pipe is no error to report."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from spacy_tgif import __version__
from spacy_tgif.errors import InputError

# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help\n")


def run_command(program: str, commands: Mapping[str, Any], argv: Sequence[str] | None) -> int:
    parser = _ArgumentParser(prog=program)
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, command in commands.items():
        command.configure(
            subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        )
    # Subparsers cannot take files after options ("search PATTERN --format tsv FILE") themselves.
    name, *rest = (sys.argv[1:] if argv is None else argv) or [""]
    if name not in commands:
        parser.parse_args(argv)  # Exits, with help, the version or the mistake.
    arguments = subparsers.choices[name].parse_intermixed_args(rest)
    try:
        commands[name].run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (InputError, OSError) as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 1
    return 0
