"""Two rule sets on the same deals."""

import pandas as pd

from tresssim.inputs.counts import Count
from tresssim.results.columns import attach
from tresssim.results.comparison import PILOT, choose_sizes
from tresssim.results.describe import answers
from tresssim.results.findings import tries_table, with_too_few
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.stats.verdicts import MEAN_MARGIN, SHARE_MARGIN, parse_margins
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.analysis.house_rules.changes import answers_to, judge, notes_on, summed_up
from tresssim.tress.analysis.house_rules.variants import (
    Arm,
    contrast,
    idle_in_variant,
    idle_note,
    play_arms,
)
from tresssim.tress.analysis.tries import parse_expert_games
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import BotsLike, parse_bots
from tresssim.tress.model.rules import RulesLike, as_rules
from tresssim.tress.text import language

DEFAULT_GAMES = 8500  # the answers are in whole percent, and this gives a third of the wins to ±1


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
    """Is it fair? Measure what changes from `rules_a` to `rules_b`, and try each change.

    Parameters
    ----------
    games : int or str, optional
        The games of each side, seatings included; 8,500 by default.

    Returns
    -------
    DataFrame
        A row for each statistic. `difference` is b minus a. `low` and `high` hold for all rows at
        once with 95% confidence, and a change is real if they lie beyond the margin. `standing`
        says how it came through the tries in `attrs["tries"]`, and `attrs["summary"]` has the
        answers in words.

    Examples
    --------
    >>> table = ts.compare("family", "no-buying", games=30)
    >>> words = table.attrs["summary"]
    """
    rule_sets = {"a": as_rules(rules_a), "b": as_rules(rules_b)}
    context = RunContext.of(seed, workers, scheduler, out)
    bots, margins = parse_bots(cast_of(context).unless(bots)), parse_margins(margin, mean_margin)
    experts = parse_expert_games(expert_games)

    def play(here: RunContext, sizes: dict[str, int], *, with_others: bool) -> list[Arm]:
        size = sizes["games"], sizes.get("rounds")
        return list(play_arms(here, rule_sets, bots, *size, with_others=with_others).values())

    def pilot() -> pd.DataFrame:
        first, second = play(context.fresh("pilot"), PILOT, with_others=False)
        return contrast(first, second, margins)

    a, b = play(context, choose_sizes(games, precision, DEFAULT_GAMES, pilot), with_others=True)
    table = contrast(a, b, margins)
    looks = judge({"": table}, a, {"": b}, experts)[""]
    idle = dict.fromkeys([*idle_in_variant(a, b), *idle_in_variant(b, a)])
    notes = [*map(idle_note, idle), *notes_on("before", a), *notes_on("after", b)]
    found = with_too_few([*summed_up(answers_to(looks)), *answers_to(looks), *notes])
    summary, tries = "\n".join(answers(found, language())), tries_table(looks.values())
    attach(table, summary=summary, tries=tries.to_dict("list"))
    return mark(table, "comparison", provenance(a.rules, bots, context.seed, b.rules), found)
