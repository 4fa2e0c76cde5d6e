"""Rule sets against each other: one statistic under several, what moved, and each contract."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from tresssim.publish import comparing
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, distinct, rows, where
from tresssim.publish.typesetting import shorten
from tresssim.results.columns import estimate_of
from tresssim.results.describe import metric_words
from tresssim.results.findings import is_stated
from tresssim.text.language import Language, sentence
from tresssim.tress.model.bots import PARAMETERS
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.option_types import PACE
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import variant_words

MOST_ROWS = 24  # of a chart or a table; the CSV has them all
_MOST_BARS = 2  # more variants than this are dots, which show small differences better


def sweep(context: Context, table: pd.DataFrame) -> Chart:
    """The length of a game if the table has it, else its first statistic."""
    metrics = distinct(table, "metric")
    if PARAMETERS.keys() & set(table) and "player_wins:0" in metrics:
        return _chart(
            context,
            "statistic",
            where(table, metric="player_wins:0"),
            what=sentence(metric_words(context.say, "player_wins:0", first=1)),
        )
    if "minutes_mean" in metrics:
        return length(context, table)
    what = metric_words(context.say, metrics[0], first=1)
    return _chart(context, "statistic", where(table, metric=metrics[0]), what=sentence(what))


def length(context: Context, variants: pd.DataFrame, key: str = "length") -> Chart:
    say, rules, table = (
        context.say,
        context.rules or Rules(),
        where(variants, metric="minutes_mean"),
    )
    # The pace is not one number if a variant sets it, and not known without the rules.
    is_known = context.rules and not table["variant"].str.contains("|".join(PACE)).any()
    pace = say(
        "length.pace", seconds=say.short(rules.turn_seconds), deal=say.short(rules.deal_seconds)
    )
    return _chart(context, key, table, pace=pace if is_known else "")


def baseline_words(context: Context) -> str:
    """The rules that variants are compared with, by their name if they have one."""
    say, game = context.say, known_game(context.rules or Rules())
    if context.rules != game.rules:
        return say("variants.baseline")
    return say("variants.family" if game.name == "family" else "variants.game", title=game.title)


def outcome(context: Context, variants: pd.DataFrame) -> Chart:
    metric, who = whose_wins(context.say, variants)
    return _chart(context, "outcome", where(variants, metric=metric), who=who)


def whose_wins(say: Language, variants: pd.DataFrame) -> tuple[str, str]:
    """The metric and its subject: the first player where players differ, else the last."""
    if (variants["metric"] == "player_wins:0").any():
        return "player_wins:0", say("outcome.player")
    return "halfway_last_wins", say("outcome.last")


def value_words(say: Language, row: Row, column: str = "value") -> str:
    """The baseline gets the digits of the variant, so that the two read alike."""
    value, reach = getattr(row, column), (row.value_high - row.value_low) / 2
    if row.kind != "share":
        return say.mean(value, value - reach, value + reach)
    return say.percent(value, 1 if reach < 0.01 else 0)


def rows_left_out(say: Language, table: pd.DataFrame) -> str:
    is_cut = len(table) > MOST_ROWS
    return " " + say("variants.cut", shown=MOST_ROWS, all=len(table)) if is_cut else ""


def _chart(context: Context, key: str, table: pd.DataFrame, **words: str) -> Chart:
    say, table = context.say, table.drop(columns=["meaning", "label", "note"], errors="ignore")
    base = baseline_words(context)
    settings = _swept(table)
    if settings is not None:
        form, draw = "line", partial(_line, say, table, settings, base)
    elif len(table) <= _MOST_BARS:
        form, draw = "bars", partial(_bars, say, table, base)
    else:
        form, draw = "reading", partial(_dots, say, table[:MOST_ROWS], base)
    chart = context.chart(
        key,
        table,
        draw,
        claims=distinct(table, "metric"),
        each="dot" if form == "line" else "row",
        bots=None,
        size=None,
        **words,
    )
    notes = [chart.caption, say(f"variants.{form}")]
    if _chance_differs(table):
        notes.append(say("variants.by_chance"))
    cut = rows_left_out(say, table) if form == "reading" else ""
    footer = f"{cut.strip()} {chart.footer}".strip()
    return replace(chart, caption=" ".join(notes) + cut, footer=footer)


def _swept(table: pd.DataFrame) -> pd.DataFrame | None:
    """For variants such as `max_buys=2 ace=low`: the numbers swept, and then any other option."""
    names = list(table["variant"])
    if not all(re.fullmatch(r"\w+=[^\s=]+( \w+=[^\s=]+)?", name) for name in names):
        return None
    settings = pd.DataFrame([dict(each.split("=") for each in name.split()) for name in names])
    if settings.isna().any(axis=None):
        return None
    for option in sorted(settings, key=lambda name: -settings[name].nunique()):
        numbers, others = (
            pd.to_numeric(settings[option], errors="coerce"),
            settings.drop(columns=option),
        )
        if np.isfinite(numbers).all() and numbers.nunique() > 1 and (others.nunique() <= 8).all():
            return pd.concat([numbers, others], axis=1)
    return None


def _line(
    say: Language, table: pd.DataFrame, settings: pd.DataFrame, base: str, canvas: Canvas
) -> None:
    option, *other = map(str, settings)
    first, ax = rows(table)[0], canvas.ax
    lines = [f"{other[0]}={value}" for value in settings[other[0]]] if other else [""] * len(table)
    table = table.assign(x=settings[option], line=lines)
    key = []
    for name, colour in zip(distinct(table, "line"), canvas.theme.series, strict=False):
        own = where(table, line=name).sort_values("x")
        canvas.curve(own["x"], estimate_of(own), colour)
        key += [(f"━ {variant_words(say, name)}", colour)] if name else []
    if _chance_differs(table):
        chances = table.drop_duplicates("x").sort_values("x")
        if table.groupby("x")["value_chance"].nunique().max() == 1:
            ax.plot(chances["x"], chances["value_chance"], ":", color=canvas.theme.ink, lw=1.2)
            key.append((f"┈ {say('fair_share')}", canvas.theme.ink))
    canvas.reference_line("y", first.baseline)
    canvas.key([*key, (f"╌ {base}", canvas.theme.muted)])
    canvas.scale("x", say.short, whole=bool((table["x"] % 1 == 0).all()))
    canvas.scale("y", say.percent if first.kind == "share" else say.short)
    ax.xaxis.grid(False)
    ax.set_ylim(
        min(0, ax.get_ylim()[0]) if table["value"].min() < 0 else 0, 1.08 * ax.get_ylim()[1]
    )
    name = say(f"option.{option}") if f"option.{option}" in say else option
    ax.set_xlabel(shorten(name, 0.8 * canvas.width))
    if (
        not other
        and len(table) <= 8
        and np.ptp(table["x"]) <= 10 * np.diff(np.sort(table["x"])).min()
    ):
        for row in rows(table.dropna(subset="value")):
            look = {"ha": "center", "va": "bottom", "bbox": canvas.backing}
            canvas.note(_figure(say, row), (row.x, row.value), (0, 6), **look)
        ax.margins(x=0.09)


def _bars(say: Language, table: pd.DataFrame, base: str, canvas: Canvas) -> None:
    first = rows(table)[0]
    labels = [sentence(base), *(variant_words(say, name) for name in table["variant"])]
    texts = [_figure(say, first, "baseline"), *(_figure(say, row) for row in rows(table))]
    value, low, high = (
        [own, *others]
        for own, others in zip(estimate_of(first, "baseline"), estimate_of(table), strict=True)
    )
    colours = canvas.theme.accented(is_stated(table))
    canvas.label_rows(labels, texts)
    canvas.bars((value, low, high), [canvas.theme.grey, *colours])
    canvas.scale("x", say.percent if first.kind == "share" else say.short)


def _dots(say: Language, table: pd.DataFrame, base: str, canvas: Canvas) -> None:
    """Each variant's value, with the paired interval of its difference from the baseline."""
    first = rows(table)[0]
    is_share, centre, reach = first.kind == "share", first.baseline, 3 * first.margin
    shift = table["value"] - table["difference"]
    value, low, high = (shift + column for column in estimate_of(table, "difference"))
    labels = [variant_words(say, variant) for variant in table["variant"]]
    colours = canvas.theme.accented(is_stated(table))
    canvas.dot_rows(labels, (value, low, high), [_figure(say, row) for row in rows(table)], colours)
    canvas.scale("x", say.percent if is_share else say.short)
    if np.isfinite(centre):
        canvas.margin_band(centre, first.margin)
        canvas.reference_line("x", centre, base)
        least = -1 if min(centre, value.min()) <= 0 else 0
        canvas.widen(centre - reach, centre + reach, least=least, most=1 if is_share else np.inf)


def _figure(say: Language, row: Row, column: str = "value") -> str:
    is_time = row.metric.startswith("minutes_") and getattr(row, column) >= 10
    return say.number(getattr(row, column)) if is_time else value_words(say, row, column)


def _chance_differs(table: pd.DataFrame) -> bool:
    """Whether tables of other sizes give other shares by chance alone."""
    if "value_chance" not in table:
        return False
    return bool(((table["value_chance"] - table["baseline_chance"]).abs() > 1e-9).any())


_CONTRACT = "pass_rate:"


def comparison(context: Context, table: pd.DataFrame) -> Chart:
    """What moved; or contract by contract, if the table or its changes are of contracts alone."""
    is_contract = table["metric"].str.startswith(_CONTRACT)
    has_moved = is_stated(table)
    if is_contract.all() or (has_moved.any() and is_contract[has_moved].all()):
        return by_contract(context, table)
    return moved(context, table)


def moved(context: Context, table: pd.DataFrame) -> Chart:
    """Of whole games. A length in turns is left out where the table has it in minutes."""
    metrics = table["metric"]
    in_minutes = metrics.str.replace("minutes_", "turns_")[metrics.str.startswith("minutes_")]
    return comparing.moved(
        context, table[~metrics.str.startswith(_CONTRACT) & ~metrics.isin(in_minutes)]
    )


def by_contract(context: Context, table: pd.DataFrame, sides: Sequence[str] = ()) -> Chart:
    """`sides` name the two rule sets, if they go by more than their rules."""
    say, table = context.say, table[table["metric"].str.startswith(_CONTRACT)]
    sides = sides or (context.rules_in_brief or say("before"), context.other_rules)
    if not sides[1] or sides[0] == sides[1]:
        sides = say("before"), say("after")
    names = [sentence(side) for side in sides]
    changes = [
        say.number(100 * difference, signed=True) + ("*" if holds else "")
        for difference, holds in zip(table["difference"], is_stated(table), strict=True)
    ]

    def draw(canvas: Canvas) -> None:
        canvas.name_rows([metric.removeprefix(_CONTRACT) for metric in table["metric"]], 22)
        canvas.pairs(
            {names[0]: estimate_of(table, "a"), names[1]: estimate_of(table, "b")}, above=16
        )
        canvas.value_column(changes, say("by_contract.change"))
        canvas.scale("x", say.percent)
        canvas.widen(0.5, 1.02, least=-0.02, most=1.02)

    return context.chart("by_contract", table, draw, each="arm")
