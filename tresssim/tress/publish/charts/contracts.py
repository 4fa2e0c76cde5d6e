"""The charts with a row or a mark for each contract, as bots play it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from tresssim.publish.canvas import ROW, Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import distinct, rows, where
from tresssim.publish.typesetting import SMALL, shorten
from tresssim.results.columns import estimate_of
from tresssim.text.language import Language
from tresssim.tress.publish.charts.players import bot_words
from tresssim.tress.publish.context import Context


def contract_rows(canvas: Canvas, table: pd.DataFrame, row: float = ROW) -> None:
    """Name each row by its contract, with its number on the ladder beside it."""
    canvas.name_rows(list(table["name"]), row)
    canvas.ax.tick_params(axis="y", pad=23)
    look = {"xycoords": canvas.ax.get_yaxis_transform(), "ha": "right", "size": SMALL}
    for at, number in enumerate(table["contract"]):
        text = "" if pd.isna(number) or not number else str(int(number))
        canvas.note(text, (0, at), (-5, 0), color=canvas.theme.muted, **look)


def highlight(canvas: Canvas, table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    return canvas.theme.accented(table["name"].isin(names))


def first_bot(table: pd.DataFrame) -> tuple[pd.DataFrame, str | None]:
    """The rows of the table's first bot, and its name, for a chart that has room for one."""
    if "bot" not in table:
        return table, None
    bot = distinct(table, "bot")[0]
    return table[table["bot"] == bot], bot


def difficulty(context: Context, overview: pd.DataFrame) -> Chart:
    """Of `turns` at a table, with the `floor` and the range of the bots if the table has them."""
    return _ranked(context, "difficulty", overview, "turns")


def turns_needed(context: Context, table: pd.DataFrame) -> Chart:
    """Of `mean_turns`: at a table if it has such rows, else alone."""
    at_table = table[table["setting"] == "table"] if "setting" in table else table[:0]
    if at_table.empty:
        return _ranked(context, "solo", table, "mean_turns")
    return _ranked(context, "difficulty", at_table, "mean_turns")


def _ranked(context: Context, key: str, table: pd.DataFrame, column: str) -> Chart:
    say, (table, bot) = context.say, first_bot(table)
    table = table.sort_values(column, ascending=False, kind="stable")
    at, claims = np.arange(len(table)), ["slowest"] if key == "difficulty" else []
    has_floor = "floor" in table and table["floor"].notna().any()
    has_range = "turns_most" in table and (table["turns_most"] > table["turns_least"]).any()

    def draw(canvas: Canvas) -> None:
        ax, theme, key_entries = canvas.ax, canvas.theme, []
        contract_rows(canvas, table, 21)
        canvas.bars(estimate_of(table, column), theme.main)
        if has_range:
            least, most = table["turns_least"], table["turns_most"]
            ax.hlines(at + 0.42, least, most, theme.accent, linewidth=3, capstyle="projecting")
            key_entries.append((f"━ {say('difficulty.range')}", theme.accent))
        if has_floor:
            look = {"marker": "D", "s": 26, "edgecolors": theme.paper, "linewidths": 0.7}
            ax.scatter(table["floor"], at, color=theme.ink, zorder=4, **look)  # type: ignore[arg-type]
            key_entries.append((f"◆ {say(f'{key}.floor')}", theme.ink))
        canvas.value_column([say.number(turns, 1) for turns in table[column]])
        canvas.scale("x", say.short)
        ax.set(xlim=(0, None), xlabel=say("turns.axis"))
        canvas.key(key_entries)

    return context.chart(key, table, draw, claims=claims, each="contract", bots=bot)


def rivals(context: Context, pass_rates: pd.DataFrame) -> Chart:
    """Sorted by the edge: my chance to be down in time, less that of a rival."""
    say, (table, bot) = context.say, first_bot(pass_rates)
    table = table.sort_values("edge", ascending=False, kind="stable")
    edges = [say.number(100 * row.edge, signed=True) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        contract_rows(canvas, table)
        theirs, mine = estimate_of(table, "rivals_pass_rate"), estimate_of(table, "pass_rate")
        canvas.pairs({say("rivals.theirs"): theirs, say("rivals.mine"): mine}, above=16)
        canvas.value_column(edges, say("rivals.edge"))
        canvas.scale("x", say.percent)
        canvas.widen(0.5, 1.02, least=-0.02, most=1.02)

    return context.chart("rivals", table, draw, claims=["best_edge"], each="contract", bots=bot)


_PANEL = 74  # points of height
_STEP_X, _STEP_Y = 1.14, 1.55  # from one small chart to the next, each being 1 by 1


def turns(context: Context, curves: pd.DataFrame) -> Chart:
    """Small charts side by side in the one axes, each shifted to its place in the grid."""
    say, (curves, bot) = context.say, first_bot(curves)
    # Far enough for most of the curves to level out.
    ninety = curves[curves["share"] < 0.9].groupby(["setting", "contract"])["turn"].max()
    last = 10 * math.ceil(max(ninety.quantile(0.8) if len(ninety) else 0, 1) / 10)
    contracts, turn = rows(curves.drop_duplicates("contract")), np.arange(last + 1)

    def draw(canvas: Canvas) -> None:
        ax, theme, parts = canvas.ax, canvas.theme, np.array([0, 0.5, 1])
        columns = min(len(contracts), max(int(canvas.width // 110), 1))
        lines = math.ceil(len(contracts) / columns)
        canvas.height = max(_PANEL * lines, 120)
        settings = {"table": (theme.main, "solid", "━"), "solo": (theme.accent, (0, (2, 1)), "┅")}
        settings = {name: look for name, look in settings.items() if name in set(curves["setting"])}
        thin: dict[str, Any] = {"linewidth": 0.8, "zorder": 1}
        for at, contract in enumerate(contracts):
            left, bottom = at % columns * _STEP_X, -(at // columns) * _STEP_Y
            ax.hlines(bottom + parts, left, left + 1, [theme.grey, *[theme.faint] * 2], **thin)
            ax.vlines(left + parts, bottom, bottom + 1, theme.faint, **thin)
            for setting, (colour, dashes, _) in reversed(settings.items()):
                own = where(curves, contract=contract.contract, setting=setting)
                share, low, high = (
                    bottom + np.interp(turn, [0, *own["turn"]], [0, *y])
                    for y in estimate_of(own, "share")
                )
                ax.fill_between(left + turn / last, low, high, color=colour, alpha=0.2, linewidth=0)
                ax.plot(left + turn / last, share, color=colour, linestyle=dashes, linewidth=1.6)
            name = shorten(contract.name, (canvas.width - 44) / columns - 6, NAME)
            canvas.note(name, (left, bottom + 1), (0, 2), va="bottom", size=NAME)
        right = (columns - 1) * _STEP_X + 1
        ticks = [(x * _STEP_X + p, say.short(p * last)) for x in range(columns) for p in (0, 0.5)]
        ax.set_xticks(*zip(*ticks, (right, str(last)), strict=True))
        shares = [(part - y * _STEP_Y, say.percent(part)) for y in range(lines) for part in parts]
        ax.set_yticks(*zip(*shares, strict=True))
        ax.tick_params(labelsize=SMALL)
        ax.set(xlim=(-0.02, right + 0.02), ylim=(-(lines - 1) * _STEP_Y - 0.03, _STEP_Y - 0.1))
        ax.spines["bottom"].set_visible(False)
        ax.set_xlabel(say("turns.axis"))
        canvas.key([(f"{sign} {say('turns.' + s)}", c) for s, (c, _, sign) in settings.items()])

    return context.chart("turns", curves, draw, each="curve", bots=bot)


def matchups(context: Context, matrix: pd.DataFrame) -> Chart:
    say, (matrix, bot) = context.say, first_bot(matrix)
    grid = matrix.pivot_table("pass_rate", "contract", "theirs")
    mine = dict(zip(matrix["contract"], matrix["name"], strict=True))
    theirs = dict(zip(matrix["theirs"], matrix["theirs_name"], strict=True))

    def draw(canvas: Canvas) -> None:
        ax, cell = canvas.ax, cell_width(canvas, grid)
        has_names = cell >= 13  # else the columns are numbered, and so the rows too
        names = [mine[at] if has_names else f"{at}  {mine[at]}" for at in grid.index]
        draw_grid(canvas, say, grid, names)
        if has_names:
            labels = [shorten(theirs[int(at)], NAME_WIDTH, NAME) for at in grid.columns]
            ax.set_xticks(range(len(labels)), labels, rotation=0 if cell > NAME_WIDTH else 90)
        else:
            some = range(0, len(theirs), math.ceil(20 / cell))
            ax.set_xticks(some, [str(grid.columns[at]) for at in some])
        ax.set_xlabel(say("matchups.theirs"))
        look = {"xycoords": "axes fraction", "ha": "right", "va": "bottom"}
        canvas.note(say("matchups.mine"), (0, 1), (-3, 4), color=canvas.theme.muted, **look)

    error = say.number(math.ceil(100 * (matrix["high"] - matrix["low"]).max() / 2))
    return context.chart("matchups", matrix, draw, each="cell", bots=bot, error=error)


def stuck(context: Context, table: pd.DataFrame) -> Chart:
    say, (table, bot) = context.say, first_bot(table)
    retries, low, high = (100 * each for each in estimate_of(table, "retries"))

    def draw(canvas: Canvas) -> None:
        contract_rows(canvas, table)
        most = 1.3 * max(retries.fillna(0).max(), 1)
        canvas.bars(
            (retries, low, high.clip(upper=most)),
            highlight(canvas, table, context.subjects("stuck")),
        )
        canvas.value_column([say.number(each) for each in retries])
        canvas.scale("x", say.short)
        canvas.ax.set_xlim(0, None)

    return context.chart("stuck", table, draw, claims=["stuck", "quiet_start"], bots=bot)


FAR = 3  # places that a contract must surely move to be coloured
_MARKERS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼"}


def with_moves(table: pd.DataFrame) -> pd.DataFrame:
    """Easiest first. `moved` is from a contract's printed place to the nearest that it may have."""
    if "best_rank" not in table:
        places = table["rank"].rank(method="first").groupby(table["tier"])
        table = table.assign(best_rank=places.transform("min"), worst_rank=places.transform("max"))
    printed = table["contract"].rank()
    moved = printed.clip(table["best_rank"], table["worst_rank"]) - printed
    return table.assign(moved=moved).sort_values(["rank", "contract"], ignore_index=True)


def order(context: Context, table: pd.DataFrame) -> Chart:
    say, (table, bot) = context.say, first_bot(table)
    table = with_moves(table)

    def draw(canvas: Canvas) -> None:
        ax, theme, printed = canvas.ax, canvas.theme, sorted(table["contract"])
        for place, row in enumerate(rows(table)):
            is_far, start = abs(row.moved) >= FAR, (0, printed.index(row.contract))
            colour = (theme.accent if row.moved > 0 else theme.main) if is_far else theme.grey
            look: dict[str, Any] = {"linewidth": 2.2 if is_far else 1.1, "zorder": 2 + is_far}
            ax.plot([0, 1], [start[1], place], "o-", color=colour, ms=4.5, clip_on=False, **look)
            name, ink = shorten(row.name, 0.29 * canvas.width), colour if is_far else theme.ink
            canvas.note(name, start, (-23, 0), ha="right", color=ink)
            canvas.note(
                str(row.contract), start, (-7, 0), ha="right", size=SMALL, color=theme.muted
            )
            canvas.note(name, (1, place), (9, 0), color=ink)
        tied: dict[str, Any] = {"color": theme.faint, "lw": 12, "solid_capstyle": "round"}
        for _, tier in table.groupby("tier"):
            if len(tier) > 1:
                ax.plot([1, 1], [tier.index[0], tier.index[-1]], clip_on=False, zorder=1, **tied)
        heading = {"weight": "bold", "va": "bottom", "xycoords": "axes fraction"}
        canvas.note(say("order.printed"), (0, 1), (3, 2), ha="right", **heading)
        canvas.note(say("order.measured"), (1, 1), (-3, 2), **heading)
        ax.set(xlim=(0, 1), ylim=(len(table) - 0.5, -0.6), xticks=[], yticks=[])
        ax.spines["bottom"].set_visible(False)
        canvas.height = 20 * len(table) + 4

    return context.chart("order", table, draw, each="contract", bots=bot, far=FAR)


def bots(context: Context, table: pd.DataFrame) -> Chart:
    say, names = context.say, distinct(table, "bot")
    first = where(table, bot=names[0]).sort_values("turns", kind="stable")
    # The first bot and, as far as the markers go, the last ones, which are the built-in ones.
    shown = [names[0], *names[1:][1 - len(_MARKERS) :]]

    def draw(canvas: Canvas) -> None:
        ax, key = canvas.ax, []
        looks = zip(shown, canvas.theme.series, _MARKERS, strict=False)
        for at, (name, colour, marker) in enumerate(looks):
            own = where(table, bot=name).set_index("contract").reindex(first["contract"])
            heights = [row + 0.8 * ((at + 0.5) / len(shown) - 0.5) for row in range(len(own))]
            canvas.dots(heights, estimate_of(own, "turns"), colour, marker=marker, s=20)
            key.append((f"{_MARKERS[marker]} {bot_words(say, name)}", colour))
        for row in range(len(first) - 1):
            ax.axhline(row + 0.5, color=canvas.theme.faint, linewidth=0.8, zorder=0)
        contract_rows(canvas, first, 26)
        least, most = table["turns"].min(), table["turns"].max()
        ticks = [t for t in (1, 2, 5, 10, 20, 50, 100, 200) if least / 2.5 < t < 2.5 * most]
        ax.set(xscale="log", xlabel=say("bots.axis"))
        ax.set_xticks(ticks, [say.number(tick) for tick in ticks])
        ax.set_xlim(min(least / 1.2, ticks[0]), max(most * 1.2, ticks[len(ticks) > 1]))
        ax.minorticks_off()
        canvas.grid("x")
        canvas.key(key)

    return context.chart("bots", table, draw, each="dot", bots=", ".join(names))


def ladders(context: Context, steps: pd.DataFrame) -> Chart:
    """The turns that each step takes, on the printed ladder and on those proposed."""
    say = context.say
    curves = {name: where(steps, ladder=name) for name in distinct(steps, "ladder")}
    names = [say(f"ladders.{name}") if f"ladders.{name}" in say else name for name in curves]

    def draw(canvas: Canvas) -> None:
        for curve, colour in zip(curves.values(), canvas.theme.series, strict=False):
            canvas.curve(curve["contract"], estimate_of(curve, "turns"), colour)
        canvas.ax.set(ylim=(0, None), xlabel=say("ladders.axis"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.short)
        canvas.ax.xaxis.grid(False)
        canvas.key([(f"━ {name}", c) for name, c in zip(names, canvas.theme.series, strict=False)])

    return context.chart("ladders", steps, draw, each="dot")


NAME = SMALL + 0.5  # the size of the names around it
NAME_WIDTH = 95
_CELL = 14.5  # the least width, in points, of a cell that holds a figure
_DEEPEST = 0.55  # a cell's colour at its fullest, on which ink is still easy to read


def cell_width(canvas: Canvas, grid: pd.DataFrame) -> float:
    return (canvas.width - NAME_WIDTH - 10) / len(grid.columns)


def draw_grid(canvas: Canvas, say: Language, grid: pd.DataFrame, names: list[str]) -> None:
    """The main colour is a better than even chance, and the accent a worse."""
    ax, theme, rates = canvas.ax, canvas.theme, grid.to_numpy(float)
    fills = to_rgba_array([theme.accent, theme.main])[(rates > 0.5).astype(int)]
    fills[..., 3] = np.nan_to_num(2 * _DEEPEST * abs(rates - 0.5))
    down, across = (np.arange(count + 1) - 0.5 for count in rates.shape)
    ax.pcolormesh(across, down, fills, edgecolors=theme.paper, linewidth=0.5)
    ax.set_yticks(range(len(names)), [shorten(name, NAME_WIDTH, NAME) for name in names])
    ax.tick_params(labelsize=NAME, labelcolor=theme.ink, pad=3)
    ax.set_ylim(down[-1], down[0])
    ax.spines["bottom"].set_visible(False)
    canvas.height = max(17 * len(names) + 6, 40)
    if cell_width(canvas, grid) < _CELL:
        canvas.key([(f"■ {say.percent(0)}", theme.accent), (f"■ {say.percent(1)}", theme.main)])
        return
    look: dict[str, Any] = {"size": 9, "ha": "center", "va": "center_baseline", "color": theme.ink}
    for (row, column), rate in np.ndenumerate(rates):
        figure = "✓" if rate >= 0.995 else "<1" if 0 < rate < 0.005 else say.number(100 * rate)
        ax.text(column, row, figure, in_layout=False, **look)
