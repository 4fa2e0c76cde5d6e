"""The view of a compiled bot of one's own: what it shows, and that nothing it reads is skipped."""

import numpy as np
import pytest
from numba import njit

import tresssim as ts
from tests.tress.engine.bots import view_bots
from tresssim.jit.records import new_record
from tresssim.jit.user_code import fields_read
from tresssim.tress.bridge.bots import parts_read
from tresssim.tress.bridge.games import log_games, start_game
from tresssim.tress.engine.bots import view as parts
from tresssim.tress.engine.bots.view import ShownRules, write_shown_rules
from tresssim.tress.model.bots import parse_bot
from tresssim.tress.model.cards import make_card
from tresssim.tress.model.codes import DISCARD, Action
from tresssim.tress.model.moves import Kind, Move


@njit
def is_useful(card, view):
    return view.helps[card]


def renames_the_card(view, card):
    card = view.hand[0]
    return view.helps[card]


def renames_the_view(view, card):
    seen = view
    return seen.helps[card]


def keeps_the_table(view, card):
    helps = view.helps
    return helps[card] and helps[card + 1]


@pytest.mark.parametrize(
    ("buy", "read"),
    [
        (lambda view, card: view.distance > 2, 0),
        (lambda view, card: view.helps[card] or view.wild[card], parts.HELPS_OFFERED | parts.WILD),
        (lambda view, card: is_useful(card, view), parts.HELPS_OFFERED),
        (lambda view, card: is_useful(card + 1, view), parts.HELPS),
        (lambda view, card: view.helps.sum() < view.rules.decks, parts.HELPS | parts.RULES),
        (renames_the_card, parts.HAND | parts.HELPS),
        (keeps_the_table, parts.HELPS),
        (renames_the_view, parts.EVERYTHING),
        (lambda view, card: view["helps"][card], parts.EVERYTHING),
        (lambda view, card: (lambda: view.spare[card])(), parts.EVERYTHING),
    ],
)
def test_the_parts_that_a_function_reads(buy, read):
    assert parts_read(fields_read(buy, number_at=1)) == read


SPARING, READING = (f"{view_bots.__name__}:{name}" for name in ("sparing", "reading"))
SHORT = ts.Rules(ladder="2 set3; set3 + run4; 2 set3 + run4", hand_size=10)


@pytest.mark.parametrize("options", [{}, {"max_wilds": "half", "jokers": 6}])
def test_a_bot_plays_the_same_however_much_it_is_shown(options):
    assert parts_read(fields_read(view_bots.reading.discard)) == parts.EVERYTHING
    lean, full = (
        log_games(SHORT.replace(**options), [parse_bot(bot)] * 3, seed=1, first=0, count=20)[2]
        for bot in (SPARING, READING)
    )
    assert lean.tolist() == full.tolist()


def test_the_view_has_the_melds_the_discards_and_the_pickups():
    rules, bot = SHORT.replace(free_discard=True, swap_wilds=True), parse_bot(READING)
    live, met = start_game(rules, seed=1, game=0), np.zeros(3, int)
    while not live.is_over:
        step, seat, events = live.step, live.seat, live.round_events()
        melds, discards = live.table.melds(), live.table.discards()
        live.play(Move(Kind.AS_BOT, bot=bot))
        if step != DISCARD:
            continue
        view = live.state.players[seat].shown
        assert tuple(view.discards[: view.discard_count]) == discards
        assert view.melds == len(melds)
        for number, meld in enumerate(melds):
            assert tuple(view.meld_cards[number][: view.meld_size[number]]) == meld.cards
            assert view.meld_owner[number] == meld.owner
            assert view.meld_is_run[number] == (meld.suit is not None)
            assert view.meld_start[number] == make_card(meld.rank, meld.suit or 0)
        for other in range(rules.players):
            own = events[events["seat"] == other]
            bought, taken = (own["card"][own["action"] == a] for a in (Action.BUY, Action.TAKE))
            assert list(view.seat_bought[other][: view.seat_buys[other]]) == list(bought)
            assert list(view.seat_taken[other]) == list(np.bincount(taken, minlength=64))
            assert view.seat_buys_left[other] == 3 - len(bought)
            met += len(melds), len(bought), len(taken)
        assert list(view.rules.sets[3][:3]) == [3, 3, 0]
        assert view.rules.swap_wilds
    assert met.all()


def test_every_option_is_shown():
    def shown(**change):
        record = new_record(ShownRules)
        write_shown_rules(record, SHORT.replace(**change))
        return record.tobytes()

    in_other_fields = {
        "players",
        "wild_rank",
        "points",
        "joker_points",
        "turn_seconds",
        "deal_seconds",
    }
    values = {
        "ladder": "par; par; par",
        "max_wilds": "half",
        "ace": "wrap",
        "buy_priority": "turn_order",
        "lay_down": "free",
        "last_round": "contract_only",
        "advance": "everyone",
        "winner": "fewest_points",
        "starter": "fixed",
        "max_reshuffles": 0,
        **dict.fromkeys(["head_start", "dealt_wilds", "hand_sizes", "buy_limits"], (1, 2, 1)),
    }
    for name in set(ts.Rules.model_fields) - in_other_fields:
        usual = getattr(SHORT, name)
        if name not in values:
            values[name] = not usual if isinstance(usual, bool) else usual + 1
        assert shown(**{name: values[name]}) != shown(), name
