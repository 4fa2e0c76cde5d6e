"""The study in `reports/` is whole and of this engine, and the README quotes it."""

import re
from pathlib import Path

import pytest

from tests.publish.checks import layout_faults
from tests.tress.publish.studies import gathered
from tresssim import Rules
from tresssim.publish.folder import ReportFolder, load_tables
from tresssim.results.findings import DEPENDS
from tresssim.runs.context import RunContext
from tresssim.text.language import LANGUAGES
from tresssim.tress.analysis.study import Study
from tresssim.tress.analysis.study_tables import StudyTables
from tresssim.tress.publish.context import report_data
from tresssim.tress.publish.story import tell, whole_games

ROOT = Path(__file__).parents[3]
PUBLISHED = ROOT / "reports" / "tress-og-flush"
SAVED = load_tables(ReportFolder(PUBLISHED))


def test_it_is_the_study_of_its_file_and_of_this_engine():
    study = Study.load(ROOT / "experiments" / "report.toml")
    stored, now = SAVED.identity["sizes"], StudyTables(RunContext(), study).identity()
    assert Rules(**stored["rules"]) == study.rules  # a later release has more options
    any_release = {"version": None, "rules": None}
    assert stored | any_release == now | any_release
    assert whole_games(report_data(SAVED, "en")) >= 1_000_000
    assert set(SAVED.tables["difficulty/odds"]["method"]) == {"exact"}
    assert sum(file.stat().st_size for file in PUBLISHED.rglob("*")) < 10_000_000


@pytest.mark.parametrize("lang", LANGUAGES)
def test_its_charts_are_legible_and_it_opens_with_findings(lang):
    charts = tell(SAVED, lang).charts
    assert [fault for chart in charts for fault in layout_faults(chart)] == []
    assert len(tell(SAVED, lang).findings) >= 5


def test_the_default_report_states_the_same_findings_or_is_silent():
    default = settled(gathered(questions=["difficulty", "fairness", "forced_rule"]))
    assert len(default) >= 10
    assert default.items() <= settled(SAVED).items()


def settled(saved):
    return {
        (each.claim, each.subject): each.verdict if each.is_stated else DEPENDS
        for each in report_data(saved, "en").findings
        if each.is_stated or each.standing == DEPENDS
    }


def test_the_readme_quotes_its_findings_and_their_numbers():
    readme = (ROOT / "README.md").read_text("utf-8")
    quoted = re.findall(r"^- \*\*(.*?)\*\*(.*(?:\n  .*)*)", readme, re.MULTILINE)
    found = {plain(each.headline): each.detail for each in tell(SAVED, "en").findings}
    assert len(quoted) >= 3
    for headline, rest in quoted:
        assert numbers(rest) <= numbers(found[plain(headline)]), headline


def plain(headline):
    return headline.replace("\u00a0", " ").rstrip(".:")


def numbers(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", text))
