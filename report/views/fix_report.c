#include "report/views/fix_report.h"

#include "report/format/page.h"

static void put_flags(DocNode *map, FixFlags flags)
{
    Strings added = flag_list(map->arena, flags.add), dropped = flag_list(map->arena, flags.drop);
    put_strings(map, "add", &added);
    put_strings(map, "drop", &dropped);
}

void put_fix(DocNode *map, Fix fix)
{
    put_string(map, "fix", fix.text);
    if (has_flags(fix.flags))
        put_flags(put_map(map, "fix_flags"), fix.flags);
    DocNode *tools = fix.tools.count ? put_map(map, "fix_by_tool") : NULL;
    FOR_EACH (const ToolLine, line, &fix.tools)
        put_string(tools, line->key, line->text);
}

void page_tool_lines(Output *out, const ToolLines *lines)
{
    Strings items = {0};
    FOR_EACH (const ToolLine, line, lines)
        ARRAY_PUSH(out->arena, &items, arena_format(out->arena, "%s: %s", line->name, line->text));
    page_list(out, &items);
}

void page_fix(Output *out, Fix fix)
{
    page_paragraph(out, "Fix", fix.text);
    if (fix.flags.add)
        page_tool_lines(out, &fix.tools);
}
