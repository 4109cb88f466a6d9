# make          builds build/ptxdiff, and installs nothing
# make demo     explains a sample pair      } these two install the system
# make test     runs the tests              } packages that they lack
VERSION = 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

# What the code needs is kept apart from CFLAGS and LDFLAGS, which belong to the user.
PROJECT_FLAGS = -std=c11 -D_GNU_SOURCE -DPTXDIFF_VERSION='"$(VERSION)"' -I. -I$(BUILD) -pthread \
	-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LIBRARIES = -lyaml -lyajl -liberty -lzstd -llz4 -lunistring -lm -pthread
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

# In the order in which they may include each other.
FOLDERS = support input lexer parser analyze report
sources_in = $(sort $(wildcard $(1:%=%/*.c) $(1:%=%/*/*.c)))
GENERATED_OBJECTS = $(BUILD)/lexer/scanner.o $(BUILD)/parser/grammar.o
LIBRARY_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(call sources_in,$(FOLDERS))) $(GENERATED_OBJECTS)
PROGRAM_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(call sources_in,cli))
LIBRARY = $(BUILD)/libptxdiff.a
PROGRAM = $(BUILD)/ptxdiff

.PHONY: all clean demo
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

all: $(PROGRAM)

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $(LIBRARY_OBJECTS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(GENERATED_OBJECTS): %.o: %.c $(BUILD)/parser/grammar.h
	$(COMPILE) -c -o $@ $<

$(BUILD)/parser/parse.o: $(BUILD)/parser/grammar.h

$(BUILD)/parser/%.c $(BUILD)/parser/%.h: parser/%.y
	@mkdir -p $(@D)
	bison -Wall --defines=$(BUILD)/parser/$*.h -o $(BUILD)/parser/$*.c $<

# A scanner that backs up is slower on all input, so the build refuses one.
$(BUILD)/lexer/scanner.c: lexer/scanner.l
	@mkdir -p $(@D)
	cd $(@D) && flex -Cf -b -o scanner.c $(abspath $<)
	@grep -qx 'No backing up.' $(@D)/lex.backup || { cat $(@D)/lex.backup; exit 1; }

# The page's style sheet and script, as the elements of a C array.
$(BUILD)/report/html/%.inc: report/html/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/report/html/frame.o: $(BUILD)/report/html/page.css.inc $(BUILD)/report/html/page.js.inc

$(BUILD)/tools/%: $(BUILD)/tools/%.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES)

clean:
	rm -rf $(BUILD)

include tests/tests.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
