"""Compiling a kernel and its helpers as one program.

Left alone, numba optimises and assembles each function together with all that it calls, so the
bottom of a deep call tree is compiled once for every level above it. Here a helper is only
translated. The kernel takes its helpers in as private functions and is optimised once, which is
quicker to compile and gives faster code.
"""

from functools import cache
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import codegen, compiler, compiler_machinery, ir, typed_passes

# Six times LLVM's usual limit on the size of what it inlines, which plays games a sixth faster.
_INLINE_EAGERLY = '"function-inline-threshold"="1500"'

# numba spells out every field of every argument before each of its passes.
types.Record.__repr__ = cache(types.Record.__repr__)


class _HelperLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def add_ir_module(self, ir_module: Any) -> None:
        for function in ir_module.functions:
            if not function.is_declaration:
                set.add(function.attributes, _INLINE_EAGERLY)  # llvmlite knows no such attribute
        super().add_ir_module(ir_module)

    def finalize(self) -> None:
        # numba writes to a function's environment variables, so those alone must be loaded.
        variables = (v for v in self._final_module.global_variables if "NumbaEnv" in v.name)
        self._codegen._add_module(llvm.parse_assembly("\n".join(map(str, variables))))
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        alone = codegen.JITCodeLibrary._get_module_for_linking
        module = alone(self).clone()
        # Callers first, since the linker passes over a function that nothing has asked for.
        for callee in reversed(_callees_first(self, {})):
            module.link_in(alone(callee), preserve=True)
        return module


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    for callee in library._linking_libraries:
        if callee not in found:
            if isinstance(callee, _HelperLibrary):
                _callees_first(callee, found)
            found[callee] = None
    return found


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr and function.name.startswith("_ZN"):
                function.linkage = llvm.Linkage.internal
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        # A loop over seats or melds is over before an unrolled one has got going.
        options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    library_class: Any

    def define_pipelines(self) -> list[Any]:
        return [_with_plain_indexing(passes) for passes in super().define_pipelines()]

    def compile_extra(self, function: Any) -> Any:
        library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        library.enable_object_caching()
        self.state.library = library
        return super().compile_extra(function)


class HelperCompiler(_Compiler):
    library_class = _HelperLibrary


class KernelCompiler(_Compiler):
    library_class = _KernelLibrary


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """A compiler pass that makes indexes unsigned.

    Compiled code never counts an index from the end, so it need not test each one for that.
    """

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


def _with_plain_indexing(passes: Any) -> Any:
    passes.add_pass_after(_UnsignedIndexes, typed_passes.NopythonTypeInference)
    passes.finalize()
    return passes
