import numpy as np
from numba import njit
from scipy.stats import chisquare

from tresssim.jit.records import new_record
from tresssim.jit.streams import Stream, random_below, random_bits, start_stream


@njit
def bits(stream, count):
    return [random_bits(stream) for _ in range(count)]


@njit
def first_draws(stream, keys, limit):
    draws = np.empty(len(keys), np.int64)
    for index, key in enumerate(keys):
        start_stream(stream, key[0], key[1], key[2], key[3])
        draws[index] = random_below(stream, limit)
    return draws


def test_the_generator_is_xoshiro256_plus_plus():
    stream = new_record(Stream)
    stream.a, stream.b, stream.c, stream.d = 1, 2, 3, 4
    reference = [41943041, 58720359, 3588806011781223, 3591011842654386]
    assert bits(stream, 4) == [word >> 1 for word in reference]


def test_neighbouring_keys_give_unrelated_streams():
    for part in range(4):
        keys = np.ones((20_000, 4), np.int64)
        keys[:, part] = np.arange(len(keys))
        draws = first_draws(new_record(Stream), keys, 12)
        pairs = np.bincount(12 * draws[::2] + draws[1::2], minlength=144)
        assert chisquare(pairs).pvalue > 0.001
