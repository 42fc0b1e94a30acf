# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: report lab quick test lint lint-python lint-js benchmark

report: .venv/installed
	$(BIN)/yahtzee report $(EXPORT)

lab: .venv/installed
	$(BIN)/yahtzee lab

quick: .venv/installed-dev
	$(PYTEST) -m "not slow"

test: lint
	$(PYTEST) --durations 25

lint:
	$(MAKE) --jobs 2 lint-python lint-js

lint-python: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Only this check needs Node. A user may lack it; CI may not.
ifneq ($(CI)$(shell npm --version 2>/dev/null),)
lint-js: node_modules/installed
	npm run --silent lint
else
lint-js:
	@echo "Node is not installed, so the JavaScript is not checked."
endif

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('yahtzee needs Python 3.11 or newer: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --editable .
	touch $@

# The tests need uv anyway, and it saves minutes. It leaves the bytecode to be written on first use.
unexport PYTHONDONTWRITEBYTECODE
.venv/installed-dev: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install uv
	$(BIN)/python -m uv pip install --python $(BIN)/python --editable ".[dev]"
	touch .venv/installed $@
