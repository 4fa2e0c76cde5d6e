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
from tresssim.publish.typesetting import wrap
from tresssim.results.columns import estimate_of
from tresssim.results.describe import metric_words
from tresssim.results.findings import is_stated
from tresssim.text.language import Language, sentence
from tresssim.tress.model.bots import PARAMETERS
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.option_types import PACE
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options
from tresssim.tress.publish.charts.contracts import contract_names
from tresssim.tress.publish.charts.course import pace_words
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import (
    MOST_CHANGES_NAMED,
    options_in_brief,
    rules_in_brief,
    variant_words,
)

MOST_ROWS = 24  # of a chart; the CSV has them all
# A comparison that has these rows has not been filtered.
WHOLE = {"minutes_mean", "rounds_mean", "stalled_rounds", "unfinished_games"}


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
    table = where(variants, metric="minutes_mean")
    sets_pace = table["variant"].str.contains("|".join(PACE)).any()
    return _chart(context, key, table, pace="" if sets_pace else pace_words(context))


def name_sides(say: Language, old: Rules, new: Rules) -> list[str]:
    """Name two rule sets in words: the new one by its game, or by how it differs from the old."""
    changes = changed_options(old, new)
    is_brief = 0 < len(changes) <= MOST_CHANGES_NAMED and new != known_game(new).rules
    differing = options_in_brief(say, new, changes) if is_brief else rules_in_brief(say, new)
    return [sentence(rules_in_brief(say, old)), sentence(differing)]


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


def _chart(context: Context, key: str, table: pd.DataFrame, **words: str) -> Chart:
    say, table = context.say, table.drop(columns=["meaning", "label", "note"], errors="ignore")
    base, settings = baseline_words(context), _swept(table)
    if settings is None:
        names = [sentence(base), *(variant_words(say, name) for name in table["variant"])]
        names = [*context.sides] if len(context.sides) == len(names) else names
        draw, each = partial(_bars, say, table, names), "row"
    else:
        draw, each = partial(_line, say, table, settings, base), "dot"
    claims, drawn = (
        distinct(table, "metric"),
        {"", *(variant_words(say, v) for v in table["variant"])},
    )
    named = (replace(each, subject=variant_words(say, each.subject)) for each in context.findings)
    context = replace(context, findings=[each for each in named if each.subject in drawn])
    chart = context.chart(key, table, draw, claims=claims, each=each, **words)
    return replace(
        chart,
        caption=say("variants.by_chance") if _chance_differs(table) else "",
        on_page=bool(table["value"].notna().any()),
        has_sides=bool(context.sides) and len(table) == 1,
    )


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
    for name, series in zip(distinct(table, "line"), canvas.theme.series, strict=False):
        own = where(table, line=name).sort_values("x")
        colour = series if name else canvas.theme.sides[1]
        canvas.curve(own["x"], estimate_of(own), colour)
        key += [(f"━ {variant_words(say, name)}", colour)] if name else []
    if _chance_differs(table):
        chances = table.drop_duplicates("x").sort_values("x")
        if table.groupby("x")["value_chance"].nunique().max() == 1:
            ax.plot(chances["x"], chances["value_chance"], ":", color=canvas.theme.ink, lw=1.2)
            key.append((f"┈ {say('fair_share')}", canvas.theme.ink))
    canvas.reference_line("y", first.baseline)
    canvas.key([*key, (f"╌ {sentence(base)}", canvas.theme.sides[0])])
    canvas.scale("x", say.short, whole=bool((table["x"] % 1 == 0).all()))
    canvas.scale("y", say.percent if first.kind == "share" else say.short)
    ax.xaxis.grid(False)
    ax.set_ylim(
        min(0, ax.get_ylim()[0]) if table["value"].min() < 0 else 0, 1.08 * ax.get_ylim()[1]
    )
    name = say.template(f"option.{option}") or option
    ax.set_xlabel(wrap(name, 0.8 * canvas.width))
    if (
        not other
        and len(table) <= 8
        and np.ptp(table["x"]) <= 10 * np.diff(np.sort(table["x"])).min()
    ):
        for row in rows(table.dropna(subset="value")):
            look = {"ha": "center", "va": "bottom", "bbox": canvas.backing}
            canvas.note(_figure(say, row), (row.x, row.value), (0, 6), **look)
        ax.margins(x=0.09)


def _bars(say: Language, table: pd.DataFrame, names: Sequence[str], canvas: Canvas) -> None:
    """The baseline, and each variant under it. A change that holds has its figure in bold."""
    first, shown, (old, new) = rows(table)[0], table[:MOST_ROWS], canvas.theme.sides
    texts = [_figure(say, first, "baseline"), *(_figure(say, row) for row in rows(shown))]
    value, low, high = (
        [own, *others]
        for own, others in zip(estimate_of(first, "baseline"), estimate_of(shown), strict=True)
    )
    labels, holds = names[: MOST_ROWS + 1], is_stated(shown)
    canvas.bar_rows(labels, (value, low, high), texts, [old, *[new] * len(shown)], [False, *holds])
    if len(shown) > 1 and np.isfinite(first.baseline):
        canvas.reference_line("x", first.baseline)
    keys = [
        (holds.any(), say("variants.bold")),
        (len(shown) < len(table), say("variants.cut", shown=MOST_ROWS, all=len(table))),
    ]
    canvas.key((words, canvas.theme.muted) for applies, words in keys if applies)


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
    """The lines of "Is it fair?"; or the rows that were kept, if the table has been filtered."""
    if table["metric"].str.startswith(_CONTRACT).all():
        return by_contract(context, table)
    asked = [name for name in table["metric"] if f"finding.{name}.question" in context.say]
    return comparing.compared(context, table, asked, WHOLE)


def by_contract(context: Context, table: pd.DataFrame) -> Chart:
    say, table = context.say, table[table["metric"].str.startswith(_CONTRACT)]
    names = contract_names(context, table["metric"].str.removeprefix(_CONTRACT))
    estimates, holds = [estimate_of(table, side) for side in "ab"], is_stated(table)
    both = list(zip(comparing.side_names(context), estimates, strict=True))

    def draw(canvas: Canvas) -> None:
        canvas.name_rows(names, 21, part=0.42)
        canvas.pairs(both, canvas.theme.sides, lambda share: say.percent(share, 0), holds)
        canvas.key([(say("variants.bold"), canvas.theme.muted)] if holds.any() else [])

    chart = replace(context, rules_in_brief="").chart("by_contract", table, draw, each="arm")
    return replace(chart, has_sides=True, on_page=bool(holds.any()))
