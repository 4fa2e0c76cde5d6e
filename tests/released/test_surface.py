"""A program written against a release keeps working. `surface.json` may only ever grow."""

import json
from pathlib import Path

import pytest

from tests.released.surface import RESULTS, arguments_of, columns_of, flags_by_command, named

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text(encoding="utf-8"))
# These now default to None, which stands for the usual value, to tell whether they were given.
NOW_NONE = {
    "forced_rule": ["bot"],
    "ladder": ["rounds", "bots"],
    "solo": ["trials", "bot"],
    "blitz.replay": ["seed"],
}
# The changelog names each of these.
REMOVED_COLUMNS = {("forced_rule", table, "hoarders") for table in ("claim", "candidates")}


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_name_exists(name):
    assert callable(named(name))


@pytest.mark.parametrize("name", RELEASED["arguments"])
def test_a_function_takes_the_same_arguments(name):
    then, now = RELEASED["arguments"][name], arguments_of(named(name))
    then = then | {each: then[each] | {"default": "None"} for each in NOW_NONE.get(name, ())}
    assert {argument: now.get(argument) for argument in then} == then
    assert all(now[added]["default"] != "required" for added in now.keys() - then.keys())


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_takes_the_same_flags(command):
    assert set(RELEASED["flags"][command]) <= set(flags_by_command()[command])


@pytest.mark.parametrize("call", RELEASED["results"])
def test_a_result_has_the_same_attributes_and_columns(call):
    then = {
        name: [each for each in columns if (call, name, each) not in REMOVED_COLUMNS]
        for name, columns in RELEASED["results"][call].items()
    }
    now = columns_of(RESULTS[call](), then)
    assert {name: [each for each in then[name] if each in now[name]] for name in then} == then
