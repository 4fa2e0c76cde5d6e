from fractions import Fraction

import pytest

from tresssim import Rules, dealt_by_wilds, dealt_distances, exact_odds
from tresssim.tress.exact import counting

pytestmark = pytest.mark.usefixtures("empty_cache")

ONE_DECK = Rules(decks=1)
FIVE_ALIKE = Fraction(672, 2_598_960)


@pytest.fixture
def counts(monkeypatch):
    """The questions that had to be counted."""
    asked, count = [], counting.count
    monkeypatch.setattr(counting, "count", lambda *given: asked.append(given[0]) or count(*given))
    return asked


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_one_count_serves_smaller_hands_wilds_and_other_players(counts):
    dealt_distances(ONE_DECK, contracts="set5", cards=9, method="exact")
    dealt_by_wilds(ONE_DECK, contracts="set5", cards=7)
    assert exact_odds("set5", ONE_DECK.replace(players=2, max_buys=0), cards=5) == FIVE_ALIKE
    assert len(counts) == 1


def test_a_larger_hand_other_rules_or_other_code_is_counted_anew(counts, monkeypatch):
    exact_odds("set5", ONE_DECK, cards=5)
    exact_odds("set5", ONE_DECK, cards=6)
    assert exact_odds("set5", ONE_DECK.replace(max_wilds=1), cards=5) < FIVE_ALIKE
    monkeypatch.setattr(counting, "_CODE", "another version")
    exact_odds("set5", ONE_DECK, cards=5)
    assert len(counts) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[:-9],
        lambda text: text.replace(b"48", b"49"),
        lambda text: b"\xff\x00" * 50,
    ],
)
def test_a_damaged_count_is_made_again_and_mended(empty_cache, counts, damage):
    exact_odds("set5", ONE_DECK, cards=5)
    (path,) = files_in(empty_cache)
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert exact_odds("set5", ONE_DECK, cards=5) == FIVE_ALIKE
    assert len(counts) == 2


def test_a_renamed_count_is_not_believed(empty_cache):
    exact_odds("set5", ONE_DECK, cards=5)
    (path,) = files_in(empty_cache)
    path.rename(path.with_name(path.name.replace("cards-5", "cards-7")))
    assert exact_odds("set5", ONE_DECK, cards=7) == Fraction(609_760, 133_784_560)


def test_counting_needs_no_cache(empty_cache):
    (empty_cache / "exact").write_text("a file where the folder should be")
    assert exact_odds("set5", ONE_DECK, cards=5) == FIVE_ALIKE
