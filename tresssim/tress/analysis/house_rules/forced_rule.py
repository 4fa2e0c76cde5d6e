"""The family's claim: that forced laying down is fairer, because under it no trick pays."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, get_args

import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.inputs.values import parse_choice
from tresssim.results.columns import attach_provenance, columns, frames_of
from tresssim.results.tables import Result, ResultTable
from tresssim.results.tries import Try, above, below, standing, tried, tries_table
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.intervals import EXACTLY_ZERO, LEVEL, Estimate, simultaneous
from tresssim.stats.verdicts import INCONCLUSIVE, SHARE_MARGIN
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import (
    DEFAULT_GAMES,
    adjustable,
    cast_of,
    is_playable,
    scaled_down,
)
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.forced_controls import controls
from tresssim.tress.analysis.house_rules.forced_effects import effects
from tresssim.tress.analysis.house_rules.forced_tricks import (
    LOOK_AHEAD,
    SUPPORTED,
    TRAINING_PART,
    Gains,
    Setting,
    Trial,
    hold_trial,
    look_ahead,
    without_tricks,
)
from tresssim.tress.analysis.house_rules.forced_words import CLAIM, forced_answer, forced_tables
from tresssim.tress.analysis.house_rules.retrials import (
    NO_ESTIMATE,
    Retrial,
    parse_expert_games,
    retrials,
    standing_words,
)
from tresssim.tress.analysis.study import Repeats
from tresssim.tress.model.arguments import documented, either, one_bot, warn_of_handicaps
from tresssim.tress.model.bots import EXPERT, Bot, BotLike, BotsLike
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules

Row = dict[str, Any]
_NAME = "the experiment on laying down"
REPEAT_PART = 8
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
    notes: tuple[str, ...] = ()

    def _answer(self) -> str:
        return "\n".join(
            [*forced_answer(self.claim, self.controls, self.effects, self.tries), *self.notes]
        )

    def _tables(self, *, every: bool = False) -> dict[str, ResultTable]:
        return forced_tables(frames_of(self), every=every)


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
        Do it again at an eighth of the size with 2-5 players and both `winner` rules: in all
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
    small = scaled_down(games, REPEAT_PART)
    looks = scaled_down(games, LOOK_AHEAD_PART) + LOOK_AHEAD_FOR_EXPERT * expert_games
    with stage("Forced laying down", steps=len(others) + 5):
        first = _measure(context, own, games, level, looks)
        tables = [first, *context.each(lambda each: _measure(context, each, small, level), others)]
        with stage("Trying the verdict"):
            tries = tries_table(_tries(context, first, small, margin, expert_games))
        changes, more = effects(context.within("effects"), own, games, margin, expert_games)
        checks = controls(context.fresh("controls"), own, scaled_down(games, 10))
    claim = pd.DataFrame([_claim(table, margin) for table in tables])
    claim["standing"] = [standing_words(standing(tries, CLAIM)), *[""] * len(others)]
    candidates = pd.DataFrame([row for table in tables for row in _candidates(table)])
    every_try = tries_table(dict(row) for part in (tries, *more) for _, row in part.iterrows())
    result = ForcedRule(claim, candidates, checks, changes, every_try, tuple(first.bound.notes()))
    for table in frames_of(result).values():
        attach_provenance(table, own.rules, [own.prompt], context.seed)
    return result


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


def _tries(
    context: RunContext, first: _Table, games: int, margin: float, expert_games: int
) -> Iterator[Try]:
    """Of the verdict on the fixed tricks, unless looking ahead is what supports the claim."""
    setting, found = first.trial.setting, first.verdict(first.trial, margin)
    if found != SUPPORTED:
        found = first.verdict(first.fixed, margin)
    if found == INCONCLUSIVE:
        return
    outcome = above if found == SUPPORTED else below
    bots = (setting.prompt,) * setting.rules.players
    for retrial in retrials(context, bots, games, expert_games, has_stalls=first.bound.has_stalls):
        lead = _played_again(retrial.within(context), retrial, first)
        how = (retrial.way, retrial.variant, lead, outcome(lead, margin), retrial.games)
        yield tried(CLAIM, found, *how)


def _played_again(context: RunContext, retrial: Retrial, first: _Table) -> Estimate:
    own, games = first.trial.setting, retrial.games
    (bot,) = retrial.seated((own.prompt,))
    setting = replace(own, prompt=without_tricks(bot), without_stalls=not retrial.bot)
    if not is_playable(setting.rules, setting.prompt):
        return NO_ESTIMATE
    if retrial.bot == EXPERT:  # it cannot afford to train, so it takes the best hoarder's trick
        (hoarder,) = retrial.seated((first.fixed.best_hoarder(),))
        hoarder = hoarder.with_parameters(weighs_waiting=0)
        return setting.gains(context, [hoarder], games)[hoarder].estimate()
    if first.trial.best_free == first.looker:
        return look_ahead(context, setting, scaled_down(first.looks, 2))[1].estimate()
    return hold_trial(context, setting, games, LEVEL).difference


def _claim(table: _Table, margin: float) -> Row:
    trial, looker = table.trial, table.looker
    setting = trial.setting
    looking = trial.free[looker].estimate() if looker else NO_ESTIMATE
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
