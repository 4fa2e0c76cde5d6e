"""The solver against a brute force that shares no code with it, and both against known values."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tresssim as ts
from tests.tress.oracle import brute_force as brute
from tests.tress.oracle import cases
from tresssim.tress.model.rules import runs_fit

REFERENCE = Path(__file__).parents[1] / "reference"
randoms = st.randoms(use_true_random=True)  # seeded by Hypothesis


def reference(name):
    return [json.loads(line) for line in (REFERENCE / name).read_text().splitlines()]


def random_rules(random):
    return ts.Rules(**cases.meld_options(random) | cases.run_options(random))


def position(random, *, most_cards, most_melds=4):
    rules = random_rules(random)
    size = random.randint(1, most_cards)
    hand = cases.shuffled_deck(random, rules.to_dict(), size)[:size]
    contract = rules.contract(cases.contract(random, size + 5, most_melds))
    assume(runs_fit(contract.runs, rules))
    return hand, str(contract), rules


def is_quick_by_brute_force(contract, rules):
    is_spaced = rules.run_gap or not rules.run_overlap or not rules.adjacent_wilds
    return not is_spaced or (contract.count("run") < 3 and "run13" not in contract)


@pytest.mark.parametrize(
    "line",
    reference("distances.jsonl") + reference("run_options.jsonl"),
    ids=lambda line: line["hand"],
)
def test_reference_distance(line):
    rules = ts.Rules(**line["rules"])
    assert ts.distance(line["hand"], line["contract"], rules) == line["distance"]
    melds = str(rules.contract(line["contract"]))
    assert brute.distance(line["hand"].split(), melds, rules.to_dict()) == line["distance"]


@pytest.mark.parametrize("line", reference("go_out.jsonl"), ids=lambda line: line["hand"])
def test_reference_going_out(line):
    assert ts.can_go_out(line["hand"], line["contract"]) is line["out"]
    assert (
        brute.can_go_out(line["hand"].split(), line["contract"], ts.Rules().to_dict())
        is line["out"]
    )


@given(randoms)
@settings(max_examples=1000)
def test_distance(random):
    hand, contract, rules = position(random, most_cards=18, most_melds=5)
    assume(is_quick_by_brute_force(contract, rules))
    assert ts.distance(hand, contract, rules) == brute.distance(hand, contract, rules.to_dict())


@given(randoms)
@settings(max_examples=150)
def test_distance_of_a_large_hand_to_a_family_contract(random):
    rules = random_rules(random)
    deck = brute.DECK * rules.decks + ["JK"] * rules.jokers
    hand, contract = random.sample(deck, random.randint(15, 25)), str(random.choice(rules.ladder))
    assert ts.distance(hand, contract, rules) == brute.distance(hand, contract, rules.to_dict())


@given(randoms)
@settings(max_examples=300)
def test_distance_zero_means_that_there_is_a_lay_down(random):
    hand, contract, rules = position(random, most_cards=12)
    assert (ts.distance(hand, contract, rules) == 0) == brute.holds(hand, contract, rules.to_dict())


@given(randoms)
@settings(max_examples=600)
def test_the_best_melds_are_legal_and_realise_the_distance(random):
    hand, contract, rules = position(random, most_cards=25, most_melds=8)
    plan, plain = ts.best_melds(hand, contract, rules), rules.to_dict()
    used = [card for meld in plan.melds for card in meld]
    assert used.count(None) == plan.distance == ts.distance(hand, contract, rules)
    assert Counter(filter(None, used)) <= Counter(hand)
    laid = []
    for (kind, size), cards, places in zip(
        brute.melds_of(contract), plan.melds, plan.stands_for, strict=True
    ):
        [target] = [t for t in brute.targets(kind, size, rules.ace) if t.places == list(places)]
        assert brute.may_join(target, laid, plain)
        laid.append(target)
        # A gap where the wild rank belongs can only be filled by a wild.
        filled = [
            card or (place + "s" if kind == "set" else place)
            for card, place in zip(cards, places, strict=True)
        ]
        assert all(
            brute.fits(card, place, plain) for card, place in zip(filled, places, strict=True)
        )
        assert brute.split(filled, plain)[1] <= brute.wild_limit(size, plain)
        assert brute.keeps_wilds_apart(target, filled, plain)


def expected_advice(hand, rules, distance_of):
    unseen = Counter(brute.DECK * rules.decks + ["JK"] * rules.jokers) - Counter(hand)
    now = distance_of(hand)
    useful = {card for card in unseen if distance_of([*hand, card]) < now}
    spare = {card for card in hand if distance_of(brute.without(hand, card)) == now}
    return useful, spare, sum(unseen[card] for card in useful) / unseen.total()


def check_advice(plan, useful, spare, chance):
    assert (set(plan.useful), plan.chance) == (useful, chance)
    assert set(plan.spare) <= spare if plan.goes_out else set(plan.spare) == spare


@given(randoms)
@settings(max_examples=80)
def test_useful_and_spare_cards(random):
    hand, contract, rules = position(random, most_cards=10, most_melds=3)
    assume(is_quick_by_brute_force(contract, rules))
    plan, plain = ts.best_melds(hand, contract, rules), rules.to_dict()
    expected = expected_advice(hand, rules, lambda cards: brute.distance(cards, contract, plain))
    check_advice(plan, *expected)


@given(randoms)
@settings(max_examples=120)
def test_useful_and_spare_cards_of_large_hands_agree_with_the_distance(random):
    hand, contract, rules = position(random, most_cards=25, most_melds=6)
    plan = ts.best_melds(hand, contract, rules)
    expected = expected_advice(hand, rules, lambda cards: ts.distance(cards, contract, rules))
    check_advice(plan, *expected)


def ending(random, closed_pairs):
    """A table, and a hand that holds its contract and a few cards more."""
    rules, contract = random_rules(random), cases.contract(random, 10, 3)
    if closed_pairs:
        rules = rules.replace(build_on_pairs=False)
        contract = f"{random.randint(1, 2)} par + {cases.contract(random, 6, 2)}"
    plain, contract = rules.to_dict(), str(rules.contract(contract))
    deck = cases.shuffled_deck(random, plain, 14)
    own = [cases.draw_meld(random, *meld, deck, plain) for meld in brute.melds_of(contract)]
    wanted = [cases.contract(random, 13, 1) for _ in range(random.randint(0, 3))]
    table = [cases.draw_meld(random, word[:3], int(word[3:]), deck, plain) for word in wanted]
    hand = [card for _, cards in filter(None, own) for card in cards] + deck[: random.randint(0, 6)]
    return hand, contract, rules, list(filter(None, table))


def check_builds(plan, hand, contract, table, rules):
    """Make the builds one by one, by the brute force's rules."""
    own = [
        next(t for t in brute.targets(*meld, rules["ace"]) if t.places == list(places))
        for meld, places in zip(brute.melds_of(contract), plan.stands_for, strict=True)
    ]
    melds = {True: list(table), False: list(zip(own, plan.melds, strict=True))}
    for card, on_table, index, place in plan.builds:
        target, cards = melds[on_table][index]
        assert brute.fits(card, place, rules)
        if target.rank:
            assert place == target.rank
            assert brute.takes_cards(target, rules)
            continue
        options = [
            (grown, [*cards, card] if grown.low == target.low else [card, *cards])
            for grown, wanted in brute.growths(target, rules["ace"])
            if wanted == place
        ]
        legal = [option for option in options if brute.keeps_wilds_apart(*option, rules)]
        melds[on_table][index] = legal[0]
    laid = [card for meld in plan.melds for card in meld if card]
    assert sorted([*laid, *(build.card for build in plan.builds), *plan.left]) == sorted(hand)


@pytest.mark.parametrize("closed_pairs", [False, True])
def test_going_out(closed_pairs):
    answers = Counter()

    @given(randoms)
    @settings(max_examples=600)
    def check(random):
        hand, contract, rules, table = ending(random, closed_pairs)
        expected = brute.can_go_out(hand, contract, rules.to_dict(), [meld for meld, _ in table])
        lying = [cards for _, cards in table]
        assert ts.can_go_out(hand, contract, rules, table=lying) is expected
        plan = ts.best_melds(hand, contract, rules, table=lying)
        assert plan.goes_out is expected
        check_builds(plan, hand, contract, table, rules.to_dict())
        answers[expected] += 1

    check()
    assert min(answers[True], answers[False]) > 120
