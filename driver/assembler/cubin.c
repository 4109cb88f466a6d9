/* A cubin is a little-endian ELF file, with a section for each part of each function. */
#include "driver/assembler/cubin.h"

#include "support/hash.h"

#include <inttypes.h>

/* Offsets in the file's header, and in that of a section. */
enum { TABLE_AT = 0x28, COUNT_AT = 0x3C, NAMES_INDEX_AT = 0x3E, HEADER_BYTES = 0x40 };
enum { NAME_AT = 0x00, START_AT = 0x18, SIZE_AT = 0x20, LINK_AT = 0x28, SECTION_BYTES = 0x40 };

/* A count or index that does not fit the file's header stands in section 0. */
enum { INDEX_IS_ELSEWHERE = 0xFFFF };

static const char CODE[] = ".text.", CONSTANTS[] = ".nv.constant2.";

static uint64_t number_at(const char *bytes, int size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | (unsigned char)bytes[size];
    return number;
}

static bool holds(const Text *file, uint64_t start, uint64_t size)
{
    return start <= file->length && size <= file->length - start;
}

static bool read_section(Arena *arena, const Text *file, const char *section, uint64_t names,
                         CubinParts *parts)
{
    uint64_t name_offset = number_at(section + NAME_AT, 4);
    if (!holds(file, names, name_offset))
        return false;
    const char *name = text_string(file) + names + name_offset;
    bool is_code = starts_with(name, CODE);
    if (!is_code && !starts_with(name, CONSTANTS))
        return true;
    uint64_t start = number_at(section + START_AT, 8), size = number_at(section + SIZE_AT, 8);
    if (!holds(file, start, size))
        return false;
    ARRAY_PUSH(arena, parts,
               (CubinPart){name + strlen(is_code ? CODE : CONSTANTS), is_code, size,
                           hash_bytes(file->bytes + start, size)});
    return true;
}

bool read_cubin(Arena *arena, const Text *file, CubinParts *parts)
{
    if (file->length < HEADER_BYTES || !starts_with(text_string(file), "\177ELF\2\1"))
        return false;
    uint64_t start = number_at(file->bytes + TABLE_AT, 8),
             count = number_at(file->bytes + COUNT_AT, 2),
             names_index = number_at(file->bytes + NAMES_INDEX_AT, 2);
    if (!holds(file, start, SECTION_BYTES))
        return false;
    const char *table = file->bytes + start;
    if (!count)
        count = number_at(table + SIZE_AT, 4);
    if (names_index == INDEX_IS_ELSEWHERE)
        names_index = number_at(table + LINK_AT, 4);
    if (names_index >= count || !holds(file, start, count * SECTION_BYTES))
        return false;
    uint64_t names = number_at(table + names_index * SECTION_BYTES + START_AT, 8);
    for (uint64_t i = 0; i < count; i++)
        if (!read_section(arena, file, table + i * SECTION_BYTES, names, parts))
            return false;
    return true;
}

const char *list_parts(Arena *arena, const CubinParts *parts)
{
    Text list = {.arena = arena};
    FOR_EACH (const CubinPart, part, parts)
        text_format(&list, "%d %" PRIx64 " %" PRIx64 " %s\n", part->is_code, part->size, part->hash,
                    part->function);
    return text_string(&list);
}

const char *read_listed_parts(Arena *arena, const char *list, CubinParts *parts)
{
    for (const char *end; (end = strchr(list, '\n')) && end > list; list = end + 1) {
        char *rest;
        CubinPart part = {.is_code = strtoull(list, &rest, 16)};
        part.size = strtoull(rest, &rest, 16);
        part.hash = strtoull(rest, &rest, 16);
        part.function = arena_copy(arena, rest + 1, strcspn(rest + 1, "\n"));
        ARRAY_PUSH(arena, parts, part);
    }
    return list + (*list == '\n');
}
