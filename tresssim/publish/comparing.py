"""Charts that both games have: what changed between two rule sets, and a game as a race."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart, ChartContext
from tresssim.publish.rows import Row, rows
from tresssim.publish.typesetting import SMALL, TEXT, height_of, text_width, wrap
from tresssim.results.describe import both_figures, describe, fact_words, metric_words
from tresssim.results.findings import (
    DEPENDS,
    HOLDS,
    NOT_ASKED,
    NOTE,
    UNCONFIRMED,
    Finding,
    aside,
)
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER
from tresssim.text.language import Language, sentence

COMPARISON = "metric kind a a_low a_high b b_low b_high difference low high margin verdict"
_SHARES = ("share", "in_hundred")  # kinds of figure that are drawn to one scale
_LEAST_SCALE = 0.25  # lest a change between two small shares look large
_BAR, _AROUND = 12.5, 6  # points: the height of a bar with its gap, and the room around a line
_FOR_WORDS = 0.5  # of the width


class _Line(NamedTuple):
    """One change, as it is drawn."""

    question: str
    answer: str
    is_real: bool
    label: str  # what is measured
    values: Sequence[float]  # before and after, or none
    figures: Sequence[str]
    is_share: bool


def side_names(context: ChartContext[object]) -> list[str]:
    """Name the old and the new rules for a key."""
    return [
        context.say(f"changes.{side}", name=name) if name else sentence(context.say(f"side.{key}"))
        for side, key, name in zip(
            ("old", "new"), ("before", "after"), context.sides or ("", ""), strict=True
        )
    ]


def _changes(
    context: ChartContext[object], findings: Iterable[Finding], table: pd.DataFrame
) -> Chart:
    """Draw each finding about a change from old to new, in its own unit, under any summary."""
    found = [replace(each, subject="") for each in findings if each.verdict != NOTE]
    context = replace(context, findings=found)
    told = [each for each in found if each.claim != "summary"]
    lines, sides = [_line(context.say, each) for each in told], side_names(context)

    def draw(canvas: Canvas) -> None:
        _draw_lines(canvas, lines)
        canvas.key(zip((f"■ {name}" for name in sides), canvas.theme.sides, strict=True))

    chart = replace(context, rules_in_brief="").chart(
        "changes", table, draw, claims=["summary"], each="arm"
    )
    return replace(chart, has_sides=True, on_page=bool(lines))


def compared(
    context: ChartContext[object], table: pd.DataFrame, told: Collection[str], whole: Iterable[str]
) -> Chart:
    """Draw the metrics that are `told` if the table has all of `whole`, and otherwise its rows."""
    known = {each.claim: each for each in context.findings}
    summary = []
    if set(whole) <= set(table["metric"]):
        # Findings come in the order in which they are told, and a summary rests on all of them.
        summary = [known["summary"]] if "summary" in known else []
        asked = [name for name in known if name in told] if summary else told
        table = table.drop_duplicates("metric").set_index("metric")
        table = table.loc[[name for name in asked if name in table.index]].reset_index()
    found = [known.get(row.metric) or _finding(row) for row in rows(table)]
    return _changes(context, [*summary, *found], table)


def _finding(row: Row) -> Finding:
    """Read a row of a comparison that has no finding of its own."""
    cause, standing = getattr(row, "depends_on", ""), getattr(row, "standing", "") or HOLDS
    chances = [getattr(row, f"{side}_chance", np.nan) for side in "ab"]
    by_chance = ["finding.change.chance"] if abs(chances[1] - chances[0]) > 0 else []
    return Finding(
        row.metric,
        row.verdict,
        UNCONFIRMED if standing == DEPENDS and not cause else standing,
        depends_on=cause if standing == DEPENDS else "",
        facts={
            "change": (row.kind, [row.a, row.b]),
            "aside": aside(*by_chance, chance=("share", chances)),
        },
    )


def _line(say: Language, finding: Finding) -> _Line:
    claim, words = finding.claim, describe(finding, say)
    label = say.template(f"measure.{claim}") or metric_words(say, claim, first=1)
    label += fact_words(say, *finding.facts.get("aside", aside()))
    if words:
        answer = words.headline
    elif finding.verdict == NOT_ASKED:
        answer = say("changes.not_asked")
    elif finding.is_stated and finding.verdict in (HIGHER, LOWER):
        answer = say("changes.higher" if finding.verdict == HIGHER else "changes.lower")
    else:
        is_open = finding.verdict == INCONCLUSIVE and finding.standing != UNCONFIRMED
        answer = say("finding.change.open" if is_open else "finding.change.unconfirmed")
    kind, sides = finding.facts.get("change", ("", []))
    values = np.array([] if finding.verdict == NOT_ASKED else sides, dtype=float)
    figures = both_figures(say, kind, sides) if len(values) else []
    if claim.startswith("minutes"):
        figures = [say("brief.minutes", count=each) for each in figures]
    question = say.template(f"finding.{claim}.question")
    return _Line(
        question or sentence(label),
        sentence(answer),
        finding.is_stated and finding.verdict in (HIGHER, LOWER),
        label if question and figures else "",
        [*values],
        [say("no_data") if np.isnan(v) else text for v, text in zip(values, figures, strict=True)],
        kind in _SHARES,
    )


def _draw_lines(canvas: Canvas, lines: Sequence[_Line]) -> None:
    """Set each question and its answer on the left, and two bars on the right. y is in points."""
    ax, theme, left = canvas.ax, canvas.theme, min(_FOR_WORDS * canvas.width, 260)
    canvas.left, wrapped, asked = left, [], ""
    for line in lines:
        question = "" if line.question == asked else wrap(line.question, left - 10)
        answer = wrap(line.answer, (left if line.values else canvas.width) - 10, bold=line.is_real)
        label, asked = wrap(line.label, canvas.plot_width, SMALL), line.question
        marks = height_of(label, SMALL) + _BAR * len(line.values)
        tall = max(height_of(question) + height_of(answer), marks) + _AROUND * (1 + bool(question))
        wrapped.append((question, answer, label, tall))
    total = sum(tall for *_, tall in wrapped)
    fit = float(np.clip(canvas.tallest / max(total, 1), 0.5, 1))  # in low axes of the caller's
    shares = [abs(value) for line in lines if line.is_share for value in line.values]
    top, lengths = 0.0, []
    for line, (question, answer, label, tall) in zip(lines, wrapped, strict=True):
        y = top + _AROUND * bool(question)
        if question and top:
            edge, look = -left / canvas.plot_width, {"clip_on": False, "in_layout": False}
            ax.axhline(top, edge, 1, color=theme.faint, linewidth=0.8, **look)
        told = {"weight": "bold"} if line.is_real else {"color": theme.muted}
        canvas.beside(question, y, (-left, 0), va="top", size=fit * TEXT)
        canvas.beside(
            answer, y + height_of(question), (-left, 0), va="top", size=fit * TEXT, **told
        )
        canvas.note(label, (0, y), va="top", size=fit * SMALL, color=theme.muted)
        whole = np.nanmax([*shares, _LEAST_SCALE] if line.is_share else np.abs([*line.values, 0]))
        for side, value in enumerate(line.values):
            middle = y + height_of(label, SMALL) + _BAR * (side + 0.5)
            lengths.append(float(np.nan_to_num(value / (whole or 1))))
            ax.barh(middle, lengths[-1], 0.85 * _BAR, color=theme.sides[side], linewidth=0)
            figure = {"color": theme.sides[side], "size": fit * (TEXT - 0.5), "weight": "bold"}
            canvas.note(line.figures[side], (max(lengths[-1], 0), middle), (4, -0.5), **figure)
        top += tall
    widest = max((text_width(f, bold=True) for line in lines for f in line.figures), default=0)
    least = min([*lengths, 0])
    most = least + (1 - least) / (1 - min((widest + 4) / canvas.plot_width, 0.5))
    ax.set(xticks=[], yticks=[], xlim=(least, most), ylim=(max(total, 1), 0))
    ax.spines["bottom"].set_visible(False)
    canvas.height, canvas.squeeze = max(total, 1), 1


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
