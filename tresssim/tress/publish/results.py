"""Which chart each result of Tress og Flush gets."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from tresssim.publish.chart import Chart, Charts, chart_of_table, context_of
from tresssim.publish.comparing import COMPARISON
from tresssim.results.result import Result, frames_of
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.house_rules.fairness import Fairness
from tresssim.tress.analysis.house_rules.forced_rule import ForcedRule
from tresssim.tress.analysis.house_rules.full_audit import FullAudit
from tresssim.tress.model.rearranging import handicaps
from tresssim.tress.model.rules import Rules
from tresssim.tress.play.replay import Replay
from tresssim.tress.publish.charts import (
    contracts,
    course,
    dealing,
    forced,
    ladders,
    players,
    variants,
)
from tresssim.tress.publish.charts.hand import Hand, hand
from tresssim.tress.publish.context import Context
from tresssim.tress.text import language
from tresssim.tress.text.rules import rules_in_brief


def _rivals(context: Context, table: pd.DataFrame) -> Chart:
    return (contracts.staged_rivals if "edge" in table else contracts.rivals)(context, table)


_SHARES, _TABLE = "win_share low high fair_share", "players winner"
_VARIANTS = "variant metric kind baseline value value_low difference low high margin"
_CHARTS: Charts[Rules | None] = {
    "by_wilds": ("contract name wilds wilds_probability probability low high", dealing.by_wilds),
    "distance": ("contract name distance low high", dealing.distance),
    "dealt": ("contract name probability low high", dealing.dealt),
    "solo": ("contract name mean_turns low high", contracts.turns_needed),
    "difficulty": ("contract name turns turns_low turns_high", contracts.difficulty),
    "turns": ("contract name setting turn share low high", contracts.turns),
    "matchups": ("contract name theirs theirs_name pass_rate low high", contracts.matchups),
    **dict.fromkeys(
        ("rivals", "staged_rivals"),
        ("contract name pass_rate rivals_pass_rate rivals_pass_rate_low", _rivals),
    ),
    "course": ("round outcome value low high n", course.course),
    "stuck": ("contract name retries retries_low retries_high", contracts.stuck),
    "order": ("contract name rank tier", contracts.order),
    "proposal": ("ladder best aim contract name turns low high down_share", ladders.proposal),
    "tried": (
        "minutes minutes_of aim score fits too_short hopeless present best limit",
        ladders.tried,
    ),
    "bots": ("bot contract name turns low high", contracts.bots),
    "tournament": (f"line_up bot head_start {_SHARES}", players.tournament),
    "handicap": (f"start name chosen {_SHARES}", players.handicap),
    "skill": (f"who factor {_SHARES}", players.skill),
    "buys": (f"bot allowed {_SHARES}", players.buys),
    "halfway": (f"played {_SHARES}", course.halfway),
    "seats": (f"seat margin {_SHARES}", players.seats),
    "line_up": ("seat bot win_share low high", players.line_up),
    "bedtime": ("measure at_most minutes share low high", course.length),
    "wilds": ("wilds outcome value low high", course.wilds),
    "race": ("round seat contract", course.race),
    **dict.fromkeys(
        ("forced", "by_table"), (f"headline {_TABLE} difference low high", forced.by_table)
    ),
    "tricks": (f"{_TABLE} lay_down bot trick gain low high", forced.tricks),
    **dict.fromkeys(("sweep", "length", "outcome", "readings"), (_VARIANTS, variants.sweep)),
    **dict.fromkeys(("comparison", "changes", "by_contract"), (COMPARISON, variants.comparison)),
}


def chart_of(result: object, lang: str, names: Sequence[str] = ()) -> Chart | None:
    def context(attrs: Mapping[Any, Any]) -> Context:
        return context_of(language(lang), attrs, Rules, rules_in_brief, variants.name_sides, names)

    if isinstance(result, pd.DataFrame):
        return chart_of_table(_CHARTS, context(result.attrs), result)
    if isinstance(result, Hand):
        return hand(context({"provenance": {"rules": result.rules.to_dict()}}), result)
    if isinstance(result, Replay):
        log = json.loads(result.to_json())
        return course.race(context({"provenance": log}), result.rounds, result.result, log["game"])
    if isinstance(result, Run):
        are_equal = len(set(zip(result.bots, handicaps(result.rules), strict=True))) == 1
        return chart_of(result.contracts if are_equal else result.seats, lang)
    if isinstance(result, FullAudit):
        return chart_of(next(iter(result.parts.values())), lang)
    if isinstance(result, Fairness):
        return players.what_wins(context(result.seats.attrs), result.seats, result.skill)
    if isinstance(result, ForcedRule):
        return forced.effects(context(result.claim.attrs)) or chart_of(result.candidates, lang)
    tables = frames_of(getattr(result, "difficulty", result)) if isinstance(result, Result) else {}
    if "overview" in tables:
        overview = tables["overview"]
        return contracts.difficulty(context(overview.attrs), overview, tables["turns"])
    return chart_of(tables["steps"], lang, names) if "steps" in tables else None
