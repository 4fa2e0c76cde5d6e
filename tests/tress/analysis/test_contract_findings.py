"""Findings about contracts: what belongs to a bot or a place is caught, and the rest is found."""

import pytest

import tresssim as ts


def measured(ladder, **options):
    return ts.difficulty(ts.Rules(ladder=ladder, **options), games=1500, workers=1)


@pytest.fixture(scope="module")
def family():
    """The family's ladder, cut down to a few telling contracts."""
    return measured(["3 tress", "2 flush", "tress, 2 fems", "7 par", "2 fems, flush", "4 tress"])


def test_the_edge_of_a_contract_that_ends_the_round_is_told_from_whole_games():
    rules = ts.Rules(ladder=[7, 10, 11, 12], last_round="contract_only")
    found = ts.difficulty(rules, games=8000)
    edge = ts.findings(found).set_index("claim").loc["best_edge"]
    tries = found.tries.query("finding == 'best_edge' and reading == 'build_on_pairs'")
    assert edge.subject == "7 par"
    assert tries["value"].mean() < edge.value / 2
    played = found.attempts.set_index("name").loc["7 par"]
    assert edge.value == pytest.approx(played["pass_rate"] - played["rivals_pass_rate"])


def test_staged_rounds_show_who_is_shut_out(family):
    rates = family.pass_rates.set_index("name")
    assert rates["edge"]["7 par"] == pytest.approx(
        rates["pass_rate"]["7 par"] - rates["rivals_pass_rate"]["7 par"]
    )
    assert rates["shared_pass_rate"]["7 par"] == pytest.approx(0.6, abs=0.1)
    assert rates["round_turns"][["7 par", "2 flush"]].tolist() == pytest.approx([3, 39], rel=0.15)


def test_nobody_beats_the_floor_and_cheap_odds_are_exact(family):
    table = family.overview.set_index("name")
    assert (table["floor_low"] < table["solo_turns_high"]).all()
    assert table["dealt"]["3 tress"] == float(ts.exact_odds("3 tress"))
    assert table["dealt_method"]["3 tress"] == "exact"


def test_each_contract_is_dealt_its_own_number_of_cards():
    rules = ts.Rules(ladder=["2 tress", "2 tress"], hand_sizes=[7, 12], last_round="contract_only")
    exact = [float(ts.exact_odds("2 tress", cards=cards)) for cards in (7, 12)]
    assert ts.dealt_odds(rules)["probability"].tolist() == exact
    assert ts.odds(rules, hands="50k")["probability"].tolist() == pytest.approx(exact, abs=0.01)
    assert ts.difficulty(rules, games=1).dealt["probability"].tolist() == exact
    assert ts.dealt_by_wilds(rules).groupby("contract")["cards"].first().tolist() == [7, 12]


def test_a_contract_that_is_hard_anywhere_is_where_players_get_stuck():
    ladder = ["3 tress", "3 fems", "tress, firs, flush", "2 tress"]
    stuck = (
        ts.findings(measured(ladder, last_round="contract_only")).set_index("claim").loc["stuck"]
    )
    assert (stuck.subject, stuck.standing) == ("3 fems", "holds")


def test_trouble_that_belongs_to_the_last_place_is_not_blamed_on_the_contract():
    found = measured(["3 tress", "tress, 2 firs", "2 tress, flush"])
    assert "Players get stuck" not in repr(found)


def test_the_hardest_contract_is_named_with_the_next_hardest():
    found = measured(["3 tress", "3 fems", "3 flush"], last_round="contract_only")
    hardest = ts.findings(found).iloc[0]
    assert hardest.text.startswith("“3 fems” is the hardest to collect")
    turns = found.overview["turns"]
    assert hardest.value == pytest.approx(turns[1] - turns[2])


def test_the_quiet_start_agrees_with_the_rows():
    run = ts.simulate(ts.Rules(ladder=[1, 2, 3, 11, 12]), games=1500, rows=True)
    quiet = ts.findings(ts.difficulty(run=run)).set_index("claim").loc["quiet_start"]
    opening = run.round_rows.query("round < 2")
    assert quiet.value == pytest.approx(opening.groupby("game")["is_down"].all().mean())
    assert f"{opening['turns'].sum() / run.turns:.0%} of all the turns" in quiet.text


def test_endless_games_are_played_only_if_asked_for():
    endless = ts.Rules(ladder="2 tress; flush")
    with pytest.raises(ts.InputError, match="last_round"):
        ts.difficulty(endless)
    with pytest.warns(UserWarning, match="games do not end"):
        assert "nothing is concluded" in str(ts.difficulty(endless, games=1))
