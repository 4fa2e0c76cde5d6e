"""Input of every kind for Hypothesis, with much that is nearly right."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

WORDS = [
    *("0", "1", "2", "3", "8", "40", "-1", "2.5", "1e3", "nan", "inf", "true", "none", "low"),
    *("half", "A", "wild", "tress", "run13", "steady", "max_buys", "players", "0..3", "²", "٣"),
    *",;=.:+[]{}\"'#\\\n\0♥æ\ud800",
]
ODD_VALUES = [10**30, 10**5000, 1j, Fraction(1, 2), Decimal("NaN"), Decimal(2), b"2", object]
NUMPY_VALUES = [np.int8(2), np.float32(2.5), np.True_, np.array(2), np.ones(3), np.ones((2, 2))]


def joined(pieces):
    return st.builds(
        str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(pieces), max_size=7)
    )


texts = st.sampled_from(WORDS) | joined(WORDS) | st.text(max_size=10)
_odd = [*ODD_VALUES, *NUMPY_VALUES]
# By number, as Hypothesis cannot print an integer of 5,000 digits.
_single = st.integers(0, len(_odd) - 1).map(lambda at: _odd[at])
_single |= texts | st.none() | st.booleans() | st.integers(-2, 45) | st.floats()
anything = _single | st.recursive(
    _single,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(texts | st.integers(0, 3), inner, max_size=2)
    ),
    max_leaves=5,
)
