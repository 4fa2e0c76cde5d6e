"""Compiling a user's function of a record, and finding which of its fields it reads."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numba
from numba.core import compiler, ir, ir_utils
from numba.extending import is_jitted, register_jitable

from tresssim.inputs.errors import InputError
from tresssim.jit.records import record_type

__all__ = ["Read", "UserFunction", "compile_user_function", "is_jitted", "register_jitable"]

_DEEPEST_CALL = 4


class Read(NamedTuple):
    field: str | None  # None if the record goes where it cannot be followed, so any may be read
    at_number_only: bool = False  # an array that is indexed only by the function's second argument


class UserFunction(NamedTuple):
    compiled: Any  # of (record, int64) -> int64, for `call_address`
    reads: frozenset[Read]


def compile_user_function(
    function: Any, fields: type, what: str, *, takes_number: bool, gives_truth: bool
) -> UserFunction:
    """Compile with bounds checks, and wrap in the one signature that kernels can call."""
    record = record_type(fields)
    arguments = (record, numba.int64) if takes_number else (record,)
    try:
        inner = numba.njit(arguments, boundscheck=True)(getattr(function, "py_func", function))
    except Exception as error:
        raise InputError(f"numba cannot compile {what}: {error}") from error
    returned = inner.nopython_signatures[0].return_type
    is_truth = gives_truth and isinstance(returned, numba.types.Boolean)
    if not (is_truth or isinstance(returned, numba.types.Integer)):
        expected = "True or False" if gives_truth else "a card"
        raise InputError(f"{what} must always return {expected}, not {returned}")
    uniform = numba.njit(numba.int64(record, numba.int64))
    if takes_number:
        compiled = uniform(lambda seen, number: inner(seen, number))
    else:
        compiled = uniform(lambda seen, _: inner(seen))
    return UserFunction(compiled, frozenset(fields_read(inner, 0, 1 if takes_number else None)))


def fields_read(
    function: Callable[..., Any], record_at: int = 0, number_at: int | None = None, depth: int = 0
) -> Iterator[Read]:
    """Find the fields of a record that a user's function reads.

    `record_at` and `number_at` are the places of those two among the function's arguments.
    """
    code = compiler.run_frontend(getattr(function, "py_func", function))
    record = code.arg_names[record_at]
    number = None if number_at is None else code.arg_names[number_at]
    if number is not None and len(code._definitions[number]) > 1:
        number = None  # the name is given to other numbers too
    for statement, used in _uses(code, record):
        if used.op == "getattr":
            yield Read(used.attr, _is_indexed_only_by(code, statement.target.name, number))
        elif used.op == "call" and depth < _DEEPEST_CALL:
            yield from _reads_in_call(code, used, record, number, depth)
        else:
            yield Read(None)


def _uses(code: Any, name: str) -> list[tuple[Any, Any]]:
    """List each statement that uses a variable, with the expression in it."""
    found = []
    for statement in (each for block in code.blocks.values() for each in block.body):
        value = statement.value if isinstance(statement, ir.Assign) else None
        if isinstance(value, ir.Expr):
            if any(variable.name == name for variable in value.list_vars()):
                found.append((statement, value))
        elif not isinstance(value, ir.Arg) and any(v.name == name for v in statement.list_vars()):
            found.append((statement, ir.Expr("other", statement.loc)))
    return found


def _is_indexed_only_by(code: Any, array: str, index: str | None) -> bool:
    return all(used.op == "getitem" and used.index.name == index for _, used in _uses(code, array))


def _reads_in_call(
    code: Any, call: Any, record: str, number: str | None, depth: int
) -> Iterator[Read]:
    callee = ir_utils.guard(ir_utils.get_definition, code, call.func)
    is_known = isinstance(callee, ir.Global | ir.FreeVar) and hasattr(callee.value, "py_func")
    names = [argument.name for argument in call.args]
    is_plain = is_known and not call.kws and not call.vararg and names.count(record) == 1
    if is_plain and len(names) <= callee.value.py_func.__code__.co_argcount:
        number_at = names.index(number) if number in names else None
        yield from fields_read(callee.value, names.index(record), number_at, depth + 1)
    else:
        yield Read(None)
