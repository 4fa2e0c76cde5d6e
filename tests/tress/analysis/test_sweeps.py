import pytest

from tresssim import InputError, Rules
from tresssim.tress.model.sweeps import parse_sweep, sweep_cells


def cells(sweep):
    return sweep_cells(Rules(), parse_sweep(sweep))


def test_two_options_give_every_combination():
    found = cells("max_buys=0..3 players=2..6")
    assert len(found) == 20
    assert found["max_buys=1 players=6"] == Rules(max_buys=1, players=6)
    assert found == cells({"Max Buys": range(4), "players": "2, 3, 4..6"})


@pytest.mark.parametrize(
    ("sweep", "names"),
    [
        ("free_discard=no,yes,TRUE", ["free_discard=false", "free_discard=true"]),
        ("points.ace=10,20", ["points.ace=10", "points.ace=20"]),
        ("head_start=none;1,1,3", ["head_start=none", "head_start=1,1,3"]),
        ("max_wilds=half,1..2", ["max_wilds=half", "max_wilds=1", "max_wilds=2"]),
    ],
)
def test_a_cell_is_named_as_set_would_take_it(sweep, names):
    assert cells(sweep) == {name: Rules().with_settings([name]) for name in names}


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [
        ("max_buys", "option=value"),
        ("max_buys=3..1", "from low to high"),
        ("max_buys=0..1e12", "at most 400"),
        ("max_buys=0..30 buy_penalty=0..30", "at most 400"),
        ("max_buys=1 max-buys=2", "swept twice"),
        ("max_buys=1 players=2 decks=3", "one or two"),
        ("hand_size=24..25", "with hand_size=25"),
        ({"max_buys": []}, "no values"),
        (3, "a sweep is written"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, cause):
    with pytest.raises(InputError, match=cause):
        cells(sweep)
