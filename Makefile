PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint setup benchmark

run: setup
	@$(BIN)/lugas

test: .venv/has-test
	$(BIN)/pytest

# mypy skips bot.py when it is given beside bot/, hence the second call.
lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy bot handlers nlp
	$(BIN)/mypy --command "$$(cat bot.py)"
	$(BIN)/lint-imports

benchmark: .venv/has-benchmark
	$(BIN)/python -m benchmarks $(ARGS)

setup: .venv/has-lugas

.venv/has-lugas: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: .venv/has-lugas
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
