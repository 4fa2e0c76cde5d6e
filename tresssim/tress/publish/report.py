"""From a study to its written report."""

from dataclasses import replace
from functools import partial
from os import PathLike
from os.path import isdir
from typing import Any

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.counts import Count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path
from tresssim.publish.chart import Chart, rules_in
from tresssim.publish.driver import Document, ReportPlan, make_report, open_folder
from tresssim.publish.folder import ReportFolder, Saved, bots_of_old_page, load_tables
from tresssim.publish.own_words import NO_SIDES, parse_names, parse_url
from tresssim.publish.page import page_files
from tresssim.results.columns import with_sides
from tresssim.runs.batches import read_run
from tresssim.runs.context import RunContext, Scheduler
from tresssim.runs.disk import sole_writer
from tresssim.text.language import parse_language
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.study import Study, variant_tables
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import BotsLike
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options
from tresssim.tress.publish.charts.variants import WHOLE
from tresssim.tress.publish.context import study_of
from tresssim.tress.publish.story import UNNAMED, check_names, tell

Path = str | PathLike[str]
DEFAULT_OUT = "out/report"
KIND = "tress-og-flush"


Report = Document


@documented
def report(
    source: Path | Rules | Study | Run | Report | pd.DataFrame | None = None,
    *,
    lang: str = "en",
    out: Path = DEFAULT_OUT,
    rules: Rules | Path | None = None,
    games: Count | None = None,
    bots: BotsLike = None,
    seed: Count | None = None,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    names: tuple[str, str] | None = None,
    footer: str | None = None,
    url: str | None = None,
) -> Report:
    """Write a page of findings and charts, the same as Markdown, and the charts as files.

    `rules`, `games`, `bots` and `seed` replace the study's own.

    Parameters
    ----------
    source : path, Rules or result, optional
        A study file, rules, a run or its folder, the result of `compare`, or an earlier report or
        its folder. Without one, every question is asked of the family's rules.
    out : path
        The folder to write in. The numbers are saved there, and are then not played again. Those
        that they replace are kept in its subfolder `earlier`.
    games : int or str, optional
        The size of the study.

    Returns
    -------
    Report
        It has the page's `path`, its `findings` and its `tables`.

    Examples
    --------
    >>> changes = ts.compare("family", "no-buying", games=30)
    >>> ts.report(changes, out="buying").path.exists()
    True
    """
    given = {"rules": rules, "games": games, "bots": bots, "seed": seed}
    changes = {name: value for name, value in given.items() if value is not None}
    found, context = open_source(source), RunContext.of(None, workers, scheduler, None)
    sides = parse_names(names)
    write = partial(
        make_report, tell=partial(tell, names=sides), lang=lang, out=out, footer=footer, url=url
    )
    if isinstance(found, Saved):
        _refuse(
            changes, "a comparison" if isinstance(source, pd.DataFrame) else "an earlier report"
        )
        check_names(study_of(found), sides)
        return write(_complete(found))
    study, run = _study_of(found, changes), found if isinstance(found, Run) else None
    check_names(study, sides)
    context, study = with_stored_bots(context, study, ReportFolder(as_path(out, "out")))
    return write(plan_report(replace(context, seed=study.seed), study, run))


def with_stored_bots(
    context: RunContext, study: Study, folder: ReportFolder
) -> tuple[RunContext, Study]:
    """Give a study that names no bots those that its folder was written with."""
    from tresssim.tress.analysis.games.line_ups import cast_of  # it needs the kernels

    context = replace(context, old_bots=bots_of_old_page(folder))
    usual = cast_of(context).usual
    return context, study if study.names_bots else study.replace(bots=usual)


def check_folder(out: Path, lang: str, url: str | None = None) -> None:
    """Refuse now, before any long work, a folder, language or address that `report` would."""
    parse_url(url)
    files, folder = page_files(parse_language(lang)), ReportFolder(as_path(out, "out"))
    with sole_writer(folder.path):
        open_folder(folder, KIND, files)


def plan_report(context: RunContext, study: Study, run: Run | None = None) -> ReportPlan:
    from tresssim.tress.analysis.study_tables import StudyTables  # only this needs the kernels

    tables = StudyTables(context, study, run)
    parts = list(tables.parts)
    identity = {"kind": KIND, "study": study.to_dict(), "parts": parts, "sizes": tables.identity()}
    plays = {f"{part}/games": partial(tables.play, part) for part in parts}
    return ReportPlan(identity, plays, context.threads)


def own_rules(source: object) -> Rules:
    """Those of a study or a run, which `--set` alone changes."""
    return getattr(open_source(source), "rules", Rules())


def open_source(source: object) -> Study | Run | Saved:
    if source is None:
        return Study()
    if isinstance(source, Rules):
        return Study(rules=source)
    if isinstance(source, Study | Run):
        return source
    if isinstance(source, pd.DataFrame):
        return saved_comparison(source, KIND)
    if isinstance(source, Report) and source._saved.identity["kind"] == KIND:
        return source._saved
    if not isinstance(source, str | PathLike):
        kind = type(source).__name__
        raise InputError(f"a report needs a study file, rules, a run or a report, not a {kind}")
    path = as_path(source)
    if not isdir(path):  # noqa: PTH112 (is_dir raises on too long a name)
        return Study.load(path)
    saved = load_tables(ReportFolder(path))
    if saved is None:
        manifest, tallies = read_run(path)
        if manifest.job["kind"] == "games":
            return Run(manifest.setting, tallies)
    if saved is not None and saved.identity.get("kind") == KIND:
        return saved
    raise InputError(f"{path} holds neither a run nor a report of Tress og Flush")


def chart_of(source: object, name: str, lang: str, names: object = None) -> Chart:
    """One chart of a finished report. A report that was just written keeps its caller's words."""
    found = open_source(source) if isinstance(source, Report | str | PathLike) else None
    if not isinstance(found, Saved):
        raise InputError("a chart is drawn from what `report` returns, or from a report's folder")
    tell_it = source._tell if isinstance(source, Report) else partial(tell, _complete(found))
    sides = parse_names(names)
    charts = (tell(found, lang, sides) if sides else tell_it(lang)).all_charts
    if not isinstance(name, str) or name not in charts:
        raise InputError(f"this report has no chart {shown(name)}: it has {', '.join(charts)}")
    if sides and not charts[name].has_sides:
        raise InputError(NO_SIDES)
    return charts[name]


def _complete(saved: Saved) -> Saved:
    if not all(f"{part}/games" in saved.tables for part in saved.identity["parts"]):
        raise InputError("that report was stopped halfway: run its command again to finish it")
    return saved


def _study_of(source: Study | Run, changes: dict[str, Any]) -> Study:
    if isinstance(source, Study):
        return source.replace(**changes)
    from tresssim.tress.analysis.games.simulate import setting_of

    _refuse({name: value for name, value in changes.items() if name != "games"}, "a run")
    rules, bots, seed = setting_of(source)
    games = changes.get("games", min(source.games, Study().games))
    return Study(rules=rules, bots=bots if len(set(bots)) > 1 else bots[:1], seed=seed, games=games)


def _refuse(changes: dict[str, Any], source: str) -> None:
    if changes:
        raise InputError(f"{source} brings its own {next(iter(changes))}: give one or the other")


_PART = "compare-1"


def saved_comparison(table: pd.DataFrame, kind: str) -> Saved:
    played = table.attrs.get("provenance", {})
    a, b = rules_in(played, Rules), rules_in(played, Rules, "other")
    if not (a and b and "findings" in table.attrs and set(table.get("metric", ())) >= WHOLE):
        raise InputError("the one table that makes a report is the whole result of `compare`")
    changes, game = changed_options(a, b), known_game(b)
    title = {"title": {"en": game.title}} if b == game.rules and game.name != "family" else {}
    variant = {name: b.to_dict()[name] for name in changes} | title
    games = int(table["n"].iloc[0])
    compare = [{"variants": {UNNAMED: variant}}]
    study = Study(rules=a, bots=played["bots"], games=games, seed=played["seed"], compare=compare)
    variants = with_sides(table, a="baseline", b="value").assign(variant=UNNAMED)
    tables = variant_tables(variants) | {
        "games": pd.DataFrame({"own": [2 * games], "ordinary": [0]})
    }
    # No study has these sizes, so none will take the numbers for its own.
    sizes = {"run": None, "version": __version__}
    identity = {"kind": kind, "study": study.to_dict(), "parts": [_PART], "sizes": sizes}
    return Saved(identity, {f"{_PART}/{name}": each for name, each in tables.items()})
