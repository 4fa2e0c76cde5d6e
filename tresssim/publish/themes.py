"""The colours of a chart: our light and dark ones, or those of the caller's matplotlib style."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice

import matplotlib
import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.typing import ColorType

LEGIBLE = 4.5  # the least contrast of text with its background, as in WCAG


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str  # lesser text
    grey: str  # lines that carry no data
    faint: str  # grids and bands
    series: tuple[str, ...]  # each is fit for text too

    @property
    def main(self) -> str:
        return self.series[0]

    @property
    def accent(self) -> str:
        return self.series[1]

    @property
    def sides(self) -> tuple[str, str]:
        """The colours of the old and the new rules, in every chart that compares them."""
        return self.muted, self.accent

    @property
    def colours(self) -> tuple[str, ...]:
        return self.paper, self.ink, self.muted, self.grey, self.faint, *self.series

    def accented(self, marked: Iterable[object]) -> list[str]:
        return [self.accent if is_marked else self.main for is_marked in marked]


# The first four series follow Okabe and Ito's colours for colour-blind readers.
LIGHT = Theme(
    *("#ffffff", "#1c2127", "#59626c", "#98a1ab", "#e6e9ed"),
    ("#0072b2", "#c25400", "#00805e", "#a8558a", "#7d6b00", "#5b4bc4", "#b3261e", "#4d5b66"),
)
DARK = Theme(
    *("#15191e", "#eceff2", "#a9b2bc", "#6b7580", "#2c333b"),
    ("#56b4e9", "#f5a04a", "#3cc9a0", "#e39ac6", "#d9cb4f", "#a99cf5", "#ff8a80", "#b8c4ce"),
)
THEMES = {"light": LIGHT, "dark": DARK}


def contrast(one: ColorType, other: ColorType) -> float:
    """
    >>> round(contrast("black", "white"))
    21
    """
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: ColorType) -> bool:
    return contrast(colour, "white") > contrast(colour, "black")


def theme_on(paper: ColorType) -> Theme:
    """Our light or dark colours, whichever suit this background."""
    ours = DARK if is_dark(paper) else LIGHT
    return ours if to_hex(paper) == ours.paper else _fitted(paper, ours.ink, ours.series)


def theme_of_style(paper: ColorType) -> Theme:
    """The colours of the matplotlib style that is in force."""
    settings = matplotlib.rcParams
    series = settings["axes.prop_cycle"].by_key().get("color", LIGHT.series)
    return _fitted(paper, settings["text.color"], islice(cycle(series), len(LIGHT.series)))


def _fitted(paper: ColorType, ink: ColorType, series: Iterable[ColorType]) -> Theme:
    utmost = "white" if is_dark(paper) else "black"

    def legible(colour: ColorType) -> str:
        shades = (_blend(colour, utmost, part) for part in np.linspace(0, 1, 21))
        return next(shade for shade in shades if contrast(shade, paper) >= LEGIBLE)

    ink = legible(ink if contrast(ink, paper) >= LEGIBLE else utmost)
    muted, grey, faint = (_blend(paper, ink, part) for part in (0.7, 0.45, 0.12))
    return Theme(to_hex(paper), ink, legible(muted), grey, faint, tuple(map(legible, series)))


def _blend(start: ColorType, end: ColorType, part: float) -> str:
    red, green, blue = (1 - part) * np.array(to_rgb(start)) + part * np.array(to_rgb(end))
    return to_hex((red, green, blue))


def _luminance(colour: ColorType) -> float:
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return float(linear @ [0.2126, 0.7152, 0.0722])
