import re
from types import SimpleNamespace

import pytest

import tresssim as ts
from tresssim.tress.analysis.house_rules.handicap import Help, Table, choose
from tresssim.tress.model.rearranging import handicaps

LADDER = ts.Rules(ladder=["tress, 2 fems"] * 6, last_round="contract_only")


def told(table):
    return " ".join(ts.findings(table)["text"])


@pytest.fixture(scope="module")
def helped():
    rules = ts.Rules(ladder=[1, 3, 10, 11, 12, 13], players=4, last_round="contract_only")
    return ts.handicap(rules, games=1200)


def test_help_that_is_even_and_lets_the_child_lay_down_is_preferred(helped):
    (best,) = helped[helped.chosen].itertuples()
    unhelped, late_starts = helped.iloc[0], helped.query("wilds == 0 and start > 1")
    assert (unhelped.start, unhelped.wilds, unhelped.verdict) == (1, 0, "lower")
    assert best.win_share == pytest.approx(1 / 4, abs=0.08)
    assert best.wilds > 0
    assert best.down_share > late_starts.down_share.max()
    assert late_starts.down_share.max() < unhelped.down_share


def test_the_advice_can_be_typed_as_it_stands(helped):
    settings = re.findall(r"--set ([\w=,]+)", told(helped))
    (best,) = helped[helped.chosen].itertuples()
    assert handicaps(ts.Rules(players=4).with_settings(settings))[0] == (best.start, best.wilds)


def test_a_start_on_which_the_child_seldom_lays_down_is_passed_over():
    played = {Help(): (0.05, 0.7), Help(5, 0): (0.25, 0.2), Help(1, 1): (0.15, 0.8)}

    class Known(Table):
        def play(self, help_):
            return SimpleNamespace(down_share=lambda: SimpleNamespace(value=played[help_][1]))

        def edge(self, help_):
            return played[help_][0] / 0.25 - 1

    assert choose(Known(None, LADDER, (), 1), list(played)) == Help(1, 1)


def test_without_wilds_the_help_is_a_head_start():
    table = ts.handicap(
        ts.Rules(ladder=[10] * 6, wild_rank="none", last_round="contract_only"),
        child="casual:mistakes=0.4",
        games=300,
    )
    assert set(table.dealt_wilds) == {"none"}
    assert table.start[table.chosen].item() > 1


def test_one_contract_leaves_no_question_of_a_head_start():
    table = ts.handicap(LADDER.replace(ladder=[8]), games=60)
    assert set(table.start) == {1}
    assert "question of a head start is empty" in told(table)


@pytest.mark.parametrize("winner", ["first_done", "fewest_points"])
def test_an_equal_needs_no_head_start(winner):
    table = ts.handicap(LADDER.replace(winner=winner), child="adept", games=60)
    assert list(table.start[table.chosen]) == [1]
    assert told(table).startswith("Give the child no help.")


def test_the_adults_must_fill_the_other_seats():
    with pytest.raises(ts.InputError, match="set players=4"):
        ts.handicap(adults="plain,plain,steady")
