"""A bot that was edited plays its new code, and is never stored as another bot."""

import hashlib
import importlib
import os
import pickle
import py_compile
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import tresssim as ts
from tresssim.inputs.own_modules import Fingerprint
from tresssim.tress.bridge.bots import bot_identity
from tresssim.tress.bridge.games import play_games
from tresssim.tress.model.bots import parse_bot, parse_bots

SHORT = ts.Rules(ladder="2 flush", last_round="contract_only")
COMPILED = """
from numba import njit
from tresssim import botkit

BUYS = {}
@njit
def wants():
    return BUYS
bot = botkit.Bot(buy=lambda view, card: wants(), discard=lambda view: view.hand[0])
"""


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves modules as if every edit came in the same second."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    before = set(sys.modules)

    def save(name, text):
        path = tmp_path / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        os.utime(path, (1e9, 1e9))
        importlib.invalidate_caches()
        return path

    yield save
    for name in set(sys.modules) - before:
        if name.startswith("edited"):
            del sys.modules[name]


def load(name):
    return parse_bot(name).code.load()


def buys_of(bot):
    rounds = play_games(SHORT, parse_bots([bot, "plain", "plain"]), seed=1, first=0, count=5)[1]
    return rounds["buys"][rounds["seat"] == 0].sum()


def test_an_edited_file_plays_its_new_code(save, tmp_path):
    save("edited", COMPILED.format(0))
    assert buys_of("edited:bot") == 0
    ts.simulate(SHORT, games=5, bots="edited:bot", out=tmp_path / "run", workers=1)
    save("edited", COMPILED.format(1))
    assert buys_of("edited:bot") > 0
    with pytest.raises(ts.InputError, match="holds another run"):
        ts.simulate(SHORT, games=9, bots="edited:bot", out=tmp_path / "run", workers=1)


def test_a_notebook_plays_its_new_values(monkeypatch):
    notebook = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    exec(COMPILED.format(0), vars(notebook))
    identity = bot_identity(parse_bot("notebook:bot"))
    assert buys_of("notebook:bot") == 0
    assert bot_identity(parse_bot("notebook:bot")) == identity
    notebook.BUYS = 1
    assert buys_of("notebook:bot") > 0
    assert bot_identity(parse_bot("notebook:bot")) != identity


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_a_lone_file_has_its_released_digest(save, ending):
    save("edited", "bot = 1" + ending)
    assert load("edited:bot").digest == hashlib.sha256(b"bot = 1\n").hexdigest()[:12]


@pytest.mark.parametrize(
    "text",
    [
        "from edited_helper import N\nbot = lambda: N",
        "import edited_helper\nbot = lambda: edited_helper.N",
        "from edited_middle import N\nbot = lambda: N",
        "def bot():\n    from edited_helper import N\n    return N",
    ],
)
def test_an_edited_helper_counts(save, text):
    save("edited", text)
    save("edited_middle", "from edited_helper import N")
    compiled = py_compile.compile(save("edited_helper", "N = 0"))
    digests = set()
    for number in (1, 2):
        save("edited_helper", f"N = {number}")
        assert load("edited:bot").player() == number
        digests.add(load("edited:bot").digest)
    assert len(digests) == 2
    assert Path(compiled).exists()
    assert len({digest.partition("+")[0] for digest in digests}) == 1


def test_a_package_that_imports_in_a_circle_is_read_again(save):
    save("edited/play", "from . import N\nbot = lambda: N")
    for number in (1, 2):
        save("edited/__init__", f"N = {number}\nfrom .play import bot")
        assert load("edited.play:bot").player() == load("edited:bot").player() == number


def test_two_bots_that_share_a_helper_both_see_its_edit(save):
    for name in ("edited_a", "edited_b"):
        save(name, "from edited_helper import N\nbot = lambda: N")
    for number in (1, 2):
        save("edited_helper", f"N = {number}")
        assert load("edited_a:bot").player() == load("edited_b:bot").player() == number


def test_a_module_that_the_user_imported_is_brought_up_to_date(save):
    save("edited", "bot = lambda: 1\nold = 1")
    module = importlib.import_module("edited")
    save("edited", "bot = lambda: 2\nnew = 1")
    assert load("edited:bot").player() == module.bot() == 2
    assert not hasattr(module, "old")
    save("edited", "bot = lambda: 333")
    assert importlib.reload(module).bot() == 333


def test_a_value_set_from_outside_makes_another_bot(save):
    save("edited", "N = 1\nbot = lambda: N")
    first = load("edited:bot").digest
    sys.modules["edited"].N = 2
    assert load("edited:bot").player() == 2
    assert load("edited:bot").digest != first


def test_a_run_under_way_keeps_its_code_or_stops(save):
    save("edited", "N = 1\nbot = lambda: N")
    running = parse_bot("edited:bot").code
    digest = running.load().digest
    save("edited", "N = 2\nbot = lambda: N")
    assert (running.load().player(), running.load().digest) == (1, digest)
    load("edited:bot")
    with pytest.raises(ts.InputError, match="changed during this run"):
        running.load()


def test_a_broken_file_is_refused_until_it_is_mended(save):
    for number, broken in enumerate(["bot = (", "bot = 1 / 0", "other = 1"]):
        save("edited", broken)
        with pytest.raises(ts.InputError, match="cannot load the bot edited:bot"):
            load("edited:bot")
        save("edited", f"bot = lambda: {number}")
        assert load("edited:bot").player() == number


def test_a_given_function_travels_whole(save):
    save("edited", "N = 1\ndef bot(): return N")
    sent = parse_bot(importlib.import_module("edited").bot)
    packed = pickle.dumps(sent)
    sys.modules["edited"].N = 2  # a worker's other copy
    arrived = pickle.loads(packed).code.load()
    assert (arrived.player(), arrived.digest) == (1, sent.code.load().digest)


MEMORY = """
import dataclasses, functools, random, threading, numpy
LIKED, LOCK = {"Ks", "Qh", "7d", "3c"}, threading.Lock()
@functools.cache
def worth(card): return 1
@dataclasses.dataclass
class Bot:
    limit: int = 2
    def __call__(self): return LOCK, LIKED, worth("Ks"), self.twice(), self.size, TABLE, DICE
    @staticmethod
    def twice(): return 3
    @property
    def size(self): return 4
TABLE, DICE = numpy.arange(5), random.Random(6)
bot = functools.partial(Bot(), 8)
"""


def fingerprint_of(text):
    names = {"__name__": "__main__"}
    exec(text, names)
    return Fingerprint(names["bot"]).digest


def test_a_fingerprint_notices_every_part():
    edited = [MEMORY, *(MEMORY.replace(digit, "9") for digit in "12345678")]
    assert len(set(map(fingerprint_of, edited))) == len(edited)


def test_a_fingerprint_is_the_same_in_another_process():
    script = MEMORY + "from tresssim.inputs.own_modules import Fingerprint\n"
    script += "print(Fingerprint(bot).digest)"
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == fingerprint_of(MEMORY)
