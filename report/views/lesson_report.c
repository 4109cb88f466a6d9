#include "report/views/lesson_report.h"

#include "report/format/document.h"
#include "report/format/page.h"
#include "report/views/fix_report.h"
#include "report/views/html_parts.h"

static void put_words(DocNode *map, const Lesson *lesson)
{
    put_string(map, "topic", lesson->topic);
    put_string(map, "kind", topic_kind_name(lesson->kind));
    put_strings(map, "names", &lesson->names);
    put_string(map, "title", lesson->title);
    put_string(map, "about", lesson->about);
    put_string(map, "what", lesson->what);
    put_fix(map, lesson->fix);
    put_strings(map, "other_fixes", &lesson->other_fixes);
    put_string(map, "tradeoff", lesson->tradeoff);
}

static Strings lines_of(Arena *arena, const char *text)
{
    return split_at(arena, text, '\n');
}

static void put_example(DocNode *map, const Example *example)
{
    Strings cuda = lines_of(map->arena, example->cuda);
    put_strings(map, "cuda", &cuda);
    DocNode *excerpts = put_list(map, "ptx");
    for (size_t i = 0; i < MOST_EXCERPTS && example->excerpts[i].caption; i++) {
        DocNode *excerpt = put_map(excerpts, NULL);
        Strings lines = lines_of(map->arena, example->excerpts[i].ptx);
        put_string(excerpt, "caption", example->excerpts[i].caption);
        put_strings(excerpt, "lines", &lines);
    }
}

static DocNode *lesson_document(Arena *arena, const Lesson *lesson)
{
    DocNode *document = document_new(arena);
    put_words(document, lesson);
    put_strings(document, "measured", &lesson->measured);
    if (lesson->recipe) {
        Strings lines = lines_of(arena, lesson->recipe);
        put_strings(document, "recipe", &lines);
    }
    if (lesson->example)
        put_example(put_map(document, "example"), lesson->example);
    return document;
}

static void page_example(Output *out, const Example *example)
{
    Strings cuda = lines_of(out->arena, example->cuda);
    page_code(out, "cuda", &cuda);
    for (size_t i = 0; i < MOST_EXCERPTS && example->excerpts[i].caption; i++) {
        Strings lines = lines_of(out->arena, example->excerpts[i].ptx);
        page_paragraph(out, NULL, arena_format(out->arena, "%s:", example->excerpts[i].caption));
        page_code(out, "ptx", &lines);
    }
}

static void page_related(Output *out, const Lessons *related)
{
    Strings topics = {0};
    FOR_EACH (const Lesson, lesson, related)
        ARRAY_PUSH(out->arena, &topics, lesson->topic);
    if (out->format != FORMAT_HTML) {
        page_paragraph(out, "See also", join_with(out->arena, &topics, ", "));
        return;
    }
    text_add(&out->text, "<p><strong>See also</strong>:</p><ul>");
    FOR_EACH (const Lesson, lesson, related) {
        text_add(&out->text, "<li>");
        html_link(out, link_to_lesson(out->arena, lesson->kind, lesson->topic),
                  arena_format(out->arena, "%s: %s", lesson->topic, lesson->title));
    }
    text_add(&out->text, "</ul>\n");
}

void write_lesson(Output *out, const Lessons *lessons, const Lesson *lesson)
{
    Lessons related = related_lessons(out->arena, lessons, lesson);
    if (wants_document(out)) {
        write_document(out, lesson_document(out->arena, lesson));
        return;
    }
    page_heading(out, arena_format(out->arena, "%s: %s", lesson->topic, lesson->title));
    page_paragraph(out, NULL, lesson->what);
    if (lesson->recipe) {
        Strings lines = lines_of(out->arena, lesson->recipe);
        page_code(out, "python", &lines);
    }
    if (lesson->example)
        page_example(out, lesson->example);
    if (lesson->fix.text)
        page_paragraph(out, "Fix", lesson->fix.text);
    page_tool_lines(out, &lesson->fix.tools);
    if (lesson->other_fixes.count)
        page_list(out, &lesson->other_fixes);
    if (lesson->tradeoff)
        page_paragraph(out, "Cost", lesson->tradeoff);
    if (lesson->measured.count) {
        page_paragraph(out, "Measured", "These figures do not predict the speed of a kernel.");
        page_list(out, &lesson->measured);
    }
    if (related.count)
        page_related(out, &related);
}

static void page_titles(Output *out, const Lessons *lessons, TopicKind kind)
{
    static const Column COLUMNS[] = {{"Topic", COLUMN_CODE}, {"About", COLUMN_TEXT}};
    Table table = TABLE_OF(COLUMNS);
    FOR_EACH (const Lesson, lesson, lessons)
        if (lesson->kind == kind)
            TABLE_ROW(out, &table, lesson->topic, lesson->about);
    for (uint32_t row = 0; row < table.cells.count / table.column_count; row++)
        table_link(out, &table, row, 0,
                   link_to_lesson(out->arena, kind, table.cells.items[row * table.column_count]));
    page_table(out, &table);
}

/* Routines and opcodes are too many for a row each. */
static void page_names(Output *out, const Lessons *lessons, TopicKind kind)
{
    Text names = {.arena = out->arena};
    FOR_EACH (const Lesson, lesson, lessons)
        for (uint32_t i = 0; lesson->kind == kind && i < lesson->names.count; i++) {
            text_separate(&names, ", ");
            text_add(&names, lesson->names.items[i]);
        }
    page_paragraph(out, NULL, text_string(&names));
}

static void link_names(Output *out, const Lessons *lessons, TopicKind kind)
{
    text_add(&out->text, "<p class=topics>");
    FOR_EACH (const Lesson, lesson, lessons)
        for (uint32_t i = 0; lesson->kind == kind && i < lesson->names.count; i++)
            html_link(out, link_to_lesson(out->arena, kind, lesson->topic), lesson->names.items[i]);
    text_add(&out->text, "</p>\n");
}

static void page_topics(Output *out, const Lessons *lessons)
{
    static const char *const HEADINGS[TOPIC_KIND_COUNT] = {"Causes: why one build is larger",
                                                           "Hazards: what is likely to be slow",
                                                           "Changes: what an edit did",
                                                           "Checks: why a file fails",
                                                           "Compiler flags",
                                                           "Getting PTX from Python",
                                                           "Math routines",
                                                           "Opcodes"};
    page_paragraph(out, NULL, "Run ptxdiff explain TOPIC for a lesson on any of these.");
    for (TopicKind kind = 0; kind < TOPIC_KIND_COUNT; kind++) {
        page_heading(out, HEADINGS[kind]);
        (kind < TOPIC_ROUTINE         ? page_titles
         : out->format == FORMAT_HTML ? link_names
                                      : page_names)(out, lessons, kind);
    }
}

void write_topics(Output *out, const Lessons *lessons)
{
    if (!wants_document(out)) {
        page_topics(out, lessons);
        return;
    }
    DocNode *document = document_new(out->arena), *topics = put_list(document, "topics");
    FOR_EACH (const Lesson, lesson, lessons)
        put_words(put_map(topics, NULL), lesson);
    write_document(out, document);
}
