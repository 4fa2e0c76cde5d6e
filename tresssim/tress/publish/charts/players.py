"""Who wins: shares of the games against a fair share, by seat, by skill and by buying."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, rows
from tresssim.results.columns import estimate_of
from tresssim.results.describe import figure
from tresssim.text.language import Language, sentence
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.context import Context
from tresssim.tress.text.rules import wild_words


def bot_words(say: Language, bot: str) -> str:
    """How a built-in bot plays, such as "counts cards". Any other keeps its name."""
    return say.template(f"bot.{bot}") or bot


def bot_label(say: Language, bot: str) -> str:
    return sentence(say.template(f"bot.{bot}")) or bot


def seats(context: Context, table: pd.DataFrame) -> Chart:
    draw = shares(context.say, table, _seat_names(context.say, table))
    return context.chart("seats", table, draw, claims=["seats"])


def skill(context: Context, table: pd.DataFrame) -> Chart:
    return _by_factor(context, "skill", table, _skill_names(context, table))


def what_wins(context: Context, seats: pd.DataFrame, skill: pd.DataFrame) -> Chart:
    """The seats, skill and luck on one scale."""
    table = pd.concat(
        [seats.drop(columns="margin").assign(factor="seat"), skill], ignore_index=True
    )
    labels = [*_seat_names(context.say, seats), *_skill_names(context, skill)]
    return _by_factor(context, "what_wins", table, labels)


def _by_factor(context: Context, key: str, table: pd.DataFrame, labels: Sequence[str]) -> Chart:
    say, rival = context.say, context.bots[0] if context.bots else ""
    style = say.template(f"bot.{rival}") or say("skill.named", bot=rival)
    keys = {name: say(f"skill.factor.{name}") for name in ("skill", "luck", "seat")}
    keys["skill"] = say("skill.against", style=style) if rival else keys["skill"]
    draw = shares(say, table, labels, list(table["factor"]), keys)
    factors = set(table["factor"])
    claims = [claim for claim in ("skill", "luck") if claim in factors]
    return context.chart(key, table, draw, claims=claims, each="row")


def line_up(context: Context, seats: pd.DataFrame) -> Chart:
    """The seats of a run, with who sat in each."""
    say, rules = context.say, context.rules or Rules(players=max(2, 1 + int(seats["seat"].max())))
    table, labels = seats.assign(fair_share=1 / rules.players), []
    for row in rows(table):
        label = say("line_up.seat", seat=row.seat + 1, bot=bot_words(say, row.bot))
        if rules.head_start and (start := rules.head_start[row.seat]) > 1:
            label = say("tournament.ahead", bot=label, start=start)
        if rules.dealt_wilds and (wilds := rules.dealt_wilds[row.seat]):
            label += f", {say.count(wilds, 'sure_wilds')}"
        labels.append(label)
    return context.chart("line_up", table, shares(say, table, labels))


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
    bots = ", ".join(dict.fromkeys(table["bot"]))
    return context.chart("tournament", table, shares(say, table, labels), each="row", bots=bots)


def handicap(context: Context, table: pd.DataFrame) -> Chart:
    say = context.say
    table = table.sort_values([name for name in ("wilds", "start") if name in table], kind="stable")
    labels = [
        say("handicap.start", start=row.start, name=row.name)
        + (f", {say.count(row.wilds, 'sure_wilds')}" if getattr(row, "wilds", 0) else "")
        for row in rows(table)
    ]
    keys = {False: say("help_key.other"), True: say("help_key.chosen")}
    draw = shares(say, table, labels, list(table["chosen"]), keys)
    return context.chart("handicap", table, draw, each="row")


def buys(context: Context, table: pd.DataFrame) -> Chart:
    """Each limit on a player's buys, and the player who buys only what helps."""
    say, bot, most = context.say, table["bot"].iloc[0], table["allowed"].max()
    table = table.assign(choosy=table.get("choosy", False))
    for found in context.shown("choosy"):
        row = {"bot": bot, "allowed": most, "choosy": True, "n": found.n, "unit": found.unit}
        row |= {"win_share": found.value, "low": found.low, "high": found.high}
        table = pd.concat([table, table[["fair_share"]][:1].assign(**row)], ignore_index=True)

    def label(row: Row) -> str:
        if row.choosy or not row.allowed:
            return say("buys.choosy" if row.choosy else "buys.never")
        return say("buys.at_most", buys=say.count(row.allowed, "buys"))

    labels = [label(row) for row in rows(table)]
    draw = shares(say, table, labels)
    return context.chart("buys", table, draw, claims=["buying", "choosy"], each="row", bots=bot)


def shares(
    say: Language,
    table: pd.DataFrame,
    labels: Sequence[str],
    groups: Iterable[object] = (),
    keys: Mapping[Any, str] | None = None,
) -> Callable[[Canvas], None]:
    """Draws `win_share` against `fair_share`. Rows take the colour of their group in `keys`."""
    fair, groups = table["fair_share"].iloc[0], list(groups)
    texts = [figure(say, "share", share) for share in table["win_share"]]

    def draw(canvas: Canvas) -> None:
        colours = dict(zip(keys or {}, canvas.theme.series, strict=False))
        fills = [colours[group] for group in groups] if keys else ""
        canvas.bar_rows(labels, estimate_of(table, "win_share"), texts, fills)
        canvas.reference_line("x", fair, say("fair_line", players=round(1 / fair)))
        named = {group: words for group, words in (keys or {}).items() if group in groups}
        canvas.key((f"■ {words}", colours[group]) for group, words in named.items())

    return draw


def _seat_names(say: Language, table: pd.DataFrame) -> list[str]:
    return [say("seats.later" if at else "seats.first", seat=at + 1) for at in table["seat"]]


def _skill_names(context: Context, table: pd.DataFrame) -> list[str]:
    say, words = context.say, wild_words(context.say, context.rules or Rules(jokers=1))
    return [
        say(f"skill.who.{row.who}", **words) if row.factor == "luck" else bot_label(say, row.who)
        for row in rows(table)
    ]
