PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint docs constraints

run: $(VENV)/.core
	$(BIN)/umpire

test: $(VENV)/.dev
	$(BIN)/python -m pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: $(VENV)/.dev
	$(BIN)/python docs/commands.py
	$(BIN)/python docs/screenshot.py
	$(BIN)/python docs/phone_screenshot.py

# Pins what is installed now. Run it in a fresh environment, after upgrading on purpose.
constraints:
	$(BIN)/python -m pip freeze --exclude-editable | sed -E 's/^(torch)( @.*torch-|==)([0-9.]+).*/\1==\3/' > constraints.txt

# TORCH_INDEX names the index of PyTorch's CPU builds: see docs/install.md.
$(VENV)/.core: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(INSTALL) $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX) --no-deps) torch
	$(INSTALL) --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.core
	$(INSTALL) --editable '.[dev,mcp]'
	touch $@
