"""What every result has: tables, findings, and what was played."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd

from tresssim.inputs.options import Options
from tresssim.results.columns import attach
from tresssim.results.describe import answers, metric_words
from tresssim.results.findings import Finding, as_records
from tresssim.results.tables import ResultTable
from tresssim.text.language import Language


class Result:
    """A result of several tables, which shows itself at the Python prompt and in a notebook."""

    _wording: ClassVar[Path]  # the folder of its game's catalogue
    _kinds: ClassVar[Mapping[str, str]] = {}  # of its tables, where that is not their name
    _found: Sequence[Finding]  # best first

    def _answer(self, say: Language) -> str:
        """Give the conclusion in plain words, which stands before the tables."""
        return "\n".join(answers(self._found, say))

    def _tables(self, say: Language) -> Sequence[ResultTable]:
        """Give the tables that people read."""
        return ()

    def _data(self) -> dict[str, ResultTable]:
        """Give every table, for CSV and JSON."""
        return {name: ResultTable(rows) for name, rows in frames_of(self).items()}

    def _marked(self, played: Mapping[str, Any]) -> Self:
        for name, table in frames_of(self).items():
            mark(table, self._kinds.get(name, name), played, self._found)
        return self

    def __repr__(self) -> str:
        say = Language("en", self._wording)
        tables = (table.as_plain() for table in self._tables(say))
        return "\n\n".join(filter(None, [self._answer(say), *tables]))

    def _repr_html_(self) -> str:
        say = Language("en", self._wording)
        lines = (f"<p>{escape(line)}</p>" for line in self._answer(say).splitlines())
        return "".join([*lines, *(table.as_html() for table in self._tables(say))])


def frames_of(result: object) -> dict[str, pd.DataFrame]:
    """Give the tables among a result's attributes."""
    return {name: item for name, item in vars(result).items() if isinstance(item, pd.DataFrame)}


def provenance(
    rules: Options, bots: Iterable[object], seed: int, other: Options | None = None
) -> dict[str, Any]:
    """Give what was played as plain data. `other` is the second side of a comparison."""
    played = {"rules": rules.to_dict(), "bots": [str(bot) for bot in bots], "seed": seed}
    return played | ({"other": other.to_dict()} if other else {})


def mark(
    table: pd.DataFrame, kind: str, played: Mapping[str, Any], found: Iterable[Finding] = ()
) -> pd.DataFrame:
    """Let a table say in `attrs` what it is, what was played and what was found.

    The kinds of Dutch Blitz start with "blitz.".
    """
    return attach(table, table_kind=kind, provenance=played, findings=as_records(found))


def titled(
    say: Language,
    key: str,
    rows: pd.DataFrame | Sequence[Mapping[str, Any]],
    *,
    percent: Sequence[str] = (),
    signed: Sequence[str] = (),
    hide: Sequence[str] = (),
    **words: object,
) -> ResultTable:
    """Lay out rows under the title and the note of `tables.<key>`, with labels in the language."""
    if isinstance(rows, pd.DataFrame) and {"metric", "label"} <= set(rows):
        rows = rows.assign(label=[metric_words(say, metric) for metric in rows["metric"]])
        hide = [*hide, "metric"]
    title, note = (
        say.template(f"tables.{key}.{part}").format(**words) for part in ("title", "note")
    )
    return ResultTable(rows, title, note, percent, signed, hide)
