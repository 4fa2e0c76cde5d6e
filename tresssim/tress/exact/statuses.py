"""The life of a single meld, as the natural cards are met one by one.

Step `suits * i + s` meets the card of suit s in the i-th rank of the walk. A set of steps is a
bit mask. So is a set of a run's positions: bit `suits * i + s` is the i-th window in suit s.
Its tables of all that a meld can be and do are all that the walk knows of the rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.tress.exact.limits import PYTHON_WORK, Meter
from tresssim.tress.exact.question import (
    EMPTY,
    FILLED,
    SUITS,
    Question,
    WantedMeld,
    empty_run,
    room_apart,
    too_close,
)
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
    """List all that a meld can do with the copies of one card."""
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
    """Drop a status's bars, which keep nothing out once every run has started."""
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
    """List the windows with a card still to come, on which a run could start."""
    positions = _positions(question)
    suits = range(question.suits)
    return sum(at.bit << suit for at in positions for suit in suits if at.steps << suit >> step)


NEVER = 100  # a lead that no head start makes up for

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class MeldTables:
    """The statuses that a meld can have before one step, by number."""

    statuses: list[Status]
    moves: Ints  # (status, move, field of `Move`); a move that takes NEVER cards pads a row
    lead: Ints  # (a, b): the most that status a can gain on status b from here on
    renamed: Ints  # (suit order, status); only orders that keep the suits already met apart
    released: Ints  # the status without what it bars to other runs


def suit_orders(step: int, suits: int) -> dict[int, tuple[int, ...]]:
    """Number the renamings of suits that change nothing about the rest of the walk."""
    met = step % suits
    orders = enumerate(permutations(range(suits)))
    return {number: order for number, order in orders if set(order[:met]) == set(range(met))}


def _with_kin(statuses: set[Status], step: int, suits: int) -> list[Status]:
    statuses = statuses | {release(status) for status in statuses}
    orders = suit_orders(step, suits).values()
    return sorted({rename(status, order) for status in statuses for order in orders})


def _move_table(moves: list[list[Move]], following: list[Status]) -> Ints:
    numbers = {status: number for number, status in enumerate(following)}
    table = np.zeros((len(moves), max(map(len, moves)), len(Move._fields)), np.int64)
    table[:, :, 0] = NEVER
    for row, choices in zip(table, moves, strict=True):
        row[: len(choices)] = [(*move[:-1], numbers[move.status]) for move in choices]
    return table


def _last_lead(a: Status, b: Status, suits: int) -> int:
    """Give the lead of one status on another after the last step.

    At the end nothing is left to gain, but not every status is as good as another.
    """
    if suits < SUITS and not (a.started and b.started):  # another suit may yet start it
        return 0 if a == b else NEVER
    return 0 if b.owed <= a.owed else NEVER


def _leads(moves: Ints, later: Ints) -> Ints:
    """One round of a game: a moves, and b answers taking and barring nothing that a did not."""
    leads = np.zeros((len(moves), len(moves)), np.int64)
    for taken, claim, bars, position, status in moves.transpose(1, 2, 0)[..., None]:
        best = np.full_like(leads, NEVER)
        for answer in moves.transpose(1, 2, 0):
            their_taken, their_claim, their_bars, their_position, their_status = answer
            lead = later[status, their_status]
            more = their_claim & ~claim | their_bars & ~bars | their_position & ~position
            allowed = (their_taken <= taken) & (more == 0) & (lead < NEVER)
            best = np.where(allowed, np.minimum(best, lead + taken - their_taken), best)
        leads = np.where(taken < NEVER, np.maximum(leads, best), leads)
    return leads


def _tables(statuses: list[Status], step: int, suits: int, moves: Ints, lead: Ints) -> MeldTables:
    numbers = {status: number for number, status in enumerate(statuses)}
    renamed = np.zeros((factorial(suits), len(statuses)), np.int64)
    for number, order in suit_orders(step, suits).items():
        renamed[number] = [numbers[rename(status, order)] for status in statuses]
    released = np.array([numbers[release(status)] for status in statuses])
    return MeldTables(statuses, moves, lead, renamed, released)


def meld_tables(question: Question, meter: Meter) -> list[MeldTables]:
    """The tables before each step, and after the last."""
    suits = question.suits
    steps = len(question.natural_ranks) * suits
    statuses = [_with_kin({unstarted(meld) for meld in question.melds}, 0, suits)]
    moves = []
    for step in range(steps):
        choices = [list(moves_of(status, step, question)) for status in statuses[step]]
        statuses.append(
            _with_kin({move.status for row in choices for move in row}, step + 1, suits)
        )
        moves.append(_move_table(choices, statuses[-1]))
        meter.spend(moves[-1][..., 0].size ** 2 // 8 + PYTHON_WORK * len(statuses[-1]))

    lead = np.array([[_last_lead(a, b, suits) for b in statuses[-1]] for a in statuses[-1]])
    tables = [_tables(statuses[steps], steps, suits, np.zeros(0, np.int64), lead)]
    for step in reversed(range(steps)):
        lead = _leads(moves[step], lead)
        tables.append(_tables(statuses[step], step, suits, moves[step], lead))
    return tables[::-1]
