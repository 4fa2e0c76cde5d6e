"""The options that commands share.

Counts and seeds stay text here, so that the analyses read them just as they do from Python. An
option that was not typed is None and is not passed on, so each default has one home, in Python.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

import tresssim as ts
from tresssim.cli.commands import Shared
from tresssim.cli.printing import Format, Printer
from tresssim.inputs.errors import InputError
from tresssim.text.language import parse_language


def text_option(flag: str, metavar: str, meaning: str) -> Any:
    return Option(flag, metavar=metavar, help=meaning)


def games_option(usual: str, meaning: str = "Games to play", *other_flags: str) -> Any:
    """`usual` only tells the reader of the help what Python's default is."""
    words = f"{meaning}: 5000, 1e6, 1M. By default {usual}."
    return Option("--games", *other_flags, metavar="N", help=words)


RulesFile = Annotated[
    str | None, text_option("--rules", "FILE", "A TOML file of house rules, or a ready name.")
]
Settings = Annotated[
    list[str] | None, text_option("--set", "OPTION=VALUE", "Change one rule. May be repeated.")
]
GameNumber = Annotated[str, text_option("--game", "N", "The game's number in its run, from 0.")]
Bots = Annotated[
    str | None,
    text_option(
        "--bots", "BOTS", "One bot, or one for each seat: adept,casual:mistakes=0.3,sharp."
    ),
]
Seed = Annotated[
    str | None, text_option("--seed", "N", "The same seed (1) gives the same results.")
]
Workers = Annotated[
    str | None, text_option("--workers", "N", "Threads. By default, one for each core.")
]
Scheduler = Annotated[
    str | None, text_option("--scheduler", "ADDRESS", "Play on this Dask cluster.")
]
Out = Annotated[
    Path | None, text_option("--out", "DIR", "Store the work here, to resume, extend or reread it.")
]
Rows = Annotated[
    bool, Option("--rows", help="With --out, also store a row for each game and player's round.")
]
Contracts = Annotated[
    list[str] | None,
    text_option(
        "--contract",
        "CONTRACT",
        'A ladder number, or melds such as "2 tress, flush". May be repeated.',
    ),
]
Lang = Annotated[str, text_option("--lang", "en|nb", "English or Norwegian Bokmål.")]
ReportFolder = Annotated[str, text_option("--out", "DIR", "The folder to write the report in.")]
NewRulesFile = Annotated[
    Path | None, text_option("--out", "FILE", "Write the rules to a new TOML file.")
]
Margin = Annotated[
    str | None,
    text_option(
        "--margin", "SHARE", "A share that moves by less than this (1%) has not really changed."
    ),
]
MeanMargin = Annotated[
    str | None, text_option("--mean-margin", "SHARE", "The same for a mean, as a part of it (2%).")
]
Precision = Annotated[
    str | None,
    text_option(
        "--precision",
        "SHARE",
        "Pick the games so that differences in shares are known this closely.",
    ),
]
ExpertGames = Annotated[
    str | None,
    text_option("--expert-games", "N", "Also try the findings with the slow bot expert."),
]
_Form = Annotated[
    Format, Option("--format", case_sensitive=False, help="How to print the results.")
]
_Plot = Annotated[
    str | None, text_option("--plot", "FILE", "Also draw a chart, as .png, .svg or .pdf.")
]
Names = Annotated[
    tuple[str, str] | None,
    text_option("--names", "OLD NEW", "What a chart or a post calls the two rule sets."),
]
Footer = Annotated[
    str | None, text_option("--footer", "TEXT", "Under a chart, in place of its small print.")
]
Url = Annotated[
    str | None, text_option("--url", "ADDRESS", "Where the page will stand, for social sites.")
]
StoredRun = Annotated[
    Path | None, text_option("--run", "DIR", "A stored run, which brings its rules, bots and seed.")
]


def given(**options: object) -> dict[str, Any]:
    """Those that were typed. The others keep the defaults that they have in Python."""
    return {name: value for name, value in options.items() if value is not None}


def read_rules(rules_file: RulesFile = None, settings: Settings = None) -> "ts.Rules":
    rules = ts.Rules() if rules_file is None else ts.Rules.load(rules_file)
    return rules.with_settings(settings or [])


def options_set(context: Context) -> list[str]:
    """The rule options that this command was given with `--set`."""
    from tresssim.inputs.options import option_name  # pydantic is slow to load
    from tresssim.inputs.text import parse_setting

    names = (parse_setting(text)[0].partition(".")[0] for text in context.params["settings"] or ())
    return [option_name(ts.Rules, name) for name in names]


def _rules_or_run(
    rules_file: RulesFile = None, settings: Settings = None, run: StoredRun = None
) -> dict[str, Any]:
    rules = None if rules_file is None and not settings else read_rules(rules_file, settings)
    return given(rules=rules, run=run and ts.load(run))


def _unstored(
    seed: Seed = None, workers: Workers = None, scheduler: Scheduler = None
) -> dict[str, Any]:
    return given(seed=seed, workers=workers, scheduler=scheduler)


def _stored(
    seed: Seed = None, workers: Workers = None, scheduler: Scheduler = None, out: Out = None
) -> dict[str, Any]:
    return given(seed=seed, workers=workers, scheduler=scheduler, out=out)


def _printer(form: _Form = Format.TABLE, lang: Lang = "en") -> Printer:
    return Printer(form, parse_language(lang))


def _plotter(
    form: _Form = Format.TABLE, lang: Lang = "en", plot: _Plot = None, footer: Footer = None
) -> Printer:
    return _comparing_plotter(form, lang, plot, None, footer)


def _comparing_plotter(
    form: _Form = Format.TABLE,
    lang: Lang = "en",
    plot: _Plot = None,
    names: Names = None,
    footer: Footer = None,
) -> Printer:
    printer = _poster(form, lang, plot, names, footer)
    if printer.chart_words and plot is None:
        raise InputError(f"--{next(iter(printer.chart_words))} is for a chart: add --plot FILE")
    return printer


def _poster(
    form: _Form = Format.TABLE,
    lang: Lang = "en",
    plot: _Plot = None,
    names: Names = None,
    footer: Footer = None,
) -> Printer:
    """The command must refuse words that it has neither a chart nor a post for."""
    printer = replace(_printer(form, lang), chart_words=given(names=names, footer=footer))
    if plot is None and names is None:
        return printer
    from tresssim.plotting import check_plot_file  # matplotlib is slow to load
    from tresssim.publish.own_words import parse_names

    parse_names(names)
    return printer if plot is None else replace(printer, chart_file=check_plot_file(plot))


def _arms(
    files: Annotated[
        list[str] | None, Argument(metavar="[A] [B]", help="The rules to compare. One alone is b.")
    ] = None,
    rules_file: RulesFile = None,
    changes: Annotated[
        list[str] | None,
        text_option("--set", "OPTION=VALUE", "Change a rule in b. May be repeated."),
    ] = None,
    both: Annotated[
        list[str] | None, text_option("--both", "OPTION=VALUE", "Change a rule in a and b alike.")
    ] = None,
) -> Callable[..., tuple[Any, Any]]:
    """The baseline a is the usual rules, unless there are two files, or `--rules` and a change."""
    names = [*([] if rules_file is None else [rules_file]), *(files or [])]

    def read_arms(read: Callable[..., Any], example: str) -> tuple[Any, Any]:
        if len(names) > 2:
            raise InputError(f"compare takes two rule sets, not {len(names)}: {', '.join(names)}")
        if not names and not changes:
            raise InputError(
                f"nothing to compare: give a change such as --set {example}, or a file"
            )
        is_own_baseline = len(names) == 2 or (rules_file is not None and bool(changes))
        a = read(names[0] if is_own_baseline else None, both)
        return a, read(names[-1] if names else None, both).with_settings(changes or [])

    return read_arms


ChosenRules = Annotated["ts.Rules", Shared(read_rules)]
RulesOrRun = Annotated[dict[str, Any], Shared(_rules_or_run)]
Arms = Annotated[Callable[..., tuple[Any, Any]], Shared(_arms)]
RunOptions = Annotated[dict[str, Any], Shared(_stored)]
ReportRunOptions = Annotated[dict[str, Any], Shared(_unstored)]
Output = Annotated[Printer, Shared(_printer)]
PlottedOutput = Annotated[Printer, Shared(_plotter)]
ComparedOutput = Annotated[Printer, Shared(_comparing_plotter)]
PostedOutput = Annotated[Printer, Shared(_poster)]
