/* What a listing says round the code: nvdisasm's sections, and cuobjdump's table of resources. */
#include "input/scan.h"
#include "parser/sass_builder.h"

static SassStatement *statement_on(SassBuilder *b, Name function)
{
    uint32_t index = *map_at(&b->scratch, &b->statement_of, function, b->statements.count);
    if (index == b->statements.count)
        ARRAY_PUSH(&b->scratch, &b->statements, (SassStatement){.resources = {-1, -1, -1}});
    return &b->statements.items[index];
}

/* The number that follows a mark, or -1. */
static int64_t number_after(Bytes line, const char *mark)
{
    Bytes rest = bytes_from(line, bytes_find(line, mark));
    if (rest.start == rest.end)
        return -1;
    rest = after_spaces(bytes_from(rest, rest.start + strlen(mark)));
    return rest.start < rest.end && is_digit(*rest.start)
               ? (int64_t)MIN(strtoull(rest.start, NULL, 0), INT32_MAX)
               : -1;
}

static Range add_data(SassListing *listing, const Indices *lines)
{
    ARRAY_APPEND(&listing->arena, &listing->data, lines);
    return (Range){listing->data.count - lines->count, lines->count};
}

void start_sass_module(SassBuilder *b)
{
    SassListing *listing = b->listing;
    Range module_data = add_data(listing, &b->module_data);
    for (uint32_t i = b->first_function; i < listing->functions.count; i++) {
        SassFunction *function = &listing->functions.items[i];
        SassStatement *stated = statement_on(b, function->name);
        function->resources = stated->resources;
        /* A whole cubin has a section for each kernel's shared memory, if it has any. */
        function->has_data = b->has_sections && stated->resources.stack >= 0;
        if (function->has_data && b->has_all_sections)
            function->resources.shared = MAX(stated->resources.shared, 0);
        function->parameters = stated->parameters;
        function->launch = stated->launch;
        function->own_data = add_data(listing, &stated->data);
        function->module_data = module_data;
        stated->data.count = 0;
    }
    b->first_function = listing->functions.count;
    b->statement_of = (Map){0};
    b->statements.count = b->module_data.count = 0;
    b->is_in_function = b->has_sections = b->has_all_sections = false;
    b->section = SECTION_OTHER;
}

static void enter_section(SassBuilder *b, Bytes line)
{
    static const struct {
        const char *prefix;
        SassSection section;
    } SECTIONS[] = {{".text.", SECTION_CODE},        {".nv.shared.", SECTION_SHARED},
                    {".nv.constant1", SECTION_DATA}, {".nv.constant2", SECTION_DATA},
                    {".nv.constant3", SECTION_DATA}, {".nv.constant4", SECTION_DATA},
                    {".nv.global", SECTION_DATA},    {".nv.global.init", SECTION_DATA},
                    {".nv.info.", SECTION_INTERFACE}};
    Bytes name = after_spaces(bytes_from(line, line.start + strlen(".section")));
    name.end = bytes_find(name, ",\"");
    b->has_sections = true;
    /* With life ranges, nvdisasm prints only these. */
    b->has_all_sections |= !bytes_start_with(name, ".text") &&
                           !bytes_start_with(name, ".nv.info") &&
                           !bytes_start_with(name, ".nv.constant");
    b->is_in_function = false;
    b->section = SECTION_OTHER;
    b->subject = NONE;
    b->attribute = (Bytes){0};
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (!bytes_start_with(name, SECTIONS[i].prefix))
            continue;
        Bytes owner = bytes_from(name, name.start + strlen(SECTIONS[i].prefix));
        owner.start += b->section != SECTION_CODE && SECTIONS[i].section == SECTION_DATA &&
                       bytes_start_with(owner, ".");
        b->section = SECTIONS[i].section;
        b->subject = owner.start < owner.end ? intern_bytes(b, owner) : NONE;
    }
    if (b->section == SECTION_CODE)
        start_sass_function(b, b->subject);
}

static bool is_directive(Bytes line, const char *name)
{
    return bytes_start_with(line, name) && bytes_size(line) > strlen(name) &&
           is_space(line.start[strlen(name)]);
}

static void read_header_flags(SassBuilder *b, Bytes line)
{
    int64_t number = number_after(line, "EF_CUDA_SM");
    const char *target = arena_format(&b->scratch, "sm_%d", (int)number);
    if (number > 0 && b->target == NONE)
        b->target = intern_bytes(b, (Bytes){target, target + strlen(target)});
    if (b->is_in_function)
        ARRAY_LAST(&b->listing->functions)->target = b->target;
}

void read_sass_directive(SassBuilder *b, Bytes line)
{
    if (is_directive(line, ".section"))
        enter_section(b, line);
    else if (is_directive(line, ".target"))
        read_sass_target(b, line);
    else if (is_directive(line, ".headerflags"))
        read_header_flags(b, line);
    else if (is_directive(line, ".elftype"))
        start_sass_module(b);
    else if (b->section == SECTION_CODE && bytes_contain(line, "SHI_REGISTERS="))
        statement_on(b, b->subject)->resources.registers = number_after(line, "SHI_REGISTERS=");
    else if (is_directive(line, ".zero") || b->section == SECTION_DATA)
        read_sass_data(b, line);
}

void read_sass_attribute(SassBuilder *b, Bytes line)
{
    b->attribute = line;
    if (b->section != SECTION_INTERFACE)
        b->subject = NONE;
}

/* What a launch must agree with. The other attributes of a kernel follow from its code. */
static void read_interface(SassBuilder *b, Bytes line)
{
    static const char *const OF_LAUNCH[] = {"_MAX_THREADS", "_REQNTID", "_CLUSTER"};
    if (bytes_contain(line, ".L_") || b->subject == NONE)
        return;
    SassStatement *stated = statement_on(b, b->subject);
    uint64_t hash = hash_string(sass_text(b->listing, intern_bytes(b, line)));
    if (bytes_contain(b->attribute, "EIATTR_KPARAM_INFO"))
        stated->parameters = hash_mix(stated->parameters, hash);
    for (size_t i = 0; i < COUNT_OF(OF_LAUNCH); i++)
        if (bytes_contain(b->attribute, OF_LAUNCH[i]))
            stated->launch = hash_mix(stated->launch, hash);
}

/* An attribute is a function's index and then a number. */
static void read_attribute_word(SassBuilder *b, Bytes line)
{
    Bytes name = bytes_from(line, bytes_find(line, "index@("));
    if (name.start < name.end) {
        name.start += strlen("index@(");
        b->subject = intern_bytes(b, (Bytes){name.start, bytes_find_char(name, ')')});
        return;
    }
    if (b->subject == NONE)
        return;
    SassResources *resources = &statement_on(b, b->subject)->resources;
    if (bytes_contain(b->attribute, "EIATTR_REGCOUNT"))
        resources->registers = number_after(line, ".word");
    /* With recursion the least is stated as -1. */
    if ((bytes_contain(b->attribute, "EIATTR_FRAME_SIZE") ||
         bytes_contain(b->attribute, "EIATTR_MIN_STACK_SIZE")) &&
        !bytes_contain(line, "0xffffffff"))
        resources->stack = MAX(resources->stack, number_after(line, ".word"));
}

void read_sass_data(SassBuilder *b, Bytes line)
{
    bool has_contents = is_directive(line, ".byte") || is_directive(line, ".short") ||
                        is_directive(line, ".word") || is_directive(line, ".dword") ||
                        is_directive(line, ".zero");
    if (b->section == SECTION_INTERFACE) {
        if (b->attribute.start && has_contents)
            read_interface(b, line);
    } else if (b->attribute.start && is_directive(line, ".word")) {
        read_attribute_word(b, line);
    } else if (b->section == SECTION_SHARED && b->subject != NONE && is_directive(line, ".zero")) {
        int64_t *shared = &statement_on(b, b->subject)->resources.shared;
        *shared = MAX(*shared, 0) + MAX(number_after(line, ".zero"), 0);
    } else if (b->section == SECTION_DATA && has_contents) {
        Name text = intern_bytes(b, line);
        Indices *data = b->subject == NONE ? &b->module_data : &statement_on(b, b->subject)->data;
        ARRAY_PUSH(&b->scratch, data, text);
    }
}

/* cuobjdump prints a module's table before its code. */
void read_resources_heading(SassBuilder *b, Bytes line)
{
    if (!b->has_resources_ahead)
        start_sass_module(b);
    b->has_resources_ahead = true;
    b->subject =
        intern_bytes(b, (Bytes){line.start + strlen("Function "), bytes_find_char(line, ':')});
}

void read_sass_resources(SassBuilder *b, Bytes line)
{
    if (b->subject != NONE)
        statement_on(b, b->subject)->resources =
            (SassResources){number_after(line, "REG:"), number_after(line, "STACK:"),
                            number_after(line, "SHARED:")};
}
