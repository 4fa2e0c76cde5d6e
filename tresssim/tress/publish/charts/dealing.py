"""What the deal alone gives: how often it holds each contract, and how far short it falls."""

import math

import numpy as np
import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, distinct, rows
from tresssim.results.columns import estimate_of
from tresssim.text.language import Language
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.charts.contracts import contract_names, draw_grid
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import wild_words

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_VAGUE = 0.2  # an interval so wide that a cell, which cannot show it, gets no figure


def dealt(context: Context, table: pd.DataFrame) -> Chart:
    say, table = context.say, table.sort_values("probability", ascending=False, kind="stable")
    rarest = context.subjects("rarest")

    def draw(canvas: Canvas) -> None:
        ax, chances = canvas.ax, table[["probability", "low", "high"]].to_numpy(float)
        floor = chances[chances > 0].min(initial=0.1) / 2
        decades = -math.log10(floor)
        ax.set(xscale="log", xlim=(floor, 1.15))
        value, low, high = estimate_of(table, "probability")
        shown = value.where(value > 0), low.clip(floor), high
        canvas.dots(range(len(table)), shown, canvas.theme.main)
        canvas.name_rows(contract_names(context, table["name"]))
        canvas.row_lines(len(table))
        powers = range(0, int(decades) + 1, math.ceil(decades / 3))
        ax.set_xticks([10.0**-power for power in powers], [_power(say, power) for power in powers])
        ax.minorticks_off()
        canvas.grid("x")
        for at, row in enumerate(rows(table)):
            if row.probability == 0 < row.high:
                ax.plot([floor, row.high], [at, at], color=canvas.theme.muted, linewidth=2)
            left, right = max(row.low, floor), max(row.high, floor)
            # The label goes on the side that has more room.
            x, shift, side = (left, -7, "right") if left * right > floor else (right, 7, "left")
            look = {"weight": "bold" if row.name in rarest else "normal", "bbox": canvas.backing}
            canvas.note(odds(say, row), (x, at), (shift, 0), ha=side, **look)

    size = _counted_or_sampled(context, table, "dealt.sampled_size")
    return context.chart("dealt", table, draw, claims=["rarest"], size=size, bots="")


def odds(say: Language, row: Row) -> str:
    """A dealt chance as "1 in N", with the digits that it has earned."""
    is_exact = row.low == row.high
    if row.probability > 0.5:  # "1 in 1.0" would say little
        share = say.share(*estimate_of(row, "probability"))
        return share if is_exact else say("dealt.brief.about", odds=share)
    if is_exact:
        return say.one_in(row.probability, 2) if row.probability else say.percent(0)
    if row.probability == 0:
        first_digit = 10 ** math.floor(math.log10(1 / row.high))
        bound = 1 / (1 / row.high // first_digit * first_digit)
        return say("dealt.brief.under", odds=say.one_in(bound, 1))
    digits = 2 if row.high - row.low < 0.4 * row.probability else 1
    return say("dealt.brief.about", odds=say.one_in(row.probability, digits))


def by_wilds(context: Context, table: pd.DataFrame) -> Chart:
    """Without the numbers of wilds that fewer than one deal in a thousand has."""
    say, chances = context.say, table["wilds_probability"]
    table = table[chances >= min(0.001, chances.max())]
    names = distinct(table, "name")
    known = table["probability"].where(table["high"] - table["low"] < _VAGUE)
    grid = known.groupby([table["name"], table["wilds"]]).first().unstack().loc[names]
    words = wild_words(say, context.rules or Rules(jokers=1))

    def draw(canvas: Canvas) -> None:
        draw_grid(canvas, say, grid, contract_names(context, names))
        canvas.ax.set_xticks(range(len(grid.columns)), [str(count) for count in grid.columns])
        canvas.ax.set_xlabel(say("wilds.axis", **words))

    size = _counted_or_sampled(context, table, "dealt.partly_sampled")
    return context.chart("by_wilds", table, draw, size=size, bots="", each="", **words)


def distance(context: Context, table: pd.DataFrame) -> Chart:
    """Of each contract's deals at each `distance`, sorted by `mean_distance` if it is known."""
    say, has_means = context.say, "mean_distance" in table
    table = table.rename(columns={"probability": "share"})
    if has_means:
        table = table.sort_values(["mean_distance", "contract", "distance"], kind="stable")
    means = table.drop_duplicates(["contract", "name"])
    widest = int(table["distance"].where(table["share"] >= min(0.005, table["share"].max())).max())
    shown = table[table["distance"] <= widest]

    def draw(canvas: Canvas) -> None:
        ax, theme, tall = canvas.ax, canvas.theme, 0.86 / shown["high"].max()
        for at, contract in enumerate(rows(means)):
            bars = shown[shown["name"] == contract.name].drop_duplicates("distance")
            base, x = at + 0.4, bars["distance"].to_numpy()
            edges = np.column_stack([x - 0.42, x + 0.42]).ravel()
            tops = np.column_stack([bars["share"], np.zeros(len(x))]).ravel()
            ax.fill_between(
                edges, base, base - tall * tops, step="post", color=theme.main, linewidth=0
            )
            low, high = (base - tall * bars[end] for end in ("low", "high"))
            canvas.upright_intervals(x, low, high)
            ax.axhline(base, color=theme.faint, linewidth=0.8, zorder=0)
        canvas.name_rows(contract_names(context, means["name"]), 25)
        ax.set(xlim=(-0.5, widest + 0.5), xlabel=say("distance.axis"))
        ax.set_xticks(range(0, widest + 1, 1 + widest // 10))
        if has_means:
            look = {"xycoords": ax.get_yaxis_transform(), "ha": "right"}
            for at, mean in enumerate(means["mean_distance"]):
                canvas.note(say.number(mean, 1), (1, at), (30, 0), **look)
            canvas.note(say("mean"), (1, -0.55), (30, 0), va="bottom", color=theme.muted, **look)

    size = _counted_or_sampled(context, table, "dealt.partly_sampled")
    return context.chart("distance", table, draw, size=size, bots="")


def with_means(distances: pd.DataFrame, dealt: pd.DataFrame) -> pd.DataFrame:
    """The two tables of `difficulty` as the one that the chart of distances takes."""
    return distances.merge(dealt.filter(regex="^(contract|name|mean_distance.*)$"))


def _counted_or_sampled(context: Context, table: pd.DataFrame, mixed: str) -> str:
    sampled = table[table["method"] != "exact"] if "method" in table else table
    if sampled.empty:
        return context.say("dealt.exact_size")
    size = context.size(sampled)
    return size if len(sampled) == len(table) else context.say(mixed, size=size)


def _power(say: Language, power: int) -> str:
    number = say.number(10**power) if power <= 4 else "10" + str(power).translate(_SUPERSCRIPT)
    return say("one_in", number=number) if power else say("dealt.always")
