"""Finding the ready rule files by name."""

import re
from os import PathLike
from os.path import isfile
from pathlib import Path

from tresssim.inputs.errors import InputError, unknown
from tresssim.inputs.text import folded

_FOLDER = Path(__file__).with_name("ready")


def ready_rules() -> dict[str, str]:
    """List the ready rules by name, each with a line on what it is."""
    paths = sorted(_FOLDER.glob("*.toml"), key=lambda path: (path.stem != "family", path.stem))
    return {
        path.stem: path.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
        for path in paths
    }


def ready_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def find_rules(name: str | PathLike[str], folder: Path = Path()) -> Path:
    """The file that a name or a path means. The user's own file comes before a ready one."""
    path = folder / name
    is_bare_name = isinstance(name, str) and not any(sign in name for sign in "./\\")
    if not is_bare_name or isfile(path):  # noqa: PTH113 (is_file raises on too long a name)
        return path
    ready = re.sub(r"[\s_]+", "-", folded(str(name))).removesuffix("?")
    if ready not in ready_rules():
        raise InputError(f"{unknown('rules', str(name), ready_rules())} (or give a file's path)")
    return ready_file(ready)
