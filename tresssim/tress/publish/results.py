"""Which chart each result of Tress og Flush gets."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

from tresssim.publish.chart import Chart
from tresssim.publish.comparing import COMPARISON
from tresssim.publish.language import Language
from tresssim.publish.recognising import Fits, context_of, fitting_chart
from tresssim.results.columns import frames_of, provenance
from tresssim.results.tables import Result
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.house_rules.full_audit import FullAudit
from tresssim.tress.model.rearranging import handicaps
from tresssim.tress.model.rules import Rules
from tresssim.tress.play.replay import Replay
from tresssim.tress.publish.charts import (
    comparing,
    course,
    dealing,
    difficulty,
    forced,
    getting_down,
    ordering,
    players,
    variants,
)
from tresssim.tress.publish.context import WORDING, Context
from tresssim.tress.publish.rule_words import rules_in_brief

_SHARES, _TABLE = "win_share low high fair_share", "players winner"
_FITS: Fits[Rules | None] = [
    ("contract name wilds wilds_probability probability low high", dealing.by_wilds),
    ("contract name distance probability low high", dealing.distance),
    ("contract name distance share low high", dealing.distance),
    ("contract name probability low high", dealing.dealt),
    ("contract name mean_turns low high", difficulty.turns_needed),
    ("contract name turns turns_low turns_high", difficulty.difficulty),
    ("contract name setting turn share low high", getting_down.turns),
    ("contract name theirs theirs_name pass_rate low high", getting_down.matchups),
    ("contract name pass_rate low high rivals_pass_rate edge", difficulty.rivals),
    ("contract name attempts_per_pass attempts_per_pass_low", getting_down.stuck),
    ("ladder contract turns low high", ordering.ladders),
    ("bot contract name turns low high rank tier", ordering.bots),
    (f"line_up bot head_start {_SHARES}", players.tournament),
    (f"start name chosen {_SHARES}", players.handicap),
    (f"who factor {_SHARES}", players.skill),
    (f"bot allowed {_SHARES}", players.buys),
    (f"played {_SHARES}", course.halfway),
    (f"seat margin {_SHARES}", players.seats),
    ("seat bot win_share low high", players.line_up),
    ("measure at_most share low high", course.length),
    ("wilds outcome value low high", course.wilds),
    ("round seat contract down_turn", course.race),
    (f"headline {_TABLE} difference low high margin", forced.forced),
    (f"{_TABLE} lay_down bot trick gain low high", forced.tricks),
    ("variant metric kind baseline value value_low difference low high margin", variants.sweep),
    (COMPARISON, comparing.comparison),
]
_MAIN_TABLES = ("overview", "claim", "steps")  # of difficulty, forced_rule and ladder


def chart_of(result: object, lang: str) -> Chart | None:
    say = Language(lang, WORDING)
    if isinstance(result, pd.DataFrame):
        return fitting_chart(_FITS, _context(say, result.attrs.get("provenance", {})), result)
    if isinstance(result, Replay):
        log = json.loads(result.to_json())
        context = _context(say, log)
        return course.race(context, result.rounds, result.result, log["game"])
    if isinstance(result, Run):
        context = _context(say, provenance(result.rules, result.bots, result.seed))
        are_equal = len(set(zip(result.bots, handicaps(result.rules), strict=True))) == 1
        return fitting_chart(_FITS, context, result.contracts if are_equal else result.seats)
    if isinstance(result, FullAudit):
        return chart_of(next(iter(result.parts.values())), lang)
    tables = frames_of(result) if isinstance(result, Result) else {}
    if {"seats", "skill"} <= set(tables):
        context = _context(say, tables["seats"].attrs.get("provenance", {}))
        return players.what_wins(context, tables["seats"], tables["skill"])
    if "claim" in tables and len(tables["claim"]) == 1:  # which would be a single dot
        return chart_of(tables["candidates"], lang)
    return next((chart_of(tables[name], lang) for name in _MAIN_TABLES if name in tables), None)


def _context(say: Language, played: Mapping[str, Any]) -> Context:
    return context_of(say, played, Rules, rules_in_brief)
