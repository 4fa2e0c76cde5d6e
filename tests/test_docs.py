"""The manual's examples run, and its lists are complete.

Every `python` block is run, those of one page in one namespace and one empty folder, and so is
every `$ tresssim ...` line of a `console` block. A block whose first line is `# name.toml` or
`# name.py` is first saved under that name. `sh` blocks are not run, and `pycon` blocks are the
docstrings' examples, which run as doctests.
"""

import doctest
import importlib
import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest
import typer

import tresssim as ts
from docs import api_page
from tresssim.cli.app import app
from tresssim.cli.rules import option_rows

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks_of(page):
    for indent, language, code in BLOCK.findall(text_of(page)):
        yield language, re.sub(f"^{indent}", "", code, flags=re.MULTILINE)


def commands_of(console):
    for line in console.replace("\\\n", " ").splitlines():
        if line.startswith("$ tresssim"):
            words = shlex.split(line, comments=True)[2:]
            yield list(takewhile(lambda word: word not in ("|", ">"), words))


def run_python(code, namespace, page):
    if code.startswith(">>>"):
        example = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        assert not runner.run(example, clear_globs=False).failed
        namespace.update(example.globs)
    else:
        exec(compile(code, str(page), "exec"), namespace)


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    yield tmp_path
    for saved in tmp_path.glob("*.py"):
        sys.modules.pop(saved.stem, None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, empty_folder, cli):
    namespace = {"__name__": "__main__"}
    for language, code in blocks_of(page):
        saved = re.match(r"# ([\w-]+\.(toml|py))\n", code)
        if saved and language in ("toml", "python"):
            (empty_folder / saved[1]).write_text(code, encoding="utf-8")
            importlib.invalidate_caches()
        if language == "python":
            run_python(code, namespace, page)
        elif language == "console":
            for arguments in commands_of(code):
                outcome = cli(*arguments)
                assert outcome.code == 0, f"tresssim {shlex.join(arguments)}: {outcome.err}"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", BLOCK.sub("", text_of(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_every_command_is_listed():
    for name in typer.main.get_command(app).commands:
        assert re.search(rf"^\| `{name}\b", text_of("docs/reference/commands.md"), re.MULTILINE), (
            name
        )


@pytest.mark.parametrize("name", api_page.PUBLIC)
def test_docstring_matches_signature(name):
    public = api_page.PUBLIC[name]
    docstring, signature = api_page.parsed(public), api_page.signature_of(public)
    assert docstring.short_description.endswith((".", "?"))
    if name in api_page.NOT_CALLED:
        return
    described = [each for entry in api_page.entries(docstring, "param") for each in entry.names]
    assert sorted(described) == sorted(signature.parameters)
    assert bool(docstring.returns) == (signature.return_annotation is not None)
    assert docstring.examples or name.startswith("charts.")


def test_api_page_is_what_the_docstrings_say():
    assert text_of("docs/reference/api.md") == api_page.page(), "run `make api`"


def test_examples_pass_a_type_checker(tmp_path):
    for page in PAGES:
        blocks = [code for language, code in blocks_of(page) if language in ("python", "pycon")]
        scripts = [doctest.script_from_examples(b) if b.startswith(">>>") else b for b in blocks]
        script = "\n".join(["import tresssim as ts", *scripts])
        (tmp_path / f"{page.parent.name}_{page.stem}.py".replace("-", "_")).write_text(
            script, "utf-8"
        )
    # A user's defaults, but a page may use a name again, and import a file that it has shown.
    options = ["--config-file=", "--allow-redefinition", "--ignore-missing-imports"]
    command = [sys.executable, "-m", "mypy", *options, "--follow-imports=silent", tmp_path]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_every_rule_is_listed_with_its_source():
    marks = dict(
        re.findall(
            r"^\| `(\w+)` \|.*\| ([FA]) \|", text_of("docs/reference/rules.md"), re.MULTILINE
        )
    )
    rows = option_rows(ts.Rules())
    assert marks == {row["option"]: "F" if row["source"] == "stated" else "A" for row in rows}
