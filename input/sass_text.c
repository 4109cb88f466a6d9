/* Tells a listing of machine code from other text, and takes off what debuggers, profilers and
 * people put round its instructions. Lines keep their numbers. */
#include "input/forms.h"
#include "input/scan.h"
#include "support/limits.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* Where an instruction stands in a line. */
typedef struct {
    const char *start; /* NULL if the line has none */
    bool names_register;
} InstructionPlace;

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static const char *after_mnemonic(Bytes text)
{
    if (bytes_size(text) < 3 || !is_capital(text.start[0]) ||
        !(is_capital(text.start[1]) || is_digit(text.start[1])))
        return NULL;
    while (text.start < text.end &&
           (is_capital(*text.start) || is_digit(*text.start) || *text.start == '.' ||
            *text.start == '_' || *text.start == 'x'))
        text.start++;
    return text.start == text.end || is_space(*text.start) || *text.start == ';' ? text.start
                                                                                 : NULL;
}

static bool starts_with_register(Bytes operand)
{
    operand.start += bytes_start_with(operand, "[");
    operand.start += bytes_start_with(operand, "U");
    return bytes_start_with(operand, "desc[") || bytes_start_with(operand, "PT,") ||
           bytes_start_with(operand, "RZ,") ||
           (bytes_size(operand) >= 2 && (*operand.start == 'R' || *operand.start == 'P') &&
            is_digit(operand.start[1]));
}

/* The first word that is a guard, or a mnemonic in capitals. */
static InstructionPlace find_instruction(Bytes line)
{
    for (const char *at = line.start; at < line.end; at++) {
        if (at > line.start && !is_space(at[-1]) && at[-1] != ']' && at[-1] != '*')
            continue;
        Bytes rest = bytes_from(line, at);
        if (*at == '@')
            rest = after_spaces(bytes_from(
                rest, after_any(bytes_head(rest, strlen("@!UPT")), "@!UPT0123456789").start));
        const char *end = after_mnemonic(rest);
        bool is_address = end && after_any(rest, HEX_DIGITS).start >= end &&
                          end - rest.start > (ptrdiff_t)strlen("FADD2");
        if (end && !is_address)
            return (InstructionPlace){at,
                                      starts_with_register(after_spaces(bytes_from(line, end)))};
    }
    return (InstructionPlace){0};
}

static Bytes bare_line(Bytes text)
{
    return (Bytes){text.start, bytes_find_char(text, '\n')};
}

static Bytes label_in(Bytes prefix)
{
    prefix = after_spaces(prefix);
    const char *colon = bytes_find_char(prefix, ':');
    return (Bytes){prefix.start,
                   bytes_start_with(prefix, ".L") && colon < prefix.end ? colon + 1 : prefix.start};
}

/* Addresses, row numbers, arrows, stars, and codes of control such as [B------:R-:W-:Y:S02]. The
 * signs of a diff and of a comment are none of that: they say that the line is not simply there. */
static bool is_decoration(Bytes prefix)
{
    prefix = after_spaces(bytes_from(prefix, label_in(prefix).end));
    bool is_signed = bytes_start_with(prefix, "+") ||
                     (bytes_start_with(prefix, "-") && !bytes_contain(prefix, ":"));
    return !is_signed && !bytes_start_with(prefix, "//") &&
           after_any(prefix, HEX_DIGITS " \t\xC2\xA0x/*<>+-=:[]{|RWYS").start == prefix.end;
}

/* cuda-gdb gives the distance from the function's start, which is what jumps name. */
static void add_prefix(Text *out, Bytes prefix)
{
    Bytes label = label_in(prefix), comment = bytes_from(prefix, bytes_find(prefix, "/*")),
          distance = bytes_from(prefix, bytes_find(prefix, "<+")), first = after_spaces(prefix);
    text_add_bytes(out, label.start, bytes_size(label));
    if (distance.start < distance.end) {
        text_format(out, "/*%04llx*/ ", strtoull(distance.start + strlen("<+"), NULL, 10));
    } else if (bytes_contain(comment, "*/")) {
        text_format(out, "%*s", (int)(comment.start - prefix.start - (ptrdiff_t)bytes_size(label)),
                    "");
        text_add_bytes(out, comment.start,
                       (size_t)(bytes_find(comment, "*/") - comment.start) + strlen("*/"));
        text_format(out, "%*s",
                    (int)(prefix.end - bytes_find(comment, "*/") - (ptrdiff_t)strlen("*/")), "");
    } else if (bytes_start_with(first, "0x") &&
               after_any(first, HEX_DIGITS "x").start - first.start >=
                   (ptrdiff_t)strlen("0x00000000")) {
        text_add_bytes(out, first.start,
                       (size_t)(after_any(first, HEX_DIGITS "x").start - first.start));
        text_add_char(out, ' ');
    }
}

/* What follows is a remark or a profiler's column, unless it is the whole encoding. */
static const char *end_of_instruction(Bytes code)
{
    static const char *const ENDINGS[] = {"<-", "**", "\t", "   "};
    const char *end = bytes_find_char(code, ';');
    if (end < code.end) {
        Bytes rest = after_spaces(bytes_from(code, end + 1));
        return bytes_start_with(rest, "/* 0x") && bytes_contain(rest, "*/")
                   ? bytes_find(rest, "*/") + strlen("*/")
                   : end + 1;
    }
    Bytes operands = after_spaces(bytes_from(code, bytes_find_char(code, ',')));
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        end = MIN(
            end, bytes_find(i < 2 || operands.start == operands.end ? code : operands, ENDINGS[i]));
    return end;
}

static bool is_ptx_line(Bytes line)
{
    line = after_spaces(line);
    return bytes_contain(line, "%") && bytes_contain(line, ";") &&
           (*line.start == '@' || (*line.start >= 'a' && *line.start <= 'z'));
}

bool is_sass_listing(Bytes text, bool must_be_whole)
{
    if (bytes_contain(text, ".version "))
        return false;
    Bytes head = bytes_head(text, 16 * MEBIBYTE);
    bool is_found = bytes_contain(head, "\t.headerflags\t") || bytes_contain(head, "\t.elftype\t");
    if (is_found || must_be_whole)
        return is_found;
    for (Bytes rest = bytes_head(text, MEBIBYTE); rest.start < rest.end; rest = after_line(rest)) {
        Bytes line = bare_line(rest);
        InstructionPlace place = find_instruction(line);
        if (is_ptx_line(line)) /* a post may quote both, and then its PTX is what is read */
            return false;
        is_found |= place.names_register && is_decoration((Bytes){line.start, place.start});
    }
    return is_found;
}

Bytes bare_listing(Input *input, Bytes text)
{
    Text out = {.arena = &input->arena};
    uint32_t number = 0, first_doubt = 0;
    for (Bytes rest = text; rest.start < rest.end; rest = after_line(rest)) {
        Bytes line = bare_line(rest);
        InstructionPlace place = find_instruction(line);
        number++;
        if (place.start && is_decoration((Bytes){line.start, place.start})) {
            add_prefix(&out, (Bytes){line.start, place.start});
            line = (Bytes){place.start, end_of_instruction(bytes_from(line, place.start))};
        } else if (place.names_register && bytes_contain(bytes_from(line, place.start), ",")) {
            add_unread_code(input, bytes_from(line, place.start));
            first_doubt = first_doubt ? first_doubt : number;
            line.end = line.start;
        }
        text_add_bytes(&out, line.start, bytes_size(line));
        text_add_char(&out, '\n');
    }
    if (first_doubt)
        note_unwrapping(input, arena_format(&input->arena,
                                            "instructions in a sentence, a comment or a diff were "
                                            "left out, the first at line %u",
                                            first_doubt));
    return (Bytes){text_string(&out), text_string(&out) + out.length};
}
