"""Every command speaks both languages, and the main answers fit a screen."""

import re
import sys

import pytest

SHORT = ("--set", "ladder=1,2,11,12")
COMMANDS = {
    "difficulty": (*SHORT, "--games", 30, "--all"),
    "odds": (*SHORT, "--hands", 100),
    "solo": (*SHORT, "--trials", 20),
    "compare": ("--set", "max_buys=1", "--games", 30, "--all"),
    "sweep": ("max_buys=1,2", *SHORT, "--games", 30),
    "fairness": (*SHORT, "--games", 30, "--repeats", "none", "--all"),
    "handicap": (*SHORT, "--games", 30),
    "ladder": (*SHORT, "--games", 30),
    "tune": (*SHORT, "--games", 30),
    "simulate": (*SHORT, "--games", 30),
    "tournament": (*SHORT, "--games", 30),
    "replay": SHORT,
    "rules": (),
    "blitz": ("--games", 30),
    "blitz compare": ("--set", "post_piles=3", "--games", 30),
    "blitz replay": (),
    "blitz rules": (),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_norwegian_leaves_no_english(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # ladder writes files
    code, out, _ = cli(*command.split(), *COMMANDS[command], "--lang", "nb")
    assert code == 0
    english = r"(?<![\w-])(?:the|and|with|games|rounds|turns|wins|of|nan)(?![\w=])"
    assert re.findall(rf".*(?:{english}|[{{}}]).*", out) == []


@pytest.mark.parametrize("lang", ["en", "nb"])
@pytest.mark.parametrize("command", ["difficulty", "compare --set max_buys=1"])
def test_the_main_answers_fit_a_terminal(command, lang, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = cli(*command.split(), "--games", 300, "--lang", lang).out
    lines = re.sub(r"\x1b\[[\d;]*m", "", out).splitlines()
    assert max(map(len, lines)) <= 80
    assert len(lines) <= 32
    assert not [line for line in lines if line.lstrip().startswith(("%", "→"))]
