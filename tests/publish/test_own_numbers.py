"""A caller's own Series or table gets a true chart, or one clear message."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import tresssim as ts
from tests.publish.checks import figure_faults

DAYS = pd.date_range("2024-01-30", periods=3)
PAIRS = pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)])


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


def drawn(numbers, **look):
    ax = ts.plot(numbers, **look)
    assert figure_faults(ax.figure) == []
    return ax, [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(
    ("numbers", "lengths", "words"),
    [
        (pd.Series({"$a^$": 12, "b": -3, "c": np.nan}), [12, -3, 0], ["$a^$", "−3", "no data"]),
        (pd.Series([1, None, 3], PAIRS, "Int64"), [1, 0, 3], ["a, 2", "no data"]),
        (pd.Series([0.5, 0.00002], [True, False]), [0.5, 0.00002], ["True", "0.00002"]),
        (pd.Series([4, 5], [7, 7]), [4, 5], ["7"]),
        (pd.Series([0], dtype=object), [0], ["0"]),
        (pd.DataFrame({"who": ["a", "b"], "wins": [1500, 2]}), [1500, 2], ["b", "1,500"]),
        (pd.DataFrame({"x": [1, 2], "y": [3, 4]}, ["a", None]), [1, 2, 3, 4], ["■ y", "–"]),
        (pd.Series([1], ["x" * 90]), [1], []),
    ],
)
def test_named_rows_are_bars(numbers, lengths, words):
    ax, texts = drawn(numbers)
    assert [bar.get_width() for bar in ax.patches] == lengths
    assert set(words) <= set(texts)


@pytest.mark.parametrize(
    "index",
    [
        [2021, 2019, 2020],
        [3e9, -1e9, 0.5],
        [3e-9, 1e-9, 2e-9],
        DAYS[[2, 0, 1]],
        DAYS[[2, 0, 1]].tz_localize("Europe/Oslo"),
        pd.period_range("2024-01", periods=3, freq="M")[[2, 0, 1]],
        [day.date() for day in DAYS[[2, 0, 1]]],
        pd.date_range("2024-01-30 20:00", periods=3, freq="h")[[2, 0, 1]],
    ],
    ids=str,
)
def test_numbers_and_dates_give_a_line_in_their_order(index):
    ax, _ = drawn(pd.Series([3, 1, 2], index))
    assert list(ax.lines[0].get_ydata()) == [1, 2, 3]
    labels = [label.get_text() for label in ax.get_xticklabels()]
    assert len(set(labels)) == len(labels)


def test_the_caller_may_choose_the_kind():
    assert len(drawn(pd.Series([3, 1], [1, 2]), kind="bar")[0].patches) == 2
    many = pd.DataFrame(np.eye(12, 8), [f"month {n}" for n in range(12)]).add_prefix("player ")
    assert len(drawn(many, kind="line")[0].lines) == 8


@pytest.mark.parametrize("kind", ["bar", "line"])
def test_low_and_high_are_drawn_as_an_interval(kind):
    table = pd.DataFrame({"wins": [30, 40], "low": [29.9, 39.5], "high": [30.1, 40.5]})
    ax, texts = drawn(table, kind=kind)
    ends = np.vstack([path.vertices for path in ax.collections[0].get_paths()])
    assert set(ends[:, int(kind == "line")]) == {29.9, 30.1, 39.5, 40.5}
    assert (ax.get_title(), any("low to high" in text for text in texts)) == ("wins", True)


def test_columns_picked_from_a_result_are_the_callers_own():
    odds = ts.odds(contracts=[1, 2], hands=500)
    ax, _ = drawn(odds[["name", "probability", "low", "high"]])
    assert [bar.get_width() for bar in ax.patches] == list(odds["probability"])


@pytest.mark.parametrize(
    ("numbers", "look", "cause"),
    [
        (pd.Series([], dtype=float), {}, "no rows"),
        (pd.DataFrame(index=[1]), {}, "no column holds numbers"),
        (pd.Series(["a"]), {}, "no column holds numbers"),
        (pd.Series([np.nan]), {}, "no column holds numbers"),
        (pd.Series([1j]), {}, "no column holds numbers"),
        (pd.Series([1, np.inf]), {}, "infinite"),
        (pd.DataFrame(np.ones((2, 9)), ["a", "b"]), {}, "at most 8"),
        (pd.Series(1, [f"p{n}" for n in range(61)]), {}, "at most 60"),
        (pd.DataFrame({"x": [1, 2], "y": [3, 4]}), {}, r"set_index\('x'\)"),
        (pd.DataFrame({"x": [1], "y": [3], "low": [0], "high": [4]}), {}, "belong to one column"),
        (pd.DataFrame({"y": [3], "low": [5], "high": [4]}), {}, "above its high"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, "two columns named 'a'"),
        (pd.Series([1, 2], [3, 3]), {"kind": "line"}, "one row for each place"),
        (pd.Series([1]), {"kind": "pie"}, "pie"),
    ],
)
def test_what_cannot_be_drawn_is_named(numbers, look, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.plot(numbers, **look)
    assert not plt.get_fignums()
