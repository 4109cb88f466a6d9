#include "parser/locations.h"

#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

/* `.loc FILE LINE COLUMN, function_name LABEL, inlined_at FILE LINE COLUMN` */
enum { INLINED_AT_OPERAND = 6 };

typedef struct {
    Module *module;
    Map latest; /* from a position to the last location that had it */
} LocationReader;

static void add_unquoted(Text *text, const char *quoted)
{
    for (const char *c = quoted + 1; c[1]; c++) {
        c += c[0] == '\\' && (c[1] == '\\' || c[1] == '"');
        text_add_char(text, *c);
    }
}

/* Some releases of LLVM give the folder and the name as two strings. */
static void add_file(Module *module, const Statement *statement)
{
    Text path = {.arena = &module->arena};
    FOR_EACH_OPERAND (operand, module, statement) {
        if (operand->kind == OPERAND_STRING) {
            text_separate(&path, "/");
            add_unquoted(&path, name_text(module, operand->id));
        }
    }
    uint32_t number = (uint32_t)operand_at(module, statement, 0)->value;
    ARRAY_PUSH(&module->arena, &module->files, (SourceFile){number, text_string(&path)});
}

static uint64_t position_key(const Operand *position)
{
    uint64_t key = 0;
    for (int i = 0; i < 3; i++)
        key = hash_mix(key, (uint64_t)position[i].value);
    return key;
}

static uint32_t add_location(LocationReader *reader, const Operand *position, uint32_t caller)
{
    Module *module = reader->module;
    uint32_t index = module->locations.count;
    uint32_t outermost = caller == NONE ? index : module->locations.items[caller].outermost;
    ARRAY_PUSH(&module->arena, &module->locations,
               (Location){(uint32_t)position[0].value, (uint32_t)position[1].value,
                          (uint32_t)position[2].value, outermost, caller, .is_edited = false});
    map_put(&module->arena, &reader->latest, position_key(position), index);
    return index;
}

/* inlined_at names the position of an earlier .loc, which may itself have been inlined. */
static uint32_t read_loc(LocationReader *reader, const Statement *statement)
{
    const Operand *operands = operand_at(reader->module, statement, 0);
    if (statement->operands.count <= INLINED_AT_OPERAND)
        return add_location(reader, operands, NONE);
    uint32_t caller = map_get(&reader->latest, position_key(operands + INLINED_AT_OPERAND));
    if (caller == NONE)
        caller = add_location(reader, operands + INLINED_AT_OPERAND, NONE);
    return add_location(reader, operands, caller);
}

void read_locations(Module *module)
{
    LocationReader reader = {.module = module};
    uint32_t location = NONE;
    FOR_EACH (Statement, statement, &module->statements) {
        if (statement->kind == STATEMENT_FILE)
            add_file(module, statement);
        else if (statement->kind == STATEMENT_LOC)
            location = read_loc(&reader, statement);
        else if (statement->kind == STATEMENT_FUNCTION)
            location = NONE;
        statement->location = location;
    }
    ARRAY_SORT(&module->files, compare_indices);
}
