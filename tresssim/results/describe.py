"""The only way from a finding to a sentence, for the terminal, notebooks, charts and pages.

The wording of a claim stands under `finding.<claim>.<state>`, as "headline: the figures". A state
without wording is not told. A change of the rules has its figures under `.figure` in every state.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

from tresssim.results.findings import (
    DEPENDS,
    NOT_ASKED,
    NOTE,
    UNCONFIRMED,
    Fact,
    Finding,
)
from tresssim.stats.verdicts import INCONCLUSIVE, SAME
from tresssim.text.language import NO_BREAK, Language, joined, sentence

_STATES = {SAME: "same", INCONCLUSIVE: "open", NOT_ASKED: "empty"}
_DIFFERENCES = ("points", "difference", "extra_minutes")  # the kinds that have a sign


class Words(NamedTuple):
    headline: str  # the claim, as a chart's title
    figures: str  # the rest of its sentence
    spread: str  # a second sentence, where the tries differ in size

    @property
    def opening(self) -> str:
        return self.headline + (":" if self.figures else ".")

    @property
    def rest(self) -> str:
        return joined(self.figures and f"{self.figures}.", self.spread)

    @property
    def text(self) -> str:
        return joined(self.opening, self.rest).replace(NO_BREAK, " ")


def describe(finding: Finding, say: Language) -> Words | None:
    """Word a finding, or give None if there is nothing to say of it."""
    headline, figures = _templates(finding, say)
    if not headline:
        return None
    values = _written(say, finding.facts) | {
        "value": _figure(say, finding.kind, finding.value),
        "subject": say.quoted(finding.subject),
        "cause": say(f"cause.{finding.depends_on}") if finding.depends_on else "",
    }
    headline, spread = headline.format(**values), ""
    if finding.subject and (finding.is_change or finding.verdict == NOTE):
        side = f"side.{finding.subject}"
        headline += f" ({say(side) if side in say else finding.subject})"
    if finding.is_stated and finding.depends_on:
        ends = {
            "least": _figure(say, finding.kind, finding.least, bare=True),
            "most": _figure(say, finding.kind, finding.most),
        }
        spread = say(f"spread.{_shape(finding)}", **values | ends)
    return Words(sentence(headline), figures.format(**values), spread)


def _shape(finding: Finding) -> str:
    if finding.kind in _DIFFERENCES:
        return "difference"
    return {finding.most: "down", finding.least: "up"}.get(finding.value, "figure")


def texts(findings: Iterable[Finding], say: Language) -> list[str]:
    """Word those of which there is something to say."""
    return [words.text for each in findings if (words := describe(each, say))]


def notes_in(findings: Iterable[Finding], say: Language) -> list[str]:
    return texts((each for each in findings if each.verdict == NOTE), say)


def answers(findings: Iterable[Finding], say: Language) -> list[str]:
    """Give a line for each finding. Those that answer the same question share it as their start."""
    lines: dict[object, str] = {}
    for at, finding in enumerate(findings):
        key = f"finding.{finding.claim}.question"
        question = say(key) if key in say else ""
        for text in texts([finding], say):
            line = lines.get(question, question)
            lines[question or at] = line if text in line else joined(line, text)
    return list(lines.values())


def _templates(finding: Finding, say: Language) -> tuple[str, str]:
    claim, state = f"finding.{finding.claim}", _STATES.get(finding.verdict, finding.verdict)
    if finding.standing == UNCONFIRMED and finding.verdict == INCONCLUSIVE:
        return "", ""
    if finding.standing in (DEPENDS, UNCONFIRMED):
        state = finding.standing
    if not finding.is_change:
        headline, _, figures = say.template(f"{claim}.{state}").partition(": ")
        return headline, figures
    headline = say.template(f"{claim}.{state}") or say.template(f"finding.change.{state}")
    return headline, "" if finding.verdict == NOT_ASKED else say.template(f"{claim}.figure")


def _written(say: Language, facts: Mapping[str, Fact]) -> dict[str, str]:
    return {name: _fact(say, *fact) for name, fact in facts.items()}


def _fact(say: Language, kind: str, value: Any) -> str:
    if kind in ("phrases", "aside"):
        items = [say(key, **_written(say, facts)) for key, facts in value]
        told = say.listing(items) if items else ""
        return f" ({told})" if told and kind == "aside" else told
    if kind in ("text", "name"):
        return say.quoted(value) if kind == "name" else str(value)
    if isinstance(value, Sequence):
        return _change(say, kind, *(nan if each is None else each for each in value))
    return _figure(say, kind, nan if value is None else value)


def _figure(say: Language, kind: str, value: float, *, bare: bool = False) -> str:
    """Round as a person would. A `bare` figure leaves its unit to the one that follows."""
    if kind == "share":
        return say.percent(value, int(0.0005 <= min(value, 1 - value) < 0.01))
    if kind == "duration":
        return say.duration(value, brief=True)
    if kind in _DIFFERENCES:
        amount = 100 * value if kind == "points" else value
        number = say.number(amount, int(kind == "difference" and abs(amount) < 10), signed=True)
        return number if bare else say(f"signed.{kind}", number=number)
    if kind == "in_hundred":
        return say.number(100 * value)
    if kind == "mean":
        return say.number(value, int(abs(value) < 9.95))
    return say.number(value) if kind == "whole" else say.count(value, kind)


def _change(say: Language, kind: str, before: float, after: float) -> str:
    written = [_figure(say, kind, each) for each in (before, after)]
    if kind == "share" and 0 < max(before, after) < 0.1 and abs(after - before) < 0.02:
        written = [say.percent(each, 1) for each in (before, after)]
    return f"{NO_BREAK}→{NO_BREAK}".join(written)


def metric_words(say: Language, metric: str, first: int = 0) -> str:
    """Name a statistic. Seats and players count from `first`."""
    name, _, which = metric.partition(":")
    return say(f"metric.{name}", number=int(which) + first if which.isdecimal() else which)
