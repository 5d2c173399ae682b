PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: run test lint bench build openapi lock clean

run: build
	$(BIN)/noguess serve $(ARGS)

test: build
	$(BIN)/pytest $(ARGS)

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $$(find solver_core -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: build
	$(BIN)/python -m benchmarks $(ARGS)

build: .venv/kernels-built

.venv/kernels-built: .venv/installed setup.py $(shell find solver_core -name '*.pyx' -o -name '*.pxd' -o -name '*.h')
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# uv installs the same locked versions as pip, only sooner.
INSTALL := $(if $(shell command -v uv),uv pip install --compile-bytecode --python $(BIN)/python,$(BIN)/pip install) --quiet

.venv/installed: requirements.lock pyproject.toml | .venv
	$(INSTALL) --requirement requirements.lock
	NOGUESS_SKIP_KERNELS=1 $(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@

.venv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "noguess needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o requirements.lock

clean:
	rm -rf build dist .venv *.egg-info
	find solver_core -name '*.so' -delete
