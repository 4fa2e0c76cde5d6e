"""Compiled code never counts an index from the end, so it need not test each one for that."""

from typing import Any

from numba import types
from numba.core import compiler_machinery, ir, typed_passes


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(compiler_machinery.FunctionPass):  # type: ignore[misc]
    _name = "tresssim_unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            is_item = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if is_item and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[node]
                state.calltypes[node] = signature.replace(args=(array, _unsigned(index), *value))
        return False


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(each) for each in index])
    return types.uintp if isinstance(index, types.Integer) else index


def with_plain_indexing(passes: Any) -> Any:
    passes.add_pass_after(_UnsignedIndexes, typed_passes.NopythonTypeInference)
    passes.finalize()
    return passes
