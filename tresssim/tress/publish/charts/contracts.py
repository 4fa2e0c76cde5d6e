"""The charts with a row or a mark for each contract, as bots play it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from tresssim.inputs.errors import InputError
from tresssim.publish.canvas import FOR_NUMBER, Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import distinct, rows, where
from tresssim.publish.typesetting import SMALL, height_of, text_width, wrap
from tresssim.results.columns import estimate_of
from tresssim.results.describe import figure
from tresssim.text.language import Language
from tresssim.tress.model.contracts import Contract, contract_name
from tresssim.tress.model.limits import MAX_TURNS_EACH
from tresssim.tress.model.rules import Rules, is_whole_hand
from tresssim.tress.publish.charts.cards import card_rows, contract_cards
from tresssim.tress.publish.charts.players import bot_label
from tresssim.tress.publish.context import Context

_AS_QUICK = 1.15  # times the turns of the first contract
_SELDOM = 0.005  # of the deals; so few that never get there hardly move a mean
_VAGUE = 0.25  # an interval of a share that is too wide to show anything


def contract_of(context: Context, name: str) -> Contract | None:
    """Read a row's contract, unless the caller has given the row another name."""
    try:
        contract = (context.rules or Rules()).contract(name)
    except InputError:
        return None
    return contract if contract.name == name else None


def contract_names(context: Context, names: Iterable[str]) -> list[str]:
    """Put the names in a table, which are English, in the chart's language."""
    known = ((str(name), contract_of(context, name)) for name in names)
    return [contract_name(each, context.say.code) if each else name for name, each in known]


def ladder_numbers(table: pd.DataFrame) -> list[str]:
    numbers = ["" if pd.isna(each) or not each else str(int(each)) for each in table["contract"]]
    return numbers if any(numbers) else []


def first_bot(table: pd.DataFrame) -> tuple[pd.DataFrame, str | None]:
    """The rows of the table's first bot, and its name, for a chart that has room for one."""
    if "bot" not in table:
        return table, None
    bot = distinct(table, "bot")[0]
    return table[table["bot"] == bot], bot


def difficulty(
    context: Context, overview: pd.DataFrame, turns: pd.DataFrame | None = None
) -> Chart:
    """The table of `turns` tells where some never got there, which makes a mean too low."""
    if turns is not None:
        never = where(turns, setting="table")[["bot", "contract", "name", "never_down"]]
        overview = overview.merge(never, how="left")
    return _collected(context, "difficulty", overview, "turns")


def turns_needed(context: Context, table: pd.DataFrame) -> Chart:
    """Of `mean_turns`: at a table if it has such rows, else alone."""
    at_table = table[table["setting"] == "table"] if "setting" in table else table[:0]
    if at_table.empty:
        return _collected(context, "solo", table, "mean_turns")
    return _collected(context, "difficulty", at_table, "mean_turns")


def _collected(context: Context, key: str, table: pd.DataFrame, column: str) -> Chart:
    """Each contract as cards, with the turns that it takes."""
    say, rules, (table, bot) = context.say, context.rules or Rules(), first_bot(table)
    is_alone, names = key == "solo", contract_names(context, table["name"])
    for at, number in enumerate(table["contract"]):
        if context.rules and not is_alone and pd.notna(number) and is_whole_hand(rules, number):
            names[at] = say("difficulty.whole_hand", name=names[at])
    known = [contract for name in table["name"] if (contract := contract_of(context, name))]
    spreads = [contract_cards(contract, rules) for contract in known]
    never = table.get("never_down", table[column] >= MAX_TURNS_EACH).astype(float)
    turns, low, high = (each.where(never < 1) for each in estimate_of(table, column))
    texts = [turn_words(say, *each) for each in zip(turns, never, strict=True)]
    slowest = [] if is_alone else context.subjects("slowest")

    def draw(canvas: Canvas) -> None:
        ax, theme = canvas.ax, canvas.theme
        if len(known) == len(table):
            card_rows(canvas, names, spreads, ladder_numbers(table))
            has_wilds = any(
                face.look == "wild" for each in spreads for meld in each for face in meld
            )
            canvas.key([(say("wild_key"), theme.muted)] if has_wilds else [])
        else:
            canvas.name_rows(names, numbers=ladder_numbers(table))
        canvas.bars((turns, low, high), theme.main, texts, table["name"].isin(slowest))
        canvas.beside(
            say("difficulty.unit"), -0.5, (0, 1), va="bottom", size=SMALL, color=theme.muted
        )
        if is_alone and "floor" in table and table["floor"].notna().any():
            look: dict[str, Any] = {"marker": "D", "edgecolors": theme.paper, "linewidths": 0.7}
            ax.scatter(
                table["floor"].where(never < 1), range(len(table)), 22, theme.ink, zorder=4, **look
            )
            canvas.key([(f"◆ {say('solo.floor')}", theme.ink)])
        elif (at := _as_quick_as_the_first(table, column)) is not None:
            start = text_width(texts[at]) + 10
            room = canvas.plot_width * (1 - high.iloc[at] / ax.get_xlim()[1]) - start
            words = wrap(say("difficulty.as_quick"), room, SMALL)
            if len(words.splitlines()) <= 2:
                canvas.note(
                    words,
                    (high.iloc[at], at),
                    (start, 0),
                    size=SMALL,
                    color=theme.muted,
                    linespacing=1.05,
                )

    claims = [] if is_alone else ["slowest"]
    return context.chart(key, table, draw, claims=claims, each="contract", bots=bot)


def turn_words(say: Language, turns: float, never: float) -> str:
    if never == 1:
        return say("difficulty.never")
    written = say.number(turns, int(turns < 100))
    return say("difficulty.over", turns=written) if never > _SELDOM else written


def _as_quick_as_the_first(table: pd.DataFrame, column: str) -> int | None:
    """Find the last row in the second half of a whole ladder that is about that quick."""
    turns, low, high = (each.to_numpy() for each in estimate_of(table, column))
    if ladder_numbers(table) != [str(at + 1) for at in range(len(table))]:
        return None
    is_known = high < _AS_QUICK * low
    is_alike = (
        (turns < _AS_QUICK * turns[0]) & (turns[0] < _AS_QUICK * turns) & is_known & is_known[0]
    )
    return max((at for at in range(len(table) // 2 + 1, len(table)) if is_alike[at]), default=None)


def stuck(context: Context, table: pd.DataFrame) -> Chart:
    say, (table, bot) = context.say, first_bot(table)
    retries = estimate_of(table, "retries")
    texts = [figure(say, "in_hundred", each) for each in retries[0]]

    def draw(canvas: Canvas) -> None:
        canvas.name_rows(contract_names(context, table["name"]), numbers=ladder_numbers(table))
        canvas.bars(
            retries, canvas.theme.main, texts, table["name"].isin(context.subjects("stuck"))
        )

    chart = context.chart("stuck", table, draw, claims=["stuck"], bots=bot)
    return replace(chart, on_page=bool((retries[0] > 0).any()))


def rivals(context: Context, table: pd.DataFrame) -> Chart:
    """From whole games, for the contracts on which the rivals are often enough on another."""
    _, low, high = estimate_of(table, "rivals_pass_rate")
    is_known = high - low < _VAGUE
    chart = _against_rivals(context, "rivals", table[is_known] if is_known.any() else table)
    return replace(chart, on_page=bool(is_known.any()))


def staged_rivals(context: Context, pass_rates: pd.DataFrame) -> Chart:
    return _against_rivals(context, "staged_rivals", pass_rates).named("rivals")


def _against_rivals(context: Context, key: str, table: pd.DataFrame) -> Chart:
    say, (table, bot) = context.say, first_bot(table)
    is_staged = key != "rivals"
    best = [] if is_staged else context.subjects("best_edge")
    both = [
        (say(f"{key}.{who}"), estimate_of(table, column))
        for who, column in (("mine", "pass_rate"), ("theirs", "rivals_pass_rate"))
    ]

    def draw(canvas: Canvas) -> None:
        names, bold = contract_names(context, table["name"]), table["name"].isin(best)
        canvas.name_rows(names, 21, ladder_numbers(table), part=0.42)
        canvas.pairs(both, canvas.theme.series, lambda share: say.percent(share, 0), bold)

    claims, each = ([], "contract") if is_staged else (["best_edge"], "")
    return context.chart(key, table, draw, claims=claims, each=each, bots=bot)


NAME = SMALL + 0.5  # the size of names that stand close
_PANEL = 62  # points of height, without its name
_STEP_X = 1.14  # from one small chart to the next, each being 1 by 1


def turns(context: Context, curves: pd.DataFrame) -> Chart:
    """Small charts side by side in the one axes, each shifted to its place in the grid."""
    say, (curves, bot) = context.say, first_bot(curves)
    # Far enough for most of the curves to level out.
    ninety = curves[curves["share"] < 0.9].groupby(["setting", "contract"])["turn"].max()
    last = 10 * math.ceil(max(ninety.quantile(0.8) if len(ninety) else 0, 1) / 10)
    contracts, turn = curves.drop_duplicates("contract"), np.arange(last + 1)

    def draw(canvas: Canvas) -> None:
        ax, theme, parts = canvas.ax, canvas.theme, np.array([0, 0.5, 1])
        columns = min(len(contracts), max(int(canvas.width // 110), 1))
        lines, room = math.ceil(len(contracts) / columns), (canvas.width - 44) / columns - 4
        names = [wrap(name, room, NAME) for name in contract_names(context, contracts["name"])]
        named = max(height_of(name, NAME) for name in names)
        canvas.height, step = max((_PANEL + named) * lines, 120), 1.25 + named / 42
        settings = {"table": (theme.main, "solid", "━"), "solo": (theme.accent, (0, (2, 1)), "┅")}
        settings = {name: look for name, look in settings.items() if name in set(curves["setting"])}
        thin: dict[str, Any] = {"linewidth": 0.8, "zorder": 1}
        for at, (number, name) in enumerate(zip(contracts["contract"], names, strict=True)):
            left, bottom = at % columns * _STEP_X, -(at // columns) * step
            ax.hlines(bottom + parts, left, left + 1, [theme.grey, *[theme.faint] * 2], **thin)
            ax.vlines(left + parts, bottom, bottom + 1, theme.faint, **thin)
            for setting, (colour, dashes, _) in reversed(settings.items()):
                own = where(curves, contract=number, setting=setting)
                share, low, high = (
                    bottom + np.interp(turn, [0, *own["turn"]], [0, *y])
                    for y in estimate_of(own, "share")
                )
                canvas.curve(left + turn / last, (share, low, high), colour)
                ax.lines[-1].set(linestyle=dashes, linewidth=1.6, marker="")
            canvas.note(name, (left, bottom + 1), (0, 2), va="bottom", size=NAME)
        right = (columns - 1) * _STEP_X + 1
        ticks = [(x * _STEP_X + p, say.short(p * last)) for x in range(columns) for p in (0, 0.5)]
        ax.set_xticks(*zip(*ticks, (right, str(last)), strict=True))
        shares = [(part - y * step, say.percent(part)) for y in range(lines) for part in parts]
        ax.set_yticks(*zip(*shares, strict=True))
        ax.tick_params(labelsize=SMALL)
        ax.set(xlim=(-0.02, right + 0.02), ylim=(-(lines - 1) * step - 0.03, step - 0.1))
        ax.spines["bottom"].set_visible(False)
        ax.set_xlabel(say("turns.axis"))
        canvas.key([(f"{sign} {say('turns.' + s)}", c) for s, (c, _, sign) in settings.items()])

    return context.chart("turns", curves[curves["turn"] <= last], draw, each="curve", bots=bot)


def matchups(context: Context, matrix: pd.DataFrame) -> Chart:
    say, (matrix, bot) = context.say, first_bot(matrix)
    grid = matrix.pivot_table("pass_rate", "contract", "theirs")
    mine = dict(zip(matrix["contract"], contract_names(context, matrix["name"]), strict=True))
    theirs = dict(
        zip(matrix["theirs"], contract_names(context, matrix["theirs_name"]), strict=True)
    )

    def draw(canvas: Canvas) -> None:
        ax, names = canvas.ax, [theirs[int(at)] for at in grid.columns]
        # Long or many names do not fit under the columns, which then go by their numbers.
        has_names = len(names) <= canvas.width / 22 and max(map(len, names)) <= _LONGEST_UPRIGHT
        numbers = [] if has_names else list(grid.index)
        cell = draw_grid(canvas, say, grid, [mine[at] for at in grid.index], numbers)
        if has_names:
            is_narrow = cell < max(text_width(name, NAME) for name in names) + 4
            ax.set_xticks(range(len(names)), names, rotation=90 if is_narrow else 0)
        else:
            some = range(0, len(names), math.ceil(14 / cell))
            ax.set_xticks(some, [str(grid.columns[at]) for at in some])
        ax.set_xlabel(say("matchups.theirs"))
        look = {"va": "bottom", "color": canvas.theme.muted}
        canvas.beside(say("matchups.mine"), -0.5, (-canvas.left, 3), **look)

    error = say.count(
        math.ceil(100 * (matrix["high"] - matrix["low"]).max() / 2), "percentage_points"
    )
    chart = context.chart("matchups", matrix, draw, each="cell", bots=bot, error=error)
    return replace(chart, on_page=grid.size > 1)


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
        names = [wrap(n, 0.3 * canvas.width, NAME) for n in contract_names(context, table["name"])]
        left = FOR_NUMBER + max(text_width(name, NAME) for name in names) + 7
        for place, (row, name) in enumerate(zip(rows(table), names, strict=True)):
            is_far, start = abs(row.moved) >= FAR, printed.index(row.contract)
            colour = (theme.accent if row.moved > 0 else theme.main) if is_far else theme.grey
            look: dict[str, Any] = {"linewidth": 2.2 if is_far else 1.1, "zorder": 2 + is_far}
            ax.plot([0, 1], [start, place], "o-", color=colour, ms=4.5, clip_on=False, **look)
            text = {"color": colour if is_far else theme.ink, "size": NAME, "linespacing": 1.1}
            canvas.beside(str(row.contract), start, (-left, 0), size=NAME, color=theme.muted)
            canvas.beside(name, start, (FOR_NUMBER - left, 0), **text)
            canvas.note(name, (1, place), (9, 0), **text)
        tied: dict[str, Any] = {"color": theme.faint, "lw": 12, "solid_capstyle": "round"}
        tiers = [tier.index for _, tier in table.groupby("tier") if len(tier) > 1]
        for places in tiers:
            ax.plot([1, 1], [places[0], places[-1]], clip_on=False, zorder=1, **tied)
        heading = {"weight": "bold", "va": "bottom", "xycoords": "axes fraction"}
        canvas.note(say("order.printed"), (0, 1), (-left, 2), **heading)
        canvas.note(say("order.measured"), (1, 1), (-3, 2), **heading)
        ax.set(xlim=(0, 1), ylim=(len(table) - 0.5, -0.6), xticks=[], yticks=[])
        ax.spines["bottom"].set_visible(False)
        canvas.height = 1.4 * max(height_of(name, NAME) for name in names) * len(table) + 4
        keys = [
            ((table["moved"] >= FAR).any(), f"━ {say('order.later', far=FAR)}", theme.accent),
            ((table["moved"] <= -FAR).any(), f"━ {say('order.earlier', far=FAR)}", theme.main),
            (bool(tiers), f"▒ {say('order.tied')}", theme.muted),
        ]
        canvas.key((words, colour) for is_drawn, words, colour in keys if is_drawn)

    return context.chart("order", table, draw, each="contract", bots=bot)


def bots(context: Context, table: pd.DataFrame) -> Chart:
    say, names = context.say, distinct(table, "bot")
    first = where(table, bot=names[0]).sort_values("turns", kind="stable")
    # The first bot and, as far as the markers go, the last ones, which are the built-in ones.
    shown = [names[0], *names[1:][1 - len(_MARKERS) :]]

    def draw(canvas: Canvas) -> None:
        looks = zip(shown, canvas.theme.series, _MARKERS, strict=False)
        for at, (name, colour, marker) in enumerate(looks):
            own = where(table, bot=name).set_index("contract").reindex(first["contract"])
            heights = [row + 0.6 * ((at + 0.5) / len(shown) - 0.5) for row in range(len(own))]
            canvas.dots(heights, estimate_of(own, "turns"), colour, marker=marker, s=22)
            canvas.key([(f"{_MARKERS[marker]} {bot_label(say, name)}", colour)])
        canvas.name_rows(contract_names(context, first["name"]), 23)
        canvas.row_lines(len(first))
        canvas.scale("x", say.short)
        canvas.ax.set(xlim=(0, None), xlabel=say("turns.axis"))

    return context.chart("bots", table, draw, each="dot", bots=", ".join(shown))


_LONGEST_UPRIGHT = 20  # letters in a name under a column
_CELL = 14.5  # the least width, in points, of a cell that holds a figure
_DEEPEST = 0.62  # a cell's colour at its fullest, on which ink is still easy to read


def draw_grid(
    canvas: Canvas,
    say: Language,
    grid: pd.DataFrame,
    names: Sequence[str],
    numbers: Sequence[object] = (),
) -> float:
    """Shade each cell the more, the lower its chance is. Returns a cell's width."""
    ax, theme, rates = canvas.ax, canvas.theme, grid.to_numpy(float)
    canvas.name_rows(names, 17, numbers, part=0.34, size=NAME)
    fills = to_rgba_array([theme.accent] * rates.size).reshape(*rates.shape, 4)
    fills[..., 3] = np.nan_to_num(_DEEPEST * (1 - rates))
    down, across = (np.arange(count + 1) - 0.5 for count in rates.shape)
    ax.pcolormesh(across, down, fills, edgecolors=theme.faint, linewidth=0.3, clip_on=False)
    ax.tick_params(labelsize=NAME, labelcolor=theme.ink, pad=3)
    ax.set_ylim(down[-1], down[0])
    ax.spines["bottom"].set_visible(False)
    canvas.key([(f"■ {say('grid.shade')}", theme.accent)])
    cell = canvas.plot_width / len(grid.columns)
    if cell < _CELL:
        return cell
    look: dict[str, Any] = {"size": 9, "ha": "center", "va": "center_baseline", "color": theme.ink}
    for (row, column), rate in np.ndenumerate(rates):
        text = "✓" if rate >= 0.995 else "<1" if 0 < rate < 0.005 else say.number(100 * rate)
        ax.text(column, row, text, in_layout=False, **look)
    signs = [((rates >= 0.995).any(), "✓", "sure"), (np.isnan(rates).any(), "–", "unknown")]
    canvas.key((f"{sign} {say(f'grid.{key}')}", theme.ink) for seen, sign, key in signs if seen)
    return cell
