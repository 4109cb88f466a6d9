#include "analyze/explain/expression.h"

#include "analyze/explain/division.h"
#include "analyze/explain/idioms.h"
#include "analyze/explain/literal.h"
#include "analyze/explain/term.h"
#include "analyze/facts/symbols.h"
#include "analyze/graph/values.h"
#include "support/text.h"

#include <inttypes.h>

enum { LONGEST_SHARED = 48, LONGEST = 76, MOST_ARGUMENTS = 4, LONGEST_SHIFT = 12 };

static const char *within(At at, Term term, Binding least)
{
    return term.binding < least ? arena_format(at.speller->arena, "(%s)", term.text) : term.text;
}

Term prefix(At at, const char *sign, Term term)
{
    return atom(arena_format(at.speller->arena, "%s%s", sign, within(at, term, ATOM)));
}

static bool is_global_index(Arena *arena, Term block, Term thread)
{
    if (!starts_with(thread.text, "threadIdx.") || thread.binding != ATOM)
        return false;
    const char *axis = strchr(thread.text, '.');
    return equals(block.text, arena_format(arena, "blockIdx%s * blockDim%s", axis, axis)) ||
           equals(block.text, arena_format(arena, "blockDim%s * blockIdx%s", axis, axis));
}

Term infix(At at, Term left, const char *sign, Term right, Binding binding)
{
    Arena *arena = at.speller->arena;
    if (at.speller->abbreviates && equals(sign, "+") &&
        (is_global_index(arena, left, right) || is_global_index(arena, right, left)))
        return atom(arena_format(arena, "globalIdx%s", strrchr(right.text, '.')));
    if (equals(sign, "+") && right.binding >= PRODUCT && right.text[0] == '-') {
        sign = "-";
        right.text++;
    }
    bool is_associative = is_one_of(sign, "+ && ||");
    /* C reads `a & 1 == 0` as `a & (1 == 0)`, and few readers know the order of the others. */
    Binding least = is_one_of(sign, "&& ||")              ? RELATION
                    : binding >= LOGIC && binding <= BITS ? binding + 2
                                                          : binding;
    return (Term){arena_format(at.speller->arena, "%s %s %s", within(at, left, least), sign,
                               within(at, right, MAX(least, binding + !is_associative))),
                  binding};
}

const char *parameter_name(Arena *arena, uint32_t position)
{
    return arena_format(arena, "param_%u", position);
}

static const char *special_register(Arena *arena, const char *name)
{
    static const char *const NAMES[][2] = {{"%tid", "threadIdx"},
                                           {"%ntid", "blockDim"},
                                           {"%ctaid", "blockIdx"},
                                           {"%nctaid", "gridDim"},
                                           {"WARP_SZ", "warpSize"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (starts_with(name, NAMES[i][0]))
            return arena_format(arena, "%s%s", NAMES[i][1], name + strlen(NAMES[i][0]));
    return name;
}

const char *leaf_text(At at, const Operand *operand)
{
    Arena *arena = at.speller->arena;
    const Body *body = &code_of(at)->body;
    const Form *form = node_form(code_of(at), at.node);
    if (is_number(operand))
        return literal_text(arena, operand, form->source_type);
    if (operand->kind == OPERAND_VARIABLE && range_holds(body->function->parameters, operand->id))
        return parameter_name(arena, operand->id - body->function->parameters.first);
    Name name = operand_name(body->module, operand);
    if (name == NONE)
        return "...";
    const char *text = name_text(body->module, name);
    if (operand->selector)
        text = arena_format(arena, "%s.%s", text,
                            body->module->selectors.items[operand->selector - 1] +
                                (body->module->selectors.items[operand->selector - 1][0] == '.'));
    return operand->kind == OPERAND_VARIABLE   ? variable_name(arena, text)
           : operand->kind == OPERAND_FUNCTION ? short_name(arena, text)
                                               : special_register(arena, text);
}

/* Partners get the same letter. */
static Term letter_for(At at)
{
    static const char *const LETTERS[LETTER_COUNT] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    Speller *s = at.speller;
    uint32_t partner = s->map->sides[at.side].matches[at.node].partner;
    uint64_t key = at.side == SIDE_B && partner != NONE
                       ? (uint64_t)partner << 1
                       : (uint64_t)at.node << 1 | (unsigned)at.side;
    for (uint32_t i = 0; i < s->letters; i++)
        if (s->lettered[i] == key)
            return atom(LETTERS[i]);
    if (s->letters == LETTER_COUNT)
        return atom("...");
    s->lettered[s->letters] = key;
    return atom(LETTERS[s->letters++]);
}

/* What has changed may be longer than what has not. */
Term term_if_short(At at, Term (*spell)(At))
{
    bool is_shared = !is_changed(&at.speller->map->sides[at.side].matches[at.node]);
    uint32_t letters = at.speller->letters;
    if (at.depth < 0)
        return atom(NULL);
    Term term = spell(at);
    if (strlen(term.text) <= (is_shared ? LONGEST_SHARED : LONGEST) &&
        (!is_shared || at.speller->letters == letters))
        return term;
    at.speller->letters = letters;
    return atom(NULL);
}

static Term short_term(At at)
{
    Term term = term_if_short(at, term_of);
    return term.text ? term : letter_for(at);
}

Term input_term(At at, uint32_t link)
{
    const Code *code = code_of(at);
    if (link >= code->nodes[at.node].links)
        return atom("...");
    const Operand *operand = operand_of_link(code, at.node, link);
    uint32_t direct = links_of(code, at.node)[link].direct;
    Term term = direct != NONE ? short_term((At){at.speller, at.side, direct, at.depth - 1})
                               : atom(operand ? leaf_text(at, operand) : "...");
    if (!operand || is_number(operand))
        return term;
    if (operand->flags & (IS_NOT | IS_NEGATED))
        return prefix(at, operand->flags & IS_NOT ? "!" : "-", term);
    return operand->value
               ? infix(at, term, "+",
                       atom(arena_format(at.speller->arena, "%" PRId64, operand->value)), SUM)
               : term;
}

Term call_term(At at, const char *name)
{
    const Code *code = code_of(at);
    uint32_t count = code->nodes[at.node].links;
    Text arguments = {.arena = at.speller->arena};
    for (uint32_t i = 0; i < MIN(count, MOST_ARGUMENTS); i++) {
        text_separate(&arguments, ", ");
        text_add(&arguments, input_term(at, i).text);
    }
    return atom(arena_format(at.speller->arena, "%s(%s%s)", name, text_string(&arguments),
                             count > MOST_ARGUMENTS ? ", ..." : ""));
}

const char *spell_array(Speller *speller, int side, uint32_t access)
{
    const Code *code = &speller->code[side];
    const Operand *address = operand_of_link(code, access, 0);
    if (address && address->kind == OPERAND_VARIABLE)
        return leaf_text((At){speller, side, access, 0}, address);
    uint32_t base = address ? pointer_base(code, links_of(code, access)[0].direct) : NONE;
    return base == NONE ? NULL : term_of((At){speller, side, base, 1}).text;
}

static Term load(At at)
{
    Arena *arena = at.speller->arena;
    const Operand *address = operand_of_link(code_of(at), at.node, 0);
    int64_t offset = 0;
    const Operand *base = address ? base_of(code_of(at)->graph, address, &offset) : NULL;
    if (base && base->kind == OPERAND_VARIABLE) {
        const char *name = leaf_text(at, base);
        return atom(offset ? arena_format(arena, "%s@%" PRId64, name, offset) : name);
    }
    const char *array = spell_array(at.speller, at.side, at.node);
    return array ? atom(arena_format(arena, "%s[...]", array)) : letter_for(at);
}

static Term conversion(At at, const Form *form)
{
    static const char *const ROUNDINGS[][2] = {
        {"rmi", "floor"}, {"rpi", "ceil"}, {"rni", "rint"}, {"sat", "saturate"}};
    for (size_t i = 0; i < COUNT_OF(ROUNDINGS); i++)
        if (has_modifier(form, ROUNDINGS[i][0]))
            return call_term(at, ROUNDINGS[i][1]);
    if (has_modifier(form, "rzi") && !is_integer(form->type))
        return call_term(at, "trunc");
    at.depth++;
    if (is_integer(form->type) && is_integer(form->source_type))
        return input_term(at, 0);
    const char *type = is_integer(form->type)     ? "int"
                       : is_float(form->type, 64) ? "double"
                       : is_float(form->type, 32) ? "float"
                                                  : "half";
    at.depth--;
    return atom(
        arena_format(at.speller->arena, "(%s)%s", type, within(at, input_term(at, 0), ATOM)));
}

/* A loop's counter is i, and j in a loop inside that. */
static Term merge(At at)
{
    static const char *const COUNTERS[] = {"i", "j", "k", "l"};
    const Code *code = code_of(at);
    uint32_t index = code->graph->blocks.items[code->nodes[at.node].block].loop;
    const Loop *loop = index == NONE ? NULL : &code->graph->loops.items[index];
    return loop && loop->depth <= COUNT_OF(COUNTERS) &&
                   node_of_definition(code, loop->induction) == at.node
               ? atom(COUNTERS[loop->depth - 1])
               : letter_for(at);
}

static Term scaled(At at, const char *sign, int64_t by)
{
    return infix(at, input_term(at, 0), sign, atom(arena_format(at.speller->arena, "%" PRId64, by)),
                 PRODUCT);
}

static Term shift(At at, const Form *form)
{
    int64_t places = literal_of(code_of(at), at.node, OP_SHL);
    if (places > 0 && places <= LONGEST_SHIFT)
        return scaled(at, "*", (int64_t)1 << places);
    Term left = input_term(at, 0);
    return infix(at, left, form->opcode == OP_SHR ? ">>" : "<<", input_term(at, 1), BITS);
}

static Term binary(At at, const Form *form)
{
    static const struct {
        const char *sign, *of_predicates;
        Binding binding;
    } SIGNS[OP_UNKNOWN + 1] = {[OP_ADD] = {"+", NULL, SUM},     [OP_SUB] = {"-", NULL, SUM},
                               [OP_MUL] = {"*", NULL, PRODUCT}, [OP_DIV] = {"/", NULL, PRODUCT},
                               [OP_REM] = {"%", NULL, PRODUCT}, [OP_AND] = {"&", "&&", BITS},
                               [OP_OR] = {"|", "||", BITS},     [OP_XOR] = {"^", "!=", BITS}};
    Arena *arena = at.speller->arena;
    if (!SIGNS[form->opcode].sign || form->modifiers & MOD_HI)
        return call_term(at, arena_format(arena, "%s%s", opcode_name(arena, form),
                                          form->modifiers & MOD_HI ? "hi" : ""));
    Term left = input_term(at, 0);
    bool is_of_tests = form->type.kind == KIND_PRED && SIGNS[form->opcode].of_predicates;
    return infix(at, left,
                 is_of_tests ? SIGNS[form->opcode].of_predicates : SIGNS[form->opcode].sign,
                 input_term(at, 1), is_of_tests ? LOGIC : SIGNS[form->opcode].binding);
}

static Term multiply_add(At at)
{
    Term first = input_term(at, 0), second = input_term(at, 1);
    return infix(at, infix(at, first, "*", second, PRODUCT), "+", input_term(at, 2), SUM);
}

static Term choice(At at)
{
    Term test = input_term(at, 2), first = input_term(at, 0), second = input_term(at, 1);
    return (Term){arena_format(at.speller->arena, "%s ? %s : %s", within(at, test, LOGIC),
                               within(at, first, LOGIC), second.text),
                  CHOICE};
}

/* The last product of an `expf` may be fused with a sum of the caller's. */
static bool adds_to_power(const Code *code, uint32_t node)
{
    const Form *form = node_form(code, node);
    if (!form || form->opcode != OP_FMA || code->nodes[node].links != 3)
        return false;
    const Link *links = links_of(code, node);
    bool has_power = false;
    for (int i = 0; i < 2; i++) {
        const Form *factor = links[i].source == NONE ? NULL : node_form(code, links[i].source);
        has_power |= factor && factor->opcode == OP_EX2;
    }
    return has_power &&
           (links[2].source == NONE || code->site[links[2].source] != code->site[node]);
}

static Term routine_term(At at, const Site *site)
{
    Term call = atom(arena_format(at.speller->arena, "%s(...)", routine_name(site->routine)));
    return adds_to_power(code_of(at), at.node) ? infix(at, call, "+", input_term(at, 2), SUM)
                                               : call;
}

Term term_of(At at)
{
    const Form *form = node_form(code_of(at), at.node);
    const Site *site = node_site(code_of(at), at.node);
    if (site && (!form || form->opcode != OP_MOV))
        return routine_term(at, site);
    if (!form)
        return merge(at);
    Division division = division_of(code_of(at), at.node);
    if (division.divisor) {
        at.node = division.node;
        return scaled(at, division.is_remainder ? "%" : "/", division.divisor);
    }
    switch (form->opcode) {
    case OP_MOV:
    case OP_CVTA:
        /* A move costs no depth, unless it is one of a chain. */
        at.depth +=
            links_of(code_of(at), at.node)->direct == links_of(code_of(at), at.node)->source;
        return code_of(at)->nodes[at.node].links == 1 ? input_term(at, 0) : call_term(at, "pack");
    case OP_CVT:
        return conversion(at, form);
    case OP_LD:
    case OP_LDU:
        return load(at);
    case OP_SETP:
        return comparison_term(at, false);
    case OP_SELP:
        return choice(at);
    case OP_FMA:
    case OP_MAD:
        return form->modifiers & MOD_HI ? call_term(at, "madhi") : multiply_add(at);
    case OP_SHL:
    case OP_SHR:
        return shift(at, form);
    case OP_RCP:
        return infix(at, atom("1"), "/", input_term(at, 0), PRODUCT);
    case OP_NEG:
    case OP_NOT: {
        const char *sign = form->opcode == OP_NEG ? "-" : form->type.kind == KIND_PRED ? "!" : "~";
        return prefix(at, sign, input_term(at, 0));
    }
    default:
        return binary(at, form);
    }
}

const char *spell_node(Speller *speller, int side, uint32_t node)
{
    return term_of((At){speller, side, node, DEEPEST_TERM}).text;
}

const char *spell_link(Speller *speller, int side, uint32_t node, uint32_t link)
{
    return input_term((At){speller, side, node, DEEPEST_TERM + 1}, link).text;
}

static Term addend_term(At at, Addend addend)
{
    at.node = addend.node;
    Term term = input_term(at, addend.link);
    const char *factor = arena_format(at.speller->arena, "%lld", llabs(addend.factor));
    return llabs(addend.factor) == 1 ? term : infix(at, term, "*", atom(factor), PRODUCT);
}

static Term extended(At at, Term sum, bool is_negative, Term more)
{
    if (sum.text)
        return infix(at, sum, is_negative ? "-" : "+", more, SUM);
    return is_negative ? prefix(at, "-", more) : more;
}

const char *spell_linear(Speller *speller, int side, Linear value)
{
    At at = {speller, side, NONE, DEEPEST_TERM + 1};
    Term sum = {NULL, ATOM};
    for (int is_negative = 0; is_negative <= 1; is_negative++)
        for (uint32_t i = 0; i < value.count; i++)
            if ((value.addends[i].factor < 0) == is_negative)
                sum = extended(at, sum, is_negative, addend_term(at, value.addends[i]));
    if (value.constant || !value.count)
        sum = extended(at, sum, value.constant < 0,
                       atom(arena_format(speller->arena, "%lld", llabs(value.constant))));
    return sum.text;
}
