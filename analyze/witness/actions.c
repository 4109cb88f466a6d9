#include "analyze/witness/actions.h"

#include "support/text.h"

/* The first row that fits holds. */
static const struct {
    const char *modifier; /* NULL for any */
    Opcode opcode;
    Action action;
} ACTIONS[] = {
    {NULL, OP_LD, ACT_LOAD},
    {NULL, OP_LDU, ACT_LOAD},
    {"async", OP_ST, ACT_OTHER_SYNC},
    {"bulk", OP_ST, ACT_OTHER_SYNC},
    {NULL, OP_ST, ACT_STORE},
    {NULL, OP_ATOM, ACT_ATOMIC},
    {"async", OP_RED, ACT_OTHER_SYNC},
    {NULL, OP_RED, ACT_ATOMIC},
    {"m8n8", OP_LDMATRIX, ACT_ROW_LOAD},
    {NULL, OP_LDMATRIX, ACT_COLLECTIVE},
    {"m8n8", OP_STMATRIX, ACT_ROW_STORE},
    {NULL, OP_STMATRIX, ACT_COLLECTIVE},
    {"load", OP_WMMA, ACT_TILE_LOAD},
    {"store", OP_WMMA, ACT_TILE_STORE},
    {NULL, OP_WMMA, ACT_COLLECTIVE},
    {"bulk", OP_CP, ACT_OTHER_SYNC},
    {"mbarrier", OP_CP, ACT_OTHER_SYNC},
    {"commit_group", OP_CP, ACT_COMMIT},
    {"wait_group", OP_CP, ACT_WAIT},
    {"wait_all", OP_CP, ACT_WAIT},
    {NULL, OP_CP, ACT_COPY},
    {"warp", OP_BAR, ACT_WARP_BARRIER},
    {NULL, OP_BAR, ACT_BARRIER},
    {"cluster", OP_BARRIER, ACT_OTHER_SYNC},
    {NULL, OP_BARRIER, ACT_BARRIER},
    {NULL, OP_SHFL, ACT_SHUFFLE},
    {NULL, OP_VOTE, ACT_VOTE},
    {NULL, OP_REDUX, ACT_VOTE},
    {NULL, OP_ACTIVEMASK, ACT_VOTE},
    {NULL, OP_MATCH, ACT_COLLECTIVE},
    {NULL, OP_ELECT, ACT_COLLECTIVE},
    {NULL, OP_MMA, ACT_COLLECTIVE},
    {NULL, OP_MOVMATRIX, ACT_COLLECTIVE},
    /* A fence makes nobody wait, but code for converged warps uses it as if it did. */
    {NULL, OP_MEMBAR, ACT_COLLECTIVE},
    {NULL, OP_FENCE, ACT_COLLECTIVE},
    {NULL, OP_MBARRIER, ACT_OTHER_SYNC},
    {NULL, OP_WGMMA, ACT_OTHER_SYNC},
    {NULL, OP_TCGEN05, ACT_OTHER_SYNC},
    {NULL, OP_CLUSTERLAUNCHCONTROL, ACT_OTHER_SYNC},
    {NULL, OP_UNKNOWN, ACT_OTHER_SYNC},
    {NULL, OP_CALL, ACT_CALL},
    {NULL, OP_BRA, ACT_JUMP},
    {NULL, OP_BRX, ACT_JUMP},
    {NULL, OP_RET, ACT_JUMP},
    {NULL, OP_EXIT, ACT_JUMP},
    {NULL, OP_TRAP, ACT_JUMP},
};

static const unsigned EFFECTS[ACTION_COUNT] = {
    [ACT_LOAD] = MAY_ACCESS,
    [ACT_STORE] = MAY_ACCESS | MAY_WRITE,
    [ACT_ATOMIC] = MAY_ACCESS | MAY_WRITE | MAY_POLL,
    [ACT_ROW_LOAD] = MAY_ACCESS | MAY_SYNC_WARP,
    [ACT_ROW_STORE] = MAY_ACCESS | MAY_SYNC_WARP | MAY_WRITE,
    [ACT_TILE_LOAD] = MAY_ACCESS | MAY_SYNC_WARP,
    [ACT_TILE_STORE] = MAY_ACCESS | MAY_SYNC_WARP | MAY_WRITE,
    [ACT_COPY] = MAY_ACCESS | MAY_COPY | MAY_WRITE,
    [ACT_COMMIT] = MAY_COPY,
    [ACT_WAIT] = MAY_COPY,
    [ACT_BARRIER] = MAY_SYNC_BLOCK,
    [ACT_WARP_BARRIER] = MAY_SYNC_WARP,
    [ACT_SHUFFLE] = MAY_SYNC_WARP,
    [ACT_VOTE] = MAY_SYNC_WARP,
    [ACT_COLLECTIVE] = MAY_SYNC_WARP,
    [ACT_OTHER_SYNC] = MAY_SYNC_OTHER,
};

static Action action_of(const Form *form)
{
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++)
        if (ACTIONS[i].opcode == form->opcode &&
            (!ACTIONS[i].modifier || has_modifier(form, ACTIONS[i].modifier)))
            return ACTIONS[i].action;
    return ACT_COMPUTE;
}

static unsigned effects_of_form(const Form *form, Action action)
{
    unsigned effects = EFFECTS[action];
    bool is_watched =
        form->space == SPACE_SHARED || form->space == SPACE_LOCAL || form->space == SPACE_CONST;
    if (form->space == SPACE_PARAM)
        return action == ACT_STORE ? MAY_PASS_ARGUMENTS : 0;
    if (!is_watched && form->space != SPACE_GENERIC)
        effects &= ~(unsigned)MAY_ACCESS;
    if (effects & MAY_ACCESS && (form->space == SPACE_SHARED || !is_watched))
        effects |= MAY_SHARE;
    if (form->space == SPACE_LOCAL)
        effects &= ~(unsigned)MAY_WRITE;
    if (action == ACT_LOAD && form->modifiers & MOD_ORDERED)
        effects |= MAY_POLL;
    return effects | (is_watched ? MAY_NAME_SPACE : 0);
}

Meaning meaning_of(const Form *form)
{
    Action action = action_of(form);
    return (Meaning){
        .is_decoded = true,
        .is_exact = action == ACT_COMPUTE && is_integer(form->type) &&
                    is_integer(form->source_type) && form->type.bits <= 64 &&
                    !has_modifier(form, "sat") && !has_modifier(form, "relu"),
        .is_aligned = form->opcode == OP_BAR || has_modifier(form, "aligned"),
        .only_arrives = action == ACT_BARRIER && has_modifier(form, "arrive"),
        .reduces = action == ACT_BARRIER && has_modifier(form, "red"),
        .action = (uint8_t)action,
        .effects = (uint16_t)effects_of_form(form, action),
    };
}

bool is_fatal_function(const char *name)
{
    return is_one_of(name, "__assertfail __assert_fail");
}

unsigned effects_of_external(const char *name)
{
    bool is_harmless = is_fatal_function(name) || is_one_of(name, "vprintf malloc free") ||
                       starts_with(name, "__nv_");
    return *name && is_harmless ? 0 : MAY_SYNC_OTHER;
}
