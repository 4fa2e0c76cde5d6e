"""A comparison or a sweep as people read it: the conclusion, and then the rows that moved."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

import pandas as pd

from tresssim.inputs.text import listing
from tresssim.results.columns import estimate_of
from tresssim.results.comparison import exceeds_margin
from tresssim.results.rounding import estimate_text, number_text, one_in
from tresssim.results.tables import ResultTable
from tresssim.results.tries import standing
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, SAME
from tresssim.tress.analysis.games.statistics import Metric
from tresssim.tress.analysis.house_rules.changes import tries_of
from tresssim.tress.analysis.house_rules.retrials import HOLDS, second_look
from tresssim.tress.analysis.house_rules.sweep_grid import changed_options, value_of
from tresssim.tress.analysis.house_rules.variants import (
    NO_PASS_RATES,
    NOT_ASKED,
    Arm,
    idle_in_variant,
    notes_on,
)
from tresssim.tress.model.rules import Rules

Row = Mapping[Any, Any]
_MEANINGS = {
    "seats": "the seats' chances",
    "players": "the players' chances",
    "ambush": "ambushes",
    "closeness": "how close games are",
    "cost": "game length",
    "contracts": "pass rates",
}
# What the conclusion may say, the weightiest first: when a statistic rises, and when it falls.
_CONCLUSIONS = {
    "player_wins:0": ("player 0 wins more", "player 0 wins less"),
    "minutes_mean": ("games are longer", "games are shorter"),
    "halfway_leader_wins": ("a halfway lead counts for more", "a halfway lead counts for less"),
    "shut_out": ("more players are shut out", "fewer players are shut out"),
    "ambush_rounds": ("ambushes are commoner", "ambushes are rarer"),
    "seat_wins:0": ("going first is worth more", "going first is worth less"),
    "stalled_rounds": ("more rounds stall", "fewer rounds stall"),
}
_MOST_CONCLUSIONS = 3
_MOST_CONTRACTS_TOLD = 3
_MAIN_STATISTICS = ("minutes_mean", "rounds_mean", "shut_out", "halfway_leader_wins")
_OVER_CHANCE = (
    "Between tables of different sizes, a win share's difference is of its edge over chance."
)


def summarise(table: pd.DataFrame, a: Arm, b: Arm) -> str:
    idle = dict.fromkeys(map(str, [*idle_in_variant(a, b), *idle_in_variant(b, a)]))
    notes = [f"Note: {note}." for note in idle]
    told, tries = _told(table), tries_of(table)
    lines = [_conclusion(table, a, b)]
    if told.empty:  # an option with nothing to do is then the news
        lines, notes = [*notes, *lines], []
    for row in told.to_dict("records"):
        lines.append(
            f"- {change_words(row, a.metrics[row['metric']])} {_look(row, tries, 'b')}".strip()
        )
    passes = (exceeds_margin(table) & (table["meaning"] == "contracts")).sum()
    if passes > _MOST_CONTRACTS_TOLD:
        lines.append(f"- Other pass rates that change: {passes - _MOST_CONTRACTS_TOLD}.")
    verdicts = table.groupby("meaning", sort=False)["verdict"].agg(set)
    if same := [words for key, words in _MEANINGS.items() if verdicts.get(key) == {SAME}]:
        lines.append(f"With these bots, no real difference in: {'; '.join(same)}.")
    if verdicts.get("closeness") == {NOT_ASKED}:
        lines.append("How close games are is an empty question where one round settles them.")
    if verdicts.get("contracts") == {NOT_ASKED}:
        lines.append(NO_PASS_RATES)
    if unsettled := (table["verdict"] == INCONCLUSIVE).sum():
        more = " More games may settle that." * (a.played.games_end and b.played.games_end)
        lines.append(f"Inconclusive: {unsettled} of {len(table)} statistics.{more}")
    return "\n".join([*lines, *notes, *notes_on({"rules a": a, "rules b": b})])


def _conclusion(table: pd.DataFrame, a: Arm, b: Arm) -> str:
    """Only a change that came through its tries is stated outright."""
    changed = changed_options(a.rules, b.rules)
    where = f"With {_settings(b.rules, a.rules)} in place of {_settings(a.rules, b.rules)},"
    where = where if changed else "With the same rules on both sides,"
    real = table[exceeds_margin(table)].set_index("metric")
    if real.empty:
        return f"{where} no real difference was shown."
    firm = real[real["standing"] == HOLDS]
    for rows, reach in ((firm, ""), (real, ", at least with these bots")):
        said = [
            words[rows["verdict"][name] != HIGHER]
            for name, words in _CONCLUSIONS.items()
            if name in rows.index
        ]
        if said:
            return f"{where} {listing(said[:_MOST_CONCLUSIONS])}{reach}."
    return f"{where} these things change:"


def _told(table: pd.DataFrame) -> pd.DataFrame:
    """The real changes, less those that only echo another."""
    real = table[exceeds_margin(table)]
    is_pass_rate = real["meaning"] == "contracts"
    passes = real[is_pass_rate].sort_values("difference", key=abs)[::-1]
    rest = real[~is_pass_rate]
    if rest["metric"].str.startswith("minutes").any():
        rest = rest[~rest["metric"].str.startswith("turns")]
    echoes = rest["metric"].str.replace(r"_(median|p90)$", "_mean", regex=True).duplicated()
    return pd.concat([rest[~echoes], passes[:_MOST_CONTRACTS_TOLD]])


def change_words(row: Row, metric: Metric) -> str:
    is_share, difference = row["kind"] == "share", row["difference"]
    a, b = (number_text(row[side], row["low"], row["high"], percent=is_share) for side in "ab")
    more = "more" if difference > 0 else "fewer" if is_share else "less"
    if abs(row["b_chance"] - row["a_chance"]) > 0:
        size = (
            f", where chance gives {row['a_chance']:.0%} and {row['b_chance']:.0%}. "
            f"The edge over chance moves by {_difference(row, 'difference', is_share)}"
        )
    elif is_share and abs(difference) < 0.2:
        size = f", one {more} {metric.one} in {one_in(difference)} {metric.among}"
    elif is_share:
        size = f", {abs(difference) * 100:.0f} {more} in 100 {metric.among}"
    else:
        size = f", {abs(difference) / row['a']:.0%} {more}" if row["a"] else ""
    return f"{metric.label[0].upper()}{metric.label[1:]}: from {a} to {b}{size}."


def _look(row: Row, tries: pd.DataFrame, variant: str) -> str:
    """Nothing is added to a change that holds."""
    if row["standing"] == HOLDS:
        return ""
    tried = standing(tries, row["metric"], variant)
    return second_look(tried, lambda each: _difference(each, "value", row["kind"] == "share"))


def _difference(row: Row, name: str, is_share: bool) -> str:
    scale, unit = (100, " points") if is_share else (1, "")
    return number_text(*(scale * each for each in estimate_of(row, name)), signed=True) + unit


def readable_comparison(
    table: pd.DataFrame, a: Rules, b: Rules, note: str, *, every: bool
) -> Iterator[ResultTable | str]:
    units = table["unit"].replace("rounds", "rounds of each contract")
    sizes = (f"{n:,} {unit}" for unit, n in dict(zip(units, table["n"], strict=True)).items())
    bots = ",".join(table.attrs["provenance"]["bots"])
    notes = [f"Under each: {' and '.join(sizes)}, by {bots}.", note]
    notes += [_OVER_CHANCE] * (a.players != b.players)
    notes += ["--all shows every statistic."] * (not every)
    hidden = ["meaning", "metric", "margin", "n", "unit", "a_chance", "b_chance"]
    changed = changed_options(a, b)
    title = f"a: {_settings(a, b)}\nb: {_settings(b, a)}"
    yield ResultTable(
        table if every else _told(table),
        title if changed else "a and b are the same rules",
        " ".join(notes),
        signed=["difference"],
        hide=hidden + ["verdict"] * (not every),
    )


def _settings(rules: Rules, other: Rules) -> str:
    """Where these rules differ from the others. Of a ladder, the first contract that does.

    >>> _settings(Rules(points={"K": 20}, ladder=["3 tress", "7 par"]), Rules())
    'a ladder of 2 (7 par as no. 2) points.K=20'
    """
    settings = []
    for name in changed_options(rules, other):
        if name == "ladder":
            pairs = enumerate(zip_longest(rules.ladder, other.ladder), 1)
            at, own = next((at, own) for at, (own, theirs) in pairs if own != theirs)
            settings.append(
                f"a ladder of {len(rules.ladder)}" + (f" ({own.name} as no. {at})" if own else "")
            )
        elif name == "points":
            costs = (key for key in rules.points if rules.points[key] != other.points[key])
            settings += [f"points.{key}={rules.points[key]}" for key in costs]
        else:
            settings.append(f"{name}={value_of(rules, name)}")
    return " ".join(settings)


def readable_sweep(table: pd.DataFrame, *, every: bool) -> Iterator[ResultTable | str]:
    """A table for each of the main statistics, or for `every` one."""
    is_players = table["meaning"] == "players"
    shown = table if every else table[table["metric"].isin(_MAIN_STATISTICS) | is_players]
    hidden = ["variant", "meaning", "metric", "label", "baseline", "margin", "note", "masked_by"]
    hidden += ["baseline_chance", "value_chance"]
    tries = tries_of(table)
    unmeasured = (shown["meaning"] == "contracts") & (shown["verdict"] == NOT_ASKED)
    if unmeasured.any():
        yield NO_PASS_RATES
    for label, rows in shown[~unmeasured].groupby("label", sort=False):
        first = rows.iloc[0]
        if (rows["verdict"] == NOT_ASKED).all():
            yield f"{str(label).capitalize()}: an empty question where one round settles the game."
            continue
        baseline = estimate_text(*estimate_of(first, "baseline"), percent=first["kind"] == "share")
        title = f"{str(label).capitalize()}. Unchanged rules: {baseline}"
        notes = [_OVER_CHANCE] * bool(
            (rows["value_chance"] - rows["baseline_chance"]).abs().max() > 0
        )
        notes += [
            f"At {row['variant']}: {look}"
            for row in rows[exceeds_margin(rows)].to_dict("records")
            if (look := _look(row, tries, row["variant"]))
        ]
        hide = hidden + ["standing"] * (not rows["standing"].any())
        yield ResultTable(rows, title, "\n".join(notes), signed=["difference"], hide=hide)
    more = "" if every else " --all shows every statistic."
    yield f"Differences are from the unchanged rules, on the same deals.{more}"
    idle = table[table["note"] != ""].drop_duplicates("variant")
    for note, rows in idle.groupby("note", sort=False):
        yield f"Note: {note!s} (at {', '.join(rows['variant'])})."
    yield from table.attrs["notes"]
