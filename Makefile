PYTHON ?= python3
BIN := .venv/bin

.PHONY: report study test test-lowest lint bench api

report: .venv/installed
	$(BIN)/tresssim report

study: .venv/installed-explore
	$(BIN)/tresssim report experiments/report.toml --lang en --out reports/tress-og-flush
	$(BIN)/tresssim report experiments/report.toml --lang nb --out reports/tress-og-flush
	$(BIN)/tresssim blitz report --games 6k --lang en --out reports/blitz
	$(BIN)/tresssim blitz report --games 6k --lang nb --out reports/blitz
	$(BIN)/tresssim explore --out reports/explore

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -n 2

# The same tests in a second environment, with the oldest version of each package that we allow.
test-lowest: .venv/installed-lowest
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install -q --python .venv/lowest --resolution lowest-direct -e ".[test]"
	.venv/lowest/bin/python -m pytest -q -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

api: .venv/installed-dev
	$(BIN)/python -m docs.api_page

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
