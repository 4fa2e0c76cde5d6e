"""How rounds and games go: round by round, with more wilds, for the leader, and by the clock."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.patheffects import withStroke

from tresssim.publish import comparing
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import rows, where
from tresssim.publish.typesetting import SMALL, height_of, wrap
from tresssim.results.columns import estimate_of
from tresssim.results.describe import fact_words, figure
from tresssim.tress.model.contracts import contract_name
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.charts.players import bot_words, shares
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import wild_words

MOST_WILDS_APART = 4  # the last point stands for this many or more


def course(context: Context, table: pd.DataFrame) -> Chart:
    """Round by round, for as long as half of the games last."""
    say, table = context.say, table[table["n"] >= table["n"].max() / 2]
    misses, level = where(table, outcome="miss"), where(table, outcome="level")

    def draw(canvas: Canvas) -> None:
        ax, theme, canvas.height = canvas.ax, canvas.theme, 220
        first, last = table["round"].min() - 0.5, table["round"].max() + 0.5
        if (level["value"] > 0).any():
            canvas.curve(level["round"], estimate_of(level), theme.main)
            ax.lines[-1].set(
                zorder=3, path_effects=[withStroke(linewidth=3.6, foreground=theme.paper)]
            )
            canvas.key([(f"━ {say('course.level')}", theme.main)])
        if len(misses):
            canvas.columns(misses["round"], estimate_of(misses), theme.accent)
            canvas.key([(f"■ {say('course.miss')}", theme.accent)])
        for row in rows(misses.dropna(subset="value").nlargest(1, "value")):
            look = {"ha": "center", "va": "bottom", "color": theme.accent, "weight": "bold"}
            canvas.note(figure(say, "share", row.value), (row.round, row.high), (0, 2), **look)
        for quiet in context.shown("quiet_start"):
            end = quiet.facts["rounds"][1] + 0.5
            ax.axvspan(first, end, color=theme.faint, linewidth=0, zorder=0)
            room = max((canvas.width - 50) * (end - first) / (last - first) - 10, 70)
            share = figure(say, "share", quiet.value)
            words = wrap(say("course.quiet", share=share), room, SMALL + 0.5)
            canvas.note(words, (first, 0.375), (5, 0), size=SMALL + 0.5)
        step = 1 + int(20 * (last - first) / canvas.width)
        ax.set(xlim=(first, last), ylim=(0, 1.09), xlabel=say("course.axis"))
        ax.set_xticks(np.arange(first + 0.5, last, step, dtype=int))
        ax.tick_params(axis="x", labelsize=SMALL + 0.5)
        canvas.scale("y", say.percent)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])

    chart = context.chart("course", table, draw, claims=["quiet_start"], also=["level"])
    return replace(chart, on_page=bool(table["value"].notna().any() and table["round"].max() > 1))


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
        ax.set_xticks(counts, [f"{n}+" if n == MOST_WILDS_APART else str(n) for n in counts])
        ax.set(xlim=(counts[0] - 0.45, counts[-1] + 0.45), xlabel=say("wilds.axis", **words))
        canvas.scale("y", say.percent)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])

    return context.chart("wilds", table, draw, claims=["wilds"], **words)


def first_place(context: Context, table: pd.DataFrame) -> Chart:
    """Draw release 0.1's figure, in which points broke ties and a shared lead counted for each."""
    return halfway(context, table, "first_place").named("halfway")


def halfway(context: Context, table: pd.DataFrame, key: str = "halfway") -> Chart:
    """The row for halfway, if there is one. Each row is of other games, so they make no curve."""
    say, is_halfway = context.say, np.isclose(table["played"], 0.5)
    table = table[is_halfway] if is_halfway.any() else table
    found = context.shown("lead") if is_halfway.any() else []
    table = table.assign(who=table.get("who", "front"))
    for lead in found:
        last = {"who": "back", "win_share": lead.facts["last"][1], "low": np.nan, "high": np.nan}
        table = pd.concat([table, table.assign(**last)], ignore_index=True)
    when = "halfway.now" if is_halfway.any() else "halfway.after"
    labels = [say(when, who=say(f"{key}.{r.who}"), part=say.percent(r.played)) for r in rows(table)]
    rare = [say("halfway.rare", led=fact_words(say, *lead.facts["led"])) for lead in found]
    claims = ["lead"] if found else []
    draw = shares(say, table, labels)
    chart = context.chart(key, table, draw, claims=claims, rare="".join(rare))
    return replace(chart, on_page=bool(table["win_share"].notna().any()))


def pace_words(context: Context) -> str:
    """End a subtitle with the pace that minutes rest on, if the rules are known."""
    say, rules = context.say, context.rules
    if rules is None:
        return ""
    turn, deal = (say.count(each, "seconds") for each in (rules.turn_seconds, rules.deal_seconds))
    return say("at_pace", turn=turn, deal=deal)


def bedtime(context: Context, table: pd.DataFrame) -> Chart:
    say, table = context.say, where(table, measure="turns")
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
        pace=pace_words(context),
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
            name = say("line_up.seat", seat=seat + 1, bot=bot_words(say, context.bots[seat]))
        last = [] if result is None else list(where(result, seat=seat)["next_contract"])
        runners[name] = [*where(rounds, seat=seat).sort_values("round")["contract"], *last]

    def draw(canvas: Canvas) -> None:
        comparing.race(canvas, say, runners)
        if context.rules is None:
            canvas.scale("y", say.short, whole=True)
            return
        steps = [
            *(contract_name(each, say.code) for each in context.rules.ladder),
            say("race.done"),
        ]
        names = [wrap(step, 0.33 * canvas.width, SMALL) for step in steps]
        canvas.ax.set_yticks(range(1, len(steps) + 1), names, size=SMALL)
        canvas.ax.set_ylim(0.4, len(steps) + 0.6)
        canvas.grid("y")
        canvas.height = max(1.3 * max(height_of(n, SMALL) for n in names) * len(steps), 120)

    size = "" if game is None else say("race.game", game=game)
    return context.chart("race", rounds, draw, size=size)
