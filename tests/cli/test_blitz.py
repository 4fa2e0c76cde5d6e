import csv
import json

import pytest

from tests.blitz.referee import check_game
from tresssim import blitz


def test_blitz_alone_simulates(cli):
    arguments = "--games", "200", "--speeds", "1,1.2"
    alone = cli("blitz", *arguments)
    assert alone.out == cli("blitz", "simulate", *arguments).out
    assert "win share" in alone.out
    assert "rounds that stay stuck" in alone.out


def test_simulate_gives_what_python_does(cli):
    table = "--speeds", "1,1,1.5", "--bots", "careful", "--set", "target=30", "--seed", "3"
    out = cli("blitz", "simulate", "--games", "1e2", *table, "--format", "json").out
    rules = blitz.Rules(players=3, target=30)
    run = blitz.simulate(rules, games=100, speeds=[1, 1, 1.5], bots="careful", seed=3)
    assert json.loads(out)["seats"] == run.seats.to_dict("records")


def test_replay_as_text_json_and_csv(cli):
    arguments = "blitz", "replay", "--game", "4711", "--set", "target=10"
    game = json.loads(cli(*arguments, "--format", "json").out)
    moves = sum(len(played["events"]) for played in game["rounds"])
    assert check_game(game)["play"] >= 10
    assert len(list(csv.DictReader(cli(*arguments, "--format", "csv").out.splitlines()))) == moves
    text = cli(*arguments).out
    assert text.count(" s  ") == moves + len(game["rounds"])
    assert text.endswith(f"Seat {game['winners'][0]} wins.\n")


def test_rules_are_shown_written_and_compared(cli, tmp_path):
    file = tmp_path / "house.toml"
    assert "assumed" in cli("blitz", "rules").out
    assert cli("blitz", "rules", "--set", "post_piles=3", "--out", file).code == 0
    assert "stated*" in cli("blitz", "rules", "--rules", file).out
    small = "--games", "100", "--both", "target=20"
    by_file, by_change = (
        cli("blitz", "compare", *named, *small).out for named in ([file], ["--set", "post_piles=3"])
    )
    assert by_file == by_change
    assert by_file.startswith("a: post_piles=auto\nb: post_piles=3\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--speeds", "fast"], "a speed must be a number"),
        (["simulate", "--set", "post_pile=3"], "did you mean 'post_piles'"),
        (["--games", "5", "replay"], "put --games after `replay`"),
        (["replay", "--game", "-1"], "game must be"),
        (["compare"], "nothing to compare"),
        (["report", "--lang", "sv"], "unknown language"),
        (["report", "--set", "players=3"], "two players"),
    ],
)
def test_bad_input_gives_one_message(cli, arguments, cause):
    code, out, err = cli("blitz", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
