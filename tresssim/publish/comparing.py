"""Charts that both games have: what changed between two rule sets, and a game as a race."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart, ChartContext
from tresssim.publish.rows import Row, rows
from tresssim.results.columns import estimate_of
from tresssim.results.describe import metric_words
from tresssim.results.findings import is_stated
from tresssim.text.language import Language, sentence

COMPARISON = "metric kind a a_low a_high b b_low b_high difference low high margin verdict"
LEAST_ROWS = 6  # so that one change is seen beside those that did not come


def moved(context: ChartContext[object], table: pd.DataFrame) -> Chart:
    """Every change that holds, in multiples of its margin, and the nearest others."""
    say, margin = context.say, table["margin"].where(table["margin"] > 0)
    steps = (table["difference"] / margin).abs().fillna(0).to_numpy()
    has_moved = is_stated(table).to_numpy()
    order = np.lexsort((-steps, ~has_moved))[: max(has_moved.sum(), LEAST_ROWS)]
    shown, margins = table.iloc[order], margin.iloc[order]
    labels = [sentence(metric_words(say, row.metric, first=1)) for row in rows(shown)]
    texts = [change_words(say, row) for row in rows(shown)]

    def draw(canvas: Canvas) -> None:
        value, low, high = (each / margins for each in estimate_of(shown, "difference"))
        colours = [canvas.theme.accent if real else canvas.theme.grey for real in has_moved[order]]
        canvas.margin_band(0, 1)
        canvas.dot_rows(labels, (value, low, high), texts, colours)
        canvas.reference_line("x", 0, say("no_difference"))
        canvas.scale("x", lambda times: f"{say.short(times, signed=True)}{'×' * bool(times)}")
        canvas.widen(-3, 3, least=-np.inf)
        canvas.ax.set_xlabel(say("moved.axis"))

    return context.chart(
        "moved" if has_moved.any() else "unmoved", shown, draw, claims=["summary"], each="arm"
    )


def change_words(say: Language, row: Row) -> str:
    """Both values with the same decimals, such as "20% → 34%"."""
    largest = np.nan_to_num(max(abs(row.a), abs(row.b)))
    if row.kind == "share":
        places = int(largest < 0.1 or abs(row.b - row.a) < 0.02)
        return f"{say.percent(row.a, places)} → {say.percent(row.b, places)}"
    places = int(largest < 100) + int(largest < 1)
    return f"{say.number(row.a, places)} → {say.number(row.b, places)}"


def race(canvas: Canvas, say: Language, runners: Mapping[str, Sequence[float]]) -> None:
    """A line for each player, from the start and after each round."""
    bottom, top = min(map(min, runners.values())), max(map(max, runners.values()))
    span = max(top - bottom, 1)
    for at, (places, colour) in enumerate(zip(runners.values(), canvas.theme.series, strict=False)):
        beside = 0.012 * span * (at - (len(runners) - 1) / 2)  # so that level players all show
        canvas.ax.plot(np.asarray(places) + beside, color=colour, linewidth=2)
    canvas.scale("x", say.short, whole=True)
    canvas.ax.xaxis.grid(False)
    rounds = max(map(len, runners.values())) - 1
    limits = bottom - 0.06 * span, top + 0.06 * span
    canvas.ax.set(xlim=(0, max(rounds, 1)), ylim=limits, xlabel=say("race.axis"))
    canvas.key([(f"━ {name}", c) for name, c in zip(runners, canvas.theme.series, strict=False)])
