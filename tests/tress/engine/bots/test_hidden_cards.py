"""Changing cards that a player cannot see never changes that player's move."""

import random

import pytest

import tresssim as ts
from tests.tress.engine.stacked import stacked_events
from tresssim.tress.engine.rule_record import make_rule_record
from tresssim.tress.model.codes import Action
from tresssim.tress.model.rules import full_deck

HIDDEN = (Action.DEAL, Action.DRAW, Action.PENALTY)
WATCHED = 0


def as_seen(events):
    """The round from the watched seat: others' draws are face down."""
    return [
        (seat, action, None if action in HIDDEN and seat != WATCHED else card, meld, value)
        for _, _, seat, action, card, meld, value in events.tolist()
        if action != Action.SCORE
    ]


def unseen_positions(events, order):
    """Where in the deck the cards lie that the watched seat never gets to see."""
    from_stock = [e for e in events.tolist() if e[3] in (*HIDDEN, Action.TURN_UP)]
    shown = {(e[2], e[4]) for e in events.tolist() if e[3] not in HIDDEN}
    return [
        position
        for position in range(len(order))
        if position >= len(from_stock)
        or (
            from_stock[position][2] not in (WATCHED, -1)
            and (from_stock[position][2], order[position]) not in shown
        )
    ]


@pytest.mark.parametrize(
    "bot", ["casual", "plain", "steady", "sharp", "adept", "sharp:hoard=1:evade=2:hold_back=1"]
)
def test_hidden_cards_never_change_a_move(bot):
    shuffler = random.Random(7)
    own_moves = 0
    for contract in [*range(1, 16)] * 4:
        # With one possible buyer at a time, no lot can hide whose choice a buy was.
        rules = ts.Rules(
            players=2, head_start=[contract] * 2, buy_priority="turn_order", lay_down="free"
        )
        record = make_rule_record(rules, rules.ladder)
        order = shuffler.sample(full_deck(rules), 156)
        events = stacked_events(record, [bot, "plain"], order)
        hidden = unseen_positions(events, order)
        changed = list(order)
        for position, source in zip(hidden, shuffler.sample(hidden, len(hidden)), strict=True):
            changed[position] = order[source]
        others = stacked_events(record, [bot, "plain"], changed)
        for first, second in zip(as_seen(events), as_seen(others), strict=False):
            if first != second:
                # The opponent holds other cards, so it may play differently, and only it may.
                assert any(
                    seat != WATCHED and action not in HIDDEN for seat, action, *_ in (first, second)
                )
                break
            own_moves += first[0] == WATCHED and first[1] not in HIDDEN
    assert own_moves > 150
