"""How many turns does a contract take, alone and at a table where nobody ends the round?

A histogram is shaped (groups, contracts, turn of laying down), its last bin being "never".
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.results.columns import columns
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.job import Array
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, mean_of, share
from tresssim.stats.intervals import Estimate
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.difficulty.floor import floor_turns
from tresssim.tress.analysis.difficulty.round_jobs import NEVER, TurnsJob
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.model.arguments import (
    Chosen,
    ContractsLike,
    choose_contracts,
    documented,
    either,
    one_bot,
    warn_of_handicaps,
)
from tresssim.tress.model.bots import Bot, BotLike, BotsLike
from tresssim.tress.model.limits import MAX_TURNS_EACH
from tresssim.tress.model.rearranging import with_ladder
from tresssim.tress.model.rules import Rules, RulesLike, as_rules

DEFAULT_GAMES = 10_000


@documented
def solo(
    rules: RulesLike = None,
    *,
    games: Count | None = None,
    bots: BotsLike = None,
    contracts: ContractsLike = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    trials: Count | None = None,
    bot: BotLike | None = None,
) -> pd.DataFrame:
    """Count the draws that one player needs, without buying, until the hand holds each contract.

    Parameters
    ----------
    games, trials : int or str, optional
        Two names for the deals of each contract; 10,000 by default.
    bots, bot : str or bot, optional
        Two names for the one bot that plays. The default is "adept".

    Returns
    -------
    DataFrame
        A row for each contract. A deal that never gets there counts as 200 turns in the mean, and
        `never_down` is their share. `floor` is the mean of a player who may keep every card, which
        nobody can beat.

    Examples
    --------
    >>> len(ts.solo(games=100, contracts=[1, 2]))
    2
    """
    rules, size = as_rules(rules), either(games=games, trials=trials)
    trials = parse_count(
        DEFAULT_GAMES if size is None else size, "trials" if games is None else "games"
    )
    chosen, context = (
        choose_contracts(rules, contracts),
        RunContext.of(seed, workers, scheduler, out),
    )
    player = one_bot(cast_of(context).unless(either(bots=bots, bot=bot)), "solo")
    warn_of_handicaps(rules, "to solo turns, which start from an ordinary deal")
    numbers = [number for number, _ in chosen if number is not None]
    if len(numbers) < len(chosen):
        rules = with_ladder(rules, [contract for _, contract in chosen])
        numbers = list(range(1, len(chosen) + 1))
    histograms = turn_histograms(context, rules, (player,), numbers, solo=True, deals=trials)
    floors = floor_turns(context.within("floor"), rules, numbers, trials)
    table = with_floor(turn_summary(chosen, histograms, trials), floors)
    table.insert(2, "bot", str(player))
    return mark(table, "solo", provenance(rules, [player], context.seed))


def turn_histograms(
    context: RunContext,
    rules: Rules,
    bots: Sequence[Bot],
    numbers: Sequence[int],
    *,
    solo: bool,
    deals: int,
) -> Array:
    """Every contract is played on the same deals."""

    def play(number: int) -> Array:
        job = TurnsJob(rules, tuple(bots), number, context.seed, solo)
        name = rules.ladder[number - 1].name
        return context.within(f"contract-{number}").run(job, deals, name)["turns"]

    distinct = list(dict.fromkeys(numbers))  # two jobs at once must not share a folder
    with stage("Solo turns" if solo else "Turns at a table", steps=len(distinct)):
        histograms = dict(zip(distinct, context.each(play, distinct), strict=True))
    return np.stack([histograms[number] for number in numbers], axis=1)


def table_turns(context: RunContext, rules: Rules, bot: Bot, deals: int) -> Statistic:
    """The mean turns to get down, at a table of this bot where nobody ends the round."""
    bots, numbers = (bot,) * rules.players, range(1, len(rules.ladder) + 1)
    return mean_turns(turn_histograms(context, rules, bots, numbers, solo=False, deals=deals))


def mean_turns(histograms: Array) -> Statistic:
    """Never getting down counts as the most turns that a round allows. Dropping it flatters."""
    turns = np.minimum(np.arange(NEVER + 1), MAX_TURNS_EACH)
    return mean_of(histograms @ turns, histograms.sum(axis=-1), within=(1, MAX_TURNS_EACH))


def turn_summary(chosen: Chosen, histograms: Array, deals: int) -> pd.DataFrame:
    values = {
        **columns("mean_turns", mean_turns(histograms).estimate()),
        **columns("median", _turn_reaching(histograms, 0.5), named=True),
        **columns("p90", _turn_reaching(histograms, 0.9), named=True),
        **columns("never_down", share(histograms[..., NEVER], histograms.sum(axis=-1)), named=True),
    }
    return by_contract(chosen, values, n=deals, unit="deals")


def with_floor(turns: pd.DataFrame, floors: pd.DataFrame) -> pd.DataFrame:
    """The floor's columns go before the `n`, which stays last."""
    return pd.concat([turns.iloc[:, :-2], floors, turns.iloc[:, -2:]], axis=1)


def turn_curves(chosen: Chosen, histograms: Array, deals: int) -> pd.DataFrame:
    """The share that is down by each turn, up to the last turn on which anyone got down."""
    last = max(np.flatnonzero(histograms[..., :NEVER].any(axis=(0, 1))), default=1)
    down = histograms[..., 1 : last + 1].cumsum(axis=-1)
    values = {
        "turn": np.tile(np.arange(1, last + 1), len(chosen)),
        **columns("share", share(down, histograms.sum(axis=-1, keepdims=True))),
    }
    return by_contract(chosen, values, n=deals, unit="deals")


def _turn_reaching(histograms: Array, wanted: float) -> Estimate:
    """The turn by which this share is down: NaN if it never is."""
    value, low, high = quantile_of(histograms, wanted).estimate()
    return Estimate(
        np.where(value < NEVER - 0.5, value, np.nan),
        np.clip(low, 1, MAX_TURNS_EACH),
        np.where(high < NEVER - 0.5, high, np.inf),
    )
