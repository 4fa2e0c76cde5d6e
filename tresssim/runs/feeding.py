"""The one loop that feeds a job's batches to a pool, sized by how fast the job turns out to be."""

from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from tresssim.runs.job import Batch, Job, Rows, Tallies, add_tallies
from tresssim.runs.pools import Pool, Timed
from tresssim.runs.progress import keep_alive, notices

# Sizes go by CPU time, which other threads and programs do not stretch. The looser bound on real
# time is for a bot that sleeps or waits.
BATCH_CPU_SECONDS = 0.25
BATCH_SECONDS = 2.0
LEAST_CPU_SECONDS = 0.05  # no smaller batch is worth its overhead
# A batch this short was mostly overhead, and understates the pace about so many times.
_SHORT_SECONDS, _GROWTH = 0.02, 4

SLOW_UNIT_SECONDS = 0.02  # some fifty times a usual game
JUDGE_AFTER_SECONDS = 3.0
LONG_WAIT_SECONDS = 20.0

_SPANS = {"years": 365 * 86400, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_TICK = 1e-6  # a coarse clock may show no time at all


class Pace:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._notices = notices()
        self._most = self._least = 1  # until something is known, a unit may take minutes
        self.units = 0
        self.seconds = 0.0

    def note(self, units: int, timed: Timed) -> None:
        self.units += units
        self.seconds += timed.seconds
        units *= _GROWTH if timed.seconds < _SHORT_SECONDS else 1
        per_cpu_second = units / (timed.cpu_seconds + _TICK)
        per_second = units / (timed.seconds + _TICK)
        most = min(per_cpu_second * BATCH_CPU_SECONDS, per_second * BATCH_SECONDS)
        self._most = max(min(int(most), self._job.batch_size), 1)
        self._least = max(int(per_cpu_second * LEAST_CPU_SECONDS), 1)

    def batch_size(self, left: int, threads: int) -> int:
        """Size the next batch: smaller toward the end, so that the threads finish together."""
        share = left if threads == 1 else left // (2 * threads)
        return min(max(share, self._least), self._most)

    def warn_if_slow(self, left: int, threads: int, playing_for: float) -> None:
        """Warn if the job will take very long.

        `playing_for` is how long the oldest batch has been under way.
        """
        seconds = self.seconds / self.units if self.units else playing_for
        wait = seconds * -(-left // threads)
        is_known = (self.seconds or playing_for) >= JUDGE_AFTER_SECONDS
        if not is_known or seconds < SLOW_UNIT_SECONDS or wait < LONG_WAIT_SECONDS:
            return
        unit, about = self._job.unit, "about" if self.units else "over"
        self._notices.say(
            about,
            f"This is slow: one {unit.removesuffix('s')} takes {about} {_in_words(seconds)}, "
            f"so expect {about} {_in_words(wait)} for {left:,} {unit}.",
        )
        if cause := getattr(self._job, "why_slow", ""):
            self._notices.say("cause", cause)


def _in_words(seconds: float) -> str:
    """
    >>> [_in_words(seconds) for seconds in (0.0312, 1.0, 3.26, 100, 5400, 4e5, 1e12)]
    ['0.031 seconds', '1 second', '3.3 seconds', '100 seconds', '90 minutes', '4.6 days', \
'32,000 years']
    """
    name = next((name for name, span in _SPANS.items() if seconds >= 2 * span), "seconds")
    number = float(f"{seconds / _SPANS[name]:.2g}")
    return f"{number:,.12g} {name.removesuffix('s') if number == 1 else name}"


SAMPLE_SECONDS = 2.0

Played = Generator[tuple[range, Batch], None, None]
Advance = Callable[[int], None]
Keep = Callable[[Rows], None] | None


class Feeder:
    def __init__(self, job: Job, pool: Pool) -> None:
        self.job = job
        self.expected = 0  # units still to be played, if more than those asked for at a time
        self._pool = pool
        self._pace = Pace(job)

    def batches(
        self, units: range, advance: Advance = keep_alive, seconds: float | None = None
    ) -> Played:
        """Give these units in batches, in order, or those that begin within so many seconds."""
        pool, pace = self._pool, self._pace
        under_way: deque[tuple[range, Any]] = deque()
        self.expected = max(self.expected, len(units))
        while units or under_way:
            while units and len(under_way) < (pool.capacity() if pace.units else pool.threads()):
                size = pace.batch_size(len(units), pool.threads())
                under_way.append((units[:size], pool.submit(self.job, units[:size])))
                units = units[size:]
            timed = pool.collect(under_way[0][1])
            if timed is None:
                advance(0)
            else:
                played, _ = under_way.popleft()
                pace.note(len(played), timed)
                self.expected -= len(played)
                advance(len(played))
                yield played, timed.batch
            pace.warn_if_slow(self.expected, pool.threads(), pool.playing_for())
            if seconds is not None and pace.seconds > seconds:
                units = range(0)

    def sum(self, units: range, advance: Advance = keep_alive, keep: Keep = None) -> Tallies:
        return _added(self.batches(units, advance), keep)[1]

    def sample(self, most: int) -> tuple[int, Tallies]:
        """How many of the first units it played, which is fewer if they are slow, and their sum."""
        return _added(self.batches(range(most), seconds=SAMPLE_SECONDS))


def _added(batches: Played, keep: Keep = None) -> tuple[int, Tallies]:
    count = 0
    total: Tallies = {}
    with closing(batches):
        for units, batch in batches:
            count += len(units)
            add_tallies(total, batch.tallies)
            if keep:
                keep(batch.rows)
    return count, total
