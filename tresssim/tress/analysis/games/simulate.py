"""Whole games, with the bots seated as given."""

import warnings
from typing import Any

from tresssim.inputs.counts import Count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.values import parse_truth
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.manifest import is_same_bot
from tresssim.runs.rows import run_with_rows
from tresssim.tress.analysis.games.endless import why_endless
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.bridge.bots import bot_identity
from tresssim.tress.bridge.games import GAME_VERSION
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import BUILT_IN, Bot, BotsLike, as_given, seat_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules


class _Unasked(int):
    """A default, which can be told from the same number given by the user."""


USUAL_GAMES = _Unasked(10_000)


@documented
def simulate(
    rules: RulesLike = None,
    *,
    games: Count = USUAL_GAMES,
    bots: BotsLike = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    rows: bool = False,
) -> Run:
    """Play whole games of Tress og Flush.

    Parameters
    ----------
    games : int or str
        How many games, from game 0. Games that do not end are played only if this is given.

    Returns
    -------
    Run
        The statistics of the games.

    Examples
    --------
    >>> ts.simulate("shanghai", games=20).games
    20
    """
    rules = as_rules(rules)
    rows = parse_truth(rows, "rows")
    context = RunContext.of(seed, workers, scheduler, out)
    return play_run(
        context, rules, seat_bots(cast_of(context).unless(bots), rules.players), games, rows=rows
    )


def play_run(
    context: RunContext, rules: Rules, seated: tuple[Bot, ...], games: Count, *, rows: bool = False
) -> Run:
    job = GameJob(rules, seated, context.seed, detailed=True, seating="given", rows=rows)
    if games is USUAL_GAMES:
        refuse_unasked_endless(rules, seated)
    elif cause := why_endless(rules, seated):
        warnings.warn(cause, stacklevel=3)
    identity = job.identity() | {"rules": rules.to_dict()}
    return Run(identity, *run_with_rows(context, job, games), seated)


def refuse_unasked_endless(rules: Rules, seated: tuple[Bot, ...]) -> None:
    if cause := why_endless(rules, seated):
        raise InputError(
            f"{cause} To play such games all the same, say how many: --games 10 (games=10)."
        )


def setting_of(run: object, **given: object) -> tuple[Rules, tuple[Bot, ...], int]:
    """The rules, bots and seed that play a run's games again. None of `given` may be set too.

    Only bots that were given in Python must be given again, to a run that was loaded.
    """
    if not isinstance(run, Run):
        raise InputError(f"run must be whole games of Tress og Flush, not {shown(run)}")
    unnamed = [name for name in run.bots if name.partition(":")[0] == name and name not in BUILT_IN]
    for name, value in given.items():
        if value is not None and not (name == "bots" and unnamed):
            raise InputError(f"a run brings its own {name}: leave out one or the other")
    if run._identity["game_version"] != GAME_VERSION:
        raise InputError("this run was made by a release that plays other games from its seed")
    again: Any = given.get("bots")
    if again is None and unnamed:
        if not run._seated:
            raise InputError(
                f"this run was played by {unnamed[0]}, a bot that was given in Python: "
                f"give its bots again there, as bots=[{', '.join(run.bots)}]"
            )
        again = [as_given(bot) for bot in run._seated]
    bots = seat_bots(run.bots if again is None else again, run.rules.players)
    for bot, stored in zip(bots, run._identity["bots"], strict=True):
        if not is_same_bot(stored, bot_identity(bot)):
            raise InputError(f"the bot {bot} has changed since this run was made")
    return run.rules, bots, run.seed
