"""What you need to write a bot of your own. See docs/how-to/own-bot.md."""

from tresssim.jit.user_code import register_jitable
from tresssim.tress.bridge.bots import OwnBot as Bot
from tresssim.tress.bridge.bots import View
from tresssim.tress.model.cards import SUIT_STRIDE

__all__ = ["Bot", "View", "rank", "suit"]


@register_jitable  # type: ignore[untyped-decorator]
def rank(card: int) -> int:
    """1 for an ace up to 13 for a king; 14 for a joker."""
    return card % SUIT_STRIDE + 1


@register_jitable  # type: ignore[untyped-decorator]
def suit(card: int) -> int:
    """0 for spades, 1 for hearts, 2 for diamonds and 3 for clubs."""
    return card // SUIT_STRIDE
