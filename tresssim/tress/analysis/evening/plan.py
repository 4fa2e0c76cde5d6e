"""A ladder that fits the time, and the help that makes it even for the children."""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import pandas as pd

from tresssim.results.columns import Columns, columns, frame
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.evening.company import Person
from tresssim.tress.analysis.games.line_ups import scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.handicap import (
    Help,
    Table,
    choose,
    nearly_even,
    neighbours,
    win_shares,
)
from tresssim.tress.analysis.ladders.checks import kept_its_time, length_columns
from tresssim.tress.analysis.ladders.search import (
    GENTLE,
    MOST_GAMES,
    TENSE,
    Goal,
    search,
)
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules


class Adjustment(NamedTuple):
    """One step more or less of help, with a child's share of the wins under it."""

    help: Help
    wins: float


@dataclass(frozen=True)
class Plan:
    rules: Rules  # the children have the first seats
    usual: Rules  # before anything was left out
    company: tuple[Person, ...]
    bots: tuple[Bot, ...]
    minutes: int
    help: Help
    adjustments: tuple[Adjustment, ...]
    checks: pd.DataFrame  # on fresh deals: the plan, and then the same without help if it has any
    chances: pd.DataFrame  # of each player, in the order of the seats
    fits: bool
    needs_a_deck: bool
    most_rounds: int  # in 19 games of 20


def plan_evening(
    context: RunContext,
    rules: Rules,
    company: tuple[Person, ...],
    bots: tuple[Bot, ...],
    minutes: int,
    aim: str | None,
    games: int,
) -> Plan:
    children = sum(person.is_child for person in company)
    with stage("Planning"):
        table = Table(
            context.fresh("search"), rules, bots, scaled_down(games, 2), children, detailed=True
        )
        fitted, best = _fitted(table, minutes, aim)
        fresh = Table(context, fitted, bots, games, children, detailed=True)
        tried = {"the plan": best} | ({"without help": Help()} if best != Help() else {})
        rows = [{"rules": name, **_row(fresh.play(each), minutes)} for name, each in tried.items()]
        adjustments = [
            Adjustment(each, float(win_shares(fresh.play(each)).value[0]))
            for each in (neighbours(fresh, best) if children else [])
        ]
    played = fresh.play(best)
    seated = sorted(company, key=lambda person: not person.is_child)
    return Plan(
        rules=played.rules if best.start > 1 else played.rules.replace(head_start=()),
        usual=rules,
        company=company,
        bots=bots,
        minutes=minutes,
        help=best,
        adjustments=tuple(adjustments),
        checks=pd.DataFrame(rows),
        chances=frame(
            played.games,
            name=[person.name for person in seated],
            child=[person.is_child for person in seated],
            bot=played.bots,
            **columns("win_share", win_shares(played).estimate()),
        ),
        fits=kept_its_time(played, minutes),
        needs_a_deck=played.needs_a_deck,
        most_rounds=ceil(quantile_of(played.histogram("rounds"), 0.95).value - 0.5),
    )


def _fitted(usual: Table, minutes: int, aim: str | None) -> tuple[Rules, Help]:
    """Choose the ladder and the help. Without an aim, a game that fits the time keeps its own."""

    def help_at(table: Table) -> Help:
        return choose(table, nearly_even(table)) if table.children else Help()

    def searched(help_: Help) -> Table:
        goal = Goal(aim or (GENTLE if usual.children else TENSE), minutes=minutes)
        found = search(usual.context, usual.helped(help_), usual.bots, goal, usual.games)
        return replace(usual, rules=without_handicaps(found.rules))

    if not aim and usual.play(Help()).in_time(minutes).value >= MOST_GAMES:
        return usual.rules, help_at(usual)
    table = searched(Help())
    best = help_at(table)
    if best.wilds:  # they make the rounds quicker, so a longer ladder may fit
        longer = searched(Help(wilds=best.wilds))
        if longer.play(help_ := help_at(longer)).in_time(minutes).value >= MOST_GAMES:
            return longer.rules, help_
    return table.rules, best


def _row(played: GameStatistics, minutes: int) -> Columns:
    """The shares are those of the first player, who is a child if there is one."""
    return {
        **length_columns(played, minutes),
        **columns("win_share", win_shares(played)[0].estimate(), named=True),
        "fair_share": played.fair_share,
        **columns("down_share", played.down_share().estimate(), named=True),
        "n": played.games,
        "unit": "games",
    }
