/* Line info that only one side has. If both have it, more of it follows from more code. */
#include "analyze/causes/claims.h"
#include "support/text.h"

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->functions[function].owned[OWNER_LINE_INFO].bytes;
}

static void claim_line_info(Claims *c, bool wants_files_only)
{
    for (int side = 0; side < SIDES; side++) {
        const Analysis *analysis = c->d->sides[side];
        for (uint32_t i = 0; i < analysis->module.statements.count; i++)
            if (wants_files_only ? statement_at(&analysis->module, i)->kind == STATEMENT_FILE
                                 : analysis->owners[i] == OWNER_LINE_INFO ||
                                       analysis->owners[i] == OWNER_DEBUG_DATA)
                claim_statements(c, side, (Range){i, 1});
    }
}

static int64_t bytes_of_paths(const Module *module)
{
    int64_t bytes = 0;
    FOR_EACH (const SourceFile, file, &module->files)
        bytes += (int64_t)strlen(file->path);
    return bytes;
}

static void in_module(Claims *c, int side)
{
    const Difference *d = c->d;
    const Module *own = &d->sides[side]->module, *other = &d->sides[side ^ 1]->module;
    if (side_with_setting(d, SETTING_DEBUG) != NO_SIDE || d->lone_side != NO_SIDE)
        return;
    if (side_with_setting(d, SETTING_LINE_INFO) == side) {
        claim_line_info(c, false);
        add_reason(c, side, "%s has %s; %s has none", side_name(side),
                   counted(c->scratch, own->locations.count, ".loc line"), side_name(side ^ 1));
        return;
    }
    /* Paths differ with the folder of the checkout. Beside an edit, a few characters are no news.
     */
    bool has_longer_paths =
        own->files.count == other->files.count &&
        bytes_of_paths(own) > bytes_of_paths(other) + (d->is_equivalent ? 0 : 16);
    if (side_with_setting(d, SETTING_LINE_INFO) != NO_SIDE ||
        !(has_longer_paths || (d->is_equivalent && own->locations.count)))
        return;
    claim_line_info(c, !d->is_equivalent);
    int longer = side_with(c->bytes);
    if (longer != NO_SIDE)
        add_reason(c, longer, "both have line info, and its paths or numbers are longer in %s",
                   side_name(longer))
            ->is_gain = false;
}

// clang-format off
static const Wording WORDS = {
    "line-info", "Line info",
    "The .loc and .file directives and their strings, which map instructions to source lines.",
    "Drop -lineinfo (--generate-line-info) if the size of the text matters.",
    "Profilers and compute-sanitizer can no longer show source lines. The code is the same either way.",
    .nvcc = {.drop = "-lineinfo"}, .clang = {.drop = "-gline-tables-only -g"},
    .plain_why = "Line info maps instructions to source lines.",
    .fix_for = {
     [PRODUCER_LLVM] = "Drop the option for line tables (in clang, -gline-tables-only or -g) if the size of the text matters.",
     [PRODUCER_TRITON] = "Set TRITON_DISABLE_LINE_INFO=1 if the size of the text matters.",
     [PRODUCER_NUMBA] = "Drop lineinfo=True from @cuda.jit if the size of the text matters.",
     [PRODUCER_RUST] = "Turn line info off in the build's profile if the size of the text matters.",
     [PRODUCER_JULIA] = "Start Julia with -g0 if the size of the text matters.",
     [PRODUCER_CUPY] = "Take the option for line info out of the kernel's options if the size of the text matters.",
     [PRODUCER_INDUCTOR] = "Set TRITON_DISABLE_LINE_INFO=1 if the size of the text matters.",
     [PRODUCER_XLA] = "Nothing to fix: the code is the same with it."}};
// clang-format on

const Cause LINE_INFO_CAUSE = {.wording = &WORDS,
                               .confidence = CONFIDENCE_HIGH,
                               .flags = COMES_FROM_FLAG | IS_MODULE_SETTING,
                               .in_module = in_module,
                               .is_in = is_in};
