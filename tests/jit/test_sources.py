import ast
from pathlib import Path

import tresssim
from tresssim.jit.cache import sources_of

PACKAGE = Path(tresssim.__file__).parent


def reached(module):
    return {file.relative_to(PACKAGE).as_posix() for file in sources_of(PACKAGE / module)}


def test_a_digest_covers_what_is_compiled_in_and_no_more():
    counting = reached("tress/exact/counting.py")
    assert {"tress/exact/step.py", "tress/exact/limits.py", "tress/model/cards.py"} <= counting
    assert {"jit/intrinsics.py", "jit/linking.py"} <= counting
    assert not [name for name in counting if "engine" in name or "publish" in name]


def test_compiled_code_imports_only_in_the_form_that_the_digest_follows():
    with_kernels = [file for file in PACKAGE.rglob("*.py") if b"@kernel" in file.read_bytes()]
    for file in set().union(*map(sources_of, with_kernels)):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("tresssim") for alias in node.names), file
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, file
                assert node.module != "tresssim", file
