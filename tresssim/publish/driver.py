"""Making a report of either game: play what is not saved yet, save it, tell it and write it."""

import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.inputs.files import as_path
from tresssim.publish.folder import (
    DATA,
    ReportFolder,
    Saved,
    earlier_tables,
    keep_tables,
    load_tables,
    save_tables,
)
from tresssim.publish.own_words import parse_url, parse_words
from tresssim.publish.page import Page, page_files, write_page
from tresssim.results.columns import attach
from tresssim.runs.context import Folder
from tresssim.runs.disk import sole_writer
from tresssim.runs.job import Interrupted
from tresssim.runs.pools import overlapped
from tresssim.runs.progress import stage
from tresssim.text.language import NO_BREAK, joined, parse_language


@dataclass(frozen=True)
class ReportPlan:
    identity: dict[str, Any]  # its "sizes", or else all of it, decide the numbers
    # How each part is played, by the name of the table that shows it to be done.
    parts: Mapping[str, Callable[[], dict[str, pd.DataFrame]]]
    workers: int = 1  # with more, the parts overlap


class Document:
    """A written report. In a notebook it shows as the page itself."""

    def __init__(self, page: Page, path: Path, saved: Saved, tell: Callable[[str], Page]) -> None:
        self._page, self._path, self._saved, self._tell = page, path, saved, tell

    @property
    def path(self) -> Path:
        """The HTML page."""
        return self._path

    @property
    def findings(self) -> list[str]:
        """The main findings, as the page words them."""
        return [
            joined(each.headline, each.detail).replace(NO_BREAK, " ")
            for each in self._page.findings
        ]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The numbers behind each chart, by the chart's name."""
        game = "blitz." if self._saved.identity["kind"] == "blitz" else ""
        charts = self._page.all_charts.values()
        return {c.name: attach(c.table.copy(), table_kind=game + c.kind) for c in charts}

    def __repr__(self) -> str:
        return "\n".join(
            [self._page.title, *(f"- {text}" for text in self.findings), str(self.path)]
        )

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook's. Its links lead within itself.
        page = self._path.read_text(encoding="utf-8")
        page = escape(page.replace('<a href="#', '<a href="about:srcdoc#'))
        title = escape(self._page.title)
        frame = 'sandbox="allow-downloads" width="100%" height="700"'
        return f'<iframe title="{title}" srcdoc="{page}" {frame}></iframe>'


def make_report(
    source: ReportPlan | Saved,
    tell: Callable[[Saved, str], Page],
    lang: str,
    out: Folder,
    footer: str | None = None,
    url: str | None = None,
) -> Document:
    lang, folder = parse_language(lang), ReportFolder(as_path(out, "out"))
    footer, url = parse_words(footer, "footer"), parse_url(url)
    with sole_writer(folder.path):
        saved = saved_tables(source, folder, page_files(lang))

        def told(lang: str) -> Page:
            return replace(tell(saved, lang), footer=footer, url=url)

        page = told(lang)
        return Document(page, write_page(page, folder), saved, told)


def saved_tables(source: ReportPlan | Saved, folder: ReportFolder, files: Iterable[str]) -> Saved:
    """Play what the folder lacks and save it, if `files` can then be written there too.

    Numbers that this replaces are set aside. The caller holds the folder's lock.
    """
    present = open_folder(folder, source.identity["kind"], files)

    def save(tables: dict[str, pd.DataFrame]) -> Saved:
        nonlocal present
        if present and not Saved(source.identity, tables).holds(present):
            kept = keep_tables(folder, present)
            print(f"The numbers that {folder.path} held are kept in {kept}.", file=sys.stderr)
        present = None
        return save_tables(folder, source.identity, dict(sorted(tables.items())))

    if isinstance(source, Saved):
        return save(source.tables)
    tables: dict[str, pd.DataFrame] = {}
    for known in (*earlier_tables(folder).values(), present):
        if known and known.is_of(source.identity):
            tables |= known.tables
    _play(source, tables, save)
    return save(tables)


def open_folder(folder: ReportFolder, kind: str, files: Iterable[str]) -> Saved | None:
    """What is saved there, if it is of this kind and `files` can be written beside it."""
    present = load_tables(folder)
    if present and present.identity.get("kind") != kind:
        raise InputError(
            f"{folder.path} holds another game's report, or another kind of page: "
            "choose another folder"
        )
    folder.check([*files, DATA])
    return present


def _play(
    plan: ReportPlan,
    tables: dict[str, pd.DataFrame],
    save: Callable[[dict[str, pd.DataFrame]], Saved],
) -> None:
    """Add the parts that `tables` lacks. Each is saved when it is done, in case of Ctrl-C."""
    missing = [name for name in plan.parts if name not in tables]
    saving = threading.Lock()

    def play(name: str) -> None:
        with stage(name.partition("/")[0]):
            played = plan.parts[name]()
        with saving:
            save(tables | played)
            tables.update(played)

    try:
        with stage("Report", steps=len(missing)):
            overlapped(play, missing, plan.workers)
    except KeyboardInterrupt:
        if done := len(plan.parts.keys() & tables.keys()):
            raise Interrupted(
                f"Stopped. {done} of {len(plan.parts)} parts are saved: "
                "run the same command to go on."
            ) from None
        raise
