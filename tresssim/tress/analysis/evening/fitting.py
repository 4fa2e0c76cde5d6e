"""How long games take at a real table. Turns are measured, and their pace is assumed."""

from collections.abc import Callable, Mapping
from functools import cache

from tresssim.inputs.counts import parse_count
from tresssim.results.columns import Columns, columns
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.tress.analysis.games.line_ups import is_playable, play_line_up
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rearranging import ordinary_contracts, with_ladder
from tresssim.tress.model.rules import Rules

MOST_GAMES = 0.8  # a ladder fits if this share of its games ends in time
_LEAST_ON_FRESH_DEALS = 0.75  # what was chosen for fitting does a little worse on other deals
_LONGEST_EVENING = 24 * 60


def parse_minutes(value: object) -> int:
    return parse_count(value, "minutes", most=_LONGEST_EVENING)


def kept_its_time(played: GameStatistics, limit: int) -> bool:
    return bool(played.in_time(limit).value >= _LEAST_ON_FRESH_DEALS)


def length_columns(played: GameStatistics, limit: int | None) -> Columns:
    """The median game in minutes, and the share that is in time if there is a limit."""
    median = played.quantile("minutes", 0.5).estimate()
    timely = columns("in_time", played.in_time(limit).estimate(), named=True) if limit else {}
    return columns("minutes", median, named=True) | timely


Numbers = tuple[int, ...]  # on the whole ladder

# A whole-hand last contract is slow. It is kept if the ladder is then at least this part as long.
_WORTH_A_FINALE = 0.8
# Spare minutes go only to contracts that are laid down at least this part as often as the easiest.
_WORTH_SPARE_MINUTES = 0.7


def fit_to_time(
    context: RunContext,
    rules: Rules,
    bots: tuple[Bot, ...],
    minutes: int,
    games: int,
    *,
    wants_finale: bool = True,
) -> Rules:
    """The contracts that player 0 lays down most often, in their own order, as far as time allows.

    If not even one fits, it is the quickest.
    """
    whole = tuple(range(1, len(rules.ladder) + 1))
    ordinary = whole[: len(ordinary_contracts(rules))]
    finale = whole[len(ordinary) :]

    def part(numbers: Numbers) -> Rules:
        ending = rules.last_round if whole[-1] in numbers else "contract_only"
        return with_ladder(rules, numbers, last_round=ending)

    @cache
    def play(numbers: Numbers) -> GameStatistics:
        name = f"contracts {'-'.join(map(str, numbers))}"
        return play_line_up(context, name, part(numbers), bots, games, detailed=True)

    def share_in_time(numbers: Numbers) -> float:
        return float(play(numbers).in_time(minutes).value)

    def turns(numbers: Numbers) -> float:
        return float(play(numbers).length("turns").value)

    def fits(numbers: Numbers) -> bool:
        return is_playable(part(numbers), bots) and share_in_time(numbers) >= MOST_GAMES

    with stage("Fitting the ladder to the time"):
        if share_in_time(whole) >= MOST_GAMES:
            return rules
        alone = [number for number in ordinary if is_playable(part((number,)), bots)]
        ease = {number: float(play((number,)).down_share().value) for number in alone}
        chosen = _grown((), ease, fits)
        if finale and wants_finale and len(chosen) > 1:
            with_finale = _grown(finale, ease, fits)
            if len(with_finale) >= _WORTH_A_FINALE * len(chosen):
                chosen = with_finale
        return part(chosen or min([*((number,) for number in alone), whole], key=turns))


def _grown(chosen: Numbers, ease: Mapping[int, float], fits: Callable[[Numbers], bool]) -> Numbers:
    """Easiest first. Once one has been too long, spare minutes are not filled with hard ones."""
    one_was_too_long = False
    for number in sorted(ease, key=lambda number: -ease[number]):
        is_hard = ease[number] < _WORTH_SPARE_MINUTES * max(ease.values())
        if one_was_too_long and chosen and is_hard:
            break
        longer = tuple(sorted((*chosen, number)))
        if fits(longer):
            chosen = longer
        else:
            one_was_too_long = True
    return chosen
