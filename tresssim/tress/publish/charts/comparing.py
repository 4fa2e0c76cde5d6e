"""Two rule sets against each other: what moved, and contract by contract."""

from collections.abc import Sequence

import pandas as pd

from tresssim.publish import comparing
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.language import sentence
from tresssim.publish.rows import rows
from tresssim.results.columns import estimate_of
from tresssim.results.comparison import exceeds_margin
from tresssim.stats.verdicts import HIGHER, LOWER
from tresssim.tress.publish.context import Context

_CONTRACT = "pass_rate:"


def comparison(context: Context, table: pd.DataFrame) -> Chart:
    """What moved; or contract by contract, if the table or its changes are of contracts alone."""
    is_contract = table["metric"].str.startswith(_CONTRACT)
    has_moved = exceeds_margin(table)
    if is_contract.all() or (has_moved.any() and is_contract[has_moved].all()):
        return by_contract(context, table)
    return moved(context, table)


def moved(context: Context, table: pd.DataFrame) -> Chart:
    """Of whole games. A length in turns is left out where the table has it in minutes."""
    metrics = table["metric"]
    in_minutes = metrics.str.replace("minutes_", "turns_")[metrics.str.startswith("minutes_")]
    return comparing.moved(
        context, table[~metrics.str.startswith(_CONTRACT) & ~metrics.isin(in_minutes)]
    )


def by_contract(context: Context, table: pd.DataFrame, sides: Sequence[str] = ()) -> Chart:
    """`sides` name the two rule sets, if they go by more than their rules."""
    say, table = context.say, table[table["metric"].str.startswith(_CONTRACT)]
    sides = sides or (context.rules_in_brief or say("before"), context.other_rules)
    if not sides[1] or sides[0] == sides[1]:
        sides = say("before"), say("after")
    names = [sentence(side) for side in sides]
    changes = [
        say.number(100 * row.difference, signed=True) + "*" * (row.verdict in (HIGHER, LOWER))
        for row in rows(table)
    ]

    def draw(canvas: Canvas) -> None:
        canvas.name_rows([metric.removeprefix(_CONTRACT) for metric in table["metric"]], 22)
        canvas.pairs(
            {names[0]: estimate_of(table, "a"), names[1]: estimate_of(table, "b")}, above=16
        )
        canvas.value_column(changes, say("by_contract.change"))
        canvas.scale("x", say.percent)
        canvas.widen(0.5, 1.02, least=-0.02, most=1.02)

    return context.chart("by_contract", table, draw, each="arm")
