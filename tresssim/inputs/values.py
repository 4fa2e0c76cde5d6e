"""Reading a value as the type that its option declares: forgiving in form, strict in meaning."""

from collections.abc import Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, PlainValidator
from pydantic.fields import FieldInfo

from tresssim.inputs.counts import MAX_SEED, parse_count, parse_number
from tresssim.inputs.errors import InputError, nearest, shown
from tresssim.inputs.text import is_none, name_key, parse_list, parse_table

_TRUTHS = dict.fromkeys(("true", "yes", "on", "ja"), True) | dict.fromkeys(
    ("false", "no", "off", "nei"), False
)


def read_value(value: object, name: str, kind: Any, notes: Sequence[object] = ()) -> object:
    """Read `value` as `kind`, with annotations `notes`. A type with its own reader uses that."""
    if any(isinstance(note, BeforeValidator | PlainValidator) for note in notes):
        return value
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return read_value(value, name, parts[0], [*notes, *_flattened(parts[1:])])
    if origin in (Union, UnionType):
        return _read_either(value, name, parts, notes)
    if origin is Literal:
        return parse_choice(value, name, parts)
    if origin in (tuple, list) and (len(parts) == 1 or parts[-1] is Ellipsis):
        items = parse_list(value, numbers=_bare(parts[0]) in (int, float))
        return [read_value(item, name, parts[0]) for item in items]
    if origin in (dict, Mapping):
        return {key: read_value(item, f"{name}.{key}", parts[1]) for key, item in _entries(value)}
    if isinstance(kind, type) and issubclass(kind, BaseModel) and not isinstance(value, kind):
        return {str(key): item for key, item in _entries(value)}
    if kind is bool:
        return parse_truth(value, name)
    if kind is int:
        return parse_count(value, name, *_whole_range(notes))
    return parse_number(value, name) if kind is float else value


def parse_truth(value: object, name: str) -> bool:
    word = name_key(value)
    if word not in _TRUTHS:
        raise InputError(f"{name} must be true or false, not {shown(value)}")
    return _TRUTHS[word]


def parse_choice(value: object, name: str, choices: Sequence[Any]) -> Any:
    """The one of `choices` that is meant, in any letter case."""
    for choice in choices:
        if name_key(value) == name_key(choice):
            return choice
    *others, last = words = [str(choice) for choice in choices]
    listed = f"{', '.join(others)} or {last}" if others else last
    guess = nearest(value, words) if isinstance(value, str) else None
    hint = f": did you mean {guess!r}?" if guess else ""
    raise InputError(f"{name} must be {listed}, not {shown(value)}{hint}")


def _read_either(value: object, name: str, kinds: Sequence[Any], notes: Sequence[object]) -> object:
    if NoneType in kinds and (value is None or (is_none(value) and str not in kinds)):
        return None
    if str in kinds and isinstance(value, str):
        return value
    problems = []
    for kind in kinds:
        try:
            if kind not in (NoneType, str):
                return read_value(value, name, kind, notes)
        except InputError as problem:
            problems.append(problem)
    raise problems[0] if problems else InputError(f"{name} must be text, not {shown(value)}")


def _entries(value: object) -> list[tuple[object, object]]:
    entries = parse_table(value)
    if len(dict(entries)) < len(entries):
        raise InputError(f"a name is given twice in {shown(value)}")
    return entries


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _flattened(notes: Iterable[object]) -> Iterable[object]:
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else [note]


def _whole_range(notes: Sequence[object]) -> tuple[int, int]:
    least, most = -MAX_SEED, MAX_SEED
    for note in notes:
        least = getattr(note, "ge", getattr(note, "gt", least - 1) + 1)
        most = getattr(note, "le", getattr(note, "lt", most + 1) - 1)
    return least, most
