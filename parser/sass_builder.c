/* Functions, labels and instructions. */
#include "parser/sass_builder.h"

#include "input/scan.h"
#include "parser/sass_grammar.h"
#include "support/limits.h"

int sass_lex_init_extra(SassScanner *scanner, void **flex);
void *sass__scan_buffer(char *text, size_t size, void *flex);
int sass_lex_destroy(void *flex);

Name intern_bytes(SassBuilder *b, Bytes text)
{
    text = before_spaces(after_spaces(text));
    return names_intern(&b->listing->arena, &b->listing->names, text.start, bytes_size(text));
}

static void drop_empty_function(SassListing *listing)
{
    if (listing->functions.count && !ARRAY_LAST(&listing->functions)->instructions.count)
        listing->functions.count--;
}

void start_sass_function(SassBuilder *b, Name name)
{
    SassListing *listing = b->listing;
    drop_empty_function(listing);
    b->first_function = MIN(b->first_function, listing->functions.count);
    ARRAY_PUSH(&listing->arena, &listing->functions,
               (SassFunction){name,
                              b->target,
                              {listing->instructions.count, 0},
                              {listing->labels.count, 0},
                              .resources = {-1, -1, -1}});
    b->is_in_function = true;
    b->source = NONE;
}

/* "Function : k", or "k(float*):" as Compiler Explorer has it. */
void read_sass_heading(SassBuilder *b, Bytes heading)
{
    const char *colon = bytes_find_char(heading, ':');
    if (bytes_start_with(heading, "Function") &&
        after_spaces(bytes_from(heading, heading.start + strlen("Function"))).start == colon)
        heading.start = colon + 1;
    else
        while (*--heading.end != ':')
            continue;
    b->has_resources_ahead = false;
    start_sass_function(b, intern_bytes(b, heading));
}

void read_sass_label(SassBuilder *b, Bytes label)
{
    SassListing *listing = b->listing;
    label.end = bytes_find_char(label, ':');
    Name name = intern_bytes(b, label);
    bool is_local = strchr(".$", *label.start) || b->section == SECTION_CODE;
    if (b->section == SECTION_DATA && b->subject == NONE && !bytes_start_with(label, ".L"))
        ARRAY_PUSH(&b->scratch, &b->module_data,
                   intern_bytes(b, (Bytes){label.start, label.end + 1}));
    if (b->has_sections && b->section != SECTION_CODE)
        return;
    if (!is_local || !b->is_in_function)
        start_sass_function(b, is_local ? NONE : name);
    ARRAY_PUSH(&listing->arena, &listing->labels, (SassLabel){name, listing->instructions.count});
    ARRAY_LAST(&listing->functions)->labels.count++;
}

void read_sass_target(SassBuilder *b, Bytes line)
{
    Bytes target = bytes_from(line, bytes_find(line, "sm_"));
    const char *end = target.start;
    while (end < line.end && (is_letter(*end) || is_digit(*end) || *end == '_'))
        end++;
    if (end > target.start)
        b->target = intern_bytes(b, (Bytes){target.start, end});
}

/* `//## File "/a/k.cu", line 12`. Of a chain of inlined calls the innermost comes first. */
void read_sass_source(SassBuilder *b, Bytes line)
{
    Bytes path = bytes_from(line, bytes_find_char(line, '"'));
    path.end = bytes_find(path, "\", line ");
    if (path.end == line.end)
        return;
    const char *name = path.end, *number = path.end + strlen("\", line "), *end = number;
    while (name > path.start + 1 && name[-1] != '/' && name[-1] != '\\')
        name--;
    while (end < line.end && is_digit(*end))
        end++;
    const char *text = arena_format(&b->scratch, "%.*s:%.*s", (int)(path.end - name), name,
                                    (int)(end - number), number);
    b->source = intern_bytes(b, (Bytes){text, text + strlen(text)});
}

void read_sass_address(SassBuilder *b, Bytes address)
{
    b->draft.instruction.address = strtoull(address.start + strlen("0x"), NULL, 16);
}

void add_sass_piece(SassBuilder *b, PieceKind kind, Bytes text)
{
    SassListing *listing = b->listing;
    Name name = names_intern(&listing->arena, &listing->names, text.start, bytes_size(text));
    ARRAY_PUSH(&listing->arena, &listing->pieces, (SassPiece){name, kind});
    b->draft.instruction.pieces.count++;
    b->draft.has_register |= kind == PIECE_REGISTER;
    if (kind == PIECE_MNEMONIC)
        b->draft.instruction.mnemonic = name;
}

void add_sass_guard(SassBuilder *b, Bytes guard)
{
    const char *predicate = guard.start + 1 + (guard.start[1] == '!');
    add_sass_piece(b, PIECE_GUARD, (Bytes){guard.start, predicate});
    add_sass_piece(b, is_digit(guard.end[-1]) ? PIECE_REGISTER : PIECE_WORD,
                   bytes_from(guard, predicate));
}

static void start_line(SassBuilder *b, const char *start)
{
    b->draft = (SassDraft){.instruction = {{b->listing->pieces.count, 0},
                                           NONE,
                                           .line = ++b->line,
                                           .address = NO_ADDRESS},
                           .start = start};
}

void note_sass_fault(SassBuilder *b)
{
    b->draft.fault = b->draft.fault ? b->draft.fault : b->scanner.token.start;
}

bool leave_out_line(SassBuilder *b, Bytes newline)
{
    SassListing *listing = b->listing;
    const SassInstruction *own = &b->draft.instruction;
    bool is_data = b->has_sections && b->section != SECTION_CODE;
    Bytes line = {b->draft.start, newline.start};
    bool is_code = own->address != NO_ADDRESS ||
                   (own->mnemonic != NONE && b->draft.has_register && bytes_contain(line, ";"));
    if (is_code && !is_data) {
        b->problem = "this is no instruction of machine code, or it is cut short";
        b->problem_place = b->draft.fault ? b->draft.fault : newline.start;
        return false;
    }
    if (b->is_in_function && ARRAY_LAST(&listing->functions)->instructions.count && !is_data &&
        !listing->lines_left_out++)
        listing->first_left_out = b->line;
    listing->pieces.count = own->pieces.first;
    start_line(b, newline.end);
    return true;
}

/* Without an address, a sentence that starts with a capital may parse as an instruction too. */
static bool is_surely_code(const SassBuilder *b)
{
    const SassDraft *draft = &b->draft;
    const char *mnemonic = sass_text(b->listing, draft->instruction.mnemonic);
    bool has_capitals = strlen(mnemonic) > 1 && !(mnemonic[1] >= 'a' && mnemonic[1] <= 'z');
    if (draft->instruction.address != NO_ADDRESS)
        return true;
    if (!has_capitals || draft->has_ending || draft->has_register)
        return has_capitals;
    const SassPiece *last = ARRAY_LAST(&b->listing->pieces);
    return !b->has_addresses && b->is_in_function &&
           (draft->instruction.pieces.count <= 3 || last->kind != PIECE_WORD);
}

static bool is_before_volta(const SassBuilder *b)
{
    return b->target != NONE &&
           strtoull(sass_text(b->listing, b->target) + strlen("sm_"), NULL, 10) < 70;
}

/* The number is bits 32 to 63 of the first word, and before sm_70 starts at bit 20. */
static uint32_t encoded_nan(const SassBuilder *b, Bytes line)
{
    const char *word = bytes_contain(line, "NAN") ? bytes_find(line, "/* 0x") : line.end;
    return word == line.end ? 0
                            : (uint32_t)(strtoull(word + strlen("/* "), NULL, 16) >>
                                         (is_before_volta(b) ? 20 : 32));
}

/* From sm_70 on, the second word of an instruction has a line of its own. */
static void read_timing(SassBuilder *b, Bytes line)
{
    enum { FIRST_BIT = 41, MASK = (1 << 17) - 1 };
    SassInstruction *above =
        b->listing->instructions.count ? ARRAY_LAST(&b->listing->instructions) : NULL;
    line = after_spaces(line);
    if (above && above->line + 1 == b->line && bytes_start_with(line, "/* 0x") &&
        !is_before_volta(b))
        above->timing = 1 + (strtoull(line.start + strlen("/* "), NULL, 16) >> FIRST_BIT & MASK);
}

void end_sass_line(SassBuilder *b, Bytes newline)
{
    SassListing *listing = b->listing;
    if (b->draft.is_whole && !is_surely_code(b)) {
        leave_out_line(b, newline);
        return;
    }
    if (b->draft.is_whole) {
        if (!b->is_in_function)
            start_sass_function(b, NONE);
        b->has_addresses |= b->draft.instruction.address != NO_ADDRESS;
        b->draft.instruction.source = b->source;
        b->draft.instruction.nan = encoded_nan(b, (Bytes){b->draft.start, newline.start});
        ARRAY_PUSH(&listing->arena, &listing->instructions, b->draft.instruction);
        ARRAY_LAST(&listing->functions)->instructions.count++;
    } else {
        read_timing(b, (Bytes){b->draft.start, newline.start});
    }
    start_line(b, newline.end);
}

bool parse_sass(const char *name, Bytes text, SassListing *listing, Error *error)
{
    *listing = (SassListing){0};
    if (bytes_size(text) > MAX_STREAM_BYTES)
        return fail(error, "%s: larger than the limit of %zu MiB for a listing", name,
                    MAX_STREAM_BYTES / MEBIBYTE);
    SassBuilder b = {.listing = listing, .target = NONE, .source = NONE, .subject = NONE};
    /* flex writes into its buffer, and wants two NULs after it. The last line may lack its end. */
    size_t size = bytes_size(text);
    char *copy = arena_alloc(&b.scratch, size + 3);
    memcpy(copy, text.start, size);
    copy[size] = '\n';
    if (sass_lex_init_extra(&b.scanner, &b.scanner.flex) ||
        !sass__scan_buffer(copy, size + 3, b.scanner.flex))
        out_of_memory();
    start_line(&b, copy);
    bool is_parsed = !sass_parse(&b);
    start_sass_module(&b);
    drop_empty_function(listing);
    const char *place = b.problem ? b.problem_place : b.draft.start;
    if (!is_parsed)
        fail_at(error, name, text, text.start + MIN((size_t)(place - copy), size),
                b.problem ? b.problem : "its brackets are nested too deeply");
    sass_lex_destroy(b.scanner.flex);
    arena_free(&b.scratch);
    return is_parsed;
}
