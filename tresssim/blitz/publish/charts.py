"""A function for each chart of Dutch Blitz: it takes a tidy table, from a result or a report."""

from dataclasses import replace
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from tresssim.blitz.analysis.compare import TOLD
from tresssim.blitz.analysis.study import FASTER, POST_PILES
from tresssim.blitz.analysis.study_games import EVEN, FASTEST_TRIED
from tresssim.blitz.model.rules import Rules
from tresssim.blitz.text import bot_words
from tresssim.publish import comparing
from tresssim.publish.canvas import ROW, Canvas, Estimates
from tresssim.publish.chart import Chart, ChartContext
from tresssim.publish.rows import Row, distinct, rows, where
from tresssim.publish.typesetting import SMALL
from tresssim.results.columns import estimate_of
from tresssim.results.describe import figure
from tresssim.text.language import Language

Context = ChartContext[Rules | None]  # a plain table does not say what its rules were


_OFFSETS = {"double": 0.17, "half": -0.17, "other": 0}  # of each change within its option's row


def comparison(context: Context, table: pd.DataFrame) -> Chart:
    # Every share of the wins falls as players are added, which is no change in the game.
    players = {
        table.attrs.get("provenance", {}).get(side, {}).get("players")
        for side in ("rules", "other")
    }
    told = TOLD if len(players) == 1 else TOLD[1:]
    return comparing.compared(context, table, told, [*TOLD, "misplays", "tied_games"])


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
        for found in context.shown("faster_wins"):
            canvas.single_out((found.facts["faster"][1], found.value), _share(say, found.value))

    return context.chart("speed", table, draw, claims=["faster_wins"], each="dot", bots="")


def worth(context: Context, table: pd.DataFrame) -> Chart:
    say, matches = context.say, rows(table)
    labels = [
        say("worth.row", bot=bot_words(say, match.bot), against=bot_words(say, match.against))
        for match in matches
    ]
    texts = [_share(say, match.win_share) for match in matches]

    def draw(canvas: Canvas) -> None:
        canvas.bar_rows(labels, estimate_of(table, "win_share"), texts)
        canvas.reference_line("x", EVEN, say("even"))

    needs = (
        say("worth.needs", row=label, speed=say.mean(*estimate_of(match, "even_speed")))
        for label, match in zip(labels, matches, strict=True)
        if 0 < match.even_speed < np.inf
    )
    chart = context.chart("worth", table, draw, claims=["building_pays"], each="row", bots="")
    speeds = "; ".join(needs)
    return replace(chart, caption=speeds and say("worth.speeds", speeds=speeds))


def _share(say: Language, share: float) -> str:
    return figure(say, "share", share)


def handicap(context: Context, table: pd.DataFrame) -> Chart:
    say, piles = context.say, distinct(table, "blitz_pile")
    curves = {speed: where(table, speed=speed) for speed in distinct(table, "speed")}

    def draw(canvas: Canvas) -> None:
        ax, canvas.height = canvas.ax, 220
        for curve, colour in zip(curves.values(), canvas.theme.series, strict=False):
            canvas.curve(curve["blitz_pile"], estimate_of(curve, "win_share"), colour)
        ax.set(ylim=(-0.04, 1.03), xlabel=say("handicap.axis"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.percent)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
        if len(piles) <= 12:
            ax.set_xticks(piles)
        canvas.reference_line("y", EVEN)
        look = {"va": "bottom", "size": SMALL, "color": canvas.theme.muted}
        canvas.beside(say("even"), EVEN, (2, 2), **look)
        names = [say("handicap.curve", speed=say.percent(speed)) for speed in curves]
        ends = [curve["win_share"].iloc[-1] for curve in curves.values()]
        canvas.label_ends(names, ends, canvas.theme.series)
        for found in context.shown("even_pile"):
            at = found.facts["cards"][1], found.value
            canvas.single_out(at, _share(say, found.value), "left")

    return context.chart("handicap", table, draw, claims=["even_pile"], each="dot", full=max(piles))


def even_speeds(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    labels = [say.count(pile, "cards") for pile in table["blitz_pile"]]
    texts = [speed_words(say, row) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        canvas.bar_rows(labels, estimate_of(table, "even_speed"), texts)
        canvas.reference_line("x", 1, say("same_speed"))

    full = table["blitz_pile"].max()
    chart = context.chart("even_speeds", table, draw, each="row", full=full)
    return replace(chart, on_page=bool(np.isfinite(table["even_speed"]).any()))


def speed_words(say: Language, row: Row) -> str:
    speed, low, high = estimate_of(row, "even_speed")
    if not (speed > 0 and isfinite(speed)):
        return say("even_speeds.none")
    return say("percent", number=say.mean(100 * speed, 100 * low, 100 * high, digits=2))


def timings(context: Context, table: pd.DataFrame) -> Chart:
    """One finding, of a win share or of a speed, with each assumption changed in turn."""
    say, is_share = context.say, table["finding"].iloc[0] == "faster_wins"
    changed = table[table["change"] != "none"]
    options = distinct(changed, "option")

    def write(value: float) -> str:
        if is_share:
            return say.percent(round(value, 2))
        return say("times", speed=say.short(round(value, 2)))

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
        canvas.row_lines(len(labels))
        canvas.scale("x", write)
        usual = np.asarray(drawn(where(table, change="none"))[0])[0]
        canvas.reference_line("x", usual, say("timings.usual", value=write(usual)))
        canvas.key([(f"● {say(f'timings.{change}')}", c) for change, c in colours.items()])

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
    say = context.say
    series = {
        say.count(piles, "post_piles"): (
            estimate_of(table, arm),
            [_share(say, x) for x in table[arm]],
        )
        for piles, arm in zip(POST_PILES, "ab", strict=True)
    }

    def draw(canvas: Canvas) -> None:
        labels = [bot_words(say, bot) for bot in table["bot"]]
        canvas.bar_groups(labels, series, canvas.theme.sides)

    return context.chart("deadlocks", table, draw, claims=["three_piles"], each="row", bots="")


def round_length(context: Context, table: pd.DataFrame) -> Chart:
    """A curve for each number of `post_piles`, or one if the table has no such column."""
    say, layouts = context.say, distinct(table, "post_piles") if "post_piles" in table else []
    last = max(table["seconds"].where(table["share"] < 0.995, 0).max() + 10, 60)

    def draw(canvas: Canvas) -> None:
        for piles, height, colour in zip(layouts, _LABEL_HEIGHTS, canvas.theme.sides, strict=False):
            own = where(table, post_piles=piles)
            at = np.interp(height, own["share"], own["seconds"] / 60), height
            name, side = say.count(piles, "post_piles"), 1 if at[0] < last / 90 else -1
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
        share, low, high = estimate_of(shown, "share")
        is_crowded = len(shown) > 60  # the intervals would hide the bars
        bounds = (share, share) if is_crowded else (low, high)
        canvas.columns(shown["rounds"], (share, *bounds), canvas.theme.main)
        ax.set_xlabel(say("units.rounds.many"))
        canvas.scale("x", say.short, whole=True)
        canvas.scale("y", say.percent)
        ax.xaxis.grid(False)
        for found in context.shown("rounds"):
            mean = say("game_length.mean", rounds=figure(say, "mean", found.value))
            canvas.reference_line("x", found.value, mean)

    return context.chart("game_length", table, draw, claims=["rounds"])


def callers(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    labels = [say.count(players, "players") for players in table["players"]]
    texts = [_share(say, share) for share in table["caller_outscored"]]

    def draw(canvas: Canvas) -> None:
        canvas.bar_rows(labels, estimate_of(table, "caller_outscored"), texts)

    return context.chart("callers", table, draw, claims=["caller_outscored"], each="row")


def seats(context: Context, table: pd.DataFrame) -> Chart:
    say, piles_differ = context.say, table["blitz_pile"].nunique() > 1
    labels = [
        _player(say, row.seat, row.bot, row.speed)
        + (f", {say.count(row.blitz_pile, 'cards')}" if piles_differ else "")
        for row in rows(table)
    ]
    texts = [_share(say, share) for share in table["win_share"]]

    def draw(canvas: Canvas) -> None:
        canvas.bar_rows(labels, estimate_of(table, "win_share"), texts)
        if rules := context.rules:
            canvas.reference_line("x", 1 / rules.players, say("fair_line", players=rules.players))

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
        look = {"va": "bottom", "size": SMALL, "color": canvas.theme.muted}
        canvas.beside(say("race.target"), record["rules"]["target"], (2, 2), **look)
        canvas.ax.set_ylim(top=max(canvas.ax.get_ylim()[1], 1.1 * record["rules"]["target"]))

    table = pd.DataFrame(scores).rename_axis("round").reset_index()
    size = say("race.game", game=record["game"])
    return context.chart("race", table, draw, size=size, bots="", target=record["rules"]["target"])


def _player(say: Language, seat: int, bot: str, speed: float) -> str:
    name = say("player_named", number=seat + 1, bot=bot_words(say, bot))
    return name if speed == 1 else f"{name}, {say('handicap.curve', speed=say.percent(speed))}"
