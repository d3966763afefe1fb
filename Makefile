PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint bench assets requirements prepared

run: .venv/installed
	$(BIN)/svmviz

# Some tests need programs that are not Python packages. In CI they always run; elsewhere they are left out, with a
# notice, if a program is missing.
has = $(shell PATH="$$PATH:/usr/sbin:.venv/geckodriver/bin:.venv/actionlint/bin" command -v $(1))
missing = $(if $(CI),,$(if $(strip $(foreach name,$(1),$(if $(call has,$(name)),,$(name)))),$(2)))
NO_NGINX := $(call missing,nginx,and not proxy)
NO_TEX := $(call missing,pdflatex,and not tex)
NO_BROWSERS := $(call missing,firefox-esr geckodriver WebKitWebDriver Xvfb,and not other_browser)
NO_NAMESPACES := $(if $(CI)$(filter 0,$(shell id -u)),$(call missing,ip,and not namespaces),and not namespaces)
NO_NODE := $(call missing,node npm,and not node)
NO_ACTIONLINT := $(call missing,actionlint,and not workflow)
LEFT_OUT := $(wordlist 2,99,$(NO_NGINX) $(NO_TEX) $(NO_BROWSERS) $(NO_NAMESPACES) $(NO_NODE) $(NO_ACTIONLINT))

test: prepared
	@$(if $(NO_NGINX),echo "nginx is not installed: leaving out the reverse-proxy test")
	@$(if $(NO_TEX),echo "TeX is not installed: leaving out the tests that compile LaTeX and TikZ")
	@$(if $(NO_BROWSERS),echo "Firefox ESR or WebKit or a driver is not installed: leaving out the tests in them")
	@$(if $(NO_NAMESPACES),echo "Not root or without iproute2: leaving out the tests across a network")
	@$(if $(NO_ACTIONLINT),echo "actionlint is not installed: leaving out the check of the GitHub Pages workflow")
	$(if $(NO_NODE),@echo "Node.js is not installed: leaving out the JavaScript's unit tests and the static site's",node --test tests/web/*.test.js)
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile $(if $(LEFT_OUT),-m "$(LEFT_OUT)")

# For use while editing: no browser, no other program, and none of the tests that take long.
quick: .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile --ignore tests/browser --ignore tests/site -m "not slow and not node and not tex"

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
