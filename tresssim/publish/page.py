"""A report as a value, written as one HTML page, as Markdown, and as the files of its charts."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit

import jinja2
import pandas as pd

from tresssim.publish.chart import Chart
from tresssim.publish.figure import chart_figure, prepare, render
from tresssim.publish.folder import ReportFolder
from tresssim.publish.own_words import reworded
from tresssim.publish.themes import DARK, LIGHT
from tresssim.publish.typesetting import printable
from tresssim.results.findings import Finding
from tresssim.results.tables import defused
from tresssim.text.language import NO_BREAK, Language

SOCIAL_SIZE = 1200, 630
_COLUMN = 600  # points: the opening chart fills the page's column on a wide screen
_VARIABLES = {colour: f"var(--c{number})" for number, colour in enumerate(LIGHT.colours)}


@dataclass(frozen=True)
class PageTable:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    numeric: bool = True  # every column but the first is set flush right


@dataclass(frozen=True)
class Bullets:
    heading: str
    points: Sequence[str]


@dataclass(frozen=True)
class Command:
    line: str


@dataclass(frozen=True)
class Term:
    """A word of the game, with a picture."""

    word: str
    meaning: str
    svg: str  # our own markup, never a user's text
    text: str  # the picture in signs, for Markdown


@dataclass(frozen=True)
class Glossary:
    terms: Sequence[Term]


Block = str | Chart | PageTable | Bullets | Command | Glossary  # text is a paragraph, never markup


@dataclass(frozen=True)
class Section:
    name: str  # its anchor
    heading: str
    blocks: Sequence[Block]
    folded: bool = False  # shown as its heading until the reader opens it


@dataclass(frozen=True)
class Headline:
    """A finding as the top of the page words it."""

    headline: str
    detail: str
    section: str  # the name of the section that shows it


@dataclass(frozen=True)
class Page:
    lang: str
    title: str
    lead: str
    findings: Sequence[Headline]
    sections: Sequence[Section]
    opening: Chart | None = None  # stands on top, and then not again in its section
    found: Sequence[Finding] = ()  # behind the headlines
    primer: Section | None = None  # how the game goes, before anything else
    spare: Sequence[Chart] = ()  # left off the page, but drawn for those who ask by name
    footer: str | None = None  # of every chart, in place of its own
    url: str = ""  # where the page will stand

    @property
    def charts(self) -> list[Chart]:
        blocks = [self.opening, *(block for section in self.sections for block in section.blocks)]
        shown = {block.name: block for block in blocks if isinstance(block, Chart)}
        return [reworded(chart, footer=self.footer) for chart in shown.values()]

    @property
    def all_charts(self) -> dict[str, Chart]:
        spare = (reworded(chart, footer=self.footer) for chart in self.spare)
        return {chart.name: chart for chart in (*self.charts, *spare)}

    def blocks_of(self, section: Section) -> list[Block]:
        """Those that are shown in it, which the opening chart is not."""
        on_top = self.opening and self.opening.name
        return [b for b in section.blocks if not (isinstance(b, Chart) and b.name == on_top)]


def cell(estimate: str) -> str:
    """For a table, where a line may break before an interval but not within it."""
    value, bracket, interval = estimate.partition("(")
    return value + bracket + interval.replace(" ", NO_BREAK)


def page_files(lang: str, charts: Iterable[str] = ()) -> list[str]:
    """What `write_page` writes, the HTML page first. Languages can share a folder."""
    images = (f"{name}.{kind}" for name in charts for kind in ("svg", "png", "csv"))
    in_charts = (f"charts-{lang}/{name}" for name in ("captions.csv", "social.png", *images))
    return [f"report-{lang}.html", f"report-{lang}.md", *in_charts]


def write_page(page: Page, folder: ReportFolder) -> Path:
    """Write every file of the report, and return the path of its HTML page."""
    html, markdown, captions, social = page_files(page.lang)
    charts = f"charts-{page.lang}"
    files: dict[str, bytes] = {}
    images: dict[str, dict[str, str]] = {}
    pictures = {}
    with ThreadPoolExecutor(1) as packing:
        for chart in page.charts:
            figure, stem = chart_figure(chart), f"{charts}/{chart.name}"
            svg, csv = render(figure, "svg"), _csv(chart.table)
            image = _inline(svg, f"c{len(images)}_")
            images[chart.name] = {"narrow": image, "wide": "", "csv": b64encode(csv).decode()}
            files |= {f"{stem}.svg": svg, f"{stem}.csv": csv}
            pictures[f"{stem}.png"] = packing.submit(prepare(figure, "png"))
        for chart in page.charts[:1] if page.opening else []:
            wide = render(chart_figure(chart, width=_COLUMN), "svg")
            images[chart.name]["wide"] = _inline(wide, "w_")
            pictures[social] = packing.submit(prepare(chart_figure(chart, size=SOCIAL_SIZE), "png"))
    files |= {name: picture.result() for name, picture in pictures.items()}
    texts = ("name", "title", "subtitle", "caption", "alt", "footer")
    files[captions] = _csv(pd.DataFrame({t: [getattr(c, t) for c in page.charts] for t in texts}))
    files[html] = _fill(
        "page.html",
        page,
        images=images,
        social=_address_of(social, page.url, html),
        social_size=SOCIAL_SIZE,
        light=LIGHT,
        dark=DARK,
    )
    files[markdown] = _fill("page.md", page, charts=charts)
    folder.write(files, tidy=charts)
    return folder.path / html


def _inline(svg: bytes, prefix: str) -> str:
    """Fit a light chart into a page, with ids of its own and the colours of the page's theme.

    Its letters are outlines, so none of a user's text is in it.
    """
    text = re.sub(r"(?s)^.*?<svg[^>]*( viewBox=\"[^\"]*\")[^>]*>", r"<svg\1>", svg.decode())
    text = re.sub(r"<defs><style.*?</style></defs>|xlink:", "", text)
    ids = {old: f"{prefix}{new}" for new, old in enumerate(re.findall(r' id="([^"]*)"', text))}
    text = re.sub(r'( id="|href="#|url\(#)([^")]*)', lambda use: use[1] + ids[use[2]], text)
    return re.sub(r"(?<=: )#[0-9a-f]{6}", lambda colour: _VARIABLES.get(colour[0], colour[0]), text)


def _address_of(file: str, url: str, html: str) -> str:
    """Find where a file of the report will stand, from the address of the page or its folder.

    >>> for url in ("https://a.no/tress", "https://a.no/tress/post.html?x=1"):
    ...     print(_address_of("social.png", url, "report-en.html"))
    https://a.no/tress/social.png
    https://a.no/tress/social.png
    """
    if not url:
        return file
    path = urlsplit(url).path
    last = PurePosixPath(path)
    is_page = last.suffix[1:].isalpha() or last.name == PurePosixPath(html).stem
    return urljoin(url, file if path.endswith("/") or is_page else f"{path}/{file}")


def _page_text(text: str) -> str:
    return printable(text).replace(" %", f"{NO_BREAK}%")


def markdown_text(text: object) -> str:
    r"""Text that Markdown shows as it is, in a paragraph, a heading, a link or a table.

    >>> print(markdown_text("1. *a* <b> | c"))
    1\. \*a\* &lt;b&gt; \| c
    """
    plain = re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", printable(str(text)))
    plain = re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", plain)
    # Blog engines read braces as templates, and turn addresses into links.
    entities = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "@": "&#64;"}
    return plain.translate(str.maketrans(entities)).replace("://", "\\://")


def _fill(template: str, page: Page, **values: object) -> bytes:
    is_html = template.endswith(".html")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=is_html,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = _page_text if is_html else markdown_text
    environment.filters["html_text"] = lambda text: escape(printable(text)).replace("{", "&#123;")
    environment.filters["one_line"] = printable
    environment.filters["kind"] = lambda block: type(block).__name__
    filled = environment.get_template(template).render(page=page, say=Language(page.lang), **values)
    return filled.encode()


def _csv(table: pd.DataFrame) -> bytes:
    """With a byte order mark, without which Excel garbles æøå, and with no cell a formula."""
    text = table.map(defused).to_csv(index=False, lineterminator="\n", float_format="%.6g")
    return text.encode("utf-8-sig")
