"""Small studies that several tests share."""

import re
from functools import cache

import tresssim as ts
from tests.publish.checks import layout_faults
from tresssim.publish.chart import Chart
from tresssim.publish.folder import Saved
from tresssim.publish.page import Glossary
from tresssim.runs.context import RunContext
from tresssim.text.language import LANGUAGES
from tresssim.tress.analysis.study import Study
from tresssim.tress.publish.report import plan_report
from tresssim.tress.publish.story import tell

QUICK_RULES = ts.Rules(ladder=["2 fems", "7 par", "4 tress"])


def gathered(**options):
    """The tables of a study, with nothing drawn or written."""
    study = Study(**options)
    plan = plan_report(RunContext(study.seed, workers=1), study)
    tables = {name: table for play in plan.parts.values() for name, table in play().items()}
    return Saved(plan.identity, tables)


@cache
def quick():
    """Every question, on a ladder that is quick to play and plainly out of order."""
    return gathered(rules=QUICK_RULES, games=600, repeats="none")


def prose(page):
    texts = [page.lead, *(f"{each.headline} {each.detail}" for each in page.findings)]
    for block in (block for section in (page.primer, *page.sections) for block in section.blocks):
        if isinstance(block, Chart):
            texts += [block.title, block.subtitle, block.caption, block.alt, block.footer]
        elif isinstance(block, Glossary):
            texts += [f"{term.word}: {term.meaning}" for term in block.terms]
        else:
            texts.append(str(block).replace("\\xa0", " "))
    return "\n".join(texts).replace("\u00a0", " ")


def assert_sound(saved, drawn_in):
    for lang in LANGUAGES:
        page = tell(saved, lang)
        assert not re.findall(r".*(?:\b(?:nan|inf|None)\b|[{}∞]).*", prose(page))
        if lang in drawn_in:
            charts = page.all_charts.values()
            assert [(c.name, fault) for c in charts for fault in layout_faults(c)] == []
