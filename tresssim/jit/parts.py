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
from numba.extending import intrinsic

from tresssim.jit.intrinsics import address_of, emit_call
from tresssim.jit.records import record_type

_SCALARS = {int: types.int64, bool: types.boolean, type(None): types.none}


class _InterruptError(KeyboardInterrupt, Exception):
    """Ctrl-C, in a form that compiled code can raise."""


class Part:
    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher
        self._name = f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}"
        self._cell = ctypes.c_int64()
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int64)(self._is_loading_interrupted)
        # Cached code knows both by name, since their addresses differ from process to process.
        llvm.add_symbol(f"{self._name}.cell", ctypes.addressof(self._cell))
        llvm.add_symbol(f"{self._name}.load", ctypes.cast(self._callback, ctypes.c_void_p).value)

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
        """Make the function that compiled code calls in the part's place."""
        load = types.ExternalFunction(f"{self._name}.load", types.int64())
        address, call = intrinsic(lambda _typing: (types.int64(), self._emit_address)), self._call()

        def call_part(*arguments: Any) -> Any:
            if address() == 0:
                if load() == 1:
                    raise _InterruptError
                if address() == 0:
                    raise RuntimeError("a part did not compile, for the reason printed above")
            return call(*arguments)

        return call_part

    def _is_loading_interrupted(self) -> bool:
        """No exception can pass through ctypes, which prints any other."""
        try:
            self.load()
        except KeyboardInterrupt:
            return True
        return False

    def _call(self) -> Any:
        def call(_typing: Any, *_arguments: Any) -> Any:
            return self.signature, self._emit_call

        parameters = inspect.signature(self._dispatcher.py_func).parameters.values()
        typing = inspect.Parameter("_typing", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        call.__signature__ = inspect.Signature([typing, *parameters])  # type: ignore[attr-defined]
        return intrinsic(call)

    def _emit_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = self._emit_address(context, builder)
        return emit_call(context, builder, address, signature, arguments)

    def _emit_address(self, _context: Any, builder: Any, *_unused: Any) -> Any:
        module, name = builder.module, f"{self._name}.cell"
        return builder.load(
            module.globals.get(name) or ir.GlobalVariable(module, ir.IntType(64), name)
        )
