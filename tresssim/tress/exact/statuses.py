"""The life of a single meld, as the natural cards are met one by one.

Step `suits * i + s` meets the card of suit s in the i-th rank of the walk. A set of steps is a
bit mask. So is a set of a run's positions: bit `suits * i + s` is the i-th window in suit s.
This is all that the walk knows of the rules.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tresssim.tress.exact.question import SUITS, Question, WantedMeld
from tresssim.tress.exact.windows import EMPTY, FILLED, empty_run, room_apart, too_close
from tresssim.tress.model.cards import ACE, RANKS

MOST_POSITIONS = SUITS * len(RANKS)  # in one mask

_RANK_CLAIM = 1 << SUITS  # the claims below it are suits
_FIRST_SUIT = sum(1 << SUITS * rank for rank in range(len(RANKS)))


class Status(NamedTuple):
    """One meld between two steps."""

    kind: str  # "" once it can take no more
    room: int  # cards that it may still take
    owed: int  # natural cards that the limits on wilds still ask of it
    started: bool = True
    wants: int = 0  # the steps whose cards it may take, once started
    claim: int = 0  # the suit or rank that it bars to the other melds
    bars: int = 0  # the positions, still open to other runs, that it keeps them out of
    # If wilds must stand apart, an open run's places: what each holds, or its rank's turn to come.
    places: tuple[int, ...] = ()


class Move(NamedTuple):
    taken: int
    claim: int
    bars: int
    position: int  # that a run starts in with this move, if it bars others
    status: Status


class _Position(NamedTuple):
    """One window of the first suit."""

    size: int
    bit: int
    steps: int
    bars: int
    places: tuple[int, ...]


def unstarted(meld: WantedMeld) -> Status:
    return Status(meld.kind, meld.size, meld.naturals, started=False)


def moves_of(status: Status, step: int, question: Question) -> Iterator[Move]:
    """All that a meld can do with the copies of one card."""
    if status.started:
        yield _move(status, 0, step, 0, question)
        takers = [(status, 0)] if status.wants >> step & 1 else []
    else:
        yield Move(0, 0, 0, 0, status)
        takers = list(_starts(status, step, question))
    most = min(status.room, question.decks) if status.kind == "set" else 1
    for taker, position in takers:
        for taken in range(1, most + 1):
            yield _move(taker, position, step, taken, question)


def rename(status: Status, order: tuple[int, ...]) -> Status:
    if len(order) == 1:
        return status
    wants, bars, claim = 0, 0, status.claim & _RANK_CLAIM
    for suit, name in enumerate(order):
        wants |= (status.wants >> suit & _FIRST_SUIT) << name
        bars |= (status.bars >> suit & _FIRST_SUIT) << name
        claim |= (status.claim >> suit & 1) << name
    return status._replace(wants=wants, claim=claim, bars=bars)


def cards_wanted(status: Status, suit: int) -> int:
    return (status.wants >> suit & _FIRST_SUIT).bit_count()


def release(status: Status) -> Status:
    """Once every run has started, nothing is left to keep a run out of."""
    return status._replace(claim=status.claim & _RANK_CLAIM, bars=0)


def _walk(question: Question) -> list[int]:
    """The natural ranks, in an order that few runs have to wait across the ends of."""
    first = ACE + 1
    if question.ace == "low" or (
        question.ace == "both" and question.is_mixed and question.runs > 1
    ):
        first = ACE
    elif question.ace == "wrap" and question.wild_rank is not None:
        first = question.wild_rank
    return sorted(question.natural_ranks, key=lambda rank: (rank - first) % len(RANKS))


@lru_cache(maxsize=16)
def _positions(question: Question) -> list[_Position]:
    turns = {rank: turn for turn, rank in enumerate(_walk(question))}
    bits = {window: 1 << question.suits * number for number, window in enumerate(question.windows)}
    positions = []
    for window, bit in bits.items():
        empty = zip(window, empty_run(window, question.wild_rank), strict=True)
        places = tuple(turns.get(place % len(RANKS), holds) for place, holds in empty)
        steps = sum(1 << question.suits * turn for turn in places if turn >= 0)
        close = (
            each for each in bits if too_close(window, each, question.barred_steps, question.ace)
        )
        positions.append(
            _Position(len(window), bit, steps, sum(map(bits.__getitem__, close)), places)
        )
    return positions


def _starts(status: Status, step: int, question: Question) -> Iterator[tuple[Status, int]]:
    """The ways for a meld to begin with the card of this step, and the position of each."""
    turn, suit = divmod(step, question.suits)
    distinct = status.kind in question.distinct
    if status.kind == "set":
        rank = (1 << question.suits) - 1 << step - suit
        yield status._replace(started=True, wants=rank, claim=distinct * _RANK_CLAIM), 0
        return
    starts = {}
    for size, bit, steps, bars, places in _positions(question):
        if size == status.room and turn in places:
            start = status._replace(
                started=True,
                wants=steps << suit >> step << step,
                claim=distinct << suit,
                bars=bars << suit,
                places=tuple(EMPTY if 0 <= at < turn else at for at in places)
                if question.wilds_apart
                else (),
            )
            starts[start, bit << suit if question.barred_steps else 0] = start.wants
    # Usually just the cards ahead matter, and a window that has all of another's is the better.
    all_differ = question.barred_steps or question.wilds_apart
    for way, wants in starts.items():
        if all_differ or not any(wants != more == wants | more for more in starts.values()):
            yield way


def _move(status: Status, position: int, step: int, taken: int, question: Question) -> Move:
    wants = status.wants >> step + 1 << step + 1
    is_set = status.kind == "set"
    room = min(status.room - taken, wants.bit_count() * (question.decks if is_set else 1))
    rank_ends = (step + 1) % question.suits == 0
    claim = status.claim & ~_RANK_CLAIM if rank_ends else status.claim
    bars = status.bars and status.bars & _open_positions(step + 1, question)
    owed, places = max(status.owed - taken, 0), status.places
    if status.wants >> step & 1:
        holds = FILLED if taken else EMPTY
        places = tuple(holds if at == step // question.suits else at for at in places)
    if room:
        after = Status(status.kind, room, owed, True, wants, claim, bars, places)
    else:
        owed = max(owed, len(places) - places.count(FILLED) - room_apart(places))
        after = Status("", 0, owed, True, 0, claim, bars)
    return Move(taken, status.claim, status.bars, position, after)


def _open_positions(step: int, question: Question) -> int:
    """Those with a card still to come, on which a run could start."""
    positions = _positions(question)
    suits = range(question.suits)
    return sum(at.bit << suit for at in positions for suit in suits if at.steps << suit >> step)
