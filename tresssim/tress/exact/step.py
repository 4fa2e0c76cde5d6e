"""The compiled step of the walk: meet one more card, in many states at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.jit.decorators import helper, kernel
from tresssim.jit.intrinsics import popcount
from tresssim.tress.exact.layers import (
    FULL,
    PLAN_BITS,
    PLAN_MASK,
    Entries,
    Layer,
    add_hands,
    fetch_states,
    find_state,
    first_slot,
)
from tresssim.tress.exact.plans import Moves, Plans
from tresssim.tress.exact.statuses import NEVER, Ints

LEAD_BITS = 22  # the cache of leads has at most this many bits of address
UNKNOWN = -1
CALL_WORK = 2_000_000  # the kernel returns after this much, so that a count can be stopped
STATE_WORK = 20 * CALL_WORK  # no single state may take more


class Draw(NamedTuple):
    """Some copies of the step's card, added to hands that hold the same number of cards."""

    copies: int
    ways: int  # to choose them
    cards_left: int  # afterwards
    least_filled: int  # a plan with less has left too many cards unused
    least_reach: int  # a plan that cannot fill this many needs more wilds than there are
    suits_met: int  # of this rank, afterwards


class Scratch(NamedTuple):
    entries: Entries  # of the state being made
    # The states that are made, and wait for their places in the layer to be fetched:
    made: Entries  # their entries
    ends: Entries
    sources: Entries
    slots: Entries
    known_leads: NDArray[np.int8]  # by pair of plans; UNKNOWN until it is asked for
    known_pairs: NDArray[np.int16]  # the pair's high bits, where pairs have to share
    matching: Ints
    work: Ints  # one number: the work done in this call


@helper
def _insert(entries: Entries, count: int, entry: int) -> None:
    """Add an entry to the first `count`, keeping their falling order."""
    while count > 0 and entries[count - 1] < entry:
        entries[count] = entries[count - 1]
        count -= 1
    entries[count] = entry


@helper
def _make_moves(
    old: Layer, state: int, moves: Moves, draw: Draw, room: Ints, entries: Entries
) -> int:
    """Let every plan of a state make each of its moves. Gives the number of entries, or FULL."""
    count = 0
    for index in range(old.bounds[state, 0], old.bounds[state + 1, 0]):
        entry = old.entries[index]
        plan = entry & PLAN_MASK
        for move in range(moves.first[draw.copies, plan], moves.stop[draw.copies, plan]):
            moved = (entry & ~PLAN_MASK) + moves.entries[move]
            filled = moved >> PLAN_BITS
            if filled < draw.least_filled:
                break
            if filled < draw.least_reach and filled + room[moved & PLAN_MASK] < draw.least_reach:
                continue
            if count == len(entries):
                return FULL
            _insert(entries, count, moved)
            count += 1
    return count


@helper
def _match_melds(melds: Ints, lead: Ints, a: int, b: int, least: Ints) -> int:
    """Plan a's lead on plan b when each meld of b shadows one of a, paired as best they can be."""
    count = melds.shape[1]
    least[0] = 0
    for paired in range(1, 1 << count):
        status = melds[a, popcount(paired) - 1]
        best = NEVER
        for meld in range(count):
            if paired >> meld & 1:
                best = min(best, least[paired ^ 1 << meld] + lead[status, melds[b, meld]])
        least[paired] = best
    return int(least[(1 << count) - 1])


@helper
def _drop_dominated(plans: Plans, count: int, cards_left: int, scratch: Scratch) -> int:
    """Keep only the entries that might yet overtake all before them. Gives how many, or FULL."""
    entries, known_leads, room = scratch.entries, scratch.known_leads, plans.room
    is_shared = len(room) * len(room) > len(known_leads)
    kept = 0
    assured = -1  # what some kept entry will fill, should all the cards that are left come
    for index in range(count):
        filled, plan = entries[index] >> PLAN_BITS, entries[index] & PLAN_MASK
        if filled + min(room[plan], cards_left) <= assured:
            continue
        for rival in range(kept):
            other = entries[rival] & PLAN_MASK
            behind = (entries[rival] >> PLAN_BITS) - filled
            pair = plan * len(room) + other
            slot, tag = pair & len(known_leads) - 1, pair >> LEAD_BITS
            lead = UNKNOWN if is_shared and scratch.known_pairs[slot] != tag else known_leads[slot]
            if lead > behind or (is_shared and room[plan] - room[other] > behind):
                continue
            if lead == UNKNOWN:
                lead = _match_melds(plans.melds, plans.lead, plan, other, scratch.matching)
                known_leads[slot], scratch.known_pairs[slot] = lead, tag
                scratch.work[0] += plans.melds.shape[1] << plans.melds.shape[1] >> 4
                if scratch.work[0] > STATE_WORK:
                    return FULL
            if lead <= behind:
                break
        else:
            entries[kept] = entries[index]
            kept += 1
            assured = max(assured, filled + plans.sure[plan])
    return kept


@helper
def _name_suits(plans: Plans, count: int, suits_met: int, scratch: Scratch) -> None:
    """Rename the suits in the order of their marks, so that like states become equal."""
    entries, marks = scratch.entries, plans.marks
    if marks.shape[1] == 1:
        return
    # Suits already met in this rank stay ahead of the others.
    a, b, c, d = 0, (suits_met == 1) << 61, (0 < suits_met <= 2) << 61, (suits_met > 0) << 61
    for index in range(count):
        weight, plan = 2 * (entries[index] >> PLAN_BITS) + 1, entries[index] & PLAN_MASK
        a, b = a + weight * marks[plan, 0], b + weight * marks[plan, 1]
        c, d = c + weight * marks[plan, 2], d + weight * marks[plan, 3]
    # Its place among the permutations.
    order = 6 * (int(b < a) + (c < a) + (d < a)) + 2 * (int(c < b) + (d < b)) + (d < c)
    if order:
        for index in range(count):
            plan = entries[index] & PLAN_MASK
            _insert(entries, index, entries[index] - plan + plans.renamed[plan, order])


@kernel
def drop_idle_moves(moves: Moves, plans: Plans, cards: int, scratch: Scratch) -> int:
    """Drop each move that another of the same plan does as well as. Gives the work done."""
    work = 0
    for copies in range(len(moves.first)):
        for plan in range(moves.first.shape[1]):
            first = moves.first[copies, plan]
            count = moves.stop[copies, plan] - first
            if not 1 < count <= len(scratch.entries) or work > CALL_WORK:
                continue
            for index in range(count):
                scratch.entries[index] = moves.entries[first + index]
            scratch.work[0] = count
            kept = _drop_dominated(plans, count, cards, scratch)
            work += scratch.work[0]
            if kept != FULL:
                moves.stop[copies, plan] = first + kept
                for index in range(kept):
                    moves.entries[first + index] = scratch.entries[index]
    return work


@helper
def _put_away(old: Layer, waiting: int, draw: Draw, new: Layer, scratch: Scratch) -> bool:
    """Enter the states that are made in the new layer. False if it has no room."""
    fetch_states(new, scratch.slots, waiting)
    first = 0
    for index in range(waiting):
        count, known = scratch.ends[index] - first, new.size[0]
        slack = (scratch.made[first] >> PLAN_BITS) - draw.least_filled
        rows = min(slack, draw.cards_left) + 1
        target = find_state(new, scratch.slots[index], scratch.made, first, count, rows)
        if target == FULL:
            return False
        add_hands(old, scratch.sources[index], new, target, rows, draw.ways, target == known)
        first += count
    return True


@kernel
def meet_card(
    old: Layer, start: int, stop: int, draw: Draw, moves: Moves, plans: Plans, new: Layer,
    scratch: Scratch,
) -> int:  # fmt: skip
    """Carry states from `start` on into the new layer. Gives where it stopped, or FULL.

    Draws must come in order of falling `cards_left`, as the first to reach a state sizes it.
    A state with no plan left goes no further.
    """
    scratch.work[0] = 0
    while start < stop and scratch.work[0] <= CALL_WORK:
        waiting = made = 0
        while start < stop and waiting < len(scratch.ends) and made <= len(scratch.entries):
            count = _make_moves(old, start, moves, draw, plans.room, scratch.entries)
            scratch.work[0] += 4 + count + count * count // 128
            if count > 1:
                count = _drop_dominated(plans, count, draw.cards_left, scratch)
            if count == FULL:
                return FULL
            if count:
                _name_suits(plans, count, draw.suits_met, scratch)
                for index in range(count):
                    scratch.made[made + index] = scratch.entries[index]
                    plans.is_used[scratch.entries[index] & PLAN_MASK] = True
                scratch.slots[waiting] = first_slot(new, scratch.made, made, count)
                scratch.sources[waiting], scratch.ends[waiting] = start, made + count
                waiting, made = waiting + 1, made + count
            start += 1
        if not _put_away(old, waiting, draw, new, scratch):
            return FULL
    return start
