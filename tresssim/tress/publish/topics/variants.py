"""What other rules do to a game's length, to who wins, and to each contract."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from tresssim.publish.comparing import change_words, metric_words
from tresssim.publish.language import joined, sentence
from tresssim.publish.page import Block, PageTable
from tresssim.publish.rows import Row, distinct, rows, where
from tresssim.publish.topic import Topic
from tresssim.results.columns import estimate_of, with_sides
from tresssim.results.comparison import exceeds_margin
from tresssim.results.tries import Standing
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER, SAME
from tresssim.tress.publish.charts import comparing
from tresssim.tress.publish.charts import variants as charts
from tresssim.tress.publish.charts.variants import MOST_ROWS, baseline_words, rows_left_out
from tresssim.tress.publish.context import Data
from tresssim.tress.publish.rule_words import variant_words
from tresssim.tress.publish.topics.length import stall_words
from tresssim.tress.publish.topics.second_look import second_look, stated, tries_of

_CLEAR = (HIGHER, LOWER)
_MOST_NOTES = 3
# Pass rates have a chart of their own, and the other lengths repeat the mean.
_TOLD_ELSEWHERE = r"pass_rate:|\w+_(?:median|p90)$"


@dataclass(frozen=True)
class Variants:
    """One table of variants against the study's rules."""

    data: Data
    part: str
    table: pd.DataFrame
    bots: str
    titles: Mapping[str, str] = field(default_factory=dict)  # of the variants that have one

    @property
    def is_single(self) -> bool:
        return len(distinct(self.table, "variant")) == 1

    def length(self, name: str) -> Topic:
        say = self.data.say
        chart = charts.length(self.data, self._titled, self.bots).named(name)
        timed = charts.in_minutes(self.table, self.data.rules).dropna(subset="difference")
        if timed.empty:
            return Topic(name, say("length.question"), [say("bedtime.unknown")])
        most = _largest(timed)
        change = say.percent(abs(most.difference) / most.baseline, 0)
        finding = self._finding("length", timed, most, change=change)
        times = {
            side: say.count(round(getattr(most, side)), "minutes") for side in ("baseline", "value")
        }
        result = self._result("length", most, **times)
        figure = partial(say.mean, most=0, unit="minutes", signed=True)
        look = second_look(say, self._tried(most), figure)
        blocks: list[Block] = [chart.stating(finding, result), joined(result, look)]
        return Topic(name, say("length.question"), blocks, finding, result)

    def outcome(self, name: str) -> Topic | None:
        """None where one round settles the game, and nobody is ahead at halfway."""
        say, (metric, who) = self.data.say, charts.whose_wins(self.data.say, self.table)
        table = where(self.table, metric=metric).dropna(subset="difference")
        is_lead = metric == "halfway_leader_wins"
        if table.empty or (is_lead and len(self.data.rules.ladder) == 1):
            return None
        most, key = _largest(table), "leading" if is_lead else "outcome"
        knows_chance = pd.notna(most.value_chance)
        finding = self._finding(key, table, most, who=who) if knows_chance else None
        shares = {side: say.percent(getattr(most, side), 0) for side in ("baseline", "value")}
        result = self._result("outcome", most, who=who, **shares)
        if knows_chance and most.value_chance != most.baseline_chance:
            chances = {
                s: say.percent(getattr(most, f"{s}_chance"), 0) for s in ("baseline", "value")
            }
            edge = say.points(*estimate_of(most, "difference"), interval=True, unit="points")
            result = joined(result, say("outcome.by_chance", edge=edge, **chances))
        chart = charts.outcome(self.data, self._titled, self.bots).named(name)
        look = second_look(say, self._tried(most), say.points)
        blocks: list[Block] = [chart.stating(finding, result), joined(result, look)]
        return Topic(name, chart.title, blocks, finding, result)

    def contracts(self, name: str) -> Topic | None:
        """Of a single variant."""
        say, table = self.data.say, self.table[self.table["metric"].str.startswith("pass_rate:")]
        if table.empty:
            return None
        most = _largest(table)
        values = {"contract": say.quoted(most.metric.partition(":")[2])}
        finding = self._finding("contracts", table, most, **values)
        values |= {side: say.percent(getattr(most, side), 0) for side in ("baseline", "value")}
        changed = int(exceeds_margin(table).sum())
        result = say("contracts.result", changed=changed, all=len(table), **values)
        sides = baseline_words(self.data), self._name(most)
        chart = comparing.by_contract(self.data, _as_comparison(table), sides).named(name)
        look = second_look(say, self._tried(most), say.points)
        blocks: list[Block] = [chart.stating(finding, result), joined(result, look)]
        return Topic(name, chart.title, blocks, finding, result)

    def changes(self, name: str) -> list[Block]:
        """Every real change in whole games. Each number in the text can be counted in the table."""
        say, table = self.data.say, self.table
        if (table["metric"] == "minutes_mean").any():
            table = table[table["metric"] != "turns_mean"]
        table = table[~table["metric"].str.match(_TOLD_ELSEWHERE)]
        real, open_ = table[exceeds_margin(table)], (table["verdict"] == INCONCLUSIVE).sum()
        blocks: list[Block] = []
        if self.is_single:
            blocks.append(comparing.moved(self.data, _as_comparison(table)).named(name))
        blocks.append(say("variants.tally", clear=len(real), all=len(table), unclear=open_))
        cells = [self._change_cells(row) for row in rows(_as_comparison(real[:MOST_ROWS]))]
        sides = baseline_words(self.data), say("variants.after")
        if self.is_single:
            sides = sides[0], self._name(rows(table)[0])
        header = [say("variants.what"), *map(sentence, sides)]
        caption = joined(say("variants.changes"), rows_left_out(say, real).strip())
        return [*blocks, PageTable(header, cells, caption)] if cells else blocks

    def notes(self) -> list[Block]:
        """On rules that have nothing to do, and on games that stall or do not end."""
        say, notes = self.data.say, []
        for row in rows(self.table[self.table["masked_by"] != ""].drop_duplicates("variant")):
            key = "masked_by_bots" if row.masked_by == "bots" else "masked"
            notes.append(say(f"variants.{key}", name=self._called(row), option=row.masked_by))
        checks = (rows(where(self.table, metric=m)) for m in ("stalled_rounds", "unfinished_games"))
        stalls = [
            say("variants.note", name=self._called(stalled), note=words)
            for stalled, unfinished in sorted(zip(*checks, strict=True), key=lambda r: -r[0].value)
            if (words := stall_words(say, stalled, unfinished))
        ]
        return list(filter(None, [joined(*notes[:MOST_ROWS]), joined(*stalls[:_MOST_NOTES])]))

    @property
    def _titled(self) -> pd.DataFrame:
        return self.table.assign(variant=[self.titles.get(v) or v for v in self.table["variant"]])

    def _name(self, row: Row) -> str:
        return self.titles.get(row.variant) or variant_words(self.data.say, row.variant)

    def _called(self, row: Row) -> str:
        """Its name within a sentence."""
        name, ours = self._name(row), self.data.say("variants.ours")
        return ours if name == sentence(ours) else self.data.say.quoted(name)

    def _tried(self, row: Row) -> Standing:
        return tries_of(self.data, self.part, row.metric, row.variant)

    def _finding(self, key: str, table: pd.DataFrame, most: Row, **values: str) -> str | None:
        say = self.data.say
        if most.verdict in _CLEAR:
            finding = say(f"{key}.{most.verdict}", name=self._called(most), **values)
            return stated(say, finding, self._tried(most))
        return (
            stated(say, say(f"{key}.same", **values)) if set(table["verdict"]) == {SAME} else None
        )

    def _result(self, key: str, most: Row, **values: str) -> str:
        say = self.data.say
        result = say(
            f"{key}.result", name=self._called(most), base=baseline_words(self.data), **values
        )
        return result if self.is_single else joined(result, say("variants.largest"))

    def _change_cells(self, row: Row) -> list[str]:
        say, tried = self.data.say, self._tried(row)
        what = metric_words(say, row.metric) + " *" * (not tried.holds)
        what = sentence(what) if self.is_single else f"{self._name(row)}: {what}"
        return [what, *change_words(say, row).split(" → ")]


def _as_comparison(table: pd.DataFrame) -> pd.DataFrame:
    return with_sides(table, baseline="a", value="b")


def _largest(table: pd.DataFrame) -> Row:
    """The row with the largest real change or, if none is real, the largest measured."""
    return max(rows(table), key=lambda row: (row.verdict in _CLEAR, abs(row.difference)))
