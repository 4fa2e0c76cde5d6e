from collections import Counter

import pytest

import tresssim as ts
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.games.line_ups import play_line_up
from tresssim.tress.analysis.house_rules.ladder_checks import flow_of, whole_games
from tresssim.tress.analysis.house_rules.ladder_design import candidates, propose
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.contracts import FAMILY_LADDER

MUDDLED = ts.Rules(
    ladder=["3 flush", "3 tress", "2 tress, flush", "2 tress", "tress, 2 flush"],
    last_round="contract_only",
)


@pytest.fixture(scope="module")
def ladders():
    return ts.ladder(MUDDLED, rounds=3, games=600, bots="steady,plain")


def test_the_order_is_measured_for_each_bot(ladders):
    for _, rows in ladders.order.groupby("bot"):
        assert list(rows.contract) == [4, 2, 3, 5, 1]
        assert list(rows.tier) == [1, 2, 3, 4, 5]
    taus = ladders.agreement.set_index(["bot", "against"]).tau
    assert (taus["steady", "plain"], taus["steady", "printed"]) == (1, -0.2)


def test_the_proposals_hold_on_fresh_deals(ladders):
    checks = ladders.checks.set_index("ladder")
    assert checks.rises["printed"] == "no" != checks.rises["even"]
    assert checks.rises["short"] == "yes"
    assert checks.worst_miss_high["even"] < checks.worst_miss_low["printed"]
    assert checks.rounds["short"] == pytest.approx(3, abs=0.6)
    assert (len(ladders.even.ladder), ladders.even.last_round) == (5, "contract_only")
    even = ladders.steps.query("ladder == 'even'")
    assert even.turns.iloc[0] != even.target.iloc[0]


def test_a_proposal_takes_equal_steps_and_keeps_the_last_contract():
    rules = ts.Rules(ladder=[FAMILY_LADDER[at] for at in (2, 0, 1, 14)])
    turns = dict(zip(FAMILY_LADDER, [1, 2, 9, 5.1, 7, 20], strict=False))
    proposal = propose(rules, turns, 4)
    assert proposal.rules.ladder == tuple(FAMILY_LADDER[at] for at in (0, 3, 2, 14))
    assert proposal.targets[:3] == [1, 5, 9]


def test_new_contracts_are_of_the_familys_melds_and_sizes():
    pool = candidates(ts.Rules())
    assert len(set(pool)) == len(pool) > 50
    assert {contract.size for contract in pool} == set(range(8, 16))
    assert FAMILY_LADDER[-1] not in pool


def test_a_ladder_of_one_contract_and_one_game():
    ladders = ts.ladder(ts.Rules(ladder=["3 tress"]), rounds=1, games=1, bots="plain")
    assert len(ladders.even.ladder) == len(ladders.short.ladder) == 1
    assert repr(ladders).startswith("The question is empty")
    assert not ladders.checks.passed.any()


def test_reordering_invents_nothing_and_keeps_each_contracts_deal():
    rules = ts.Rules(
        ladder=[13, 1, 11, 3, 1], hand_sizes=[15, 14, 16, 13, 12], last_round="contract_only"
    )
    ladders = ts.ladder(rules, reorder=True, rounds=3, games=300, bots="steady")
    assert ladders.even.ladder != rules.ladder
    dealt = [
        Counter(zip(each.ladder, each.hand_sizes, strict=True)) for each in (rules, ladders.even)
    ]
    assert dealt[0] == dealt[1]
    assert set(ladders.short.ladder) <= set(rules.ladder)
    check = ladders.checks.set_index("ladder").loc["reordered"]
    assert check.passed == (check.whole_games == "better") == ("ladder helps" in repr(ladders))


def test_the_quickest_contract_first_is_judged_by_whole_games():
    """7 par is the quickest to collect, but at the start it ends rounds before others are down."""

    def flow(ladder):
        rules = ts.Rules(ladder=ladder, last_round="contract_only")
        return flow_of(
            play_line_up(RunContext(), "", rules, seat_bots(None, 3), 400, detailed=True)
        )

    with_it, without = flow([11, 1, 3, 6]), flow([1, 3, 6, 5])
    assert with_it.sticks_at == 1
    assert (whole_games(without, with_it), whole_games(with_it, without)) == ("worse", "better")
    assert whole_games(without, without) != "better"


def test_a_ladder_is_fitted_to_the_minutes_at_the_given_pace():
    rules = ts.Rules(ladder=[1, 2, 3, 5, 6, 15])
    slow, quick = (
        ts.ladder(
            rules.replace(turn_seconds=pace, deal_seconds=pace),
            minutes=20,
            reorder=True,
            games=240,
            bots="steady",
        )
        for pace in (20, 2)
    )
    assert quick.short.ladder == rules.ladder
    assert 1 < len(slow.short.ladder) < 6
    check = slow.checks.set_index("ladder")
    assert check.in_time["printed"] < 0.1 < 0.75 < check.in_time["short"]
    assert 10 < check.minutes["short"] < 20
    assert check.minutes["printed"] == pytest.approx(10 * quick.checks.minutes[0])


def test_rounds_and_minutes_exclude_each_other():
    with pytest.raises(ts.InputError, match="give only one"):
        ts.ladder(rounds=5, minutes=45)


def test_a_ranking_needs_a_bot():
    with pytest.raises(ts.InputError, match="bot"):
        ts.ladder(bots=[])
