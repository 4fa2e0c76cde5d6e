"""A chart in a figure of its own or in the caller's axes, and the figure as a file."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import floor
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from tresssim.publish.chart import Chart
from tresssim.publish.frame import Frame
from tresssim.publish.shrink import shrink_svg, small_png
from tresssim.publish.themes import LIGHT, Theme
from tresssim.publish.typesetting import FONT, WIDTH, chart_style

FILE_DPI = 240  # 1,200 pixels wide
Size = tuple[int, int]  # pixels
_OPTIONS: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None, "Creator": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}
FILE_KINDS = ("png", *_OPTIONS)


def unlisted_figure(dpi: float) -> Figure:
    """A figure that pyplot does not know of."""
    figure = Figure(dpi=dpi)
    FigureCanvasAgg(figure)
    return figure


def chart_figure(
    chart: Chart,
    theme: Theme = LIGHT,
    size: Size | None = None,
    *,
    width: float = WIDTH,
    font: str = FONT,
    dpi: float = FILE_DPI,
    new: Callable[[float], Figure] = unlisted_figure,
) -> Figure:
    """Without a size, the figure has a phone's shape and the height that the chart asks for."""
    with chart_style(font):
        if size:
            dpi = _fitting_dpi(chart, theme, size)
        figure = new(dpi)
        figure.set_facecolor(theme.paper)
        width = size[0] * 72 / dpi if size else width
        frame = Frame(chart, figure.add_subplot(), theme, width)
        frame.fill_figure(size[1] * 72 / dpi if size else None)
    return figure


def _fitting_dpi(chart: Chart, theme: Theme, size: Size) -> int:
    """The largest type at which all of the chart has room."""
    width, height = size
    # A wide picture is not seen much larger than a square one, so its type follows the height.
    dpi = floor(72 * min(width / WIDTH, height / 300))
    while True:
        frame = Frame(chart, unlisted_figure(dpi).add_subplot(), theme, width * 72 / dpi)
        needed = frame.fill_figure(None) - (1 - frame.canvas.squeeze) * frame.canvas.height
        fitting = floor(72 * height / needed)
        if fitting >= dpi or dpi <= 20:
            return dpi
        # Smaller type also gives a wider figure, which may need less height.
        dpi = max(fitting, floor(0.85 * dpi))


def draw_in(ax: Axes, chart: Chart, theme: Theme, font: str = FONT) -> Axes:
    """Draw in the caller's axes, and keep to their part of the figure."""
    with chart_style(font):
        Frame.in_callers_axes(chart, ax, theme)
    return ax


def render(figure: Figure, kind: str) -> bytes:
    """As `png`, `svg` or `pdf`, with no date in it: the same figure gives the same bytes."""
    return prepare(figure, kind)()


def prepare(figure: Figure, kind: str) -> Callable[[], bytes]:
    """Draw the figure now. What is left of `render` may be done on another thread."""
    file = BytesIO()
    with chart_style():
        if kind == "png":
            canvas = FigureCanvasAgg(figure)
            canvas.draw()  # type: ignore[no-untyped-call]
            picture = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
            return partial(small_png, picture.convert("RGB"), figure.dpi)
        figure.savefig(file, format=kind, **_OPTIONS[kind])
    return partial(shrink_svg if kind == "svg" else bytes, file.getvalue())
