/* Reads the nodes of a function, and links each to those that it reads. */
#include "analyze/canon/code.h"

#include "analyze/canon/order.h"
#include "analyze/graph/calls.h"
#include "analyze/graph/operands.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_LINKS = (1 << 20) - 1, MOST_TIED = (1 << 12) - 1, LONGEST_COPY_CHAIN = 16 };

/* Seeds that keep unlike things from hashing alike. */
enum { SEED_PHI = 101, SEED_STATEMENT, SEED_UNDEFINED };

typedef struct {
    Arena *arena;
    Code *code;
    const Module *module;
    NameKeys names;
    const uint64_t *parameter_keys;
    Indices phis; /* those that something reads */
} CodeBuilder;

/* The node that makes a definition, or NONE for NONE. */
static uint32_t node_of_definition(const Code *code, uint32_t definition)
{
    if (definition == NONE)
        return NONE;
    uint32_t statement = code->graph->definitions.items[definition].statement;
    return statement == NONE ? code->statement_count + definition - code->first_phi
                             : statement - code->first_statement;
}

static uint64_t variable_key(const CodeBuilder *r, uint32_t variable)
{
    const Function *function = r->code->body.function;
    if (range_holds(function->parameters, variable))
        return r->parameter_keys[variable - function->parameters.first];
    return r->names.variables[variable] || !range_holds(function->variables, variable)
               ? r->names.variables[variable]
               : hash_string(r->code->body.variable_names[variable - function->variables.first]);
}

/* What a named operand or a literal stands for. A literal counts only with the bits in use. */
static uint64_t leaf_key(const CodeBuilder *r, const Operand *operand, unsigned bits)
{
    switch (operand->kind) {
    case OPERAND_VARIABLE:
        return hash_mix(variable_key(r, operand->id), (uint64_t)operand->value);
    case OPERAND_FUNCTION:
        return r->names.functions[operand->id];
    case OPERAND_SYMBOL:
    case OPERAND_STRING:
        return hash_mix(r->module->names.entries.items[operand->id].hash, (uint64_t)operand->value);
    default:
        return bits == 32 && is_number(operand) ? (uint32_t)operand->value
                                                : (uint64_t)operand->value;
    }
}

static uint32_t which_result(const Code *code, uint32_t definition)
{
    const Definition *definitions = code->graph->definitions.items;
    uint32_t first = definition;
    while (definitions[definition].statement != NONE && first &&
           definitions[first - 1].statement == definitions[definition].statement)
        first--;
    return definition - first;
}

static Link link_to_definition(CodeBuilder *r, uint32_t definition, uint64_t own)
{
    Code *code = r->code;
    uint32_t node = node_of_definition(code, definition);
    if (node != NONE && node >= code->statement_count && !node_is(code, node, NODE_PRESENT)) {
        code->nodes[node].flags = NODE_PRESENT | NODE_PHI;
        ARRAY_PUSH(r->arena, &r->phis, definition);
    }
    uint32_t result = node == NONE ? SEED_UNDEFINED : which_result(code, definition);
    own = result ? hash_mix(own, result) : own;
    return (Link){node, node, (uint32_t)own, (uint32_t)own};
}

/* A plain register has an `own` of 0, so that a move of it leaves no trace in its user's key. */
static Link link_to_operand(CodeBuilder *r, const Operand *operand, unsigned bits)
{
    const Code *code = r->code;
    uint64_t marks = operand->flags & (IS_NOT | IS_NEGATED);
    if (operand->selector)
        marks = hash_mix(marks, hash_string(r->module->selectors.items[operand->selector - 1]));
    if (operand->kind == OPERAND_REGISTER) {
        uint32_t definition = definition_read(code->graph, operand);
        if (definition == NONE && local_of(&code->body, operand) == NONE)
            marks =
                hash_mix(marks, variable_key(r, r->module->registers.items[operand->id].variable));
        else if (definition == NONE && *input_name(code->body.outline, operand->id))
            marks = hash_mix(marks, hash_string(input_name(code->body.outline, operand->id)));
        return link_to_definition(
            r, definition, marks || operand->value ? hash_mix(marks, (uint64_t)operand->value) : 0);
    }
    if (operand->kind == OPERAND_LABEL && range_holds(code->body.function->statements, operand->id))
        return (Link){operand->id - code->first_statement, operand->id - code->first_statement, 0,
                      0};
    uint32_t leaf = (uint32_t)hash_mix(marks, leaf_key(r, operand, bits));
    return (Link){NONE, NONE, leaf, leaf};
}

static void add_link(CodeBuilder *r, Node *node, Link link)
{
    if (node->links < MOST_LINKS) {
        ARRAY_PUSH(r->arena, &r->code->links, link);
        node->links++;
    }
}

static void tie(CodeBuilder *r, Node *node, uint32_t statement)
{
    uint32_t other = statement - r->code->first_statement;
    if (node->tied < MOST_TIED && node_is(r->code, other, NODE_PRESENT)) {
        ARRAY_PUSH(r->arena, &r->code->links, (Link){other, other, 0, 0});
        node->tied++;
    }
}

static void tie_call(CodeBuilder *r, Node *node, uint32_t index)
{
    const Statement *statement = statement_at(r->module, index);
    const Form *form = form_of(r->module, statement);
    if (form->opcode == OP_CALL) {
        for (uint32_t i = call_sequence(r->module, index).first; i < index; i++)
            if (is_part_of_call(r->module, i))
                tie(r, node, i);
    } else if (form->opcode == OP_LD && form->space == SPACE_PARAM &&
               served_call(r->module, index) != NONE) {
        tie(r, node, served_call(r->module, index));
    }
}

static bool reads_clock(const Module *module, const Statement *statement)
{
    const Operand *source = copied_operand(module, statement);
    const char *name =
        source && source->kind == OPERAND_SYMBOL ? name_text(module, source->id) : "";
    return starts_with(name, "%clock") || starts_with(name, "%globaltimer");
}

static uint32_t instruction_flags(const Module *module, const Statement *statement)
{
    const Form *form = form_of(module, statement);
    if (form->opcode == OP_MOV) {
        const Operand *source = copied_operand(module, statement);
        bool is_copy = source && source->kind != OPERAND_SYMBOL &&
                       operand_at(module, statement, 0)->kind == OPERAND_REGISTER;
        return reads_clock(module, statement) ? NODE_PINNED : NODE_PURE | (is_copy ? NODE_COPY : 0);
    }
    if (form->space == SPACE_PARAM)
        return form->opcode == OP_LD &&
                       served_call(module, statement_index(module, statement)) == NONE
                   ? NODE_PURE
                   : 0;
    if (form->has_effect)
        return NODE_PINNED | NODE_EFFECT;
    bool reads_memory = (form->class == CLASS_MEMORY && form->space != SPACE_CONST &&
                         !(form->modifiers & MOD_NC)) ||
                        form->opcode == OP_SULD;
    bool takes_carry =
        form->opcode == OP_ADDC || form->opcode == OP_SUBC || form->opcode == OP_MADC;
    return reads_memory || takes_carry ? NODE_PINNED : NODE_PURE;
}

static bool is_input(const Operand *operand)
{
    return !(operand->flags & IS_GUARD) && !is_group(operand) &&
           (operand->flags & (IS_READ | IS_WRITTEN)) != IS_WRITTEN;
}

static void read_instruction(CodeBuilder *r, Node *node, const Statement *statement)
{
    const Form *form = form_of(r->module, statement);
    const FormKeys *keys = &r->code->body.outline->form_keys[statement->id];
    const Operand *guard = guard_of(r->module, statement);
    unsigned bits = MAX(form->type.bits, form->source_type.bits);
    node->operation = keys->operation;
    node->family = keys->family;
    node->flags |= instruction_flags(r->module, statement) | (keys->commutes ? NODE_COMMUTES : 0);
    FOR_EACH_OPERAND (operand, r->module, statement)
        if (is_input(operand))
            add_link(r, node, link_to_operand(r, operand, form->class == CLASS_MEMORY ? 0 : bits));
    if (guard) {
        FOR_EACH_OPERAND (operand, r->module, statement)
            if ((operand->flags & (IS_READ | IS_WRITTEN)) == IS_WRITTEN)
                add_link(r, node,
                         link_to_definition(r, definition_read(r->code->graph, operand), 0));
        add_link(r, node, link_to_operand(r, guard, 0));
    }
    if (node->links < 2)
        node->flags &= ~NODE_COMMUTES;
    tie_call(r, node, statement_index(r->module, statement));
}

/* Labels, braces, declarations, directives and the function's head. */
static void read_other(CodeBuilder *r, Node *node, const Statement *statement)
{
    node->operation = node->family = hash_mix(SEED_STATEMENT, statement->kind);
    if (statement->kind == STATEMENT_LABEL)
        node->flags |= NODE_PINNED;
    if (statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_OPEN ||
        statement->kind == STATEMENT_CLOSE)
        return;
    if (statement->kind == STATEMENT_DECLARATION) {
        node->family =
            hash_mix(node->family,
                     variable_form(r->module, &r->module->variables.items[statement->id])->space);
        node->operation = hash_mix(node->family, variable_key(r, statement->id));
    }
    uint32_t text = (uint32_t)hash_string(
        nameless_text(r->arena, r->module, statement_index(r->module, statement)));
    add_link(r, node, (Link){NONE, NONE, text, text});
    FOR_EACH_OPERAND (operand, r->module, statement)
        if (operand->kind <= OPERAND_LABEL || operand->kind == OPERAND_STRING)
            add_link(r, node, link_to_operand(r, operand, 0));
}

static void read_phi(CodeBuilder *r, uint32_t definition)
{
    Code *code = r->code;
    Node *node = &code->nodes[node_of_definition(code, definition)];
    IndexList inputs = inputs_of(code->graph, definition);
    node->block = code->graph->definitions.items[definition].block;
    uint32_t loop = code->graph->blocks.items[node->block].loop;
    node->family = SEED_PHI;
    node->operation =
        hash_mix(SEED_PHI, loop != NONE && code->graph->loops.items[loop].header == node->block);
    node->first_link = code->links.count;
    FOR_EACH (const uint32_t, input, &inputs)
        add_link(r, node, link_to_definition(r, *input, 0));
}

static void look_through_copies(Code *code)
{
    FOR_EACH (Link, link, &code->links) {
        for (int steps = 0; link->source != NONE && node_is(code, link->source, NODE_COPY) &&
                            steps < LONGEST_COPY_CHAIN;
             steps++) {
            const Link *copied = links_of(code, link->source);
            link->source = copied->direct;
            if (copied->own)
                link->detail =
                    link->detail ? (uint32_t)hash_mix(link->detail, copied->own) : copied->own;
        }
    }
}

static void add_block_to_order(Arena *arena, Code *code, const Lists *phis, uint32_t block)
{
    IndexList own = list_at(phis, block);
    ARRAY_APPEND(arena, &code->order, &own);
    uint16_t place = (uint16_t)hash_mix(0, code->graph->blocks.items[block].order), effects = 0;
    FOR_EACH (const uint32_t, phi, &own)
        code->nodes[*phi].place = place;
    FOR_EACH_INDEX (i, code->graph->blocks.items[block].statements) {
        Node *node = &code->nodes[i - code->first_statement];
        node->place = place + (node->flags & NODE_PINNED ? effects : 0);
        effects += (node->flags & NODE_EFFECT) != 0;
        if (node->flags & NODE_PRESENT)
            ARRAY_PUSH(arena, &code->order, i - code->first_statement);
    }
}

static void put_in_order(CodeBuilder *r)
{
    Code *code = r->code;
    const Graph *graph = code->graph;
    ListEntries entries = {0};
    for (uint32_t node = code->statement_count; node < code->count; node++)
        if (node_is(code, node, NODE_PRESENT))
            ARRAY_PUSH(r->arena, &entries, (ListEntry){code->nodes[node].block, node});
    Lists phis = group_entries(r->arena, &entries, graph->blocks.count);
    FOR_EACH (const uint32_t, block, &graph->order)
        add_block_to_order(r->arena, code, &phis, *block);
    for (uint32_t block = 0; block < graph->blocks.count; block++)
        if (graph->blocks.items[block].order == NONE)
            add_block_to_order(r->arena, code, &phis, block);
}

/* A phi belongs to the site that all its values come from. */
static void find_node_sites(Arena *arena, Code *code)
{
    code->site = new_indices(arena, code->count);
    memcpy(code->site, code->analysis->sites.of_statement + code->first_statement,
           code->statement_count * sizeof *code->site);
    FOR_EACH (const uint32_t, node, &code->order) {
        const Link *links = links_of(code, *node);
        uint32_t count = node_is(code, *node, NODE_PHI) ? code->nodes[*node].links : 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t input = links[i].direct;
            if (input == NONE || (node_is(code, input, NODE_PHI) && code->site[input] == NONE &&
                                  code->nodes[input].block >= code->nodes[*node].block))
                continue;
            bool is_mixed = code->site[input] == NONE ||
                            (code->site[*node] != NONE && code->site[*node] != code->site[input]);
            code->site[*node] = is_mixed ? NONE : code->site[input];
            if (is_mixed)
                break;
        }
    }
}

static void read_statements(CodeBuilder *r)
{
    Code *code = r->code;
    FOR_EACH (const Line, line, &code->body.lines)
        code->nodes[line->statement - code->first_statement].flags = NODE_PRESENT;
    FOR_EACH (const Line, line, &code->body.lines) {
        const Statement *statement = statement_at(r->module, line->statement);
        Node *node = &code->nodes[line->statement - code->first_statement];
        node->first_link = code->links.count;
        node->block = block_index(code->graph, line->statement);
        (is_instruction(statement) ? read_instruction : read_other)(r, node, statement);
    }
}

Code read_code(Arena *arena, const Analysis *analysis, const Outline *outline, uint32_t function,
               NameKeys names, const uint64_t *parameter_keys)
{
    const Graph *graph = graph_of(&analysis->graphs, function);
    Code code = {.analysis = analysis,
                 .graph = graph,
                 .body = read_body(arena, outline, function, NULL),
                 .statement_count = graph->function->statements.count,
                 .first_statement = graph->function->statements.first,
                 .first_phi = graph->definitions.count};
    while (code.first_phi && graph->definitions.items[code.first_phi - 1].statement == NONE)
        code.first_phi--;
    code.count = code.statement_count + graph->definitions.count - code.first_phi;
    code.nodes = new_table(arena, code.count * sizeof *code.nodes);
    ARRAY_RESERVE(arena, &code.links, 3 * code.count);
    ARRAY_RESERVE(arena, &code.order, code.count);
    CodeBuilder reader = {arena, &code, &analysis->module, names, parameter_keys, {0}};
    read_statements(&reader);
    for (uint32_t i = 0; i < reader.phis.count; i++)
        read_phi(&reader, reader.phis.items[i]);
    look_through_copies(&code);
    put_in_order(&reader);
    find_node_sites(arena, &code);
    number_values(arena, &code);
    return code;
}

uint32_t test_of(const Code *code, uint32_t reader)
{
    uint32_t links = code->nodes[reader].links;
    return links ? links_of(code, reader)[links - 1].source : NONE;
}

bool is_loop_test(const Code *code, uint32_t node)
{
    IndexList users = list_at(&code->users, node);
    uint32_t loop =
        users.count ? code->graph->blocks.items[code->nodes[users.items[0]].block].loop : NONE;
    return loop != NONE &&
           code->graph->loops.items[loop].test == code->first_statement + users.items[0];
}
