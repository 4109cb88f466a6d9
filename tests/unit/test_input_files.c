/* Files, pipes and folders. Each test runs in a process and an empty folder of its own. */
#include "input/folder.h"
#include "support/limits.h"
#include "tests/unit/opened.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[] = P_tmpdir "/ptxdiff-test-XXXXXX";

static void make_scratch(void)
{
    ck_assert_ptr_nonnull(mkdtemp(scratch));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    ck_assert_int_eq(nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

static const char *in_scratch(const char *name)
{
    return arena_format(&test_arena, "%s/%s", scratch, name);
}

static void write_and_close(int descriptor, Bytes bytes)
{
    ck_assert_int_eq(write(descriptor, bytes.start, bytes_size(bytes)), bytes_size(bytes));
    close(descriptor);
}

static const char *write_file(const char *name, Bytes bytes)
{
    write_and_close(creat(in_scratch(name), 0600), bytes);
    return in_scratch(name);
}

static Text large_module(void)
{
    Text text = {.arena = &test_arena};
    text_format(&text, FIRST "%300000s", ";");
    return text;
}

START_TEST(small_and_large_files_are_read_whole)
{
    ck_assert_str_eq(open_path(write_file("small", (Bytes)LITERAL(FIRST))).texts, FIRST);
    Text text = large_module();
    ck_assert(equals(open_path(write_file("large", bytes_of(text))).texts, text.bytes));
}

START_TEST(modules_decoded_from_a_large_file_outlast_its_pages)
{
    Text text = fixture("ptx_char.inc"), array = fixture("ptx_int.inc");
    text_format(&text, "%300000s", array.bytes);
    const char *ptx = fixture("scale.ptx").bytes;
    ck_assert_str_eq(open_path(write_file("a.h", bytes_of(text))).texts,
                     arena_format(&test_arena, "%s|%s", ptx, ptx));
}

/* A cut by one byte leaves every page in place, so no signal tells of it. */
START_TEST(a_file_that_shrinks_once_it_is_open_is_an_error)
{
    Text text = large_module();
    const off_t sizes[] = {0, (off_t)text.length / 2, (off_t)text.length - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *path = write_file("large", bytes_of(text));
        Input input;
        Source source;
        Error error;
        ck_assert(input_open(&input, path, &error));
        ck_assert_int_eq(truncate(path, sizes[i]), 0);
        ck_assert(!input_unpack(input.modules.items, &test_arena, &source, &error));
        ASSERT_HOLDS(error.message, "/large: changed while it was read");
        input_close(&input);
    }
}

START_TEST(a_dash_reads_a_pipe_to_its_end)
{
    Text text = large_module();
    const char *command = arena_format(&test_arena, "cat %s", write_file("a", bytes_of(text)));
    FILE *pipe = popen(command, "r");
    ck_assert_int_eq(dup2(fileno(pipe), STDIN_FILENO), STDIN_FILENO);
    ck_assert(equals(open_path("-").texts, text.bytes));
    pclose(pipe);
}

START_TEST(standard_input_is_read_from_where_it_stands)
{
    Text text = large_module();
    int descriptor = open(write_file("a", bytes_of(text)), O_RDONLY);
    ck_assert_int_eq(dup2(descriptor, STDIN_FILENO), STDIN_FILENO);
    lseek(STDIN_FILENO, strlen(".version 7.0\n"), SEEK_SET);
    ck_assert(starts_with(open_path("-").texts, ".target"));
}

START_TEST(what_cannot_be_read_is_named)
{
    ASSERT_HOLDS(open_path(in_scratch("absent")).error, "/absent: cannot read: No such file");
    ASSERT_HOLDS(open_path(scratch).error, ": is a folder");
    ASSERT_HOLDS(open_path(write_file("a", (Bytes)LITERAL(""))).error, "/a: is empty");
}

START_TEST(a_file_past_the_limit_is_refused)
{
    const char *path = write_file("sparse", (Bytes)LITERAL(FIRST));
    ck_assert_int_eq(truncate(path, MAX_FILE_BYTES + 1), 0);
    ASSERT_HOLDS(open_path(path).error, "limit of 4096 MiB for a file");
}

static const char *listing(void)
{
    FolderFiles files = {0};
    Error error;
    ck_assert(folder_list(scratch, &test_arena, &files, &error));
    Text text = {.arena = &test_arena};
    FOR_EACH (const FolderFile, file, &files) {
        Input input;
        open_file_of_folder(&input, file->path, &error);
        if (input.has_ptx) {
            text_separate(&text, " ");
            text_add(&text, file->relative);
        }
        input_close(&input);
    }
    return text_string(&text);
}

#define CELL(end)                                                                                  \
    "{\"source\": [\n\"ptx = '''\\n\",\n\".version 7.0\\n\",\n\".target sm_80\\n\",\n"             \
    "\".entry k()\\n\",\n\"{\\n\",\n" end "\"ret;\\n\",\n\"}\\n\",\n\"'''\"\n]}\n"

START_TEST(a_module_that_a_notebook_puts_together_is_a_template)
{
    write_file("spliced.ipynb", (Bytes)LITERAL(CELL("\"''' + body + '''\\n\",\n")));
    write_file("whole.ipynb", (Bytes)LITERAL(CELL("")));
    ck_assert_str_eq(listing(), "whole.ipynb");
}

START_TEST(a_folder_lists_the_files_with_ptx_in_order)
{
    ck_assert_int_eq(mkdir(in_scratch("a"), 0700) | mkdir(in_scratch(".git"), 0700), 0);
    write_file(".git/x.ptx", (Bytes)LITERAL(FIRST));
    write_file("a/z.ptx", (Bytes)LITERAL(FIRST));
    write_file("a.ptx", (Bytes)LITERAL(""));
    write_file("Z.txt", (Bytes)LITERAL(BANNER FIRST));
    write_file("README", (Bytes)LITERAL("Starts with\n.version 7.0\n"));
    write_file(".profile", (Bytes)LITERAL(".hidden { }"));
    write_file("scale.cubin", bytes_of(fixture("scale.cubin")));
    write_file("scale.h", bytes_of(fixture("ptx_int.inc")));
    write_file("scale.o", bytes_of(fixture("scale.o")));
    write_file("cut.fatbin", bytes_head(bytes_of(fixture("zstd.fatbin")), 100));
    ck_assert_str_eq(listing(), "Z.txt a.ptx a/z.ptx cut.fatbin scale.h scale.o");
}

START_TEST(links_and_pipes_neither_repeat_nor_block_a_listing)
{
    write_file("x.so.1", bytes_of(fixture("scale.o")));
    ck_assert_int_eq(symlink("x.so.1", in_scratch("x.so")), 0);
    ck_assert_int_eq(symlink(".", in_scratch("loop")), 0);
    ck_assert_int_eq(symlink("self", in_scratch("self")), 0);
    ck_assert_int_eq(symlink("absent", in_scratch("lost.ptx")), 0);
    ck_assert_int_eq(mkfifo(in_scratch("pipe.ptx"), 0600), 0);
    ck_assert_str_eq(listing(), "lost.ptx x.so");
}

START_TEST(only_a_folder_is_a_folder)
{
    Error error;
    ck_assert(is_folder(scratch));
    ck_assert(!is_folder(write_file("a", (Bytes)LITERAL(FIRST))));
    ck_assert(!folder_list(in_scratch("absent"), &test_arena, &(FolderFiles){0}, &error));
    ASSERT_HOLDS(error.message, "/absent: cannot read");
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, make_scratch, remove_scratch);
    tcase_add_test(tests, small_and_large_files_are_read_whole);
    tcase_add_test(tests, modules_decoded_from_a_large_file_outlast_its_pages);
    tcase_add_test(tests, a_file_that_shrinks_once_it_is_open_is_an_error);
    tcase_add_test(tests, a_dash_reads_a_pipe_to_its_end);
    tcase_add_test(tests, standard_input_is_read_from_where_it_stands);
    tcase_add_test(tests, what_cannot_be_read_is_named);
    tcase_add_test(tests, a_file_past_the_limit_is_refused);
    tcase_add_test(tests, a_folder_lists_the_files_with_ptx_in_order);
    tcase_add_test(tests, a_module_that_a_notebook_puts_together_is_a_template);
    tcase_add_test(tests, links_and_pipes_neither_repeat_nor_block_a_listing);
    tcase_add_test(tests, only_a_folder_is_a_folder);
}
