"""Finding what makes a game even: a speed, or a size of Blitz pile."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf, log, log2
from typing import Any

import pandas as pd

from tresssim.blitz.analysis.run import Run, table_statistics, win_shares
from tresssim.blitz.analysis.simulate import BlitzJob
from tresssim.blitz.model.lineup import Bots, Lineup, Speeds, line_up
from tresssim.blitz.model.rules import Rules, blitz_pile_sizes
from tresssim.inputs.errors import InputError
from tresssim.runs.context import RunContext
from tresssim.runs.job import Tallies
from tresssim.stats.intervals import Estimate, floats

EVEN = 0.5
_STEPS_TO_DOUBLE = 12  # the speeds that are tried lie 6% apart,
FASTEST_TRIED = 4  # from a quarter to four times the opponent's
_MOST_STEPS = round(_STEPS_TO_DOUBLE * log2(FASTEST_TRIED))


def even_speed(win_share: Callable[[float], Estimate], guess: float = 1) -> Estimate:
    """The speed at which a player wins half the games; 0 or infinity if it is out of reach.

    The interval holds the speeds at which the win share's own interval holds one half, so it has
    the same confidence. `win_share` is asked about a speed more than once, and should remember.
    """
    start = round(_STEPS_TO_DOUBLE * log2(guess)) if 0 < guess < inf else 0
    start = max(1 - _MOST_STEPS, min(start, _MOST_STEPS))

    def crossing(part: int) -> float:
        return _crossing(lambda step: float(win_share(_speed_at(step))[part]), start)

    value, by_low, by_high = map(crossing, range(3))
    return Estimate(floats(value), floats(min(by_high, value)), floats(max(by_low, value)))


def even_pile(win_share: Callable[[int], float], largest: int, guess: int) -> int:
    """The size, from 1 to `largest`, that comes nearest to an even game. Smaller piles win more."""
    size = guess
    while size < largest and win_share(size) > EVEN:
        size += 1
    while size > 1 and win_share(size) < EVEN:
        size -= 1
    return min(size, min(size + 1, largest), key=lambda each: abs(win_share(each) - EVEN))


def _speed_at(step: float) -> float:
    return float(2 ** (step / _STEPS_TO_DOUBLE))


def _crossing(share_at: Callable[[int], float], step: int) -> float:
    """Walk to the two steps between which a rising share passes one half, and interpolate."""
    while share_at(step) < EVEN:
        if step == _MOST_STEPS:
            return inf
        step += 1
    while share_at(step - 1) >= EVEN:
        step -= 1
        if step == -_MOST_STEPS:
            return 0
    # The log odds of winning are very nearly a straight line in the log of the speed.
    below, above = _log_odds(share_at(step - 1)), _log_odds(share_at(step))
    return _speed_at(step - above / (above - below))


def _log_odds(share: float) -> float:
    share = min(max(share, 0.01), 0.99)  # a tiny run may win every game, or none
    return log(share / (1 - share))


FASTER = 1.1
CHILD = 0.8
POST_PILES = (5, 3)

Row = dict[str, Any]


@dataclass
class Study:
    """Plays what the questions need, and each table of players only once."""

    context: RunContext
    rules: Rules
    games: int
    _played: dict[tuple[Lineup, int, int], Tallies] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.rules.players != 2 or len(set(blitz_pile_sizes(self.rules))) > 1:
            raise InputError(
                "the report is about two players with equal Blitz piles: "
                "use simulate or compare for other tables"
            )
        self.rules = self.rules.replace(blitz_pile=self.full_pile)

    @property
    def full_pile(self) -> int:
        return blitz_pile_sizes(self.rules)[0]

    @property
    def games_played(self) -> int:
        return sum(games for _, games, _ in self._played)

    def play(
        self,
        rules: Rules,
        bots: Bots = None,
        speeds: Speeds = None,
        *,
        games: int | None = None,
        fresh: bool = False,
    ) -> Tallies:
        """`fresh` plays other deals, to confirm what was chosen on the usual ones."""
        context = self.context.next_seed() if fresh else self.context
        job = BlitzJob(line_up(rules, bots, speeds), context.seed)
        key = job.lineup, games or self.games, context.seed
        if key not in self._played:
            name = hashlib.sha256(json.dumps(job.identity()).encode()).hexdigest()[:16]
            self._played[key] = context.within(name).run(job, key[1])
        return self._played[key]

    def run(self, rules: Rules) -> Run:
        return Run(BlitzJob(line_up(rules), self.context.seed).identity(), self.play(rules))

    def table(self, rows: Iterator[Row], games: int | None = None) -> pd.DataFrame:
        return pd.DataFrame(rows).assign(n=games or self.games, unit="games")


def wins_of(tallies: Tallies, seat: int = 0) -> Estimate:
    return win_shares(tallies)[seat].estimate()


def measure(tallies: Tallies, metric: str) -> Estimate:
    return table_statistics(tallies)[metric].estimate()


def child_plays(study: Study, rules: Rules, speed: float, size: int, **how: Any) -> Tallies:
    return study.play(rules.replace(blitz_pile=[size, study.full_pile]), speeds=[speed, 1], **how)


def pile_for_child(study: Study, rules: Rules, speed: float, guess: int, games: int) -> int:
    def win_share(size: int) -> float:
        return float(wins_of(child_plays(study, rules, speed, size, games=games)).value)

    return even_pile(win_share, study.full_pile, guess)
