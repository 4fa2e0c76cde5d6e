"""Playing many games: the job that workers run, and `simulate`."""

from dataclasses import dataclass
from typing import Any

from tresssim.blitz.analysis.run import Run
from tresssim.blitz.analysis.tallies import tally
from tresssim.blitz.bridge import GAME_VERSION, play_games
from tresssim.blitz.model.lineup import Bots, Lineup, Speeds, documented, line_up
from tresssim.blitz.model.rules import Rules, RulesLike
from tresssim.inputs.counts import Count
from tresssim.inputs.values import parse_truth
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.job import Batch
from tresssim.runs.rows import run_with_rows


@dataclass(frozen=True)
class BlitzJob:
    lineup: Lineup
    seed: int
    rows: bool = False
    unit = "games"

    @property
    def rules(self) -> Rules:
        return self.lineup.rules

    @property
    def batch_size(self) -> int:
        # The work in a game grows with the players and with the score that they play to.
        return 75_000 // (self.lineup.rules.players * max(self.lineup.rules.target, 75))

    def identity(self) -> dict[str, Any]:
        return {
            "kind": "blitz",
            **self.lineup.to_dict(),
            "seed": self.seed,
            "game_version": GAME_VERSION,
            "rows": self.rows,
        }

    def play(self, first: int, count: int) -> Batch:
        games, rounds, _ = play_games(self.lineup, seed=self.seed, first=first, count=count)
        # A copy, since `rounds` is the start of a buffer with room for the longest games.
        rows = {"games": games, "rounds": rounds.copy()} if self.rows else {}
        return Batch(tally(games, rounds, self.lineup.rules.players), rows)


@documented
def simulate(
    rules: RulesLike = None,
    *,
    games: Count = 10_000,
    bots: Bots = None,
    speeds: Speeds = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    rows: bool = False,
) -> Run:
    """Play whole games of Dutch Blitz.

    Parameters
    ----------
    games : int or str
        How many games, from game 0.

    Returns
    -------
    Run
        The statistics of the games.

    Examples
    --------
    >>> ts.blitz.simulate(games=20, speeds=[1, 1.2]).games
    20
    """
    rows = parse_truth(rows, "rows")
    context = RunContext.of(seed, workers, scheduler, out)
    job = BlitzJob(line_up(rules, bots, speeds), context.seed, rows)
    return Run(job.identity(), *run_with_rows(context, job, games))
