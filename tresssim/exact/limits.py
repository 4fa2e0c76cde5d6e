"""How large a count may be. Limits are in work, not time, so every machine refuses the same."""

from threading import Event

from tresssim.exact.question import Question

# A step of work is one plan carried past one card: some tens of nanoseconds.
MOST_WORK = 6_000_000_000
MOST_WORK_FOR_LARGE_HANDS = 2_500_000_000
LARGE_HAND = 17
QUICK_WORK = 15_000_000
PYTHON_WORK = 80  # what a turn of a Python loop is charged

# The first ranks of a walk foretell its size. By rank: the share of the limit that may be spent.
EARLY_SHARES = (0.01, 0.01, 0.01, 0.01, 0.05, 0.15, 0.35)
TRIAL_RANKS = 4

# A walk holds two layers of states at a time, and these keep each to about a gigabyte.
MOST_STATES = 8_000_000
MOST_ENTRIES = 100_000_000
MOST_LIMBS = 70_000_000
MOST_IN_STATE = 4096
MOST_PLANS = 200_000
MOST_MOVES = 1_500_000
MOST_THREADS = 4  # counts at once


class TooLargeError(Exception):
    """The count would pass a limit, which the message names."""


class StoppedError(Exception):
    """The count was told to stop."""


class TrialPassedError(Exception):
    """A trial has seen enough of a walk to expect that it keeps within its limit."""


def out_of_memory() -> TooLargeError:
    return TooLargeError("about 2 GB of memory")


def work_limit(question: Question) -> int:
    return MOST_WORK if question.cards < LARGE_HAND else MOST_WORK_FOR_LARGE_HANDS


class Meter:
    """Follows one count, and ends it with an exception when it must not go on."""

    def __init__(self, limit: int, stop: Event, *, trial: bool = False) -> None:
        self.work = 0
        self._limit, self._stop, self._trial = limit, stop, trial
        self._allowed = limit

    def enter_rank(self, rank: int) -> None:
        """Note that a walk of all four suits has this many ranks behind it."""
        if self._trial and rank == TRIAL_RANKS:
            raise TrialPassedError
        share = EARLY_SHARES[rank] if rank < len(EARLY_SHARES) else 1
        self._allowed = min(max(int(share * self._limit), QUICK_WORK), self._limit)

    def foresee(self, work: int) -> None:
        if self._stop.is_set():
            raise StoppedError
        if self.work + work > self._allowed:
            raise TooLargeError(f"{self._limit:,} steps of work")

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.work += work
