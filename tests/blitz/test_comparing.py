import pytest

from tresssim import InputError, blitz
from tresssim.blitz import Rules


def compared(a, b, **arguments):
    return blitz.compare(a, b, **arguments).set_index("metric")


def test_the_same_rules_play_the_same_games():
    table = compared(Rules(), Rules(), games=600)
    assert (table["difference"] == 0).all()
    assert table["verdict"]["seat_wins:0"] in ("no real difference", "inconclusive")


def test_three_post_piles_give_more_deadlocks_and_longer_rounds():
    verdicts = compared(Rules(), Rules(post_piles=3), games=400)["verdict"]
    assert verdicts[["deadlocked_rounds", "round_seconds", "rounds"]].tolist() == [
        "higher",
        "higher",
        "lower",
    ]


def test_pairing_finds_a_small_change_exactly():
    # A longer pause changes the clock and nothing else: 3 s more for each misplay.
    table = compared(Rules(), Rules(dutch_pause=6), games=400)
    seconds = table.loc["round_seconds"]
    assert seconds["difference"] == pytest.approx(3 * table["a"]["misplays"])
    assert seconds["high"] - seconds["low"] < (seconds["a_high"] - seconds["a_low"]) / 3


def test_a_handicap_shows_in_the_seat_that_has_it():
    table = compared(Rules(), Rules(blitz_pile=[8, 10]), games=400, speeds=[0.8, 1])
    assert table["verdict"][["seat_wins:0", "seat_wins:1"]].tolist() == ["higher", "lower"]


def test_tables_of_different_sizes_compare_the_seats_that_both_have():
    table = compared(Rules(), Rules(players=3), games=100)
    assert [m for m in table.index if m.startswith("seat")] == ["seat_wins:0", "seat_wins:1"]


def test_precision_picks_the_games(tmp_path):
    table = compared(Rules(target=10), Rules(target=20), precision="2%", out=tmp_path)
    shares = table[table["kind"] == "share"]
    assert ((shares["high"] - shares["low"]) / 2).max() == pytest.approx(0.02, rel=0.15)
    for wrong in ({"precision": "2%", "games": 10}, {"precision": 1e-9}):
        with pytest.raises(InputError, match="precision"):
            blitz.compare(Rules(), Rules(), **wrong)
