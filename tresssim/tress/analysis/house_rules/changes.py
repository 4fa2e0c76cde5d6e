"""Is it fair? The changes between two rule sets, each tried and decided once."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import isnan
from typing import Any

import pandas as pd

from tresssim.results.columns import estimate_of
from tresssim.results.comparison import Measured, less
from tresssim.results.findings import (
    DEPENDS,
    HOLDS,
    UNCONFIRMED,
    Fact,
    Finding,
    Try,
    Variation,
    aside,
    first_look,
    note,
    phrases,
    try_all,
)
from tresssim.stats.verdicts import HIGHER, LOWER, SAME
from tresssim.tress.analysis.games.line_ups import is_playable, scaled_down
from tresssim.tress.analysis.games.statistics import SELDOM_LEVEL
from tresssim.tress.analysis.house_rules.variants import (
    ROUNDS_A_GAME,
    Arm,
    Metrics,
    by_chance,
    contract_metrics,
    game_metrics,
    tunable,
    tuned_player,
    weak_player,
)
from tresssim.tress.analysis.tries import crossed, if_played, readings
from tresssim.tress.analysis.tuning import habit_keys
from tresssim.tress.model.bots import EXPERT
from tresssim.tress.model.sweeps import changed_options

# The statistics that are told, in their order, and whether a rise in each is fairer (1) or not.
QUESTIONS = {
    "seat_wins:0": -1,
    "first_seat_edge": -1,
    "player_wins:0": 0,
    "weak_player_wins": 1,
    "tuned_gain": -1,
    "halfway_last_wins": 1,
    "level_at_halfway": 0,
    "shut_out": -1,
    "minutes_mean": 0,
}
TRY_PART = 25  # a try plays one game for every so many of the comparison
# The assumed option that bears most on a change of each of these.
_BEARS_ON = {
    **dict.fromkeys(("max_buys", "buy_limits", "buy_penalty", "max_hand"), "free_discard"),
    **dict.fromkeys(("wild_rank", "jokers", "dealt_wilds"), "max_wilds"),
    "last_round": "last_discard",
    "lay_down": "build_same_turn",
}
_OF_STALLS = ("stalled_rounds", "unfinished_games")

Looks = dict[str, Finding]  # by metric
Asked = tuple[str, str]  # a variant and a metric


def judge(
    tables: Mapping[str, pd.DataFrame],
    baseline: Arm,
    variants: Mapping[str, Arm],
    expert_games: int = 0,
) -> dict[str, Looks]:
    """Decide each row of each variant's comparison, and write that in the comparison."""
    looks = {
        name: {
            row["metric"]: _first_look(row, name, baseline, arm) for row in table.to_dict("records")
        }
        for (name, table), arm in zip(tables.items(), variants.values(), strict=True)
    }
    asked = {
        (name, metric): looks[name][metric]
        for name, arm in variants.items()
        for metric in _worth_trying(looks[name], baseline, arm)
    }
    tried = _tried(baseline, variants, asked, expert_games)
    for name, table in tables.items():
        for metric, look in looks[name].items():
            untried = replace(look, standing=HOLDS) if look.wants_tries else look
            looks[name][metric] = tried.get((name, metric), untried)
        shown = [
            look if look.verdict in (HIGHER, LOWER) or look.tries else None
            for look in looks[name].values()
        ]
        table["standing"] = [look.standing if look else "" for look in shown]
        table["depends_on"] = [look.depends_on if look else "" for look in shown]
    return looks


def answers_to(looks: Looks) -> list[Finding]:
    # Between tables of different sizes, how often all are level says only how many they are.
    sides = looks["level_at_halfway"].facts["change"][1]
    is_moot = "first_seat_edge" in looks or max(sides) < SELDOM_LEVEL
    moot = "level_at_halfway" if is_moot else None
    return [looks[metric] for metric in QUESTIONS if metric in looks and metric != moot]


def summed_up(answers: list[Finding], subject: str = "") -> list[Finding]:
    """Sum up the changes that hold, unless the games are too few to show any."""
    firm = [each for each in answers if each.is_stated and each.verdict in (HIGHER, LOWER)]
    signs = {_fairer(each) for each in firm} - {0}
    if not signs and any(each.standing == UNCONFIRMED for each in answers):
        found = "only"
    elif not signs and any(each.standing == DEPENDS and QUESTIONS[each.claim] for each in answers):
        found = "unsure"
    else:
        found = {(): "as_fair", (1,): "fairer", (-1,): "less_fair"}.get(tuple(signs), "mixed")
    if found == "only" and not firm:
        return []
    # Only what is fairer or less fair may stand as the reason for saying so.
    reasons = [each for each in firm if _fairer(each) or not signs]
    others = [each for each in firm if each not in reasons]
    also = phrases("finding.summary.also", changes=_listed(others)) if others else phrases()
    facts = {"changes": _listed(reasons), "also": also}
    return [Finding("summary", found if firm else f"{found}_alike", subject=subject, facts=facts)]


def _listed(changes: list[Finding]) -> Fact:
    return phrases(*(f"finding.{each.claim}.{each.verdict}" for each in changes))


def _fairer(change: Finding) -> int:
    sign = QUESTIONS[change.claim] * (1 if change.verdict == HIGHER else -1)
    if "edge" in change.facts:  # a seat is less fair the further it is from a fair share
        before, after = change.facts["edge"][1]
        return 1 if abs(after) < abs(before) else -1
    return sign


def notes_on(name: str, arm: Arm) -> list[Finding]:
    unmeasured = [note("no_pass_rates", name)] if arm.rules.dealt_wilds else []
    return [*arm.played.notes(name), *unmeasured]


def _first_look(row: Mapping[Any, Any], subject: str, baseline: Arm, variant: Arm) -> Finding:
    metric, sides, chances = row["metric"], [row["a"], row["b"]], [row["a_chance"], row["b_chance"]]
    kinds = ("share", "points") if row["kind"] == "share" else ("mean", "difference")
    if metric.startswith("minutes"):
        kinds = "whole", "extra_minutes"
    elif metric == "tuned_gain":
        kinds = "in_hundred", "points"
    elif metric == "first_seat_edge":  # people count wins, and hold them against a fair share
        chances = [arm.played.fair_share for arm in (baseline, variant)]
        sides = [edge + fair for edge, fair in zip(sides, chances, strict=True)]
    facts = {"change": (kinds[0], sides), "aside": aside()}
    if abs(chances[1] - chances[0]) > 0:
        facts["chance"] = "share", chances
        facts["aside"] = aside("finding.change.chance", chance=facts["chance"])
    elif metric == "tuned_gain":
        arm = variant if variant.habits else baseline
        facts["aside"] = aside(*habit_keys(tunable(arm.setup), arm.habits))
    if metric == "tuned_gain" and not (baseline.habits or variant.habits):
        facts = {}  # there is no trick to give figures for
    if row["meaning"] == "seats":
        edges = [side - (0 if isnan(c) else c) for side, c in zip(sides, chances, strict=True)]
        facts["edge"] = "in_hundred", edges
    about = {
        "subject": subject,
        "kind": kinds[1],
        "facts": facts,
        "n": row["n"],
        "unit": row["unit"],
    }
    estimate = estimate_of(row, "difference")
    return first_look(metric, estimate, 0, row["margin"], found=row["verdict"], **about)


def _worth_trying(looks: Looks, baseline: Arm, variant: Arm) -> list[str]:
    """Pick the real changes, and where every question is asked, the unchanged answers."""
    if {*variant.setup.bots} != {*baseline.setup.bots}:  # a bot's parameter is of that bot alone
        return []
    told = QUESTIONS if variant.tuned else ()
    return [
        n for n, look in looks.items() if look.wants_tries and (look.verdict != SAME or n in told)
    ]


def _tried(
    baseline: Arm, variants: Mapping[str, Arm], looks: Mapping[Asked, Finding], expert_games: int
) -> dict[Asked, Finding]:
    """Try and decide each change. All the variants share the tries of the baseline."""
    arms = [baseline, *{name: variants[name] for name, _ in looks}.values()]
    games = scaled_down(baseline.played.games, TRY_PART)
    changed = {name for arm in arms for name in changed_options(baseline.rules, arm.rules)}
    named = sorted({_BEARS_ON[name] for name in changed & _BEARS_ON.keys()})
    others, has_stalls = (
        readings([arm.rules for arm in arms], named),
        any(arm.played.has_stalls for arm in arms),
    )
    variations = crossed(baseline.setup, others, expert_games, has_stalls=has_stalls)
    if any(arm.habits for arm in arms):
        variations.append(Variation("tuned"))

    def play(variation: Variation, asked: list[Asked]) -> dict[Asked, Try]:
        known: dict[object, Metrics] = {}  # equal rule sets share their games and their folder

        def again(arm: Arm, metrics: Iterable[str]) -> Metrics:
            if variation.way == "chance":
                return arm.metrics
            meanings = {metric: baseline.metrics[metric].meaning for metric in metrics}
            key = arm.setup.context.out, arm.rules, arm.setup.bots
            if key not in known:
                known[key] = if_played(_again, arm, variation, meanings, games, expert_games) or {}
            return known[key]

        before, tries = again(baseline, (metric for _, metric in asked)), {}
        for name, metric in asked:
            after = again(variants[name], (each for of, each in asked if of == name))
            if metric in before and metric in after:
                tries[name, metric] = _change(variation, before[metric], after[metric])
        return tries

    def ways(asked: Asked) -> list[Variation]:
        sides = (arm.metrics[asked[1]] for arm in (baseline, variants[asked[0]]))
        return [*variations, Variation("chance")] if by_chance(*sides) else variations

    return try_all(baseline.setup.context, looks, ways, play)


def _again(
    arm: Arm, variation: Variation, asked: Mapping[str, str], games: int, expert_games: int
) -> Metrics:
    """Play only the experiments that these statistics, given with their meanings, call for."""
    meanings, setup = set(asked.values()), arm.setup.varied(variation, games, expert_games)
    if variation.way == "tuned":
        bots = [
            bot.with_parameters(**arm.habits)
            if bot == setup.usual and arm.habits.keys() <= bot.parameters.keys()
            else bot
            for bot in setup.bots
        ]
        setup = replace(setup, bots=tuple(bots))
    metrics: Metrics = {}
    if meanings - {"contracts", "others", "tricks"}:
        metrics |= game_metrics(setup.played, asked)
    if "others" in meanings:
        metrics |= weak_player(setup)
    if "tricks" in meanings and variation.way != "tuned" and variation.bot != EXPERT:
        metrics |= tuned_player(setup, arm.habits)
    is_quick_bot = variation.way == "bots" and variation.bot != EXPERT
    if "contracts" in meanings and is_quick_bot and is_playable(setup.rules, setup.bots):
        metrics |= contract_metrics(setup, 3 * games * ROUNDS_A_GAME)
    return {n: m for n, m in metrics.items() if variation.way != "stalls" or n not in _OF_STALLS}


def _change(variation: Variation, a: Measured, b: Measured) -> Try:
    """Between tables of different sizes, a win share must move as a multiple of chance too."""
    if variation.way == "chance":
        change = b.statistic.scaled(a.chance / b.chance) - a.statistic
    else:
        change = less(b.statistic - a.statistic, by_chance(a, b))
    return Try(variation, change.estimate(), min(a.n, b.n), a.unit)
