#include "analyze/results/precision.h"

#include "analyze/results/reals.h"

static const struct {
    Opcode opcode;
    uint32_t modifier;
    const char *name, *error;
} INEXACTNESSES[] = {
#define INEXACTNESS(id, opcode, modifier, name, error) {opcode, modifier, name, error},
#include "analyze/results/inexactness.def"
#undef INEXACTNESS
};

Inexactnesses inexactnesses_of(const Form *form)
{
    static const Inexactness BY_FORMAT[] = {[AS_HALF] = INEXACT_HALF,
                                            [AS_BFLOAT] = INEXACT_BFLOAT,
                                            [AS_FLOAT] = INEXACT_FLOAT,
                                            [AS_DOUBLE] = INEXACT_DOUBLE};
    FloatFormat format = result_format(form);
    Inexactnesses found = format ? inexactness_bit(BY_FORMAT[format]) : 0;
    for (Inexactness i = 0; i < INEXACT_BFLOAT; i++) {
        bool has_opcode =
            INEXACTNESSES[i].opcode == form->opcode && (i == INEXACT_FUSED || format == AS_FLOAT);
        if ((has_opcode || INEXACTNESSES[i].opcode == OP_UNKNOWN) &&
            (form->modifiers & INEXACTNESSES[i].modifier) == INEXACTNESSES[i].modifier)
            found |= inexactness_bit(i);
    }
    return found;
}

Inexactnesses inexactnesses_in(Arena *scratch, const Analysis *analysis, const Indices *functions)
{
    const Module *module = &analysis->module;
    bool *is_seen = ARENA_NEW(scratch, bool, module->forms.count);
    bool flushes = analysis->build.settings[SETTING_FTZ].answer == ANSWER_YES;
    Inexactnesses found = 0;
    FOR_EACH (const uint32_t, function, functions) {
        FOR_EACH_INDEX (i, module->functions.items[*function].statements) {
            const Statement *statement = statement_at(module, i);
            const Site *site = site_at(analysis, i);
            if (site && site->kind != SITE_FAST)
                found |= inexactness_bit(is_double_routine(site->routine) ? INEXACT_DOUBLE
                                                                          : INEXACT_FLOAT);
            if (!is_instruction(statement) || analysis->owners[i] == OWNER_ROUTINE ||
                analysis->owners[i] == OWNER_PRINTF || is_seen[statement->id])
                continue;
            const Form *form = form_of(module, statement);
            is_seen[statement->id] = true;
            if (form->class <= CLASS_SPECIAL_FUNCTION || form->opcode == OP_CVT)
                found |= inexactnesses_of(form);
        }
    }
    return found | (found && flushes ? inexactness_bit(INEXACT_FTZ) : 0);
}

Inexactnesses losses_of(const Precision *precision, int side)
{
    Inexactnesses own = precision->only[side], other = precision->only[side ^ 1];
    Inexactnesses losses = own & (inexactness_bit(INEXACT_FUSED) - 1);
    losses |= own & (inexactness_bit(INEXACT_BFLOAT) | inexactness_bit(INEXACT_HALF));
    return losses |
           (other & inexactness_bit(INEXACT_DOUBLE) && !(own & inexactness_bit(INEXACT_DOUBLE))
                ? inexactness_bit(INEXACT_FLOAT)
                : 0);
}

int less_exact_side(const Precision *precision)
{
    return side_with(!!losses_of(precision, SIDE_B) - !!losses_of(precision, SIDE_A));
}

const char *inexactness_name(Inexactness inexactness)
{
    return INEXACTNESSES[inexactness].name;
}

const char *stated_error(Inexactness inexactness)
{
    return INEXACTNESSES[inexactness].error;
}
