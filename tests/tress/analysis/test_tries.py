"""Artefacts of each kind are planted in played games. The tries catch them, and spare the truth."""

import pandas as pd
import pytest

import tresssim as ts
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.games.metrics import measure
from tresssim.tress.analysis.tries import Claim, Setup, find
from tresssim.tress.model.bots import seat_bots

PAIRS = ts.Rules(ladder=["7 par", "7 par"], last_round="contract_only")
RUNS = ts.Rules(ladder=["3 flush", "2 flush"], last_round="contract_only")
HARD = RUNS.replace(ladder=[7, 8, 12])


def tried(rules, bots, metric, against):
    setup = Setup(RunContext(), rules, seat_bots(bots, rules.players), 1000)
    claim = Claim(metric, lambda each: measure(each.played, metric).statistic, against)
    (found,) = find(setup, [claim], 300)
    return found


def test_what_is_true_at_every_table_holds():
    found = tried(RUNS, "steady", "tied_games", 0.5)
    assert (found.verdict, found.standing, found.depends_on) == ("lower", "holds", "")


def test_what_only_one_bot_does_is_laid_to_the_bots():
    found = tried(RUNS, "plain", "buys", 1.5)
    assert (found.verdict, found.standing, found.depends_on) == ("lower", "depends", "bots")


def test_what_one_assumed_rule_brings_about_is_laid_to_that_rule():
    found = tried(PAIRS.replace(build_on_pairs=False), "steady", "stalled_rounds", 0.5)
    assert (found.verdict, found.standing, found.depends_on) == ("higher", "depends", "new_melds")


def test_what_comes_of_stalled_rounds_fails_without_them():
    found = tried(RUNS.replace(players=5, decks=2), "steady", "stalled_rounds", 0.02)
    assert (found.verdict, found.standing) == ("higher", "depends")
    assert [each.outcome for each in found.tries if each.variation.way == "stalls"] == ["failed"]


def test_what_belongs_to_a_place_on_the_ladder_fails_in_another():
    found = ts.difficulty(games=2000)
    tries = found.tries.query("finding == 'stuck' and way == 'place'")
    assert tries["subject"].iloc[0] == "2 tress, 2 flush"
    assert set(tries["outcome"]) == {"failed"}


@pytest.mark.parametrize(
    ("before", "after", "bots", "metric", "way"),
    [
        (HARD.replace(max_buys=0), HARD, "steady:buys=0", "minutes_mean", "tuned"),
        (RUNS, RUNS.replace(players=5), "steady", "halfway_last_wins", "chance"),
    ],
)
def test_a_change_that_old_habits_hide_or_chance_makes_is_caught(before, after, bots, metric, way):
    table = ts.compare(before, after, games=3000, bots=bots)
    tries = pd.DataFrame(table.attrs["tries"]).query("finding == @metric and way == @way")
    assert tries["outcome"].tolist() == ["failed"]
    assert table.set_index("metric")["standing"][metric] == "depends"
