"""The family's claim: that forced laying down is fairer, because under it no trick pays."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, get_args

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.inputs.values import parse_choice
from tresssim.results.columns import columns, estimate_of, with_sides
from tresssim.results.comparison import less
from tresssim.results.findings import HOLDS, Finding, first_look, note, tries_table, with_too_few
from tresssim.results.result import Result, frames_of, provenance
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import EXACTLY_ZERO, Estimate, simultaneous
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, SAME, SHARE_MARGIN, Margins
from tresssim.text.language import Language
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import (
    DEFAULT_GAMES,
    adjustable,
    cast_of,
    is_playable,
    scaled_down,
)
from tresssim.tress.analysis.games.metrics import measure
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.forced_tricks import (
    LOOK_AHEAD,
    REFUTED,
    SUPPORTED,
    TRAINING_PART,
    Gains,
    Setting,
    Trial,
    controls,
    hold_trial,
    look_ahead,
    without_tricks,
)
from tresssim.tress.analysis.house_rules.variants import Arm, contrast
from tresssim.tress.analysis.study import Repeats
from tresssim.tress.analysis.tries import Claim, Setup, find, if_played, parse_expert_games
from tresssim.tress.model.arguments import documented, either, one_bot, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotLike, BotsLike
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING
from tresssim.tress.text.tables import forced_tables

Row = dict[str, Any]
_NAME = "the experiment on laying down"
EFFECTS = ("ambush_rounds", "shut_out", "worst_penalties", "minutes_mean")
_EFFECT_COLUMNS = (
    "hoarders metric label kind free free_low free_high forced forced_low forced_high "
    "difference low high margin verdict standing n unit"
)
_VERDICTS = {SUPPORTED: HIGHER, REFUTED: SAME, INCONCLUSIVE: INCONCLUSIVE}
_NO_ESTIMATE = Estimate(*np.full(3, np.nan))
# One game for every so many: at other tables, at ours under the other `winner`, and in a try.
REPEAT_PART, _OTHER_WINNER_PART, _TRY_PART = 8, 2, 15
# A game of the player who looks ahead costs some 150 ordinary ones, or a twentieth of an expert's.
LOOK_AHEAD_PART = 50
LOOK_AHEAD_FOR_EXPERT = 20


@dataclass(frozen=True, repr=False)
class ForcedRule(Result):
    """`claim` has the verdicts, the rules' own table first; `candidates` has the training.

    `effects` is what the rule does at tables where people hoard, which is another question.
    """

    claim: pd.DataFrame
    candidates: pd.DataFrame
    controls: pd.DataFrame
    effects: pd.DataFrame
    tries: pd.DataFrame
    _found: tuple[Finding, ...]

    _wording = WORDING
    _kinds: ClassVar = {"claim": "forced", "candidates": "tricks"}

    def _details(self, say: Language) -> Iterator[ResultTable]:
        return forced_tables(frames_of(self), say)


@documented
def forced_rule(
    rules: RulesLike = None,
    *,
    games: Count = DEFAULT_GAMES,
    bots: BotsLike = None,
    repeats: Repeats = "all",
    margin: float | str = SHARE_MARGIN,
    expert_games: Count = 0,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    bot: BotLike | None = None,
) -> ForcedRule:
    """Test whether a trick that forced laying down forbids gains more than any that it allows.

    Parameters
    ----------
    games : int or str
        The fresh games on which each rule's best trick is measured, once training has chosen it. A
        player who looks ahead plays a fiftieth as many, and 20 more for each of `expert_games`.
    bots, bot : str or bot, optional
        Two names for the one bot that fills the table. The default is "adept".
    repeats : {"all", "few", "none"}
        Do it again, on fewer games, with 2-5 players and both `winner` rules: in all
        combinations, in a few that change one thing, or not at all.

    Returns
    -------
    ForcedRule
        It has the tables `claim`, `candidates`, `effects`, `controls` and `tries`.

    Examples
    --------
    >>> claim = ts.forced_rule(games=30, repeats="none").claim
    """
    rules, context = as_rules(rules), RunContext.of(seed, workers, scheduler, out)
    player = one_bot(cast_of(context).unless(either(bots=bots, bot=bot)), _NAME)
    warn_of_handicaps(rules, f"to {_NAME}, which seats equals")
    if (prompt := without_tricks(adjustable(player))) != player:
        warnings.warn(
            f"{_NAME} must set the tricks itself, so {prompt} plays for {player}", stacklevel=2
        )
    return forced_experiment(
        context,
        rules,
        player,
        parse_count(games, "games"),
        parse_choice(repeats, "repeats", get_args(Repeats)),
        parse_fraction(margin, "margin"),
        parse_expert_games(expert_games),
    )


def forced_experiment(
    context: RunContext,
    rules: Rules,
    bot: Bot,
    games: int,
    repeats: Repeats,
    margin: float,
    expert_games: int = 0,
) -> ForcedRule:
    own = Setting(without_handicaps(rules), without_tricks(adjustable(bot)))
    check_games_end(own.rules, (own.prompt,) * rules.players)
    others = _repeats(own, repeats)
    level = simultaneous(len(others) + 2)  # one who looks ahead gives the claim a second chance
    looks = scaled_down(games, LOOK_AHEAD_PART) + LOOK_AHEAD_FOR_EXPERT * expert_games
    sizes = scaled_down(games, _TRY_PART), expert_games

    def repeat(other: Setting) -> _Table:
        part = _OTHER_WINNER_PART if other.rules.players == rules.players else REPEAT_PART
        return _measure(context, other, scaled_down(games, part), level)

    with stage("Forced laying down", steps=len(others) + 5):
        first = _measure(context, own, games, level, looks)
        tables = [first, *context.each(repeat, others)]
        ours = [table for table in tables if table.trial.setting.rules.players == rules.players]
        waiting = [each for table in ours for each in _waiting(context, table, margin, *sizes)]
        effects, protected = _effects(context.within("effects"), own, games, margin, *sizes)
        checks = controls(context.fresh("controls"), own, scaled_down(games, 10))
    claim = pd.DataFrame([_claim(table, margin) for table in tables])
    standings = {each.subject: each.standing for each in waiting if each.tries}
    claim["standing"] = [
        standings.get(winner, "") if players == rules.players else ""
        for winner, players in zip(claim["winner"], claim["players"], strict=True)
    ]
    candidates = pd.DataFrame([row for table in tables for row in _candidates(table)])
    waiting.sort(key=lambda each: each.verdict != HIGHER)
    found = with_too_few([*waiting, *protected, *first.bound.notes()])
    if (checks["result"] == "failed").any():
        found = (note("control_failed"),)
    result = ForcedRule(
        claim, candidates, checks, effects, tries_table([*waiting, *protected]), found
    )
    return result._marked(provenance(own.rules, [own.prompt], context.seed))


@dataclass(frozen=True)
class _Table:
    fixed: Trial  # among the fixed tricks alone
    trial: Trial  # with the player who looks ahead, who sits only at the rules' own table
    bound: GameStatistics  # the best hoarder's games under the rule
    games: int
    looks: int

    @property
    def where(self) -> Row:
        return {"headline": self.looks > 0, **_where(self.trial.setting)}

    @property
    def looker(self) -> Bot | None:
        return next((bot for bot in self.trial.free if bot not in self.fixed.free), None)

    def verdict(self, trial: Trial, margin: float) -> str:
        return trial.verdict(margin) if self.bound.games_end else INCONCLUSIVE


def _where(setting: Setting) -> Row:
    return {"players": setting.rules.players, "winner": setting.rules.winner}


def _repeats(own: Setting, repeats: Repeats) -> list[Setting]:
    most_changes, rules = {"none": 0, "few": 1, "all": 2}[repeats], own.rules
    tables = [
        rules.replace(winner=winner, players=players)
        for winner in ("first_done", "fewest_points")
        for players in sorted({2, 3, 4, 5, rules.players})
        if 0 < (winner != rules.winner) + (players != rules.players) <= most_changes
    ]
    return [replace(own, rules=each) for each in tables if is_playable(each, own.prompt)]


def _measure(
    context: RunContext, setting: Setting, games: int, level: float, looks: int = 0
) -> _Table:
    players, winner = setting.rules.players, setting.rules.winner
    # Stored folders are named by this very text.
    here = context.within(f"players={players} hoarders=0 winner={winner}")
    with stage(f"players={players} winner={winner}"):
        trial = fixed = hold_trial(here, setting, games, level)
        if looks:
            trial = fixed.joined_by(*look_ahead(here, setting, looks))
        size = scaled_down(games, TRAINING_PART)
        bound = setting.under("forced").play(here, fixed.best_hoarder(), size)
    return _Table(fixed, trial, bound, games, looks)


def _waiting(
    context: RunContext, table: _Table, margin: float, games: int, expert_games: int
) -> list[Finding]:
    """Find whether a habit of waiting wins games. The tries play the best one of the training."""
    setting, fixed = table.trial.setting, table.verdict(table.fixed, margin)
    rules, name = setting.rules, f"waiting_{setting.rules.winner}"
    if table.verdict(table.trial, margin) == SUPPORTED != fixed:  # it names its one player
        look = first_look(
            "look_ahead", table.trial.difference, 0, margin, kind="points", n=table.looks
        )
        return [replace(look, standing=HOLDS)]
    habit = {
        n: value for n, value in table.fixed.best_hoarder().changes if n in ("hoard", "give_up")
    }

    def gain(setup: Setup) -> Statistic | None:
        played = _one_waits(setup, "free", habit)
        return less(played.win_share(), played.fair_share) if played else None

    claim = Claim(
        name,
        gain,
        0,
        margin,
        "points",
        subject=rules.winner,
        facts={"gain": ("in_hundred", table.fixed.difference.value)},
        first=(table.fixed.difference, setting.games_played(table.games)),
        found=_VERDICTS[fixed],
        only_gains=True,
    )
    setup = Setup(context.within(name), rules, (setting.prompt,) * rules.players, games)
    return find(setup.knowing(table.bound), [claim], games, expert_games)


def _one_waits(setup: Setup, lay_down: str, habit: Mapping[str, float]) -> GameStatistics | None:
    """Play with one who would wait, if these bots can."""
    prompt, *others = setup.bots
    if not prompt.parameters:
        return None
    bots = [without_tricks(bot) for bot in others]
    waiter, rules = (
        without_tricks(prompt).with_parameters(**habit),
        setup.rules.replace(lay_down=lay_down),
    )
    return setup.play(lay_down, (waiter, *bots), rules, detailed=True)


def _effects(
    context: RunContext, own: Setting, games: int, margin: float, try_games: int, expert_games: int
) -> tuple[pd.DataFrame, list[Finding]]:
    """Measure what the rule changes with one player who would wait, and with nobody else."""
    players, rows, found = own.rules.players, [], []
    hoarder = own.prompt.with_parameters(hoard=0)
    # A table of hoarders is slow to play, and its effects are large.
    for count, size in ((1, scaled_down(games, 5)), (players, scaled_down(games, 40))):
        setup = Setup(context.within(f"hoarders={count}"), own.rules, (own.prompt,) * players, size)
        bots = (hoarder,) * count + (own.prompt,) * (players - count)
        sides = [
            if_played(partial(setup.play, detailed=True), rule, bots, own.under(rule).rules)
            for rule in ("free", "forced")
        ]
        if not all(sides):
            continue
        free, forced = (
            Arm(setup, side, {name: measure(side, name) for name in EFFECTS}) for side in sides
        )
        table = contrast(free, forced, Margins(share=margin), claims=2 * len(EFFECTS))
        table = with_sides(table, a="free", b="forced").assign(hoarders=count, standing="")
        if count == 1:  # what the rule does where all wait follows from the set-up
            found = find(
                setup, _protections(table, sides[0], sides[1], margin), try_games, expert_games
            )
            tried = {each.claim: each.standing for each in found if each.tries}
            table["standing"] = [tried.get(name, "") for name in table["metric"]]
        rows += table.to_dict("records")
    return pd.DataFrame(rows, columns=_EFFECT_COLUMNS.split()), found


def _protections(
    table: pd.DataFrame, free: GameStatistics, forced: GameStatistics, margin: float
) -> Iterator[Claim]:
    """Keep the effect for the player who would wait apart from that for the others."""
    measures: dict[str, Callable[[GameStatistics], Statistic]] = {
        "waiter_wins": lambda played: played.win_share(),
        "others_miss": _others_miss,
        "ambush_rounds": lambda played: measure(played, "ambush_rounds").statistic,
    }
    judged = {row["metric"]: row for row in table.to_dict("records")}
    for name, of in measures.items():

        def change(
            setup: Setup, of: Callable[[GameStatistics], Statistic] = of
        ) -> Statistic | None:
            without, with_it = (
                _one_waits(setup, rule, {"hoard": 0}) for rule in ("free", "forced")
            )
            return of(with_it) - of(without) if without and with_it else None

        before, after = of(free), of(forced)
        if name in judged:
            estimate = Estimate(*estimate_of(judged[name], "difference"))
        else:
            estimate = (after - before).estimate(simultaneous(len(measures)))
        facts = {"free": ("share", before.value), "forced": ("share", after.value)}
        look = estimate, free.games
        yield Claim(
            name,
            change,
            0,
            margin,
            "points",
            facts=facts,
            bears_on=("build_same_turn",),
            first=look,
        )


def _others_miss(played: GameStatistics) -> Statistic:
    """Give the share of their rounds in which the waiter's rivals fail their contracts."""
    rounds = played.tallies["rounds"] * (played.rules.players - 1)
    if "player_downs" not in played.tallies:
        return share_of(0 * rounds, 0 * rounds)
    return share_of(rounds - played.tallies["player_downs"][:, 1:].sum(axis=1), rounds)


def _claim(table: _Table, margin: float) -> Row:
    trial, looker = table.trial, table.looker
    setting = trial.setting
    looking = trial.free[looker].estimate() if looker else _NO_ESTIMATE
    return {
        **table.where,
        "best_free": str(trial.best_free),
        "best_forced": str(trial.best_forced),
        "forbidden": trial.is_best_forbidden,
        **columns("gain_free", _gain(setting, trial.free, trial.best_free), named=True),
        **columns("gain_forced", _gain(setting, trial.forced, trial.best_forced), named=True),
        **columns("difference", trial.difference),
        "margin": margin,
        "verdict": table.verdict(trial, margin),
        **columns("fixed", table.fixed.difference, named=True),
        "fixed_verdict": table.verdict(table.fixed, margin),
        **columns("look_ahead", looking, named=True),
        "look_ahead_games": setting.games_played(table.looks),
        **columns("bound", table.bound.share("forced_rounds", "rounds").estimate(), named=True),
        "n": setting.games_played(table.games),
        "unit": "games",
    }


def _gain(setting: Setting, gains: Gains, bot: Bot) -> Estimate:
    return EXACTLY_ZERO if bot == setting.prompt else gains[bot].estimate()


def _candidates(table: _Table) -> Iterator[Row]:
    trial, looker = table.trial, table.looker
    setting, size = trial.setting, scaled_down(table.games, TRAINING_PART)
    kinds = {setting.prompt: "prompt"} | setting.tricks()
    free = trial.trained | ({looker: trial.free[looker]} if looker else {})
    forced = setting.allowed(trial.trained)
    for rule, gains, best in (
        ("free", free, trial.best_free),
        ("forced", forced, trial.best_forced),
    ):
        for bot in gains:
            yield {
                **table.where,
                "lay_down": rule,
                "bot": str(bot),
                "trick": kinds.get(bot, LOOK_AHEAD),
                "forbidden": bot not in forced,
                **columns("gain", _gain(setting, gains, bot)),
                "chosen": bot == best,
                "n": setting.games_played(table.looks if bot == looker else size),
                "unit": "games",
            }
