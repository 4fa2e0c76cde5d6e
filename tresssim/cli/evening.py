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
from tresssim.runs.disk import save_numbered
from tresssim.tress.text import language

Child = Annotated[
    str | None, text_option("--child", "BOT", "The bot that stands in for a child (casual).")
]
Adults = Annotated[
    str | None,
    Option("--adults", "--bots", metavar="BOTS", help="One bot, or one for each other seat."),
]
Aim = Annotated[
    str | None,
    text_option(
        "--aim",
        "AIM",
        "rising: each contract is harder than the last. tense: many rounds in which someone "
        "fails, and one who is behind can catch up. gentle: a child gets to lay down.",
    ),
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
    aim: Aim = None,
    games: Annotated[str | None, games_option("4k")] = None,
    how: ReportRunOptions,
    output: Output,
) -> None:
    """Plan an evening: a ladder that fits the time, help for children, and a page to print."""
    if players is not None and "players" in options_set(context):
        raise InputError("--players and --set players= say the same: give only one")
    company = given(players=players, children=children, child=child, adults=adults)
    asked = given(minutes=minutes, aim=aim, games=games)
    output.result(ts.evening(rules, lang=output.lang, out=out, **company, **asked, **how))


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
    aim: Aim = None,
    rungs: Annotated[str | None, text_option("--rungs", "N", "The number of contracts.")] = None,
    minutes: Annotated[
        str | None, text_option("--minutes", "N", "The time within which most games should end.")
    ] = None,
    rounds: Annotated[
        str | None, text_option("--rounds", "N", "About how many rounds a game may take.")
    ] = None,
    invent: Annotated[bool, Option("--invent", help="Try new contracts beside yours.")] = False,
    reorder: Annotated[
        bool, Option("--reorder", help="Keep every contract, and change only their order.")
    ] = False,
    games: Annotated[str | None, games_option("3k", "Games that measure a ladder")] = None,
    bots: Annotated[
        str | None,
        text_option("--bots", "BOTS", "Each ranks the contracts; the ladder is for the first."),
    ] = None,
    every: Annotated[bool, Option("--all", help="Show the tables too.")] = False,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Search for a better ladder, within limits on its length.

    \b
    tresssim ladder --aim tense --minutes 60
    tresssim ladder --aim gentle --rungs 5 --set players=4

    It writes a rules file and two charts to the --out folder, or else to this one.
    """
    from tresssim.plotting import chart_of  # matplotlib is slow to load
    from tresssim.publish.figure import chart_figure, render

    asked = given(aim=aim, rungs=rungs, minutes=minutes, rounds=rounds, games=games, bots=bots)
    found = ts.ladder(rules, invent=invent, reorder=reorder, **asked, **how)
    say, folder = language(output.lang), how.get("out", Path())
    answer, *others = (
        save_numbered(folder / f"{name}-ladder.toml", proposed.to_toml().encode())
        for name, proposed in found._proposals().items()
    )
    charts = [
        save_numbered(
            answer.with_name(f"{answer.stem}{ending}.png"),
            render(chart_figure(chart_of(table, output.lang)), "png"),
        )
        for ending, table in (("", found.steps), ("-tried", found.tried))
    ]
    files = say.listing(map(str, [answer, *charts, *others]))
    output.result(found, *(found._details(say) if every else ()), say("ladder.wrote", files=files))
