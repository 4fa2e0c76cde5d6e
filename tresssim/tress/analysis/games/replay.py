"""The moves of a run's games: one game to read, or many for pandas."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from tresssim.inputs.counts import MAX_COUNT, Count, parse_count, parse_seed
from tresssim.inputs.errors import InputError
from tresssim.inputs.values import parse_truth
from tresssim.runs.context import RunContext, Scheduler
from tresssim.runs.job import Batch, Rows
from tresssim.runs.rows import KeptRows
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.analysis.jobs import identity_of, rounds_in_batch
from tresssim.tress.bridge.games import log_game, log_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import Bot, BotsLike, seat_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.play.event_frames import compact_frame, event_columns
from tresssim.tress.play.players import seated
from tresssim.tress.play.replay import Replay

# Logged batches are small, so that their events stay in the processor's cache.
_BATCHES_IN_ONE = 16
_USUAL_GAMES = 1000
_FEW_GAMES = 20  # so many can be looked at even if they never end
_MOST_EVENTS = 250_000_000  # about 10 GB


@documented
def replay(
    rules: RulesLike = None,
    *,
    game: Count = 0,
    bots: BotsLike = None,
    seed: Count | None = None,
    run: Run | None = None,
    round: Count | None = None,
    hands: bool = False,
) -> Replay:
    """Play one game of a run again, move by move.

    Parameters
    ----------
    game : int
        The game's number, from 0, in any run of these rules, bots and seed.
    round : int, optional
        The one round to keep, from 0.
    hands : bool
        Show each hand after it changes.

    Returns
    -------
    Replay
        Print it to read it. It has `events`, `rounds`, `result` and `to_json()`.

    Examples
    --------
    >>> story = str(ts.replay(game=7, round=0))
    """
    last, hands = MAX_COUNT, parse_truth(hands, "hands")
    if run is not None:
        rules, bots, seed = setting_of(run, rules=rules, bots=bots, seed=seed)
        last = run.games - 1
    rules, seed = as_rules(rules), parse_seed(1 if seed is None else seed)
    line_up, game = seat_bots(bots, rules.players), parse_count(game, "game", least=0, most=last)
    row, rounds, events = log_game(rules, seated(line_up), seed=seed, game=game)
    before: list[int] = []
    if round is not None:
        round = parse_count(round, "round", least=0, most=int(row["rounds"]) - 1)
        before = rounds["penalty"].reshape(-1, rules.players)[:round].sum(axis=0).tolist()
        rounds, events = rounds[rounds["round"] == round], events[events["round"] == round]
    names = [str(bot) for bot in line_up]
    return Replay(rules, names, seed, game, row, rounds, events.copy(), round, hands, before)


@dataclass(frozen=True)
class _EventJob:
    rules: Rules
    bots: tuple[Bot, ...]
    seed: int
    unit = "games"

    @property
    def batch_size(self) -> int:
        return max(rounds_in_batch(self.bots) // (len(self.rules.ladder) * _BATCHES_IN_ONE), 1)

    def identity(self) -> dict[str, Any]:
        return identity_of("events", self.rules, self.bots, self.seed)

    def play(self, first: int, count: int) -> Batch:
        *_, logged, game = log_games(
            self.rules, seated(self.bots), seed=self.seed, first=first, count=count
        )
        return Batch({}, {"game": game, **event_columns(logged)})


@documented
def events(
    rules: RulesLike = None,
    *,
    games: Count | None = None,
    bots: BotsLike = None,
    seed: Count | None = None,
    run: Run | None = None,
    workers: Count | None = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """List the moves of many games.

    Parameters
    ----------
    games : int or str, optional
        How many games, from game 0; by default 1,000, or all those of `run`.

    Returns
    -------
    DataFrame
        The events of each game's `replay`, with a `game` column. Words are categories.

    Examples
    --------
    >>> ts.events(games=2)["game"].nunique()
    2
    """
    usual, most = _USUAL_GAMES, MAX_COUNT
    if run is not None:
        rules, bots, seed = setting_of(run, rules=rules, bots=bots, seed=seed)
        usual = most = run.games
    rules, context = as_rules(rules), RunContext.of(seed, workers, scheduler, None)
    line_up, kept = seat_bots(bots, rules.players), KeptRows()
    games = parse_count(usual if games is None else games, "games", most=most)
    check_playable(rules)
    if games > _FEW_GAMES:
        check_games_end(rules, line_up)

    def keep(columns: Rows) -> None:
        each = len(columns["game"]) / (columns["game"][-1] - columns["game"][0] + 1)
        if columns["game"][0] == 0 and each * games > _MOST_EVENTS:
            raise InputError(
                f"{games:,} games have about {each * games / 1e6:,.0f} million events, and at most "
                f"{_MOST_EVENTS / 1e6:,.0f} million are kept in memory: ask for fewer games, "
                "or use the rows of simulate"
            )
        kept.add(columns)

    context.run(_EventJob(rules, line_up, context.seed), games, keep=keep)
    return compact_frame(kept.joined())
