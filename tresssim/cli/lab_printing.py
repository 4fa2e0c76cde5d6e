"""Printing results that are made of several tables."""

from collections.abc import Iterable

from tresssim.analysis.lab.frames import Results
from tresssim.cli.options import Format
from tresssim.cli.printing import print_tables
from tresssim.stats.display import Table


def print_results(results: Iterable[Results], form: Format) -> None:
    """People get the tables worth reading; CSV and JSON get them all."""
    tables: dict[str, Table] = {}
    for result in results:
        tables |= result._tables() if form is Format.TABLE else result._data()
    print_tables(tables, form)
