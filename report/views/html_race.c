/* Draws a race: time runs down the lines of two threads, from one barrier to the next, and both
 * reach for one byte in between. */
#include "report/views/html_parts.h"

/* In the drawing's own units. */
enum { WIDTH = 560, HEIGHT = 190, MIDDLE = WIDTH / 2, INSET = 150, BOX = 130, LONGEST_LABEL = 22 };
enum { TOP = 38, FIRST_ROW = 68, MIDDLE_ROW = 102, SECOND_ROW = 136, BOTTOM = 168 };

static void add_label(Output *out, const char *kind, int x, int y, const char *text)
{
    text_format(&out->text, "<text class=%s x=%d y=%d>", kind, x, y);
    html_between(out, "", text, "</text>");
}

static const char *fitted(Arena *arena, const char *text)
{
    return strlen(text) > LONGEST_LABEL ? cut_to(arena, text, LONGEST_LABEL - 2) : text;
}

static void add_barrier(Output *out, const char *kind, int y, const char *label)
{
    text_format(&out->text, "<path class=%s d=\"M%d %dH%d\"/>", kind, INSET - 20, y,
                WIDTH - INSET + 20);
    add_label(out, "middle", MIDDLE, y == TOP ? y - 5 : y + 14, label);
}

static void add_thread(Output *out, const SightedThread *thread, bool is_second)
{
    int x = is_second ? WIDTH - INSET : INSET, y = is_second ? SECOND_ROW : FIRST_ROW,
        outwards = is_second ? 1 : -1;
    const char *side = is_second ? "right" : "left";
    add_label(out, "name", x, 14, arena_format(out->arena, "thread %s", thread->thread));
    text_format(
        &out->text,
        "<path d=\"M%d 20V%d\"/><path class=reach d=\"M%d %dH%d\"/><circle cx=%d cy=%d r=5 />", x,
        BOTTOM + 6, x, y, MIDDLE, x, y);
    add_label(out, side, x + 12 * outwards, y - 2, deed_name(thread->deed));
    add_label(out, side, x + 12 * outwards, y + 12, fitted(out->arena, thread->place));
}

static const char *barrier_label(Arena *arena, const char *place, const char *otherwise)
{
    return place ? arena_format(arena, "barrier, %s", fitted(arena, place)) : otherwise;
}

void html_race(Output *out, const Sighting *sighting)
{
    Arena *arena = out->arena;
    if (!sighting || sighting->kind != WITNESS_RACE)
        return;
    text_format(&out->text,
                "<figure class=race><svg role=img aria-label=\"Two threads reach one byte between "
                "two barriers\" viewBox=\"0 0 %d %d\">",
                WIDTH, HEIGHT);
    add_barrier(out, sighting->barrier_before ? "barrier" : "edge", TOP,
                barrier_label(arena, sighting->barrier_before, "no earlier barrier was seen"));
    add_barrier(out, sighting->barrier_after ? "barrier" : "edge", BOTTOM,
                barrier_label(arena, sighting->barrier_after, "no later barrier was seen"));
    text_format(&out->text,
                "<path class=missing d=\"M%d %dH%d\"/><path class=reach d=\"M%d %dV%d\"/>",
                INSET - 20, MIDDLE_ROW, WIDTH - INSET + 20, MIDDLE, FIRST_ROW, SECOND_ROW);
    for (int i = 0; i < 2; i++)
        add_thread(out, &sighting->threads[i], i);
    text_format(&out->text, "<rect x=%d y=%d width=%d height=32 rx=3 />", MIDDLE - BOX / 2,
                MIDDLE_ROW - 16, BOX);
    add_label(out, "name", MIDDLE, MIDDLE_ROW - 3,
              fitted(arena, sighting->array ? sighting->array : "shared memory"));
    add_label(out, "middle", MIDDLE, MIDDLE_ROW + 10,
              arena_format(arena, "byte %s", with_commas(arena, sighting->offset)));
    add_label(out, "\"left gap\"", INSET - 26, MIDDLE_ROW + 4, "nothing orders them");
    if (sighting->lone_barrier)
        add_label(out, "\"right gap\"", WIDTH - INSET + 26, MIDDLE_ROW + 4,
                  arena_format(arena, "see %s", fitted(arena, sighting->lone_barrier)));
    text_add(&out->text, "</svg></figure>\n");
}
