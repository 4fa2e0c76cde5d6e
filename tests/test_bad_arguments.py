"""Every argument of every public function refuses a value of the wrong kind with `InputError`."""

import inspect

import numpy as np
import pytest

import tresssim as ts
from tresssim.runs.pools import Threads

WRONG = [object(), 2.5, -7, float("nan"), "no such thing\0", [object()], np.full((2, 2), -1.5)]
SOUND = {
    "hand": "5h 6h",
    "contract": "tress",
    "sweep": "max_buys=0..1",
    "options": "max_buys=0..1",
    "folder": "absent",
}
MAY_TAKE_FRACTIONS = ("speeds", "margin", "mean_margin")
FINE = ((2, "points"), (4, "footer"))  # a bonus can make points negative, and any text is a footer


def cases():
    for prefix, module in (("", ts), ("blitz.", ts.blitz)):
        for name in module.__all__:
            function = getattr(module, name)
            if inspect.isfunction(function):
                yield pytest.param(function, id=prefix + name)


@pytest.mark.parametrize("function", list(cases()))
def test_wrong_kinds_are_refused_before_anything_is_played(function, monkeypatch, tmp_path):
    def submit(*_):
        raise AssertionError("accepted")

    monkeypatch.setattr(Threads, "submit", submit)
    monkeypatch.chdir(tmp_path)
    parameters = inspect.signature(function).parameters
    required = {name: SOUND.get(name) for name, p in parameters.items() if p.default is p.empty}
    if "method" in parameters:
        required["method"] = "sampled"
    faults = []
    for name in parameters.keys() - {"scheduler"}:
        for number, value in enumerate(WRONG):
            if (number == 1 and name in MAY_TAKE_FRACTIONS) or (number, name) in FINE:
                continue
            try:
                function(**required | {name: value})
                faults.append((name, number, "accepted"))
            except ts.InputError:
                pass
            except Exception as error:
                faults.append((name, number, repr(error)[:60]))
    assert not faults, str(sorted(faults))
