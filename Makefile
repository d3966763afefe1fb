PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench assets requirements prepared

run: .venv/installed
	$(BIN)/svmviz

# The proxy test needs nginx. In CI it always runs; elsewhere it is left out, with a notice, if there is none.
NGINX := $(shell PATH="$$PATH:/usr/sbin" command -v nginx)
WITHOUT_PROXY := $(if $(CI)$(NGINX),,-m "not proxy")

test: prepared
	@$(if $(WITHOUT_PROXY),echo "nginx is not installed: leaving out the reverse-proxy test")
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile $(WITHOUT_PROXY)

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome check
	npx tsc

bench: prepared
	$(BIN)/python -m benchmarks

assets: prepared
	$(BIN)/python -m tools.make_assets

requirements: .venv/installed-dev
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -q -o requirements.txt

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -c requirements.txt -e ".[dev]"
	touch $@

prepared: .venv/installed-dev
	sh tools/prepare_tests.sh

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
