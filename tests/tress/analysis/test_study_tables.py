from tresssim import Rules
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.study import Study
from tresssim.tress.analysis.study_tables import StudyTables


def test_a_study_is_answered_and_its_games_are_counted():
    study = Study(
        rules=Rules(ladder=["3 tress", "2 flush"], last_round="contract_only"),
        games=50,
        questions=["sensitivity", "ladder"],
        compare=[{"variants": {"richer": {"jokers": 8}}, "bots": "plain"}],
        sweep=[{"options": "max_buys=2..3"}],
    )
    asked = StudyTables(RunContext(), study)
    tables = {name: table for part in asked.parts for name, table in asked.play(part).items()}
    assert list(asked.parts) == ["sensitivity", "ladder", "compare-1", "sweep-1"]
    assert set(tables["ladder/order"].bot) == {"casual", "plain", "adept", "sharp"}
    readings = list(tables["sensitivity/sensitivity"].variant.unique())
    assert set(tables["compare-1/variants"].variant) == {"richer"}
    assert set(tables["sweep-1/variants"].max_buys) == {2, 3}
    games = sum(tables[f"{part}/games"]["own"].item() for part in asked.parts)
    assert games >= (1 + len(readings)) * 3 + 2 * 50 + 2 * 50
    assert tables["sensitivity/games"]["own"].item() == (1 + len(readings)) * 3
