"""A function for each chart of Dutch Blitz: it takes a tidy table, from a result or a report."""

from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from tresssim.blitz.analysis.study import FASTER, POST_PILES
from tresssim.blitz.analysis.study_games import EVEN, FASTEST_TRIED
from tresssim.blitz.model.rules import Rules
from tresssim.blitz.text import bot_words
from tresssim.publish import comparing
from tresssim.publish.canvas import ROW, Canvas, Estimates
from tresssim.publish.chart import Chart, ChartContext
from tresssim.publish.rows import Row, distinct, rows, where
from tresssim.results.columns import estimate_of
from tresssim.text.language import Language

Context = ChartContext[Rules | None]  # a plain table does not say what its rules were

_OFFSETS = {"double": 0.17, "half": -0.17, "other": 0}  # of each change within its option's row


def speed(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    curves = {bot_words(say, bot): where(table, bot=bot) for bot in distinct(table, "bot")}

    def draw(canvas: Canvas) -> None:
        for curve, colour in zip(curves.values(), canvas.theme.series, strict=False):
            canvas.curve(curve["speed"] - 1, estimate_of(curve, "win_share"), colour)
        canvas.ax.set(ylim=(min(0.45, table["low"].min()), 1.01), xlabel=say("speed.axis"))
        canvas.scale("x", say.percent)
        canvas.scale("y", say.percent)
        canvas.reference_line("y", EVEN, say("even"))
        ends = [curve["win_share"].iloc[-1] for curve in curves.values()]
        canvas.label_ends(list(curves), ends, canvas.theme.series)

    return context.chart("speed", table, draw, claims=["faster_wins"], each="dot", bots="")


def worth(context: Context, table: pd.DataFrame) -> Chart:
    say, matches = context.say, rows(table)
    labels = [
        say("worth.row", bot=bot_words(say, match.bot), against=bot_words(say, match.against))
        for match in matches
    ]
    texts = [say("times", speed=say.mean(*estimate_of(match, "even_speed"))) for match in matches]

    def draw(canvas: Canvas) -> None:
        canvas.dot_rows(labels, _as_tried(estimate_of(table, "even_speed")), texts)
        canvas.scale("x", lambda speed: say("times", speed=say.short(speed)))
        canvas.reference_line("x", 1, say("same_speed"))

    return context.chart("worth", table, draw, claims=["building_pays"], each="row", bots="")


def handicap(context: Context, table: pd.DataFrame) -> Chart:
    say, piles = context.say, distinct(table, "blitz_pile")
    curves = {speed: where(table, speed=speed) for speed in distinct(table, "speed")}

    def draw(canvas: Canvas) -> None:
        ax, canvas.height = canvas.ax, 220
        for curve, colour in zip(curves.values(), canvas.theme.series, strict=False):
            canvas.curve(curve["blitz_pile"], estimate_of(curve, "win_share"), colour)
        ax.set(ylim=(-0.16, 1.03), xlabel=say("handicap.axis"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.percent)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
        if len(piles) <= 12:
            ax.set_xticks(piles)
        canvas.reference_line("y", EVEN)
        names = [say("handicap.curve", speed=say.percent(speed)) for speed in curves]
        ends = [curve["win_share"].iloc[-1] for curve in curves.values()]
        canvas.label_ends(names, ends, canvas.theme.series)

    return context.chart("handicap", table, draw, claims=["even_pile"], each="dot")


def even_speeds(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    labels = [say.count(pile, "cards") for pile in table["blitz_pile"]]
    texts = [speed_words(say, row) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        canvas.dot_rows(labels, _as_tried(estimate_of(table, "even_speed")), texts)
        canvas.scale("x", say.percent)
        canvas.reference_line("x", 1, say("same_speed"))

    return context.chart("even_speeds", table, draw, each="row", full=table["blitz_pile"].max())


def speed_words(say: Language, row: Row) -> str:
    speed, low, high = estimate_of(row, "even_speed")
    if not (speed > 0 and isfinite(speed)):
        return "–"
    return say("percent", number=say.mean(100 * speed, 100 * low, 100 * high, digits=2))


def timings(context: Context, table: pd.DataFrame) -> Chart:
    """One finding, of a win share or of a speed, with each assumption changed in turn."""
    say, is_share = context.say, table["finding"].iloc[0] == "faster_wins"
    changed = table[table["change"] != "none"]
    options = distinct(changed, "option")

    def drawn(part: pd.DataFrame) -> Estimates:
        return estimate_of(part) if is_share else _as_tried(estimate_of(part))

    def draw(canvas: Canvas) -> None:
        colours = dict(zip(_OFFSETS, canvas.theme.series, strict=False))
        for change, offset in _OFFSETS.items():
            part = where(changed, change=change)
            heights = [options.index(option) + offset for option in part["option"]]
            canvas.dots(heights, drawn(part), colours[change])
        labels = [option_words(say, row) for row in rows(changed.drop_duplicates("option"))]
        canvas.name_rows(labels, ROW + 3)
        canvas.scale("x", say.percent if is_share else lambda x: say("times", speed=say.short(x)))
        usual = np.asarray(drawn(where(table, change="none"))[0])[0]
        canvas.reference_line("x", usual, say("timings.usual"))
        canvas.key([(f"● {say(f'timings.{change}')}", c) for change, c in colours.items()], 18)

    key, bots = ("timing_speed", None) if is_share else ("timing_strategy", "")
    faster = say.percent(round(FASTER - 1, 2))
    return context.chart(key, table, draw, each="dot", bots=bots, faster=faster)


def option_words(say: Language, row: Row) -> str:
    reading = f"_{row.setting}" if row.change == "other" else ""
    return say(f"options.{row.option}{reading}")


def _as_tried(speeds: Estimates) -> Estimates:
    """An even speed beyond those that were tried is drawn at their edge."""
    value, low, high = (np.clip(part, 1 / FASTEST_TRIED, FASTEST_TRIED) for part in speeds)
    return value, low, high


_LABEL_HEIGHTS = 0.8, 0.4  # both curves end at 100%, so they are named on the way up


def deadlocks(context: Context, table: pd.DataFrame) -> Chart:
    """From the study's comparison, which has five piles as its arm a, and three as b."""
    say, arms = context.say, list(zip(POST_PILES, "ab", strict=True))
    cases = [(row, piles, arm) for row in rows(table) for piles, arm in arms]
    shares = [estimate_of(row, arm) for row, _, arm in cases]
    labels = [say("deadlocks.row", bot=bot_words(say, row.bot), piles=n) for row, n, _ in cases]

    def draw(canvas: Canvas) -> None:
        values, lows, highs = zip(*shares, strict=True)
        colours = canvas.theme.accented(arm == "b" for _, _, arm in cases)
        canvas.dot_rows(labels, (values, lows, highs), [say.share(*s) for s in shares], colours)
        canvas.scale("x", say.percent)
        canvas.ax.set(xlim=(0, 1), xticks=[0, 0.5, 1])

    return context.chart("deadlocks", table, draw, claims=["three_piles"], each="row", bots="")


def round_length(context: Context, table: pd.DataFrame) -> Chart:
    """A curve for each number of `post_piles`, or one if the table has no such column."""
    say, layouts = context.say, distinct(table, "post_piles") if "post_piles" in table else []
    last = max(table["seconds"].where(table["share"] < 0.995, 0).max() + 10, 60)

    def draw(canvas: Canvas) -> None:
        for piles, height, colour in zip(
            layouts, _LABEL_HEIGHTS, canvas.theme.series, strict=False
        ):
            own = where(table, post_piles=piles)
            at = np.interp(height, own["share"], own["seconds"] / 60), height
            name, side = say("round_length.curve", piles=piles), 1 if at[0] < last / 90 else -1
            canvas.note(name, at, (9 * side, 0), ha="left" if side > 0 else "right", color=colour)
            canvas.curve(own["seconds"] / 60, estimate_of(own, "share"), colour)
        if not layouts:
            canvas.curve(table["seconds"] / 60, estimate_of(table, "share"))
        canvas.ax.set(xlim=(0, last / 60), ylim=(0, 1.02), xlabel=say("units.minutes.many"))
        canvas.scale("x", say.short, whole=last >= 180)
        canvas.scale("y", say.percent)

    return context.chart("round_length" if layouts else "round_time", table, draw, each="curve")


def game_length(context: Context, table: pd.DataFrame) -> Chart:
    say, shown = context.say, table[table["share"].cumsum().shift(fill_value=0) < 0.999]

    def draw(canvas: Canvas) -> None:
        ax, canvas.height = canvas.ax, 150
        ax.bar(shown["rounds"], shown["share"], color=canvas.theme.main, width=0.8)
        if len(shown) <= 60:  # beyond that the intervals would hide the bars
            ax.vlines(shown["rounds"], shown["low"], shown["high"], canvas.theme.ink, linewidth=1)
        ax.set_xlabel(say("units.rounds.many"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.percent)
        ax.xaxis.grid(False)

    return context.chart("game_length", table, draw, claims=["rounds"])


def callers(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    labels = [say.count(players, "players") for players in table["players"]]
    texts = [say.share(*estimate_of(row, "caller_outscored")) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        canvas.dot_rows(labels, estimate_of(table, "caller_outscored"), texts)
        canvas.ax.set_xlim(left=0)
        canvas.scale("x", say.percent)

    return context.chart("callers", table, draw, claims=["caller_outscored"], each="row")


def seats(context: Context, table: pd.DataFrame) -> Chart:
    say, piles_differ = context.say, table["blitz_pile"].nunique() > 1
    labels = [
        _player(say, row.seat, row.bot, row.speed)
        + f", {say.count(row.blitz_pile, 'cards')}" * piles_differ
        for row in rows(table)
    ]
    texts = [say.share(*estimate_of(row, "win_share")) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        canvas.label_rows(labels, texts)
        canvas.bars(estimate_of(table, "win_share"), canvas.theme.main)
        if context.rules:
            canvas.reference_line("x", 1 / context.rules.players, say("fair_share"))
        canvas.scale("x", say.percent)

    return context.chart("seats", table, draw, bots="")


def race(context: Context, record: dict[str, Any]) -> Chart:
    """From a replay as a dict."""
    say, players = context.say, zip(record["bots"], record["speeds"], strict=True)
    scores = {
        _player(say, seat, bot, speed): [0, *(each["score"][seat] for each in record["rounds"])]
        for seat, (bot, speed) in enumerate(players)
    }

    def draw(canvas: Canvas) -> None:
        comparing.race(canvas, say, scores)
        canvas.scale("y", say.short, whole=True)
        canvas.reference_line("y", record["rules"]["target"])

    table = pd.DataFrame(scores).rename_axis("round").reset_index()
    size = say("race.game", game=record["game"])
    return context.chart("race", table, draw, size=size, bots="", target=record["rules"]["target"])


def _player(say: Language, seat: int, bot: str, speed: float) -> str:
    name = f"{seat + 1}: {bot_words(say, bot)}"
    return name if speed == 1 else f"{name}, {say('handicap.curve', speed=say.percent(speed))}"
