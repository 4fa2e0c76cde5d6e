"""A claim with its estimate and its verdict, decided once for everything that tells it.

An interval covers the shuffle alone. So a claim is measured again in other ways, its tries, before
it is stated. docs/reference/findings.md describes the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from math import isfinite, isnan, nan
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from tresssim.results.tables import plain_json
from tresssim.stats.intervals import LEVEL, Estimate, normal_width, simultaneous
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER, SAME, SHARE_MARGIN, verdict

MEASURED = "measured"  # the verdict on a figure that is held against nothing
NOT_ASKED = "does not apply"
NOTE = "note"  # the verdict on what a reader must know of the games themselves
HOLDS, DEPENDS, UNCONFIRMED = "holds", "depends", "unconfirmed"
HELD, FAILED, UNCLEAR = "held", "failed", "unclear"
READINGS = "readings"  # the cause where several assumed rules were changed together

_MARGINS_APART = 5  # figures that differ by so many margins are told as a range
_TRY_COLUMNS = "finding subject way variant bot reading value low high outcome n unit"

Way = Literal["bots", "tuned", "reading", "place", "stalls", "chance"]
Fact = tuple[str, Any]  # a kind that `describe` can write, and a value or a before and an after


@dataclass(frozen=True)
class Variation:
    """Another way to play: with another bot, other rules, or both."""

    way: Way
    bot: str = ""
    reading: str = ""  # an assumed option, or a name for several
    changes: tuple[tuple[str, Any], ...] = ()  # of the rules
    must_confirm: bool = True  # false for a bot that can afford few games

    @property
    def factors(self) -> tuple[str, ...]:
        """List the things that it changes."""
        other = "" if self.way == "bots" else self.reading or self.way
        return tuple(filter(None, [self.bot, other]))

    @property
    def name(self) -> str:
        return ", ".join(self.factors)

    @property
    def cause(self) -> str:
        if self.way != "reading":
            return self.way
        return self.reading if self.reading in dict(self.changes) else READINGS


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

    @property
    def is_stated(self) -> bool:
        return self.standing == HOLDS and self.verdict not in (NOTE, NOT_ASKED)

    @property
    def is_change(self) -> bool:
        """Tell whether it is about the change from one rule set to another."""
        return "change" in self.facts

    @property
    def wants_tries(self) -> bool:
        return self.standing == UNCONFIRMED and self.verdict != INCONCLUSIVE

    @property
    def slack(self) -> float:
        return _MARGINS_APART * self.margin


def note(claim: str, subject: str = "", **facts: Fact) -> Finding:
    return Finding(claim, NOTE, subject=subject, facts=facts)


def phrases(*keys: str, **facts: Fact) -> Fact:
    """Make a fact of further pieces of wording, which are told as a list."""
    return "phrases", [[key, facts] for key in keys]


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


def decide(first: Finding, tries: Iterable[Try], *, only_gains: bool = False) -> Finding:
    """Give a first look its standing and its range.

    One try that surely disagrees overturns it. To hold, it must be confirmed for each bot and each
    reading, over all the tries that have it. With `only_gains`, a loss is no real difference.
    """
    made = [each for each in tries if not isnan(each.estimate.value)]
    if only_gains and first.verdict == INCONCLUSIVE:  # it may still surely pay another player
        tried = decide(replace(first, verdict=SAME, standing=UNCONFIRMED), made, only_gains=True)
        return replace(tried, verdict=INCONCLUSIVE) if tried.standing == DEPENDS else first
    if not (first.wants_tries and made):
        return first
    # So many tries would give false alarms, unless they are held to a stricter level.
    caution = normal_width(simultaneous(len(made))) / normal_width(LEVEL)

    def outcome(estimate: Estimate) -> str:
        return _outcome(first, estimate, caution, only_gains)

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
        return replace(tried, standing=DEPENDS, depends_on=_cause(first, failed))
    if any(found == UNCLEAR and group[0].variation.must_confirm for group, found in pooled):
        return tried
    far = [each for each in differing if abs(each.estimate.value - first.value) > first.slack]
    varies = far and first.verdict != SAME
    return replace(tried, standing=HOLDS, depends_on=_cause(first, far) if varies else "")


def _outcome(first: Finding, estimate: Estimate, caution: float, only_gains: bool) -> str:
    _, low, high = map(float, estimate)
    if first.verdict == MEASURED:
        return HELD if (high - low) / 2 <= 2 * first.slack else UNCLEAR
    least, most = (end - first.against for end in _widened(estimate, caution))
    if first.verdict == SAME:
        if least > first.margin or (most < -first.margin and not only_gains):
            return FAILED
        is_bounded = only_gains and high - first.against < first.slack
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


def _cause(first: Finding, tries: Sequence[Try]) -> str:
    """Name the one thing that moves it most, and a single rule if that does half the work."""

    def reach(each: Try) -> float:
        return abs(float(each.estimate.value) - first.value)

    single = [each for each in tries if len(each.variation.factors) == 1] or tries
    furthest = max(single, key=reach)
    if furthest.variation.cause == READINGS:
        named = [
            e for e in single if e.variation.way == "reading" and e.variation.cause != READINGS
        ]
        furthest = max(
            (e for e in named if reach(e) >= reach(furthest) / 2), key=reach, default=furthest
        )
    return furthest.variation.cause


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


_STORED = [each.name for each in fields(Finding) if each.name != "tries"]


def as_records(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    """Write findings as plain JSON, for `attrs` and for a report's saved numbers."""
    return [plain_json({name: getattr(each, name) for name in _STORED}) for each in findings]


def from_records(records: Iterable[Mapping[Any, Any]]) -> tuple[Finding, ...]:
    def read(record: Mapping[Any, Any]) -> dict[str, Any]:
        return {name: nan if record[name] is None else record[name] for name in _STORED}

    return tuple(Finding(**read(record)) for record in records)


def findings_table(findings: Iterable[Finding]) -> pd.DataFrame:
    return pd.DataFrame(as_records(findings), columns=_STORED)
