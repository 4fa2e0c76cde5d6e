"""The commands that write pages to publish."""

from typing import Annotated

from typer import Argument, Option

import tresssim as ts
from tresssim.cli.options import (
    Footer,
    Lang,
    Names,
    ReportFolder,
    ReportRunOptions,
    RulesFile,
    Settings,
    Url,
    given,
    read_rules,
    text_option,
)
from tresssim.cli.printing import print_report, print_text
from tresssim.text.language import Language

StudyBots = Annotated[str | None, text_option("--bots", "BOTS", "In place of the study's bots.")]


def report(
    source: Annotated[
        str | None,
        Argument(
            metavar="STUDY.toml",
            help="A study file, the folder of a stored run, or that of an earlier report.",
            show_default=False,
        ),
    ] = None,
    *,
    lang: Lang = "en",
    out: ReportFolder = "out/report",
    rules_file: RulesFile = None,
    settings: Settings = None,
    games: Annotated[
        str | None,
        Option(metavar="N", help="Scales every experiment. By default the study's, or 20k."),
    ] = None,
    bots: StudyBots = None,
    names: Names = None,
    footer: Footer = None,
    url: Url = None,
    how: ReportRunOptions,
) -> None:
    """Write a page of findings and charts, ready to publish.

    The numbers are saved beside it, so another language or title plays no game again.
    """
    rules = _study_rules(source, rules_file, settings)
    words = given(names=names, footer=footer, url=url)
    written = ts.report(
        source, lang=lang, out=out, rules=rules, games=games, bots=bots, **words, **how
    )
    print_report(written, lang)


def explore(
    source: Annotated[
        str | None,
        Argument(
            metavar="STUDY.toml",
            help="A study file, whose explore table chooses the options.",
            show_default=False,
        ),
    ] = None,
    *,
    lang: Lang = "en",
    out: Annotated[
        str, text_option("--out", "DIR", "A folder, or the name of an HTML file.")
    ] = "out/explore",
    rules_file: RulesFile = None,
    settings: Settings = None,
    games: Annotated[
        str | None,
        Option(metavar="N", help="Games for each mix of rules. By default the study's, or 4k."),
    ] = None,
    bots: StudyBots = None,
    how: ReportRunOptions,
) -> None:
    """Write one page on which readers try house rules and see what they do."""
    rules = _study_rules(source, rules_file, settings)
    page = ts.explore(source, lang=lang, out=out, rules=rules, games=games, bots=bots, **how)
    print_text(Language(lang)("wrote", file=page.path))


def _study_rules(
    source: str | None, file: str | None, settings: list[str] | None
) -> "ts.Rules | None":
    """`--set` alone changes the study's own rules."""
    from tresssim.tress.publish.report import own_rules

    if file is not None:
        return read_rules(file, settings)
    return own_rules(source).with_settings(settings) if settings else None
