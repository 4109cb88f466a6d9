#include "report/words/measured.h"

#include "analyze/routines/routines.h"
#include "support/array.h"
#include "support/text.h"

typedef struct {
    int64_t speed;         /* billions of results a second */
    double ulps, absolute; /* the largest errors seen */
} MathFigures;

typedef struct {
    const char *name; /* of the double form */
    double low, high; /* the range of the arguments */
    MathFigures precise, fast, in_double;
} Measurement;

#include "report/words/measured.inc"

typedef struct {
    const char *hazard;
    double without, with; /* microseconds */
} SampleTimes;

#include "report/words/hazard_times.inc"

/* Next to a result of zero, a tiny error is thousands of ulps. Then the absolute one says more. */
enum { MOST_USEFUL_ULPS = 1000 };

typedef struct {
    const Measurement *row;
    const char *float_name;
    bool is_double, has_fast_form;
} MeasuredSubject;

static const Measurement *find_row(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(MEASUREMENTS); i++)
        if (equals(MEASUREMENTS[i].name, name))
            return &MEASUREMENTS[i];
    return NULL;
}

static MeasuredSubject find_subject(Arena *arena, const char *operation)
{
    Routine routine = find_routine(operation);
    if (routine == NO_ROUTINE)
        return (MeasuredSubject){find_row(operation), arena_format(arena, "float %s", operation),
                                 .has_fast_form = true};
    bool is_double = is_double_routine(routine);
    Routine in_float = is_double ? other_precision(routine) : routine;
    return (MeasuredSubject){find_row(routine_name(other_precision(in_float))),
                             routine_name(in_float), is_double, fast_instructions(in_float) > 0};
}

static const char *speed_sentence(Arena *arena, const char *what, int64_t speed, const char *rest)
{
    return arena_format(arena,
                        "On an %s, a loop of nothing but %s gave %s billion results a second%s.",
                        CARD, what, with_commas(arena, speed), rest);
}

static const char *against(Arena *arena, int64_t speed, const char *how)
{
    return arena_format(arena, ", against %s billion %s", with_commas(arena, speed), how);
}

static const char *integer_speed(Arena *arena)
{
    const char *rest = arena_format(arena, "%s and %s billion in 64 bits",
                                    against(arena, BY_CONSTANT, "for division by 7"),
                                    with_commas(arena, BY_WIDE_VARIABLE));
    return speed_sentence(arena, "32-bit division by a variable", BY_VARIABLE, rest);
}

const char *measured_speed(Arena *arena, const char *operation)
{
    if (equals(operation, "integer-div"))
        return integer_speed(arena);
    MeasuredSubject subject = find_subject(arena, operation);
    const Measurement *row = subject.row;
    if (!row)
        return NULL;
    if (subject.is_double) {
        const char *how = arena_format(arena, "for %s", subject.float_name);
        return speed_sentence(arena, operation, row->in_double.speed,
                              against(arena, row->precise.speed, how));
    }
    const char *rest =
        subject.has_fast_form ? against(arena, row->fast.speed, "with fast math") : "";
    return speed_sentence(arena, subject.float_name, row->precise.speed, rest);
}

static const char *largest_errors(Arena *arena, MeasuredSubject subject)
{
    const Measurement *row = subject.row;
    if (subject.is_double)
        return arena_format(arena,
                            "%.1f ulp, against %.1f ulp for %s, whose ulp is 2^29 times as large",
                            row->in_double.ulps, row->precise.ulps, subject.float_name);
    if (!subject.has_fast_form)
        return arena_format(arena, "%.1f ulp", row->precise.ulps);
    if (row->fast.ulps > MOST_USEFUL_ULPS)
        return arena_format(arena, "%.1e (absolute), against %.1e with fast math",
                            row->precise.absolute, row->fast.absolute);
    return arena_format(arena, "%.1f ulp, against %.1f ulp with fast math", row->precise.ulps,
                        row->fast.ulps);
}

const char *measured_error(Arena *arena, const char *operation)
{
    MeasuredSubject subject = find_subject(arena, operation);
    if (!subject.row)
        return NULL;
    return arena_format(arena, "On an %s, the largest error seen in %s between %g and %g was %s.",
                        CARD, subject.is_double ? operation : subject.float_name, subject.row->low,
                        subject.row->high, largest_errors(arena, subject));
}

const char *measured_slowdown(Arena *arena, const char *hazard)
{
    for (const SampleTimes *row = TIMES; row < TIMES + COUNT_OF(TIMES); row++)
        if (equals(row->hazard, hazard))
            return arena_format(arena,
                                "On an %s, this example took %.0f microseconds with the hazard and "
                                "%.0f without: %.1f times as long.",
                                TIMED_ON, row->with, row->without, row->with / row->without);
    return NULL;
}
