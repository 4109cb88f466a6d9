#include "analyze/check/releases.h"

#include "support/array.h"
#include "support/text.h"

// clang-format off
static const Release RELEASES[] = {
    {"1.0", "1.0", NULL},    {"1.1", "1.1", NULL},    {"1.2", "2.0", NULL},    {"1.3", "2.1", NULL},
    {"1.4", "2.2", NULL},    {"1.5", NULL, "r190"},   {"2.0", "3.0", "r195"},  {"2.1", "3.1", "r256"},
    {"2.2", "3.2", "r260"},  {"2.3", "4.0", "r270"},  {"3.0", "4.1", "r285"},  {"3.1", "5.0", "r302"},
    {"3.2", "5.5", "r319"},  {"4.0", "6.0", "r331"},  {"4.1", "6.5", "r340"},  {"4.2", "7.0", "r346"},
    {"4.3", "7.5", "r352"},  {"5.0", "8.0", "r361"},  {"6.0", "9.0", "r384"},  {"6.1", "9.1", "r387"},
    {"6.2", "9.2", "r396"},  {"6.3", "10.0", "r400"}, {"6.4", "10.1", "r418"}, {"6.5", "10.2", "r440"},
    {"7.0", "11.0", "r445"}, {"7.1", "11.1", "r455"}, {"7.2", "11.2", "r460"}, {"7.3", "11.3", "r465"},
    {"7.4", "11.4", "r470"}, {"7.5", "11.5", "r495"}, {"7.6", "11.6", "r510"}, {"7.7", "11.7", "r515"},
    {"7.8", "11.8", "r520"}, {"8.0", "12.0", "r525"}, {"8.1", "12.1", "r530"}, {"8.2", "12.2", "r535"},
    {"8.3", "12.3", "r545"}, {"8.4", "12.4", "r550"}, {"8.5", "12.5", "r555"}, {"8.6", "12.7", "r565"},
    {"8.7", "12.8", "r570"}, {"8.8", "12.9", "r575"}, {"9.0", "13.0", "r580"}, {"9.1", "13.1", "r590"},
    {"9.2", "13.2", "r595"}, {"9.3", "13.3", "r610"},
};

/* The manual lists sm_88 under PTX 9.0, but ptxas takes it from 7.3. */
static const struct {
    unsigned number;
    const char *version;
} TARGETS[] = {
    {10, "1.0"},  {11, "1.0"},  {12, "1.2"},  {13, "1.2"},  {20, "2.0"},  {30, "3.0"},  {32, "4.0"},
    {35, "3.1"},  {37, "4.1"},  {50, "4.0"},  {52, "4.1"},  {53, "4.2"},  {60, "5.0"},  {61, "5.0"},
    {62, "5.0"},  {70, "6.0"},  {72, "6.1"},  {75, "6.3"},  {80, "7.0"},  {86, "7.1"},  {87, "7.4"},
    {88, "7.3"},  {89, "7.8"},  {90, "7.8"},  {100, "8.6"}, {101, "8.6"}, {103, "8.8"}, {110, "9.0"},
    {120, "8.7"}, {121, "8.8"},
};
// clang-format on

enum { LARGEST_TARGET = 9999 };

const Release *find_release(const char *ptx_version)
{
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++)
        if (equals(RELEASES[i].ptx_version, ptx_version))
            return &RELEASES[i];
    return NULL;
}

bool is_older(const char *version, const char *other)
{
    return strverscmp(version, other) < 0;
}

Target parse_target(const char *text)
{
    if (!starts_with(text, "sm_") && !starts_with(text, "compute_"))
        return (Target){0};
    const char *digits = strchr(text, '_') + 1;
    const char *suffix = digits + strspn(digits, "0123456789");
    unsigned long number = strtoul(digits, NULL, 10);
    if (number < TARGETS[0].number || number > LARGEST_TARGET ||
        (*suffix && !equals(suffix, "a") && !equals(suffix, "f")))
        return (Target){0};
    return (Target){(unsigned)number, *suffix};
}

const char *first_version_with(Target target)
{
    const char *for_suffix = target.suffix == 'f' ? "8.8" : target.suffix ? "8.0" : "1.0";
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (TARGETS[i].number == target.number)
            return is_older(TARGETS[i].version, for_suffix) ? for_suffix : TARGETS[i].version;
    return NULL;
}

/* CUDA 13 renamed sm_101 to sm_110. */
static unsigned current_number(unsigned number)
{
    return number == 101 ? 110 : number;
}

bool runs_on(Target target, unsigned gpu)
{
    unsigned wanted = current_number(target.number), present = current_number(gpu);
    if (target.suffix == 'a')
        return wanted == present;
    if (target.suffix == 'f')
        return wanted / 10 == present / 10 && wanted <= present;
    return target.number <= present;
}
