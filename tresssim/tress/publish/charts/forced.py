"""What holding back gains, with laying down free and forced."""

from collections.abc import Callable, Sequence

import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.language import Language, sentence
from tresssim.publish.rows import Row, rows, where
from tresssim.results.columns import estimate_of
from tresssim.results.rounding import decimals
from tresssim.stats.verdicts import SHARE_MARGIN
from tresssim.tress.model.bots import EXPERT, parse_bot
from tresssim.tress.publish.context import Context


def forced(context: Context, claim: pd.DataFrame, bot: str | None = None) -> Chart:
    say, own = context.say, rows(claim)[0]
    labels = [table_words(say, row, own) for row in rows(claim)]
    draw = _gains(say, claim, "difference", labels, claim["headline"], own.margin)
    margin = say.count(100 * own.margin, "points")
    return context.chart("forced", claim, draw, each="arm", bots=bot, margin=margin)


def tricks(
    context: Context, candidates: pd.DataFrame, bot: str | None = None, margin: float = SHARE_MARGIN
) -> Chart:
    """Those that were tried at the first table, with laying down free."""
    say, first = context.say, rows(candidates)[0]
    same_table = {
        name: getattr(first, name)
        for name in ("players", "hoarders", "winner")
        if name in candidates
    }
    table = where(candidates, lay_down=max(candidates["lay_down"]), **same_table)
    table = table[table["trick"] != "prompt"]
    labels = [sentence(trick_words(say, name) or name) for name in table["bot"]]
    draw = _gains(say, table, "gain", labels, table["trick"] == "evade", margin)
    return context.chart("tricks", table, draw, each="row", bots=bot)


def trick_words(say: Language, bot: str) -> str:
    """Empty for a bot that lays down at once."""
    parsed = parse_bot(bot)
    changes = dict(parsed.changes)
    if parsed.name == EXPERT and parsed.parameters["weighs_waiting"] and "hoard" not in changes:
        return say("tricks.look_ahead")
    if changes.get("hoard") == 0:
        return say("tricks.stubborn" if changes.get("give_up") == 0 else "tricks.hoard_all")
    if "hoard" in changes:
        return say("tricks.hoard", cards=say.count(changes["hoard"], "cards"))
    if "evade" in changes:
        return say("tricks.evade", turns=say.count(changes["evade"], "turns"))
    return say("tricks.hold_back") if "hold_back" in changes else ""


def hoarding_rivals(row: Row) -> int:
    """How many rivals hoarded at this table. Only the first release's pages have any."""
    return int(getattr(row, "hoarders", 0))


def table_words(say: Language, row: Row, own: Row) -> str:
    """How a table differs from the study's own."""
    players = say.count(row.players, "players")
    if row.headline:
        return say("forced.own", players=players)
    parts = [players] if row.players != own.players else []
    if hoarding_rivals(row):
        parts.append(say.count(hoarding_rivals(row), "hoarders"))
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
        canvas.ax.set_xlabel(say("units.points.many"))

    return draw
