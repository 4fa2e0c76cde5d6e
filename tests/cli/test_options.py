"""A command and its function take the same words and defaults, and ignore no option."""

import inspect
import re
from contextlib import suppress

import pandas as pd
import pytest

import tresssim as ts
from tresssim.blitz.analysis.compare import DEFAULT_GAMES as BLITZ_COMPARE_GAMES
from tresssim.inputs.counts import parse_count
from tresssim.runs.pools import Threads
from tresssim.tress.analysis.difficulty import measures, turns
from tresssim.tress.analysis.house_rules.compare import DEFAULT_GAMES

SHORT = ts.Rules(ladder=["3 tress", "2 flush"], last_round="contract_only")
WILDS = SHORT.replace(dealt_wilds=[3, 3, 3])
# Each command, and the function that it calls if that is not the public one of its name.
COMMANDS = {
    "difficulty": "",
    "odds": "tresssim.tress.analysis.difficulty.dealt.odds",
    "solo": "",
    "compare --set jokers=1": "",
    "sweep jokers=0,1": "",
    "fairness": "tresssim.tress.analysis.house_rules.full_audit.fairness",
    "fairness --only forced": "tresssim.tress.analysis.house_rules.full_audit.forced_rule",
    "evening": "",
    "handicap": "",
    "ladder": "",
    "report": "",
    "explore": "",
    "simulate": "",
    "replay": "",
    "tournament": "",
    "blitz": "tresssim.blitz.simulate",
    "blitz simulate": "tresssim.blitz.simulate",
    "blitz compare --set target=50": "tresssim.blitz.compare",
    "blitz replay": "tresssim.blitz.replay",
    "blitz report": "tresssim.blitz.report",
}
SIZES_NOT_IN_THE_SIGNATURE = {
    ts.difficulty: measures.DEFAULT_GAMES,
    ts.solo: turns.DEFAULT_GAMES,
    ts.compare: DEFAULT_GAMES,
    ts.blitz.compare: BLITZ_COMPARE_GAMES,
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_the_defaults_of_its_function(command, cli, monkeypatch):
    words = command.split()
    target = COMMANDS[command] or f"tresssim.{words[0]}"
    function, passed = getattr(ts.blitz if "blitz" in words else ts, target.split(".")[-1]), {}

    def record(*_rules, **arguments):
        passed.update(arguments)
        raise InputSeenError

    monkeypatch.setattr(target, record)
    with pytest.raises(InputSeenError):
        cli(*words)
    defaults = {name: p.default for name, p in inspect.signature(function).parameters.items()}
    for name in passed.keys() - {"rules"}:
        assert str(passed[name]) == str(defaults[name]), name
    size = SIZES_NOT_IN_THE_SIGNATURE.get(function, defaults.get("games", defaults.get("hands")))
    if size:
        help_text = " ".join(re.sub(r"[│|]", " ", cli(*words, "--help").out).split())
        told = re.search(r"--(?:games|hands)\b.*?By default (\w+)", help_text)
        assert parse_count(told[1], "games") == size


class InputSeenError(Exception):
    """Ends a call before it plays."""


@pytest.fixture
def no_play(monkeypatch, tmp_path):
    def stop(*_):
        raise InputSeenError

    monkeypatch.setattr(Threads, "submit", stop)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("no_play")
@pytest.mark.parametrize("option", [{"dealt_wilds": [3, 0, 0]}, {"head_start": [2, 1, 1]}])
@pytest.mark.parametrize(
    "name",
    [
        "odds",
        "dealt_odds",
        "dealt_by_wilds",
        "dealt_distances",
        "exact_odds",
        "solo",
        "difficulty",
        "forced_rule",
        "handicap",
        "ladder",
        "evening",
    ],
)
def test_a_handicap_that_does_not_apply_is_named(name, option):
    first = ["par"] if name == "exact_odds" else []
    method = {"method": "sampled"} if name.startswith("dealt") else {}
    with (
        pytest.warns(UserWarning, match=f"{next(iter(option))} does not apply"),
        suppress(InputSeenError),
    ):
        getattr(ts, name)(*first, SHORT.replace(**option), **method)


@pytest.mark.usefixtures("no_play")
@pytest.mark.parametrize(
    ("command", "note"),
    [
        ("odds --set max_buys=1", "max_buys does not apply"),
        ("solo --set Free-Discard=true", "free_discard does not apply"),
        ("fairness --only forced --bots plain", "adept plays for plain"),
    ],
)
def test_an_option_without_bearing_gets_a_note(cli, command, note):
    with pytest.warns(UserWarning, match=note), suppress(InputSeenError):
        cli(*command.split())


@pytest.mark.usefixtures("no_play")
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("evening --players 3 --set players=5", "give only one"),
        ("evening --child sharp", "say who they are"),
        ("fairness --only audit --repeats none", "--only audit skips"),
        ("fairness --only forced --bots sharp,casual,casual", "takes one bot"),
        ("solo --bots sharp,casual", "takes one bot"),
        ("ladder --reorder --rungs 8", "leave out it or rungs"),
        ("replay --hands --format csv", "--hands"),
        ("blitz --rows", "--out"),
        ("blitz simulate --rows", "--out"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cli, command, cause):
    code, _, err = cli(*command.split())
    assert (code, cause in err) == (2, True), err


def test_pass_rates_are_not_judged_without_the_sure_wilds(cli, tmp_path):
    table = ts.compare(SHORT, WILDS, precision=0.2)
    rates = table[table["meaning"] == "contracts"]
    assert (set(rates["verdict"]), rates["b"].isna().all()) == ({"does not apply"}, True)
    assert "without sure wilds" in table.attrs["summary"]
    assert ts.report(table, out=tmp_path).findings
    _, out, _ = cli("sweep", "jokers=0,1", "--set", "dealt_wilds=3,0,0", "--games", 6, "--all")
    assert ("without sure wilds" in out, "empty question" in out) == (True, False)


def test_exact_odds_are_for_the_hand_that_the_contract_is_dealt():
    rules = ts.Rules(ladder=["tress", "2 tress"], hand_sizes=[5, 8])
    assert ts.exact_odds(1, rules) == ts.exact_odds("tress", cards=5)


def test_sister_functions_take_the_same_words():
    same = pd.testing.assert_frame_equal
    same(ts.solo(SHORT, games=20, bots="plain"), ts.solo(SHORT, trials=20, bot="plain"))
    same(ts.handicap(SHORT, games=9, bots="plain"), ts.handicap(SHORT, games=9, adults="plain"))
    with pytest.raises(ts.InputError, match="games and trials are the same"):
        ts.solo(games=20, trials=30)


def test_a_run_brings_its_rules_bots_and_seed(cli, tmp_path):
    how = {"games": 3, "bots": "sharp,casual,steady", "seed": 5}
    run = ts.simulate(SHORT, **how, out=tmp_path / "tress")
    pd.testing.assert_frame_equal(ts.events(run=run), ts.events(SHORT, **how))
    with pytest.raises(ts.InputError, match="games"):
        ts.events(run=run, games=4)
    code, out, _ = cli("fairness", "--run", tmp_path / "tress", "--games", 8, "--repeats", "none")
    assert (code, bool(out)) == (0, True)
    ts.blitz.simulate(games=2, speeds=[1, 2], seed=5, out=tmp_path / "blitz")
    replayed = cli("blitz", "replay", "--run", tmp_path / "blitz", "--game", 1)
    assert replayed == cli("blitz", "replay", "--speeds", "1,2", "--seed", 5, "--game", 1)
    assert replayed.code == 0


def test_ctrl_c_in_evening_promises_no_stored_work(cli, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Threads, "submit", interrupt)
    assert cli("evening", "--out", tmp_path) == (130, "", "Stopped. Nothing was stored.\n")
