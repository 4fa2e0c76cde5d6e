import csv
import io
import json
import subprocess
import sys

import pytest

import tresssim as ts

SHORT = ["--set", "ladder=2 tress; tress, flush", "--set", "hand_size=7"]
COMMANDS = {
    "rules": [],
    "hand": ["5h 6h 2c 8h Ks Ks"],
    "odds": ["--hands", "1k"],
    "solo": ["--games", "20"],
    "simulate": ["--games", "20"],
    "difficulty": ["--games", "20"],
    "tournament": ["--games", "12", "--bots", "plain,steady"],
    "replay": ["--game", "3"],
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_format_is_well_formed(cli, command):
    table, sheet, data = (
        cli(command, *COMMANDS[command], *SHORT, "--format", form)
        for form in ("table", "csv", "json")
    )
    assert (table.code, sheet.code, data.code) == (0, 0, 0)
    assert not {"nan", "inf", "None", "<NA>"} & {*table.out.split(), *sheet.out.split(",")}
    rows = list(csv.reader(io.StringIO(sheet.out)))
    assert len(rows) > 2
    assert {len(row) for row in rows} == {len(rows[0])}
    assert json.loads(data.out, parse_constant=pytest.fail)


def test_a_command_prints_what_python_gives(cli):
    printed = json.loads(
        cli("simulate", "--games", "3e1", "--seed", 7, "--bots", "plain", "--format", "json").out
    )
    assert printed["seats"] == ts.simulate(games=30, seed=7, bots="plain").seats.to_dict("records")


def test_rules_marks_sources_and_changes(cli):
    rows = [line.split()[:3] for line in cli("rules", "--set", "jokers=2").out.splitlines()]
    assert ["decks", "3", "F"] in rows
    assert ["jokers", "2", "A*"] in rows


def test_rules_writes_a_file_but_never_over_one(cli, tmp_path):
    path = tmp_path / "house.toml"
    assert cli("rules", "--set", "ace=low", "--out", path).code == 0
    assert cli("rules", "--out", path).code == 2
    assert ts.Rules.load(path) == ts.Rules(ace="low")


def test_hand_advises_someone_at_the_table(cli):
    out = cli("hand", "5h", "6h", "2c 8h Ks Ks 9d", "--contract", "tress, flush").out
    assert "tress, flush: 1 card short" in out
    assert "helps  any 2 or K; 7♥  (24 of 149 unseen cards, 16%)" in out
    assert "spare  9♦" in out


def test_hand_knows_that_the_last_contract_must_go_out(cli):
    arguments = ["hand", "Kh Kd Kc 8s 7s 4d", "--set", "ladder=tress"]
    assert "must go out at once, and cannot" in cli(*arguments).out
    assert "can go out" in cli(*arguments, "--table", "9s 10s 2h Qs").out


def test_a_stored_run_is_replayed(cli, tmp_path):
    setting = [*SHORT, "--bots", "plain", "--seed", 8]
    cli("simulate", *setting, "--games", 5, "--out", tmp_path)
    assert (
        cli("replay", "--run", tmp_path, "--game", 4).out
        == cli("replay", *setting, "--game", 4).out
        != ""
    )
    assert "own rules" in cli("replay", "--run", tmp_path, *SHORT).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulat"], "simulate"),
        (["simulate", "--game", "5"], "--games"),
        (["simulate", "--games", "0"], "games"),
        (["simulate", "--bots", "plain,plain"], "2 bots"),
        (["odds", "--format", "xml"], "xml"),
        (["odds", "--cards", "41"], "cards"),
        (["solo", "--contract", "16"], "1 to 15"),
        (["rules", "--set", "max_buy=2"], "max_buys"),
        (["hand"], "CARDS"),
        (["hand", ""], "empty"),
        (["hand", "5x"], "5x"),
        (["hand", "5h", "--table", "3h 9d Qs"], "3h"),
        (["replay", "--game", "-1"], "game"),
    ],
)
def test_bad_input_gives_one_message_and_code_2(cli, arguments, cause):
    code, out, err = cli(*arguments)
    assert (code, out, err.count("Error")) == (2, "", 1)
    assert cause in err


def test_help_leads_to_the_three_uses(cli):
    out = cli("--help").out
    assert all(f"tresssim {command}" in out for command in ("difficulty", "compare", "report"))
    assert cli("--version").out == f"tresssim {ts.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "slow"),
    [
        (["--help"], {"numba", "numpy", "pandas", "scipy", "matplotlib", "pydantic"}),
        (["hand", "5h 6h"], {"pandas", "scipy.stats", "matplotlib", "pyarrow"}),
    ],
)
def test_quick_commands_import_nothing_slow(arguments, slow):
    command = [sys.executable, "-X", "importtime", "-m", "tresssim", *arguments]
    lines = subprocess.run(command, capture_output=True, check=True).stderr.decode().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in imported
    assert not imported & slow


@pytest.mark.parametrize("command", [[], ["odds"], ["blitz"], ["blitz", "simulate"]], ids=str)
def test_help_shows_no_value_for_a_switch(cli, command):
    code, out, _ = cli(*command, "--help")
    assert (code, "--help" in out, "bool" in out) == (0, True, False)
