import re
from base64 import b64decode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from tresssim import InputError
from tresssim.publish.chart import Chart
from tresssim.publish.folder import ReportFolder
from tresssim.publish.own_words import parse_url
from tresssim.publish.page import Headline, Page, PageTable, Section, markdown_text, write_page

ODD = '=<i>"Blåbær"</i> ♠ --> $x^$ *a* [b](c) | {d} &lt;'


def draw(canvas):
    canvas.bar_rows([ODD, "b"], ([1, 2], [0, 1], [2, 3]), ["1", "2"])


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


def test_the_page_itself_holds_each_charts_data(written):
    link = r'download="odd.csv" href="data:text/csv;charset=utf-8;base64,(.*?)"'
    (data,) = re.findall(link, written["report-nb.html"].decode())
    assert b64decode(data) == written["odd.csv"]


def test_charts_in_one_page_share_no_ids_and_follow_its_theme(tmp_path):
    both = replace(PAGE, opening=CHART.named("first"))
    html = write_page(both, ReportFolder(tmp_path)).read_text("utf-8")
    charts, ids = re.findall("<svg.*?</svg>", html, re.DOTALL), re.findall(' id="(.*?)"', html)
    assert (len(charts), len(ids)) == (3, len(set(ids)))
    for chart in charts:
        assert set(re.findall(r'(?:href="|url\()#([^")]*)', chart)) <= set(
            re.findall(' id="(.*?)"', chart)
        )
        assert not re.findall(r": #\w+", chart)


def test_an_address_gives_social_sites_the_page_and_its_picture(tmp_path):
    page = replace(PAGE, opening=CHART, url='https://a.no/kort/?a=1&b="2"', footer="=mine")
    html = write_page(page, ReportFolder(tmp_path)).read_text("utf-8")
    tags = {name: unescape(value) for name, value in re.findall('"og:(.*?)" content="(.*?)"', html)}
    assert (tags["url"], tags["image"]) == (page.url, "https://a.no/kort/charts-nb/social.png")
    assert list(pd.read_csv(tmp_path / "charts-nb" / "captions.csv")["footer"]) == ["'=mine"]


@pytest.mark.parametrize(
    "url", ["a.no/kort", "javascript:x", "https://", "https://a b", "http://[", 3]
)
def test_an_address_must_be_whole(url):
    with pytest.raises(InputError, match="whole address"):
        parse_url(url)


def test_the_files_do_not_depend_on_the_users_settings(written, tmp_path):
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight", "axes.facecolor": "red"}):
        write_page(PAGE, ReportFolder(tmp_path))
    assert files_of(tmp_path) == written
