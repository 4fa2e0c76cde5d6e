"""Released bots keep their moves, or stored runs would neither replay nor extend.

`games.json` is from commit a3028a1. In one game of "sharp / few wilds" its search gave up at
the step limit, so that line is from the same commit with the limit lifted.
`games-0cd1b37.json` adds the later options and `expert`, with the rule files as they were then.
`games-0.2.0.json` adds `adept`.
`mixed-runs.json` is from commit 0cd1b37, for last contracts with runs of unequal length.
"""

import json
from pathlib import Path

import pytest

import tresssim as ts
from tests.released.pinned import BOTS, OWN_RULES, RULE_SETS, fingerprint

PINNED = json.loads(Path(__file__).with_name("games.json").read_text(encoding="utf-8"))
MIXED = json.loads(Path(__file__).with_name("mixed-runs.json").read_text(encoding="utf-8"))
LATER = {
    case: games
    for file in sorted(Path(__file__).parent.glob("games-*.json"))
    for case, games in json.loads(file.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("bots", BOTS)
def test_a_seed_gives_the_released_games(bots, rule_set):
    assert fingerprint(bots, ts.Rules(**RULE_SETS[rule_set])) == PINNED[f"{bots} / {rule_set}"]


@pytest.mark.parametrize("ladder", MIXED)
def test_a_seed_gives_the_released_games_with_runs_of_unequal_length(ladder):
    assert fingerprint("plain,steady,sharp", ts.Rules(ladder=ladder), 40) == MIXED[ladder]


def test_an_own_bot_plays_the_released_games():
    found = fingerprint(
        "tests.tress.engine.bots.own_bots:simple", ts.Rules(**OWN_RULES["contracts only"])
    )
    assert found == PINNED["own / contracts only"]


@pytest.mark.parametrize("case", LATER)
def test_a_seed_gives_the_released_games_under_the_later_options(case, stored):
    bots, name, games = case.split(" / ")
    rules = ts.Rules.load(stored / "rules" / f"{name}.toml")
    assert fingerprint(bots, rules, games, replayed=1) == LATER[case]
