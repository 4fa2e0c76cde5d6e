"""Melds on the table read the same wherever they are given."""

from random import Random

import pytest

import tresssim as ts
from tresssim.tress.model.cards import JOKER, ONE_DECK
from tresssim.tress.model.meld_text import read_table, show_meld, write_melds
from tresssim.tress.model.melds import Meld

JOKERS = ts.Rules(jokers=4)


def by_every_reader(text):
    """The table as `best_melds`, a position and `advise` each took it."""
    known = {"table": [text], "down": True}
    return {
        *ts.best_melds("Kh Kd", "tress", JOKERS, table=[text]).table,
        *map(str, ts.Game.from_position("Kh Kd", "tress", JOKERS, **known).view().melds),
        ts.advise("Kh Kd", "tress", JOKERS, deals=2, **known).attrs["assumed"].split("Table: ")[1],
    }


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("JK 9h 8h 7h", "7♥ 8♥ 9♥ JK=10♥"),
        ("7h 8h 9h JK", "7♥ 8♥ 9♥ JK=10♥"),
        ("9h 8h 7h JK", "JK=6♥ 7♥ 8♥ 9♥"),
        ("8h JK=10h 7h 9h", "7♥ 8♥ 9♥ JK=10♥"),
        ("Ah Kh Qh Jh", "J♥ Q♥ K♥ A♥"),
        ("5s; 4s; 3s; 2s", "2♠ 3♠ 4♠ 5♠"),
        ("2h=6s 2c 2d 9s", "2♥=6♠ 2♣=7♠ 2♦=8♠ 9♠"),
        ("2h=Qs 2c 2d 9s", "9♠ 2♦=10♠ 2♣=J♠ 2♥=Q♠"),
        ("2h=9 2c 2d 9s", "2♥=9 2♣=9 2♦=9 9♠"),
        ("2h 2c 9s", "2♥=9 2♣=9 9♠"),  # the game has no run of three
        ("2h=K 2h 2c", "2♥=K 2♥=K 2♣=K"),
    ],
)
def test_a_meld_reads_one_way(text, read):
    assert by_every_reader(text) == {read}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("2h 2c 2d 9s", "'2h=9 2c=9 2d=9 9s', '2h=6s 2c=7s 2d=8s 9s' or '9s 2d=10s 2c=Js 2h=Qs'"),
        ("2h 2h 2c", "'2h=A 2h=A 2c=A', '2h=2 2h=2 2c=2' or '2h=3 2h=3 2c=3', among others"),
        ("8h 7h 9h JK", "'JK=6h 7h 8h 9h' or '7h 8h 9h JK=10h'"),
    ],
)
def test_a_meld_with_two_readings_is_refused_with_both(text, readings):
    for ask in (ts.can_go_out, ts.best_melds, ts.advise, ts.Game.from_position):
        with pytest.raises(ts.InputError, match=readings):
            ask("Kh Kd Kc", "tress", JOKERS, table=[text])


def test_a_run_from_high_to_low_is_built_on_at_its_true_ends(cli):
    table = ["--table", "JK 9h 8h 7h", "--table", "4s 4d 4c"]
    told = cli("advise", "Jh Kd", "--rules", "knakk", "--contract", "2", "--down", *table).out
    assert "empties your hand" in told
    assert "Table: 7♥ 8♥ 9♥ JK=10♥ | 4♠ 4♦ 4♣" in told
    game = ts.Game.from_position("JK 9h 8h 7h Jh Kd", "flush", JOKERS)
    game.play("lay down JK 9h 8h 7h")
    assert "build Jh on 0 high" in game.legal_moves()


def test_what_is_written_reads_back():
    random, rules = Random(1), ts.Rules(jokers=4, ace="wrap", ladder="set2 + run3")
    for _ in range(200):
        suit, rank = random.choice([None, 0, 1, 2, 3]), random.randrange(13)
        meld = Meld((0,) * random.randint(3, 6), rank, suit)
        real = meld.places if suit is not None else random.choices(ONE_DECK[rank::13], k=4)
        meld = meld._replace(cards=tuple(random.choice([card, JOKER, 1]) for card in real))
        [read] = read_table(write_melds([meld], rules), rules, [])
        assert show_meld(read) == show_meld(meld)
