"""Which chart each result of Dutch Blitz gets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from tresssim.blitz.analysis.replay import Replay
from tresssim.blitz.analysis.run import Run
from tresssim.blitz.model.rules import Rules
from tresssim.blitz.publish import charts
from tresssim.blitz.publish.naming import name_sides, rules_in_brief
from tresssim.blitz.text import bot_words, language
from tresssim.publish.chart import Chart, Charts, chart_of_table, context_of
from tresssim.publish.comparing import COMPARISON

_CHARTS: Charts[Rules | None] = {
    "blitz.seats": ("seat bot speed blitz_pile win_share low high", charts.seats),
    "blitz.game_length": ("rounds share low high", charts.game_length),
    "blitz.round_length": ("seconds share low high", charts.round_length),
    "blitz.speed": ("bot speed win_share low high", charts.speed),
    "blitz.handicap": ("speed blitz_pile win_share low high", charts.handicap),
    "blitz.even_speeds": ("blitz_pile even_speed low high", charts.even_speeds),
    "blitz.worth": ("bot against even_speed low high win_share win_share_low", charts.worth),
    "blitz.callers": ("players caller_outscored low high", charts.callers),
    "blitz.comparison": (COMPARISON, charts.comparison),
}


def chart_of(result: object, lang: str, names: Sequence[str] = ()) -> Chart | None:
    def context(attrs: Mapping[Any, Any]) -> charts.Context:
        found = context_of(language(lang), attrs, Rules, rules_in_brief, name_sides, names)
        return replace(found, bots=tuple(bot_words(found.say, bot) for bot in found.bots))

    if isinstance(result, Replay):
        record = result.to_dict()
        return charts.race(context({"provenance": record}), record)
    if isinstance(result, Run):
        are_equal = len(result.seats.drop_duplicates(["bot", "speed", "blitz_pile"])) == 1
        return chart_of(result.game_lengths if are_equal else result.seats, lang)
    if isinstance(result, pd.DataFrame) and result.attrs.get("table_kind") in _CHARTS:
        return chart_of_table(_CHARTS, context(result.attrs), result)
    return None
