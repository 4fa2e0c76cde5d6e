"""All that the page can show, worded and rounded here so that its script only picks and draws."""

import shlex
from collections.abc import Mapping
from math import isfinite
from typing import Any

import pandas as pd

from tresssim._version import __version__
from tresssim.results.columns import estimate_of
from tresssim.text.language import LANGUAGES, Language
from tresssim.tress.analysis.games.statistics import COMMON_STALLS
from tresssim.tress.analysis.house_rules.sweep import FIGURES, Choice, RuleGrid
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options, value_of
from tresssim.tress.text import language
from tresssim.tress.text.rules import setting_words

Row = Mapping[Any, Any]
_PHRASES = (
    *("reset", "yours", "figure", "difficulty", "difficulty_note", "contract"),
    *("numbers", "length", "fairness", "command", "theme", "percent", "unplayable", "stalls"),
)


def page_content(grid: RuleGrid, tables: Mapping[Choice, pd.DataFrame]) -> dict[str, Any]:
    languages = [language(code) for code in LANGUAGES]
    return {
        "axes": [{"option": option, "values": values} for option, values in grid.axes.items()],
        "own": grid.own_choice,
        "words": {say.code: _words(say, grid) for say in languages},
        "cells": [_cell(languages, grid, choice, tables[choice]) for choice in grid.choices],
    }


def _words(say: Language, grid: RuleGrid) -> dict[str, Any]:
    study, game = grid.study, known_game(grid.study.rules)
    own = "family" if study.rules == Rules() else "known" if study.rules == game.rules else "own"
    baseline = say(f"explore.baseline.{own}", game=game.title)
    return {
        **{phrase: say(f"explore.{phrase}") for phrase in _PHRASES},
        "title": study.title.in_language(say.code) or say("explore.title", game=game.title),
        "lead": say("explore.lead"),
        "baseline": baseline,
        "method": say(
            "explore.method",
            games=say.count(study.games, "games"),
            seconds=say.count(study.rules.turn_seconds, "seconds"),
            deal=say.count(study.rules.deal_seconds, "seconds"),
            bots=", ".join(dict.fromkeys(map(str, study.bots))),
            seed=study.seed,
            version=__version__,
        ),
        "options": [
            {
                "name": _option_name(say, option),
                "values": [_value_name(say, option, v) for v in values],
            }
            for option, values in grid.axes.items()
        ],
        "figures": {
            metric: say(f"explore.figures.{metric.partition(':')[0]}") for metric in FIGURES
        },
    }


def _option_name(say: Language, option: str) -> str:
    return say(f"explore.options.{option}") if f"explore.options.{option}" in say else option


def _value_name(say: Language, option: str, value: str) -> str:
    if f"explore.values.{option}.{value}" in say:
        return say(f"explore.values.{option}.{value}")
    is_plain = f"explore.options.{option}" in say and value.isdecimal()
    return (
        value
        if is_plain or option in ("ladder", "points")
        else setting_words(say, option, value) or value
    )


def _cell(
    languages: list[Language], grid: RuleGrid, choice: Choice, table: pd.DataFrame
) -> dict[str, Any]:
    cell = {"choice": choice, "command": _command(grid, choice)}
    if "cause" in table:
        return cell | {"cause": table["cause"].iloc[0]}
    rows = {row["metric"]: row for row in table.to_dict("records")}
    is_changed = choice != grid.own_choice
    contracts = [
        {
            "name": metric.partition(":")[2],
            **{side: [round(float(x), 4) for x in estimate_of(row, side)] for side in "ab"},
            "text": {say.code: [_figure(say, row, side) for side in "ab"] for say in languages},
        }
        for metric, row in rows.items()
        if row["meaning"] == "contracts"
    ]
    figures = {
        metric: {say.code: _compared(say, rows[metric], is_changed) for say in languages}
        for metric in FIGURES
        if isfinite(rows[metric]["a"] + rows[metric]["b"])
    }
    stalls = bool(rows["stalled_rounds"]["b"] >= COMMON_STALLS)
    return cell | {"contracts": contracts, "figures": figures, "stalls": stalls}


def _compared(say: Language, row: Row, is_changed: bool) -> list[str]:
    """The two figures, and the verdict. Between table sizes a win share is held against chance."""
    against = (
        "chance" if row["a_chance"] - row["b_chance"] and isfinite(row["a_chance"]) else "plain"
    )
    key = f"explore.verdicts.{against}.{row['verdict'].replace(' ', '_')}"
    return [*(_figure(say, row, side) for side in "ab"), say(key) if is_changed else ""]


def _figure(say: Language, row: Row, side: str) -> str:
    estimate = estimate_of(row, side)
    if row["kind"] != "share":
        return say.mean(*estimate, interval=True, most=0 if row["metric"] == "minutes_mean" else 1)
    text, chance = say.share(*estimate, interval=True, digits=2), row[f"{side}_chance"]
    return (
        say("explore.by_chance", share=text, chance=say.percent(chance, 0))
        if isfinite(chance)
        else text
    )


def _command(grid: RuleGrid, choice: Choice) -> str:
    """One that gives these very figures."""
    study, changes = grid.study, grid.changes(choice)
    words = ["tresssim", "compare" if changes else "simulate"]
    for option in changed_options(Rules(), study.rules):
        words += ["--both" if changes else "--set", f"{option}={value_of(study.rules, option)}"]
    for option, value in changes.items():
        words += ["--set", f"{option}={value}"]
    words += ["--games", str(study.games), "--bots", ",".join(map(str, study.bots))]
    return shlex.join([*words, "--seed", str(study.seed)])
