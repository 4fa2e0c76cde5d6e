"""A proposed ladder as cards, and the ladders that it was chosen from."""

import pandas as pd
from matplotlib.ticker import MaxNLocator

from tresssim.inputs.text import listing
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.rows import Row, rows, where
from tresssim.publish.typesetting import SMALL
from tresssim.results.columns import estimate_of
from tresssim.results.describe import figure
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.charts.cards import card_rows, contract_cards
from tresssim.tress.publish.context import Context


def proposal(context: Context, steps: pd.DataFrame) -> Chart:
    """Draw the proposed ladder, or else the table's first, with what its aim asks of each rung."""
    say, rules = context.say, context.rules or Rules()
    is_proposal = steps["best"].any()
    steps = where(steps, best=True) if is_proposal else where(steps, ladder=steps["ladder"][0])
    aim = steps["aim"][0]
    value, low, high = estimate_of(steps, "turns" if aim == "rising" else "down_share")
    if aim == "tense":
        value, low, high = 1 - value, 1 - high, 1 - low
    texts = [
        figure(say, "mean", each) if aim == "rising" else say.percent(each, 0) for each in value
    ]
    names = list(steps["name"])
    spreads = [contract_cards(rules.contract(name), rules) for name in names]
    if rules.last_round == "whole_hand" and names[-1] == rules.ladder[-1].name:
        names[-1] = say("difficulty.whole_hand", name=names[-1])

    def draw(canvas: Canvas) -> None:
        card_rows(canvas, names, spreads, list(steps["contract"]))
        canvas.bars((value, low, high), canvas.theme.main, texts)

    # Turns are counted in single deals, and the rest in whole games. Both number `n`.
    size = context.size(steps if aim == "rising" else steps.assign(unit="games"))
    claims = ["proposal"] if is_proposal else []
    return context.chart(
        "proposal", steps, draw, claims=claims, size=size, measure=say(f"proposal.{aim}")
    )


def tried(context: Context, table: pd.DataFrame) -> Chart:
    """Draw each ladder that was tried, by its length and by the aim."""
    say, first = context.say, rows(table)[0]
    is_candidate = table["fits"] & ~table["too_short"] & ~table["hopeless"]
    faults = {
        "too_long": ~table["fits"],
        **{name: table[name] for name in ("too_short", "hopeless")},
    }
    is_rival = ~table["present"]
    causes = [say(f"tried.{name}") for name, has in faults.items() if has[is_rival].any()]
    outside = listing(causes, say("or")) if causes else ""

    def draw(canvas: Canvas) -> None:
        ax, theme = canvas.ax, canvas.theme
        canvas.height = 220
        kinds = ((~is_candidate, theme.grey), (is_candidate, theme.main))
        for chosen, colour in kinds:
            dots = table[chosen]
            ax.scatter(dots["minutes"], dots["score"], s=7, c=colour, alpha=0.55, linewidths=0)
        if has_limit := first.limit < table["minutes"].max():
            ax.update_datalim([(first.limit, first.score)])
        ax.margins(0.1, 0.16)
        canvas.scale("x", say.short)
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 3, 5, 10], integer=True))
        canvas.scale("y", say.short if first.aim == "rising" else say.percent)
        whose = say("tried.axis.with_child") if first.aim == "gentle" else ""
        ax.set_xlabel(say(f"tried.axis.{first.minutes_of}") + whose)
        if has_limit:
            canvas.reference_line(
                "x", first.limit, say("tried.limit", minutes=say.number(first.limit))
            )
        for row in rows(table[table["best"] | table["present"]]):
            mark(canvas, row)
        key = [(f"● {say('tried.inside')}", theme.main), (f"● {outside}", theme.muted)]
        shown = (is_candidate.any(), outside)
        canvas.key([entry for entry, has_dots in zip(key, shown, strict=True) if has_dots])

    def mark(canvas: Canvas, row: Row) -> None:
        colour = canvas.theme.accent if row.best else canvas.theme.ink
        at, (left, right) = (row.minutes, row.score), canvas.ax.get_xlim()
        canvas.ax.scatter(*at, s=60, c=colour, edgecolors=canvas.theme.paper, zorder=5)
        # The two names stand on opposite sides, since their dots may be close.
        side = {"va": "bottom", "ha": "left" if row.minutes < (left + right) / 2 else "right"}
        side |= {} if row.best else {"va": "top"}
        shift = (-4 if side["ha"] == "left" else 4, 6 if row.best else -6)
        name = say(
            "tried.present" if row.present else "tried.best" if row.fits else "tried.nearest"
        )
        look = {"color": colour, "weight": "bold", "size": SMALL + 1, "bbox": canvas.backing}
        canvas.note(name, at, shift, zorder=6, **side, **look)

    return context.chart(
        "tried",
        table,
        draw,
        each="dot",
        count=say.count(len(table), "ladders"),
        measure=say(f"tried.{first.aim}"),
    )
