"""What should we play? A ladder for an aim, within limits on its length."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.inputs.values import parse_truth
from tresssim.results.columns import Columns
from tresssim.results.describe import answers, notes_in
from tresssim.results.findings import Finding, note
from tresssim.results.result import Result, provenance, titled
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler, reusing_jobs
from tresssim.runs.progress import stage
from tresssim.text.language import Language
from tresssim.tress.analysis.difficulty.overview import measured_order, order_bots
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.ladders.checks import check_columns
from tresssim.tress.analysis.ladders.proposal import Designer
from tresssim.tress.analysis.ladders.search import (
    GENTLE,
    RISING,
    USUAL_GAMES,
    Goal,
    parse_aim,
    parse_minutes,
    pool_for,
)
from tresssim.tress.model.arguments import documented, warn_of_handicaps
from tresssim.tress.model.bots import BotsLike, parse_bots
from tresssim.tress.model.limits import MAX_CONTRACTS
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING, language
from tresssim.tress.text.sheet import ladder_lines

_USUAL_ROUNDS = 8
_PRESENT = "printed"


@dataclass(frozen=True)
class _Request:
    even: Goal
    short: Goal
    proposed: dict[str, Goal]  # by their names in the tables and files
    answer: str  # the name of the one that was asked for


@dataclass(frozen=True, repr=False)
class Ladders(Result):
    """`best` is the proposal, and `tried` its rivals. `steps` and `checks` measure it afresh."""

    best: Rules
    tried: pd.DataFrame
    steps: pd.DataFrame
    checks: pd.DataFrame
    order: pd.DataFrame
    agreement: pd.DataFrame
    _found: tuple[Finding, ...]
    _designer: Designer
    _request: _Request

    _wording = WORDING
    _kinds: ClassVar = {"order": "bots", "steps": "proposal"}

    @property
    def even(self) -> Rules:
        """A rising ladder as long as the present one, which is searched for when first needed."""
        return self._designer.propose(self._request.even).rules

    @property
    def short(self) -> Rules:
        """The ladder within the limits, or of eight rounds if there were none."""
        return self._designer.propose(self._request.short).rules

    def _proposals(self) -> dict[str, Rules]:
        """Give the rules of each proposal by its name, the answer first."""
        goals, answer = self._request.proposed, self._request.answer
        return {name: self._designer.propose(goals[name]).rules for name in (answer, *goals)}

    def _answer(self, say: Language) -> str:
        if self.best == self._designer.rules:
            return super()._answer(say)
        what = [each for each in self._found if each.claim in ("proposal", "ordinary_end")]
        headline, *changes = answers(what, say)
        lines = answers(self._found[len(what) :], say)
        ladder = ladder_lines(say, self.best)
        return "\n".join([headline, *ladder, *changes, "", say("ladder.beside"), *lines])

    def _details(self, say: Language) -> Iterator[ResultTable]:
        detail = ("rises", "worst_miss", "turns", "worst_contract", "games", "fault", "note")
        shares = ("in_time", "down_share", "worst_share")
        yield titled(say, "checks", self.checks, percent=shares, hide=detail)
        steps, hide = self.steps[self.steps["best"]], ("ladder", "target", "aim", "best")
        yield titled(say, "steps", steps, percent=shares, hide=hide, ladder=say("ladder.best"))
        ranks = self.order.pivot(index="contract", columns="bot", values="rank")
        first, *others = self.order["bot"].unique()
        own = self.order[self.order["bot"] == first]
        yield titled(say, "order", own.join(ranks[others], on="contract"))
        yield titled(say, "agreement", self.agreement)


@documented
def ladder(
    rules: RulesLike = None,
    *,
    aim: str | None = None,
    rungs: Count | None = None,
    minutes: Count | None = None,
    rounds: Count | None = None,
    invent: bool = False,
    reorder: bool = False,
    games: Count = USUAL_GAMES,
    bots: BotsLike = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> Ladders:
    """Search for a better ladder, and compare it with the present one on fresh deals.

    Without any limit, the ladder keeps its number of contracts.

    Parameters
    ----------
    aim : {"rising", "tense", "gentle"}, optional
        "rising", the default, makes each contract harder than the last. "tense" has someone fail
        in many rounds, while a player who is behind keeps a chance. "gentle" lets a child lay down.
    rungs : int, optional
        The number of contracts.
    minutes : int, optional
        The time within which four games in five end or, if no ladder manages that, the mean game.
    rounds : int, optional
        About how many rounds a game may take, repeated contracts included.
    invent : bool
        Also try new contracts, of the same melds and sizes as yours.
    reorder : bool
        Keep every contract, and search for their order alone. Without an `aim` it makes `even` the
        gentlest order.
    games : int or str
        The games that each ladder is measured on. The search plays some 30 times as many.
    bots : str, bot or list, optional
        The bots to rank the contracts for. The ladder is for the first of them.

    Returns
    -------
    Ladders
        `best` is the rules with the proposed ladder, or your own if nothing beats it. It also has
        the tables `tried`, `steps`, `checks`, `order` and `agreement`, and the rules `even` and
        `short`.

    Examples
    --------
    >>> len(ts.ladder(rungs=4, aim="tense", games=30).best.ladder)
    4
    """
    rules = as_rules(rules)
    warn_of_handicaps(rules, "to ladders, which are measured and written for equal players")
    rules, context = without_handicaps(rules), RunContext.of(seed, workers, scheduler, out)
    players = order_bots(context) if bots is None else parse_bots(bots)
    limits = {
        "rungs": None if rungs is None else parse_count(rungs, "rungs", most=MAX_CONTRACTS),
        "minutes": None if minutes is None else parse_minutes(minutes),
        "rounds": None if rounds is None else parse_count(rounds, "rounds", most=MAX_CONTRACTS),
    }
    invent, reorder = parse_truth(invent, "invent"), parse_truth(reorder, "reorder")
    request = _request(rules, None if aim is None else parse_aim(aim), invent, reorder, **limits)
    goal = request.proposed[request.answer]
    designer = Designer(context, rules, players[0], parse_count(games, "games"))
    pool = pool_for(rules, goal)
    check_games_end(rules, (designer.bot,) * rules.players)
    with stage("Ladders"), reusing_jobs():
        order, agreement = measured_order(context.within("order"), rules, players, designer.games)
        proposals = {name: designer.propose(each) for name, each in request.proposed.items()}
        best = proposals[request.answer]
        found = designer.findings(best) if len(pool.numbers) > 1 else (note("one_contract"),)
    ladders = {_PRESENT: rules} | {name: each.rules for name, each in proposals.items()}
    steps = [
        designer.steps(each, goal.aim).assign(ladder=name, best=name == request.answer)
        for name, each in ladders.items()
    ]
    checks = [
        _check(designer, _PRESENT, rules, goal, "") | {"games": "", "passed": None},
        *(_check(designer, name, each.rules, goal, each.fault) for name, each in proposals.items()),
    ]
    tables = best.tried, _in_order(pd.concat(steps, ignore_index=True)), pd.DataFrame(checks)
    result = Ladders(best.rules, *tables, order, agreement, found, designer, request)
    return result._marked(provenance(rules, [designer.bot], context.seed))


def _request(
    rules: Rules,
    aim: str | None,
    invent: bool,
    reorder: bool,
    rungs: int | None,
    minutes: int | None,
    rounds: int | None,
) -> _Request:
    """Without an aim or rungs, there is both a ladder of full length and a short one."""
    if reorder and (invent or rungs):
        other = "invent" if invent else "rungs"
        raise InputError(f"reorder keeps the contracts that you have: leave out it or {other}")
    even = Goal(GENTLE if reorder else RISING, invent=invent)
    has_limit = bool(rungs or minutes or rounds)
    short = Goal(aim or RISING, rungs, minutes, rounds if has_limit else _USUAL_ROUNDS, invent)
    if aim or rungs:
        goal = Goal(short.aim, len(rules.ladder) if reorder else rungs, minutes, rounds, invent)
        return _Request(even, short, {goal.aim: goal}, goal.aim)
    name = "reordered" if reorder else "even"
    return _Request(even, short, {name: even, "short": short}, "short" if has_limit else name)


def _check(designer: Designer, name: str, rules: Rules, goal: Goal, fault: str) -> Columns:
    trial, say = designer.trial(rules), language()
    return {
        "ladder": name,
        **check_columns(trial, designer.trial(designer.rules), goal.minutes),
        "passed": not fault,
        "fault": fault and say(f"fault.{fault}"),
        "note": " ".join(notes_in(trial.played.notes(), say)),
        "n": trial.played.games,
        "unit": "games",
    }


def _in_order(steps: pd.DataFrame) -> pd.DataFrame:
    return steps[["ladder", *steps.columns.drop(["ladder", "n", "unit"]), "n", "unit"]]
