# Each tests/unit/test_NAME.c is one Check suite, linked with the other files of that folder.
# Each tests/cli/test_NAME.py runs the built program as a user would.
# Those in tests/full need CUDA, a browser or the corpus, and skip themselves without.
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_HELPERS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
CHECK_LIBRARIES = $(shell pkg-config --libs check)
RUN_TESTS = PTXDIFF=$(abspath $(PROGRAM)) $(PYTHON) -B tests/run.py

.PHONY: test unit-tests cli-tests full-tests renew-changes

test: $(PACKAGES) $(UNIT_TESTS) $(PROGRAM)
	@$(RUN_TESTS) $(UNIT_TESTS) tests/cli

unit-tests: $(UNIT_TESTS)
	@$(RUN_TESTS) $(UNIT_TESTS)

cli-tests: $(PROGRAM)
	@$(RUN_TESTS) tests/cli

full-tests: $(PROGRAM) $(TOOLS)
	@$(RUN_TESTS) $(or $(FULL_TESTS),tests/full)

# Rewrites the cases in tests/changes, or those named in CASES. REPORTS_ONLY=1 keeps their PTX, and
# so needs no CUDA.
renew-changes: $(PROGRAM)
	$(PYTHON) -B tools/renew_changes.py $(if $(REPORTS_ONLY),--reports-only) $(PROGRAM) $(CASES)

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(TEST_HELPERS) $(LIBRARY)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) $(CHECK_LIBRARIES) $(LIBRARIES)
