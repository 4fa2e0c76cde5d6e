"""How hard is each contract? The measures, kept apart, and the findings that survive them."""

from collections.abc import Sequence

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.results.columns import attach_provenance, frames_of
from tresssim.results.tries import tries_table
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.tress.analysis.difficulty.experiments import Experiments
from tresssim.tress.analysis.difficulty.overview import by_bot, overview
from tresssim.tress.analysis.difficulty.result import Difficulty
from tresssim.tress.analysis.difficulty.tries import ContractTries
from tresssim.tress.analysis.games.line_ups import cast_of, scaled_down
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.arguments import documented, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotsLike, parse_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules

DEFAULT_GAMES = 10_000
_TRIES_PART = 4  # other bots and other ladders get one game for every so many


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
        It has an `overview`, a DataFrame for each measure, and the `tries` with other bots and
        ladders.

    Examples
    --------
    >>> len(ts.difficulty(games=30).overview)
    15
    """
    if run is not None:
        rules, bots, seed = setting_of(run, rules=rules, bots=bots, seed=seed)
        games = min(run.games, DEFAULT_GAMES) if games is None else games
    games = parse_count(DEFAULT_GAMES if games is None else games, "games")
    rules, context = as_rules(rules), RunContext.of(seed, workers, scheduler, out)
    players = list(dict.fromkeys(parse_bots(cast_of(context).unless(bots))))
    if not players:
        raise InputError("give at least one bot")
    check_playable(rules)
    warn_of_handicaps(rules, "to deals and single rounds, only to the attempts in whole games")
    expert_games = parse_count(expert_games, "expert_games", least=0)
    return measure_difficulty(context, rules, players, games, run, expert_games)


def measure_difficulty(
    context: RunContext,
    rules: Rules,
    players: Sequence[Bot],
    games: int,
    run: Run | None,
    expert_games: int = 0,
) -> Difficulty:
    bot, fewer = players[0], scaled_down(games, _TRIES_PART)
    good = cast_of(context).good
    asked = Experiments(context, rules, games)
    others = Experiments(context.within("other bots"), rules, games, _TRIES_PART)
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
            others.play_games(other)
        scores = asked.scores | others.scores
        tries = ContractTries(context.within("tries"), rules, bot, scores, fewer, expert_games)
        tried = tries_table(tries.all())
    tables, bots = asked.tables(), by_bot(rules, scores)
    found = Difficulty(
        rules,
        asked.whole_games,
        overview=overview(str(bot), tables, bots, good),
        by_bot=bots,
        tries=tried,
        ranking=asked.ranking(),
        agreement=asked.agreement(),
        notes=tuple(asked.notes),
        **tables,
    )
    for table in frames_of(found).values():
        attach_provenance(table, rules, players, context.seed)
    return found


def _other_bots(players: Sequence[Bot], good: Sequence[str]) -> list[Bot]:
    """Add a weaker bot and the good ones, whose range the overview shows."""
    return [Bot(name) for name in ("plain", *good) if Bot(name) not in players]
