"""Whatever is typed after a command, it is played or refused with one message."""

import os

import pytest
import typer
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.inputs.strategies import texts
from tresssim import Rules, blitz
from tresssim.cli.app import app
from tresssim.runs.disk import RunError
from tresssim.runs.pools import Threads

# One would open a connection, the others count for minutes.
LEFT_OUT = {"--scheduler", "--exact", "--by"}
PATHS = ["new", "new/deeper", "empty", "house.toml", "junk.bin", "junk.bin/x", "family", "x" * 300]
BOTS = ["plain", "sharp,casual,plain", "careful", "plain,plain", "steady:hoard=x", "", ",", "a:b"]
WORDS = ["1", "2", "4", "40", "none", "true", "1,1,2", "0..2", "5h 6h 2c", "2 tress", "json", "nb"]

# A shell cannot pass on a NUL, nor half a surrogate pair.
values = st.sampled_from(WORDS) | texts.filter(lambda text: not {"\0", "\ud800"} & set(text))
names = st.sampled_from([*Rules.model_fields, *blitz.Rules.model_fields, "points.A", "nosuch"])
assignments = st.builds("{}={}".format, names, values)


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield pytest.param((*path, name), command, id=" ".join((*path, name)))


def values_for(parameter):
    """Paths and bots come from lists, so that no file or module but the test's own is touched."""
    about = f"{parameter.name} {parameter.metavar}".lower()
    if any(word in about for word in ("file", "dir", "path", "study")):
        return st.sampled_from(PATHS)
    if any(word in about for word in ("bot", "child", "adult", "line")):
        return st.sampled_from(BOTS)
    return assignments if "=" in about else values


@st.composite
def arguments(draw, command):
    options = [each for each in command.params if each.param_type_name == "option"]
    options = [each for each in options if not LEFT_OUT & set(each.opts)]
    typed = []
    for option in draw(st.lists(st.sampled_from(options), max_size=3)):
        name = option.opts[0]
        typed.append(name if option.is_flag else f"{name}={draw(values_for(option))}")
    for each in command.params:
        if each.param_type_name == "argument" and (each.required or draw(st.booleans())):
            typed += ["--"] * ("--" not in typed) + [draw(values_for(each))]
    return typed


@pytest.fixture
def first_unit_only(monkeypatch):
    """A command that accepts its input plays one game, and is then stopped."""

    def submit(pool, job, units):
        job.play(units.start, 1)
        raise RunError("accepted")

    monkeypatch.setattr(Threads, "submit", submit)


@pytest.mark.usefixtures("first_unit_only")
@pytest.mark.parametrize(("path", "command"), list(commands(typer.main.get_command(app))))
@given(data=st.data())
@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 12)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
def test_no_traceback(path, command, data, cli, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("typed")
    (folder / "empty").mkdir()
    (folder / "house.toml").write_text("players = 2")
    (folder / "junk.bin").write_bytes(bytes(range(256)))
    monkeypatch.chdir(folder)
    code, out, err = cli(*path, *data.draw(arguments(command)))
    if code:
        message = err.splitlines()[-1]
        assert message.startswith("Error: ")
        assert code == (1 if "accepted" in message else 2), message
        assert out == ""
