"""The experiment on laying down, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from tresssim.inputs.text import listing
from tresssim.results.columns import estimate_of
from tresssim.results.comparison import exceeds_margin
from tresssim.results.rounding import estimate_text, number_text
from tresssim.results.tables import ResultTable
from tresssim.results.tries import standing
from tresssim.stats.verdicts import INCONCLUSIVE, SAME
from tresssim.tress.analysis.house_rules.forced_tricks import REFUTED, SUPPORTED
from tresssim.tress.analysis.house_rules.retrials import second_look
from tresssim.tress.model.bots import EXPERT, parse_bot

Row = Mapping[Any, Any]
CLAIM = "forced_rule"  # its name among the tries
_GAINS = ("gain", "gain_free", "gain_forced", "difference", "fixed", "look_ahead")
_OPENING = "The claim that forced laying down is fairer, because waiting would pay,"
_EFFECTS = {"ambush_rounds": "Rounds that end in an ambush", "shut_out": "Players shut out"}


def forced_answer(
    claim: pd.DataFrame, controls: pd.DataFrame, effects: pd.DataFrame, tries: pd.DataFrame
) -> Iterator[str]:
    if failed := list(controls.loc[controls["result"] == "failed", "control"]):
        yield f"{_OPENING} cannot be judged. The experiment failed its check of {listing(failed)}."
        return
    own, *others = claim.to_dict("records")
    tried = standing(tries, CLAIM)
    outcomes = {SUPPORTED: "is supported", REFUTED: "is refuted"}
    if own["verdict"] in outcomes:
        yield f"{_OPENING} {outcomes[own['verdict']]}{'' if tried.holds else ' for these bots'}."
    else:
        yield f"{_OPENING} is not settled."
    look = second_look(tried, lambda row: _points(row, "value"))
    yield from (f"- {line}" for line in _evidence(own, look))
    if others:
        yield f"- {_elsewhere(others)}"
    yield from _effects(effects, tries)


def _evidence(own: Row, look: str) -> Iterator[str]:
    margin = f"{own['margin'] * 100:g} point{'s' * (own['margin'] != 0.01)}"
    looking = (
        f"A player who looks ahead and picks its own moments to wait gains "
        f"{_points(own, 'look_ahead')} in {own['look_ahead_games']:,} games."
    )
    if own["verdict"] == SUPPORTED:
        yield (
            f"The best trick is one that the rule forbids: {trick_words(own['best_free'])}. It "
            f"gains {_points(own, 'difference')} of win share over the best play that is allowed. "
            f"{look}"
        ).strip()
        return
    lead = f"The best of them gains {_points(own, 'fixed')} of win share."
    if own["fixed_verdict"] == REFUTED:
        yield f"No fixed habit of waiting gains as much as {margin} of win share. {look}".strip()
    else:
        yield f"Too few games tell whether a fixed habit of waiting gains {margin}. {lead}"
    is_open = own["verdict"] == INCONCLUSIVE and not own["look_ahead_high"] < own["margin"]
    yield looking + f" Its true gain may be over {margin}: --expert-games plays more." * is_open


def _elsewhere(others: list[dict[Any, Any]]) -> str:
    counts = pd.Series([row["verdict"] for row in others]).value_counts()
    tally = listing(f"{verdict} at {count}" for verdict, count in counts.items())
    words = f"At {len(others)} other tables, with fixed habits alone, it is {tally}."
    if paying := [row for row in others if row["verdict"] == SUPPORTED]:
        best = max(paying, key=lambda row: row["low"])
        words += (
            f" Waiting pays most surely with players={best['players']} and "
            f"winner={best['winner']}: {_points(best, 'difference')}."
        )
    return words


def _effects(effects: pd.DataFrame, tries: pd.DataFrame) -> Iterator[str]:
    if len(effects):
        yield "What does the rule save a table from, if players would wait until they can go out?"
    for metric, what in _EFFECTS.items():
        for row in effects[effects["metric"] == metric].to_dict("records"):
            who = "one" if row["hoarders"] == 1 else "all"
            shares = f"{row['free']:.1%} without the rule and {row['forced']:.1%} with it"
            ending = {SAME: "That is no real difference.", INCONCLUSIVE: "That may be chance."}
            tried = standing(tries, metric, f"hoarders={row['hoarders']}")
            look = "" if tried.holds else second_look(tried, lambda each: _points(each, "value"))
            yield f"- {what}, if {who} would: {shares}. {ending.get(row['verdict'], look)}".strip()


def trick_words(bot: str) -> str:
    """
    >>> trick_words("sharp:hoard=2")
    'waiting until at most 2 cards would be left'
    """
    parsed = parse_bot(bot)
    changes = dict(parsed.changes)
    if changes.get("hoard") == 0:
        stubborn = ", whatever the others hold" * (changes.get("give_up") == 0)
        return f"waiting until it can go out{stubborn}"
    if "hoard" in changes:
        return f"waiting until at most {changes['hoard']} cards would be left"
    if "evade" in changes:
        return f"putting off the contract for {changes['evade']} of its turns"
    if "hold_back" in changes:
        return "building only to go out"
    is_looking = parsed.name == EXPERT and parsed.parameters["weighs_waiting"]
    return "looking ahead for moments to wait" if is_looking else "laying down at once"


def _points(row: Row, name: str) -> str:
    value, low, high = (100 * each for each in estimate_of(row, name))
    if value == 0:
        return f"nothing (at most {number_text(high, low, high)} points)"
    return estimate_text(value, low, high, signed=True).replace(" (", " points (")


def forced_tables(frames: Mapping[str, pd.DataFrame], *, every: bool) -> dict[str, ResultTable]:
    """What the rule changes among hoarders, or `every` table."""
    claim, candidates, effects = frames["claim"], frames["candidates"], frames["effects"]
    changes = ResultTable(
        effects if every else effects[exceeds_margin(effects)],
        "What the rule changes where players hoard",
        "A hoarder waits until it can go out. The difference is forced less free.",
        signed=["difference"],
        hide=("metric", "margin", *(() if every else ("verdict",))),
    )
    if not every:
        return {"effects": changes} if changes.records else {}
    tricks = candidates[candidates["headline"] & (candidates["lay_down"] == "free")]
    return {
        "candidates": ResultTable(
            tricks.assign(trick=tricks["bot"].map(trick_words)),
            "The tricks, when laying down is free",
            "The gain in win share over laying down at once.",
            percent=_GAINS,
            signed=_GAINS,
            hide=("headline", "players", "winner", "lay_down", "bot", "unit"),
        ),
        "claim": ResultTable(
            claim.assign(best_trick=claim["best_free"].map(trick_words))[_CLAIM_SHOWN],
            "Does waiting pay?",
            "Difference: what the best trick gains when laying down is free, less what the best "
            "gains when it is forced. Bound: rounds in which the rule stops a hoarder.",
            percent=(*_GAINS, "bound"),
            signed=_GAINS,
        ),
        "effects": changes,
        "controls": ResultTable(frames["controls"], "Controls", percent=["value"]),
    }


_CLAIM_SHOWN = ["players", "winner", "best_trick", "difference", "low", "high", "verdict"]
_CLAIM_SHOWN += ["bound", "bound_low", "bound_high", "n"]
