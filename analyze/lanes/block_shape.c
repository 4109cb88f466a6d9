#include "analyze/lanes/block_shape.h"

#include "support/text.h"

/* Zeroed if an extent is 0, or the block too large. */
static BlockShape shape_of(const uint64_t extent[AXES])
{
    BlockShape shape = {.most_threads = 1};
    for (int axis = 0; axis < AXES; axis++) {
        if (!extent[axis] || extent[axis] > MOST_BLOCK_THREADS / shape.most_threads)
            return (BlockShape){0};
        shape.most_threads *= shape.extent[axis] = (uint32_t)extent[axis];
    }
    return shape;
}

bool parse_block_shape(const char *text, BlockShape *shape)
{
    uint64_t extent[AXES] = {1, 1, 1};
    for (int axis = 0; axis < AXES; axis++) {
        size_t digits = strspn(text, "0123456789");
        extent[axis] = digits ? strtoull(text, NULL, 10) : 0;
        if (!text[digits]) {
            *shape = shape_of(extent);
            return shape->most_threads;
        }
        if (text[digits] != 'x')
            break;
        text += digits + 1;
    }
    return false;
}

static BlockShape attribute_shape(const Module *module, const Function *function, const char *name)
{
    FOR_EACH_INDEX (i, function->attributes) {
        const Attribute *attribute = &module->attributes.items[i];
        uint64_t extent[AXES] = {1, 1, 1};
        if (!equals(name_text(module, attribute->name), name) || !attribute->operands.count)
            continue;
        for (uint32_t axis = 0; axis < MIN(attribute->operands.count, AXES); axis++)
            extent[axis] = (uint64_t)module->operands.items[attribute->operands.first + axis].value;
        return shape_of(extent);
    }
    return (BlockShape){0};
}

BlockShape block_shape(const Module *module, const Function *function, BlockShape gave)
{
    BlockShape required = attribute_shape(module, function, ".reqntid"),
               bound = attribute_shape(module, function, ".maxntid");
    if (required.most_threads)
        return required;
    const uint32_t *launched = function->launched_block;
    if (!gave.most_threads)
        gave = shape_of((const uint64_t[]){launched[0], launched[1], launched[2]});
    if (gave.most_threads && (!bound.most_threads || gave.most_threads <= bound.most_threads))
        return gave;
    bool says_shape = bound.extent[0] < bound.most_threads;
    return says_shape ? bound : (BlockShape){.most_threads = bound.most_threads};
}

int register_axis(const char *name, const char *stem)
{
    const char *rest = starts_with(name, stem) ? name + strlen(stem) : "";
    return *rest >= 'x' && *rest <= 'z' && !rest[1] ? *rest - 'x' : -1;
}
