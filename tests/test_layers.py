"""Imports point only one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

import tresssim

PACKAGE = Path(tresssim.__file__).parent
MAY_IMPORT = {
    "inputs": set(),
    "model": {"inputs"},
    "jit": set(),
    "core": {"inputs", "model", "jit"},
    "exact": {"inputs", "model", "jit"},
    "runs": {"inputs"},
    "stats": {"inputs"},
    "analysis": {"inputs", "model", "jit", "core", "exact", "runs", "stats"},
    "blitz": {"inputs", "jit", "runs", "stats"},
    "publish": {"inputs", "model", "runs", "stats", "analysis", "blitz", "loading"},
}
LIBRARIES_UNKNOWN_TO = {
    "inputs": {"numba", "pandas"},
    "model": {"numba", "pandas"},
    "core": {"pandas"},
    "analysis": {"matplotlib"},
    "publish": {"numba"},
}


def imports_of(layer):
    # A game's `__init__` is its public face, which names its report too.
    sources = (path for path in (PACKAGE / layer).rglob("*.py") if path.name != "__init__.py")
    for source in sources:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_above_it(layer):
    imports = list(imports_of(layer))
    ours = {parts[1] for parts in imports if parts[0] == "tresssim" and len(parts) > 1}
    assert ours - {layer, "_version"} <= MAY_IMPORT[layer]
    assert not {parts[0] for parts in imports} & LIBRARIES_UNKNOWN_TO.get(layer, set())
