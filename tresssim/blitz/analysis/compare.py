"""Two sets of rules on the same deals."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd

from tresssim.blitz.analysis.claims import other_strategies, variations, varied
from tresssim.blitz.analysis.run import table_statistics, win_shares
from tresssim.blitz.analysis.simulate import BlitzJob
from tresssim.blitz.model.lineup import Bots, Lineup, Speeds, documented, line_up
from tresssim.blitz.model.rules import Rules, RulesLike
from tresssim.blitz.text import changes, language
from tresssim.inputs.counts import Count
from tresssim.results.columns import attach, estimate_of
from tresssim.results.comparison import PILOT, choose_sizes, comparison_table
from tresssim.results.describe import answers, metric_words
from tresssim.results.findings import (
    Finding,
    Try,
    Variation,
    first_look,
    from_records,
    tries_table,
    try_all,
    with_too_few,
)
from tresssim.results.result import mark, provenance, titled
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.job import Tallies
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import HIGHER, LOWER, MEAN_MARGIN, SHARE_MARGIN, parse_margins
from tresssim.text.language import Language

DEFAULT_GAMES = 100_000  # enough to tell a win share's change from the usual margin
_TRY_PART = 50  # a try plays one game for every so many of the comparison
TOLD = ("seat_wins:0", "rounds", "game_seconds", "deadlocked_rounds", "stalled_rounds")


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
    table.insert(1, "label", [metric_words(language(), metric) for metric in table["metric"]])
    a, b = arms.values()
    changed = _tried(context, table, arms)
    table["standing"] = [
        changed[name].standing if name in changed else "" for name in table["metric"]
    ]
    table["depends_on"] = [
        changed[name].depends_on if name in changed else "" for name in table["metric"]
    ]
    # Every share of the wins falls as players are added, which is no finding.
    told = TOLD if a.rules.players == b.rules.players else TOLD[1:]
    found = with_too_few(changed[metric] for metric in told if metric in changed)
    attach(table, tries=tries_table(changed.values()).to_dict("list"))
    return mark(
        table, "blitz.comparison", provenance(a.rules, a.bots, context.seed, b.rules), found
    )


def _tried(
    context: RunContext, table: pd.DataFrame, arms: Mapping[str, Lineup]
) -> dict[str, Finding]:
    """Play each real change again with the other strategies and readings, and decide."""
    real = table[table["verdict"].isin((HIGHER, LOWER))].to_dict("records")
    games, lineups = -(-int(table["n"].iloc[0]) // _TRY_PART), list(arms.values())
    ways = variations([each.rules for each in lineups], other_strategies(lineups[0]))

    def again(variation: Variation, metrics: list[str]) -> dict[str, Try]:
        here = context.fresh(f"again {variation.name}")
        jobs = {
            name: BlitzJob(varied(lineup, variation), here.seed) for name, lineup in arms.items()
        }
        a, b = (
            _statistics(job.lineup, here.within(name).run(job, games)) for name, job in jobs.items()
        )
        return {name: Try(variation, (b[name] - a[name]).estimate(), games) for name in metrics}

    return try_all(
        context, {row["metric"]: _first_look(row) for row in real}, lambda _: ways, again
    )


def _first_look(row: Mapping[Any, Any]) -> Finding:
    facts = {"change": (row["kind"], [row["a"], row["b"]])}
    kind = "points" if row["kind"] == "share" else "difference"
    estimate = estimate_of(row, "difference")
    return first_look(row["metric"], estimate, 0, row["margin"], kind=kind, facts=facts, n=row["n"])


def readable_comparison(
    table: pd.DataFrame, a: Rules, b: Rules, say: Language
) -> Iterator[ResultTable | str]:
    sides = f"a: {' '.join(changes(a, b))}\nb: {' '.join(changes(b, a))}"
    yield sides if a != b else say("tables.comparison.same_rules")
    yield "\n".join(answers(from_records(table.attrs["findings"]), say))
    yield titled(
        say, "comparison", table, signed=["difference"], hide=["margin", "standing", "depends_on"]
    )


def _statistics(lineup: Lineup, tallies: Tallies) -> dict[str, Statistic]:
    # Seats have no order of play, so there is no need to rotate the players through them.
    wins = win_shares(tallies)
    by_seat = {f"seat_wins:{seat}": wins[seat] for seat in range(lineup.rules.players)}
    return by_seat | table_statistics(tallies)
