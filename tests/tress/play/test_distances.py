import random

import numpy as np
import pandas as pd
import pytest

import tresssim as ts
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.rules import full_deck
from tresssim.tress.play.hands import distances


@pytest.mark.parametrize("options", [{}, {"jokers": 8, "max_wilds": 1, "run_gap": 1}])
def test_text_and_numbers_give_each_hands_distances(options):
    rules, draw = ts.Rules(**options), random.Random(1)
    hands = [draw.sample(full_deck(rules), draw.randint(0, 25)) for _ in range(40)]
    texts = [" ".join(map(card_name, hand)) for hand in hands]
    expected = [[ts.best_melds(text, n, rules).distance for n in range(1, 16)] for text in texts]
    numbers = np.array([[-1] * (25 - len(hand)) + hand for hand in hands])
    for given in (
        texts,
        map(str.split, texts),
        np.array(texts),
        numbers,
        np.asfortranarray(numbers),
    ):
        table = distances(given, rules)
        assert table.to_numpy().tolist() == expected
        assert list(table.columns) == list(range(1, 16))


def test_the_documented_numbers_are_the_cards():
    hand = np.array([[16 + 9, 16 + 10, 61, 16 + 12]])  # 10h Jh JK Kh
    assert distances(hand, ts.Rules(jokers=1), contracts="run4").to_numpy().tolist() == [[0]]


def test_rows_keep_their_index_and_columns_name_their_contracts():
    hands = pd.Series({"Ada": "spar konge, K♦ Kh", "Bo": ""})
    table = distances(hands, contracts=["tress", 2])
    assert table.to_dict() == {"set3": {"Ada": 0, "Bo": 3}, 2: {"Ada": 6, "Bo": 8}}
    assert distances([]).shape == (0, 15)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (["Ks", "Ks 1h"], "row 1: '1h' is ambiguous"),
        (["Ks", None], "row 1: cards are text"),
        (["Ks", "Ks", "Ks 4h Ks Ks Ks"], "row 2: 4 copies of Ks"),
        (["JK"], "row 0: 1 copy of JK"),
        (["Ks " * 41], "row 0: a hand has at most 40"),
        (np.array([[0, 1], [2, 13]]), "row 1: 13 is not a card"),
        (np.array([[256]]), "row 0: 256 is not a card"),
        (np.array([[255]], np.uint8), "row 0: 255 is not a card"),
        (np.array([[-2]]), "row 0: -2 is not a card"),
        (np.array([full_deck(ts.Rules())[:41]]), "row 0: a hand has at most 40"),
        (np.array([[1.0]]), "whole numbers"),
        (np.array([1, 2]), "a row for each hand"),
        ("Ks Kd", "an item for each hand"),
    ],
)
def test_a_bad_hand_is_named_by_its_row(hands, cause):
    with pytest.raises(ts.InputError, match=cause):
        distances(hands)


@pytest.mark.parametrize("dtype", [np.int64, np.uint8])
def test_a_masked_place_is_no_card(dtype):
    hands = np.ma.masked_equal(np.array([[0, 16, 32] + [99] * 12], dtype), 99)
    assert ts.distances(hands, contracts=[1, 2, 4]).to_numpy().tolist() == [[6, 6, 9]]
    assert (ts.distances(np.ma.masked_all((10, 600), dtype), contracts=1) == 9).all(axis=None)
    with pytest.raises(ts.InputError, match="row 0: 99 is not a card"):
        ts.distances(np.ma.masked_equal(np.array([[0, 99, 98]], dtype), 98))


def test_any_layout_of_an_array_gives_the_same():
    hands = np.array([[0, 16, 32, 5], [3, 4, 5, 6]])
    expected = ts.distances(hands)
    others = [hands.view(np.matrix), np.asfortranarray(hands), hands.astype(">i2"), hands[:, ::-1]]
    assert all(ts.distances(other).equals(expected) for other in others)
