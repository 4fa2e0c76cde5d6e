"""The commands that ask whether a rule is fair."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

import tresssim as ts
from tresssim.cli.options import (
    Arms,
    Bots,
    ChosenRules,
    ExpertGames,
    Margin,
    MeanMargin,
    PlottedOutput,
    PostedOutput,
    Precision,
    RulesOrRun,
    RunOptions,
    Url,
    games_option,
    given,
    read_rules,
    text_option,
)
from tresssim.inputs.errors import InputError
from tresssim.tress.text import language


class Part(StrEnum):
    AUDIT = "audit"
    FORCED = "forced"


class Repeats(StrEnum):
    NONE = "none"
    FEW = "few"
    ALL = "all"


_Every = Annotated[bool, Option("--all", help="Show every statistic, as CSV and JSON always do.")]


def compare(
    *,
    arms: Arms,
    games: Annotated[str | None, games_option("8500", "Games under each")] = None,
    precision: Precision = None,
    bots: Bots = None,
    every: _Every = False,
    margin: Margin = None,
    mean_margin: MeanMargin = None,
    expert_games: ExpertGames = None,
    report: Annotated[
        str | None, text_option("--report", "DIR", "Also write a post on it, in this folder.")
    ] = None,
    url: Url = None,
    how: RunOptions,
    output: PostedOutput,
) -> None:
    """Is it fair? Compare two rule sets on the same deals.

    \b
    tresssim compare --set max_buys=2        against the family's rules
    tresssim compare house.toml              the same, for a file or ready name
    tresssim compare a.toml b.toml
    tresssim compare --rules a.toml --set ace=low
    """
    a, b = arms(read_rules, "max_buys=2")

    from tresssim.tress.text.tables import readable_comparison

    if report is not None:
        from tresssim.tress.publish.report import check_folder  # matplotlib is slow to load

        check_folder(report, output.lang, url)
    elif url is not None:
        raise InputError("--url is for a post: add --report DIR")
    elif output.chart_words and not output.chart_file:
        option = next(iter(output.chart_words))
        raise InputError(f"--{option} is for a chart or a post: add --plot FILE or --report DIR")
    sizes = given(games=games, precision=precision, expert_games=expert_games)
    margins = given(margin=margin, mean_margin=mean_margin)
    table = ts.compare(a, b, **given(bots=bots), **sizes, **margins, **how)
    output.frame(table, *readable_comparison(table, a, b, language(output.lang), every=every))
    if report is not None:
        post = ts.report(table, lang=output.lang, out=report, url=url, **output.chart_words)
        output.wrote(post.path)


def sweep(
    options: Annotated[
        list[str],
        Argument(
            metavar="OPTION=VALUES...",
            help="One or two: max_buys=0..3 ace=low,high, or one player's eagerness=0,0.5,2",
        ),
    ],
    *,
    rules: ChosenRules,
    games: Annotated[str | None, games_option("5k")] = None,
    bots: Bots = None,
    every: _Every = False,
    margin: Margin = None,
    mean_margin: MeanMargin = None,
    expert_games: ExpertGames = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Try one or two options at each of their values."""
    from tresssim.tress.text.tables import readable_sweep

    asked = given(games=games, bots=bots, expert_games=expert_games)
    margins = given(margin=margin, mean_margin=mean_margin)
    table = ts.sweep(" ".join(options), rules, **asked, **margins, **how)
    output.frame(table, *readable_sweep(table, language(output.lang), every=every))


def fairness(
    *,
    source: RulesOrRun,
    games: Annotated[str | None, games_option("20k")] = None,
    bots: Bots = None,
    only: Annotated[
        Part | None,
        Option(case_sensitive=False, help="Only the audit, or only the experiment on laying down."),
    ] = None,
    repeats: Annotated[
        Repeats | None,
        Option(case_sensitive=False, help="Other tables at which to repeat the experiment (all)."),
    ] = None,
    every: _Every = False,
    margin: Margin = None,
    expert_games: ExpertGames = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """Audit a rule set, and test the claim that forced laying down is fairer."""
    from tresssim.tress.analysis.house_rules.full_audit import full_audit

    asked = given(games=games, bots=bots, expert_games=expert_games, margin=margin, repeats=repeats)
    audit = full_audit(**source, only=only, every=every, **asked, **how)
    output.result(audit)
