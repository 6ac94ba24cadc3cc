# Each target sets up what it needs in .venv, at the versions pinned in constraints.txt.
# Pass options to factsite with ARGS, as in: make site ARGS="--budget 20"

PYTHON ?= python3
VENV ?= .venv
ARGS ?=

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: site serve test test-live lint wheel-check local-if-used

site: local-if-used
	@$(BIN)/factsite build $(ARGS); code=$$?; \
	if [ $$code -ne 4 ]; then exit $$code; fi; \
	echo "Warning: the site is written, but some claims are unchecked. Run again to finish." >&2

serve: site
	$(BIN)/factsite serve

test: $(VENV)/.dev $(VENV)/.local
	$(BIN)/python -m pytest -n 2 $(ARGS)

test-live: $(VENV)/.dev
	$(BIN)/python -m pytest -m live tests/live $(ARGS)

lint: $(VENV)/.dev $(VENV)/.local
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheel-check: $(VENV)/.dev
	PYTHON=$(BIN)/python scripts/check_wheel.sh

local-if-used: $(VENV)/.base
	@if $(BIN)/python scripts/uses_local_engine.py $(ARGS); then $(MAKE) -s $(VENV)/.local; fi

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "factsite needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.dev: $(VENV)/.base
	$(INSTALL) -e '.[dev]'
	@touch $@

$(VENV)/.local: $(VENV)/.base
	@echo "Installing the local engine." >&2
	scripts/install_cpu_torch.sh $(BIN)/python
	$(INSTALL) -e '.[local]'
	@touch $@
