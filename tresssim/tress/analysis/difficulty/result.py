"""What `difficulty` finds, and how it is shown."""

from dataclasses import dataclass
from math import isnan

import pandas as pd

from tresssim.results.tables import Result, ResultTable
from tresssim.tress.analysis.difficulty.words import answer, overview_table
from tresssim.tress.analysis.games.run import attempts_table
from tresssim.tress.model.rules import Rules

_TURNS = "Whoever never gets down counts as 200 turns."
_FLOOR = " Floor: the mean of a player who may keep every card; exact if it has no interval."
_RANKS = (
    "1 is easiest. Contracts with the same letter may be in another order among themselves; "
    "each letter is harder than the one before, with 95% confidence."
)
_AGREEMENT = (
    "Kendall's tau: 1 is the same order, -1 the reverse. The bounds let pairs that the data "
    "cannot tell apart fall either way."
)


@dataclass(frozen=True, repr=False, eq=False)
class Difficulty(Result):
    """Tidy tables with 95% intervals. docs/how-to/difficulty.md describes their columns."""

    rules: Rules
    games: int  # the whole games behind `attempts` and `summary`
    overview: pd.DataFrame
    dealt: pd.DataFrame
    distances: pd.DataFrame
    turns: pd.DataFrame
    turn_curves: pd.DataFrame
    pass_rates: pd.DataFrame
    pass_matrix: pd.DataFrame
    attempts: pd.DataFrame
    summary: pd.DataFrame
    ranking: pd.DataFrame
    agreement: pd.DataFrame
    by_bot: pd.DataFrame
    tries: pd.DataFrame
    notes: tuple[str, ...] = ()

    @property
    def details(self) -> Result:
        """Every measure with its intervals, to read."""
        return _Details(self)

    def _answer(self) -> str:
        return "\n".join([answer(self.overview, self.tries), *self.notes])

    def _tables(self) -> dict[str, ResultTable]:
        return {"overview": overview_table(self.overview, self.by_bot)}

    def _detailed_tables(self) -> dict[str, ResultTable]:
        note = f"95% intervals. Distances are from {self.distances['n'].iloc[0]:,} hands."
        tables = {
            "dealt": ResultTable(
                self.dealt, "1. Dealt", note, percent=["probability"], hide=["one_in"]
            )
        }
        for bot in self.turns["bot"].unique():
            tables |= {f"{bot} {name}": table for name, table in self._rounds_tables(bot).items()}
        for bot in self.attempts["bot"].unique():
            rows = self.attempts[self.attempts["bot"] == bot]
            title = f"4. Attempts in whole games: {bot}"
            tables[f"{bot} attempts"] = attempts_table(rows, title, "bot")
            summary = self.summary[self.summary["bot"] == bot]
            tables[f"{bot} games"] = ResultTable(
                summary, f"The games: {bot}", hide=["bot", "metric"]
            )
        for bot in self.turns["bot"].unique():
            tables[f"{bot} ranks"] = ResultTable(self._ranks(bot), f"Ranks: {bot}", _RANKS)
        tables["agreement"] = ResultTable(self.agreement, "Is the printed order right?", _AGREEMENT)
        tables["tries"] = ResultTable(self.tries, "How the findings were tried", hide=["unit"])
        return tables

    def _rounds_tables(self, bot: str) -> dict[str, ResultTable]:
        turns = self.turns[self.turns["bot"] == bot]
        titles = {
            "solo": f"2a. Turns needed alone, without buying: {bot}",
            "table": f"2b. Turns needed at a table where nobody ends the round: {bot}",
        }
        tables = {
            setting: turns_table(turns[turns["setting"] == setting], title)
            for setting, title in titles.items()
        }
        note = "The chance to be down before the round ends, averaged over the others' contracts."
        title = f"3. Pass rate: {bot}"
        rates = self.pass_rates[self.pass_rates["bot"] == bot]
        shares = ["pass_rate", "rivals_pass_rate", "shared_pass_rate"]
        tables["pass"] = ResultTable(rates, title, note, shares, signed=["edge"], hide=["bot"])
        tables["matrix"] = self._matrix(bot)
        return tables

    def _matrix(self, bot: str) -> ResultTable:
        cells = self.pass_matrix[self.pass_matrix["bot"] == bot]
        percent = cells.pivot(index="contract", columns="theirs", values="pass_rate") * 100
        grid = percent.round().astype(int).rename(columns=str).rename_axis("mine").reset_index()
        reach = 100 * max(
            (cells["high"] - cells["pass_rate"]).max(), (cells["pass_rate"] - cells["low"]).max()
        )
        note = f"No interval reaches further than {reach:.1f} points from its value."
        return ResultTable(grid, "The same in percent: my contract down, theirs across", note)

    def _ranks(self, bot: str) -> list[dict[str, object]]:
        others = set(self.turns["bot"]) - {bot}
        rows: dict[int, dict[str, object]] = {}
        for row in self.ranking[~self.ranking["bot"].isin(others)].to_dict("records"):
            cells = rows.setdefault(
                row["contract"], {"contract": row["contract"], "name": row["name"]}
            )
            cells[row["measure"]] = _rank_text(row["rank"], row["tier"])
        return list(rows.values())


@dataclass(frozen=True, repr=False)
class _Details(Result):
    found: Difficulty

    def _answer(self) -> str:
        return self.found._answer()

    def _tables(self) -> dict[str, ResultTable]:
        return self.found._tables() | self.found._detailed_tables()

    def _data(self) -> dict[str, ResultTable]:
        return self.found._data()


def turns_table(turns: pd.DataFrame, title: str) -> ResultTable:
    has_floor = bool(turns["floor"].notna().any())
    hide = ["bot", "setting", "floor_method", *([] if has_floor else ["floor"])]
    return ResultTable(turns, title, _TURNS + _FLOOR * has_floor, ["never_down"], hide=hide)


def _rank_text(rank: float, tier: float) -> str:
    if isnan(rank):
        return "no data"
    laps, letter = divmod(int(tier) - 1, 26)
    return f"{rank:2.0f} " + chr(ord("A") + letter) * (laps + 1)
