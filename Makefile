PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
RATINGS := $(BIN)/ratings --db .demo/ratings.db

.PHONY: demo test lint bench clean

demo: $(VENV)/.base
	rm -rf .demo && mkdir .demo
	$(RATINGS) import examples/chess/players.csv examples/chess/spring.csv
	$(RATINGS) list
	$(RATINGS) explain "Jana Veselá" --last 2
	$(RATINGS) import examples/bloodbowl/league.csv
	$(RATINGS) explain "Léa Mélèze" --last 2
	$(RATINGS) import examples/bridge/autumn.csv examples/bridge/evening.csv
	$(RATINGS) list --pool nbf
	$(RATINGS) explain "Åse Blåmyr" --last 1
	$(RATINGS) verify
	$(RATINGS) site .demo/site
	@echo; echo "To open this ledger in a browser: $(VENV)/bin/ratings --db .demo/ratings.db serve"

test: $(VENV)/.dev
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) .demo dist

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
