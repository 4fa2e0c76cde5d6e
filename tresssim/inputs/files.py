"""Reading TOML files."""

import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from tresssim.inputs.errors import InputError


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
