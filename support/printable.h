/* Makes text from a file safe to show. */
#ifndef SUPPORT_PRINTABLE_H
#define SUPPORT_PRINTABLE_H

#include "support/arena.h"

/* Valid UTF-8 that cannot drive a terminal: control characters, line ends among them, and stray
 * bytes become `\xNN`. Returns `text` itself if there are none. */
const char *printable(Arena *arena, const char *text);

#endif
