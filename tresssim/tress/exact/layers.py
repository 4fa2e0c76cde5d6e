"""A layer: every state between two steps of the walk, with the hands that lead to each.

A state is the list of plans worth keeping, each with the places that it has filled. One such
pair is an *entry*, `filled << PLAN_BITS | plan`, and a state lists its entries in falling order.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.jit.decorators import helper
from tresssim.jit.intrinsics import prefetch

PLAN_BITS = 20
PLAN_MASK = (1 << PLAN_BITS) - 1
# Counts outgrow 64 bits. All limbs but the highest leave room for a carry.
LIMB_BITS, TOP_LIMB_BITS = 56, 63
LIMB_MASK = (1 << LIMB_BITS) - 1
FULL = -1

Entries = NDArray[np.int32]


class Layer(NamedTuple):
    """A state's entries and rows run from its bound to the next state's."""

    size: NDArray[np.int64]  # one number: the states so far
    bounds: Entries  # (state, 2): where its entries begin, and where its rows do
    entries: Entries
    # (row, limb): a state's hands, from the fewest cards that lead to it, to the most that leave
    # its best plan any hope
    hands: NDArray[np.int64]
    slots: Entries  # a hash table of state + 1


@helper
def first_slot(layer: Layer, entries: Entries, first: int, count: int) -> int:
    code = 0
    for index in range(first, first + count):
        code = (code + entries[index] + 1) * 0x2545F4914F6CDD1D
    slot = (code >> 32 & 0xFFFF_FFFF) * len(layer.slots) >> 32
    prefetch(layer.slots, slot)
    return slot


@helper
def fetch_states(layer: Layer, slots: Entries, count: int) -> None:
    """A layer is far larger than the processor's caches."""
    for index in range(count):
        prefetch(layer.bounds, 2 * layer.slots[slots[index]] - 2)
    for index in range(count):
        state = max(layer.slots[slots[index]] - 1, 0)
        prefetch(layer.entries, layer.bounds[state, 0])
        prefetch(layer.entries, layer.bounds[state + 1, 0] - 1)
        prefetch(layer.hands, (layer.bounds[state + 1, 1] - 1) * layer.hands.shape[1])


@helper
def find_state(layer: Layer, slot: int, entries: Entries, first: int, count: int, rows: int) -> int:
    """The number of the state with these entries, which is added if it is new; or FULL."""
    while layer.slots[slot]:
        state = layer.slots[slot] - 1
        known = layer.bounds[state, 0]
        if layer.bounds[state + 1, 0] - known == count:
            differences = 0
            for index in range(count):
                differences |= layer.entries[known + index] ^ entries[first + index]
            if not differences:
                return int(state)
        slot = (slot or len(layer.slots)) - 1

    state = layer.size[0]
    known, row = layer.bounds[state, 0], layer.bounds[state, 1]
    is_full = state + 1 == len(layer.bounds) or known + count > len(layer.entries)
    if is_full or row + rows > len(layer.hands):
        return FULL
    for index in range(count):
        layer.entries[known + index] = entries[first + index]
    layer.bounds[state + 1, 0] = known + count
    layer.bounds[state + 1, 1] = row + rows
    layer.slots[slot] = state + 1
    layer.size[0] += 1
    return int(state)


@helper
def add_hands(
    old: Layer, source: int, new: Layer, target: int, rows: int, ways: int, is_first: bool
) -> None:
    """Add the source's first rows, so many times over, to the target's last."""
    taken, given = old.bounds[source, 1], new.bounds[target + 1, 1] - rows
    top, kept = new.hands.shape[1] - 1, 0 if is_first else -1
    for row in range(rows):
        carry = 0
        for limb in range(top + 1):
            carry += (new.hands[given + row, limb] & kept) + ways * old.hands[taken + row, limb]
            new.hands[given + row, limb] = carry & LIMB_MASK if limb < top else carry
            carry >>= LIMB_BITS
