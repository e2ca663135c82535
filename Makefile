PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint wheel-check constraints

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "wsmeta needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/wsmeta annotate kb/sources -o catalogue.ttl
	@echo
	$(BIN)/wsmeta query kb/queries/services.rq

test: install
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# An editable install hides packaging faults, so run the built wheel from another folder.
wheel-check: install
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/python -m build --outdir "$$away" . >/dev/null; \
	$(PYTHON) -m venv "$$away/venv"; \
	"$$away/venv/bin/python" -m pip install --quiet --constraint constraints.txt "$$away"/*.whl; \
	cp -R kb "$$away"; cd "$$away"; \
	venv/bin/wsmeta annotate kb/sources -o catalogue.ttl; \
	venv/bin/wsmeta validate catalogue.ttl; \
	venv/bin/wsmeta validate

# Pin the newest versions that pyproject.toml allows.
constraints:
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(PYTHON) -m venv "$$away"; \
	"$$away/bin/python" -m pip install --quiet '.[dev]'; \
	"$$away/bin/python" -m pip freeze --exclude wsmeta > constraints.txt
