"""The type of every chart, and text that is measured to fit.

Sizes are in points. A chart is at least as many points wide as a phone's column is pixels, so
11-point type is 11 pixels there, and larger everywhere else.
"""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib.style
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

WIDTH = 360
TITLE, TEXT, SMALL = 14.0, 11.0, 9.5
LINE_SPACING = 1.25
# It comes with matplotlib, so it is the same everywhere, and it has æøå and the suit signs.
FONT = "DejaVu Sans"

_SETTINGS: dict[str, Any] = {
    "font.size": TEXT,
    "text.hinting": "none",  # so that a PNG's text is as wide as it was measured
    "text.parse_math": False,  # a $ in a user's title is a dollar sign
    "lines.linewidth": 1.8,
    "svg.hashsalt": "tresssim",  # the same ids in every run
}


@contextmanager
def chart_style(font: str = FONT) -> Iterator[None]:
    """Our settings in place of the user's, which come back afterwards."""
    settings = _SETTINGS | {"font.family": list(dict.fromkeys([font, FONT]))}
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        # A sign that the font lacks is drawn as a box; the page and the CSV still have it.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def font_in_force() -> str:
    return FontProperties().get_name()


def text_width(text: str, size: float = TEXT, bold: bool = False) -> float:
    """Measure the widest line."""
    families = matplotlib.rcParams["font.family"]
    return max(_width(line, size, bold, *families) for line in text.split("\n"))


def height_of(text: str, size: float = TEXT) -> float:
    return len(text.splitlines()) * size * LINE_SPACING


@lru_cache(maxsize=4096)
def _width(text: str, size: float, bold: bool, *families: str) -> float:
    font = FontProperties(family=list(families), size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def printable(text: str) -> str:
    """On one line and free of control characters, which XML does not allow."""
    kept = (sign if sign.isprintable() or sign in "\u00a0\u200d" else " " for sign in text)
    return " ".join(word for word in "".join(kept).split(" ") if word)


def wrap(text: str, width: float, size: float = TEXT, bold: bool = False) -> str:
    """The whole text, in lines no wider than `width`."""
    lines: list[str] = []
    space = text_width("n n", size, bold) - text_width("nn", size, bold)
    used = width
    # A name such as “2 tress, flush” stays whole, and in a longer one a count stays with its noun.
    words = re.split(r"(?<![“«]\d)(?<![a-z], \d) (?![^“«]{1,14}[”»])", printable(text))
    for word in (piece for whole in words for piece in _pieces(whole, width, size, bold)):
        needed = text_width(word, size, bold)
        if used + space + needed > width:
            lines.append(word)
            used = needed
        else:
            lines[-1] += f" {word}"
            used += space + needed
    return "\n".join(lines)


def _pieces(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    """Break what is wider than a line, at a space if it has one."""
    if " " in word and text_width(word, size, bold) > width:
        yield from (piece for each in word.split(" ") for piece in _pieces(each, width, size, bold))
        return
    while len(word) > 1 and text_width(word[: int(width)], size, bold) > width:
        starts = [word[:end] for end in range(1, min(len(word), int(width)))]
        fitting = bisect_right(starts, width, key=lambda start: text_width(start, size, bold))
        yield word[: max(fitting, 1)]
        word = word[max(fitting, 1) :]
    yield word
