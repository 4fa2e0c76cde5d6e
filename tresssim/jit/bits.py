"""Single-instruction bit operations on 64-bit integers, for compiled code."""

from collections.abc import Callable
from typing import Any

from numba import types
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
