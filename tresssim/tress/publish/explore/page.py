"""`explore`: play a grid of house rules, and write it as one page that needs no network."""

from dataclasses import dataclass
from functools import partial
from html import escape
from os import PathLike
from pathlib import Path

import jinja2
import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.counts import Count
from tresssim.inputs.errors import InputError
from tresssim.inputs.files import as_path
from tresssim.publish.driver import ReportPlan, saved_tables
from tresssim.publish.folder import ReportFolder, Saved
from tresssim.publish.themes import THEMES
from tresssim.publish.topic import saved_findings
from tresssim.results.findings import findings_table
from tresssim.runs.context import Folder, RunContext, Scheduler, reusing_jobs
from tresssim.runs.disk import save_file, sole_writer
from tresssim.text.language import parse_language
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.house_rules.grid import Choice, Mix, RuleGrid
from tresssim.tress.analysis.study import Study
from tresssim.tress.bridge.bots import bot_identity
from tresssim.tress.bridge.games import GAME_VERSION
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import BotsLike, seat_bots
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.explore.content import page_content
from tresssim.tress.publish.report import with_stored_bots

DEFAULT_GAMES = 4000
PAGE = "explore.html"


@dataclass(frozen=True, repr=False)
class Explorer:
    """The page, and its figures: the rows of `compare` for each mix of the options."""

    path: Path
    table: pd.DataFrame

    def __repr__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        page = escape(self.path.read_text(encoding="utf-8"))
        return (
            f'<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="900"></iframe>'
        )


@documented
def explore(
    source: str | PathLike[str] | Rules | Study | None = None,
    *,
    lang: str = "en",
    out: Folder = "out/explore",
    rules: Rules | str | PathLike[str] | None = None,
    games: Count | None = None,
    bots: BotsLike = None,
    seed: Count | None = None,
    workers: Count | None = None,
    scheduler: Scheduler = None,
) -> Explorer:
    """Write one HTML page on which a reader changes house rules and sees what they do.

    Parameters
    ----------
    source : path or Rules, optional
        A study file, whose `[explore]` table may choose the options, or rules.
    out : path
        A folder, or the name of an HTML file. The numbers are saved beside the page, so the same
        call goes on where it stopped.
    games : int or str, optional
        The games of each mix of options; 4,000 by default.

    Returns
    -------
    Explorer
        It has the page's `path`, and its numbers as a `table`.

    Examples
    --------
    >>> with open("buys.toml", "w") as study:
    ...     print("[explore]", "max_buys = [0, 3]", sep="\\n", file=study)
    >>> ts.explore("buys.toml", games=30, out="buys.html").path.name
    'buys.html'
    """
    lang, context = parse_language(lang), RunContext.of(None, workers, scheduler, None)
    study = _study(source, rules=rules, games=games, bots=bots, seed=seed)
    library, target = _chart_library(), as_path(out, "out")
    is_file = target.suffix.lower() == ".html"
    folder = ReportFolder(target.with_name(f"{target.stem}-data") if is_file else target)
    grid = RuleGrid(*with_stored_bots(context, study, folder))
    check_games_end(study.rules, seat_bots(grid.study.bots, study.rules.players))
    # Every mix is compared with the same rules, whose games are played once.
    with sole_writer(folder.path), reusing_jobs():
        saved = saved_tables(_plan(grid), folder, [] if is_file else [PAGE])
        mixes = {choice: _saved_mix(saved, _name(grid, choice)) for choice in grid.choices}
        page = _html(page_content(grid, mixes), lang, library)
        if is_file:
            save_file(target, page)
        else:
            folder.write({PAGE: page})
    rows = (mix.table.assign(**dict(zip(grid.axes, at, strict=True))) for at, mix in mixes.items())
    table = pd.concat(rows, ignore_index=True)
    columns = [*grid.axes, *table.columns.drop(list(grid.axes))]
    return Explorer(target if is_file else target / PAGE, table[columns])


def _study(source: object, **given: object) -> Study:
    if isinstance(source, Rules | None):
        study = Study(rules=source or Rules())
    else:
        study = source if isinstance(source, Study) else Study.load(as_path(source, "a study"))
    sized = {} if "games" in study.model_fields_set else {"games": DEFAULT_GAMES}
    return study.replace(**sized | {name: each for name, each in given.items() if each is not None})


def _plan(grid: RuleGrid) -> ReportPlan:
    def play(choice: Choice) -> dict[str, pd.DataFrame]:
        name, (table, found) = _name(grid, choice), grid.play(choice)
        return {name: table, f"{name}/found": findings_table(found)}

    study = grid.study
    identity = {
        "kind": "explore",
        "rules": study.rules.to_dict(),
        "bots": [bot_identity(bot) for bot in study.bots],
        "games": study.games,
        "seed": study.seed,
        "versions": {"package": __version__, "game": GAME_VERSION},
    }
    parts = {f"{_name(grid, each)}/found": partial(play, each) for each in grid.choices}
    return ReportPlan(identity, parts, grid.context.threads)


def _saved_mix(saved: Saved, name: str) -> Mix:
    return Mix(saved.tables[name], saved_findings(saved.tables, [f"{name}/found"]))


def _name(grid: RuleGrid, choice: Choice) -> str:
    """By its changes alone, so that a grid with other options reuses what the two share."""
    changes = sorted(grid.changes(choice).items())
    return " ".join(f"{option}={value}" for option, value in changes) or "unchanged"


def _chart_library() -> str:
    try:
        import vl_convert
    except ImportError:
        raise InputError(
            "explore needs the extra tresssim[explore]: pip install vl-convert-python"
        ) from None
    return str(vl_convert.javascript_bundle())  # type: ignore[call-arg]  # its stub lacks a default


def _html(content: dict[str, object], lang: str, library: str) -> bytes:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "allow_nan": False,
        "ensure_ascii": False,
    }
    page = environment.get_template("page.html")
    return page.render(content=content, lang=lang, themes=THEMES, library=library).encode()
