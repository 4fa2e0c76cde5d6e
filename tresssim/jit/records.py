"""NumPy records declared as annotated classes, so that mypy and numba see the same fields."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

_SCALARS: dict[object, type] = {int: np.int64, float: np.float64, bool: np.bool_}


class Record(np.void):  # type: ignore[misc]
    """A record of the engine, with its fields as attributes.

    NumPy's `record` is ten times slower, and hides one called `size`.
    """

    def __getattribute__(self, name: str) -> Any:
        # numba asks for these on every call, and a failed look-up is slow.
        if name[0] == "_" or name == "dtype":
            return super().__getattribute__(name)
        if name == "data":  # NumPy's own describes every field, at each call of a kernel
            return np.frombuffer(self, np.uint8)
        try:
            return self[name]
        except (ValueError, LookupError):
            return super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@cache
def dtype_of(fields: type) -> np.dtype[Any]:
    """The dtype of a class whose fields are scalars, other such classes, or `Annotated` ones.

    `Annotated[int, np.int16]` stores a narrower scalar, and
    `Annotated[list[int], np.int8, 4, 13]` a fixed array with that element and shape.
    """
    hints = get_type_hints(fields, include_extras=True)
    layout = [_field(*hint) for hint in hints.items()]
    # Aligned by hand, because numba mishandles NumPy's `align` flag in nested records.
    offsets, end = [], 0
    for _, field in layout:
        end += -end % min(field.base.itemsize, 8)
        offsets.append(end)
        end += field.itemsize
    description: Any = {
        "names": [name for name, _ in layout],
        "formats": [field for _, field in layout],
        "offsets": offsets,
        "itemsize": end + -end % 8,
    }
    return np.dtype((Record, description))


def new_record(fields: type) -> Any:
    """One zeroed record. It keeps its memory alive for as long as Python holds it."""
    dtype = dtype_of(fields)
    return np.zeros(dtype.itemsize, np.uint8).view(dtype)[0]


def copy_of(record: Any) -> Any:
    """Copy a record as bytes, since NumPy's copy by fields takes longer than a round of play."""
    return np.frombuffer(record, np.uint8).copy().view(record.dtype)[0]


def overwrite(target: Any, source: Any) -> None:
    """Copy one record over another of its kind, as bytes."""
    np.asarray(target).reshape(1).view(np.uint8)[:] = np.frombuffer(source, np.uint8)


def record_type(fields: type) -> Any:
    """The type that such a record has in compiled code."""
    return from_dtype(dtype_of(fields))


def _field(name: str, hint: Any) -> tuple[str, np.dtype[Any]]:
    element, *shape = get_args(hint)[1:] if get_origin(hint) is Annotated else (hint,)
    element = _SCALARS.get(element, element)
    dtype = element if issubclass(element, np.generic) else dtype_of(element)
    return name, np.dtype((dtype, tuple(shape)))


def _copying(size: int) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        # Inline, since a call to the C library's memcpy costs more than these small copies.
        pointers = [builder.bitcast(record, cgutils.voidptr_t) for record in arguments[:2]]
        operands = [*pointers, context.get_constant(types.int64, size), cgutils.false_bit]
        prototype = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        name = "llvm.memcpy.inline.p0.p0.i64"
        builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), operands)
        return context.get_dummy_value()

    return emit


def _copy_record(_typing: Any, target: Any, source: Any) -> Any:
    return (types.none(target, source), _copying(target.size)) if target == source else None


def _copy_until(_typing: Any, target: Any, source: Any, field: Any) -> Any:
    if target != source or not isinstance(field, types.StringLiteral):
        return None
    return types.none(target, source, field), _copying(target.offset(field.literal_value))


copy_record: Callable[[Any, Any], None] = intrinsic(_copy_record)
"""In compiled code, copy the second record over the first, as one block."""

copy_until: Callable[[Any, Any, str], None] = intrinsic(prefer_literal=True)(_copy_until)
"""The same for the fields that come before the one that is named."""
