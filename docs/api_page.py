"""Write reference/api.md from the docstrings. `make api` runs this."""

import inspect
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import docstring_parser

import tresssim as ts

INTRO = """\
<!-- Written by `make api`. Edit the docstrings, not this page. -->
# Python API

These names are public, after `import tresssim as ts`. Every other module is private and may change.
Counts and seeds may be numbers or text (`10**6`, `"1M"`). Bad input raises `ts.InputError`, a
kind of `ValueError`. A rule option that [does not apply](commands.md#options-that-do-not-apply)
gives a `UserWarning`.

Every table survives `to_parquet` and `read_parquet` with its `attrs`, which are plain JSON, and
still plots. A missing value or an unknown bound in `attrs` is `None`.
"""
# A name stands in the first section that has a part of its module's name.
SECTIONS = {
    "Rules": ("tress.model", "inputs"),
    "Hands and moves": ("tress.play",),
    "Difficulty": ("tress.analysis.difficulty",),
    "Games": ("tress.analysis.games", "loading"),
    "House rules": ("tress.analysis",),
    "Charts and pages": ("tress.publish", "plotting", "telling", "charts"),
    "Your own bot": ("tress", "botkit"),
    "Dutch Blitz": ("blitz",),
}
# The classes that users are given, and do not call.
NOT_CALLED = {"InputError", "Run", "botkit.View", "blitz.Run", "blitz.Replay"}
SHARED_FROM = 4  # a parameter with the same words in so many places is described once


class Entry(NamedTuple):
    names: tuple[str, ...]
    line: str


def members(cls, is_wanted):
    """A class's public members, without those that it has from a library."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("tresssim")]
    names = dict.fromkeys(name for base in ours for name in vars(base) if name[0] != "_")
    return {name: getattr(cls, name) for name in names if is_wanted(getattr(cls, name))}


def public_names(module, prefix=""):
    for name in sorted(module.__all__):
        public = getattr(module, name)
        if inspect.ismodule(public):
            yield from public_names(public, f"{name}.")
        elif callable(public):
            yield prefix + name, public
        if inspect.isclass(public):
            methods = members(public, lambda member: inspect.isroutine(member) and callable(member))
            for field in getattr(public, "__dataclass_fields__", ()):
                methods.pop(field, None)
            yield from ((f"{prefix}{name}.{each}", method) for each, method in methods.items())


PUBLIC = dict(public_names(ts))


def parsed(public):
    return docstring_parser.parse(public.__doc__, docstring_parser.Style.NUMPYDOC)


def signature_of(public):
    """The signature as it is called: without `self`, and with options as `**options`."""
    is_class = inspect.isclass(public)
    signature = inspect.signature(public.__init__ if is_class else public)
    given = [each for each in signature.parameters.values() if each.name != "self"]
    return signature.replace(parameters=given)


def entries(docstring, kind):
    for each in docstring.params:
        if each.args[0] == kind:
            names = tuple(each.arg_name.lstrip("*").split(", "))
            ticked = ", ".join(f"`{name}`" for name in names)
            yield Entry(names, f"- {ticked} ({each.type_name}): {one_line(each.description)}")


def one_line(text):
    return " ".join(text.split())


def section_of(name):
    owner = name.rpartition(".")[0]
    module = PUBLIC.get(owner, PUBLIC[name]).__module__.removeprefix("tresssim.")
    return next(title for title, starts in SECTIONS.items() if module.startswith(starts))


def call(name, public):
    given = signature_of(public).parameters.values()
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in given])
    return f"`{name}{plain}`"


def described(name, shared):
    """The paragraphs on one public name."""
    public = PUBLIC[name]
    docstring = parsed(public)
    if name.startswith("charts.") and name != "charts.draw":
        yield f"`{name}(report, ...)`: {docstring.short_description}"
        return
    yield f"### {name}"
    if name not in NOT_CALLED:
        yield call(name, public).replace(repr(ts.botkit.Bot.lay_down), "...")
    yield docstring.short_description
    yield docstring.long_description
    own = [*entries(docstring, "param"), *entries(docstring, "attribute")]
    yield "\n".join(entry.line for entry in own if entry not in shared)
    if inspect.isclass(public):
        found = members(public, inspect.isdatadescriptor) | members(public, is_cached)
        yield "\n".join(f"- `.{each}`: {one_line(value.__doc__)}" for each, value in found.items())
    if returned := docstring.returns:
        yield f"Returns {returned.type_name}: {one_line(returned.description)}"
    if example := inspect.getdoc(public).partition(">>> import tresssim as ts\n")[2]:
        yield f"```pycon\n{example}\n```"


def is_cached(member):
    return isinstance(member, cached_property)


def page():
    tress = [each for name, each in PUBLIC.items() if not name.startswith(("charts.", "blitz."))]
    uses = Counter(entry for each in tress for entry in entries(parsed(each), "param"))
    shared = sorted(entry for entry, count in uses.items() if count >= SHARED_FROM)
    parts = [INTRO.strip(), "## Shared parameters"]
    parts += ["These mean the same everywhere, unless a function says otherwise."]
    parts += ["\n".join(entry.line for entry in shared)]
    for title in SECTIONS:
        names = [name for name in PUBLIC if section_of(name) == title]
        # The one-line charts come last, under `charts.draw`.
        names.sort(key=lambda name: (name.startswith("charts."), name != "charts.draw"))
        parts += [f"## {title}", *(part for name in names for part in described(name, shared))]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    (Path(__file__).parent / "reference" / "api.md").write_text(page(), "utf-8", newline="\n")
