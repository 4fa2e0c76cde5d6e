"""Playing a line-up in all its seatings, as the experiments on rules and bots do."""

from math import ceil
from typing import NamedTuple

from tresssim.inputs.errors import InputError
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.bridge.games import expect_games
from tresssim.tress.model.bots import DEFAULT_BOT, Bot, BotsLike, seat_bots
from tresssim.tress.model.rules import Rules

DEFAULT_GAMES = 20_000


class Cast(NamedTuple):
    """The bots that play where none are named."""

    usual: str
    good: tuple[str, str]  # the weaker and the stronger, for a range of good players

    @property
    def quick(self) -> tuple[str, ...]:
        """Weakest first."""
        return "casual", "plain", *self.good

    def unless(self, named: BotsLike) -> BotsLike:
        return self.usual if named is None else named


def cast_of(context: RunContext) -> Cast:
    """Get ready to play games in this context, and give its bots.

    A folder that release 0.1 stored with its default bot keeps that release's bots.
    """
    # A cluster's workers compile for themselves.
    expect_games(context.threads if context.scheduler is None else 1)
    if "steady" in context.old_bots:
        return Cast("steady", ("steady", "sharp"))
    return Cast(DEFAULT_BOT, ("sharp", "adept"))


def play_line_up(
    context: RunContext,
    name: str,
    rules: Rules,
    bots: tuple[Bot, ...],
    games: int,
    *,
    detailed: bool = False,
    without_stalls: bool = False,
) -> GameStatistics:
    """So many games, rounded up to give the last deal all its seatings."""
    job = GameJob(rules, bots, context.seed, detailed, without_stalls=without_stalls)
    return play_deals(context, name, job, ceil(games / job.seatings))


def play_deals(context: RunContext, name: str, job: GameJob, deals: int) -> GameStatistics:
    """`name` labels the progress bar and the stored work."""
    check_games_end(job.rules, job.bots)
    tallies = context.within(name).run(job, deals, name)
    played = GameStatistics(job.rules, tuple(map(str, job.bots)), job.seatings, tallies)
    context.games_played.append(played.games)
    return played


def scaled_down(games: int, divisor: int) -> int:
    """The size of a side experiment."""
    return ceil(games / divisor)


def adjustable(bot: Bot) -> Bot:
    """The bot for an experiment that sets parameters: the default stands in for one without."""
    return bot if bot.parameters else Bot(DEFAULT_BOT)


def is_playable(rules: Rules, bots: BotsLike = None) -> bool:
    """Whether games can be played, and these bots bring them to an end."""
    try:
        check_games_end(rules, seat_bots(bots, rules.players))
    except InputError:
        return False
    return True
