# make          builds build/ptxdiff, and installs nothing
# make demo     explains a sample pair      } these two install the system
# make test     runs the tests              } packages that they lack
# docs/install.md and docs/architecture.md list the other targets.
VERSION = 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3

# Where flex and bison write. A release tarball brings their output, and so needs neither.
GENERATED = $(or $(wildcard generated),$(BUILD))

# The side of support/os/ to build. A port may list its own files in place of some of them.
SYSTEM = posix
SYSTEM_SOURCES = $(wildcard support/os/$(SYSTEM)/*.c)
SYSTEM_LIBRARIES = -pthread

# Only that side and the tests may see more of the C library than the standard has.
$(BUILD)/support/os/posix/%.o $(BUILD)/tests/%.o tidy/support/os/posix/% tidy/tests/%: \
	private SYSTEM_FLAGS = -D_GNU_SOURCE -pthread

# What the code needs is kept apart from CFLAGS and LDFLAGS, which belong to the user.
PROJECT_FLAGS = -std=c11 -DPTXDIFF_VERSION='"$(VERSION)"' $(SYSTEM_FLAGS) \
	-I. $(addprefix -I,$(sort $(BUILD) $(GENERATED))) \
	-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror=implicit-function-declaration
LIBRARIES = -lyaml -lyajl -liberty -lzstd -llz4 -lm $(SYSTEM_LIBRARIES)
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

# In the order in which they may include each other.
FOLDERS = support input lexer parser \
	$(addprefix analyze/,graph routines values lanes facts canon match trace align results causes changes workload hazards witness check machine compare) \
	$(addprefix report/,words format views) driver
sources_in = $(sort $(wildcard $(1:%=%/*.c) $(1:%=%/*/*.c)))
GENERATED_SOURCES = lexer/scanner.c lexer/sass_scanner.c parser/grammar.c parser/sass_grammar.c
GENERATED_HEADERS = parser/grammar.h parser/sass_grammar.h
GENERATED_OBJECTS = $(GENERATED_SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(call sources_in,$(FOLDERS)) $(SYSTEM_SOURCES)) \
	$(GENERATED_OBJECTS)
PROGRAM_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(call sources_in,cli))
LIBRARY = $(BUILD)/libptxdiff.a
PROGRAM = $(BUILD)/ptxdiff
TOOLS = $(patsubst %.c,$(BUILD)/%,$(wildcard tools/*.c))

# Everything that is compiled waits for $(PACKAGES). For demo and test that installs what is
# missing; for other goals it only looks, and only once.
NEEDS = build $(if $(wildcard generated),,grammar) $(filter test,$(MAKECMDGOALS))
PACKAGES = $(if $(filter demo test,$(MAKECMDGOALS)),install-packages,$(BUILD)/packages-found)
export CC CPPFLAGS CFLAGS PYTHON

# On their own, demo and test build quietly and on all processors. A -j on the command line wins.
ifeq ($(filter-out demo test,$(or $(MAKECMDGOALS),all)),)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
.SILENT:
endif

.PHONY: all clean demo install-packages
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

all: $(PROGRAM)

demo: $(PROGRAM)
	@$(PROGRAM) --format text samples/sdk-vs-custom/sdk.ptx samples/sdk-vs-custom/custom.ptx

install-packages:
	@tools/packages.sh install $(NEEDS)
	@test -e $(PROGRAM) || echo "Building $(PROGRAM) ..."

$(BUILD)/packages-found:
	@tools/packages.sh check $(NEEDS)
	@mkdir -p $(@D) && touch $@

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $(LIBRARY_OBJECTS)

$(BUILD)/%.o: %.c | $(PACKAGES)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(GENERATED_OBJECTS): $(BUILD)/%.o: $(GENERATED)/%.c $(GENERATED_HEADERS:%=$(GENERATED)/%)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# These hold the version.
$(BUILD)/cli/main.o $(BUILD)/driver/compile/compile.o: Makefile

$(BUILD)/parser/parse.o $(BUILD)/parser/sass_builder.o: $(GENERATED_HEADERS:%=$(GENERATED)/%)

$(GENERATED)/parser/%.c $(GENERATED)/parser/%.h: parser/%.y | $(PACKAGES)
	@mkdir -p $(@D)
	bison -Wall --defines=$(@D)/$*.h -o $(@D)/$*.c $<

# A scanner that backs up is slower on all input, so the build refuses one.
$(GENERATED)/lexer/scanner.c: lexer/scanner.l | $(PACKAGES)
	@mkdir -p $(@D)
	cd $(@D) && flex -Cf -b -o scanner.c $(abspath $<)
	@grep -qx 'No backing up.' $(@D)/lex.backup || { cat $(@D)/lex.backup; exit 1; }

$(GENERATED)/lexer/sass_scanner.c: lexer/sass_scanner.l | $(PACKAGES)
	@mkdir -p $(@D)
	flex -Cfe -o $@ $<

# The page's style sheet and script, as the elements of a C array.
$(BUILD)/report/format/%.inc: report/format/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/report/format/html_frame.o: $(patsubst %,$(BUILD)/%.inc,$(wildcard report/format/*.css report/format/*.js))

$(BUILD)/tools/%: $(BUILD)/tools/%.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES)

clean:
	rm -rf $(BUILD)

include $(filter-out $(BUILD)/% build/%,$(wildcard */*.mk */*/*.mk))

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
