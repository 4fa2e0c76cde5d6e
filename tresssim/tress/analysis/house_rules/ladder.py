"""The ladder as it is, one that rises evenly, and a short one."""

from dataclasses import dataclass
from typing import Any, ClassVar

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.inputs.values import parse_truth
from tresssim.results.columns import Columns, columns, frame
from tresssim.results.describe import notes_in
from tresssim.results.findings import Finding, note, phrases
from tresssim.results.result import Result, frames_of, provenance
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import LOWER
from tresssim.text.language import Language
from tresssim.tress.analysis.difficulty.overview import measured_order, order_bots
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.evening.fitting import kept_its_time, length_columns, parse_minutes
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import play_line_up
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules import ladder_checks as check
from tresssim.tress.analysis.house_rules.ladder_design import Designer, Proposal
from tresssim.tress.model.arguments import documented, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotsLike, parse_bots
from tresssim.tress.model.limits import MAX_CONTRACTS
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING, language
from tresssim.tress.text.tables import ladder_tables

_USUAL_ROUNDS = 8


@dataclass(frozen=True, repr=False)
class Ladders(Result):
    """`even` and `short` are the proposed rules; `steps` and `checks` measure them afresh."""

    order: pd.DataFrame
    agreement: pd.DataFrame
    steps: pd.DataFrame
    checks: pd.DataFrame
    even: Rules
    short: Rules
    minutes: int | None  # that the short ladder was fitted to
    _found: tuple[Finding, ...]

    _wording = WORDING
    _kinds: ClassVar = {"order": "bots", "steps": "ladders"}

    def _tables(self, say: Language) -> list[ResultTable]:
        if self.checks["contracts"].iloc[0] == 1:
            return []
        return list(ladder_tables(frames_of(self), say, with_order=not self.minutes))


@documented
def ladder(
    rules: RulesLike = None,
    *,
    rounds: Count | None = None,
    minutes: Count | None = None,
    reorder: bool = False,
    games: Count = 3000,
    bots: BotsLike = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> Ladders:
    """Rank the contracts, and propose an even ladder as long as the printed one, and a short one.

    Parameters
    ----------
    rounds : int, optional
        About how many rounds the short ladder takes, repeated contracts included; 8 by default.
    minutes : int, optional
        In place of `rounds`: keep as many printed contracts as let most games end in this time.
    reorder : bool
        Give the even ladder the printed contracts and no others.
    games : int or str
        The deals of each contract, and the games of each ladder.
    bots : str, bot or list, optional
        The bots to rank the contracts for. The ladders are for the first of them.

    Returns
    -------
    Ladders
        It has the tables `order`, `agreement`, `steps` and `checks`, and the rules `even` and
        `short`.

    Examples
    --------
    >>> even = ts.ladder(reorder=True, games=30).even
    """
    rules = as_rules(rules)
    warn_of_handicaps(rules, "to ladders, which are measured and written for equal players")
    rules, context = without_handicaps(rules), RunContext.of(seed, workers, scheduler, out)
    players = order_bots(context) if bots is None else parse_bots(bots)
    goal, size = _Goal.of(rounds, minutes), parse_count(games, "games")
    reorder = parse_truth(reorder, "reorder")
    bot = players[0]
    check_games_end(rules, (bot,) * rules.players)
    with stage("Ladders"):
        order, agreement = measured_order(context.within("order"), rules, players, size)
        proposals = _design(Designer(context, rules, bot, size), goal, reorder)
        fresh = context.fresh("confirm")
        trials = [_try(fresh, name, each, bot, size) for name, each in proposals.items()]
    steps = pd.concat([_steps(trial, size) for trial in trials], ignore_index=True)
    faults = ["", *(_fault(trial, trials[0], goal) for trial in trials[1:])]
    checks = [
        _check(trial, trials[0], goal, fault) for trial, fault in zip(trials, faults, strict=True)
    ]
    _, even, short = (proposal.rules for proposal in proposals.values())
    found = [note("one_contract")]
    if len(rules.ladder) > 1:
        found = _findings(checks, faults, short, goal)
        found += [each for trial in trials for each in trial.played.notes(trial.name)]
    result = Ladders(
        order, agreement, steps, pd.DataFrame(checks), even, short, goal.minutes, tuple(found)
    )
    return result._marked(provenance(rules, [bot], context.seed))


@dataclass(frozen=True)
class _Goal:
    """For the short ladder."""

    rounds: int
    minutes: int | None

    @classmethod
    def of(cls, rounds: Count | None, minutes: Count | None) -> "_Goal":
        count = parse_count(
            _USUAL_ROUNDS if rounds is None else rounds, "rounds", most=MAX_CONTRACTS
        )
        if minutes is not None and rounds is not None:
            raise InputError("the short ladder is fitted to rounds or to minutes: give only one")
        return cls(count, None if minutes is None else parse_minutes(minutes))


@dataclass(frozen=True)
class _Trial:
    name: str
    targets: list[float]
    turns: Statistic
    played: GameStatistics


def _design(designer: Designer, goal: _Goal, reorder: bool) -> dict[str, Proposal]:
    length, name = len(designer.rules.ladder), "reordered" if reorder else "even"
    designer.measure_contracts(own_only=reorder or length == 1)
    if length == 1:
        return dict.fromkeys(("printed", name, "short"), designer.printed())
    with stage("Drafting"):
        return {
            "printed": designer.printed(),
            name: designer.reordered() if reorder else designer.even(length),
            "short": designer.timed(goal.minutes) if goal.minutes else designer.short(goal.rounds),
        }


def _try(context: RunContext, name: str, proposal: Proposal, bot: Bot, games: int) -> _Trial:
    rules, targets = proposal
    here, table = context.within(check.stored_name(rules)), (bot,) * rules.players
    with stage(f"The {name} ladder", steps=2):
        turns = table_turns(here, rules, bot, games)
        played = play_line_up(here, "whole games", rules, table, games, detailed=True)
    return _Trial(name, targets, turns, played)


def _steps(trial: _Trial, deals: int) -> pd.DataFrame:
    contracts = trial.played.rules.ladder
    return frame(
        deals,
        "deals",
        ladder=trial.name,
        contract=range(1, len(contracts) + 1),
        name=[contract.name for contract in contracts],
        target=trial.targets,
        **columns("turns", trial.turns.estimate()),
    )


def _check(trial: _Trial, printed: _Trial, goal: _Goal, fault: str) -> Columns:
    played, is_proposal = trial.played, trial is not printed
    went = check.whole_games(check.flow_of(printed.played), check.flow_of(played))
    return {
        "ladder": trial.name,
        "contracts": len(played.rules.ladder),
        "rises": check.rises(trial.turns),
        **columns("worst_miss", check.worst_miss(trial.turns, trial.targets), named=True),
        **columns("rounds", played.per_game("rounds").estimate(), named=True),
        **columns("turns", played.length("turns").estimate(), named=True),
        **length_columns(played, goal.minutes),
        **check.flow_columns(played),
        "whole_games": went if is_proposal else "",
        "passed": not fault if is_proposal else None,
        "fault": fault and language()(f"fault.{fault}"),
        "note": " ".join(notes_in(played.notes(), language())),
        "n": played.games,
        "unit": "games",
    }


def _fault(trial: _Trial, printed: _Trial, goal: _Goal) -> str:
    """Give the key of the reason why a proposal is not advised, if it is not."""
    played = trial.played
    if len(printed.played.rules.ladder) == 1:
        return "one_contract"
    if not played.games_end:
        return "endless"
    if trial.name == "short" and goal.minutes:
        return "" if kept_its_time(played, goal.minutes) else "late"
    if trial.name != "reordered" and check.rises(trial.turns) == "no":
        return "falls"
    if trial.name == "short":
        worst = (check.flow_of(each.played).worst for each in (printed, trial))
        if check.change(*worst) == LOWER:
            return "sticks"
        return "" if played.per_game("rounds").value < goal.rounds + 1 else "long"
    if played.rules == printed.played.rules:
        return "yours"
    went = check.whole_games(check.flow_of(printed.played), check.flow_of(played))
    return "" if went == check.BETTER else went


def _findings(checks: list[Columns], faults: list[str], short: Rules, goal: _Goal) -> list[Finding]:
    """Say how the proposals did on fresh deals, with this very bot."""
    printed, full, brief = checks
    changes = {
        name: ("share", [printed[name], full[name]]) for name in ("down_share", "worst_share")
    }
    facts: dict[str, Any] = {"ladder": phrases(f"ladder.{full['ladder']}"), **changes}
    lengths: dict[str, Any] = {
        "contracts": ("text", "; ".join(contract.name for contract in short.ladder)),
        "ending": (
            "aside",
            phrases("finding.short.ordinary_end")[1] if short.last_round == "contract_only" else [],
        ),
        "minutes": ("whole", brief["minutes"]),
        "rounds": ("mean", brief["rounds"]),
        "limit": ("whole", goal.minutes or 0),
        "in_time": ("share", brief.get("in_time")),
    }
    found = [
        Finding(
            "ladder",
            "fault" if faults[1] else "helps",
            facts=facts | {"fault": phrases(f"fault.{faults[1]}")} if faults[1] else facts,
        ),
        Finding(
            "short",
            "fault" if faults[2] else "timed" if goal.minutes else "helps",
            facts=lengths | {"fault": phrases(f"fault.{faults[2]}")} if faults[2] else lengths,
        ),
    ]
    pace = {
        "players": ("players", short.players),
        "turn": ("seconds", short.turn_seconds),
        "deal": ("seconds", short.deal_seconds),
    }
    return [*(found[::-1] if goal.minutes else found), note("pace", "", **pace)]
