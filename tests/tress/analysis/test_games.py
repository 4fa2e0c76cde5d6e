"""Whole games: tallies, seatings, runs, replays and tournaments."""

import json
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import tresssim as ts
from tresssim.runs.job import add_tallies
from tresssim.tress.analysis.games.job import GameJob, seat_orders
from tresssim.tress.analysis.games.replay import events
from tresssim.tress.bridge.games import play_games
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.codes import WIN

SHORT = ts.Rules(ladder=["2 tress", "2 flush", "tress, flush"], hand_size=7)
BOTS = "steady,casual,plain"


@pytest.fixture(scope="module")
def run():
    return ts.simulate(SHORT, games=450, bots=BOTS, seed=5)


def test_a_run_sums_the_engines_rows(run):
    games, rounds = play_games(SHORT, seat_bots(BOTS, 3), seed=5, first=0, count=450)
    assert (run.games, run.rounds, run.turns) == (450, games["rounds"].sum(), games["turns"].sum())
    for column, field, scale in [("win_share", "win", WIN), ("mean_points", "points", 1)]:
        assert list(run.seats[column]) == pytest.approx(games[field][:, :3].mean(axis=0) / scale)
    tries = pd.DataFrame(rounds).groupby(["contract", "game", "seat"])["down_turn"]
    spent, made = tries.size().groupby("contract"), (tries.max() > 0).groupby("contract")
    assert list(run.contracts["attempts"]) == pytest.approx(list(spent.mean()))
    assert list(run.contracts["attempts_per_pass"]) == pytest.approx(list(spent.sum() / made.sum()))
    assert list(run.contracts["reached"]) == pytest.approx(list(spent.size() / 1350))
    ended_on = [(games["contract"][:, :3] == number).mean() for number in (1, 2, 3)]
    assert list(run.contracts["ended_on"]) == pytest.approx(ended_on)
    summary = run.summary.set_index("metric")["value"]
    assert summary["turns_median"] == pytest.approx(np.median(games["turns"]), abs=2)
    assert summary["rounds_p90"] == pytest.approx(np.quantile(games["rounds"], 0.9), abs=1)
    assert summary["buys"] == pytest.approx(rounds["buys"].mean())


def test_results_are_the_same_on_any_number_of_workers():
    batch = GameJob(ts.Rules(), seat_bots(BOTS, 3), 1, seating="given").batch_size
    one, three = (ts.simulate(games=2 * batch + 7, bots=BOTS, workers=count) for count in (1, 3))
    np.testing.assert_equal(one._tallies, three._tallies)


def test_tallies_do_not_depend_on_batches():
    job, parts = GameJob(SHORT, seat_bots(BOTS, 3), 1, detailed=True), {}
    for first, end in pairwise([0, 1, 150, 260]):
        add_tallies(parts, job.play(first, end - first).tallies)
    np.testing.assert_equal(parts, job.play(0, 260).tallies)


def test_another_seed_gives_other_games(run):
    assert ts.simulate(SHORT, games=450, bots=BOTS, seed=6).turns != run.turns


def test_the_interval_of_a_mean_covers_the_truth_in_19_runs_of_20():
    rules = ts.Rules(ladder=["2 tress"], hand_size=6)
    truth = ts.simulate(rules, games=20_000, seed=0).seats["mean_points"]
    seats = [ts.simulate(rules, games=150, seed=seed, workers=1).seats for seed in range(1, 81)]
    covered = [truth.between(each["mean_points_low"], each["mean_points_high"]) for each in seats]
    assert 0.9 < np.mean(covered) < 0.99


def test_ties_are_counted_and_split():
    rules = SHORT.replace(winner="fewest_points", points=dict.fromkeys(SHORT.points, 0))
    run = ts.simulate(rules, games=30)
    assert run.tied_games == 30
    assert list(run.seats["win_share"]) == pytest.approx([1 / 3] * 3)


def test_a_single_game_has_tables_and_shows_itself():
    run = ts.simulate(SHORT, games=1)
    assert run.seats["mean_points_high"].eq(np.inf).all()
    assert "win share" in repr(run)
    assert run._repr_html_().count("<table>") == 3


def test_rows_are_stored_flat(tmp_path, cli):
    run = ts.simulate(SHORT, games=20, rows=True, out=tmp_path)
    games = pd.read_parquet(tmp_path / "games")
    assert games["points_2"].mean() == pytest.approx(run.seats["mean_points"][2])
    assert "points_3" not in games
    assert len(pd.read_parquet(tmp_path / "rounds")) == 3 * run.rounds
    assert "--out" in cli("simulate", "--rows").err


@pytest.mark.parametrize(("game", "rules"), [(ts, SHORT), (ts.blitz, None)])
def test_a_run_hands_over_its_rows_with_or_without_a_folder(game, rules, tmp_path):
    def play(games, **more):
        return game.simulate(rules, games=games, rows=True, workers=1, **more)

    kept, first = play(30), play(10, out=tmp_path)
    assert kept.game_rows["game"].tolist() == list(range(30))
    assert len(kept.round_rows) == kept.rules.players * kept.rounds
    for stored in (play(30, out=tmp_path), ts.load(tmp_path)):
        assert_frame_equal(stored.game_rows, kept.game_rows)
        assert_frame_equal(stored.round_rows, kept.round_rows)
    assert_frame_equal(first.round_rows, play(10).round_rows)
    assert_frame_equal(play(17, out=tmp_path).game_rows, kept.game_rows[:17])
    next((tmp_path / "games").iterdir()).write_bytes(b"")
    with pytest.raises(ts.InputError, match="damaged"):
        len(stored.game_rows)
    with pytest.raises(ts.InputError, match="rows=True"):
        len(game.simulate(rules, games=2).game_rows)


def test_events_are_those_of_each_replay():
    rules = SHORT.replace(
        decks=1, players=5, jokers=2, swap_wilds=True, free_discard=True, out_at_once_bonus=1
    )
    moves = events(rules, games=250, bots="plain", seed=4, workers=2)
    assert moves["game"].is_monotonic_increasing
    assert set(moves["action"]) >= {"swap_in", "reshuffle", "take"}
    for game in (*moves["game"][moves["penalty"].eq(-1).fillna(False)][:1], 0, 249):
        shown = ts.replay(rules, game=game, bots="plain", seed=4)
        mine = moves[moves["game"] == game].drop(columns="game").reset_index(drop=True)
        assert_frame_equal(mine.astype(shown.events.dtypes), shown.events)
        from_json = pd.DataFrame(json.loads(shown.to_json())["events"], columns=mine.columns)
        logged = shown.events.drop(columns=["rank", "suit"])
        assert_frame_equal(from_json[[*logged]].astype(logged.dtypes), logged)
    cards = moves.dropna(subset="suit")
    assert (cards["rank"].astype(str) + cards["suit"].astype(str) == cards["card"]).all()


def test_events_that_would_fill_the_memory_are_refused():
    with pytest.raises(ts.InputError, match="million events"):
        events(games="1M", workers=1)
    with pytest.raises(ts.InputError, match="do not end"):
        events(ts.Rules(ladder="2 tress; flush"))


def test_a_replay_shows_one_round_and_its_hands(cli):
    whole, one = ts.replay(SHORT), ts.replay(SHORT, round=1)
    assert_frame_equal(one.events, whole.events.query("round == 1").reset_index(drop=True))
    assert str(one).partition("\n\n")[2] in str(whole)
    assert "Round 0" not in str(one)
    with_hands = ts.replay(SHORT, round=1, hands=True)
    first_draw = with_hands.events.query("action == 'draw'").iloc[0]
    dealt = one.events.query(f"action == 'deal' and seat == {first_draw['seat']}")["card"]
    assert sorted(first_draw["hand"].split()) == sorted([*dealt, first_draw["card"]])
    assert str(with_hands).count("holds nothing") == 1
    assert "round must be a whole number from 0 to " in cli("replay", "--round", 199).err


def test_replays_are_the_games_of_the_run():
    run = ts.simulate(SHORT, games=6, bots=BOTS, seed=9)
    games = [ts.replay(SHORT, game=game, bots=BOTS, seed=9) for game in range(6)]
    assert sum(game.rounds["turns"].sum() for game in games) == run.turns
    points = sum(game.result["points"] for game in games) / 6
    assert list(points) == pytest.approx(list(run.seats["mean_points"]))
    assert ts.replay(run=run, game=5).to_json() == games[5].to_json()


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"game": 450}, "0 to 449"), ({"seed": 2}, "own seed")]
)
def test_a_replay_cannot_stray_from_its_run(run, arguments, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.replay(run=run, **arguments)


def test_a_run_from_a_release_with_other_games_is_not_replayed(run):
    old = ts.Run(run._identity | {"game_version": -1}, run._tallies)
    with pytest.raises(ts.InputError, match="other games"):
        ts.replay(run=old)


def test_a_replay_tells_every_kind_of_move():
    rules = SHORT.replace(decks=1, players=5, swap_wilds=True, free_discard=True)
    games = [ts.replay(rules, game=game, bots="plain") for game in range(15)]
    told = "\n".join(map(str, games))
    actions = Counter(action for game in games for action in game.events["action"])
    for action, words in [
        ("draw", "drew "),
        ("buy", "bought "),
        ("swap_out", "took back"),
    ]:
        assert told.count(words) == actions[action] > 0
    assert told.count("took ") == actions["take"] + actions["swap_out"]
    assert "shuffled into a new stock" in told


@pytest.mark.parametrize(
    ("players", "seating", "count"),
    [
        ("aaa", "all", 1),
        ("abb", "all", 3),
        ("abc", "all", 6),
        ("abab", "rotations", 2),
        ("abc", "given", 1),
    ],
)
def test_seatings_that_differ(players, seating, count):
    assert len(seat_orders(players, seating)) == count


@pytest.mark.parametrize("players", ["abcdef", "abcdefg", "abcdefgh"])
def test_a_large_table_is_seated_evenly(players):
    orders, size = seat_orders(players, "all"), len(players)
    seats = Counter(pair for order in orders for pair in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(seats), set(seats.values())) == (size * size, {2})
    assert (len(neighbours), set(neighbours.values())) == (size * (size - 1), {2})


def test_a_tournament_is_the_mean_over_its_seatings():
    table = ts.tournament(SHORT, bots="casual,plain,plain", games=298)
    line_ups = ["casual,plain,plain", "plain,casual,plain", "plain,plain,casual"]
    seats = pd.concat(ts.simulate(SHORT, games=100, bots=bots).seats for bots in line_ups)
    assert list(table["win_share"]) == pytest.approx(list(seats.groupby("bot")["win_share"].mean()))
    assert table[["seats", "games", "n"]].to_numpy().tolist() == [[1, 300, 100], [2, 300, 100]]


def test_a_head_start_follows_its_bot():
    table = ts.tournament(ts.Rules(head_start=[1, 1, 12]), bots="plain", games=60)
    assert list(table["head_start"]) == [1, 12]
    assert table["win_share"][1] > 0.9


@pytest.mark.parametrize(("bots", "line_ups"), [("plain,steady", 2), (None, 4), ("plain", 1)])
def test_other_numbers_of_bots_are_mixed_in_every_way(bots, line_ups):
    table = ts.tournament(SHORT, bots=bots, games=12)
    shares = (table["win_share"] * table["seats"]).groupby(table["line_up"]).sum()
    assert list(shares) == pytest.approx([1] * line_ups)


@pytest.mark.parametrize("question", [ts.simulate, ts.tournament, ts.difficulty, ts.replay])
def test_unplayable_rules_and_empty_line_ups_are_refused(question):
    with pytest.raises(ts.InputError, match="too few cards"):
        question(ts.Rules(decks=1, players=4))
    with pytest.raises(ts.InputError, match="bot"):
        question(bots=[])


def test_a_quantile_is_the_same_in_simulate_and_in_the_audit():
    rules = ts.Rules(ladder=[1, 2, 5], last_round="contract_only")
    run = ts.simulate(rules, games=100)
    audited = ts.fairness(run=run, games=4).statistics.set_index("metric")
    quantiles = run.summary.set_index("metric").query("kind == 'quantile'")
    assert len(quantiles) == 4
    for column in ("value", "low", "high"):
        np.testing.assert_allclose(quantiles[column], audited.loc[quantiles.index, column])


def test_common_stalls_are_told_with_their_cure(cli, tmp_path):
    crowded = ts.Rules.load("kalooki").replace(players=6)
    run = ts.simulate(crowded, games=10, bots="steady")
    assert "add a deck" in repr(run)
    mean = run.summary.set_index("metric")["value"]["turns_mean"]
    assert f"{10 * mean:,.0f} turns in all, besides {run.turns - 10 * mean:,.0f} dead" in repr(run)
    assert "Stalls are common" not in repr(
        ts.simulate(crowded.replace(decks=3), games=10, bots="steady")
    )
    table = ["--rules", "kalooki", "--set", "players=6", "--bots", "steady"]
    for command in ("tournament", f"evening --minutes 600 --out {tmp_path}"):
        _, out, _ = cli(*command.split(), *table, "--games", 8)
        assert "add a deck" in out, command


def test_no_deck_is_advised_where_cards_are_plenty():
    rules = ts.Rules(ladder="flush; 2 flush", players=2, last_round="contract_only")
    told = repr(ts.simulate(rules, games=60, bots="steady"))
    assert ("Stalls are common" in told, "add a deck" in told) == (True, False)
