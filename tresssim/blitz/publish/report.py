"""Writing the Dutch Blitz report: play or reread the study, then tell it."""

from functools import partial

from tresssim._version import __version__
from tresssim.blitz.analysis.study import STUDY_VERSION, Study, answer
from tresssim.blitz.bridge import GAME_VERSION
from tresssim.blitz.model.lineup import documented, line_up
from tresssim.blitz.model.rules import RulesLike
from tresssim.blitz.publish.story import tell
from tresssim.inputs.counts import Count, parse_count
from tresssim.publish.driver import Document, ReportPlan, make_report
from tresssim.runs.context import Folder, RunContext, Scheduler


@documented
def report(
    rules: RulesLike = None,
    *,
    games: Count = 2_000,
    lang: str = "en",
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder = "out/blitz-report",
    runs: Folder | None = None,
    footer: str | None = None,
    url: str | None = None,
) -> Document:
    """Write a report on two-player Dutch Blitz.

    Parameters
    ----------
    games : int or str
        The games for each point of a chart; about 200 times as many are played in all.
    out : path
        The folder to write in. The numbers are saved there, so the other language plays nothing.
    runs : path, optional
        A folder that stores the games themselves, so that a long study can be resumed or extended.

    Returns
    -------
    Report
        It has the page's `path`, its `findings` and its `tables`.

    Examples
    --------
    >>> ts.blitz.report(games=10, out="blitz").path.exists()
    True
    """
    context = RunContext.of(seed, workers, scheduler, runs)
    study = Study(context, line_up(rules).rules, parse_count(games, "games"))
    identity = {
        "kind": "blitz",
        "rules": study.rules.to_dict(),
        "games": study.games,
        "seed": context.seed,
        "versions": {"package": __version__, "game": GAME_VERSION, "study": STUDY_VERSION},
    }
    plan = ReportPlan(identity, {"played": partial(answer, study)})
    return make_report(plan, tell, lang, out, footer, url)
