# Builds OUT/lib, OUT/include and OUT/licences from the unpacked SOURCES, with CC and AR.
# Only the files that ptxdiff calls are compiled, and none of them needs a configure script.
# For each library: its folder, the files and flags to compile, its headers and its licence.
NAMES = yaml yajl iberty zstd lz4

yaml.folder = libyaml
yaml.files = src/api src/emitter src/writer
yaml.flags = -I$(SOURCES)/libyaml/include -DYAML_DECLARE_STATIC -DYAML_VERSION_STRING='""' \
	-DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0
yaml.headers = include/yaml.h
yaml.licence = License

yajl.folder = yajl
yajl.files = src/yajl $(addprefix src/yajl_,alloc buf encode gen lex parser tree)
yajl.flags = -I$(OUT)/include
yajl.headers = $(addprefix src/api/yajl_,common.h gen.h parse.h tree.h)
yajl.header_folder = yajl
yajl.licence = COPYING

iberty.folder = libiberty
iberty.files = $(addprefix libiberty/,cp-demangle rust-demangle safe-ctype argv xmalloc xstrdup xexit)
iberty.flags = -I$(SOURCES)/libiberty/include -Dalloca=__builtin_alloca \
	$(foreach header,STDLIB STRING LIMITS UNISTD SYS_STAT,-DHAVE_$(header)_H) -DHAVE_DECL_BASENAME
iberty.headers = $(addprefix include/,ansidecl.h demangle.h libiberty.h)
iberty.header_folder = libiberty
iberty.licence = debian/copyright libiberty/COPYING.LIB
iberty.common_licence = /usr/share/common-licenses/GPL-2

zstd.folder = libzstd
zstd.files = $(addprefix lib/common/,entropy_common error_private fse_decompress xxhash zstd_common) \
	$(addprefix lib/decompress/,huf_decompress zstd_ddict zstd_decompress zstd_decompress_block) \
	$(addprefix lib/compress/,fse_compress hist huf_compress) \
	$(addprefix lib/compress/zstd_,compress double_fast fast lazy ldm opt) \
	$(addprefix lib/compress/zstd_compress_,literals sequences superblock)
zstd.flags = -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DDYNAMIC_BMI2=0
zstd.headers = lib/zstd.h
zstd.licence = LICENSE

lz4.folder = lz4
lz4.files = lib/lz4
lz4.headers = lib/lz4.h
lz4.licence = lib/LICENSE

.DELETE_ON_ERROR:
.SUFFIXES:

.PHONY: all
all: $(NAMES:%=$(OUT)/lib/lib%.a) $(NAMES:%=$(OUT)/licences/lib%.txt)

in_sources = $(addprefix $(SOURCES)/$($1.folder)/,$($1.$2))

define LIBRARY_RULES
$(OUT)/lib/lib$1.a: $(patsubst %,$(OUT)/objects/$1/%.o,$($1.files))
	@mkdir -p $$(@D) && rm -f $$@
	$$(AR) qcs $$@ $$^

$(OUT)/objects/$1/%.o: $(SOURCES)/$($1.folder)/%.c $(OUT)/objects/$1/headers
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) -w -ffunction-sections -DNDEBUG $$($1.flags) -c -o $$@ $$<

$(OUT)/objects/$1/headers: $(call in_sources,$1,headers) $(MAKEFILE_LIST)
	@mkdir -p $$(@D) $(OUT)/include/$($1.header_folder)
	cp $$(filter %.h,$$^) $(OUT)/include/$($1.header_folder)
	@touch $$@

$(OUT)/licences/lib$1.txt: $(call in_sources,$1,licence) $($1.common_licence)
	@mkdir -p $$(@D)
	cat $$^ > $$@
endef

$(foreach name,$(NAMES),$(eval $(call LIBRARY_RULES,$(name))))
