/* Plain text, UTF-16, concatenated modules, dumps and C arrays. */
#include "support/limits.h"
#include "tests/unit/opened.h"

#define PTX_BLOCK                                                                                  \
    "\nFatbin ptx code:\n================\narch = sm_70\ncompressed\nptxasOptions = \n"
#define ELF_BLOCK "\nFatbin elf code:\n================\narch = sm_70\n"
#define MEMBER "\nmember x.a:x.o:\n"
#define VERSION_BYTES "46, 118, 101, 114, 115, 105, 111, 110, 32, 55"

static const struct {
    Bytes file;
    const char *form, *texts;
    bool is_extracted;
} TEXTS[] = {
    {LITERAL(BANNER FIRST), "text", BANNER FIRST, false},
    {LITERAL(".version 7.0\r\n// \xE9\r\n}"), "text", ".version 7.0\r\n// \xE9\r\n}", false},
    {LITERAL(UTF8_MARK FIRST), "text", FIRST, true},
    {LITERAL(FIRST "\0\0"), "text", FIRST, true},
    {LITERAL("/*\0\0*/" FIRST "\0;"), "text", "/*~~*/" FIRST "~;", false},
    {LITERAL("\xFF\xFE.\0v\0\xE9\0\0\0"), "UTF-16 text", ".v\xC3\xA9", true},
    {LITERAL("\xFE\xFF\0.\0v\x20\xAC"), "UTF-16 text", ".v\xE2\x82\xAC", true},
    {LITERAL("\xFE\xFF\0.\xD8\x3D\xDE\x00\0v"), "UTF-16 text", ".\xF0\x9F\x98\x80v", true},

    {LITERAL(FIRST SECOND), "text", FIRST "|" SECOND, false},
    {LITERAL(BANNER FIRST "\n" BANNER SECOND), "text", BANNER FIRST "\n|" BANNER SECOND, false},
    {LITERAL(FIRST "/* b\n*/\n\t" SECOND), "text", FIRST "|/* b\n*/\n\t" SECOND, false},
    {LITERAL(FIRST "\t// end\n\t" SECOND), "text", FIRST "\t// end\n|\t" SECOND, false},
    {LITERAL(FIRST "// a\n;\n" SECOND), "text", FIRST "// a\n;\n|" SECOND, false},
    {LITERAL(FIRST "\0" BANNER SECOND "\0"), "text", FIRST "|" BANNER SECOND, true},
    {LITERAL(FIRST "\0\0\n\n" SECOND), "text", FIRST "|\n\n" SECOND, true},
    {LITERAL(UTF8_MARK FIRST UTF8_MARK BANNER SECOND), "text", FIRST "|" BANNER SECOND, true},
    {LITERAL(FIRST ".file 1 \"/*\"\n" SECOND), "text", FIRST ".file 1 \"/*\"\n|" SECOND, false},
    {LITERAL(FIRST "; // /* \"\n" SECOND), "text", FIRST "; // /* \"\n|" SECOND, false},

    {LITERAL(ELF_BLOCK PTX_BLOCK FIRST "\n" ELF_BLOCK PTX_BLOCK "\n" SECOND "\n"),
     "cuobjdump output", FIRST "|\n" SECOND, true},
    {LITERAL(MEMBER PTX_BLOCK FIRST "\n" MEMBER MEMBER PTX_BLOCK SECOND "\n" MEMBER),
     "cuobjdump output", FIRST "|" SECOND, true},
    {LITERAL("Fatbin ptx code:\r\n====\r\nhost = windows\r\n.version 7.0\r\n\r\n\r\nFatbin elf "
             "code:\r\n====\r\n"),
     "cuobjdump output", ".version 7.0\r\n", true},

    {LITERAL("// made by CMake\nconst char x[] = {" VERSION_BYTES ",0,};"), "C array", ".version 7",
     true},
    {LITERAL("int n[] = {1, 2}; char x[] = {" VERSION_BYTES "}, y[] = {" VERSION_BYTES ",48};"),
     "C array", ".version 7|.version 70", true},
    {LITERAL("char x[] = {" VERSION_BYTES ", /* c */ 012, (char)0X2F, 47u, -61, -87};"), "C array",
     ".version 7\n//\xC3\xA9", true},
    {LITERAL("/* {" VERSION_BYTES "} */ u64 x[] = {0x6e6f69737265762eULL, 0x3820ULL};"), "C array",
     ".version 8", true},
};

START_TEST(each_form_gives_its_modules)
{
    Opened opened = open_bytes(TEXTS[_i].file);
    ck_assert_str_eq(opened.error, "");
    ck_assert_str_eq(opened.texts, TEXTS[_i].texts);
    ck_assert_str_eq(opened.form, TEXTS[_i].form);
    ck_assert_int_eq(opened.is_extracted, TEXTS[_i].is_extracted);
    ck_assert_int_eq(opened.is_plain_text, equals(TEXTS[_i].form, "text"));
    ck_assert_uint_eq(opened.file_size, bytes_size(TEXTS[_i].file));
}

static const char *const LEFT_WHOLE[] = {
    FIRST "// .version 8.0\n",
    FIRST "/*\n" SECOND "*/",
    FIRST "/*\n" SECOND,
    FIRST ".file 1 \"a\\\" .version 8.0\"",
    FIRST "ld.version 1; .versions 2",
    "/*\nFatbin ptx code:\n*/\n" FIRST,
    "/*" PTX_BLOCK "*/" FIRST,
    /* Damage is the parser's to report. */
    "rsion 7.0\n.target sm_70\n// __global__ void a()\n",
    "#include \"x.h\"\n" FIRST,
    ", 3};\n.global .b8 x[2] = {1, 2};\n\tld.param.u32 %r1, [x];",
    "// only a banner",
    "hello",
};

START_TEST(other_text_is_left_whole)
{
    const char *text = LEFT_WHOLE[_i];
    ck_assert_str_eq(open_bytes((Bytes){text, text + strlen(text)}).texts, text);
}

START_TEST(a_boundary_is_found_at_any_offset)
{
    for (int indent = 0; indent < 600; indent++) {
        Text text = {.arena = &test_arena};
        text_format(&text, FIRST "%*s" SECOND "%600s", indent, "", "");
        ck_assert_uint_eq(open_bytes(bytes_of(text)).sources.count, 2);
    }
}

START_TEST(modules_keep_the_line_numbers_of_their_file)
{
    Opened opened = open_bytes((Bytes)LITERAL(PTX_BLOCK FIRST "\n" ELF_BLOCK PTX_BLOCK SECOND));
    ck_assert_uint_eq(opened.sources.items[0].first_line, 7);
    ck_assert_uint_eq(opened.sources.items[1].first_line, 23);
    ck_assert_str_eq(opened.sources.items[1].name, "in");
}

static const char *const BIN2C_FILES[] = {"ptx_char.inc", "ptx_short.inc", "ptx_int.inc",
                                          "ptx_longlong.inc"};

START_TEST(bin2c_arrays_give_back_the_file)
{
    Opened opened = open_bytes(bytes_of(fixture(BIN2C_FILES[_i])));
    ck_assert_str_eq(opened.texts, fixture("scale.ptx").bytes);
    ck_assert_str_eq(opened.sources.items[0].name, "in (module 1)");
}

static const struct {
    Bytes file;
    const char *error;
} REFUSED[] = {
    {LITERAL(""), "in: is empty"},
    {LITERAL(UTF8_MARK " \r\n\0"), "in: is empty"},
    {LITERAL("\xFF\xFE"), "in: is empty"},
    {LITERAL("\xFF\xFE.\0\n\0a\0\0\xD8.\0"), "in:2:2: invalid UTF-16"},
    {LITERAL("\xFF\xFE.\0v"), "in:1:2: invalid UTF-16"},
    {LITERAL("\xFF\xFE.\0\0\xDC.\0"), "in:1:2: invalid UTF-16"},
    {LITERAL("\xFF\xFE.\0\0\xD8"), "in:1:2: invalid UTF-16"},
    {LITERAL(ELF_BLOCK), "in: is cuobjdump output without PTX"},
    {LITERAL("// k\n__global__ void k() { int t[] = {1, 2}; }"), "in: is CUDA source"},
    {LITERAL("#include <x.h>\nint t[] = {1, 2};"), "in: is C or C++ source"},
    {LITERAL("target triple = \"nvptx64-nvidia-cuda\"\n"), "in: is LLVM IR"},
    {LITERAL("define void @k() {\n}"), "in: is LLVM IR"},
    {LITERAL("char x[] = {0xed, 0x43, 0x4e, 0x7f, 1};"), "in: its array is OptiX-IR"},
    {LITERAL("char x[] = {" VERSION_BYTES ",\n 10,"), "in:2:5: the file ends inside the array"},
    {LITERAL("char x[] = {47, 47,\n 1"), "in:2:3: the file ends inside the array"},
    {LITERAL("char x[] = {" VERSION_BYTES ",\n zz};"), "in:2:2: expected a number"},
    {LITERAL("char x[] = {" VERSION_BYTES ",\n 1 2};"), "in:2:4: expected ',' or '}'"},
    {LITERAL("char x[] = {" VERSION_BYTES ",\n 256};"), "in:2:2: this number is too large"},
    {LITERAL("char x[] = {" VERSION_BYTES ",\n 0x1000000000000000a};"),
     "in:2:2: expected a number"},
};

START_TEST(errors_say_what_and_where)
{
    ASSERT_HOLDS(open_bytes(REFUSED[_i].file).error, REFUSED[_i].error);
}

START_TEST(the_number_of_modules_is_limited)
{
    Text text = {.arena = &test_arena};
    for (int i = 0; i < MAX_MODULES; i++)
        text_add(&text, ".version 7.0\n");
    ck_assert_uint_eq(open_bytes(bytes_of(text)).sources.count, MAX_MODULES);
    text_add(&text, FIRST);
    ASSERT_HOLDS(open_bytes(bytes_of(text)).error, "limit of 65536 modules");
}

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, each_form_gives_its_modules, TEXTS);
    ADD_TABLE_TEST(tests, other_text_is_left_whole, LEFT_WHOLE);
    tcase_add_test(tests, a_boundary_is_found_at_any_offset);
    tcase_add_test(tests, modules_keep_the_line_numbers_of_their_file);
    ADD_TABLE_TEST(tests, bin2c_arrays_give_back_the_file, BIN2C_FILES);
    ADD_TABLE_TEST(tests, errors_say_what_and_where, REFUSED);
    tcase_add_test(tests, the_number_of_modules_is_limited);
}
