"""Which bot wins most, when every deal is played in every seating?"""

from itertools import combinations, combinations_with_replacement, islice

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.results.describe import notes_in
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.analysis.games.run import result_columns
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import Bot, BotsLike, parse_bots, seat_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import language

MAX_LINE_UPS = 100


@documented
def tournament(
    rules: RulesLike = None,
    *,
    bots: BotsLike = None,
    games: Count = 6_000,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Play bots against each other, in every seat.

    Parameters
    ----------
    bots : list, optional
        One bot for each player is one line-up. With more bots, every choice of them plays; with
        fewer, every mix of them all. By default casual, plain, sharp and adept play.
    games : int or str
        The games of each line-up, rounded up to whole deals.

    Returns
    -------
    DataFrame
        Each bot's share of the wins in each line-up, with its 95% interval. A bot that holds
        several seats gets the share of one of them.

    Examples
    --------
    >>> len(ts.tournament(bots=["casual", "plain", "sharp"], games=30))
    3
    """
    rules, games = as_rules(rules), parse_count(games, "games")
    context = RunContext.of(seed, workers, scheduler, out)
    line_ups = _line_ups(rules, parse_bots(cast_of(context).quick if bots is None else bots))
    jobs = [GameJob(rules, line_up, context.seed, seating="all") for line_up in line_ups]
    tables, notes = [], []
    with stage("Tournament", steps=len(jobs)):
        for number, job in enumerate(jobs, 1):
            deals = -(-games // job.seatings)
            tallies = context.within(f"line-up-{number}").run(job, deals, _name(job))
            played = GameStatistics(rules, tuple(map(str, job.bots)), job.seatings, tallies)
            tables.append(_results(job, played).assign(n=deals, unit="deals"))
            notes += played.notes(_name(job))
    table = pd.concat(tables, ignore_index=True)
    return mark(table, "tournament", provenance(rules, (), context.seed), notes)


def _line_ups(rules: Rules, bots: tuple[Bot, ...]) -> list[tuple[Bot, ...]]:
    # Handicaps belong to the places of one line-up.
    if len(bots) == rules.players or rules.head_start or rules.dealt_wilds or not bots:
        return [seat_bots(bots, rules.players)]
    entrants = tuple(dict.fromkeys(bots))
    if len(entrants) < len(bots):
        return [seat_bots(bots, rules.players)]  # meant as a line-up: this names the mismatch
    if len(entrants) < rules.players:
        extras = combinations_with_replacement(entrants, rules.players - len(entrants))
        return [tuple(sorted(entrants + extra, key=entrants.index)) for extra in extras]
    line_ups = list(islice(combinations(entrants, rules.players), MAX_LINE_UPS + 1))
    if len(line_ups) > MAX_LINE_UPS:
        raise InputError(f"{len(bots)} bots make more than {MAX_LINE_UPS} line-ups: give fewer")
    return line_ups


def _name(job: GameJob) -> str:
    return ",".join(map(str, job.bots))


def _results(job: GameJob, played: GameStatistics) -> pd.DataFrame:
    entrants = list(dict.fromkeys(job.players))
    belongs = np.array([[player == entrant for entrant in entrants] for player in job.players])
    results = result_columns(played.results_of(belongs))
    values = {
        "line_up": _name(job),
        "bot": [str(bot) for bot, _ in entrants],
        "head_start": [start for _, (start, _) in entrants],
        "seats": belongs.sum(axis=0),
        **{name: results.pop(name) for name in ("win_share", "low", "high")},
        "fair_share": played.fair_share,
        **results,
        "seatings": job.seatings,
    }
    counts = ("games", "tied_games", "unfinished_games", "stalled_rounds")
    totals = {name: played.tallies[name].sum() for name in counts}
    return pd.DataFrame(values | totals | {"note": " ".join(notes_in(played.notes(), language()))})
