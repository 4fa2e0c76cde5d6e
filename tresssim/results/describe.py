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
from tresssim.stats.verdicts import INCONCLUSIVE, LOWER, SAME
from tresssim.text.language import NO_BREAK, Language, joined, sentence

_STATES = {SAME: "same", INCONCLUSIVE: "open", NOT_ASKED: "empty"}
# The kinds that are a difference, with their units. They have no sign: words give the direction.
_DIFFERENCES = {
    "points": "percentage_points",
    "extra_minutes": "minutes",
    "extra_turns": "turns",
    "difference": "",
}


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
    value, _, most = _sizes(finding, finding.least, finding.most)
    values = {"value": figure(say, finding.kind, value), "subject": say.quoted(finding.subject)}
    if finding.depends_on:
        values["cause"] = say(f"cause.{finding.depends_on}")
        values["most"] = figure(say, finding.kind, most)
    values |= _written(say, finding.facts)
    spread = _spread(finding, say) if finding.is_stated and finding.depends_on else ""
    headline = headline.format(**values)
    if finding.subject and (finding.is_change or finding.verdict == NOTE):
        side = f"side.{finding.subject}"
        headline += f" ({say(side) if side in say else finding.subject})"
    return Words(sentence(headline), figures.format(**values), spread)


def _spread(finding: Finding, say: Language) -> str:
    """Say what moves the figure most and to what, with the whole range if that is much wider."""
    kind = finding.kind
    value, instead = _sizes(finding, finding.facts["instead"][1])
    _, least, most = _sizes(finding, finding.least, finding.most)
    words = {
        "value": figure(say, kind, value),
        "instead": figure(say, kind, instead),
        "when": fact_words(say, *finding.facts["when"]),
        "gap": say.template(f"finding.{finding.claim}.gap") or say("spread.gap"),
        "range": "",
    }
    if max(min(value, instead) - least, most - max(value, instead)) > finding.slack:
        ends = figure(say, kind, least, bare=True), figure(say, kind, most)
        words["range"] = say("spread.range", least=ends[0], most=ends[1])
    way = "grows" if instead > value else "shrinks" if instead else "vanishes"
    return say(f"spread.{way if kind in _DIFFERENCES else 'figure'}", **words)


def _sizes(finding: Finding, *others: float) -> list[float]:
    """Give the value and the others. Of a difference, give their sizes in its direction."""
    if finding.kind not in _DIFFERENCES:
        return [finding.value, *others]
    sign = -1 if finding.verdict == LOWER else 1
    return [abs(finding.value), *sorted(max(sign * each, 0) for each in others)]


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
    usual = (
        "change.resized" if "chance" in finding.facts and state in ("same", "open") else "change"
    )
    if state == DEPENDS and finding.verdict == SAME:
        state = "same_here"
    headline = say.template(f"{claim}.{state}") or say.template(f"finding.{usual}.{state}")
    return headline, "" if finding.verdict == NOT_ASKED else say.template(f"{claim}.figure")


def _written(say: Language, facts: Mapping[str, Fact]) -> dict[str, str]:
    return {name: fact_words(say, *fact) for name, fact in facts.items()}


def fact_words(say: Language, kind: str, value: Any) -> str:
    """Write one of a finding's facts."""
    if kind in ("phrases", "aside"):
        items = [say(key, **_written(say, facts)) for key, facts in value]
        told = say.listing(items) if items else ""
        return f" ({told})" if told and kind == "aside" else told
    if kind in ("text", "name"):
        return say.quoted(value) if kind == "name" else str(value)
    if isinstance(value, Sequence):
        return f"{NO_BREAK}→{NO_BREAK}".join(both_figures(say, kind, value))
    return figure(say, kind, nan if value is None else value)


def figure(say: Language, kind: str, value: float, *, bare: bool = False) -> str:
    """Round as a person would. A `bare` difference leaves its unit to the one that follows."""
    if kind == "share":
        return say.percent(value, int(0.0005 <= min(value, 1 - value) < 0.01))
    if kind == "duration":
        return say.duration(value, brief=True)
    amount = 100 * value if kind in ("points", "in_hundred") else value
    places = int(kind in ("mean", "difference", "extra_turns") and abs(amount) < 9.95)
    unit = _DIFFERENCES.get(kind, "" if kind in ("in_hundred", "mean", "whole") else kind)
    if bare or not unit:
        return say.number(amount, places)
    return say.count(round(amount, places) if kind in _DIFFERENCES else amount, unit)


def both_figures(say: Language, kind: str, sides: Sequence[float | None]) -> list[str]:
    """Write the figures before and after a change."""
    before, after = (nan if each is None else each for each in sides)
    if kind == "share" and 0 < max(before, after) < 0.1 and abs(after - before) < 0.02:
        return [say.percent(each, 1) for each in (before, after)]
    return [figure(say, kind, each) for each in (before, after)]


def metric_words(say: Language, metric: str, first: int = 0) -> str:
    """Name a statistic. Seats and players count from `first`."""
    name, _, which = metric.partition(":")
    return say(f"metric.{name}", number=int(which) + first if which.isdecimal() else which)
