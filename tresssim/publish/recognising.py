"""Finding the chart that fits a plain table, by its columns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.options import Options
from tresssim.publish.chart import Chart, ChartContext, RulesT
from tresssim.publish.language import Language

Kind = TypeVar("Kind", bound=Options)
# The columns that a chart needs, with spaces between them, and the chart.
Fits = Sequence[tuple[str, Callable[[ChartContext[RulesT], pd.DataFrame], Chart]]]


def fitting_chart(
    fits: Fits[RulesT], context: ChartContext[RulesT], table: pd.DataFrame
) -> Chart | None:
    """The first of `fits` whose columns the table has."""
    for columns, chart in fits:
        if set(columns.split()) <= set(table):
            return chart(context, table.reset_index(drop=True))
    return None


def rules_in(played: Mapping[str, Any], kind: type[Kind], side: str = "rules") -> Kind | None:
    """The rules in a table's provenance, unless it has none or they are the other game's."""
    options = played.get(side)
    return kind(**options) if options and options.keys() <= kind.model_fields.keys() else None


def context_of(
    say: Language,
    played: Mapping[str, Any],
    kind: type[Kind],
    in_brief: Callable[[Language, Kind], str],
) -> ChartContext[Kind | None]:
    """The context of a chart, from its table's provenance, which may be empty."""
    own, other = rules_in(played, kind), rules_in(played, kind, "other")
    return ChartContext(
        say,
        own,
        in_brief(say, own) if own else "",
        tuple(played.get("bots", ())),
        played.get("seed"),
        __version__,
        other_rules=in_brief(say, other) if other else "",
    )
