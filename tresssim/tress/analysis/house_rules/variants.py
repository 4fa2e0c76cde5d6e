"""Rule sets against a baseline, on the same deals: what compare and sweep share."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.results.columns import with_sides
from tresssim.results.comparison import Measured, comparison_table, less
from tresssim.results.describe import metric_words, notes_in
from tresssim.results.findings import NOT_ASKED, Finding, note, phrases
from tresssim.runs.context import RunContext
from tresssim.runs.job import GROUPS
from tresssim.runs.progress import stage
from tresssim.stats.grouped import share_of
from tresssim.stats.verdicts import INCONCLUSIVE, Margins
from tresssim.tress.analysis.difficulty.pass_rates import rotated_pass_rates
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import adjustable, play_line_up, scaled_down
from tresssim.tress.analysis.games.metrics import METRICS, measure
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.tries import WEAK, Setup, if_played
from tresssim.tress.analysis.tuning import changed_habits, tuned_bot
from tresssim.tress.model.bots import EXPERT, Bot, BotsLike, seat_bots
from tresssim.tress.model.idle_options import IdleOption, idle_options
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options
from tresssim.tress.text import language

ROUNDS_A_GAME = 3  # single rounds for the pass rates, for each whole game: a fifth more work
SIDE_PART = 4  # the weaker and the tuned player get one game for every so many

Metrics = dict[str, Measured]
Habits = Mapping[str, float]  # a bot's parameters


@dataclass(frozen=True)
class Arm:
    setup: Setup
    played: GameStatistics
    metrics: Metrics
    tuned: Bot | None = None  # the table's bot, tuned to these rules, if that was asked

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def habits(self) -> Habits:
        """Give what tuning changed."""
        return changed_habits(tunable(self.setup), self.tuned) if self.tuned else {}


def play_arms(
    context: RunContext,
    rule_sets: Mapping[str, Rules],
    bots: BotsLike,
    games: int,
    rounds: int | None = None,
    line_ups: Mapping[str, BotsLike] | None = None,
    *,
    with_others: bool = False,
) -> dict[str, Arm]:
    """All are checked before any is played, and equal rules are played once.

    `rounds` are for the pass rates. `with_others` adds a weaker and a tuned player.
    """
    tables = {
        name: (rules, _checked(name, rules, (line_ups or {}).get(name, bots)))
        for name, rules in rule_sets.items()
    }
    is_mixed = any(GameJob(*table, 0).seatings > 1 for table in tables.values())
    same_seats = len({rules.players for rules in rule_sets.values()}) == 1
    first_names = {table: name for name, table in reversed([*tables.items()])}
    unasked: tuple[str, ...] = ("seat_wins", "player_wins")
    if same_seats:
        unasked = ("first_seat_edge",) if is_mixed else ("first_seat_edge", "player_wins")

    def play(table: tuple[Rules, tuple[Bot, ...]]) -> Arm:
        here = context.within(first_names[table])
        played = play_line_up(here, "games", *table, games, detailed=True)
        setup = Setup(here, *table, scaled_down(games, SIDE_PART)).knowing(played)
        metrics = {n: m for n, m in game_metrics(played).items() if not n.startswith(unasked)}
        arm = Arm(setup, played, metrics)
        if with_others:
            tuned = tuned_bot(here.fresh("tuning"), setup.rules, tunable(setup), setup.games)
            arm = replace(arm, tuned=tuned)
            metrics |= if_played(weak_player, setup) or {}
            metrics |= if_played(tuned_player, setup, arm.habits) or {}
        if rounds != 0:
            metrics |= contract_metrics(setup, rounds or games * ROUNDS_A_GAME)
        return arm

    different = list(dict.fromkeys(tables.values()))
    with stage("Comparing"):
        arms = dict(zip(different, context.each(play, different), strict=True))
    # Equal rules may still be written differently, and the notes speak of what was written.
    return {
        name: replace(arms[table], setup=replace(arms[table].setup, rules=table[0]))
        for name, table in tables.items()
    }


def _checked(name: str, rules: Rules, bots: BotsLike) -> tuple[Bot, ...]:
    try:
        seated = seat_bots(bots, rules.players)
        check_games_end(rules, seated)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return seated


def game_metrics(played: GameStatistics, names: Container[str] = METRICS) -> Metrics:
    """Measure the wins and these `METRICS`, before it is known what they are compared with."""
    seats, fair, n = played.seat_shares(), played.fair_share, played.games
    metrics = {"first_seat_edge": Measured("seats", less(seats[0], fair), n)}
    for seat in range(played.rules.players):
        metrics[f"seat_wins:{seat}"] = Measured("seats", seats[seat], n, fair)
    for player in range(played.rules.players):
        metrics[f"player_wins:{player}"] = Measured("players", played.win_share(player), n, fair)
    return metrics | {name: measure(played, name) for name in METRICS if name in names}


def weak_player(setup: Setup) -> Metrics:
    """Measure the wins of one who makes mistakes, unless the others do too."""
    if setup.usual.name == WEAK:
        return {}
    wins, games = setup.wins_of_one(WEAK, setup.usual)
    return {"weak_player_wins": Measured("others", wins, games, 1 / setup.rules.players)}


def tuned_player(setup: Setup, habits: Habits) -> Metrics:
    """Measure what these habits gain one player among others who keep theirs."""
    bot, rules = tunable(setup), without_handicaps(setup.rules)
    if not habits.keys() <= bot.parameters.keys():
        return {}
    if not habits:
        games = np.bincount(np.arange(setup.games) % GROUPS, minlength=GROUPS)
        return {"tuned_gain": Measured("tricks", less(share_of(0 * games, games), 0), setup.games)}
    tuned = bot.with_parameters(**habits)
    played = setup.play(str(tuned), (tuned, *[bot] * (rules.players - 1)), rules, within="tuned")
    gain = less(played.win_share(), played.fair_share)
    return {"tuned_gain": Measured("tricks", gain, played.games)}


def tunable(setup: Setup) -> Bot:
    """Give the table's bot, or the default one in place of one that cannot be tuned."""
    return adjustable(Bot("plain") if setup.usual.name == EXPERT else setup.usual)


def contract_metrics(setup: Setup, rounds: int) -> Metrics:
    """Measure pass rates by name, so that two ladders are compared on the contracts they share.

    Single rounds are dealt without sure wilds, so rules that have them get no pass rates.
    """
    rules, applies = setup.rules, not setup.rules.dealt_wilds
    rates, each = rotated_pass_rates(setup.context, rules, setup.bots, rounds)
    metrics: Metrics = {}
    for at, contract in enumerate(rules.ladder):
        name = f"pass_rate:{contract.name}"
        while name in metrics:
            name += " again"
        rate = rates[at] if applies else rates[at].blank()
        metrics[name] = Measured("contracts", rate, each, applies=applies, unit="rounds")
    return metrics


def contrast(a: Arm, b: Arm, margins: Margins, claims: int | None = None) -> pd.DataFrame:
    """Between tables of different sizes, a win share's `difference` is of its edge over chance."""
    pairs = {name: (each, b.metrics[name]) for name, each in a.metrics.items() if name in b.metrics}
    table = comparison_table(
        *({name: pair[side].statistic for name, pair in pairs.items()} for side in (0, 1)),
        n=[min(one.n, other.n) for one, other in pairs.values()],
        unit=[one.unit for one, _ in pairs.values()],
        margins=margins,
        claims=claims,
        by_chance={name: by_chance(*pair) for name, pair in pairs.items()},
    )
    table.insert(0, "meaning", [one.meaning for one, _ in pairs.values()])
    table.insert(2, "label", [metric_words(language(), name) for name in pairs])
    if not (a.played.games_end and b.played.games_end):
        table.loc[~table["meaning"].isin(["contracts", "checks"]), "verdict"] = INCONCLUSIVE
    applies = pd.Series([one.applies and other.applies for one, other in pairs.values()])
    table.loc[~applies, "verdict"] = NOT_ASKED
    for side, name in enumerate("ab"):
        table[f"{name}_chance"] = [pair[side].chance for pair in pairs.values()]
    return table


def by_chance(a: Measured, b: Measured) -> float:
    """How much chance alone moves a win share, from one size of table to another."""
    return float(np.nan_to_num(b.chance - a.chance))


def contrasts(
    baseline: Arm, variants: Mapping[str, Arm], margins: Margins
) -> dict[str, pd.DataFrame]:
    """Compare every variant with the baseline, corrected for all the claims together."""
    claims = sum(len(baseline.metrics.keys() & arm.metrics.keys()) for arm in variants.values())
    return {name: contrast(baseline, arm, margins, claims) for name, arm in variants.items()}


def variants_table(
    tables: Mapping[str, pd.DataFrame], idle: Mapping[str, list[IdleOption]]
) -> pd.DataFrame:
    parts = []
    for name, table in tables.items():
        table = with_sides(table, a="baseline", b="value")
        table.insert(0, "variant", name)
        found = idle.get(name, [])
        words = " ".join(notes_in(map(idle_note, found), language()))
        parts.append(table.assign(masked_by=found[0].by if found else "", note=words))
    return pd.concat(parts, ignore_index=True)


def idle_in_variant(baseline: Arm, variant: Arm, options: Collection[str] = ()) -> list[IdleOption]:
    """List those on the options that differ, and a limit on buys that the change brings about.

    `options` are watched even where the variant has the baseline's value.
    """
    watched = {*options, *changed_options(baseline.rules, variant.rules)}
    if all(idle.option != "max_buys" for idle in idle_options(baseline.rules, baseline.setup.bots)):
        watched.add("max_buys")
    idle = idle_options(variant.rules, variant.setup.bots)
    return [each for each in idle if each.option in watched]


def idle_note(idle: IdleOption, subject: str = "") -> Finding:
    facts: dict[str, Any] = dict(idle.facts)
    reason = phrases(f"idle.{idle.reason}", **facts)
    return note("idle", subject, option=("text", idle.option), reason=reason)
