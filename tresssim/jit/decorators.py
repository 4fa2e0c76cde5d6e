"""How every compiled function of the project is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from tresssim.jit.cache import KernelCache
from tresssim.jit.linking import HelperCompiler, KernelCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls.

    It counts no references, which makes a call nearly free, so it must not allocate or return
    an array. Calling it from Python is an error.
    """
    options = {**_OPTIONS, "no_cpython_wrapper": True, "_nrt": False}
    dispatcher = numba.njit(pipeline_class=HelperCompiler, **options)(function)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(tuple(map(_widen, args)), kws)
    return cast(Function, dispatcher)


def _widen(argument: Any) -> Any:
    """One type for all whole numbers, or numba compiles anew for each literal and width."""
    plain = numba.types.unliteral(argument)
    is_signed = isinstance(plain, numba.types.Integer) and plain.signed
    return numba.types.int64 if is_signed else plain
