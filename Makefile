# Every target first makes .venv. To use an environment that is already active, such as
# conda's, add ENV=active. To choose the interpreter, add PYTHON=python3.13.
PYTHON ?= python3
ENV ?= .venv

ifeq ($(ENV),active)
BIN :=
READY :=
else
BIN := $(ENV)/bin/
READY := $(ENV)/ready
endif

.PHONY: answers lab test test-bank test-browser test-clusters lint notebooks benchmark

answers: $(READY)
	$(BIN)cooccur experiment --mine
	$(BIN)cooccur answers

# The PATH is for the terminals that JupyterLab opens.
lab: $(READY)
	$(if $(BIN),PATH="$$(cd "$(BIN)" && pwd):$$PATH") $(BIN)jupyter lab

test: $(READY)
	$(BIN)pytest -n auto --dist loadfile

# The banks of answers and jobs through the checks, and every notebook with students' passes.
test-bank: $(READY)
	$(BIN)pytest -n auto -m bank tests

# Needs Chromium on PATH.
test-browser: $(READY)
	$(BIN)python -m pip install --quiet --editable '.[browser]'
	$(BIN)pytest -m browser tests

# Real Hadoop and Spark. Needs a JDK (17 to 21) and Maven.
test-clusters: $(READY)
	$(BIN)python -m pip install --quiet --editable '.[spark]'
	$(BIN)pytest -m cluster tests/clusters

# Needs Debian 12, 12 GB of disk and up to an hour. Choose parts with PARTS="direct small".
benchmark: $(READY)
	$(BIN)python -m pip install --quiet --editable '.[bench]'
	$(BIN)python benchmarks/run.py $(PARTS)

# For maintainers: fold in the worked solutions and run every cell again. ONLY=04 does just one.
notebooks: $(READY)
	$(BIN)python -m cooccur.workbook.publish notebooks/$(ONLY)*.ipynb

lint: $(READY)
	$(BIN)ruff check
	$(BIN)ruff format --check
	$(BIN)mypy
	$(BIN)mypy --platform win32
	$(BIN)lint-imports --no-cache

$(ENV)/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: add PYTHON=python3.11, say.")'
	$(PYTHON) -m venv $(ENV)
	$(BIN)python -m pip install --quiet --editable '.[test]'
	$(BIN)python -m compileall -q cooccur
	touch $@
