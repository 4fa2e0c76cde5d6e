"""Answering a question: from the cache, or by the method that suits its contract.

A cached file that is missing, damaged or unwritable costs only time.
"""

import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import comb
from pathlib import Path

from tresssim.jit.cache import cache_folder, read_sealed, sealed, source_digest
from tresssim.runs.disk import write_whole
from tresssim.tress.exact.census import Census
from tresssim.tress.exact.limits import (
    QUICK_WORK,
    Meter,
    TooLargeError,
    TrialPassedError,
    Watch,
    work_limit,
)
from tresssim.tress.exact.question import Question
from tresssim.tress.exact.runs import count_runs
from tresssim.tress.exact.sets import count_sets
from tresssim.tress.exact.walk import count_mixed

_CODE = source_digest(Path(__file__))


def count(question: Question, meter: Meter) -> Census:
    if question.most_unused < 0:  # too few cards to come near enough
        return {(): [comb(question.naturals, held) for held in range(question.cards + 1)]}
    if question.is_mixed:
        return count_mixed(question, meter)
    return (count_runs if question.runs else count_sets)(question, meter)


def answer(question: Question, watch: Watch, *, quick: bool = False, trial: bool = False) -> Census:
    """Count the census that answers a question, or raise `TooLargeError`."""
    census = _load_cached(question)
    if census is None:
        limit = QUICK_WORK if quick else work_limit(question)
        census = count(question, Meter(limit, watch, trial=trial))
        _save_cached(question, census)
    return census


def answer_largest(
    questions: Sequence[Question], watch: Watch, *, quick: bool = False
) -> tuple[Question, Census] | None:
    """Answer the last that is within the limit, of questions that each hold those before."""

    def is_too_large(question: Question) -> bool:
        try:
            answer(question, watch, quick=quick, trial=not quick)
        except TrialPassedError:
            pass
        except TooLargeError:
            return True
        return False

    # All or none is the usual case, and needs no search.
    within = len(questions)
    if within > 1:
        if is_too_large(questions[0]):
            return None
        if is_too_large(questions[-1]):
            within = bisect_left(questions, True, 1, within - 1, key=is_too_large)
    for question in reversed(questions[:within]):
        try:
            return question, answer(question, watch, quick=quick)
        except TooLargeError:
            continue
    return None


def _folder(question: Question) -> Path:
    """One folder for each contract, set of rules and version of the code."""
    key = f"{_CODE} {replace(question, cards=0, depth=0)}"
    return cache_folder() / "exact" / hashlib.sha256(key.encode()).hexdigest()[:32]


def _serves(name: str, question: Question) -> bool:
    """Say whether a finished count answers this question too.

    A count of larger hands to a greater depth holds all that a lesser one would.
    """
    found = re.fullmatch(r"cards-([0-9]+)-depth-([0-9]+)", name)
    return found is not None and int(found[1]) >= question.cards and int(found[2]) >= question.depth


def _read(path: Path) -> Census | None:
    body = read_sealed(path)
    if body is None:
        return None
    return {tuple(map(tuple, front)): hands for front, hands in json.loads(body)}


def _load_cached(question: Question) -> Census | None:
    with suppress(OSError):
        for path in sorted(_folder(question).iterdir()):
            if _serves(path.name, question) and (census := _read(path)):
                return census
    return None


def _save_cached(question: Question, census: Census) -> None:
    path = _folder(question) / f"cards-{question.cards}-depth-{question.depth}"
    body = json.dumps(list(census.items())).encode()
    with suppress(OSError):
        write_whole(path, sealed(path, body), shared=True)
