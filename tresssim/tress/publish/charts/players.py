"""Who wins: shares of the games against a fair share, by seat, by skill and by buying."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import rows
from tresssim.results.columns import estimate_of
from tresssim.text.language import Language, sentence
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import wild_words

_LEAST_REACH = 0.04  # to each side of the fair share


def bot_words(say: Language, bot: str) -> str:
    """How a built-in bot plays, such as "counts cards". Any other keeps its name."""
    return say(f"bot.{bot}") if f"bot.{bot}" in say else bot


def seats(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    margin = say.count(100 * table["margin"].iloc[0], "percentage_points")
    return context.chart(
        "seats", table, shares(say, table, _seat_names(say, table)), claims=["seats"], margin=margin
    )


def skill(context: Context, table: pd.DataFrame) -> Chart:
    draw = shares(context.say, table, _skill_names(context, table), table["factor"] == "luck")
    return context.chart("skill", table, draw, claims=["skill", "luck"], each="row")


def what_wins(context: Context, seats: pd.DataFrame, skill: pd.DataFrame) -> Chart:
    """The seats, skill and luck on one scale."""
    table = pd.concat(
        [seats.drop(columns="margin").assign(factor="seat"), skill], ignore_index=True
    )
    labels = [*_seat_names(context.say, seats), *_skill_names(context, skill)]
    draw = shares(context.say, table, labels, table["factor"] == "skill")
    return context.chart("what_wins", table, draw, claims=["skill"], each="row")


def line_up(context: Context, seats: pd.DataFrame) -> Chart:
    """The seats of a run, with who sat in each."""
    players = context.rules.players if context.rules else 1 + seats["seat"].max()
    table = seats.assign(fair_share=1 / players)
    labels = [f"{row.seat + 1}: {bot_words(context.say, row.bot)}" for row in rows(table)]
    bots = ", ".join(table["bot"])
    return context.chart("line_up", table, shares(context.say, table, labels), bots=bots)


def tournament(context: Context, table: pd.DataFrame) -> Chart:
    """The bots have the names that they were entered under. The strongest comes first."""
    say, strength = context.say, table.groupby("bot")["win_share"].transform("mean")
    table = table.iloc[np.lexsort((-table["win_share"], table["bot"], -strength))]
    labels = []
    for row in rows(table):
        label = row.bot
        if row.head_start > 1:
            label = say("tournament.ahead", bot=label, start=row.head_start)
        rivals = [name for name in re.split(r",(?![\w]+=)", row.line_up) if name != row.bot]
        if rivals and table["line_up"].nunique() > 1:
            label = say("tournament.against", bot=label, rivals=say.listing(dict.fromkeys(rivals)))
        labels.append(label)
    marked = (table["bot"] != table["bot"].shift()).cumsum() % 2 == 0
    return context.chart("tournament", table, shares(say, table, labels, marked), each="row")


def handicap(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    table = table.sort_values([name for name in ("wilds", "start") if name in table], kind="stable")
    labels = [
        say("handicap.start", start=row.start, name=row.name)
        + (f", {say.count(row.wilds, 'sure_wilds')}" if getattr(row, "wilds", 0) else "")
        for row in rows(table)
    ]
    draw = shares(say, table, labels, table["chosen"])
    return context.chart("handicap", table, draw, each="row")


def buys(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    labels = [
        say("buys.at_most", buys=say.count(limit, "buys")) if limit else say("buys.never")
        for limit in table["allowed"]
    ]
    draw = shares(say, table, labels)
    return context.chart(
        "buys", table, draw, claims=["buying", "choosy"], each="row", bots=table["bot"].iloc[0]
    )


def shares(
    say: Language, table: pd.DataFrame, labels: Sequence[str], marked: Iterable[object] = ()
) -> Callable[[Canvas], None]:
    """Draws `win_share` against `fair_share`, with the `margin` shaded if the table has one."""
    fair, accents = table["fair_share"].iloc[0], list(marked)
    texts = [say.share(*estimate_of(row, "win_share")) for row in rows(table)]

    def draw(canvas: Canvas) -> None:
        if "margin" in table:
            canvas.margin_band(fair, table["margin"].iloc[0])
        colours = canvas.theme.accented(accents)
        canvas.dot_rows(labels, estimate_of(table, "win_share"), texts, colours)
        canvas.reference_line("x", fair, say("fair_share"))
        canvas.scale("x", say.percent)
        canvas.widen(fair - _LEAST_REACH, fair + _LEAST_REACH, least=0, most=1)

    return draw


def _seat_names(say: Language, table: pd.DataFrame) -> list[str]:
    return [say("seats.later" if at else "seats.first", seat=at + 1) for at in table["seat"]]


def _skill_names(context: Context, table: pd.DataFrame) -> list[str]:
    say, words = context.say, wild_words(context.say, context.rules or Rules(jokers=1))
    return [
        say(f"skill.who.{row.who}", **words)
        if row.factor == "luck"
        else sentence(bot_words(say, row.who))
        for row in rows(table)
    ]
