#include "analyze/facts/symbols.h"

#include "support/array.h"
#include "support/text.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <setjmp.h>

/* The demangler recurses once for each level of nesting, and back references can make its output
 * grow exponentially. A name past either bound stays mangled. */
enum { LONGEST_MANGLED = 8192, LONGEST_DEMANGLED = 65536 };

enum { LONGEST_SHORT = 72, LONGEST_INSTANCE = 120 };

static const char DIGITS[] = "0123456789", STATIC_PREFIX[] = "__nv_static_";

typedef struct {
    Text text;
    jmp_buf too_long;
} Demangling;

static void collect(const char *piece, size_t length, void *context)
{
    Demangling *demangling = context;
    if (demangling->text.length + length > LONGEST_DEMANGLED)
        longjmp(demangling->too_long, 1);
    text_add_bytes(&demangling->text, piece, length);
}

static bool run_demangler(Demangling *demangling, const char *name)
{
    if (setjmp(demangling->too_long))
        return false;
    if (rust_demangle_callback(name, 0, collect, demangling))
        return true;
    demangling->text.length = 0;
    return cplus_demangle_v3_callback(name, DMGL_PARAMS | DMGL_NO_RECURSE_LIMIT, collect,
                                      demangling);
}

/* -rdc gives a static kernel the prefix `__nv_static_N_`, N characters of hash, and `_`. */
static const char *after_static_prefix(const char *name)
{
    if (!starts_with(name, STATIC_PREFIX))
        return name;
    char *hash;
    uint64_t length = strtoull(name + strlen(STATIC_PREFIX), &hash, 10);
    return length < strlen(hash) && length + 2 < strlen(hash) ? hash + length + 2 : name;
}

/* Drops the namespace that NVVM gives to static functions, and ABI tags, in which Numba encodes
 * its options. */
static const char *without_tags(Arena *arena, const char *demangled)
{
    static const char INTERNAL[] = "_INTERNAL::";
    Text readable = {.arena = arena};
    for (const char *c = demangled; *c;) {
        size_t length = 1 + strcspn(c + 1, "_[");
        if (starts_with(c, INTERNAL))
            length = strlen(INTERNAL);
        else if (starts_with(c, "[abi:") && strchr(c, ']'))
            length = strcspn(c, "]") + 1;
        else
            text_add_bytes(&readable, c, length);
        c += length;
    }
    return text_string(&readable);
}

/* Past an ABI tag such as `B2v7`; NULL if there is none. */
static const char *after_tag(const char *at)
{
    char *text;
    if (at[0] != 'B' || !isdigit((unsigned char)at[1]))
        return NULL;
    uint64_t length = strtoull(at + 1, &text, 10);
    return length <= LONGEST_MANGLED && !memchr(text, '\0', (size_t)length) ? text + length : NULL;
}

/* Numba tags a function with its count of those that it has compiled, and then with its options.
 * Returns `name` itself if it has no such tags. */
static const char *without_numba_tags(Arena *arena, const char *name)
{
    for (const char *at = name; starts_with(name, "_ZN") && (at = strchr(at, 'B')); at++) {
        if (!isdigit((unsigned char)at[1]) || at[2] != 'v')
            continue;
        const char *options = after_tag(at), *end = options ? after_tag(options) : NULL;
        if (end && at + 3 + strspn(at + 3, DIGITS) == options)
            return arena_format(arena, "%.*s%s", (int)(at - name), name, end);
    }
    return name;
}

static const char *demangle_plain(Arena *arena, const char *plain)
{
    Demangling demangling = {.text.arena = arena};
    if (plain[0] != '_' || strlen(plain) > LONGEST_MANGLED || !run_demangler(&demangling, plain))
        return plain;
    return without_tags(arena, text_string(&demangling.text));
}

/* "heat::jacobi" for what Python calls __main__.heat.<locals>.jacobi. A kernel's helpers have its
 * symbol and a suffix such as __errcode__. */
static const char *demangle_numba(Arena *arena, const char *plain)
{
    const char *name = demangle_plain(arena, plain), *suffix = NULL;
    for (const char *at = plain; name == plain && (at = strstr(at + 1, "__")) && at[2];)
        suffix = at;
    if (suffix && ends_with(plain, "__")) {
        const char *kernel =
            demangle_plain(arena, arena_copy(arena, plain, (size_t)(suffix - plain)));
        name = arena_format(arena, "%s::%s", base_name(arena, kernel), suffix);
    }
    return replace_all(arena, replace_all(arena, name, "_3clocals_3e::", ""), "__main__::", "");
}

const char *demangle(Arena *arena, const char *name)
{
    const char *plain = without_path_hashes(arena, name);
    return without_numba_tags(arena, name) != name ? demangle_numba(arena, plain)
                                                   : demangle_plain(arena, plain);
}

static const char *name_in(Arena *arena, const char *demangled, bool keeps_arguments)
{
    static const char ANONYMOUS[] = "(anonymous namespace)::";
    Text base = {.arena = arena};
    int depth = 0;
    for (const char *c = demangled; *c; c++) {
        bool is_argument = depth > 0 || *c == '<';
        if (keeps_arguments && is_argument)
            text_add_char(&base, *c);
        if (depth == 0 && starts_with(c, ANONYMOUS))
            c += strlen(ANONYMOUS) - 1;
        else if (depth == 0 && starts_with(c, "operator") && !isalnum((unsigned char)c[8]))
            return arena_format(arena, "%.*s%.*s", (int)base.length, text_string(&base),
                                c[8] ? (int)strcspn(c + 9, "(") + 9 : 8, c);
        else if (*c == '<' || *c == '>')
            depth += *c == '<' ? 1 : -1;
        else if (depth == 0 && *c == '(')
            break;
        else if (depth == 0 && *c == ' ')
            base.length = 0; /* that was the return type */
        else if (depth == 0)
            text_add_char(&base, *c);
    }
    return base.length ? text_string(&base) : demangled;
}

const char *base_name(Arena *arena, const char *demangled)
{
    return name_in(arena, demangled, false);
}

const char *instance_name(Arena *arena, const char *demangled)
{
    return name_in(arena, demangled, true);
}

const char *unqualified_name(Arena *arena, const char *demangled)
{
    const char *base = base_name(arena, demangled), *colon = strrchr(base, ':');
    return colon ? colon + 1 : base;
}

const char *variable_name(Arena *arena, const char *name)
{
    const char *full = demangle(arena, name), *colon = strrchr(full, ':');
    return colon && starts_with(name, "_ZZ") ? colon + 1 : full;
}

const char *without_scopes(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    for (const char *c = replace_all(arena, name, "(anonymous namespace)::", ""); *c;) {
        size_t length = strcspn(c, ":<>(), *&");
        bool is_scope = length && starts_with(c + length, "::");
        if (!is_scope)
            text_add_bytes(&text, c, MAX(length, 1));
        c += is_scope ? length + 2 : MAX(length, 1);
    }
    return text_string(&text);
}

const char *short_name(Arena *arena, const char *name)
{
    const char *full = demangle(arena, name);
    if (strlen(full) <= LONGEST_SHORT)
        return full;
    const char *instance = instance_name(arena, full);
    if (strlen(instance) > LONGEST_SHORT)
        instance = without_scopes(arena, instance);
    return cut_to(arena, instance, LONGEST_INSTANCE);
}

/* The last list that `open` starts, cut at its own commas. */
static Strings last_list(Arena *arena, const char *name, char open)
{
    Strings items = {0};
    const char *start = NULL;
    int depth = 0;
    for (const char *at = name; *at; at++) {
        depth += strchr("(<[", *at) != NULL;
        if (depth == 1 && start && strchr(",)>", *at) && at > start)
            ARRAY_PUSH(arena, &items,
                       arena_copy(arena, start, (size_t)(at - start) - (at[-1] == ' ')));
        if (depth == 1 && *at == open)
            items.count = 0;
        if (depth == 1 && (*at == open || (start && *at == ',')))
            start = at + 1 + (at[1] == ' ');
        depth -= strchr(")>]", *at) != NULL;
        start = depth ? start : NULL;
    }
    return items;
}

Strings parameter_types(Arena *arena, const char *demangled)
{
    return last_list(arena, demangled, '(');
}

Strings template_arguments(Arena *arena, const char *instance)
{
    return last_list(arena, instance, '<');
}

typedef struct {
    const char *prefix, *replacement;
    bool names_a_file; /* or else it is not noise */
} Noise;

/* Whether what follows the prefix is `HASH_4_a_cu_...` or, from older compilers, `4_a_cu_...`. */
static bool names_a_file(const char *rest, const char *end)
{
    enum { HASH_DIGITS = 8 };
    rest += rest < end && *rest == '_';
    if (end - rest > HASH_DIGITS && strspn(rest, "0123456789abcdef") == HASH_DIGITS)
        rest += HASH_DIGITS + 1;
    const char *file = rest + strspn(rest, DIGITS) + 1;
    if (file == rest + 1 || file >= end || file[-1] != '_')
        return false;
    uint64_t length = strtoull(rest, NULL, 10), room = (size_t)(end - file);
    return length == room || (length < room && file[length] == '_');
}

/* The compiler's tags are namespaces, so the name itself, straight after `_Z`, is never one. */
static bool is_noise(Noise noise, const char *name, const char *identifier, size_t length)
{
    if (length < strlen(noise.prefix))
        return false;
    bool is_outermost =
        name + strspn(name, "_ZL0123456789") > identifier && starts_with(name, "_Z");
    return !noise.names_a_file ||
           (!is_outermost && names_a_file(identifier + strlen(noise.prefix), identifier + length));
}

/* The length of the mangled identifier at `text`, if `digits` characters before it spell one
 * after which a mangled name can go on. */
static size_t spelled_length(const char *text, size_t digits)
{
    size_t length = strtoull(text - digits, NULL, 10);
    if (strspn(text - digits, DIGITS) != digits || memchr(text, '\0', length))
        return 0;
    return islower((unsigned char)text[length]) || text[length] == '_' ? 0 : length;
}

/* Replaces each identifier of a mangled name that starts with the prefix. The digits of its length
 * may follow other digits, so the likeliest count is tried first. */
static const char *replace_identifiers(Arena *arena, const char *name, Noise noise)
{
    static const size_t DIGIT_COUNTS[] = {2, 3, 1};
    Text result = {.arena = arena};
    const char *rest = name;
    for (const char *found = name; (found = strstr(MAX(found, rest), noise.prefix)); found++) {
        for (size_t i = 0; i < COUNT_OF(DIGIT_COUNTS) && found > rest; i++) {
            size_t digits = DIGIT_COUNTS[i];
            size_t length = (size_t)(found - rest) >= digits ? spelled_length(found, digits) : 0;
            if (is_noise(noise, name, found, length)) {
                text_add_bytes(&result, rest, (size_t)(found - digits - rest));
                text_add(&result, noise.replacement);
                rest = found + length;
            }
        }
    }
    if (rest == name)
        return name;
    text_add(&result, rest);
    return text_string(&result);
}

const char *without_path_hashes(Arena *arena, const char *name)
{
    name = replace_identifiers(arena, after_static_prefix(without_numba_tags(arena, name)),
                               (Noise){"_INTERNAL_", "9_INTERNAL", true});
    return replace_identifiers(arena, name, (Noise){"_GLOBAL__N_", "12_GLOBAL__N_1", true});
}

/* A counter follows `$`, or is one of the numbers in `__cuda_local_var_12_34`, Numba's `B2v7`
 * or, in a plain name, a final `_12` or Triton's `_0d1d2`. */
static size_t counter_length(const char *name, const char *c)
{
    if (starts_with(c, "_var_"))
        return 5 + strspn(c + 5, "0123456789_");
    if (c[0] == 'B' && c[1] >= '2' && c[1] <= '6' && c[2] == 'v')
        return 3 + strspn(c + 3, DIGITS);
    if (!isdigit((unsigned char)c[1]))
        return 0;
    if (c[0] == '$')
        return 1 + strspn(c + 1, DIGITS);
    size_t length = 1 + strspn(c + 1, "0123456789cde");
    return c[0] == '_' && !c[length] && !starts_with(name, "_Z") ? length : 0;
}

static size_t rust_hash_length(const char *c)
{
    return starts_with(c, "17h") && strspn(c + 3, "0123456789abcdef") >= 16 ? 19 : 0;
}

const char *without_noise(Arena *arena, const char *name)
{
    static const Noise NAMESPACES[] = {
        {"_INTERNAL", "", false}, {"CUB_", "", false}, {"THRUST_", "", false}, {"_V_", "", false}};
    name = without_path_hashes(arena, name);
    for (size_t i = 0; i < COUNT_OF(NAMESPACES); i++)
        name = replace_identifiers(arena, name, NAMESPACES[i]);
    Text key = {.arena = arena};
    for (const char *c = name; *c;) {
        size_t noise = MAX(counter_length(name, c), rust_hash_length(c));
        if (!noise)
            text_add_char(&key, *c);
        c += MAX(noise, 1);
    }
    return text_string(&key);
}

bool name_matches(const char *name, const char *pattern)
{
    Arena arena = {0};
    bool matches = holds_pattern(name, pattern) || holds_pattern(demangle(&arena, name), pattern);
    arena_free(&arena);
    return matches;
}

bool is_clock_name(const char *name)
{
    return starts_with(name, "%clock") || starts_with(name, "%globaltimer") ||
           starts_with(name, "%pm");
}
