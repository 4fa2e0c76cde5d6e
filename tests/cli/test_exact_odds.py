import json

import pytest

FEMS = ("odds", "--contract", "set5", "--set", "decks=1", "--cards", "5")


def test_the_table_has_fraction_percent_and_one_in(cli):
    code, out, _ = cli(*FEMS, "--exact")
    assert code == 0
    assert out.splitlines()[3].split() == ["fems", "2/7735", "0.025856%", "3,867.5"]


def test_json_keeps_the_fraction_as_text(cli):
    (row,) = json.loads(cli(*FEMS, "--exact", "--format", "json").out)
    assert (row["fraction"], row["method"], row["probability"]) == ("2/7735", "exact", 2 / 7735)


@pytest.mark.parametrize("by", ["wilds", "distance", "cards"])
@pytest.mark.parametrize(("flags", "method"), [(["--exact"], "exact"), (["--hands=1k"], "sampled")])
def test_each_row_says_how_it_was_found(cli, by, flags, method):
    code, out, _ = cli(*FEMS, "--by", by, *flags)
    _, heading, _, *rows, _ = out.splitlines()
    assert code == 0
    assert by in heading
    assert rows
    assert all(method in row for row in rows)


def test_the_curve_runs_from_the_deal_to_the_largest_hand(cli):
    out = cli("odds", "--exact", "--by", "cards", "--contract", "7", "--format", "json").out
    rows = json.loads(out)
    assert [(row["cards"], row["method"]) for row in rows] == [(n, "exact") for n in range(15, 26)]


@pytest.mark.parametrize("option", ["--hands", "--seed", "--out"])
def test_sampling_options_are_not_silently_ignored(cli, option):
    code, _, err = cli(*FEMS, "--exact", option, "5")
    assert code == 2
    assert option in err
