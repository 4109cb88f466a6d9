# make bench                         on large files from the CUDA toolkit, extracted on first use
# make bench BENCH='A B [DUMP]'      on any files, or on a folder that tools/large.sh filled
BENCH ?= $(BUILD)/large

.PHONY: bench

bench: $(PROGRAM) $(if $(filter $(BUILD)/large,$(BENCH)),$(BUILD)/large/b.ptx)
	@tools/packages.sh check bench
	@$(PYTHON) -B tools/bench.py $(PROGRAM) $(BENCH)

$(BUILD)/large/b.ptx:
	tools/large.sh $(abspath $(@D))
