# make windows        cross-builds build/windows/ptxdiff.exe, and a zip with samples and licences
# make windows-tests  runs the command-line tests on it under Wine, and holds its reports to Linux's
WINDOWS = $(BUILD)/windows
WINDOWS_TARGET = x86_64-w64-mingw32
WINDOWS_CC = $(WINDOWS_TARGET)-gcc
WINDOWS_CFLAGS ?= -O2
WINDOWS_LIBRARIES = $(WINDOWS)/libraries
WINDOWS_RELEASE = ptxdiff-$(VERSION)-windows

# MinGW's own printf and strtod round as glibc's do; Microsoft's do not.
WINDOWS_FLAGS = -D__USE_MINGW_ANSI_STDIO=1

# The stack is as large as on Linux. With no date in it, the same source gives the same file.
WINDOWS_LINK_FLAGS = -static -s -Wl,--stack,8388608,--gc-sections,--no-insert-timestamp

.PHONY: windows windows-packages windows-tests $(WINDOWS)/ptxdiff.exe

windows: $(WINDOWS)/$(WINDOWS_RELEASE).zip

windows-packages:
	@tools/packages.sh check $(if $(wildcard generated),,grammar) windows

WINDOWS_TESTS ?= tests/cli tests/windows

windows-tests: windows $(WINDOWS)/stand_in.exe $(PROGRAM)
	@tools/packages.sh check test wine
	@PTXDIFF_ON_LINUX=$(abspath $(PROGRAM)) PTXDIFF_ZIP=$(abspath $(WINDOWS)/$(WINDOWS_RELEASE).zip) \
		tests/windows/with_wine.sh $(WINDOWS)/ptxdiff.exe $(WINDOWS)/stand_in.exe \
		$(PYTHON) -B tests/run.py $(WINDOWS_TESTS)

$(WINDOWS)/stand_in.exe: tests/windows/stand_in.c | windows-packages
	@mkdir -p $(@D)
	$(WINDOWS_CC) -std=c11 -Wall -Wextra $(WINDOWS_CFLAGS) -municode -o $@ $<

# Beside the five libraries, the program holds parts of MinGW's and of GCC's.
$(WINDOWS)/$(WINDOWS_RELEASE).zip: $(WINDOWS)/ptxdiff.exe
	rm -rf $@ $(basename $@)
	mkdir -p $(basename $@)/licences
	cp -r $< README.md CHANGELOG.md docs samples $(basename $@)
	cp LICENSE $(basename $@)/licences/ptxdiff.txt
	cp $(WINDOWS_LIBRARIES)/licences/* $(basename $@)/licences
	cp /usr/share/doc/mingw-w64-common/copyright $(basename $@)/licences/mingw-w64.txt
	cp /usr/share/doc/gcc-mingw-w64-base/copyright $(basename $@)/licences/libgcc.txt
	cd $(@D) && zip -qrX $(@F) $(WINDOWS_RELEASE)

ifneq ($(SYSTEM),windows)
$(WINDOWS)/ptxdiff.exe: windows-packages
	@$(MAKE) $(FETCHED_LIBRARIES)
	+@$(call cross_libraries,$(WINDOWS_LIBRARIES),$(WINDOWS_CC),$(WINDOWS_TARGET)-ar)
	@$(MAKE) BUILD=$(WINDOWS) PROGRAM=$@ SYSTEM=windows PACKAGES= CC='$(WINDOWS_CC)' \
		AR=$(WINDOWS_TARGET)-ar CFLAGS='$(WINDOWS_CFLAGS)' SYSTEM_FLAGS='$(WINDOWS_FLAGS)' \
		SYSTEM_LIBRARIES='$(WINDOWS_LINK_FLAGS)' $(call cross_flags,$(WINDOWS_LIBRARIES)) all
else
$(PROGRAM): $(BUILD)/resources.o

$(BUILD)/resources.o: packaging/windows/ptxdiff.rc packaging/windows/ptxdiff.manifest
	$(WINDOWS_TARGET)-windres -I $(<D) -o $@ $<
endif
