"""Parts: large functions that are compiled apart from their callers, when first called.

So a kernel compiles nothing that its work never reaches, all kernels share one copy, and two
processes can share out the compiling. A caller finds a part's address in a cell, which is empty
until the part is loaded.
"""

import ctypes
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, get_type_hints

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tresssim.jit.intrinsics import address_of, emit_call
from tresssim.jit.records import record_type

_SCALARS = {int: types.int64, bool: types.boolean, type(None): types.none}


class Part:
    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher
        self._name = f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}"
        self._cell = ctypes.c_void_p()
        # Cached code knows both by name, since their addresses differ from process to process.
        llvm.add_symbol(f"{self._name}.cell", ctypes.addressof(self._cell))
        llvm.add_symbol(f"{self._name}.part", id(self))

    @cached_property
    def signature(self) -> Any:
        hints = get_type_hints(self._dispatcher.py_func).values()
        *parameters, result = (_SCALARS.get(hint) or record_type(hint) for hint in hints)
        return result(*parameters)

    def load(self) -> None:
        """Compile the part, or fetch it from the cache."""
        self._dispatcher.compile(self.signature)
        self._cell.value = address_of(self._dispatcher)

    def caller(self) -> Callable[..., Any]:
        """Make the function that compiled code calls. From Python, it has a `load`."""

        def call(_typing: Any, *_arguments: Any) -> Any:
            return self.signature, self._emit

        parameters = inspect.signature(self._dispatcher.py_func).parameters.values()
        typing = inspect.Parameter("_typing", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        call.__signature__ = inspect.Signature([typing, *parameters])  # type: ignore[attr-defined]
        caller = intrinsic(call)
        caller.load = self.load
        return caller  # type: ignore[no-any-return]

    def _emit(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cell = self._symbol(builder, "cell", cgutils.intp_t)
        with builder.if_then(cgutils.is_null(builder, builder.load(cell)), likely=False):
            self._emit_loading(context, builder)
        return emit_call(context, builder, builder.load(cell), signature, arguments)

    def _emit_loading(self, context: Any, builder: Any) -> None:
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        part = self._symbol(builder, "part", cgutils.int8_t)
        result = python.call_method(builder.bitcast(part, python.pyobj), "load")
        python.decref(result)
        python.gil_release(gil)
        with builder.if_then(cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)  # Ctrl-C, say, arrives in the kernel's caller

    def _symbol(self, builder: Any, suffix: str, kind: Any) -> Any:
        name = f"{self._name}.{suffix}"
        return builder.module.globals.get(name) or ir.GlobalVariable(builder.module, kind, name)
