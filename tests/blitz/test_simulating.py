import json

import numpy as np
import pandas as pd
import pytest

import tresssim as ts
from tests.blitz.tables import random_table
from tresssim import InputError, blitz
from tresssim.blitz import Rules
from tresssim.blitz.analysis.simulate import BlitzJob
from tresssim.blitz.bridge import GAME_VERSION, play_games
from tresssim.blitz.model.lineup import line_up


def value(run, metric):
    return run.summary.set_index("metric").loc[metric, "value"]


def assert_equal_shares(shares, trials):
    fair = 1 / len(shares)
    assert np.abs(shares - fair).max() < 4 * np.sqrt(fair * (1 - fair) / trials)


@pytest.mark.parametrize(("players", "games"), [(2, 10_000), (3, 3_000), (8, 1_500)])
def test_equal_players_win_equally(players, games):
    rules = Rules(players=players, target=75 if players == 2 else 10)
    shares = blitz.simulate(rules, games=games, bots="careful", seed=11).seats["win_share"]
    assert shares.sum() == pytest.approx(1)
    assert_equal_shares(shares, games)


@pytest.mark.parametrize("players", [2, 3])
def test_dead_heats_are_settled_by_lot(players):
    # Every action takes just one second, so all hands land together all the time.
    times = ("turn_time", "pick_up_time", "centre_time", "post_time", "take_back_time")
    rules = Rules(**dict.fromkeys(times, 1), players=players, jitter=0, notice_delay=0)
    rows = play_games(line_up(rules), seed=5, first=0, count=1_000).rounds.reshape(-1, players)
    for counted in ("races_lost", "called"):
        totals = rows[counted].sum(axis=0)
        assert totals.sum() > 3_000
        assert_equal_shares(totals / totals.sum(), totals.sum() / 2)


def test_speed_strategy_and_a_smaller_pile_each_win():
    def wins(**table):
        return blitz.simulate(games=1_500, seed=21, **table).seats["low"][0]

    assert wins(speeds=[1.2, 1]) > 0.7
    assert wins(bots="blitz_first, centre") > 0.9
    assert wins(bots="careful, blitz_first") > 0.5
    assert wins(rules=Rules(blitz_pile=[8, 10])) > 0.7


def test_twice_the_speed_for_all_only_halves_the_time():
    rules = Rules(jitter=0, dutch_pause=0, stuck_pause=0)
    slow, fast = (blitz.simulate(rules, games=200, speeds=speed) for speed in (1, 2))
    assert slow.seats["points"].equals(fast.seats["points"])
    assert value(slow, "round_seconds") == pytest.approx(2 * value(fast, "round_seconds"))


@pytest.mark.parametrize("rate", [0, 0.02, 0.2])
def test_misplays_happen_at_the_stated_rate(rate):
    rows = play_games(line_up(Rules(misplay_rate=rate)), seed=2, first=0, count=500).rounds
    reaches = sum(rows[name].sum() for name in ("centre_cards", "races_lost", "misplays"))
    assert rows["misplays"].sum() / reaches == pytest.approx(rate, rel=0.08)


CHANGES = {
    "players": 3,
    "post_piles": 4,
    "blitz_pile": 11,
    "target": 60,
    "move_whole_piles": True,
    "short_turn": "carry",
}


@pytest.mark.parametrize("option", Rules.model_fields)
def test_every_option_changes_the_games(option):
    changed = Rules(**{option: CHANGES.get(option) or 2 * getattr(Rules(), option)})
    before, after = (blitz.simulate(rules, games=50) for rules in (Rules(), changed))
    assert value(before, "game_seconds") != value(after, "game_seconds")


def test_the_same_seed_gives_the_same_games_until_the_version_is_raised():
    rounds = [
        play_games(line_up(t["rules"], t["bots"], t["speeds"]), seed=1, first=0, count=3).rounds
        for t in map(random_table, range(30))
    ]
    sums = [int(sum(rows[name].sum() for rows in rounds)) for name in ("milliseconds", "points")]
    assert (GAME_VERSION, *sums) == (1, 374_743_656, -165_075)


def test_results_depend_on_neither_workers_nor_batches():
    one, three = (blitz.simulate(games=1_200, workers=workers) for workers in (1, 3))
    assert one.summary.equals(three.summary)
    assert one.seats.equals(three.seats)
    job = BlitzJob(line_up(), seed=1)
    whole, start, end = (job.play(*part).tallies for part in ((0, 300), (0, 77), (77, 223)))
    assert all(np.array_equal(whole[name], start[name] + end[name]) for name in whole)
    assert not one.seats.equals(blitz.simulate(games=1_200, seed=2).seats)


def test_a_run_sums_up_the_games_that_replay_shows():
    table = {"rules": Rules(players=3, target=8), "speeds": [1, 1.2, 1], "seed": 4}
    run = blitz.simulate(**table, games=120)
    games = [blitz.replay(**table, game=number).to_dict() for number in range(120)]
    rounds = [played for game in games for played in game["rounds"]]
    called = [r for r in rounds if r["caller"] is not None]

    def count(action):
        return [sum(event["action"] == action for event in r["events"]) for r in rounds]

    expected = {
        "rounds": len(rounds) / 120,
        "game_seconds": sum(r["seconds"] for r in rounds) / 120,
        "round_seconds": np.mean([r["seconds"] for r in rounds]),
        "centre_cards": np.mean(count("play")),
        "races_lost": np.mean(count("too_late")),
        "misplays": np.mean(count("misplay")),
        "caller_outscored": np.mean([r["points"][r["caller"]] < max(r["points"]) for r in called]),
        "deadlocked_rounds": np.mean(np.array(count("shift")) > 0),
        "stalled_rounds": 1 - len(called) / len(rounds),
        "tied_games": np.mean([len(game["winners"]) > 1 for game in games]),
        "unfinished_games": 0,
    }
    assert dict(run.summary[["metric", "value"]].values) == pytest.approx(expected)
    assert expected["tied_games"] > 0
    wins = [np.mean([(s in g["winners"]) / len(g["winners"]) for g in games]) for s in range(3)]
    assert run.seats["win_share"].tolist() == pytest.approx(wins)
    assert run.seats["points"].tolist() == pytest.approx(np.mean([r["points"] for r in rounds], 0))
    assert run.seats["calls"][1] == np.mean([r["caller"] == 1 for r in rounds])
    lengths = np.bincount([len(game["rounds"]) for game in games])[1:] / 120
    assert run.game_lengths["share"].tolist() == pytest.approx(lengths)
    within = run.round_lengths.set_index("seconds")["share"]
    assert within[60] == np.mean([r["seconds"] <= 60 for r in rounds])


def test_intervals_cover_the_fair_share_and_the_mean_length():
    rules = Rules(target=20)
    truth = value(blitz.simulate(rules, games=10_000, seed=10**6), "round_seconds")
    shares = means = 0
    for seed in range(200):
        run = blitz.simulate(rules, games=60, seed=seed, workers=1)
        seat, seconds = run.seats.iloc[0], run.summary.set_index("metric").loc["round_seconds"]
        shares += seat["low"] <= 0.5 <= seat["high"]
        means += seconds["low"] <= truth <= seconds["high"]
    assert 180 <= min(shares, means) <= max(shares, means) < 200


def test_a_stored_run_is_extended_and_loaded(tmp_path):
    table = {"rules": Rules(blitz_pile=[8, 10]), "speeds": [0.8, 1], "bots": "careful"}
    blitz.simulate(**table, games=300, out=tmp_path, rows=True)
    extended = blitz.simulate(**table, games=700, out=tmp_path, rows=True)
    unbroken = blitz.simulate(**table, games=700)
    for run in (extended, ts.load(tmp_path)):
        assert (run.rules, run.seed, run.games) == (table["rules"], 1, 700)
        assert run.seats.equals(unbroken.seats)
        assert run.summary.equals(unbroken.summary)
    assert sorted(pd.read_parquet(tmp_path / "games")["game"]) == list(range(700))
    assert len(pd.read_parquet(tmp_path / "rounds")) == 2 * unbroken.rounds
    with pytest.raises(InputError, match="speeds"):
        blitz.simulate(**table | {"speeds": 1}, games=700, out=tmp_path, rows=True)


def test_rules_come_back_from_their_file_and_from_json(tmp_path):
    for rules in (random_table(number)["rules"] for number in range(20)):
        (tmp_path / "rules.toml").write_text(rules.to_toml())
        assert Rules.load(tmp_path / "rules.toml") == rules
        assert Rules(**json.loads(json.dumps(rules.to_dict()))) == rules


def test_lists_are_read_as_people_type_them():
    lineup = line_up(None, "Center, Blitz first, careful", "1,0; 1,2; 0,8")
    assert lineup.bots == ("centre", "blitz_first", "careful")
    assert (lineup.speeds, lineup.rules.players) == ((1, 1.2, 0.8), 3)
    assert line_up(speeds=np.array([1, 1.5])).speeds == (1, 1.5)
    assert Rules(blitz_pile="6, 10", post_piles="AUTO") == Rules(blitz_pile=(6, 10))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"speeds": [1, 0]}, "a speed must be from 0.1 to 10"),
        ({"speeds": [1, float("nan")]}, "a speed must be a number"),
        ({"speeds": []}, "speeds lists 0 players"),
        ({"speeds": {1: 2}}, "speeds must be a list"),
        ({"speeds": [1] * 9}, "players"),
        ({"rules": Rules(), "speeds": [1, 1, 1]}, "speeds lists 3 players, but players is 2"),
        ({"bots": "carful"}, "did you mean 'careful'"),
        ({"rules": ts.Rules()}, "tresssim.blitz.Rules"),
        ({"games": 0}, "games"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        blitz.simulate(**arguments)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 9},
        {"post_piles": 0},
        {"post_piles": 9},
        {"blitz_pile": 0},
        {"blitz_pile": 31},
        {"blitz_pile": []},
        {"blitz_pile": [5, 5, 5]},
        {"target": 1001},
        {"turn_time": 0},
        {"notice_delay": float("nan")},
        {"jitter": 1},
        {"misplay_rate": 1},
    ],
    ids=str,
)
def test_rules_beyond_the_engine_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Rules(**options)


def test_rules_may_be_a_path(tmp_path):
    (tmp_path / "house.toml").write_text("target = 20")
    assert blitz.simulate(tmp_path / "house.toml", games=2).rules == blitz.Rules(target=20)
    assert blitz.replay(str(tmp_path / "house.toml")).to_dict()["rules"]["target"] == 20
