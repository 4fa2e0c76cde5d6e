"""Two sets of rules on the same deals."""

from functools import partial

import pandas as pd

from tresssim.blitz.analysis.run import LABELS, table_statistics, win_shares
from tresssim.blitz.analysis.simulate import BlitzJob
from tresssim.blitz.model.lineup import Bots, Lineup, Speeds, documented, line_up
from tresssim.blitz.model.rules import Rules, RulesLike
from tresssim.inputs.counts import Count
from tresssim.results.columns import attach_provenance
from tresssim.results.comparison import PILOT, choose_sizes, comparison_table
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.job import Tallies
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import MEAN_MARGIN, SHARE_MARGIN, parse_margins

DEFAULT_GAMES = 100_000  # enough to tell a win share's change from the usual margin


@documented
def compare(
    rules_a: RulesLike,
    rules_b: RulesLike,
    *,
    games: Count | None = None,
    precision: float | str | None = None,
    bots: Bots = None,
    speeds: Speeds = None,
    seed: Count = 1,
    margin: float | str = SHARE_MARGIN,
    mean_margin: float | str = MEAN_MARGIN,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Measure what changes from `rules_a` to `rules_b` in Dutch Blitz.

    Parameters
    ----------
    games : int or str, optional
        The games of each side; 100,000 by default.

    Returns
    -------
    DataFrame
        A row for each statistic, with a verdict. `difference` is b minus a, and its paired
        intervals hold all at once with 95% confidence.

    Examples
    --------
    >>> table = ts.blitz.compare(ts.blitz.Rules(), ts.blitz.Rules(blitz_pile=6), games=30)
    """
    arms = {"a": line_up(rules_a, bots, speeds), "b": line_up(rules_b, bots, speeds)}
    context = RunContext.of(seed, workers, scheduler, out)
    margins = parse_margins(margin, mean_margin)

    def contrast(here: RunContext, count: int, prefix: str = "") -> pd.DataFrame:
        measured = []
        with stage("Comparing", steps=len(arms)):
            for name, lineup in arms.items():
                tallies = here.within(prefix + name).run(BlitzJob(lineup, here.seed), count)
                measured.append(_statistics(lineup, tallies))
        return comparison_table(*measured, n=count, unit="games", margins=margins)

    pilot = partial(contrast, context.next_seed(), PILOT["games"], "pilot-")
    table = contrast(context, choose_sizes(games, precision, DEFAULT_GAMES, pilot)["games"])
    table.insert(1, "label", [_label(metric) for metric in table["metric"]])
    a, b = arms.values()
    return attach_provenance(table, a.rules, a.bots, context.seed, other=b.rules)


def readable_comparison(table: pd.DataFrame, a: Rules, b: Rules, note: str) -> ResultTable:
    def changed(rules: Rules, other: Rules) -> str:
        others = other.to_dict()
        return " ".join(f"{k}={v}" for k, v in rules.to_dict().items() if v != others[k])

    title = f"a: {changed(a, b)}\nb: {changed(b, a)}" if a != b else "a and b are the same rules"
    return ResultTable(table, title, note, signed=["difference"], hide=["metric", "margin"])


def _statistics(lineup: Lineup, tallies: Tallies) -> dict[str, Statistic]:
    # Seats have no order of play, so there is no need to rotate the players through them.
    wins = win_shares(tallies)
    by_seat = {f"seat_wins:{seat}": wins[seat] for seat in range(lineup.rules.players)}
    return by_seat | table_statistics(tallies)


def _label(metric: str) -> str:
    return LABELS.get(metric) or f"games won by seat {metric.partition(':')[2]}"
