from html import unescape
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from tresssim.publish.chart import Chart
from tresssim.publish.folder import ReportFolder
from tresssim.publish.page import Headline, Page, PageTable, Section, markdown_text, write_page

ODD = '=<i>"Blåbær"</i> ♠ --> $x^$ *a* [b](c) | {d} &lt;'


def draw(canvas):
    canvas.dot_rows([ODD, "b"], ([1, 2], [0, 1], [2, 3]), ["1", "2"])


CHART = Chart("odd", ODD + "\x00", ODD, ODD, ODD, ODD, pd.DataFrame({"a": [ODD], "b": [-1]}), draw)
PAGE = Page(
    "nb",
    ODD,
    ODD,
    [Headline(ODD, ODD, "s")],
    [Section("s", ODD, [ODD, CHART, PageTable([ODD], [[ODD]], ODD)])],
)


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return files_of(write_page(PAGE, ReportFolder(tmp_path_factory.mktemp("page"))).parent)


def test_users_text_stays_text(written):
    html = written["report-nb.html"].decode()
    markdown = MarkdownIt().enable("table").render(written["report-nb.md"].decode())
    for page in (html, markdown):
        assert "<i>" not in page
        assert f"<h1>{ODD}</h1>" in unescape(page)
        assert f">{ODD}</td>" in unescape(page)
    assert ElementTree.fromstring(written["odd.svg"]).tag.endswith("svg")
    assert written["odd.csv"].decode("utf-8-sig").startswith("a,b\n\"'=<i>")
    assert written["odd.csv"].endswith(b",-1\n")


@pytest.mark.parametrize(
    "text", ["1. a", "- a", "+ a", "# a", "> a", "---", "    a", "a\n\nb", "1)"]
)
def test_markdown_text_is_one_plain_paragraph(text):
    shown = unescape(MarkdownIt().render(markdown_text(text)))
    assert shown == f"<p>{' '.join(text.split())}</p>\n"


def test_the_files_do_not_depend_on_the_users_settings(written, tmp_path):
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight", "axes.facecolor": "red"}):
        write_page(PAGE, ReportFolder(tmp_path))
    assert files_of(tmp_path) == written
