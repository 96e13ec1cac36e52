PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL_FAST := $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--only-binary numba,llvmlite --editable '.[fast]' \
	|| echo "numba has no wheel for this system, so the bots will search more slowly."

# Without its cache of compiled code, Python takes seconds longer over every start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve test check bench pictures sheets manual

play: $(VENV)/.play ## Open the app, saving games in saves/
	$(BIN)/parlour --saves saves

serve: $(VENV)/.serve ## Serve the app on this machine, over SSH and to browsers
	$(BIN)/parlour serve --web 8022

test: $(VENV)/.dev ## Run every test. Many only wait, so three at once suit two cores too
	$(BIN)/pytest -q -n 3 --dist worksteal

check: $(VENV)/.dev ## Lint, check types, and hold imports to the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev ## Measure the server under load, on loopback
	$(BIN)/python -m tests.benchmarks.server

pictures: $(VENV)/.dev ## Draw the pictures in docs/ from the real app
	$(BIN)/python -m tests.pictures

sheets: $(VENV)/.dev ## Draw every screen and game at four sizes, as contact sheets in sheets/
	$(BIN)/python -m tests.pictures.sheets sheets

manual: $(VENV)/.dev ## Write the manual's tables of commands from their declarations
	$(BIN)/python -m tests.commands.declarations

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Parlour needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[chess]'
	$(INSTALL_FAST)
	@touch $@

$(VENV)/.serve: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[chess,web]'
	$(INSTALL_FAST)
	@touch $@ $(VENV)/.play

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(INSTALL_FAST)
	@touch $@ $(VENV)/.play $(VENV)/.serve
