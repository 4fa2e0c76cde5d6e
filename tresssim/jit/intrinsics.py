"""Machine operations that numba lacks: counting bits, prefetching, and calling by address."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _popcount(_typing: Any, _mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


def _lowest_bit(_typing: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


popcount: Callable[[int], int] = intrinsic(_popcount)
"""The number of set bits."""

lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The position of the lowest set bit; 64 if there is none."""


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


def address_of(dispatcher: Any) -> int:
    """Give the address of a function that is compiled for one signature."""
    (compiled,) = dispatcher.overloads.values()
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def emit_call(context: Any, builder: Any, address: Any, signature: Any, arguments: Any) -> Any:
    """Call by numba's own convention, so that an exception raised inside arrives in Python."""
    convention = context.call_conv
    prototype = convention.get_function_type(signature.return_type, signature.args)
    function = builder.inttoptr(address, prototype.as_pointer())
    status, result = convention.call_function(
        builder, function, signature.return_type, signature.args, arguments
    )
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return result


def _call_address(_typing: Any, _address: Any, record: Any, _number: Any) -> Any:
    called = types.int64(record, types.int64)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return emit_call(context, builder, arguments[0], called, arguments[1:])

    return types.int64(types.int64, *called.args), emit


call_address: Callable[[int, Any, int], int] = intrinsic(_call_address)
"""In compiled code, call the function at an address with a record and a number.

That is how a cached kernel runs a user's code.
"""
