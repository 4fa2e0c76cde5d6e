"""Which chart each result of Dutch Blitz gets."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from tresssim.blitz.analysis.replay import Replay
from tresssim.blitz.analysis.run import LABELS, Run
from tresssim.blitz.model.rules import Rules
from tresssim.blitz.publish.charts import players, rounds, speed
from tresssim.blitz.publish.context import WORDING, Context, bot_words, rules_in_brief
from tresssim.publish.chart import Chart
from tresssim.publish.comparing import COMPARISON, moved
from tresssim.publish.language import Language
from tresssim.publish.recognising import Fits, context_of, fitting_chart
from tresssim.results.columns import provenance

_FITS: Fits[Rules | None] = [
    ("seat bot speed blitz_pile win_share low high", players.seats),
    ("rounds share low high", rounds.game_length),
    ("seconds share low high", rounds.round_length),
    ("bot speed win_share low high", speed.speed),
    ("speed blitz_pile win_share low high", speed.handicap),
    ("blitz_pile even_speed low high", speed.even_speeds),
    ("bot against even_speed low high", speed.worth),
    ("players caller_outscored low high", rounds.callers),
]


def chart_of(result: object, lang: str) -> Chart | None:
    say = Language(lang, WORDING)
    if isinstance(result, Replay):
        record = result.to_dict()
        return players.race(_context(say, record), record)
    if isinstance(result, Run):
        seats = result.seats
        played = provenance(result.rules, seats["bot"], result.seed)
        are_equal = len(seats.drop_duplicates(["bot", "speed", "blitz_pile"])) == 1
        return fitting_chart(
            _FITS, _context(say, played), result.game_lengths if are_equal else seats
        )
    if not isinstance(result, pd.DataFrame):
        return None
    context = _context(say, result.attrs.get("provenance", {}))
    # Both games' comparisons have the same columns, but only the other one's has `meaning`.
    is_own = "metric" in result and "meaning" not in result and result["metric"].map(_is_own).all()
    return fitting_chart([(COMPARISON, moved)] if is_own else _FITS, context, result)


def _is_own(metric: object) -> bool:
    return metric in LABELS or str(metric).startswith("seat_wins:")


def _context(say: Language, played: Mapping[str, Any]) -> Context:
    bots = [bot_words(say, bot) for bot in played.get("bots", ())]
    return context_of(say, {**played, "bots": bots}, Rules, rules_in_brief)
