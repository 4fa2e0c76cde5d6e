"""The answer to "how hard is each contract?" in one table and a few sentences."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

import pandas as pd

from tresssim.results.columns import estimate_of
from tresssim.results.rounding import decimals, one_in
from tresssim.results.tables import ResultTable
from tresssim.results.tries import FAILED, HELD, Standing, standing

Row = Any
_KEY = """\
Dealt: the deal holds it. Alone: the draws that it takes without buying. Floor: the same for a
player who may keep every card. Turns: at a table, with buying. Pass: down before the round ends.
Edge: my pass rate less my rivals'. Round: everyone's turns in a round where all have it."""
# Bots that differ by more than this, and by more than their intervals, are shown as a range.
_MATTERS = {"turns": 0.5, "pass_rate": 0.05, "edge": 0.05}
_MEASURES = {
    "solo_turns": "the draws that it takes alone",
    "pass_rate": "the pass rate",
    "shared_pass_rate": "the pass rate when everyone has it",
}


def bots_differ(by_bot: pd.DataFrame, row: Row, column: str) -> bool:
    """Whether the range of bots matters for this contract of the overview."""
    rows = by_bot[by_bot["contract"] == row["contract"]]
    rows = rows[rows[column].between(row[f"{column}_least"], row[f"{column}_most"])]
    is_wide = row[f"{column}_most"] - row[f"{column}_least"] > _MATTERS[column]
    return bool(is_wide and rows[f"{column}_low"].max() > rows[f"{column}_high"].min())


def overview_table(overview: pd.DataFrame, by_bot: pd.DataFrame) -> ResultTable:
    def ranged(row: Row, column: str) -> str:
        if not bots_differ(by_bot, row, column):
            return _figure(row, column)
        return " to ".join(
            _figure(row, column, row[f"{column}_{end}"]) for end in ("least", "most")
        )

    rows = [
        {
            "#": row["contract"],
            "contract": row["name"],
            "dealt": f"1 in {one_in(row['dealt']):,}" if row["dealt"] else _never_dealt(row),
            "alone": _figure(row, "solo_turns"),
            "floor": _figure(row, "floor"),
            "turns": ranged(row, "turns"),
            "pass": ranged(row, "pass_rate"),
            "edge": _figure(row, "edge"),
            "round": _figure(row, "round_turns"),
        }
        for row in overview.sort_values("turns", kind="stable").to_dict("records")
    ]
    bot = overview["bot"].iloc[0]
    bots = overview["range_bots"].iloc[0]
    note = f"{_KEY}\nA range covers the bots {bots}. The details (--all) have the intervals."
    return ResultTable(rows, f"The contracts, quickest to collect first, as {bot} plays", note)


def answer(overview: pd.DataFrame, tries: pd.DataFrame) -> str:
    if tries.empty:
        return ""
    sentences = [
        _extreme(overview, tries, "quickest", "easiest"),
        _edge(overview, tries),
        _extreme(overview, tries, "slowest", "hardest"),
        *_places(tries),
    ]
    return "\n".join(filter(None, sentences))


def _never_dealt(row: Row) -> str:
    return (
        "never" if row["dealt_method"] == "exact" else f"under 1 in {one_in(row['dealt_high']):,}"
    )


def _figure(row: Row, column: str, value: float | None = None) -> str:
    own, low, high = estimate_of(row, column)
    value = own if value is None else value
    if not isfinite(value):
        return "no data"
    if column.endswith("pass_rate"):
        return f"{value:.0%}"
    if column == "edge":
        return f"{value:+z.{decimals(low, high, most=2)}f}"
    return f"{value:.{decimals(low, high, most=0 if column == 'round_turns' else 1)}f}"


def _named(overview: pd.DataFrame, found: Standing) -> Row:
    return overview[overview["name"] == found.tries["subject"].iloc[0]].iloc[0]


def _failed(found: Standing) -> list[str]:
    return list(found.tries.loc[found.tries["outcome"] == FAILED, "variant"])


def _extreme(overview: pd.DataFrame, tries: pd.DataFrame, narrow: str, wide: str) -> str:
    by_turns, by_all = standing(tries, narrow), standing(tries, wide)
    row = _named(overview, by_turns)
    name, turns = f"“{row['name']}”", f"{_figure(row, 'turns')} turns"
    by_place = by_turns.by("place")
    if by_place.was_tried and by_turns.by("bots").holds:
        ordinary = by_place.tries.iloc[0]
        rank = {HELD: f", and is still the {narrow}", FAILED: f", and is not the {narrow}"}
        ending = rank.get(ordinary["outcome"], "")
        return (
            f"{name} takes longest, {turns}, but as the last contract it must empty the hand. "
            f"As an ordinary one it takes {ordinary['value']:.1f}{ending}."
        )
    if by_all.holds:
        return f"{name} is the {wide} by every measure and for every bot: it takes {turns}."
    if by_turns.holds:
        others = [_MEASURES[measure] for measure in _failed(by_all.by("measure"))]
        but = f" It is not the {wide} by {', or by '.join(others)}." if others else ""
        return f"{name} is the {narrow} to collect, in {turns}.{but}"
    if bots := _failed(by_turns):
        return f"{name} takes {turns}, but another is the {narrow} for {' and '.join(bots)}."
    return f"These games do not settle which is the {narrow} to collect. {name} takes {turns}."


def _edge(overview: pd.DataFrame, tries: pd.DataFrame) -> str:
    found = standing(tries, "best_edge")
    if not found.by("bots").holds:
        return ""
    row = _named(overview, found)
    others = overview[overview["name"] != row["name"]]
    following = _figure(others.sort_values("edge").iloc[-1], "edge")
    why = (
        f" A round on it lasts {_figure(row, 'round_turns')} turns, "
        "and rivals get down least often against it."
        if found.holds
        else ""
    )
    return (
        f"“{row['name']}” is the best contract to have: it gains {_figure(row, 'edge')} places "
        f"a round on each rival, where the next best has {following}.{why}"
    )


def _places(tries: pd.DataFrame) -> Iterator[str]:
    for finding, words in (("too_late", "comes too late"), ("too_early", "comes too early")):
        found = standing(tries, finding)
        if found.holds or (found.causes == ["advice"] and found.by("bots").holds):
            moved, ousted = found.by("advice").tries.to_dict("records")
            name = f"“{moved['subject']}”"
            suits = "no harder" if finding == "too_late" else "no easier"
            verdict = (
                f"{name} {words}. Moved to {moved['variant']}, it is {suits} than what is there now"
                if found.holds
                else f"Moving {name} to {moved['variant']}, as its turns suggest, is not borne out"
            )
            yield (
                f"{verdict}: {moved['value']:.2f} rounds for each success, against "
                f"{ousted['value']:.2f}{'' if found.holds else ' for the contract there now'}."
            )
    found = standing(tries, "stuck")
    if found.holds or "place" in found.causes:
        own, moved = (each.tries.to_dict("records")[0] for each in (found, found.by("place")))
        where = f"“{own['subject']}”, {own['value']:.2f} rounds for each success"
        if found.holds:
            yield f"Players get stuck on {where}, also when it is moved."
        else:
            yield (
                f"Whole games spend longest on {where}, but that depends on its place: "
                f"in {moved['variant']} it takes {moved['value']:.2f}."
            )
