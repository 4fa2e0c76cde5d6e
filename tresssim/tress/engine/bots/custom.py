"""Putting a question to a user's own bot."""

from tresssim.jit import helper
from tresssim.jit.intrinsics import call_address
from tresssim.jit.streams import random_fraction
from tresssim.tress.engine.bots.showing import show
from tresssim.tress.engine.hand import held_cards
from tresssim.tress.engine.player import OwnFunction, Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.table import Table


class CardNotHeldError(Exception):
    """The bot chose to discard a card that it does not hold."""


@helper
def ask(
    function: OwnFunction, me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool
) -> int:
    view = me.shown
    show(view, function.reads, me, table, rules, card)
    view.is_free = is_free
    view.random = random_fraction(me.stream)
    me.is_being_asked = True
    me.answer = call_address(function.address, view, card)
    if function.address == me.style.ask_discard.address and not _holds(me, me.answer):
        raise CardNotHeldError
    me.is_being_asked = False
    return me.answer


@helper
def _holds(me: Player, card: int) -> bool:
    return 0 <= card < 63 and held_cards(me.hand) >> card & 1 != 0
