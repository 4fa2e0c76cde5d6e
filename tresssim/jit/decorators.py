"""How every compiled function of the project is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from tresssim.inputs.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

# The cache and the linking extend classes that numba does not promise to keep, so any other
# version is refused before they are imported. pyproject.toml has the same range.
OLDEST_TESTED, NEWEST_TESTED = (0, 61), (0, 68)

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

if not OLDEST_TESTED <= numba.version_info.short <= NEWEST_TESTED:
    raise InputError(
        f"tresssim does not work with numba {numba.__version__}. Install one that it was tested "
        f'with: python -m pip install "numba=={NEWEST_TESTED[0]}.{NEWEST_TESTED[1]}.*"'
    )
if numba.config.DISABLE_JIT:
    raise InputError("tresssim's kernels run only when compiled: unset NUMBA_DISABLE_JIT")

from tresssim.jit.cache import cache_on_disk  # noqa: E402
from tresssim.jit.linking import HelperCompiler, KernelCompiler  # noqa: E402
from tresssim.jit.parts import Part  # noqa: E402


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL.

    Compiled code counts no references, so it must not allocate or return an array.
    """
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    cache_on_disk(dispatcher)
    return cast(Function, dispatcher)


def part(function: Function) -> Function:
    """Compile a large helper on its own, when it is first called. It is cached on disk.

    It takes records, `int` and `bool`, as its annotations say, and gives one of those two or None.
    """
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    dispatcher = numba.njit(pipeline_class=KernelCompiler, **options)(function)
    cache_on_disk(dispatcher)
    own = Part(dispatcher)
    caller: Any = helper(own.caller())
    caller.load = own.load
    return cast(Function, caller)


def load_parts(*parts: Any) -> None:
    """Compile these parts now, or fetch them from the cache."""
    for each in parts:
        each.load()


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls. Calling it from Python is an error."""
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    dispatcher = numba.njit(pipeline_class=HelperCompiler, **options)(function)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(tuple(map(_widen, args)), kws)
    return cast(Function, dispatcher)


def _widen(argument: Any) -> Any:
    """One type for all whole numbers, or numba compiles anew for each literal and width."""
    plain = numba.types.unliteral(argument)
    is_signed = isinstance(plain, numba.types.Integer) and plain.signed
    return numba.types.int64 if is_signed else plain
