"""The one table that answers "how hard is each?", and the same for every bot that was measured."""

from collections.abc import Mapping, Sequence

import pandas as pd

from tresssim.inputs.text import listing
from tresssim.results.columns import Columns, columns, estimate_of
from tresssim.stats.intervals import Estimate
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.difficulty.experiments import Score
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.rules import Rules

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
    values["range_bots"] = listing(dict.fromkeys([bot, *good]))
    return pd.DataFrame(values).assign(n=own["n"], unit="deals")
