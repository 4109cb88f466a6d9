#include "parser/module.h"

#include "support/text.h"

/* Sizes stop here, so that sums of absurd declarations cannot overflow. */
#define HUGE_SIZE ((uint64_t)1 << 36)

Name operand_name(const Module *module, const Operand *operand)
{
    switch (operand->kind) {
    case OPERAND_SYMBOL:
    case OPERAND_STRING:
        return operand->id;
    case OPERAND_REGISTER:
        return module->registers.items[operand->id].name;
    case OPERAND_VARIABLE:
        return module->variables.items[operand->id].name;
    case OPERAND_FUNCTION:
        return module->functions.items[operand->id].name;
    case OPERAND_LABEL:
        return statement_at(module, operand->id)->id;
    default:
        return NONE;
    }
}

const Operand *address_of(const Module *module, const Statement *statement)
{
    if (!has_opcode(module, statement, OP_LD) && !has_opcode(module, statement, OP_ST))
        return NULL;
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand->kind == OPERAND_ADDRESS)
            return operand + 1;
    return NULL;
}

const Operand *call_target(const Module *module, const Statement *statement)
{
    if (!has_opcode(module, statement, OP_CALL))
        return NULL;
    const Operand *first = operand_at(module, statement, 0);
    return first && first->kind == OPERAND_LIST ? operand_at(module, statement, 1) : first;
}

const char *callee_name(const Module *module, const Statement *statement)
{
    const Operand *target = call_target(module, statement);
    bool is_direct = target && (target->kind == OPERAND_FUNCTION || target->kind == OPERAND_SYMBOL);
    return is_direct ? name_text(module, operand_name(module, target)) : "";
}

static uint64_t outer_element_count(const Module *module, Range initializer)
{
    uint64_t count = 0;
    for (uint32_t i = initializer.first + 1; i < range_end(initializer);) {
        const Operand *element = &module->operands.items[i];
        count += element->joint == JOINT_COMMA;
        i += (uint32_t)(operand_after(element) - element);
    }
    return count;
}

static uint64_t times(uint64_t size, uint64_t count)
{
    return count && size > HUGE_SIZE / count ? HUGE_SIZE : size * count;
}

uint64_t variable_size(const Module *module, const Variable *variable)
{
    const Form *form = variable_form(module, variable);
    uint64_t size = form->type.bits / 8U * form->lanes;
    FOR_EACH_INDEX (i, variable->dimensions) {
        int64_t length = module->operands.items[i].value;
        size = times(size, length < 0 ? outer_element_count(module, variable->initializer)
                                      : (uint64_t)length);
    }
    return variable->copies == NONE ? size : times(size, variable->copies);
}

const char *source_path(const Module *module, uint32_t number)
{
    if (!module->files.count)
        return NULL;
    /* A SourceFile starts with its number, so it compares as an index does. */
    const SourceFile *file =
        bsearch(&number, module->files.items, module->files.count, sizeof *file, compare_indices);
    return file ? file->path : NULL;
}

const SourceMember *member_at(const SourceParameter *parameter, uint32_t offset)
{
    FOR_EACH (const SourceMember, member, &parameter->members)
        if (offset - member->offset < member->size * MAX(member->elements, 1))
            return member;
    return NULL;
}

static const SourceMember *member_named(const SourceParameter *parameter, const char *name)
{
    FOR_EACH (const SourceMember, member, &parameter->members)
        if (equals(member->name, name))
            return member;
    return NULL;
}

const SourceMember *same_member(const SourceParameter *other, const SourceParameter *own,
                                const SourceMember *member)
{
    const SourceMember *namesake = member_named(other, member->name),
                       *there = member_at(other, member->offset);
    if (namesake || !there)
        return namesake;
    return there->offset == member->offset && there->size == member->size &&
                   !member_named(own, there->name)
               ? there
               : NULL;
}

const char *parameter_name(Arena *arena, const Function *function, uint32_t position,
                           uint32_t offset)
{
    const SourceParameter *parameter = function->declared ? &function->declared[position] : NULL;
    if (!parameter || !parameter->name || parameter->may_be_replaced)
        return NULL;
    const SourceMember *member = member_at(parameter, offset);
    const char *name = parameter->name;
    if (member) {
        name = arena_format(arena, "%s.%s", name, member->name);
        offset -= member->offset;
        name = member->elements ? arena_format(arena, "%s[%u]", name, offset / member->size) : name;
        offset %= member->size;
    }
    return offset || (parameter->is_aggregate && !member)
               ? arena_format(arena, "%s@%u", name, offset)
               : name;
}

const char *parameter_label(Arena *arena, const Function *function, uint32_t position,
                            uint32_t offset)
{
    const char *name = parameter_name(arena, function, position, offset);
    return name     ? arena_string(arena, name)
           : offset ? arena_format(arena, "param_%u@%u", position, offset)
                    : arena_format(arena, "param_%u", position);
}
