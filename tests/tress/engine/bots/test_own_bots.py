import pytest

import tresssim as ts
from tresssim.tress.bridge.games import play_games
from tresssim.tress.model.bots import seat_bots

MODULE = "tests.tress.engine.bots.own_bots"


def rounds_of(name, rules=None, games=20):
    bots = seat_bots([f"{MODULE}:{name}", "plain", "plain"], 3)
    rounds = play_games(rules or ts.Rules(), bots, seed=1, first=0, count=games)[1]
    return rounds[rounds["seat"] == 0]


def test_an_own_bot_plays_whole_games_on_any_number_of_workers():
    bots = [f"{MODULE}:simple", "plain", "plain"]
    one, two = (ts.simulate(games=600, bots=bots, workers=workers) for workers in (1, 2))
    assert one.seats.equals(two.seats)
    assert 0.15 < one.seats["win_share"][0] < 0.5
    assert rounds_of("simple")["buys"].any()


def test_its_view_is_consistent():
    assert len(rounds_of("watchful", games=3)) > 40


def test_it_may_wait_only_where_laying_down_is_free():
    assert rounds_of("patient", ts.Rules(lay_down="free"))["held_turns"].any()
    forced = rounds_of("patient")
    assert forced["forced"].any()
    assert not forced["held_turns"].any()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cheat", r"cheat made an illegal move: it discarded Ks, which it does not hold \(game 0"),
        ("nonsense", r"\(game 0, round 0, seat 0\)"),  # counted as a replay counts them
        ("nonsense", "it discarded 1000, which is not a card"),
        ("raising", "raising raised ValueError: no idea what to throw"),
        ("overrunning", "raised IndexError"),
        ("uncompilable", "(?s)cannot compile `discard`.*no_such_field"),
        ("undecided", "`buy` .* must always return True or False"),
        ("helpful", "is not a bot"),
        ("missing", "cannot load the bot"),
    ],
)
def test_its_faults_reach_the_user_by_name(name, message):
    with pytest.raises(ts.InputError, match=message):
        rounds_of(name)
