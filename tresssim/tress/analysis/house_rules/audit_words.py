"""An audit's findings, as questions with their answers."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from tresssim.inputs.text import listing
from tresssim.results.columns import estimate_of
from tresssim.results.comparison import exceeds_margin
from tresssim.results.rounding import estimate_text, number_text
from tresssim.results.tables import ResultTable
from tresssim.results.tries import standing
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER, SAME
from tresssim.tress.analysis.house_rules.retrials import second_look
from tresssim.tress.model.rules import Rules

Row = Mapping[Any, Any]
_UNSETTLED = "Too few games tell."
# The question, and the answer for each verdict. {size} is the figure without its sign.
_TOLD = {
    "skill": (
        "Does skill count?",
        {
            HIGHER: "The best bot's share of the wins is {size} above the casual one's.",
            LOWER: "The best bot's share of the wins is {size} below the casual one's.",
            SAME: "The best bot wins no more often than the casual one.",
        },
    ),
    "luck": (
        "Does luck with the wilds count?",
        {
            HIGHER: "Being dealt the most, against the fewest, is worth {size} of the wins.",
            LOWER: "Being dealt the most, against the fewest, costs {size} of the wins.",
            SAME: "Being dealt the most, against the fewest, makes no real difference.",
        },
    ),
    "skill_over_luck": (
        "Which of those gaps is larger?",
        {HIGHER: "Skill, by {size}.", LOWER: "Luck, by {size}.", SAME: "They are about the same."},
    ),
    "halfway": (
        "Is it over by halfway?",
        {
            HIGHER: "Nearly: the leader wins {figure} of games, where chance gives {fair}.",
            LOWER: "No: the leader wins {figure} of games, where chance gives {fair}.",
            INCONCLUSIVE: "The leader wins {figure} of games, where chance gives {fair}.",
        },
    ),
    "length": ("How long is a game?", {SAME: "Half are over within {figure}, at {pace}."}),
    "wilds": (
        "What is a dealt wild worth?",
        {
            HIGHER: "It adds {size} to the chance of getting down.",
            LOWER: "It takes {size} off the chance of getting down.",
            SAME: "It makes no real difference to getting down.",
        },
    ),
    "buying": (
        "Does buying pay?",
        {
            HIGHER: "Against never buying, it adds {size} to a player's share of the wins.",
            LOWER: "Against never buying, it takes {size} off a player's share of the wins.",
            SAME: "It makes no real difference to winning.",
        },
    ),
}


def audit_answer(
    findings: pd.DataFrame, tries: pd.DataFrame, expert: pd.DataFrame, rules: Rules
) -> Iterator[str]:
    if findings.empty:
        return
    yield f"Are the seats equal? {_seats(findings[findings['finding'] == 'seats'], tries)}"
    rows = {row["finding"]: row for row in findings.to_dict("records")}
    words = {"fair": f"{1 / rules.players:.0%}", "pace": f"{rules.turn_seconds:g} seconds a turn"}
    for finding, (question, answers) in _TOLD.items():
        if row := rows.get(finding):
            size = _figure(finding, row).lstrip("+-")
            answer = answers.get(row["verdict"], _UNSETTLED)
            answer = answer.format(size=size, figure=_figure(finding, row), **words)
            yield f"{question} {answer} {_look(tries, finding, '')}".strip()
        elif finding == "halfway":
            yield f"{question} The question is empty: one round settles these games."
    for row in expert.to_dict("records"):
        gain = estimate_text(*(100 * each for each in estimate_of(row, "gain")), signed=True)
        wins = number_text(*estimate_of(row, "win_share"), percent=True)
        yield (
            f"Can the table be beaten? In place of {row['in_place_of']}, expert wins {wins} of "
            f"{row['n']:,} games, a gain of {gain} points."
        )


def _seats(seats: pd.DataFrame, tries: pd.DataFrame) -> str:
    if unequal := seats[exceeds_margin(seats)].to_dict("records"):
        edges = listing(f"{row['subject']} {_figure('seats', row)}" for row in unequal)
        largest = max(unequal, key=lambda row: abs(row["value"]))["subject"]
        look = _look(tries, "seats", largest)
        return f"No. Against a fair share: {edges}. For {largest}, {look[:1].lower()}{look[1:]}"
    reach = 100 * max(seats["high"].max(), -seats["low"].min())
    within = f"No seat is more than {reach:.2g} points from a fair share"
    if (seats["verdict"] != SAME).any():
        return f"No difference is shown. {within}." if reach < 100 else _UNSETTLED
    tried = standing(tries, "seats")
    if tried.causes:
        return f"With these bots. {within}, but not with all others."
    return f"Yes. {within}." if tried.holds else f"With these bots, yes. {within}."


def _look(tries: pd.DataFrame, finding: str, subject: str) -> str:
    return second_look(standing(tries, finding, subject), lambda row: _figure(finding, row))


def _figure(finding: str, row: Row) -> str:
    if finding == "length":
        return f"{row['value']:,.0f} minutes"
    if finding == "halfway":
        return f"{row['value']:.0%}"
    return f"{number_text(*(100 * each for each in estimate_of(row)), signed=True)} points"


def audit_tables(frames: Mapping[str, pd.DataFrame], *, every: bool) -> dict[str, ResultTable]:
    """The effects that were found, with their intervals, or `every` table."""
    findings, shares = frames["findings"], ("win_share", "fair_share", "margin", "played", "gain")
    effects = findings[exceeds_margin(findings) & (findings["against"] == 0)]
    hidden = ("finding", "subject", "against", "margin", "verdict", "unit")
    luck = "Skill: one such bot at the table. Luck: who was dealt most or fewest wilds."
    tables = {
        "findings": ResultTable(
            effects,
            "What was found",
            "95% intervals; n counts games.",
            signed=["value"],
            hide=hidden,
        )
    }
    if every:
        tables |= {
            "seats": ResultTable(frames["seats"], "Are the seats equal?", percent=shares),
            "skill": ResultTable(frames["skill"], "Skill or luck?", luck, percent=shares),
            "statistics": ResultTable(
                frames["statistics"], "Ambushes, comebacks and length", hide=["metric"]
            ),
            "leader": ResultTable(
                frames["leader"], "Does the leader go on to win?", percent=(*shares, "already_over")
            ),
            "wild_worth": ResultTable(
                frames["wild_worth"], "What is one more dealt wild worth?", signed=["effect"]
            ),
            "buys": ResultTable(
                frames["buys"],
                "What is a buy worth?",
                "One player limits its buys a round. The gain is over never buying.",
                percent=shares,
                signed=["gain"],
            ),
            "tries": ResultTable(frames["tries"], "How each finding was tried"),
        }
    return {name: table for name, table in tables.items() if table.records}
