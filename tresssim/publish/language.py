"""Sentences and numbers in English and Norwegian Bokmål."""

import math
import tomllib
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from tresssim.inputs.errors import unknown

LANGUAGES = ("en", "nb")
NO_BREAK = "\u00a0"
_COMMON = Path(__file__).parent / "wording"


def parse_language(lang: object) -> str:
    code = str(lang).strip().lower()
    code = "nb" if code == "no" else code
    if code not in LANGUAGES:
        raise unknown("language", str(lang), LANGUAGES)
    return code


@cache
def read_wording(folder: Path, lang: str) -> dict[str, str]:
    """The sentences of `<lang>.toml` in a folder, under dotted keys."""

    def flat(table: dict[str, Any], prefix: str) -> Iterable[tuple[str, str]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flat(value, f"{prefix}{key}.")
            else:
                yield prefix + key, value

    return dict(flat(tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8")), ""))


class Language:
    """Call it with a key for a sentence; its methods write numbers. All of it is plain text.

    >>> say = Language("nb")
    >>> say.number(-0.5, 2), say.listing(["a", "b", "c"])
    ('−0,50', 'a, b og c')
    """

    def __init__(self, lang: str, wording: Path = _COMMON) -> None:
        self.code = parse_language(lang)
        self._sentences = read_wording(_COMMON, self.code) | read_wording(wording, self.code)

    def __call__(self, key: str, /, **values: object) -> str:
        return self._sentences[key].format(**values)

    def __contains__(self, key: str) -> bool:
        return key in self._sentences

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        if not math.isfinite(value):
            return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
        digits = f"{abs(value):,.{decimals}f}"
        if self.code == "nb":
            digits = digits.replace(",", NO_BREAK).replace(".", ",")
        if round(value, decimals) == 0:
            return digits
        return ("−" if value < 0 else "+" if signed else "") + digits

    def short(self, value: float, *, signed: bool = False) -> str:
        """With no more decimals than it needs, for axes and settings."""
        decimals = len(f"{value:.8f}".rstrip("0").partition(".")[2])
        return self.number(value, decimals, signed=signed)

    def percent(self, share: float, decimals: int | None = None) -> str:
        """Without `decimals`, as short as it can be."""
        digits = self.short(100 * share) if decimals is None else self.number(100 * share, decimals)
        return self("percent", number=digits) if math.isfinite(share) else digits

    def one_in(self, chance: float, digits: int = 3) -> str:
        """
        >>> Language("en").one_in(4.708e-5).split()
        ['1', 'in', '21,200']
        """
        decimals = digits - 1 - math.floor(math.log10(1 / chance))
        return self("one_in", number=self.number(round(1 / chance, decimals), max(decimals, 0)))

    def count(self, count: float, unit: str) -> str:
        """A number with its noun, from the keys `units.<unit>.one` and `.many`."""
        noun = self(f"units.{unit}.{'one' if count == 1 else 'many'}")
        return f"{self.short(count)}{NO_BREAK}{noun}"

    def mean(
        self,
        value: float,
        low: float,
        high: float,
        *,
        interval: bool = False,
        most: int = 2,
        unit: str = "",
    ) -> str:
        """An estimate with the decimals that its interval supports, up to `most`.

        >>> Language("en").mean(6.234, 6.17, 6.31, interval=True, most=1, unit="turns")
        '6.2 turns (6.2 to 6.3)'
        """
        write = partial(self.number, decimals=decimals_for(low, high, most=most))
        return self._estimate(write, value, low, high, interval, unit)

    def share(self, value: float, low: float, high: float, *, interval: bool = False) -> str:
        """The same in percent. A share that was never seen is given as its upper bound.

        >>> say = Language("en")
        >>> say.share(0.33412, 0.331, 0.337, interval=True), say.share(0, 0, 0.0038)
        ('33.4% (33.1% to 33.7%)', 'under 0.4%')
        """
        if value == 0 < high:
            decimals = _first_digit(100 * high)
            bound = math.ceil(100 * high * 10**decimals) / 10**decimals
            return self("under", bound=self.percent(bound / 100, decimals))
        if value == 1:
            return self._estimate(self.percent, 1, math.floor(1000 * low) / 1000, 1, interval)
        # Enough decimals that a rare share does not read as 0% nor a common one as 100%.
        least = _first_digit(100 * min(value, 1 - value))
        decimals = max(decimals_for(100 * low, 100 * high, most=1), least)
        return self._estimate(partial(self.percent, decimals=decimals), value, low, high, interval)

    def points(
        self, value: float, low: float, high: float, *, interval: bool = False, unit: str = ""
    ) -> str:
        """A difference of shares in percentage points, with its sign."""
        decimals = decimals_for(100 * low, 100 * high, most=1)
        write = partial(self.number, decimals=decimals, signed=True)
        return self._estimate(write, 100 * value, 100 * low, 100 * high, interval, unit)

    def listing(self, items: Iterable[str]) -> str:
        *first, last = items
        return self("and", first=", ".join(first), last=last) if first else last

    def _estimate(
        self,
        write: Callable[[float], str],
        value: float,
        low: float,
        high: float,
        interval: bool,
        unit: str = "",
    ) -> str:
        text = write(value)
        if unit:
            text += " " + self(f"units.{unit}.{'one' if text.lstrip('+−') == '1' else 'many'}")
        # Bounds that are unknown, or that round to the value, would add nothing.
        if not interval or not math.isfinite(high - low) or write(low) == write(high):
            return text
        return self("interval", value=text, low=write(low), high=write(high))


def decimals_for(low: float, high: float, *, most: int) -> int:
    """Decimals down to the first digit of the interval's half-width."""
    return most if low == high else min(_first_digit((high - low) / 2), most)


def _first_digit(number: float) -> int:
    """The decimal place of the first digit of a number below 1, else 0."""
    return -math.floor(math.log10(number)) if 0 < number < 1 else 0
