# make web        builds build/web/ptxdiff.html, the program as one page
# make web-tests  uses that page in a browser, and compares its reports with the program's
WEB = $(BUILD)/web
WEB_PAGE = $(WEB)/ptxdiff.html
WEB_CFLAGS ?= -O2
WEB_LIBRARIES = $(WEB)/libraries
WEB_REPLACES = mapping.c process.c
WEB_SYSTEM_SOURCES = $(filter-out $(addprefix %/,$(WEB_REPLACES)),$(SYSTEM_SOURCES)) \
	$(addprefix web/,$(WEB_REPLACES))
WEB_LICENCES = ptxdiff=LICENSE \
	$(foreach file,$(wildcard $(WEB_LIBRARIES)/licences/*),$(basename $(notdir $(file)))=$(file)) \
	musl=/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT \
	Emscripten=/usr/share/doc/emscripten/copyright

# Memory stays under 2 GiB, so that the difference of two pointers always fits.
WEB_LINK_FLAGS = -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=loadProgram -sDYNAMIC_EXECUTION=0 \
	-sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS -lworkerfs.js --js-library web/imports.js \
	-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB

.PHONY: web web-program web-tests

web: web-program
	$(PYTHON) -B web/bundle.py $(VERSION) $(WEB)/program/loader.js $(WEB)/program/loader.wasm \
		$(WEB_LICENCES) > $(WEB_PAGE).draft
	@mv $(WEB_PAGE).draft $(WEB_PAGE)

web-program:
	@tools/packages.sh check web grammar
	$(MAKE) $(FETCHED_LIBRARIES)
	+$(call cross_libraries,$(WEB_LIBRARIES),emcc,emar)
	$(MAKE) BUILD=$(WEB)/program CC=emcc AR=emar CFLAGS='$(WEB_CFLAGS)' SYSTEM_LIBRARIES= \
		SYSTEM_SOURCES='$(WEB_SYSTEM_SOURCES)' \
		$(call cross_flags,$(WEB_LIBRARIES)) $(WEB)/program/loader.js

web-tests: web $(PROGRAM)
	@PTXDIFF_PAGE=$(abspath $(WEB_PAGE)) $(RUN_TESTS) tests/web

# The rest is for the inner make. It links the command line as it is, but for its progress.
# A Node.js that is not Debian's does not look in the folder of Debian's modules.
$(BUILD)/loader.js: $(filter-out %/cli/progress.o,$(PROGRAM_OBJECTS)) $(BUILD)/web/progress.o \
		$(LIBRARY) web/imports.js web/web.mk
	NODE_PATH=/usr/share/nodejs $(LINK) $(WEB_LINK_FLAGS) -o $@ $(filter %.o %.a,$^) $(LIBRARIES)

# Without -pthread no thread starts. Threads need shared memory, which a page from disk is denied.
ifeq ($(CC),emcc)
override SYSTEM_FLAGS = -D_GNU_SOURCE
endif
