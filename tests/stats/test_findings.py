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
    try_all,
    with_too_few,
)
from tresssim.runs.context import RunContext
from tresssim.stats.intervals import Estimate
from tresssim.tress.analysis.tries import LOOSE, STRICT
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


def test_the_whole_range_is_added_where_the_main_cause_is_not_all_of_it():
    both = Try(Variation("reading", "sharp", "build_on_pairs", PAIRS), about(0.28), 500)
    look = first_look("buying", about(0.1, 0.005), 1 / 3, facts={"fair": ("share", 1 / 3)})
    found = decide(look, [*buying(build_on_pairs=0.2).tries, both])
    assert describe(found, language()).spread == (
        "Instead of 10% it is about 20% if you may not build on a par "
        "(10% to 28% over all the players and rules we tried)."
    )


@pytest.mark.parametrize("lang", ["en", "nb"])
def test_every_way_to_try_a_finding_has_its_words(lang):
    ways = ["strict", "loose", "tuned", "place", "stalls", "chance", "casual", "plain", "expert"]
    names = [*ways, "steady", "sharp", "adept", *STRICT, *LOOSE]
    assert [name for name in names if f"when.{name}" not in language(lang)] == []
    assert [name for name in STRICT | LOOSE if f"cause.{name}" not in language(lang)] == []


def test_a_size_that_varies_is_told_with_what_moves_it():
    assert describe(buying(bots=0.25), language()).text.endswith(
        "Instead of 10% it is about 25% among players who count cards but ignore the score."
    )


@pytest.mark.parametrize(
    ("other", "told"),
    [
        (-0.05, "The difference shrinks to about 5 percentage points among"),
        (-0.01, "The difference shrinks to about 1 percentage point among"),
        (0.01, "The difference vanishes among"),
        (-0.4, "The difference grows to about 40 percentage points among"),
    ],
)
def test_the_range_of_a_difference_is_told_by_its_size(other, told):
    facts = {"change": ("share", [0.4, 0.2])}
    look = first_look("shut_out", about(-0.2, 0.005), 0, kind="points", facts=facts)
    tries = [Try(WAYS["bots"], about(value, 0.04), 500) for value in (-0.2, -0.2, other)]
    assert told in describe(decide(look, tries), language()).text


@pytest.mark.parametrize(
    ("effects", "cause"),
    [((0, 0.15, 0), "new_melds"), ((0.05, 0.05, 0.05), "readings")],
)
def test_one_of_several_readings_is_named_if_it_does_half_the_work(effects, cause):
    effect = dict(zip(("free_discard", "new_melds", "swap_wilds"), effects, strict=True))
    loose = Variation("reading", "", "loose", tuple((name, True) for name in effect))

    def play(variation, keys):
        value = 0.1 + sum(effect[name] for name, _ in variation.changes)
        return dict.fromkeys(keys, Try(variation, about(value), 500))

    looks = {"key": first_look("buying", about(0.1, 0.005), 1 / 3)}
    found = try_all(RunContext(), looks, lambda _: [loose], play)["key"]
    assert (found.standing, found.depends_on) == ("holds", cause)


def test_an_effect_that_needs_a_bot_and_a_reading_together_is_caught():
    both = Try(Variation("reading", "sharp", "build_on_pairs", PAIRS), about(0.4), 500)
    look = first_look("buying", about(0.1), 1 / 3)
    assert decide(look, [*buying().tries, both]).standing == "depends"


@pytest.mark.parametrize(("gain", "standing"), [(0.06, "depends"), (0.0, "")])
def test_a_trick_that_is_open_for_one_bot_is_told_only_if_it_surely_pays_another(gain, standing):
    look = first_look("waiting_fewest_points", about(0.005), 0, kind="points", only_gains=True)
    found = decide(look, [Try(WAYS["bots"], about(gain), 500)])
    assert (found.verdict, found.standing) == ("inconclusive", standing)
    assert ("as much as 6 percentage points" in describe(found, language()).text) == bool(standing)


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
