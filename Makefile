# Needs only Python 3.11 or later. Where uv is missing, a copy is installed in .tools/.
PYTHON ?= python3
UV := $(if $(shell command -v uv),uv,.tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))
RUN := $(UV) run --locked
NEWEST := 3.14
# Without cached bytecode, every start would compile all of Textual.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install play dev test quick lint lint-newest check wheel-check bench screenshots gallery

install: $(TOOLS)
	$(UV) sync --locked

play: $(TOOLS)
	@$(RUN) --no-dev battleship $(ARGS)

dev: $(TOOLS)
	$(RUN) textual run --dev battleship_textual.tui.app:BattleshipApp

# Tests wait for each repaint, so they ask for them sooner. Each save waits for the disk, so their
# files are kept in memory where the system offers that.
test: $(TOOLS)
	TEXTUAL_FPS=500 $(if $(wildcard /dev/shm),TMPDIR=/dev/shm) $(RUN) pytest -n auto --dist worksteal $(ARGS)

# Leaves out the tests that start a process or a pty, and those that drive the screens.
quick:
	$(MAKE) test ARGS="--no-processes --ignore tests/tui $(ARGS)"

lint: $(TOOLS)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

# Types as the newest Python sees them, with the numpy locked for it. mypy only reads that numpy,
# so this needs no such Python.
lint-newest: $(TOOLS)
	$(UV) export --quiet --locked --no-dev --no-emit-project --no-hashes | $(UV) pip install \
		--quiet --target .tools/newest --python-version $(NEWEST) --constraints - numpy
	PYTHONPATH=.tools/newest $(RUN) mypy --python-version $(NEWEST) --cache-dir .mypy_cache/newest

check: lint test

wheel-check: $(TOOLS)
	$(RUN) python -m tests.installed $(UV)

bench: $(TOOLS)
	$(RUN) python -m benchmarks.speed $(ARGS)

screenshots: $(TOOLS)
	$(RUN) --group screenshots python -m docs.screenshots

gallery: $(TOOLS)
	$(RUN) --group screenshots python -m docs.gallery $(ARGS)

# Debian's Python can lack either venv or pip, so both ways are tried.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools 'uv>=0.9,<1' \
		|| ($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet 'uv>=0.9,<1')
