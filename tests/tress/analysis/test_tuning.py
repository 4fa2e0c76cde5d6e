import pytest

import tresssim as ts
from tresssim.tress.analysis.tuning import _VALUES, habit_keys
from tresssim.tress.model.bots import Bot
from tresssim.tress.text import language

SHORT = ts.Rules(ladder=[4, 7, 8, 12], last_round="contract_only")


def test_a_habit_that_a_rule_has_spoilt_is_found_and_confirmed():
    rules = SHORT.replace(max_buys=1)
    tuned = ts.tune(rules, bot="sharp")
    [row] = tuned.gain.itertuples()
    assert 0 <= float(tuned.bot.split("eagerness=")[1].split(":")[0]) < 1
    assert repr(tuned).startswith("Buy ")
    assert f"wins {row.win_share:.0%} against" in repr(tuned)
    again = ts.tournament(rules, bots=[tuned.bot, "sharp", "sharp"], games=6000, seed=77)
    assert again.win_share[0] == pytest.approx(row.win_share, abs=0.02)
    assert row.gain == pytest.approx(row.win_share - 1 / 3)
    assert row.gain_low > 0


@pytest.mark.parametrize("seed", range(4))
def test_noise_moves_no_parameter(seed):
    rules = ts.Rules(ladder=[1, 3], last_round="contract_only", max_buys=0, winner="first_done")
    tuned = ts.tune(rules, bot="casual", games=600, seed=seed)
    assert (tuned.bot, tuned.gain["gain"][0]) == ("casual", 0)


@pytest.mark.parametrize("bot", ["plain", "expert", lambda view, moves: None])
def test_only_a_quick_bot_with_parameters_can_be_tuned(bot):
    with pytest.raises(ts.InputError, match=r"cannot be tuned\. These can: casual, steady"):
        ts.tune(bot=bot)


def test_a_sweep_varies_one_players_parameter():
    table = ts.sweep({"buys": [0, 40], "max_buys": [3]}, SHORT, games=900)
    wins = table[table["metric"] == "player_wins:0"].set_index("buys")
    direct = ts.tournament(SHORT, bots="adept:buys=0,adept,adept", games=900)
    assert wins["value"][0] == pytest.approx(direct["win_share"][0]) != wins["value"][40]
    assert wins["value"][40] == pytest.approx(1 / 3)
    assert wins["verdict"][0] == "lower"
    with pytest.raises(ts.InputError, match="no bot at the table has mistakes"):
        ts.sweep("mistakes=0.1", SHORT, games=3)


def test_every_habit_that_may_be_advised_has_words():
    for name, values in _VALUES.items():
        for value in values:
            (key,) = habit_keys(Bot("adept"), {name: float(value)})
            assert key in language()
