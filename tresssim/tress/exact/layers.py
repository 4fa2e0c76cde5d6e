"""A layer: every state between two steps of the walk, with the hands that lead to each.

A state is the list of plans worth keeping, each with the places that it has filled. One such
pair is an *entry*, `filled << PLAN_BITS | plan`, and a state lists its entries in falling order.
"""

from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.jit.decorators import helper
from tresssim.jit.intrinsics import prefetch
from tresssim.tress.exact import limits
from tresssim.tress.exact.question import Question

PLAN_BITS = 20
PLAN_MASK = (1 << PLAN_BITS) - 1
# Counts outgrow 64 bits. All limbs but the highest leave room for a carry.
LIMB_BITS, TOP_LIMB_BITS = 56, 63
LIMB_MASK = (1 << LIMB_BITS) - 1
FULL = -1

Entries = NDArray[np.int32]


class Layer(NamedTuple):
    """The states of the walk after one step.

    A state's entries and rows run from its bound to the next state's.
    """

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
    """Ask the processor to fetch states before they are needed.

    A layer is far larger than the processor's caches.
    """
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


_ROOMY = 40_000_000  # an array of so many bytes goes back to the system when it is freed


class Memory:
    """The arrays that hold the layers.

    The layers take turns in two sets of arrays, since fresh memory is slow to come by.
    """

    def __init__(self) -> None:
        self._arrays: dict[object, NDArray[Any]] = {}

    def take(self, key: object, size: int, dtype: type) -> NDArray[Any]:
        """Take an array from this memory.

        What is never written to costs nothing, so there is room to grow.
        """
        if key not in self._arrays or len(self._arrays[key]) < size:
            roomy = max(min(2 * size, limits.MOST_LIMBS), _ROOMY // np.dtype(dtype).itemsize)
            self._arrays[key] = np.empty(max(size, roomy), dtype)
        return self._arrays[key][:size]


def _limbs(steps: int, question: Question) -> int:
    """Give enough limbs to count the hands that the cards of so many steps can make."""
    met = steps * question.decks
    bits = comb(met, min(question.cards, met // 2)).bit_length()
    return 1 + -(-max(bits - TOP_LIMB_BITS, 0) // LIMB_BITS)


def empty_layer(states: int, steps: int, question: Question, memory: Memory) -> Layer:
    """Make a layer with room for up to that many states, after so many steps."""
    limbs, turn = _limbs(steps, question), steps % 2
    slots = min(states + 1, 2 * limits.MOST_STATES)
    states = min(states, limits.MOST_STATES)
    rows = min(states * (question.cards + 1), limits.MOST_LIMBS // limbs)
    entries = min(states * limits.MOST_IN_STATE, limits.MOST_ENTRIES)
    layer = Layer(
        size=np.zeros(1, np.int64),
        bounds=memory.take(("bounds", turn), 2 * (states + 1), np.int32).reshape(-1, 2),
        entries=memory.take(("entries", turn), entries, np.int32),
        hands=memory.take(("hands", turn), rows * limbs, np.int64).reshape(-1, limbs),
        slots=memory.take("slots", slots, np.int32),
    )
    layer.bounds[:2] = layer.slots[:] = 0
    return layer


def widened(layer: Layer, limbs: int) -> Layer:
    """Give the same layer, with one limb more if it has too few."""
    if layer.hands.shape[1] == limbs:
        return layer
    hands = layer.hands[: layer.bounds[layer.size[0], 1]]
    return layer._replace(hands=np.column_stack([hands & LIMB_MASK, hands[:, -1] >> LIMB_BITS]))
