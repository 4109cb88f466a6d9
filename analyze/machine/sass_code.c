#include "analyze/machine/sass_code.h"

#include "analyze/facts/symbols.h"

enum { LONGEST_WAY_TO_CALL = 64, STEP_BYTES = 16 };

typedef struct {
    Arena *arena;
    SassCode *code;
    uint32_t *step_at; /* by instruction of the function, and its end: the step there or after it */
    Map by_address, by_label; /* instructions of the function */
} Decoding;

SassDecoder open_decoder(Arena *arena, const SassListing *listing)
{
    return (SassDecoder){arena, listing,
                         ARENA_NEW(arena, const SassMnemonic *, listing->names.entries.count)};
}

static const SassMnemonic *mnemonic_named(SassDecoder *decoder, Name name)
{
    if (!decoder->by_name[name]) {
        SassMnemonic *mnemonic = ARENA_NEW(decoder->arena, SassMnemonic, 1);
        *mnemonic = decode_mnemonic(decoder->arena, sass_text(decoder->listing, name));
        decoder->by_name[name] = mnemonic;
    }
    return decoder->by_name[name];
}

static const char *piece_text(const SassListing *listing, uint32_t piece)
{
    return sass_text(listing, listing->pieces.items[piece].text);
}

/* ---- Targets ---- */

/* The instruction at a label that a reference names, as in `(.L_x_3) or 32@lo((k + .L_x_3@srel)).
 */
static uint32_t labelled_instruction(const Decoding *d, const char *reference)
{
    const char *name =
        strstr(reference, ".L_") ? strstr(reference, ".L_") : reference + strlen("`(");
    Name label = names_find(&d->code->listing->names, name, strcspn(name, "@) "));
    return label == NONE ? NONE : map_get(&d->by_label, label);
}

/* The last number of an instruction, or NONE. */
static uint32_t last_number(const SassListing *listing, const SassInstruction *instruction)
{
    uint32_t last = range_end(instruction->pieces) - 1;
    last -= listing->pieces.items[last].kind == PIECE_NOTE;
    return listing->pieces.items[last].kind == PIECE_NUMBER &&
                   starts_with(piece_text(listing, last), "0x")
               ? last
               : NONE;
}

/* The address that a call returns to is put into a register shortly before it. */
static bool is_return_address(const Decoding *d, const SassStep *step, uint32_t instruction)
{
    const SassStep *end = d->code->steps.items + d->code->steps.count;
    if (instruction == NONE || !strstr(sass_text(d->code->listing, step->listed->mnemonic), "MOV"))
        return false;
    for (const SassStep *next = step + 1; next < end && next - step < LONGEST_WAY_TO_CALL; next++)
        if (next->mnemonic->traits & IS_SASS_CALL)
            return d->step_at[instruction] == (uint32_t)(next + 1 - d->code->steps.items);
    return false;
}

static void find_target(const Decoding *d, SassStep *step)
{
    const SassListing *listing = d->code->listing;
    uint32_t piece = last_number(listing, step->listed), instruction = NONE;
    if (piece != NONE) {
        uint64_t address = strtoull(piece_text(listing, piece), NULL, 16);
        bool is_absolute = strstr(sass_text(listing, step->listed->mnemonic), ".ABS") ||
                           equals(step->mnemonic->opcode, "JCAL");
        /* A jump by table adds the distance back to the function's start. */
        if (starts_with(step->mnemonic->opcode, "BRX") &&
            address == step->listed->address + STEP_BYTES)
            instruction = 0;
        else if (step->mnemonic->traits & HAS_TARGET
                     ? !is_absolute
                     : is_return_address(d, step, map_get(&d->by_address, address)))
            instruction = map_get(&d->by_address, address);
    }
    FOR_EACH_INDEX (i, step->listed->pieces) {
        if (listing->pieces.items[i].kind == PIECE_REFERENCE && instruction == NONE) {
            instruction = labelled_instruction(d, piece_text(listing, i));
            piece = i;
        }
    }
    step->target = instruction == NONE ? NONE : d->step_at[instruction];
    step->target_piece = instruction == NONE ? NONE : piece;
}

/* ---- Operands ---- */

static SassRegister register_named(const char *name)
{
    bool is_uniform = name[0] == 'U';
    unsigned file = name[is_uniform] == 'B' ? 4 : 2U * (name[is_uniform] == 'P') + is_uniform;
    uint64_t number = strtoull(name + is_uniform + 1, NULL, 10);
    return (SassRegister){(uint16_t)(file * REGISTERS_OF_FILE + number % REGISTERS_OF_FILE), 1,
                          false};
}

/* Where a piece stands in its instruction. */
typedef struct {
    uint32_t operand; /* counted from 1; 0 for the guard */
    uint32_t depth;   /* of brackets */
    uint32_t values;  /* operands before it that are no predicates */
    bool is_predicate, is_descriptor;
} PiecePlace;

static uint8_t width_of(const SassStep *step, PiecePlace place, const char *suffix)
{
    const SassMnemonic *mnemonic = step->mnemonic;
    if (equals(suffix, ".64") || place.is_descriptor)
        return 2;
    if (place.depth)
        return mnemonic->has_wide_address && !equals(suffix, ".U32") ? 2 : 1;
    return mnemonic->is_wide ? (place.values == 0 || place.values == 3 ? 2 : 1) : mnemonic->width;
}

static void add_register(const Decoding *d, SassStep *step, uint32_t piece, PiecePlace place)
{
    const SassListing *listing = d->code->listing;
    SassRegister own = register_named(piece_text(listing, piece));
    unsigned traits = step->mnemonic->traits;
    bool is_value = own.number < 2 * REGISTERS_OF_FILE;
    if (is_value)
        own.width = width_of(
            step, place,
            piece + 1 < range_end(step->listed->pieces) ? piece_text(listing, piece + 1) : "");
    while (own.number % own.width) /* pairs and quads are aligned */
        own.width /= 2;
    own.is_written =
        place.operand && !place.depth && !(traits & WRITES_NOTHING) &&
        (is_value ? !place.values && !(traits & WRITES_ONLY_PREDICATES)
                  : (int)place.values <= !(traits & WRITES_ONLY_PREDICATES) - (place.operand > 3));
    ARRAY_PUSH(d->arena, &d->code->registers, own);
    step->registers.count++;
}

static bool is_predicate_name(const char *text)
{
    text += text[0] == 'U';
    return text[0] == 'P' && (text[1] == 'T' || (text[1] >= '0' && text[1] <= '9'));
}

static void move_on(PiecePlace *place, PieceKind kind, const char *text)
{
    if (kind == PIECE_MNEMONIC || (kind == PIECE_COMMA && !place->depth))
        *place = (PiecePlace){place->operand + 1,
                              .values = place->values + (place->operand && !place->is_predicate)};
    place->depth += (kind == PIECE_OPENING) - (kind == PIECE_CLOSING);
    place->is_predicate |=
        (kind == PIECE_REGISTER || kind == PIECE_WORD) && is_predicate_name(text);
    place->is_descriptor =
        kind == PIECE_CLOSING ? false : place->is_descriptor || is_one_of(text, "desc cx");
}

uint64_t data_hash(Arena *scratch, const char *text)
{
    uint64_t hash = 0;
    for (const char *label; (label = strstr(text, ".L_"));
         text = label + strspn(label, ".L_x0123456789"))
        hash = hash_mix(hash, hash_bytes(text, (size_t)(label - text)));
    const char *symbol = text + strcspn(text, "_$");
    hash = hash_mix(hash, hash_bytes(text, (size_t)(symbol - text)));
    size_t length = strcspn(symbol, ")@+ ,");
    return hash_mix(
        hash_mix(hash, hash_string(length ? without_path_hashes(scratch,
                                                                arena_copy(scratch, symbol, length))
                                          : "")),
        hash_string(symbol + length));
}

/* A jump out of what was pasted is known by its distance. */
static uint64_t piece_hash(const Decoding *d, const SassStep *step, uint32_t piece)
{
    const SassListing *listing = d->code->listing;
    const char *text = piece_text(listing, piece);
    PieceKind kind = listing->pieces.items[piece].kind;
    if (piece == step->target_piece)
        return starts_with(text, "32@") ? hash_bytes(text, strlen("32@lo")) : 0;
    if (kind == PIECE_REGISTER)
        return register_named(text).number / REGISTERS_OF_FILE + 1;
    if (kind == PIECE_REFERENCE || kind == PIECE_NOTE)
        return data_hash(d->arena, text);
    bool is_relative =
        step->mnemonic->traits & HAS_TARGET && !(step->mnemonic->traits & IS_SASS_CALL) &&
        !equals(step->mnemonic->opcode, "RET") && step->listed->address != NO_ADDRESS &&
        piece == last_number(listing, step->listed);
    return is_relative ? hash_mix(kind, strtoull(text, NULL, 16) - step->listed->address)
                       : hash_string(text);
}

static void find_hidden_state(SassStep *step)
{
    enum { MEMORY = 1 << STATE_GLOBAL | 1 << STATE_SHARED | 1 << STATE_LOCAL };
    static const uint8_t BY_CLASS[SASS_UNKNOWN + 1] = {[SASS_GLOBAL_MEMORY] = 1 << STATE_GLOBAL,
                                                       [SASS_TEXTURE] = 1 << STATE_GLOBAL,
                                                       [SASS_SHARED_MEMORY] = 1 << STATE_SHARED,
                                                       [SASS_LOCAL_MEMORY] = 1 << STATE_LOCAL,
                                                       [SASS_ATOMIC] = MEMORY,
                                                       [SASS_UNKNOWN] = MEMORY};
    const SassMnemonic *mnemonic = step->mnemonic;
    step->reads = mnemonic->traits & ENDS_BLOCK ? MEMORY : BY_CLASS[mnemonic->class];
    if (mnemonic->traits & (WRITES_NOTHING | ENDS_BLOCK) || step->reads == MEMORY)
        step->writes = step->reads;
}

/* A clock times what stands round it, and before sm_70 a carry has no register. */
static void add_hidden_state(SassStep *step, PieceKind kind, const char *text)
{
    if (starts_with(text, "SR_CLOCK") || starts_with(text, "SR_GLOBALTIMER"))
        step->reads = step->writes = (1 << STATE_CARRY) - 1;
    if (equals(text, ".CC"))
        step->writes |= 1 << STATE_CARRY;
    if (kind == PIECE_MNEMONIC && strstr(text, ".X"))
        step->reads |= 1 << STATE_CARRY;
    if (kind == PIECE_MNEMONIC && strstr(text, ".CONSTANT") && !step->writes)
        step->reads = 0;
}

/* ptxas writes `MOV R1, x` as `IMAD.MOV.U32 R1, RZ, RZ, x` where that unit is idle. Returns the
 * pieces that only the second form has, and otherwise none. */
static Range filler_of_move(const SassListing *listing, const SassStep *step)
{
    enum { AFTER_MNEMONIC = 3, FILLER = 4 };
    uint32_t first = step->listed->pieces.first + AFTER_MNEMONIC;
    first += listing->pieces.items[step->listed->pieces.first].kind == PIECE_GUARD ? 2 : 0;
    bool is_move = starts_with(sass_text(listing, step->listed->mnemonic), "IMAD.MOV") &&
                   first + FILLER < range_end(step->listed->pieces) &&
                   equals(piece_text(listing, first), "RZ") &&
                   equals(piece_text(listing, first + 2), "RZ");
    return (Range){first, is_move ? FILLER : 0};
}

static void read_pieces(const Decoding *d, SassStep *step)
{
    const SassListing *listing = d->code->listing;
    PiecePlace place = {0};
    step->registers.first = d->code->registers.count;
    find_hidden_state(step);
    Range filler = filler_of_move(listing, step);
    FOR_EACH_INDEX (i, step->listed->pieces) {
        PieceKind kind = listing->pieces.items[i].kind;
        const char *text = piece_text(listing, i);
        move_on(&place, kind, text);
        add_hidden_state(step, kind, text);
        if (kind == PIECE_REGISTER)
            add_register(d, step, i, place);
        if (kind == PIECE_NOTE) /* only nvdisasm prints them */
            continue;
        uint64_t hash = piece_hash(d, step, i);
        step->shape = hash_mix(step->shape, hash);
        if (!equals(text, ".reuse") && !range_holds(filler, i))
            step->bare_shape =
                hash_mix(step->bare_shape,
                         filler.count && kind == PIECE_MNEMONIC ? hash_string("MOV") : hash);
    }
}

/* ---- Functions ---- */

static void list_steps(Decoding *d, SassDecoder *decoder)
{
    SassCode *code = d->code;
    const SassListing *listing = code->listing;
    Range all = code->function->instructions;
    d->step_at = ARENA_NEW(d->arena, uint32_t, all.count + 1);
    for (uint32_t i = 0; i < all.count; i++) {
        const SassInstruction *listed = &listing->instructions.items[all.first + i];
        const SassMnemonic *mnemonic = mnemonic_named(decoder, listed->mnemonic);
        d->step_at[i] = code->steps.count;
        if (listed->address != NO_ADDRESS)
            map_at(d->arena, &d->by_address, listed->address, i);
        /* Before sm_70 a jump may lead to the word of control before an instruction. */
        if (listed->address % 32 == 8)
            map_at(d->arena, &d->by_address, listed->address - 8, i);
        if (!equals(mnemonic->opcode, "NOP") || listed->pieces.count > 1)
            ARRAY_PUSH(d->arena, &code->steps, (SassStep){.listed = listed, .mnemonic = mnemonic});
    }
    d->step_at[all.count] = code->steps.count;
    FOR_EACH_INDEX (i, code->function->labels) {
        const SassLabel *label = &listing->labels.items[i];
        map_put(d->arena, &d->by_label, label->name, label->instruction - all.first);
        map_put(d->arena, &code->step_of_label, label->name,
                d->step_at[label->instruction - all.first]);
    }
}

/* The registers of a call between functions are fixed, unless the callee was copied in. */
static bool pins_registers(const SassCode *code)
{
    bool has_own_calls = false, returns = false;
    FOR_EACH (const SassStep, step, &code->steps) {
        bool is_call = step->mnemonic->traits & IS_SASS_CALL;
        if (step->mnemonic->traits & PINS_REGISTERS ||
            (is_call && (step->target == NONE || !step->target)))
            return true;
        has_own_calls |= is_call;
        returns |=
            equals(step->mnemonic->opcode, "RET") &&
            (!has_own_calls || strstr(sass_text(code->listing, step->listed->mnemonic), ".ABS"));
    }
    return returns;
}

SassCode decode_function(Arena *arena, SassDecoder *decoder, const SassFunction *function)
{
    SassCode code = {decoder->listing, .function = function};
    Decoding d = {arena, .code = &code};
    /* Steps point into the registers, even if none names any. */
    code.registers.capacity = function->instructions.count;
    code.registers.items = ARENA_NEW(arena, SassRegister, code.registers.capacity);
    list_steps(&d, decoder);
    FOR_EACH (SassStep, step, &code.steps)
        find_target(&d, step);
    /* The padding starts with a jump to itself. */
    if (code.steps.count && ARRAY_LAST(&code.steps)->target == code.steps.count - 1 &&
        ARRAY_LAST(&code.steps)->listed->pieces.count == 2)
        code.steps.count--;
    FOR_EACH (SassStep, step, &code.steps) {
        read_pieces(&d, step);
        step->target = step->target == NONE ? NONE : MIN(step->target, code.steps.count);
        if (step->target < code.steps.count)
            code.steps.items[step->target].is_target = true;
    }
    uint64_t start = decoder->listing->instructions.items[function->instructions.first].address;
    code.is_excerpt = function->name == NONE || (start != NO_ADDRESS && start >= STEP_BYTES);
    code.pins_registers = pins_registers(&code);
    return code;
}

/* ---- Text ---- */

static bool needs_space(PieceKind before, PieceKind own, const char *text, uint32_t depth)
{
    bool ends_word = before == PIECE_REGISTER || before == PIECE_NUMBER || before == PIECE_WORD ||
                     before == PIECE_SUFFIX || before == PIECE_REFERENCE;
    bool starts_word = own == PIECE_MNEMONIC || own == PIECE_REGISTER || own == PIECE_NUMBER ||
                       own == PIECE_WORD || own == PIECE_REFERENCE || own == PIECE_NOTE ||
                       (!depth && equals(text, "-"));
    return before == PIECE_MNEMONIC || before == PIECE_COMMA || (ends_word && starts_word);
}

const char *step_text(Arena *arena, const SassCode *code, const SassStep *step,
                      const uint32_t *labels)
{
    const SassPiece *pieces = code->listing->pieces.items;
    Text text = {.arena = arena};
    uint32_t depth = 0;
    FOR_EACH_INDEX (i, step->listed->pieces) {
        const char *own = piece_text(code->listing, i);
        if (text.length && needs_space(pieces[i - 1].kind, pieces[i].kind, own, depth))
            text_add_char(&text, ' ');
        depth += (pieces[i].kind == PIECE_OPENING) - (pieces[i].kind == PIECE_CLOSING);
        if (labels && i == step->target_piece && step->target < code->steps.count &&
            !starts_with(step->mnemonic->opcode, "BRX"))
            text_format(&text, ".L%u", labels[step->target]);
        else
            text_add(&text, own);
    }
    if (step->listed->nan)
        text_format(&text, " /* 0x%08x */", step->listed->nan);
    return text_string(&text);
}

const char *sass_callee(Arena *arena, const SassCode *code, const SassStep *step)
{
    const char *last = piece_text(code->listing, range_end(step->listed->pieces) - 1);
    if (!(step->mnemonic->traits & IS_SASS_CALL) || !starts_with(last, "`(") || strstr(last, ".L_"))
        return NULL;
    /* A copy is called `$kernel$callee`. */
    const char *name = strrchr(last, '$') ? strrchr(last, '$') + 1 : last + strlen("`(");
    return arena_copy(arena, name, strcspn(name, ")"));
}

uint64_t constants_hash(Arena *scratch, const SassCode *code, bool follows_labels)
{
    uint64_t hash = 0;
    FOR_EACH_INDEX (i, code->function->own_data) {
        const char *line = sass_text(code->listing, code->listing->data.items[i]),
                   *label = strstr(line, ".L_");
        hash = hash_mix(hash, data_hash(scratch, line));
        if (label && follows_labels)
            hash = hash_mix(
                hash, map_get(&code->step_of_label,
                              names_find(&code->listing->names, label, strcspn(label, "@), "))));
    }
    return hash;
}
