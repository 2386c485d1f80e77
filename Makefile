PYTHON ?= python3
VENV ?= .venv
# The index of PyTorch's CPU builds. Set it to a mirror, or to nothing for pip's usual torch.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint docs constraints platforms floors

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
	$(BIN)/python -m tools.pin

# Proves that every platform in docs/install.md has its wheels.
platforms: $(BIN)/uv
	$(BIN)/python -m tools.platforms

# Runs the tests on the lowest versions that pyproject.toml allows, in an environment of their own.
floors: $(BIN)/uv
	UV=$(BIN)/uv PYTHON=$(BIN)/python bash tools/floors $(TESTS)

$(VENV)/.core: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python tools/install.py --torch-index '$(TORCH_INDEX)'
	touch $@

$(VENV)/.dev: $(VENV)/.core
	$(INSTALL) --editable '.[dev,mcp]'
	touch $@

$(BIN)/uv: | $(VENV)/.dev
	$(INSTALL) uv
