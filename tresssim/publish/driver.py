"""Making a report of either game: play what is not saved yet, save it, tell it and write it."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.inputs.files import as_path
from tresssim.publish.folder import DATA, ReportFolder, Saved, load_tables, save_tables
from tresssim.publish.language import parse_language
from tresssim.publish.page import Page, page_files, write_page
from tresssim.runs.context import Folder
from tresssim.runs.job import Interrupted
from tresssim.runs.pools import overlapped
from tresssim.runs.progress import stage


@dataclass(frozen=True)
class ReportPlan:
    identity: dict[str, Any]  # its "sizes", or else all of it, decide the numbers
    # How each part is played, by the name of the table that shows it to be done.
    parts: Mapping[str, Callable[[], dict[str, pd.DataFrame]]]
    workers: int = 1  # with more, the parts overlap


class Document:
    """A written report. In a notebook it shows as the page itself."""

    def __init__(self, page: Page, path: Path, saved: Saved) -> None:
        self._page, self._path, self._saved = page, path, saved

    @property
    def path(self) -> Path:
        """The HTML page."""
        return self._path

    @property
    def findings(self) -> list[str]:
        """The main findings, as the page words them."""
        return [f"{finding.headline} {finding.detail}" for finding in self._page.findings]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The numbers behind each chart, by the chart's name."""
        return {chart.name: chart.table.copy() for chart in self._page.charts}

    def __repr__(self) -> str:
        return "\n".join(
            [self._page.title, *(f"- {text}" for text in self.findings), str(self.path)]
        )

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook's. Its links lead within itself.
        page = self._path.read_text(encoding="utf-8")
        page = escape(page.replace('href="#', 'href="about:srcdoc#'))
        title = escape(self._page.title)
        return (
            f'<iframe title="{title}" srcdoc="{page}" sandbox width="100%" height="700"></iframe>'
        )


def make_report(
    source: ReportPlan | Saved, tell: Callable[[Saved, str], Page], lang: str, out: Folder
) -> Document:
    lang, folder = parse_language(lang), ReportFolder(as_path(out, "out"))
    saved = saved_tables(source, folder, page_files(lang))
    page = tell(saved, lang)
    return Document(page, write_page(page, folder), saved)


def saved_tables(source: ReportPlan | Saved, folder: ReportFolder, files: Iterable[str]) -> Saved:
    """Play what the folder lacks and save it, if `files` can then be written there too."""
    earlier = open_folder(folder, source.identity["kind"], files)
    tables = source.tables if isinstance(source, Saved) else _play(source, earlier, folder)
    return save_tables(folder, source.identity, dict(sorted(tables.items())))


def open_folder(folder: ReportFolder, kind: str, files: Iterable[str]) -> Saved | None:
    """What is saved there, if it is of this kind and `files` can be written beside it."""
    earlier = load_tables(folder)
    if earlier and earlier.identity.get("kind") != kind:
        raise InputError(f"{folder.path} holds another game's report: choose another folder")
    folder.check([*files, DATA])
    return earlier


def _play(plan: ReportPlan, earlier: Saved | None, folder: ReportFolder) -> dict[str, pd.DataFrame]:
    """Each part is saved when it is done, in case of Ctrl-C."""
    is_same = earlier is not None and _deciding(earlier.identity) == _deciding(plan.identity)
    tables = dict(earlier.tables) if earlier and is_same else {}
    missing = [name for name in plan.parts if name not in tables]
    saving = threading.Lock()

    def play(name: str) -> None:
        with stage(name.partition("/")[0]):
            played = plan.parts[name]()
        with saving:
            tables.update(played)
            save_tables(folder, plan.identity, tables)

    try:
        with stage("Report", steps=len(missing)):
            overlapped(play, missing, plan.workers)
    except KeyboardInterrupt:
        hint = "Stopped. Run the same command to go on from the last finished question."
        raise Interrupted(hint) from None
    return tables


def _deciding(identity: dict[str, Any]) -> object:
    return identity.get("sizes", identity)
