#include "driver/pairing/sketch.h"

#include "analyze/compare/keep.h"
#include "analyze/facts/symbols.h"
#include "driver/batch.h"
#include "input/peek.h"
#include "parser/parse.h"
#include "support/hash.h"
#include "support/map.h"

typedef struct {
    Arena *arena;
    const Sketches *sketches;
    bool must_parse;
} Drawing;

void add_blank_sketches(Arena *arena, const Input *input, int side, Sketches *sketches)
{
    for (uint32_t i = 0; input && i < input->modules.count; i++) {
        Sketch *sketch = ARENA_NEW(arena, Sketch, 1);
        *sketch = (Sketch){.module = &input->modules.items[i], .side = side, .position = i};
        ARRAY_PUSH(arena, sketches, sketch);
    }
}

static void start_sketch(Sketch *sketch, const char *target, const char *text, size_t size)
{
    sketch->target = target ? target : "";
    sketch->target_hash = hash_string(sketch->target);
    sketch->text_hash = hash_bytes(text, size);
    memset(&sketch->functions, 0, sizeof sketch->functions);
}

static void add_function(Arena *arena, Sketch *sketch, SketchedFunction function)
{
    function.key = hash_string(without_noise(arena, function.name));
    ARRAY_PUSH(arena, &sketch->functions, function);
}

static bool draw_from_text(Arena *arena, Sketch *sketch, Error *error)
{
    Arena scratch = {0};
    Source source;
    bool is_read = input_unpack(sketch->module, &scratch, &source, error);
    if (is_read) {
        start_sketch(sketch, peek_target(arena, &source), source.bytes, source.size);
        PeekedFunctions functions = peek_functions(&scratch, &source);
        FOR_EACH (const PeekedFunction, function, &functions)
            add_function(arena, sketch,
                         (SketchedFunction){
                             arena_copy(arena, function->name.start, bytes_size(function->name)),
                             .is_public = function->is_public});
    }
    arena_free(&scratch);
    return is_read;
}

static bool draw_by_parsing(Arena *arena, Sketch *sketch, Error *error)
{
    Module module;
    sketch->is_parsed = parse_module(sketch->module, &module, error);
    if (sketch->is_parsed)
        start_sketch(sketch, arena_string(arena, module.target), module.text, module.size);
    for (uint32_t i = 0; sketch->is_parsed && i < module.functions.count; i++) {
        const Function *function = &module.functions.items[i];
        if (function->has_body)
            add_function(
                arena, sketch,
                (SketchedFunction){arena_string(arena, name_text(&module, function->name)),
                                   .identity = function_identity(arena, &module, i),
                                   .is_public =
                                       function->is_kernel ||
                                       strstr(module.forms.items[function->form].text, "visible")});
    }
    module_free(&module);
    return sketch->is_parsed;
}

/* Only the parser knows what a fragment stands for, and where a C++ name ends. */
static bool draw(void *context, Task *task, Error *error)
{
    const Drawing *drawing = context;
    Sketch *sketch = drawing->sketches->items[task->index];
    bool is_pasted = sketch->module->extent != EXTENT_MODULE || sketch->module->has_demangled_names;
    return drawing->must_parse || is_pasted ? draw_by_parsing(&task->arena, sketch, error)
                                            : draw_from_text(&task->arena, sketch, error);
}

static int64_t weigh_sketch(const void *context, uint32_t index)
{
    return (int64_t)((const Drawing *)context)->sketches->items[index]->module->size;
}

static void keep_sketch(void *context, Task *task)
{
    const Drawing *drawing = context;
    Sketch *sketch = drawing->sketches->items[task->index];
    KEEP_STRINGS(drawing->arena, &sketch->target);
    KEEP_ITEMS(drawing->arena, &sketch->functions);
    FOR_EACH (SketchedFunction, function, &sketch->functions)
        KEEP_STRINGS(drawing->arena, &function->name);
}

static bool draw_all(Drawing drawing, const Request *request, Error *error)
{
    Batch batch = {drawing.sketches->count, &drawing, draw, weigh_sketch, .collect = keep_sketch};
    return run_batch(request, &batch, error);
}

bool draw_sketches(Arena *arena, const Sketches *sketches, const Request *request, Error *error)
{
    return draw_all((Drawing){arena, sketches, .must_parse = false}, request, error);
}

bool refine_sketches(Arena *arena, const Sketches *sketches, const Request *request, Error *error)
{
    Sketches rough = {0};
    FOR_EACH (Sketch *const, sketch, sketches)
        if (!(*sketch)->is_parsed)
            ARRAY_PUSH(arena, &rough, *sketch);
    return !rough.count || draw_all((Drawing){arena, &rough, .must_parse = true}, request, error);
}

static void mark_unmatched_in(Sketch *sketch)
{
    Arena scratch = {0};
    Map in_partner = {0};
    for (uint32_t i = 0; sketch->partner && i < sketch->partner->functions.count; i++)
        map_put(&scratch, &in_partner, sketch->partner->functions.items[i].key, i);
    FOR_EACH (SketchedFunction, function, &sketch->functions)
        function->is_unmatched = map_get(&in_partner, function->key) == NONE;
    arena_free(&scratch);
}

void mark_unmatched(const Sketches *sketches)
{
    FOR_EACH (Sketch *const, sketch, sketches)
        mark_unmatched_in(*sketch);
}
