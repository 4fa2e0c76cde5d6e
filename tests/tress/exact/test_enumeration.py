"""The counts against every hand of a small size, put through the solver."""

import pytest

from tests.tress.exact.enumeration import counted, question_for, solved
from tresssim import Rules
from tresssim.tress.exact.runs import count_runs
from tresssim.tress.exact.sets import count_sets
from tresssim.tress.exact.walk import count_mixed

# An option, a contract on which it matters, the natural ranks of the deck, and the cards dealt.
OPTIONS = [
    ({"decks": 1}, "set2 + run3", "Q K A 3", 5),
    ({"decks": 3}, "set3 + run3", "Q K A", 6),
    ({"decks": 4}, "set2 + run3 + run3", "K A", 8),
    ({"jokers": 2}, "set3 + run4", "A 3 4", 5),
    ({"wild_rank": "none"}, "set2 + run3", "K A 2 3", 5),
    ({"wild_rank": "A"}, "set2 + run4", "Q K A 2 3", 5),
    ({"wild_rank": "K"}, "run3 + run3", "J Q K A 3", 4),
    ({"ace": "low"}, "set2 + run4", "Q K A 3", 5),
    ({"ace": "high"}, "set2 + run4", "Q K A 3", 5),
    ({"ace": "wrap"}, "set2 + run4", "Q K A 3", 5),
    ({"ace": "wrap"}, "run3 + run5", "Q K A 3 4", 4),
    ({"max_wilds": "half"}, "set3 + run3", "K A 3", 6),
    ({"max_wilds": "half"}, "run3 + run4", "K A 3 4", 5),
    ({"max_wilds": "all_but_one"}, "set2 + set2 + run3", "A 3 4", 6),
    ({"max_wilds": 1}, "set2 + run4", "A 3 4", 6),
    ({"max_wilds": 2}, "set3 + set4", "5 6 7", 6),
    ({"distinct_sets": True}, "set2 + set3", "5 6 7", 5),
    ({"distinct_sets": True}, "set2 + set2 + run3", "5 6 7", 6),
    ({"distinct_run_suits": True}, "run3 + run3", "5 6 7", 6),
    ({"distinct_run_suits": True}, "set2 + run3 + run3", "5 6 7", 6),
    ({"max_wilds": "minority"}, "set2 + run4", "A 3 4", 6),
    ({"run_gap": 1}, "run3 + run3", "3 5 6 8", 6),
    ({"run_gap": 2, "decks": 1}, "set2 + run3 + run3", "A 3 4 6 7", 6),
    ({"run_overlap": False}, "run3 + run3", "3 4 5 6", 6),
    ({"run_overlap": False, "run_gap": 2, "decks": 2}, "set2 + run3 + run3", "A 3 4 7", 6),
    ({"run_overlap": False, "ace": "wrap"}, "run3 + run4", "Q K A 3", 5),
    ({"run_overlap": False, "jokers": 12}, "run7 + run7", "A 7 8", 5),
    ({"run_gap": 7}, "run3 + run4", "A 4 J K", 5),
    ({"run_gap": 2, "ace": "wrap"}, "run3 + run3", "Q K A 3 5", 5),
    ({"adjacent_wilds": False}, "set2 + run4", "K A 3 4", 5),
    ({"adjacent_wilds": False, "ace": "wrap", "max_wilds": 3}, "run5", "K A 3 4", 5),
    ({"adjacent_wilds": False, "wild_rank": "none", "jokers": 3}, "set2 + run4", "5 6 9", 6),
    ({"adjacent_wilds": False, "run_gap": 1}, "run3 + run3", "A 3 4 6", 5),
]


@pytest.mark.parametrize(("option", "contract", "ranks", "cards"), OPTIONS, ids=str)
def test_every_hand_of_a_few_ranks(option, contract, ranks, cards):
    usual = Rules(decks=2)
    rules = usual.replace(**option)
    question = question_for(contract, rules, cards, ranks=ranks)
    expected = solved(contract, rules, question)
    assert counted(question) == expected
    unchanged = rules.replace(**{name: getattr(usual, name) for name in list(option)[:1]})
    assert counted(question_for(contract, unchanged, cards, ranks=ranks)) != expected

    # A shallower count prunes harder, and must still give the near distances.
    depth = max(question.size - cards, 0)
    near = [[*row[: depth + 1], sum(row[depth + 1 :])] for row in expected]
    assert counted(question_for(contract, rules, cards, depth, ranks)) == near


@pytest.mark.parametrize(
    ("options", "contract", "cards"),
    [
        ({"decks": 1}, "set2 + run3", 4),
        ({"ace": "wrap", "wild_rank": "7", "max_wilds": 1}, "set2 + run4", 3),
        ({"ace": "low", "jokers": 1}, "run13", 3),
        ({"ace": "low", "adjacent_wilds": False}, "run13", 2),
        ({"decks": 1, "run_gap": 3, "adjacent_wilds": False}, "run3 + run4", 4),
    ],
    ids=str,
)
def test_every_hand_of_a_whole_deck(options, contract, cards):
    rules = Rules(**options)
    question = question_for(contract, rules, cards)
    assert counted(question) == solved(contract, rules, question)


@pytest.mark.parametrize(
    ("shortcut", "contract", "options", "cards"),
    [
        (count_sets, "set2 + set3 + set5", {}, 20),
        (count_sets, "set3 + set4", {"max_wilds": "half", "distinct_sets": True}, 30),
        (count_runs, "run3 + run4", {"ace": "wrap"}, 7),
        (count_runs, "run3 + run3", {"max_wilds": 1, "distinct_run_suits": True}, 8),
        (count_runs, "run3 + run3", {"run_gap": 2}, 5),
    ],
)
def test_the_shortcuts_agree_with_the_walk(shortcut, contract, options, cards):
    question = question_for(contract, Rules(**options), cards)
    assert counted(question, shortcut) == counted(question, count_mixed)
