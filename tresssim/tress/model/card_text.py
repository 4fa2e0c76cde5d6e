"""Cards as text: read in English and Norwegian, and written for people."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress

from tresssim.inputs.errors import InputError, nearest, shown
from tresssim.inputs.text import MAX_TEXT, folded, name_key, parse_list
from tresssim.tress.model.cards import (
    JOKER,
    ONE_DECK,
    RANKS,
    SUIT_LETTERS,
    SUIT_SIGNS,
    Card,
    card_name,
    make_card,
    suit_of,
)
from tresssim.tress.model.limits import MAX_DECKS, MAX_JOKERS

Cards = str | Iterable[str]

MAX_CARDS = MAX_DECKS * len(ONE_DECK) + MAX_JOKERS


def _numbered(*spellings: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(spellings) for word in words.split()}


_SHORT_RANKS = _numbered("a e", *"23456789", "10 t", "j kn", "q d", "k")
_RANK_WORDS = _numbered(
    "ace ess",
    "two deuce to toer",
    "three tre treer",
    "four fire firer",
    "five fem femmer",
    "six seks sekser",
    "seven sju syv sjuer syver",
    "eight åtte åtter atte",
    "nine ni nier",
    "ten ti tier",
    "jack knave knekt",
    "queen dame dronning",
    "king konge",
)
_SUIT_LETTERS = _numbered("s", "h", "d r", "c kl")
_SUIT_WORDS = _numbered(
    "♠ spades spade spar",
    "♥ hearts heart hjerter hjerte",
    "♦ diamonds diamond ruter",
    "♣ clubs club kløver klover kloever",
)
_RANKS = _SHORT_RANKS | _RANK_WORDS
_SUITS = _SUIT_LETTERS | _SUIT_WORDS
_JOKERS = ("jk", "joker", "🃏", "🃟", "🂿")
_BETWEEN_CARDS = r"[,;&+\r\n]|\b(?:and|og|och)\b"
_SIGNS = str.maketrans("♤♡❤♢◆◇♧", "♠♥♥♦♦♦♣")
_AS_SIGNS = str.maketrans(SUIT_LETTERS, SUIT_SIGNS)
# Unicode's playing cards, which have a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A1 + 16 * suit + rank + (rank > 10)): make_card(rank, suit)
    for suit in range(4)
    for rank in range(len(RANKS))
}
_NAMES = {card: card_name(card) for card in (*ONE_DECK, JOKER)}
_WHOLE_CARDS = dict.fromkeys(_JOKERS, JOKER) | _PICTURES
# The usual spellings, which are looked up at once when a hand has no others.
_USUAL = {"JK": JOKER, "jk": JOKER, "joker": JOKER} | {
    cased(word): make_card(rank, suit)
    for rank, name in (*enumerate(RANKS), (RANKS.index("10"), "T"))
    for suit, marks in enumerate(zip(SUIT_LETTERS, SUIT_SIGNS, strict=True))
    for word in (name + marks[0], name + marks[1], marks[1] + name)
    for cased in (str, str.lower, str.upper)
}


def parse_rank(text: object) -> int:
    """
    >>> [RANKS[parse_rank(text)] for text in ("t", "Kn", "ess", 7)]
    ['10', 'J', 'A', '7']
    """
    rank = _RANKS.get(folded(text) if isinstance(text, str) else name_key(text))
    if rank is None:
        raise InputError(f"{shown(text)} is not a rank: write one of {', '.join(RANKS)}")
    return rank


def parse_cards(text: Cards) -> tuple[Card, ...]:
    """
    >>> parse_cards("10h Th ♥10, hjerter ti; ten of hearts") == (make_card(9, 1),) * 5
    True
    """
    words = text.split() if isinstance(text, str) and len(text) <= MAX_TEXT else text
    if isinstance(words, list | tuple) and len(words) <= MAX_CARDS:
        with suppress(KeyError, TypeError):
            return tuple(map(_USUAL.__getitem__, words))
    return _read_any_spelling(text)


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"name one card, not {shown(text)}")
    return cards[0]


def _read_any_spelling(text: Cards) -> tuple[Card, ...]:
    cards: list[Card] = []
    for piece in _pieces(text):
        for group in re.split(_BETWEEN_CARDS, folded(piece).translate(_SIGNS)):
            cards += _read_words(re.findall(r"[^\s\[\]()\"']+", group))
        if len(cards) > MAX_CARDS:
            raise InputError(f"there are too many cards: the limit is {MAX_CARDS}")
    return tuple(cards)


def _pieces(text: object) -> Iterator[str]:
    listed = isinstance(text, Iterable) and not isinstance(text, str | bytes | Mapping | Set)
    for piece in parse_list(text) if listed else [text]:
        if not isinstance(piece, str):
            raise InputError(
                f"cards are text such as '10h Ks', or a list of it, not {shown(piece)}"
            )
        yield piece


def _read_words(words: list[str]) -> Iterator[Card]:
    """Read words that are each a card, or half of one that the next word completes."""
    remaining = iter(words)
    for word in remaining:
        if word not in _RANKS and word not in _SUITS:
            yield from _read_word(word)
            continue
        other = next(remaining, "")
        if other in ("of", "i"):
            other = next(remaining, "")
        card = _from_halves(word, other)
        if card is None:
            raise _half_a_card(word, other)
        yield card


def _read_word(word: str) -> list[Card]:
    if word in _WHOLE_CARDS:
        return [_WHOLE_CARDS[word]]
    if chain := _read_chain(word):
        return chain
    if len(re.findall("[♠♥♦♣]", word)) > 1:  # run together: 10♥J♥Q♥
        return list(_read_words(re.findall("[♠♥♦♣]|[^♠♥♦♣]+", word)))
    for first, second in _cuts(word):
        # A spelt-out rank takes no suit letter, lest "aces" be read as the ace of spades.
        plural = first in _RANK_WORDS and second in _SUIT_LETTERS
        card = None if plural else _from_halves(first, second)
        if card is not None:
            return [card]
    raise _not_a_card(word)


def _read_chain(word: str) -> list[Card]:
    """Cards with dashes between them, or nothing if the word is not that."""
    links = re.split("[-‐–—]", word)
    if len(links) < 2:
        return []
    try:
        cards = [card for link in links for card in _read_word(link)]
    except InputError:
        return []
    first, last = cards[0], cards[-1]
    could_be_range = suit_of(first) == suit_of(last) and abs(first - last) > 1
    if len(cards) == 2 and JOKER not in cards and could_be_range:
        raise InputError(f"{shown(word)} is ambiguous: write out each card, as in 5h-6h-7h")
    return cards


def _cuts(word: str) -> list[tuple[str, str]]:
    halves = re.split("[-_]of[-_]|[-_]", word)
    if len(halves) == 2:
        return [(halves[0], halves[1])]
    return [(word[:cut], word[cut:]) for cut in range(1, min(len(word), 12))]


def _from_halves(first: str, second: str) -> Card | None:
    # Only D is both a rank and a suit, and DD is the queen of diamonds either way round.
    for rank, suit in ((first, second), (second, first)):
        if rank in _RANKS and suit in _SUITS:
            return make_card(_RANKS[rank], _SUITS[suit])
    return None


def _half_a_card(word: str, other: str) -> InputError:
    if word == "d":
        return InputError(
            "'D' alone is ambiguous: write a suit with it for a queen (Dh), "
            "or a rank for a diamond (7d)"
        )
    if other and other not in _RANKS and other not in _SUITS and len(other) > 3:
        return _not_a_card(other, written=f"{word} {other}")
    missing = "suit" if word in _RANKS else "rank"
    return InputError(f"{shown(word)} is not a card: it has no {missing}")


def _not_a_card(word: str, written: str = "") -> InputError:
    for halves in _cuts(word):
        for half, other in (halves, halves[::-1]):
            if half == "k" and other in _RANKS:
                return InputError(
                    f"{shown(word)} is ambiguous: K is the king; "
                    f"for kløver write {other.upper()}c or 'kløver {other.upper()}'"
                )
            if half == "1" and other in _SUITS:
                return InputError(f"{shown(word)} is ambiguous: write A for the ace, or 10")
    guess = nearest(word, [*_RANK_WORDS, *_SUIT_WORDS, "joker"]) if len(word) > 3 else None
    hint = (
        f"did you mean {guess!r}?" if guess else "write a rank and a suit, as in 10h or 'ruter 7'"
    )
    return InputError(f"{shown(written or word)} is not a card: {hint}")


def names_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([_NAMES[card] for card in cards])


def with_sign(name: str) -> str:
    return name.translate(_AS_SIGNS)


def listed(names: Iterable[str]) -> str:
    """
    >>> listed(["Ks", "JK", "10h", "As"])
    'A♠ 10♥ K♠ JK'
    """
    return " ".join(map(with_sign, by_rank(names)))


def by_rank(names: Iterable[str]) -> list[str]:
    return sorted(names, key=_rank_and_suit)


def in_place(name: str | None, stands_for: str) -> str:
    """Write a place of a meld.

    >>> in_place("Ks", "K"), in_place("2c", "7h"), in_place(None, "K")
    ('K♠', '2♣=7♥', '[K]')
    """
    if name is None:
        return f"[{with_sign(stands_for)}]"
    return with_sign(name if stands_for in (name, name[:-1]) else f"{name}={stands_for}")


def _rank_and_suit(name: str) -> tuple[int, int]:
    if name == "JK":
        return len(RANKS), 0
    return RANKS.index(name[:-1]), SUIT_LETTERS.index(name[-1])
