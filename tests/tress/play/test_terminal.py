import io
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import tresssim as ts
from tests.tress.play.stepping import SHORT, random_rules
from tresssim.tress.play import terminal

SLIPS = ["", "q", "9x", "dicsard 9h", "discard", "build 2c on 99", "lay down Ks |", "\x1b[2J{0}"]


def session(rules=SHORT, lang="en", slips=(), lines=2000, **options):
    """A player who follows the hints, after these slips at every question."""
    told, waiting = [], []

    def ask(prompt):
        if len(told) > lines:
            raise EOFError
        if hinted := re.fullmatch(r"(Hint|Tips): (.*)", told[-2]):
            assert told[-1].endswith("."), "a hint has a reason"
            told.append(prompt + hinted[2])
            return hinted[2]
        waiting[:] = waiting or ["hint", *slips]
        return waiting.pop()

    usual = {"bots": "plain", "hints": "casual", "contract": None, "rounds": None, "seed": 3}
    played = terminal.Terminal(rules, **usual | options, lang=lang, ask=ask, tell=told.append)
    played.play()
    return played._game, "\n".join(told)


@pytest.mark.parametrize(("lang", "end"), [("en", "game is over"), ("nb", "Partiet er slutt")])
def test_the_hints_can_be_typed_and_slips_lose_nothing(lang, end):
    game, told = session(lang=lang, slips=[*SLIPS, "help", "table", "sort"], lines=10**6)
    assert game.events.equals(ts.replay(SHORT, bots="casual,plain,plain", seed=3).events)
    assert end in told
    assert not re.search(r"plain \d (drew|trakk) (10|.)[♠♥♦♣]", told)


@pytest.mark.parametrize("lang", ["en", "nb"])
def test_any_rules_can_be_played(lang):
    random = Random(lang)
    for _ in range(6):
        game, told = session(random_rules(random), lang, lines=150, rounds=2)
        assert len(game.rounds) or "--seed 3" in told
        assert "{" not in told


@pytest.mark.parametrize(("contract", "number"), [(3, 3), ("2 flush", 2), ("2 par", 1)])
def test_a_contract_is_one_round(contract, number):
    game, told = session(ts.Rules(), contract=contract)
    assert game.rounds["contract"].tolist() == [number] * 3
    assert "Round 2" not in told


def test_a_contract_holds_for_every_round():
    _, told = session(ts.Rules(), contract=3, rounds=3)
    assert re.findall(r"Your contract is number (\d+)", told) == ["3"] * 3
    assert re.findall(r"Round (\d+) is over", told) == ["1", "2", "3"]
    assert len(set(re.findall(r"is number 3 .*\n.*", told))) > 1, "each round has new cards"


def typed(*lines, hand="Kh Kd Kc 8s 7s 4d 5d", contract="tress", table="9s 10s Js Qs", rules=None):
    """The hand after these lines, and all that was said."""
    waiting, told = list(reversed(lines)), []

    def ask(_):
        if not waiting:
            raise EOFError
        return waiting.pop()

    usual = {"bots": "plain", "hints": "plain", "contract": None, "rounds": 1, "seed": 1}
    played = terminal.Terminal(SHORT, **usual, lang="en", ask=ask, tell=told.append)
    played._game = ts.Game.from_position(hand, contract, rules, table=table)
    with suppress(EOFError):
        while played._game.to_move == 0:
            played._decide()
    return " ".join(played._game.view(0).hand), "\n".join(told)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["no", "ja", "8s", "discard 9h", "discard 4d"], "5d 7s"),
        (["y", "y", "5♦"], "4d"),
        (["Kh Kd Kc", "7s 8s"], "4d 5d"),
        (["y", "build 8s, 7s"], "4d 5d"),
        (["y", "8s 4d"], "4d 5d 7s 8s"),  # one does not fit, so none is built
        (["y", "8s 7s", "undo"], "4d 5d 7s 8s"),
        (["y", "8s", "7s", "undo", "undo", "undo", "undo"], "4d 5d 7s 8s Kh Kd Kc"),
    ],
)
def test_short_answers_are_moves_that_can_be_undone_within_the_turn(lines, left):
    assert typed(*lines)[0] == left


def test_melds_may_be_named_without_a_verb():
    hand = "Js Jh Jd As Ad Ac 4d 5d"
    assert typed("Js Jh Jd | As Ad Ac", hand=hand, contract="2 tress", table=None)[0] == "4d 5d"


def test_a_move_that_showed_new_cards_cannot_be_undone():
    _, told = session(slips=["undo"], hints="steady", lines=60)
    assert "nothing to undo" in told


def test_the_last_contract_says_why_a_complete_hand_stays_up():
    rules = ts.Rules(ladder=["2 tress"], hand_size=8)
    _, told = typed(hand="Js Jh Jd As Ad Ac 4d 5d Jc", contract=1, table=None, rules=rules)
    assert "These would be left: 4♦ 5♦" in told


def test_a_round_ends_with_the_cards_that_each_was_left_with():
    game, told = session(ts.Rules.load("knakk"), rounds=1)
    assert told.startswith("Knakk against")
    left = re.findall(r"got \d+ points for (.*);", told)
    moved = game.events.query("round == 0")
    assert (
        sum(len(cards.split()) for cards in left)
        == (moved["to"] == "hand").sum() - (moved["from"] == "hand").sum()
    )


def test_the_end_of_input_and_ctrl_c_leave_cleanly(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\xfe\nno\n"), "utf-8"))
    ended = cli("play", "--seed", 7)
    assert (ended.code, ended.err) == (0, "")
    assert ended.out.endswith("--seed 7 deals the same cards again.\n")

    class Interrupting(io.StringIO):
        def readline(self):
            raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Interrupting())
    stopped = cli("play", "--lang", "nb")
    assert (stopped.code, stopped.err.split(".")[0].strip()) == (130, "Du forlot partiet")


@pytest.mark.parametrize(
    "arguments", [("--bots", "plain,plain,plain"), ("--hints", "no:bot"), ("--contract", "16")]
)
def test_bad_options_are_refused_before_the_deal(cli, arguments):
    assert cli("play", *arguments)[:2] == (2, "")


def test_norwegian_has_every_sentence_and_every_rule():
    folder = Path(terminal.__file__).parent
    en, nb = (
        tomllib.loads((folder.parent / f"text/{lang}.toml").read_text("utf-8"))
        for lang in ("en", "nb")
    )
    refusals, _ = nb.pop("refused"), en.pop("refused")
    del nb["meaning"]
    assert en.keys() == nb.keys()
    assert all(en[key].keys() == nb[key].keys() for key in en if isinstance(en[key], dict))
    source = "".join(path.read_text("utf-8") for path in folder.parent.rglob("*.py"))
    rules = set(re.findall(r'IllegalMoveError\(\s*"(\w+)"', source))
    assert rules - refusals.keys() == {"game_over"}
