/* The chart that walks from A's size to B's. */
#include "report/views/html_parts.h"

typedef struct {
    const char *label;
    Size size;
    int64_t end;   /* the size in bytes after this step */
    bool is_total; /* a size, drawn from zero; otherwise a change, drawn from the step before */
    const char *confidence; /* NULL for anything but a cause */
} SizeStep;

typedef ARRAY(SizeStep) SizeSteps;

static SizeStep total_of(const Comparison *comparison, int side)
{
    Size size = comparison->profiles[side].size;
    return (SizeStep){side_name(side), size, size.bytes, true, NULL};
}

static SizeSteps find_steps(Arena *arena, const Comparison *comparison)
{
    SizeSteps steps = {0};
    Ranking ranking = rank_causes(comparison);
    ARRAY_PUSH(arena, &steps, total_of(comparison, SIDE_A));
    for (uint32_t i = 0; i <= ranking.count; i++) {
        const CauseResult *cause = i < ranking.count ? &comparison->causes[ranking.ids[i]] : NULL;
        Size size = cause ? cause->size : comparison->unexplained;
        SizeStep step = {cause_id(ranking.ids[i]), size, ARRAY_LAST(&steps)->end + size.bytes,
                         false, cause ? confidence_name(cause->confidence) : NULL};
        if (size.bytes)
            ARRAY_PUSH(arena, &steps, step);
    }
    ARRAY_PUSH(arena, &steps, total_of(comparison, SIDE_B));
    return steps;
}

/* In hundredths of a percent, which print the same in every locale. */
static int share(int64_t part, int64_t whole)
{
    return whole > 0 ? (int)(part * 10000 / whole) : 0;
}

static void add_figure(Output *out, const SizeStep *step, int64_t value, const char *noun)
{
    text_format(&out->text, "<span class=\"number\">%s%s</span>",
                !step->is_total && value > 0 ? "+" : "", counted(out->arena, value, noun));
}

static void add_step(Output *out, const SizeStep *step, int64_t lowest, int64_t span)
{
    int64_t bytes = step->size.bytes, start = MIN(step->end, step->end - bytes);
    const char *kind = step->is_total ? "total" : bytes < 0 ? "loss" : "gain";
    text_add(&out->text, "<div class=\"step\"><span class=\"label\">");
    html_link(out, step->is_total ? NULL : arena_format(out->arena, "cause-%s", step->label),
              step->label);
    text_format(
        &out->text,
        "</span><span class=\"track\"><span class=\"%s\" style=\"--start:%d;--length:%d\"></span>"
        "</span>",
        kind, share(start - lowest, span), share(llabs(bytes), span));
    add_figure(out, step, bytes, "byte");
    add_figure(out, step, step->size.instructions, "instruction");
    text_format(&out->text, "<span class=\"aside\">%s%s</span></div>\n",
                step->confidence ? step->confidence : "", step->confidence ? " confidence" : "");
}

void html_walk(Output *out, const Comparison *comparison)
{
    SizeSteps steps = find_steps(out->arena, comparison);
    int64_t lowest = 0, highest = 0;
    FOR_EACH (const SizeStep, step, &steps) {
        lowest = MIN(lowest, step->end);
        highest = MAX(highest, step->end);
    }
    text_add(&out->text, "<div class=\"walk\">\n");
    FOR_EACH (const SizeStep, step, &steps)
        add_step(out, step, lowest, highest - lowest);
    text_add(&out->text, "</div>\n");
}
