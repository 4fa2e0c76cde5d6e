"""How large a count may be. Limits are in work, not time, so every machine refuses the same."""

from threading import Event

from tresssim.exact.question import Question

# A unit of work is one plan carried past one card: some tens of nanoseconds.
MOST_WORK = 2_000_000_000
QUICK_WORK = 40_000_000
PYTHON_WORK = 80  # what a turn of a Python loop is charged

# The odds of holding a contract in a hand of ordinary size may take this many times more.
ORDINARY_CARDS = 16
ORDINARY_FACTOR = 4

# The first ranks of a walk foretell its size. By rank: the share of the work that may be spent.
EARLY_SHARES = (0.01, 0.01, 0.01, 0.01, 0.04, 0.12, 0.3)
TRIAL_RANKS = 4
_ALWAYS_ALLOWED = 2_500_000

# These keep each of the two layers of a walk under a gigabyte.
MOST_STATES = 8_000_000
MOST_ENTRIES = 90_000_000
MOST_LIMBS = 65_000_000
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
    return TooLargeError("2 GB of memory")


def work_limit(question: Question, *, quick: bool) -> int:
    if quick:
        return QUICK_WORK
    is_ordinary = question.depth == 0 and question.cards <= ORDINARY_CARDS
    return MOST_WORK * (ORDINARY_FACTOR if is_ordinary and question.is_mixed else 1)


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
        self._allowed = max(int(share * self._limit), _ALWAYS_ALLOWED)

    def foresee(self, work: int) -> None:
        if self._stop.is_set():
            raise StoppedError
        if self.work + work > self._allowed:
            raise TooLargeError(f"{self._limit:,} steps of work")

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.work += work
