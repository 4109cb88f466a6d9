/* Tells a listing of machine code from other text. */
#include "input/forms.h"
#include "input/scan.h"
#include "support/limits.h"

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static Bytes after_word(Bytes text)
{
    while (text.start < text.end && !is_space(*text.start))
        text.start++;
    return after_spaces(text);
}

/* An address perhaps, a guard perhaps, a mnemonic in capitals, and a register. */
static bool is_instruction_line(Bytes line)
{
    line = after_spaces(line);
    while (bytes_start_with(line, "> "))
        line = after_word(line);
    if (bytes_start_with(line, "/*") || bytes_start_with(line, "0x"))
        line = after_word(line);
    if (bytes_start_with(line, "@"))
        line = after_word(line);
    if (bytes_size(line) < 2 || !is_capital(line.start[0]) ||
        !(is_capital(line.start[1]) || is_digit(line.start[1])))
        return false;
    Bytes operand = after_word(line);
    operand.start += bytes_start_with(operand, "[");
    operand.start += bytes_start_with(operand, "U");
    return bytes_size(operand) >= 2 && strchr("RP", operand.start[0]) && is_digit(operand.start[1]);
}

bool is_sass_listing(Bytes text, bool must_be_whole)
{
    if (bytes_contain(text, ".version "))
        return false;
    Bytes head = bytes_head(text, 16 * MEBIBYTE);
    bool is_whole = bytes_contain(head, "\t.headerflags\t") || bytes_contain(head, "\t.elftype\t");
    if (is_whole || must_be_whole)
        return is_whole;
    head = bytes_head(text, MEBIBYTE);
    /* A post may quote both, and then its PTX is what is read. */
    if (bytes_contain(head, "%r") || bytes_contain(head, "%f") || bytes_contain(head, "%p"))
        return false;
    for (Bytes rest = head; rest.start < rest.end; rest = after_line(rest))
        if (is_instruction_line((Bytes){rest.start, after_line(rest).start}))
            return true;
    return false;
}
