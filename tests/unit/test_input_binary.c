/* Fat binaries, their containers, and PTX kept as a string. */
#include "support/limits.h"
#include "tests/unit/opened.h"

/* Offsets in a fat binary, and from the start of one of its entries. */
enum { VERSION = 4, BODY_SIZE = 8, FIRST_ENTRY = 16 };
enum {
    HEADER_SIZE = 4,
    PAYLOAD_SIZE = 8,
    PACKED_SIZE = 16,
    FLAGS = 40,
    KEY = 48,
    UNPACKED_SIZE = 56
};

static const char *const HOLDERS[] = {
    "plain.fatbin", "zstd.fatbin", "lz4.fatbin",         "scale.o",
    "scale.a",      "scale.dll",   "fatbin_longlong.inc"};

START_TEST(every_holder_gives_what_cuobjdump_prints)
{
    Opened opened = open_bytes(bytes_of(fixture(HOLDERS[_i])));
    ck_assert_str_eq(opened.error, "");
    ck_assert_uint_eq(opened.sources.count, 2);
    ASSERT_HOLDS(opened.sources.items[1].bytes, ".target sm_90");
    ck_assert_str_eq(opened.sources.items[1].name, "in (module 2)");
    ck_assert_str_eq(opened.texts, open_bytes(bytes_of(fixture("scale.dump"))).texts);
    ck_assert(opened.is_extracted && !opened.is_plain_text);
}

START_TEST(a_holder_cut_anywhere_never_gives_a_part)
{
    Bytes whole = bytes_of(fixture(HOLDERS[_i]));
    const char *texts = open_bytes(whole).texts;
    for (size_t size = 1; size < bytes_size(whole); size += 37) {
        Opened opened = open_bytes(bytes_head(whole, size));
        bool is_left_to_parser = opened.is_plain_text && !strstr(opened.texts, ".version");
        ck_assert(*opened.error || is_left_to_parser || equals(opened.texts, texts));
    }
}

static const char *const CONTAINERS[] = {"scale.o", "scale.a", "scale.dll"};

START_TEST(a_container_cut_outside_its_fat_binaries_is_refused)
{
    Bytes file = bytes_of(fixture(CONTAINERS[_i]));
    file.end -= 2;
    ASSERT_HOLDS(open_bytes(file).error, "in: truncated");
}

static void set_number(Text *file, size_t offset, unsigned width, uint64_t value)
{
    for (unsigned i = 0; i < width; i++)
        file->bytes[offset + i] = (char)(value >> 8 * i);
}

static const struct {
    const char *name;
    unsigned offset, width;
    uint64_t value;
    const char *error;
} LIES[] = {
    {"zstd.fatbin", VERSION, 2, 9, "unknown version"},
    {"zstd.fatbin", BODY_SIZE, 8, UINT64_MAX, "runs past the end of the file"},
    {"zstd.fatbin", BODY_SIZE, 8, 100, "an entry runs past its end"},
    {"zstd.fatbin", FIRST_ENTRY + HEADER_SIZE, 4, 0, "impossible size"},
    {"zstd.fatbin", FIRST_ENTRY + HEADER_SIZE, 4, UINT32_MAX, "impossible size"},
    {"zstd.fatbin", FIRST_ENTRY + PAYLOAD_SIZE, 8, UINT64_MAX - 8, "an entry runs past its end"},
    {"zstd.fatbin", FIRST_ENTRY + PACKED_SIZE, 4, UINT32_MAX, "larger than its entry"},
    {"zstd.fatbin", FIRST_ENTRY + PACKED_SIZE, 4, 20, "does not decompress"},
    {"zstd.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, 10, "does not decompress to 10 bytes"},
    {"zstd.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, 9000, "does not decompress to 9000 bytes"},
    {"lz4.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, 10, "does not decompress to 10 bytes"},
    {"lz4.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, 9000, "does not decompress to 9000 bytes"},
    {"lz4.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, UINT64_MAX, "limit of 512 MiB for a module"},
    {"zstd.fatbin", FIRST_ENTRY + UNPACKED_SIZE, 8, MAX_MODULE_BYTES, "limit of 250 times"},
    {"zstd.fatbin", FIRST_ENTRY + FLAGS, 8, 0x1011, "compressed in an unknown way"},
    {"zstd.fatbin", FIRST_ENTRY + KEY, 8, 7, "obfuscated"},
};

START_TEST(a_fat_binary_that_lies_is_refused)
{
    Text file = fixture(LIES[_i].name);
    set_number(&file, LIES[_i].offset, LIES[_i].width, LIES[_i].value);
    ASSERT_HOLDS(open_bytes(bytes_of(file)).error, LIES[_i].error);
}

START_TEST(the_ptx_of_a_file_is_limited_in_total)
{
    Text one = fixture("zstd.fatbin"), file = {.arena = &test_arena};
    set_number(&one, FIRST_ENTRY + UNPACKED_SIZE, 8, MAX_MODULE_BYTES);
    for (size_t i = 0; i < MAX_UNPACKED_BYTES / MAX_MODULE_BYTES; i++)
        text_add_bytes(&file, one.bytes, one.length);
    size_t padding = MAX_UNPACKED_BYTES / MAX_EXPANSION;
    text_add_bytes(&file, arena_alloc(&test_arena, padding), padding);
    ASSERT_HOLDS(open_bytes(bytes_of(file)).error, "limit of 4096 MiB of PTX");
}

static const struct {
    Bytes file;
    const char *texts;
} STRINGS[] = {
    {LITERAL("\1\0" BANNER FIRST "\0\2" SECOND "\0\3"), BANNER FIRST "|" SECOND},
    {LITERAL("\1\0other" BANNER FIRST "\0\2other" SECOND "\0\3"), BANNER FIRST "|" SECOND},
    {LITERAL("\1\0" FIRST SECOND "`\xFF\xFF\0\2"), FIRST "|" SECOND},
    {LITERAL("\1\0x.version 7.0\2\n.target sm_70\n}\0" FIRST), FIRST},
    {LITERAL("\1\0" FIRST "{\n}x\2"), FIRST "{\n}"},
    {LITERAL("\1\0" FIRST ".file 1 \"a\"\0\2"), FIRST ".file 1 \"a\""},
    {LITERAL("\1\0.version %d\n.target sm_70\n}\0.version 7.0\n.target sm_%d\n}\0" FIRST), FIRST},
    {LITERAL("\1\0\x50\xED\x55\xBA and then anything\0" FIRST), FIRST},
    {LITERAL("\1\0\x50\xED\x55\xBA\1\0\x10\0 in machine code\0" FIRST), FIRST},
};

START_TEST(ptx_strings_are_told_from_the_data_around_them)
{
    Opened opened = open_bytes(STRINGS[_i].file);
    ck_assert_str_eq(opened.error, "");
    ck_assert_str_eq(opened.texts, STRINGS[_i].texts);
}

START_TEST(strings_and_fat_binaries_are_found_together)
{
    Text file = fixture("plain.fatbin");
    text_add(&file, FIRST);
    Opened opened = open_bytes(bytes_of(file));
    ck_assert_uint_eq(opened.sources.count, 3);
    ck_assert_str_eq(opened.sources.items[2].bytes, FIRST);
}

static const struct {
    const char *name;
    Bytes file; /* if there is no name */
    const char *kind, *advice;
} WITHOUT_PTX[] = {
    {"scale.cubin", {0}, "in: is a cubin", "nvcc -ptx"},
    {"scale.optixir", {0}, "in: is OptiX-IR", "nvcc -ptx"},
    {"scale.cu", {0}, "in: is CUDA source", "nvcc -ptx"},
    {"machine_code.fatbin", {0}, "in: is a fat binary without PTX", "code=compute_NN"},
    {NULL, LITERAL("\177ELF\2\1"), "in: is an object, library or executable", "code=compute_NN"},
    {NULL, LITERAL("BC\xC0\xDE\x35\x14"), "in: is LLVM bitcode", "llc"},
    {NULL, LITERAL("\x1F\x8B\x08"), "in: is a compressed file", "unpack"},
    {NULL, LITERAL(".\0v\0e\0r\0"), "in: is binary data", "nvcc -ptx"},
};

START_TEST(files_without_ptx_are_named_with_a_way_to_get_it)
{
    const char *name = WITHOUT_PTX[_i].name;
    const char *error = open_bytes(name ? bytes_of(fixture(name)) : WITHOUT_PTX[_i].file).error;
    ASSERT_HOLDS(error, WITHOUT_PTX[_i].kind);
    ASSERT_HOLDS(error, WITHOUT_PTX[_i].advice);
}

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, every_holder_gives_what_cuobjdump_prints, HOLDERS);
    ADD_TABLE_TEST(tests, a_holder_cut_anywhere_never_gives_a_part, HOLDERS);
    ADD_TABLE_TEST(tests, a_container_cut_outside_its_fat_binaries_is_refused, CONTAINERS);
    ADD_TABLE_TEST(tests, a_fat_binary_that_lies_is_refused, LIES);
    tcase_add_test(tests, the_ptx_of_a_file_is_limited_in_total);
    ADD_TABLE_TEST(tests, ptx_strings_are_told_from_the_data_around_them, STRINGS);
    tcase_add_test(tests, strings_and_fat_binaries_are_found_together);
    ADD_TABLE_TEST(tests, files_without_ptx_are_named_with_a_way_to_get_it, WITHOUT_PTX);
}
