import math
from pathlib import Path

import pytest

import tresssim
from tests.publish.checks import placeholders
from tresssim import InputError
from tresssim.text.language import Language

EN, NB = Language("en"), Language("nb")
WORDINGS = sorted(path.parent for path in Path(tresssim.__file__).parent.rglob("en.toml"))


def spaced(text):
    return text.replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("method", "values", "english", "norwegian"),
    [
        ("number", (1234567.891, 1), "1,234,567.9", "1 234 567,9"),
        ("number", (-0.001, 1), "0.0", "0,0"),
        ("number", (math.nan,), "–", "–"),
        ("percent", (0.125,), "12.5%", "12,5 %"),
        ("percent", (0.07,), "7%", "7 %"),
        ("one_in", (0.375812,), "1 in 2.66", "1 av 2,66"),
        ("mean", (16.8634, 16.81, 16.92), "16.9", "16,9"),
        ("amount", (2_000_000, "games"), "two million games", "to millioner partier"),
        ("amount", (1_004_000, "games"), "about a million games", "rundt en million partier"),
        ("amount", (350_007, "games"), "about 350,000 games", "rundt 350 000 partier"),
        ("amount", (1, "games"), "1 game", "1 parti"),
        ("duration", (123,), "2 hours and 5 minutes", "2 timer og 5 minutter"),
        ("mean", (16.8634, 13.1, 20.2), "17", "17"),
        ("share", (0.334, 0.29, 0.38), "33%", "33 %"),
        ("share", (0.0003, 0.0001, 0.002), "0.03%", "0,03 %"),
        ("share", (0.9998, 0.9996, 0.9999), "99.98%", "99,98 %"),
        ("share", (0, 0, 0.0131), "under 2%", "under 2 %"),
        ("count", (1, "rounds"), "1 round", "1 runde"),
        ("count", (2500, "rounds"), "2,500 rounds", "2 500 runder"),
    ],
)
def test_numbers(method, values, english, norwegian):
    assert spaced(getattr(EN, method)(*values)) == english
    assert spaced(getattr(NB, method)(*values)) == norwegian


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        ((17.32, 17.26, 17.38), "17.3"),
        ((17.32, 17.1, 17.5), "17.3 (17.1 to 17.5)"),
        ((391.2, 390.9, 391.6), "391"),
        ((2.0, 0.0, 4.4), "2.0 (0.0 to 4.4)"),
    ],
)
def test_an_interval_is_given_only_if_it_says_more_than_rounding_does(estimate, text):
    assert EN.mean(*estimate, interval=True) == text


def test_an_unknown_language_is_named():
    with pytest.raises(InputError, match="unknown language 'sv'"):
        Language("sv")


@pytest.mark.parametrize("folder", WORDINGS, ids=lambda folder: "/".join(folder.parts[-4:]))
def test_both_languages_have_the_same_sentences_with_the_same_values(folder):
    english, norwegian = placeholders(folder)
    # Refusals, and the names and cells of tables, are English already.
    for wording in (english, norwegian):
        for key in [
            key for key in wording if key.startswith(("refused.", "column.", "cell.", "meaning."))
        ]:
            del wording[key]
    assert english == norwegian
