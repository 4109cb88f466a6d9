#include "driver/source/launches.h"

#include "support/paths.h"

bool is_only_defined_in_header(const OwnCode *code, const char *kernel)
{
    uint32_t at = first_token(code, kernel);
    return at != NONE && code->tokens.items[at].later == NONE &&
           has_extension(code->lines.items[code->tokens.items[at].line].file, "cuh h hpp hh hxx");
}

/* The second thing between <<< and >>>. */
static Extents block_of_launch(const OwnCode *code, uint32_t chevrons)
{
    uint32_t end = chevrons + 1;
    while (
        end < code->tokens.count && !is_token(code, end, ";") &&
        !(is_token(code, end, ">") && is_token(code, end + 1, ">") && is_token(code, end + 2, ">")))
        end = after_token(code, end);
    TokenLists configuration = split_at_commas(code, (Tokens){chevrons + 1, end});
    return configuration.count > 1 ? evaluate_extents(code, configuration.items[1]) : (Extents){0};
}

static bool is_in_query(const OwnCode *code, uint32_t at)
{
    uint32_t bracket = code->tokens.items[at].bracket;
    const char *callee = bracket == NONE ? "" : token_text(code, bracket - 1);
    return starts_with(callee, "cudaFunc") || starts_with(callee, "cudaOccupancy");
}

/* Before a parenthesis the name is declared. Anywhere else its address is taken, and may be
 * launched out of sight. */
Extents launched_block(const OwnCode *code, const char *kernel)
{
    Extents agreed = {0};
    for (uint32_t at = first_token(code, kernel); at != NONE; at = code->tokens.items[at].later) {
        uint32_t next = after_arguments(code, at + 1);
        if (is_token(code, next, "(") || is_in_query(code, at))
            continue;
        Extents block = is_token(code, next, "<<<") ? block_of_launch(code, next) : (Extents){0};
        if (!block.is_known ||
            (agreed.is_known && memcmp(agreed.of, block.of, sizeof block.of) != 0))
            return (Extents){0};
        agreed = block;
    }
    return agreed;
}
