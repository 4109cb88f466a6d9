# Each tests/unit/test_NAME.c is one Check suite, linked with the other files of that folder.
# Each tests/cli/test_NAME.py runs the built program as a user would.
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_HELPERS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
CHECK_LIBRARIES = $(shell pkg-config --libs check)
PYTHON ?= /usr/bin/python3

.PHONY: test unit-tests cli-tests

test: unit-tests cli-tests

unit-tests: $(UNIT_TESTS)
	@for suite in $^; do $$suite || exit; done

cli-tests: $(PROGRAM)
	PTXDIFF=$(abspath $(PROGRAM)) $(PYTHON) -B -m unittest discover -s tests/cli

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(TEST_HELPERS) $(LIBRARY)
	$(LINK) -o $@ $^ $(CHECK_LIBRARIES) $(LIBRARIES)

$(BUILD)/tools/extract_modules: $(BUILD)/tools/extract_modules.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES)
