import pytest

from tresssim import InputError, Rules
from tresssim.tress.model.contract_text import parse_contract, parse_ladder
from tresssim.tress.model.contracts import (
    FAMILY_LADDER,
    MELD_SIZES,
    Contract,
    MeldShape,
    contract_name,
)


@pytest.mark.parametrize("contract", FAMILY_LADDER, ids=str)
def test_both_printed_forms_read_back(contract):
    assert parse_contract(str(contract)) == parse_contract(contract.name.upper()) == contract


@pytest.mark.parametrize(
    "text",
    [
        "2 TRESS, 1 FLUSH",
        "2 sets of 3 + run of 4",
        "to tresser og én flush",
        "flush tress tress",
        "2 tress 1 flush.",
        "2xtress & 1×flush",
        "tress x2, flush",
        "two sets of three and a run of four cards",
        "2 three of a kind, and one 4-card run",
        "2 three-of-a-kind; run 4",
        "2*set3+run4",
        "2 sett på 3 og rekke på 4",
        "tre like, 3 like\nflush",
    ],
)
def test_spellings_of_contract_three(text):
    assert parse_contract(text) == FAMILY_LADDER[2]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tress og flush", "set3 + run4"),
        ("7 par", " + ".join(["set2"] * 7)),
        ("tress 2 flush", "set3 + run4 + run4"),
        ("flush of 5", "run5"),
        ("set 4 run 13", "set4 + run13"),
        ("four of a kind", "set4"),
        ("2 set6", "set6 + set6"),
        ("1 tress og 1 serie", "set3 + run4"),
        ("to straight flush", "run4 + run4"),
        ("3 triss", "set3 + set3 + set3"),
        ("2 stegar i 4", "run4 + run4"),
        ("4 på rad", "run4"),
        ("to fem på rad i samme farge", "run5 + run5"),
        ("five in a row", "run5"),
        ("2 tríos", "set3 + set3"),
        ("1 escala y 1 trío", "set3 + run4"),
        ("Un trío y dos escaleras.", "set3 + run4 + run4"),
        ("tres tercias", "set3 + set3 + set3"),
        ("Escala Real", "run13"),
        ("una escalera de 7 cartas", "run7"),
        ("2 triplets", "set3 + set3"),
        ("two sets of three of a kind and a run of four", "set3 + set3 + run4"),
        ("1 color run of 6 + 1 set of 2", "set2 + run6"),
        ("två trissar och en stege på 4", "set3 + set3 + run4"),
        ("run of 7 of the same suit + straight flush of 5", "run5 + run7"),
    ],
)
def test_other_contracts(text, meant):
    assert str(parse_contract(text)) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 sets + 1 run", "ambiguous: give the size, as in 'sets of 3'"),
        ("2 tres", "did you mean 'tress'"),
        ("tres flush", "did you mean 'tress'"),
        ("2 fours", "ambiguous: give the size, as in 'run of 4'"),
        ("escala sucia", "a run is always in one suit"),
        ("escala de color", "not collected by colour"),
        ("escala 5", "not a meld"),
        ("flush 5", "not a meld"),
        ("2 stegar", "ambiguous: give the size"),
        ("7 cards of one color", "not collected by colour"),
        ("run of 7 in one colour", "not collected by colour"),
        ("7 kort i samme farge", "not collected by colour or suit"),
        ("set of 3 in one suit", "not collected by colour or suit"),
        ("run of 7 in any suit", "a run is always in one suit"),
        ("-1 tress", "not a meld"),
        ("2.5 tress", "not a meld"),
        ("0 tress, flush", "from 1 to 8"),
        ("999999999999 par", "from 1 to 8"),
        ("5 par, 4 tress", "1 to 8 melds, not 9"),
        ("run2", "a run has 3 to 13 cards"),
        ("", "names no meld"),
        (None, "text or a number"),
        (16, "from 1 to 15"),
        ("0", "from 1 to 15"),
        (True, "from 1 to 15"),
        (2.5, "from 1 to 15"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rules().contract(text)


@pytest.mark.parametrize(
    "ladder",
    [
        "3 tress; 2 tress, flush",
        "3 tress\r\n2 tress, flush\r\n",
        '["3 tress", "2 tress, flush"]',
        "1,3",
        [1, "2 tress og flush"],
    ],
)
def test_ladders(ladder):
    assert parse_ladder(ladder) == (FAMILY_LADDER[0], FAMILY_LADDER[2])


@pytest.mark.parametrize(
    ("game", "text", "number"),
    [
        ("may-i", "1 set + 2 runs", 6),
        ("contract-rummy", "two groups and one sequence", 5),
        ("kalooki", "2 threes and a four", 2),
        ("kalooki", "1 three and 3 fours", 8),
        ("knakk", "En kort og en lang", 2),
        ("knakk", "To korte og en lang", 5),
        ("continental", "Dos tríos y una escalera", 5),
        ("carioca", "Escala completa de una sola pinta", 9),
        ("shanghai", "1 run of 7, 1 set of 3", 5),
    ],
)
def test_a_ready_game_reads_its_own_words(game, text, number):
    rules = Rules.load(game)
    assert rules.contract(text) == rules.contract(number)


@pytest.mark.parametrize(
    ("game", "text"),
    [("shanghai", "2 runs"), ("may-i", "4 run"), ("may-i", "1 set 2 runs"), ("knakk", "7 kort")],
)
def test_a_size_is_never_guessed(game, text):
    with pytest.raises(InputError, match=r"ambiguous|not a meld"):
        Rules.load(game).contract(text)


def test_commas_alone_do_not_part_a_ladder():
    with pytest.raises(InputError, match="ambiguous: put ; between contracts"):
        parse_ladder("3 tress, 2 flush")
    assert len(parse_ladder("3 tress, 2 flush;")) == len(parse_ladder("3 tress + 2 flush")) == 1


def test_a_bad_contract_is_named_by_its_place():
    with pytest.raises(InputError, match="contract 2: 'flsh' is not a meld"):
        parse_ladder(["tress", "flsh"])


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_name_reads_back(language):
    melds = [MeldShape(kind, size) for kind, sizes in MELD_SIZES.items() for size in sizes]
    for contract in (Contract((a, b, b)) for a in melds for b in melds):
        assert parse_ladder(f"{contract_name(contract, language)};") == (contract,)


def test_an_english_run_says_that_it_is_in_one_suit():
    assert parse_contract("run of 7").name == "run of 7 in one suit"
    assert parse_contract("set6, 2 run5").name == "set of 6, 2 runs of 5 (each in one suit)"
