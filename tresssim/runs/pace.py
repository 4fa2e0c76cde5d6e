"""How fast a job turns out to be: that sizes its batches, and tells when it will be very slow."""

from tresssim.runs.job import Job
from tresssim.runs.progress import notices
from tresssim.runs.timing import Timed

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
        """Smaller toward the end, so that the threads finish together."""
        share = left if threads == 1 else left // (2 * threads)
        return min(max(share, self._least), self._most)

    def warn_if_slow(self, left: int, threads: int, playing_for: float) -> None:
        """`playing_for` is how long the oldest batch has been under way."""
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
    return f"{number:,.12g} {name.removesuffix('s' * (number == 1))}"
