#include "analyze/facts/call_sites.h"

#include "analyze/facts/place.h"
#include "input/bytes.h"

enum { MOST_FILES = 64, DEEPEST_CALL = 16 };

/* The comment has no folders, so a name that two files share says nothing. */
static uint32_t file_named(const Module *module, Bytes name)
{
    uint32_t number = NONE;
    FOR_EACH (const SourceFile, file, &module->files) {
        const char *own = without_folders(file->path);
        if (strlen(own) != bytes_size(name) || !bytes_start_with(name, own))
            continue;
        if (number != NONE)
            return NONE;
        number = file->number;
    }
    return number;
}

/* `standard.py:170:27 @[ standard.py:191:40 @[ model.py:121:23 ] ]` */
static uint32_t read_caller(Module *module, Bytes comment, int depth)
{
    static const char MARK[] = "@[ ";
    const char *mark = bytes_find(comment, MARK);
    if (mark == comment.end || depth == DEEPEST_CALL)
        return NONE;
    Bytes rest = bytes_from(comment, mark + strlen(MARK));
    const char *colon = bytes_find_char(rest, ':');
    Location caller = {.file = file_named(module, (Bytes){rest.start, colon})};
    if (colon == rest.end || caller.file == NONE)
        return NONE;
    char *end;
    caller.line = (uint32_t)strtoull(colon + 1, &end, 10);
    caller.column = *end == ':' ? (uint32_t)strtoull(end + 1, NULL, 10) : 0;
    caller.caller = read_caller(module, rest, depth + 1);
    caller.outermost = caller.caller == NONE ? module->locations.count
                                             : module->locations.items[caller.caller].outermost;
    ARRAY_PUSH(&module->arena, &module->locations, caller);
    return module->locations.count - 1;
}

void read_call_sites(Module *module)
{
    if (module->files.count > MOST_FILES)
        return;
    FOR_EACH (const Statement, statement, &module->statements) {
        if (statement->kind != STATEMENT_LOC || statement->location == NONE ||
            module->locations.items[statement->location].caller != NONE)
            continue;
        uint32_t caller = read_caller(
            module, (Bytes){module->text + statement->start, module->text + statement->end}, 0);
        if (caller == NONE)
            continue;
        module->locations.items[statement->location].caller = caller;
        module->locations.items[statement->location].outermost =
            module->locations.items[caller].outermost;
    }
}
