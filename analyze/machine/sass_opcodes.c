#include "analyze/machine/sass_opcodes.h"

/* Operands of such an opcode may be pairs or quads. */
enum { ANY_WIDTH = 4 };

static const struct {
    const char *opcodes;
    SassClass class;
    unsigned traits;
    uint8_t width; /* 0 if the modifiers tell */
} FAMILIES[] = {
    {"FADD FADD32I FMUL FMUL32I FFMA FFMA32I FMNMX FMNMX3 FSEL FSET FCMP FSWZADD RRO", SASS_FLOAT,
     0, 1},
    {"FADD2 FMUL2 FFMA2", SASS_FLOAT, 0, 2},
    {"FSETP FCHK", SASS_FLOAT, WRITES_ONLY_PREDICATES, 1},
    {"DADD DMUL DFMA DMNMX DSET", SASS_DOUBLE, 0, 2},
    {"DSETP", SASS_DOUBLE, WRITES_ONLY_PREDICATES, 2},
    {"HADD2 HADD2_32I HMUL2 HMUL2_32I HFMA2 HFMA2_32I HMNMX2 HSET2 FHADD FHFMA", SASS_HALF, 0, 1},
    {"HSETP2", SASS_HALF, WRITES_ONLY_PREDICATES, 1},
    {"IADD IADD3 IADD32I IMAD IMAD32I IMUL IMUL32I IMNMX IABS ISCADD ISCADD32I ISET ICMP IDP LEA "
     "XMAD VIADD "
     "VIADDMNMX VIMNMX VIMNMX3 VABSDIFF VABSDIFF4 VADD VMAD VMNMX",
     SASS_INTEGER, 0, 0},
    {"LOP LOP3 LOP32I SHF SHL SHR BFE BFI BMSK BREV FLO POPC SGXT", SASS_INTEGER, 0, 1},
    {"ISETP", SASS_INTEGER, WRITES_ONLY_PREDICATES, 0},
    {"MUFU", SASS_SPECIAL_FUNCTION, 0, 1},
    {"F2F F2I I2F I2I FRND F2FP F2IP I2FP I2IP", SASS_CONVERT, 0, 0},
    {"MOV MOV32I SEL PRMT S2R B2R BMOV", SASS_MOVE, 0, 0},
    {"CS2R LEPC", SASS_MOVE, HAS_TARGET, 2},
    {"PLOP3 PSETP CSETP", SASS_PREDICATE, WRITES_ONLY_PREDICATES, 1},
    {"QSPC", SASS_PREDICATE, 0, 2},
    {"PSET CSET", SASS_PREDICATE, 0, 1},
    {"P2R R2P UP2UR UR2UP", SASS_PREDICATE, PINS_REGISTERS, 1},
    {"UIADD3 UIMAD UIMNMX ULEA UMOV USEL R2UR S2UR UF2FP UI2F UI2FP UF2I UF2F UFADD UFMUL UFFMA "
     "UFSEL UVIMNMX",
     SASS_UNIFORM, 0, 0},
    {"ULOP ULOP3 ULOP32I USHF USHL USHR UPRMT UFLO UPOPC UBREV UBMSK USGXT UCLEA", SASS_UNIFORM, 0,
     1},
    {"UISETP UFSETP UPLOP3 UPSETP", SASS_UNIFORM, WRITES_ONLY_PREDICATES, 0},
    {"HMMA IMMA BMMA QMMA OMMA MOVM", SASS_TENSOR, 0, ANY_WIDTH},
    {"DMMA HGMMA IGMMA BGMMA QGMMA UTCHMMA UTCIMMA UTCQMMA UTCOMMA LDTM STTM", SASS_TENSOR,
     PINS_REGISTERS, ANY_WIDTH},
    {"LDG LD", SASS_GLOBAL_MEMORY, 0, 0},
    {"STG ST LDGSTS CCTL", SASS_GLOBAL_MEMORY, WRITES_NOTHING, 0},
    {"UTMALDG UTMASTG UTMAREDG UTMAPF UBLKCP UBLKRED UBLKPF", SASS_GLOBAL_MEMORY,
     WRITES_NOTHING | PINS_REGISTERS, 1},
    {"LDS", SASS_SHARED_MEMORY, 0, 0},
    {"STS", SASS_SHARED_MEMORY, WRITES_NOTHING, 0},
    {"LDSM", SASS_SHARED_MEMORY, 0, ANY_WIDTH},
    {"STSM STAS", SASS_SHARED_MEMORY, WRITES_NOTHING, ANY_WIDTH},
    {"LDL", SASS_LOCAL_MEMORY, 0, 0},
    {"STL", SASS_LOCAL_MEMORY, WRITES_NOTHING, 0},
    {"LDC LDCU ULDC", SASS_CONSTANT_MEMORY, 0, 0},
    {"ATOM ATOMG ATOMS", SASS_ATOMIC, 0, ANY_WIDTH},
    {"RED REDG REDAS", SASS_ATOMIC, WRITES_NOTHING, ANY_WIDTH},
    {"TEX TEXS TLD TLDS TLD4 TLD4S TXD TXQ TMML SULD SUATOM", SASS_TEXTURE, PINS_REGISTERS,
     ANY_WIDTH},
    {"SUST SURED", SASS_TEXTURE, WRITES_NOTHING | PINS_REGISTERS, ANY_WIDTH},
    {"SHFL VOTE VOTEU MATCH REDUX CREDUX ELECT", SASS_WARP, 0, 0},
    {"BAR MEMBAR DEPBAR LDGDEPBAR ERRBAR CGAERRBAR FENCE WARPGROUP UCGABAR_ARV UCGABAR_WAIT "
     "ARRIVES",
     SASS_SYNC, WRITES_NOTHING | ENDS_BLOCK, 1},
    {"SYNCS", SASS_SYNC, ENDS_BLOCK, ANY_WIDTH},
    {"WARPSYNC", SASS_SYNC, WRITES_NOTHING | ENDS_BLOCK, 1},
    {"BRA JMP", SASS_CONTROL, WRITES_NOTHING | HAS_TARGET | ENDS_BLOCK, 1},
    {"RET", SASS_CONTROL, WRITES_NOTHING | HAS_TARGET | ENDS_BLOCK, 2},
    {"CALL CAL JCAL", SASS_CONTROL, WRITES_NOTHING | HAS_TARGET | ENDS_BLOCK | IS_SASS_CALL, 2},
    {"BSSY SSY PBK PCNT PRET PEXIT", SASS_CONTROL, WRITES_NOTHING | HAS_TARGET, 1},
    {"BRX BRXU JMX JMXU", SASS_CONTROL, WRITES_NOTHING | ENDS_BLOCK, 2},
    {"EXIT BSYNC BREAK SYNC BRK CONT BPT KILL ENDCOLLECTIVE", SASS_CONTROL,
     WRITES_NOTHING | ENDS_BLOCK, 1},
    {"NOP YIELD NANOSLEEP PMTRIG", SASS_CONTROL, WRITES_NOTHING, 1},
};

static bool has_one_of(const Strings *words, const char *modifiers)
{
    for (uint32_t i = 1; i < words->count; i++)
        if (is_one_of(words->items[i], modifiers))
            return true;
    return false;
}

static uint8_t bytes_by_modifiers(const Strings *words)
{
    static const struct {
        const char *modifiers;
        uint8_t bytes;
    } SIZES[] = {{"256", 32}, {"128", 16}, {"64 U64 S64 F64", 8}, {"U16 S16", 2}, {"U8 S8", 1}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++)
        if (has_one_of(words, SIZES[i].modifiers))
            return SIZES[i].bytes;
    return 4;
}

SassMnemonic decode_mnemonic(Arena *arena, const char *text)
{
    Strings words = split_at(arena, text, '.');
    SassMnemonic mnemonic = {words.items[0], SASS_UNKNOWN, PINS_REGISTERS, .width = ANY_WIDTH};
    uint8_t bytes = bytes_by_modifiers(&words);
    for (size_t i = 0; i < COUNT_OF(FAMILIES) && mnemonic.class == SASS_UNKNOWN; i++)
        if (is_one_of(mnemonic.opcode, FAMILIES[i].opcodes))
            mnemonic =
                (SassMnemonic){mnemonic.opcode, FAMILIES[i].class, FAMILIES[i].traits,
                               .width = FAMILIES[i].width ? FAMILIES[i].width : MAX(bytes / 4, 1)};
    if (equals(mnemonic.opcode, "CS2R") ||
        (equals(mnemonic.opcode, "WARPSYNC") && has_one_of(&words, "COLLECTIVE")))
        mnemonic.traits ^= HAS_TARGET;
    if (mnemonic.class >= SASS_GLOBAL_MEMORY && mnemonic.class <= SASS_LOCAL_MEMORY)
        mnemonic.bytes = bytes;
    mnemonic.is_wide = ends_with(mnemonic.opcode, "IMAD") && has_one_of(&words, "WIDE HI");
    mnemonic.has_wide_address = has_one_of(&words, "E");
    return mnemonic;
}

const char *sass_class_name(SassClass class)
{
    static const char *const NAMES[] = {
        "float",         "double",        "half",         "integer",         "special-function",
        "convert",       "move",          "predicate",    "uniform",         "tensor",
        "global-memory", "shared-memory", "local-memory", "constant-memory", "atomic",
        "texture",       "warp",          "sync",         "control",         "unknown"};
    return NAMES[class];
}
