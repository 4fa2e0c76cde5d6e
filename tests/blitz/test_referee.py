from collections import Counter
from copy import deepcopy

import pytest

from tests.blitz.referee import FoulError, check_game
from tests.blitz.tables import random_table
from tresssim import blitz

SHOWN_ROUNDS = 12


def test_games_under_random_rules_follow_them():
    seen = Counter()
    for number in range(300):
        table = random_table(number)
        # Some tables lose more than they gain, and play all 200 rounds. One such is enough.
        if blitz.simulate(**table, games=1, workers=1).rounds <= SHOWN_ROUNDS:
            seen += check_game(blitz.replay(**table).to_dict())
            seen["games"] += 1
    rare = ("too_late", "misplay", "shift", "stalled", "whole_pile")
    assert seen["games"] > 150
    assert min(seen[name] for name in rare) >= 10, seen


@pytest.mark.parametrize("bot", ["centre", "blitz_first", "careful"])
def test_games_under_the_usual_rules_follow_them(bot):
    for game in range(15):
        assert check_game(blitz.replay(game=game, bots=bot).to_dict())["play"] >= 75


def test_a_game_that_nobody_can_finish_is_cut_off():
    rules = blitz.Rules(blitz_pile=1, target=1000)
    game = blitz.replay(rules).to_dict()
    check_game(game)
    assert (len(game["rounds"]), game["finished"]) == (200, False)
    assert "Unfinished" in str(blitz.replay(rules))


@pytest.fixture(scope="module")
def game():
    return blitz.replay(blitz.Rules(post_piles=3), seed=3).to_dict()


def first(game, action):
    return next(e for played in game["rounds"] for e in played["events"] if e["action"] == action)


def other_post(event):
    event["to"] = "post 0" if event["to"] != "post 0" else "post 1"


FORGERIES = {
    "40 cards": lambda game: game["rounds"][0]["deal"][0]["hand"].pop(),
    "a 1 starts": lambda game: [
        e.update(to="centre 99")
        for e in game["rounds"][0]["events"]
        if e["card"].endswith(" 2")
        if e["action"] == "play"
    ],
    "top card": lambda game: first(game, "play").update(card="red 10"),
    "goes down by one|alternate": lambda game: other_post(first(game, "build")),
    "three cards": lambda game: first(game, "turn").update(count=2),
    "only an empty one": lambda game: other_post(first(game, "refill")),
    "took its place": lambda game: first(game, "play").update(action="too_late"),
    "takes its time": lambda game: game.update(speeds=[2, 1]),
    "after a delay": lambda game: game["rules"].update(notice_delay=5),
    "during a pause|one thing at a time": lambda game: game["rules"].update(dutch_pause=9),
    "-2 in the Blitz pile": lambda game: game["rounds"][0].update(points=[99, 99]),
    "scores add up": lambda game: game["rounds"][1].update(score=[0, 0]),
    "ends when someone has": lambda game: game["rules"].update(target=5),
    "highest score wins": lambda game: game.update(winners=[0, 1]),
    "calls Blitz": lambda game: game["rounds"][0].update(caller=5),
}


@pytest.mark.parametrize("rule", FORGERIES)
def test_the_referee_catches_a_forged_log(game, rule):
    forged = deepcopy(game)
    FORGERIES[rule](forged)
    with pytest.raises(FoulError, match=rule):
        check_game(forged)
