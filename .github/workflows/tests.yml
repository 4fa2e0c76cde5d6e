name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lint:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint

  test:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Tests compare files byte by byte, so Windows must not change their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test]"
      - run: python -m playwright install --with-deps chromium
      - run: python -m pytest -q -n auto

  # When this passes with a newer numba, make the same two edits for good.
  newest-numba:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Raise the cap to the newest numba
        run: |
          python -m pip install --upgrade numba
          read -r major minor < <(python -c "import numba; print(*numba.version_info.short)")
          sed -i -E "/\"numba>=/s/<[0-9.]+/<$major.$((minor + 1))/" pyproject.toml
          sed -i -E "/^OLDEST_TESTED/s/\([0-9, ]+\)$/($major, $minor)/" tresssim/jit/decorators.py
          python -m pip install -e ".[test]" "numba==$major.$minor.*"
      - run: python -m playwright install --with-deps chromium
      - run: python -m pytest -q -n auto
