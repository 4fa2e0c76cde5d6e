"""The contracts in measured order, and how the order moves between bots."""

from collections.abc import Iterable
from itertools import combinations

import pandas as pd

from tresssim.results.columns import columns, frame
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.ranking import kendall, rank_statistic
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rules import Rules


def order_bots(context: RunContext) -> tuple[Bot, ...]:
    """List the quick bots, the usual one first."""
    cast = cast_of(context)
    return tuple(map(Bot, dict.fromkeys([cast.usual, *cast.quick])))


def measured_order(
    context: RunContext, rules: Rules, bots: Iterable[Bot], deals: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each bot's ranking at a table of its own kind, and Kendall's tau between the rankings."""
    named = {str(bot): bot for bot in bots}
    with stage("Ranking", steps=len(named)):
        turns = {
            name: table_turns(context.within(name), rules, named[name], deals) for name in named
        }
    rankings = {name: rank_statistic(statistic) for name, statistic in turns.items()}
    tables = [
        frame(
            deals,
            "deals",
            bot=name,
            contract=range(1, len(rules.ladder) + 1),
            name=[contract.name for contract in rules.ladder],
            **columns("turns", turns[name].estimate()),
            rank=ranking.ranks,
            tier=ranking.tiers,
        ).sort_values("rank")
        for name, ranking in rankings.items()
    ]
    pairs = [*((name, "printed") for name in named), *combinations(named, 2)]
    taus = [(*pair, *kendall(rankings[pair[0]], rankings.get(pair[1]))) for pair in pairs]
    agreement = pd.DataFrame(taus, columns=["bot", "against", "tau", "low", "high"])
    return pd.concat(tables, ignore_index=True), agreement.assign(n=deals, unit="deals")
