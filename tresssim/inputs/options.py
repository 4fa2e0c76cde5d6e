"""The base of every set of options: frozen, checked, and read from TOML or `name=value` text."""

from os import PathLike
from typing import Any, Literal, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tresssim.inputs.errors import InputError, unknown
from tresssim.inputs.files import read_toml


def option(default: Any, source: Literal["stated", "assumed"], meaning: str, **limits: Any) -> Any:
    """A field that knows whether the game's own rules state it or we assume it."""
    return Field(default, description=meaning, json_schema_extra={"source": source}, **limits)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __init__(self, /, **options: Any) -> None:
        for name in options:
            if name not in type(self).model_fields:
                raise unknown("option", name, type(self).model_fields)
        try:
            super().__init__(**options)
        except ValidationError as error:
            raise InputError(_first_problem(error)) from None

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a TOML file. Options that it leaves out keep their defaults."""
        options = read_toml(path)
        try:
            return cls(**options)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def replace(self, /, **changes: Any) -> Self:
        """A checked copy with some options changed."""
        return type(self)(**{**dict(self), **changes})

    def to_dict(self) -> dict[str, Any]:
        """Every option as plain data, which the constructor takes back."""
        return self.model_dump(mode="json")

    def to_toml(self) -> str:
        return tomli_w.dumps(self.to_dict())


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    else:
        cause = f"{problem['msg'].removeprefix('Input ')}, not {problem['input']!r}"
    return f"{name}: {cause}" if name else cause
