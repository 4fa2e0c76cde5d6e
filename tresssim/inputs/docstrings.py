"""The parameters that many public functions share, described once for all their docstrings."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

Public = TypeVar("Public", bound=Callable[..., Any])

_SHARED = """
seed : int or str
    Fixes every shuffle. The default is 1.
workers : int, optional
    Threads; by default one for each core. The results do not depend on it.
scheduler : str or distributed.Client, optional
    A Dask cluster to play on. The results do not depend on it.
out : path, optional
    A folder that stores the work, so that the same call resumes or extends it.
rows : bool
    Keep a row for each game and each player's round, as `game_rows` and `round_rows`.
rules_a, rules_b : Rules, str or path
    The rules before and after the change, each given as `rules` is to `simulate`.
precision : float, optional
    In place of `games`: play until every share's difference is known to within this much.
margin : float
    The least difference in a share that counts.
mean_margin : float
    The least difference in a mean that counts, as a part of that mean.
lang : {"en", "nb"}
    The language: English or Norwegian.
title, subtitle : str, optional
    Words in place of the chart's own; "" leaves one out.
names : (str, str), optional
    What to call the old and the new rules, where two are compared.
footer : str, optional
    Words in place of a chart's small print, such as your blog's name; "" leaves it out.
url : str, optional
    The address that the page will have, which social sites need to show its picture.
theme : str, optional
    "light", "dark", "matplotlib" for your current style, or the name of a matplotlib style.
    By default it is light or dark, whichever suits the background.
size : (int, int), optional
    The width and the height in pixels.
ax : matplotlib.axes.Axes, optional
    Axes of your own to draw in.
"""
_ENTRY = re.compile(r"^(\S.*?) : .*\n(?:    .*\n)+", re.MULTILINE)
_PARAMETERS = re.compile(r"^(?:Parameters\n-+\n((?:.+\n)+)\n)?(?=(Returns|Examples)\n-)", re.M)


def sharing(entries: str = "") -> Callable[[Public], Public]:
    """A decorator that adds the parameters that a docstring leaves out, from these and `_SHARED`.

    It also starts the example with the import that makes it run.
    """
    shared = _by_name(_SHARED + entries)

    def complete(public: Public) -> Public:
        def section(found: re.Match[str]) -> str:
            own = _by_name(found[1] or "")
            names = dict.fromkeys([*inspect.signature(public).parameters, *own])
            known = shared | own
            text = "".join(dict.fromkeys(known[name] for name in names if name in known))
            return f"Parameters\n----------\n{text}\n" if text else ""

        text = _PARAMETERS.sub(section, inspect.cleandoc(public.__doc__ or ""), count=1)
        public.__doc__ = text.replace(">>> ", ">>> import tresssim as ts\n>>> ", 1)
        return public

    return complete


def _by_name(entries: str) -> dict[str, str]:
    found = _ENTRY.finditer(entries)
    return {name.lstrip("*"): entry[0] for entry in found for name in entry[1].split(", ")}


documented = sharing()
