import numpy as np
import pytest

import tresssim as ts
from tresssim.tress.bridge.games import play_games
from tresssim.tress.model.bots import DEFAULTS, LOOKING_AHEAD, PARAMETERS, seat_bots
from tresssim.tress.model.codes import WIN


def play(bots, rules=None, games=300):
    return play_games(rules or ts.Rules(), seat_bots(bots, 3), seed=2, first=0, count=games)


def win_share(bot, opponent):
    """Over 1,800 games, so the standard error is about 0.012."""
    line_ups = ([bot if seat == mine else opponent for seat in range(3)] for mine in range(3))
    return (
        np.mean([play(bots, games=600)[0]["win"][:, seat] for seat, bots in enumerate(line_ups)])
        / WIN
    )


@pytest.mark.parametrize(
    ("bot", "opponent", "least"),
    [
        ("plain", "casual", 0.40),
        ("steady", "plain", 0.44),
        ("sharp", "steady", 0.41),
        ("sharp", "plain", 0.58),
    ],
)
def test_each_bot_beats_two_of_the_one_below(bot, opponent, least):
    assert win_share(bot, opponent) > least


@pytest.mark.parametrize(("rules", "least"), [("family", 0.355), ("on-points", 0.40)])
def test_adept_beats_two_sharp(rules, least):
    assert (
        ts.tournament(rules, bots="adept,sharp,sharp", games=3000, seed=8)["win_share"][0] > least
    )


def test_adept_treats_the_suits_alike():
    """Without its lots, spades are 23.8% of its discards."""
    events = ts.events(games=600, bots="adept", seed=8)
    for action in ("buy", "discard"):
        suits = events["card"][events["action"] == action].str[-1].value_counts(normalize=True)
        assert suits.tolist() == pytest.approx([0.25] * 4, abs=0.006)


def test_casual_without_mistakes_is_plain():
    assert (play("casual:mistakes=0")[0] == play("plain")[0]).all()


CHANGES = {
    "mistakes": 0.5,
    "buys": 1,
    "hoard": 0,
    "evade": 3,
    "hold_back": 1,
    "give_up": 8,
    "eagerness": 0.2,
    "caution": 6,
    "wariness": 5,
}


@pytest.mark.parametrize(
    ("bot", "name"), [(bot, name) for bot in DEFAULTS for name in DEFAULTS[bot]]
)
def test_every_parameter_changes_the_play(bot, name):
    assert CHANGES.keys() == PARAMETERS.keys() - LOOKING_AHEAD.keys()
    base = f"{bot}:hoard=1" if name == "give_up" else bot
    free = ts.Rules(lay_down="free")
    before, after = (play(bots, free, 20)[0] for bots in (base, f"{base}:{name}={CHANGES[name]}"))
    assert (before != after).any()


@pytest.mark.parametrize("bot", ["casual", "steady", "sharp", "adept"])
def test_only_a_hoarder_feels_the_forced_rule(bot):
    free, forced = ts.Rules(lay_down="free"), ts.Rules()
    assert (play(bot, free, 50)[1] == play(bot, forced, 50)[1]).all()
    hoarders = f"{bot}:hoard=0"
    when_free, when_forced = play(hoarders, free, 50)[1], play(hoarders, forced, 50)[1]
    assert when_free["held_turns"].sum() > 1000
    assert not when_free["forced"].any()
    assert when_forced["forced"].mean() > 0.3
    assert not when_forced["held_turns"].any()


def test_an_evader_is_down_later_and_a_limit_on_buys_holds():
    rounds = play(["steady:evade=5", "steady:buys=1", "steady"])[1]
    evader, frugal, prompt = (rounds[rounds["seat"] == seat] for seat in range(3))
    early = [np.isin(rows["down_turn"], (2, 3, 4)).mean() for rows in (evader, prompt)]
    assert early[0] < 0.7 * early[1]
    assert (frugal["buys"].max(), prompt["buys"].max()) == (1, 3)


def test_sharp_buys_on_the_last_contract_and_steady_does_not():
    rounds = play(["sharp", "steady", "steady"])[1]
    last = rounds[rounds["contract"] == 15]
    assert last[last["seat"] == 0]["buys"].sum() > 20
    assert last[last["seat"] != 0]["buys"].sum() == 0
