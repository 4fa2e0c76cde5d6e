"""Running a command, and turning whatever stops it into one message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence

import typer

from tresssim.cli.app import app
from tresssim.inputs.errors import InputError

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def run(arguments: Sequence[str] | None = None) -> int:
    _tolerate_any_console()
    try:
        _invoke(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        sys.stdout.flush()
    except typer.Exit as finished:
        return finished.exit_code
    except InputError as error:
        return _stop(f"Error: {error}", BAD_INPUT)
    except typer.TyperException as error:
        return _stop(f"Error: {error.format_message()}", BAD_INPUT)
    except KeyboardInterrupt as hint:
        return _stop(str(hint) or "Stopped.", INTERRUPTED)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _stop(f"Error: {error}", FAILED)
    return 0


def _invoke(arguments: list[str]) -> None:
    # Calling the app itself would print errors in boxes and swallow the hint of a Ctrl-C.
    command = typer.main.get_command(app)
    with command.make_context("tresssim", arguments) as context:
        command.invoke(context)


def _tolerate_any_console() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _stop(message: str, code: int) -> int:
    print(message, file=sys.stderr)
    return code
