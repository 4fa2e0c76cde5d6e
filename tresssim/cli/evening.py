"""The commands that fit the game to its players and their time."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

import tresssim as ts
from tresssim.cli.options import (
    ChosenRules,
    Margin,
    Output,
    PlottedOutput,
    ReportRunOptions,
    RunOptions,
    games_option,
    given,
    options_set,
    text_option,
)
from tresssim.inputs.errors import InputError
from tresssim.runs.disk import save_numbered_text
from tresssim.tress.text import language

Child = Annotated[
    str | None, text_option("--child", "BOT", "The bot that stands in for a child (casual).")
]
Adults = Annotated[
    str | None,
    Option("--adults", "--bots", metavar="BOTS", help="One bot, or one for each other seat."),
]


def evening(
    context: Context,
    *,
    minutes: Annotated[
        str | None, text_option("--minutes", "N", "The time that you have. By default 60.")
    ] = None,
    players: Annotated[
        str | None, text_option("--players", "N|NAMES", "How many you are, or Anne,Per,Ida.")
    ] = None,
    children: Annotated[
        str | None, text_option("--children", "N|NAMES", "Those of you who need help to keep up.")
    ] = None,
    out: Annotated[
        str, text_option("--out", "DIR", "The folder for the page and the rules file.")
    ] = "evening",
    rules: ChosenRules,
    child: Child = None,
    adults: Adults = None,
    games: Annotated[str | None, games_option("4k")] = None,
    how: ReportRunOptions,
    output: Output,
) -> None:
    """Plan an evening: a ladder that fits the time, help for children, and a page to print."""
    if players is not None and "players" in options_set(context):
        raise InputError("--players and --set players= say the same: give only one")
    company = given(players=players, children=children, child=child, adults=adults)
    sizes = given(minutes=minutes, games=games)
    output.result(ts.evening(rules, lang=output.lang, out=out, **company, **sizes, **how))


def handicap(
    *,
    rules: ChosenRules,
    child: Child = None,
    adults: Adults = None,
    games: Annotated[str | None, games_option("20k")] = None,
    margin: Margin = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Find the head start or wilds that give a child an even chance against adults."""
    from tresssim.tress.text.tables import readable_handicap

    table = ts.handicap(
        rules, **given(child=child, adults=adults, games=games, margin=margin), **how
    )
    output.frame(table, *readable_handicap(table, language(output.lang)))


def ladder(
    *,
    rules: ChosenRules,
    rounds: Annotated[
        str | None, Option(metavar="N", help="Rounds that the short game should last (8).")
    ] = None,
    minutes: Annotated[
        str | None, Option(metavar="N", help="Or: minutes within which most games should end.")
    ] = None,
    reorder: Annotated[
        bool, Option("--reorder", help="Use your own contracts, and invent no others.")
    ] = False,
    games: Annotated[
        str | None, games_option("3k", "Deals of each contract, and games of each ladder")
    ] = None,
    bots: Annotated[
        str | None,
        text_option("--bots", "BOTS", "Each ranks the contracts; the first makes ladders."),
    ] = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Rank the contracts, and propose an even ladder and a short one.

    Writes even-ladder.toml (or reordered-ladder.toml) and short-ladder.toml to the --out folder,
    or else to this one.
    """
    asked = given(rounds=rounds, minutes=minutes, games=games, bots=bots)
    result = ts.ladder(rules, reorder=reorder, **asked, **how)
    written = []
    for check, proposed in zip(
        result.checks[1:].itertuples(), (result.even, result.short), strict=True
    ):
        name = how.get("out", Path()) / f"{check.ladder}-ladder.toml"
        path = save_numbered_text(name, proposed.to_toml())
        written.append(
            language(output.lang)("ladder.passed" if check.passed else "ladder.failed", file=path)
        )
    output.result(result, "\n".join(written))
