"""A chart as a value, and what its texts are made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.options import Options
from tresssim.publish.canvas import Canvas
from tresssim.results.describe import describe
from tresssim.results.findings import Finding, from_records
from tresssim.text.language import NO_BREAK, Language, joined

RulesT = TypeVar("RulesT", covariant=True)


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str  # a finding, or the question that the chart answers
    subtitle: str  # what is measured, in what unit
    footer: str  # n, rules, bots, seed and version
    caption: str  # what else a page says of it, if anything
    alt: str  # what it shows, for those who cannot see it
    table: pd.DataFrame  # the numbers drawn
    draw: Callable[[Canvas], None]  # draws all but the title, subtitle and footer
    kind: str = ""  # the key of its wording, which is also the kind of table that it draws
    question: str = ""
    findings: Sequence[Finding] = ()  # that it shows
    interval: str = ""  # what the key calls its intervals
    has_sides: bool = False  # it shows two rule sets, which the caller may name
    on_page: bool = True  # false if it would tell a report's reader nothing new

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
    sides: Sequence[str] = field(default=(), kw_only=True)  # the names of two rule sets
    findings: Sequence[Finding] = field(default=(), kw_only=True)

    @property
    def line_up(self) -> str:
        return ", ".join(self.bots if len(set(self.bots)) > 1 else self.bots[:1])

    def shown(self, *claims: str) -> list[Finding]:
        """List the findings of these claims that can be told, those that hold first."""
        found = (each for claim in claims for each in self.findings if each.claim == claim)
        settled = (each for each in found if each.is_settled)
        return sorted(settled, key=lambda each: not each.is_stated)

    def subjects(self, claim: str) -> list[str]:
        """List what a claim is about, for a chart to set in bold."""
        return [each.subject for each in self.shown(claim)]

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
        also: Sequence[str] = (),
        each: str = "",
        size: str | None = None,
        bots: str | None = None,
        **words: object,
    ) -> Chart:
        """The chart whose wording is under `key` and takes `words`.

        Its title is the first of `claims` that is settled, or else its question. Those in `also`
        are told beside it, but have no marks in it and so are never its title.
        `bots` are the players if they are not the line-up, or "" if nobody plays.
        """
        say, bots = self.say, self.line_up if bots is None else bots
        footer = [
            self.size(table, each) if size is None else size,
            self.rules_in_brief,
            bots and say("footer.bots", bots=bots),
            "" if self.seed is None else say("footer.seed", seed=self.seed),
            f"tresssim{NO_BREAK}{self.version}",
        ]
        question, subtitle, alt = (
            say(f"{key}.{part}", **words) for part in ("question", "subtitle", "alt")
        )
        told = [text for each in self.shown(*claims) if (text := describe(each, say))]
        return Chart(
            name=key.replace("_", "-"),
            title=told[0].headline if told else question,
            subtitle=subtitle,
            footer=f"{NO_BREAK}· ".join(filter(None, footer)),
            caption=say.template(f"{key}.caption").format(**words),
            alt=joined(told[0].text if told else question, alt),
            table=table,
            draw=draw,
            kind=key,
            question=question,
            findings=[*self.shown(*claims), *self.shown(*also)],
            interval=say("key_interval"),
        )


Kind = TypeVar("Kind", bound=Options)
# For each kind of table: the columns that its chart needs, with spaces between them, and the chart.
Charts = Mapping[str, tuple[str, Callable[[ChartContext[RulesT], pd.DataFrame], Chart]]]


def chart_of_table(
    charts: Charts[RulesT], context: ChartContext[RulesT], table: pd.DataFrame
) -> Chart | None:
    """Draw the kind of table that this one says it is, if it still has the columns for that."""
    columns, chart = charts.get(str(table.attrs.get("table_kind")), ("", None))
    if chart is None or not set(columns.split()) <= set(table):
        return None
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
    name_sides: Callable[[Language, Kind, Kind], Sequence[str]],
    names: Sequence[str] = (),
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
        sides=names or (name_sides(say, own, other) if own and other else ()),
        findings=from_records(attrs.get("findings", ())),
    )
