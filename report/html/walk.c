/* The chart that walks from one size to another. */
#include "report/html/html.h"

static int64_t after_step(int64_t position, const Step *step)
{
    return (step->is_total ? 0 : position) + step->bytes;
}

/* In hundredths of a percent, which print the same in every locale. */
static int64_t share(int64_t part, int64_t whole)
{
    return whole > 0 ? part * 10000 / whole : 0;
}

static void add_step(Output *out, const Step *step, int64_t start, int64_t span)
{
    const char *kind = step->is_total ? "total" : step->bytes < 0 ? "loss" : "gain";
    html_between(out, "<div class=\"step\"><span class=\"label\">", step->label, "</span>");
    text_format(&out->text,
                "<span class=\"track\"><span class=\"%s\" style=\"--start:%d;--length:%d\"></span>"
                "</span><span class=\"number\">%s%s</span></div>\n",
                kind, (int)share(start, span), (int)share(llabs(step->bytes), span),
                !step->is_total && step->bytes > 0 ? "+" : "",
                with_commas(out->arena, step->bytes));
}

void html_walk(Output *out, const Steps *steps)
{
    int64_t position = 0, lowest = 0, highest = 0;
    FOR_EACH (const Step, step, steps) {
        position = after_step(position, step);
        lowest = MIN(lowest, position);
        highest = MAX(highest, position);
    }
    text_add(&out->text, "<div class=\"walk\">\n");
    position = 0;
    FOR_EACH (const Step, step, steps) {
        position = after_step(position, step);
        add_step(out, step, MIN(position, position - step->bytes) - lowest, highest - lowest);
    }
    text_add(&out->text, "</div>\n");
}
