"""How should I play under our rules? Coordinate search over a bot's few parameters."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.inputs.text import listing
from tresssim.results.columns import Columns, columns
from tresssim.results.comparison import less
from tresssim.results.findings import Finding, phrases
from tresssim.results.result import Result, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import EXACTLY_ZERO, Estimate, floats
from tresssim.stats.verdicts import HIGHER, SAME
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import is_playable, play_line_up, scaled_down
from tresssim.tress.model.arguments import documented, either, one_bot, warn_of_handicaps
from tresssim.tress.model.bots import DEFAULTS, Bot, BotLike, BotsLike
from tresssim.tress.model.idle_options import possible_buys
from tresssim.tress.model.limits import MAX_HAND
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING

DEFAULT_GAMES = 9000
CLEAR_GAIN = 0.015  # in the share of the wins
_VALUES: dict[str, tuple[float, ...]] = {
    "eagerness": (0, 0.5, 1, 2),
    "buys": (1, 2, MAX_HAND),
    "caution": (1, 4, MAX_HAND),
    "wariness": (1, 4),
    "hoard": (0, 2, 4, MAX_HAND),
    "hold_back": (0, 1),
}
# Every change plays one game for every so many that confirm the result, and the finalists more.
_SCREENING_PART, _FINAL_PART, _FINALISTS = 8, 2, 2


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(Result):
    """A tuned `bot`, as text that names it anywhere, and its `gain` over the untuned."""

    bot: str
    gain: pd.DataFrame
    _found: tuple[Finding, ...]

    _wording = WORDING


@documented
def tune(
    rules: RulesLike = None,
    *,
    bot: BotLike | None = None,
    games: Count = DEFAULT_GAMES,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    bots: BotsLike = None,
) -> Tuning:
    """Find how one player should change its habits under these rules, among others who don't.

    It makes the best single change to the bot's parameters, on common deals, until none clearly
    gains over 1.5 points. The result is kept only if it also gains on fresh deals.

    Parameters
    ----------
    bot : str, optional
        The built-in bot to start from, which the others keep playing as. The default is "adept".
    games : int or str
        The games that confirm the result. The search plays two to six times as many.
    bots : str, optional
        Another name for `bot`.

    Returns
    -------
    Tuning
        It prints as advice to a player. `bot` is text that names the tuned bot anywhere. `gain` is
        one row with its `win_share` on fresh deals, and its `gain` over a fair share.

    Examples
    --------
    >>> ts.tune(ts.Rules(ladder=[1, 2], last_round="contract_only"), games=30).bot
    'adept'
    """
    rules, player = as_rules(rules), one_bot(either(bot=bot, bots=bots), "tune")
    context, games = RunContext.of(seed, workers, scheduler, out), parse_count(games, "games")
    if not DEFAULTS.get(player.name):
        tunable = listing(name for name, parameters in DEFAULTS.items() if parameters)
        raise InputError(f"{player} cannot be tuned. These can: {tunable}")
    warn_of_handicaps(rules, "to tuning, which seats equals")
    rules = without_handicaps(rules)
    check_games_end(rules, (player,) * rules.players)
    tuned, wins = _tuned(context, rules, player, games)
    fair = 1 / rules.players
    row: Columns = {
        "bot": str(tuned),
        "against": str(player),
        **columns("win_share", wins.estimate() if wins else Estimate(*floats([fair] * 3))),
        "fair_share": fair,
        **columns("gain", less(wins, fair).estimate() if wins else EXACTLY_ZERO, named=True),
        "n": int(wins.trials) if wins else 0,
        "unit": "games",
    }
    facts = {
        "habits": phrases(*habit_keys(player, changed_habits(player, tuned))),
        "rivals": ("players", rules.players - 1),
        "fair": ("share", fair),
        "bot": ("text", str(tuned)),
    }
    shares = {"value": row["win_share"], "low": row["low"], "high": row["high"], "n": row["n"]}
    found = Finding("tuning", HIGHER if wins else SAME, facts=facts, **shares)
    return Tuning(str(tuned), pd.DataFrame([row]), (found,))._marked(
        provenance(rules, [player], context.seed)
    )


def tuned_bot(context: RunContext, rules: Rules, bot: Bot, games: int) -> Bot:
    """Tune a bot, for two to six times `games` games. One without parameters stays as it is."""
    is_tunable = DEFAULTS.get(bot.name) and is_playable(rules, bot)
    return _tuned(context, without_handicaps(rules), bot, games)[0] if is_tunable else bot


def _tuned(
    context: RunContext, rules: Rules, base: Bot, games: int
) -> tuple[Bot, Statistic | None]:
    """Search on common deals, and keep the result only if fresh deals confirm that it gains."""
    with stage("Tuning"):
        best = _search(context.fresh("search"), rules, base, games)
        if best != base:
            wins = _wins(context, rules, best, base, games)
            if wins.estimate().low > 1 / rules.players:
                return best, wins
    return base, None


def _search(context: RunContext, rules: Rules, base: Bot, games: int) -> Bot:
    """Make the best single change, for as long as one clearly gains."""

    @cache
    def wins(bot: Bot, part: int) -> Statistic:
        return _wins(context.within(f"part-{part}"), rules, bot, base, scaled_down(games, part))

    def gains(bots: list[Bot], part: int) -> dict[Bot, Estimate]:
        before = None if best == base else wins(best, part)
        found = context.each(lambda bot: wins(bot, part), bots)
        fair = 1 / rules.players  # which a table of equals gives exactly
        changes = (each - before if before else less(each, fair) for each in found)
        return {bot: change.estimate() for bot, change in zip(bots, changes, strict=True)}

    best, left, hopeless = base, {base}, set[tuple[str, float]]()
    while True:
        changes = {
            bot: change
            for change in _changes(best, rules)
            if change not in hopeless
            and (bot := best.with_parameters(**dict([change]))) not in left
            and is_playable(rules, (bot, *[base] * (rules.players - 1)))
        }
        screened = gains(list(changes), _SCREENING_PART)
        hopeless |= {changes[bot] for bot, gain in screened.items() if gain.high < 0}
        hopeful = [bot for bot, gain in screened.items() if gain.value > 0]
        hopeful.sort(key=lambda bot: -screened[bot].value)
        final = gains(hopeful[:_FINALISTS], _FINAL_PART)
        clear = [bot for bot, gain in final.items() if gain.value > CLEAR_GAIN and gain.low > 0]
        if not clear:
            return best
        best = max(clear, key=lambda bot: float(final[bot].value))
        left.add(best)


def _changes(bot: Bot, rules: Rules) -> Iterator[tuple[str, float]]:
    """List the single changes that these rules leave something to do."""
    buys = possible_buys(rules)
    for name, values in _VALUES.items():
        is_idle = {"eagerness": buys == 0, "hoard": rules.lay_down == "forced"}.get(name, False)
        for value in values if name in bot.parameters and not is_idle else ():
            if name != "buys" or min(value, buys) != min(bot.parameters["buys"], buys):
                yield name, value


def _wins(context: RunContext, rules: Rules, bot: Bot, base: Bot, games: int) -> Statistic:
    line_up = (bot, *[base] * (rules.players - 1))
    return play_line_up(context, str(bot), rules, line_up, games).win_share()


def changed_habits(base: Bot, tuned: Bot) -> dict[str, float]:
    return {name: new for name, new in tuned.parameters.items() if new != base.parameters[name]}


def habit_keys(base: Bot, habits: Mapping[str, float]) -> list[str]:
    """Give the keys of the wording for these changes of a bot's parameters."""
    keys = []
    for name, new in habits.items():
        is_a_degree = name in ("eagerness", "wariness") and new > 0
        degree = "more" if new > base.parameters[name] else "less"
        keys.append(f"habit.{name}.{degree if is_a_degree else format(new, 'g')}")
    return keys
