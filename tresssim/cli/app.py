"""The list of commands. A command's module imports what is slow inside its function."""

from typing import Annotated

import typer

from tresssim._version import __version__
from tresssim.cli.blitz import blitz
from tresssim.cli.compare import compare
from tresssim.cli.difficulty import difficulty
from tresssim.cli.fairness import fairness
from tresssim.cli.hand import hand
from tresssim.cli.handicap import handicap
from tresssim.cli.ladder import ladder
from tresssim.cli.odds import odds
from tresssim.cli.replay import replay
from tresssim.cli.report import report
from tresssim.cli.rules import rules
from tresssim.cli.simulate import simulate
from tresssim.cli.solo import solo
from tresssim.cli.sweep import sweep
from tresssim.cli.tournament import tournament

DIFFICULTY = "Difficulty: how hard is each contract?"
FAIRNESS = "Fairness: is a house rule fair?"
CHARTS = "Charts"
GAMES = "Hands, games and rules"

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})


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
    """


# Difficulty
app.command(rich_help_panel=DIFFICULTY)(difficulty)
app.command(rich_help_panel=DIFFICULTY)(odds)
app.command(rich_help_panel=DIFFICULTY)(solo)

# Fairness
app.command(rich_help_panel=FAIRNESS)(compare)
app.command(rich_help_panel=FAIRNESS)(sweep)
app.command(rich_help_panel=FAIRNESS)(fairness)
app.command(rich_help_panel=FAIRNESS)(handicap)
app.command(rich_help_panel=FAIRNESS)(ladder)

# Charts
app.command(rich_help_panel=CHARTS)(report)

# Hands, games and rules
app.command(rich_help_panel=GAMES)(hand)
app.command(rich_help_panel=GAMES)(simulate)
app.command(rich_help_panel=GAMES)(replay)
app.command(rich_help_panel=GAMES)(tournament)
app.command(rich_help_panel=GAMES)(rules)

# The second game
app.add_typer(blitz, name="blitz", rich_help_panel="The second game")
