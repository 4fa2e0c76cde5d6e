import pytest

from tresssim import blitz
from tresssim.blitz.analysis.claims import findings
from tresssim.blitz.analysis.study_games import Study
from tresssim.runs.context import RunContext


@pytest.fixture(scope="module")
def found():
    return {each.claim: each for each in findings(Study(RunContext(), blitz.Rules(), 800))}


def test_what_belongs_to_the_game_holds(found):
    assert all(found[claim].is_stated for claim in ("faster_wins", "building_pays", "three_piles"))


def test_strategies_are_crossed_with_readings(found):
    assert {len(each.variation.factors) for each in found["faster_wins"].tries} == {1, 2}


def test_the_harm_of_three_piles_is_a_range_with_its_cause(found):
    harm = found["three_piles"]
    assert harm.depends_on
    assert 0 < harm.least < harm.most / 2
