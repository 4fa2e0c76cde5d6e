import numpy as np
import pytest

from tresssim import InputError
from tresssim.inputs.counts import MAX_SEED, parse_count, parse_number, parse_seed


@pytest.mark.parametrize(
    "value",
    [
        *("1e6", "1E+06", "1_000_000", "1M", "1 m", "1000k", " +1000000 ", "1000000.0"),
        *("1,000,000", "1.000.000", "1 000 000", "1\u202f000\u00a0000", "1'000'000"),
        *(10**6, 1e6, np.int32(10**6), np.float64(1e6)),
    ],
)
def test_a_million(value):
    count = parse_count(value, "games")
    assert (count, type(count)) == (10**6, int)


@pytest.mark.parametrize(
    ("value", "meant"), [("2.5k", 2500), ("1,5M", 1_500_000), ("10,000", 10_000), ("007", 7)]
)
def test_other_counts(value, meant):
    assert parse_count(value, "games") == meant


@pytest.mark.parametrize(
    "value",
    [
        *(True, np.True_, None, [3], b"3", 2.5, float("nan"), float("inf"), 0, -1, 10**5000),
        *("", "k", "2,5", "1 2", "1,00,000", "10²", "1/1", "1e999999999", "0x10", "1__0", "1e13"),
        "1.00000000000000000000000000000001",
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_is_not_a_count(value):
    with pytest.raises(InputError, match=r"^games must be a whole number from 1 to"):
        parse_count(value, "games")


def test_a_mark_before_three_digits_may_be_ambiguous():
    with pytest.raises(InputError, match=r"ambiguous as 100\.000: write 100000"):
        parse_count("100.000", "games")
    with pytest.raises(InputError, match="ambiguous as 1,250"):
        parse_number("1,250", "speed")
    assert parse_count("3.000", "players", most=8) == 3
    assert parse_number("0,125", "speed") == 0.125


def test_seeds_keep_every_digit():
    assert parse_seed(str(MAX_SEED)) == MAX_SEED
    with pytest.raises(InputError, match="seed"):
        parse_seed(MAX_SEED + 1)


@pytest.mark.parametrize("value", [True, "nan", float("inf"), "1e999", "fast", None])
def test_what_is_not_a_number(value):
    with pytest.raises(InputError, match="speed must be a number"):
        parse_number(value, "speed")
