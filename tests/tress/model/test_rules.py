import pickle
import re
import tomllib
import warnings

import pytest

import tresssim as ts
from tresssim import InputError, Rules
from tresssim.tress.model.card_text import parse_cards
from tresssim.tress.model.contracts import MeldShape
from tresssim.tress.model.rearranging import handicaps, with_ladder, with_seats, without_handicaps
from tresssim.tress.model.rules import card_points, wild_limit

THREE = Rules(ladder=[1, 2, 1], hand_sizes=[9, 10, 11], buy_limits=[0, 1, 2])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand_sizes": [10, 12]}, "hand_sizes lists 2 contracts, but the ladder has 15"),
        ({"buy_limits": "3"}, "buy_limits lists 1 contracts, but the ladder has 15"),
        ({"hand_sizes": [25] * 15}, "hand_sizes (25) must be below max_hand (25)"),
        ({"hand_sizes": [0] * 15}, "hand_sizes: a hand size must be a whole number from 1"),
        ({"dealt_wilds": [1, 0]}, "dealt_wilds lists 2 players, but players is 3"),
        ({"dealt_wilds": [5, 5, 5]}, "dealt_wilds gives out 15 wilds, but decks=3"),
        ({"dealt_wilds": [1, 0, 0], "wild_rank": "none"}, "dealt_wilds gives out 1 wilds"),
        ({"dealt_wilds": [5, 0, 0], "hand_size": 4}, "dealt_wilds gives a player 5 wilds"),
        ({"max_reshuffles": -1}, "max_reshuffles must be a whole number from 0"),
        ({"points": {"joker": 50}}, "points: 'joker' is not a rank: set joker_points"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(InputError, match=f"^{re.escape(message)}"):
        Rules(**options)


def test_no_limit_has_words():
    rules = Rules().with_settings(["max_buys=unlimited", "max_reshuffles=No Limit"])
    assert (rules.max_buys, rules.max_reshuffles) == (40, None)


def test_a_minority_is_fewer_than_half():
    rules = Rules(max_wilds="minority")
    assert [wild_limit(MeldShape("run", size), rules) for size in (3, 4, 5, 7, 10)] == [
        1,
        1,
        2,
        3,
        4,
    ]


def test_a_joker_costs_as_a_wild_unless_it_has_its_own_price():
    cards = parse_cards("JK 2h Ah")
    assert [card_points(card, Rules()) for card in cards] == [20, 20, 15]
    assert [card_points(card, Rules(joker_points=0)) for card in cards] == [0, 20, 15]


def test_contracts_keep_their_deals_and_buys_on_another_ladder():
    moved = with_ladder(THREE.replace(head_start=[3, 1, 1]), [3, 2])
    assert (moved.hand_sizes, moved.buy_limits, moved.head_start) == ((11, 10), (2, 1), ())
    typed = THREE.with_settings(["ladder=2 flush; 7 par"])
    assert (typed.hand_sizes, typed.buy_limits) == ((10, 15), (1, 3))
    assert THREE.replace(ladder=THREE.ladder) == THREE


def test_one_number_takes_the_place_of_a_list():
    assert THREE.replace(hand_size=12) == Rules(
        ladder=[1, 2, 1], hand_size=12, buy_limits=[0, 1, 2]
    )
    assert THREE.with_settings(["Max-Buys=1"]).buy_limits == ()


def test_handicaps_follow_their_players():
    rules = Rules(head_start=[4, 1, 1], dealt_wilds=[0, 2, 0])
    assert handicaps(with_seats(rules, [1, 2, 0])) == [(1, 2), (1, 0), (4, 0)]
    assert without_handicaps(rules, players=5) == Rules(players=5)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules().with_settings(["points.2=50"]),
        lambda: Rules().with_settings(["points=two=50"]),
        lambda: Rules(points={2: 50}),
    ],
)
def test_points_for_the_wild_rank_say_what_is_meant(make):
    with pytest.warns(UserWarning, match=r"points\.2 changes nothing.*points\.wild"):
        rules = make()
    assert rules.to_dict()["points"]["2"] == 50
    assert "2" not in tomllib.loads(rules.to_toml())["points"]
    assert (rules, hash(rules)) == (Rules(), hash(Rules()))


def test_points_that_count_or_were_not_set_pass_in_silence():
    with warnings.catch_warnings(action="error"):
        assert Rules(**Rules().to_dict()) == Rules()
        assert Rules().replace(**{"points.2": 50, "wild_rank": "none"}) != Rules(wild_rank="none")
        Rules.load("contract-rummy").replace(wild_rank=2).replace(**{"points.A": 1})


def test_a_written_file_names_contracts_as_people_do():
    assert tomllib.loads(Rules().to_toml())["ladder"][10:12] == ["7 par", "2 tress, 2 flush"]
    assert Rules().to_dict()["ladder"][1] == "run4 + run4"


def test_rules_show_only_what_differs():
    assert repr(Rules()) == "Rules: every option at its default"
    assert repr(Rules(ladder=[11, 2], max_buys="unlimited", points={"A": 20})).splitlines() == [
        "Rules: 3 options changed",
        "option    value           default",
        "ladder    7 par; 2 flush  the family's 15",
        "max_buys  unlimited       3",
        "points    A=20            A=15",
    ]
    page = ts.blitz.Rules(blitz_pile=[6, 10])._repr_html_()
    assert re.findall("<td>(.*?)</td>", page) == ["blitz_pile", "6,10", "10"]


def test_a_copy_works_out_its_own_hash():
    rules = Rules()
    assert hash(rules) == hash(pickle.loads(pickle.dumps(rules)))
    assert b"_hash" not in pickle.dumps(rules)
    assert hash(rules.model_copy(update={"decks": 2})) == hash(Rules(decks=2)) != hash(rules)
