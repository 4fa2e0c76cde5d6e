"""The commands that measure how hard each contract is."""

import sys
import warnings
from enum import StrEnum
from typing import Annotated

from typer import Context, Option

import tresssim as ts
from tresssim.cli.options import (
    ChosenRules,
    Contracts,
    ExpertGames,
    PlottedOutput,
    RulesOrRun,
    RunOptions,
    games_option,
    given,
    options_set,
    text_option,
)
from tresssim.tress.text import language

_NOT_ALONE = (
    *("max_buys", "buy_limits", "buys_carry_over", "buy_when_down", "buy_penalty", "buy_priority"),
    *("free_discard", "free_discard_when_down", "lay_down", "last_round", "last_discard"),
    *("advance", "winner", "starter", "out_at_once_bonus", "turn_seconds", "deal_seconds"),
)


class Breakdown(StrEnum):
    WILDS = "wilds"
    DISTANCE = "distance"
    CARDS = "cards"


def difficulty(
    *,
    source: RulesOrRun,
    games: Annotated[
        str | None, games_option("10k", "Whole games, with which the other measures scale")
    ] = None,
    bots: Annotated[
        str | None,
        text_option("--bots", "BOTS", "The bot. Several are measured one by one."),
    ] = None,
    every: Annotated[bool, Option("--all", help="Show every measure, with its intervals.")] = False,
    expert_games: ExpertGames = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """How hard is each contract? Three sentences and a table, or every measure."""
    found = ts.difficulty(
        **source, **given(games=games, bots=bots, expert_games=expert_games), **how
    )
    output.result(found.details if every else found)


def odds(
    context: Context,
    *,
    rules: ChosenRules,
    contracts: Contracts = None,
    exact: Annotated[bool, Option("--exact", help="Count the deals, to get fractions.")] = False,
    by: Annotated[
        Breakdown | None,
        Option(case_sensitive=False, help="A row for each number of wilds, distance or hand size."),
    ] = None,
    hands: Annotated[
        str | None, Option(metavar="N", help="Hands to deal: 20k, 1e6. By default 1M.")
    ] = None,
    cards: Annotated[
        str | None, Option(metavar="N", help="Cards in a hand. By default, as the rules deal.")
    ] = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """How often is each contract dealt?"""
    from tresssim.tress.analysis.difficulty.dealt import odds_table
    from tresssim.tress.exact.question import RULES_THAT_COUNT
    from tresssim.tress.model.option_types import BY_PLAYER
    from tresssim.tress.text.tables import readable_odds

    # `players` and `max_hand` may be needed to make the other options legal.
    used = {
        *RULES_THAT_COUNT,
        *BY_PLAYER,
        "ladder",
        "hand_size",
        "hand_sizes",
        "max_hand",
        "players",
    }
    for option in options_set(context):
        if option not in used:
            warnings.warn(f"{option} does not apply to the odds of a deal", stacklevel=1)
    asked = given(contracts=contracts, cards=cards, hands=hands)
    table = odds_table(rules, exact=exact, by=by, **asked, **how)
    # Spaces let a narrow terminal break a fraction at the stroke, and not among the digits.
    output.frame(
        table,
        readable_odds(table, by, language(output.lang), " / " if sys.stdout.isatty() else "/"),
    )


def solo(
    context: Context,
    *,
    rules: ChosenRules,
    contracts: Contracts = None,
    games: Annotated[str | None, games_option("10k", "Deals for each contract", "--trials")] = None,
    bots: Annotated[str | None, Option("--bots", "--bot", metavar="BOT", help="Who plays.")] = None,
    how: RunOptions,
    output: PlottedOutput,
) -> None:
    """How many turns does each contract take alone, without buying?"""
    from tresssim.tress.text.tables import turns_table

    for option in options_set(context):
        if option in _NOT_ALONE:
            warnings.warn(f"{option} does not apply to a player who draws alone", stacklevel=1)
    table = ts.solo(rules, **given(games=games, bots=bots, contracts=contracts), **how)
    output.frame(table, turns_table(table, "solo", language(output.lang)))
