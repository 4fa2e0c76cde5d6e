"""Rule sets against a baseline, on the same deals: what compare, sweep and sensitivity share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.results.columns import with_sides
from tresssim.results.comparison import comparison_table
from tresssim.runs.context import RunContext
from tresssim.runs.job import GROUPS
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.verdicts import INCONCLUSIVE, Margins
from tresssim.tress.analysis.difficulty.pass_rates import rotated_pass_rates
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import play_line_up
from tresssim.tress.analysis.games.statistics import GameStatistics, Metric
from tresssim.tress.analysis.house_rules.idle_options import IdleOption, idle_options
from tresssim.tress.analysis.house_rules.sweep_grid import changed_options
from tresssim.tress.model.bots import Bot, BotsLike, seat_bots
from tresssim.tress.model.rules import Rules

ROUNDS_A_GAME = 3  # single rounds for the pass rates, for each whole game: a fifth more work
NOT_ASKED = "does not apply"
NO_PASS_RATES = (
    "Pass rates are left out: dealt_wilds does not apply to the rounds that measure them."
)


@dataclass(frozen=True)
class Arm:
    rules: Rules
    bots: tuple[Bot, ...]
    metrics: dict[str, Metric]
    pass_rates: Statistic
    played: GameStatistics
    rounds: int  # behind each pass rate

    @property
    def games(self) -> int:
        return self.played.games


def play_arms(
    context: RunContext,
    rule_sets: Mapping[str, Rules],
    bots: BotsLike,
    games: int,
    rounds: int | None = None,
    line_ups: Mapping[str, BotsLike] | None = None,
) -> dict[str, Arm]:
    """All are checked before any is played, and equal rules are played once."""
    tables = {
        name: (rules, _checked(name, rules, (line_ups or {}).get(name, bots)))
        for name, rules in rule_sets.items()
    }
    is_mixed = any(GameJob(*table, 0).seatings > 1 for table in tables.values())
    same_seats = len({rules.players for rules in rule_sets.values()}) == 1
    first_names = {table: name for name, table in reversed([*tables.items()])}

    def play(table: tuple[Rules, tuple[Bot, ...]]) -> Arm:
        here, (rules, seated) = context.within(first_names[table]), table
        played = play_line_up(here, "games", rules, seated, games, detailed=True)
        rates, each = rotated_pass_rates(here, rules, seated, rounds or games * ROUNDS_A_GAME)
        metrics = _seats(played) if same_seats else _first_seat(played)
        if is_mixed and same_seats:
            metrics |= _players(played)
        metrics |= played.metrics() | contract_metrics(rules, rates)
        return Arm(rules, seated, metrics, rates, played, each)

    different = list(dict.fromkeys(tables.values()))
    with stage("Comparing", steps=2 * len(different)):
        arms = dict(zip(different, context.each(play, different), strict=True))
    # Equal rules may still be written differently, and the notes speak of what was written.
    return {name: replace(arms[tables[name]], rules=rules) for name, rules in rule_sets.items()}


def play_games_only(
    context: RunContext, name: str, rules: Rules, bots: tuple[Bot, ...], games: int
) -> Arm:
    """Without single rounds, so its pass rates have no data."""
    played = play_line_up(context, name, rules, bots, games, detailed=True)
    no_rounds = np.zeros((GROUPS, len(rules.ladder)))
    return Arm(rules, bots, played.metrics(), share_of(no_rounds, no_rounds), played, 0)


def contrast(a: Arm, b: Arm, margins: Margins, claims: int | None = None) -> pd.DataFrame:
    """Between tables of different sizes, a win share's `difference` is of its edge over chance."""
    shared = [name for name in a.metrics if name in b.metrics]
    table = comparison_table(
        *({name: arm.metrics[name].statistic for name in shared} for arm in (a, b)),
        n=min(a.games, b.games),
        unit="games",
        margins=margins,
        claims=claims,
        by_chance={name: by_chance(a.metrics[name], b.metrics[name]) for name in shared},
    )
    metrics = [a.metrics[name] for name in shared]
    table.insert(0, "meaning", [metric.meaning for metric in metrics])
    table.insert(2, "label", [metric.label for metric in metrics])
    is_pass_rate = table["meaning"] == "contracts"
    table.loc[is_pass_rate, "n"] = min(a.rounds, b.rounds)
    table.loc[is_pass_rate, "unit"] = "rounds"
    if not (a.played.games_end and b.played.games_end):
        table.loc[~table["meaning"].isin(["contracts", "checks"]), "verdict"] = INCONCLUSIVE
    applies = pd.Series([a.metrics[name].applies and b.metrics[name].applies for name in shared])
    table.loc[~applies, "verdict"] = NOT_ASKED
    for side, arm in (("a", a), ("b", b)):
        table[f"{side}_chance"] = [arm.metrics[name].chance for name in shared]
    return table


def by_chance(a: Metric, b: Metric) -> float:
    """How much chance alone moves a win share, from one size of table to another."""
    return float(np.nan_to_num(b.chance - a.chance))


def variants_table(
    baseline: Arm, variants: Mapping[str, Arm], margins: Margins, options: Collection[str] = ()
) -> pd.DataFrame:
    """Every variant against the baseline, corrected for all the claims together.

    `options` are checked for masks even where a variant has the baseline's value.
    """
    claims = sum(len(baseline.metrics.keys() & arm.metrics.keys()) for arm in variants.values())
    tables = []
    for name, arm in variants.items():
        table = with_sides(contrast(baseline, arm, margins, claims), a="baseline", b="value")
        table.insert(0, "variant", name)
        found = idle_in_variant(baseline, arm, options)
        table["masked_by"] = found[0].by if found else ""
        table["note"] = "; ".join(map(str, found))
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def idle_in_variant(
    baseline: Arm, variant: Arm, options: Collection[str] = ()
) -> Sequence[IdleOption]:
    """Those on the options that differ, and a limit on buys that the change has brought about."""
    watched = {*options, *changed_options(baseline.rules, variant.rules)}
    if all(idle.option != "max_buys" for idle in idle_options(baseline.rules, baseline.bots)):
        watched.add("max_buys")
    return [idle for idle in idle_options(variant.rules, variant.bots) if idle.option in watched]


def notes_on(arms: Mapping[str, Arm]) -> list[str]:
    """On stalls and unfinished games, for each rule set that has them."""
    notes = ((name, note) for name, arm in arms.items() for note in arm.played.notes())
    return [f"With {name}, {note[0].lower()}{note[1:]}" for name, note in notes]


def _checked(name: str, rules: Rules, bots: BotsLike) -> tuple[Bot, ...]:
    try:
        seated = seat_bots(bots, rules.players)
        check_games_end(rules, seated)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return seated


def game_metrics(played: GameStatistics) -> dict[str, Metric]:
    """All that whole games can show, before it is known what they are compared with."""
    return _first_seat(played) | _seats(played) | _players(played) | played.metrics()


def _first_seat(played: GameStatistics) -> dict[str, Metric]:
    label = "seat 0 wins, over a fair share"
    return {"first_seat_edge": Metric("seats", label, played.seat_edges()[0], "win")}


def _seats(played: GameStatistics) -> dict[str, Metric]:
    shares, fair = played.seat_shares(), played.fair_share
    return {
        f"seat_wins:{seat}": Metric("seats", f"seat {seat} wins", shares[seat], "win", chance=fair)
        for seat in range(played.rules.players)
    }


def _players(played: GameStatistics) -> dict[str, Metric]:
    fair = played.fair_share
    return {
        f"player_wins:{player}": Metric(
            "players", f"player {player} ({bot}) wins", played.win_share(player), "win", chance=fair
        )
        for player, bot in enumerate(played.bots)
    }


def contract_metrics(rules: Rules, rates: Statistic) -> dict[str, Metric]:
    """By name, so that two ladders are compared on the contracts that they share.

    Single rounds are dealt without sure wilds, so rules that have them get no pass rates.
    """
    applies, nothing = not rules.dealt_wilds, np.zeros(GROUPS)
    metrics: dict[str, Metric] = {}
    for at, contract in enumerate(rules.ladder):
        name = contract.name
        while f"pass_rate:{name}" in metrics:
            name += " again"
        rate = rates[at] if applies else share_of(nothing, nothing)
        metric = Metric("contracts", f"pass rate of {name}", rate, "pass", "tries", applies=applies)
        metrics[f"pass_rate:{name}"] = metric
    return metrics
