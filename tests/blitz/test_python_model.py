"""The engine and the benchmark's plain-Python model play the same rounds, to the millisecond."""

import pytest

from benchmarks.blitz_python import play_round
from tests.blitz.tables import random_table
from tresssim.blitz.bridge import play_games
from tresssim.blitz.model.lineup import line_up

WORD = 2**64 - 1


def mix(word):
    word = (word + 0x9E3779B97F4A7C15) & WORD
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & WORD
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & WORD
    return word ^ word >> 31


def rotate(word, bits):
    return (word << bits | word >> (64 - bits)) & WORD


def fractions(seed, game, round_number, purpose):
    """The engine's stream for this key."""
    of_seed = mix(seed)
    of_game = mix(of_seed ^ game)
    a = mix(of_game ^ (round_number << 16 | purpose))
    b = mix(a ^ of_seed)
    c = mix(b ^ of_game)
    d = mix(c)
    while True:
        yield (((rotate((a + d) & WORD, 23) + a) & WORD) >> 11) * 2.0**-53
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ (b << 17 & WORD), rotate(d, 45)


def streams(*key):
    return lambda purpose: fractions(*key, purpose).__next__


@pytest.mark.parametrize("tables", [range(start, start + 50) for start in (0, 50, 100)], ids=str)
def test_both_play_the_same_rounds(tables):
    for number in tables:
        table = random_table(number)
        lineup = line_up(table["rules"], table["bots"], table["speeds"])
        rounds = play_games(lineup, seed=number, first=7, count=2).rounds
        for rows in rounds.reshape(-1, lineup.rules.players)[:4]:
            key = number, int(rows["game"][0]), int(rows["round"][0])
            expected = rows["points"].tolist(), rows["milliseconds"][0]
            assert play_round(lineup, streams(*key)) == expected, key
