"""Random streams (xoshiro256++), each keyed by seed, game, round and purpose.

A stream depends on nothing but its key, so results do not depend on how games are shared out
among workers, and one more draw for one purpose shifts no other.
"""

from typing import Annotated, Any, Protocol

import numpy as np

from tresssim.jit.decorators import helper

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_A = np.uint64(0xBF58476D1CE4E5B9)
_MIX_B = np.uint64(0x94D049BB133111EB)

_Word = Annotated[Any, np.uint64]


class Stream(Protocol):
    a: _Word
    b: _Word
    c: _Word
    d: _Word


@helper
def _mix(word: Any) -> Any:
    """The SplitMix64 step: a bijection that spreads every bit over the word."""
    word += _GOLDEN
    word = (word ^ (word >> np.uint64(30))) * _MIX_A
    word = (word ^ (word >> np.uint64(27))) * _MIX_B
    return word ^ (word >> np.uint64(31))


@helper
def start_stream(stream: Stream, seed: int, game: int, round_number: int, purpose: int) -> None:
    """Point a stream at the start of the sequence for this key. `purpose` is below 65,536."""
    of_seed = _mix(np.uint64(seed))
    of_game = _mix(of_seed ^ np.uint64(game))
    stream.a = _mix(of_game ^ np.uint64((round_number << 16) | purpose))
    stream.b = _mix(stream.a ^ of_seed)
    stream.c = _mix(stream.b ^ of_game)
    stream.d = _mix(stream.c)


@helper
def random_bits(stream: Stream) -> int:
    """The next 63 random bits."""
    total = stream.a + stream.d
    result = ((total << np.uint64(23)) | (total >> np.uint64(41))) + stream.a
    shifted = stream.b << np.uint64(17)
    stream.c ^= stream.a
    stream.d ^= stream.b
    stream.b ^= stream.c
    stream.a ^= stream.d
    stream.c ^= shifted
    stream.d = (stream.d << np.uint64(45)) | (stream.d >> np.uint64(19))
    return np.int64(result >> np.uint64(1))  # type: ignore[return-value]


@helper
def random_below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit` − 1, for a limit up to 32,768. The bias is under 2⁻³³."""
    return ((random_bits(stream) >> 15) * limit) >> 48


@helper
def random_fraction(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return (random_bits(stream) >> 10) * 2.0**-53
