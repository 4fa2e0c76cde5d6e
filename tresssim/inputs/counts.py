"""Whole numbers as people write them."""

from decimal import Decimal, InvalidOperation

from tresssim.inputs.errors import InputError

MAX_COUNT = 10**12
MAX_SEED = 2**63 - 1
Count = int | float | str

_MULTIPLIERS = {"k": 10**3, "m": 10**6}


def parse_count(value: object, name: str, least: int = 1, most: int = MAX_COUNT) -> int:
    """A whole number from `least` to `most`.

    >>> [parse_count(text, "games") for text in ("1e6", "1_000_000", "1M")]
    [1000000, 1000000, 1000000]
    """
    text = str(value).strip().lower()
    multiplier = _MULTIPLIERS.get(text[-1:], 1)
    try:
        number = Decimal(text[:-1] if multiplier > 1 else text) * multiplier
        if least <= number <= most and number == int(number):
            return int(number)
    except (InvalidOperation, ArithmeticError):
        pass
    raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")


def parse_seed(value: object) -> int:
    return parse_count(value, "seed", least=0, most=MAX_SEED)
