import re
import shlex
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest

from tests.publish.checks import layout_faults
from tresssim import InputError, blitz, findings
from tresssim.blitz.analysis import study
from tresssim.blitz.bridge import GAME_VERSION
from tresssim.blitz.publish.story import tell
from tresssim.publish import driver
from tresssim.publish.folder import ReportFolder, load_tables, save_tables
from tresssim.publish.page import Command
from tresssim.runs.context import RunContext
from tresssim.text.language import LANGUAGES

PUBLISHED = Path(__file__).parents[3] / "reports" / "blitz"
ODD_RULES = {"blitz_pile": 3, "target": 4, "post_piles": 2, "jitter": 0, "short_turn": "carry"}


def page_of(folder, lang):
    return tell(load_tables(ReportFolder(folder)), lang)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Two games a point, under rules far from the usual."""
    return blitz.report(blitz.Rules(**ODD_RULES), games=2, out=tmp_path_factory.mktemp("report"))


def test_a_tiny_report_claims_nothing_about_speed_or_handicaps(tiny):
    page = tiny.path.read_text(encoding="utf-8")
    assert not {"faster_wins", "even_pile"} & set(findings(tiny)["claim"])
    assert "How many rounds does a game take?" in page
    assert not re.search(r"\b(nan|inf|None)\b", re.sub(r'src="[^"]*"', "", page))
    assert len(tiny.tables) == len(list(tiny.path.parent.glob("charts-en/*.svg"))) == 10


def test_the_command_on_the_page_rereads_the_same_study(tiny, cli, monkeypatch):
    monkeypatch.setattr(RunContext, "run", None)  # so that playing anything would fail
    monkeypatch.setattr(driver, "write_page", lambda page, _: Path(page.lang))  # slow to draw
    command = page_of(tiny.path.parent, "nb").sections[-1].blocks[-1]
    assert isinstance(command, Command)
    code, out, _ = cli(*shlex.split(command.line)[1:], "--out", tiny.path.parent)
    assert code == 0
    assert "Lagret" in out


def test_another_report_in_the_folder_is_left_alone(tmp_path):
    save_tables(ReportFolder(tmp_path), {"kind": "other"}, {})
    with pytest.raises(InputError, match="another game's report"):
        blitz.report(games=1, out=tmp_path)


def test_a_study_goes_on_from_its_stored_runs(tmp_path):
    first = study.Study(RunContext(1, out=tmp_path), blitz.Rules(), 30)
    wins = [first.play(first.rules, fresh=fresh)["points"] for fresh in (False, True)]
    assert (wins[0] != wins[1]).any()
    longer = study.Study(RunContext(1, out=tmp_path), blitz.Rules(), 50)
    assert longer.run(longer.rules).seats.equals(blitz.simulate(games=50).seats)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_published_charts_are_legible_and_it_opens_with_findings(lang):
    charts = page_of(PUBLISHED, lang).charts
    assert [fault for chart in charts for fault in layout_faults(chart)] == []
    assert len(page_of(PUBLISHED, lang).findings) >= 4


def test_the_published_report_is_small_and_of_this_engine():
    versions = load_tables(ReportFolder(PUBLISHED)).identity["versions"]
    assert (versions["game"], versions["study"]) == (GAME_VERSION, study.STUDY_VERSION)
    assert sum(file.stat().st_size for file in PUBLISHED.rglob("*")) < 4_000_000


def test_the_tables_survive_parquet(tiny):
    for table in tiny.tables.values():
        assert pd.read_parquet(BytesIO(table.to_parquet())).shape == table.shape
