import json

import pytest

from tresssim import Rules

SHORT = 'ladder = ["3 tress", "2 flush"]\nlast_round = "contract_only"\n'


@pytest.fixture(autouse=True)
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text(SHORT)
    (tmp_path / "other.toml").write_text(f"{SHORT}jokers = 2")


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        ("--set max_buys=2", "Up to 2 buys a round (instead of: Up to 3 buys a round)"),
        ("--rules half-wilds", "At most half a meld is wild"),
        ("house.toml other.toml", "2 jokers (instead of: No jokers)"),
        ("--rules other.toml --set jokers=4", "4 jokers (instead of: 2 jokers)"),
        ("house.toml other.toml --both jokers=1", "The two rule sets are the same."),
    ],
)
def test_compare_knows_which_rules_are_meant(cli, arguments, title):
    code, out, _ = cli("compare", *arguments.split(), "--games", "5", "--all")
    assert code == 0
    assert out.startswith(title)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compare", "nothing to compare"),
        ("compare family jokers half-wilds", "two rule sets, not 3"),
        ("compare jokers --precision 0", "precision must lie"),
        ("compare jokers --report post --lang sv", "unknown language"),
        ("sweep max_bys=1..2", "did you mean 'max_buys'"),
        ("ladder --rounds 0", "rounds must be"),
        ("handicap --child toddler", "unknown bot"),
        ("fairness --bots plain,plain", "2 bots"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, cause):
    code, out, err = cli(*arguments.split())
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "said", "key"),
    [
        ("compare other.toml", "too few to settle", "verdict"),
        ("sweep max_buys=3..5", "room for only 3 buys", "masked_by"),
        ("fairness --repeats none", "too few to settle", "length"),
        ("handicap", "The child wins", "head_start"),
        ("ladder --bots plain --rounds 2", "Wrote short-ladder.toml", "checks"),
    ],
)
def test_people_get_words_and_programs_clean_json(cli, arguments, said, key):
    command = [*arguments.split(), "--rules", "house.toml", "--games", "12"]
    assert said in cli(*command)[1]
    _, out, err = cli(*command, "--format", "json")
    data = json.loads(out)
    assert key in (data[0] if isinstance(data, list) else data)
    assert said in err


def test_only_one_part_of_fairness(cli):
    _, out, _ = cli("fairness", "--rules", "house.toml", "--games", "4", "--only", "audit", "--all")
    assert "Are the seats equal?" in out
    assert "Controls" not in out


def test_ladders_are_rules_files_that_overwrite_nothing(cli, tmp_path):
    (tmp_path / "even-ladder.toml").write_text("# mine")
    for _ in range(2):
        cli("ladder", "--rules", "other.toml", "--games", "10", "--bots", "plain", "--rounds", "2")
    assert (tmp_path / "even-ladder.toml").read_text() == "# mine"
    assert Rules.load("even-ladder-2.toml").jokers == 2
    assert len(list(tmp_path.glob("*-ladder*.toml"))) == 3
