"""A claim with its estimate and its verdict, decided once for everything that tells it.

An interval covers the shuffle alone. So a claim is measured again in other ways, its tries, before
it is stated. docs/reference/findings.md describes the rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from math import isfinite, isnan, nan
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from tresssim.results.tables import plain_json
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.intervals import LEVEL, Estimate, normal_width, simultaneous
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER, SAME, SHARE_MARGIN, verdict

MEASURED = "measured"  # the verdict on a figure that is held against nothing
NOT_ASKED = "does not apply"
NOTE = "note"  # the verdict on what a reader must know of the games themselves
HOLDS, DEPENDS, UNCONFIRMED = "holds", "depends", "unconfirmed"
HELD, FAILED, UNCLEAR = "held", "failed", "unclear"
READINGS = "readings"  # the cause where several assumed rules were changed together
MOST_UNFINISHED = 0.01  # of the games, for anything to be said of their wins or length

_MARGINS_APART = 5  # figures that differ by so many margins are told as a range
_TRY_COLUMNS = "finding subject way variant bot reading value low high outcome n unit"

Way = Literal["bots", "tuned", "reading", "place", "stalls", "chance"]
Fact = tuple[str, Any]  # a kind that `describe` can write, and a value or a before and an after
Key = TypeVar("Key")


@dataclass(frozen=True)
class Variation:
    """Another way to play: with another bot, other rules, or both."""

    way: Way
    bot: str = ""
    reading: str = ""  # an assumed option, or a name for several
    changes: tuple[tuple[str, Any], ...] = ()  # of the rules
    must_confirm: bool = True  # false for one that only adds what it surely shows

    @property
    def factors(self) -> tuple[str, ...]:
        """List the things that it changes."""
        other = "" if self.way == "bots" else self.reading or self.way
        return tuple(filter(None, [self.bot, other]))

    @property
    def name(self) -> str:
        return ", ".join(self.factors)

    @property
    def conditions(self) -> list[str]:
        """Give the keys of its factors' wording, in which a bot has no parameters."""
        return [factor.partition(":")[0] for factor in self.factors]

    @property
    def cause(self) -> str:
        if self.way != "reading":
            return self.way
        return self.reading if self.reading in dict(self.changes) else READINGS

    def one_by_one(self) -> list["Variation"]:
        """Split several rules that are read another way together."""
        return [
            replace(self, reading=change[0], changes=(change,), must_confirm=False)
            for change in self.changes
        ]


def by_each_bot(variations: Iterable[Variation], bots: Sequence[str]) -> list[Variation]:
    """Let each of these bots play as is, and each variation be played by them too."""
    crossed = (replace(each, bot=bot) for each in variations for bot in ("", *bots))
    return [*(Variation("bots", bot) for bot in bots), *crossed]


class Try(NamedTuple):
    variation: Variation
    estimate: Estimate
    n: int
    unit: str = "games"
    outcome: str = ""


@dataclass(frozen=True)
class Finding:
    """`claim` is the key of its wording, and `facts` has the other values that the wording takes.

    `standing` says how it came through its tries, and is empty where there was no claim to try.
    `depends_on` is what overturns it or, if it holds, what moves it most from `least` to `most`.
    """

    claim: str
    verdict: str
    standing: str = HOLDS
    subject: str = ""  # a contract, or one of several rule sets
    kind: str = "share"
    value: float = nan
    low: float = nan
    high: float = nan
    least: float = nan
    most: float = nan
    depends_on: str = ""
    against: float = nan
    margin: float = nan
    n: int = 0
    unit: str = "games"
    facts: Mapping[str, Fact] = field(default_factory=dict)
    tries: tuple[Try, ...] = field(default=(), compare=False, repr=False)
    # The claim is that something pays, so a loss is as good as nothing.
    only_gains: bool = field(default=False, compare=False, repr=False)

    @property
    def is_stated(self) -> bool:
        return self.standing == HOLDS and self.verdict not in (NOTE, NOT_ASKED)

    @property
    def is_settled(self) -> bool:
        """Tell whether it holds, or is known to depend on something."""
        return self.is_stated or self.standing == DEPENDS

    @property
    def is_change(self) -> bool:
        """Tell whether it is about the change from one rule set to another."""
        return "change" in self.facts

    @property
    def wants_tries(self) -> bool:
        if self.verdict == INCONCLUSIVE:
            return self.only_gains  # it may still surely pay another player
        return self.standing == UNCONFIRMED

    @property
    def slack(self) -> float:
        return _MARGINS_APART * self.margin


def note(claim: str, subject: str = "", **facts: Fact) -> Finding:
    return Finding(claim, NOTE, subject=subject, facts=facts)


def phrases(*keys: str, **facts: Fact) -> Fact:
    """Make a fact of further pieces of wording, which are told as a list."""
    return "phrases", [[key, facts] for key in keys]


def aside(*keys: str, **facts: Fact) -> Fact:
    """Make a fact of phrases that are told in brackets, if there are any."""
    return "aside", phrases(*keys, **facts)[1]


def first_look(
    claim: str,
    estimate: Iterable[Any],
    against: float | None,
    margin: float = SHARE_MARGIN,
    *,
    found: str = "",
    **more: Any,
) -> Finding:
    """Judge a claim on its own games. `found` is the verdict, where a table already has one.

    >>> [first_look("c", (x, x - 0.004, x + 0.004), 0).verdict for x in (0.005, 0.01, 0.02)]
    ['no real difference', 'inconclusive', 'higher']
    """
    value, low, high = map(float, estimate)
    is_precise = (high - low) / 2 <= _MARGINS_APART * margin and not isnan(value)
    if against is None:
        found = MEASURED if is_precise else INCONCLUSIVE
    elif not found:
        found = INCONCLUSIVE if isnan(value) else verdict(low - against, high - against, margin)
    has_no_claim = found == NOT_ASKED or (found == INCONCLUSIVE and is_precise)
    return Finding(
        claim,
        found,
        "" if has_no_claim else UNCONFIRMED,
        value=value,
        low=low,
        high=high,
        least=value,
        most=value,
        against=nan if against is None else against,
        margin=margin,
        **more,
    )


def try_all(
    context: RunContext,
    looks: Mapping[Key, Finding],
    ways: Callable[[Key], Iterable[Variation]],
    play: Callable[[Variation, list[Key]], Mapping[Key, Try]],
) -> dict[Key, Finding]:
    """Try each first look in its ways, and decide it. `play` measures all that share a way.

    Where several assumed rules together move a figure, they are then tried one by one.
    """
    tries: dict[Key, list[Try]] = {key: [] for key in looks}

    def decided(asked: Mapping[Key, Iterable[Variation]]) -> dict[Key, Finding]:
        keys: dict[Variation, list[Key]] = defaultdict(list)
        for key, variations in asked.items():
            for variation in variations:
                keys[variation].append(key)
        for played in context.each(lambda each: play(each, keys[each]), keys):
            for key, each in played.items():
                tries[key].append(each)
        return {key: decide(looks[key], tries[key]) for key in asked}

    with stage("Trying the findings"):
        found = decided({key: ways(key) for key, look in looks.items() if look.wants_tries})
        again = decided({k: _suspects(f) for k, f in found.items() if f.depends_on == READINGS})
    return {**looks, **found, **again}


def _suspects(finding: Finding) -> list[Variation]:
    groups = [each for each in finding.tries if each.variation.cause == READINGS]
    group = _furthest(finding, [each for each in groups if each.outcome == FAILED] or groups)
    tried = {each.variation.name for each in finding.tries}
    return [each for each in group.variation.one_by_one() if each.name not in tried]


def decide(first: Finding, tries: Iterable[Try]) -> Finding:
    """Give a first look its standing and its range.

    One try that surely disagrees overturns it. To hold, it must be confirmed for each bot and each
    reading, over all the tries that have it.
    """
    made = [each for each in tries if not isnan(each.estimate.value)]
    if not (first.wants_tries and made):
        return first
    if first.verdict == INCONCLUSIVE:
        tried = decide(replace(first, verdict=SAME, standing=UNCONFIRMED), made)
        return replace(tried, verdict=INCONCLUSIVE) if tried.standing == DEPENDS else first
    # So many tries would give false alarms, unless they are held to a stricter level.
    caution = normal_width(simultaneous(len(made))) / normal_width(LEVEL)

    def outcome(estimate: Estimate) -> str:
        return _outcome(first, estimate, caution)

    made = [each._replace(outcome=outcome(each.estimate)) for each in made]
    by_factor = defaultdict(list)
    for each in made:
        for factor in each.variation.factors:
            by_factor[factor].append(each)
    pooled = [(group, outcome(_pooled(group))) for group in by_factor.values()]
    failed = [each for each in made if each.outcome == FAILED]
    failed += [group[0] for group, found in pooled if found == FAILED]
    differing = [each for each in made if _differs(first, each.estimate, caution)]
    values = [first.value, *(float(each.estimate.value) for each in (*differing, *failed))]
    tried = replace(first, tries=tuple(made), least=min(values), most=max(values))
    if failed:
        cause = _culprit(first, failed, differing).variation.cause
        return replace(tried, standing=DEPENDS, depends_on=cause)
    if any(found == UNCLEAR and group[0].variation.must_confirm for group, found in pooled):
        return tried
    far = [each for each in differing if abs(each.estimate.value - first.value) > first.slack]
    if not far or first.verdict == SAME:
        return replace(tried, standing=HOLDS)
    culprit = _culprit(first, far, differing)
    facts = {
        **first.facts,
        "instead": (first.kind, float(culprit.estimate.value)),
        "when": phrases(*(f"when.{each}" for each in culprit.variation.conditions)),
    }
    return replace(tried, standing=HOLDS, depends_on=culprit.variation.cause, facts=facts)


def _outcome(first: Finding, estimate: Estimate, caution: float) -> str:
    _, low, high = map(float, estimate)
    if first.verdict == MEASURED:
        return HELD if (high - low) / 2 <= 2 * first.slack else UNCLEAR
    least, most = (end - first.against for end in _widened(estimate, caution))
    if first.verdict == SAME:
        if least > first.margin or (most < -first.margin and not first.only_gains):
            return FAILED
        is_bounded = first.only_gains and high - first.against < first.slack
        return HELD if is_bounded or (high - low) / 2 <= first.slack else UNCLEAR
    if first.verdict == HIGHER:
        return FAILED if most <= first.margin else HELD if low > first.against else UNCLEAR
    return FAILED if least >= -first.margin else HELD if high < first.against else UNCLEAR


def _widened(estimate: Estimate, factor: float) -> tuple[float, float]:
    value, low, high = map(float, estimate)
    return value - factor * (value - low), value + factor * (high - value)


def _pooled(tries: Sequence[Try]) -> Estimate:
    """Average tries, which are independent because each has its own deals."""
    value, low, high = np.array([each.estimate for each in tries], dtype=float).T
    below, above = (np.sqrt((reach**2).sum()) / len(tries) for reach in (value - low, high - value))
    return Estimate(value.mean(), value.mean() - below, value.mean() + above)


def _differs(first: Finding, estimate: Estimate, caution: float) -> bool:
    low, high = _widened(estimate, caution)
    return isfinite(high - low) and (low > first.high or high < first.low)


def _culprit(first: Finding, movers: Sequence[Try], differing: Sequence[Try]) -> Try:
    """Pick the try that moves it most, or one of its rules if that alone does half the work."""
    furthest = _furthest(first, movers)
    rules = dict(furthest.variation.changes) if furthest.variation.cause == READINGS else {}
    parts = [
        each
        for each in differing
        if each.variation.reading in rules
        and each.variation.bot == furthest.variation.bot
        and (each.estimate.value - first.value) / (furthest.estimate.value - first.value) >= 0.5
    ]
    return _furthest(first, parts) if parts else furthest


def _furthest(first: Finding, tries: Sequence[Try]) -> Try:
    """Prefer a try that changes one thing."""
    return max(tries, key=lambda each: (len(each.variation.factors) == 1, _reach(first, each)))


def _reach(first: Finding, each: Try) -> float:
    """Measure how far a try moves the figure. To halve an effect is as much as to double it."""
    value, other = first.value, float(each.estimate.value)
    if first.verdict not in (HIGHER, LOWER):
        return abs(other - value)
    growth = (other - first.against) / (value - first.against)
    return 1 - (1 / growth if growth > 1 else growth)


def with_too_few(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Add the one note that more games would settle more, if they would."""
    found = tuple(findings)
    is_short = any(each.standing == UNCONFIRMED for each in found)
    return (*found, note("too_few")) if is_short else found


def is_stated(comparison: pd.DataFrame) -> "pd.Series[bool]":
    """Mark the rows whose change is real and, where changes were tried, holds."""
    is_real = comparison["verdict"].isin((HIGHER, LOWER))
    return is_real & (comparison["standing"] == HOLDS) if "standing" in comparison else is_real


def tries_table(findings: Iterable[Finding]) -> pd.DataFrame:
    rows = [
        (
            *(finding.claim, finding.subject, how.way, how.name, how.bot, how.reading),
            *(*map(float, estimate), outcome, n, unit),
        )
        for finding in findings
        for how, estimate, n, unit, outcome in finding.tries
    ]
    return pd.DataFrame(rows, columns=_TRY_COLUMNS.split())


_STORED = [each.name for each in fields(Finding) if each.compare]


def as_records(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    """Write findings as plain JSON, for `attrs` and for a report's saved numbers."""
    return [plain_json({name: getattr(each, name) for name in _STORED}) for each in findings]


def from_records(records: Iterable[Mapping[Any, Any]]) -> tuple[Finding, ...]:
    def read(record: Mapping[Any, Any]) -> dict[str, Any]:
        return {name: nan if record[name] is None else record[name] for name in _STORED}

    return tuple(Finding(**read(record)) for record in records)


def findings_table(findings: Iterable[Finding]) -> pd.DataFrame:
    return pd.DataFrame(as_records(findings), columns=_STORED)
