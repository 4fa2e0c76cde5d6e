"""The contracts side by side: their order by each measure, and the figures to read first."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import pandas as pd

from tresssim.results.columns import Columns, columns, estimate_of, frame
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.intervals import Estimate
from tresssim.stats.ranking import kendall, rank_statistic
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.difficulty.experiments import Score
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.model.arguments import choose_contracts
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


_BY_BOT = {"turns": "table_turns", "pass_rate": "pass_rate", "edge": "edge"}


def by_bot(rules: Rules, scores: Mapping[tuple[str, str], Score]) -> pd.DataFrame:
    tables = []
    for (bot, measure), turns in scores.items():
        if measure == "table_turns":
            values = {"bot": bot}
            for name, of in _BY_BOT.items():
                values |= columns(name, scores[bot, of].estimate, named=True)
            tables.append(by_contract(choose_contracts(rules), values, n=turns.n, unit="deals"))
    return pd.concat(tables, ignore_index=True)


def overview(
    bot: str, tables: Mapping[str, pd.DataFrame], bots: pd.DataFrame, good: Sequence[str]
) -> pd.DataFrame:
    """Give this bot's figures. `_least` and `_most` are the range over it and the `good` bots."""

    def rows(table: pd.DataFrame, **where: str) -> pd.DataFrame:
        for name, value in where.items():
            table = table[table[name] == value]
        return table.reset_index(drop=True)

    def copied(name: str, table: pd.DataFrame, column: str | None = None) -> dict[str, object]:
        return columns(name, Estimate(*estimate_of(table, column or name)), named=True)

    own, rates = rows(bots, bot=bot), rows(tables["pass_rates"], bot=bot)
    dealt, solo = tables["dealt"], rows(tables["turns"], bot=bot, setting="solo")
    ranges = bots[bots["bot"].isin([bot, *good])].groupby("contract")
    values: Columns = {
        **{name: own[name] for name in ("contract", "name", "bot")},
        **copied("dealt", dealt, "probability"),
        "dealt_method": dealt["method"],
        **copied("floor", solo),
        **copied("solo_turns", solo, "mean_turns"),
    }
    for name in _BY_BOT:
        values |= copied(name, own)
        values[f"{name}_least"] = ranges[name].min().to_numpy()
        values[f"{name}_most"] = ranges[name].max().to_numpy()
    values |= copied("shared_pass_rate", rates) | copied("round_turns", rates)
    return pd.DataFrame(values).assign(n=own["n"], unit="deals")
