"""Planted artefacts are caught by the tries, and what is true comes through them."""

import json

import numpy as np
import pytest

from tresssim.results.describe import describe
from tresssim.results.findings import (
    Try,
    Variation,
    as_records,
    decide,
    first_look,
    from_records,
    with_too_few,
)
from tresssim.stats.intervals import Estimate
from tresssim.tress.text import language

PAIRS = (("build_on_pairs", False),)
WAYS = {
    "bots": Variation("bots", "sharp"),
    "tuned": Variation("tuned"),
    "place": Variation("place"),
    "stalls": Variation("stalls"),
    "chance": Variation("chance"),
    "build_on_pairs": Variation("reading", "", "build_on_pairs", PAIRS),
}


def about(value, reach=0.02):
    return Estimate(value, value - reach, value + reach)


def buying(value=0.1, reach=0.02, **planted):
    """The wins of a player who never buys, which are the same in each try but those planted."""
    look = first_look("buying", about(value, 0.005), 1 / 3, facts={"fair": ("share", 1 / 3)})
    tries = [Try(way, about(planted.get(n, value), reach), 500) for n, way in WAYS.items()]
    return decide(look, tries)


def test_a_true_effect_is_stated_without_a_hedge():
    assert describe(buying(), language()).text == (
        "Buying pays: a player who never buys wins 10% of games, where 33% is fair."
    )


@pytest.mark.parametrize("cause", WAYS)
def test_an_effect_that_one_try_overturns_is_told_by_its_cause(cause):
    found = buying(**{cause: 0.4})
    assert (found.standing, found.depends_on) == ("depends", cause)
    assert describe(found, language()).text.startswith("Whether buying pays depends on ")
    assert "{" not in describe(found, language("nb")).text


def test_a_size_that_varies_is_told_as_a_range():
    assert describe(buying(bots=0.25), language()).text.endswith(
        "it can be as much as 25%, depending most on who plays."
    )


def test_an_effect_that_needs_a_bot_and_a_reading_together_is_caught():
    both = Try(Variation("reading", "sharp", "build_on_pairs", PAIRS), about(0.4), 500)
    look = first_look("buying", about(0.1), 1 / 3)
    assert decide(look, [*buying().tries, both]).standing == "depends"


@pytest.mark.parametrize(("gain", "standing"), [(0.06, "depends"), (0.0, "")])
def test_a_trick_that_is_open_for_one_bot_is_told_only_if_it_surely_pays_another(gain, standing):
    look = first_look("waiting_fewest_points", about(0.005), 0)
    found = decide(look, [Try(WAYS["bots"], about(gain), 500)], only_gains=True)
    assert (found.verdict, found.standing) == ("inconclusive", standing)
    assert ("can pay" in describe(found, language()).text) == bool(standing)


def test_too_few_games_say_so_and_claim_no_cause():
    found = buying(reach=0.3, bots=0.4)
    assert (found.standing, found.depends_on) == ("unconfirmed", "")
    assert describe(found, language()) is None
    assert with_too_few([found])[-1].claim == "too_few"


def test_chance_seldom_overturns_a_true_effect():
    draws = np.random.default_rng(1).normal(0.3, 0.02, (300, 12))
    look = first_look("buying", about(0.3, 0.005), 1 / 3)
    found = [decide(look, [Try(WAYS["bots"], about(x, 0.0392), 500) for x in row]) for row in draws]
    assert np.mean([each.standing == "depends" for each in found]) < 0.05


def test_a_saved_finding_is_told_in_the_same_words():
    found = buying(bots=0.25)
    (saved,) = from_records(json.loads(json.dumps(as_records([found]), allow_nan=False)))
    assert describe(saved, language()) == describe(found, language())
