"""A chart as a value, and what its texts are made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.options import Options
from tresssim.publish.canvas import Canvas
from tresssim.results.describe import describe, texts
from tresssim.results.findings import DEPENDS, Finding, from_records
from tresssim.text.language import NO_BREAK, Language, joined

RulesT = TypeVar("RulesT", covariant=True)


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str  # a finding, or the question that the chart answers
    subtitle: str  # what is measured, in what unit
    footer: str  # n, rules, bots, seed and version
    caption: str  # how to read it
    alt: str  # what it shows, for those who cannot see it
    table: pd.DataFrame  # the numbers drawn
    draw: Callable[[Canvas], None]  # draws all but the title, subtitle and footer
    kind: str = ""  # the key of its wording, which is also the kind of table that it draws
    question: str = ""
    findings: Sequence[Finding] = ()  # that it shows

    def named(self, name: str) -> Self:
        return replace(self, name=name)


@dataclass(frozen=True)
class ChartContext(Generic[RulesT]):
    """The language of a chart, and what was played. Its footer leaves out what is not known."""

    say: Language
    rules: RulesT
    rules_in_brief: str
    bots: tuple[str, ...]
    seed: int | None
    version: str
    other_rules: str = field(default="", kw_only=True)  # in brief, where two are compared
    findings: Sequence[Finding] = field(default=(), kw_only=True)

    @property
    def line_up(self) -> str:
        return ", ".join(self.bots if len(set(self.bots)) > 1 else self.bots[:1])

    def subjects(self, claim: str) -> list[str]:
        """List what a claim that holds is about, for a chart to colour."""
        return [each.subject for each in self.findings if each.claim == claim and each.is_stated]

    def size(self, table: pd.DataFrame, each: str = "") -> str:
        """The n of a table. `each` is the key of what every n is for, such as "contract"."""
        if not {"n", "unit"} <= set(table) or table.empty:
            return ""
        least, most, unit = int(table["n"].min()), int(table["n"].max()), table["unit"].iloc[0]
        span = "" if least == most else f"{self.say.number(least)}–"
        size = f"n{NO_BREAK}={NO_BREAK}{span}{self.say.count(most, unit)}"
        return self.say(f"each.{each}", size=size) if each else size

    def chart(
        self,
        key: str,
        table: pd.DataFrame,
        draw: Callable[[Canvas], None],
        /,
        *,
        claims: Sequence[str] = (),
        each: str = "",
        size: str | None = None,
        bots: str | None = None,
        **words: object,
    ) -> Chart:
        """The chart whose wording is under `key` and takes `words`.

        Its title is the first of `claims` that is settled, or else its question.
        `bots` are the players if they are not the line-up, or "" if nobody plays.
        """
        say, bots = self.say, self.line_up if bots is None else bots
        footer = [
            self.size(table, each) if size is None else size,
            " → ".join(filter(None, [self.rules_in_brief, self.other_rules])),
            bots and say("footer.bots", bots=bots),
            "" if self.seed is None else say("footer.seed", seed=self.seed),
            f"tresssim{NO_BREAK}{self.version}",
        ]
        question, subtitle, caption, alt = (
            say(f"{key}.{part}", **words) for part in ("question", "subtitle", "caption", "alt")
        )
        small_print = f"{NO_BREAK}· ".join(filter(None, footer))
        found = [each for claim in claims for each in self.findings if each.claim == claim]
        found = sorted(
            (f for f in found if f.is_stated or f.standing == DEPENDS),
            key=lambda f: not f.is_stated,
        )
        title = next((told.headline for each in found if (told := describe(each, say))), question)
        alt, name = joined(alt, *texts(found[:1], say)), key.replace("_", "-")
        return Chart(
            name, title, subtitle, small_print, caption, alt, table, draw, key, question, found
        )


Kind = TypeVar("Kind", bound=Options)
# For each kind of table: the columns that its chart needs, with spaces between them, and the chart.
Charts = Mapping[str, tuple[str, Callable[[ChartContext[RulesT], pd.DataFrame], Chart]]]


def chart_of_table(
    charts: Charts[RulesT], context: ChartContext[RulesT], table: pd.DataFrame
) -> Chart | None:
    """Draw the kind of table that this one says it is."""
    if table.attrs.get("table_kind") not in charts:
        return None
    columns, chart = charts[table.attrs["table_kind"]]
    if missing := [name for name in columns.split() if name not in table]:
        raise InputError(f"the chart of this table needs its columns {shown(missing)}")
    return chart(context, table.reset_index(drop=True))


def rules_in(played: Mapping[str, Any], kind: type[Kind], side: str = "rules") -> Kind | None:
    """The rules in a table's provenance, unless it has none or they are the other game's."""
    options = played.get(side)
    return kind(**options) if options and options.keys() <= kind.model_fields.keys() else None


def context_of(
    say: Language,
    attrs: Mapping[Any, Any],
    kind: type[Kind],
    in_brief: Callable[[Language, Kind], str],
) -> ChartContext[Kind | None]:
    """Make the context of a chart from its table's `attrs`, which may be empty."""
    played = attrs.get("provenance", {})
    own, other = rules_in(played, kind), rules_in(played, kind, "other")
    return ChartContext(
        say,
        own,
        in_brief(say, own) if own else "",
        tuple(played.get("bots", ())),
        played.get("seed"),
        __version__,
        other_rules=in_brief(say, other) if other else "",
        findings=from_records(attrs.get("findings", ())),
    )
