"""What a report's topics are written from, and how they become a page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from tresssim.publish.chart import Chart, ChartContext, RulesT
from tresssim.publish.page import Block, Headline, Page, Section
from tresssim.publish.rows import Row, rows, where
from tresssim.results.describe import describe, notes_in, texts
from tresssim.results.findings import Finding, from_records
from tresssim.text.language import Language, joined


@dataclass(frozen=True)
class ReportData(ChartContext[RulesT]):
    """One saved study of either game, in one language."""

    tables: Mapping[str, pd.DataFrame]
    identity: Mapping[str, Any]

    def table(self, name: str, /, **values: object) -> pd.DataFrame:
        """The rows of a table that have these values."""
        return where(self.tables[name], **values)

    def row(self, name: str, /, **values: object) -> Row:
        return rows(self.table(name, **values))[0]


def saved_findings(tables: Mapping[str, pd.DataFrame], names: Iterable[str]) -> tuple[Finding, ...]:
    """Read the findings in those of these tables that were saved."""
    saved = (tables[name].to_dict("records") for name in names if name in tables)
    return from_records(record for records in saved for record in records)


@dataclass(frozen=True)
class Topic:
    """A question of the report and its answer."""

    name: str
    question: str
    blocks: Sequence[Block]
    findings: Sequence[Finding] = ()


def charted(say: Language, name: str, intro: str, chart: Chart, *after: Block) -> Topic:
    """Answer a chart's question with the chart and its findings."""
    blocks = [intro, chart, *texts(chart.findings, say), *after]
    return Topic(name, chart.question, [block for block in blocks if block != ""], chart.findings)


def page_of(
    say: Language,
    title: str,
    lead: str,
    topics: Sequence[Topic],
    best: Sequence[Finding],
    notes: Iterable[Finding] = (),
    main: Sequence[str] = (),
    *,
    primer: Section | None = None,
    opening: str = "",
) -> Page:
    """Open with the `best` findings. Their topics and those in `main` follow, the rest folded.

    The chart named `opening` stands on top, or else the first.
    """
    spare = [b for topic in topics for b in topic.blocks if isinstance(b, Chart) and not b.on_page]
    topics = [shown for topic in topics if (shown := _as_shown(topic))]
    homes = {id(each): topic.name for topic in reversed(topics) for each in topic.findings}
    told = [(each, words) for each in best if id(each) in homes and (words := describe(each, say))]
    headlines = [Headline(words.opening, words.rest, homes[id(each)]) for each, words in told]
    said = {words.text for _, words in told}
    topics = [
        replace(t, blocks=[b for b in t.blocks if not (isinstance(b, str) and b in said)])
        for t in topics
    ]
    opened = list(dict.fromkeys([*main, *(headline.section for headline in headlines)]))
    first = [topic for name in opened for topic in topics if topic.name == name]
    sections = [
        *(Section(t.name, t.question, t.blocks) for t in first),
        *(
            Section(t.name, t.question, t.blocks, folded=True)
            for t in topics
            if t.name not in opened
        ),
    ]
    charts = [block for section in sections for block in section.blocks if isinstance(block, Chart)]
    charts.sort(key=lambda chart: chart.name != opening)
    lead = joined(lead, *dict.fromkeys(notes_in(notes, say)))
    found = [each for each, _ in told]
    return Page(
        say.code, title, lead, headlines, sections, next(iter(charts), None), found, primer, spare
    )


def _as_shown(topic: Topic) -> Topic | None:
    """Leave out charts with nothing to show, and a topic that has nothing else to tell."""
    charts = [block for block in topic.blocks if isinstance(block, Chart)]
    if charts and not topic.findings and not any(chart.on_page for chart in charts):
        return None
    return replace(topic, blocks=[b for b in topic.blocks if not isinstance(b, Chart) or b.on_page])
