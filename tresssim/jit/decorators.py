"""How every compiled function of the project is compiled."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from tresssim.inputs.errors import InputError
from tresssim.jit.sources import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# The cache and the linking extend classes that numba does not promise to keep. On a version
# outside this range they are left alone: the results are the same, but come more slowly.
OLDEST_TESTED, NEWEST_TESTED = (0, 61), (0, 68)
_IS_TESTED = OLDEST_TESTED <= numba.version_info.short <= NEWEST_TESTED

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

if numba.config.DISABLE_JIT:
    raise InputError("tresssim's kernels run only when compiled: unset NUMBA_DISABLE_JIT")
if _IS_TESTED:
    from tresssim.jit.cache import cache_on_disk
    from tresssim.jit.linking import HelperCompiler, KernelCompiler


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL.

    Compiled code counts no references, so it must not allocate or return an array.
    """
    if not _IS_TESTED:
        return cast(Function, _plain_kernel(function))
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    cache_on_disk(dispatcher)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls. Calling it from Python is an error."""
    if not _IS_TESTED:
        return cast(Function, numba.njit(error_model="numpy")(function))
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    dispatcher = numba.njit(pipeline_class=HelperCompiler, **options)(function)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(tuple(map(_widen, args)), kws)
    return cast(Function, dispatcher)


def _plain_kernel(function: Callable[..., Any]) -> Any:
    # numba names its cache files after the function, so this makes it notice a changed callee.
    function.__qualname__ += f"_{source_digest(Path(function.__code__.co_filename))}"
    with suppress(RuntimeError):  # it has nowhere to write
        return numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    return numba.njit(nogil=True, error_model="numpy")(function)


def _widen(argument: Any) -> Any:
    """One type for all whole numbers, or numba compiles anew for each literal and width."""
    plain = numba.types.unliteral(argument)
    is_signed = isinstance(plain, numba.types.Integer) and plain.signed
    return numba.types.int64 if is_signed else plain
