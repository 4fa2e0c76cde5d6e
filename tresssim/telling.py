"""The findings of any result of either game."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from tresssim.blitz import text as blitz_text
from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError
from tresssim.publish.driver import Document
from tresssim.results.describe import describe
from tresssim.results.findings import Finding, from_records
from tresssim.results.result import Result
from tresssim.text.language import Language
from tresssim.tress import text as tress_text

_FIGURES = ("value", "low", "high", "least", "most", "depends_on", "subject", "verdict", "standing")


@documented
def findings(result: object, lang: str = "en") -> pd.DataFrame:
    """List what a result shows, in the words of its command, its charts and its report.

    Parameters
    ----------
    result : object
        A result of either game, or a report.

    Returns
    -------
    DataFrame
        A row for each finding, best first: its `claim` and `text`, and its `value` with the
        interval `low` to `high`. `least` and `most` are its range over the tries, and `depends_on`
        names what moves it most, if anything does. `subject`, `verdict` and `standing` follow.

    Examples
    --------
    >>> ts.findings(ts.simulate(games=30))["claim"].tolist()
    ['these_games']
    """
    found, wording = _found_in(result)
    say = Language(lang, wording)
    rows = [
        (each.claim, words.text, *(getattr(each, name) for name in _FIGURES))
        for each in found
        if (words := describe(each, say))
    ]
    return pd.DataFrame(rows, columns=["claim", "text", *_FIGURES])


def _found_in(result: object) -> tuple[Sequence[Finding], Path]:
    if isinstance(result, Result):
        return result._found, result._wording
    if isinstance(result, Document):
        is_blitz, found = result._saved.identity["kind"] == "blitz", result._page.found
    elif isinstance(result, pd.DataFrame) and "findings" in result.attrs:
        is_blitz = result.attrs["table_kind"].startswith("blitz.")
        found = from_records(result.attrs["findings"])
    else:
        raise InputError(
            "findings takes a result, such as that of difficulty, compare or report, "
            f"and this {type(result).__name__} is none"
        )
    return found, blitz_text.WORDING if is_blitz else tress_text.WORDING
