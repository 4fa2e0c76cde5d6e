"""Trying each real change between two rule sets before it is stated."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from typing import Any

import pandas as pd

from tresssim.results.columns import attach
from tresssim.results.comparison import exceeds_margin, less
from tresssim.results.tries import UNCLEAR, Try, Way, standing, tried, tries_table
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import Estimate
from tresssim.stats.verdicts import Margins
from tresssim.tress.analysis.difficulty.pass_rates import rotated_pass_rates
from tresssim.tress.analysis.games.line_ups import scaled_down
from tresssim.tress.analysis.games.statistics import HALFWAY, GameStatistics, Metric
from tresssim.tress.analysis.house_rules.retrials import (
    NO_ESTIMATE,
    Retrial,
    agreement,
    retrials,
    standing_words,
)
from tresssim.tress.analysis.house_rules.variants import (
    ROUNDS_A_GAME,
    Arm,
    by_chance,
    contract_metrics,
    game_metrics,
)
from tresssim.tress.model.bots import EXPERT

Row = Mapping[Any, Any]
Metrics = dict[str, Metric]
TRY_PART = 5  # a try plays one game for every so many of the comparison
_OF_STALLS = ("stalled_rounds", "unfinished_games")


def with_tries(
    context: RunContext,
    table: pd.DataFrame,
    baseline: Arm,
    variants: Mapping[str, Arm],
    margins: Margins,
    expert_games: int = 0,
) -> pd.DataFrame:
    """The comparison with a `standing` for each real change, and the tries in `attrs["tries"]`.

    A try's `finding` is the metric, its `subject` the variant, and its `value` the difference.
    """
    subjects = table["variant"] if "variant" in table else [*variants] * len(table)
    rows = table.assign(variant=subjects)
    # What a bot's own parameter changes is no claim about other bots.
    same_bots = [name for name, arm in variants.items() if {*arm.bots} == {*baseline.bots}]
    changes = rows[exceeds_margin(rows) & rows["variant"].isin(same_bots)].to_dict("records")
    tries = tries_table(_tries(context, changes, baseline, variants, margins, expert_games))
    standings = {
        (row["metric"], row["variant"]): standing(tries, row["metric"], row["variant"])
        for row in changes
    }
    keys = zip(rows["metric"], rows["variant"], strict=True)
    table = table.assign(
        standing=[standing_words(standings[k]) if k in standings else "" for k in keys]
    )
    return attach(table, tries=tries.to_dict("list"))


def tries_of(table: pd.DataFrame) -> pd.DataFrame:
    """The tries in a comparison's `attrs`, where an unknown bound is null."""
    tries = pd.DataFrame(table.attrs["tries"]).astype(dict.fromkeys(Estimate._fields, float))
    return tries.mask(tries["value"].notna(), tries.fillna({"low": -inf, "high": inf}), axis=0)


def _tries(
    context: RunContext,
    changes: list[dict[Any, Any]],
    baseline: Arm,
    variants: Mapping[str, Arm],
    margins: Margins,
    expert_games: int,
) -> Iterator[Try]:
    if not changes:
        return
    arms = {"a": baseline} | {f"b {row['variant']}": variants[row["variant"]] for row in changes}
    has_stalls = any(arm.played.has_stalls for arm in arms.values())
    size = scaled_down(baseline.games, TRY_PART)
    again = retrials(context, baseline.bots, size, expert_games, has_stalls=has_stalls)
    with stage("Trying the changes", steps=len(again)):
        for retrial in again:
            asked = [row for row in changes if _is_asked(retrial, row, baseline, variants)]
            found = _played_again(retrial.within(context), retrial, arms, asked)
            for row in asked:
                yield _try(retrial, row, found["a"], found[f"b {row['variant']}"], margins)
    for row in changes:
        yield from _measured_otherwise(row, baseline, variants[row["variant"]])


def _is_asked(retrial: Retrial, row: Row, baseline: Arm, variants: Mapping[str, Arm]) -> bool:
    if retrial.bot:
        return not (retrial.bot == EXPERT and row["meaning"] == "contracts")
    has_stalls = baseline.played.has_stalls or variants[row["variant"]].played.has_stalls
    return has_stalls and row["meaning"] != "contracts" and row["metric"] not in _OF_STALLS


def _played_again(
    context: RunContext, retrial: Retrial, arms: Mapping[str, Arm], asked: list[dict[Any, Any]]
) -> dict[str, Metrics]:
    """Only the rule sets, and the pass rates, that a change calls for."""
    meanings: dict[str, set[str]] = {}
    for row in asked:
        for name in ("a", f"b {row['variant']}"):
            meanings.setdefault(name, set()).add(row["meaning"])

    def play(name: str) -> Metrics:
        here, rules, bots = context.within(name), arms[name].rules, arms[name].bots
        metrics: Metrics = {}
        if meanings[name] != {"contracts"} and (played := retrial.play(here, "games", rules, bots)):
            metrics |= game_metrics(played)
        if "contracts" in meanings[name]:
            rounds = retrial.games * ROUNDS_A_GAME
            rates, _ = rotated_pass_rates(here, rules, retrial.seated(bots), rounds)
            metrics |= contract_metrics(rules, rates)
        return metrics

    with stage(retrial.variant):
        return dict(zip(meanings, context.each(play, meanings), strict=True))


def _try(retrial: Retrial, row: Row, before: Metrics, after: Metrics, margins: Margins) -> Try:
    name = row["metric"]
    what = (name, row["variant"], retrial.way, retrial.variant)
    a, b = before.get(name), after.get(name)
    if a is None or b is None:
        return tried(*what, NO_ESTIMATE, UNCLEAR, 0)
    change = less(b.statistic - a.statistic, by_chance(a, b))
    margin = margins.around(a.statistic.kind, float(a.statistic.value))
    outcome = agreement(change.estimate(), row["verdict"], margin)
    size = int(change.trials) if row["unit"] == "rounds" else retrial.games
    return tried(*what, change.estimate(), outcome, size, row["unit"])


def _measured_otherwise(row: Row, baseline: Arm, variant: Arm) -> Iterator[Try]:
    """From the games already played. Each of these must point the same way."""
    before, after = (_other_measures(row["metric"], arm) for arm in (baseline, variant))
    for (way, words), statistic in before.items():
        if way != "chance" or baseline.rules.players != variant.rules.players:
            change = (after[way, words] - statistic).estimate()
            outcome = agreement(change, row["verdict"], margin=0)
            yield tried(row["metric"], row["variant"], way, words, change, outcome, row["n"])


def _other_measures(name: str, arm: Arm) -> dict[tuple[Way, str], Statistic]:
    played, (kind, _, number) = arm.played, name.partition(":")
    found: dict[tuple[Way, str], Statistic] = {}
    if name.endswith("_mean"):
        found["measure", "the median"] = arm.metrics[name.replace("mean", "median")].statistic
    if kind == "player_wins":
        found["measure", "the mean place"] = _scaled(played.mean_place(int(number)), -1)
    if name == "halfway_leader_wins":
        later = less(played.leader_shares()[HALFWAY + 2], played.fair_share)
        found["measure", "the leader later in the game"] = later
    if kind.startswith("halfway"):
        found["chance", "the edge as a part of the largest possible"] = _part_of_room(
            arm.metrics[name].statistic, played, is_gain=name == "halfway_leader_wins"
        )
    return found


def _part_of_room(wins: Statistic, played: GameStatistics, *, is_gain: bool) -> Statistic:
    """Among many players a leader has further to rise, and the last has less far to fall."""
    fair = played.fair_share
    return _scaled(less(wins, fair), 1 / (1 - fair if is_gain else fair))


def _scaled(statistic: Statistic, factor: float) -> Statistic:
    value, influence = statistic.value * factor, statistic.influence * factor
    return replace(statistic, kind="mean", value=value, influence=influence, signed=True)
