# Every target sets up .venv first. To choose the interpreter: make PYTHON=python3.12
PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
# Running needs none of the developer's tools, so it does not wait for them.
RUNTIME := .venv/.runtime-installed
DEV := .venv/.dev-installed
# The developer's tools are installed without bytecode. If none could be written, each command would start 2 s later.
export PYTHONDONTWRITEBYTECODE :=

.PHONY: run serve test lint pytest as-shipped gate baseline signature test-wheel test-lowest mutants bench sample picture docs experts

run: $(RUNTIME)
	$(BIN)/balance run standard --out reports/standard

serve: $(RUNTIME)
	$(BIN)/balance serve

# Each step keeps two cores busy.
test: $(DEV)
	$(MAKE) --no-print-directory -j 2 precompile-game precompile-expert lint
	$(MAKE) --no-print-directory -j 2 pytest as-shipped

pytest: $(DEV)
	$(BIN)/pytest -n 2 --dist worksteal

# Without bounds checks. The gate compiles the game for the wheel's test too.
as-shipped: $(DEV)
	$(MAKE) --no-print-directory gate
	$(MAKE) --no-print-directory test-wheel

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

precompile-%: $(DEV)
	$(BIN)/python -m tests.precompile $*

# Installs the wheel in a clean environment outside the checkout, and runs it there.
test-wheel: $(DEV)
	$(BIN)/pytest tests/install/check_wheel.py

# Runs every command on the lowest versions that pyproject.toml allows. Those have wheels for Python 3.11 and 3.12.
test-lowest: $(DEV)
	$(BIN)/pytest tests/install/check_lowest.py

# The shipped scenarios against their committed figures. After a deliberate change in play, run `make baseline`.
CHECK := $(BIN)/balance check --baseline .ci/baseline.json

gate: $(RUNTIME)
	$(CHECK) scenarios --strict --out reports/gate
	$(CHECK) standard --players 2,3 --strict --out reports/gate-players

baseline: $(RUNTIME)
	rm -f .ci/baseline.json
	$(CHECK) scenarios --update --games 400000 --no-report --out reports/gate
	$(CHECK) standard --players 2,3 --update --games 400000 --no-report --out reports/gate-players

signature: $(DEV)
	$(BIN)/python -m tests.bots.test_signature --record
	$(BIN)/python -m tests.bots.test_signature --tiles --record
	$(BIN)/python -m tests.bots.test_signature --expert --record

# Teaches the expert's four networks again, from nothing.
experts: $(RUNTIME)
	$(BIN)/python -m balance._game.bots.expert.from_nothing

mutants: $(DEV)
	$(BIN)/python tests/rules/mutants.py

bench: $(RUNTIME)
	$(BIN)/python -m benchmarks

# Writes reports/sample/ again. The picture needs Chromium on PATH.
sample: $(DEV)
	$(BIN)/python -m tests.report.sample reports/sample

# Takes the README's picture of the workbench again. It needs Chromium on PATH.
picture: $(DEV)
	$(BIN)/python -m tests.web.picture docs/workbench.png

# Writes the JSON Schema and the docs' tables of keys, metrics and weights again.
docs: $(DEV)
	$(BIN)/python -m tests.scenario.test_manual
	$(BIN)/python tests/docs/tables.py

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or newer is needed. Install it, or name it: make PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv .venv

$(RUNTIME): pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

$(DEV): pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -e '.[dev]'
	@touch $@ $(RUNTIME)
