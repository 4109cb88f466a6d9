# make fuzz [FUZZ_SECONDS=1200] [FUZZ_JOBS=1]    needs clang with libFuzzer
# A finding lands in build/fuzz. Once it is mended, keep it in tests/fuzz/findings.
FUZZ_SECONDS ?= 1200
FUZZ_JOBS ?= 1
FUZZ_CC ?= clang
FUZZ_BUILD = build/fuzz
FUZZ_FLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-DARENA_SEPARATE_BLOCKS

.PHONY: fuzz fuzzer

fuzzer:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_FLAGS)' $(FUZZ_BUILD)/fuzzer

fuzz: fuzzer
	@mkdir -p $(FUZZ_BUILD)/seeds $(FUZZ_BUILD)/corpus
	@for a in samples/*/*/a.ptx tests/changes/*/a.ptx tests/results/*/a.ptx; do \
		{ cat $$a; printf '\n//--\n'; cat $${a%a.ptx}b.ptx; } >$(FUZZ_BUILD)/seeds/$$(echo $$a | tr / -); \
	done
	@for a in evaluation/tuned/training/ptx/*.a.ptx; do \
		{ cat $$a; printf '\n//--\n'; cat $${a%a.ptx}b.ptx; } | grep -v '^\s*\(\.loc\|// \)' >$(FUZZ_BUILD)/seeds/$${a##*/}; \
	done
	@for a in tests/fixtures/pasted/*; do \
		{ cat $$a; printf '\n//--\n'; sed 's/mul.f32/div.rn.f32/' $$a; } >$(FUZZ_BUILD)/seeds/$${a##*/}; \
	done
	@for a in tests/fixtures/sass/a.*; do \
		{ tail -n 150 $$a; printf '\n//--\n'; tail -n 150 tests/fixtures/sass/b.$${a##*.}; } >$(FUZZ_BUILD)/seeds/$${a##*/}; \
	done
	$(FUZZ_BUILD)/fuzzer -max_total_time=$(FUZZ_SECONDS) -fork=$(FUZZ_JOBS) -timeout=10 \
		-ignore_timeouts=0 -ignore_ooms=0 -max_len=32768 -artifact_prefix=$(FUZZ_BUILD)/ \
		$(FUZZ_BUILD)/corpus $(FUZZ_BUILD)/seeds samples/checks tests/fixtures tests/fuzz/findings

$(BUILD)/tests/unit/test_findings: $(BUILD)/tests/fuzz/fuzz.o

$(BUILD)/fuzzer: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)
