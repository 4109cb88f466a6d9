# Generated code is not linted. With -j, clang-tidy takes several files at once.
C_FOLDERS = $(FOLDERS) support/os cli web tests tools
C_SOURCES = $(call sources_in,$(C_FOLDERS))
C_HEADERS = $(wildcard $(C_FOLDERS:%=%/*.h) $(C_FOLDERS:%=%/*/*.h))
TIDY_GOALS = $(C_SOURCES:%=tidy/%)
LINTERS = lint-format lint-includes lint-shell lint-python lint-script lint-manual

.PHONY: lint lint-packages $(LINTERS) $(TIDY_GOALS)

lint: $(LINTERS) $(TIDY_GOALS)

$(LINTERS) $(TIDY_GOALS): lint-packages

lint-packages:
	@tools/packages.sh check lint test windows

# The headers in tools/src are CUDA, laid out for the scorer.
lint-format:
	@clang-format --dry-run -Werror $(C_SOURCES) $(filter-out tools/src/%,$(C_HEADERS))

lint-includes:
	@tools/check_includes.sh $(FOLDERS) cli
	@tools/check_portable.sh $(FOLDERS) cli
	@tools/check_types.sh $(C_SOURCES) $(C_HEADERS)

lint-shell:
	shellcheck .ci/* tests/windows/ptxdiff packaging/*.bash $(wildcard */*.sh */*/*.sh */*/*/*.sh)

# These import torch, CuPy, Triton, Numba or JAX, which need not be installed. Their decorators then
# have no type.
GPU_SCRIPTS = evaluation/slowdowns/time_pairs.py evaluation/tuned/src evaluation/tuned/producers/src
WITHOUT_GPU_PACKAGES = --no-site-packages --ignore-missing-imports --allow-untyped-decorators

lint-python:
	flake8
	mypy --strict --cache-dir $(BUILD)/mypy tools web python evaluation/*.py
	mypy --strict --cache-dir $(BUILD)/mypy-gpu $(WITHOUT_GPU_PACKAGES) $(GPU_SCRIPTS)

# A Node.js that is not Debian's does not look in the folder of Debian's modules.
lint-script:
	NODE_PATH=/usr/share/nodejs eslint -f unix --no-eslintrc -c tools/eslint.json report/format/*.js web/*.js

lint-manual:
	mandoc -Tlint -Wwarning packaging/ptxdiff.1

# The analyzer gives up on a function after this many steps. Its default, 225,000, makes
# the lint take about four times as long.
ANALYZER_LIMIT = -Xclang -analyzer-config -Xclang max-nodes=50000

tidy/support/os/windows/% tidy/tests/windows/%: \
	private SYSTEM_FLAGS = --target=$(WINDOWS_TARGET) $(WINDOWS_FLAGS)

# The program comes first for the headers that its build generates.
$(TIDY_GOALS): tidy/%: $(PROGRAM)
	@clang-tidy --quiet $* -- $(PROJECT_FLAGS) $(ANALYZER_LIMIT) -fno-caret-diagnostics
