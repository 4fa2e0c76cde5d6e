"""Writing the Dutch Blitz report: play or reread the study, then tell it."""

from functools import partial

from tresssim._version import __version__
from tresssim.blitz.analysis.study import STUDY_VERSION, Study, answer
from tresssim.blitz.bridge import GAME_VERSION
from tresssim.blitz.model.lineup import line_up
from tresssim.blitz.model.rules import Rules
from tresssim.blitz.publish.story import tell
from tresssim.inputs.counts import Count, parse_count
from tresssim.publish.driver import Document, ReportPlan, make_report
from tresssim.runs.context import Folder, RunContext, Scheduler


def report(
    rules: Rules | None = None,
    *,
    games: Count = 2_000,
    lang: str = "en",
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder = "out/blitz-report",
    runs: Folder | None = None,
) -> Document:
    """Write a report on two-player Dutch Blitz to the folder `out`, in English or Norwegian (nb).

    `games` are played for each point of a chart, about 200 times as many in all. The numbers are
    saved in `out`, so the other language plays nothing. `runs` stores the games themselves, so that
    a long study can be resumed or extended.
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
    return make_report(plan, tell, lang, out)
