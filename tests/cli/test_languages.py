"""Every command speaks both languages, and the main answers fit a screen."""

import re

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
def test_norwegian_leaves_no_english(command, cli):
    code, out, _ = cli(*command.split(), *COMMANDS[command], "--lang", "nb")
    assert code == 0
    english = r"(?<![\w-])(?:the|and|with|games|rounds|turns|wins|of|nan)(?![\w=])"
    assert re.findall(rf".*(?:{english}|[{{}}]).*", out) == []
