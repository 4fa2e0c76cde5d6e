"""The list of commands, and running one: whatever stops it becomes a message and an exit code."""

import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer

from tresssim._version import __version__
from tresssim.cli.advise import advise, hand
from tresssim.cli.blitz import blitz
from tresssim.cli.commands import Group, add_commands
from tresssim.cli.console import INTERRUPTED, abandon_output, printable, tolerate_any_console
from tresssim.cli.difficulty import difficulty, odds, solo
from tresssim.cli.evening import evening, handicap, ladder
from tresssim.cli.games import replay, simulate, tournament, tune
from tresssim.cli.house_rules import compare, fairness, sweep
from tresssim.cli.play import play
from tresssim.cli.report import explore, report
from tresssim.cli.rules import rules
from tresssim.inputs.errors import InputError

app = typer.Typer(
    cls=Group, add_completion=False, context_settings={"help_option_names": ["-h", "--help"]}
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tresssim {__version__}")
        raise typer.Exit


@app.callback()
def tresssim(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Simulation and statistics for the card games Tress og Flush and Dutch Blitz.

    \b
    How hard is each contract?  tresssim difficulty
    Is our house rule fair?     tresssim compare --set max_buys=1
    Charts for a blog post      tresssim report
    A tenser game in an hour    tresssim ladder --aim tense --minutes 60
    We have 45 minutes          tresssim evening --minutes 45
    """


# A command's module imports what is slow inside its function, so that help is quick.
add_commands(app, "Difficulty: how hard is each contract?", difficulty, odds, solo)
add_commands(app, "Fairness: is a house rule fair?", compare, sweep, fairness)
add_commands(app, "A game night", evening, handicap, ladder)
add_commands(app, "Pages and charts", report, explore)
add_commands(app, "At the table", advise, hand, play, tune)
add_commands(app, "Games and rules", simulate, replay, tournament, rules)
app.add_typer(blitz, name="blitz", rich_help_panel="The second game")


FAILED = 1
BAD_INPUT = 2
PIPE_CLOSED = 141


def run(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_console()
    warnings.formatwarning = _as_note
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
        abandon_output()
        return PIPE_CLOSED
    except OSError as error:
        abandon_output()
        return _stop(f"Error: {error}", FAILED)
    except MemoryError:
        return _stop("Error: out of memory. Fewer --workers need less.", FAILED)
    return 0


def _invoke(arguments: list[str]) -> None:
    # Calling the app itself would print errors in boxes and swallow the hint of a Ctrl-C.
    command = typer.main.get_command(app)
    with command.make_context("tresssim", arguments) as context:
        command.invoke(context)


def _as_note(message: object, *_where: object, **_line: object) -> str:
    return f"Note: {printable(str(message))}\n"


def _stop(message: str, code: int) -> int:
    print(printable(message), file=sys.stderr)
    return code
