from tresssim import Rules
from tresssim.tress.analysis.house_rules.sweep import READINGS, other_readings
from tresssim.tress.model.bots import parse_bots

NO_READING_OF_THE_FAMILYS_TEXT = {
    *(
        "head_start",
        "dealt_wilds",
        "turn_seconds",
        "deal_seconds",
        "joker_points",
        "out_at_once_bonus",
    ),
    *("run_gap", "run_overlap", "adjacent_wilds", "free_discard_when_down", "max_reshuffles"),
}


def test_every_assumed_option_is_read_another_way():
    fields = Rules.model_fields.items()
    assumed = {name for name, field in fields if field.json_schema_extra["source"] == "assumed"}
    assert assumed - NO_READING_OF_THE_FAMILYS_TEXT <= set(READINGS)


def test_rules_that_leave_an_assumption_are_tried_with_it():
    readings = other_readings(Rules(jokers=6), parse_bots("casual,plain,steady"))
    assert readings["jokers=0"] == Rules()
    assert {rules.players for rules in readings.values()} == {3}


def test_building_on_pairs_is_tried_only_where_there_is_a_par():
    for ladder, is_tried in (([11, 1], True), ([2, 1], False)):
        readings = other_readings(Rules(ladder=ladder), parse_bots("steady"))
        assert ("build_on_pairs=false" in readings) is is_tried


def test_a_reading_that_takes_away_a_handicaps_wilds_is_left_out():
    rules = Rules(wild_rank="none", jokers=6, dealt_wilds=[2, 0, 0])
    readings = set(other_readings(rules, parse_bots("steady")))
    assert not readings & {"jokers=0", "players=4"}
    assert readings >= {"buys_carry_over=true", "buy_when_down=true", "new_melds=true"}
