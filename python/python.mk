# The wheel's program holds its libraries and the C library, so it runs on any Linux.
STATIC_PROGRAM = $(BUILD)/static/ptxdiff

.PHONY: wheel static-program

wheel: $(STATIC_PROGRAM)
	$(PYTHON) -B python/build_backend.py $< $(BUILD)

static-program: $(STATIC_PROGRAM)

$(STATIC_PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -static -s -o $@ $^ $(LIBRARIES:-lyajl=-lyajl_s)
