"""The base of every set of options: frozen, checked, and read from TOML or `name=value` text."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import zip_longest
from os import PathLike
from textwrap import wrap
from typing import Any, Literal, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, UnplayableError, shown, unknown
from tresssim.inputs.files import FILE_FORMAT, read_toml
from tresssim.inputs.text import name_key, parse_setting
from tresssim.inputs.values import read_value


def option(default: Any, source: Literal["stated", "assumed"], meaning: str, **limits: Any) -> Any:
    """A field that knows whether the game's own rules state it or we assume it."""
    return Field(default, description=meaning, json_schema_extra={"source": source}, **limits)


def option_name(options: type["Options"], name: object) -> str:
    """The option that is meant by a name in any letter case, with `_`, `-` or spaces."""
    if isinstance(name, str) and name in options.model_fields:
        return name
    for known in options.model_fields:
        if name_key(known) == name_key(name):
            return known
    raise unknown("option", name, options.model_fields)


class Options(BaseModel):
    """A frozen, checked set of options.

    Stored files leave out what they do not change, so no default may ever change.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __init__(self, /, **options: Any) -> None:
        _refuse_repeats(options)
        named = {option_name(type(self), name): value for name, value in options.items()}
        try:
            super().__init__(**named)
        except ValidationError as error:
            raise _first_error(error) from None

    @field_validator("*", mode="before")
    @classmethod
    def _read(cls, value: object, about: ValidationInfo) -> object:
        name = str(about.field_name)
        field = cls.model_fields[name]
        return read_value(value, name, field.annotation, field.metadata)

    @classmethod
    @documented
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a rules file. Options that it leaves out keep their defaults.

        Parameters
        ----------
        path : str or path
            A TOML file.

        Returns
        -------
        Rules
            The checked rules.

        Examples
        --------
        >>> with open("short.toml", "w") as file:
        ...     print("blitz_pile = 6", file=file)
        >>> rules = ts.blitz.Rules.load("short.toml")
        """
        options = read_toml(path)
        try:
            return cls(**options)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @documented
    def replace(self, /, **changes: Any) -> Self:
        """Change some options in a copy.

        Parameters
        ----------
        **changes : object
            The new values. `points.A` names one entry of a table.

        Returns
        -------
        Rules
            The checked copy.

        Examples
        --------
        >>> ts.Rules().replace(players=4).players
        4
        """
        _refuse_repeats(changes)
        whole: dict[str, Any] = {}
        entries: dict[str, dict[str, Any]] = {}
        for path, value in changes.items():
            name, dot, entry = path.partition(".")
            if dot:
                entries.setdefault(option_name(type(self), name), {})[entry] = value
            else:
                whole[option_name(type(self), name)] = value
        for name, changed in entries.items():
            if name in whole:
                raise InputError(f"{name} is given twice: as a whole and by entry")
            whole[name] = _with_entries(name, getattr(self, name), changed)
        return self._with(whole)

    @documented
    def with_settings(self, settings: Iterable[str]) -> Self:
        """Change some options in a copy, written as for `--set`.

        Parameters
        ----------
        settings : list of str
            Changes such as "max_buys=2" and "points.A=20".

        Returns
        -------
        Rules
            The checked copy.

        Examples
        --------
        >>> ts.Rules().with_settings(["max_buys=2"]).max_buys
        2
        """
        texts = [settings] if isinstance(settings, str) else settings
        changes = [parse_setting(text) for text in texts]
        _refuse_repeats(name for name, _ in changes)
        return self.replace(**dict(changes))

    @documented
    def to_dict(self) -> dict[str, Any]:
        """Give every option as plain data.

        Returns
        -------
        dict
            Keywords that the constructor takes back.

        Examples
        --------
        >>> ts.Rules().to_dict()["players"]
        3
        """
        return self.model_dump(mode="json")

    @documented
    def to_toml(self) -> str:
        """Write the options as the text of a file.

        Returns
        -------
        str
            TOML that `load` reads back.

        Examples
        --------
        >>> "max_buys = 2" in ts.Rules(max_buys=2).to_toml()
        True
        """
        return tomli_w.dumps({"format": FILE_FORMAT, **self._written()})

    def _with(self, changes: dict[str, Any]) -> Self:
        """Copy with changes to whole options, given by their exact names."""
        return type(self)(**{**dict(self), **changes})

    def _written(self) -> dict[str, Any]:
        return _without_none(self.to_dict())


def _without_none(options: dict[str, Any]) -> dict[str, Any]:
    """Leave out the options that are None.

    TOML has no none, and an option that is left out is read as its default.
    """

    def cleaned(value: Any) -> Any:
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        return _without_none(value) if isinstance(value, dict) else value

    return {name: cleaned(value) for name, value in options.items() if value is not None}


def _refuse_repeats(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if name_key(name) in seen:
            earlier = seen[name_key(name)]
            again = "" if earlier == name else f", the second time as {shown(name)}"
            raise InputError(f"{shown(earlier)} is given twice{again}")
        seen[name_key(name)] = name


def _with_entries(name: str, table: Any, entries: dict[str, Any]) -> object:
    if isinstance(table, dict):
        return table | entries
    if isinstance(table, str) or not hasattr(table, "replace"):
        raise InputError(f"{name} is not a table, so it has no entry {shown(next(iter(entries)))}")
    try:
        return table.replace(**entries)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _first_error(error: ValidationError) -> InputError:
    problem = error.errors(include_url=False)[0]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, UnplayableError) and not problem["loc"]:
        return cause
    return InputError(_in_words(problem))


def _in_words(problem: Mapping[str, Any]) -> str:
    name = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        cause = "must be given"
    elif problem["msg"].startswith("Input should"):
        cause = f"{problem['msg'].replace('Input should', 'must')}, not {shown(problem['input'])}"
    else:
        cause = problem["msg"].replace(" after validation", "").lower()
    if not name or cause.startswith((f"{name} ", f"{name}.")):
        return cause
    return f"{name} {cause}" if cause.startswith("must ") else f"{name}: {cause}"


_HEADINGS = ("option", "value", "default")
_WIDEST_CELL = 48


class GameRules(Options):
    def __repr__(self) -> str:
        return _as_text(changed_rows(self))

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return _as_html(changed_rows(self))

    def _contrast(self, name: str, value: Any, default: Any) -> tuple[str, str]:
        """An option's value and its default as text. Of a table, only the entries that differ."""
        if isinstance(value, Mapping):
            keys = [key for key in value if value[key] != default[key]]
            value, default = ({key: table[key] for key in keys} for table in (value, default))
        return value_text(value), value_text(default)


def changed_rows(rules: GameRules) -> list[tuple[str, str, str]]:
    """List each option that is not at its default: its name, its value and the default."""
    return [
        (name, *rules._contrast(name, getattr(rules, name), field.default))
        for name, field in type(rules).model_fields.items()
        if getattr(rules, name) != field.default
    ]


def value_text(value: object) -> str:
    """Write a value as `--set` takes it.

    >>> [value_text(value) for value in (True, None, (), (1, 1, 4), 20.0, {"A": 20})]
    ['true', 'none', 'none', '1,1,4', '20', 'A=20']
    """
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={value_text(item)}" for name, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ",".join(map(value_text, value)) or "none"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _as_text(rows: Sequence[Sequence[str]]) -> str:
    lines = [
        line
        for row in ([_HEADINGS, *rows] if rows else [])
        for line in zip_longest(*(wrap(cell, _WIDEST_CELL) for cell in row), fillvalue="")
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return "\n".join([_title(len(rows)), *table])


def _as_html(rows: Sequence[Sequence[str]]) -> str:
    lines = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in [("th", _HEADINGS), *(("td", row) for row in rows)]
    )
    return f"<p><b>{_title(len(rows))}</b></p>" + (f"<table>{lines}</table>" if rows else "")


def _title(changes: int) -> str:
    if not changes:
        return "Rules: every option at its default"
    return f"Rules: {changes} option{'s' if changes > 1 else ''} changed"
