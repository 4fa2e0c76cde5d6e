"""Compiling a kernel and its helpers as one program.

Left alone, numba optimises and assembles each function together with all that it calls, so the
bottom of a deep call tree is compiled once for every level above it. Here a helper is only
translated. The kernel takes its helpers in as private functions and is optimised once, which is
quicker to compile and gives faster code.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler

# Six times LLVM's usual limit on the size of what it inlines, which plays games a sixth faster.
_INLINE_EAGERLY = '"function-inline-threshold"="1500"'


class _HelperLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def add_ir_module(self, ir_module: Any) -> None:
        for function in ir_module.functions:
            if not function.is_declaration:
                set.add(function.attributes, _INLINE_EAGERLY)  # llvmlite knows no such attribute
        super().add_ir_module(ir_module)

    def _optimize_final_module(self) -> None:
        """Left to the kernel."""

    def _finalize_final_module(self) -> None:
        # numba writes to a function's environment variables, so those alone must be loaded.
        variables = (v for v in self._final_module.global_variables if "NumbaEnv" in v.name)
        self._codegen._add_module(llvm.parse_assembly("\n".join(map(str, variables))))
        self._finalized = True


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr and function.name.startswith("_ZN"):
                function.linkage = llvm.Linkage.internal
        super()._optimize_final_module()


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    library_class: Any

    def compile_extra(self, function: Any) -> Any:
        library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        library.enable_object_caching()
        self.state.library = library
        return super().compile_extra(function)


class HelperCompiler(_Compiler):
    library_class = _HelperLibrary


class KernelCompiler(_Compiler):
    library_class = _KernelLibrary
