"""Cards as small integers: 16 × suit + rank, so that a set of cards is one 64-bit mask."""

SUIT_STRIDE = 16
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_LETTERS = "shdc"
SUIT_SIGNS = "♠♥♦♣"
ACE = 0
JOKER_RANK = 13
JOKER = 3 * SUIT_STRIDE + JOKER_RANK
NO_CARD = -1

Card = int


def make_card(rank: int, suit: int) -> Card:
    return suit * SUIT_STRIDE + rank


def rank_of(card: Card) -> int:
    return card % SUIT_STRIDE


def suit_of(card: Card) -> int:
    return card // SUIT_STRIDE


ONE_DECK = tuple(make_card(rank, suit) for suit in range(4) for rank in range(len(RANKS)))


def card_name(card: Card, *, signs: bool = False) -> str:
    """
    >>> card_name(make_card(9, 1)), card_name(make_card(ACE, 0), signs=True)
    ('10h', 'A♠')
    """
    if card == JOKER:
        return "JK"
    return RANKS[rank_of(card)] + (SUIT_SIGNS if signs else SUIT_LETTERS)[suit_of(card)]
