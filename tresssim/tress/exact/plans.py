"""Plans: a status for every meld of the contract, and the steps from one plan to the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.tress.exact.layers import PLAN_BITS, Entries
from tresssim.tress.exact.limits import MOST_MOVES, MOST_PLANS, out_of_memory
from tresssim.tress.exact.question import SUITS, Question
from tresssim.tress.exact.statuses import NEVER, Ints, MeldTables, Status, cards_wanted, suit_orders


class Plans(NamedTuple):
    """The plans that can exist before one step, numbered from least room to most."""

    melds: Ints  # (plan, meld): status numbers, in rising order
    lead: Ints  # between statuses
    room: Ints  # cards that the plan may still take
    sure: Ints  # cards that it can take, whichever they are; negative if more than filling counts
    renamed: Ints  # (plan, suit order)
    marks: Ints  # (plan, suit): a number for the part that the suit plays in it
    is_used: NDArray[np.bool_]  # by some state; the walk fills this in


class Moves(NamedTuple):
    """What each plan can do at one step."""

    first: Entries  # (copies held, plan): where its moves begin
    stop: Entries
    entries: Entries  # the cards taken and the plan that follows, in falling order


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise out_of_memory()


def _hashes(values: Ints) -> Ints:
    mixed = (values + 1) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 31) * 0x3C79AC492BA7B653
    return np.asarray(mixed ^ mixed >> 29)


def _as_keys(melds: Ints) -> NDArray[np.void]:
    """One sortable value for each plan, whatever the order of its melds."""
    rows = np.sort(melds, axis=-1).astype(np.int16, order="C")
    return rows.view(f"V{2 * rows.shape[-1]}")[..., 0]


def _marks(
    melds: Ints, tables: MeldTables, renamed: Ints, orders: dict[int, tuple[int, ...]]
) -> Ints:
    """Mark each suit by the part that it plays.

    Suits that play the same part get the same mark, however the other suits are named.

    The most wanted suit has the lowest, and is met first. Any steady order makes fewer states.
    """
    marks = np.zeros((len(renamed), len(orders[0])), np.int64)
    for suit in orders[0]:
        name = min(order[suit] for order in orders.values())
        alike = [number for number, order in orders.items() if order[suit] == name]
        wanted = np.array([cards_wanted(status, suit) for status in tables.statuses])
        part = _hashes(renamed[:, alike].min(axis=1)) >> 44
        marks[:, suit] = part - (wanted[melds].sum(axis=1) << 32)
    return marks


def _sure(status: Status, question: Question) -> int:
    """An unstarted meld can take any one card, unless it must keep away from the others."""
    if status.owed or status.places or question.suits < SUITS:
        return -NEVER
    is_bound = status.kind in question.distinct or (status.kind == "run" and question.barred_steps)
    return int(not status.started and not is_bound)


def number_plans(
    melds: Ints, tables: MeldTables, step: int, question: Question
) -> tuple[Plans, Ints]:
    """Number these plans and their renamings. Also gives the number of each row of `melds`."""
    orders = suit_orders(step, question.suits)
    _, rows, row_plans = np.unique(_as_keys(melds), return_index=True, return_inverse=True)
    _check_size(len(rows), MOST_PLANS)
    keys = np.unique(_as_keys(tables.renamed[list(orders)][:, melds[rows]]))
    _check_size(len(keys), MOST_PLANS)
    plans = keys.view(np.int16).reshape(len(keys), melds.shape[1]).astype(np.int64)

    room = np.array([status.room for status in tables.statuses])[plans].sum(axis=1)
    by_room = np.argsort(room, kind="stable")
    numbers = np.argsort(by_room)
    plans = plans[by_room]

    renamed = np.zeros((len(plans), len(tables.renamed)), np.int64)
    for order in orders:
        renamed[:, order] = numbers[keys.searchsorted(_as_keys(tables.renamed[order][plans]))]
    sure = np.array([_sure(status, question) for status in tables.statuses])[plans].sum(axis=1)
    marks, is_used = _marks(plans, tables, renamed, orders), np.zeros(len(plans), np.bool_)
    numbered = Plans(plans, tables.lead, room[by_room], sure, renamed, marks, is_used)
    return numbered, numbers[keys.searchsorted(_as_keys(melds[rows]))][row_plans]


def _share_copies(melds: Ints, tables: MeldTables, decks: int) -> tuple[Ints, Ints, Ints]:
    """Every way to share a card among each plan's melds: its row, copies taken, new statuses."""
    rows = np.arange(len(melds))
    taken, claims, barred, positions = np.zeros((4, len(rows)), np.int64)
    after = np.zeros((len(melds), 0), np.int64)
    for column in melds.T:
        more, claim, bars, position, status = tables.moves[column[rows]].transpose(2, 0, 1)
        clash = claims[:, None] & claim | barred[:, None] & position | positions[:, None] & bars
        allowed = (taken[:, None] + more <= decks) & (clash == 0)
        kept = np.nonzero(allowed)[0]
        _check_size(len(kept), MOST_MOVES)
        rows = rows[kept]
        taken, claims = taken[kept] + more[allowed], claims[kept] | claim[allowed]
        barred, positions = barred[kept] | bars[allowed], positions[kept] | position[allowed]
        after = np.column_stack([after[kept], status[allowed]])
    return rows, taken, after


def _list_moves(source: Ints, taken: Ints, target: Ints, plans: int, decks: int) -> Moves:
    move, copies = np.nonzero(taken[:, None] <= np.arange(decks + 1))
    last = (decks + 1 << PLAN_BITS) - 1
    entries = taken[move] << PLAN_BITS | target[move]
    keys = np.unique((copies * plans + source[move]) * (last + 1) + last - entries)
    rows, entries = np.divmod(keys, last + 1)
    bounds = rows.searchsorted(np.arange((decks + 1) * plans + 1))
    first, stop = (each.reshape(decks + 1, plans) for each in (bounds[:-1], bounds[1:]))
    return Moves(*(each.astype(np.int32) for each in (first, stop, last - entries)))


def advance_plans(
    plans: Plans, tables: list[MeldTables], step: int, question: Question
) -> tuple[Moves, Plans]:
    """The moves of the plans in use, and the plans that they lead to."""
    in_use = np.flatnonzero(plans.is_used)
    rows, taken, after = _share_copies(plans.melds[in_use], tables[step], question.decks)
    later = tables[step + 1]

    # With every run started, the suits and positions that they took no longer matter.
    waiting = np.array([status.kind == "run" and not status.started for status in later.statuses])
    after = np.where(waiting[after].any(axis=1, keepdims=True), after, later.released[after])

    unpayable = np.array([max(status.owed - status.room, 0) for status in later.statuses])
    alive = unpayable[after].sum(axis=1) <= question.depth
    following, target = number_plans(after[alive], later, step + 1, question)
    source = in_use[rows[alive]]
    return _list_moves(source, taken[alive], target, len(plans.melds), question.decks), following
