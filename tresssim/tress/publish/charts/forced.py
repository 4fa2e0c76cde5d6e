"""What the rule of laying down changes, and what holding back gains without it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, distinct, rows, where
from tresssim.results.columns import estimate_of
from tresssim.results.describe import figure
from tresssim.stats.verdicts import HIGHER
from tresssim.text.language import Language, decimals, sentence
from tresssim.tress.publish.charts.players import bot_label
from tresssim.tress.publish.context import Context
from tresssim.tress.text.tables import trick_words

_EFFECTS = ("waiter_wins", "others_miss", "ambush_rounds")
_WINNERS = ("first_done", "fewest_points")


def effects(context: Context, bot: str | None = None) -> Chart | None:
    """A table with one player who would wait, without the rule and with it."""
    say, sides = context.say, ("free", "forced")
    table = pd.DataFrame(
        {
            "finding": each.claim,
            **{side: each.facts[side][1] for side in sides},
            **{"difference": each.value, "low": each.low, "high": each.high},
            **{"n": each.n, "unit": each.unit},
        }
        for each in context.findings
        if each.claim in _EFFECTS
    )
    if table.empty:
        return None

    def draw(canvas: Canvas) -> None:
        series = {
            say(f"forced.{side}"): (
                (table[side], table[side], table[side]),
                [figure(say, "share", x) for x in table[side]],
            )
            for side in sides
        }
        labels = [say(f"forced.{claim}") for claim in table["finding"]]
        canvas.bar_groups(labels, series, canvas.theme.sides)

    return context.chart("forced", table, draw, claims=_EFFECTS, each="arm", bots=bot)


def waiting(context: Context, candidates: pd.DataFrame, tries: pd.DataFrame) -> Chart | None:
    """What the best way of waiting gains for each kind of player, under each way to win."""
    say, own, records = context.say, rows(where(candidates, trick="prompt"))[0], []
    found = [each for each in context.findings if each.claim == f"waiting_{each.subject}"]
    for each in found:
        habits = where(candidates, players=own.players, winner=each.subject, trick="hoard")
        best = max(rows(habits), key=lambda row: row.gain)
        # A habit that won the training was measured again, on fresh deals.
        gain = (each.value, each.low, each.high) if each.value else estimate_of(best, "gain")
        records.append((each.subject, own.bot, *gain, each.n if each.value else best.n))
        others = rows(where(tries, finding=each.claim, way="bots"))
        records += [(each.subject, row.bot, *estimate_of(row), row.n) for row in others]
    if not records:
        return None
    columns = ["winner", "bot", "gain", "low", "high", "n"]
    table = pd.DataFrame(records, columns=columns).assign(unit="games")
    bots = distinct(table, "bot")

    def draw(canvas: Canvas) -> None:
        series = {}
        for winner in sorted(distinct(table, "winner"), key=_WINNERS.index):
            gains = where(table, winner=winner).set_index("bot").reindex(bots)
            texts = [say.number(100 * gain, signed=True) for gain in gains["gain"]]
            series[say(f"waiting.{winner}")] = estimate_of(gains, "gain"), texts
        canvas.bar_groups([bot_label(say, bot) for bot in bots], series, canvas.theme.series)

    # That waiting pays somewhere is the news, even where it depends on the table.
    news = [
        f.claim
        for f in found
        if context.shown(f.claim) and (f.verdict == HIGHER or not f.is_stated)
    ]
    claims = news or [each.claim for each in found]
    also = [each.claim for each in found if each.claim not in claims]
    return context.chart(
        "waiting", table, draw, claims=claims, also=also, each="dot", bots=", ".join(bots)
    )


def by_table(context: Context, claim: pd.DataFrame, bot: str | None = None) -> Chart:
    say, own = context.say, rows(claim)[0]
    labels = [table_words(say, row, own) for row in rows(claim)]
    # The few games of the player who looks ahead widen the interval, and count only if it gains.
    column = "fixed" if "fixed" in claim and not context.subjects("look_ahead") else "difference"
    draw = _gains(say, claim, column, labels)
    chart = context.chart("by_table", claim, draw, each="arm", bots=bot)
    return replace(chart, name="forced", on_page=bool(claim[column].any()))


def tricks(context: Context, candidates: pd.DataFrame, bot: str | None = None) -> Chart:
    """Those that were tried at the first table, with laying down free."""
    say, first = context.say, rows(candidates)[0]
    table = where(
        candidates, lay_down=max(candidates["lay_down"]), players=first.players, winner=first.winner
    )
    table = table[table["trick"] != "prompt"]
    labels = [sentence(trick_words(say, name)) for name in table["bot"]]
    draw = _gains(say, table, "gain", labels, table["trick"] == "evade")
    return context.chart("tricks", table, draw, claims=["look_ahead"], each="row", bots=bot)


def table_words(say: Language, row: Row, own: Row) -> str:
    """How a table differs from the study's own."""
    players = say.count(row.players, "players")
    if row.headline:
        return say("by_table.own", players=players)
    parts = [players] if row.players != own.players else []
    if row.winner != own.winner:
        parts.append(say(f"by_table.{row.winner}"))
    return sentence(", ".join(parts) or players)


def _gains(
    say: Language,
    table: pd.DataFrame,
    column: str,
    labels: Sequence[str],
    always_legal: Iterable[bool] = (),
) -> Callable[[Canvas], None]:
    gains, low, high = (100 * each for each in estimate_of(table, column))
    places = decimals(0, (high - low).median(), most=1)  # alike down the column
    texts, legal = [say.number(gain, places, signed=True) for gain in gains], list(always_legal)

    def draw(canvas: Canvas) -> None:
        canvas.bar_rows(labels, (gains, low, high), texts, canvas.theme.accented(legal))
        kinds = sorted(set(legal))
        words = (f"■ {say('tricks.legal' if kind else 'tricks.forbidden')}" for kind in kinds)
        canvas.key(zip(words, canvas.theme.accented(kinds), strict=True))

    return draw
