"""How rounds and games go: with more wilds, for the leader, and by the clock."""

import numpy as np
import pandas as pd

from tresssim.publish import comparing
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import rows, where
from tresssim.publish.typesetting import SMALL, shorten
from tresssim.results.columns import estimate_of
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.charts.players import bot_words
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import wild_words

MOST_WILDS_APART = 4  # the last point stands for this many or more


def wilds(context: Context, table: pd.DataFrame) -> Chart:
    say, words = context.say, wild_words(context.say, context.rules or Rules(jokers=1))
    table = table[table["outcome"] != "penalty"]
    curves = {name: where(table, outcome=name) for name in ("down", "out")}
    curves = {name: curve for name, curve in curves.items() if len(curve)}

    def draw(canvas: Canvas) -> None:
        ax, colours = canvas.ax, canvas.theme.series
        ax.set_ylim(0, 1.1)
        top = next(iter(curves.values())).set_index("wilds")["value"]
        for at, (curve, colour) in enumerate(zip(curves.values(), colours, strict=False)):
            canvas.curve(curve["wilds"], estimate_of(curve), colour)
            for row in rows(curve):
                if not at or top.get(row.wilds, 2) - row.value > 0.14:
                    look = {"ha": "center", "va": "bottom", "color": colour}
                    canvas.note(say.percent(row.value, 0), (row.wilds, row.value), (0, 6), **look)
        names = [say(f"wilds.{outcome}") for outcome in curves]
        canvas.label_ends(names, [curve["value"].iloc[-1] for curve in curves.values()], colours)
        counts = list(top.index)
        ax.set_xticks(counts, [f"{count}{'+' * (count == MOST_WILDS_APART)}" for count in counts])
        ax.set(xlim=(counts[0] - 0.45, counts[-1] + 0.45), xlabel=say("wilds.axis", **words))
        canvas.scale("y", say.percent)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])

    return context.chart(
        "wilds", table, draw, claims=["wilds"], size=None, each="", bots=None, **words
    )


def first_place(context: Context, table: pd.DataFrame) -> Chart:
    """Draw release 0.1's curve, in which points broke ties and a shared lead counted for each."""
    return halfway(context, table, "first_place").named("halfway")


def halfway(context: Context, table: pd.DataFrame, key: str = "halfway") -> Chart:
    say = context.say

    def draw(canvas: Canvas) -> None:
        canvas.curve(table["played"], estimate_of(table, "win_share"))
        canvas.reference_line("y", table["fair_share"].iloc[0], say("fair_share"))
        for row in rows(table[np.isclose(table["played"], 0.5)].dropna(subset="win_share")):
            canvas.single_out((0.5, row.win_share), say.percent(row.win_share, 0))
        canvas.scale("y", say.percent)
        canvas.ax.set_xticks(np.linspace(0, 1, 5), [say(f"halfway.tick{at}") for at in range(5)])
        canvas.ax.set(xlim=(-0.04, 1), ylim=(0, 1.1))

    return context.chart(key, table, draw, claims=["lead", "level"])


def bedtime(context: Context, table: pd.DataFrame) -> Chart:
    say, rules, table = context.say, context.rules or Rules(), where(table, measure="turns")
    half, most = np.interp([0.5, 0.9], table["share"], table["minutes"])
    for finding in context.findings:  # which has them more closely than the curve's steps
        if finding.claim == "length":
            half, most = finding.value, finding.facts["long"][1]
    unit = 60 if half > 90 else 1

    def draw(canvas: Canvas) -> None:
        canvas.curve(table["minutes"] / unit, estimate_of(table, "share"))
        for key, time, share in (("half", half, 0.5), ("most", most, 0.9)):
            text = say(f"bedtime.{key}", time=say.duration(time, brief=True))
            canvas.single_out((time / unit, share), text)
        canvas.scale("x", say.short)
        canvas.ax.xaxis.grid(False)
        canvas.scale("y", say.percent)
        canvas.ax.set(xlim=(0, 1.35 * max(most, 0.3) / unit), ylim=(0, 1.02))
        canvas.ax.set_xlabel(say("units.hours.many" if unit > 1 else "units.minutes.many"))

    return context.chart(
        "bedtime",
        table,
        draw,
        claims=["length"],
        seconds=say.short(rules.turn_seconds),
        deal=say.short(rules.deal_seconds),
    )


def length(context: Context, table: pd.DataFrame) -> Chart:
    """By the clock if the table has games by their turns, else by rounds."""
    if (table["measure"] == "turns").any():
        return bedtime(context, table)
    say, table = context.say, where(table, measure="rounds")

    def draw(canvas: Canvas) -> None:
        canvas.curve(table["at_most"], estimate_of(table, "share"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.percent)
        canvas.ax.set(ylim=(0, 1.02), xlabel=say("units.rounds.many"))

    return context.chart("rounds", table, draw)


def race(
    context: Context,
    rounds: pd.DataFrame,
    result: pd.DataFrame | None = None,
    game: int | None = None,
) -> Chart:
    """One game up the ladder, from a replay's `rounds`. Its `result` adds the last step."""
    say, runners = context.say, {}
    for seat in sorted(set(rounds["seat"])):
        name = say("seats.later", seat=seat + 1)
        if len(set(context.bots)) > 1:
            name = f"{seat + 1}: {bot_words(say, context.bots[seat])}"
        last = [] if result is None else list(where(result, seat=seat)["next_contract"])
        runners[name] = [*where(rounds, seat=seat).sort_values("round")["contract"], *last]

    def draw(canvas: Canvas) -> None:
        comparing.race(canvas, say, runners)
        if context.rules is None:
            canvas.scale("y", say.short, whole=True)
            return
        steps = [*(contract.name for contract in context.rules.ladder), say("race.done")]
        names = [shorten(step, 0.3 * canvas.width, SMALL) for step in steps]
        canvas.ax.set_yticks(range(1, len(steps) + 1), names, size=SMALL)
        canvas.ax.set_ylim(0.4, len(steps) + 0.6)
        canvas.grid("y")
        canvas.height = max(15 * len(steps), 120)

    size = "" if game is None else say("race.game", game=game)
    return context.chart("race", rounds, draw, size=size)
