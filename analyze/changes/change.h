/* What the code does differently, as typed records. report/words/ puts them into sentences, and no
 * analysis reads one. */
#ifndef ANALYZE_CHANGES_CHANGE_H
#define ANALYZE_CHANGES_CHANGE_H

#include "analyze/causes/difference.h"
#include "analyze/trace/trace.h"

/* A reviewer gets them in this order. */
typedef enum {
    CHANGE_OF_BARRIER,
    CHANGE_OF_ATOMIC,
    CHANGE_OF_WARP,
    CHANGE_OF_SIGNATURE,
    CHANGE_OF_ATTRIBUTE,
    CHANGE_OF_TENSOR,
    CHANGE_OF_TYPE,
    CHANGE_OF_CALL,
    CHANGE_OF_SHARED_MEMORY,
    CHANGE_OF_GLOBAL_MEMORY,
    CHANGE_BY_REWRITING,
    CHANGE_OF_LOOP,
    CHANGE_OF_CONDITION,
    CHANGE_OF_CONSTANT,
    CHANGE_OF_ARITHMETIC,
    CHANGE_OF_ADDRESS,
    CHANGE_OF_PLACE,
    CHANGE_OF_ORDER,
    CHANGE_UNKNOWN,
    CHANGE_OF_FUNCTION,
    CHANGE_KIND_COUNT
} ChangeKind;

typedef uint32_t ChangeKinds;

static inline ChangeKinds kind_bit(ChangeKind kind)
{
    return (ChangeKinds)1 << kind;
}

/* As reports and --deny spell it. */
const char *change_kind_id(ChangeKind kind);

/* CHANGE_KIND_COUNT if there is none of that id. */
ChangeKind find_change_kind(const char *id);

/* What a clause says. Each comment names the fields that it uses; a pair is by side. */
typedef enum {
    /* Values. `values` is the smallest pair that differs, and `contexts` what stands round it. */
    SAYS_VALUE, /* subject, name, array, values, contexts; count: whether they are terms of a sum */
    SAYS_TEST,  /* subject, values: a test on one side alone */
    SAYS_ROUNDING, /* names: two mnemonics */
    SAYS_TYPE,     /* types, contexts */
    SAYS_AWAITED,  /* side: the one that reads a result only after waiting for it */
    /* Events. */
    SAYS_COUNT, /* articles[side], places, numbers: how many there are, `count` of them news */
    SAYS_REPLACEMENT, /* articles, numbers, places */
    SAYS_PLACE,       /* articles[B], count, places: another loop or another guard */
    SAYS_CROSSING,    /* articles: what now comes first is B's */
    SAYS_MOVED,       /* count, numbers: the depths of the loops */
    /* Loops. */
    SAYS_LONE_LOOP, /* side, numbers: its trips; values: its range; places */
    SAYS_START,     /* values; without values[A], values[B] is by how much it is later */
    SAYS_STEP,      /* values */
    SAYS_TRIPS,     /* values */
    SAYS_BOUND,     /* values */
    SAYS_RANGE,     /* values */
    SAYS_COURSE,    /* only that a counter takes other values */
    SAYS_PRAGMA,    /* side, name */
    SAYS_UNROLLING, /* side; count of instructions, or numbers: the copies of one loop's body */
    /* Censuses. */
    SAYS_FLOAT_CENSUS,   /* name, numbers */
    SAYS_WIDTH_CENSUS,   /* numbers; count is 1 if a value was seen to change its width */
    SAYS_REGISTER_TYPES, /* count, names */
    /* Declarations. */
    /* A parameter's position is `count`, and its name, if the source gives one, is `name`. */
    SAYS_LONE_PARAMETER,   /* side; names: its C++ type; numbers: its bytes */
    SAYS_LONE_MEMBER,      /* side, names[side] */
    SAYS_MEMBER_PLACES,    /* only that they are others */
    SAYS_PARAMETER_NAME,   /* names[A] */
    SAYS_PARAMETER_ORDER,  /* only that it is another */
    SAYS_PARAMETER_TYPE,   /* count, names */
    SAYS_PARAMETER_LAYOUT, /* count, numbers, alignments */
    SAYS_PARAMETER_CLASS,  /* count, side: where it is a float */
    SAYS_PARAMETER_USE,    /* count, side: where it is read */
    SAYS_PARAMETER_ROLE,   /* numbers: its positions */
    SAYS_CALLERS,          /* numbers of arguments, name: "kernel" or "function" */
    SAYS_SYMBOL,           /* names: the template arguments, or NULL */
    SAYS_ATTRIBUTE,        /* name, names: its operands, or NULL */
    SAYS_LINKAGE,          /* names */
    SAYS_ALLOCATION,    /* articles[B].space, numbers: bytes; alignments: whether it is dynamic */
    SAYS_ALIGNMENT,     /* name, alignments */
    SAYS_STRING,        /* side, name */
    SAYS_VARIABLE,      /* name, side if it is lone, numbers: bytes */
    SAYS_ELEMENT,       /* name, values, numbers: the first index, and how many differ */
    SAYS_ALIAS,         /* name, names: what it stands for */
    SAYS_LONE_FUNCTION, /* side, name: "kernel" or "function"; count of instructions */
    SAYS_RENAMING,      /* names[A], side: NO_SIDE if the code is the same */
    /* The whole function. */
    SAYS_REWRITTEN,   /* numbers of instructions */
    SAYS_ORDER,       /* count of instructions */
    SAYS_SAME_VALUES, /* count of instructions */
    SAYS_GENERATED,   /* subject: why; count: whether the settings are known. See generated.h */
    SAYS_UNKNOWN,     /* count of instructions, subject: why */
    PREDICATE_COUNT
} Predicate;

/* Whose value it is that differs, or for SAYS_UNKNOWN why nothing more can be said. */
typedef enum {
    OF_NOTHING,
    OF_LOAD_ADDRESS,
    OF_STORE_ADDRESS,
    OF_STORED_VALUE,
    OF_RESULT,
    OF_OPERAND, /* of the instruction, routine or function that `name` names */
    OF_ARGUMENT,
    OF_LANE_MASK,
    OF_ROUTINE_CONSTANT,
    OF_LOOP_TEST,
    OF_LOOP_EXIT,
    OF_SOME_PARAMETER, /* at that position or near it */
    OF_OTHER_COMPILER,
    OF_UNOPTIMISED_BUILD,
    OF_SETTINGS_ALONE, /* Triton compiled the same IR */
    OF_OTHER_TILING,
    OF_OTHER_IR, /* and another tiling too */
} Subject;

/* In a clause's `types`, bfloat16 is told from half by the bits that it has for its fraction. */
enum { BFLOAT_BITS = 7 };

/* One sort of instruction. */
typedef struct {
    EventSort sort;
    Space space;
    bool is_fast;         /* of a routine */
    const char *mnemonic; /* NULL for no article */
    const char *callee;
    const Value *array; /* where it tells two articles apart */
} Article;

/* Where some instructions stand. */
typedef struct {
    uint32_t depth;
    bool is_mixed;      /* in several places */
    const Value *guard; /* NULL if it is not worth telling */
} Whereabouts;

typedef struct {
    Predicate predicate;
    Subject subject;
    int side;
    int64_t count, numbers[SIDES], alignments[SIDES];
    const char *name, *names[SIDES];
    const Value *array, *values[SIDES], *contexts[SIDES];
    uint64_t
        shared[SIDES]; /* the shapes of two parts that go together, if one side wraps its part */
    Type types[SIDES];
    Article articles[SIDES];
    Whereabouts places[SIDES];
} Clause;

/* One edit to one function. */
typedef struct {
    ChangeKind kind;
    ChangeKinds may_be; /* what else it may be or bring; a gate on any of those fails too */
    ARRAY(Clause) clauses;
    uint32_t uses;             /* places that the one edit was compiled into */
    uint32_t more;             /* other edits of its kind, that have no row of their own */
    Indices statements[SIDES]; /* what it is about, the most telling first */
    int64_t bytes;             /* of those and of what serves them, B minus A */
    bool is_removal;           /* the edited source line has left no trace in B */
} Change;

/* Where a changed instruction ends. */
typedef enum {
    FATE_ROW,        /* it is in a row, or only serves one */
    FATE_UNKNOWN,    /* likewise, of kind `unknown` */
    FATE_CAUSE,      /* a cause claims it, and nothing that it leads to differs */
    FATE_SAME_VALUE, /* nothing that it leads to differs */
    FATE_COPY,       /* it is a copy of a loop's body, which was compared elsewhere */
    FATE_COUNT
} Fate;

typedef struct PartChanges {
    ARRAY(Change) changes;
    int64_t fates[FATE_COUNT];
    Arena arena;
} PartChanges;

/* Whether so much differs in a function that single findings in it are little more than guesses. */
bool is_reworked(const PartChanges *found);

/* Whether a clause is about how many groups of asynchronous work a wait leaves pending. */
bool is_of_pipeline_depth(const Clause *clause);

/* By part. Call changes_hand_over afterwards. */
PartChanges *find_changes(const Difference *d);

/* Their clauses live on in `arena`, where rows point to them. */
void changes_hand_over(Arena *arena, const Difference *d, PartChanges *all);

/* Copies all that its clauses point to. */
void keep_clauses(Arena *arena, Change *change);

/* A hash of what a change says. Without `exactly` it is blind to the counts and offsets in which
 * the instances of a template differ. */
uint64_t change_key(const Change *change, bool exactly);

#endif
