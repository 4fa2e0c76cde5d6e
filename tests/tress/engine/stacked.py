"""Single rounds from a deck in a chosen order."""

from collections import Counter

from tresssim.tress.bridge.games import run_engine
from tresssim.tress.engine.rule_record import make_rule_record
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.card_text import parse_cards
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.codes import Action
from tresssim.tress.model.rules import as_rules, full_deck


def stacked_events(record, bots, order, rules=None):
    """The events of a round in which the cards come in this order, and there are no others."""
    record.stacked, record.max_rounds = True, 1
    record.deck.count = len(order)
    record.deck.cards[: len(order)] = order[::-1]
    bots = seat_bots(bots, record.players)
    return run_engine(as_rules(rules), record, bots, 1, 0, 1, logged=True)[2]


def play_stacked(rules, hands, turned_up, stock, *, bots="plain", whole_deck=True):
    """The moves of each turn, as text: {1: ["0 draw 5h", ...], ...}."""
    order = list(parse_cards(" ".join([*hands, turned_up, stock])))
    if whole_deck:
        order += (Counter(full_deck(rules)) - Counter(order)).elements()
    turns = {}
    for event in stacked_events(make_rule_record(rules, rules.ladder), bots, order, rules):
        if event["card"] >= 0:
            action = Action(event["action"]).name.lower()
            move = f"{event['seat']} {action} {card_name(event['card'])}"
            turns.setdefault(int(event["turn"]), []).append(move)
    return turns
