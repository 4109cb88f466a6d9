/* One parsed PTX module: flat arrays that refer to each other by index, all in one arena. */
#ifndef PARSER_MODULE_H
#define PARSER_MODULE_H

#include "parser/form.h"
#include "support/names.h"

/* A run of elements in one of the module's arrays. */
typedef struct {
    uint32_t first, count;
} Range;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define FOR_EACH_INDEX(i, range) for (uint32_t i = (range).first; i < range_end(range); i++)

static inline uint32_t range_end(Range range)
{
    return range.first + range.count;
}

static inline bool range_holds(Range range, uint32_t index)
{
    return index - range.first < range.count;
}

typedef enum {
    /* Named things. `value` is an offset, as in `[%rd1+8]`. `id` is: */
    OPERAND_SYMBOL,   /* a Name that nothing declares: `%tid.x`, `_`, `_optix_trace` */
    OPERAND_REGISTER, /* an index into registers */
    OPERAND_VARIABLE, /* an index into variables */
    OPERAND_FUNCTION, /* an index into functions: the definition, if there is one */
    OPERAND_LABEL,    /* the index of the label's statement */
    /* Literals, folded and in one spelling: see immediates.c. `value` holds the bits. */
    OPERAND_INTEGER,
    OPERAND_F32,
    OPERAND_F64,
    OPERAND_STRING, /* `id` is a Name, spelled with its quotes and escapes */
    /* Groups. The next `id` operands are what the brackets hold, nested groups included. */
    OPERAND_ADDRESS, /* [ ] */
    OPERAND_VECTOR,  /* { } */
    OPERAND_LIST,    /* ( ) */
} OperandKind;

/* What stands between an operand and the one before it. Only a comma starts a new position. */
typedef enum {
    JOINT_COMMA,
    JOINT_BAR,      /* `%r1|%p1` */
    JOINT_MINUS,    /* `end-start` */
    JOINT_EQUALS,   /* `filter_mode = nearest` */
    JOINT_SPACE,    /* `.loc 1 2 3` */
    JOINT_ADJACENT, /* `table[4]`, `generic(x)`, `[x].unified` */
} Joint;

enum {
    IS_READ = 1 << 0,    /* set on registers only */
    IS_WRITTEN = 1 << 1, /* likewise. Writing one lane, as in `v.x`, also counts as reading */
    IS_GUARD = 1 << 2,
    IS_NOT = 1 << 3,      /* `!p` */
    IS_NEGATED = 1 << 4,  /* `-r` */
    IS_UNSIGNED = 1 << 5, /* only while a constant expression is folded */
};

typedef struct {
    int64_t value;
    uint32_t id;
    uint8_t kind;  /* OperandKind */
    uint8_t joint; /* Joint */
    uint8_t flags;
    uint8_t selector; /* the `.x` of `v.x`: an index into selectors plus one, or 0 */
} Operand;

typedef enum {
    /* `id` is an index into forms: */
    STATEMENT_INSTRUCTION, /* a guard, if any, is the first of its operands */
    STATEMENT_HEADER,      /* .version, .target, .address_size */
    STATEMENT_DIRECTIVE,   /* .pragma, .alias, .branchtargets, .calltargets */
    STATEMENT_LOC,
    STATEMENT_FILE,
    STATEMENT_SECTION, /* `.section NAME {`, which a STATEMENT_CLOSE ends */
    STATEMENT_DATA,    /* a line of a section, or an `@@DWARF` line */
    /* `id` is something else: */
    STATEMENT_LABEL,       /* its Name */
    STATEMENT_DECLARATION, /* the first of its variables */
    STATEMENT_FUNCTION,    /* an index into functions. It spans the head only */
    STATEMENT_PROTOTYPE,   /* an index into prototypes. A label stands before it */
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_END, /* the last one: whatever follows the last token */
} StatementKind;

/* Statements tile the text: each owns the bytes from the previous one's `end` to its own. */
typedef struct {
    StatementKind kind;
    uint32_t id;
    Range operands;    /* for a declaration, the dimensions and initialisers of its variables */
    uint32_t start;    /* the offset of its first token */
    uint32_t end;      /* past its last token, and past the line end if no token comes first */
    uint32_t line;     /* in the file that the module came from */
    uint32_t location; /* the .loc in force: an index into locations, or NONE */
} Statement;

typedef struct {
    Name name;
    uint32_t form;      /* its qualifiers */
    uint32_t statement; /* the declaration, function head or prototype that holds it */
    uint32_t function;  /* NONE at module scope */
    uint32_t copies;    /* the N of `%r<N>`, or NONE */
    Range dimensions;   /* integer operands; -1 for `[]` */
    Range initializer;  /* operands; empty if there is none */
} Variable;

/* One register as one function uses it. Two of one name in different scopes are two registers. */
typedef struct {
    Name name;
    uint32_t variable;
} Register;

/* `.maxntid 256, 1, 1` or `.noreturn`, after the parameters of a function. */
typedef struct {
    Name name;
    Range operands;
} Attribute;

typedef struct {
    const char *name; /* "size.x" in an inner struct */
    uint32_t offset, size;
    uint32_t elements; /* of that size, if it is an array; else 0 */
} SourceMember;

typedef ARRAY(SourceMember) SourceMembers;

/* A parameter as the source declares it. */
typedef struct {
    const char *name;      /* NULL if it has none */
    SourceMembers members; /* of a struct whose layout is known */
    bool is_aggregate;
    bool may_be_replaced; /* a pointer, for which the compiler may pass what it leads to */
} SourceParameter;

/* A definition or a declaration. A function that has both has an entry for each. */
typedef struct {
    Name name;
    uint32_t form; /* ".visible .entry" */
    bool is_kernel, has_body, has_parameter_list;
    uint32_t definition;       /* the entry with the body, or else the first declaration */
    uint32_t aliasee;          /* the definition that an `.alias` gives to it, or NONE */
    Range results, parameters; /* variables */
    Range attributes;
    Range statements; /* from the head to the closing brace */
    Range variables;  /* results, parameters and all that the body declares */
    Range registers;
    /* From the source, where driver/ has compiled it: */
    const SourceParameter *declared; /* by parameter, or NULL */
    bool is_stray;              /* a static kernel from a header, which the source never names */
    uint32_t launched_block[3]; /* 0 unless all launches agree */
} Function;

typedef struct {
    uint32_t file, line, column;
    uint32_t outermost; /* the location at the end of the inlined_at chain; itself if none */
    uint32_t caller;    /* the next location of that chain, or NONE */
    /* Set by driver/, where it has the sources: */
    bool is_edited;    /* the other side lacks the line */
    uint32_t text_key; /* equal for lines that read alike */
} Location;

typedef struct {
    uint32_t number;
    const char *path; /* without quotes and escapes */
} SourceFile;

typedef struct {
    Arena arena;
    const char *name;
    const char *text; /* NUL-terminated */
    uint32_t size;

    const char *version; /* "6.4" */
    const char *target;  /* "sm_30" */
    bool has_debug_target;
    /* A fragment's version and target are "unknown", and it may use names that it does not declare.
     * The statements that the parser supplies for it have no bytes. */
    bool is_fragment;
    bool has_aliases;
    unsigned address_size;

    Names names;
    ARRAY(Statement) statements;
    ARRAY(Operand) operands;
    ARRAY(Form) forms;
    ARRAY(Variable) variables;
    ARRAY(Register) registers;
    ARRAY(Function) functions;
    ARRAY(Function) prototypes;
    ARRAY(Attribute) attributes;
    ARRAY(Location) locations;
    ARRAY(SourceFile) files; /* sorted by number */
    Strings selectors;
} Module;

// NOLINTBEGIN(bugprone-macro-parentheses)
/* Visits every operand of a statement, the guard and the insides of groups included. */
#define FOR_EACH_OPERAND(operand, module, statement)                                               \
    for (const Operand *operand = (module)->operands.items + (statement)->operands.first,          \
                       *operand##_end = operand + (statement)->operands.count;                     \
         operand < operand##_end; operand++)

#define FOR_EACH_STATEMENT(statement, module, function)                                            \
    for (const Statement *statement = (module)->statements.items + (function)->statements.first,   \
                         *statement##_end = statement + (function)->statements.count;              \
         statement < statement##_end; statement++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const Statement *statement_at(const Module *module, uint32_t index)
{
    return &module->statements.items[index];
}

static inline uint32_t statement_index(const Module *module, const Statement *statement)
{
    return (uint32_t)(statement - module->statements.items);
}

/* The first byte that a statement owns: comments and white space before it are its own. */
static inline uint32_t statement_begin(const Module *module, const Statement *statement)
{
    return statement == module->statements.items ? 0 : statement[-1].end;
}

static inline uint32_t statement_bytes(const Module *module, const Statement *statement)
{
    return statement->end - statement_begin(module, statement);
}

static inline const Form *form_of(const Module *module, const Statement *statement)
{
    return &module->forms.items[statement->id];
}

static inline const Form *variable_form(const Module *module, const Variable *variable)
{
    return &module->forms.items[variable->form];
}

static inline bool is_instruction(const Statement *statement)
{
    return statement->kind == STATEMENT_INSTRUCTION;
}

static inline bool has_opcode(const Module *module, const Statement *statement, Opcode opcode)
{
    return is_instruction(statement) && form_of(module, statement)->opcode == opcode;
}

static inline bool is_group(const Operand *operand)
{
    return operand->kind >= OPERAND_ADDRESS;
}

static inline bool is_number(const Operand *operand)
{
    return operand->kind >= OPERAND_INTEGER && operand->kind <= OPERAND_F64;
}

/* The operand after this one and all that it holds. */
static inline const Operand *operand_after(const Operand *operand)
{
    return operand + 1 + (is_group(operand) ? operand->id : 0);
}

static inline const char *name_text(const Module *module, Name name)
{
    return names_text(&module->names, name);
}

/* NULL if the instruction has no guard. */
static inline const Operand *guard_of(const Module *module, const Statement *instruction)
{
    const Operand *first = module->operands.items + instruction->operands.first;
    return instruction->operands.count && first->flags & IS_GUARD ? first : NULL;
}

static inline bool has_body(const Module *module, const Operand *callee)
{
    return callee->kind == OPERAND_FUNCTION && module->functions.items[callee->id].has_body;
}

/* The operand at a position, counted from 0 without the guard. NULL past the last. */
static inline const Operand *operand_at(const Module *module, const Statement *statement,
                                        unsigned position)
{
    const Operand *operand = module->operands.items + statement->operands.first;
    const Operand *end = operand + statement->operands.count;
    for (; operand < end; operand = operand_after(operand))
        if (operand->joint == JOINT_COMMA && !(operand->flags & IS_GUARD) && position-- == 0)
            return operand;
    return NULL;
}

/* The Name of a named operand or a string, without offset or selector. NONE for the rest. */
Name operand_name(const Module *module, const Operand *operand);

/* What stands in the brackets of an `ld` or `st`. NULL for other statements. */
const Operand *address_of(const Module *module, const Statement *statement);

/* What a call calls: a function, an undeclared symbol or a register. NULL for other statements. */
const Operand *call_target(const Module *module, const Statement *statement);

/* The name that a direct call calls; "" for other statements. */
const char *callee_name(const Module *module, const Statement *statement);

/* The bytes of memory that a variable takes. An open `[]` counts what its initialiser holds. */
uint64_t variable_size(const Module *module, const Variable *variable);

/* The member that holds an offset, or NULL. */
const SourceMember *member_at(const SourceParameter *parameter, uint32_t offset);

/* A member of `own` in another version of the struct: by its name, or else by its place if the name
 * there is new. NULL if it is gone. */
const SourceMember *same_member(const SourceParameter *other, const SourceParameter *own,
                                const SourceMember *member);

/* "n", "options.gain" or "m.rows[2]"; "options@8" without members. NULL without a name. */
const char *parameter_name(Arena *arena, const Function *function, uint32_t position,
                           uint32_t offset);

/* That name as a copy in `arena`, or else "param_2" or "param_2@8". */
const char *parameter_label(Arena *arena, const Function *function, uint32_t position,
                            uint32_t offset);

/* The path that `.file` gives to a number, or NULL. */
const char *source_path(const Module *module, uint32_t number);

#endif
