# make scores         runs every scorer of evaluation/, and says which it skips for want of CUDA
# make accuracy       scores the sets in ACCURACY_SETS against their truth
# make new-sets       builds two more sets from our own programs; needs CUDA releases and clang
# make differential   runs random pairs of kernels, to test what is proved of them; needs a GPU
# make signatures     writes the table of routines again; needs the same
ACCURACY_SETS ?= evaluation/pairs/cases
SEED ?= 1
RELEASES ?= 9.2,10.2,11.2,12.9,13.4
ROUNDS ?= 16
OTHER_RELEASE ?= 12.9
PAIRS = $(BUILD)/sets/pairs-$(SEED)

.PHONY: scores accuracy new-sets differential signatures

scores: $(PROGRAM)
	@PYTHON=$(PYTHON) evaluation/scores.sh $(PROGRAM)

accuracy: $(PROGRAM)
	@for set in $(ACCURACY_SETS); do echo "$$set"; $(PYTHON) -B tools/score.py $(PROGRAM) "$$set" || exit; done

new-sets:
	$(PYTHON) -B tools/generate.py $(BUILD)/sets/programs $(SEED) $(RELEASES) tools/src/*.cu
	$(PYTHON) -B tools/generate_contexts.py $(BUILD)/sets/contexts $(SEED) $(RELEASES),clang-14,clang-22

# The second step needs only Python and the GPU's driver, so it can be run on another machine.
differential: $(PROGRAM)
	$(PYTHON) -B tools/differential/make_pairs.py $(PAIRS) $(SEED) $(ROUNDS) $(OTHER_RELEASE)
	$(PYTHON) -B tools/differential/run_pairs.py $(PAIRS) >$(PAIRS)/seen.json
	$(PYTHON) -B tools/differential/judge_pairs.py $(PROGRAM) $(PAIRS) $(PAIRS)/seen.json

signatures: $(BUILD)/tools/shapes
	$(PYTHON) -B tools/make_signatures.py $< $(BUILD)/probes >$(BUILD)/signatures.inc
	mv $(BUILD)/signatures.inc analyze/routines/signatures.inc
