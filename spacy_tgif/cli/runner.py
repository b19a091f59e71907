"""Runs a command: a user's mistake is one line, and a closed pipe is no error to report."""

import os
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from spacy_tgif import __version__
from spacy_tgif.corpus.writers import notify
from spacy_tgif.errors import InputError

# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# Typer does not export this class, whose module differs between its versions.
_UsageError: Any = typer.BadParameter.__base__


def make_app(description: str) -> typer.Typer:
    """Make an application with `--version` and plain help, for commands to be added to."""
    app = typer.Typer(
        help=description,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_take_version)
    return app


def run_app(program: str, app: typer.Typer, argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return the exit status."""
    command = typer.main.get_command(app)
    try:
        arguments = list(sys.argv[1:] if argv is None else argv)
        with warnings.catch_warnings(), command.make_context(program, arguments) as context:
            warnings.showwarning = lambda message, *_, **__: notify(f"warning: {message}")
            command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except _UsageError as error:
        name = error.ctx.command_path if error.ctx else program
        message = " ".join(error.format_message().split()).removesuffix(".")
        print(f"{name}: {message}; see {name} --help", file=sys.stderr)
        return 2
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


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(__version__)
        raise typer.Exit


def _take_version(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
