/* A library that was cut between two fat binaries would pass for one with fewer modules. */
#include "input/forms.h"
#include "input/scan.h"

static bool reaches_past(Bytes file, uint64_t offset, uint64_t size)
{
    return offset > bytes_size(file) || size > bytes_size(file) - offset;
}

/* The table of sections comes last. */
static bool is_short_elf(Bytes file)
{
    enum { TABLE_OFFSET = 40, ROW_SIZE = 58, ROW_COUNT = 60 };
    return reaches_past(file, bytes_number(file, TABLE_OFFSET, 8),
                        bytes_number(file, ROW_SIZE, 2) * bytes_number(file, ROW_COUNT, 2));
}

static bool is_short_windows_executable(Bytes file)
{
    enum { HEADER_OFFSET = 60, SIGNATURE = 'E' << 8 | 'P' };
    enum { SECTION_COUNT = 6, OPTIONS_SIZE = 20, HEADER_SIZE = 24 };
    enum { DATA_SIZE = 16, DATA_OFFSET = 20, SECTION_SIZE = 40 };
    uint64_t header = bytes_number(file, HEADER_OFFSET, 4);
    if (bytes_number(file, header, 4) != SIGNATURE)
        return false;
    uint64_t section = header + HEADER_SIZE + bytes_number(file, header + OPTIONS_SIZE, 2);
    for (uint64_t left = bytes_number(file, header + SECTION_COUNT, 2); left > 0;
         left--, section += SECTION_SIZE)
        if (reaches_past(file, bytes_number(file, section + DATA_OFFSET, 4),
                         bytes_number(file, section + DATA_SIZE, 4)))
            return true;
    return false;
}

static uint64_t decimal(const char *digits, unsigned width)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < width && is_digit(digits[i]); i++)
        number = number * 10 + (uint64_t)(digits[i] - '0');
    return number;
}

static bool is_short_archive(Bytes file)
{
    enum { FIRST_MEMBER = 8, SIZE_OFFSET = 48, SIZE_DIGITS = 10, HEADER_SIZE = 60 };
    for (uint64_t member = FIRST_MEMBER; member < bytes_size(file); member += member % 2) {
        if (reaches_past(file, member, HEADER_SIZE))
            return true;
        member += HEADER_SIZE + decimal(file.start + member + SIZE_OFFSET, SIZE_DIGITS);
        if (member > bytes_size(file))
            return true;
    }
    return false;
}

bool is_cut_short(Bytes binary)
{
    return (bytes_start_with(binary, "\177ELF\2\1") && is_short_elf(binary)) ||
           (bytes_start_with(binary, "MZ") && is_short_windows_executable(binary)) ||
           (bytes_start_with(binary, "!<arch>\n") && is_short_archive(binary));
}
