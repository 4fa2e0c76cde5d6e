"""Tables of results as people read them: each estimate in one cell with its interval."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from math import isfinite
from typing import TYPE_CHECKING, Any

from tresssim.text.language import NO_BREAK, Language

if TYPE_CHECKING:
    from pandas import DataFrame

Record = Mapping[str, Any]


@dataclass(frozen=True)
class ResultTable:
    """Rows of results, and how to show them.

    `low` and `high` belong to the column before them, `x_low` and `x_high` to the column `x`.
    Estimates are percentages if their column is in `percent` or their row's `kind` is "share".
    """

    rows: "DataFrame | Sequence[Record]"
    title: str = ""
    note: str = ""
    percent: Collection[str] = ()
    signed: Collection[str] = ()
    hide: Collection[str] = ()  # from people; CSV and JSON keep every column

    @property
    def records(self) -> list[dict[str, Any]]:
        rows: Any = self.rows
        return [dict(row) for row in (rows.to_dict("records") if hasattr(rows, "iloc") else rows)]

    @property
    def columns(self) -> list[str]:
        if isinstance(self.rows, Sequence):
            return list(dict.fromkeys(name for row in self.rows for name in row))
        return list(self.rows.columns)

    def as_text(self, lang: str = "en") -> tuple[list[str], list[list[str]], str]:
        """The headings, the cells and the note. An n that all rows share moves to the note."""
        records, bounds, say = self.records, _bounds(self.columns), Language(lang)
        hidden = {"kind", *self.hide, *(name for pair in bounds.values() for name in pair)}
        sample = "" if "n" in hidden else _shared_sample(records, say)
        if sample:
            hidden |= {"n", "unit"}
        shown = [name for name in self.columns if name not in hidden]
        cells = [
            [self._cell(row, name, bounds.get(name), say).replace(NO_BREAK, " ") for name in shown]
            for row in records
        ]
        headings = [say.template(f"column.{name}") or name.replace("_", " ") for name in shown]
        return headings, cells, " ".join(filter(None, [self.note, sample])).replace(NO_BREAK, " ")

    def as_plain(self) -> str:
        headings, cells, note = self.as_text()
        widths = [max(map(len, column)) for column in zip(headings, *cells, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (headings, *cells))
        return "\n".join(filter(None, [self.title, *lines, note]))

    def as_html(self) -> str:
        headings, cells, note = self.as_text()
        lines = [_html_row("th", headings), *(_html_row("td", row) for row in cells)]
        return (
            f"<p><b>{escape(self.title)}</b></p><table>{''.join(lines)}</table>"
            f"<p><small>{escape(note)}</small></p>"
        )

    def _cell(self, row: Record, name: str, bounds: tuple[str, str] | None, say: Language) -> str:
        value = row.get(name)
        is_share = row.get("kind") == "share" and (bounds is not None or name == "margin")
        percent = name in self.percent or is_share
        if value is None or bounds is None or row[bounds[0]] is None:
            return _plain_text(value, percent, say)
        low, high = row[bounds[0]], row[bounds[1]]
        if low == high and (percent or value != round(value)):  # exact
            return _plain_text(value, percent, say)
        if not percent and all(isfinite(x) and x == int(x) for x in (value, low, high)):
            return say(
                "interval", value=say.number(value), low=say.number(low), high=say.number(high)
            )
        return say.estimate(value, low, high, percent=percent, signed=name in self.signed)


def plain_json(value: Any) -> Any:
    """The value as JSON can hold it: a missing or unbounded number is null."""
    if isinstance(value, Mapping):
        return {str(name): plain_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_json(item) for item in value]
    if isinstance(value, float):
        return float(value) if isfinite(value) else None
    if value is None or isinstance(value, int | str):
        return value
    return plain_json(value.tolist()) if hasattr(value, "tolist") else str(value)


def _bounds(columns: list[str]) -> dict[str, tuple[str, str]]:
    """The columns that have an interval, with the names of its two ends."""
    bounds = {
        name: (f"{name}_low", f"{name}_high")
        for name in columns
        if f"{name}_low" in columns and f"{name}_high" in columns
    }
    if "low" in columns[1:] and "high" in columns:
        bounds[columns[columns.index("low") - 1]] = ("low", "high")
    return bounds


def _shared_sample(records: list[dict[str, Any]], say: Language) -> str:
    samples = {(row.get("n"), row.get("unit")) for row in records}
    if len(samples) != 1:
        return ""
    n, unit = samples.pop()
    return f"n = {say.count(n, unit)}." if isinstance(n, int) and unit else ""


def _plain_text(value: object, percent: bool, say: Language) -> str:
    if value is None or (isinstance(value, float) and not isfinite(value)):
        return ""
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, int | float) and percent:
        return say.percent(float(f"{value:.3g}"))
    if isinstance(value, int | float):
        return say.number(value) if abs(value) >= 100 else say.short(float(f"{value:.3g}"))
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return say.template(f"cell.{value}") or str(value)


def defused(cell: object) -> object:
    """The cell, with an apostrophe before text that a spreadsheet would run as a formula.

    >>> defused(" =1+1"), defused("a"), defused(-1)
    ("' =1+1", 'a', -1)
    """
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    ):
        return f"'{cell}"
    return cell


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
