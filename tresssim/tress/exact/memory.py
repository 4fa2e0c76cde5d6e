"""Making room for the layers of a walk."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresssim.tress.exact import limits
from tresssim.tress.exact.layers import LIMB_BITS, LIMB_MASK, TOP_LIMB_BITS, Layer
from tresssim.tress.exact.question import Question

_ROOMY = 40_000_000  # an array of so many bytes goes back to the system when it is freed


class Memory:
    """The layers take turns in two sets of arrays, since fresh memory is slow to come by."""

    def __init__(self) -> None:
        self._arrays: dict[object, NDArray[Any]] = {}

    def take(self, key: object, size: int, dtype: type) -> NDArray[Any]:
        """What is never written to costs nothing, so there is room to grow."""
        if key not in self._arrays or len(self._arrays[key]) < size:
            roomy = max(min(2 * size, limits.MOST_LIMBS), _ROOMY // np.dtype(dtype).itemsize)
            self._arrays[key] = np.empty(max(size, roomy), dtype)
        return self._arrays[key][:size]


def _limbs(steps: int, question: Question) -> int:
    """Enough to count the hands that the cards of so many steps can make."""
    met = steps * question.decks
    bits = comb(met, min(question.cards, met // 2)).bit_length()
    return 1 + -(-max(bits - TOP_LIMB_BITS, 0) // LIMB_BITS)


def empty_layer(states: int, steps: int, question: Question, memory: Memory) -> Layer:
    """Room for up to that many states, after so many steps."""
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
    """The same layer, with one limb more if it has too few."""
    if layer.hands.shape[1] == limbs:
        return layer
    hands = layer.hands[: layer.bounds[layer.size[0], 1]]
    return layer._replace(hands=np.column_stack([hands & LIMB_MASK, hands[:, -1] >> LIMB_BITS]))
