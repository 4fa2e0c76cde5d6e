"""Two rule sets on the same deals."""

import pandas as pd

from tresssim.inputs.counts import Count
from tresssim.results.columns import attach, attach_provenance
from tresssim.results.comparison import PILOT, choose_sizes
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.stats.verdicts import MEAN_MARGIN, SHARE_MARGIN, parse_margins
from tresssim.tress.analysis.games.line_ups import DEFAULT_GAMES, cast_of
from tresssim.tress.analysis.house_rules.changes import with_tries
from tresssim.tress.analysis.house_rules.compare_words import summarise
from tresssim.tress.analysis.house_rules.retrials import parse_expert_games
from tresssim.tress.analysis.house_rules.variants import Arm, contrast, play_arms
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import BotsLike, parse_bots
from tresssim.tress.model.rules import RulesLike, as_rules


@documented
def compare(
    rules_a: RulesLike,
    rules_b: RulesLike,
    *,
    games: Count | None = None,
    precision: float | str | None = None,
    bots: BotsLike = None,
    margin: float | str = SHARE_MARGIN,
    mean_margin: float | str = MEAN_MARGIN,
    expert_games: Count = 0,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Measure what changes from `rules_a` to `rules_b`, and try each real change with other bots.

    Parameters
    ----------
    games : int or str, optional
        The games of each side, seatings included; 20,000 by default.

    Returns
    -------
    DataFrame
        A row for each statistic. `difference` is b minus a. `low` and `high` hold for all rows at
        once with 95% confidence, and a change is real if they lie beyond the margin. `standing`
        says how it came through the tries in `attrs["tries"]`, and `attrs["summary"]` says it all
        in words.

    Examples
    --------
    >>> table = ts.compare("family", "no-buying", games=30)
    >>> words = table.attrs["summary"]
    """
    rule_sets = {"a": as_rules(rules_a), "b": as_rules(rules_b)}
    context = RunContext.of(seed, workers, scheduler, out)
    bots, margins = parse_bots(cast_of(context).unless(bots)), parse_margins(margin, mean_margin)
    experts = parse_expert_games(expert_games)

    def play(here: RunContext, sizes: dict[str, int]) -> list[Arm]:
        return list(play_arms(here, rule_sets, bots, sizes["games"], sizes.get("rounds")).values())

    def pilot() -> pd.DataFrame:
        first, second = play(context.fresh("pilot"), PILOT)
        return contrast(first, second, margins)

    a, b = play(context, choose_sizes(games, precision, DEFAULT_GAMES, pilot))
    table = with_tries(context, contrast(a, b, margins), a, {"b": b}, margins, experts)
    attach(table, summary=summarise(table, a, b))
    return attach_provenance(table, a.rules, bots, context.seed, other=b.rules)
