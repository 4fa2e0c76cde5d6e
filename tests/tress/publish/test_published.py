"""The study in `reports/` is whole and of this engine, and the README quotes it."""

import re
from pathlib import Path

import pytest

from tests.publish.checks import layout_faults
from tresssim import Rules
from tresssim.publish.folder import ReportFolder, load_tables
from tresssim.publish.language import LANGUAGES
from tresssim.runs.context import RunContext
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
def test_its_charts_are_legible_and_state_findings(lang):
    charts = tell(SAVED, lang).charts
    assert [fault for chart in charts for fault in layout_faults(chart)] == []
    assert [chart.name for chart in charts if chart.title.endswith("?")] == []


def test_the_readme_quotes_its_findings():
    quoted = re.findall(r"^- \*\*(.*?)\*\*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    found = {each.headline.replace("\u00a0", " ") for each in tell(SAVED, "en").findings}
    assert len(quoted) >= 3
    assert set(quoted) <= found
