"""How hard is each contract? The measures, kept apart, and the findings that survive them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.results.describe import notes_in, texts
from tresssim.results.findings import NOTE, Finding, tries_table, with_too_few
from tresssim.results.result import Result, frames_of, provenance
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.text.language import Language
from tresssim.tress.analysis.by_contract import rarest
from tresssim.tress.analysis.difficulty.claims import contract_claims
from tresssim.tress.analysis.difficulty.experiments import Experiments
from tresssim.tress.analysis.difficulty.overview import by_bot, overview
from tresssim.tress.analysis.games.line_ups import cast_of, scaled_down
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import refuse_unasked_endless, setting_of
from tresssim.tress.analysis.tries import Setup, find, parse_expert_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.arguments import documented, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotsLike, parse_bots, seat_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING
from tresssim.tress.text.tables import difficulty_details, overview_table

DEFAULT_GAMES = 10_000
_OTHERS_PART = 10  # the other bots, which give only a range, get one round for every so many
_TRY_PART = 25  # and a try one game
_SENTENCES = 3


@dataclass(frozen=True, repr=False, eq=False)
class Difficulty(Result):
    """Tidy tables with 95% intervals. docs/how-to/difficulty.md describes their columns."""

    rules: Rules
    games: int  # the whole games behind `attempts` and `summary`
    overview: pd.DataFrame
    dealt: pd.DataFrame
    distances: pd.DataFrame
    turns: pd.DataFrame
    turn_curves: pd.DataFrame
    pass_rates: pd.DataFrame
    pass_matrix: pd.DataFrame
    attempts: pd.DataFrame
    summary: pd.DataFrame
    ranking: pd.DataFrame
    agreement: pd.DataFrame
    by_bot: pd.DataFrame
    tries: pd.DataFrame
    _found: tuple[Finding, ...]

    _wording = WORDING
    _kinds: ClassVar = {
        "overview": "difficulty",
        "distances": "distance",
        "turns": "solo",
        "turn_curves": "turns",
        "pass_rates": "rivals",
        "pass_matrix": "matchups",
        "attempts": "stuck",
        "by_bot": "difficulty",
    }

    @property
    def details(self) -> Result:
        """Every finding, and every measure with its intervals, to read."""
        return _Details(self, self._found)

    def _answer(self, say: Language) -> str:
        claims = texts((each for each in self._found if each.verdict != NOTE), say)
        return "\n".join([*claims[:_SENTENCES], *notes_in(self._found, say)])

    def _tables(self, say: Language) -> list[ResultTable]:
        return [overview_table(self.overview, self.attempts, say)]


@dataclass(frozen=True, repr=False)
class _Details(Result):
    difficulty: Difficulty
    _found: tuple[Finding, ...]

    _wording = WORDING

    def _tables(self, say: Language) -> list[ResultTable]:
        return [*self.difficulty._tables(say), *difficulty_details(frames_of(self.difficulty), say)]

    def _data(self) -> dict[str, ResultTable]:
        return self.difficulty._data()


@documented
def difficulty(
    rules: RulesLike = None,
    *,
    games: Count | None = None,
    bots: BotsLike = None,
    seed: Count | None = None,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    run: Run | None = None,
    expert_games: Count = 0,
) -> Difficulty:
    """Measure every contract: as dealt, in turns needed, in pass rate, and in attempts.

    Parameters
    ----------
    games : int or str, optional
        Whole games to play, 10,000 by default. The other experiments are scaled to match.
    bots : str, bot or list, optional
        The bots to measure, each at a table of its own kind. The default is "adept".

    Returns
    -------
    Difficulty
        It has an `overview`, a DataFrame for each measure, and the `tries` of its findings.

    Examples
    --------
    >>> len(ts.difficulty(games=30).overview)
    15
    """
    is_unasked = games is None and run is None
    if run is not None:
        rules, bots, seed = setting_of(run, rules=rules, bots=bots, seed=seed)
        games = min(run.games, DEFAULT_GAMES) if games is None else games
    games = parse_count(DEFAULT_GAMES if games is None else games, "games")
    rules, context = as_rules(rules), RunContext.of(seed, workers, scheduler, out)
    players = list(dict.fromkeys(parse_bots(cast_of(context).unless(bots))))
    if not players:
        raise InputError("give at least one bot")
    check_playable(rules)
    for player in players if is_unasked else ():
        refuse_unasked_endless(rules, (player,) * rules.players)
    warn_of_handicaps(rules, "to deals and single rounds, only to the attempts in whole games")
    expert_games = parse_expert_games(expert_games)
    return measure_difficulty(context, rules, players, games, run, expert_games)


def measure_difficulty(
    context: RunContext,
    rules: Rules,
    players: Sequence[Bot],
    games: int,
    run: Run | None,
    expert_games: int = 0,
) -> Difficulty:
    bot, good = players[0], cast_of(context).good
    asked = Experiments(context, rules, games)
    others = Experiments(context.within("other bots"), rules, scaled_down(games, _OTHERS_PART))
    with stage("Difficulty"):
        asked.deal()
        asked.play_alone(players)
        for player in players:
            asked.play_rounds(player)
            if run is None:
                asked.play_games(player)
        if run is not None:
            asked.add_run(run)
        for other in _other_bots(players, good):
            others.play_rounds(other)
        whole, size = asked.runs[0], scaled_down(games, _TRY_PART)
        seated = setting_of(run)[1] if run else seat_bots(bot, rules.players)
        setup = Setup(context, rules, seated, size).knowing(whole._statistics)
        own = {
            measure: score for (name, measure), score in asked.scores.items() if name == str(bot)
        }
        found = find(setup, contract_claims(setup, own), size, expert_games)
    tables, bots = asked.tables(), by_bot(rules, asked.scores | others.scores)
    return Difficulty(
        rules,
        sum(each.games for each in asked.runs),
        overview=overview(str(bot), tables, bots, good),
        by_bot=bots,
        tries=tries_table(found),
        ranking=asked.ranking(),
        agreement=asked.agreement(),
        _found=with_too_few([*found, *rarest(tables["dealt"]), *whole._statistics.notes()]),
        **tables,
    )._marked(provenance(rules, players, context.seed))


def _other_bots(players: Sequence[Bot], good: Sequence[str]) -> list[Bot]:
    """Add a weaker bot and the good ones, whose range the overview shows."""
    return [Bot(name) for name in ("plain", *good) if Bot(name) not in players]
