import pytest

from tresssim import InputError
from tresssim.tress.model.card_text import MAX_CARDS, parse_cards, parse_rank
from tresssim.tress.model.cards import ONE_DECK, card_name


def names(text):
    return " ".join(card_name(card) for card in parse_cards(text))


@pytest.mark.parametrize("card", ONE_DECK, ids=card_name)
def test_every_card_reads_in_any_case_and_order(card):
    for name in (card_name(card), card_name(card, signs=True)):
        rank, suit = name[:-1], name[-1]
        for text in (name, suit + rank, f"{rank} {suit}", f"{suit} {rank}"):
            assert parse_cards(text.upper()) == parse_cards(text.lower()) == (card,)
            assert parse_cards(f"{text},") == parse_cards([text]) == (card,)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("10h Th ♥10 10♡ 10♥️ ❤️10 １０Ｈ", " ".join(["10h"] * 7)),
        ("♤A ♢2 ♧3 ♠️4 ♦️5 ♣️6", "As 2d 3c 4s 5d 6c"),
        ("Knh sKn Dh D♠ Es cE DD r7 kl8", "Jh Js Qh Qs As Ac Qd 7d 8c"),
        ("ruter 7 spar ess KLØVER KONGE hjerter dame", "7d As Kc Qh"),
        ("sparess hjerter-to ruter7 knekt i spar", "As 2h 7d Js"),
        ("queen of hearts, Ten Of Clubs ace_of_spades", "Qh 10c As"),
        ("ruter 7 8 spar D 9 D h", "7d 8s 9d Qh"),
        ("5h,6h; 7h\r\n8h\t9h\u00a0Jh,", "5h 6h 7h 8h 9h Jh"),
        ("10♥J♥Q♥ ♠2♠3", "10h Jh Qh 2s 3s"),
        ("['5h', \"6h\"]", "5h 6h"),
        ("joker JK 🃏 🂡 🂻 🃍 🃞", "JK JK JK As Jh Qd Kc"),
        (["ruter 7", "5h 6h"], "7d 5h 6h"),
        ("spar ess og hjerter konge", "As Kh"),
        ("ace of spades and king of hearts", "As Kh"),
        ("5h, 6h, and 7h & 8h+9h", "5h 6h 7h 8h 9h"),
        ("5h-6h-7h 5♠–6♠–JK–8♠ 9c-9d", "5h 6h 7h 5s 6s JK 8s 9c 9d"),
        ("ace-of-spades 10-h", "As 10h"),
        ("", ""),
    ],
)
def test_spellings(text, meant):
    assert names(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7k", "ambiguous: K is the king"),
        ("AK", "ambiguous"),
        ("1h", "ambiguous: write A for the ace, or 10"),
        ("5h D", "'D' alone is ambiguous"),
        ("hjerter 5 6 7", "'6' is not a card: it has no suit"),
        ("ruter, 7", "it has no rank"),
        ("queen of harts", "did you mean 'hearts'"),
        ("aces", "not a card"),
        ("5h-8h", "ambiguous: write out each card"),
        ("5♥–8♥", "ambiguous: write out each card"),
        ("5-6-7h", "not a card"),
        ("11h", "not a card"),
        ([5], "cards are text"),
        (None, "cards are text"),
        (b"5h", "cards are text"),
        ("5h " * (MAX_CARDS + 1), "the limit is 220"),
        ("5h " * 10**6, "the limit is 10,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize("text", [True, 2.5, "-2", "1 0", "", None, 14])
def test_what_is_not_a_rank(text):
    with pytest.raises(InputError, match="not a rank"):
        parse_rank(text)
