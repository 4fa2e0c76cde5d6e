import json
import pickle
from collections import Counter
from random import Random

import pytest
from pandas.testing import assert_frame_equal

import tresssim as ts
from tests.tress.oracle.referee import Referee
from tests.tress.play.stepping import SHORT, Game, random_rules, stepped

BOTS = [
    *["plain", "casual", "steady", "sharp", "adept", "casual:mistakes=0.6", "steady:hoard=0"],
    *["steady:evade=3", "steady:hold_back=1", "sharp:hoard=2:give_up=1"],
]
LONGEST_GAME = 150  # turns


def test_suggestions_give_the_game_that_replay_shows():
    bots = ["adept", "sharp", "casual"]
    game, shown = stepped(None, bots, seed=3, game=7), ts.replay(bots=bots, seed=3, game=7)
    assert game.to_json() == shown.to_json()
    for table in ("events", "rounds", "result"):
        assert_frame_equal(getattr(game, table), getattr(shown, table))
    assert (game.to_move, game.legal_moves()) == (None, [])
    for call in (game.suggest, lambda: game.play("pass")):
        with pytest.raises(ts.InputError, match="the game is over"):
            call()


@pytest.mark.parametrize("seed", range(2))
def test_so_they_do_under_random_rules_whoever_else_is_asked(seed):
    random, games = Random(seed), 0

    def ask_another(game):
        assert game.suggest(random.choice(BOTS[:2])) in game.legal_moves()

    while games < 6:
        rules = random_rules(random)
        bots = [random.choice(BOTS) for _ in range(rules.players)]
        shown = ts.replay(rules, bots=bots, seed=seed)
        if shown.rounds["turns"].sum() <= LONGEST_GAME:
            games += 1
            game = stepped(rules, bots, seed=seed, before_move=ask_another)
            assert_frame_equal(game.events, shown.events)


def test_a_suggestion_depends_on_the_moves_alone():
    asked, unasked = Game(SHORT), Game(SHORT)
    for _ in range(40):
        move = asked.suggest("casual")
        assert move == asked.suggest("casual") == unasked.copy().suggest("casual")
        asked.play(move)
        unasked.play(str(move))
    assert_frame_equal(asked.events, unasked.events)


@pytest.mark.parametrize("seed", range(2))
def test_random_legal_moves_pass_the_referee(seed):
    random, kinds, games = Random(seed), Counter(), 0
    while games < 12:
        game, made = Game(random_rules(random), seed=seed), []
        while not game.is_over and len(made) < 400:
            made.append(random.choice(game.legal_moves()))
            game.play(made[-1])
        if game.is_over:
            Referee(json.loads(game.to_json())).check()
            kinds.update(move.kind for move in made)
            games += 1
    assert kinds.keys() >= {"take", "buy", "pass", "lay down", "build", "discard"}


def test_a_copy_goes_on_apart_with_the_same_cards():
    game = Game(SHORT)
    twin, view = game.copy(), game.view(0)
    for _ in range(30):
        twin.play(twin.suggest())
    assert game.view(0) == view != twin.view(0)
    for _ in range(30):
        game.play(game.suggest())
    assert game.view(0) == twin.view(0)
    assert game.result is None


def test_a_view_tells_what_the_events_tell():
    def check(game):
        view = game.view(1)
        events = [e for e in json.loads(game.to_json())["events"] if e["round"] == view.round]
        held = Counter(e["card"] for e in events if e.get("seat") == 1 and e.get("to") == "hand")
        held -= Counter(e["card"] for e in events if e.get("seat") == 1 and e.get("from") == "hand")
        assert Counter(view.hand) == held
        pile = []
        for event in events:
            pile = pile[:-1] if event.get("from") == "discards" else pile
            pile += [event["card"]] if event.get("to") == "discards" else []
        assert list(view.discards) == pile
        for number, seat in enumerate(view.seats):
            buys = [e["card"] for e in events if e["action"] == "buy" and e["seat"] == number]
            assert (list(seat.bought), seat.buys_left) == (buys, 3 - len(buys))
        on_table = sum(len(meld.cards) for meld in view.melds) + len(pile)
        assert view.stock + on_table + sum(seat.cards for seat in view.seats) == 156
        for seen, event in zip(view.events, events, strict=True):
            is_hidden = event.get("seat") != 1 and (event.get("from"), event.get("to")) == (
                "stock",
                "hand",
            )
            assert seen == {
                key: item for key, item in event.items() if not (is_hidden and key == "card")
            }

    stepped(SHORT, ["steady"] * 3, before_move=check)


def test_a_view_holds_nothing_hidden():
    one, other = (
        Game.from_position("Kh Kd 5c 9s", "tress", offer="Ks", seed=seed) for seed in (1, 2)
    )
    assert one.view(1).hand != other.view(1).hand
    kept = [
        {name: pickle.dumps(item) for name, item in vars(game.view(0)).items()}
        for game in (one, other)
    ]
    assert {name for name in kept[0] if kept[0][name] != kept[1][name]} == {"random"}


def test_a_view_that_is_first_read_later_shows_its_own_moment():
    game, unread, read = Game(SHORT), [], []
    while not game.is_over:
        unread.append(game.view())
        read.append(everything_in(game.view()))
        game.play(game.suggest("plain"))
    assert [*map(everything_in, unread)] == read


def everything_in(view):
    facts = {name: getattr(view, name) for name in dir(view) if name[0] != "_"}
    return facts | {"points": view.points.copy()}


def test_what_a_user_changes_in_a_list_or_a_view_stays_there():
    game = Game(SHORT)
    game.legal_moves().clear()
    game.view().points["Ks"] = 0
    assert (game.legal_moves(), game.view().points["Ks"]) == (["buy", "pass"], 10)


def test_a_move_that_was_listed_earlier_is_judged_anew():
    game = Game.from_position("Ks 4d", "tress")
    move, twin = game.legal_moves()[0], game.copy()
    twin.play(move)
    with pytest.raises(ts.InputError, match="the question now is"):
        twin.play(move)
    game.play(move)


def test_games_and_views_can_be_pickled():
    game = Game(SHORT)
    for _ in range(30):
        game.play(game.suggest("casual"))
    twin, view = pickle.loads(pickle.dumps((game, game.view())))
    assert view == twin.view()
    while not game.is_over:
        for each in (game, twin):
            each.play(each.suggest("casual"))
    assert twin.to_json() == game.to_json()


def test_a_move_that_is_interrupted_changes_nothing(monkeypatch):
    game, twin = Game(SHORT), Game(SHORT)
    for each in (game, twin) * 30:
        each.play(each.legal_moves()[0])

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(game._live, "_reach_choice", interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.play(game.legal_moves()[0])
    assert (game.to_json(), game.legal_moves()) == (twin.to_json(), twin.legal_moves())


FULL = "As Ah Ad Ac 3s 3h 3d 4s 4h 5s 5h 6s 6h 7s 7h 8s 8h Js Jh Jd Jc Qh Qd Qc Kh"


def position(hand, contract="tress, flush", rules=None, **facts):
    return Game.from_position(hand, contract, rules and ts.Rules(**rules), **facts)


@pytest.mark.parametrize(
    ("text", "melds"),
    [
        ("lay down Ks Kh Kd | 5h 6h 7h 2c", ["K♠ K♥ K♦", "5♥ 6♥ 7♥ 2♣=8♥"]),
        ("legg ned 2c 5h 6h 7h, Kh Ks Kd", ["2♣=4♥ 5♥ 6♥ 7♥", "K♥ K♠ K♦"]),
        ("Lay down 7♥ 5♥ 2♣ 8♥ / Ks Kh Kd", ["5♥ 2♣=6♥ 7♥ 8♥", "K♠ K♥ K♦"]),
        ("lay down Ks Kh Kd | 2c=3h 2d 5h 2s", ["K♠ K♥ K♦", "2♣=3♥ 2♦=4♥ 5♥ 2♠=6♥"]),
        ("lay down 2c=9 2d 2s | 5h 6h 7h 8h", ["2♣=9 2♦=9 2♠=9", "5♥ 6♥ 7♥ 8♥"]),
    ],
)
def test_melds_may_be_named(text, melds):
    game = position("Ks Kh Kd 5h 6h 7h 8h 2c 2d 2s 9c Jc")
    game.play(text)
    assert sorted(map(str, game.view(0).melds)) == sorted(melds)


def test_builds_may_be_named_or_left_to_the_solver():
    game = position("8s Ks 2c Jh 4d", down=True, table=["9s 10s 2h Qs", "Jd Jc Js"])
    assert game.legal_moves()[:3] == ["build", "build 8s on 0 low", "build 2c on 0 low"]
    by_solver = game.copy()
    by_solver.play("build")
    assert by_solver.view(0).hand == ("4d",)
    for move in ("build 8s", "bygg 2c på 0 øverst", "build Jh on 1"):
        game.play(move)
    assert [str(meld) for meld in game.view(0).melds] == ["8♠ 9♠ 10♠ 2♥=J♠ Q♠ 2♣=K♠", "J♦ J♣ J♠ J♥"]
    assert set(game.legal_moves()) == {"discard 4d", "discard Ks"}


READY = {"hand": "Ks Kh Kd 5h 6h 7h 2c 2d 2s 9c"}
DOWN = {"hand": "8s 2c Js 4d", "down": True, "table": ["9s 10s 2h Qs", "Jd Jc Js"]}


@pytest.mark.parametrize(
    ("facts", "move", "rule"),
    [
        ({"hand": "Ks 4d"}, "discard 9h", "lacks 9h"),
        ({"hand": "Ks 4d"}, "buy", "question now is what to discard"),
        ({"hand": "Ks 4d"}, "discard", "needs a card"),
        ({"hand": "Ks 4d"}, "discard Ks 4d", "one card"),
        ({"hand": "Ks 4d"}, "dicsard Ks", "did you mean 'discard'"),
        ({"hand": "Ks 4d"}, None, "a move is text"),
        ({"hand": "Ks 4d", "offer": "9h"}, "buy 9h 9h", "alone"),
        (READY, "pass", "lay_down=forced"),
        (READY, "lay down Ks Kh Kd", "the contract is tress, flush"),
        (READY, "lay down Ks Kh 9c | 5h 6h 7h 2c", "no set"),
        (READY, "lay down Ks Kh Kd | 5h 6h 7h 2c=Qh", "cannot be that card"),
        (READY, "lay down Ks Kh Kd | 5h 6h 7h 8h", "lacks 8h"),
        (READY, "lay down Ks Kd 2d | 5h 6h 2c Kh", "no run"),
        (READY | {"rules": {"max_wilds": 1}}, "lay down Ks 2s 2d | 5h 6h 7h 2c", "max_wilds=1"),
        (DOWN, "build 4d", "fits no meld"),
        (DOWN, "build 8s on 1", "a set takes its own rank"),
        (DOWN, "build 8s on 0 high", "next card of its suit"),
        (DOWN, "build 8s on 7", "no such meld"),
        (DOWN, "build 2c", "several places: build 2c on 0 low, "),
        (DOWN, "swap Js in 0", "swap_wilds=false"),
        (DOWN, "new meld 8s 2c Js", "new_melds=false"),
        (DOWN, "new meld 2c", "new_melds=false"),
    ],
)
def test_an_illegal_move_is_refused_by_its_rule_and_changes_nothing(facts, move, rule):
    game = position(**facts)
    before = game.view(), game.legal_moves(), game.to_json(), game.suggest("plain")
    with pytest.raises(ts.InputError, match=rule):
        game.play(move)
    assert (game.view(), game.legal_moves(), game.to_json(), game.suggest("plain")) == before


def test_a_position_is_as_described_and_can_be_played_out():
    rival = {"contract": 2, "cards": 4, "holds": "Ah", "points": 35}
    game = position(
        FULL[:62], 3, offer="Ks", on_turn=False, buys_left=1, seen="3d 4d",
        table=["9s 10s 2h Qs", "4c 5c 6c 7c"], rivals=[rival],
    )  # fmt: skip
    view = game.view()
    assert (view.seat, view.question, view.offer, view.on_turn) == (0, "buy", "Ks", 2)
    assert (view.contract, view.buys_left, view.discards) == (3, 1, ("3d", "4d", "Ks"))
    assert view.seats[1][:4] == (2, 4, 35, True)
    assert not view.seats[2].is_down
    assert "Ah" in game.view(1).hand
    while game.view(0).round == 0:
        game.play(game.suggest("plain"))
    assert game.rounds["contract"].tolist() == [3, 2, 3]


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"hand": "Kh Kh Kh", "offer": "Kh"}, "4 copies of Kh"),
        ({"hand": ""}, "the hand is empty"),
        ({"hand": FULL, "offer": "9h", "buys_left": 0}, "no buys are left"),
        ({"offer": "9h", "down": True}, "who is down may not buy"),
        ({"on_turn": False}, "give the card on offer"),
        ({"buys_left": 4}, "buys_left"),
        ({"table": ["9s 4d 5c"]}, "no set"),
        ({"table": ["9s"]}, "at least two"),
        ({"rivals": [{}] * 3}, "players is 3"),
        ({"rivals": [{"card": 3}]}, "did you mean 'cards'"),
        ({"rivals": [{"down": False}] * 2, "table": ["9s 9d 9c"]}, "nobody is down"),
        ({"contract": 16}, "16"),
        ({"hand": None}, "cards are text"),
        ({"contract": None}, "contract"),
        (
            {"hand": "5h", "contract": 1},
            "not down holds 15, 18, 21 or 24, and one more after.*--down",
        ),
        ({"hand": FULL + " Kd", "contract": 1}, "cannot hold 26 cards"),
        ({"hand": FULL, "contract": 1, "buys_left": 3}, "has 3 buys left holds 15, and one more"),
        ({"hand": FULL, "contract": 1, "buys_left": 1}, "has 1 buy left holds 21"),
        ({"hand": FULL, "contract": 1, "down": True}, "down holds at most 16"),
        ({"rivals": [{"cards": 17, "contract": 1}]}, "rival 1 cannot hold 17.*15, 18, 21 or 24"),
        ({"rivals": [{"cards": 3, "down": False, "contract": 1}]}, "rival 1 cannot hold 3"),
        ({"rivals": [{"cards": 3, "contract": 15}]}, "rival 1 cannot be down"),
        ({"rivals": [{"contract": 2}], "rules": {"advance": "everyone"}}, "advance=everyone"),
        (
            {
                "down": True,
                "rivals": [{"down": False}] * 2,
                "table": "9s 9d 9c | 8s 8d 8c | 7s 7d 7c",
            },
            "the table has 3 melds, but the contracts laid have 2",
        ),
    ],
)
def test_an_impossible_position_is_refused(facts, message):
    with pytest.raises(ts.InputError, match=message):
        position(**{"hand": "Kh 4d"} | facts)


def test_what_is_left_out_follows_from_the_hands():
    rivals = [{"cards": 18}, {"cards": 2}]
    me, bought, nearly_out = position(FULL[:56], 1, rivals=rivals).view().seats
    assert (me.cards, me.buys_left, bought.buys_left) == (19, 2, 2)
    assert (bought.is_down, nearly_out.is_down) == (False, True)
    assert position(FULL[:47], 1, rivals=[{"buys_left": 1}]).view().seats[1].cards == 21
