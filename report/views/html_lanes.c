/* Draws what one warp does in one access: its 32 lanes, each tied to its bytes in a sector of
 * global memory, or to its word in a bank of shared memory. */
#include "report/views/html_parts.h"

/* In the drawing's own units. */
enum {
    WIDTH = 320,
    COLUMN = WIDTH / WARP_SIZE,
    TOP_OF_LANES = 13,
    TOP_OF_MEMORY = 58,
    HEIGHT_OF_MEMORY = 64,
    TALLEST_WORD = 10
};

/* The sectors or words that a warp touches, by their number from the start of the memory. */
typedef ARRAY(int64_t) MemoryUnits;

static int64_t unit_of(int64_t offset, int size)
{
    return (offset - (offset & (size - 1))) / size;
}

static int compare_units(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static MemoryUnits units_touched(Arena *arena, const WarpRequest *request, int size)
{
    MemoryUnits all = {0}, distinct = {0};
    FOR_EACH_LANE (lane)
        for (int64_t unit = unit_of(request->offsets[lane], size);
             has_lane(request->active, lane) &&
             unit <= unit_of(request->offsets[lane] + request->width - 1, size);
             unit++)
            ARRAY_PUSH(arena, &all, unit);
    ARRAY_SORT(&all, compare_units);
    FOR_EACH (const int64_t, unit, &all)
        if (!distinct.count || *ARRAY_LAST(&distinct) != *unit)
            ARRAY_PUSH(arena, &distinct, *unit);
    return distinct;
}

static void add_box(Text *svg, const char *kind, int x, int y, int width, int height)
{
    text_format(svg, "<rect class=%s x=%d y=%d width=%d height=%d />", kind, x, y, MAX(width, 1),
                MAX(height, 1));
}

static void add_lane(Text *svg, const WarpRequest *request, int lane, int target_x)
{
    bool is_active = has_lane(request->active, lane);
    text_format(svg, "<g><title>lane %d: ", lane);
    if (is_active)
        text_format(svg, "byte %s</title><path d=\"M%d %dL%d %d\"/>",
                    with_commas(svg->arena, request->offsets[lane]), lane * COLUMN + COLUMN / 2,
                    TOP_OF_LANES + COLUMN - 2, target_x, TOP_OF_MEMORY);
    else
        text_add(svg, "idle</title>");
    add_box(svg, is_active ? "lane" : "idle", lane * COLUMN + 1, TOP_OF_LANES, COLUMN - 2,
            COLUMN - 2);
    text_add(svg, "</g>");
}

/* A box for each sector that is fetched, filled where a lane wants its bytes. */
static void draw_sectors(Text *svg, const WarpRequest *request)
{
    const int byte_height = HEIGHT_OF_MEMORY / SECTOR_BYTES;
    MemoryUnits sectors = units_touched(svg->arena, request, SECTOR_BYTES);
    int step = WIDTH / (int)MAX(sectors.count, WARP_SIZE),
        left = (WIDTH - step * (int)sectors.count) / 2;
    int targets[WARP_SIZE] = {0};
    for (int i = (int)sectors.count - 1; i >= 0; i--) {
        int x = left + i * step;
        add_box(svg, "memory", x + 1, TOP_OF_MEMORY, step - 2, HEIGHT_OF_MEMORY);
        FOR_EACH_LANE (lane) {
            int64_t start = request->offsets[lane] - sectors.items[i] * SECTOR_BYTES;
            int64_t first = MAX(start, 0), end = MIN(start + request->width, SECTOR_BYTES);
            if (!has_lane(request->active, lane) || first >= end)
                continue;
            add_box(svg, "used", x + 1, TOP_OF_MEMORY + (int)first * byte_height, step - 2,
                    (int)(end - first) * byte_height);
            targets[lane] = x + step / 2;
        }
    }
    FOR_EACH_LANE (lane)
        add_lane(svg, request, lane, targets[lane]);
}

/* A column for each bank, with the different words that it must give one after another. */
static void draw_banks(Text *svg, const WarpRequest *request)
{
    MemoryUnits words = units_touched(svg->arena, request, BANK_BYTES);
    int queue[BANKS] = {0}, longest = 1;
    FOR_EACH (const int64_t, word, &words) {
        int length = ++queue[*word & (BANKS - 1)];
        longest = MAX(longest, length);
    }
    int height = MAX(MIN(HEIGHT_OF_MEMORY / longest, TALLEST_WORD), 1);
    for (int bank = 0; bank < BANKS; bank++) {
        add_box(svg, "memory", bank * COLUMN + 1, TOP_OF_MEMORY, COLUMN - 2, HEIGHT_OF_MEMORY);
        for (int i = 0; i < queue[bank]; i++)
            add_box(svg, "used", bank * COLUMN + 1, TOP_OF_MEMORY + i * height, COLUMN - 2, height);
    }
    FOR_EACH_LANE (lane)
        add_lane(svg, request, lane,
                 (int)(unit_of(request->offsets[lane], BANK_BYTES) & (BANKS - 1)) * COLUMN +
                     COLUMN / 2);
}

static void add_figure(Output *out, const LanePicture *picture, const char *side)
{
    bool is_shared = picture->space == SPACE_SHARED;
    Traffic traffic = (is_shared ? count_passes : count_sectors)(&picture->request);
    const char *cost = is_shared ? arena_format(out->arena, "%u %s", traffic.used,
                                                traffic.used == 1 ? "pass" : "passes")
                                 : counted(out->arena, traffic.used, "sector");
    bool is_wasteful = traffic.used > traffic.needed;
    text_format(&out->text, "<figure%s><figcaption>%sline %u: <strong>%s</strong>",
                is_wasteful ? " class=wasteful" : "", side, picture->line, cost);
    if (is_wasteful)
        text_format(&out->text, " where %u would do", traffic.needed);
    text_format(
        &out->text,
        "</figcaption><svg role=img aria-label=\"The lanes of a warp take %s\" viewBox=\"0 0 %d "
        "%d\">"
        "<text y=9>lane 0</text><text x=%d y=9 text-anchor=end>lane 31</text><text y=%d>%s</text>",
        cost, WIDTH, TOP_OF_MEMORY + HEIGHT_OF_MEMORY + 14, WIDTH,
        TOP_OF_MEMORY + HEIGHT_OF_MEMORY + 11,
        is_shared ? "bank = (address / 4) % 32; each gives one word a pass"
                  : "32-byte sectors fetched; only the filled bytes are used");
    (is_shared ? draw_banks : draw_sectors)(&out->text, &picture->request);
    text_add(&out->text, "</svg></figure>");
}

void html_lanes(const WebPage *page, const HazardEvidence *evidence)
{
    if (!evidence->own_lanes)
        return;
    text_add(&page->out->text, "<div class=lanes>");
    for (int side = 0; side < SIDES; side++) {
        const LanePicture *picture =
            side == evidence->citation.side ? evidence->own_lanes : evidence->other_lanes;
        if (picture)
            add_figure(page->out, picture,
                       page->paths[SIDE_A] ? arena_format(page->out->arena, "%s ", side_name(side))
                                           : "");
    }
    text_add(&page->out->text, "</div>\n");
}
