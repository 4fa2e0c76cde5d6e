"""How large a count may be. Limits are in work, not time, so every machine refuses the same."""

from dataclasses import dataclass

from tresssim.tress.exact.question import Question

# A step of work is one plan carried past one card: some tens of nanoseconds.
MOST_WORK = 8_000_000_000
MOST_WORK_FOR_LARGE_HANDS = 2_500_000_000
LARGE_HAND = 17
QUICK_WORK = 22_000_000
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
    if question.cards >= LARGE_HAND:
        return MOST_WORK_FOR_LARGE_HANDS
    # One run among many sets starts dearer than it goes on, and its odds are always to be had.
    return MOST_WORK * (2 if question.runs == 1 and question.depth == 0 else 1)


@dataclass
class Watch:
    """What is shared between a count and the thread that waits for it."""

    must_stop: bool = False
    ranks_walked: int = 0


class Meter:
    """Follows one count, and ends it with an exception when it must not go on."""

    def __init__(self, limit: int, watch: Watch, *, trial: bool = False) -> None:
        self.work = 0
        self._limit, self._watch, self._trial = limit, watch, trial
        self._allowed = limit

    def enter_rank(self, rank: int) -> None:
        """Note that a walk of all four suits has this many ranks behind it."""
        if self._trial and rank == TRIAL_RANKS:
            raise TrialPassedError
        self._watch.ranks_walked = max(self._watch.ranks_walked, rank)
        share = EARLY_SHARES[rank] if rank < len(EARLY_SHARES) else 1
        self._allowed = max(int(share * self._limit), min(QUICK_WORK, self._limit // 4))

    def foresee(self, work: int) -> None:
        if self._watch.must_stop:
            raise StoppedError
        if self.work + work > self._allowed:
            raise TooLargeError(f"{self._limit:,} steps of work")

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.work += work
