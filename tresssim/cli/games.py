"""The commands that play whole games and show them."""

from typing import Annotated, Any

from typer import Option

import tresssim as ts
from tresssim.cli.options import (
    Bots,
    ChosenRules,
    GameNumber,
    Output,
    PlottedOutput,
    Rows,
    RulesOrRun,
    RunOptions,
    Seed,
    games_option,
    given,
    text_option,
)
from tresssim.cli.printing import Format
from tresssim.inputs.errors import InputError
from tresssim.tress.text import language


def check_rows_are_stored(rows: bool, how: dict[str, Any]) -> None:
    if rows and "out" not in how:
        raise InputError("--rows are written to a folder: give one with --out DIR")


def simulate(
    *,
    rules: ChosenRules,
    games: Annotated[str | None, games_option("10k")] = None,
    bots: Bots = None,
    rows: Rows = False,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Play whole games with the bots seated as given: who wins, and how long does it take?"""
    check_rows_are_stored(rows, how)
    output.result(ts.simulate(rules, **given(games=games, bots=bots), rows=rows, **how))


def replay(
    *,
    source: RulesOrRun,
    game: GameNumber = "0",
    bots: Bots = None,
    seed: Seed = None,
    round: Annotated[str | None, text_option("--round", "N", "Only this round, from 0.")] = None,
    hands: Annotated[bool, Option("--hands", help="Show each hand after it changes.")] = False,
    output: PlottedOutput,
) -> None:
    """Show one game of a run, move by move. JSON and CSV have every movement of a card."""
    if hands and output.form is Format.CSV:
        raise InputError("--hands has no place in CSV: use --format table or json")
    played = ts.replay(**source, game=game, bots=bots, seed=seed, round=round, hands=hands)
    output.replay(played)


def tournament(
    *,
    rules: ChosenRules,
    bots: Annotated[
        str | None,
        text_option(
            "--bots",
            "BOTS",
            "One line-up, such as sharp,plain,plain, or different bots to mix in every way. "
            "By default casual, plain, sharp and adept.",
        ),
    ] = None,
    games: Annotated[str | None, games_option("6k", "Games for each line-up")] = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Which bot wins most, when every deal is played in every seating?"""
    from tresssim.tress.text.tables import readable_tournament

    table = ts.tournament(rules, **given(bots=bots, games=games), **how)
    output.frame(table, *readable_tournament(table, rules.players, language(output.lang)))


def tune(
    *,
    rules: ChosenRules,
    bot: Annotated[
        str | None, Option("--bot", "--bots", metavar="BOT", help="The bot to start from.")
    ] = None,
    games: Annotated[str | None, games_option("9k", "Games that confirm the result")] = None,
    how: RunOptions,
    output: Output,
) -> None:
    """How should I play under our rules?"""
    output.result(ts.tune(rules, **given(bot=bot, games=games), **how))
