/* The quoting of the POSIX shell. libiberty's buildargv differs: it drops backslashes in quotes. */
#include "support/os/command_line.h"

#define BLANKS " \t\r\n"

static bool is_escape(const char *c, char quote)
{
    return *c == '\\' && c[1] && (!quote || (quote == '"' && strchr("$`\"\\\n", c[1])));
}

/* Returns where the word ends. */
static const char *read_word(const char *c, Text *word)
{
    for (char quote = '\0'; *c && (quote || !strchr(BLANKS, *c)); c++) {
        if (is_escape(c, quote)) {
            c++;
            text_add_bytes(word, c, *c != '\n');
        } else if (quote && *c == quote) {
            quote = '\0';
        } else if (!quote && (*c == '"' || *c == '\'')) {
            quote = *c;
        } else {
            text_add_char(word, *c);
        }
    }
    return c;
}

Strings command_words(Arena *arena, const char *command)
{
    Strings words = {0};
    while (*(command += strspn(command, BLANKS))) {
        Text word = {.arena = arena};
        command = read_word(command, &word);
        ARRAY_PUSH(arena, &words, text_string(&word));
    }
    return words;
}
