#include "driver/compile/kept_ptx.h"

#include "support/os/disk.h"
#include "support/os/saving.h"
#include "support/paths.h"

#include <errno.h>

bool keep_ptx(Arena *arena, const CompileOptions *options, int side, const char *name,
              const char *ptx, Error *error)
{
    if (!options->keep)
        return true;
    /* A generated source may lie outside the checkout. */
    const char *inside = replace_all(arena, name + root_length(name), "../", "");
    const char *path = arena_format(arena, "%s/%c/%s.ptx", options->keep, "ab"[side], inside);
    return (make_folders(arena, folder_of(arena, path)) &&
            save_file(arena, path, ptx, strlen(ptx))) ||
           fail(error, "%s: cannot keep the PTX there: %s", path, strerror(errno));
}
