"""Sentences and numbers in English and Norwegian Bokmål."""

import math
import tomllib
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from tresssim.inputs.errors import unknown
from tresssim.inputs.text import listing

LANGUAGES = ("en", "nb")
NO_BREAK = "\u00a0"
_MOST_DECIMALS = 10
_COMMON = Path(__file__).parent


def decimals(low: float, high: float, *, most: int | None = None) -> int:
    """The decimals that show the interval's half-width with one digit, or two if it starts 1 or 2.

    Prose allows at `most` so many, and gives them all to an exact value.

    >>> decimals(15.92, 16.08), decimals(15.98, 16.02), decimals(300, 420), decimals(1, 1, most=1)
    (2, 3, 0, 1)
    """
    half = (high - low) / 2
    if not math.isfinite(half) or half <= 0:
        return (most or 0) if half == 0 else 0
    return min(max(-math.floor(math.log10(half / 3)), 0), _MOST_DECIMALS if most is None else most)


def parse_language(lang: object) -> str:
    code = str(lang).strip().lower()
    code = "nb" if code == "no" else code
    if code not in LANGUAGES:
        raise unknown("language", str(lang), LANGUAGES)
    return code


@cache
def read_wording(folder: Path, lang: str) -> dict[str, str]:
    """The sentences of every `<lang>.toml` in and below a folder, under dotted keys."""

    def flat(table: dict[str, Any], prefix: str) -> Iterable[tuple[str, str]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flat(value, f"{prefix}{key}.")
            else:
                yield prefix + key, value

    texts = (path.read_text(encoding="utf-8") for path in sorted(folder.rglob(f"{lang}.toml")))
    return {key: sentence for text in texts for key, sentence in flat(tomllib.loads(text), "")}


@cache
def _catalogue(folder: Path, lang: str) -> dict[str, str]:
    return read_wording(_COMMON, lang) | read_wording(folder, lang)


class Language:
    """Call it with a key for a sentence; its methods write numbers. All of it is plain text.

    >>> say = Language("nb")
    >>> say.number(-0.5, 2), say.listing(["a", "b", "c"])
    ('−0,50', 'a, b og c')
    """

    def __init__(self, lang: str, wording: Path = _COMMON) -> None:
        self.code = parse_language(lang)
        self._sentences = _catalogue(wording, self.code)

    def __call__(self, key: str, /, **values: object) -> str:
        return self._sentences[key].format(**values)

    def __contains__(self, key: str) -> bool:
        return key in self._sentences

    def template(self, key: str) -> str:
        """Give a sentence with its blanks unfilled, or nothing if there is none."""
        return self._sentences.get(key, "")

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
        places = len(f"{value:.8f}".rstrip("0").partition(".")[2])
        return self.number(value, places, signed=signed)

    def significant(self, value: float, digits: int) -> str:
        """Write so many significant digits, and all of a whole part.

        >>> [Language("en").significant(each, 5) for each in (0.004708239, 1234567.8, 0)]
        ['0.0047082', '1,234,568', '0']
        """
        return self.number(value, _decimals_within(float(f"{value:.{digits}g}"), digits))

    def estimate(
        self, value: float, low: float, high: float, *, percent: bool = False, signed: bool = False
    ) -> str:
        """Write a table's cell, with the digits that the interval supports.

        >>> Language("en").estimate(0.33412, 0.3249, 0.3434, percent=True)
        '33.4% (32.5 to 34.3)'
        """
        if math.isnan(value):
            return self("no_data")
        scale = 100 if percent else 1
        places = decimals(low * scale, high * scale)
        middle, least, most = (
            self.number(x * scale, places, signed=signed) if math.isfinite(x) else "?"
            for x in (value, low, high)
        )
        if value == low == 0 < high < math.inf:
            return self("under", bound=self("percent", number=most) if percent else most)
        middle = self("percent", number=middle) if percent else middle
        return self("interval", value=middle, low=least, high=most)

    def percent(self, share: float, decimals: int | None = None) -> str:
        """Without `decimals`, as short as it can be."""
        digits = self.short(100 * share) if decimals is None else self.number(100 * share, decimals)
        return self("percent", number=digits) if math.isfinite(share) else digits

    def one_in(self, chance: float, digits: int = 3) -> str:
        """
        >>> Language("en").one_in(4.708e-5).split()
        ['1', 'in', '21,200']
        """
        places = digits - 1 - math.floor(math.log10(1 / chance))
        return self("one_in", number=self.number(round(1 / chance, places), max(places, 0)))

    def count(self, count: float, unit: str) -> str:
        """A number with its noun, from the keys `units.<unit>.one` and `.many`."""
        noun = self(f"units.{unit}.{'one' if count == 1 else 'many'}")
        return f"{self.short(count)}{NO_BREAK}{noun}"

    def amount(self, count: float, unit: str) -> str:
        """A large count as a writer gives it, with two digits at most.

        >>> say = Language("en")
        >>> say.amount(2_000_000, "games").split(), say.amount(4_870_000, "games").split()
        (['two', 'million', 'games'], ['about', '4.9', 'million', 'games'])
        """
        rounded = float(f"{count:.2g}")
        text = self.count(rounded, unit)
        if rounded >= 1e6:
            millions = self.short(rounded / 1e6)
            number = self(f"numerals.{millions}") if f"numerals.{millions}" in self else millions
            noun = self(f"units.{unit}.many")
            text = self("million" if rounded == 1e6 else "millions", number=number, noun=noun)
        return text if rounded == count else self("about", amount=text)

    def duration(self, minutes: float, *, brief: bool = False) -> str:
        """Rounded to five minutes from half an hour on, as any pace is only a guess."""
        whole = max(math.ceil(minutes), 1)
        hours, rest = divmod(whole if whole < 30 else 5 * round(minutes / 5), 60)
        parts = [(count, unit) for count, unit in ((hours, "hours"), (rest, "minutes")) if count]
        if brief:
            return " ".join(self(f"brief.{unit}", count=count) for count, unit in parts)
        return self.listing(self.count(count, unit) for count, unit in parts)

    def mean(
        self,
        value: float,
        low: float,
        high: float,
        *,
        interval: bool = False,
        most: int = 2,
        digits: int = 3,
        unit: str = "",
        signed: bool = False,
    ) -> str:
        """An estimate with the decimals that its interval supports, up to `most`.

        Decimals end at `digits` significant digits: a headline wants two.

        >>> Language("en").mean(6.234, 6.07, 6.41, interval=True, most=1, unit="turns")
        '6.2 turns (6.1 to 6.4)'
        """
        places = decimals(low, high, most=min(most, _decimals_within(value, digits)))
        write = partial(self.number, decimals=places, signed=signed)
        return self._estimate(write, value, low, high, interval, unit)

    def share(
        self, value: float, low: float, high: float, *, interval: bool = False, digits: int = 3
    ) -> str:
        """The same in percent. A share that was never seen is given as its upper bound.

        >>> say = Language("en")
        >>> say.share(0.33412, 0.331, 0.337, interval=True), say.share(0, 0, 0.0038)
        ('33.4% (33.1% to 33.7%)', 'under 0.4%')
        """
        if value == 0 < high:
            places = _decimals_within(100 * high, 1)
            bound = math.ceil(100 * high * 10**places) / 10**places
            return self("under", bound=self.percent(bound / 100, places))
        if value == 1:
            return self._estimate(self.percent, 1, math.floor(1000 * low) / 1000, 1, interval)
        # Enough decimals that a rare share does not read as 0% nor a common one as 100%.
        least = _decimals_within(100 * min(value, 1 - value), 1)
        most = min(_decimals_within(100 * value, digits), 1)
        places = max(decimals(100 * low, 100 * high, most=most), least)
        return self._estimate(partial(self.percent, decimals=places), value, low, high, interval)

    def quoted(self, *names: str) -> str:
        """Names may hold commas, so in a sentence they stand in quotation marks."""
        return self.listing(self("quoted", text=name) for name in names)

    def listing(self, items: Iterable[str]) -> str:
        return listing(items, self("and"))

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
        # Bounds that are unknown, or that differ only by rounding, would add nothing.
        if not interval or not math.isfinite(high - low) or _is_rounding(write, value, low, high):
            return text
        return self("interval", value=text, low=write(low), high=write(high))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_a_sentence(text: str) -> str:
    return text[:1].lower() + text[1:]


def joined(*sentences: str | None) -> str:
    """A paragraph of those that there are."""
    return " ".join(filter(None, sentences))


def stopped(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _is_rounding(write: Callable[[float], str], value: float, low: float, high: float) -> bool:
    """Whether the whole interval is written as the value or as one neighbour of it."""
    steps = (low + (high - low) * step / 8 for step in range(9))
    return len({write(value), *map(write, steps)}) <= 2


def _decimals_within(number: float, digits: int) -> int:
    """The decimals that give a number so many significant digits."""
    if not 0 < abs(number) < math.inf:
        return 0
    return max(digits - 1 - math.floor(math.log10(abs(number))), 0)
