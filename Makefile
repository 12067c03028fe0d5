PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: run install test test-slow lint generate lock

# Starts the system with a made-up example review. Pass flags as ARGS="--port 6000".
run: .venv/.cpu
	exec $(BIN)/evisift serve --example $(ARGS)

install: .venv/.dev

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

# Fresh installs, the images, large encoders, real reviews, CoLRev, llama.cpp, slow links and a short fault campaign.
test-slow: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/slow $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/buf lint
	$(BIN)/buf breaking --against proto/released.binpb
	$(BIN)/python scripts/generate_stubs.py --check
	$(BIN)/python scripts/generate_client.py --check
	$(BIN)/python scripts/generate_reference.py --check

# After a change to proto/, to the asynchronous client or to a setting.
generate: .venv/.dev
	$(BIN)/python scripts/generate_stubs.py
	$(BIN)/python scripts/generate_client.py
	$(BIN)/python scripts/generate_reference.py

# Records the versions in .venv as the locked ones.
lock:
	$(BIN)/python scripts/lock.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.cpu: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[cpu]'
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[cpu,export,dev]'
	touch .venv/.cpu $@
