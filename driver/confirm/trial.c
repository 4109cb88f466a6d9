#include "driver/confirm/trial.h"

#include "driver/run.h"

FlagEdits edits_without(Arena *arena, const FlagEdits *edits, uint32_t left_out)
{
    FlagEdits rest = {0};
    for (uint32_t i = 0; i < edits->count; i++)
        if (i != left_out)
            ARRAY_PUSH(arena, &rest, edits->items[i]);
    return rest;
}

Flags edited_flags(const Bench *bench, const FlagEdits *edits)
{
    Flags dropped = {0}, added = {0}, kept = {0};
    FOR_EACH (const FlagEdit, edit, edits) {
        Flags *list = edit->is_dropped ? &dropped : &added;
        ARRAY_PUSH(bench->arena, list, edit->flag);
    }
    FOR_EACH (const Flag, flag, &bench->sources->compilations[bench->side].recipe.flags)
        if (!contains_flag(bench->arena, &dropped, flag))
            ARRAY_PUSH(bench->arena, &kept, *flag);
    ARRAY_APPEND(bench->arena, &kept, &added);
    return kept;
}

static bool compare_trial(const Bench *bench, const Compilation *compilation, Trial *trial)
{
    NamedInput operands[SIDES];
    Comparison *result = ARENA_NEW(bench->arena, Comparison, 1);
    Request quiet = bench->request;
    quiet.on_progress = NULL;
    operands[bench->side] = compiled_operand(compilation);
    operands[bench->side ^ 1] = bench->sources->operands[bench->side ^ 1];
    trial->result = result;
    return compare_paths(bench->arena, operands, &quiet, result, bench->error);
}

bool run_trials(const Bench *bench, Trial *trials, uint32_t count)
{
    Compilations all = {0};
    for (uint32_t i = 0; i < count; i++) {
        Compilation *compilation = ARENA_NEW(bench->arena, Compilation, 1);
        *compilation = bench->sources->compilations[bench->side];
        compilation->recipe.flags = edited_flags(bench, &trials[i].edits);
        compilation->may_fail = true;
        ARRAY_PUSH(bench->arena, &all, compilation);
    }
    if (!compile_all(bench->arena, &all, NULL, bench->options, &bench->request, bench->error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        trials[i].ptx = all.items[i]->result;
        /* The flags may take away the very function that was asked for. */
        if (trials[i].ptx && !compare_trial(bench, all.items[i], &trials[i]))
            trials[i].ptx = NULL;
    }
    *bench->error->message = '\0';
    return true;
}

static bool ends_alike(const Trial *trial, const Trial *other)
{
    return other->ptx && (equals(other->ptx, trial->ptx) || closes_gap(other));
}

bool prune_trial(const Bench *bench, Trial *trial)
{
    for (uint32_t i = trial->edits.count; i-- > 0 && trial->edits.count > 1;) {
        Trial smaller = {.edits = edits_without(bench->arena, &trial->edits, i)};
        if (!run_trials(bench, &smaller, 1))
            return false;
        if (ends_alike(trial, &smaller))
            *trial = smaller;
    }
    return true;
}

Confirmation conclude(const Bench *bench, ConfirmKind kind, const Trial *trial)
{
    Confirmation confirmation = {.kind = kind, .side = bench->side, .remaining = trial->result};
    FOR_EACH (const FlagEdit, edit, &trial->edits) {
        Strings *list = edit->is_dropped ? &confirmation.dropped : &confirmation.added;
        ARRAY_PUSH(bench->arena, list, flag_text(bench->arena, &edit->flag));
    }
    return confirmation;
}
