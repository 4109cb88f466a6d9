#include "analyze/check/header_code.h"

#include "analyze/values/alias.h"
#include "support/text.h"

bool is_in_nvidia_header(const Module *module, const Statement *statement)
{
    static const char *const MARKS[] = {
        "internal/optix_",
        "internal\\optix_",
        "/optixu/",
        "\\optixu\\",
        "/bin/../include/",
        "/bin/../targets/",
        "-linux/include/",
        "/usr/local/cuda",
        "NVIDIA GPU Computing Toolkit",
        "nvidia gpu computing toolkit",
    };
    if (statement->location == NONE)
        return false;
    const char *path = source_path(module, module->locations.items[statement->location].file);
    for (size_t i = 0; path && i < COUNT_OF(MARKS); i++)
        if (strstr(path, MARKS[i]))
            return true;
    return false;
}

bool reads_optix_transform(const Graph *graph, const Statement *instruction)
{
    Frame *frame = frame_of(graph);
    FOR_EACH_OPERAND (operand, graph->module, instruction) {
        int64_t offset;
        const Statement *writer = operand->flags & IS_READ
                                      ? maker_of(frame, address_stem(frame, operand, &offset))
                                      : NULL;
        const char *callee = writer ? callee_name(graph->module, writer) : "";
        if (starts_with(callee, "_optix_") && ends_with(callee, "_transform_from_handle"))
            return true;
    }
    return false;
}
