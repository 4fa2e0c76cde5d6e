"""`tresssim blitz` and its commands."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import tresssim as ts
from tresssim.cli.commands import Group, Shared, add_commands, with_shared
from tresssim.cli.games import check_rows_are_stored
from tresssim.cli.options import (
    Arms,
    ComparedOutput,
    Footer,
    GameNumber,
    Lang,
    Margin,
    MeanMargin,
    NewRulesFile,
    Output,
    PlottedOutput,
    Precision,
    ReportFolder,
    ReportRunOptions,
    Rows,
    RulesFile,
    RunOptions,
    Seed,
    Settings,
    StoredRun,
    Url,
    games_option,
    given,
)
from tresssim.cli.printing import print_report
from tresssim.cli.rules import option_rows, show_or_write
from tresssim.inputs.errors import InputError
from tresssim.results.tables import ResultTable

Bots = Annotated[
    str | None,
    Option(
        "--bots",
        metavar="BOTS",
        help="One strategy, or one for each seat: centre, blitz_first (the default), careful.",
    ),
]
Speeds = Annotated[
    str | None,
    Option("--speeds", metavar="SPEEDS", help="One speed, or one for each seat: 1,1.2."),
]


def _read_rules(file: str | None, settings: list[str] | None, **players: Any) -> "ts.blitz.Rules":
    """Without a file, the lists of bots and speeds say how many play."""
    from tresssim.blitz.model.lineup import line_up

    rules = line_up(**players).rules if file is None else ts.blitz.Rules.load(file)
    return rules.with_settings(settings or [])


def _table(
    rules_file: RulesFile = None,
    settings: Settings = None,
    bots: Bots = None,
    speeds: Speeds = None,
) -> dict[str, Any]:
    players = {"bots": bots, "speeds": speeds}
    return {"rules": _read_rules(rules_file, settings, **players), **players}


Players = Annotated[dict[str, Any], Shared(_table)]


def overview(
    context: typer.Context,
    *,
    table: Players,
    games: Annotated[str | None, games_option("10k")] = None,
    rows: Rows = False,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Dutch Blitz, simulated as a race in time. With no command, it runs `simulate`.

    \b
    What is 10% more speed worth?  tresssim blitz --speeds 1,1.1
    Three post piles or five?      tresssim blitz compare --set post_piles=3
    Charts and findings            tresssim blitz report
    """
    if context.invoked_subcommand is None:
        simulate(table=table, games=games, rows=rows, how=how, output=output)
        return
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source is not None and source.name == "COMMANDLINE":
            raise InputError(f"put {option.opts[0]} after `{context.invoked_subcommand}`")


def simulate(
    *,
    table: Players,
    games: Annotated[str | None, games_option("10k")] = None,
    rows: Rows = False,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Play many games: who wins, how long it takes, how often play gets stuck."""
    check_rows_are_stored(rows, how)
    output.result(ts.blitz.simulate(**table, **given(games=games), rows=rows, **how))


def replay(
    *,
    rules_file: RulesFile = None,
    settings: Settings = None,
    bots: Bots = None,
    speeds: Speeds = None,
    run: StoredRun = None,
    game: GameNumber = "0",
    seed: Seed = None,
    output: PlottedOutput,
) -> None:
    """Show one game of a run, move by move."""
    players = given(bots=bots, speeds=speeds)
    rules = (
        _read_rules(rules_file, settings, **players) if rules_file is not None or settings else None
    )
    stored = given(run=run and ts.load(run))
    output.replay(ts.blitz.replay(rules, game=game, seed=seed, **players, **stored))


def compare(
    *,
    arms: Arms,
    games: Annotated[str | None, games_option("100k", "Games under each")] = None,
    precision: Precision = None,
    bots: Bots = None,
    speeds: Speeds = None,
    margin: Margin = None,
    mean_margin: MeanMargin = None,
    how: RunOptions,
    output: ComparedOutput,
) -> None:
    """Compare two rule sets on the same deals.

    \b
    tresssim blitz compare --set post_piles=3     against the usual rules
    tresssim blitz compare a.toml b.toml
    """
    from tresssim.blitz.analysis.compare import readable_comparison
    from tresssim.blitz.text import language

    a, b = arms(partial(_read_rules, bots=bots, speeds=speeds), "post_piles=3")
    asked = given(games=games, precision=precision, margin=margin, mean_margin=mean_margin)
    table = ts.blitz.compare(a, b, bots=bots, speeds=speeds, **asked, **how)
    output.frame(table, *readable_comparison(table, a, b, language(output.lang)))


def report(
    *,
    rules_file: RulesFile = None,
    settings: Settings = None,
    games: Annotated[str | None, games_option("2k", "Games behind each point of a chart")] = None,
    lang: Lang = "en",
    how: ReportRunOptions,
    out: ReportFolder = "out/blitz-report",
    runs: Annotated[
        Path | None,
        Option(metavar="DIR", help="Store the games here, to resume or extend a long study."),
    ] = None,
    footer: Footer = None,
    url: Url = None,
) -> None:
    """Write a page with charts: speed, strategy, post piles, game length, handicaps."""
    rules = _read_rules(rules_file, settings)
    asked = given(games=games, footer=footer, url=url)
    print_report(ts.blitz.report(rules, **asked, lang=lang, out=out, runs=runs, **how), lang)


def rules(
    *,
    rules_file: RulesFile = None,
    settings: Settings = None,
    out: NewRulesFile = None,
    output: Output,
) -> None:
    """Show the rules, the timings that we assume, and the strategies."""
    from tresssim.blitz.model.lineup import BOTS
    from tresssim.blitz.text import language

    chosen, say = _read_rules(rules_file, settings), language(output.lang)
    rows = [
        row
        | {
            "source": say(f"rules.{row['source']}") + "*" * row["changed"],
            "meaning": say.template(f"meaning.{row['option']}") or row["meaning"],
        }
        for row in option_rows(chosen)
    ]
    options = ResultTable(rows, "Dutch Blitz", say("rules.marks"), hide=["changed"])
    bots = ResultTable(
        [
            {"bot": name, "strategy": say.template(f"meaning.{name}") or how}
            for name, how in BOTS.items()
        ]
    )
    show_or_write(chosen, out, output, options, say("rules.others"), bots)


blitz = typer.Typer(cls=Group)
blitz.callback(invoke_without_command=True)(with_shared(overview))
add_commands(blitz, None, simulate, replay, compare, report, rules)
