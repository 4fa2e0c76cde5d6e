"""One call that plans an evening, and writes its rules file and a page to print."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.inputs.files import as_path
from tresssim.results.result import Result
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.disk import save_numbered
from tresssim.text.language import Language, parse_language
from tresssim.tress.analysis.evening.company import People, parse_company
from tresssim.tress.analysis.evening.plan import plan_evening
from tresssim.tress.analysis.house_rules.handicap import CHILD
from tresssim.tress.analysis.ladders.search import parse_aim, parse_minutes
from tresssim.tress.model.arguments import documented, either, warn_of_handicaps
from tresssim.tress.model.bots import BotLike, BotsLike, fill_seats, parse_bot
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.publish.evening_page import EveningPage
from tresssim.tress.text import WORDING


@dataclass(frozen=True, repr=False)
class Evening(Result):
    """In `rules` the children have the first seats. `checks` and `chances` are of fresh deals."""

    rules: Rules
    checks: pd.DataFrame
    chances: pd.DataFrame
    summary: str
    path: Path  # of the page
    rules_path: Path

    _wording = WORDING
    _found = ()

    def _answer(self, say: Language) -> str:
        return self.summary


@documented
def evening(
    rules: RulesLike = None,
    *,
    minutes: Count = 60,
    players: People | None = None,
    children: People | None = None,
    child: BotLike = CHILD,
    adults: BotsLike = None,
    aim: str | None = None,
    lang: str = "en",
    out: Folder = "evening",
    games: Count = 4000,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    bots: BotsLike = None,
) -> Evening:
    """Fit the game to an evening and to its children, and write a rules file and a page.

    Parameters
    ----------
    minutes : int
        The time that there is to play.
    players, children : int or list of str, optional
        Everyone at the table, and the children among them, as numbers or names.
    aim : {"rising", "tense", "gentle"}, optional
        What the ladder should be like, as for `ladder`. By default a game that fits the time is
        kept, and one that is shortened is "gentle" if there are children, and else "tense".
    out : path
        The folder to write in. A file with other content is kept, and the new one gets a number.
    games : int or str
        The games that each check plays.
    bots : str, bot or list, optional
        Another name for `adults`.

    Returns
    -------
    Evening
        It has the page's `path`, the `rules`, their `rules_path`, the `checks`, and every
        player's `chances`.

    Examples
    --------
    >>> ts.evening(minutes=30, games=60, out="friday").path.exists()
    True
    """
    usual, adults = as_rules(rules), either(adults=adults, bots=bots)
    warn_of_handicaps(usual, "here: the plan chooses the help itself, for those named as children")
    company = parse_company(usual.players if players is None else players, children)
    young = sum(person.is_child for person in company)
    if parse_bot(child) != parse_bot(CHILD) and not young:
        raise InputError("child is the bot that stands in for children: say who they are, too")
    bots = (*[parse_bot(child)] * young, *fill_seats(adults, len(company) - young, "adult", young))
    language, folder = parse_language(lang), as_path(out, "out")
    plan = plan_evening(
        RunContext.of(seed, workers, scheduler, None),
        without_handicaps(usual, players=len(company)),
        company,
        bots,
        parse_minutes(minutes),
        None if aim is None else parse_aim(aim),
        parse_count(games, "games"),
    )
    page = EveningPage(plan, language)
    rules_path = save_numbered(folder / "evening.toml", plan.rules.to_toml().encode())
    path = save_numbered(folder / f"evening-{language}.html", page.html(rules_path.name).encode())
    summary = page.summary(path, rules_path)
    return Evening(plan.rules, plan.checks, plan.chances, summary, path, rules_path)
