"""Described positions, and the moves that a player may name in them."""

import pytest

import tresssim as ts
from tresssim.tress.bridge.positions import Position, SeatPosition, start_from
from tresssim.tress.model.card_text import parse_cards
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.meld_text import read_table
from tresssim.tress.model.melds import IllegalMoveError, Meld
from tresssim.tress.model.moves import Kind, Move

LADDER = ["2 set3", "2 run4", "set3 + run4"]
TABLE = ["9s 9d 9c", "4h 5h 6h 2c"]


def paused(hand, step, *, contract=1, melds=TABLE, stock="", **options):
    rules = ts.Rules(ladder=LADDER, players=2, **options)
    mine = SeatPosition(parse_cards(hand), contract=contract, is_down=step == BUILD, turns=2)
    seats = [mine, SeatPosition(unknown=5, is_down=bool(melds), turns=1)]
    table = [meld._replace(owner=int(step != BUILD)) for meld in read_table(melds, rules, [])]
    position = Position(seats, table, parse_cards("Qd"), parse_cards(stock), step=step)
    return start_from(rules, position, seed=1)


def card(text):
    return parse_cards(text)[0]


def laying(*melds, kind=Kind.LAY_DOWN):
    return Move(kind, melds=read_table(melds, ts.Rules(ace="wrap"), []))


def new_meld(text):
    return laying(text, kind=Kind.NEW_MELD)


SETS = "7s 7h 7d 7c 7c 7s Ks Kh Kd 2s 2h"
RUNS = "3s 4s 5s 6s 7s 8s 9s 10s Qh Kh Ah 2s 2h 5d 6d 7d 8d"
DOWN = "9h 3h 8h 7h 2s Js Jh Jd"
# The rule, the hand, the move, and the options that forbid it and then allow it.
FORBIDDEN = [
    ("forced", SETS, Move(Kind.PASS), {}, {"lay_down": "free"}),
    ("max_wilds", SETS, laying("7s 2s 2h", "Ks Kh Kd"), {"max_wilds": 1}, {}),
    ("distinct_sets", SETS, laying("7s 7h 7d", "7c 7c 7s"), {"distinct_sets": True}, {}),
    ("ace", RUNS, laying("Qh Kh Ah 2h", "3s 4s 5s 6s"), {}, {"ace": "wrap"}),
    ("run_gap", RUNS, laying("3s 4s 5s 6s", "7s 8s 9s 10s"), {"run_gap": 1}, {}),
    (
        "distinct_run_suits",
        RUNS,
        laying("3s 4s 5s 6s", "7s 8s 9s 10s"),
        {"distinct_run_suits": True},
        {},
    ),
    ("run_overlap", RUNS, laying("3s 4s 5s 6s", "2s=6s 7s 8s 9s"), {"run_overlap": False}, {}),
    ("adjacent_wilds", RUNS, laying("3s 2s 2h 6s", "5d 6d 7d 8d"), {"adjacent_wilds": False}, {}),
    ("adjacent_wilds", DOWN, Move(Kind.BUILD_HIGH, card("2s"), 1), {"adjacent_wilds": False}, {}),
    ("swap_wilds", DOWN, Move(Kind.SWAP, card("7h"), 1), {}, {"swap_wilds": True}),
    ("new_melds", DOWN, new_meld("Js Jh Jd"), {}, {"new_melds": True}),
]


def in_position(hand, options):
    step = BUILD if hand == DOWN else LAY_DOWN
    return paused(hand, step, contract=1 + (hand == RUNS), **options)


def refusal(live, move):
    before = live.state.tobytes()
    with pytest.raises(IllegalMoveError) as caught:
        live.play(move)
    assert live.state.tobytes() == before
    return caught.value.rule


@pytest.mark.parametrize(("rule", "hand", "move", "strict", "lenient"), FORBIDDEN)
def test_an_option_decides_whether_a_move_is_refused(rule, hand, move, strict, lenient):
    assert refusal(in_position(hand, strict), move) == rule
    live = in_position(hand, lenient)
    before = live.state.tobytes()
    live.play(move)
    assert live.state.tobytes() != before


@pytest.mark.parametrize(
    ("rule", "hand", "move"),
    [
        ("wrong_step", SETS, Move(Kind.BUY)),
        ("not_held", SETS, laying("7h 7h 7d", "Ks Kh Kd")),
        ("contract", SETS, laying("7s 7h 7d 7c", "Ks Kh Kd")),
        ("contract", SETS, laying("Ks Kh Kd")),
        ("not_held", DOWN, Move(Kind.BUILD_SET, card("9c"), 0)),
        ("does_not_fit", DOWN, Move(Kind.BUILD_SET, card("Js"), 0)),
        ("does_not_fit", DOWN, Move(Kind.BUILD_LOW, card("8h"), 1)),
        ("does_not_fit", DOWN, Move(Kind.BUILD_SET, card("2s"), 1)),
        ("no_such_meld", DOWN, Move(Kind.BUILD_SET, card("9h"), 2)),
        ("no_such_wild", DOWN, Move(Kind.SWAP, card("8h"), 1)),
        ("too_short", DOWN, new_meld("7h 8h 9h")),
        (
            "not_a_set",
            DOWN,
            Move(Kind.NEW_MELD, melds=(Meld(parse_cards("Js Jh 9h"), 10, None),)),
        ),
        (
            "not_a_run",
            DOWN,
            Move(Kind.NEW_MELD, melds=(Meld(parse_cards("7h 8h 9h Jh"), 6, 1),)),
        ),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(rule, hand, move):
    assert refusal(in_position(hand, {"swap_wilds": True, "new_melds": True}), move) == rule


def test_the_legal_builds_are_listed():
    moves = paused("9h 3h 8h 7h Js", BUILD, swap_wilds=True).legal_moves()
    assert moves == [
        Move(Kind.BUILD_ALL),
        Move(Kind.BUILD_SET, card("9h"), 0),
        Move(Kind.BUILD_LOW, card("3h"), 1),
        Move(Kind.BUILD_HIGH, card("8h"), 1),
        Move(Kind.SWAP, card("7h"), 1),
        Move(Kind.PASS),
    ]


def test_on_the_last_contract_no_move_may_close_the_way_out():
    live = paused("Ks Kh Kd 3d 4d 5d 6d 2s 8d Jc", LAY_DOWN, contract=3)
    assert refusal(live, laying("Ks Kh 2s", "3d 4d 5d 6d")) == "whole_hand"
    live.play(laying("Ks Kh Kd", "3d 4d 5d 6d"))
    assert refusal(live, Move(Kind.PASS)) == "whole_hand"
    assert refusal(live, Move(Kind.BUILD_SET, card("2s"), 0)) == "whole_hand"
    assert live.legal_moves() == [Move(Kind.BUILD_ALL), Move(Kind.BUILD_HIGH, card("2s"), 3)]
    live.play(Move(Kind.BUILD_ALL))
    live.play(Move(Kind.DISCARD, card("Jc")))
    assert live.is_over
    assert refusal(live, Move(Kind.PASS)) == "game_over"


def test_a_described_stock_is_drawn_in_order():
    live = paused("3c 5d 8s", TAKE, melds=[], stock="Jh 4s 10c")
    assert (live.step, live.seat) == (BUY, 0)
    live.play(Move(Kind.BUY))
    live.play(Move(Kind.PASS))
    assert live.step == DISCARD
    assert sorted(live.hand(0)) == sorted(parse_cards("3c 5d 8s Jh Qd 4s 10c"))
    assert len(live.hand(1)) == 5
    assert live.table.discards() == ()


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("9s 9s", {"decks": 2}, "3 copies of 9s"),
        ("", {}, "cards must be 1 to 25"),
        ("9s", {"contract": 4}, "contract must be 1 to 3"),
    ],
)
def test_a_position_that_cannot_be_is_refused(hand, options, cause):
    with pytest.raises(ts.InputError, match=cause):
        paused(hand, DISCARD, **options)
