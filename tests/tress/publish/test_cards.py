"""An example of a contract is one that the rules take, and is drawn within its room."""

import random
from xml.etree import ElementTree

import pytest

import tresssim as ts
from tresssim.tress.bridge.hands import solve_holding
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.contracts import MELD_SIZES, Contract, MeldShape
from tresssim.tress.model.examples import example
from tresssim.tress.model.limits import MAX_HAND
from tresssim.tress.model.ready_rules import ready_rules
from tresssim.tress.model.rules import full_deck, runs_fit
from tresssim.tress.publish.charts.cards import contract_cards, contract_svg, extent

OPTIONS = {
    "decks": (1, 1, 2, 3),
    "wild_rank": ("2", "7", "K", "A", "none"),
    "jokers": (0, 0, 2),
    "ace": ("both", "low", "high", "wrap"),
    "max_wilds": ("any", "half", 1),
    "adjacent_wilds": (True, False),
    "distinct_sets": (True, False),
    "distinct_run_suits": (True, False, False),
    "run_gap": (0, 1, 3),
    "run_overlap": (True, False),
}


def odd_cases(count):
    chance = random.Random(1)
    while count:
        rules = ts.Rules(**{name: chance.choice(values) for name, values in OPTIONS.items()})
        kinds = chance.choices(("set", "run"), k=chance.randint(1, 8))
        sizes = (min(chance.choices(MELD_SIZES[kind], k=2)) for kind in kinds)
        contract = Contract(tuple(map(MeldShape, kinds, sizes)))
        if contract.size <= MAX_HAND and runs_fit(contract.runs, rules):
            count -= 1
            yield contract, rules


def holds(contract, rules):
    hand = [card_name(card) for meld in example(contract, rules) for card in meld.cards]
    return len(hand) == contract.size and ts.distance(hand, contract, rules) == 0


@pytest.mark.parametrize("name", ready_rules())
def test_the_solver_takes_the_example_of_every_ready_contract(name):
    rules = ts.Rules.load(name)
    assert all(holds(contract, rules) for contract in rules.ladder)


def test_there_is_an_example_whenever_the_decks_hold_the_contract():
    for contract, rules in odd_cases(150):
        if solve_holding(full_deck(rules), contract, rules):
            assert holds(contract, rules), (contract, rules)
        else:
            assert example(contract, rules) is None


def test_wilds_are_shown_only_where_they_are_needed():
    def looks(**options):
        rules = ts.Rules(**options)
        return [face.look for face in contract_cards(rules.contract("fems"), rules)[0]]

    assert looks() == ["plain"] * 5
    assert looks(decks=1) == ["plain"] * 4 + ["wild"]
    assert looks(decks=1, wild_rank="none") == ["missing"] * 5


def test_a_long_contract_takes_several_lines():
    rules = ts.Rules()
    width, height = extent(contract_cards(rules.contract("8 run5"), rules), 200)
    assert width <= 200
    assert height > 40


def test_the_svg_has_a_card_for_each_place_and_no_id():
    svg = contract_svg(ts.Rules().contract(15), ts.Rules())
    assert len(ElementTree.fromstring(svg).findall("rect")) == 15
    assert " id=" not in svg
