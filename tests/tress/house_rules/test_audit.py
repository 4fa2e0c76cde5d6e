import numpy as np
import pytest

import tresssim as ts
from tresssim.tress.bridge.games import play_games
from tresssim.tress.model.bots import seat_bots

GAMES = 1200


@pytest.fixture(scope="module")
def audit(short):
    return ts.fairness(short, games=GAMES)


def test_statistics_agree_with_a_plain_count_of_the_rows(audit, short):
    games, rows = play_games(short, seat_bots(None, 3), seed=1, first=0, count=GAMES)
    rounds = rows.reshape(-1, 3)
    lost = [
        row for seats in rounds if seats["went_out"].any() for row in seats if not row["went_out"]
    ]
    expected = {
        "shut_out": np.mean([row["down_turn"] == 0 for row in lost]),
        "worst_penalties": np.sort(rows["penalty"])[-len(rows) // 10 :].mean(),
        "contract_gap": np.mean([np.ptp(game["contract"][:3]) for game in games]),
        "buys": rows["buys"].mean(),
    }
    found = audit.statistics.set_index("metric").value
    assert dict(found[list(expected)]) == pytest.approx(expected, rel=0.002)
    assert found["turns_p90"] == pytest.approx(np.quantile(games["turns"], 0.9), abs=1)
    done = audit.length.query("measure == 'turns' and at_most == 50").share
    assert done.item() == pytest.approx(np.mean(games["turns"] <= 50))
    slope = np.polyfit(rows["dealt_wilds"], rows["penalty"], 1)[0]
    assert audit.wild_worth.set_index("outcome").effect["penalty"] == pytest.approx(slope, rel=0.01)


def test_skill_and_luck_pay(audit):
    skill = audit.skill.set_index("who")
    assert skill.high[["casual", "fewest_wilds"]].max() < 1 / 3 < skill.low["most_wilds"]
    assert "adept" not in skill.index
    assert (audit.wild_worth.set_index("outcome").low[["down", "out", "win"]] > 0).all()


def test_buying_pays_over_the_familys_ladder():
    buys = ts.fairness(games=600).buys
    assert list(buys.allowed) == [0, 1, 2, 3]
    assert buys.buys[0] == 0 < buys.buys[1] <= 1 < buys.buys[3]
    assert buys.gain_low[3] > 0.1
    assert buys.win_share[3] == pytest.approx(1 / 3)


def test_a_later_lead_is_safer(audit):
    assert 1 / 3 < audit.leader.low[0] < audit.leader.high[0] < audit.leader.low[8]


def test_an_unfair_seat_is_found():
    race = ts.Rules(ladder=["par"], hand_size=2, starter="fixed", last_round="contract_only")
    assert ts.fairness(race, games=2000).seats.verdict[0] == "higher"


def test_rules_without_wilds_or_buys_leave_those_tables_empty(short):
    audit = ts.fairness(short.replace(wild_rank="none", max_buys=0), games=1, bots="plain")
    assert audit.wilds.empty
    assert audit.wild_worth.empty
    assert audit.buys.empty
    assert set(audit.seats.verdict) == {"inconclusive"}
    assert "too few" in audit._repr_html_()


def test_a_run_stands_in_for_the_games(audit, short):
    assert ts.fairness(run=ts.simulate(short, games=GAMES), games=4).seats.equals(audit.seats)
