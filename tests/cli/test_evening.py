import json

import pytest

from tresssim import Rules

SHORT = ["--set", "ladder=3 tress; 2 tress, flush", "--set", "last_round=contract_only"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_handicap_leads_with_its_advice(cli):
    printed = cli("handicap", *SHORT, "--child", "casual:mistakes=0.5", "--games", 120).out
    assert printed.startswith("Let the child")
    assert "down share" in printed


def test_a_search_gives_one_proposal_with_its_files_on_one_screen(cli, tmp_path):
    asked = ["--aim", "tense", "--rungs", 4, "--minutes", 60, "--bots", "steady", "--games", 30]
    lines = cli("ladder", *asked).out.splitlines()
    assert lines[0].startswith("The tensest ladder that we found: 4 contracts")
    assert len(lines) < 20
    written = {path.name for path in tmp_path.iterdir()}
    assert written == {"tense-ladder.toml", "tense-ladder.png", "tense-ladder-tried.png"}
    assert len(Rules.load("tense-ladder.toml").ladder) == 4


def test_a_reordered_ladder_comes_with_a_short_one(cli):
    arguments = ["ladder", *SHORT, "--reorder", "--minutes", 10, "--bots", "steady", "--games", 20]
    assert "quickest first" in cli(*arguments, "--all").out
    assert len(Rules.load("reordered-ladder.toml").ladder) == 2
    assert len(Rules.load("short-ladder.toml").ladder) == 1
    checks = json.loads(cli(*arguments, "--format", "json").out)["checks"]
    assert [row["ladder"] for row in checks] == ["printed", "reordered", "short"]


def test_ladders_are_rules_files_that_overwrite_nothing(cli, tmp_path):
    (tmp_path / "even-ladder.toml").write_text("# mine")
    for _ in range(2):
        cli("ladder", *SHORT, "--set", "jokers=2", "--games", 10, "--bots", "plain", "--rounds", 2)
    assert (tmp_path / "even-ladder.toml").read_text() == "# mine"
    assert Rules.load("even-ladder-2.toml").jokers == 2
    assert len(list(tmp_path.glob("*-ladder*.toml"))) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ladder --rounds 0", "rounds must be"),
        ("ladder --minutes soon", "minutes must be"),
        ("evening --aim fun", "unknown aim"),
        ("handicap --child toddler", "unknown bot"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    outcome = cli(*arguments.split())
    assert outcome.code == 2
    assert cause in outcome.err
