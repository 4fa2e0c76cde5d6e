import pytest

import tresssim as ts


def test_a_plan_names_its_places_outs_and_spare_cards():
    plan = ts.best_melds("5h 6h 2c 8h Ks Ks 9d", "set3 + run4")
    assert plan.stands_for == (("K", "K", "K"), ("5h", "6h", "7h", "8h"))
    assert set(plan.useful) == {"7h", *(rank + suit for rank in "2K" for suit in "shdc")}
    assert (plan.distance, plan.outs, plan.unseen, plan.spare) == (1, 3 + 11 + 10, 149, ("9d",))


def test_a_card_with_no_copy_left_does_not_help():
    rules = ts.Rules(decks=1, wild_rank="none")
    plan = ts.best_melds("5h 6h 7h", "run4", rules, table=["8h 8s 8d"])
    assert (plan.useful, plan.chance) == (("4h",), 1 / 46)


def test_a_contract_is_a_number_or_text():
    assert ts.distance("", 15) == ts.distance([], "tress, 3 flush") == 15


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ts.distance("Ks Ks Ks Ks", 1), "4 copies of Ks .* decks=3"),
        (lambda: ts.distance("JK", 1), "jokers=0"),
        (lambda: ts.distance("Ks " * 41, 1), "at most 40 cards"),
        (lambda: ts.distance("Ks", 16), "1 to 15"),
        (lambda: ts.distance("Ks", 1, {"decks": 1}), "rules must be"),
        (lambda: ts.can_go_out("Ks Ks", 1, table=["Ks Ks Kh"]), "4 copies"),
        (lambda: ts.can_go_out("Ks", 1, table=5), "list of melds"),
        (lambda: ts.can_go_out("Ks", 1, table=["3h 9d Qs"]), "3h"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ts.InputError, match=cause):
        call()


def test_cards_that_going_out_needs_are_built_and_not_spare():
    plan = ts.best_melds("Kh Kd Kc 8s 7s 4d", "tress", table=["9s 10s 2h Qs"])
    assert plan.builds == (("8s", True, 0, "8s"), ("7s", True, 0, "7s"))
    assert (plan.goes_out, plan.left, plan.spare) == (True, ("4d",), ("4d",))


def test_going_out_may_need_a_card_on_the_hands_own_meld():
    plan = ts.best_melds("Kh Kd Kc Ks 4d", "tress")
    assert (plan.builds, plan.spare) == ((("Ks", False, 0, "K"),), ("4d",))


@pytest.mark.parametrize(("kings", "distance"), [("Kh Kd Kc", 0), ("Kh Kd", 1)])
def test_a_card_for_the_table_is_not_spare(kings, distance):
    plan = ts.best_melds(f"{kings} 8s 4d 6c", "tress", table=["9s 10s Js Qs"])
    assert (plan.distance, plan.goes_out, plan.spare) == (distance, False, ("4d", "6c"))


def test_a_whole_hand_contract_spares_only_what_cannot_be_placed():
    hand, ladder = "5h 6h 7h 8h 9h Qc 4d", ["run4"]
    assert ts.best_melds(hand, 1, ts.Rules(ladder=ladder)).spare == ("4d", "Qc")
    easy = ts.Rules(ladder=ladder, last_round="contract_only")
    assert ts.best_melds(hand, 1, easy).spare == ("4d", "5h", "9h", "Qc")


def test_wilds_that_must_lie_apart_bridge_no_gap_of_two():
    rules, table = ts.Rules(adjacent_wilds=False), ["3h 4h 5h 6h", "8h 9h 10h Jh"]
    assert ts.can_go_out("Kh Kd Kc 2s 2s 5c", "tress", rules, table=table)
    assert not ts.can_go_out("Kh Kd Kc 2s 2s 9h 5c", "tress", rules, table=table[:1])
    assert ts.can_go_out("Kh Kd Kc 2s 2s 9h 5c", "tress", table=table[:1])
