"""Asking for memory ahead of its use, so that the waits for it overlap."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_FOR_READING, _KEEP_NEAR, _AS_DATA = 0, 3, 1


def _prefetch(_typing: Any, array: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        operands = [address, *map(cgutils.int32_t, (_FOR_READING, _KEEP_NEAR, _AS_DATA))]
        prototype = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(function, operands)

    return types.none(array, types.int64), emit


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""In compiled code, start to fetch an array's element, counted flat. It may lie past the end."""
