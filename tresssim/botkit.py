"""What you need to write a bot of your own. See docs/how-to/own-bot.md."""

from tresssim.inputs.docstrings import documented
from tresssim.jit.user_code import register_jitable
from tresssim.tress.bridge.bots import OwnBot as Bot
from tresssim.tress.bridge.bots import View
from tresssim.tress.model.cards import SUIT_STRIDE

__all__ = ["Bot", "View", "rank", "suit"]


@register_jitable  # type: ignore[untyped-decorator]
@documented
def rank(card: int) -> int:
    """Give the rank of a card in a bot's view.

    Parameters
    ----------
    card : int
        The card.

    Returns
    -------
    int
        1 for an ace up to 13 for a king, and 14 for a joker.

    Examples
    --------
    >>> ts.botkit.rank(28)  # the king of hearts
    13
    """
    return card % SUIT_STRIDE + 1


@register_jitable  # type: ignore[untyped-decorator]
@documented
def suit(card: int) -> int:
    """Give the suit of a card in a bot's view.

    Parameters
    ----------
    card : int
        The card.

    Returns
    -------
    int
        0 for spades, 1 for hearts, 2 for diamonds and 3 for clubs.

    Examples
    --------
    >>> ts.botkit.suit(28)  # the king of hearts
    1
    """
    return card // SUIT_STRIDE
