"""What holding back gains, with laying down free and forced."""

from collections.abc import Callable, Sequence

import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, rows, where
from tresssim.results.columns import estimate_of
from tresssim.stats.verdicts import SHARE_MARGIN
from tresssim.text.language import Language, decimals, sentence
from tresssim.tress.publish.context import Context
from tresssim.tress.text.tables import trick_words

_CLAIMS = (
    "waiting_first_done",
    "waiting_fewest_points",
    "waiter_wins",
    "others_miss",
    "ambush_rounds",
)


def forced(context: Context, claim: pd.DataFrame, bot: str | None = None) -> Chart:
    say, own = context.say, rows(claim)[0]
    labels = [table_words(say, row, own) for row in rows(claim)]
    # The few games of the player who looks ahead widen the interval, and count only if it gains.
    column = "fixed" if "fixed" in claim and not context.subjects("look_ahead") else "difference"
    draw = _gains(say, claim, column, labels, claim["headline"], own.margin)
    margin = say.count(100 * own.margin, "percentage_points")
    claims = ("look_ahead", *dict.fromkeys([f"waiting_{own.winner}", *_CLAIMS]))
    return context.chart("forced", claim, draw, claims=claims, each="arm", bots=bot, margin=margin)


def tricks(
    context: Context, candidates: pd.DataFrame, bot: str | None = None, margin: float = SHARE_MARGIN
) -> Chart:
    """Those that were tried at the first table, with laying down free."""
    say, first = context.say, rows(candidates)[0]
    table = where(
        candidates, lay_down=max(candidates["lay_down"]), players=first.players, winner=first.winner
    )
    table = table[table["trick"] != "prompt"]
    labels = [sentence(trick_words(say, name)) for name in table["bot"]]
    draw = _gains(say, table, "gain", labels, table["trick"] == "evade", margin)
    return context.chart("tricks", table, draw, each="row", bots=bot)


def table_words(say: Language, row: Row, own: Row) -> str:
    """How a table differs from the study's own."""
    players = say.count(row.players, "players")
    if row.headline:
        return say("forced.own", players=players)
    parts = [players] if row.players != own.players else []
    if row.winner != own.winner:
        parts.append(say(f"forced.winner.{row.winner}"))
    return sentence(", ".join(parts) or players)


def _gains(
    say: Language,
    table: pd.DataFrame,
    column: str,
    labels: Sequence[str],
    marked: "pd.Series[bool]",
    margin: float,
) -> Callable[[Canvas], None]:
    gains, low, high = (100 * each for each in estimate_of(table, column))
    places = decimals(0, (high - low).median(), most=1)  # alike down the column
    texts = [say.number(gain, places, signed=True) for gain in gains]

    def draw(canvas: Canvas) -> None:
        canvas.margin_band(0, margin)
        canvas.dot_rows(labels, estimate_of(table, column), texts, canvas.theme.accented(marked))
        canvas.reference_line("x", 0, say("no_difference"))
        canvas.scale("x", lambda share: say.short(100 * share, signed=True))
        canvas.widen(-3 * margin, 3 * margin, least=-1, most=1)
        canvas.ax.set_xlabel(say("units.percentage_points.many"))

    return draw
