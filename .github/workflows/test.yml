name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      # The runner has a compiler, which users may not. These two have no wheel, but are only data.
      - name: Check that Windows needs no compiler
        if: runner.os == 'Windows'
        run: pip install --dry-run "--only-binary=:all:" "--no-binary=placedict,unidic-lite,ipadic" .
      - run: pip install .
      - name: Run the demo and every export
        run: python tests/windows/first_run.py
      - run: pip install -e ".[test]"
      - run: pytest -ra

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install -e ".[lint,train,test-pipelines]"
      - run: ruff check . && ruff format --check .
      - run: mypy && mypy --platform win32
      - run: lint-imports
