"""Printing results to standard output as a table, CSV or JSON."""

import csv
import json
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from tresssim.cli.console import printable
from tresssim.results.tables import ResultTable, defused, plain_json
from tresssim.text.language import NO_BREAK, Language, parse_language

if TYPE_CHECKING:
    from tresssim.results.result import Result

_PIPE_WIDTH = 200  # a file or pipe has no edge to wrap at
_GAP = 2
_INTERVAL = re.compile(r" (\([^()]*\d (?:to|til) [^()]+\))$")

_KEPT_TOGETHER = re.compile(r" (?=[%→])|(?<=→) |(?<=\d) (?=\d{3}\b)")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


@dataclass(frozen=True)
class Printer:
    """People get what is worth reading. CSV and JSON get every row, and the prose goes aside."""

    form: Format
    lang: str = "en"
    chart_file: Path | None = None
    chart_words: Mapping[str, Any] = field(default_factory=dict)  # `names` and `footer`, if given

    def frame(self, rows: Any, *readable: ResultTable | str) -> None:
        """A DataFrame or a list of rows, and the tables and prose that stand for it."""
        if self.form is not Format.TABLE:
            print_table(ResultTable(rows), self.form)
        self._for_people(readable)
        self.plot(rows)

    def result(self, result: "Result", *after: str) -> None:
        if self.form is not Format.TABLE:
            print_tables(result._data(), self.form)
        say = Language(self.lang, result._wording)
        self._for_people([result._answer(say), *result._tables(say), *after])
        self.plot(result)

    def replay(self, played: Any) -> None:
        if self.form is Format.JSON:
            print_json(json.loads(played.to_json()))
        elif self.form is Format.CSV:
            print_table(ResultTable(played.events), self.form)
        else:
            print_text(played._told(self.lang))
        self.plot(played)

    def plot(self, result: object) -> None:
        """Last, so that a chart which cannot be written loses no numbers."""
        if self.chart_file:
            from tresssim.plotting import save_plot  # matplotlib is slow to load

            self.wrote(save_plot(result, self.chart_file, self.lang, **self.chart_words))

    def wrote(self, file: Path) -> None:
        print_text("\n" + Language(self.lang)("wrote", file=file), self.form)

    def _for_people(self, parts: Iterable[ResultTable | str]) -> None:
        shown = [p for p in parts if p and (self.form is Format.TABLE or isinstance(p, str))]
        for number, part in enumerate(shown):
            if number:
                print_text("", self.form)
            if isinstance(part, str):
                print_text(_wrapped(part), self.form)
            else:
                _print_grid(part, self.lang)


def print_table(table: ResultTable, form: Format) -> None:
    """One table. In JSON it is a list of rows."""
    if form is Format.JSON:
        print_json(table.records)
    elif form is Format.CSV:
        _print_csv(table)
    else:
        _print_grid(table)


def print_tables(tables: Mapping[str, ResultTable], form: Format) -> None:
    """Several: in JSON an object by name, in CSV one sheet whose first column names the table."""
    if form is Format.JSON:
        print_json({name: table.records for name, table in tables.items()})
    else:
        rows = [{"table": name, **row} for name, table in tables.items() for row in table.records]
        _print_csv(ResultTable(rows))


def print_report(written: Any, lang: str) -> None:
    for finding in written.findings:
        print_text(_wrapped(f"- {finding}"))
    Printer(Format.TABLE, parse_language(lang)).wrote(written.path)


def print_json(data: object) -> None:
    print(json.dumps(plain_json(data), indent=2, allow_nan=False))


def print_text(text: str, form: Format = Format.TABLE) -> None:
    """Prose for people. Beside CSV or JSON it goes to standard error, to keep those clean."""
    print(printable(text), file=sys.stdout if form is Format.TABLE else sys.stderr)


def can_print(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def _wrapped(text: str) -> str:
    """Break each line between words at a terminal's edge, and indent what follows."""
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns - 1
        text = "\n".join(
            fill(
                _KEPT_TOGETHER.sub(NO_BREAK, line),
                width,
                subsequent_indent=line[: -len(line.lstrip())] + "  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
            for line in text.splitlines()
        )
    return text.replace(NO_BREAK, " ")


def _print_grid(table: ResultTable, lang: str = "en") -> None:
    headings, cells, note = table.as_text(lang)
    console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    cells = _fitted(headings, cells, console.width)
    rule = box.SIMPLE_HEAD if can_print("─") else box.ASCII
    grid = Grid(box=rule, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        numbers = all(re.fullmatch(r"[-−+]?[\d,. ]*%?", row[at]) for row in cells)
        grid.add_column(_text(heading), justify="right" if numbers else "left", overflow="fold")
    for row in cells:
        grid.add_row(*map(_text, row))
    with console.capture() as printed:
        if table.title:
            console.print(_text(table.title, "bold"))
        if cells:
            console.print(grid)
        if note:
            console.print(_text(note, "dim"))
    for line in printed.get().splitlines():
        print(line.rstrip())


def _fitted(headings: list[str], cells: list[list[str]], width: int) -> list[list[str]]:
    """Where the table is too wide, each interval goes whole below its value."""
    widths = (max(map(len, column)) + _GAP for column in zip(headings, *cells, strict=True))
    if sum(widths) - _GAP <= width:
        return cells
    return [[_INTERVAL.sub(r"\n\1", cell) for cell in row] for row in cells]


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def _print_csv(table: ResultTable) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    columns = table.columns
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in table.records)


def _csv_cell(value: object) -> object:
    value = plain_json(value)
    if isinstance(value, list):
        value = " ".join(map(str, value))
    return defused(value)
